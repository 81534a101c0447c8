// The body of water that a point belongs to: the sea, a lake or a river.
//
// A river carries waves and foam along. A pattern can only be dragged so far before it smears, so two copies take
// turns, each unseen at the moment that it starts again (Vlachos 2010).
#ifndef TW_BODY_GLSL
#define TW_BODY_GLSL
#include "shallows.glsl"
#include "zones.glsl"

// Whether the sea may have a level, a flow and weights that change from place to place.
#define TW_UNEVEN_SEA (TW_ZONED || TW_SHALLOWED)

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
    // What zones do here: the share of `level` that is theirs, whether they keep water out, and how they turn the waves.
    float lift;
    bool dry;
    TwTurns turns;
    // What shallow water does here. Its presence is 0 where there is none.
    TwShallowPoint shallow;
};

// The sea, with nothing in its water.
TwBody tw_plain_sea(float level) {
    TwFlow still = TwFlow(vec2(0.0), vec2(0.0), 0.0, 0.0, 1.0);
    return TwBody(false, false, level, TW_NO_MEDIUM, TW_NO_DYE, vec4(1.0), 1.0, still, 0.0, false, TW_UNTURNED, TwShallowPoint(0.0, 0.0, 0.0, vec2(0.0)));
}

// Fast water is rough in any wind. Returns the weights of the last two cascades, with the slopes that its eddies add.
vec2 tw_churned(TwSea sea, vec2 weights, vec2 velocity, float foam) {
    const vec2 SLOPE_A_SPEED = vec2(0.06, 0.02), SLOPE_OF_RAPIDS = vec2(0.4, 0.2);
    const float FASTEST = 4.0;
    vec2 churn = min(length(velocity), FASTEST) * SLOPE_A_SPEED + foam * SLOPE_OF_RAPIDS;
    return sqrt(weights * weights + churn * churn / max(sea.slope_variance.zw, 1e-5));
}

// A body as the zones at a point change it. Only the sea's level can move.
void tw_add_zones(TwZones zones, TwSea sea, vec3 point, inout TwBody body) {
    // In m/s. A slower current is not worth two copies of the waves.
    const float SLACK = 0.02;
    // Of a river's churning, as the sea has waves of its own.
    const float CHURNING = 0.4;
    if (!tw_has_zones(zones)) return;
    TwZoned zoned = tw_zoned(zones, point, body.medium, body.dye);
    body.weights *= tw_zoned_weights(zoned);
    if (zoned.current != vec2(0.0) || zoned.foam > 0.0) body.weights.zw = tw_churned(sea, body.weights.zw, CHURNING * zoned.current, CHURNING * zoned.foam);
    body.flow.velocity += zoned.current;
    body.flow.foam = min(body.flow.foam + zoned.foam, 1.0);
    if (TW_ZONE_CURRENTS) body.flowing = body.flowing || dot(zoned.current, zoned.current) > SLACK * SLACK;
    body.dry = zoned.dry;
    if (body.inland) return;
    body.lift = zoned.level;
    body.level += zoned.level;
    body.flow.slope = zoned.slope;
    body.turns = zoned.turns;
}

// The sea as shallow water changes it at a point. With no sea round it, it looks like a river.
void tw_add_shallows(sampler2DArray maps, TwShallows shallows, TwSea sea, vec2 point, inout TwBody body) {
    // Its share of the last two cascades with no sea, and of the depth that shore foam reaches to.
    const vec4 INLAND_WAVES = vec4(0.0, 0.0, 0.25, 0.25);
    const float SHORE_FOAM = 0.08;
    // Of a river's churning, by speed and by foam. A torrent tumbles before it turns white.
    const vec2 CHURNING = vec2(1.0, 0.6);
    const float FOAM_A_SPEED = 0.07;
    TwShallowPoint here = tw_shallow_point(maps, shallows, point);
    if (here.presence == 0.0) return;
    vec3 flow = here.presence * textureLod(maps, vec3(here.uv, 1.0), 0.0).xyz;
    body.shallow = here;
    body.inland = shallows.alone != 0u;
    body.flowing = true;
    body.lift = mix(body.lift, here.height, here.presence);
    body.level = sea.level + body.lift;
    body.weights *= body.inland ? INLAND_WAVES : tw_shallow_weights(here);
    body.weights.zw = tw_churned(sea, body.weights.zw, CHURNING.x * flow.xy, min(CHURNING.y * flow.z + FOAM_A_SPEED * length(flow.xy), 1.0));
    body.shore_foam = mix(body.shore_foam, SHORE_FOAM, here.presence);
    body.flow.velocity += flow.xy;
    body.flow.slope = mix(body.flow.slope, textureLod(maps, vec3(here.uv, 2.0), 0.0).xy, here.presence);
    body.flow.foam = min(body.flow.foam + flow.z, 1.0);
}

// The surf where zones leave these weights of the waves.
TwSurf tw_scaled_surf(TwSurf surf, vec4 weights) {
    surf.weights *= weights;
    surf.height *= weights.x;
    surf.run_up *= weights.x;
    surf.breaker.height *= weights.x;
    surf.roller *= min(weights.x, 1.0);
    surf.breaking *= min(weights.x, 1.0);
    return surf;
}

// Shallow water makes its own.
bool tw_is_beyond_surf(TwBody body) {
    return body.inland || TW_SHALLOWED && body.shallow.presence == 1.0;
}

// The shore's hold on a body, given the sea's surf. Beyond that there is none, and the weights are the body's own.
TwSurf tw_held_surf(TwBody body, TwSurf surf) {
    if (TW_SHALLOWED) surf.weights = mix(surf.weights, vec4(1.0), body.shallow.presence);
    if (body.inland) surf.weights = body.weights;
    else if (TW_UNEVEN_SEA) surf = tw_scaled_surf(surf, body.weights);
    return surf;
}

TwSurf tw_body_surf(sampler2DArray shore_maps, TwSea sea, TwBody body, vec2 point, bool may_plunge) {
    return tw_held_surf(body, tw_is_beyond_surf(body) ? tw_open_water() : tw_sea_surf(shore_maps, sea, point, may_plunge));
}

TwSurf tw_body_surf(sampler2DArray shore_maps, TwSea sea, TwBody body, vec2 point) {
    return tw_body_surf(shore_maps, sea, body, point, true);
}

TwSurf tw_plain_body_surf(sampler2DArray shore_maps, TwSea sea, TwBody body, vec2 point) {
    return tw_held_surf(body, tw_is_beyond_surf(body) ? tw_open_water() : tw_plain_surf(shore_maps, sea, point));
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

// tw_sea_slope, carried by the body's flow, and turned by its zones.
TwSlope tw_body_slope(sampler2DArray maps, TwSea sea, TwBody body, TwFootprint footprint, vec2 rest, vec4 weights) {
    TwSlope slope = TwSlope(body.flow.slope, 0.0, vec4(0.0));
    if (!body.flowing && (!TW_ZONE_TURNING || body.turns == TW_UNTURNED)) {
        slope = tw_sea_slope(maps, sea, rest, tw_sea_warp(sea, footprint.centre), footprint.width, footprint.along, weights);
        if (TW_UNEVEN_SEA) slope.mean += body.flow.slope;
        return slope;
    }
    int copies = body.flowing ? 2 : 1;
    [[dont_unroll]] for (int i = 0; i < copies * tw_turn_count(body.turns); i++) {
        bool is_later = TW_ZONE_TURNING && i >= copies;
        uint zone = is_later ? body.turns.zones.y : body.turns.zones.x;
        float turned = is_later ? body.turns.weights.y : body.turns.weights.x;
        float share = body.flowing ? tw_flow_shares(body.flow)[i & 1] : 1.0, gain = body.flowing ? tw_flow_wave_weights(body.flow)[i & 1] : 1.0;
        // The two copies of a long wave are all but the same, so they lose nothing by being averaged.
        vec4 carried_weights = weights * vec4(vec2(share / max(gain, 1e-6)), 1.0, 1.0);
        vec2 at = tw_turned_point(zone, tw_upstream(body.flow, rest, i & 1));
        TwWarp warp = tw_sea_warp(sea, tw_turned_point(zone, footprint.centre));
        TwSlope carried = tw_sea_slope(maps, sea, at, warp, footprint.width, tw_unrotated(footprint.along, tw_turn(zone)), carried_weights);
        slope.mean += turned * gain * tw_rotated(carried.mean, tw_turn(zone));
        share *= turned * turned / dot(body.turns.weights, body.turns.weights);
        slope.variance += share * carried.variance;
        // glslang cannot join three specialization constants in one expression.
        bool is_zoned = TW_ZONE_CURRENTS || TW_ZONE_TURNING;
        if ((is_zoned || TW_SHALLOWED) && !body.inland) slope.foam += share * carried.foam;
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
