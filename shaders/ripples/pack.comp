#version 460
// Packs the last step for the CPU, a word to a cell. src/sea/wakes.rs unpacks it.
#extension GL_EXT_control_flow_attributes : require
#include "blend.glsl"
#include "stamp.glsl"

layout(local_size_x = 64) in;
// Each window's cells, row by row from its first.
layout(binding = 4) writeonly buffer Cells { uint cells[]; };

// A word holds the height and the rise, each signed and of this many bits, and then the foam.
const uint SIGNED_BITS = 13;
// In m/s.
const float FASTEST_RISE = 8.0;

// The height, its rise and the foam.
vec3 water_at(WindowBlend own, ivec2 cell) {
    cell = clamp(cell, 0, own.window.side - 1);
    vec3 before = surface_at(own, cell + own.window.corner, 0.0), now = surface_at(own, cell + own.window.corner, 1.0);
    return fade_at(own.window, cell) * vec3(now.x, (now.x - before.x) * STEPS_A_SECOND, max(now.y, now.z));
}

// The mean over two and a half times a hull's length and beam. It keeps longer waves, and little of the hull's own.
vec2 smoothed(WindowBlend own, ivec2 cell, Stamp stamp) {
    const int TAPS = 5;
    mat2 spacing = mat2(stamp.after.zw / stamp.shrink.x, vec2(-stamp.after.w, stamp.after.z) / stamp.shrink.y) / own.window.cell;
    vec2 sum = vec2(0.0);
    for (int tap = 0; tap < TAPS * TAPS; tap++) {
        sum += water_at(own, cell + ivec2(round(spacing * vec2(ivec2(tap % TAPS, tap / TAPS) - TAPS / 2)))).xy;
    }
    return sum / float(TAPS * TAPS);
}

uint signed_bits(float share) {
    return bitfieldExtract(uint(int(round(clamp(share, -1.0, 1.0) * float((1u << SIGNED_BITS - 1) - 1)))), 0, int(SIGNED_BITS));
}

void main() {
    // A query reads cells this far from its point.
    const float FILTER_CELLS = 2.0;
    WindowBlend own = blend.windows[gl_WorkGroupID.z];
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    vec3 water = water_at(own, cell);

    // A light hull that felt its own waves late would be driven by them.
    float smoothing = 0.0;
    uint hull = 0;
    uvec2 texel = uvec2((cell + own.window.corner) & (own.window.side - 1));
    for (uint word = 0; word < own.stamps.words; word++) {
        FOR_EACH_STAMP(own.stamps, word, stamps_of_row(own.stamps, word, texel.y) & stamps_of_column(own.stamps, own.window, word, texel.x), index) {
            if (stamps[index].smoothing <= smoothing) continue;
            vec2 shrink = stamps[index].shrink, place = in_footprint(stamps[index].after, shrink, vec2(cell) * own.window.cell);
            if (all(lessThan(abs(place), 1.0 + FILTER_CELLS * own.window.cell * shrink))) {
                smoothing = stamps[index].smoothing;
                hull = index;
            }
        }
    }
    if (smoothing > 0.0) water.xy = mix(water.xy, smoothed(own, cell, stamps[hull]), smoothing);

    uint foam = uint(round(tw_sat(water.z) * float(~0u >> 2 * SIGNED_BITS)));
    uint word = signed_bits(water.x / own.highest) | signed_bits(water.y / FASTEST_RISE) << SIGNED_BITS | foam << 2 * SIGNED_BITS;
    cells[(own.index * own.window.side + cell.y) * own.window.side + cell.x] = word;
}
