// The piece of surface that a pixel sees.
#include "inputs.glsl"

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

    float pixel = length((view.ray_origin[1] + eye_depth * view.ray_direction[1]).xyz);
    // The faces of waves are seen less obliquely than the still level is.
    float grazing = min(abs(here.eye.y) + min(0.06, look.wave_height / (abs(eye_depth) + 1.0)) + 1e-4, 1.0);
    vec2 along = here.eye.xz * (pixel / grazing);
    here.footprint = pixel * inversesqrt(grazing);

    // Gusts roughen the water in drifting patches and leave slicks between them.
    float level;
    float gust = 2.0 * pattern(2, here.position.xz, here.footprint, level).g - 1.0;
    vec4 weights = 1.0 + look.gusts * gust * vec4(0.0, 0.1, 0.45, 0.8);
    TwSlope slope = tw_sea_slope(wave_maps, sea, here.rest, tw_sea_warp(sea, here.position.xz), pixel, along, weights);

    here.normal = normalize(vec3(-slope.mean.x, 1.0, -slope.mean.y)) * (from_below ? -1.0 : 1.0);
    here.variance = slope.variance;
    here.seen_normal = lean_to_eye(here.normal, here.eye, slope.variance);
    // Short waves break mostly where they ride long ones.
    float riding = tw_sat(0.6 + 1.2 * here.height / look.wave_height + 0.4 * gust);
    here.whitecap = slope.foam.x * (0.8 + slope.foam.y) + slope.foam.y * riding * (0.7 + slope.foam.z);
    return here;
}
