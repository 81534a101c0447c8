#version 460
// Arithmetic alone, whose time tells how fast the device is running. Saved benchmarks hold that time, so the work must
// stay as it is.

layout(local_size_x = 128) in;
layout(binding = 0) writeonly buffer Sink { vec4 sink[]; };

const int ROUNDS = 1024;
const float GROWTH = 3.9;

void main() {
    vec4 value = fract(vec4(gl_GlobalInvocationID.xyxy) * vec4(0.013, 0.017, 0.019, 0.023) + 0.1);
    for (int i = 0; i < ROUNDS; i++) value = GROWTH * (value - value * value);
    // The logistic map stays between 0 and 1, which no compiler knows.
    if (dot(value, value) > 8.0) sink[0] = value;
}
