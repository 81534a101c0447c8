#version 460
// The environment along each direction at a roughness, or the ambient light where that is negative.

#include "../include/environment.glsl"

layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Queries { vec4 queries[]; };
layout(binding = 1) uniform samplerCube environment;
layout(binding = 2) writeonly buffer Answers { vec4 answers[]; };

void main() {
    int i = int(gl_GlobalInvocationID.x);
    if (i >= queries.length()) return;
    vec4 query = queries[i];
    vec3 light = query.w < 0.0 ? tw_ambient(environment, query.xyz) : tw_environment(environment, query.xyz, query.w);
    answers[i] = vec4(light, 1.0);
}
