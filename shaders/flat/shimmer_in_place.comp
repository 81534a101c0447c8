#version 460

#include "shimmer.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 2, rgba16f) uniform image2D target;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(target)))) return;
    imageStore(target, pixel, imageLoad(target, pixel) + shimmer_at((vec2(pixel) + 0.5) / shimmering.canvas.pixels));
}
