// Fills a surface sample, but for its foam, which whitewater.glsl adds.
#ifndef TW_MATERIAL_GLSL
#define TW_MATERIAL_GLSL
#include "curl.glsl"
#include "foam.glsl"
#include "surface.glsl"

// From WaterSettings in Rust, and the weather.
struct TwMaterial {
    TwPatterns patterns;
    // The sea's.
    TwMedium medium;
    TwDye dye;
    TwShoreFoam shore_foam;
    // Sparkle and the foam's relief are worked out for this one light.
    vec3 sun_direction;
    // The slope variance that spreads a point as wide as the sun's disc.
    float sun_variance;
    vec3 hidden_bed;
    float refraction;
    float gusts;
    float crest_glow;
    float wet_ground;
    // The sea's significant height.
    float wave_height;
    // From 0 to 1 as the wind grows strong enough to keep streaks on the whole sea.
    float gale;
    // What is left of the streaks that lie along the wind as it was before a change.
    float old_streaks;
    // The share of the open sea under whitecaps.
    float whitecap_cover;
};

// What foam is made from.
struct TwFoamSources {
    // Foam is fixed to this point of the still water, so it rides the waves.
    vec2 anchor;
    // As from tw_boil.
    vec2 boil;
    // Whitecap history, from 0 to about 1.
    float whitecap;
    // The density of the foam on a breaker's lip.
    float lip;
    TwDetail detail;
};

// The height of the waves about a point, from trough to crest.
float tw_local_wave_height(float significant_height, TwSurf surf) {
    const float SECOND_CASCADE = 0.5, SURF = 1.3, LEAST = 0.01;
    return max(significant_height * max(surf.weights.x, SECOND_CASCADE * surf.weights.y), max(SURF * surf.height, LEAST));
}

// Foam on broken water surges in with each wave and back out.
vec2 tw_surge(TwSurf surf, float height) {
    const float OF_HEIGHT = 0.8, OF_RUN_UP = 4.0, LAG = 0.05;
    vec2 heading = surf.wave_vector * inversesqrt(dot(surf.wave_vector, surf.wave_vector) + 1e-4);
    return heading * ((OF_HEIGHT * surf.height + OF_RUN_UP * surf.run_up) * sin(TW_TAU * (surf.age - LAG)) + height * surf.breaking);
}

// Short waves break mostly where they ride long ones, and in gusts. `height` is in local wave heights.
float tw_whitecap(TwDetail detail, float height, float gust) {
    const float RIDING_AT_REST = 0.55, RIDING_A_HEIGHT = 1.6, RIDING_A_GUST = 0.45;
    // What a cascade's whitecap is worth where the next shorter one has none.
    const vec2 ALONE = vec2(0.95, 0.75);
    // Gusts vary the long waves' too, so that a tile's largest whitecap is not the same in every patch.
    const float LONG_A_GUST = 0.4;
    float riding = tw_sat(RIDING_AT_REST + RIDING_A_HEIGHT * height + RIDING_A_GUST * gust);
    vec2 whitecaps = detail.whitecaps.xy * (ALONE + detail.whitecaps.yz);
    return ((1.0 + LONG_A_GUST * gust) * whitecaps.x + riding * whitecaps.y) * tw_square(detail.surf.weights.y);
}

// The curl at a sample that is `height` over the still level. `slope` is the face's along its heading, and `eye` is in its section.
TwCurl tw_sample_curl(
    sampler2DArray maps[TW_SURFACE_MAPS], sampler2D foam_texture, TwSurface surface, TwMaterial material, TwSurf surf,
    vec2 point, vec2 rest, float height, float slope, vec2 eye, float pixel_width
) {
    // In heights: no lip is further from its crest, or worth drawing if it is smaller.
    const float LIP_REACH = 1.7, LEAST_LIP = 0.005;
    const vec4 STREAK_WEIGHTS = vec4(0.8, 0.8, 0.5, 0.5);
    TwBreaker breaker = surf.breaker;
    if (abs(breaker.ahead) > TW_BACK * breaker.size) return tw_face_curl(breaker, -breaker.size, slope, 0.0);
    height -= tw_sea_displacement(maps[TW_WAVE_MAPS], surface.sea, rest, tw_sea_warp(surface.sea, point), 0.0, vec4(surf.weights.xyz, 0.0)).y;
    float over_crest = height - tw_crest_height(surf, 0.0), lip_size = tw_drawn_lip_size(surface, breaker, 0.0);
    vec2 anchor = tw_streak_anchor(breaker, point, over_crest);
    TwPattern coarse = tw_pattern(foam_texture, material.patterns, TW_COARSE_FOAM, anchor, pixel_width);
    TwPattern fine = tw_pattern(foam_texture, material.patterns, TW_FINE_FOAM, anchor, pixel_width);
    float streaks = dot(STREAK_WEIGHTS, vec4(coarse.broad, coarse.lumps, fine.lumps, fine.lace) - 0.5);
    TwCurl curl = tw_face_curl(breaker, over_crest, slope, streaks);
    if (lip_size > LEAST_LIP * breaker.size && abs(breaker.ahead) < LIP_REACH * breaker.size) {
        vec2 sun = vec2(dot(material.sun_direction.xz, breaker.heading), material.sun_direction.y);
        tw_add_lip(breaker, lip_size, over_crest, height - tw_surf_height(surf, surf.age, 0.0), streaks, eye, sun, curl);
    }
    return curl;
}

// The water at a hit, for a pixel that is `pixel_width` wide there.
TwSurfaceSample tw_surface_sample(
    sampler2DArray maps[TW_SURFACE_MAPS], sampler2D foam_texture, TwSurface surface, TwMaterial material, TwBody body,
    TwRay ray, TwHit hit, float pixel_width, out TwFoamSources sources
) {
    // Gusts roughen the short waves in drifting patches, and leave slicks between them.
    const vec4 GUSTINESS = vec4(0.0, 0.1, 0.45, 0.8);
    // Close up, this share of the ripples that the maps are too coarse for is drawn instead of being roughness.
    const float DRAWN_RIPPLES = 0.85;
    // Those ripples and sparkles are this many footprints wide, and the ripples at least so many metres.
    const float RIPPLE_SIZE = 0.6, SPARKLE_SIZE = 0.4, LEAST_RIPPLE = 0.003;
    const float LENSING = 2.5;
    const float CREST_AT_REST = 0.15, CREST_A_HEIGHT = 1.1;
    // Ripples are too low to be seen through; a wave of this many metres is not.
    const float TRANSLUCENT_HEIGHT = 1.0 / 0.45;

    TwSurfaceSample here;
    here.position = tw_along(ray, hit.eye_depth);
    here.eye_depth = hit.eye_depth;
    here.eye = -normalize(ray.direction);
    here.medium = body.medium;
    here.dye = body.dye;
    here.foam = TwFoam(0.0, 0.0, 0.0, 0.0);
    float curvature = TW_CURVED ? surface.sea.curvature : 0.0;
    float grazing = tw_grazing(tw_planet_direction(curvature, here.position.xz, here.eye), hit.eye_depth, material.wave_height);
    vec2 point = here.position.xz, rest = point - hit.displacement.xz;

    TwSurf surf = tw_body_surf(maps[TW_SHORE_MAPS], surface.sea, body, point, hit.may_plunge);
    vec2 surf_slope = surf.height + surf.run_up > 0.0 ? tw_surf_slope(surf, pixel_width * inversesqrt(grazing)) : vec2(0.0);
    TwCurl curl = TW_NO_CURL;
    vec2 heading = surf.breaker.heading;
    if (surf.breaker.share > 0.0) {
        vec2 eye = vec2(dot(here.eye.xz, heading), here.eye.y) * (hit.from_below ? -1.0 : 1.0);
        float height = here.position.y + tw_planet_drop(curvature, point) - body.level;
        curl = tw_sample_curl(maps, foam_texture, surface, material, surf, point, rest, height, dot(surf_slope, heading), eye, pixel_width);
        surf_slope = vec2(0.0);
        rest += (1.0 - surf.roller) * curl.unrolled * heading;
        grazing = mix(grazing, max(abs(dot(curl.normal, eye)), grazing), surf.breaker.share * abs(curl.normal.x));
    }
    here.shelter = curl.shelter;
    here.footprint = pixel_width * inversesqrt(grazing);
    TwFootprint footprint = TwFootprint(point, pixel_width, here.eye.xz * (pixel_width / grazing), here.footprint);
    TwWarp warp = tw_sea_warp(surface.sea, point);
    float gust = tw_gust(foam_texture, material.patterns, warp, point, here.footprint);
    TwDetail detail = tw_detail_on_surf(maps, surface, body, surf, footprint, rest, 1.0 + material.gusts * gust * GUSTINESS);
    float rise = hit.displacement.y - body.lift;
    if (surf.height + surf.run_up + surf.breaking > 0.0) rest -= tw_surge(surf, rise);
    // Ripples, sparkles and foam tile too. On a river the warp would change their speed.
    if (!body.flowing || !body.inland) rest += warp.shift + warp.drift;

    float closeness = tw_sat(2.0 - 2.0 * here.footprint * surface.sea.cascades[3].w);
    if (closeness > 0.0) {
        float drawn = DRAWN_RIPPLES * closeness * surface.sea.ripple_variance * tw_square(detail.weights.w);
        detail.slope += sqrt(drawn) * tw_body_ripples(maps[TW_WAVE_MAPS], surface.sea, body, rest, max(RIPPLE_SIZE * here.footprint, LEAST_RIPPLE));
        detail.variance -= drawn;
    }
    detail.slope += surf_slope - curvature * point;
    here.normal = normalize(vec3(-detail.slope.x, 1.0, -detail.slope.y)) * (hit.from_below ? -1.0 : 1.0);
    if (TW_SHORE) here.normal = tw_curled_normal(here.normal, heading, curl.normal);
    // Ripples are lenses, which gather the light that comes through.
    here.thinness = curl.thinness > 0.0 ? pow(curl.thinness, exp2(clamp(LENSING * dot(detail.slope, heading), -1.0, 1.0))) : 0.0;
    here.variance = detail.variance;
    here.seen_normal = tw_seen_normal(here.normal, here.eye, here.variance);
    here.sparkle = vec2(0.0);
    if (tw_may_glitter(here.normal, here.variance + material.sun_variance, here.eye, material.sun_direction)) {
        here.sparkle = tw_body_ripples(maps[TW_WAVE_MAPS], surface.sea, body, rest, SPARKLE_SIZE * here.footprint);
    }

    float wave_height = tw_local_wave_height(material.wave_height, surf), height = rise / wave_height;
    here.crest = tw_sat(CREST_AT_REST + CREST_A_HEIGHT * height);
    here.translucency = material.crest_glow * tw_sat(wave_height / TRANSLUCENT_HEIGHT);
    here.ripple_weights = detail.weights.zw;
    here.water_depth = max(surf.depth + hit.displacement.y, 0.0);
    if (body.shallow.presence > 0.0) here.water_depth = body.shallow.depth;
    sources = TwFoamSources(rest, surf.roller > 0.0 ? tw_boil(surface.sea.shore, surf, point) : vec2(0.0), tw_whitecap(detail, height, gust), curl.foam, detail);
    return here;
}

#endif
