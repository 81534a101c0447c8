// The frame's shallow water.
#ifndef TW_BINDINGS_SHALLOWS_GLSL
#define TW_BINDINGS_SHALLOWS_GLSL
#include "maps.glsl"

TwShallowPoint tw_shallows_at(vec2 point) {
    return tw_shallow_point(tw_shallow_maps, tw_water.surface.shallow_water, point);
}

// Whether it leaves no water at a point of the sea's surface.
bool tw_is_dry_at(vec2 point) {
    return tw_shallow_cover(tw_shallows_at(point)) == 0.0;
}

#endif
