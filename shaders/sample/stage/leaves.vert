#version 460
#include "draw.glsl"

layout(location = 0) flat out uvec3 id_layer_and_cutoff;
layout(location = 1) out vec2 uv;

void main() {
    // The leaves reach 0.9 of the radius.
    const vec2 CORNERS[3] = vec2[](vec2(0.0, 1.8), vec2(-1.56, -0.9), vec2(1.56, -0.9));
    uint index = uint(gl_VertexIndex) / 3u;
    vec2 corner = CORNERS[uint(gl_VertexIndex) % 3u];
    Clump clump = clumps[index];
    uv = clump_uv(corner);
    vec3 offset = clump_axes(clump, draw.right, draw.up) * corner;
    gl_Position = bent_into_clip(clump.centre + clump.radius * offset);
    id_layer_and_cutoff = uvec3(draw.id | index, floatBitsToUint(vec2(LEAVES_LAYER, 0.5)));
}
