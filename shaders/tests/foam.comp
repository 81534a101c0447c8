#version 460
// Shore foam for each case.

#include "../include/foam.glsl"

struct Case {
    TwShoreFoam foam;
    // Depth and noise.
    vec4 water;
};

layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Cases { Case cases[]; };
layout(binding = 1) writeonly buffer Answers { vec4 answers[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < cases.length()) answers[i] = vec4(tw_shore_foam(cases[i].foam, cases[i].water.x, cases[i].water.y));
}
