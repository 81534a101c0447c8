// What the shaders of examples/engine share. The engine's world has Z up.
#include "../../include/environment.glsl"
#include "../../include/optics.glsl"
#include "../../include/waves.glsl"

const uint SKY = 0, GROUND = 1, BALL = 2, POST = 3;

layout(push_constant) uniform Draw {
    mat4 clip_from_world;
    vec3 centre;
    uint shape;
    vec3 radii;
    // The side of the surface that a transparent draw keeps: 1 above, -1 below.
    float side;
    vec4 colour;
    vec3 eye;
    // Squares along each side of the shape's grid.
    uint squares;
} draw;

layout(binding = 0) uniform Frame {
    TwSea sea;
    TwMedium medium;
    vec4 to_sun;
    vec4 sunlight;
} frame;
layout(binding = 1) uniform samplerCube environment;
layout(binding = 2) uniform sampler2DArray wave_maps;
layout(binding = 3) uniform sampler2DArray shore_maps;

// Tidewater's includes have Y up.
vec3 y_up(vec3 world) {
    return vec3(world.x, world.z, -world.y);
}

// What white paint with this normal sends back.
vec3 daylight(vec3 normal) {
    return frame.sunlight.rgb / TW_PI * max(dot(normal, frame.to_sun.xyz), 0.0) + tw_ambient(environment, y_up(normal));
}
