// What a pipeline is compiled with; see features.rs. What is off costs nothing.
#ifndef FEATURES_GLSL
#define FEATURES_GLSL

layout(constant_id = 0) const uint FEATURES = 0;
layout(constant_id = 1) const uint SHOW = 0;
layout(constant_id = 2) const uint SHADOW_MAPS = 0;

const bool HAS_GERSTNER = (FEATURES & 1) != 0;
const bool HAS_SHORE = (FEATURES & 2) != 0;
const bool HAS_SCREEN_REFLECTIONS = (FEATURES & 4) != 0;
const bool MAY_BE_SUBMERGED = (FEATURES & 8) != 0;
const bool WRITES_DEPTH = (FEATURES & 16) != 0;
const bool HAS_CAUSTICS = (FEATURES & 32) != 0;
const bool HAS_PLANAR_REFLECTION = (FEATURES & 64) != 0;
const bool HAS_POINT_LIGHTS = (FEATURES & 128) != 0;
const bool HAS_DEPTH_MAP = (FEATURES & 256) != 0;
const bool HAS_SPRAY = (FEATURES & 32768) != 0;
const bool HAS_LAKES = (FEATURES & 2048) != 0;
const bool HAS_RIVERS = (FEATURES & 4096) != 0;
const bool HAS_DRY_VOLUMES = (FEATURES & 8192) != 0;
const bool HAS_SEA = (FEATURES & 16384) == 0;
const bool HAS_RIPPLES = (FEATURES & 512) != 0;
const bool HAS_RAIN = (FEATURES & 1024) != 0;
const bool FOR_COMPOSITE = (FEATURES & 65536) != 0;
const bool IS_ORTHOGRAPHIC = (FEATURES & 131072) != 0;
#define TW_GERSTNER HAS_GERSTNER
#define TW_ORTHOGRAPHIC IS_ORTHOGRAPHIC

#include "show.glsl"

// SHOW also picks the passes that draw no picture.
const uint SHOW_INPUTS = 5, LOOK_AHEAD = 6, WRITE_GUIDES = 7;

#endif
