// For the passes that run a thread for each pixel of the viewport.
#include "../include/bindings/depth.glsl"

// See src/effects/water/screen.rs.
layout(local_size_x_id = 1, local_size_y_id = 2) in;

// Rows of workgroups are dealt out along z.
ivec2 own_thread() {
    uint row = gl_WorkGroupID.y * gl_NumWorkGroups.z + gl_WorkGroupID.z;
    return ivec2(uvec2(gl_WorkGroupID.x, row) * gl_WorkGroupSize.xy + gl_LocalInvocationID.xy);
}

bool is_in_view() {
    return all(lessThan(own_thread(), tw_water.view.size));
}

TwPixel own_pixel() {
    return tw_pixel(tw_scene_depth, tw_water.view, tw_water.view.corner + own_thread());
}
