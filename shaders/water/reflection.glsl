// What the surface mirrors: the host's scene where the screen shows it, and otherwise the sky.
#include "light.glsl"

// Steps crowd towards the ray's start, where what it meets is largest on the screen.
float crowded(float along) {
    return along * (0.3 + 0.7 * along);
}

// Whatever stands nearer than the ray's start only hides its path, so that does not count.
bool is_behind(float depth, vec3 first, vec3 span, float along) {
    return (along * span.z - (depth - first.z)) * (depth - first.z) > 0.0;
}

// Neighbouring rays part ways at once, so at full size nearly every fetch of their search would miss
// the cache. This keeps the nearest depth of one row of each block, so that no mast slips through.
void write_coarse_depth(ivec2 texel) {
    ivec2 first = texel * look.coarse_block;
    if (any(greaterThanEqual(first, view.size))) return;
    float deeper = sign(view.far_depth - view.near_depth), nearest = 2.0;
    for (int x = 0; x < look.coarse_block; x++) {
        nearest = min(nearest, deeper * host_depth(tw_clamp_pixel(view, view.corner + first + ivec2(x, look.coarse_block / 2))));
    }
    imageStore(targets[0], texel, vec4(deeper * nearest));
}

// Follows a ray across the screen. Returns the colour that it meets, and in w how far to trust it.
vec4 trace_screen(vec3 start, float start_depth, vec3 direction, float jitter) {
    const float STEPS = 14.0, RANGE = 2000.0;
    vec4 from = view.pixel_from_local * vec4(start, 1.0);
    vec4 rate = view.pixel_from_local * vec4(direction, 0.0);
    // A ray that heads back towards the eye stops well short of it.
    vec4 to = from + rate * (rate.w < 0.0 ? min(RANGE, -0.8 * from.w / rate.w) : RANGE);
    // Pixels and depth are both linear along the ray's path on the screen.
    vec3 first = from.xyz / from.w, span = to.xyz / to.w - first;
    vec2 edge = vec2(view.corner) + 0.5 + step(0.0, span.xy) * vec2(view.size - 1);
    vec2 room = abs(edge - first.xy) / max(abs(span.xy), 1e-6);
    span *= min(min(room.x, room.y), 1.0);
    // Every step now lies in the viewport, unless rounding has spoilt a very distant ray.
    vec2 middle = vec2(view.corner) + 0.5 * vec2(view.size);
    if (!all(lessThan(max(abs(first.xy - middle), abs(first.xy + span.xy - middle)), 0.5 * vec2(view.size)))) return vec4(0.0);

    // Every step is taken, from far to near, so that no fetch waits for another.
    vec2 first_uv = first.xy * look.coarse_from_pixel.xy + look.coarse_from_pixel.zw, span_uv = span.xy * look.coarse_from_pixel.xy;
    float first_met = -1.0;
    [[unroll]] for (float i = STEPS - 1.0; i >= 0.0; i--) {
        float along = crowded(i / STEPS + jitter / STEPS);
        if (is_behind(textureLod(coarse_depth, first_uv + along * span_uv, 0.0).x, first, span, along)) first_met = i;
    }
    if (first_met < 0.0) return vec4(0.0);
    first_met += jitter;
    float before = crowded(max(first_met - 1.0, 0.0) / STEPS), after = crowded(first_met / STEPS);

    for (int i = 0; i < 3; i++) {
        float along = 0.5 * (before + after);
        if (is_behind(host_depth(ivec2(first.xy + along * span.xy)), first, span, along)) after = along; else before = along;
    }
    vec3 point = first + after * span;
    ivec2 pixel = tw_clamp_pixel(view, ivec2(point.xy));
    TwRay ray = tw_ray(view, point.xy);
    ScenePoint seen = scene_point(pixel);
    float met = seen.eye_depth;
    // The coarse search can stop on the bed of shallow water, which a rising ray never meets.
    if (met == TW_NOTHING || seen.position.y < start.y) return vec4(0.0);
    // The depth buffer has no thickness: a ray far behind a surface has passed it, not hit it.
    float behind = tw_eye_depth(view, ray, point.z - 0.125 * (after - before) * span.z) - met;
    float trust = tw_sat(2.0 - behind / (0.5 * abs(met - start_depth) + 0.02 * abs(met) + 0.5));
    vec2 inset = min(point.xy - vec2(view.corner), vec2(view.corner + view.size) - point.xy) / vec2(view.size);
    return vec4(borrowed_colour(pixel), trust * tw_sat(12.0 * inset.y) * tw_sat(0.3 + 40.0 * inset.x));
}

vec3 reflection(Patch here, float jitter) {
    vec3 direction = reflect(-here.eye, here.seen_normal);
    // A ray that leaves downwards meets the next wave at a graze, and goes on to the sky from there.
    direction.y = abs(direction.y);
    // A slanting view squeezes the lobe sideways, and GGX's tails are far heavier than the sea's.
    float width = sqrt(here.variance) * mix(0.25, 0.7, dot(here.seen_normal, here.eye));
    vec3 colour = sky(vec3(direction.x, max(direction.y, width), direction.z), sqrt(width));
    if (HAS_PLANAR_REFLECTION) {
        // Mirrored back under the surface, the ray points at its place in the host's picture.
        vec3 mirrored = here.position + direction * vec3(1.0, -1.0, 1.0) * 0.3 * abs(here.eye_depth);
        vec2 uv = tw_project(view, mirrored).xy / vec2(imageSize(targets[0]));
        vec4 planar = textureLod(planar_reflection, uv, 0.0);
        if (dot(abs(planar), vec4(1.0)) < 1e30) colour = colour * (1.0 - tw_sat(planar.a)) + planar.rgb;
    }
    if (HAS_SCREEN_REFLECTIONS) {
        vec4 traced = trace_screen(here.position, here.eye_depth, direction, jitter);
        // Rough water sends much of its lobe past whatever the middle of it meets.
        colour = mix(colour, traced.rgb, traced.w / (1.0 + 6.0 * here.variance));
    }
    return colour;
}
