// The backdrop, the ground, and the marks on it.

struct Backdrop {
    @builtin(position) clip: vec4f,
    @location(0) height: f32,
}

@vertex
fn backdrop_vertex(@builtin(vertex_index) corner: u32) -> Backdrop {
    let at = vec2f(f32(corner & 1u), f32(corner >> 1u));
    return Backdrop(vec4f(at * 2.0 - 1.0, 1.0, 1.0), at.y);
}

@fragment
fn backdrop_fragment(in: Backdrop) -> @location(0) vec4f {
    let color = encode(mix(view.depths, view.haze, in.height * in.height));
    return vec4f(color + (hash(in.clip.xy) - 0.5) / 255.0, 1.0);
}

fn noise(place: vec2f) -> f32 {
    let corner = floor(place);
    let share = smoothstep(vec2f(0.0), vec2f(1.0), place - corner);
    let top = mix(hash(corner), hash(corner + vec2f(1.0, 0.0)), share.x);
    let bottom = mix(hash(corner + vec2f(0.0, 1.0)), hash(corner + 1.0), share.x);
    return mix(top, bottom, share.y);
}

// The share of the sky that walls nearby leave open.
fn openness(at: vec2f) -> f32 {
    var walls = 0.0;
    var reach = vec2f(0.6, 0.25);
    for (var tap = 0; tap < 6; tap++) {
        walls += textureSampleLevel(cells, smooth_sampler, (at + reach) / view.map, 0.0).r;
        reach = mat2x2f(-0.92, 0.84, -0.84, -0.92) * reach;
    }
    return 1.0 - 0.11 * walls;
}

fn textured(color: vec3f, finish: u32, at: vec2f, pixel: f32) -> vec3f {
    if finish == GRASS {
        return color * (0.86 + 0.28 * noise(at * 0.09));
    }
    if finish == WATER {
        let drift = vec2f(view.time * 0.25, 0.0);
        let waves = noise(at * vec2f(0.25, 0.7) + drift) * noise(at * vec2f(0.6, 0.3) - drift);
        return color * (0.85 + 0.3 * noise(at * 0.03)) + smoothstep(0.45, 0.8, waves) * 0.07;
    }
    if finish == TILES {
        let edge = 0.5 - abs(fract(at) - 0.5);
        let line = 1.0 - smoothstep(0.0, 0.02 + pixel, min(edge.x, edge.y));
        return color * (1.0 + 0.3 * line * (1.0 - smoothstep(0.08, 0.3, pixel)));
    }
    return color;
}

@fragment
fn ground_fragment(in: Surface) -> @location(0) vec4f {
    let at = in.position.xz;
    if any(at < vec2f(0.0)) || any(at > view.map) {
        discard;
    }
    let cell = min(vec2i(at), vec2i(view.map) - 1);
    let facts = textureLoad(cells, cell, 0);
    var color = textured(in.color, u32(in.finish), at, pixel_size(in.position));
    color = mix(color, vec3f(0.72, 0.60, 0.40), facts.b);

    // Dear ground is mud, and cheap ground is blue.
    let dearness = (facts.g * 255.0 - 128.0) / 128.0;
    let stain = select(vec3f(0.1, 0.45, 0.8), vec3f(0.62, 0.27, 0.04), dearness > 0.0);
    color = mix(color, stain, sqrt(saturate(abs(dearness) - 0.002)) * 0.9);

    let shine = light(in.position, vec3f(0.0, 1.0, 0.0), openness(at));
    let lamps = f32(u32(in.finish) == STREET) * view.night * view.night;
    color = color * shine + sqrt(color) * vec3f(0.34, 0.15, 0.03) * lamps;
    if view.has_overlay > 0.0 {
        let over = textureLoad(overlay, cell, 0);
        color = mix(color, linear(over.rgb) * (0.6 + 0.4 * shine), over.a);
    }
    return develop(color, in.position);
}

struct Mark {
    @location(4) start: vec2f,
    @location(5) end: vec2f,
    @location(6) width: vec2f,
    @location(7) color: vec4f,
}

struct Stroke {
    @builtin(position) clip: vec4f,
    // Along and across the mark from its start, then its length, all in radii.
    @location(0) place: vec3f,
    @location(1) color: vec4f,
}

fn stroke(mark: Mark, corner: u32) -> Stroke {
    let side = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
    let end = select(mark.start, mark.end, side.x > 0.0);
    let pixel = pixel_size(vec3f(mark.start.x, 0.0, mark.start.y));
    let radius = max(mark.width.x, mark.width.y * pixel) / 2.0;
    let along = normalize(mark.end - mark.start + vec2f(1e-4, 0.0));
    let at = end + (along * side.x + vec2f(-along.y, along.x) * side.y) * radius;
    let length = distance(mark.start, mark.end) / radius;
    let place = vec3f(max(side.x, 0.0) * length + side.x, side.y, length);
    return Stroke(view.matrix * vec4f(at.x, 0.02, at.y, 1.0), place, mark.color);
}

@vertex
fn mark_vertex(mark: Mark, @builtin(vertex_index) corner: u32) -> Stroke {
    return stroke(mark, corner);
}

// The newest marks of a search burn white, which shows its frontier.
@vertex
fn search_vertex(
    mark: Mark,
    @builtin(vertex_index) corner: u32,
    @builtin(instance_index) index: u32,
) -> Stroke {
    var out = stroke(mark, corner);
    let age = (view.searched - f32(index)) / (2.0 + 0.03 * view.searched);
    out.color = mix(vec4f(1.0), out.color, saturate(age));
    return out;
}

fn ink(in: Stroke) -> vec4f {
    let aside = length(vec2f(in.place.x - clamp(in.place.x, 0.0, in.place.z), in.place.y));
    let cover = saturate((1.0 - aside) / max(fwidth(in.place.y), 1e-4) + 0.5);
    return vec4f(in.color.rgb, 1.0) * in.color.a * cover;
}

@fragment
fn mark_fragment(in: Stroke) -> @location(0) vec4f {
    return ink(in);
}

// A mark shows faintly through what stands before it, and its white edge more faintly still.
@fragment
fn hidden_mark_fragment(in: Stroke) -> @location(0) vec4f {
    return ink(in) * select(0.6, 0.25, all(in.color.rgb > vec3f(0.99)));
}
