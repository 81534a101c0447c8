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

// Whatever is in front of the water or out of it hides the bed.
bool tw_is_beneath(TwScenePoint seen, TwSurfaceSample here) {
    return seen.eye_depth > here.eye_depth && seen.eye_depth < TW_NOTHING && seen.position.y < here.position.y;
}

// The t up to which the bed shows along a path, given one at which it is hidden.
float tw_in_sight_until(TwPixel pixel, TwSurfaceSample here, TwScreenPath path, float hidden) {
    const int HALVINGS = 6;
    float shown = 0.0;
    [[dont_unroll]] for (int i = 0; i < HALVINGS; i++) {
        hidden *= 0.5;
        if (tw_is_beneath(tw_scene_at(pixel, tw_path_pixel(tw_water.view, path, shown + hidden)), here)) shown += hidden;
    }
    return shown;
}

// A pixel of the host's picture. So little is kept of each probe, as the search sets how many registers shading takes.
struct TwProbe {
    ivec2 place;
    float eye_depth;
};

// Where a ray from the surface meets the bed, which it first tries at a depth of `guess`.
TwProbe tw_follow_refracted(TwPixel pixel, TwSurfaceSample here, vec3 sinking, float guess) {
    // No wall or slope makes the depths of two probes differ by this factor. They have met two things.
    const float APART = 2.5;
    // A probe has missed what the last saw if it finds this many times that depth, and has gone through a floor by the second.
    const float MISSED = 1.3, THROUGH = 1.05;
    // Between these variances, unseen waves scatter the rays as widely as a first probe errs, and that comes to be enough.
    const vec2 SCATTERING = vec2(0.002, 0.006);
    TwView view = tw_water.view;
    TwProbe best = TwProbe(pixel.place, pixel.far);
    TwScreenPath path = tw_sinking_path(view, vec2(pixel.place) + 0.5, here.position, sinking);
    float t = tw_path_at_depth(path, guess), aim = t;
    ivec2 probed = tw_path_pixel(view, path, tw_folded(t, path.room));
    float stored = texelFetch(tw_scene_depth, probed, pixel.subsample.index).x;
    TwScenePoint met = tw_scene_point(view, pixel.subsample, probed, stored);
    if (tw_is_beneath(met, here)) {
        float found = here.position.y - met.position.y;
        // Something hangs far over the bed, and the ray slips under it. It stays in its place, or it would show nowhere.
        if (found > APART * guess) return best;
        best = TwProbe(probed, met.eye_depth);
        // Nor may such a thing show again where the ray passes behind it.
        bool is_behind = found * APART < guess;
        float care = is_behind ? 1.0 : tw_sat((SCATTERING.y - here.variance) / (SCATTERING.y - SCATTERING.x));
        if (care == 0.0) return best;

        // The plane through both points is met exactly. Where there is none, the bed is taken to be level.
        float gap = tw_host_depth(pixel) - path.start.z, to_plane = t * gap / (gap - (stored - path.start.z - t * path.velocity.z));
        aim = tw_path_at_depth(path, found);
        if (t < path.room && tw_is_finite(to_plane) && to_plane * APART > aim && to_plane < APART * aim) aim = to_plane;
        aim = mix(t, aim, care);
        probed = tw_path_pixel(view, path, tw_folded(aim, path.room));
        met = tw_scene_at(pixel, probed);
        // What hangs nearer the bed moves with that.
        bool is_missed = here.position.y - met.position.y > (aim < t && t < path.room ? MISSED : APART) * found;
        if (is_missed && !is_behind) return best;
    }
    bool is_hidden = !tw_is_beneath(met, here);
    // A wall's plane runs on under the floor.
    float to_floor = tw_path_at_depth(path, here.position.y - met.position.y);
    if (is_hidden || aim > THROUGH * max(to_floor, t)) {
        aim = is_hidden ? max(tw_folded(aim, tw_in_sight_until(pixel, here, path, min(aim, path.room))), 0.0) : tw_folded(to_floor, path.room);
        probed = tw_path_pixel(view, path, aim);
        met = tw_scene_at(pixel, probed);
        if (!tw_is_beneath(met, here)) return best;
    }
    return TwProbe(probed, met.eye_depth);
}

TwBed tw_bed(TwPixel pixel, TwHit hit, TwSurfaceSample here) {
    // A bed under this many optical depths is lost in the water's own colour.
    const float UNSEEN = 3.0;
    if (!TW_ON_SCREEN) return TwBed(pixel.place, here.position, TW_DEEP);
    TwProbe seen = TwProbe(pixel.place, pixel.far);
    vec3 sinking = tw_refracted(here, tw_water.material.refraction), extinction = here.medium.extinction;
    // The straight ray may fly far over a bed that falls away, whose depth the shore's map knows.
    float guess = min(seen.eye_depth < TW_NOTHING ? here.position.y - tw_behind(tw_water.view, pixel).position.y : TW_DEEP, TW_MAP_SLACK * here.water_depth + TW_HIDING.x);
    if (guess > 0.0 && guess * min(extinction.r, min(extinction.g, extinction.b)) < UNSEEN) seen = tw_follow_refracted(pixel, here, sinking, guess);
    vec3 position = tw_along(tw_ray(tw_water.view, vec2(seen.place) + pixel.subsample.place), seen.eye_depth);
    TwBed bed = TwBed(seen.place, position, tw_depth_under(hit, here, position));
    // Where the host drew nothing, or the ray rises through a crest, only more water lies behind.
    if (bed.depth < 0.0 || seen.eye_depth == TW_NOTHING) bed.depth = distance(position, here.position);
    // Nor does the planet's bulge show what lies beyond the horizon.
    float beyond = tw_planet_drop(TW_CURVATURE, bed.position.xz) - abs(tw_unbent(here.position).y);
    bed.depth = beyond > tw_water.lod.reach ? TW_DEEP : min(bed.depth, TW_DEEP);
    // On the ray itself, so that caustics lie true even where the pixel could not.
    bed.position = here.position + sinking * bed.depth;
    return bed;
}

#endif
