// What the surface mirrors: the sky, a planar reflection, or the host's scenery by screen-space reflection (SSR) and
// from its local cubemaps.
#ifndef TW_REFLECTION_GLSL
#define TW_REFLECTION_GLSL
#extension GL_EXT_control_flow_attributes : require
#include "environment.glsl"
#include "local_cubemap.glsl"
#include "reflection_atlas.glsl"
#include "scene.glsl"

// The middle of the reflected lobe.
vec3 tw_reflected(TwSurfaceSample here) {
    vec3 direction = reflect(-here.eye, here.seen_normal);
    // A ray that leaves downwards meets the next wave at a graze, and goes on to the sky from there.
    return vec3(direction.x, abs(direction.y), direction.z);
}

vec3 tw_sky_reflection(samplerCube environment, float last_level, TwSurfaceSample here) {
    // A slanting view squeezes the lobe sideways, and GGX's tails are far heavier than the sea's.
    const float WIDTH_AT_A_GRAZE = 0.25, WIDTH_HEAD_ON = 0.7;
    float width = sqrt(here.variance) * mix(WIDTH_AT_A_GRAZE, WIDTH_HEAD_ON, dot(here.seen_normal, here.eye));
    vec3 direction = tw_reflected(here);
    return tw_environment(environment, last_level, vec3(direction.x, max(direction.y, width), direction.z), sqrt(width));
}

// The pixel of a flat mirror's picture that a sample shows.
vec2 tw_planar_pixel(TwView view, TwSurfaceSample here) {
    // What is mirrored is taken to be this share of the eye depth away.
    const float DISTANCE = 0.3;
    return tw_project(view, here.position + tw_reflected(here) * vec3(1.0, -1.0, 1.0) * DISTANCE * abs(here.eye_depth)).xy;
}

// Lays a host's premultiplied reflection over the sky's.
vec3 tw_over_sky(vec3 sky, vec4 reflection) {
    return tw_is_usable(reflection) ? sky * (1.0 - tw_sat(reflection.a)) + reflection.rgb : sky;
}

// The rays that a sample mirrors.
struct TwLobe {
    vec3 start;
    // Of the eye's own ray.
    vec3 incoming;
    vec3 direction;
    // The deviation of their elevation, in radians. At a slant, a facet's tilt hardly turns them sideways.
    float spread;
};

TwLobe tw_lobe(TwSurfaceSample here) {
    vec3 direction = tw_reflected(here);
    // Half the variance lies along the view, and a facet turns a ray by twice its tilt. No ray goes under the water.
    return TwLobe(here.position, -here.eye, direction, min(sqrt(2.0 * here.variance), direction.y));
}

// A lobe's middle as the screen shows it.
struct TwScreenRay {
    // In pixels from the viewport's corner, and a unit.
    vec2 start;
    vec2 heading;
    // It gets to a range r of the atlas after 1 / (nearness.x + nearness.y / (r - range)) pixels.
    float range;
    vec2 nearness;
};

// The reciprocal of the pixels after which a ray is as far off as what the range band holds. It is not positive if the ray never is.
float tw_nearness_of(TwScreenRay ray, vec2 premultiplied_range) {
    float beyond = premultiplied_range.x - ray.range * premultiplied_range.y;
    return beyond * ray.nearness.y > 0.0 ? ray.nearness.x + ray.nearness.y * premultiplied_range.y / beyond : 0.0;
}

// Finds how many pixels along its path a ray meets scenery, or else passes nearest to some. It is negative if there is none.
//
// No step has to land on the hit. Each only offers a range, and where the ray gets that far is worked out. What stands on
// the water reaches twice as far along the path as its foot, if it is mirrored at all, so steps that double miss none of
// it, and need no dither. The same rule tells a near miss, which a rough lobe still sees.
float tw_search_screen(sampler2D image, TwReflectionAtlas atlas, TwScreenRay ray, float length, float least_share, float tolerance) {
    const uint STEPS_AT_ONCE = 4;
    const int REFINEMENTS = 2;
    // The ray is behind what it got to this many steps ago, but passed under what it got to earlier.
    const float THICKNESS_IN_STEPS = 1.5;
    // In texels. The last step stops short of the path's end by a like share of a step.
    const float FIRST_STEP = 0.75;
    float along = min(FIRST_STEP * atlas.texel_height, length), doublings = log2(length / along) / (float(atlas.steps) - FIRST_STEP);
    float growth = exp2(doublings), thickness = exp2(THICKNESS_IN_STEPS * doublings);
    // Both ends are kept within the band, so no step needs to be.
    vec2 uv_a_pixel = vec2(2.0, 1.0) / atlas.texel_height * atlas.texel, uv = tw_atlas_uv(atlas, TW_RANGE_BAND, ray.start * uv_a_pixel, 0.0);
    vec2 rate = (tw_atlas_uv(atlas, TW_RANGE_BAND, (ray.start + length * ray.heading) * uv_a_pixel, 0.0) - uv) / length;
    // Most water is clear of scenery for all the first steps, which one texel of the last level tells.
    float first_growth = tw_square(growth * growth);
    vec2 nearby = (ray.start + 0.5 * along * first_growth / growth * ray.heading) * uv_a_pixel;
    bool is_clear = textureLod(image, tw_atlas_uv(atlas, TW_RANGE_BAND, nearby, TW_LAST_ATLAS_LEVEL), TW_LAST_ATLAS_LEVEL).y == 0.0;
    if (is_clear) along *= first_growth;
    // Of the scenery that the ray passes over, the near miss is the one whose top gets the greatest share of the way to it.
    float hit = 0.0, near_miss = 0.0, best_share = least_share;
    [[dont_unroll]] for (uint first = is_clear ? STEPS_AT_ONCE : 0; first < atlas.steps && hit == 0.0; first += STEPS_AT_ONCE) {
        [[unroll]] for (uint i = 0; i < STEPS_AT_ONCE; i++) {
            float nearness = tw_nearness_of(ray, textureLod(image, uv + along * rate, 0.0).xy), share = along * nearness;
            if (hit == 0.0 && share > best_share) {
                if (share < 1.0) {
                    near_miss = nearness;
                    best_share = share;
                } else if (share < thickness || first + i == 0) {
                    hit = nearness;
                }
            }
            along *= growth;
        }
    }
    if (near_miss + hit == 0.0) return -1.0;
    // The near miss may be a hit on something that ends between two steps, so it is tried first.
    float found = 1.0 / (near_miss > 0.0 ? near_miss : hit);
    [[dont_unroll]] for (int i = 0; i < REFINEMENTS; i++) {
        float there = tw_nearness_of(ray, textureLod(image, uv + min(found, length) * rate, 0.0).xy), last = found;
        if (max(there, hit) > 0.0) found = there > 0.0 ? 1.0 / there : max(1.0 / hit, found);
        if (abs(found - last) < tolerance) break;
    }
    return found;
}

struct TwScreenReflection {
    // Premultiplied.
    vec4 colour;
    // The share of the lobe that the screen cannot answer for.
    float unknown;
    // The share of the colour that should come from this pixel of the host's, as the atlas is too blurred for it.
    float sharpness;
    ivec2 pixel;
};

const TwScreenReflection TW_NOT_ON_SCREEN = TwScreenReflection(vec4(0.0), 1.0, 0.0, ivec2(0));

// How far the screen is trusted at a point of a path. Beyond an edge that the path only drifts across, the last
// column is a better guess than the sky, which would show as a bright strip.
float tw_screen_trust(vec2 size, vec2 point, vec2 heading, bool has_panorama) {
    // Shares of the screen. Trust lasts for an overshoot, and fades over as much again.
    const float MARGIN = 1.0 / 16.0, OVERSHOOT = 0.15, OVERSHOOT_TO_A_PANORAMA = 0.02;
    vec2 inset = mix(point, size - point, greaterThan(heading, vec2(0.0))) / size;
    if (abs(heading.x) > abs(heading.y)) inset = inset.yx;
    return tw_sat(inset.y / MARGIN) * tw_sat(2.0 + inset.x / (has_panorama ? OVERSHOOT_TO_A_PANORAMA : OVERSHOOT));
}

// What the screen shows of a lobe that starts at a pixel.
TwScreenReflection tw_ssr(sampler2D image, TwReflectionAtlas atlas, TwView view, vec2 pixel, TwLobe lobe) {
    // In metres. A ray that heads back towards the eye stops this share of the way there.
    const float RANGE = 1e5, TOWARDS_EYE = 0.8;
    // A step may be this share of the way up what it lands on, and a lobe reaches this many deviations under its middle.
    const float STEP_SHARE = 0.4, DEVIATIONS = 2.0;
    // For each radian of spread, the blur hides an error of this share of the screen.
    const float UNSEEN_ERROR = 0.3;

    vec4 rate = view.pixel_from_local * vec4(lobe.direction, 0.0);
    vec2 velocity = rate.xy - pixel * rate.w, size = vec2(view.size);
    TwScreenRay ray;
    ray.start = pixel - vec2(view.corner);
    // After d metres it has gone speed * d / (w + rate.w * d) pixels.
    float speed = max(length(velocity), 1e-9), w = (view.pixel_from_local * vec4(lobe.start, 1.0)).w;
    ray.heading = velocity / speed;
    ray.range = tw_level_range(lobe.start, lobe.incoming) / TW_RANGE_UNIT;
    ray.nearness = vec2(rate.w, w * tw_level_range(lobe.direction, lobe.incoming) / TW_RANGE_UNIT) / speed;
    float reach = rate.w < 0.0 ? min(RANGE, -TOWARDS_EYE * w / rate.w) : RANGE;
    float whole = speed * reach / (w + rate.w * reach);
    vec2 room = mix(ray.start, size - ray.start, greaterThan(ray.heading, vec2(0.0))) / max(abs(ray.heading), 1e-6);
    float length = min(whole, abs(ray.heading.x) > abs(ray.heading.y) ? room.x : room.y);
    // Rounding may have spoilt a very distant ray.
    if (!tw_is_finite(whole + ray.heading.x) || length <= 0.0) return TW_NOT_ON_SCREEN;

    bool has_panorama = atlas.cubemap_count > 0;
    TwScreenReflection seen = TW_NOT_ON_SCREEN;
    seen.unknown = rate.w > 0.0 ? 1.0 - tw_screen_trust(size, ray.start + whole * ray.heading, ray.heading, has_panorama) : 1.0;
    float lowest_share = 1.0 - DEVIATIONS * lobe.spread / (lobe.direction.y + abs(lobe.incoming.y));
    float found = tw_search_screen(image, atlas, ray, length, STEP_SHARE * max(lowest_share, 0.0), 1.0 + UNSEEN_ERROR * lobe.spread * size.y);
    vec2 point = ray.start + found * ray.heading;
    float trust = found > 0.0 ? tw_screen_trust(size, point, ray.heading, has_panorama) : 0.0;
    if (trust <= 0.0) return seen;

    float distance = found * w / max(speed - found * rate.w, 1e-9 * speed);
    float texels = lobe.spread * distance / (tw_pixel_width(view, w + rate.w * distance) * atlas.texel_height);
    vec2 uv_a_height = vec2(2.0, 1.0) * atlas.texel;
    seen.colour = trust * tw_atlas_lobe(image, atlas, TW_SCREEN_BAND, point * uv_a_height / atlas.texel_height, texels * ray.heading * uv_a_height);
    seen.unknown = max(seen.unknown, 1.0 - trust) * (1.0 - seen.colour.a);
    seen.sharpness = tw_sat(1.0 - 2.0 * texels);
    seen.pixel = tw_clamp_pixel(view, view.corner + ivec2(point));
    return seen;
}

// A reflection's colour with the detail of its pixel. At an outline that pixel may be the sky's, or even the sun's.
vec3 tw_sharpened(TwScreenReflection seen, vec3 of_pixel) {
    const float BRIGHTEST = 4.0;
    return mix(seen.colour.rgb, min(of_pixel * seen.colour.a, BRIGHTEST * seen.colour.rgb), seen.sharpness * seen.colour.a);
}

// How far a lobe goes until it is as far from the panorama's centre as the scenery in a direction from there; 0 for none.
float tw_panorama_reach(sampler2D image, TwReflectionAtlas atlas, TwLobe lobe, vec3 direction, float level) {
    const float LEAST_NEARNESS = 1e-4;
    vec2 nearness = textureLod(image, tw_atlas_uv(atlas, TW_RANGE_BAND, tw_panorama_place(atlas.ahead, direction) * atlas.band, level), level).zw;
    if (nearness.y <= 0.0) return 0.0;
    return tw_reach_to_sphere(lobe.start - atlas.centre, lobe.direction, TW_RANGE_UNIT * nearness.y / max(nearness.x, LEAST_NEARNESS * nearness.y));
}

// What the local cubemaps show of a lobe, premultiplied. Their ranges correct the parallax.
vec4 tw_panorama_reflection(sampler2D image, TwReflectionAtlas atlas, TwLobe lobe) {
    // In metres, and in radians: as far as tw_atlas_lobe's taps reach.
    const float FAR = 1e5, WIDEST = 0.12;
    vec3 offset = lobe.start - atlas.centre, lowest = lobe.direction - vec3(0.0, min(lobe.spread, WIDEST), 0.0);
    // The first guess is the horizon's, where scenery most often is. Most lobes then pass clear over it.
    float reach = tw_panorama_reach(image, atlas, lobe, vec3(lobe.direction.x, 1e-6, lobe.direction.z), TW_LAST_ATLAS_LEVEL);
    reach = tw_panorama_reach(image, atlas, lobe, offset + (reach > 0.0 ? reach : FAR) * lowest, TW_LAST_ATLAS_LEVEL);
    if (reach <= 0.0) return vec4(0.0);
    if (lobe.spread < WIDEST) {
        float closer = tw_panorama_reach(image, atlas, lobe, offset + reach * lobe.direction, 1.0);
        if (closer > 0.0) reach = closer;
    }
    vec3 towards = offset + reach * lobe.direction;
    vec2 place = tw_panorama_place(atlas.ahead, towards);
    float lower = tw_panorama_place(atlas.ahead, towards - vec3(0.0, lobe.spread * reach, 0.0)).y;
    return tw_atlas_lobe(image, atlas, TW_PANORAMA_BAND, place * atlas.band, vec2(0.0, (lower - place.y) * atlas.band.y));
}

#endif
