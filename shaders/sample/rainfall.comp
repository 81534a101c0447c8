#version 460
// Puts the rain that is in the air over a finished picture.
#include "../include/environment.glsl"
#include "../include/lights.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0) uniform Downpour {
    TwView view;
    uint light_count;
    // Of the eye over the water.
    float height;
    // The share of light lost in a metre.
    float density;
    // The share of cells that hold a streak.
    float streaks;
    // Metres, and where they wrap.
    float fallen;
    float repeat;
} rain;
layout(binding = 1) uniform sampler2D depth;
layout(binding = 2) uniform samplerCube environment;
layout(binding = 3, rgba16f) uniform image2D picture;
layout(binding = 4) readonly buffer Lights { TwLight lights[]; };

// How much of a pixel the drops hide. They fall on cylinders round the eye, in cells 1 m tall.
float streak_cover(vec3 direction, float distance, float pixel_angle) {
    // A drop's width, and how far it falls while a shutter is open.
    const vec2 STREAK = vec2(0.0022, 0.16);
    float level = max(length(direction.xz), 0.05), turns = atan(direction.z, direction.x + 1e-9) / TW_TAU + 0.5;
    float cover = 0.0, radius = 3.0;
    for (uint layer = 0; layer < 5 && radius < distance * level; layer++, radius *= 1.6) {
        float columns = round(radius * 260.0), column_width = TW_TAU * radius / columns;
        float height = radius * direction.y / level;
        // The wind slants it.
        float across = fract(turns + (0.1 + 0.012 * float(layer)) * height * direction.z / (TW_TAU * radius)) * columns;
        uint column = tw_hash(uint(across) + (layer << 16));
        float up = height + rain.fallen + tw_unit(column);
        vec4 drop = unpackUnorm4x8(tw_hash(column + uint(mod(floor(up) + 0.5, rain.repeat))));
        float blur = STREAK.x + radius * pixel_angle;
        vec2 offset = vec2((fract(across) - 0.3 - 0.4 * drop.x) * column_width, fract(up) - 0.2 - 0.6 * drop.y);
        float shape = tw_sat(1.0 - abs(offset.x) / blur) * tw_sat(1.0 - tw_square(2.0 * offset.y / STREAK.y));
        if (drop.z < rain.streaks) cover += shape * STREAK.x / blur * (0.12 + 0.4 * drop.w * drop.w);
    }
    // Overhead and underfoot, drops are seen end on.
    return cover * level * level;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, rain.view.size))) return;
    TwRay ray = tw_ray(rain.view, vec2(pixel) + 0.5);
    vec3 direction = normalize(ray.direction);
    float solid = min(tw_eye_depth(rain.view, ray, texelFetch(depth, pixel, 0).r), 1e5) * length(ray.direction);
    // The veil is a layer 60 m deep on the water.
    float distance = min(solid, (direction.y < 0.0 ? rain.height : 60.0) / max(abs(direction.y), 1e-4));

    vec3 air = tw_environment(environment, vec3(direction.x, 0.15, direction.z), 0.3);
    vec3 colour = mix(air, imageLoad(picture, pixel).rgb, exp(-rain.density * distance));
    vec3 halo = vec3(0.0);
    for (uint i = 0; i < rain.light_count; i++) {
        // Drops scatter mostly forwards, so the glow is tight.
        vec3 lamp = lights[i].position;
        float along = dot(lamp, direction), miss = max(dot(lamp, lamp) - along * along, 0.0);
        float share = tw_sat(along) * tw_sat(1.0 + 0.5 * (distance - along));
        if (lamp.y < -rain.height || miss > tw_square(lights[i].range)) continue;
        float blurred = miss + 3.0 * tw_square(lights[i].radius);
        share *= tw_light_falloff(lights[i], (lamp - along * direction) * inversesqrt(blurred), miss);
        halo += lights[i].intensity * share / blurred;
    }
    halo *= 2.0 * rain.density;
    // A drop is a lens that shows most of the sky.
    vec3 drop = 1.2 * tw_ambient(environment, vec3(0.0, 1.0, 0.0)) + 12.0 * halo;
    float cover = streak_cover(direction, distance, rain.view.pixel_width.y);
    imageStore(picture, pixel, vec4(min(mix(colour + halo, drop, cover), TW_HALF_MAX), 1.0));
}
