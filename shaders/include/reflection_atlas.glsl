// All that the water can mirror of the host's scenery, small and with mips, in one image. Three bands of one size lie
// down it. Each is premultiplied by the share of a texel that holds scenery, which the sky and the bed are not.
#ifndef TW_REFLECTION_ATLAS_GLSL
#define TW_REFLECTION_ATLAS_GLSL
#include "view.glsl"

// The colour on the screen; that of the local cubemaps, as a panorama; and the ranges of both, in xy and in zw.
// A range is premultiplied by the weight that follows it. The panorama's is a reciprocal, so that the sky cannot swamp a mean.
const float TW_SCREEN_BAND = 0.0, TW_PANORAMA_BAND = 1.0, TW_RANGE_BAND = 2.0;
const float TW_LAST_ATLAS_LEVEL = 3.0;
// In metres, so that a half float reaches past any horizon.
const float TW_RANGE_UNIT = 16.0;

struct TwReflectionAtlas {
    // The size of a band, and of a texel, in texture coordinates.
    vec2 band;
    vec2 texel;
    // Where the panorama is seen from.
    vec3 centre;
    uint cubemap_count;
    // The level direction in the panorama's middle. It is the camera's, which leaves the seam behind that.
    vec2 ahead;
    // A texel of the screen is this many pixels tall, and half as wide, as reflections are blurred most up and down.
    float texel_height;
    // How many depths a ray tries on the screen; 0 without screen-space reflection.
    uint steps;
};

// Keeps a coordinate within one band, as far in as a level's filter needs.
vec2 tw_atlas_uv(TwReflectionAtlas atlas, float band, vec2 uv, float level) {
    vec2 inset = 0.5 * exp2(ceil(level)) * atlas.texel;
    return clamp(uv, inset, atlas.band - inset) + vec2(0.0, band * atlas.band.y);
}

// Lobes are longer than they are wide, so three taps in a row stand for one. Its deviation is `spread`, in coordinates.
vec4 tw_atlas_lobe(sampler2D image, TwReflectionAtlas atlas, float band, vec2 uv, vec2 spread) {
    // In texels of the last level. Taps that lay further apart would show as copies.
    const float WIDEST = 1.5, OUTER_TAP = 0.3;
    float texels = length(spread / atlas.texel), level = clamp(log2(texels), 0.0, TW_LAST_ATLAS_LEVEL);
    spread *= min(WIDEST * exp2(TW_LAST_ATLAS_LEVEL) / max(texels, 1.0), 1.0);
    vec4 outer = textureLod(image, tw_atlas_uv(atlas, band, uv - spread, level), level) + textureLod(image, tw_atlas_uv(atlas, band, uv + spread, level), level);
    return OUTER_TAP * outer + (1.0 - 2.0 * OUTER_TAP) * textureLod(image, tw_atlas_uv(atlas, band, uv, level), level);
}

// How far off a point of a pixel's ray is, along the level. Reflection keeps a ray's bearing, so by this measure it
// knows exactly where it will meet anything upright, however the camera is pitched.
float tw_level_range(vec3 point, vec3 ray_direction) {
    return dot(point.xz, ray_direction.xz) * inversesqrt(max(dot(ray_direction.xz, ray_direction.xz), 1e-12));
}

// The panorama gives the horizon, where most scenery is, this many times as many rows to a degree as the zenith has.
const float TW_HORIZON_DETAIL = 2.0;

// From a direction of any length to the panorama, from 0 to 1 each way. Azimuth runs round a diamond, to spare an arc tangent.
vec2 tw_panorama_place(vec2 ahead, vec3 direction) {
    vec2 turned = vec2(ahead.x * direction.z - ahead.y * direction.x, dot(ahead, direction.xz));
    float quarters = 1.0 - turned.y / max(abs(turned.x) + abs(turned.y), 1e-12);
    float height = direction.y / max(abs(direction.y) + length(turned) / TW_HORIZON_DETAIL, 1e-12);
    return 0.5 + vec2(turned.x < 0.0 ? -0.25 : 0.25, -0.5) * vec2(quarters, height);
}

vec3 tw_panorama_direction(vec2 ahead, vec2 place) {
    float quarters = 4.0 * place.x - 2.0, height = 1.0 - 2.0 * place.y, forwards = 1.0 - abs(quarters);
    vec2 level = forwards * ahead + sign(quarters) * (1.0 - abs(forwards)) * vec2(-ahead.y, ahead.x);
    return normalize(vec3(normalize(level) * TW_HORIZON_DETAIL * (1.0 - abs(height)), height).xzy);
}

#endif
