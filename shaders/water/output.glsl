// Writes a finished pixel. A multisampled one is shaded once, against its farthest sample, and whatever stands in front
// keeps its own samples, so that objects get no outline.
#include "../include/bindings/pixel.glsl"

layout(binding = 20) writeonly uniform image2D output_colour;
layout(binding = 21) writeonly uniform image2D output_depth;

// A pixel's samples, in two groups.
struct Samples {
    // A bit for each sample at the back: behind the water, or on about the same surface as the farthest.
    uint back;
    vec4 back_colour;
    vec3 front_colour;
    float front_share;
    float front_depth;
};

// Of the sample that is shaded.
vec4 own_colour(TwPixel pixel) {
    return tw_own_colour(pixel.place, pixel.subsample.index);
}

Samples sort_samples(TwPixel pixel, TwHit hit, vec4 own) {
#ifdef TW_MULTISAMPLED
    // With no water, samples within this share of the farthest one's eye depth are on its surface.
    const float SAME_SURFACE = 0.1;
    TwView view = tw_water.view;
    int count = textureSamples(tw_scene_depth);
    Samples samples = Samples(0u, vec4(0.0), vec3(0.0), 0.0, tw_host_depth(pixel));
    float deeper = sign(view.far_depth - view.near_depth);
    for (int i = 0; i < count; i++) {
        samples.front_depth = deeper * min(deeper * samples.front_depth, deeper * texelFetch(tw_scene_depth, pixel.place, i).x);
    }
    float halfway = tw_eye_depth(view, pixel.ray, 0.5 * (samples.front_depth + tw_host_depth(pixel)));
    float boundary = hit.found ? hit.eye_depth : min(halfway, hit.eye_depth - SAME_SURFACE * abs(hit.eye_depth));
    for (int i = 0; i < count; i++) {
        vec4 colour = tw_own_colour(pixel.place, i);
        if (tw_eye_depth(view, pixel.ray, texelFetch(tw_scene_depth, pixel.place, i).x) >= boundary || i == pixel.subsample.index) {
            samples.back |= 1u << i;
            samples.back_colour += colour;
        } else {
            samples.front_colour += colour.rgb;
        }
    }
    float in_front = float(count - bitCount(samples.back));
    samples.back_colour /= float(count) - in_front;
    samples.front_colour /= max(in_front, 1.0);
    samples.front_share = in_front / float(count);
    return samples;
#else
    return Samples(1u, own, vec3(0.0), 0.0, 0.0);
#endif
}

// A composite takes the samples that it is to cover in place of alpha.
void write_pixel(TwPixel pixel, vec4 colour, uint covered, float depth) {
    imageStore(output_colour, pixel.place, TW_HAS(TW_WITH_COMPOSITE) ? vec4(colour.rgb, covered) : colour);
    if (TW_HAS(TW_WITH_OUTPUT_DEPTH)) imageStore(output_depth, pixel.place, vec4(depth));
}

void write_debug_view(TwPixel pixel, TwHit hit, TwSurfaceSample here) {
    write_pixel(pixel, tw_shown(pixel, hit, here), sort_samples(pixel, hit, own_colour(pixel)).back, tw_depth_with_water(pixel, hit));
}

// `water` is from tw_light_sample, if there is a hit, and `own` from own_colour.
void write_picture(TwPixel pixel, TwHit hit, TwBody body, vec3 water, vec4 own) {
    const uint EVERY_SAMPLE = 255u;
    Samples samples = sort_samples(pixel, hit, own);
    vec4 colour = tw_finish_pixel(pixel, hit, body, water, samples.back_colour);
    uint covered = hit.found || colour != samples.back_colour ? samples.back : 0u;
    float depth = TW_HAS(TW_WITH_OUTPUT_DEPTH) ? tw_depth_with_water(pixel, hit) : 0.0;

    // A composite leaves the samples in front alone, unless they are under water and need its fog too.
    if (samples.front_share > 0.0 && (hit.from_below || !TW_HAS(TW_WITH_COMPOSITE))) {
        vec3 front = samples.front_colour;
        float front_eye_depth = tw_eye_depth(tw_water.view, pixel.ray, samples.front_depth);
        if (hit.from_below) {
            front = tw_from_under_water(front, pixel, body, front_eye_depth);
            covered = EVERY_SAMPLE;
            depth = samples.front_depth;
        }
        colour.rgb = mix(colour.rgb, tw_behind_spray(front, pixel.place, front_eye_depth, hit.from_below), samples.front_share);
    }
    write_pixel(pixel, vec4(tw_encoded(colour.rgb), colour.a), covered, depth);
}
