// Shallow water is part of the clipmap's surface. But there is none over dry ground, nor with no sea beyond its edges.
#include "march_sea.glsl"
#include "../include/bindings/shallows.glsl"

// The part of a ray's eye depths that may meet the surface.
vec2 over_the_surface(TwRay ray, vec2 span) {
    TwShallows shallows = tw_water.surface.shallow_water;
    if (!tw_has_shallows(shallows)) return span;
    // The clipmap's own bounds are those of the ground, which may stand far over the water.
    vec2 under = under_level(ray, tw_water.surface.sea.level + tw_shallows_top(tw_shallow_maps, shallows));
    span = vec2(max(span.x, under.x), min(span.y, under.y));
    if (shallows.alone == 0u) return span;
    vec2 rate = 1.0 / vec2(never_level(ray.direction.x), never_level(ray.direction.z));
    vec2 one = (shallows.corner - ray.origin.xz) * rate, other = one + shallows.size * rate;
    vec2 entries = min(one, other), exits = max(one, other);
    return vec2(max(span.x, max(entries.x, entries.y)), min(span.y, min(exits.x, exits.y)));
}

TwHit march_surface(TwRay ray, float near, float far) {
    // In metres of eye depth, so that rounding leaves no hit outside the edge.
    const float INSET = 0.01;
    vec2 span = over_the_surface(ray, vec2(near, far));
    if (TW_SHALLOWED && span.x > span.y) return tw_no_hit(far);
    TwHit hit = march_sea(ray, span.x, span.y);
    if (!tw_has_shallows(tw_water.surface.shallow_water)) return hit;
    hit.from_below = TW_COMPILED(TW_WITH_SUBMERSION) && hit.from_below;
    if (span.x > near) {
        // A ray that comes in under the surface meets the water's side.
        if (hit.from_below) hit = TwHit(true, false, min(span.x + INSET, span.y), 0.0, hit.displacement, 0u, 0u, 0.0, true);
        hit.clearance = TW_NOTHING;
    } else if (tw_is_dry_at(tw_along(ray, near).xz)) {
        if (hit.from_below) return tw_no_hit(far);
        hit.clearance = TW_NOTHING;
    }
    hit.found = hit.found && !tw_is_dry_at(tw_along(ray, hit.eye_depth).xz);
    if (!hit.found) hit.eye_depth = far;
    return hit;
}
