// For the passes that run a thread for each pixel of the viewport.
#include "../include/bindings/depth.glsl"

// See src/effects/water/compiler.rs.
layout(local_size_x_id = 1, local_size_y_id = 2) in;

bool is_in_view() {
    return all(lessThan(ivec2(gl_GlobalInvocationID.xy), tw_water.view.size));
}

TwPixel own_pixel() {
    return tw_pixel(tw_scene_depth, tw_water.view, tw_water.view.corner + ivec2(gl_GlobalInvocationID.xy));
}
