// The foam texture, laid over the water at several scales. `image` is FoamPattern in Rust, with a repeating sampler.
#ifndef TW_PATTERNS_GLSL
#define TW_PATTERNS_GLSL
#include "body.glsl"

const int TW_COARSE_FOAM = 0, TW_FINE_FOAM = 1, TW_GUSTS = 2, TW_STREAKS = 3, TW_OLD_STREAKS = 4;
// Streaks are drawn out along the wind by the inverse of this.
const float TW_STREAK_SQUEEZE = 0.125;

struct TwPatterns {
    // Each maps a point to the texture: an offset, then a turn and scale as a complex number.
    vec4 mappings[5];
    // The mip of each for a footprint of a metre. Old streaks go by the new.
    vec4 levels;
};

// The texture's channels, each spread evenly from 0 to 1, and the mip that they came from.
struct TwPattern {
    // The walls between bubbles, with the thickest highest.
    float lace;
    float broad;
    float grain;
    float lumps;
    float level;
};

vec2 tw_pattern_uv(TwPatterns patterns, int index, vec2 point) {
    vec4 mapping = patterns.mappings[index];
    vec2 turned = point * mapping.z + vec2(-point.y, point.x) * mapping.w;
    return mapping.xy + turned * vec2(index >= TW_STREAKS ? TW_STREAK_SQUEEZE : 1.0, 1.0);
}

TwPattern tw_pattern_at(sampler2D image, vec2 uv, float level) {
    vec4 texel = textureLod(image, uv, level);
    return TwPattern(texel.r, texel.g, texel.b, texel.a, level);
}

// For a footprint of this width.
TwPattern tw_pattern(sampler2D image, TwPatterns patterns, int index, vec2 point, float width) {
    return tw_pattern_at(image, tw_pattern_uv(patterns, index, point), log2(width) + patterns.levels[min(index, TW_STREAKS)]);
}

// From -1 in a slick to 1 in a gust. Each patch of the sea has its own part of the pattern.
float tw_gust(sampler2D image, TwPatterns patterns, TwWarp warp, vec2 point, float width) {
    vec2 uv = tw_pattern_uv(patterns, TW_GUSTS, point);
    float level = log2(width) + patterns.levels[TW_GUSTS], gust = 0.0;
    [[unroll]] for (int copy = 0; copy < 3; copy++) {
        if (warp.weights[copy] > 0.0) gust += warp.weights[copy] * (2.0 * tw_pattern_at(image, uv + tw_patch_offset(warp, copy), level).broad - 1.0);
    }
    return clamp(gust, -1.0, 1.0);
}

// Each turn shows another part of the texture, by the R2 sequence (Roberts 2018), and the copies keep far apart in it.
vec2 tw_turn_offset(TwFlow flow, int copy) {
    const vec2 TURN_OFFSET = vec2(0.7549, 0.5698);
    const float TURNS_APART = 64.0;
    return fract((floor(mod(flow.clock + 0.5 * float(copy), flow.cycles)) + TURNS_APART * float(copy)) * TURN_OFFSET);
}

// The sea's own foam, carried by a flow. A mean of two laces is only blotches, so the threads of one wither as those of
// the other grow.
TwPattern tw_carried_lace(sampler2D image, TwPatterns patterns, int index, TwFlow flow, vec2 point, float width) {
    // With this power, the greater of two even laces keeps their mean.
    const float WITHERING = 2.6;
    float level = log2(width) + patterns.levels[index];
    vec4 copies[2];
    [[unroll]] for (int copy = 0; copy < 2; copy++) {
        copies[copy] = textureLod(image, tw_pattern_uv(patterns, index, tw_upstream(flow, point, copy)) + tw_turn_offset(flow, copy), level);
    }
    vec2 weights = tw_flow_weights(flow, 0.0), threads = vec2(copies[0].r, copies[1].r) - pow(max(tw_flow_shares(flow).yx, 1e-6), vec2(WITHERING));
    vec4 sum = clamp(0.5 + weights.x * (copies[0] - 0.5) + weights.y * (copies[1] - 0.5), 0.0, 1.0);
    // Mips that have lost the threads have no greater one.
    const float THREADS_LOST = 4.0;
    return TwPattern(mix(tw_sat(max(threads.x, threads.y)), sum.r, tw_sat(level - THREADS_LOST + 1.0)), sum.g, sum.b, sum.a, level);
}

// Coarse or fine foam. On a river it is finer, and drawn out along the flow.
TwPattern tw_foam_pattern(sampler2D image, TwPatterns patterns, int index, TwBody body, vec2 point, float width) {
    if (!body.flowing) return tw_pattern(image, patterns, index, point, width);
    if (TW_SHALLOWED && body.shallow.presence > 0.0) return tw_carried_lace(image, patterns, index, body.flow, point, width);
    // Half the time for which a camera's shutter is open.
    const float SMEAR = 0.006;
    // Foam in motion is seen as spatter, so it is kept sharper than a still one could be.
    const float SHARPER_LEVELS = 1.0;
    // Brings two nearby taps back to the contrast of one.
    const float TAP_WEIGHT = 0.58;
    // A whole number, so that the texture's wrapping stays unseen.
    float finer = index == TW_COARSE_FOAM ? 3.0 : 2.0;

    vec2 uv = finer * tw_pattern_uv(patterns, index, point), mapping = patterns.mappings[index].zw;
    mat2 uv_from_metres = finer * mat2(mapping.x, mapping.y, -mapping.y, mapping.x);
    vec2 smear = uv_from_metres * body.flow.velocity * SMEAR;
    float level = log2(width * finer) + patterns.levels[index] - SHARPER_LEVELS;
    vec4 sum = vec4(0.5);
    [[unroll]] for (int copy = 0; copy < 2; copy++) {
        vec2 at = uv + uv_from_metres * tw_upstream(body.flow, vec2(0.0), copy) + tw_turn_offset(body.flow, copy);
        vec4 taps = textureLod(image, at - smear, level) + textureLod(image, at + smear, level);
        sum += tw_flow_weights(body.flow, 0.0)[copy] * TAP_WEIGHT * (taps - 1.0);
    }
    sum = clamp(sum, 0.0, 1.0);
    return TwPattern(sum.r, sum.g, sum.b, sum.a, level);
}

#endif
