// The passes that read the host's scene. They share their bindings, and a constant picks one.
#include "inputs.glsl"
#include "march.glsl"
#include "find.glsl"
#include "patch.glsl"
#include "froth.glsl"
#include "wash.glsl"
#include "reflection.glsl"
#include "above.glsl"
#include "below.glsl"
#include "shade.glsl"
#include "samples.glsl"
#include "guides.glsl"
#include "check.glsl"
#include "spray.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

// Finds the water in a pixel and shades it, once. Other pixels keep the host's colour.
void draw_pixel(ivec2 pixel) {
    choose_farthest_sample(pixel);
    TwRay ray = tw_ray(view, vec2(pixel) + 0.5);
    ScenePoint behind = scene_point(pixel);
    float near = tw_eye_depth(view, ray, view.near_depth);
    Crossing crossing = find_water(ray, near, behind.eye_depth);
    if (SHOW == WRITE_GUIDES) {
        if (crossing.found) write_guides(pixel, ray, crossing, behind);
        return;
    }

    Shaded shaded = Shaded(SHOW == SHOW_INPUTS ? checked_inputs(pixel, near, behind) : shade(pixel, ray, near, crossing, behind),
                           host_depth(pixel), 1u);
    if (crossing.found) shaded.depth = tw_project(view, tw_along(ray, crossing.eye_depth)).z;
    bool touched = crossing.found || SHOW != SHOW_FINAL || shaded.colour != host_colour(pixel);
    share_among_samples(shaded, pixel, ray, near, crossing);
    if (FOR_COMPOSITE) shaded.colour.a = touched ? float(shaded.samples) : 0.0;
    imageStore(targets[0], pixel, shaded.colour);
    vec2 range = vec2(view.near_depth, view.far_depth);
    if (WRITES_DEPTH) imageStore(targets[1], pixel, vec4(clamp(shaded.depth, min(range.x, range.y), max(range.x, range.y))));
}

void main() {
    if (SHOW == THROW_SPRAY) {
        throw_spray();
    } else if (all(lessThan(ivec2(gl_GlobalInvocationID.xy), view.size))) {
        draw_pixel(view.corner + ivec2(gl_GlobalInvocationID.xy));
    }
}
