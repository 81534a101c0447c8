#version 460
// One level of a cube into a level of the same size or smaller, keeping its light.

#include "face.glsl"

layout(binding = 1) uniform samplerCube source;
layout(binding = 2) uniform Shrink {
    mat4 source_from_target;
    float level;
    uint taps_across;
} shrink;

void main() {
    vec4 sum = vec4(0.0);
    for (uint part = 0u; part < shrink.taps_across * shrink.taps_across; part++) {
        vec3 direction = part_direction(part, shrink.taps_across);
        vec3 colour = textureLod(source, mat3(shrink.source_from_target) * direction, shrink.level).rgb;
        // One NaN or infinity in a host's cube would spread over every rough level.
        colour = clamp(mix(colour, vec3(0.0), isnan(colour)), 0.0, TW_HALF_MAX);
        sum += foreshortening(direction) * vec4(colour, 1.0);
    }
    store_mean(sum);
}
