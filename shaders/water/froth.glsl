// How much foam lies on a patch, and what it looks like.
#include "inputs.glsl"

struct Foam {
    // The share of the pixel that it hides.
    float cover;
    float albedo;
    // Air stirred into the water beneath it, from 0 to 1.
    float bubbles;
};

// The depth that shore foam goes by: down to a beach, or across to something upright like a hull.
float shore_depth(Patch here, ivec2 pixel, ScenePoint behind) {
    vec3 offset = here.position - behind.position;
    if (offset.y >= look.shore_foam.range) return offset.y;
    vec3 right = scene_point(tw_clamp_pixel(view, pixel + ivec2(1, 0))).position - behind.position;
    vec3 down = scene_point(tw_clamp_pixel(view, pixel + ivec2(0, 1))).position - behind.position;
    vec3 normal = cross(clamp(right, -1e3, 1e3), clamp(down, -1e3, 1e3));
    float level = abs(normal.y) * inversesqrt(max(dot(normal, normal), 1e-24));
    float across = min(length(offset.xz), 1e4);
    return max(offset.y, across * mix(0.35, 0.03, smoothstep(0.6, 0.95, level)));
}

Foam foam_on(Patch here, float shore_depth) {
    float mask = tw_shore_foam_mask(look.shore_foam, shore_depth);
    if (mask + here.surf_foam + here.whitecap < 0.01) return Foam(0.0, 0.0, 0.0);

    float broad_level, fine_level;
    vec4 broad = pattern(COARSE_FOAM, here.rest, here.footprint, broad_level);
    vec4 fine = pattern(FINE_FOAM, here.rest, here.footprint, fine_level);
    float bands = tw_shore_foam(look.shore_foam, shore_depth, broad.g);
    // The last few centimetres always hold some, which hides the line where water meets land.
    float rim = tw_square(tw_square(mask)) * tw_sat(1.0 - 6.0 * shore_depth);
    // As a whitecap's foam ages, the wind draws it out into streaks.
    float streak_level, streaks = pattern(STREAKS, here.rest, here.footprint, streak_level).r;
    float whitecap = mix(sqrt(here.whitecap) * 1.3 * streaks * streaks, here.whitecap, tw_sat(1.6 * here.whitecap));
    whitecap *= tw_sat(30.0 * here.whitecap - 0.3);
    float density = max(max(0.62 * bands, 0.75 * rim) + 0.1 * mask, max(whitecap, here.surf_foam));
    density = min(density * (0.6 + 0.8 * broad.a), 1.15);

    // The lace is evenly distributed, so a threshold leaves about `density` of it. As mips flatten
    // it the threshold softens, and the mean stays.
    float lace = 0.5 + 0.85 * (broad.r - 0.5) + 0.5 * (fine.r - 0.5);
    float softness = clamp(0.16 + 0.08 * broad_level, 0.16, 0.5);
    float thickness = (lace - 1.0 + density) / (2.0 * softness) + 0.5;
    float cover = tw_sat(thickness) * tw_sat(3.0 * density) * (0.6 + 0.4 * tw_sat(thickness - 0.7 + fine.b));
    return Foam(cover, 0.62 + 0.16 * fine.b + 0.12 * tw_sat(thickness - 1.0), 0.55 * density * tw_sat(2.0 * shore_depth));
}
