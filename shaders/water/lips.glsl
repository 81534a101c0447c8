// The lips of breakers, for the ray march. The clipmap holds the water under them, and its last layer what each crest
// is doing: (how far ahead of it a point lies, the lip's size, the stage, the tube's roundness).
#ifndef LIPS_GLSL
#define LIPS_GLSL
#include "clipmap.glsl"
#include "../include/bindings/maps.glsl"

// In metres. A shore's own maps are no finer.
const float LIP_TEXEL = 2.0;
const int LIP_LAYER = 12;

// The layer's texels are fixed in the world, and their corner is at the least x and z.
vec2 lip_corner(Clipmap clipmap) {
    return tw_water.lod.centre - tw_water.eye_in_cubes.xz - 0.5 * LIP_TEXEL / clipmap.image_texel;
}

vec4 lip_texel(Clipmap clipmap, ivec2 texel) {
    // The share of the way to the layer's rim over which lips shrink away.
    const float FADING = 0.25, RIM = 0.97;
    vec2 place = vec2(texel) + 0.5, point = lip_corner(clipmap) + LIP_TEXEL * place, outward = abs(2.0 * clipmap.image_texel * place - 1.0);
    TwBreaker breaker = tw_surface_breaker(tw_surface_maps, tw_water.surface, point);
    float size = tw_drawn_lip_size(tw_water.surface, breaker, tw_lod_filter_width(tw_water.lod, point));
    return vec4(breaker.ahead, size * tw_sat((RIM - max(outward.x, outward.y)) / FADING), breaker.stage, breaker.roundness);
}

// Roughly how far a point is outside any lip, in metres, if it is `height` over the crest. `ahead` is how far it is before that.
float outside_lips(sampler2DArray levels, Clipmap clipmap, vec2 point, float height, out float ahead, out float size) {
    const float LEAST_SIZE = 0.02;
    // In its size: how far its edge is torn, within these shares of its length behind and before it.
    // And in filter widths, what keeps a ray from stepping through it.
    const float TORN = 0.035, TORN_LENGTH = 0.25, TORN_OFF = 0.04, TEARS_A_BILLOW = 2.0, THICKENING = 0.2;
    vec2 uv = (point - lip_corner(clipmap)) * (clipmap.image_texel / LIP_TEXEL);
    vec4 crest = textureLod(levels, vec3(uv, LIP_LAYER), 0.0);
    ahead = crest.x;
    size = crest.y;
    if (size < LEAST_SIZE || any(greaterThan(abs(uv - 0.5), vec2(0.5)))) return TW_NOTHING;
    TwLipPoint lip = tw_lip_point(vec2(ahead, height) / size, crest.z, crest.w);
    if (lip.outside > 4.0 * TORN) return size * (lip.outside - TORN);
    float behind_edge = lip.along - tw_lip_edge(crest.z);
    float torn = TORN * tw_sat(min(1.0 - behind_edge / TORN_LENGTH, 1.0 + behind_edge / TORN_OFF));
    if (torn > 0.0) lip.outside -= torn * dot(tw_billows(TEARS_A_BILLOW * (tw_water.surface.sea.shore.billows_origin + point), 0.0), vec2(0.6, 0.4));
    return size * lip.outside - min(THICKENING * tw_lod_filter_width(tw_water.lod, point), TORN * size);
}

#endif
