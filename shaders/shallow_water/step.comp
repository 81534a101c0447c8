#version 460
// One step of the shallow-water equations, on a staggered grid with upwind depths (Stelling and Duinmeijer 2003).
// Fluxes move the water, the same fluxes carry its momentum, and then the new surface pushes it. A tile works out again
// what it needs of its neighbours, so that the step is one dispatch.
#extension GL_EXT_control_flow_attributes : require

#include "tiles.glsl"
#include "sources.glsl"
#include "scheme.glsl"

const int MOST_STEPS = 64;
// What lies beyond the edges.
const uint WALLS = 0, NOTHING = 1, STILL_WATER = 2, SEA = 3;

struct Moment {
    // The step's middle, in steps since the hulls were listed.
    float later;
    // From 0 for the sea at the last record, to 1 for that at this one.
    float sea_share;
    float rain;
    uint wakes_all;
};

layout(binding = 0) uniform Steps {
    Grid grid;
    uint first;
    uint count;
    // The half of `cells` that is read.
    uint source;
    uint outside;
    uint spring_count;
    uint hull_count;
    float level_outside;
    float gravity;
    float friction;
    float metres_a_second;
    float foam_kept;
    // Below 0 in rain.
    float drying;
    Moment moments[MOST_STEPS];
} steps;

// See edges.comp.
layout(binding = 5) readonly buffer Rim { vec4 rim[]; };

shared float depths[HELD], beds[HELD], foams[HELD];
// Through each cell's +x and +z faces: the water's own velocity, that with any hull, and the depth that crosses.
shared float velocities[2][HELD], transports[2][HELD], fluxes[2][HELD];

// The velocity along `axis` through the edge beside a cell, on its low or its high side.
float through_edge(Moment moment, ivec2 cell, int axis, bool is_high, vec4 water, float bed, out float depth_outside) {
    depth_outside = water.x;
    if (steps.outside == WALLS) return 0.0;
    vec2 sea = vec2(steps.level_outside, 0.0);
    if (steps.outside == SEA) {
        vec4 records = rim[4 * cell[1 - axis] + 2 * axis + int(is_high)];
        sea = mix(records.xy, records.zw, moment.sea_share);
    }
    depth_outside = steps.outside == NOTHING ? 0.0 : max(min(sea.x, steps.grid.ceiling) - bed, 0.0);
    float from_inside = -water[1 + axis];
    if (is_high) {
        cell[axis] = max(cell[axis] - 1, 0);
        from_inside = cells[start_of_half(steps.grid, steps.source) + stored_at(steps.grid, cell)][1 + axis];
    }
    return (is_high ? 1.0 : -1.0) * outflow(steps.gravity, water.x, from_inside, depth_outside, sea.y);
}

void hold(int here, vec4 water, float bed, vec2 transport) {
    depths[here] = water.x;
    beds[here] = bed;
    foams[here] = water.w;
    [[unroll]] for (int axis = 0; axis < 2; axis++) {
        velocities[axis][here] = water[1 + axis];
        transports[axis][here] = transport[axis];
    }
}

void load(Moment moment, ivec2 cell, int here) {
    ivec2 last = steps.grid.size - 1, inside = clamp(cell, ivec2(0), last);
    int stored = stored_at(steps.grid, inside);
    vec4 water = cells[start_of_half(steps.grid, steps.source) + stored];
    float bed = ground[stored], depth = water.x;
    vec2 velocity = water.yz, transport = velocity;
    [[unroll]] for (int axis = 0; axis < 2; axis++) {
        if (cell[axis] < 0 || cell[axis] >= last[axis]) {
            float depth_outside;
            transport[axis] = velocity[axis] = through_edge(moment, inside, axis, cell[axis] >= 0, water, bed, depth_outside);
            if (cell[axis] != inside[axis]) depth = depth_outside;
        } else {
            vec2 face = vec2(cell) + (axis == 0 ? vec2(1.0, 0.5) : vec2(0.5, 1.0));
            FOR_EACH_NEAR(near_hulls, steps.hull_count, hull) {
                transport[axis] = with_hull(sources.hulls[hull], moment.later, face, axis, water.x, transport[axis]);
            }
        }
    }
    hold(here, vec4(depth, velocity, water.w), bed, transport);
}

// The same for a whole tile that has no edge and no hull. All is asked for before any is waited for.
void load_plain(ivec2 corner) {
    const int ROUNDS = (HELD + THREADS - 1) / THREADS;
    vec4 waters[ROUNDS];
    float grounds[ROUNDS];
    [[unroll]] for (int turn = 0; turn < ROUNDS; turn++) {
        int stored = stored_at(steps.grid, corner + cell_held_at(min(turn * THREADS + int(gl_LocalInvocationIndex), HELD - 1)));
        waters[turn] = cells[start_of_half(steps.grid, steps.source) + stored];
        grounds[turn] = ground[stored];
    }
    [[unroll]] for (int turn = 0; turn < ROUNDS; turn++) {
        int here = turn * THREADS + int(gl_LocalInvocationIndex);
        if (here < HELD) hold(here, waters[turn], grounds[turn], waters[turn].yz);
    }
}

// No cell gives more than it has, so no depth falls below 0 and no water is made.
float flux(int here, int axis) {
    float transport = transports[axis][here];
    int next = here + STRIDES[axis], giver = transport > 0.0 ? here : next, taker = here + next - giver;
    vec2 leaving = max(vec2(transports[0][giver], transports[1][giver]), 0.0) - min(vec2(transports[0][giver - 1], transports[1][giver - SIDE]), 0.0);
    return passing_depth(depths[giver], beds[taker] - beds[giver], steps.grid.cell) * transport / max(leaving.x + leaving.y, 1.0);
}

float next_depth(Moment moment, ivec2 cell, int here) {
    float gain = (fluxes[0][here - 1] - fluxes[0][here]) + (fluxes[1][here - SIDE] - fluxes[1][here]) + moment.rain;
    FOR_EACH_NEAR(near_springs, steps.spring_count, index) {
        gain += sources.springs[index].rise * spring_share(sources.springs[index], cell);
    }
    return max(min(depths[here] + gain, steps.grid.ceiling - beds[here]), 0.0);
}

float next_velocity(int here, int axis) {
    int along = STRIDES[axis], across = STRIDES[1 - axis], next = here + along, other = 1 - axis;
    vec2 depth = vec2(depths[here], depths[next]);
    float own = velocities[axis][here];
    vec4 beside = vec4(velocities[axis][here - along], velocities[axis][next], velocities[axis][here - across], velocities[axis][here + across]);
    float sideways = 0.25 * (velocities[other][here] + velocities[other][next] + velocities[other][here - across] + velocities[other][next - across]);

    // What flows into the half cells on either side brings its momentum, which gives a bore its true speed.
    vec4 inflows = max(0.5 * vec4(fluxes[axis][here - along] + fluxes[axis][here], -fluxes[axis][here] - fluxes[axis][next],
                                  fluxes[other][here - across] + fluxes[other][next - across], -fluxes[other][here] - fluxes[other][next]), 0.0);
    vec2 viscosity = vec2(bore_viscosity(beside.x - own), bore_viscosity(own - beside.y));
    inflows.xy += viscosity * depth;
    float velocity = own + dot(inflows, beside - own) / max(max(0.5 * (depth.x + depth.y), dot(inflows, vec4(1.0))), FILM);

    // Heights over the higher ground keep their precision, however far that is from the reference level.
    float climb = beds[next] - beds[here];
    vec2 heads = max(depth - max(vec2(climb, -climb), 0.0), -STEEPEST_FALL * steps.grid.cell);
    float carried = abs(own) + abs(sideways) + viscosity.x + viscosity.y;
    velocity += stable_gravity(steps.gravity, max(depth.x, depth.y), carried) * (heads.x - heads.y);

    float passing = velocity > 0.0 ? passing_depth(depth.x, climb, steps.grid.cell) : passing_depth(depth.y, -climb, steps.grid.cell);
    float speed = max(length(vec2(velocity, sideways)), 1e-12);
    return passing > 0.0 ? velocity * min(left_by_friction(steps.friction, speed, passing), FASTEST / speed) : 0.0;
}

float next_foam(int here) {
    // Foam for each e-fold that a bore deepens the water, each metre that it falls, and each cell that a hull drags it.
    const float OF_BORES = 4.0, OF_FALLS = 0.8, OF_HULLS = 0.25;
    // The e-folds of foam that are lost for each that the surface is stretched. That leaves clear tongues between the white.
    const float TEARING = 3.0;
    // Water starts to fall on this slope, and a sheet thinner than these metres holds less air.
    const float FALLING_SLOPE = 0.3, AERATED_DEPTH = 0.02;
    float depth = depths[here], foam = foams[here];
    if (depth <= LEAST_DEPTH) return clamp(min(foam, 0.0) - steps.drying, -1.0, 0.0);

    vec4 inflows = max(vec4(fluxes[0][here - 1], -fluxes[0][here], fluxes[1][here - SIDE], -fluxes[1][here]), 0.0);
    vec4 shares = inflows / max(depth, dot(inflows, vec4(1.0)));
    float carried = foam = max(foam, 0.0), fallen = 0.0;
    [[unroll]] for (int side = 0; side < 4; side++) {
        int from = here + (side % 2 == 0 ? -1 : 1) * STRIDES[side / 2];
        carried += shares[side] * (max(foams[from], 0.0) - foam);
        fallen += shares[side] * max(beds[from] - depth - beds[here] - FALLING_SLOPE * steps.grid.cell, 0.0);
    }
    float squeeze = velocities[0][here - 1] - velocities[0][here] + velocities[1][here - SIDE] - velocities[1][here], closing = max(squeeze, 0.0);
    carried *= max(1.0 + TEARING * min(squeeze, 0.0), 0.0);
    float born = OF_BORES * closing * breaking(closing, sqrt(steps.gravity * depth), steps.metres_a_second) + OF_FALLS * fallen
               + OF_HULLS * length(vec2(transports[0][here] - velocities[0][here], transports[1][here] - velocities[1][here]));
    return tw_sat(mix(carried * steps.foam_kept, 1.0, tw_sat(born) * tw_sat(depth / AERATED_DEPTH)));
}

void choose_tiles(Moment moment, uint number) {
    int thread = int(gl_LocalInvocationIndex);
    if (thread == 0) chosen = 0;
    barrier();
    int tile_count = steps.grid.tiles.x * steps.grid.tiles.y, own = own_tile(thread);
    if (thread < MOST_TILES_A_GROUP && own < tile_count) {
        ivec2 tile = place_of_tile(steps.grid, own);
        bool is_on_edge = min(tile.x, tile.y) == 0 || any(equal(tile, steps.grid.tiles - 1));
        if (is_awake(own, number) || moment.wakes_all != 0 || is_on_edge && steps.outside >= STILL_WATER) atomicOr(chosen, 1u << thread);
    }
    for (uint index = thread; index < steps.spring_count; index += THREADS) {
        Spring spring = sources.springs[index];
        for (int turn = 0; own_tile(turn) < tile_count; turn++) {
            if (touches(place_of_tile(steps.grid, own_tile(turn)), spring.centre, spring.radius)) atomicOr(chosen, 1u << turn);
        }
    }
    barrier();
}

void find_sources(Moment moment, ivec2 tile) {
    uint thread = gl_LocalInvocationIndex;
    if (thread < MOST_SOURCES / 32) near_springs[thread] = near_hulls[thread] = 0;
    barrier();
    for (uint index = thread; index < steps.spring_count; index += THREADS) {
        Spring spring = sources.springs[index];
        if (touches(tile, spring.centre, spring.radius)) atomicOr(near_springs[index / 32], 1u << index % 32);
    }
    for (uint index = thread; index < steps.hull_count; index += THREADS) {
        Hull hull = sources.hulls[index];
        if (touches(tile, hull.centre + hull.velocity * moment.later, hull.reach)) atomicOr(near_hulls[index / 32], 1u << index % 32);
    }
    barrier();
}

shared bool has_water, is_drying;

void step_tile(Moment moment, uint number, ivec2 tile) {
    ivec2 corner = tile * TILE;
    int rows = min(TILE, steps.grid.size.y - corner.y), thread = int(gl_LocalInvocationIndex);
    if (steps.spring_count + steps.hull_count > 0) find_sources(moment, tile);
    bool is_inner = all(greaterThan(tile, ivec2(0))) && all(lessThan(corner + TILE + HALO, steps.grid.size));
    float mark = high_water();
    if (is_inner && steps.hull_count == 0) load_plain(corner);
    else FOR_EACH_HELD(here, -HALO, rows + HALO) load(moment, corner + cell_held_at(here), here);
    barrier();
    if (thread == 0) has_water = is_drying = false;
    // What these work out for the outermost columns is never read.
    FOR_EACH_HELD(here, -1, rows + 1) {
        vec2 crossing = vec2(flux(here, 0), flux(here, 1));
        fluxes[0][here] = crossing.x;
        fluxes[1][here] = crossing.y;
    }
    barrier();
    FOR_EACH_HELD(here, 0, rows + 1) depths[here] = next_depth(moment, corner + cell_held_at(here), here);
    barrier();
    FOR_EACH_CELL(cell, rows) {
        if (corner.x + cell.x >= steps.grid.size.x) continue;
        int here = held_at(cell);
        vec2 velocity = vec2(next_velocity(here, 0), next_velocity(here, 1));
        velocity = mix(velocity, vec2(velocities[0][here], velocities[1][here]), equal(corner + cell, steps.grid.size - 1));
        vec4 water = vec4(depths[here], velocity, next_foam(here));
        cells[start_of_half(steps.grid, 1 - steps.source) + stored_at(steps.grid, corner + cell)] = water;
        mark_high_water(mark, beds[here], water.x);
        if (water.x > FILM) has_water = true;
        if (water.w > -1.0) is_drying = true;
    }
    barrier();
    if (thread < 9 && (has_water || is_drying && thread == 4)) keep_awake(steps.grid, tile + ivec2(thread % 3, thread / 3) - 1, number + 2);
}

void main() {
    // All the steps of a record share two descriptor sets, so they count themselves.
    uint taken = steps.count == 1 ? 0 : min(awake[steps.source], MOST_STEPS - 1), number = steps.first + taken;
    if (gl_GlobalInvocationID.x == 0) awake[1 - steps.source] = (taken + 1) % steps.count;
    Moment moment = steps.moments[taken];
    choose_tiles(moment, number);
    for (uint turns = chosen; turns != 0; turns &= turns - 1) {
        step_tile(moment, number, place_of_tile(steps.grid, own_tile(findLSB(turns))));
    }
}
