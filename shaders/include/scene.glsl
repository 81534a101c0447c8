// Reads the host's opaque scene from its colour and depth images. Define TW_MULTISAMPLED if they are.
#ifndef TW_SCENE_GLSL
#define TW_SCENE_GLSL
#include "sample.glsl"

#ifdef TW_MULTISAMPLED
#define TW_SCENE_IMAGE sampler2DMS
#else
#define TW_SCENE_IMAGE sampler2D
#endif

// One sample stands for every pixel that an invocation reads, so that a colour always goes with its own depth.
struct TwSubsample {
    int index;
    vec2 place;
};

const TwSubsample TW_FIRST_SUBSAMPLE = TwSubsample(0, vec2(0.5));

// What the host drew at a pixel.
struct TwScenePoint {
    vec3 position;
    float eye_depth;
};

// A pixel that is being shaded.
struct TwPixel {
    ivec2 place;
    TwSubsample subsample;
    TwRay ray;
    // The eye depths at which the ray starts, and at which it meets the host's scene.
    float near;
    float far;
};

// What the host drew there.
TwScenePoint tw_behind(TwView view, TwPixel pixel) {
#ifdef TW_MULTISAMPLED
    pixel.ray = tw_ray(view, vec2(pixel.place) + pixel.subsample.place);
#endif
    return TwScenePoint(tw_along(pixel.ray, pixel.far), pixel.far);
}

TwSubsample tw_farthest_subsample(TW_SCENE_IMAGE depths, TwView view, ivec2 pixel) {
#ifdef TW_MULTISAMPLED
    float deeper = sign(view.far_depth - view.near_depth), farthest = -2.0;
    int count = textureSamples(depths), index = 0;
    for (int i = 0; i < count; i++) {
        float depth = deeper * texelFetch(depths, pixel, i).x;
        if (depth > farthest) index = i;
        farthest = max(farthest, depth);
    }
    // Vulkan's standard sample locations for 2, 4 and 8 samples, in sixteenths: x in the low digit.
    uvec2 places = count == 2 ? uvec2(0x44cc, 0) : count == 4 ? uvec2(0xeaa26e26u, 0) : uvec2(0x359db759u, 0x1ffb71d3u);
    uint place = (index < 4 ? places.x : places.y) >> (8 * (index & 3));
    return TwSubsample(index, vec2(place & 15u, place >> 4 & 15u) / 16.0);
#else
    return TW_FIRST_SUBSAMPLE;
#endif
}

TwScenePoint tw_scene_point(TwView view, TwSubsample subsample, ivec2 pixel, float depth) {
    TwRay ray = tw_ray(view, vec2(pixel) + subsample.place);
    float eye_depth = tw_eye_depth(view, ray, depth);
    return TwScenePoint(tw_along(ray, eye_depth), eye_depth);
}

TwScenePoint tw_scene_point(TW_SCENE_IMAGE depths, TwView view, TwSubsample subsample, ivec2 pixel) {
    return tw_scene_point(view, subsample, pixel, texelFetch(depths, pixel, subsample.index).x);
}

TwPixel tw_pixel(TW_SCENE_IMAGE depths, TwView view, ivec2 place) {
    TwSubsample subsample = tw_farthest_subsample(depths, view, place);
    TwRay ray = tw_ray(view, vec2(place) + 0.5);
    return TwPixel(place, subsample, ray, tw_eye_depth(view, ray, view.near_depth), tw_scene_point(depths, view, subsample, place).eye_depth);
}

// The scene some pixels away, or at the viewport's edge.
TwScenePoint tw_scene_beside(TW_SCENE_IMAGE depths, TwView view, TwPixel pixel, ivec2 offset) {
    return tw_scene_point(depths, view, pixel.subsample, tw_clamp_pixel(view, pixel.place + offset));
}

// A NaN or infinity in the host's picture must not spread, and nor must what would overflow into one.
bool tw_is_usable(vec4 colour) {
    const float MOST = 1e30;
    float sum = dot(abs(colour), vec4(1.0));
    return tw_is_finite(sum) && sum < MOST;
}

// Another pixel's colour.
vec3 tw_borrowed_colour(TW_SCENE_IMAGE colours, TwSubsample subsample, ivec2 pixel) {
    vec3 colour = texelFetch(colours, pixel, subsample.index).rgb;
    return tw_is_usable(vec4(colour, 0.0)) ? colour : vec3(0.0);
}

// The depth that shore foam of this range goes by: down to a beach, or across to something upright like a hull.
float tw_shore_depth(TW_SCENE_IMAGE depths, TwView view, TwPixel pixel, TwSurfaceSample here, float range) {
    // Metres across to something upright count as this much depth, so its ring is wider than a beach's.
    const float ACROSS = 0.3, ACROSS_TO_A_SIDE = 0.39, DOWN_TO_A_SIDE = 2.0;
    // Far enough apart that the steps of a coarse depth buffer do not show as stripes.
    const int NORMAL_PIXELS = 3;
    // Of the ground's normal, the y between which it turns from a wall into a beach.
    const vec2 LEVELNESS = vec2(0.5, 0.85);
    // How far to look sideways follows the ripples, which makes the ring's edge ragged.
    const float WIDEST_RING = 1.5, MEAN_REACH = 0.6, RAGGEDNESS = 3.0;
    const float FAR = 1e4, LONGEST_STEP = 1e3;

    vec3 behind = tw_behind(view, pixel).position, offset = here.position - behind;
    float depth = offset.y;
    if (depth < range) {
        vec3 right = tw_scene_beside(depths, view, pixel, ivec2(NORMAL_PIXELS, 0)).position - behind;
        vec3 down = tw_scene_beside(depths, view, pixel, ivec2(0, NORMAL_PIXELS)).position - behind;
        vec3 normal = cross(clamp(right, -LONGEST_STEP, LONGEST_STEP), clamp(down, -LONGEST_STEP, LONGEST_STEP));
        float levelness = abs(normal.y) * inversesqrt(max(dot(normal, normal), 1e-24));
        depth = max(depth, min(length(offset.xz), FAR) * ACROSS * (1.0 - smoothstep(LEVELNESS.x, LEVELNESS.y, levelness)));
    }
    // Water beside a thing has only more water behind it, so look to both sides as well.
    float reach = min(range, WIDEST_RING) * tw_sat(MEAN_REACH + RAGGEDNESS * here.normal.x) / tw_pixel_width(view, here.eye_depth);
    for (int side = -1; side <= 1; side += 2) {
        vec3 gap = here.position - tw_scene_beside(depths, view, pixel, ivec2(side * int(min(reach, FAR)), 0)).position;
        depth = min(depth, max(DOWN_TO_A_SIDE * abs(gap.y), ACROSS_TO_A_SIDE * min(length(gap), FAR)));
    }
    return depth;
}

#endif
