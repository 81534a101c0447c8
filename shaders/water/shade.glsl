// The colour of a pixel, given where its ray crosses the water.
#include "inputs.glsl"

vec4 debug_view(Patch here, Foam foam, ScenePoint behind) {
    if (SHOW == SHOW_FOAM) return vec4(vec3(foam.cover), 1.0);
    if (SHOW == SHOW_DEPTH) return shown_depth(here.position.y - behind.position.y);
    if (SHOW == SHOW_NORMAL) return vec4(0.5 + 0.5 * here.normal, here.variance);
    return vec4(here.position, 1.0);
}

// Where the lens is cut by the surface, the water that climbs it shows as a thin dark line.
float meniscus(Crossing crossing, float near) {
    float pixels = crossing.clearance / max(pixel_width(near), 1e-9);
    return mix(0.45, 1.0, tw_smoothstep(0.0, 0.004 * float(view.size.y), pixels));
}

// Lays the spray over a colour, and clears it for the next view.
vec3 behind_spray(ivec2 texel, vec3 colour, vec3 direction, vec3 ambient) {
    uint drops = imageLoad(spray, texel).x;
    if (drops == 0) return colour;
    imageStore(spray, texel, uvec4(0));
    float forwards = tw_square(tw_square(tw_sat(dot(direction, look.sun_direction))));
    vec3 lit = 0.92 * ambient + look.sun_irradiance * (0.17 + 0.2 * forwards);
    return mix(min(lit, TW_HALF_MAX), colour, exp(-float(drops) / SPRAY_UNIT));
}

vec4 shade(ivec2 pixel, TwRay ray, float near, Crossing crossing, ScenePoint behind, vec4 scene) {
    bool submerged = MAY_BE_SUBMERGED && crossing.from_below;
    vec3 direction = normalize(ray.direction);
    float distance = (crossing.eye_depth - near) * length(ray.direction);
    // Interleaved gradient noise (Jimenez 2014).
    float jitter = fract(52.9829189 * fract(dot(vec2(pixel - view.corner), vec2(0.06711056, 0.00583715))) + look.dither);
    vec3 ambient = sky(vec3(0.0, 1.0, 0.0), 1.0);
    // A film of water fades in, so that the shore has no hard line.
    float film = crossing.found ? tw_sat((behind.eye_depth - crossing.eye_depth) * max(abs(ray.direction.y), 0.1) / 0.03) : 0.0;
    if (submerged && crossing.found) film = 1.0;

    vec4 colour = vec4(0.0);
    if (SHOW == SHOW_FINAL && film < 1.0) {
        colour = scene;
        if (!submerged) {
            colour.rgb = wetted(colour.rgb, behind, direction);
        } else if (behind.eye_depth < TW_NOTHING) {
            vec4 weights = surf_at(behind.position.xz).weights;
            colour.rgb *= caustic_gain(behind.position, still_level() - behind.position.y, 1.5 * pixel_width(behind.eye_depth), weights, ambient);
        }
    }
    if (crossing.found) {
        Patch here = patch_at(ray, crossing.eye_depth, crossing.water, submerged);
        Foam foam = foam_on(here, submerged ? 1e4 : foaming_depth(shore_depth(here, pixel, behind)));
        foam = with_wash(foam, here);
        if (SHOW != SHOW_FINAL) return debug_view(here, foam, behind);
        vec3 water = submerged ? underside(here, foam, pixel, behind, skylight_in_water(ambient) + sunlight_in_water())
                               : through_air(shade_from_above(here, foam, pixel, behind, ambient, jitter), direction, distance);
        colour = mix(colour, vec4(min(water, TW_HALF_MAX), 1.0), film);
    }
    if (SHOW != SHOW_FINAL) return colour;
    if (HAS_SPRAY && look.spray.layers > 0) {
        vec3 sprayed = behind_spray(pixel - view.corner, colour.rgb, direction, ambient);
        if (!submerged) colour.rgb = sprayed;
    }
    if (submerged) {
        colour.rgb = min(through_water(colour.rgb, tw_along(ray, near), direction, distance, ambient, jitter), TW_HALF_MAX);
    }
    if (MAY_BE_SUBMERGED) colour.rgb *= meniscus(crossing, near);
    return colour;
}
