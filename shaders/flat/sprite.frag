#version 460

#include "painting.glsl"

// Whether any sprite of the draw has a wave line.
layout(constant_id = 0) const bool WAVE_LINES = false;

layout(location = 0) in vec4 place;
layout(location = 1) flat in Brush brush;
layout(location = 0) out vec4 colour;

void main() {
    mat2 uv_steps = mat2(dFdx(place.xy), dFdy(place.xy));
    bool is_water = WAVE_LINES && (brush.style & TW_SPRITE_WAVE_LINE) != 0u;
    colour = paint(brush, place.xy, place.zw, ivec2(gl_FragCoord.xy), is_water);
    if (is_water) {
        vec2 edge = water_edge(place.x);
        float depth = place.y - edge.x;
        colour = tw_wave_line_foam(painting.line, tw_wave_line_deepen(painting.line, colour, depth), depth, edge.y);
        colour *= water_cover(depth, edge.y, uv_steps);
    }
}
