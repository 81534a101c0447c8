// The maps of the surface, and the foam texture.
#ifndef TW_BINDINGS_MAPS_GLSL
#define TW_BINDINGS_MAPS_GLSL
#include "frame.glsl"

// A pass that only lights needs no waves, and has no samplers to spare for them.
#ifdef TW_SHORE_MAPS_ALONE
layout(set = TW_SET, binding = 1) uniform sampler2DArray tw_shore_maps;
layout(set = TW_SET, binding = 3) uniform sampler2DArray tw_shallow_maps;
#else
layout(set = TW_SET, binding = 1) uniform sampler2DArray tw_surface_maps[TW_SURFACE_MAPS];
#define tw_shore_maps tw_surface_maps[TW_SHORE_MAPS]
#define tw_shallow_maps tw_surface_maps[TW_SHALLOW_MAPS]
#endif
layout(set = TW_SET, binding = 2) uniform sampler2D tw_foam_texture;

#endif
