// Finds the first water along a pixel's ray, among the sea, lakes and rivers.
#include "march_river.glsl"
#include "march_shallows.glsl"
#include "../include/bindings/bodies.glsl"
#include "../include/bindings/depth.glsl"

// A ray that starts under water can only leave the body that it is in.
bool may_meet(TwHit hit, uint body) {
    return !hit.from_below || hit.body == body;
}

void meet_lakes(TwRay ray, float near, inout TwHit hit) {
    TW_EACH_LAKE(lake) {
        float gap = tw_along(ray, near).y - TW_INLAND(lake).high;
        vec2 under = under_level(ray, TW_INLAND(lake).high);
        float eye_depth = gap >= 0.0 ? under.x : under.y;
        if (!may_meet(hit, lake) || eye_depth < near || eye_depth >= hit.eye_depth) continue;
        if (hit.from_below || gap >= 0.0 && tw_in_lake(lake, tw_along(ray, eye_depth).xz)) {
            hit = TwHit(true, hit.from_below, eye_depth, hit.clearance, vec3(0.0), lake, 0u, 0.0, true);
        }
    }
}

void meet_rivers(TwRay ray, float near, float far, inout TwHit hit) {
    vec3 rate = 1.0 / vec3(never_level(ray.direction.x), never_level(ray.direction.y), never_level(ray.direction.z));
    TW_EACH_RIVER(river) {
        if (!may_meet(hit, river)) continue;
        float most_drop = tw_planet_drop(TW_CURVATURE, max(-TW_INLAND(river).bounds.xy, TW_INLAND(river).bounds.zw));
        vec3 low = (vec3(TW_INLAND(river).bounds.xy, TW_INLAND(river).low - most_drop - HEIGHT_MARGIN).xzy - ray.origin) * rate;
        vec3 high = (vec3(TW_INLAND(river).bounds.zw, TW_INLAND(river).high + HEIGHT_MARGIN).xzy - ray.origin) * rate;
        vec3 entries = min(low, high), exits = max(low, high);
        float from = max(max(entries.x, entries.y), max(entries.z, near));
        float to = min(min(exits.x, exits.y), min(exits.z, min(far, hit.eye_depth + TW_JOINING_GAP * abs(rate.y))));
        float eye_depth = from < to ? march_river(river, ray, from, to, hit.from_below ? -1.0 : 1.0) : TW_NOTHING;
        if (eye_depth == TW_NOTHING) continue;
        float joining = hit.found ? tw_joining((eye_depth - hit.eye_depth) / rate.y) : 0.0;
        hit = TwHit(true, hit.from_below, eye_depth, hit.clearance, vec3(0.0), river, hit.body, joining, true);
    }
}

TwHit nearest_water(TwRay ray, float near, float far) {
    TwHit hit = TW_HAS(TW_WITH_SEA) ? march_surface(ray, near, far) : tw_no_hit(far);
    if (TW_HAS(TW_WITH_SUBMERSION)) tw_immerse_inland(tw_along(ray, near), far, hit);
    meet_lakes(ray, near, hit);
    meet_rivers(ray, near, far, hit);
    return hit;
}

TwHit find_water(inout TwPixel pixel) {
    // Each dry volume that the ray meets water in takes another search.
    const int MOST_SEARCHES = 3;
    tw_start_outside_dry_volumes(pixel);
    float from = pixel.near, far = pixel.far;
    TwHit hit = tw_no_hit(far);
    [[dont_unroll]] for (int search = 0; search < MOST_SEARCHES && from < far; search++) {
        TwHit met = nearest_water(pixel.ray, from, far);
        // Under the waterline, what lies beyond a volume's face is the hull.
        if ((search > 0 || !TW_HAS(TW_WITH_SUBMERSION)) && (met.from_below || met.eye_depth <= from)) break;
        from = met.found && !met.from_below ? tw_leave_dry_volumes(pixel.ray, met.eye_depth, far) : met.eye_depth;
        if (from == met.eye_depth) {
            hit = met;
            break;
        }
    }
    // So that the compiler knows.
    hit.from_below = TW_COMPILED(TW_WITH_SUBMERSION) && hit.from_below;
    return hit;
}
