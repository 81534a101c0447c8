// The piece of surface that a pixel sees.
#include "inputs.glsl"
#include "disturbance.glsl"

struct Patch {
    vec3 position;
    float eye_depth;
    // Where this water would be if the sea were still. Foam is fixed to that, so it rides the waves.
    vec2 rest;
    // Above the still level.
    float height;
    // Unit vector to the eye.
    vec3 eye;
    // The mean normal, on the eye's side.
    vec3 normal;
    // The mean normal of the facets that the eye can see, which lean towards it.
    vec3 seen_normal;
    // The mean square slope of the waves that are too small to see.
    float variance;
    // The side of a square as large as the pixel's footprint.
    float footprint;
    // Whitecap history, from 0 to about 1.
    float whitecap;
    TwSurf surf;
    // As in Disturbance.
    vec3 wash;
    // What the shore and the gusts leave of each cascade.
    vec4 weights;
    // The height of the waves about here, from trough to crest.
    float wave_height;
};

// Of normally distributed slopes, a slanting view sees more of those that face it. This is the mean
// of what it sees, within a few percent, and it also turns a back-facing normal round.
vec3 lean_to_eye(vec3 normal, vec3 eye, float variance) {
    float facing = dot(normal, eye);
    float across = max(1.0 - facing * facing, 1e-6);
    float seen = min(0.5 * (facing + sqrt(facing * facing + TW_PI * variance * across)), 1.0);
    return eye * seen + (normal - eye * facing) * sqrt((1.0 - seen * seen) / across);
}

Patch patch_at(TwRay ray, float eye_depth, vec4 water, bool from_below) {
    Patch here;
    here.position = tw_along(ray, eye_depth);
    here.eye_depth = eye_depth;
    here.rest = here.position.xz - water.xz;
    here.height = water.y;
    here.eye = -normalize(ray.direction);

    float pixel = pixel_width(eye_depth);
    // The faces of waves are seen less obliquely than the still level is.
    float grazing = min(abs(here.eye.y) + min(0.06, look.wave_height / (abs(eye_depth) + 1.0)) + 1e-4, 1.0);
    vec2 along = here.eye.xz * (pixel / grazing);
    here.footprint = pixel * inversesqrt(grazing);

    // Gusts roughen the water in drifting patches and leave slicks between them.
    float level;
    float gust = 2.0 * pattern(GUSTS, here.position.xz, here.footprint, level).g - 1.0;
    TwSurf surf = surf_at(here.position.xz);
    here.weights = surf.weights * (1.0 + look.gusts * gust * vec4(0.0, 0.1, 0.45, 0.8));
    Disturbance stirred = disturbance_at(here.position.xz, pixel, along, here.footprint);
    here.weights *= stirred.weights;
    TwSlope slope = body_slope(here.rest, tw_sea_warp(sea, here.position.xz), pixel, along, here.weights);
    here.surf = surf;
    here.wave_height = max(look.wave_height * max(surf.weights.x, 0.5 * surf.weights.y), max(1.3 * surf.height, 0.01));
    if (HAS_SHORE && surf.height + surf.run_up + surf.breaking > 0.0) {
        slope.mean += tw_surf_slope(surf, here.footprint);
        // Broken water is rough, and its foam surges in with each wave and back out.
        slope.variance += 0.012 * surf.breaking;
        vec2 heading = surf.wave_vector * inversesqrt(dot(surf.wave_vector, surf.wave_vector) + 1e-4);
        here.rest -= heading * ((0.8 * surf.height + 4.0 * surf.run_up) * sin(TW_TAU * (surf.age - 0.05)) + here.height * surf.breaking);
    }
    slope.mean += stirred.slope;
    slope.variance += stirred.variance;
    here.wash = stirred.wash;
    // Close up, the ripples that the maps are too coarse for are drawn instead of being roughness.
    float closeness = tw_sat(2.0 - 2.0 * here.footprint * sea.cascades[3].w);
    if (closeness > 0.0) {
        float drawn = 0.85 * closeness * sea.ripple_variance * here.weights.w * here.weights.w;
        slope.mean += sqrt(drawn) * body_ripples(here.rest, max(0.6 * here.footprint, 0.003));
        slope.variance -= drawn;
    }

    here.normal = normalize(vec3(-slope.mean.x, 1.0, -slope.mean.y)) * (from_below ? -1.0 : 1.0);
    here.variance = slope.variance;
    here.seen_normal = lean_to_eye(here.normal, here.eye, slope.variance);
    // Short waves break mostly where they ride long ones.
    float riding = tw_sat(0.55 + 1.6 * here.height / here.wave_height + 0.45 * gust);
    here.whitecap = slope.foam.x * (0.95 + slope.foam.y) + slope.foam.y * riding * (0.75 + slope.foam.z);
    here.whitecap *= surf.weights.y * surf.weights.y;
    return here;
}
