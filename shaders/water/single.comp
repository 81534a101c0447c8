#version 460
// The water's passes over a single-sampled scene.
#include "passes.glsl"
