// Finds where a ray first crosses the sea, from either side, by marching it through the clipmap.
#ifndef MARCH_SEA_GLSL
#define MARCH_SEA_GLSL
#include "clipmap.glsl"

layout(binding = 17) uniform sampler2DArray levels;

// Few waves or rivers are steeper than this for long, and a step past a crest still lands under it.
const float USUAL_SLOPE = 0.2;

// A level ray is given a slope too small to see, so that it meets every plane somewhere.
float never_level(float rise) {
    return abs(rise) < 1e-9 ? 1e-9 : rise;
}

float secant(float before, float gap_before, float after, float gap_after) {
    return mix(before, after, gap_before / max(gap_before - gap_after, 1e-12));
}

// The eye depths between which a ray is under a level. Only rays that start at the eye see a planet's curve.
vec2 under_level(TwRay ray, float level) {
    float rise = never_level(ray.direction.y), height = level - ray.origin.y;
    if (!TW_CURVED) return rise < 0.0 ? vec2(height / rise, TW_NOTHING) : vec2(-TW_NOTHING, height / rise);
    return tw_planet_under(TW_CURVATURE, vec3(ray.direction.x, rise, ray.direction.z), height);
}

// The ray's height over the water; negative beneath it.
float height_over_sea(Clipmap clipmap, TwRay ray, float eye_depth, out vec3 displacement) {
    vec3 point = tw_along(ray, eye_depth);
    displacement = clipmap_displacement(levels, clipmap, point.xz);
    return tw_unbent(point).y - tw_water.surface.sea.level - displacement.y;
}

TwHit march_sea(TwRay ray, float near, float far) {
    const int MOST_SECANTS = 3;
    const float LEAST_SPEED = 0.3;
    const bool MAY_DIVE = TW_COMPILED(TW_WITH_SUBMERSION);
    TwLod lod = tw_water.lod;
    // Read here, as Mesa 26's lavapipe crashes on a block that is read only inside a loop.
    Clipmap grid = clipmap;

    float level = tw_water.surface.sea.level, height = ray.origin.y - level, rise = ray.direction.y;
    float speed = length(ray.direction.xz);
    float flat_from = (TW_LOD_CORNERS * lod.extent + tw_lod_radius(lod, ray.origin.xz)) / max(speed, 1e-9);
    vec2 under_crests = under_level(ray, level + lod.reach), under_troughs = under_level(ray, level - lod.reach);
    float t = max(near, under_crests.x), end = min(far, under_crests.y);
    if (under_troughs.x >= t) end = min(end, under_troughs.x);
    else t = max(t, under_troughs.y);

    TwHit hit = tw_no_hit(far);
    hit.from_below = height + near * rise < 0.0;
    hit.clearance = abs(height + near * rise);
    if (t > end) return hit;
    float gap = height_over_sea(grid, ray, t, hit.displacement);
    if (MAY_DIVE && t == near) {
        hit.from_below = gap < 0.0;
        hit.clearance = abs(gap);
    }
    float side = MAY_DIVE && hit.from_below ? -1.0 : 1.0;
    gap *= side;

    float closing = max(USUAL_SLOPE * speed - side * rise, 1e-6);
    float last_t = t, last_gap = gap, slowness = 1.0 / max(speed, LEAST_SPEED);
    for (float i = 0.0; i < grid.most_steps && gap > 0.0 && t < min(end, flat_from); i++) {
        last_t = t;
        last_gap = gap;
        float least = tw_lod_filter_width(lod, tw_along(ray, t).xz) * (1.0 + grid.step_growth * i) * slowness;
        t = min(t + max(gap / closing, least), end);
        gap = side * height_over_sea(grid, ray, t, hit.displacement);
    }

    if (gap <= 0.0) {
        float close = grid.close_enough * max(tw_lod_radius(lod, tw_along(ray, t).xz), lod.clearance);
        hit.eye_depth = secant(last_t, last_gap, t, gap);
        [[dont_unroll]] for (int i = 0; i < MOST_SECANTS; i++) {
            float between = side * height_over_sea(grid, ray, hit.eye_depth, hit.displacement);
            if (between > 0.0) {
                last_t = hit.eye_depth;
                last_gap = between;
            } else {
                t = hit.eye_depth;
                gap = between;
            }
            hit.eye_depth = secant(last_t, last_gap, t, gap);
            if (abs(between) < close) break;
        }
        hit.found = true;
    } else {
        vec2 under = under_level(ray, level);
        float on_still_water = side < 0.0 ? max(under.y, t) : t < under.y ? max(under.x, t) : far;
        hit.found = on_still_water < far;
        hit.eye_depth = min(on_still_water, far);
        hit.displacement = vec3(0.0);
    }
    return hit;
}

#endif
