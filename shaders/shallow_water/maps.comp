#version 460
// Blends the last two steps into the maps that ShallowWater::maps describes, and sends the same to the CPU.
#extension GL_EXT_control_flow_attributes : require

#include "tiles.glsl"

layout(binding = 0) uniform Blend {
    Grid grid;
    // The half of `cells` that holds the last step, and how far the time has come towards it.
    uint newest;
    float progress;
    // Tiles that have slept since this step keep their maps, unless `remakes_all`.
    uint since;
    uint remakes_all;
    // Since the last record.
    float steps_passed;
    float metres_a_second;
    uint sends;
} blend;
layout(binding = 4) uniform writeonly image2DArray maps;
// See Shallows in Rust.
layout(binding = 5) writeonly buffer Sent { uint sent[]; };

shared float depths[HELD], beds[HELD], foams[HELD], falls[HELD];
shared float velocities[2][HELD];
shared bool has_water;

void hold(int here, vec4 before, vec4 after, float bed) {
    vec4 water = before + (after - before) * blend.progress;
    depths[here] = water.x;
    beds[here] = bed;
    foams[here] = water.w;
    falls[here] = (before.x - after.x) * blend.steps_passed;
    velocities[0][here] = water.y;
    velocities[1][here] = water.z;
    if (water.x > LEAST_DEPTH) has_water = true;
}

// All is asked for before any is waited for.
void load(ivec2 corner) {
    const int ROUNDS = (HELD + THREADS - 1) / THREADS;
    vec4 befores[ROUNDS], afters[ROUNDS];
    float grounds[ROUNDS];
    [[unroll]] for (int turn = 0; turn < ROUNDS; turn++) {
        ivec2 cell = corner + cell_held_at(min(turn * THREADS + int(gl_LocalInvocationIndex), HELD - 1));
        int stored = stored_at(blend.grid, clamp(cell, ivec2(0), blend.grid.size - 1));
        befores[turn] = cells[start_of_half(blend.grid, 1 - blend.newest) + stored];
        afters[turn] = cells[start_of_half(blend.grid, blend.newest) + stored];
        grounds[turn] = ground[stored];
    }
    [[unroll]] for (int turn = 0; turn < ROUNDS; turn++) {
        int here = turn * THREADS + int(gl_LocalInvocationIndex);
        if (here < HELD) hold(here, befores[turn], afters[turn], grounds[turn]);
    }
}

bool is_wet(int here) { return depths[here] > LEAST_DEPTH; }
float surface(int here) { return beds[here] + depths[here]; }

// The nearest wet cell within the halo, and of several the lowest. With none, -1.
int nearest_wet(int here) {
    int nearest = -1, least = 2 * HALO * HALO + 1;
    for (int z = -HALO; z <= HALO; z++) {
        for (int x = -HALO; x <= HALO; x++) {
            int other = here + z * SIDE + x, apart = x * x + z * z;
            if (apart <= least && is_wet(other) && (apart < least || surface(other) < surface(nearest))) {
                nearest = other;
                least = apart;
            }
        }
    }
    return nearest;
}

// By differences between wet cells.
float slope(int here, int stride) {
    int before = is_wet(here - stride) ? here - stride : here, after = is_wet(here + stride) ? here + stride : here;
    return (surface(after) - surface(before)) / ((after - before == 2 * stride ? 2.0 : 1.0) * blend.grid.cell);
}

// The mean of a cell's faces, as far as the halo holds them.
vec2 velocity_in(int here) {
    vec2 before = vec2(velocities[0][uint(here) % SIDE > 0 ? here - 1 : here], velocities[1][here >= SIDE ? here - SIDE : here]);
    return 0.5 * blend.metres_a_second * (before + vec2(velocities[0][here], velocities[1][here]));
}

void map_tile(int tile) {
    ivec2 corner = place_of_tile(blend.grid, tile) * TILE;
    int rows = min(TILE, blend.grid.size.y - corner.y), tile_count = blend.grid.tiles.x * blend.grid.tiles.y;
    // A half float may round it down by this share.
    const float ROUNDING = 0.001;
    float mark = high_water() + ROUNDING * abs(high_water());
    load(corner);
    barrier();
    FOR_EACH_CELL(cell, rows) {
        ivec2 texel = corner + cell;
        if (texel.x >= blend.grid.size.x) continue;
        int here = held_at(cell), from = here;
        float bed = beds[here], height = bed - blend.grid.cell, wetness = tw_sat(1.0 + foams[here]);
        vec3 flow = vec3(0.0);
        vec2 depth_and_fall = vec2(0.0), slopes = vec2(0.0);
        if (is_wet(here)) {
            height = min(surface(here), blend.grid.ceiling);
            wetness = 1.0;
            depth_and_fall = clamp(vec2(depths[here], falls[here]), -TW_HALF_MAX, TW_HALF_MAX);
            slopes = clamp(vec2(slope(here, 1), slope(here, SIDE)), -TW_HALF_MAX, TW_HALF_MAX);
        } else {
            from = has_water ? nearest_wet(here) : -1;
            if (from >= 0) height = min(surface(from), bed - LEAST_DEPTH);
        }
        if (from >= 0) flow = vec3(velocity_in(from), tw_sat(foams[from]));

        // The bits that a half float holds exactly.
        float high = uintBitsToFloat(floatBitsToUint(height) & 0xffffe000u);
        imageStore(maps, ivec3(texel, 0), vec4(high, height - high, depth_and_fall));
        imageStore(maps, ivec3(texel, 1), vec4(flow, wetness));
        imageStore(maps, ivec3(texel, 2), vec4(slopes, bed, mark));
        if (blend.sends != 0 && has_water) {
            int word = tile_count + (3 * tile * TILE + cell.y) * TILE + cell.x;
            sent[word] = floatBitsToUint(height);
            sent[word + TILE * TILE] = packHalf2x16(flow.xy);
            sent[word + 2 * TILE * TILE] = packHalf2x16(vec2(is_wet(here) ? depths[here] : height - bed, from >= 0 ? flow.z : -1.0));
        }
    }
    barrier();
    if (gl_LocalInvocationIndex == 0) {
        if (blend.sends != 0) sent[tile] = uint(has_water);
        has_water = false;
    }
    barrier();
}

void main() {
    int thread = int(gl_LocalInvocationIndex), own = own_tile(thread);
    if (thread == 0) {
        chosen = 0;
        has_water = false;
    }
    barrier();
    if (thread < MOST_TILES_A_GROUP && own < blend.grid.tiles.x * blend.grid.tiles.y) {
        // The first texel's high-water mark is always made.
        if (blend.remakes_all != 0 || own == 0 || is_awake(own, blend.since)) atomicOr(chosen, 1u << thread);
        else if (blend.sends != 0) sent[own] = 0;
    }
    barrier();
    for (uint turns = chosen; turns != 0; turns &= turns - 1) map_tile(own_tile(findLSB(turns)));
}
