// How workgroups share the tiles, and go through a tile's cells and those round it.
#include "grid.glsl"

const int THREADS = 128;
layout(local_size_x = THREADS) in;

// A large grid gives each group several tiles, so that dry ones cost no group of their own.
const int MOST_GROUPS = 4096, MOST_TILES_A_GROUP = 4;
const int SIDE = TILE + 2 * HALO, HELD = SIDE * SIDE;

// A bit for each of the group's tiles that has work.
shared uint chosen;

// The number of one of the group's tiles, which may be past the last. They lie scattered, so that few are wet together.
int own_tile(int turn) {
    const int SKEW = 1571;
    int groups = int(gl_NumWorkGroups.x);
    return turn * groups + (int(gl_WorkGroupID.x) + turn * SKEW) % groups;
}

ivec2 place_of_tile(Grid grid, int tile) {
    return ivec2(tile % grid.tiles.x, tile / grid.tiles.x);
}

// Runs the block that follows with `here` at each place of shared memory, from one of the tile's rows up to another.
#define FOR_EACH_HELD(here, from, to) \
    for (int here = (from + HALO) * SIDE + int(gl_LocalInvocationIndex); here < (to + HALO) * SIDE; here += THREADS)

// The same with `cell` at each of the tile's own cells, of which `rows` are in the domain. The two rows that 32
// threads take lie four apart, and so in different banks of shared memory.
#define FOR_EACH_CELL(cell, rows) \
    for (ivec2 cell = first_own_cell(); cell.y < rows; cell.y += THREADS / TILE)

ivec2 first_own_cell() {
    int thread = int(gl_LocalInvocationIndex), row = thread / TILE;
    return ivec2(thread % TILE, (row & 8) + (row & 1) * 4 + (row & 7) / 2);
}

ivec2 cell_held_at(int here) {
    return ivec2(uint(here) % SIDE, uint(here) / SIDE) - HALO;
}

// Where shared memory holds a cell of the tile.
int held_at(ivec2 cell) {
    return (cell.y + HALO) * SIDE + cell.x + HALO;
}

// From there to the next cell along x and along z.
const ivec2 STRIDES = ivec2(1, SIDE);
