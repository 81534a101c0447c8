#version 460
// Blends the last two steps into the maps that include/ripples.glsl describes, with all of their mips.
#extension GL_EXT_control_flow_attributes : require
#include "../waves/reduce.glsl"
#include "blend.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 2, rgba16f) uniform image2DArray maps[4];

void main() {
    const float STEEPEST = 2.0;
    WindowBlend own = blend.windows[gl_WorkGroupID.z / 2];
    ivec3 texel = ivec3(gl_GlobalInvocationID.xy, 2 * own.index + gl_WorkGroupID.z % 2);
    float fade = fade_at(own.window, cell_of(own.window, texel.xy));
    vec4 value;
    if (gl_WorkGroupID.z % 2 == 0) {
        value = fade * surface_at(own, texel.xy, blend.progress).xyzx;
        if (own.follows_on != 0) value.w = imageLoad(maps[0], texel).x;
    } else {
        vec2 rise;
        [[unroll]] for (int axis = 0; axis < 2; axis++) {
            ivec2 next = ivec2(1 - axis, axis);
            rise[axis] = surface_at(own, texel.xy + next, blend.progress).x - surface_at(own, texel.xy - next, blend.progress).x;
        }
        vec2 slope = clamp(fade * rise / (2.0 * own.window.cell), -STEEPEST, STEEPEST);
        value = vec4(slope, dot(slope, slope), 0.0);
    }
    imageStore(maps[0], texel, value);
    tile[gl_LocalInvocationID.y][gl_LocalInvocationID.x] = value;
    if (reduce(1, value)) imageStore(maps[1], ivec3(texel.xy >> 1, texel.z), value);
    if (reduce(2, value)) imageStore(maps[2], ivec3(texel.xy >> 2, texel.z), value);
    if (reduce(3, value)) imageStore(maps[3], ivec3(texel.xy >> 3, texel.z), value);
}
