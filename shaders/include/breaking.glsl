// How the surf breaks: it spills, plunges or surges, by the bed's slope and its own steepness, and then tumbles.
// src/sea/queries/breaker.rs is its twin.
#ifndef TW_BREAKING_GLSL
#define TW_BREAKING_GLSL
#include "shore.glsl"

// In m/s².
const float TW_GRAVITY = 9.81;

// A lip falls for 1.5 √(height / g), in which the crest travels this many heights.
const float TW_LIP_FALL = 1.7;

// The still water's depth at a point, or `otherwise` where the shore has none.
float tw_depth_or(sampler2DArray maps, TwShore shore, vec2 point, float otherwise) {
    TwShoreSite site = tw_shore_site(maps, shore, point);
    return mix(otherwise, shore.tide - tw_shore_ground(maps, shore, site).x, site.inside);
}

// Whether the wave plunges, and what its crest is doing. All of a cross-section goes by the depth under the crest.
void tw_add_breaker(sampler2DArray maps, TwShore shore, vec2 point, inout TwSurf surf) {
    // In heights, and metres more: a point goes by the crest within the first, and by itself beyond the second.
    const float BY_THE_CREST = 3.0, BY_ITSELF = 5.0, MARGIN = 2.0;
    // The bed's slope is taken over this many heights to seaward, and that margin.
    const float APPROACH = 3.0, LEAST_SLOPE = 0.005;
    // Waves lower than about this, in metres, spill whatever the slope.
    const float LOW = 0.4, TALL = 0.8;
    // Mead and Black (2001): the tube's length over its width on a bed of 1:X, and the range that they measured.
    const float ASPECT_OF_X = 0.065, ASPECT = 0.821, ROUNDEST = 1.4, FLATTEST = 3.4;
    // It starts to rear at the first stage, and is a plain bore again by the last.
    const float REARING = -2.5, REARED = -0.1, SETTLING = 2.4, SETTLED = 4.5;
    // Nor does it rear at a small share of its breaking height: under its crest, or at the point itself.
    const float FAR = 0.5, NEAR = 0.75, FAR_HERE = 0.35, NEAR_HERE = 0.5;
    // It turns white between these stages. Behind its crest, it is white only this far back from where the lip landed.
    const float WHITENING = 1.2, WHITE = 2.0, BACKWARDS = 0.9;
    const float SURGE_FOAM = 0.2;

    if (surf.unbroken <= 0.0) return;
    // By Green's law, a wave's height goes with the inverse fourth root of the depth. So this is the height at which it breaks.
    float size = surf.unbroken * pow(TW_BREAKING * max(surf.depth, TW_THINNEST_WATER) / surf.unbroken, 0.2);
    float able = tw_smoothstep(LOW, TALL, size) * tw_smoothstep(FAR_HERE, NEAR_HERE, size / (TW_BREAKING * max(surf.shallowest, TW_LEAST_SURF_DEPTH)));
    if (able == 0.0) return;

    float ahead = (round(surf.age) - surf.age) * tw_surf_wavelength(surf), approach = APPROACH * size + MARGIN;
    float back = ahead * tw_clear_of_neighbours(surf.age) * (1.0 - tw_smoothstep(BY_THE_CREST, BY_ITSELF, (abs(ahead) - MARGIN) / size));
    vec2 heading = tw_surf_heading(surf);
    float depth = tw_depth_or(maps, shore, point - back * heading, surf.depth);
    float slope = max((tw_depth_or(maps, shore, point - (back + approach) * heading, surf.depth) - depth) / approach, LEAST_SLOPE);
    float iribarren = slope * inversesqrt(shore.height * shore.deep_wavenumber / TW_TAU);
    float plunging = able * tw_smoothstep(1.0 - TW_KIND_BLEND, 1.0 + TW_KIND_BLEND, iribarren / TW_PLUNGING);
    if (plunging == 0.0) return;
    float surging = able * tw_smoothstep(1.0 - TW_KIND_BLEND, 1.0 + TW_KIND_BLEND, iribarren / TW_SURGING);
    plunging -= surging;

    float shallowest = max(depth - max(surf.depth - surf.shallowest, 0.0), 0.0), height = min(size, TW_BREAKING * shallowest);
    float fall = TW_LIP_FALL * size, stage = clamp((size / TW_BREAKING - shallowest) / (slope * fall), 2.0 * REARING, 2.0 * SETTLED);
    float share = plunging * (tw_smoothstep(REARING, REARED, stage) - tw_smoothstep(SETTLING, SETTLED, stage))
                * tw_smoothstep(FAR, NEAR, height / (TW_BREAKING * max(depth, TW_LEAST_SURF_DEPTH)));
    float roundness = 1.0 / clamp(ASPECT_OF_X / slope + ASPECT, ROUNDEST, FLATTEST);
    surf.breaker = TwBreaker(heading, ahead, size, mix(size, height, tw_caving(stage)), stage, roundness, share);
    float white = tw_smoothstep(WHITENING, WHITE, stage + min(back / fall + BACKWARDS, 0.0));
    surf.breaking *= mix(1.0, white, plunging) * mix(1.0, SURGE_FOAM, surging);
}

// In periods from the crest: where a roller starts, where it is whole, and where it subsides and has gone.
const float TW_ROLLER_TOE = -0.075, TW_ROLLER_WHOLE = -0.045, TW_ROLLER_SUBSIDING = 0.0, TW_ROLLER_GONE = 0.13;

// Broken water is heaped up on a bore's face and where a lip has landed, and lies flat again behind.
float tw_roller(TwSurf surf) {
    const float SPLASH_SPREAD = 3.0;
    float since = surf.age - round(surf.age);
    float roller = surf.breaking * (tw_smoothstep(TW_ROLLER_TOE, TW_ROLLER_WHOLE, since) - tw_smoothstep(TW_ROLLER_SUBSIDING, TW_ROLLER_GONE, since));
    TwBreaker breaker = surf.breaker;
    if (breaker.share == 0.0) return roller;
    return max(roller, breaker.share * tw_sat(SPLASH_SPREAD * tw_splash(breaker.ahead / breaker.size, breaker.stage)));
}

// Where a roller's billows are taken from.
vec2 tw_boil(TwShore shore, TwSurf surf, vec2 point) {
    // They are carried this many heights along as the face passes.
    const float CARRIED = 4.0;
    float passed = tw_smoothstep(TW_ROLLER_TOE, TW_ROLLER_GONE, surf.age - round(surf.age));
    return shore.billows_origin + point - tw_surf_heading(surf) * (CARRIED * surf.height * passed);
}

// What the billows add to tw_surf_height, but for those that are finer than `filter_width`.
float tw_billows_height(TwShore shore, TwSurf surf, vec2 point, float filter_width) {
    // A billow's height, as a share of the wave's and at most, for each size.
    const float LARGE = 0.13, HIGHEST_LARGE = 0.4, SMALL = 0.05, HIGHEST_SMALL = 0.1;
    vec2 heights = surf.roller * tw_resolved_billows(filter_width) * min(vec2(LARGE, SMALL) * surf.height, vec2(HIGHEST_LARGE, HIGHEST_SMALL));
    return heights.x > 0.0 ? dot(heights, tw_billows(tw_boil(shore, surf, point), surf.age)) : 0.0;
}

// tw_surf, with its breakers. Without `may_plunge`, the caller knows that none has a share of the shape there.
TwSurf tw_broken_surf(sampler2DArray maps, TwShore shore, vec2 point, bool may_plunge) {
    TwSurf surf = tw_surf(maps, shore, point);
    if (surf.height == 0.0 || !may_plunge && surf.breaking == 0.0) return surf;
    tw_add_breaker(maps, shore, point, surf);
    surf.roller = tw_roller(surf);
    return surf;
}

#endif
