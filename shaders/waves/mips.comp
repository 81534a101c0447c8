#version 460
// Makes up to four mips of every layer in one dispatch: four is all the storage images that Vulkan
// promises a stage. A workgroup reduces 16x16 texels to one.

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform MipStep {
    float source_level;
    uint count;
} mips;
layout(binding = 1) uniform sampler2DArray source;
layout(binding = 2, rgba16f) writeonly uniform image2DArray smaller[4];

shared vec4 tile[8][8];

vec4 mean_of_block(uvec2 corner, uint stride) {
    uvec2 far = corner + stride;
    return 0.25 * (tile[corner.y][corner.x] + tile[corner.y][far.x] + tile[far.y][corner.x] + tile[far.y][far.x]);
}

// A macro, because not every device can index an array of images with a variable.
#define REDUCE(level)                                                        \
    barrier();                                                               \
    if (level < mips.count && ((local.x | local.y) & ((1 << level) - 1)) == 0) { \
        vec4 mean = mean_of_block(local, 1 << (level - 1));                  \
        tile[local.y][local.x] = mean;                                       \
        imageStore(smaller[level], ivec3(texel.xy >> level, texel.z), mean); \
    }

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    uvec2 local = gl_LocalInvocationID.xy;
    vec2 uv = (vec2(texel.xy) + 0.5) / vec2(gl_NumWorkGroups.xy * gl_WorkGroupSize.xy);
    vec4 first = textureLod(source, vec3(uv, texel.z), mips.source_level);
    imageStore(smaller[0], texel, first);
    tile[local.y][local.x] = first;
    REDUCE(1)
    REDUCE(2)
    REDUCE(3)
}
