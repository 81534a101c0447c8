// What the two passes of the wave transform share: their settings and their storage.
// Four complex transforms carry eight real fields, as two vec4 a point. D is the horizontal displacement:
//   first:  (Dx, Dz, height, dDx / dz)
//   second: (d height / dx, d height / dz, dDx / dx, dDz / dz)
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
    // Where the modes from before a change of weather start, or 0 if there are none.
    int modes_before;
} waves;

// Between the passes the fields are fp16. This lifts the finest ripples clear of its subnormals.
const float STORED_SCALE = 256.0;

// A cascade ends, and the next begins, at this many waves to its tile: four texels a wave at 256².
const uint BAND_END = 64;

// Each row keeps only the columns that hold modes: those of a band, or for the last cascade half its length.
uint stored_index(uint cascade, uint z, int mode_x) {
    return (cascade * SIZE + z) * max(SIZE / 2, 2 * BAND_END) + uint(mode_x + waves.reach[cascade]);
}
