// The scene's point and spot lights on the scenery. Each workgroup first lists those that can reach its pixels.
#ifndef STAGE_LIGHTS_GLSL
#define STAGE_LIGHTS_GLSL

#include "../../include/brdf.glsl"
#include "../../include/lights.glsl"
#include "surface.glsl"

layout(binding = 15) readonly buffer Lights { TwLight lights[]; };

// A bit for each of Light::MOST.
shared uint nearby_lights[32];

// Every thread of the workgroup calls it.
void list_lights(TwView view, uint count) {
    if (count == 0u) return;
    if (gl_LocalInvocationIndex < nearby_lights.length()) nearby_lights[gl_LocalInvocationIndex] = 0u;
    barrier();
    vec2 first = vec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy), end = first + vec2(gl_WorkGroupSize.xy);
    for (uint index = gl_LocalInvocationIndex; index < count; index += gl_WorkGroupSize.x * gl_WorkGroupSize.y) {
        if (tw_meets_tile(view, first, end, lights[index].bounds)) atomicOr(nearby_lights[index / 32u], 1u << index % 32u);
    }
    barrier();
}

vec3 one_light(TwLight light, Surface surface, vec3 local, vec3 to_eye, float shine) {
    // What closes round a bulb, within this many of its radii, is its lantern, and lets this share of the light through.
    const float LANTERN_RADII = 2.0, LANTERN_TRANSMITTANCE = 0.1;
    TwArrival arrival = tw_arrival(light, local);
    if (arrival.irradiance == vec3(0.0)) return vec3(0.0);
    bool is_lantern = arrival.distance_squared < tw_square(LANTERN_RADII * light.radius);
    float facing = dot(surface.normal, arrival.direction), through = is_lantern ? LANTERN_TRANSMITTANCE : surface.translucency;
    vec3 colour = min(surface.colour, 1.0), f0 = mix(vec3(0.04), colour, surface.metallic);
    vec3 reflectance = colour * (1.0 - surface.metallic) / TW_PI * max(facing, -through * facing);
    if (facing > 0.0) {
        float roughness = tw_widen_roughness(surface.roughness, light.radius * inversesqrt(arrival.distance_squared));
        reflectance += shine * tw_ggx(surface.normal, to_eye, normalize(arrival.direction), f0, roughness);
    }
    return arrival.irradiance * reflectance;
}

// The radiance that they give a point, which is placed from the eye. They cast no shadows.
vec3 lamplight(uint count, Surface surface, vec3 local, vec3 to_eye, float shine) {
    vec3 sum = vec3(0.0);
    for (uint word = 0u; 32u * word < count; word++) {
        for (uint bits = nearby_lights[word]; bits != 0u; bits &= bits - 1u) {
            sum += one_light(lights[32u * word + findLSB(bits)], surface, local, to_eye, shine);
        }
    }
    return sum;
}

#endif
