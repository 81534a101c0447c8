#version 460
// A host's triangles from above. None is clipped by its height, since ground over `high` still counts.

layout(binding = 0) uniform Placement {
    // From the pivot, to clip x and y and the map's value.
    mat4 map_from_mesh;
    vec3 pivot;
} placement;
layout(location = 0) in vec3 position;
layout(location = 0) out float value;

void main() {
    precise vec3 offset = position - placement.pivot;
    vec3 placed = (placement.map_from_mesh * vec4(offset, 1.0)).xyz;
    gl_Position = vec4(placed.xy, 0.5, 1.0);
    value = placed.z;
}
