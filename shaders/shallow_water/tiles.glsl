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

// Runs the block that follows with `cell` at each of a tile's cells, with `before` more on the low sides and `after`
// on the high ones. `rows` of the tile are in the domain.
#define FOR_EACH_CELL(cell, rows, before, after) \
    for (ivec2 cell, count = ivec2(gl_LocalInvocationIndex, TILE + before + after); \
         cell = ivec2(count.x % count.y, count.x / count.y) - before, cell.y < rows + after; count.x += THREADS)

// Where shared memory holds a cell of the tile.
int held_at(ivec2 cell) {
    return (cell.y + HALO) * SIDE + cell.x + HALO;
}

// From there to the next cell along x and along z.
const ivec2 STRIDES = ivec2(1, SIDE);
