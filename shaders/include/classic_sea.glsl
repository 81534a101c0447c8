// A cheap stylised sea on a flat surface; see ClassicSeaSettings in Rust. Points and directions have
// Y up, and points are measured from the origin that ClassicSeaSettings::data was given.
#ifndef TW_CLASSIC_SEA_GLSL
#define TW_CLASSIC_SEA_GLSL
#include "foam.glsl"

struct TwClassicSea {
    // Each lays a texture over the sea: uv = xy + z * (x, z).
    vec4 layers[6];
    TwShoreFoam shore_foam;
    vec3 range;
    float strength;
    vec3 bright;
    float ripples;
    vec3 dark;
    float cross_ripples;
    vec3 specular_colour;
    float lace;
    vec3 foam_colour;
    float foam_noise;
    vec3 sky_colour;
    float sky_mirror;
    vec3 to_light;
    float level;
};

const int TW_SEA_BASE = 0, TW_SEA_NORMALS = 1, TW_SEA_CROSS_NORMALS = 2, TW_SEA_LACE = 3, TW_SEA_CROSS_LACE = 4,
          TW_SEA_NOISE = 5;

// A point of the surface.
struct TwClassicPoint {
    // Its x and z.
    vec2 place;
    // The metres that a pixel spans there.
    float footprint;
    vec3 to_eye;
    // How much water the eye looks through, and how deep the water is, in metres.
    float thickness;
    float depth;
};

vec4 tw_classic_sea_layer(vec4 layer, sampler2D picture, TwClassicPoint point) {
    float level = log2(max(point.footprint * layer.z * float(textureSize(picture, 0).x), 1.0));
    return textureLod(picture, layer.xy + layer.z * point.place, level);
}

// The map's z is up, its x runs along +X and its y along -Z.
vec3 tw_classic_sea_normal(TwClassicSea sea, sampler2D normals, TwClassicPoint point) {
    vec3 texel = mix(tw_classic_sea_layer(sea.layers[TW_SEA_NORMALS], normals, point).xyz,
                     tw_classic_sea_layer(sea.layers[TW_SEA_CROSS_NORMALS], normals, point).xyz, sea.cross_ripples);
    vec3 tangent = 2.0 * texel - 1.0;
    // A picture that is no normal map must not give a vector of no length.
    return normalize(vec3(sea.ripples * tangent.x, max(tangent.z, 1e-3), -sea.ripples * tangent.y));
}

// The share of the pixel that foam hides. The texture has lace in red and smooth noise in green.
float tw_classic_sea_foam(TwClassicSea sea, sampler2D foam, TwClassicPoint point) {
    float shallow = 1.0 - tw_sat(0.9 * point.thickness * sea.range.x);
    if (shallow == 0.0 && point.depth >= sea.shore_foam.range) return 0.0;
    float lace = 0.5 * (tw_classic_sea_layer(sea.layers[TW_SEA_LACE], foam, point).r
                        + tw_classic_sea_layer(sea.layers[TW_SEA_CROSS_LACE], foam, point).r);
    float noise = sea.foam_noise * tw_classic_sea_layer(sea.layers[TW_SEA_NOISE], foam, point).g;
    return max(tw_sat(sea.lace * lace * shallow), tw_shore_foam(sea.shore_foam, point.depth, noise));
}

// The sea with `foam` on it, as premultiplied colour and alpha.
vec4 tw_classic_sea_colour(TwClassicSea sea, sampler2D base, TwClassicPoint point, vec3 normal, float foam) {
    float near = tw_sat(point.thickness * sea.range.x), deep = tw_sat(near * sea.range.y);
    vec3 lit = tw_classic_sea_layer(sea.layers[TW_SEA_BASE], base, point).rgb * max(dot(normal, sea.to_light), 0.0);
    vec3 body = mix(sea.bright, sea.dark, tw_sat(2.0 * deep)) * sea.range.y;
    float glint = pow(0.995 * max(dot(point.to_eye, reflect(-sea.to_light, normal)), 0.0), 200.0 * sea.strength);
    float grazing = 1.0 - tw_sat(dot(normal, point.to_eye));
    float mirrored = sea.sky_mirror * grazing * tw_square(grazing * grazing);
    vec3 colour = mix(mix(body, lit, sea.range.z), sea.sky_colour, mirrored) + glint * sea.specular_colour;
    return mix(near * vec4(colour, 1.0), vec4(sea.foam_colour, 1.0), foam);
}

// The whole effect, to be blended with ONE, ONE_MINUS_SRC_ALPHA.
vec4 tw_classic_sea(TwClassicSea sea, sampler2D base, sampler2D normals, sampler2D foam, TwClassicPoint point) {
    return tw_classic_sea_colour(sea, base, point, tw_classic_sea_normal(sea, normals, point),
                                 tw_classic_sea_foam(sea, foam, point));
}

#endif
