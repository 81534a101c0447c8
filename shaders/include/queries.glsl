// The normal and the velocity of the surface over a point, to go with tw_sea_height. Each has a form for the sea
// as the CPU's queries know it, and one for the surface with all its layers.
#ifndef TW_QUERIES_GLSL
#define TW_QUERIES_GLSL
#include "surface.glsl"

// In metres. This floor on a filter's width keeps the mip level finite.
const float TW_LEAST_FILTER_WIDTH = 0.0001;
// In metres. The flow under the surf takes the water to be at least this deep.
const float TW_LEAST_FLOW_DEPTH = 0.1;

// The slope of the water that rests at `rest` and is now over `point`.
vec2 tw_surface_slope(sampler2DArray maps, TwSea sea, TwSurf surf, vec2 point, vec2 rest, float filter_width) {
    float width = max(filter_width, TW_LEAST_FILTER_WIDTH);
    return tw_sea_slope(maps, sea, rest, tw_sea_warp(sea, point), width, vec2(0.0), surf.weights).mean
         + tw_surf_slope(surf, filter_width);
}

// The unit normal, without waves shorter than `filter_width`: pass the size of the thing that floats.
vec3 tw_sea_normal(sampler2DArray maps, sampler2DArray shore_maps, TwSea sea, vec2 point, float filter_width) {
    TwSurf surf = tw_sea_surf(shore_maps, sea, point);
    vec2 rest = point - tw_sea_over(maps, sea, point, filter_width, surf.weights).xz;
    return normalize(vec3(-tw_surface_slope(maps, sea, surf, point, rest, filter_width), 1.0).xzy);
}

// The horizontal flow under the surf: linear theory's orbit, which never outruns the crest.
vec2 tw_surf_flow(TwSurf surf, float frequency) {
    // Past this wavenumber times depth, tanh is all but 1, and its exponentials could overflow.
    const float DEEP_WATER = 5.0;
    float wavenumber = max(length(surf.wave_vector), 1e-4), rise = tw_surf_height(surf, surf.age, 0.0);
    float share = wavenumber * rise / tanh(min(wavenumber * max(surf.depth + rise, TW_LEAST_FLOW_DEPTH), DEEP_WATER));
    return surf.wave_vector * (clamp(share, -1.0, 1.0) * frequency / (wavenumber * wavenumber));
}

// The water's velocity. It needs WaveOptions::motion; `earlier` and `interval` are from
// Waves::previous_data, for the same origin. With no interval, the waves stand still.
vec3 tw_sea_velocity(sampler2DArray maps, sampler2DArray shore_maps, TwSea sea, TwSea earlier, float interval, vec2 point) {
    if (interval <= 0.0) return vec3(0.0);
    TwSurf surf = tw_sea_surf(shore_maps, sea, point);
    vec2 rest = point - tw_sea_over(maps, sea, point, 0.0, surf.weights).xz;
    TwWarp warp = tw_sea_warp(sea, point);
    vec3 velocity = (tw_sea_displacement(maps, sea, rest, warp, 0.0, surf.weights)
                   - tw_sea_displacement(maps, earlier, rest, warp, 0.0, surf.weights)) / interval;
    if (surf.height + surf.run_up > 0.0) {
        float frequency = TW_TAU / sea.shore.period;
        vec2 flow = tw_surf_flow(surf, frequency);
        vec2 crest_velocity = surf.wave_vector * (frequency / max(dot(surf.wave_vector, surf.wave_vector), 1e-8));
        // Water on the surface stays on it, so it climbs whatever slope it is carried along.
        velocity.y += dot(velocity.xz - crest_velocity, tw_surf_slope(surf, 0.0))
                    + dot(flow, tw_surface_slope(maps, sea, surf, point, rest, 0.0));
        velocity.xz += flow;
    }
    return velocity;
}

vec3 tw_sea_normal(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, vec2 point, float filter_width) {
    float width = max(filter_width, TW_LEAST_FILTER_WIDTH);
    vec2 rest = point - tw_surface_over(maps, surface, point, filter_width).xz;
    TwDetail detail = tw_surface_detail(maps, surface, tw_zoned_sea(maps, surface, point), TwFootprint(point, width, vec2(0.0), width), rest, vec4(1.0));
    return normalize(vec3(-detail.slope, 1.0).xzy);
}

// `earlier` and `interval` are from Surface::earlier.
vec3 tw_sea_velocity(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, TwSurface earlier, float interval, vec2 point) {
    if (interval <= 0.0) return vec3(0.0);
    vec2 rest = point - tw_surface_over(maps, surface, point, 0.0).xz;
    vec3 velocity = tw_surface_motion(maps, surface, earlier, point, rest, 0.0) / interval;
    TwBody body = tw_zoned_sea(maps, surface, point);
    TwSurf surf = tw_body_surf(maps[TW_SHORE_MAPS], surface.sea, body, point);
    vec2 flow = surf.height + surf.run_up > 0.0 ? tw_surf_flow(surf, TW_TAU / surface.sea.shore.period) : vec2(0.0);
    // Water on the surface stays on it, so it climbs whatever slope it is carried along.
    if (flow != vec2(0.0)) {
        vec3 normal = tw_sea_normal(maps, surface, point, 0.0);
        velocity += vec3(flow, -dot(flow, normal.xz) / normal.y).xzy;
    }
    return velocity + vec3(body.flow.velocity, dot(body.flow.velocity, body.flow.slope)).xzy;
}

#endif
