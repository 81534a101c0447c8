#version 460
// One image plus the shimmer, into another.

#include "shimmer.glsl"
#include "source.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 2) uniform sampler2D source;
layout(binding = 3) uniform writeonly image2D target;

void main() {
    vec2 uv = (vec2(gl_GlobalInvocationID.xy) + 0.5) / shimmering.canvas.pixels;
    if (max(uv.x, uv.y) > 1.0) return;
    imageStore(target, ivec2(gl_GlobalInvocationID.xy), borrowed(source, uv, uv) + shimmer_at(uv));
}
