#version 460
// An edit that takes the ground from a depth bake.

#include "edit.glsl"
#include "../include/depth_map.glsl"

// From the domain's corner and the reference level.
layout(binding = 4) uniform Map { TwDepthMap map; };
layout(binding = 5) uniform sampler2D values;

void main() {
    ivec2 cell;
    if (!find_cell(cell)) return;
    // Beyond the map, the ground is as at its nearest edge.
    vec2 rim = 0.25 / vec2(textureSize(values, 0));
    vec2 uv = clamp(((vec2(cell) + 0.5) * edit.grid.cell - map.corner) * map.per_metre, rim, 1.0 - rim);
    float value = tw_depth_map_value(TwDepthMap(vec2(0.0), vec2(1.0), map.high, map.span), values, uv);
    apply(cell, -tw_depth_map_depth(map, value, 0.0));
}
