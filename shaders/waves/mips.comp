#version 460
// Makes up to four mips of every layer in one dispatch: four is all the storage images that Vulkan
// promises a stage. A workgroup reduces 16x16 texels to one.
#include "reduce.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform MipStep {
    float source_level;
    uint count;
} mips;
layout(binding = 1) uniform sampler2DArray source;
layout(binding = 2, rgba16f) writeonly uniform image2DArray smaller[4];

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    vec2 uv = (vec2(texel.xy) + 0.5) / vec2(gl_NumWorkGroups.xy * gl_WorkGroupSize.xy);
    vec4 mean = textureLod(source, vec3(uv, texel.z), mips.source_level);
    imageStore(smaller[0], texel, mean);
    tile[gl_LocalInvocationID.y][gl_LocalInvocationID.x] = mean;
    // Written out, because not every device can index an array of images with a variable.
    if (reduce(1, mean) && mips.count > 1) imageStore(smaller[1], ivec3(texel.xy >> 1, texel.z), mean);
    if (reduce(2, mean) && mips.count > 2) imageStore(smaller[2], ivec3(texel.xy >> 2, texel.z), mean);
    if (reduce(3, mean) && mips.count > 3) imageStore(smaller[3], ivec3(texel.xy >> 3, texel.z), mean);
}
