#version 460
// A panorama onto the faces of a cube.

#include "../include/panorama.glsl"
#include "face.glsl"

layout(binding = 1) uniform sampler2D panorama;

void main() {
    vec4 sum = vec4(0.0);
    for (uint part = 0u; part < 4u; part++) {
        sum += vec4(tw_panorama_tap(panorama, tw_panorama_uv(part_direction(part, 2u))).rgb, 1.0);
    }
    store_mean(sum);
}
