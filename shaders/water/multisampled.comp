#version 460
// The water's passes over a multisampled scene.
#define MULTISAMPLED
#include "passes.glsl"
