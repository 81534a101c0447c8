// What a layer of the surface adds to. surface.glsl lists the layers, and sums them.
#ifndef TW_LAYER_GLSL
#define TW_LAYER_GLSL
#include "breaking.glsl"

// The geometry at a point, before the waves.
struct TwShape {
    // Above the still level.
    float height;
    // What is left of each cascade of the waves.
    vec4 weights;
    // Where a lip may hang over it, how many metres it lies under the crest. Elsewhere, less than 0 by the share of
    // TW_LONGEST_STRIDE that a ray may go without passing a breaker.
    float under_crest;
};

const float TW_LONGEST_STRIDE = 256.0;

// The piece of the level that a pixel covers. It is `width` across, and reaches from -along / 2 to along / 2.
struct TwFootprint {
    vec2 centre;
    float width;
    vec2 along;
    // Of a square as large.
    float side;
};

// What shading needs of the surface within a footprint.
struct TwDetail {
    vec2 slope;
    // The mean square slope of what the footprint hides.
    float variance;
    // What is left of each cascade of the waves.
    vec4 weights;
    // From 0 to 1: new white water, the churned water behind it, and the share that splashes hide.
    float fresh_foam;
    float trail;
    float splashes;
    TwSurf surf;
    // Each cascade's whitecap history.
    vec4 whitecaps;
};

#endif
