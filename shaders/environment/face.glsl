// What every pass over a cube's level shares: one thread a texel, with the face in z.

#include "../include/maths.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba16f) writeonly uniform image2DArray target;

// The direction through this thread's texel, `offset` texels from its centre, on the cube of side 2.
// The faces are those of the Vulkan specification's cube map face selection.
vec3 texel_direction(vec2 offset) {
    vec2 p = 2.0 * (vec2(gl_GlobalInvocationID.xy) + 0.5 + offset) / float(imageSize(target).x) - 1.0;
    uint face = gl_GlobalInvocationID.z;
    float side = (face & 1u) == 0u ? 1.0 : -1.0;
    if (face < 2u) return vec3(side, -p.y, -side * p.x);
    return face < 4u ? vec3(p.x, side, side * p.y) : vec3(side * p.x, -p.y, side);
}

// Through the centre of one of the texel's `across` x `across` parts.
vec3 part_direction(uint part, uint across) {
    return texel_direction((vec2(part % across, part / across) + 0.5) / float(across) - 0.5);
}

// The solid angle of a small patch of the cube, relative to one in the middle of a face.
float foreshortening(vec3 on_cube) { return pow(dot(on_cube, on_cube), -1.5); }

// `sum` holds weighted colour and the weight.
void store_mean(vec4 sum) {
    if (all(lessThan(gl_GlobalInvocationID.xy, imageSize(target).xy))) {
        imageStore(target, ivec3(gl_GlobalInvocationID), vec4(min(sum.rgb / sum.a, TW_HALF_MAX), 1.0));
    }
}
