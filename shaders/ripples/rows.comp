#version 460
// All that happens at a place: transforms two rows back along x, applies the sources, the shore and the rim, moves
// the foam on, and transforms them again.
#include "step.glsl"
#include "../waves/half_float.glsl"
#include "press.glsl"

layout(binding = 4) uniform Sea { TwSea sea; };
layout(binding = 5) uniform sampler2DArray shore_maps;
// For each window, the last two steps' height, fresh foam, churned trail, and the stretch of the hull that left them.
layout(binding = 6) uniform sampler2DArray last_surfaces;
layout(binding = 7, rgba16f) writeonly uniform image2DArray surfaces;

vec4 last_surface(ivec2 texel) {
    return texelFetch(last_surfaces, ivec3(texel & int(SIZE - 1), 2 * own.index + 1 - ripples.layer), 0);
}

vec2 point_of(ivec2 texel) {
    return vec2(cell_of(own.window, texel)) * own.window.cell;
}

// Holding the field at zero on land turns waves back from it.
float wetness(vec2 point) {
    return float(sea.has_shore == 0 || !tw_is_ashore(shore_maps, sea.shore, point));
}

// Swirls that repeat with the window, so that they stay put in the world. In the first window they are a few metres
// wide. Its speed is about 1.
vec2 eddies(ivec2 texel) {
    float width = own.window.cell * float(SIZE) / own.scale;
    vec2 flow = vec2(0.0);
    // Four shear waves, in cycles a metre, and the speed of each.
    const float SPEED = 0.6;
    const vec2 WAVES[4] = {{0.21, 0.08}, {-0.11, 0.29}, {0.37, -0.31}, {0.23, 0.67}};
    [[unroll]] for (int i = 0; i < 4; i++) {
        float turns = dot(round(WAVES[i] * width), vec2(texel) / float(SIZE));
        flow += SPEED * normalize(vec2(-WAVES[i].y, WAVES[i].x)) * sin(TW_TAU * (fract(turns) - 0.5));
    }
    return flow;
}

// Foam is carried by the eddies of the trail that it lies in, and spreads. Returns it with its stretch.
vec3 drifted_foam(ivec2 texel, float trail, float stretch) {
    // In m/s and m²/s, in a boat's full trail.
    const float SWIRL = 0.4, SPREAD = 0.06;
    // Water outside a trail has these shares of the eddies' energy and of the spreading, which a thin trail soon raises.
    const float CALM_ENERGY = 0.1, CALM_SPREAD = 0.2, SPREAD_OF_TRAIL = 3.0;
    // A cell that gave much more to its neighbours in a step would ring.
    const float MOST_GIVEN = 0.6;
    float cells = ripples.seconds / own.window.cell;
    vec2 from = vec2(texel) - eddies(texel) * (SWIRL * cells * sqrt(tw_sat(CALM_ENERGY + trail) / stretch));
    vec2 nearest = round(from), offset = from - nearest;
    // Giving this share to the neighbours along each axis diffuses at SPREAD m²/s.
    float spread = min(2.0 * SPREAD * stretch * tw_sat(CALM_SPREAD + SPREAD_OF_TRAIL * trail) * cells / own.window.cell, MOST_GIVEN);
    vec2 given = max(abs(offset), spread);
    // Not the sampler's filter, whose rounding is the driver's choice and would add up over a life's steps.
    vec2 weights[3] = {0.5 * (given - offset), 1.0 - given, 0.5 * (given + offset)};
    vec3 foam = vec3(0.0);
    [[unroll]] for (int tap = 0; tap < 9; tap++) {
        vec4 source = last_surface(ivec2(nearest) + ivec2(tap % 3, tap / 3) - 1);
        foam += weights[tap % 3].x * weights[tap / 3].y * vec3(source.yz, (source.y + source.z) * source.w);
    }
    stretch = max(foam.z / max(foam.x + foam.y, 1e-12), 1.0);
    return vec3(foam.xy * left_after(1.0, stretch), stretch);
}

vec2 settle(ivec2 texel, vec2 water, vec4 stirred) {
    const float RIM_DAMPING = 3.0;
    // In metres, well within a half float.
    const float HIGHEST = 1e3;
    // A crest spills by so much for each m/s that it rises, less a threshold, and fully only if it is this many metres high.
    // A wider window's waves are larger copies, whose speeds grow with the root of their size.
    const float SPILL_A_SPEED = 1.2, SPILL_THRESHOLD = 0.6, SPILLING_HEIGHT = 0.125;

    ivec2 cell = cell_of(own.window, texel);
    vec4 last = vec4(0.0), surface = vec4(0.0, 0.0, 0.0, 1.0);
    // A cell that has just come into the window holds another place's water, or at first anything at all.
    if (all(lessThan(uvec2(cell + own.moved), uvec2(SIZE)))) {
        last = last_surface(texel);
        surface.yzw = drifted_foam(texel, last.z, last.w);
    } else {
        water = vec2(0.0);
    }
    // The rate suits the longest wave that the rim can hold, and sets in gently so that it reflects none.
    float rim_rate = RIM_DAMPING * sqrt(TW_GRAVITY / (RIM * own.window.cell * float(SIZE)));
    float kept = wetness(own.origin + point_of(texel)) * exp(-rim_rate * ripples.seconds * tw_square(into_rim(own.window, cell)));
    water = kept * (water + vec2(stirred.x, 0.0));

    float height = clamp(water.x, -HIGHEST, HIGHEST);
    float rise = (height - last.x) * inversesqrt(own.scale) / ripples.seconds;
    float spilt = tw_sat(SPILL_A_SPEED * rise - SPILL_THRESHOLD) * tw_sat(height / (SPILLING_HEIGHT * own.scale));
    whiten(surface, stirred.yz, stirred.w);
    vec2 foam = kept * max(surface.yz, vec2(spilt, 0.0));
    foam = vec2(round_to_half(foam.x, ripples.rounding), round_to_half(foam.y, ripples.rounding));
    imageStore(surfaces, ivec3(texel, 2 * own.index + ripples.layer), vec4(height, foam, round_to_half(surface.w, TO_NEAREST)));
    return water;
}

void main() {
    uint row = 2 * gl_WorkGroupID.x;
    vec4 held[HELD];
    vec4 stirred[2 * HELD];
    [[unroll]] for (uint i = 0; i < HELD; i++) {
        uint index = field_index(held_point(i), row);
        held[i] = vec4(field[index], field[index + SIZE]);
        stirred[2 * i] = stirred[2 * i + 1] = vec4(0.0);
    }
    inverse_fft(held);

    for (uint word = 0; word < own.stamps.words; word++) {
        uint of_row = stamps_of_row(own.stamps, word, row);
        if (of_row == 0) continue;
        [[unroll]] for (uint i = 0; i < HELD; i++) {
            FOR_EACH_STAMP(own.stamps, word, of_row & stamps_of_column(own.stamps, own.window, word, held_point(i)), index) {
                Stamp stamp = stamps[index];
                vec2 point = point_of(ivec2(held_point(i), row));
                if (abs(point.x - stamp.after.x) >= stamp.reach) continue;
                press(stamp, point, stirred[2 * i]);
                press(stamp, point_of(ivec2(held_point(i), row + 1)), stirred[2 * i + 1]);
            }
        }
    }
    [[unroll]] for (uint i = 0; i < HELD; i++) {
        ivec2 texel = ivec2(held_point(i), row);
        held[i] = vec4(settle(texel, held[i].xy, stirred[2 * i]), settle(texel + ivec2(0, 1), held[i].zw, stirred[2 * i + 1]));
    }

    forward_fft(held);
    [[unroll]] for (uint i = 0; i < HELD; i++) {
        uint index = field_index(held_point(i), row);
        field[index] = held[i].xy;
        field[index + SIZE] = held[i].zw;
    }
}
