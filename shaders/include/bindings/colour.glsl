// The colour of the host's opaque scene.
#ifndef TW_BINDINGS_COLOUR_GLSL
#define TW_BINDINGS_COLOUR_GLSL
#include "depth.glsl"
#include "../srgb.glsl"

layout(set = TW_SET, binding = 7) uniform TW_SCENE_IMAGE tw_scene_colour;

// From the host's colour to linear light, and back.
vec3 tw_decoded(vec3 colour) {
    [[dont_flatten]] if (TW_HAS(TW_WITH_GAMMA)) colour = tw_linear_from_srgb(colour);
    return colour;
}

vec3 tw_encoded(vec3 light) {
    [[dont_flatten]] if (TW_HAS(TW_WITH_GAMMA)) light = tw_srgb_from_linear(light);
    return light;
}

// One of a pixel's own samples.
vec4 tw_own_colour(ivec2 place, int index) {
    vec4 colour = texelFetch(tw_scene_colour, place, index);
    return vec4(tw_decoded(colour.rgb), colour.a);
}

// Another pixel's.
vec3 tw_colour_at(TwSubsample subsample, ivec2 place) {
    return tw_decoded(tw_borrowed_colour(tw_scene_colour, subsample, place));
}

#endif
