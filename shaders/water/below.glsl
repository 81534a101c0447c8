// The view from under water.
#include "light.glsl"

// The underside of the surface: the sky squeezed into Snell's window, and a mirror outside it.
vec3 underside(Patch here, Foam foam, ivec2 pixel, ScenePoint behind, vec3 irradiance) {
    float reflectance = tw_fresnel(tw_sat(dot(here.seen_normal, here.eye)), 1.0 / TW_WATER_INDEX);
    vec3 outward = refract(-here.eye, here.seen_normal, TW_WATER_INDEX);
    outward = reflectance < 1.0 ? vec3(outward.x, abs(outward.y), outward.z) : vec3(0.0, 1.0, 0.0);
    vec3 air = sky(outward, sqrt(0.4 * sqrt(here.variance)));
    float spread = 0.3 * here.variance + 4.0 * look.sun_variance + 1e-4;
    vec3 miss = outward - look.sun_direction;
    air += look.sun_irradiance * sun_visibility(here.position) * exp(-dot(miss, miss) / spread) / (TW_PI * spread);
    if (behind.eye_depth < TW_NOTHING) air = borrowed_colour(pixel);

    vec3 downward = reflect(-here.eye, here.seen_normal);
    vec3 mirrored = irradiance * tw_water_glow(look.medium, 0.0, -abs(downward.y), 1e4);
    vec3 colour = mix(TW_WATER_INDEX * TW_WATER_INDEX * air, mirrored, reflectance);
    return mix(colour, 0.4 / TW_PI * irradiance, foam.cover);
}

vec3 daylight_under_surface() {
    return skylight_in_water(sky(vec3(0.0, 1.0, 0.0), 1.0)) + sunlight_in_water();
}

// Something `distance` away along a ray that stays under water.
vec3 through_water(vec3 colour, vec3 start, vec3 direction, float distance, vec3 irradiance) {
    return tw_underwater_fog(look.medium, colour, irradiance, sea.level - start.y, direction.y, min(distance, 1e4));
}
