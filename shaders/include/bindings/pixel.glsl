// Finishes a pixel: the host's scene as the water changes it, the lit surface, spray, and the water before the eye.
#ifndef TW_BINDINGS_PIXEL_GLSL
#define TW_BINDINGS_PIXEL_GLSL
#include "light.glsl"
#include "spray.glsl"
#include "waterfalls.glsl"
#include "../debug.glsl"

// How wet a river's splashing keeps a point of its banks or rocks.
float tw_splashed(vec3 point) {
    // It reaches this high in still water, and higher for each m/s up to the fastest, and in rapids.
    const vec3 REACH = vec3(0.07, 0.05, 0.25);
    const float FASTEST = 3.0, HIGHEST = 0.5, DRYING = 0.4;
    float wet = 0.0;
    TW_EACH_RIVER(river) {
        if (!tw_within(TW_INLAND(river).bounds, point.xz) || point.y >= TW_INLAND(river).high + HIGHEST) continue;
        TwRiverPoint there = tw_river_at(river, point.xz);
        float share = abs(point.y - there.height) / dot(REACH, vec3(1.0, min(length(there.velocity), FASTEST), there.foam));
        wet = max(wet, tw_sat((1.0 - share) / DRYING) * tw_sat(1.0 - there.dryness));
    }
    return wet;
}

vec3 tw_wetted(vec3 colour, TwPixel pixel, TwBody body) {
    const float SPLASH_DARKENING = 1.4, SHEEN_ROUGHNESS = 0.25;
    // Rock behind a fall is in its shadow too.
    const float FALL_DARKENING = 1.9, DARKEST = 0.85;
    // No swash gets higher than this many of the shore's run-ups, or leaves bare what is deeper than this.
    const float HIGHEST_SWASH = 2.2, DEEPEST = 1.0;
    if (body.dry) return colour;
    float strength = tw_water.material.wet_ground;
    vec3 ground = tw_unbent(tw_behind(tw_water.view, pixel).position);
    colour *= 1.0 - min(SPLASH_DARKENING * strength, 1.0) * tw_splashed(ground);
    colour *= 1.0 - min(FALL_DARKENING * strength, DARKEST) * tw_wetted_by_falls(tw_behind(tw_water.view, pixel).position);
    TwShallows shallows = tw_water.surface.shallow_water;
    TwShallowPoint shallow = tw_shallows_at(ground.xz);
    if (shallow.presence > 0.0 && tw_inside_shallows(shallows, ground.xz) >= 0.0) {
        colour *= 1.0 - strength * tw_shallow_wetness(tw_shallow_maps, shallows, shallow, ground.y - tw_water.surface.sea.level);
        strength *= 1.0 - shallow.presence;
    }
    float height = ground.y - tw_water.surface.sea.level - body.lift;
    if (!TW_HAS(TW_WITH_SHORE) || shallow.presence == 1.0 || height > HIGHEST_SWASH * tw_water.surface.sea.shore.run_up || height < -DEEPEST) return colour;
    vec3 direction = normalize(pixel.ray.direction), sky = tw_sky(direction * vec3(1.0, -1.0, 1.0), SHEEN_ROUGHNESS);
    return tw_wet_ground(colour, tw_plain_body_surf(tw_shore_maps, tw_water.surface.sea, body, ground.xz), height, direction, sky, strength);
}

vec3 tw_submerged_scene(vec3 colour, TwPixel pixel, TwBody body) {
    const float FOOTPRINT_IN_PIXELS = 1.5;
    TwScenePoint seen = tw_behind(tw_water.view, pixel);
    if (seen.eye_depth == TW_NOTHING) return colour;
    vec2 weights = tw_plain_body_surf(tw_shore_maps, tw_water.surface.sea, body, seen.position.xz).weights.zw;
    float footprint = FOOTPRINT_IN_PIXELS * tw_pixel_width(tw_water.view, seen.eye_depth);
    return colour * tw_caustics_at(body, seen.position, body.level - seen.position.y, footprint, weights, tw_ambient_light());
}

// A colour at an eye depth, as an eye under water sees it.
vec3 tw_from_under_water(vec3 colour, TwPixel pixel, TwBody body, float eye_depth) {
    vec3 start = tw_along(pixel.ray, pixel.near), direction = normalize(pixel.ray.direction);
    float distance = min((eye_depth - pixel.near) * length(pixel.ray.direction), TW_DEEP), shafts = 1.0;
    if (TW_HAS(TW_WITH_CAUSTICS)) {
        shafts = tw_sun_shafts(tw_caustics_map, tw_shadow_maps, tw_water.shadows, tw_water.surface.sea, tw_water.day, body.level, start, direction, distance);
    }
    colour = tw_through_water(colour, body.medium, tw_water.day, tw_ambient_light(), shafts, body.level - start.y, direction, distance);
    colour += tw_emitted(body.medium, body.dye, distance) / TW_LEAVING_WATER;
    if (TW_HAS(TW_WITH_LIGHTS)) {
        for (TwLightCursor cursor = tw_lights_at(pixel.place); tw_has_next_light(cursor);) {
            colour += tw_light_glow(tw_next_light(cursor), body.medium, body.level, start, direction, distance);
        }
    }
    return min(colour, TW_HALF_MAX);
}

// `water` is from tw_light_sample, if there is a hit, and `scene` is the host's colour.
vec4 tw_finish_pixel(TwPixel pixel, TwHit hit, TwBody body, vec3 water, vec4 scene) {
    // A film of water fades in over this depth, so that the shore has no hard line.
    const float FILM = 0.03, LEAST_DIVE = 0.1;
    float film = tw_sat((pixel.far - hit.eye_depth) * max(abs(pixel.ray.direction.y), LEAST_DIVE) / FILM);
    film = !hit.found ? 0.0 : hit.from_below ? 1.0 : film * tw_shallow_cover(body.shallow);

    vec4 colour = vec4(0.0);
    if (film < 1.0) {
        colour = vec4(hit.from_below ? tw_submerged_scene(scene.rgb, pixel, body) : tw_wetted(scene.rgb, pixel, body), scene.a);
    }
    if (hit.found) colour = mix(colour, vec4(min(water, TW_HALF_MAX), 1.0), film);
    if (hit.from_below) colour.rgb = tw_from_under_water(colour.rgb, pixel, body, hit.eye_depth);
    else colour.rgb = tw_behind_falls(colour.rgb, pixel, hit.eye_depth);
    colour.rgb = tw_behind_spray(colour.rgb, pixel.place, hit.eye_depth, hit.from_below);
    if (TW_HAS(TW_WITH_SUBMERSION) && TW_ON_SCREEN) colour.rgb *= tw_meniscus(hit.clearance / tw_meniscus_width(tw_water.view, pixel.near));
    return colour;
}

// A debug view. `here` counts only if there is a hit.
vec4 tw_shown(TwPixel pixel, TwHit hit, TwSurfaceSample here) {
    if (tw_water.show != TW_SHOW_INPUTS) return hit.found ? tw_shown_sample(tw_water.show, here, tw_behind(tw_water.view, pixel)) : vec4(0.0);
    vec3 colour = texelFetch(tw_scene_colour, pixel.place, pixel.subsample.index).rgb;
    return tw_shown_inputs(tw_water.view, colour, tw_host_depth(pixel), tw_unbent(tw_behind(tw_water.view, pixel).position), tw_water.eye_in_cubes, tw_water.surface.sea.level);
}

#endif
