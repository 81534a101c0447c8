// The open sea's surface, for any shader. `maps` is Waves::maps() and `sea` is Waves::data().
// Positions are (x, z) in metres from the origin that `sea` was made for.
//
// Layers 0 to 3 of the maps hold each cascade's (displacement x, y and z, compression), and layers
// 4 to 7 its (slope x, slope z, squared slope, foam). All are indexed by where the water rests.
#ifndef TW_WAVES_GLSL
#define TW_WAVES_GLSL
#extension GL_EXT_control_flow_attributes : require
#include "layer.glsl"
#include "planet.glsl"
#include "warp.glsl"

// Define these as false, or as specialization constants, to compile out authored waves, the shore or the planet's curve.
#ifndef TW_GERSTNER
#define TW_GERSTNER true
#endif
#ifndef TW_CURVED
#define TW_CURVED true
#endif
#ifndef TW_SHORE
#define TW_SHORE true
#endif
// Or for the shape of a surf that only spills, which takes far less code.
#ifndef TW_SHAPE_BREAKS
#define TW_SHAPE_BREAKS true
#endif

const int TW_CASCADES = 4;
const int TW_GERSTNER_WAVES = 8;
// Compressed water is steeper. This floor on the Jacobian of the horizontal displacement keeps the slope finite in a fold.
const float TW_LEAST_JACOBIAN = 0.35;
// tw_sea_ripples blends from the last cascade, magnified by up to this many octaves, to the next octave.
const float TW_COARSEST_RIPPLE_OCTAVE = 5.0;

struct TwSea {
    // Each cascade's texture coordinate of the origin, tiles a metre, and texels a metre.
    vec4 cascades[TW_CASCADES];
    // The mip of each for a footprint of a metre.
    vec4 levels;
    vec4 slope_variance;
    // The sines of tw_warp.
    vec4 warp[4];
    // Wave vector, phase at the origin, and amplitude.
    vec4 gerstner[TW_GERSTNER_WAVES];
    // The amplitude along x and z, and the wavenumber.
    vec4 gerstner_horizontal[TW_GERSTNER_WAVES];
    TwShore shore;
    // The last cascade's coordinate again, wrapped to as many tiles as tw_sea_ripples can magnify it by.
    vec2 ripple_origin;
    uint gerstner_count;
    uint has_shore;
    // The level at which a cascade's 16x16 mip has smoothed most of its waves away.
    float last_level;
    float ripple_variance;
    // The height of the still surface above the origin.
    float level;
    // Where the displacement starts in the maps: 0, or 8 for the last frame's.
    float first_layer;
    TwPatches patches;
    // For planet.glsl, with the eye at the origin. Every height here is that of the flat world.
    float curvature;
    float horizon_dip;
};

TwWarp tw_sea_warp(TwSea sea, vec2 point) {
    return tw_warp(sea.warp, sea.patches, point);
}

// The same sea with no warp, so that each cascade repeats with its tile.
TwSea tw_tiling_sea(TwSea sea) {
    sea.warp[0] = vec4(0.0);
    sea.patches = TwPatches(vec4(0.0), vec2(0.0), 0u);
    return sea;
}

// The first cascade's is yet to have a patch's offset added.
vec2 tw_cascade_uv(vec4 cascade, int index, vec2 rest, TwWarp warp) {
    return cascade.xy + cascade.z * (index == 0 ? rest : index == 1 ? rest + warp.shift + warp.drift : rest + warp.shift);
}

// 1 while a cascade has waves longer than the filter, falling to 0. The first has far longer ones.
float tw_cascade_presence(float last_level, int index, float level) {
    // Each is of the first cascade, and of the others.
    const vec2 FADING_A_LEVEL = vec2(0.5, 1.0), AT_LAST_LEVEL = vec2(1.0, 0.4);
    return tw_sat((index == 0 ? FADING_A_LEVEL.x : FADING_A_LEVEL.y) * (last_level - level) + (index == 0 ? AT_LAST_LEVEL.x : AT_LAST_LEVEL.y));
}

// 1 while the filter is under a quarter of the wavelength, and 0 from a half, which is the Nyquist limit.
float tw_gerstner_presence(float wavenumber, float filter_width) {
    return tw_sat(2.0 - wavenumber * filter_width * (2.0 / TW_PI));
}

// How far the water that rests at a point has moved, without waves shorter than `filter_width`.
// `weights` scales each cascade; authored waves go with the first.
vec3 tw_sea_displacement(sampler2DArray maps, TwSea sea, vec2 rest, TwWarp warp, float filter_width, vec4 weights) {
    vec3 moved = vec3(0.0);
    [[unroll]] for (int i = 0; i < TW_CASCADES; i++) {
        float level = max(log2(max(filter_width, 1e-9)) + sea.levels[i], 0.0);
        float weight = weights[i] * tw_cascade_presence(sea.last_level, i, level);
        vec2 uv = tw_cascade_uv(sea.cascades[i], i, rest, warp);
        if (i > 0 && weight > 0.0) moved += weight * textureLod(maps, vec3(uv, sea.first_layer + i), level).xyz;
        [[unroll]] for (int copy = 0; i == 0 && copy < 3; copy++) {
            float share = weight * warp.weights[copy];
            if (share > 0.0) moved += share * textureLod(maps, vec3(uv + tw_patch_offset(warp, copy), sea.first_layer), level).xyz;
        }
    }
    if (TW_GERSTNER && sea.gerstner_count > 0) {
        [[unroll]] for (int i = 0; i < TW_GERSTNER_WAVES; i++) {
            if (i < sea.gerstner_count) {
                float phase = dot(sea.gerstner[i].xy, rest) + sea.gerstner[i].z;
                float weight = weights.x * tw_gerstner_presence(sea.gerstner_horizontal[i].z, filter_width);
                moved.xz -= weight * sin(phase) * sea.gerstner_horizontal[i].xy;
                moved.y += weight * cos(phase) * sea.gerstner[i].w;
            }
        }
    }
    return moved;
}

// The displacement of the water that is now over a point: its y is the surface's height above the
// still level, and the water rests at point - xz. Three fixed-point steps undo the horizontal displacement.
vec3 tw_sea_over(sampler2DArray maps, TwSea sea, vec2 point, float filter_width, vec4 weights) {
    TwWarp warp = tw_sea_warp(sea, point);
    vec2 shift = tw_sea_displacement(maps, sea, point, warp, filter_width, weights * vec4(1, 1, 0, 0)).xz;
    shift = tw_sea_displacement(maps, sea, point - shift, warp, filter_width, weights * vec4(1, 1, 0, 0)).xz;
    shift = tw_sea_displacement(maps, sea, point - shift, warp, filter_width, weights * vec4(1, 1, 1, 0)).xz;
    return tw_sea_displacement(maps, sea, point - shift, warp, filter_width, weights);
}

TwSurf tw_sea_surf(sampler2DArray shore_maps, TwSea sea, vec2 point, bool may_plunge) {
    return TW_SHORE && sea.has_shore != 0 ? tw_broken_surf(shore_maps, sea.shore, point, may_plunge) : tw_open_water();
}

TwSurf tw_sea_surf(sampler2DArray shore_maps, TwSea sea, vec2 point) {
    return tw_sea_surf(shore_maps, sea, point, true);
}

// The same but for how it breaks, which is dear.
TwSurf tw_plain_surf(sampler2DArray shore_maps, TwSea sea, vec2 point) {
    return TW_SHORE && sea.has_shore != 0 ? tw_surf(shore_maps, sea.shore, point) : tw_open_water();
}

// The shore as the first layer of the surface.
TwShape tw_shore_shape(sampler2DArray shore_maps, TwSea sea, vec2 point, float filter_width) {
    if (!TW_SHORE || sea.has_shore == 0) return TwShape(0.0, vec4(1.0), -1.0);
    TwSurf surf = TW_SHAPE_BREAKS ? tw_broken_surf(shore_maps, sea.shore, point, true) : tw_surf(shore_maps, sea.shore, point);
    // The surf is a formula, not a map, so it can stay this much sharper.
    const float SHARPENING = 0.6;
    // In heights: a lip hangs within this of the first, and no stride need be shorter than the last.
    const float LIP_MIDDLE = 0.5, LIP_REACH = 1.2, LEAST_STRIDE = 0.7;
    TwShape shape = TwShape(tw_surf_height(surf, surf.age, SHARPENING * filter_width), surf.weights, -1.0);
    shape.height += tw_billows_height(sea.shore, surf, point, SHARPENING * filter_width);
    TwBreaker breaker = surf.breaker;
    if (breaker.share == 0.0) return shape;
    float beyond = abs(breaker.ahead - LIP_MIDDLE * breaker.size) - LIP_REACH * breaker.size;
    if (beyond < 0.0) shape.under_crest = max(tw_crest_height(surf, SHARPENING * filter_width) - shape.height, 0.0);
    else shape.under_crest = -min((beyond + LEAST_STRIDE * breaker.size) / TW_LONGEST_STRIDE, 1.0);
    return shape;
}

// tw_sea_over, with the layers on top.
vec3 tw_sea_over(sampler2DArray maps, TwSea sea, vec2 point, float filter_width, TwShape layers) {
    return tw_sea_over(maps, sea, point, filter_width, layers.weights) + vec3(0.0, layers.height, 0.0);
}

// The height above the origin of the sea as the CPU's queries know it. With wakes too, it is in surface.glsl.
float tw_sea_height(sampler2DArray maps, sampler2DArray shore_maps, TwSea sea, vec2 point) {
    return sea.level + tw_sea_over(maps, sea, point, 0.0, tw_shore_shape(shore_maps, sea, point, 0.0)).y;
}

// Slopes that look like ripples about `size` across, with a mean square of 1: the last cascade at
// two other scales. They stand in for waves that no map holds, or that its mips have averaged away.
vec2 tw_sea_ripples(sampler2DArray maps, TwSea sea, vec2 rest, float size) {
    const float RIPPLES_A_TILE = 256.0, FINEST_OCTAVE = -3.0, SLOPE_LAYER = 2 * TW_CASCADES - 1;
    // In tiles. Each octave has its own offset, so that none lines up with the cascade itself.
    const float OFFSET = 0.21, OFFSET_AN_OCTAVE = 0.37;
    float octave = clamp(log2(size * sea.cascades[3].z * RIPPLES_A_TILE), FINEST_OCTAVE, TW_COARSEST_RIPPLE_OCTAVE);
    float scale = exp2(-floor(octave)), blend = fract(octave);
    vec2 uv = (sea.ripple_origin + rest * sea.cascades[3].z) * scale;
    vec2 finer = textureLod(maps, vec3(uv + OFFSET_AN_OCTAVE * floor(octave) + OFFSET, SLOPE_LAYER), 0.0).xy;
    vec2 coarser = textureLod(maps, vec3(0.5 * uv + OFFSET_AN_OCTAVE * floor(octave) + (OFFSET + OFFSET_AN_OCTAVE), SLOPE_LAYER), 0.0).xy;
    return (finer * sqrt(1.0 - blend) + coarser * sqrt(blend)) * inversesqrt(max(sea.slope_variance.w, 1e-9));
}

// The surface within a footprint.
struct TwSlope {
    vec2 mean;
    // The mean square slope of the waves that the footprint hides.
    float variance;
    // Each cascade's whitecap history.
    vec4 foam;
};

// They are placed by hand, because anisotropic filtering is optional, and differs between devices.
const float TW_SLOPE_TAPS = 4.0;

// One cascade's mean slope, variance and foam, from -along / 2 to along / 2 tiles about `uv`.
vec4 tw_cascade_slope(sampler2DArray maps, int index, vec2 uv, vec2 along, float level, bool one_tap) {
    vec4 mean = textureLod(maps, vec3(uv + (one_tap ? 0.0 : 0.5 / TW_SLOPE_TAPS - 0.5) * along, index + TW_CASCADES), level);
    if (!one_tap) {
        // All the taps wait together, which is faster than fewer in a loop.
        [[unroll]] for (float tap = 1.5; tap < TW_SLOPE_TAPS; tap++) {
            mean += textureLod(maps, vec3(uv + (tap / TW_SLOPE_TAPS - 0.5) * along, index + TW_CASCADES), level);
        }
        mean /= TW_SLOPE_TAPS;
    }
    return vec4(mean.xy, max(mean.z - dot(mean.xy, mean.xy), 0.0), mean.w);
}

// The same of the first cascade, from each patch that has a share of the point. Most often that is one.
vec4 tw_patched_slope(sampler2DArray maps, TwWarp warp, vec2 uv, vec2 along, float level, bool one_tap) {
    vec4 mean = vec4(0.0);
    float shares = 0.0;
    [[dont_unroll]] for (; warp.weights != vec3(0.0); warp = tw_other_patches(warp)) {
        if (warp.weights.x <= 0.0) continue;
        vec4 own = tw_cascade_slope(maps, 0, uv + tw_patch_offset(warp, 0), along, level, one_tap);
        mean += vec2(warp.weights.x, tw_patch_share(warp)).xxyy * own;
        shares += tw_patch_share(warp);
    }
    return vec4(mean.xy, mean.zw / shares);
}

// Adds one cascade, as for tw_sea_slope.
void tw_add_cascade_slope(sampler2DArray maps, TwSea sea, int index, vec2 rest, TwWarp warp, float width, vec2 along, vec4 weights, inout TwSlope slope) {
    // In texels: one tap does for a footprint shorter than the first, and one under the second hides no variance.
    const float ONE_TAP_SPAN = 0.7, MAGNIFIED_SPAN = 0.5;
    // Only these are often magnified.
    const int LONG_CASCADES = 2;
    float span = length(along), level = log2(width) + sea.levels[index], presence = tw_cascade_presence(sea.last_level, index, level);
    float hidden = sea.slope_variance[index];
    // Lakes and rivers have no long waves.
    if (presence > 0.0 && (index >= LONG_CASCADES || weights[index] > 0.0 || weights.y > 0.0)) {
        vec4 cascade = sea.cascades[index];
        vec2 uv = tw_cascade_uv(cascade, index, rest, warp), tiles = along * cascade.z;
        bool one_tap = index < LONG_CASCADES && span * cascade.w < ONE_TAP_SPAN;
        vec4 mean = index == 0 ? tw_patched_slope(maps, warp, uv, tiles, level, one_tap) : tw_cascade_slope(maps, index, uv, tiles, level, one_tap);
        slope.mean += weights[index] * presence * mean.xy;
        slope.foam[index] = presence * mean.w;
        // Magnified, the variance would only show the texel grid.
        hidden = mix(hidden, mean.z * tw_sat(max(span, width) * cascade.w - MAGNIFIED_SPAN), presence * presence);
    }
    slope.variance += weights[index] * weights[index] * hidden;
}

// The footprint is `width` across and reaches from -along / 2 to along / 2.
TwSlope tw_sea_slope(sampler2DArray maps, TwSea sea, vec2 rest, TwWarp warp, float width, vec2 along, vec4 weights) {
    TwSlope slope = TwSlope(vec2(0.0), 0.0, vec4(0.0));
    width = max(width, length(along) / (2.0 * TW_SLOPE_TAPS + 1.0));
    // Written out, as the optimiser unrolls no loop that holds another.
    tw_add_cascade_slope(maps, sea, 0, rest, warp, width, along, weights, slope);
    tw_add_cascade_slope(maps, sea, 1, rest, warp, width, along, weights, slope);
    tw_add_cascade_slope(maps, sea, 2, rest, warp, width, along, weights, slope);
    tw_add_cascade_slope(maps, sea, 3, rest, warp, width, along, weights, slope);
    slope.variance += sea.ripple_variance * weights.w * weights.w;
    if (TW_GERSTNER && sea.gerstner_count > 0) {
        [[unroll]] for (int i = 0; i < TW_GERSTNER_WAVES; i++) {
            if (i < sea.gerstner_count) {
                vec4 wave = sea.gerstner[i];
                float phase = dot(wave.xy, rest) + wave.z;
                float presence = tw_gerstner_presence(sea.gerstner_horizontal[i].z, width);
                float jacobian = max(1.0 - dot(wave.xy, sea.gerstner_horizontal[i].xy) * cos(phase), TW_LEAST_JACOBIAN);
                slope.mean -= weights.x * presence * wave.w * sin(phase) / jacobian * wave.xy;
                slope.variance += 0.5 * tw_square(weights.x * wave.w * sea.gerstner_horizontal[i].z) * (1.0 - presence * presence);
            }
        }
    }
    return slope;
}

#endif
