#version 460
// Makes the map that include/caustics.glsl describes, with three mips. For each corner of a texel it
// finds the point of the surface whose light lands there. The area between the four is the texel's
// light, so none is made or lost.
#include "../include/caustics.glsl"
#include "../include/optics.glsl"
#include "../waves/reduce.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform Sea { TwSea sea; };
layout(binding = 1) uniform sampler2DArray wave_maps;
layout(binding = 2, rgba16f) writeonly uniform image2D caustics[4];

// A workgroup's texels have CORNERS corners along a side.
const uint CHANNELS = 3, CORNERS = gl_WorkGroupSize.x + 1, THREADS = gl_WorkGroupSize.x * gl_WorkGroupSize.y;

shared vec2 sources[CHANNELS][CORNERS][CORNERS];

// A cubic B-spline from four bilinear taps: a bilinear slope would focus light into squares. `size` is the maps'.
vec2 smooth_slope(vec2 uv, float layer, float size) {
    vec2 first = floor(uv * size - 0.5), t = uv * size - 0.5 - first;
    vec2 second_weight = 2.0 / 3.0 + t * t * (0.5 * t - 1.0), last_weight = t * t * (t * (1.0 / 6.0));
    vec2 near_weight = 5.0 / 6.0 + t * (t * (t * (1.0 / 3.0) - 0.5) - 0.5);
    vec2 near = (first - 0.5 + second_weight / near_weight) * (1.0 / size);
    vec2 far = (first + 1.5 + last_weight / (1.0 - near_weight)) * (1.0 / size);
    vec2 upper = mix(textureLod(wave_maps, vec3(far.x, near.y, layer), 0.0).xy, textureLod(wave_maps, vec3(near, layer), 0.0).xy, near_weight.x);
    vec2 lower = mix(textureLod(wave_maps, vec3(far, layer), 0.0).xy, textureLod(wave_maps, vec3(near.x, far.y, layer), 0.0).xy, near_weight.x);
    return mix(lower, upper, near_weight.y);
}

// How far from `uv`, in tiles, the light that lands there crossed the surface.
vec2 source_offset(vec2 uv, float layer, float size, float bend) {
    // Under-relaxed, because plain iteration overshoots under a trough.
    const int STEPS = 3;
    const float FIRST_RELAXATION = 0.85, RELAXATION = 0.75;
    vec2 offset = vec2(0.0);
    for (int i = 0; i < STEPS; i++) offset = mix(offset, -bend * smooth_slope(uv + offset, layer, size), i == 0 ? FIRST_RELAXATION : RELAXATION);
    return offset;
}

void main() {
    const float WAVE_SLOPES = TW_CASCADES + 2, RIPPLE_SLOPES = TW_CASCADES + 3;
    // Where rays cross, the area is negative or without bound.
    const float DIMMEST = 0.1, BRIGHTEST = 20.0;
    float size = float(gl_NumWorkGroups.x * gl_WorkGroupSize.x), maps_size = float(textureSize(wave_maps, 0).x);
    for (uint job = gl_LocalInvocationIndex; job < CHANNELS * CORNERS * CORNERS; job += THREADS) {
        uint channel = job / (CORNERS * CORNERS);
        uvec2 corner = uvec2(job % CORNERS, job % (CORNERS * CORNERS) / CORNERS);
        vec2 uv = vec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy + corner) / size;
        float depth = channel == 0 ? TW_CAUSTIC_DEPTHS.r : channel == 1 ? TW_CAUSTIC_DEPTHS.g : TW_CAUSTIC_DEPTHS.b;
        float bend = (1.0 - 1.0 / TW_WATER_INDEX) * depth * (channel == 2 ? sea.cascades[3].z : sea.cascades[2].z);
        sources[channel][corner.y][corner.x] = vec2(corner) + size * source_offset(uv, channel == 2 ? RIPPLE_SLOPES : WAVE_SLOPES, maps_size, bend);
    }
    barrier();

    uvec2 at = gl_LocalInvocationID.xy;
    vec4 light = vec4(1.0);
    [[unroll]] for (int channel = 0; channel < int(CHANNELS); channel++) {
        vec2 falling = sources[channel][at.y + 1][at.x + 1] - sources[channel][at.y][at.x];
        vec2 rising = sources[channel][at.y][at.x + 1] - sources[channel][at.y + 1][at.x];
        light[channel] = clamp(0.5 * (rising.x * falling.y - rising.y * falling.x), DIMMEST, BRIGHTEST);
    }
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    imageStore(caustics[0], texel, light);
    tile[at.y][at.x] = light;
    if (reduce(1, light)) imageStore(caustics[1], texel >> 1, light);
    if (reduce(2, light)) imageStore(caustics[2], texel >> 2, light);
    if (reduce(3, light)) imageStore(caustics[3], texel >> 3, light);
}
