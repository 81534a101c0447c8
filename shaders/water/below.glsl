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
    air += look.sun_irradiance * sun_visibility(here.position, true) * exp(-dot(miss, miss) / spread) / (TW_PI * spread);
    vec2 wobble = 0.1 * float(view.size.y) * look.refraction * here.normal.xz;
    ivec2 shifted = tw_clamp_pixel(view, pixel + ivec2(wobble));
    float beyond = scene_point(shifted).eye_depth;
    if (beyond > here.eye_depth && beyond < TW_NOTHING) air = borrowed_colour(shifted);

    // The mirror shows the water's own glow, and the bed where that is near enough.
    vec3 downward = reflect(-here.eye, here.seen_normal);
    downward.y = -abs(downward.y);
    vec3 mirrored = irradiance * tw_water_glow(medium(), 0.0, downward.y, 1e4);
    if (HAS_SCREEN_REFLECTIONS) {
        float path = min(surf_at(here.position.xz).depth / max(-downward.y, 0.05), 200.0);
        vec4 bed = view.pixel_from_local * vec4(here.position + downward * path, 1.0);
        ivec2 bed_pixel = tw_clamp_pixel(view, ivec2(clamp(bed.xy / max(bed.w, 1e-3), -1e6, 1e6)));
        ScenePoint seen = scene_point(bed_pixel);
        if (seen.position.y < still_level() && seen.eye_depth < TW_NOTHING && path < 200.0) {
            mirrored = tw_underwater_fog(medium(), borrowed_colour(bed_pixel), irradiance, 0.0, downward.y, max(path, 0.0));
        }
    }
    vec3 colour = mix(TW_WATER_INDEX * TW_WATER_INDEX * air, mirrored, reflectance);
    return mix(colour, 0.45 / TW_PI * irradiance, foam.cover);
}

// The sun's part of the water's glow along a ray, over its mean: shafts, and shadows in them.
float sun_shafts(vec3 start, vec3 direction, float distance, float jitter) {
    const float STEPS = 14.0, RANGE = 18.0;
    float range = min(distance, RANGE), sum = 0.0, total = 0.0;
    [[dont_unroll]] for (float i = 0.0; i < STEPS; i++) {
        // Near shafts are the widest on the screen, so the steps crowd towards the eye.
        float along = (i + jitter) / STEPS, weight = 0.15 + along * (1.0 - along);
        vec3 point = start + direction * range * along * (0.3 + 0.7 * along);
        float depth = max(still_level() - point.y, 0.0);
        // A ray crosses many real shafts, which would average out. The same net at a third of the
        // frequency leaves few and broad ones, as the longer waves that it lacks would make.
        vec2 entry = sunbeam_entry(point, depth) * sea.cascades[3].z + sea.ripple_origin;
        float net = textureLod(caustics, entry / 16.0, 1.5 + 1.5 * along + log2(look.caustics_side / 768.0)).g;
        sum += weight * sun_visibility_under_water(point, depth) * max(1.0 + 2.2 * look.caustics * (net - 1.0) * exp(-0.07 * depth), 0.0);
        total += weight;
    }
    return mix(1.0, sum / total, range / (range + 2.0));
}

// Something `distance` away along a ray that stays under water.
vec3 through_water(vec3 colour, vec3 start, vec3 direction, float distance, vec3 ambient, float jitter) {
    // The glow already leans towards straight up; the sun's part leans to the sun instead.
    float lean = exp2(1.6 * (dot(direction, look.sun_from_below) - direction.y));
    vec3 irradiance = skylight_in_water(ambient)
                    + sunlight_in_water() * lean * (HAS_CAUSTICS ? sun_shafts(start, direction, distance, jitter) : 1.0);
    // Light that is only nudged aside still lights the scene, but no longer draws it: outlines fade
    // several times sooner than daylight does.
    distance = min(distance, 1e4);
    float depth = still_level() - start.y;
    vec3 sharp = tw_underwater_fog(medium(), colour, irradiance, depth, direction.y, distance);
    vec3 veil = irradiance * tw_water_glow(medium(), depth, min(direction.y, 0.3), 1e4);
    return mix(veil, sharp, exp(-4.0 * medium().scattering.g * distance));
}
