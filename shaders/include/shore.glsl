// Waves in the shallows. `maps` is Waves::shore_maps(), and `shore` is part of TwSea.
//
// Layer 0 of the maps holds (depth, exposure, cosine and sine of an eighth of the surf's phase), and
// layer 1 (wave vector, shoaling factor, the least depth lately crossed).
#ifndef TW_SHORE_GLSL
#define TW_SHORE_GLSL
#include "maths.glsl"

// A wave breaks when it is this share of the depth high (McCowan 1894).
const float TW_BREAKING = 0.78;

struct TwShore {
    // Texture coordinate of the origin, and its change a metre.
    vec4 mapping;
    // The share of each cascade that a metre of water can bear.
    vec4 borne;
    // An eighth of the surf's phase in time, and the phases of the two beats that group it into sets.
    vec3 clocks;
    // From trough to crest, in open water.
    float height;
    vec2 extent;
    float run_up;
    float irregularity;
    float handover_depth;
    float period;
};

// The shore at one point and time.
struct TwSurf {
    // Of the still water; negative on land.
    float depth;
    // What is left of each cascade.
    vec4 weights;
    vec2 wave_vector;
    // The part of a period since the last crest passed.
    float age;
    // From trough to crest.
    float height;
    // 0 for a sine, and 1 for a wall of broken water.
    float steepness;
    // How high this wave will run up the beach.
    float run_up;
    // How much of the crest is white.
    float breaking;
};

TwSurf tw_open_water() {
    return TwSurf(1e4, vec4(1.0), vec2(0.0), 0.0, 0.0, 0.0, 0.0, 0.0);
}

TwSurf tw_surf(sampler2DArray maps, TwShore shore, vec2 point) {
    vec2 uv = shore.mapping.xy + shore.mapping.zw * point;
    // The shore's hold fades out over the map's rim.
    float inside = tw_smoothstep(0.0, 0.08, 0.5 - max(abs(uv.x - 0.5), abs(uv.y - 0.5)));
    if (inside == 0.0) return tw_open_water();
    vec4 ground = textureLod(maps, vec3(uv, 0.0), 0.0);
    vec4 waves = textureLod(maps, vec3(uv, 1.0), 0.0);

    TwSurf surf;
    surf.depth = ground.x;
    surf.wave_vector = waves.xy;
    float exposure = ground.y;
    float handed_over = 1.0 - tw_smoothstep(0.3, 1.0, surf.depth / shore.handover_depth);
    vec4 kept = sqrt(vec4(1.0 - handed_over, 1.0 - 0.5 * handed_over, 1.0, 1.0));
    kept *= vec4(exposure, mix(exposure, 1.0, 0.25), mix(exposure, 1.0, 0.55), mix(exposure, 1.0, 0.75));
    // No band stands taller than the water can bear.
    vec4 borne = shore.borne * vec4(waves.ww, surf.depth + 0.1, surf.depth + 0.05);
    surf.weights = mix(vec4(1.0), min(kept, max(borne, vec4(0.0, 0.0, 0.12, 0.25))), inside);

    // The tiny offset keeps atan defined where two wave fronts cancel.
    float eighth = atan(ground.w, ground.z + 1e-6);
    surf.age = fract((shore.clocks.x - eighth) * (8.0 / TW_TAU));
    vec2 place = uv * shore.extent;
    float sets = 0.3 * sin(eighth - shore.clocks.y + dot(place, vec2(0.017, -0.021)))
               + 0.25 * sin(3.0 * eighth - shore.clocks.z + 2.0 * sin(dot(place, vec2(0.037, 0.031))));
    float strength = inside * exposure * (1.0 + shore.irregularity * sets);
    float unbroken = shore.height * strength * waves.z * sqrt(handed_over);
    surf.height = min(unbroken, TW_BREAKING * waves.w);
    float nearness = surf.height / (TW_BREAKING * max(surf.depth, 0.01));
    surf.steepness = tw_smoothstep(0.15, 1.0, nearness);
    surf.breaking = tw_smoothstep(0.8, 1.0, nearness) * tw_sat(4.0 * unbroken);
    surf.run_up = shore.run_up * strength * tw_sat(waves.z) * (1.0 - tw_smoothstep(0.0, 1.0, surf.depth / (shore.height + 1e-6)));
    if (surf.depth < 0.01) surf.breaking = tw_sat(4.0 * unbroken);
    return surf;
}

// The surf's height over the still level, `age` into a period. Nothing is sharper than `filter_width`.
float tw_surf_height(TwSurf surf, float age, float filter_width) {
    float blur = filter_width * length(surf.wave_vector) / TW_PI;
    // The share of the period that the face takes, and then the distance from the crest.
    float face = clamp(mix(0.5, 0.09, surf.steepness), min(blur, 0.5), 0.5);
    age = fract(age);
    float from_crest = age < 1.0 - face ? age / (1.0 - face) : (1.0 - age) / face;
    float hump = 0.5 + 0.5 * cos(TW_PI * from_crest);
    // A steep wave has a narrow crest and a long flat trough. Both shapes average to zero.
    float shape = mix(hump - 0.5, hump * hump * hump - 0.3125, surf.steepness);
    // The swash runs up quickly as the wave arrives, and drains slowly.
    float since_face = fract(age + 0.09);
    float swash = tw_smoothstep(0.0, 0.25, since_face) * (1.0 - tw_smoothstep(0.2, 1.0, since_face));
    return (surf.height * shape + surf.run_up * (swash - 0.15)) * tw_sat(2.0 - 2.0 * blur);
}

vec2 tw_surf_slope(TwSurf surf, float filter_width) {
    const float STEP = 0.01;
    float rise = tw_surf_height(surf, surf.age - STEP, filter_width) - tw_surf_height(surf, surf.age + STEP, filter_width);
    return surf.wave_vector * (rise / (2.0 * STEP * TW_TAU));
}

// How dense the foam is: solid on a broken face, and thinning behind it. `lumps` is fine noise about
// 0, which tears the front, and `patches` is broad noise from 0 to 1.
float tw_surf_foam(TwSurf surf, float lumps, float patches) {
    float breaking = tw_sat(surf.breaking * (1.3 + lumps) - 0.3 * (1.0 - surf.breaking));
    // As a wave starts to break, the white spills from its crest down its face.
    float spill = 0.008 + breaking * (0.06 + 0.035 * lumps);
    float since = fract(surf.age + spill);
    float fresh = tw_smoothstep(0.0, 0.012, since) * exp(-(13.0 - 9.0 * patches) * max(since - spill - 0.015, 0.0));
    float left_behind = (0.06 + 0.3 * patches * patches) * (1.0 + 0.6 * tw_sat(1.0 - 1.5 * since) * tw_sat(30.0 * since));
    return breaking * mix(left_behind, 1.45, fresh);
}

// How wet the ground is at a height over the still level: 1 where the swash has just left it.
float tw_wetness(TwSurf surf, float height) {
    float share = height / max(surf.run_up, 1e-4) + 0.15;
    float damp = 1.0 - tw_smoothstep(0.9, 1.45, share);
    float uncovered_at = 1.0 - 0.8 * tw_sat(share);
    float since = fract(surf.age + 0.09 - uncovered_at);
    return damp * mix(0.55, 1.0, exp(-3.0 * since) * (1.0 - tw_smoothstep(0.85, 1.0, share)));
}

#endif
