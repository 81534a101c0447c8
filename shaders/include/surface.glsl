// The water's surface with all its layers: the one definition that every shader calls.
// `surface` and `maps` are those of Surface in Rust. Positions are (x, z) in metres from the origin that it was made for.
#ifndef TW_SURFACE_GLSL
#define TW_SURFACE_GLSL
#include "body.glsl"
#include "rain.glsl"
#include "ripples.glsl"

// The layers over the sea and its shore, in the order of src/effects/surface.rs: each one's number, its data's type and
// name, and its place in `maps`. Its file defines tw_NAME_shape and tw_NAME_detail.
#define TW_LAYERS(LAYER) \
    LAYER(0, TwShallows, shallow_water, TW_SHALLOW_MAPS) \
    LAYER(1, TwRipples, ripples, 3) \
    LAYER(2, TwRain, rain, TW_WAVE_MAPS)

const int TW_WAVE_MAPS = 0, TW_SHORE_MAPS = 1, TW_SHALLOW_MAPS = 2, TW_SURFACE_MAPS = 4;

// Define this as false, or as a specialization constant, to compile out those after shallow water.
#ifndef TW_WITH_LAYERS
#define TW_WITH_LAYERS true
#endif

struct TwSurface {
    TwSea sea;
    TwZones zones;
#define TW_LAYER_DATA(number, Data, name, map) Data name;
    TW_LAYERS(TW_LAYER_DATA)
    // A bit for each layer that is there.
    uint layers;
};

#define TW_IF_PRESENT(number) if ((number == 0 ? TW_SHALLOWED : TW_WITH_LAYERS) && (surface.layers & 1u << number) != 0u)

void tw_add_layers(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, vec2 point, float filter_width, inout TwShape shape) {
#define TW_LAYER_SHAPE(number, Data, name, map) TW_IF_PRESENT(number) tw_##name##_shape(maps[map], surface.name, point, filter_width, shape);
    TW_LAYERS(TW_LAYER_SHAPE)
}

// All but the waves. Unlike them, it moves no water sideways.
struct TwLayers {
    TwShape shape;
    TwTurns turns;
};

// Without what is shorter than `filter_width`.
TwLayers tw_surface_layers(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, vec2 point, float filter_width) {
    TwShape shape = tw_shore_shape(maps[TW_SHORE_MAPS], surface.sea, point, filter_width);
    TwZoned zoned = tw_zoned(surface.zones, point);
    shape.height = zoned.waves * shape.height + zoned.level;
    shape.weights *= tw_zoned_weights(zoned);
    if (shape.under_crest > 0.0) shape.under_crest *= zoned.waves;
    tw_add_layers(maps, surface, point, filter_width, shape);
    return TwLayers(shape, zoned.turns);
}

// The displacement of the water that is over a point: y is its height above the still level, and it rests at point - xz.
vec3 tw_surface_over(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, TwLayers layers, vec2 point, float filter_width) {
    vec3 moved = vec3(0.0, layers.shape.height, 0.0);
    [[dont_unroll]] for (int i = 0; i < tw_turn_count(layers.turns); i++) {
        uint zone = layers.turns.zones[i];
        vec4 weights = layers.turns.weights[i] * layers.shape.weights;
        moved += tw_turned_displacement(zone, tw_sea_over(maps[TW_WAVE_MAPS], surface.sea, tw_turned_point(zone, point), filter_width, weights));
    }
    return moved;
}

vec3 tw_surface_over(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, vec2 point, float filter_width) {
    return tw_surface_over(maps, surface, tw_surface_layers(maps, surface, point, filter_width), point, filter_width);
}

// What the nearest crest of the surf is doing.
TwBreaker tw_surface_breaker(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, vec2 point) {
    TwBreaker breaker = tw_sea_surf(maps[TW_SHORE_MAPS], surface.sea, point).breaker;
    if (breaker.share > 0.0) breaker.height *= tw_zoned(surface.zones, point).waves;
    return breaker;
}

// A lip shrinks away as a filter grows as wide as its tube. A frame with shallow water has no room in its clipmap for lips.
float tw_drawn_lip_size(TwSurface surface, TwBreaker breaker, float filter_width) {
    const float WIDEST_FILTER = 1.2, FADING = 0.5;
    return tw_has_shallows(surface.shallow_water) ? 0.0 : tw_lip_size(breaker) * tw_sat((WIDEST_FILTER - filter_width / breaker.size) / FADING);
}

// The displacement of the water that rests at a point, under those layers.
vec3 tw_surface_from(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, TwLayers layers, vec2 rest, float filter_width) {
    vec3 moved = vec3(0.0, layers.shape.height, 0.0);
    [[dont_unroll]] for (int i = 0; i < tw_turn_count(layers.turns); i++) {
        uint zone = layers.turns.zones[i];
        vec2 at = tw_turned_point(zone, rest);
        vec4 weights = layers.turns.weights[i] * layers.shape.weights;
        moved += tw_turned_displacement(zone, tw_sea_displacement(maps[TW_WAVE_MAPS], surface.sea, at, tw_sea_warp(surface.sea, at), filter_width, weights));
    }
    return moved;
}

// The sea as a body, with its zones and shallow water at a point.
TwBody tw_zoned_sea(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, vec2 point) {
    TwBody body = tw_plain_sea(surface.sea.level);
    tw_add_zones(surface.zones, surface.sea, vec3(point.x, body.level, point.y), body);
    tw_add_shallows(maps[TW_SHALLOW_MAPS], surface.shallow_water, surface.sea, point, body);
    return body;
}

// The surface's height above the origin at a point.
float tw_sea_height(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, vec2 point) {
    return surface.sea.level + tw_surface_over(maps, surface, point, 0.0).y;
}

// How far the water that rests at `rest`, and is now over `point`, has come since the surface was `earlier`.
vec3 tw_surface_motion(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, TwSurface earlier, vec2 point, vec2 rest, float filter_width) {
    TwLayers layers = tw_surface_layers(maps, surface, point, filter_width);
    vec3 moved = tw_surface_from(maps, surface, layers, rest, filter_width);
    layers.shape.height = 0.0;
    moved -= tw_surface_from(maps, earlier, layers, rest, filter_width);
    moved.y -= tw_surface_layers(maps, earlier, point - moved.xz, filter_width).shape.height;
    return moved;
}

// Slope, roughness and the sources of foam within a footprint, whose water rests at `rest`, but for the surf's own slope.
// `weights` scales each cascade.
TwDetail tw_detail_on_surf(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, TwBody body, TwSurf surf, TwFootprint footprint, vec2 rest, vec4 weights) {
    const float BROKEN_WATER_VARIANCE = 0.012;
    TwDetail detail = TwDetail(vec2(0.0), 0.0, surf.weights * weights, 0.0, 0.0, 0.0, surf, vec4(0.0));
#define TW_LAYER_DETAIL(number, Data, name, map) TW_IF_PRESENT(number) tw_##name##_detail(maps[map], surface.name, footprint, detail);
    TW_LAYERS(TW_LAYER_DETAIL)

    TwSlope waves = tw_body_slope(maps[TW_WAVE_MAPS], surface.sea, body, footprint, rest, detail.weights);
    detail.slope += waves.mean;
    detail.variance += waves.variance + BROKEN_WATER_VARIANCE * surf.breaking;
    detail.whitecaps = waves.foam;
    return detail;
}

// The same with that slope.
TwDetail tw_surface_detail(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, TwBody body, TwFootprint footprint, vec2 rest, vec4 weights) {
    TwSurf surf = tw_body_surf(maps[TW_SHORE_MAPS], surface.sea, body, footprint.centre);
    TwDetail detail = tw_detail_on_surf(maps, surface, body, surf, footprint, rest, weights);
    if (surf.height + surf.run_up > 0.0) detail.slope += tw_surf_slope(surf, footprint.side);
    return detail;
}

#endif
