// The body of water that a point belongs to: the sea, a lake or a river.
//
// A river carries waves and foam along. A pattern can only be dragged so far before it smears, so two copies take
// turns, each unseen at the moment that it starts again (Vlachos 2010).
#ifndef TW_BODY_GLSL
#define TW_BODY_GLSL
#include "optics.glsl"
#include "waves.glsl"

// The seconds for which each copy is carried.
const float TW_FLOW_PERIOD = 0.8;

struct TwFlow {
    vec2 velocity;
    // Of the surface without its waves.
    vec2 slope;
    // From 0 to 1.
    float foam;
    // The flow periods that have passed here, and where that count wraps.
    float clock;
    float cycles;
};

struct TwBody {
    bool inland;
    bool flowing;
    // The height of the surface without its waves.
    float level;
    TwMedium medium;
    TwDye dye;
    // What it has of each of the sea's cascades.
    vec4 weights;
    // Its share of the depth that the sea's shore foam reaches to.
    float shore_foam;
    TwFlow flow;
};

// The sea, with nothing in its water.
TwBody tw_plain_sea(float level) {
    TwFlow still = TwFlow(vec2(0.0), vec2(0.0), 0.0, 0.0, 1.0);
    return TwBody(false, false, level, TwMedium(vec3(0.0), 1.0, vec3(0.0), 0.0), TW_NO_DYE, vec4(1.0), 1.0, still);
}

// The shore's hold on a body. Inland there is none, and the weights are the body's own.
TwSurf tw_body_surf(sampler2DArray shore_maps, TwSea sea, TwBody body, vec2 point) {
    TwSurf surf = tw_open_water();
    surf.weights = body.weights;
    if (!body.inland) surf = tw_sea_surf(shore_maps, sea, point);
    return surf;
}

// Where a copy's water was, half way through its turn.
vec2 tw_upstream(TwFlow flow, vec2 point, int copy) {
    return point - flow.velocity * TW_FLOW_PERIOD * (fract(flow.clock + 0.5 * float(copy)) - 0.5);
}

// The two copies' shares, which add up to 1.
vec2 tw_flow_shares(TwFlow flow) {
    float second = abs(2.0 * fract(flow.clock) - 1.0);
    return vec2(1.0 - second, second);
}

// Unlike patterns partly cancel when they are averaged, and the river would pulse. These weights keep their variance.
vec2 tw_flow_weights(TwFlow flow, float correlation) {
    vec2 shares = tw_flow_shares(flow);
    return shares * inversesqrt(dot(shares, shares) + 2.0 * correlation * shares.x * shares.y);
}

// In slack water the two copies of the waves lie within a ripple of each other.
vec2 tw_flow_wave_weights(TwFlow flow) {
    const float DECORRELATION = 60.0; // s^2 / m^2
    return tw_flow_weights(flow, exp(-DECORRELATION * dot(flow.velocity, flow.velocity)));
}

// tw_sea_slope, carried by the body's flow.
TwSlope tw_body_slope(sampler2DArray maps, TwSea sea, TwBody body, TwFootprint footprint, vec2 rest, vec4 weights) {
    TwWarp warp = tw_sea_warp(sea, footprint.centre);
    if (!body.flowing) return tw_sea_slope(maps, sea, rest, warp, footprint.width, footprint.along, weights);
    TwSlope slope = TwSlope(body.flow.slope, 0.0, vec4(0.0));
    [[dont_unroll]] for (int copy = 0; copy < 2; copy++) {
        TwSlope carried = tw_sea_slope(maps, sea, tw_upstream(body.flow, rest, copy), warp, footprint.width, footprint.along, weights);
        slope.mean += tw_flow_wave_weights(body.flow)[copy] * carried.mean;
        slope.variance += tw_flow_shares(body.flow)[copy] * carried.variance;
    }
    return slope;
}

// tw_sea_ripples, likewise.
vec2 tw_body_ripples(sampler2DArray maps, TwSea sea, TwBody body, vec2 rest, float size) {
    vec2 first = tw_sea_ripples(maps, sea, body.flowing ? tw_upstream(body.flow, rest, 0) : rest, size);
    if (!body.flowing) return first;
    return mat2(first, tw_sea_ripples(maps, sea, tw_upstream(body.flow, rest, 1), size)) * tw_flow_wave_weights(body.flow);
}

#endif
