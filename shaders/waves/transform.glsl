// What the two passes of the wave transform share: their settings and their storage.
// Four complex transforms carry eight real fields, as two vec4 a point:
//   first:  (sway x, sway z, height, d sway x / dz)
//   second: (d height / dx, d height / dz, d sway x / dx, d sway z / dz)
#include "fft.glsl"

layout(binding = 0) uniform WaveStep {
    vec4 mode_spacing;
    ivec4 reach;
    uvec4 first_mode;
    vec4 breaking_compression;
    vec4 breaking_sharpness;
    uint loop_fraction;
    float weather_progress;
    float choppiness;
    float foam_kept;
} waves;

// Between the passes the fields are fp16. This lifts the finest ripples clear of its subnormals.
const float STORED_SCALE = 256.0;

// Each row keeps only the columns that hold modes, so it needs at most 128 or half its length.
uint stored_index(uint cascade, uint z, int mode_x) {
    return (cascade * SIZE + z) * max(SIZE / 2, 128) + uint(mode_x + waves.reach[cascade]);
}
