#version 460
// One image, wobbled and tinted, into another.

#include "../include/wobble.glsl"
#include "source.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0) uniform Wobbling {
    TwWobble wobble;
    vec4 tint;
} wobbling;
layout(binding = 1) uniform sampler2D source;
layout(binding = 2) uniform writeonly image2D target;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(target);
    if (any(greaterThanEqual(pixel, size))) return;
    vec2 uv = (vec2(pixel) + 0.5) / vec2(size);
    imageStore(target, pixel, borrowed(source, uv + tw_wobble(wobbling.wobble, uv, pixel), uv) * wobbling.tint);
}
