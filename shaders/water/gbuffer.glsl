// The G-buffer's layers, and its last image, which packs the rest of what the library's own lighting needs.
#include "../include/bindings/frame.glsl"
#include "../include/underwater.glsl"

const int NORMAL_LAYER = 0, FOAM_LAYER = 1, MOTION_LAYER = 2, TRANSMITTANCE_LAYER = 3, SCATTERING_LAYER = 4;

// Sparkles are stored up to this many standard deviations, and a cascade's weight up to the second.
const float MOST_SPARKLE = 4.0, MOST_WEIGHT = 16.0;
// Where each field starts in the last word, and its bits.
const ivec2 FOUND = ivec2(0, 1), FROM_BELOW = ivec2(1, 1), BODY = ivec2(2, 5), JOINED = ivec2(7, 5);
const ivec2 JOINING = ivec2(12, 7), CREST = ivec2(19, 7), MENISCUS = ivec2(26, 6);
// The same in the word before it. The depth is a half without its sign and its last bit.
const ivec2 WATER_DEPTH = ivec2(0, 14), TRANSLUCENCY = ivec2(14, 6), THINNESS = ivec2(20, 6), SHELTER = ivec2(26, 6);
const float MOST_TRANSLUCENCY = 4.0;

uint field(uint word, ivec2 place) {
    return bitfieldExtract(word, place.x, place.y);
}

float share(uint word, ivec2 place) {
    return float(field(word, place)) / float((1 << place.y) - 1);
}

uint packed_share(float value, ivec2 place) {
    return uint(round(tw_sat(value) * float((1 << place.y) - 1))) << place.x;
}

uvec4 pack_sample(TwPixel pixel, TwHit hit, TwSurfaceSample here) {
    uint word = uint(hit.found) << FOUND.x | uint(hit.from_below) << FROM_BELOW.x | hit.body << BODY.x | hit.joined << JOINED.x
              | packed_share(hit.joining, JOINING) | packed_share(hit.clearance / tw_meniscus_width(tw_water.view, pixel.near), MENISCUS);
    if (!hit.found) return uvec4(floatBitsToUint(hit.eye_depth), 0, 0, word);
    uint ripples = packSnorm4x8(vec4(here.sparkle / MOST_SPARKLE, sqrt(here.ripple_weights / MOST_WEIGHT)));
    uint light = packHalf2x16(vec2(here.water_depth, 0.0)) >> 1 | packed_share(sqrt(here.translucency / MOST_TRANSLUCENCY), TRANSLUCENCY)
               | packed_share(here.thinness, THINNESS) | packed_share(here.shelter, SHELTER);
    return uvec4(floatBitsToUint(hit.eye_depth), ripples, light, word | packed_share(here.crest, CREST));
}

// It has no displacement, and its clearance is yet to be multiplied by the meniscus's width.
TwHit unpack_hit(uvec4 bits) {
    return TwHit(
        field(bits.w, FOUND) != 0, TW_COMPILED(TW_WITH_SUBMERSION) && field(bits.w, FROM_BELOW) != 0, uintBitsToFloat(bits.x),
        share(bits.w, MENISCUS), vec3(0.0), field(bits.w, BODY), field(bits.w, JOINED), share(bits.w, JOINING), true
    );
}

TwSurfaceSample unpack_sample(TwPixel pixel, TwHit hit, TwBody body, uvec4 bits, vec4 normal_and_roughness, vec4 foam) {
    TwSurfaceSample here;
    here.position = tw_along(pixel.ray, hit.eye_depth);
    here.eye_depth = hit.eye_depth;
    here.eye = -normalize(pixel.ray.direction);
    here.normal = normalize(normal_and_roughness.xyz * mat3(tw_water.world_from_local));
    here.variance = tw_square(tw_square(normal_and_roughness.w));
    here.seen_normal = tw_seen_normal(here.normal, here.eye, here.variance);
    vec3 over_the_level = tw_planet_direction(TW_CURVATURE, here.position.xz, here.eye);
    here.footprint = tw_pixel_width(tw_water.view, hit.eye_depth) * inversesqrt(tw_grazing(over_the_level, hit.eye_depth, tw_water.material.wave_height));
    vec4 ripples = unpackSnorm4x8(bits.y);
    here.sparkle = MOST_SPARKLE * ripples.xy;
    here.ripple_weights = MOST_WEIGHT * ripples.zw * ripples.zw;
    here.crest = share(bits.w, CREST);
    here.water_depth = unpackHalf2x16(field(bits.z, WATER_DEPTH) << 1).x;
    here.translucency = MOST_TRANSLUCENCY * tw_square(share(bits.z, TRANSLUCENCY));
    here.thinness = share(bits.z, THINNESS);
    here.shelter = share(bits.z, SHELTER);
    here.foam = TwFoam(foam.x, foam.y, foam.z, foam.w);
    here.medium = body.medium;
    here.dye = body.dye;
    return here;
}
