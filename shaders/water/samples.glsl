// A multisampled pixel is shaded once, against its farthest sample. Whatever stands in front keeps
// its own samples, so that objects get no outline.
#include "inputs.glsl"

// A pixel's samples, in two groups.
struct Samples {
    // A bit for each sample at the back: behind the water, or on about the same surface as the farthest.
    uint back;
    vec4 back_colour;
    vec3 front_colour;
    float front_share;
    float front_depth;
};

#ifdef MULTISAMPLED
// Vulkan's standard sample locations for 2, 4 and 8 samples, in sixteenths: x in the low digit.
vec2 sample_place(int count, int index) {
    uvec2 places = count == 2 ? uvec2(0x44cc, 0) : count == 4 ? uvec2(0xeaa26e26u, 0) : uvec2(0x359db759u, 0x1ffb71d3u);
    uint place = (index < 4 ? places.x : places.y) >> (8 * (index & 3));
    return vec2(place & 15u, place >> 4 & 15u) / 16.0;
}

void choose_farthest_sample(ivec2 pixel) {
    float deeper = sign(view.far_depth - view.near_depth), farthest = -2.0;
    for (int i = 0; i < textureSamples(scene_depth); i++) {
        float depth = deeper * texelFetch(scene_depth, pixel, i).x;
        if (depth > farthest) scene_sample = i;
        farthest = max(farthest, depth);
    }
    scene_sample_place = sample_place(textureSamples(scene_depth), scene_sample);
}

Samples sort_samples(ivec2 pixel, TwRay ray, Crossing crossing) {
    int count = textureSamples(scene_depth);
    Samples samples = Samples(0u, vec4(0.0), vec3(0.0), 0.0, host_depth(pixel));
    float deeper = sign(view.far_depth - view.near_depth);
    for (int i = 0; i < count; i++) {
        samples.front_depth = deeper * min(deeper * samples.front_depth, deeper * texelFetch(scene_depth, pixel, i).x);
    }
    float halfway = tw_eye_depth(view, ray, 0.5 * (samples.front_depth + host_depth(pixel)));
    float boundary = crossing.found ? crossing.eye_depth : min(halfway, crossing.eye_depth - 0.1 * abs(crossing.eye_depth));
    for (int i = 0; i < count; i++) {
        vec4 colour = texelFetch(scene_colour, pixel, i);
        if (tw_eye_depth(view, ray, texelFetch(scene_depth, pixel, i).x) >= boundary || i == scene_sample) {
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
}
#else
void choose_farthest_sample(ivec2 pixel) {}

Samples sort_samples(ivec2 pixel, TwRay ray, Crossing crossing) {
    return Samples(1u, host_colour(pixel), vec3(0.0), 0.0, 0.0);
}
#endif
