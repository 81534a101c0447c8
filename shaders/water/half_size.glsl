// Shading at half size: one pixel stands for each block of 2x2. shade.comp writes two small images, and upsample.comp reads
// them. One holds the water's radiance times a weight, which is its alpha, and the other an eye depth and a state.
#include "../include/bindings/depth.glsl"
#include "../include/underwater.glsl"

// The state is a whole number, which a float holds exactly.
const uint FOUND_BIT = 1u, FROM_BELOW_BIT = 2u, RIGHT_BIT = 4u, DOWN_BIT = 8u;
const int MENISCUS_START = 4, MENISCUS_BITS = 8, BODY_START = MENISCUS_START + MENISCUS_BITS;
const float MENISCUS_STEPS = (1 << MENISCUS_BITS) - 1;

// What was found for a block.
struct Block {
    // It has no displacement, and its clearance is in widths of the meniscus.
    TwHit hit;
    // The pixel that stood for it.
    ivec2 place;
};

// The first pixel, unless another sees well past it. So water that shows through any gap is found.
ivec2 shaded_place(ivec2 block) {
    const float WELL_PAST = 0.05;
    ivec2 first = tw_water.view.corner + 2 * block, chosen = first;
    float bar = -TW_NOTHING;
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 place = tw_clamp_pixel(tw_water.view, first + ivec2(i & 1, i >> 1));
        float eye_depth = tw_pixel(tw_scene_depth, tw_water.view, place).far;
        if (eye_depth > bar) {
            chosen = place;
            bar = eye_depth + WELL_PAST * abs(eye_depth);
        }
    }
    return chosen;
}

vec2 pack_block(TwPixel pixel, TwHit hit) {
    uvec2 within = uvec2(pixel.place - tw_water.view.corner) & 1u;
    float meniscus = TW_COMPILED(TW_WITH_SUBMERSION) ? tw_sat(hit.clearance / tw_meniscus_width(tw_water.view, pixel.near)) : 1.0;
    uint state = uint(hit.found) * FOUND_BIT | uint(hit.from_below) * FROM_BELOW_BIT | within.x * RIGHT_BIT | within.y * DOWN_BIT
               | uint(round(meniscus * MENISCUS_STEPS)) << MENISCUS_START | hit.body << BODY_START;
    return vec2(hit.eye_depth, state);
}

Block unpack_block(ivec2 block, vec2 stored) {
    uint state = uint(stored.y);
    TwHit hit = tw_no_hit(stored.x);
    hit.found = (state & FOUND_BIT) != 0u;
    hit.from_below = TW_COMPILED(TW_WITH_SUBMERSION) && (state & FROM_BELOW_BIT) != 0u;
    hit.clearance = float(bitfieldExtract(state, MENISCUS_START, MENISCUS_BITS)) / MENISCUS_STEPS;
    hit.body = state >> BODY_START;
    return Block(hit, tw_water.view.corner + 2 * block + ivec2((state & RIGHT_BIT) != 0u, (state & DOWN_BIT) != 0u));
}
