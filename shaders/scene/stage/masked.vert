#version 460
#include "draw.glsl"

layout(location = 1) out vec2 uv;
layout(location = 2) flat out vec2 layer_and_cutoff;

void main() {
    place_corner();
    Corner corner = corners[gl_VertexIndex];
    Material material = materials[corner.material];
    uv = vec2(corner.u, corner.v);
    layer_and_cutoff = vec2(material.colour_layer, material.cutoff / max(material.base_colour.a, 1e-6));
}
