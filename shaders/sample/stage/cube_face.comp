#version 460
// Moves a square picture of the scenery into a face of its cubemap, without the sky and the seabed.

#include "../../environment/face.glsl"
#include "../../include/planet.glsl"
#include "../../include/view.glsl"
#include "../../waves/reduce.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform Face {
    TwView view;
    uint index;
    // Over the eye.
    float sea_level;
    float curvature;
} face;
layout(binding = 1) uniform sampler2D colour;
layout(binding = 2) uniform sampler2D depth;
layout(binding = 3, rgba16f) writeonly uniform image2DArray colours[3];
layout(binding = 4, r32f) writeonly uniform image2DArray distances;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID.xy, face.index);
    vec2 place = tw_project(face.view, face_direction(face.index, vec2(texel.xy) + 0.5, face.view.size.x)).xy;
    TwRay ray = tw_ray(face.view, place);
    float eye_depth = tw_eye_depth(face.view, ray, texelFetch(depth, ivec2(place), 0).x);
    vec3 point = tw_along(ray, eye_depth);
    bool is_scenery = eye_depth < TW_NOTHING && tw_planet_unbend(face.curvature, point).y > face.sea_level;
    vec4 light = is_scenery ? vec4(texelFetch(colour, ivec2(place), 0).rgb, 1.0) : vec4(0.0);
    imageStore(distances, texel, vec4(is_scenery ? length(point) : 0.0));
    imageStore(colours[0], texel, light);
    tile[gl_LocalInvocationID.y][gl_LocalInvocationID.x] = light;
    if (reduce(1, light)) imageStore(colours[1], texel >> ivec3(1, 1, 0), light);
    if (reduce(2, light)) imageStore(colours[2], texel >> ivec3(2, 2, 0), light);
}
