#version 460
// Lets the waves travel: transforms two columns along z, turns and damps each mode, and transforms back.
#include "step.glsl"

vec2 travel(vec2 mode, uint column, uint row) {
    // Far more than water's own, as eddies and films make it outdoors. In m²/s.
    const float VISCOSITY = 0.0012;
    // 1 for the shortest wave that the cells can hold.
    float fineness = length(vec2(mode_number(column), mode_number(row))) / float(SIZE / 2);
    float wavenumber = fineness * TW_PI / own.window.cell;
    float frequency = sqrt(TW_GRAVITY * wavenumber);
    // Waves of two or three cells would show the grid.
    float damping = VISCOSITY * wavenumber * wavenumber + frequency * tw_square(fineness * fineness * fineness);
    vec2 phase = turn(0.5 - fract(0.5 + frequency * ripples.seconds / TW_TAU));
    return times(mode, phase) * own.wave_kept * exp(-damping * ripples.seconds);
}

void main() {
    uint column = 2 * gl_WorkGroupID.x;
    vec4 held[HELD];
    [[unroll]] for (uint i = 0; i < HELD; i++) {
        uint index = field_index(column, held_point(i));
        held[i] = vec4(field[index], field[index + 1]);
    }
    forward_fft(held);
    [[unroll]] for (uint i = 0; i < HELD; i++) {
        held[i] = vec4(travel(held[i].xy, column, held_point(i)), travel(held[i].zw, column + 1, held_point(i)));
    }
    inverse_fft(held);
    [[unroll]] for (uint i = 0; i < HELD; i++) {
        uint index = field_index(column, held_point(i));
        field[index] = held[i].xy;
        field[index + 1] = held[i].zw;
    }
}
