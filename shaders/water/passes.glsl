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

    Samples samples = sort_samples(pixel, ray, crossing);
    vec4 colour = SHOW == SHOW_INPUTS ? checked_inputs(pixel, behind) : shade(pixel, ray, near, crossing, behind, samples.back_colour);
    float depth = crossing.found ? tw_project(view, tw_along(ray, crossing.eye_depth)).z : host_depth(pixel);
    uint covered = crossing.found || SHOW != SHOW_FINAL || colour != samples.back_colour ? samples.back : 0u;

    // A composite leaves the samples in front alone, unless they are under water and need its fog too.
    bool submerged = MAY_BE_SUBMERGED && crossing.from_below;
    if (samples.front_share > 0.0 && SHOW == SHOW_FINAL && (submerged || !FOR_COMPOSITE)) {
        vec3 front = samples.front_colour;
        if (submerged) {
            float distance = (tw_eye_depth(view, ray, samples.front_depth) - near) * length(ray.direction);
            front = through_water(front, tw_along(ray, near), normalize(ray.direction), distance, sky(vec3(0.0, 1.0, 0.0), 1.0), 0.5);
            covered = 255u;
            depth = samples.front_depth;
        }
        colour.rgb = mix(colour.rgb, front, samples.front_share);
    }
    imageStore(targets[0], pixel, FOR_COMPOSITE ? vec4(colour.rgb, covered) : colour);
    vec2 range = vec2(view.near_depth, view.far_depth);
    if (WRITES_DEPTH) imageStore(targets[1], pixel, vec4(clamp(depth, min(range.x, range.y), max(range.x, range.y))));
}

// What the picture needs beforehand. After the spray's layers, each is a square of the coarse depth.
void look_ahead() {
    uvec2 square = gl_NumWorkGroups.xy * gl_WorkGroupSize.xy;
    if (gl_WorkGroupID.z < look.spray.layers) {
        if (HAS_SPRAY) throw_spray();
    } else if (HAS_SCREEN_REFLECTIONS) {
        uint layer = gl_WorkGroupID.z - look.spray.layers, across = uint(view.size.x - 1) / (uint(look.coarse_block) * square.x) + 1u;
        write_coarse_depth(ivec2(uvec2(layer % across, layer / across) * square + gl_GlobalInvocationID.xy));
    }
}

void main() {
    if (SHOW == LOOK_AHEAD) {
        look_ahead();
    } else if (all(lessThan(ivec2(gl_GlobalInvocationID.xy), view.size))) {
        draw_pixel(view.corner + ivec2(gl_GlobalInvocationID.xy));
    }
}
