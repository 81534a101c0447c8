// The sky as the camera sees it; see Lighting in Rust.
#ifndef SCENE_SKY_GLSL
#define SCENE_SKY_GLSL

#include "../include/panorama.glsl"
#include "../include/planet.glsl"

struct SkyData {
    vec3 sun_direction;
    float sun_radius;
    vec3 disc_radiance;
    float horizon;
    float horizon_bias;
    float horizon_dip;
};

// The sum of two opposite outer taps, whose weights are negative. A tap may stand above the middle by only so much as a
// slope through the other explains, or a bright moon would dig a dark ring round itself.
vec4 sky_outer_taps(vec4 middle, vec4 first, vec4 second, vec2 weights) {
    // One outer tap is at most twice as far from the middle as the other.
    const float STEEPEST_RATIO = 2.0;
    return weights.x * min(first, middle + STEEPEST_RATIO * max(middle - second, 0.0))
        + weights.y * min(second, middle + STEEPEST_RATIO * max(middle - first, 0.0));
}

// Catmull-Rom from five bilinear taps; the four corners weigh too little to fetch.
vec4 sky_magnify(sampler2D backdrop, vec2 uv) {
    vec2 size = vec2(textureSize(backdrop, 0));
    vec2 first = floor(uv * size - 0.5) + 0.5;
    vec2 t = uv * size - first;
    vec2 before = -0.5 * t * (1.0 - t) * (1.0 - t);
    vec2 after = -0.5 * t * t * (1.0 - t);
    vec2 inner = 1.0 - before - after;
    vec2 middle = (first + t * (0.5 + t * (2.0 - 1.5 * t)) / inner) / size;
    vec2 low = (first - 1.0) / size, high = (first + 2.0) / size;
    vec4 arms = vec4(before.x, after.x, before.y, after.y) * inner.yyxx;
    vec4 centre = tw_panorama_tap(backdrop, middle);
    vec4 left = tw_panorama_tap(backdrop, vec2(low.x, middle.y));
    vec4 right = tw_panorama_tap(backdrop, vec2(high.x, middle.y));
    vec4 above = tw_panorama_tap(backdrop, vec2(middle.x, low.y));
    vec4 below = tw_panorama_tap(backdrop, vec2(middle.x, high.y));
    vec4 sum = inner.x * inner.y * centre
        + sky_outer_taps(centre, left, right, arms.xy) + sky_outer_taps(centre, above, below, arms.zw);
    return max(sum / (inner.x * inner.y + dot(arms, vec4(1.0))), 0.0);
}

// The radiance along a unit `direction`, with the sun. It fits a half float.
vec3 sky_backdrop(SkyData sky, sampler2D backdrop, vec3 direction) {
    vec2 uv = tw_panorama_uv(tw_planet_sky(sky.horizon_dip, direction));
    float elevation = 1.0 - 2.0 * uv.y;
    float height = elevation * (1.0 + sky.horizon_bias) / (1.0 + sky.horizon_bias * abs(elevation));
    uv.y = sky.horizon - height * (height > 0.0 ? sky.horizon : 1.0 - sky.horizon);
    vec4 texel = sky_magnify(backdrop, uv);

    float from_centre = distance(direction, sky.sun_direction) / sky.sun_radius;
    float disc = texel.a * (1.0 - smoothstep(0.85, 1.15, from_centre));
    return min(exp2(texel.rgb) - 1.0 + disc * sky.disc_radiance, 0.5 * TW_HALF_MAX);
}

#endif
