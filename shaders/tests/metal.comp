#version 460
// For each case: metal under its environment, and what one more light adds.

#include "../include/metal.glsl"

struct Case {
    TwMetal metal;
    vec4 normal;
    vec4 to_eye;
    vec4 to_light;
    vec4 position;
};

layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Cases { Case cases[]; };
layout(binding = 1) uniform samplerCube environment;
layout(binding = 2) writeonly buffer Answers { vec4 answers[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= cases.length()) return;
    Case c = cases[i];
    answers[2u * i] = vec4(tw_metal(c.metal, environment, c.normal.xyz, c.to_eye.xyz, c.position.xyz), 1.0);
    answers[2u * i + 1u] = vec4(tw_metal_light(c.metal, c.normal.xyz, c.to_eye.xyz, c.to_light.xyz, 0.0), 1.0);
}
