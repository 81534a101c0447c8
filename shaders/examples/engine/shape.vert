#version 460
// Every shape is a square grid, bent.
#include "bindings.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;

float ground_height(vec2 place) {
    vec2 from_islet = (place - vec2(-8.0, 26.0)) / vec2(13.0, 9.0);
    float dunes = sin(0.6 * place.x + sin(0.4 * place.y)) * sin(0.5 * place.y);
    return 7.8 * exp(-dot(from_islet, from_islet)) + 0.2 * dunes - 2.9 - 0.08 * length(place);
}

void main() {
    const uvec2 CORNERS[6] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
    uint square = gl_VertexIndex / 6;
    vec2 uv = vec2(uvec2(square % draw.squares, square / draw.squares) + CORNERS[gl_VertexIndex % 6]) / draw.squares;
    vec2 around = vec2(cos(TW_TAU * uv.x), sin(TW_TAU * uv.x));
    vec3 unit = vec3(around * sin(TW_PI * uv.y), cos(TW_PI * uv.y));
    normal = unit / draw.radii;
    if (draw.shape == POST) {
        unit = vec3(around * min(5.0 * length(unit.xy), 1.0), unit.z);
        normal = unit.z > 0.99 ? vec3(0.0, 0.0, 1.0) : vec3(around, 0.0);
    }
    position = draw.centre + draw.radii * unit;
    if (draw.shape == GROUND) {
        vec2 place = draw.centre.xy + 5.0 * sinh(10.0 * uv - 5.0);
        position = vec3(place, ground_height(place));
        normal = vec3(position.z - vec2(ground_height(place + vec2(0.1, 0.0)), ground_height(place + vec2(0.0, 0.1))), 0.1);
    }
    // A direction lands on the infinite far plane.
    gl_Position = draw.clip_from_world * vec4(position, draw.shape == SKY ? 0.0 : 1.0);
}
