// Finds what a sample's refracted ray meets in the host's scene.
#ifndef TW_BINDINGS_BED_GLSL
#define TW_BINDINGS_BED_GLSL
#include "bodies.glsl"
#include "depth.glsl"
#include "../refraction.glsl"

// The surface of a river or of shallow water slopes, so the depth of a point goes by the water over it.
float tw_depth_under(TwHit hit, TwSurfaceSample here, vec3 point) {
    float level = tw_unbent(here.position).y;
    if (tw_has_shallows(tw_water.surface.shallow_water) && hit.body == 0) {
        TwShallowPoint over = tw_shallows_at(point.xz);
        if (over.depth > 0.0) level = mix(level, tw_water.surface.sea.level + over.height, over.presence);
    }
    return (tw_is_river(hit.body) ? tw_river_at(hit.body, point.xz).height : level) - tw_unbent(point).y;
}

TwBed tw_bed(TwPixel pixel, TwHit hit, TwSurfaceSample here) {
    if (!TW_ON_SCREEN) return TwBed(pixel.place, here.position, TW_DEEP);
    TwScenePoint straight = pixel.behind;
    TwBed bed = TwBed(pixel.place, straight.position, tw_depth_under(hit, here, straight.position));
    ivec2 shifted = tw_refracted_pixel(tw_water.view, pixel.place, here, bed.depth, tw_water.material.refraction);
    TwScenePoint bent = tw_scene_at(pixel, shifted);
    // Anything in front of the water or out of it is not seen through it.
    float bent_depth = tw_depth_under(hit, here, bent.position);
    if (bent.eye_depth > here.eye_depth && bent_depth > 0.0) bed = TwBed(shifted, bent.position, bent_depth);
    // Where the host drew nothing, or the ray rises through a crest, only more water lies behind.
    if (bed.depth < 0.0 || straight.eye_depth == TW_NOTHING && bed.pixel == pixel.place) {
        bed.depth = distance(straight.position, here.position);
    }
    // Nor does the planet's bulge show what lies beyond the horizon.
    float beyond = tw_planet_drop(TW_CURVATURE, bed.position.xz) - abs(tw_unbent(here.position).y);
    bed.depth = beyond > tw_water.lod.reach ? TW_DEEP : min(bed.depth, TW_DEEP);
    return bed;
}

#endif
