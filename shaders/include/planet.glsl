// The curve of the planet; see Planet in Rust. A world is flat, and is bent only as it is drawn: each point drops by its
// level distance from the eye. `curvature` is 1 / the radius, or 0 for none.
#ifndef TW_PLANET_GLSL
#define TW_PLANET_GLSL
#include "maths.glsl"

// How far to lower a point that lies this far from the eye along the two level axes.
float tw_planet_drop(float curvature, vec2 from_eye) {
    return 0.5 * curvature * dot(from_eye, from_eye);
}

// From the flat world to where a point is drawn, and back. Both are measured from the eye, with Y up.
vec3 tw_planet_bend(float curvature, vec3 point) {
    return vec3(point.x, point.y - tw_planet_drop(curvature, point.xz), point.z);
}

vec3 tw_planet_unbend(float curvature, vec3 point) {
    return tw_planet_bend(-curvature, point);
}

// A direction, as it is to someone who stands at a point. The angles are taken to be small.
vec3 tw_planet_direction(float curvature, vec2 from_eye, vec3 direction) {
    return vec3(direction.x, direction.y + curvature * dot(from_eye, direction.xz), direction.z);
}

// Between which multiples of `direction` a ray from the eye is under a level that lies `height` over the eye. If it never
// is, the first is the greater. The ray must not be exactly level.
vec2 tw_planet_under(float curvature, vec3 direction, float height) {
    // With this floor, a flat level's other crossing is beyond everything, yet finite.
    const float LEAST_BEND = 1e-30, NEVER = 1e30;
    float bend = max(tw_planet_drop(curvature, direction.xz), LEAST_BEND), rise = direction.y;
    float discriminant = rise * rise + 4.0 * bend * height;
    // The form of the roots in which nothing cancels.
    float sum = -0.5 * (rise + sign(rise) * sqrt(max(discriminant, 0.0)));
    vec2 roots = vec2(sum / bend, -height / sum);
    return discriminant < 0.0 ? vec2(NEVER, -NEVER) : vec2(min(roots.x, roots.y), max(roots.x, roots.y));
}

// Where to read, for a unit direction, a sky whose horizon is level, so that it reaches down to one that dips. `dip` is
// the sine of that angle. No direction is raised by more than twice it.
vec3 tw_planet_sky(float dip, vec3 direction) {
    // In dips: the sky that is stretched, and how far under the horizon its last colour holds, to leave no gap.
    const float STRETCHED = 4.0, OVERLAP = 0.5;
    if (dip <= 0.0) return direction;
    float over = direction.y + dip;
    float height = over < 0.0 ? min(over + OVERLAP * dip, 0.0) : direction.y + dip * tw_square(tw_sat(1.0 - over / (STRETCHED * dip)));
    // The nadir of a tiny planet may be raised to no length at all.
    return normalize(vec3(direction.x + 1e-9, height, direction.z));
}

#endif
