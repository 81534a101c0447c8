// What every way of adding the shimmer binds.

#include "../include/shimmer.glsl"

layout(binding = 0) uniform Shimmering {
    TwShimmer shimmer;
    TwCanvas canvas;
} shimmering;
layout(binding = 1) uniform sampler2D noise;

// With an alpha of 0, so that it adds.
vec4 shimmer_at(vec2 uv) {
    return vec4(tw_shimmer(shimmering.shimmer, noise, shimmering.canvas, tw_canvas_point(shimmering.canvas, uv)), 0.0);
}
