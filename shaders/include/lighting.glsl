// Lights a sample that is seen from the air, and the ground about it.
#ifndef TW_LIGHTING_GLSL
#define TW_LIGHTING_GLSL
#include "daylight.glsl"
#include "lights.glsl"
#include "refraction.glsl"

// The light that arrives at a sample, but for its reflection.
struct TwIncidentLight {
    // The sky's mean radiance: its irradiance on the level, over pi.
    vec3 ambient;
    // The share of the sun that nothing hides.
    float sunlit;
    // The radiance of the bed, as if it were dry, with its caustics.
    vec3 bed;
    TwLocalLight local;
};

// A sample's radiance is `radiance` + `reflectance` * what it mirrors.
struct TwLitSample {
    vec3 radiance;
    float reflectance;
};

// The share of the light on one side of foam that comes out of the other.
const float TW_FOAM_TRANSMITTANCE = 0.45;

// Daylight that enters the back of a crest comes out of its face, green from the water between.
vec3 tw_subsurface_scattering(TwSurfaceSample here, TwDaylight day, TwIncidentLight light) {
    const float FACE_AT_REST = 0.1, FACE_A_SLOPE = 2.2;
    const float SUN_FROM_ANY_SIDE = 0.12, SUN_FROM_BEHIND = 1.6, SKY = 1.5, SETTING_SUN = 0.05;
    // The share that is scattered out: by bubbles alone, and for each 1/m of the medium's scattering, up to a limit.
    const float BY_BUBBLES = 0.02, BY_MEDIUM = 0.6, MOST_SCATTERING = 0.1;
    // Metres of water at a wave's foot and at its crest, and what they absorb beyond the medium.
    const vec2 PATH = vec2(8.0, 4.0);
    const vec3 TINT = vec3(0.0, 0.0, 0.045);

    float from_behind = tw_sat(0.5 - 0.5 * dot(here.eye.xz, day.sun_direction.xz));
    float face = tw_sat(FACE_AT_REST + FACE_A_SLOPE * dot(here.normal.xz, here.eye.xz));
    float sun = light.sunlit * (SUN_FROM_ANY_SIDE + SUN_FROM_BEHIND * tw_square(from_behind * from_behind)) * tw_sat(day.sun_direction.y / SETTING_SUN);
    float share = here.crest * here.crest * face * here.translucency * (BY_BUBBLES + BY_MEDIUM * min(here.medium.scattering.g, MOST_SCATTERING));
    return (day.sun_irradiance * sun + SKY * light.ambient) * share * exp(-(here.medium.extinction + TINT) * mix(PATH.x, PATH.y, here.crest));
}

// The daylight that comes through a breaker's face or lip, out of this many metres of water.
vec3 tw_through_a_breaker(TwSurfaceSample here, TwDaylight day, TwIncidentLight light, float thickness) {
    const float SKY = 0.8, SUN_FROM_ANY_SIDE = 0.06, SUN_FROM_BEHIND = 0.17, SETTING_SUN = 0.05;
    // Bubbles and sand lengthen the light's way, and take out some of its blue.
    const float WANDERING = 3.0, LEAST_PATH = 1.5;
    const vec3 TINT = vec3(0.0, 0.0, 0.1);
    float from_behind = tw_sat(0.5 - 0.5 * dot(here.eye, day.sun_direction));
    float sun = light.sunlit * (SUN_FROM_ANY_SIDE + SUN_FROM_BEHIND * tw_square(from_behind * from_behind)) * tw_sat(day.sun_direction.y / SETTING_SUN);
    return (day.sun_irradiance * sun + SKY * light.ambient) * exp(-(here.medium.extinction + TINT) * (LEAST_PATH + WANDERING * thickness));
}

// Radiance for each unit of the sun's irradiance. The sun is so small that few of a pixel's facets mirror it. Trading
// most of the roughness for the sample's sparkle leaves the mean as it was, and breaks the sheen into sparks.
float tw_sun_glitter(TwSurfaceSample here, TwDaylight day) {
    // Far off, a pixel holds enough sparks to be even. These give the share that is traded, by doublings of a spark's size.
    const float MOST_TRADED = 0.88, TRADED_NEARBY = 1.3, LESS_A_DOUBLING = 0.16, SPARK_SIZE = 0.0125;
    const float BRIGHTEST_FACET = 2.0, SETTING_SUN = 0.01;
    float variance = here.variance + day.sun_variance;
    if (!tw_may_glitter(here.normal, variance, here.eye, day.sun_direction)) return 0.0;
    float traded = MOST_TRADED * here.variance * tw_sat(TRADED_NEARBY - LESS_A_DOUBLING * log2(1.0 + here.footprint / SPARK_SIZE));
    vec3 normal = normalize(here.normal - sqrt(traded) * vec3(here.sparkle.x, 0.0, here.sparkle.y));
    // A facet seen edge-on holds little of the pixel, however bright it is.
    float share = max(dot(normal, here.eye), 0.0) / max(dot(here.seen_normal, here.eye), 1e-3);
    return tw_glitter(normal, variance - traded, here.eye, day.sun_direction) * min(mix(1.0, share, traded / variance), BRIGHTEST_FACET)
         * tw_sat(1.0 + day.sun_direction.y / SETTING_SUN);
}

// What water of this depth gives off. An even glow would hide the waves, so a slope that faces the eye is brighter, as
// the middle of the sun's disc is, and one that faces away is as much darker.
vec3 tw_surface_emission(TwSurfaceSample here, float depth) {
    const float GAIN_A_SLOPE = 3.0, MOST_GAIN = 0.8;
    float gain = clamp(GAIN_A_SLOPE * dot(here.normal.xz, here.eye.xz), -MOST_GAIN, MOST_GAIN);
    return (1.0 + gain) * tw_emitted(here.medium, here.dye, depth);
}

// `emitted` is the radiance that the water under it gives off.
vec3 tw_foam_radiance(TwSurfaceSample here, TwDaylight day, TwIncidentLight light, vec3 emitted) {
    // Light wraps round inside foam, so this share of it goes by the sun's height, up to a sine of the second.
    const float WRAPPED = 0.3, HIGH_SUN = 2.0 / 3.0;
    // In a shadow, the sunlit water all about still lights it.
    const float IN_SHADOW = 0.35;
    // On a thin lip it is lit from both sides.
    float facing = tw_sat(mix(dot(here.normal, day.sun_direction), tw_sat(day.sun_direction.y / HIGH_SUN), max(WRAPPED, TW_SHORE ? here.thinness : 0.0)));
    vec3 sun = day.sun_irradiance * (mix(IN_SHADOW, 1.0, light.sunlit) * facing * here.foam.relief);
    vec3 reflected = here.foam.albedo * (light.ambient + (sun + light.local.from_above) / TW_PI);
    return here.dye.foam_colour * (reflected + TW_FOAM_TRANSMITTANCE * (light.local.from_below / TW_PI + emitted));
}

// White water that reaches the bed lifts a cloud of sand, which is seen through this many metres of the medium.
vec3 tw_with_stirred_sand(TwSurfaceSample here, vec3 upwelling, vec3 irradiance) {
    const float COVERING = 0.7, DEEPEST = 4.0, CLOUD_A_BUBBLE = 2.2, THICKEST = 0.75;
    const vec3 SAND = vec3(0.36, 0.3, 0.19);
    float cloud = min(CLOUD_A_BUBBLE * here.foam.bubbles, THICKEST) * tw_smoothstep(0.0, 1.0, 1.0 - here.water_depth / DEEPEST);
    return mix(upwelling, SAND / TW_PI * irradiance * exp(-COVERING * here.medium.extinction), cloud);
}

// Light spreads under the waves of clear water, but mud sends it back from where it came in, so its slopes are shaded.
float tw_turbid_relief(TwSurfaceSample here, TwDaylight day) {
    // Between these extinctions, in 1/m, light stops within the width of a wavelet.
    const vec2 TURBID = vec2(1.5, 6.0);
    const float LOWEST_SUN = 0.3;
    float gain = (max(dot(here.normal, day.sun_direction), 0.0) - day.sun_direction.y) / max(day.sun_direction.y, LOWEST_SUN);
    return 1.0 + gain * tw_sat((here.medium.extinction.g - TURBID.x) / (TURBID.y - TURBID.x));
}

TwLitSample tw_light_from_above(TwSurfaceSample here, TwBeneath beneath, TwDaylight day, TwIncidentLight light) {
    // Light spreads sideways in water, so a shadow on it is never black.
    const float IN_SHADOW = 0.4;
    // Shallower water than this has too little body to glow.
    const float GLOWING_DEPTH = 1.0 / 0.7;
    vec3 irradiance = tw_skylight_in_water(light.ambient) + tw_sunlight_in_water(day) * mix(IN_SHADOW, 1.0, light.sunlit * tw_turbid_relief(here, day)) + light.local.from_above;
    vec3 upwelling = beneath.transmittance * light.bed + beneath.scattering * irradiance + TW_LEAVING_WATER * light.local.glow
                   + tw_subsurface_scattering(here, day, light) * tw_sat(beneath.depth / GLOWING_DEPTH);
    if (TW_SHORE && here.foam.bubbles > 0.0) upwelling = tw_with_stirred_sand(here, upwelling, irradiance);
    float reflectance = tw_fresnel(tw_sat(dot(here.seen_normal, here.eye)), TW_WATER_INDEX);
    float glittering = light.sunlit;
    [[dont_flatten]] if (TW_SHORE && here.thinness + here.shelter > 0.0) {
        // In a tube, what the water mirrors is the glow of the lip.
        const float OF_THE_LIP = 0.5, LIP_THICKNESS = 1.0, IN_A_TUBE = 0.5, NO_GLITTER = 0.3;
        vec3 through = tw_through_a_breaker(here, day, light, -TW_THIN_WATER * log(max(here.thinness, 1e-3)));
        upwelling = mix(upwelling * mix(1.0, IN_A_TUBE, here.shelter), through, here.thinness);
        upwelling = mix(upwelling, OF_THE_LIP * tw_through_a_breaker(here, day, light, LIP_THICKNESS), here.shelter * reflectance);
        reflectance *= 1.0 - here.shelter;
        glittering *= here.normal.y > 0.0 ? tw_sat(1.0 - here.shelter / NO_GLITTER) : 0.0;
        here.foam.relief *= 1.0 - here.shelter * (1.0 - here.thinness);
    }
    vec3 glitter = day.sun_irradiance * (glittering * tw_sun_glitter(here, day)) + light.local.glitter;
    vec3 emitted = vec3(0.0);
    [[dont_flatten]] if (here.dye.emission != vec3(0.0)) emitted = tw_surface_emission(here, beneath.depth);
    vec3 water = (upwelling + emitted) * (1.0 - reflectance) + glitter * tw_square(1.0 - here.foam.bubbles);
    return TwLitSample(mix(water, tw_foam_radiance(here, day, light, emitted), here.foam.cover), reflectance * (1.0 - here.foam.cover));
}

// Ground at a height over the still level, darkened by `strength` where the swash has wetted it, and glossy where that
// has only just left. The eye's ray comes in `direction`, and the ground would mirror `sky`.
vec3 tw_wet_ground(vec3 colour, TwSurf surf, float height, vec3 direction, vec3 sky, float strength) {
    // Only the ground itself, within these metres of the shore's map, and not what stands on it or floats over it.
    const vec2 OFF_THE_GROUND = vec2(0.25, 0.5);
    const float GLOSSY_FROM = 1.2 / 2.2, FULLY_GLOSSY = 0.4, GRAIN_SLOPE = 0.1;
    float on_ground = tw_sat((OFF_THE_GROUND.y - abs(height + surf.depth)) / (OFF_THE_GROUND.y - OFF_THE_GROUND.x));
    float wet = tw_wetness(surf, height) * on_ground * tw_sat(1.0 + height);
    float gloss = tw_square(tw_sat((wet - GLOSSY_FROM) / (1.0 - GLOSSY_FROM))) * tw_fresnel(tw_sat(GRAIN_SLOPE - direction.y), TW_WATER_INDEX);
    return mix(colour * (1.0 - strength * wet), sky, gloss * tw_sat(strength / FULLY_GLOSSY));
}

#endif
