// Finds where a ray first crosses a river, by marching it down the flow map's tree.
#include "march_sea.glsl"
#include "../include/bindings/rivers.glsl"

// Rounding may put a river's surface this far outside the heights that bound it.
const float HEIGHT_MARGIN = 0.01;

// A node or a tile of a flow map.
struct RiverBlock {
    // Where it starts in the map.
    uint first;
    // Its first and last cells.
    uvec2 least;
    uvec2 most;
};

// How far a ray is above a river's surface, and from its edge, at an eye depth in a tile.
vec2 gap_and_dryness(uint river, TwRay ray, RiverBlock tile, float t) {
    vec3 point = tw_unbent(tw_along(ray, t));
    vec2 place = tw_river_place(river, point.xz);
    TwRiverPoint there = tw_river_in_tile(river, tile.first, tw_river_cell(place, tile.least, tile.most), place);
    return vec2(point.y - there.height, there.dryness);
}

// Where a ray first crosses the surface in one tile, between two eye depths, or TW_NOTHING. `last` is the eye depth and
// the gap of its last step.
float march_tile(uint river, TwRay ray, RiverBlock tile, float t, float end, float side, inout vec2 last) {
    // No step is shorter than a cell, so this is enough for any ray that stays near the level.
    const int MOST_STEPS = 64, SECANTS = 2;
    // Over dry land a ray goes this share of the way to the water's edge.
    const float TOWARDS_THE_EDGE = 0.9;
    float speed = max(length(ray.direction.xz), 1e-6), closing = max(USUAL_SLOPE * speed - side * ray.direction.y, 1e-3);
    for (int i = 0; i < MOST_STEPS; i++) {
        vec2 here = gap_and_dryness(river, ray, tile, t), now = vec2(t, side * here.x);
        if (last.y > 0.0 && now.y <= 0.0) {
            vec2 before = last, after = now, between;
            [[dont_unroll]] for (int refinement = 0; refinement < SECANTS; refinement++) {
                float middle = secant(before.x, before.y, after.x, after.y);
                between = gap_and_dryness(river, ray, tile, middle);
                if (side * between.x > 0.0) before = vec2(middle, side * between.x);
                else after = vec2(middle, side * between.x);
            }
            // Beyond a crossing over the bank, there may be a lower reach.
            if (side < 0.0 || between.y <= 0.0) return secant(before.x, before.y, after.x, after.y);
        }
        last = now;
        if (t >= end) break;
        // A cell that is under a pixel needs no step of its own.
        float least = max(TW_INLAND(river).spacing, tw_pixel_width(tw_water.view, t)) / length(ray.direction);
        t = i + 2 == MOST_STEPS ? end : min(t + max(max(abs(now.y) / closing, TOWARDS_THE_EDGE * here.y / speed), least), end);
    }
    return TW_NOTHING;
}

// Where a ray first crosses a river's surface from one side, between two eye depths, or TW_NOTHING. It goes from entry
// to entry of a node, down into those whose heights it comes within, and back to the root when it leaves one.
float march_river(uint river, TwRay ray, float t, float end, float side) {
    // Most rays take under ten. One that takes them all has stayed within a tile's fall of the water for kilometres.
    const int MOST_ENTRIES = 4096;
    const float ROUNDING = 1e-6;
    // In cells, the ray is at origin + pace * t.
    vec2 origin = tw_river_place(river, ray.origin.xz);
    vec2 pace = vec2(never_level(ray.direction.x), never_level(ray.direction.z)) / TW_INLAND(river).spacing;
    vec3 slowness = 1.0 / vec3(pace, never_level(ray.direction.y));
    // Eye depth for each metre of headroom that is used up.
    float pace_of_closing = 1.0 / max(TW_RIVER_SLOPE * length(ray.direction.xz) - ray.direction.y, 1e-9);
    vec2 last = vec2(t, -1.0);
    RiverBlock node;
    // The eye depths at which the ray leaves the node's heights, and the node.
    vec2 node_ends = vec2(t);
    int bits;
    for (int i = 0; i < MOST_ENTRIES; i++) {
        if (t >= node_ends.x) {
            t = max(t, node_ends.y);
            if (t >= end) break;
            node = RiverBlock(0, uvec2(0), TW_INLAND(river).size - 2);
            node_ends = vec2(end);
            bits = tw_river_root_bits(river);
        }
        // A ray on a border is in the entry that it is going into.
        vec2 bias = sign(pace) * ROUNDING * (1.0 + abs(origin) + abs(pace * t));
        uvec2 cell = tw_river_cell(origin + pace * t + bias, node.least, node.most);
        uvec4 entry = tw_river_entry(river, node.first, cell, bits);
        RiverBlock child = RiverBlock(entry.x, cell >> bits << bits, min(cell | (1u << bits) - 1u, node.most));
        vec2 exits = (mix(vec2(child.least), vec2(child.most + 1u), greaterThan(pace, vec2(0.0))) - origin) * slowness.xy;
        // At the node's own edge, rounding can leave the exit behind the ray.
        exits = mix(exits, node_ends.yy, lessThanEqual(exits, vec2(t)));
        float leaves = min(min(exits.x, exits.y), node_ends.y);
        vec2 drops = tw_planet_drop(TW_CURVATURE, ray.direction.xz) * vec2(leaves * leaves, t * t);
        vec2 slab = (TW_INLAND(river).low - ray.origin.y + uintBitsToFloat(entry.yz) - drops + vec2(-HEIGHT_MARGIN, HEIGHT_MARGIN)) * slowness.z;
        // From over the ceiling, the ray is clear of all water until it could meet a slope that rises from there.
        float headroom = tw_along(ray, t).y - TW_INLAND(river).low - uintBitsToFloat(entry.w) - HEIGHT_MARGIN;
        float clear = t + max(headroom, 0.0) * pace_of_closing;
        float from = max(clear, min(slab.x, slab.y)), to = min(leaves, max(slab.x, slab.y));
        bool is_met = child.first != 0 && from < to;
        if (is_met && bits > TW_RIVER_TILE_BITS) {
            node = child;
            node_ends = vec2(to, leaves);
            bits -= TW_RIVER_NODE_BITS;
            t = from;
            continue;
        }
        if (is_met) {
            if (from > last.x) last.y = -1.0;
            float met = march_tile(river, ray, child, from, to, side, last);
            if (met < TW_NOTHING) return met;
        }
        t = max(leaves, clear);
    }
    return TW_NOTHING;
}
