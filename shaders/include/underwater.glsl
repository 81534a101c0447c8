// Lights the view from under water.
#ifndef TW_UNDERWATER_GLSL
#define TW_UNDERWATER_GLSL
#include "lighting.glsl"
#include "shadow.glsl"

// The perceptual roughness with which the sky shows through the surface.
float tw_window_roughness(TwSurfaceSample here) {
    const float NARROWING = 0.4;
    return sqrt(NARROWING * sqrt(here.variance));
}

// Where the underside turns the eye's ray back to.
vec3 tw_downward(TwSurfaceSample here) {
    vec3 downward = reflect(-here.eye, here.seen_normal);
    return vec3(downward.x, -abs(downward.y), downward.z);
}

// The underside of the surface: `air` squeezed into Snell's window, and outside it a mirror that shows `mirrored`.
// `daylight` is the irradiance just under the surface.
vec3 tw_light_from_below(TwSurfaceSample here, vec3 air, vec3 mirrored, vec3 daylight, TwLocalLight local) {
    float reflectance = tw_fresnel(tw_sat(dot(here.seen_normal, here.eye)), 1.0 / TW_WATER_INDEX);
    vec3 water = mix(TW_WATER_INDEX * TW_WATER_INDEX * (air + local.glitter), mirrored, reflectance);
    vec3 from_below = local.from_below + TW_PI / TW_LEAVING_WATER * here.dye.emission;
    vec3 foam = (TW_FOAM_TRANSMITTANCE * (daylight + local.from_above) + here.foam.albedo * from_below) / TW_PI;
    return mix(water, here.dye.foam_colour * foam, here.foam.cover);
}

// The sun's part of the water's glow along a ray, over its mean: shafts, and shadows in them. The steps need no dither,
// as what each one reads is already drawn out along the sun's beams.
float tw_sun_shafts(
    sampler2D caustics, sampler2D shadow_maps[TW_SHADOW_MAPS], TwShadows shadows, TwSea sea, TwDaylight day, float level,
    vec3 start, vec3 direction, float distance
) {
    const float STEPS = 14.0, RANGE = 18.0, WEIGHT_AT_THE_ENDS = 0.15;
    // Steps are closer near the start, where what they meet is largest on the screen.
    const float FIRST_SPACING = 0.3;
    // A ray crosses many real shafts, which would average out. The caustics' net, spread over this many tiles of the
    // last cascade, leaves few and broad ones, as the longer waves that it lacks would make.
    const float TILES = 16.0;
    // The mips that are read at the ray's start and at its end, of a map with this many texels.
    const vec2 LEVELS = vec2(1.5, 3.0);
    const float TEXELS = 768.0;
    // Their contrast, how fast that fades with depth, and the length of a ray that shows half of it.
    const float CONTRAST = 2.2, FADING = 0.07, HALF_SHOWN = 2.0;

    float range = min(distance, RANGE), sum = 0.0, total = 0.0;
    [[dont_unroll]] for (float i = 0.0; i < STEPS; i++) {
        float along = (i + 0.5) / STEPS, weight = WEIGHT_AT_THE_ENDS + along * (1.0 - along);
        vec3 point = start + direction * range * along * mix(FIRST_SPACING, 1.0, along);
        float depth = max(level - point.y, 0.0);
        vec3 entry = tw_sunbeam_entry(day, point, depth);
        vec2 uv = (entry.xz * sea.cascades[3].z + sea.ripple_origin) / TILES;
        float net = textureLod(caustics, uv, mix(LEVELS.x, LEVELS.y, along) + log2(day.caustics_side / TEXELS)).g;
        sum += weight * tw_sun_visibility(shadow_maps, shadows, entry, false) * max(1.0 + CONTRAST * day.caustics * (net - 1.0) * exp(-FADING * depth), 0.0);
        total += weight;
    }
    return mix(1.0, sum / total, range / (range + HALF_SHOWN));
}

// A colour `distance` away along a ray that starts at `depth` and stays under water. `shafts` is from tw_sun_shafts.
vec3 tw_through_water(vec3 colour, TwMedium medium, TwDaylight day, vec3 ambient, float shafts, float depth, vec3 direction, float distance) {
    // The glow already leans towards straight up; the sun's part leans to the sun instead.
    const float LEANING = 1.6;
    // Outlines fade into the glow of a ray that climbs no more than this.
    const float VEIL_RISE = 0.3;
    float lean = exp2(LEANING * (dot(direction, day.sun_from_below) - direction.y));
    vec3 irradiance = tw_skylight_in_water(ambient) + tw_sunlight_in_water(day) * lean * shafts;
    distance = min(distance, TW_DEEP);
    vec3 sharp = tw_underwater_fog(medium, colour, irradiance, depth, direction.y, distance);
    vec3 veil = irradiance * tw_water_glow(medium, depth, min(direction.y, VEIL_RISE), TW_DEEP);
    float veiling = TW_VEILING * tw_sat(1.0 - medium.diffusion / TW_LEAST_DIFFUSION);
    return mix(veil, sharp, exp(-veiling * medium.scattering.g * distance));
}

// Where the lens is cut by the surface, the water that climbs it shows as a thin dark line. This is the half width of
// that line in metres, at a ray's start.
float tw_meniscus_width(TwView view, float near) {
    const float OF_THE_SCREEN = 0.004;
    return OF_THE_SCREEN * float(view.size.y) * max(tw_pixel_width(view, near), 1e-9);
}

// What the line leaves of a colour, this many of those widths from the surface.
float tw_meniscus(float widths) {
    const float DARKEST = 0.45;
    return mix(DARKEST, 1.0, tw_smoothstep(0.0, 1.0, widths));
}

#endif
