// The net of light that waves focus on whatever lies under them. `map` is Water::caustics(),
// and `map_side` its width in texels.
//
// It holds the sunlight's strength, with a mean of 1: in red and green that of the third cascade at
// two depths, and in blue that of the fourth, whose ripples focus in the first metre.
#ifndef TW_CAUSTICS_GLSL
#define TW_CAUSTICS_GLSL
#include "waves.glsl"

// In metres, for each channel of the map.
const vec3 TW_CAUSTIC_DEPTHS = vec3(2.0, 5.5, 0.7);

// What sunlight is multiplied by at `depth`, where it entered the water at `entry`, averaged over a
// footprint of this width. `weights` scales each cascade, as for tw_sea_displacement.
float tw_caustics(sampler2D map, float map_side, TwSea sea, vec2 entry, float depth, float footprint, vec4 weights) {
    // In radians. The sun's own width blurs the net as it sinks.
    const float SUN_BLUR = 0.004;
    // Past the last mip, a pattern fades to its mean over some levels.
    const float LAST_LEVEL = 3.0, FADING_LEVELS = 2.0;
    // In metres. Below this the waves' net loses contrast.
    const float DEFOCUS_DEPTH = 9.0;
    TwWarp warp = tw_sea_warp(sea, entry);
    float texels = (footprint + SUN_BLUR * depth) * map_side;
    vec2 levels = log2(max(texels * vec2(sea.cascades[2].z, sea.cascades[3].z), 1e-3));
    vec2 broad = textureLod(map, tw_cascade_uv(sea.cascades[2], 2, entry, warp), levels.x).rg - 1.0;
    float fine = textureLod(map, tw_cascade_uv(sea.cascades[3], 3, entry, warp), levels.y).b - 1.0;
    // Gentler waves focus further down.
    vec2 focus = max(depth, 0.0) * weights.zw;
    vec2 shown = clamp(LAST_LEVEL + FADING_LEVELS - levels, 0.0, FADING_LEVELS) * (1.0 / FADING_LEVELS);
    float deep = tw_sat((focus.x - TW_CAUSTIC_DEPTHS.r) / (TW_CAUSTIC_DEPTHS.g - TW_CAUSTIC_DEPTHS.r));
    float of_waves = mix(broad.r * tw_sat(focus.x / TW_CAUSTIC_DEPTHS.r), broad.g, deep) / max(focus.x / DEFOCUS_DEPTH, 1.0);
    float near = focus.y / TW_CAUSTIC_DEPTHS.b;
    float of_ripples = fine * min(near, 1.0 / max(near * near, 1.0));
    return (1.0 + shown.x * of_waves) * (1.0 + shown.y * of_ripples);
}

#endif
