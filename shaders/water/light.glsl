// The light that falls on the water.
#ifndef LIGHT_GLSL
#define LIGHT_GLSL
#include "../include/environment.glsl"
#include "inputs.glsl"

vec3 sky(vec3 direction, float roughness) {
    return look.environment_intensity * tw_environment(environment, look.environment_last_level, direction, roughness);
}

// The share of the sun that one of the host's shadow maps lets through, from four texels or from one.
float unshadowed(sampler2D map, mat4 map_from_local, vec4 shape, vec3 point, bool filtered) {
    float depth_sign = shape.z;
    vec3 mapped = (map_from_local * vec4(point, 1.0)).xyz;
    bool outside = max(abs(mapped.x - 0.5), abs(mapped.y - 0.5)) > 0.5;
    // Water beyond the map's far plane is still shaded by what the map holds, but not by its clear value.
    float depth = min(mapped.z, max(depth_sign, 0.0));
    // With no branch, so that the fetches of all the maps wait together.
    if (!filtered) return max(step(depth, depth_sign * textureLod(map, mapped.xy, 0.0).x), float(outside));
    vec4 lit = step(depth, depth_sign * textureGather(map, mapped.xy));
    vec2 blend = fract(mapped.xy * shape.xy - 0.5);
    return outside ? 1.0 : mix(mix(lit.w, lit.z, blend.x), mix(lit.x, lit.y, blend.x), blend.y);
}

float sun_visibility(vec3 point, bool filtered) {
    float lit = 1.0;
#define SHADE_WITH(i) \
    if (i < SHADOW_MAPS) lit = min(lit, unshadowed(sun_shadows[i], look.shadow_from_local[i], look.shadow_shapes[i], point, filtered));
    SHADE_WITH(0) SHADE_WITH(1) SHADE_WITH(2) SHADE_WITH(3)
    return lit;
}

// The sun's irradiance on a level plane just under the surface.
vec3 sunlight_in_water() {
    float height = max(look.sun_direction.y, 0.0);
    return look.sun_irradiance * height * (1.0 - tw_fresnel(height, TW_WATER_INDEX));
}

// The sky's irradiance just under the surface, which reflects 6.6% of an even sky.
vec3 skylight_in_water(vec3 ambient) {
    return 0.934 * TW_PI * ambient;
}

// Where the sunlight that reaches a point entered the water.
vec2 sunbeam_entry(vec3 point, float depth) {
    return point.xz + look.sunbeam_slant * depth;
}

// Unfiltered: it only fades the caustics out, or is one of many along a ray.
float sun_visibility_under_water(vec3 point, float depth) {
    return sun_visibility(vec3(sunbeam_entry(point, depth), point.y + depth).xzy, false);
}

// What the waves do to the sunlight that reaches a point under them; 1 on average.
float focused_sunlight(vec3 point, float depth, float footprint, vec4 weights) {
    vec2 entry = sunbeam_entry(point, depth);
    float light = tw_caustics(caustics, look.caustics_side, sea, flowing() ? upstream(entry, 0) : entry, depth, footprint, weights);
    if (flowing()) {
        light = 1.0 + dot(wave_weights(), vec2(light, tw_caustics(caustics, look.caustics_side, sea, upstream(entry, 1), depth, footprint, weights)) - 1.0);
    }
    return mix(1.0, light, look.caustics);
}

// The host lit its scene as if it were dry. This is what the caustics multiply that by.
float caustic_gain(vec3 point, float depth, float footprint, vec4 weights, vec3 ambient) {
    if (!HAS_CAUSTICS || depth > 40.0 || footprint > 1.5) return 1.0;
    float sun = tw_luminance(sunlight_in_water()) * sun_visibility_under_water(point, depth);
    float sun_share = sun / (sun + tw_luminance(skylight_in_water(ambient)) + 1e-9);
    return max(mix(1.0, focused_sunlight(point, depth, footprint, weights), sun_share), 0.0);
}

// The host's fog, over `distance` metres of air.
vec3 through_air(vec3 colour, vec3 direction, float distance) {
    vec3 horizon = sky(vec3(direction.x, 0.03, direction.z), 0.1);
    return mix(look.fog_colour + look.fog_from_sky * horizon, colour, exp(-look.fog_density * distance));
}

#endif
