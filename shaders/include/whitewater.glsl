// How much foam lies on a sample, and what it looks like. Each source gives a density, and a threshold of the foam
// texture's lace turns that into cover.
#ifndef TW_WHITEWATER_GLSL
#define TW_WHITEWATER_GLSL
#include "material.glsl"

// Less than this of every source is no foam at all.
const float TW_LEAST_FOAM = 0.01;

// As a whitecap's foam ages, the wind draws it out into streaks. `streaks` is their pattern.
float tw_whitecap_density(float whitecap, float gale, float streaks) {
    // History below the first leaves no streak, and it takes the second more to leave a whole one.
    const float FAINTEST = 0.01, FADING = 1.0 / 30.0;
    const float GALE_STREAKS = 0.4, STREAK_DENSITY = 1.3, BETWEEN_STREAKS = 0.45;
    const vec2 FRESH = vec2(0.35, 0.9);
    float old = sqrt(whitecap) * tw_sat((whitecap - FAINTEST) / FADING) + GALE_STREAKS * gale;
    return mix(STREAK_DENSITY * old * streaks + BETWEEN_STREAKS * whitecap, whitecap, tw_smoothstep(FRESH.x, FRESH.y, whitecap));
}

// Bands that roll in, a film over them, and a rim which hides the line where water meets land.
float tw_shore_density(TwShoreFoam foam, float depth, float noise) {
    const float BANDS = 0.7, RIM = 0.8, FILM = 0.22, RIM_DEPTH = 1.0 / 4.5;
    float mask = tw_shore_foam_mask(foam, depth);
    return max(BANDS * tw_shore_foam(foam, depth, noise), RIM * mask * tw_sat(1.0 - depth / RIM_DEPTH)) + FILM * mask;
}

// The lace is evenly distributed, so a threshold leaves about `density` of it. As mips flatten it the threshold
// softens, and the mean stays.
float tw_lace_cover(TwPattern coarse, TwPattern fine, float density, float rapids) {
    const vec2 LACE_WEIGHTS = vec2(0.8, 0.55);
    // Rapids are aerated right through, so their foam has no sharp holes.
    const float SOFTNESS = 0.08, SOFTNESS_A_LEVEL = 0.07, SOFTNESS_OF_RAPIDS = 0.27, MOST_SOFTNESS = 0.5;
    // A single layer of bubbles is mostly clear; it takes several to be white.
    const float OPACITY = 2.6, OPACITY_OF_GRAIN = 3.2, SOLID_DENSITY = 0.2;
    float excess = dot(LACE_WEIGHTS, vec2(coarse.lace, fine.lace) - 0.5) - 0.5 + density;
    float softness = clamp(SOFTNESS + SOFTNESS_A_LEVEL * coarse.level, mix(SOFTNESS, SOFTNESS_OF_RAPIDS, rapids), MOST_SOFTNESS);
    float thickness = tw_square(clamp(excess + softness, 0.0, 2.0 * softness)) / (4.0 * softness) + max(excess - softness, 0.0);
    return (1.0 - exp(-thickness * (OPACITY + OPACITY_OF_GRAIN * fine.grain))) * tw_sat(density / SOLID_DENSITY);
}

// Dense foam is heaped up, and darker in its hollows. `lumps` are the coarse and the fine heights, and `sunward_lumps`
// those a little towards the sun. Returns the albedo and the relief.
vec2 tw_foam_heaps(float density, vec2 lumps, vec2 sunward_lumps) {
    const vec2 HEAPING = vec2(0.4, 1.0 + 1.0 / 15.0);
    const vec2 HEIGHT_OF_LUMPS = vec2(0.6, 0.4), SHADE_OF_LUMPS = vec2(2.56, 0.96), RELIEF_RANGE = vec2(0.25, 1.25);
    const float ALBEDO = 0.92, HOLLOW_DARKENING = 0.3;
    float heaped = tw_sat((density - HEAPING.x) / (HEAPING.y - HEAPING.x));
    float hollow = heaped * (1.0 - dot(HEIGHT_OF_LUMPS, lumps)), shade = heaped * dot(SHADE_OF_LUMPS, sunward_lumps - lumps);
    return vec2(ALBEDO - HOLLOW_DARKENING * hollow, clamp(1.0 - shade, RELIEF_RANGE.x, RELIEF_RANGE.y));
}

// What a roller's billows do to the albedo, by hiding the sky from their creases, and to the relief, by their shadows.
vec2 tw_billow_shading(sampler2D image, TwMaterial material, TwFoamSources sources, vec2 lumps, float footprint) {
    const float SUNWARD_STEP = 0.15, RAGGEDNESS = 0.5;
    // A crease keeps this many times as much of the sun off as of the sky. No sun counts as lower than the last.
    const float SHADOW_OF_CREASES = 1.5, LOWEST_SUN = 0.3;
    const vec2 CREASES = vec2(0.2, 0.08), STEEPNESS = vec2(0.25, 0.06), RELIEF_RANGE = vec2(0.35, 1.3);
    // Froth is this many times finer than fine foam, and swings the albedo and the relief by these.
    const float FROTH_SCALE = 2.0;
    const vec2 FROTH = vec2(0.14, 0.75);
    TwSurf surf = sources.detail.surf;
    vec3 sun = material.sun_direction;
    vec2 uv = FROTH_SCALE * tw_pattern_uv(material.patterns, TW_FINE_FOAM, sources.anchor);
    TwPattern froth = tw_pattern_at(image, uv, log2(FROTH_SCALE * footprint) + material.patterns.levels[TW_FINE_FOAM]);
    vec2 resolved = surf.roller * tw_resolved_billows(footprint), at = sources.boil + RAGGEDNESS * (lumps - 0.5);
    vec2 billows = tw_billows(at, surf.age), rise = (tw_billows(at + SUNWARD_STEP * sun.xz, surf.age) - billows) / SUNWARD_STEP;
    vec2 sunk = clamp(0.5 - 0.5 * billows, 0.0, 1.0);
    float crease = dot(CREASES * resolved, sunk * sunk);
    float relief = 1.0 - dot(STEEPNESS * resolved, rise) / max(sun.y, LOWEST_SUN) - SHADOW_OF_CREASES * crease;
    return vec2(1.0 - crease, clamp(relief, RELIEF_RANGE.x, RELIEF_RANGE.y)) * (1.0 + surf.roller * FROTH * (froth.lumps + froth.grain - 1.0));
}

// The foam of whitecaps, shores, surf and rapids.
TwFoam tw_natural_foam(sampler2D image, TwMaterial material, TwBody body, TwFoamSources sources, float footprint, float shore_depth) {
    // The footprint is far longer than it is wide, so patterns are kept sharper.
    const float SHARPENING = 0.6;
    const float RAPIDS_DENSITY = 1.35, ROLLER_DENSITY = 1.7;
    // What a whitecap leaves behind is a film, not a heap, and so is a river's foam in slack water.
    const float FILM_CLEARNESS = 0.6, FILM_LEAD = 0.125;
    const vec2 FRESH_WHITECAP = vec2(0.3, 1.0), FRESH_RAPIDS = vec2(0.1, 0.6);
    // The density is multiplied by the first, and by these of the coarse lumps and of the broad noise.
    const vec3 PATCHINESS = vec3(0.55, 0.5, 0.4);
    // Where a pixel holds several whitecaps, their history is a mean, which the threshold would lose.
    const float DISTANT_COVER = 0.8, NEAREST_DISTANT = 0.1, DISTANT_FADING = 2.0 / 3.0;
    // Up to a footprint of this many metres they are still shapes, whose edges the streaks and the coarse noise tear.
    const float TORN_UNTIL = 12.0;
    const vec2 TORN = vec2(0.2, 0.7);
    const vec3 TEARING = vec3(0.1, 1.1, 0.7);
    const float SUNWARD_STEP = 0.12;
    // Water this deep holds all the bubbles that it can.
    const float BUBBLES = 0.5, BUBBLES_OF_RAPIDS = 0.4, BUBBLE_DEPTH = 2.0 / 3.0;

    // On the sea, a zone's foam takes the look of a river's from this much of it.
    const float STIRRED = 0.08;
    float rapids = body.inland && body.flowing ? 1.0 : tw_sat(body.flow.foam / STIRRED);
    TwSurf surf = sources.detail.surf;
    // A bore leaves lace, as surf does.
    const float OF_BORES = 0.3;
    if (TW_SHALLOWED) rapids *= mix(1.0, OF_BORES, body.shallow.presence);
    float gale = body.inland ? 0.0 : material.gale * min(body.weights.y, 1.0), whitecap = sources.whitecap;
    float all_sources = tw_shore_foam_mask(material.shore_foam, shore_depth) + surf.breaking + surf.roller + sources.lip + whitecap + gale + body.flow.foam;
    if (all_sources < TW_LEAST_FOAM) return TwFoam(0.0, 0.0, 0.0, 0.0);

    float width = SHARPENING * footprint;
    TwPattern coarse = tw_foam_pattern(image, material.patterns, TW_COARSE_FOAM, body, sources.anchor, width);
    TwPattern fine = tw_foam_pattern(image, material.patterns, TW_FINE_FOAM, body, sources.anchor, width);
    TwPattern streaks = tw_pattern(image, material.patterns, TW_STREAKS, sources.anchor, width);
    if (material.old_streaks > 0.0) {
        TwPattern old = tw_pattern(image, material.patterns, TW_OLD_STREAKS, sources.anchor, width);
        streaks.lace = mix(streaks.lace, old.lace, material.old_streaks);
        streaks.broad = mix(streaks.broad, old.broad, material.old_streaks);
    }

    float density = tw_shore_density(material.shore_foam, shore_depth, coarse.broad);
    if (TW_SHORE) {
        density = max(density, tw_surf_foam(surf, coarse.lumps - 0.5 + 0.5 * (fine.lumps - 0.5), streaks.broad));
        density = max(density, max(ROLLER_DENSITY * surf.roller, sources.lip));
    }
    density = max(density, RAPIDS_DENSITY * body.flow.foam * (body.inland ? 1.0 : mix(0.5 + streaks.broad, 1.0, body.flow.foam)));
    float of_whitecaps = tw_whitecap_density(whitecap, gale, streaks.lace * streaks.lace * streaks.broad);
    float film = tw_sat((of_whitecaps - density) / FILM_LEAD) * (1.0 - tw_smoothstep(FRESH_WHITECAP.x, FRESH_WHITECAP.y, whitecap));
    film = mix(film, 1.0 - tw_smoothstep(FRESH_RAPIDS.x, FRESH_RAPIDS.y, body.flow.foam), rapids);
    density = max(density, of_whitecaps) * dot(PATCHINESS, vec3(1.0, coarse.lumps, coarse.broad));

    float cover = tw_lace_cover(coarse, fine, density, rapids) * (1.0 - FILM_CLEARNESS * film);
    float torn = tw_smoothstep(TORN.x, TORN.y, whitecap * dot(TEARING, vec3(1.0, streaks.lace, coarse.broad)));
    cover = max(cover, DISTANT_COVER * mix(torn, tw_sat(whitecap), tw_sat(footprint / TORN_UNTIL)) * tw_sat((footprint - NEAREST_DISTANT) / DISTANT_FADING));
    vec2 sunward = sources.anchor + SUNWARD_STEP * material.sun_direction.xz;
    vec2 sunward_lumps = vec2(tw_foam_pattern(image, material.patterns, TW_COARSE_FOAM, body, sunward, width).lumps,
                              tw_foam_pattern(image, material.patterns, TW_FINE_FOAM, body, sunward, width).lumps);
    vec2 heaps = tw_foam_heaps(density, vec2(coarse.lumps, fine.lumps), sunward_lumps);
    if (TW_SHORE && surf.roller > 0.0) heaps *= tw_billow_shading(image, material, sources, vec2(coarse.lumps, fine.lumps), footprint);
    float bubbles = (BUBBLES + BUBBLES_OF_RAPIDS * body.flow.foam) * tw_sat(density) * tw_sat(shore_depth / BUBBLE_DEPTH);
    return TwFoam(cover, heaps.x, heaps.y, bubbles);
}

// From afar, mips flatten whitecaps and streaks until no threshold finds them. This adds their mean cover back.
TwFoam tw_with_unresolved_whitecaps(TwMaterial material, TwDetail detail, float footprint, TwFoam foam) {
    // They are lost from a footprint of 2 m, over this many doublings, and are at last this share of all whitecaps.
    const float FIRST_OCTAVE = 1.0, OCTAVES = 5.0, LOST = 0.7;
    const float ALBEDO = 0.92;
    float unresolved = LOST * tw_sat((log2(footprint) - FIRST_OCTAVE) / OCTAVES);
    // The shortest waves' weight carries the gusts.
    float cover = tw_sat(unresolved * material.whitecap_cover * tw_square(detail.weights.y) * detail.weights.w);
    if (foam.cover == 0.0) foam = TwFoam(0.0, ALBEDO, 1.0, foam.bubbles);
    foam.cover = mix(foam.cover, 1.0, cover);
    return foam;
}

// Adds the white water of the layers: wakes, splashes and raindrops. It is finer and softer than the sea's own.
TwFoam tw_with_wash(sampler2D image, TwMaterial material, TwBody body, TwFoamSources sources, float footprint, TwFoam foam) {
    const float SPLASH_ALBEDO = 0.8;
    // Bent this many metres by the coarse noise, the lace is drawn out into swirls.
    const float SWIRL = 0.55;
    const float FINEST_SCALE = 3.0;
    // Each pair is of fresh foam and of the trail. Air that a propeller has driven down turns the trail pale, in clouds.
    const vec2 DENSITY = vec2(0.8, 0.6), BUBBLES = vec2(0.25, 0.75);
    const float MOST_BUBBLES = 0.8;
    const vec3 PATCHINESS = vec3(0.45, 0.6, 0.5), LACE_WEIGHTS = vec3(0.45, 0.7, 0.45);
    const float THRESHOLD = 0.25, THICKENING = 0.9, SOLID_DENSITY = 1.0 / 6.0;
    // Each is from a hollow to a lump.
    const vec2 OPACITY = vec2(2.0, 5.0), ALBEDO = vec2(0.78, 0.96), RELIEF = vec2(0.8, 1.2);

    TwDetail detail = sources.detail;
    if (detail.splashes > 0.0) {
        foam = TwFoam(max(foam.cover, detail.splashes), max(foam.albedo, SPLASH_ALBEDO), foam.cover > 0.0 ? foam.relief : 1.0, foam.bubbles);
    }
    vec2 wash = vec2(detail.fresh_foam, detail.trail);
    if (wash.x + wash.y < TW_LEAST_FOAM) return foam;

    TwPattern coarse = tw_foam_pattern(image, material.patterns, TW_COARSE_FOAM, body, sources.anchor, footprint);
    vec2 bent = sources.anchor + SWIRL * (vec2(coarse.broad, coarse.lumps) - 0.5);
    TwPattern fine = tw_foam_pattern(image, material.patterns, TW_FINE_FOAM, body, bent, footprint);
    TwPattern finest = tw_pattern_at(image, FINEST_SCALE * tw_pattern_uv(material.patterns, TW_FINE_FOAM, bent), fine.level + log2(FINEST_SCALE));
    float density = dot(DENSITY, wash) * dot(PATCHINESS, vec3(1.0, coarse.lumps, fine.broad));
    float lace = dot(LACE_WEIGHTS, vec3(coarse.lace, fine.lace, finest.lace) - 0.5);
    float thickness = tw_square(tw_sat(THICKENING * (lace + density - THRESHOLD))) * tw_sat(density / SOLID_DENSITY);
    float cover = 1.0 - exp(-thickness * mix(OPACITY.x, OPACITY.y, finest.lumps));
    float bubbles = MOST_BUBBLES * tw_sat(dot(BUBBLES, wash * vec2(1.0, 0.5 + coarse.lumps)));
    return TwFoam(mix(foam.cover, 1.0, cover), mix(ALBEDO.x, ALBEDO.y, fine.lumps), mix(RELIEF.x, RELIEF.y, fine.lumps), max(foam.bubbles, bubbles));
}

// All the foam on a sample. `shore_depth` is the way to the nearest ground or hull, as from tw_shore_depth.
TwFoam tw_foam(sampler2D image, TwMaterial material, TwBody body, TwFoamSources sources, float footprint, float shore_depth) {
    const float OPEN_WATER = 1e4;
    shore_depth = body.shore_foam > 0.0 ? shore_depth / body.shore_foam : OPEN_WATER;
    TwFoam foam = tw_natural_foam(image, material, body, sources, footprint, shore_depth);
    foam = tw_with_unresolved_whitecaps(material, sources.detail, footprint, foam);
    return tw_with_wash(image, material, body, sources, footprint, foam);
}

#endif
