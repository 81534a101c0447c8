#version 460
// Turns every mode to the present time and transforms along z. Columns with no modes are skipped.
#include "transform.glsl"

struct Mode {
    float real;
    float imaginary;
    uint turns;
};

layout(binding = 1) readonly buffer Modes { Mode modes[]; };
layout(binding = 2) writeonly buffer Columns { uvec4 columns[]; };

vec2 amplitude(int index) {
    vec2 after = vec2(modes[index].real, modes[index].imaginary);
    if (waves.modes_before == 0) return after;
    return mix(vec2(modes[waves.modes_before + index].real, modes[waves.modes_before + index].imaginary), after, waves.weather_progress);
}

// h0(k) e^(-iwt) + conj(h0(-k)) e^(iwt)
vec2 height_mode(uint cascade, ivec2 number) {
    int reach = waves.reach[cascade];
    if (abs(number.y) > reach) return vec2(0.0);
    int centre = int(waves.first_mode[cascade]) + 2 * reach * (reach + 1);
    int offset = number.x * (2 * reach + 1) + number.y;
    // The product wraps to the phase, and as a signed number it is where sin and cos are accurate.
    vec2 phase = turn(float(int(modes[centre + offset].turns * waves.loop_fraction)) / 4294967296.0);
    const vec2 CONJUGATE = vec2(1.0, -1.0);
    return times(amplitude(centre + offset), phase * CONJUGATE) + times(amplitude(centre - offset) * CONJUGATE, phase);
}

void main() {
    uint cascade = gl_WorkGroupID.y;
    int mode_x = int(gl_WorkGroupID.x) - waves.reach[cascade];
    if (mode_x > waves.reach[cascade]) return;

    vec4 first[HELD], second[HELD];
    [[unroll]] for (uint i = 0; i < HELD; i++) {
        ivec2 number = ivec2(mode_x, mode_number(held_point(i)));
        vec2 height = STORED_SCALE * height_mode(cascade, number);
        vec2 k = vec2(number) * waves.mode_spacing[cascade];
        // The guard is for the constant mode, which is empty.
        vec2 heading = k * inversesqrt(max(dot(k, k), 1e-12));
        // Horizontal displacement is i * heading * height, a derivative is i * k, and a pair (f, g) travels as f + i g.
        first[i] = vec4(times(height, vec2(-heading.y, heading.x)), times(height, vec2(1.0, -heading.x * k.y)));
        second[i] = vec4(times(height, vec2(-k.y, k.x)), times(height, -heading * k));
    }
    inverse_fft(first);
    inverse_fft(second);
    [[unroll]] for (uint i = 0; i < HELD; i++) {
        columns[stored_index(cascade, held_point(i), mode_x)] = uvec4(
            packHalf2x16(first[i].xy), packHalf2x16(first[i].zw),
            packHalf2x16(second[i].xy), packHalf2x16(second[i].zw));
    }
}
