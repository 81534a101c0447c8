// Shallow water as a layer of the surface. `maps` is ShallowWater::maps(), and src/sea/queries/shallow.rs is its twin.
//
// Layer 0 holds (the surface's height as a high and a low part, the depth, the last frame's height less this one's),
// layer 1 (velocity x, velocity z, foam, wetness), and layer 2 (slope x, slope z, the ground's height, the high-water mark).
#ifndef TW_SHALLOWS_GLSL
#define TW_SHALLOWS_GLSL
#extension GL_EXT_control_flow_attributes : require
#include "layer.glsl"

// Define this as false, or as a specialization constant, to compile shallow water out.
#ifndef TW_SHALLOWED
#define TW_SHALLOWED true
#endif

// It takes over from the sea across this share of its shorter side.
const float TW_SHALLOWS_RIM = 0.06;
// Water is not drawn under the first depth, in metres, and is whole from the second.
const float TW_SHALLOWS_DRY = 0.002, TW_SHALLOWS_WET = 0.02;
// Cascades 1 and 2 keep their whole height in water this many metres deep.
const float TW_SHALLOWS_DEPTH_1 = 4.0, TW_SHALLOWS_DEPTH_2 = 0.5;

struct TwShallows {
    vec2 corner;
    // Zero if there is none.
    vec2 size;
    float cell;
    // The height that the maps' are measured from, over the sea's level.
    float base;
    // 1 to read the last frame's height.
    float earlier;
    // Whether there is no sea round it.
    uint alone;
    // In a view, how far all the other layers together can raise the surface.
    float riding;
};

struct TwShallowPoint {
    // From 0 where the sea has the surface to itself, to 1 where the shallow water has. At 0 the rest is zero.
    float presence;
    // Over the sea's level.
    float height;
    float depth;
    vec2 uv;
};

bool tw_has_shallows(TwShallows shallows) {
    return TW_SHALLOWED && shallows.size.x > 0.0;
}

// Metres from the nearest edge; negative outside.
float tw_inside_shallows(TwShallows shallows, vec2 point) {
    vec2 inside = min(point - shallows.corner, shallows.corner + shallows.size - point);
    return min(inside.x, inside.y);
}

// With no sea, the surface carries on beyond the edges as it is at them, but has no depth there.
TwShallowPoint tw_shallow_point(sampler2DArray maps, TwShallows shallows, vec2 point) {
    TwShallowPoint here = TwShallowPoint(0.0, 0.0, 0.0, vec2(0.0));
    if (!tw_has_shallows(shallows)) return here;
    float inside = tw_inside_shallows(shallows, point);
    here.presence = shallows.alone != 0u ? 1.0 : tw_smoothstep(0.0, 1.0, inside / (TW_SHALLOWS_RIM * min(shallows.size.x, shallows.size.y)));
    if (here.presence == 0.0) return here;
    here.uv = clamp(point - shallows.corner, vec2(0.5 * shallows.cell), shallows.size - 0.5 * shallows.cell) / shallows.size;
    vec4 stored = textureLod(maps, vec3(here.uv, 0.0), 0.0);
    here.height = shallows.base + stored.x + stored.y + shallows.earlier * stored.w;
    here.depth = inside < 0.0 ? 0.0 : stored.z;
    return here;
}

// Over the sea's level. In a view, no water is drawn higher.
float tw_shallows_top(sampler2DArray maps, TwShallows shallows) {
    float high_water = shallows.base + texelFetch(maps, ivec3(0, 0, 2), 0).w;
    return (shallows.alone != 0u ? high_water : max(high_water, 0.0)) + shallows.riding;
}

// From 0 where the surface is not to be drawn, as the ground is dry, to 1.
float tw_shallow_cover(TwShallowPoint here) {
    return mix(1.0, tw_sat((here.depth - TW_SHALLOWS_DRY) / (TW_SHALLOWS_WET - TW_SHALLOWS_DRY)), here.presence);
}

// What is left of each cascade of a sea. The solver carries the longest itself.
vec4 tw_shallow_weights(TwShallowPoint here) {
    return mix(vec4(1.0), vec4(0.0, tw_sat(here.depth / TW_SHALLOWS_DEPTH_1), tw_sat(here.depth / TW_SHALLOWS_DEPTH_2), 1.0), here.presence);
}

// From 0 to 1, how wet it has left a point of the host's scene at a height over the sea's level.
float tw_shallow_wetness(sampler2DArray maps, TwShallows shallows, TwShallowPoint here, float height) {
    // Nothing is wet that stands more than this many metres, and this many cells, over the map's ground.
    const vec2 OFF_THE_GROUND = vec2(0.3, 1.0);
    float over = height - shallows.base - textureLod(maps, vec3(here.uv, 2.0), 0.0).z;
    float on_ground = tw_sat(2.0 - 2.0 * over / dot(OFF_THE_GROUND, vec2(1.0, shallows.cell)));
    return here.presence * on_ground * tw_sat(textureLod(maps, vec3(here.uv, 1.0), 0.0).w);
}

void tw_shallow_water_shape(sampler2DArray maps, TwShallows shallows, vec2 point, float filter_width, inout TwShape shape) {
    if (!TW_SHALLOWED) return;
    TwShallowPoint here = tw_shallow_point(maps, shallows, point);
    shape.height = mix(shape.height, here.height, here.presence);
    shape.weights *= shallows.alone != 0u ? vec4(0.0) : tw_shallow_weights(here);
}

// Its slope, current and foam reach shading through the body: see tw_add_shallows.
void tw_shallow_water_detail(sampler2DArray maps, TwShallows shallows, TwFootprint footprint, inout TwDetail detail) {}

#endif
