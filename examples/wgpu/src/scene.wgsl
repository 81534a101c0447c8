struct World {
    clip_from_world: mat4x4f,
    world_from_clip: mat4x4f,
    to_sun: vec3f,
    sunlight: vec3f,
    zenith: vec3f,
    horizon: vec3f,
}

struct Point {
    @builtin(position) clip: vec4f,
    // A place on the ground, or with a w of 0 a direction into the sky.
    @location(0) place: vec4f,
}

@group(0) @binding(0) var<uniform> world: World;
@group(0) @binding(1) var shown: texture_2d<f32>;

const SQUARES = 128u;

fn sky(direction: vec3f) -> vec3f {
    return mix(world.zenith, world.horizon, exp(-7.0 * max(direction.y, 0.0)));
}

fn height(place: vec2f) -> f32 {
    let near = (place - vec2(-9.0, -34.0)) / vec2(12.0, 9.0);
    let far = (place - vec2(-34.0, -62.0)) / vec2(18.0, 12.0);
    let dunes = sin(0.45 * place.x + sin(0.3 * place.y)) * sin(0.37 * place.y);
    return 5.4 * exp(-dot(near, near)) + 13.0 * exp(-dot(far, far)) + 0.25 * dunes - 0.6 - 0.08 * length(place);
}

fn over_screen(vertex: u32) -> vec2f {
    return vec2f(vec2(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0;
}

// The first triangle is the sky, and the rest a grid of ground.
@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Point {
    if vertex < 3u {
        let near = world.world_from_clip * vec4(over_screen(vertex), 0.0, 1.0);
        let far = world.world_from_clip * vec4(over_screen(vertex), 0.5, 1.0);
        return Point(vec4(over_screen(vertex), 1.0, 1.0), vec4(far.xyz / far.w - near.xyz / near.w, 0.0));
    }
    let square = (vertex - 3u) / 6u;
    let corner = array(0u, 1u, 2u, 2u, 1u, 3u)[(vertex - 3u) % 6u];
    let uv = vec2f(vec2(square % SQUARES + (corner & 1u), square / SQUARES + (corner >> 1u))) / f32(SQUARES);
    let ground = vec2(-10.0, -36.0) + 9.0 * sinh(9.0 * uv - 4.5);
    let point = vec4(ground.x, height(ground), ground.y, 1.0);
    return Point(world.clip_from_world * point, point);
}

@fragment
fn shade(point: Point) -> @location(0) vec4f {
    if point.place.w == 0.0 {
        return vec4(sky(normalize(point.place.xyz)), 1.0);
    }
    let ground = point.place.xz;
    let here = height(ground);
    let normal = normalize(vec3(here - height(ground + vec2(0.1, 0.0)), 0.1, here - height(ground + vec2(0.0, 0.1))));
    let albedo = mix(vec3(0.78, 0.66, 0.46), vec3(0.17, 0.26, 0.07), smoothstep(2.3, 2.9, here));
    let ambient = mix(world.zenith, world.horizon, 0.25);
    return vec4(albedo * (world.sunlight / 3.14159 * max(dot(normal, world.to_sun), 0.0) + ambient), 1.0);
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4(over_screen(vertex), 0.0, 1.0);
}

@fragment
fn show(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return textureLoad(shown, vec2u(pixel.xy), 0);
}
