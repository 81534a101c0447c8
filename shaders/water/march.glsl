// Finds where a ray first crosses the surface, from either side.
#include "inputs.glsl"

struct Crossing {
    bool found;
    // Whether the ray starts under water.
    bool from_below;
    float eye_depth;
    // How far the ray starts from the surface, straight up or down.
    float clearance;
    // The surface grid's texel there.
    vec4 water;
};

// The ray's height over the water; negative beneath it.
float height_over_water(TwRay ray, float eye_depth, out vec4 water) {
    vec3 point = tw_along(ray, eye_depth);
    water = grid_sample(surface, grid, point.xz);
    return point.y - sea.level - water.y;
}

float secant(float before, float gap_before, float after, float gap_after) {
    return mix(before, after, gap_before / max(gap_before - gap_after, 1e-12));
}

Crossing find_crossing(TwRay ray, float near, float far) {
    // Few waves are steeper than this for long, and a step past a crest still lands under it.
    const float USUAL_SLOPE = 0.2;
    const float MOST_STEPS = 96.0;

    float height = ray.origin.y - sea.level, rise = ray.direction.y;
    // A level ray is given a slope too small to see, so that it meets every plane somewhere.
    rise = abs(rise) < 1e-9 ? 1e-9 : rise;
    vec2 planes = (vec2(-grid.reach, grid.reach) - height) / rise;
    float speed = length(ray.direction.xz);
    float flat_from = (1.5 * grid.extent + grid_radius(grid, ray.origin.xz)) / max(speed, 1e-9);
    float t = max(near, min(planes.x, planes.y));
    float end = min(far, max(planes.x, planes.y));

    Crossing crossing = Crossing(false, height + near * rise < 0.0, far, abs(height + near * rise), vec4(0.0));
    if (t > end) return crossing;
    float gap = height_over_water(ray, t, crossing.water);
    if (MAY_BE_SUBMERGED && t == near) {
        crossing.from_below = gap < 0.0;
        crossing.clearance = abs(gap);
    }
    float side = MAY_BE_SUBMERGED && crossing.from_below ? -1.0 : 1.0;
    gap *= side;

    float closing = max(USUAL_SLOPE * speed - side * rise, 1e-6);
    float last_t = t, last_gap = gap, slowness = 1.0 / max(speed, 0.3);
    for (float i = 0.0; i < MOST_STEPS && gap > 0.0 && t < min(end, flat_from); i++) {
        last_t = t;
        last_gap = gap;
        // The least step is a texel or two, and grows so that the bound on steps reaches the horizon.
        float least = grid_filter_width(grid, tw_along(ray, t).xz) * (1.0 + 0.2 * i) * slowness;
        t = min(t + max(gap / closing, least), end);
        gap = side * height_over_water(ray, t, crossing.water);
    }

    if (gap <= 0.0) {
        // Within this angle of the surface, one more secant needs no fetch to check it.
        float close = 3e-4 * max(grid_radius(grid, tw_along(ray, t).xz), grid.clearance);
        crossing.eye_depth = secant(last_t, last_gap, t, gap);
        [[dont_unroll]] for (int i = 0; i < 3; i++) {
            float between = side * height_over_water(ray, crossing.eye_depth, crossing.water);
            if (between > 0.0) {
                last_t = crossing.eye_depth;
                last_gap = between;
            } else {
                t = crossing.eye_depth;
                gap = between;
            }
            crossing.eye_depth = secant(last_t, last_gap, t, gap);
            if (abs(between) < close) break;
        }
        crossing.found = true;
    } else if (t < end && side * rise < 0.0) {
        float on_still_water = max(-height / rise, t);
        crossing.found = on_still_water < far;
        crossing.eye_depth = min(on_still_water, far);
        crossing.water = vec4(0.0);
    }
    return crossing;
}
