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
    LAYER(0, TwRipples, ripples, 2) \
    LAYER(1, TwRain, rain, TW_WAVE_MAPS)

const int TW_WAVE_MAPS = 0, TW_SHORE_MAPS = 1, TW_SURFACE_MAPS = 3;

// Define this as false, or as a specialization constant, to compile those layers out.
#ifndef TW_WITH_LAYERS
#define TW_WITH_LAYERS true
#endif

struct TwSurface {
    TwSea sea;
#define TW_LAYER_DATA(number, Data, name, map) Data name;
    TW_LAYERS(TW_LAYER_DATA)
    // A bit for each layer that is there.
    uint layers;
};

#define TW_IF_PRESENT(number) if (TW_WITH_LAYERS && (surface.layers & 1u << number) != 0u)

void tw_add_layers(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, vec2 point, float filter_width, inout TwShape shape) {
#define TW_LAYER_SHAPE(number, Data, name, map) TW_IF_PRESENT(number) tw_##name##_shape(maps[map], surface.name, point, filter_width, shape);
    TW_LAYERS(TW_LAYER_SHAPE)
}

// All but the waves, without what is shorter than `filter_width`. Unlike the waves, it moves no water sideways.
TwShape tw_surface_layers(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, vec2 point, float filter_width) {
    TwShape shape = tw_shore_shape(maps[TW_SHORE_MAPS], surface.sea, point, filter_width);
    tw_add_layers(maps, surface, point, filter_width, shape);
    return shape;
}

// The displacement of the water that is over a point: y is its height above the still level, and it rests at point - xz.
vec3 tw_surface_over(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, vec2 point, float filter_width) {
    return tw_sea_over(maps[TW_WAVE_MAPS], surface.sea, point, filter_width, tw_surface_layers(maps, surface, point, filter_width));
}

// The displacement of the water that rests at a point, under those layers.
vec3 tw_surface_from(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, TwShape layers, vec2 rest, float filter_width) {
    TwWarp warp = tw_sea_warp(surface.sea, rest);
    return tw_sea_displacement(maps[TW_WAVE_MAPS], surface.sea, rest, warp, filter_width, layers.weights) + vec3(0.0, layers.height, 0.0);
}

// The surface's height above the origin at a point.
float tw_sea_height(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, vec2 point) {
    return surface.sea.level + tw_surface_over(maps, surface, point, 0.0).y;
}

// How far the water that rests at `rest`, and is now over `point`, has come since the surface was `earlier`.
vec3 tw_surface_motion(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, TwSurface earlier, vec2 point, vec2 rest, float filter_width) {
    TwShape layers = tw_surface_layers(maps, surface, point, filter_width);
    vec3 moved = tw_surface_from(maps, surface, layers, rest, filter_width)
               - tw_surface_from(maps, earlier, TwShape(0.0, layers.weights), rest, filter_width);
    moved.y -= tw_surface_layers(maps, earlier, point - moved.xz, filter_width).height;
    return moved;
}

// Slope, roughness and the sources of foam within a footprint, whose water rests at `rest`. `weights` scales each cascade.
TwDetail tw_surface_detail(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, TwBody body, TwFootprint footprint, vec2 rest, vec4 weights) {
    const float BROKEN_WATER_VARIANCE = 0.012;
    TwSurf surf = tw_body_surf(maps[TW_SHORE_MAPS], surface.sea, body, footprint.centre);
    TwDetail detail = TwDetail(vec2(0.0), 0.0, surf.weights * weights, 0.0, 0.0, 0.0, surf, vec4(0.0));
#define TW_LAYER_DETAIL(number, Data, name, map) TW_IF_PRESENT(number) tw_##name##_detail(maps[map], surface.name, footprint, detail);
    TW_LAYERS(TW_LAYER_DETAIL)

    TwSlope waves = tw_body_slope(maps[TW_WAVE_MAPS], surface.sea, body, footprint, rest, detail.weights);
    detail.slope += waves.mean;
    detail.variance += waves.variance + BROKEN_WATER_VARIANCE * surf.breaking;
    detail.whitecaps = waves.foam;
    if (surf.height + surf.run_up > 0.0) detail.slope += tw_surf_slope(surf, footprint.side);
    return detail;
}

#endif
