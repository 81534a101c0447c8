// From a hit to a surface sample.
#ifndef TW_BINDINGS_SAMPLES_GLSL
#define TW_BINDINGS_SAMPLES_GLSL
#include "bodies.glsl"
#include "depth.glsl"
#include "../whitewater.glsl"

// Shading has no sampler to spare. Shallow water brings its own ground, so a frame has its maps or the depth map.
#define tw_depth_values tw_shallow_maps

TwSurfaceSample tw_sample_without_foam(TwPixel pixel, TwHit hit, TwBody body, out TwFoamSources sources) {
    float width = tw_pixel_width(tw_water.view, hit.eye_depth) * float(1u + tw_water.half_size);
    return tw_surface_sample(tw_surface_maps, tw_foam_texture, tw_water.surface, tw_water.material, body, pixel.ray, hit, width, sources);
}

// The body comes bare, and leaves with its medium.
TwSurfaceSample tw_sample(TwPixel pixel, TwHit hit, inout TwBody body) {
    TwFoamSources sources;
    TwSurfaceSample here = tw_sample_without_foam(pixel, hit, body, sources);
    float shore_depth = TW_BOTTOMLESS;
    if (!hit.from_below) {
        shore_depth = TW_ON_SCREEN ? tw_shore_depth(tw_scene_depth, tw_water.view, pixel, here, tw_water.material.shore_foam.range) : here.water_depth;
        if (TW_HAS(TW_WITH_DEPTH_MAP)) {
            float value = tw_depth_map_value(tw_water.depth_map, tw_depth_values, here.position.xz);
            shore_depth = min(shore_depth, tw_depth_map_shore(tw_water.depth_map, value, tw_unbent(here.position).y));
        }
        if (tw_has_shallows(tw_water.surface.shallow_water)) shore_depth = min(shore_depth, here.water_depth);
    }
    here.foam = tw_foam(tw_foam_texture, tw_water.material, body, sources, here.footprint, shore_depth);
    tw_add_medium(pixel, hit, body);
    here.medium = body.medium;
    here.dye = body.dye;
    return here;
}

#endif
