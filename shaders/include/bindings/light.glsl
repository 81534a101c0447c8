// Gathers the light that arrives at a sample, from either side, and lights it.
#ifndef TW_BINDINGS_LIGHT_GLSL
#define TW_BINDINGS_LIGHT_GLSL
#include "bed.glsl"
#include "colour.glsl"
#include "fog.glsl"
#include "light_tiles.glsl"
#include "../reflection.glsl"
#include "../underwater.glsl"

layout(set = TW_SET, binding = 8) uniform samplerCube tw_sky_map;
layout(set = TW_SET, binding = 9) uniform sampler2D tw_caustics_map;
layout(set = TW_SET, binding = 10) uniform sampler2D tw_shadow_maps[TW_SHADOW_MAPS];
// The reflection atlas, or the host's planar or traced reflection that replaces it.
layout(set = TW_SET, binding = 11) uniform sampler2D tw_reflection_source;

vec3 tw_sky(vec3 direction, float roughness) {
    return tw_water.day.sky_intensity * tw_environment(tw_sky_map, tw_water.day.sky_last_level, direction, roughness);
}

vec3 tw_ambient_light() {
    return tw_sky(vec3(0.0, 1.0, 0.0), 1.0);
}

// From the host's shadow maps.
float tw_sunlit(vec3 point) {
    return tw_sun_visibility(tw_shadow_maps, tw_water.shadows, tw_unbent(point), true);
}

// What the caustics multiply the host's colour by at a point under the surface.
float tw_caustics_at(TwBody body, vec3 point, float depth, float footprint, vec2 ripple_weights, vec3 ambient) {
    if (!TW_HAS(TW_WITH_CAUSTICS) || !tw_shows_caustics(depth, footprint)) return 1.0;
    vec3 entry = tw_sunbeam_entry(tw_water.day, point, depth);
    // Unfiltered, as it only fades them out.
    float sunlit = tw_sun_visibility(tw_shadow_maps, tw_water.shadows, tw_unbent(entry), false);
    return tw_caustic_gain(tw_caustics_map, tw_water.surface.sea, tw_water.day, body, entry.xz, depth, footprint, ripple_weights, sunlit, ambient);
}

TwLocalLight tw_local_light(TwPixel pixel, TwHit hit, TwSurfaceSample here) {
    TwLocalLight sum = TW_NO_LOCAL_LIGHT;
    if (!TW_HAS(TW_WITH_LIGHTS)) return sum;
    float beneath = hit.from_below ? 0.0 : min((pixel.far - hit.eye_depth) * length(pixel.ray.direction), TW_DEEP);
    for (TwLightCursor cursor = tw_lights_at(pixel.place); tw_has_next_light(cursor);) {
        TwLight light = tw_next_light(cursor);
        if (TW_COMPILED(TW_WITH_SUNKEN_LIGHTS) && light.position.y < here.position.y) tw_add_light_below(light, here, beneath, sum);
        else if (tw_is_in_range(light, here.position)) tw_add_light_above(light, here, hit.from_below, sum);
    }
    return sum;
}

// The host's scenery in the mirror, premultiplied: from the screen, and behind that from its local cubemaps.
vec4 tw_mirrored_scenery(TwPixel pixel, TwLobe lobe) {
    TwScreenReflection seen = TW_NOT_ON_SCREEN;
    if (tw_water.reflection_atlas.steps > 0) seen = tw_ssr(tw_reflection_source, tw_water.reflection_atlas, tw_water.view, vec2(pixel.place) + 0.5, lobe);
    if (seen.sharpness > 0.0) seen.colour.rgb = tw_sharpened(seen, tw_colour_at(pixel.subsample, seen.pixel));
    if (tw_water.reflection_atlas.cubemap_count > 0 && seen.unknown > 0.0) {
        seen.colour += seen.unknown * tw_panorama_reflection(tw_reflection_source, tw_water.reflection_atlas, lobe);
    }
    return seen.colour;
}

vec3 tw_reflection(TwPixel pixel, TwSurfaceSample here) {
    vec4 scenery = vec4(0.0);
    if (TW_HAS(TW_WITH_SSR)) {
        scenery = tw_mirrored_scenery(pixel, tw_lobe(here));
    } else if (TW_HAS(TW_WITH_PLANAR_REFLECTION | TW_WITH_TRACED_REFLECTION)) {
        vec2 place = TW_HAS(TW_WITH_TRACED_REFLECTION) ? vec2(pixel.place) + 0.5 : tw_planar_pixel(tw_water.view, here);
        scenery = textureLod(tw_reflection_source, place * tw_water.reflection_from_pixel.xy, 0.0);
        scenery.rgb = tw_decoded(scenery.rgb);
    }
    return tw_over_sky(tw_water.day.sky_intensity * tw_sky_reflection(tw_sky_map, tw_water.day.sky_last_level, here), scenery);
}

vec3 tw_through_air(vec3 colour, TwPixel pixel, TwSurfaceSample here) {
    vec4 horizon = tw_fog_horizon(vec3(0.0, TW_CURVED ? tw_water.surface.sea.horizon_dip : 0.0, 0.0) - here.eye);
    float distance = (here.eye_depth - pixel.near) * length(pixel.ray.direction);
    float left = tw_fog_transmittance(tw_water.fog, tw_along(pixel.ray, pixel.near).y, tw_unbent(here.position).y, distance);
    colour = mix(tw_water.fog.colour + tw_water.fog.from_sky * tw_sky(horizon.xyz, horizon.w), colour, left);
    vec4 volume = tw_fog_volume_at(vec2(pixel.place) + 0.5, here.eye_depth);
    return colour * volume.a + volume.rgb;
}

vec3 tw_seen_from_above(TwPixel pixel, TwHit hit, TwBody body, TwSurfaceSample here, float sunlit) {
    TwBed bed = tw_bed(pixel, hit, here);
    vec3 ambient = tw_ambient_light(), on_bed = vec3(0.0);
    if (TW_ON_SCREEN) {
        // Roughness blurs the view of the bed, and the deeper the more.
        float footprint = here.footprint + 0.5 * sqrt(here.variance) * bed.depth;
        on_bed = tw_colour_at(pixel.subsample, bed.pixel) * tw_caustics_at(body, bed.position, bed.depth, footprint, here.ripple_weights, ambient);
    }
    TwIncidentLight light = TwIncidentLight(ambient, sunlit, on_bed, tw_local_light(pixel, hit, here));
    TwLitSample lit = tw_light_from_above(here, tw_beneath(here, bed.depth, tw_water.material.hidden_bed), tw_water.day, light);
    return tw_through_air(lit.radiance + lit.reflectance * tw_reflection(pixel, here), pixel, here);
}

// What shows through Snell's window: the sky and the sun, or the host's scene beyond the surface.
vec3 tw_air_from_below(TwPixel pixel, TwSurfaceSample here, float sunlit) {
    // The share of the screen that a unit of slope shifts the scene by.
    const float WOBBLE = 0.1;
    if (TW_ON_SCREEN) {
        vec2 wobble = WOBBLE * float(tw_water.view.size.y) * tw_water.material.refraction * here.normal.xz;
        ivec2 shifted = tw_clamp_pixel(tw_water.view, pixel.place + ivec2(wobble));
        float beyond = tw_scene_at(pixel, shifted).eye_depth;
        if (beyond > here.eye_depth && beyond < TW_NOTHING) return tw_colour_at(pixel.subsample, shifted);
    }
    vec3 outward = tw_outward(here);
    float sun = sunlit * tw_refracted_source(here, outward, tw_water.day.sun_direction, tw_water.day.sun_variance);
    return tw_sky(outward, tw_window_roughness(here)) + sun * tw_water.day.sun_irradiance;
}

// What the underside mirrors: the water's own glow, and the bed where that is near enough.
vec3 tw_mirrored_below(TwPixel pixel, TwBody body, TwSurfaceSample here, vec3 daylight) {
    const float LONGEST_PATH = 200.0, LEAST_DIVE = 0.05;
    vec3 downward = tw_downward(here);
    float path = here.water_depth / max(-downward.y, LEAST_DIVE);
    if (tw_water.reflection_atlas.steps > 0 && path < LONGEST_PATH) {
        vec4 bed = tw_water.view.pixel_from_local * vec4(here.position + downward * path, 1.0);
        ivec2 place = tw_clamp_pixel(tw_water.view, ivec2(clamp(bed.xy / max(bed.w, 1e-3), -1e6, 1e6)));
        TwScenePoint seen = tw_scene_at(pixel, place);
        if (seen.position.y < body.level && seen.eye_depth < TW_NOTHING) {
            return tw_underwater_fog(here.medium, tw_colour_at(pixel.subsample, place), daylight, 0.0, downward.y, path)
                 + tw_emitted(here.medium, here.dye, path) / TW_LEAVING_WATER;
        }
    }
    return daylight * tw_water_glow(here.medium, 0.0, downward.y, TW_DEEP) + here.dye.emission / TW_LEAVING_WATER;
}

// A sample's radiance: at the eye if that is in the air, and else just under the surface.
vec3 tw_light_sample(TwPixel pixel, TwHit hit, TwBody body, TwSurfaceSample here, float sunlit) {
    if (!hit.from_below) return tw_seen_from_above(pixel, hit, body, here, sunlit);
    vec3 daylight = tw_skylight_in_water(tw_ambient_light()) + tw_sunlight_in_water(tw_water.day);
    vec3 air = tw_air_from_below(pixel, here, sunlit), mirrored = tw_mirrored_below(pixel, body, here, daylight);
    return tw_light_from_below(here, air, mirrored, daylight, tw_local_light(pixel, hit, here));
}

#endif
