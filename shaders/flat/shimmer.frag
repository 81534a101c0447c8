#version 460

#include "shimmer.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() { colour = shimmer_at(uv); }
