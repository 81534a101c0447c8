// What the two passes of a step share. The water is one complex field whose real part is the height. Each of its
// modes only turns, at its own deep-water frequency, so the dispersion is exact and no step can add energy.
//
// A window wraps: a cell of the world is always the same texel, and only the absorbing rim moves.
#include "../include/ripples.glsl"
#include "../include/waves.glsl"
#include "../waves/fft.glsl"
#include "window.glsl"

struct WindowStep {
    Window window;
    StampRange stamps;
    // How many cells the window has moved since the last step.
    ivec2 moved;
    // Its first cell, from the sea's origin.
    vec2 origin;
    uint index;
    // How many times wider it is than the first window.
    float scale;
    // The share of a long wave that outlasts the step.
    float wave_kept;
};

layout(binding = 0) uniform RippleStep {
    // Those that hold something, one to a row of workgroups.
    WindowStep windows[TW_RIPPLE_WINDOWS];
    // How many of their lives a boat's fresh foam and its churned trail age by.
    vec2 ageing;
    float seconds;
    // Which of a window's two layers of `surfaces` to write. The other holds the last step.
    uint layer;
    // The last step's length, as a share of this one's.
    float last_share;
    // For round_to_half(). It is spread evenly over the steps, so that their roundings cancel.
    uint rounding;
} ripples;

WindowStep own = ripples.windows[gl_WorkGroupID.y];

// Between passes each window's field is transformed along x only, and lies row by row.
layout(binding = 1) buffer Field { vec2 field[]; };

uint field_index(uint column, uint row) {
    return (own.index * SIZE + row) * SIZE + column;
}

// Conjugating before and after makes an inverse transform a forward one.
void forward_fft(inout vec4 held[HELD]) {
    const vec4 CONJUGATE = vec4(1.0, -1.0, 1.0, -1.0);
    [[unroll]] for (uint i = 0; i < HELD; i++) held[i] *= CONJUGATE;
    inverse_fft(held);
    [[unroll]] for (uint i = 0; i < HELD; i++) held[i] *= CONJUGATE / float(SIZE);
}
