// Changes the ground or the water in a rectangle of cells.
#include "grid.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const uint KEEP_WATER = 0, FILL_TO = 1, FILL_AT_LEAST = 2, EMPTY = 3;
// In metres from the reference level, so that every height and depth fits a half float.
const float FURTHEST_HEIGHT = 10000.0;

layout(binding = 0) uniform Edit {
    Grid grid;
    ivec2 start;
    ivec2 end;
    uint next_step;
    uint water;
    float level;
    uint has_heights;
} edit;

bool find_cell(out ivec2 cell) {
    cell = edit.start + ivec2(gl_GlobalInvocationID.xy);
    return all(lessThan(cell, edit.end));
}

void apply(ivec2 cell, float bed) {
    int stored = stored_at(edit.grid, cell);
    ground[stored] = bed = clamp(bed, -FURTHEST_HEIGHT, FURTHEST_HEIGHT);
    float depth = edit.water == EMPTY ? 0.0 : max(edit.level - bed, 0.0);
    for (uint which = 0; which < 2; which++) {
        int index = start_of_half(edit.grid, which) + stored;
        if (edit.water == FILL_TO || edit.water == EMPTY || edit.water == FILL_AT_LEAST && depth > cells[index].x) {
            cells[index] = vec4(depth, 0.0, 0.0, depth > 0.0 ? 0.0 : -1.0);
        }
        if (cell == edit.start) awake[which] = 0;
        if (edit.water != EMPTY) mark_high_water(high_water(), bed, cells[index].x);
    }
    if (edit.water == EMPTY && cell == edit.start) awake[HIGH_WATER] = 0;
    for (int corner = 0; corner < 4; corner++) {
        keep_awake(edit.grid, max(cell + HALO * (2 * ivec2(corner % 2, corner / 2) - 1), 0) / TILE, edit.next_step + 1);
    }
}
