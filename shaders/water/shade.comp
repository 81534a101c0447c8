#version 460
// Finds the water in each pixel and shades it, once. Other pixels keep the host's colour.
#include "inputs.glsl"
#include "march.glsl"
#include "patch.glsl"
#include "froth.glsl"
#include "reflection.glsl"
#include "above.glsl"
#include "below.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

vec4 debug_view(Patch here, Foam foam, ScenePoint behind) {
    if (SHOW == SHOW_FOAM) return vec4(vec3(foam.cover), 1.0);
    if (SHOW == SHOW_DEPTH) return vec4(vec3(1.0 - exp(-0.1 * max(here.position.y - behind.position.y, 0.0))), 1.0);
    if (SHOW == SHOW_NORMAL) return vec4(0.5 + 0.5 * here.normal, here.variance);
    return vec4(here.position, 1.0);
}

void main() {
    if (any(greaterThanEqual(ivec2(gl_GlobalInvocationID.xy), view.size))) return;
    ivec2 pixel = view.corner + ivec2(gl_GlobalInvocationID.xy);
    TwRay ray = tw_ray(view, vec2(pixel) + 0.5);
    ScenePoint behind = scene_point(pixel);
    float near = tw_eye_depth(view, ray, view.near_depth);
    Crossing crossing = find_crossing(ray, near, behind.eye_depth);
    bool submerged = MAY_BE_SUBMERGED && crossing.from_below;

    vec4 colour = SHOW == SHOW_FINAL ? texelFetch(scene_colour, pixel, 0) : vec4(0.0);
    vec3 start = tw_along(ray, near), direction = normalize(ray.direction);
    float distance = (crossing.eye_depth - near) * length(ray.direction);
    vec3 daylight = submerged ? daylight_under_surface() : vec3(0.0);
    if (crossing.found) {
        Patch here = patch_at(ray, crossing.eye_depth, crossing.water, submerged);
        Foam foam = foam_on(here, submerged ? 1e4 : shore_depth(here, pixel, behind));
        if (SHOW != SHOW_FINAL) {
            colour = debug_view(here, foam, behind);
        } else if (submerged) {
            colour = vec4(underside(here, foam, pixel, behind, daylight), 1.0);
        } else {
            // Interleaved gradient noise (Jimenez 2014).
            float jitter = fract(52.9829189 * fract(dot(vec2(gl_GlobalInvocationID.xy), vec2(0.06711056, 0.00583715))));
            vec3 water = through_air(shade_from_above(here, foam, pixel, behind, jitter), direction, distance);
            // A film of water fades in, so that the shore has no hard line.
            float film = tw_sat((behind.eye_depth - crossing.eye_depth) * max(abs(ray.direction.y), 0.1) / 0.03);
            water = min(water, TW_HALF_MAX);
            colour = film < 1.0 ? mix(colour, vec4(water, 1.0), film) : vec4(water, 1.0);
        }
    }
    if (submerged && SHOW == SHOW_FINAL) {
        colour.rgb = min(through_water(colour.rgb, start, direction, distance, daylight), TW_HALF_MAX);
    }
    imageStore(target, pixel, colour);
    if (WRITES_DEPTH) {
        float depth = texelFetch(scene_depth, pixel, 0).x;
        if (crossing.found) depth = tw_project(view, tw_along(ray, crossing.eye_depth)).z;
        imageStore(target_depth, pixel, vec4(clamp(depth, min(view.near_depth, view.far_depth), max(view.near_depth, view.far_depth))));
    }
}
