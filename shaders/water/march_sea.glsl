// Finds where a ray first crosses the sea, from either side, by marching it through the clipmap.
#ifndef MARCH_SEA_GLSL
#define MARCH_SEA_GLSL
#include "lips.glsl"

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

// The ray's height over the water, or its distance from a nearer lip; negative in either. `stride` is how far it may go
// across a crest without missing a breaker, and `ahead` is as from outside_lips.
float height_over_sea(Clipmap clipmap, TwRay ray, float eye_depth, out vec3 displacement, out float stride, inout float ahead) {
    // In the lip's size, as a share of the gap, and in metres.
    const float STRIDE_BY_A_LIP = 0.3, STRIDE_OF_GAP = 0.5, LEAST_STRIDE = 0.1;
    // In its size, less than it is thick. A ray that only went as far as the lip would never arrive.
    const float INTO_A_LIP = 0.015;
    vec3 point = tw_along(ray, eye_depth);
    vec4 stored = clipmap_displacement(levels, clipmap, point.xz);
    displacement = stored.xyz;
    stride = -TW_LONGEST_STRIDE * stored.w;
    float gap = tw_unbent(point).y - tw_water.surface.sea.level - displacement.y;
    if (!TW_SHORE || stored.w < 0.0) return gap;
    float size, outside = outside_lips(levels, clipmap, point.xz, gap - stored.w, ahead, size);
    stride = min(abs(outside) + INTO_A_LIP * size, max(STRIDE_BY_A_LIP * size, max(STRIDE_OF_GAP * abs(gap), LEAST_STRIDE)));
    return min(gap, outside);
}

TwHit march_sea(TwRay ray, float near, float far) {
    const int MOST_SECANTS = 3;
    const float LEAST_SPEED = 0.3;
    // The share of its least step that a ray may take by a breaker.
    const float BY_A_BREAKER = 0.4;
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
    float stride, ahead = 0.0, crossing = length(ray.direction);
    float gap = height_over_sea(grid, ray, t, hit.displacement, stride, ahead);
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
        float least = tw_lod_filter_width(lod, tw_along(ray, t).xz) * (1.0 + grid.step_growth * i);
        float wanted = max(gap / closing, least * slowness), last_ahead = ahead;
        if (TW_SHORE && stride < TW_LONGEST_STRIDE) wanted = min(wanted, max(stride / crossing, BY_A_BREAKER * least));
        t = min(t + wanted, end);
        gap = side * height_over_sea(grid, ray, t, hit.displacement, stride, ahead);
        // A ray along a tube crosses its section slowly.
        if (TW_SHORE) crossing = ahead == last_ahead ? length(ray.direction) : clamp(length(vec2((ahead - last_ahead) / wanted, rise)), LEAST_SPEED, length(ray.direction));
    }

    if (gap <= 0.0) {
        float close = grid.close_enough * max(tw_lod_radius(lod, tw_along(ray, t).xz), lod.clearance);
        hit.eye_depth = secant(last_t, last_gap, t, gap);
        [[dont_unroll]] for (int i = 0; i < MOST_SECANTS; i++) {
            float between = side * height_over_sea(grid, ray, hit.eye_depth, hit.displacement, stride, ahead);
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
        hit.may_plunge = stride < TW_LONGEST_STRIDE || tw_has_shallows(tw_water.surface.shallow_water);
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
