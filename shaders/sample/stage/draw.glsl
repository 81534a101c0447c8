// What the stage's vertex shaders share.
#include "../../include/planet.glsl"
#include "geometry.glsl"

layout(binding = 0) uniform Draw {
    mat4 clip_from_mesh;
    mat4 local_from_mesh;
    vec4 up_in_clip;
    vec3 right;
    uint id;
    vec3 up;
    float curvature;
} draw;

vec4 bent_into_clip(vec3 position) {
    float drop = tw_planet_drop(draw.curvature, (draw.local_from_mesh * vec4(position, 1.0)).xz);
    return draw.clip_from_mesh * vec4(position, 1.0) - drop * draw.up_in_clip;
}

// Returns the corner's id.
uint place_corner() {
    gl_Position = bent_into_clip(corners[gl_VertexIndex].position);
    return draw.id | uint(gl_VertexIndex);
}
