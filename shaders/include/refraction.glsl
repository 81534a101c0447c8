// What lies beneath a sample that is seen from the air.
#ifndef TW_REFRACTION_GLSL
#define TW_REFRACTION_GLSL
#include "sample.glsl"

// Water this deep shows nothing of its bed.
const float TW_DEEP = 1e4;
// Radiance thins by the index squared as it leaves the water.
const float TW_LEAVING_WATER = 1.0 / (TW_WATER_INDEX * TW_WATER_INDEX);

// What the refracted ray meets in the host's picture.
struct TwBed {
    ivec2 pixel;
    vec3 position;
    // Under the surface.
    float depth;
};

// The radiance that comes up through the surface is transmittance * the bed's + scattering * the irradiance under it.
struct TwBeneath {
    vec3 transmittance;
    vec3 scattering;
    // Of the bed, whether or not the host's picture shows it.
    float depth;
};

vec3 tw_refracted(TwSurfaceSample here) {
    return refract(-here.eye, here.seen_normal, 1.0 / TW_WATER_INDEX);
}

// Shortens a shift across the screen smoothly, to at most `share` of its height.
vec2 tw_limited_shift(TwView view, vec2 shift, float share) {
    float most = share * float(view.size.y), pixels = length(shift);
    // A point in the eye's own plane has no pixel.
    return tw_is_finite(pixels) && pixels < 1e6 ? shift * most / (most + pixels) : vec2(0.0);
}

// The host's picture holds straight rays, so refraction can only be a shift across it. The bend of a flat surface is
// kept short, since a long one would fetch from behind other things; it still squashes hulls and rocks as real water
// does. `depth` is that of what the straight ray meets.
ivec2 tw_refracted_pixel(TwView view, ivec2 pixel, TwSurfaceSample here, float depth, float strength) {
    const float DEEPEST_BEND = 3.0, LEAST_DIVE = 0.3;
    const vec3 WAVE_BEND = vec3(1.3, 0.5, 1.3);
    // Shares of the screen: the longest shifts, and the margin in which the first dies away.
    const float MOST_BY_LEVEL = 0.03, MOST_BY_WAVES = 0.05, MARGIN = 1.0 / 12.0;

    float reach = strength * clamp(depth, 0.0, DEEPEST_BEND);
    vec3 level_bend = refract(-here.eye, vec3(0.0, 1.0, 0.0), 1.0 / TW_WATER_INDEX);
    vec3 on_bed = here.position + level_bend * reach / max(-level_bend.y, LEAST_DIVE);
    vec2 level_pixel = tw_project(view, on_bed).xy;
    vec2 by_waves = tw_project(view, on_bed + (tw_refracted(here) - level_bend) * WAVE_BEND * reach).xy - level_pixel;
    vec2 inset = min(vec2(pixel - view.corner), vec2(view.corner + view.size - pixel)) / float(view.size.y);
    vec2 shift = tw_limited_shift(view, level_pixel - vec2(pixel) - 0.5, MOST_BY_LEVEL) * min(inset / MARGIN, 1.0)
               + tw_limited_shift(view, by_waves, MOST_BY_WAVES);
    return tw_clamp_pixel(view, pixel + ivec2(round(shift)));
}

// For a bed at `depth` in the host's picture. `hidden_bed` is the albedo of one that the picture does not show.
TwBeneath tw_beneath(TwSurfaceSample here, float depth, vec3 hidden_bed) {
    const float LEAST_DIVE = 0.2;
    // A bright bed wins back some of what leaving loses, from light that the surface turns down again.
    const float FROM_BED = 0.72;
    // A bed that falls away more steeply than the straight ray is not in the host's picture, though the refracted ray
    // would meet it. The shore's map still knows how deep it lies. These are in metres, but for the slack.
    const float MAP_SLACK = 1.25;
    const vec2 HIDING = vec2(0.6, 3.0), MAP_FADING = vec2(20.0, 35.0), DIMMING = vec2(8.0, 30.0);
    // Bubbles send this share of the light back, from this many metres of water in all.
    const float BUBBLE_ALBEDO = 0.36, BUBBLE_PATH = 2.2;

    float mapped = MAP_SLACK * here.water_depth;
    float hidden = tw_smoothstep(HIDING.x, HIDING.y, depth - mapped) * (1.0 - tw_smoothstep(MAP_FADING.x, MAP_FADING.y, here.water_depth));
    depth = 1.0 / mix(1.0 / max(depth, 1e-3), 1.0 / (mapped + HIDING.x), hidden);
    float dive = max(-tw_refracted(here).y, LEAST_DIVE);
    vec3 transmittance = FROM_BED * tw_transmittance(here.medium, 0.0, -dive, depth / dive);
    vec3 glow = TW_LEAVING_WATER * tw_water_glow(here.medium, 0.0, -dive, depth / dive);
    vec3 scattering = glow + transmittance * hidden_bed * (hidden / TW_PI * tw_sat((DIMMING.y - here.water_depth) / (DIMMING.y - DIMMING.x)));
    if (here.foam.bubbles > 0.0) {
        // Water that is too thick to show them keeps its own colour.
        scattering = mix(scattering, max(BUBBLE_ALBEDO / TW_PI * exp(-BUBBLE_PATH * here.medium.extinction), glow), here.foam.bubbles);
    }
    return TwBeneath(transmittance * ((1.0 - hidden) * (1.0 - here.foam.bubbles)), scattering, depth);
}

#endif
