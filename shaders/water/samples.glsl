// A multisampled pixel is shaded once, against its farthest sample. Whatever stands in front keeps
// its own samples, so that objects get no outline.
#include "inputs.glsl"

struct Shaded {
    vec4 colour;
    float depth;
    // A bit for each sample that takes them.
    uint samples;
};

#ifdef MULTISAMPLED
void choose_farthest_sample(ivec2 pixel) {
    float deeper = sign(view.far_depth - view.near_depth), farthest = -2.0;
    for (int i = 0; i < textureSamples(scene_depth); i++) {
        float depth = deeper * texelFetch(scene_depth, pixel, i).x;
        if (depth > farthest) scene_sample = i;
        farthest = max(farthest, depth);
    }
}

void share_among_samples(inout Shaded shaded, ivec2 pixel, TwRay ray, float near, Crossing crossing) {
    int count = textureSamples(scene_depth);
    float deeper = sign(view.far_depth - view.near_depth), front_depth = host_depth(pixel);
    for (int i = 0; i < count; i++) front_depth = deeper * min(deeper * front_depth, deeper * texelFetch(scene_depth, pixel, i).x);
    // With no crossing, samples go with the nearer of two surfaces, if there are two.
    float between = min(tw_eye_depth(view, ray, 0.5 * (front_depth + host_depth(pixel))), crossing.eye_depth - 0.1 * abs(crossing.eye_depth));
    float boundary = crossing.found ? crossing.eye_depth : between;
    vec4 in_front = vec4(0.0);
    shaded.samples = 1u << scene_sample;
    for (int i = 0; i < count; i++) {
        if (tw_eye_depth(view, ray, texelFetch(scene_depth, pixel, i).x) >= boundary || i == scene_sample) {
            shaded.samples |= 1u << i;
        } else {
            in_front += vec4(texelFetch(scene_colour, pixel, i).rgb, 1.0);
        }
    }
    bool submerged = MAY_BE_SUBMERGED && crossing.from_below;
    if (in_front.a == 0.0 || SHOW != SHOW_FINAL || FOR_COMPOSITE && !submerged) return;

    // Under water what is in front needs its fog too, so the pixel is resolved here.
    vec3 front = in_front.rgb / in_front.a;
    if (submerged) {
        float distance = (tw_eye_depth(view, ray, front_depth) - near) * length(ray.direction);
        front = through_water(front, tw_along(ray, near), normalize(ray.direction), distance, sky(vec3(0.0, 1.0, 0.0), 1.0), 0.5);
        shaded.samples = (1u << count) - 1u;
        shaded.depth = front_depth;
    }
    shaded.colour.rgb = mix(shaded.colour.rgb, front, in_front.a / float(count));
}
#else
void choose_farthest_sample(ivec2 pixel) {}
void share_among_samples(inout Shaded shaded, ivec2 pixel, TwRay ray, float near, Crossing crossing) {}
#endif
