// Ripples and wakes, for any shader. `maps` is Ripples::maps() and `ripples` is Ripples::data().
// Positions are (x, z) in metres from the origin that `ripples` was made for.
//
// The water is the sum of three windows, each with two layers of the maps. Its first holds (height, fresh foam, churned
// trail, the last frame's height), and its second (slope x, slope z, squared slope).
#ifndef TW_RIPPLES_GLSL
#define TW_RIPPLES_GLSL
#include "layer.glsl"

const uint TW_RIPPLE_WINDOWS = 3;
// Each window is this many times as wide as the one before.
const float TW_RIPPLE_WIDENING = 6.0;

struct TwRipples {
    // The first window's middle, and its texture coordinate.
    vec2 centre;
    vec2 centre_uv;
    // 1 / its width.
    float scale;
    float texels_a_metre;
    // 1 to read the last frame's height.
    float earlier;
    // No height is further than this from zero.
    float highest;
    // The middle and its texture coordinate, for each of the others.
    vec4 wider[TW_RIPPLE_WINDOWS - 1];
    // A bit for each window that holds anything.
    uint awake;
};

// The ripples within a footprint.
struct TwWake {
    vec2 slope;
    // The mean square slope of those that the footprint hides.
    float variance;
    // From 0 to 1: fresh white water, and the stirred water that a hull leaves astern.
    float foam;
    float trail;
};

// Finds a point's texture coordinate and mip, and returns how much of the waves is wider than the filter: 0 outside
// the window, and never quite 0 inside.
float tw_ripple_place(TwRipples ripples, vec2 point, float filter_width, out vec2 uv, out float level) {
    const float LAST_LEVEL = 3.0;
    vec2 offset = (point - ripples.centre) * ripples.scale;
    uv = ripples.centre_uv + offset;
    level = log2(max(filter_width * ripples.texels_a_metre, 1.0));
    return max(abs(offset.x), abs(offset.y)) < 0.5 ? clamp(1.0 + 0.5 * (LAST_LEVEL - level), 1e-6, 1.0) : 0.0;
}

// The same ripples, with one of the wider windows in the place of the first.
TwRipples tw_wider_ripples(TwRipples ripples, vec4 window, float widening) {
    ripples.centre = window.xy;
    ripples.centre_uv = window.zw;
    ripples.scale /= widening;
    ripples.texels_a_metre /= widening;
    return ripples;
}

// Calls ADD(window, layer) for each window that holds anything. It is no loop, since to index a struct's array by a
// variable would copy the array to memory.
#define TW_EACH_RIPPLE_WINDOW(ADD) \
    if ((ripples.awake & 1u) != 0u) ADD(ripples, 0.0); \
    if ((ripples.awake & 2u) != 0u) ADD(tw_wider_ripples(ripples, ripples.wider[0], TW_RIPPLE_WIDENING), 2.0); \
    if ((ripples.awake & 4u) != 0u) ADD(tw_wider_ripples(ripples, ripples.wider[1], TW_RIPPLE_WIDENING * TW_RIPPLE_WIDENING), 4.0);

float tw_window_height(sampler2DArray maps, TwRipples window, float layer, vec2 point, float filter_width) {
    vec2 uv;
    float level, presence = tw_ripple_place(window, point, filter_width, uv, level);
    if (presence == 0.0) return 0.0;
    vec2 heights = textureLod(maps, vec3(uv, layer), level).xw;
    return presence * mix(heights.x, heights.y, window.earlier);
}

// What the ripples add to the sea's height, without those shorter than `filter_width`.
float tw_ripple_height(sampler2DArray maps, TwRipples ripples, vec2 point, float filter_width) {
    float height = 0.0;
#define TW_ADD_HEIGHT(window, layer) height += tw_window_height(maps, window, layer, point, filter_width)
    TW_EACH_RIPPLE_WINDOW(TW_ADD_HEIGHT)
    return clamp(height, -ripples.highest, ripples.highest);
}

void tw_add_window_wake(sampler2DArray maps, TwRipples window, float layer, vec2 point, float footprint, inout TwWake wake) {
    vec2 uv;
    float level, presence = tw_ripple_place(window, point, footprint, uv, level);
    if (presence == 0.0) return;
    vec2 foam = textureLod(maps, vec3(uv, layer), level).yz;
    vec3 slope = textureLod(maps, vec3(uv, layer + 1.0), level).xyz;
    slope.xy *= presence;
    // Magnified, this difference would only show the texel grid.
    float variance = max(slope.z - dot(slope.xy, slope.xy), 0.0) * tw_sat(level);
    // The windows share out a hull's waves, but each has all of its foam.
    wake = TwWake(wake.slope + slope.xy, wake.variance + variance, max(wake.foam, foam.x), max(wake.trail, foam.y));
}

TwWake tw_wake(sampler2DArray maps, TwRipples ripples, vec2 point, float footprint) {
    TwWake wake = TwWake(vec2(0.0), 0.0, 0.0, 0.0);
#define TW_ADD_WAKE(window, layer) tw_add_window_wake(maps, window, layer, point, footprint, wake)
    TW_EACH_RIPPLE_WINDOW(TW_ADD_WAKE)
    return wake;
}

void tw_ripples_shape(sampler2DArray maps, TwRipples ripples, vec2 point, float filter_width, inout TwShape shape) {
    shape.height += tw_ripple_height(maps, ripples, point, filter_width);
}

void tw_ripples_detail(sampler2DArray maps, TwRipples ripples, TwFootprint footprint, inout TwDetail detail) {
    // Eddies wipe out the wind's short waves, so a trail shows as a slick long after its foam has gone.
    const vec4 CALMED = vec4(0.0, 0.0, 0.3, 0.65);
    const float FULL_SLICK = 0.2;
    // While it is fresh, though, it boils.
    const float FOAM_BOIL = 4.0, FULL_BOIL = 2.0 / 3.0, TRAIL_BOIL = 3.0, BOILING_TRAIL = 0.25;

    TwWake wake = tw_wake(maps, ripples, footprint.centre, footprint.side);
    vec4 weights = 1.0 - tw_sat(wake.trail / FULL_SLICK) * CALMED;
    weights.w += FOAM_BOIL * tw_sat(wake.foam / FULL_BOIL) + TRAIL_BOIL * tw_sat(wake.trail - BOILING_TRAIL);
    detail.weights *= weights;
    detail.slope += wake.slope;
    detail.variance += wake.variance;
    detail.fresh_foam += wake.foam;
    detail.trail += wake.trail;
}

#endif
