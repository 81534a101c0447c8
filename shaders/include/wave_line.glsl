// Water seen from the side: a picture whose top edge moves. v runs down from the picture's top.
#ifndef TW_WAVE_LINE_GLSL
#define TW_WAVE_LINE_GLSL

#include "maths.glsl"

struct TwWaveLine {
    // Amplitude, frequency and phase.
    vec4 sines[8];
    vec4 foam_colour;
    vec4 deep_colour;
    vec2 ripple_phases;
    float ripple_frequency;
    float baseline;
    uint sine_count;
    float foam_width;
    float deep_range;
    float refraction;
    float reflection;
    float reflection_range;
    float alpha_threshold;
    uint options;
};

const uint TW_WAVE_LINE_SMOOTH_EDGE = 1u, TW_WAVE_LINE_SECOND_ALPHA = 2u;

// The edge's v, and its slope dv/du.
vec2 tw_wave_line_edge(TwWaveLine line, float u) {
    vec2 edge = vec2(line.baseline, 0.0);
    // A fixed count unrolls, which keeps the array out of slow indexed memory.
    for (uint index = 0u; index < 8u; index++) {
        if (index >= line.sine_count) break;
        vec4 sine = line.sines[index];
        float angle = sine.y * u + sine.z;
        edge += sine.x * vec2(sin(angle), sine.y * cos(angle));
    }
    return edge;
}

// The share of a pixel that lies more than 0 below an edge. `depth` is v less the edge's v, and
// `pixel_depth` is how much that changes in one pixel.
float tw_wave_line_cover(TwWaveLine line, float depth, float pixel_depth) {
    return (line.options & TW_WAVE_LINE_SMOOTH_EDGE) != 0u ? tw_sat(0.5 + depth / pixel_depth) : step(0.0, depth);
}

// Lays the deepening tint over premultiplied `water`.
vec4 tw_wave_line_deepen(TwWaveLine line, vec4 water, float depth) {
    float share = line.deep_colour.a * (1.0 - exp(-max(depth, 0.0) / line.deep_range));
    return mix(water, vec4(line.deep_colour.rgb, 1.0), share);
}

// Lays foam over premultiplied `water`: strongest at the edge, and gone at its width. It is wider where the edge is steep.
vec4 tw_wave_line_foam(TwWaveLine line, vec4 water, float depth, float slope) {
    float width = line.foam_width * (1.0 + min(abs(slope), 2.0));
    float share = width > 0.0 ? line.foam_colour.a * tw_square(tw_sat(1.0 - depth / width)) : 0.0;
    return mix(water, vec4(line.foam_colour.rgb, 1.0), share);
}

// The shift in uv of all that is seen through or in the water. It is 0 at the edge, so that nothing tears there.
vec2 tw_wave_line_ripple(TwWaveLine line, float u, float depth) {
    float sway = sin(line.ripple_frequency * (0.31 * u + 0.23 * depth) + line.ripple_phases.y);
    float ripple = sin(line.ripple_frequency * depth + 1.5 * sway - line.ripple_phases.x);
    return line.refraction * tw_sat(0.25 * line.ripple_frequency * depth) * vec2(ripple, 0.5 * sway);
}

// How much of the mirror image shows.
float tw_wave_line_reflection(TwWaveLine line, float depth) {
    return line.reflection * tw_square(tw_sat(1.0 - depth / line.reflection_range));
}

#endif
