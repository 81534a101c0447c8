#version 460
// Coloured triangles, already in clip space.

struct Corner {
    vec4 position;
    vec4 colour;
};
layout(binding = 0) readonly buffer Corners { Corner corners[]; };
layout(location = 0) flat out vec4 colour;

void main() {
    gl_Position = corners[gl_VertexIndex].position;
    colour = corners[gl_VertexIndex].colour;
}
