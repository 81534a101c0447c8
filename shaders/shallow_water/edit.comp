#version 460
// An edit that keeps the ground, or takes it from the CPU.

#include "edit.glsl"

// Row by row through the rectangle.
layout(binding = 4) readonly buffer Heights { float heights[]; };

void main() {
    ivec2 cell;
    if (!find_cell(cell)) return;
    ivec2 place = cell - edit.start;
    if (edit.has_heights != 0) apply(cell, heights[place.y * (edit.end.x - edit.start.x) + place.x]);
    else apply(cell, ground[stored_at(edit.grid, cell)]);
}
