#version 460
// Writes first + i to element i.

layout(local_size_x = 64) in;
layout(binding = 0) uniform Fill { uint first; } fill;
layout(binding = 1) writeonly buffer Values { uint values[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < values.length()) values[i] = fill.first + i;
}
