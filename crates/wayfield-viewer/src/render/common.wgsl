// What every shader shares: the view, the light, and how light and haze make a pixel.

struct View {
    matrix: mat4x4f,
    sun_matrix: mat4x4f,
    eye: vec3f,
    // The size of a pixel, one cell from the eye.
    pixel: f32,
    focus: vec3f,
    span: f32,
    sun: vec3f,
    night: f32,
    direct: vec3f,
    // The size of a texel of the shadow map, in cells.
    shadow_texel: f32,
    ambient: vec3f,
    // One over the height that nothing reaches, or 0 for true heights.
    squash: f32,
    haze: vec3f,
    // How far the bots have come on their way, from 0 to 1.
    glide: f32,
    depths: vec3f,
    time: f32,
    map: vec2f,
    has_overlay: f32,
    // How many of a search's marks are shown.
    searched: f32,
    // The height of a storey, in cells.
    storey: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;
@group(1) @binding(2) var cells: texture_2d<f32>;
@group(1) @binding(3) var overlay: texture_2d<f32>;
@group(1) @binding(4) var smooth_sampler: sampler;

// The finishes of scene/mesh.rs.
const MASONRY = 1u;
const GLASS = 2u;
const GLOW = 3u;
const WATER = 4u;
const GRASS = 5u;
const TILES = 6u;
const STREET = 7u;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) bay: f32,
    @location(2) normal: vec4f,
    @location(3) paint: vec4f,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
    @location(3) bay: f32,
    @location(4) finish: f32,
}

fn linear(color: vec3f) -> vec3f {
    return pow(color, vec3f(2.2));
}

fn surface(position: vec3f, normal: vec3f, paint: vec4f, bay: f32) -> Surface {
    let clip = view.matrix * vec4f(position, 1.0);
    return Surface(clip, position, normal, linear(paint.rgb), bay, paint.a * 255.0 + 0.5);
}

fn hash(place: vec2f) -> f32 {
    var mixed = fract(place.xyx * 0.1031);
    mixed += dot(mixed, mixed.yzx + 33.33);
    return fract((mixed.x + mixed.y) * mixed.z);
}

fn pixel_size(position: vec3f) -> f32 {
    return view.pixel * distance(view.eye, position);
}

// How much of the sun reaches a point.
fn sunshine(position: vec3f, normal: vec3f) -> f32 {
    let lit = view.sun_matrix * vec4f(position + normal * view.shadow_texel * 2.0, 1.0);
    let uv = lit.xy * vec2f(0.5, -0.5) + 0.5;
    let step = 0.8 / f32(textureDimensions(shadow_map).x);
    var open = 0.0;
    for (var tap = 0; tap < 4; tap++) {
        let offset = vec2f(f32(tap & 1), f32(tap >> 1u)) * 2.0 - 1.0;
        open += textureSampleCompareLevel(shadow_map, shadow_sampler, uv + offset * step, lit.z);
    }
    return mix(open / 4.0, 1.0, smoothstep(0.9, 1.0, max(abs(lit.x), abs(lit.y))));
}

// The light on a point, of whose sky the share `openness` is not hidden.
fn light(position: vec3f, normal: vec3f, openness: f32) -> vec3f {
    let direct = max(dot(normal, view.sun), 0.0) * sunshine(position, normal);
    // Walls see less sky, but the sunlit ground shines back at them.
    let sky = view.ambient * (0.85 + 0.15 * normal.y + 0.1 * normal.z);
    let bounce = view.direct * 0.07 * (1.0 - normal.y);
    return view.direct * direct * mix(openness, 1.0, 0.6) + (sky + bounce) * openness;
}

fn encode(color: vec3f) -> vec3f {
    // Highlights roll off rather than clip.
    let over = max(color - 0.7, vec3f(0.0));
    return pow(max(color - over, vec3f(0.0)) + 0.3 * over / (over + 0.3), vec3f(1.0 / 2.2));
}

fn develop(color: vec3f, position: vec3f) -> vec4f {
    let beyond = distance(view.eye, position) - distance(view.eye, view.focus);
    let haze = 1.0 - exp(-max(beyond, 0.0) / (view.span * 7.0 + 300.0));
    return vec4f(encode(mix(color, view.haze, haze)), 1.0);
}
