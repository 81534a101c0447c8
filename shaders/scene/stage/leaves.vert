#version 460
#include "draw.glsl"

layout(location = 1) out vec2 uv;
layout(location = 2) flat out vec2 layer_and_cutoff;

void main() {
    uint index = uint(gl_VertexIndex) / 6u, corner = uint(gl_VertexIndex) % 6u;
    corner -= corner > 2u ? 2u : 0u;
    Clump clump = clumps[index];
    uv = vec2(corner & 1u, corner >> 1u);
    vec3 offset = clump_axes(clump, draw.right, draw.up) * (2.0 * uv - 1.0);
    gl_Position = draw.clip_from_mesh * vec4(clump.centre + clump.radius * offset, 1.0);
    id = draw.id | index;
    layer_and_cutoff = vec2(LEAVES_LAYER, 0.5);
}
