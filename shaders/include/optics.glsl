// How light crosses the water's surface and fades beneath it.
#ifndef TW_OPTICS_GLSL
#define TW_OPTICS_GLSL
#include "maths.glsl"

const float TW_WATER_INDEX = 1.333;

// The exact reflectance for unpolarised light. `index` is the far side's over the near side's.
float tw_fresnel(float cosine, float index) {
    float g = sqrt(max(index * index - 1.0 + cosine * cosine, 0.0));
    // The guards keep a grazing ray at the critical angle from giving 0 / 0.
    float across = (g - cosine) / max(g + cosine, 1e-6);
    float along = (cosine * (g + cosine) - 1.0) / (cosine * (g - cosine) + 1.0 + 1e-7);
    return g > 0.0 ? 0.5 * across * across * (1.0 + along * along) : 1.0;
}

// What a body of water does to light, per metre.
struct TwMedium {
    // Absorption plus scattering.
    vec3 extinction;
    // Metres that daylight travels for each metre that it sinks.
    float light_path;
    // 4 pi times the share of light that a metre scatters straight back into a steradian.
    vec3 scattering;
    // Light that is scattered many times looks the same from every side. It does so up to this far from straight back, in
    // 1 + the cosine. 0 is single scattering.
    float diffusion;
};

// From here, diffusion covers every ray that comes in from the air.
const float TW_LEAST_DIFFUSION = 0.34;
// With single scattering, light that is only nudged aside still lights the scene, but no longer draws it. So under water,
// outlines fade this many times sooner than scattering alone would have it.
const float TW_VEILING = 4.0;

// The colours of a water that do not come of scattering.
struct TwDye {
    // The radiance that deep water gives off by itself, as seen from the air.
    vec3 emission;
    // Multiplies the light of its foam.
    vec3 foam_colour;
};

const TwDye TW_NO_DYE = TwDye(vec3(0.0), vec3(1.0));

TwDye tw_mix_dyes(TwDye dye, TwDye other, float share) {
    return TwDye(mix(dye.emission, other.emission, share), mix(dye.foam_colour, other.foam_colour, share));
}

// What `distance` metres of water give off, as seen from the air. Under water it is the index squared times as much.
vec3 tw_emitted(TwMedium medium, TwDye dye, float distance) {
    return dye.emission * (1.0 - exp(-medium.extinction * distance));
}

const TwMedium TW_NO_MEDIUM = TwMedium(vec3(0.0), 1.0, vec3(0.0), 0.0);

// Between two waters, by even ratios. Stirred in evenly, a few percent of mud would hide all the rest.
TwMedium tw_mix_media(TwMedium medium, TwMedium other, float share) {
    const float LEAST = 1e-6;
    vec3 extinction = exp2(mix(log2(medium.extinction + LEAST), log2(other.extinction + LEAST), share));
    vec3 scattering = exp2(mix(log2(medium.scattering + LEAST), log2(other.scattering + LEAST), share));
    return TwMedium(extinction, medium.light_path, scattering, mix(medium.diffusion, other.diffusion, share));
}

// The share of daylight that reaches a depth.
vec3 tw_daylight(TwMedium medium, float depth) {
    return exp(-medium.extinction * medium.light_path * max(depth, 0.0));
}

// How many times more light is scattered at an angle with this cosine to its way than straight back.
float tw_forward_scattering(TwMedium medium, float cosine) {
    // Diffusion takes away more than there is, as a slanting ray also stays in brighter water.
    const float DOUBLINGS_TO_THE_SIDE = 1.9, FLATTENING = 2.77;
    return exp2(DOUBLINGS_TO_THE_SIDE * (1.0 + cosine) - FLATTENING * min(1.0 + cosine, medium.diffusion));
}

// The light that the water itself sends back along a ray, for each unit of irradiance on the
// surface. The ray starts at `depth`, climbs `rise` a metre, and runs for `distance`.
vec3 tw_water_glow(TwMedium medium, float depth, float rise, float distance) {
    // Straight up, the daylight grows as fast as the view fades, and the closed form is 0 / 0.
    float fading = 1.0 - medium.light_path * rise;
    fading = abs(fading) < 0.01 ? 0.01 : fading;
    float start = medium.light_path * max(depth, 0.0);
    vec3 gathered = exp(-medium.extinction * start) - exp(-medium.extinction * max(start + fading * distance, 0.0));
    return tw_forward_scattering(medium, rise) * medium.scattering / (4.0 * TW_PI) * gathered / (max(medium.extinction, 1e-6) * fading);
}

// The share of a lit thing's colour that is left at the start of such a ray, with the daylight's way down to it.
vec3 tw_transmittance(TwMedium medium, float depth, float rise, float distance) {
    return exp(-medium.extinction * (medium.light_path * max(depth - rise * distance, 0.0) + distance));
}

// A colour seen through water, for a host's own transparent objects. `irradiance` is the daylight
// on the surface, and the ray is as for tw_water_glow.
vec3 tw_underwater_fog(TwMedium medium, vec3 colour, vec3 irradiance, float depth, float rise, float distance) {
    return colour * tw_transmittance(medium, depth, rise, distance) + irradiance * tw_water_glow(medium, depth, rise, distance);
}

// Smith's masking for normally distributed slopes, in Walter's fit (2007).
float tw_wave_masking(float cosine, float slope_variance) {
    float a = min(cosine * inversesqrt(max(slope_variance * (1.0 - cosine * cosine), 1e-12)), 1.6);
    return max((1.0 - 1.259 * a + 0.396 * a * a) / (3.535 * a + 2.181 * a * a), 0.0);
}

// Radiance towards `eye` for each unit of irradiance from `light`, off facets whose slopes are
// normally distributed about `normal` (Cox and Munk 1954; Ross, Dion and Potvin 2005).
float tw_glitter(vec3 normal, float slope_variance, vec3 eye, vec3 light) {
    vec3 between = eye + light;
    vec3 facet = between * inversesqrt(max(dot(between, between), 1e-12));
    float tilt = tw_square(max(dot(normal, facet), 1e-3));
    // The cross product keeps its precision where 1 - cos^2 would have none: on a mirror.
    vec3 off = cross(normal, facet);
    float facets = exp(-dot(off, off) / (tilt * slope_variance)) / (TW_PI * slope_variance * tilt * tilt);
    float seen = max(dot(normal, eye), 1e-3), lit = max(dot(normal, light), 1e-5);
    float unmasked = 1.0 / (1.0 + tw_wave_masking(seen, slope_variance) + tw_wave_masking(lit, slope_variance));
    return tw_fresnel(tw_sat(dot(eye, facet)), TW_WATER_INDEX) * facets * unmasked / (4.0 * seen);
}

#endif
