// Buildings, walls, trees and bots.

struct Prop {
    @location(4) at: vec3f,
    @location(5) size: vec3f,
    @location(6) paint: vec4f,
}

struct Glide {
    @location(4) ends: vec4u,
    @location(5) facing: vec4i,
}

fn squashed(position: vec3f) -> vec3f {
    return position / vec3f(1.0, 1.0 + max(position.y, 0.0) * view.squash, 1.0);
}

@vertex
fn mesh_vertex(vertex: Vertex) -> Surface {
    return surface(squashed(vertex.position), vertex.normal.xyz, vertex.paint, vertex.bay);
}

@vertex
fn prop_vertex(vertex: Vertex, prop: Prop) -> Surface {
    let position = prop.at + vertex.position * prop.size;
    let paint = vec4f(vertex.paint.rgb * prop.paint.rgb, prop.paint.a);
    let is_marker = u32(paint.a * 255.0 + 0.5) == GLOW;
    let bay = (position.x + position.z) * round(1.0 / view.storey);
    return surface(select(squashed(position), position, is_marker), vertex.normal.xyz, paint, bay);
}

@vertex
fn mesh_shadow(vertex: Vertex) -> @builtin(position) vec4f {
    return view.sun_matrix * vec4f(squashed(vertex.position), 1.0);
}

@vertex
fn prop_shadow(vertex: Vertex, prop: Prop) -> @builtin(position) vec4f {
    return view.sun_matrix * vec4f(squashed(prop.at + vertex.position * prop.size), 1.0);
}

fn bot_place(bot: Glide) -> vec3f {
    let at = mix(vec2f(bot.ends.xy), vec2f(bot.ends.zw), view.glide) + 0.5;
    return vec3f(at.x, 0.0, at.y);
}

// Bots grow when they are far away, so that a crowd stays in sight, but spare an overlay.
fn bot_size(at: vec3f) -> f32 {
    return clamp(pixel_size(at) * 5.5, 1.0, 4.0 - 2.5 * view.has_overlay);
}

fn bot_color(bot: u32) -> vec3f {
    var colors = array(
        vec3f(1.0, 0.80, 0.15), vec3f(1.0, 0.42, 0.25), vec3f(0.20, 0.85, 0.95),
        vec3f(1.0, 0.38, 0.62), vec3f(1.0, 0.62, 0.15), vec3f(0.55, 0.95, 0.40),
    );
    // Over an overlay, their colours would pass for its own.
    return mix(colors[bot % 6u], vec3f(0.9, 0.93, 1.0), view.has_overlay);
}

@vertex
fn bot_vertex(vertex: Vertex, bot: Glide, @builtin(instance_index) index: u32) -> Surface {
    let turned = smoothstep(0.0, 0.6, view.glide);
    let before = vec2f(bot.facing.xy);
    // The sideways push makes a half turn swing round rather than flip.
    let swing = vec2f(-before.y, before.x) * turned * (1.0 - turned) * 0.4;
    let ahead = normalize(mix(before, vec2f(bot.facing.zw), turned) + swing + 1e-4);
    let turn = mat3x3f(ahead.x, 0.0, ahead.y, 0.0, 1.0, 0.0, -ahead.y, 0.0, ahead.x);
    let at = bot_place(bot);
    let position = at + turn * vertex.position * bot_size(at);
    let color = mix(bot_color(index), vec3f(1.0), step(0.001, vertex.paint.a) * 0.85);
    return surface(position, turn * vertex.normal.xyz, vec4f(color, vertex.paint.a), 0.0);
}

@fragment
fn bot_fragment(in: Surface) -> @location(0) vec4f {
    let own = select(0.3 + 0.6 * view.night, 0.9, u32(in.finish) == GLOW);
    // A bot takes on the overlay beneath it, or a jam would hide its own colour.
    let over = textureSampleLevel(overlay, smooth_sampler, in.position.xz / view.map, 0.0);
    let color = mix(in.color, linear(over.rgb), over.a * view.has_overlay * 0.92);
    return develop(color * (light(in.position, in.normal, 1.0) * 0.8 + own), in.position);
}

struct Halo {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec2f,
    @location(1) color: vec3f,
}

// Under each bot lies its shadow by day, and a pool of its light by night.
@vertex
fn halo_vertex(
    bot: Glide,
    @builtin(vertex_index) corner: u32,
    @builtin(instance_index) index: u32,
) -> Halo {
    let offset = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
    let at = bot_place(bot);
    let reach = bot_size(at) * mix(0.95, 2.2, view.night);
    let position = at + vec3f(offset.x, 0.0, offset.y) * reach - view.sun * vec3f(0.2, 0.0, 0.2);
    return Halo(view.matrix * vec4f(position, 1.0), offset, bot_color(index));
}

@fragment
fn halo_fragment(in: Halo) -> @location(0) vec4f {
    let strength = max(1.0 - length(in.offset), 0.0);
    let glow = in.color * strength * strength * view.night * 0.6;
    return vec4f(glow, smoothstep(0.0, 0.7, strength) * 0.5 * (1.0 - view.night));
}

// How much of a pixel `blur` wide lies within `half` of the middle of its repeat.
fn stripes(place: vec2f, half: vec2f, blur: vec2f) -> vec2f {
    let sharp = saturate((half - abs(fract(place) - 0.5)) / blur + 0.5);
    return mix(sharp, 2.0 * half, smoothstep(vec2f(0.3), vec2f(0.7), blur));
}

// The light of the lamps behind a window. Far away, rooms merge into stretches of a storey.
fn lamplight(place: vec2f, blur: vec2f) -> vec3f {
    let near = hash(floor(place));
    let stretch = hash(floor(place / vec2f(4.0, 1.0)) + 71.0);
    let share = 0.55 * view.night * view.night;
    let is_lit = f32(stretch < share) * mix(f32(near < 0.75), 0.75, saturate(blur.x * 2.0));
    let lit = mix(is_lit, 0.4 * share, smoothstep(0.35, 1.0, blur.y));
    return mix(vec3f(1.0, 0.45, 0.12), vec3f(1.0, 0.75, 0.40), fract(stretch * 37.0)) * lit;
}

@fragment
fn solid_fragment(in: Surface) -> @location(0) vec4f {
    let place = vec2f(in.bay, in.position.y / view.storey);
    let blur = fwidth(place) + 1e-4;
    let finish = u32(in.finish);
    if finish == GLOW {
        return vec4f(encode(in.color * (0.85 + 0.3 * dot(in.normal, view.sun))), 1.0);
    }
    let is_wall = in.normal.y < 0.5;
    let low = smoothstep(-1.0, 5.0, place.y);
    let openness = select(1.0, mix(0.6, 1.0, low), is_wall);
    var color = in.color;
    var shine = vec3f(0.0);
    if is_wall && (finish == MASONRY || finish == GLASS) {
        let is_glass = finish == GLASS;
        let cover = stripes(place, select(vec2f(0.22, 0.24), vec2f(0.43, 0.33), is_glass), blur);
        let pane = cover.x * cover.y;
        let room = mix(hash(floor(place)), 0.5, saturate(blur.y * 2.0));
        let tint = select(vec3f(0.10, 0.13, 0.18), in.color * vec3f(0.36, 0.48, 0.62), is_glass);
        color = mix(color, tint * (0.85 + 0.3 * room), pane);
        // The higher a pane, the more sky it mirrors.
        shine = view.haze * pane * f32(is_glass) * 0.2 * smoothstep(0.0, 55.0, place.y);
        shine += lamplight(place, blur) * pane;
    }
    return develop(color * light(in.position, in.normal, openness) + shine, in.position);
}
