#version 460
// One quad an instance, in the order of the layers.

#include "painting.glsl"

layout(binding = 5) readonly buffer Sprites { TwSprite sprites[]; };
layout(binding = 6) readonly buffer Order { uint order[]; };

// The sprite's uv, and the point on the canvas.
layout(location = 0) out vec4 place;
layout(location = 1) flat out Brush brush;

void main() {
    TwQuad quad;
    brush = prepare(sprites[order[gl_InstanceIndex]], quad);
    vec2 uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    place = vec4(uv, quad.corner + quad.axes * uv);
    gl_Position = vec4(2.0 * tw_canvas_uv(painting.canvas, place.zw) - 1.0, 0.0, 1.0);
}
