#version 460
// Opaque things are lit as if there were no water.
#include "bindings.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec4 colour;

void main() {
    vec3 albedo = draw.colour.rgb;
    if (draw.shape == GROUND) {
        float tufts = 0.15 * sin(2.3 * position.x + 2.0 * sin(1.7 * position.y));
        albedo = mix(albedo, vec3(0.16, 0.27, 0.07), tw_sat(3.0 * (position.z + tufts - 1.7)));
    }
    vec3 sky = tw_environment(environment, y_up(position), 0.0);
    colour = vec4(draw.shape == SKY ? sky : albedo * daylight(normalize(normal)), 1.0);
}
