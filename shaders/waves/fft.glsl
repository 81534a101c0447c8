// An inverse FFT of one line by one workgroup. A vec4 holds a point of each of two complex transforms.
#extension GL_EXT_control_flow_attributes : require
#include "../include/maths.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint SIZE = 256;
// Thread t holds the points t + i * threads of its line, before and after the transform.
layout(constant_id = 2) const uint HELD = 4;

shared vec4 exchange[SIZE];

uint held_point(uint i) {
    return gl_LocalInvocationID.x + i * (SIZE / HELD);
}

int mode_number(uint point) {
    return int(point) - (point < SIZE / 2 ? 0 : int(SIZE));
}

vec2 turn(float turns) {
    return vec2(cos(TW_TAU * turns), sin(TW_TAU * turns));
}

vec2 times(vec2 a, vec2 b) {
    return a * b.x + vec2(-a.y, a.x) * b.y;
}

vec4 times_i(vec4 pair) {
    return vec4(-pair.y, pair.x, -pair.w, pair.z);
}

vec4 times(vec4 pair, vec2 b) {
    return pair * b.x + times_i(pair) * b.y;
}

// Stockham's self-sorting FFT in radix 4, with one last radix-2 stage for 128 and 512.
void inverse_fft(inout vec4 held[HELD]) {
    const uint BUTTERFLIES = HELD / 4;
    [[unroll]] for (uint span = 1; span * 4 <= SIZE; span *= 4) {
        [[unroll]] for (uint i = 0; i < BUTTERFLIES; i++) {
            vec2 twiddle = turn(float(held_point(i) & (span - 1)) / float(4 * span));
            vec2 squared = times(twiddle, twiddle);
            vec4 a = held[i];
            vec4 b = times(held[i + BUTTERFLIES], twiddle);
            vec4 c = times(held[i + 2 * BUTTERFLIES], squared);
            vec4 d = times(held[i + 3 * BUTTERFLIES], times(squared, twiddle));
            held[i] = (a + c) + (b + d);
            held[i + BUTTERFLIES] = (a - c) + times_i(b - d);
            held[i + 2 * BUTTERFLIES] = (a + c) - (b + d);
            held[i + 3 * BUTTERFLIES] = (a - c) - times_i(b - d);
        }
        // The last stage leaves every point with the thread that is to hold it.
        if (span * 4 < SIZE) {
            barrier();
            [[unroll]] for (uint i = 0; i < HELD; i++) {
                uint butterfly = held_point(i % BUTTERFLIES);
                uint within = butterfly & (span - 1);
                exchange[(butterfly - within) * 4 + within + i / BUTTERFLIES * span] = held[i];
            }
            barrier();
            [[unroll]] for (uint i = 0; i < HELD; i++) held[i] = exchange[held_point(i)];
        }
    }
    if ((SIZE & 0xaaaau) != 0) {
        [[unroll]] for (uint i = 0; i < HELD / 2; i++) {
            vec4 odd = times(held[i + HELD / 2], turn(float(held_point(i)) / float(SIZE)));
            held[i + HELD / 2] = held[i] - odd;
            held[i] += odd;
        }
    }
}
