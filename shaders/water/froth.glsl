// How much foam lies on a patch, and what it looks like.
#include "inputs.glsl"

struct Foam {
    // The share of the pixel that it hides.
    float cover;
    float albedo;
    // What its lumps do to the sun's light on it; 1 on average.
    float relief;
    // Air stirred into the water beneath it, from 0 to 1.
    float bubbles;
};

// Metres across to something upright count as this much depth, so its ring is wider than a beach's.
const float ACROSS = 0.3;

// The depth that shore foam goes by: down to a beach, or across to something upright like a hull.
float shore_depth(Patch here, ivec2 pixel, ScenePoint behind) {
    vec3 offset = here.position - behind.position;
    float depth = offset.y;
    if (depth < look.shore_foam.range) {
        // Three pixels apart, so that the steps of a coarse depth buffer do not show as stripes.
        vec3 right = scene_point(tw_clamp_pixel(view, pixel + ivec2(3, 0))).position - behind.position;
        vec3 down = scene_point(tw_clamp_pixel(view, pixel + ivec2(0, 3))).position - behind.position;
        vec3 normal = cross(clamp(right, -1e3, 1e3), clamp(down, -1e3, 1e3));
        float level = abs(normal.y) * inversesqrt(max(dot(normal, normal), 1e-24));
        depth = max(depth, min(length(offset.xz), 1e4) * ACROSS * (1.0 - smoothstep(0.5, 0.85, level)));
    }
    // Water beside a thing has only more water behind it, so look to both sides as well. How far
    // follows the ripples, which makes the ring's edge ragged.
    float reach = min(look.shore_foam.range, 1.5) * tw_sat(0.6 + 3.0 * here.normal.x) / pixel_width(here.eye_depth);
    for (int side = -1; side <= 1; side += 2) {
        ScenePoint beside = scene_point(tw_clamp_pixel(view, pixel + ivec2(side * int(min(reach, 1e4)), 0)));
        vec3 gap = here.position - beside.position;
        depth = min(depth, max(2.0 * abs(gap.y), 1.3 * ACROSS * min(length(gap), 1e4)));
    }
    if (HAS_DEPTH_MAP) {
        float value = tw_depth_map_value(depth_map, depth_values, here.position.xz);
        depth = min(depth, tw_depth_map_shore(depth_map, value, here.position.y));
    }
    return depth;
}

// From 0 to 1 as the wind grows strong enough to keep streaks on the whole sea.
float gale() {
    return inland() ? 0.0 : tw_sat(2.0 * look.spray.wind_share - 1.0);
}

// As a whitecap's foam ages, the wind draws it out into streaks.
float whitecap_density(float whitecap, vec4 streaks) {
    float old = sqrt(whitecap) * tw_sat(30.0 * whitecap - 0.3) + 0.4 * gale();
    float streaked = 1.3 * old * streaks.r * streaks.r * streaks.g + 0.45 * whitecap;
    return mix(streaked, whitecap, tw_smoothstep(0.35, 0.9, whitecap));
}

Foam foam_on(Patch here, float shore_depth) {
    float mask = tw_shore_foam_mask(look.shore_foam, shore_depth);
    if (mask + here.surf.breaking + here.whitecap + gale() + river_foam() < 0.01) return Foam(0.0, 0.0, 0.0, 0.0);

    // Sharper than the footprint, which is far longer than it is wide.
    float broad_level, other_level, width = 0.6 * here.footprint;
    vec4 broad = pattern(COARSE_FOAM, here.rest, width, broad_level);
    vec4 fine = pattern(FINE_FOAM, here.rest, width, other_level);
    vec4 streaks = pattern(STREAKS, here.rest, width, other_level);
    if (look.old_streaks > 0.0) streaks = mix(streaks, pattern(OLD_STREAKS, here.rest, width, other_level), look.old_streaks);
    float bands = tw_shore_foam(look.shore_foam, shore_depth, broad.g);
    // The shallowest water always hold some, which hides the line where water meets land.
    float rim = mask * tw_sat(1.0 - 4.5 * shore_depth);
    float density = max(0.7 * bands, 0.8 * rim) + 0.22 * mask;
    if (HAS_SHORE) density = max(density, tw_surf_foam(here.surf, broad.a + 0.5 * fine.a - 0.75, streaks.g));
    if (flowing()) density = max(density, 1.35 * body.foam);
    float of_whitecaps = whitecap_density(here.whitecap, streaks);
    // What a whitecap leaves behind is a film, not a heap.
    float filmy = tw_sat(8.0 * (of_whitecaps - density)) * (1.0 - tw_smoothstep(0.3, 1.0, here.whitecap));
    density = max(density, of_whitecaps);
    if (flowing()) filmy = 1.0 - tw_smoothstep(0.1, 0.6, body.foam);
    density *= 0.55 + 0.5 * broad.a + 0.4 * broad.g;

    // The lace is evenly distributed, so a threshold leaves about `density` of it. As mips flatten
    // it the threshold softens, and the mean stays.
    float lace = 0.5 + 0.8 * (broad.r - 0.5) + 0.55 * (fine.r - 0.5);
    // Rapids are aerated right through, so their foam has no sharp holes.
    float softness = clamp(0.08 + 0.07 * broad_level, flowing() ? 0.27 : 0.08, 0.5);
    float excess = lace - 1.0 + density;
    float thickness = tw_square(clamp(excess + softness, 0.0, 2.0 * softness)) / (4.0 * softness) + max(excess - softness, 0.0);
    // A single layer of bubbles is mostly clear; it takes several to be white.
    float cover = (1.0 - exp(-thickness * (2.6 + 3.2 * fine.b))) * tw_sat(5.0 * density) * (1.0 - 0.6 * filmy);
    // Where a pixel holds several whitecaps, their history is a mean, which the threshold would lose.
    cover = max(cover, 0.8 * tw_sat(here.whitecap) * tw_sat(1.5 * here.footprint - 0.15));

    // Fresh foam is heaped up. Comparing its height with that a little towards the sun lights the heaps.
    vec2 sunward = here.rest + 0.12 * look.sun_direction.xz;
    float rise = 1.6 * (pattern(COARSE_FOAM, sunward, width, other_level).a - broad.a)
               + 0.6 * (pattern(FINE_FOAM, sunward, width, other_level).a - fine.a);
    float heaped = tw_sat(1.5 * density - 0.6);
    float hollow = heaped * (1.0 - 0.6 * broad.a - 0.4 * fine.a);
    return Foam(cover, 0.92 - 0.3 * hollow, clamp(1.0 - 1.6 * heaped * rise, 0.25, 1.25), (0.5 + 0.4 * river_foam()) * tw_sat(density) * tw_sat(1.5 * shore_depth));
}
