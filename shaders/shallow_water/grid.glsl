// The cells and their tiles. Heights are metres over the reference level, and velocities are cells a step.
#include "../include/maths.glsl"

const int TILE = 16;
// What a tile reads of its neighbours.
const int HALO = 2;
// In metres. Thinner water is wet ground to the eye, and a film does not even flow.
const float LEAST_DEPTH = 0.001, FILM = 0.0001;
// In cells a step.
const float FASTEST = 0.6;
// The words before the tiles' own in `awake`: for each half of `cells`, how many steps the record has taken, and then
// the high-water mark.
const int COUNTERS = 3, HIGH_WATER = 2;
// That counts marks up from far below any water.
const float MARKS_A_METRE = 16.0, LOWEST_MARK = -16384.0;

struct Grid {
    ivec2 size;
    // Where the first cell is stored. A domain that moves wraps round, so that nothing is copied.
    ivec2 wrap;
    ivec2 tiles;
    float cell;
    // No surface rises above it.
    float ceiling;
};

// Two steps, one after the other. A cell is (depth, the velocity through its +x face, through its +z face, foam).
// Dry ground has no foam, and counts there from 0 down to -1 as it dries.
layout(binding = 1) buffer Cells { vec4 cells[]; };
layout(binding = 2) buffer Ground { float ground[]; };
// For each tile, the number of the last step that it must take. That is two after the last that it had water in or
// beside it, so that it sleeps with both halves of `cells` alike.
layout(binding = 3) buffer Awake { uint awake[]; };

int stored_at(Grid grid, ivec2 cell) {
    ivec2 place = cell + grid.wrap;
    place -= grid.size * ivec2(greaterThanEqual(place, grid.size));
    return place.y * grid.size.x + place.x;
}

int start_of_half(Grid grid, uint which) {
    return int(which) * grid.size.x * grid.size.y;
}

void keep_awake(Grid grid, ivec2 tile, uint last_step) {
    tile = clamp(tile, ivec2(0), grid.tiles - 1);
    awake[COUNTERS + tile.y * grid.tiles.x + tile.x] = last_step;
}

// The highest that any water has stood.
float high_water() {
    return LOWEST_MARK + float(awake[HIGH_WATER]) / MARKS_A_METRE;
}

// `known` is from high_water, at any earlier moment.
void mark_high_water(float known, float bed, float depth) {
    if (depth > LEAST_DEPTH && bed + depth > known) atomicMax(awake[HIGH_WATER], uint((bed + depth - LOWEST_MARK) * MARKS_A_METRE) + 1u);
}

// Step numbers wrap round.
bool is_awake(int tile, uint step_number) {
    return int(awake[COUNTERS + tile] - step_number) >= 0;
}
