// Carries waves and foam along a river. A pattern can only be dragged so far before it smears, so two
// copies take turns, each unseen at the moment that it starts again (Vlachos 2010).
#ifndef FLOW_GLSL
#define FLOW_GLSL

const float FLOW_PERIOD = 0.8;

// Where a copy's water was, half way through its turn.
vec2 upstream(vec2 point, int copy) {
    return point - body.velocity * FLOW_PERIOD * (fract(body.clock + 0.5 * float(copy)) - 0.5);
}

// The two copies' shares, which add up to 1.
vec2 flow_shares() {
    float second = abs(2.0 * fract(body.clock) - 1.0);
    return vec2(1.0 - second, second);
}

// Unlike patterns partly cancel when they are averaged, and the river would pulse. These weights
// keep their variance.
vec2 flow_weights(float likeness) {
    vec2 shares = flow_shares();
    return shares * inversesqrt(dot(shares, shares) + 2.0 * likeness * shares.x * shares.y);
}

// In slack water the copies lie within a ripple of each other.
vec2 wave_weights() {
    return flow_weights(exp(-60.0 * dot(body.velocity, body.velocity)));
}

TwSlope body_slope(vec2 rest, vec2 warp, float width, vec2 along, vec4 weights) {
    if (!flowing()) return tw_sea_slope(wave_maps, sea, rest, warp, width, along, weights);
    TwSlope slope = TwSlope(body.slope, 0.0, vec4(0.0));
    [[dont_unroll]] for (int copy = 0; copy < 2; copy++) {
        TwSlope carried = tw_sea_slope(wave_maps, sea, upstream(rest, copy), warp, width, along, weights);
        slope.mean += wave_weights()[copy] * carried.mean;
        slope.variance += flow_shares()[copy] * carried.variance;
    }
    return slope;
}

vec2 body_ripples(vec2 rest, float size) {
    if (!flowing()) return tw_sea_ripples(wave_maps, sea, rest, size);
    return mat2(tw_sea_ripples(wave_maps, sea, upstream(rest, 0), size), tw_sea_ripples(wave_maps, sea, upstream(rest, 1), size))
         * wave_weights();
}

// The foam texture on a river: finer than on the sea, and drawn out along the flow. `uv` is the
// point's own coordinate, and `mapping` the change in that a metre, as a complex number. `finer` is a
// whole number, so that the texture's wrapping stays unseen.
vec4 flowing_pattern(vec2 uv, vec2 mapping, float finer, inout float level) {
    mat2 uv_from_metres = finer * mat2(mapping.x, mapping.y, -mapping.y, mapping.x);
    vec2 smear = uv_from_metres * body.velocity * 0.006;
    // Foam in motion is seen as spatter, so it is kept a level sharper than a still one could be.
    level += log2(finer) - 1.0;
    vec4 sum = vec4(0.5);
    [[unroll]] for (int copy = 0; copy < 2; copy++) {
        // Each turn shows another part of the texture.
        float turn = floor(mod(body.clock + 0.5 * float(copy), bodies.cycles)) + 64.0 * float(copy);
        vec2 at = finer * uv + uv_from_metres * upstream(vec2(0.0), copy) + fract(turn * vec2(0.7549, 0.5698));
        vec4 taps = textureLod(foam_texture, at - smear, level) + textureLod(foam_texture, at + smear, level);
        sum += flow_weights(0.0)[copy] * 0.58 * (taps - 1.0);
    }
    return clamp(sum, 0.0, 1.0);
}

#endif
