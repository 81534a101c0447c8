// Equirectangular pictures; see Panorama in Rust.
#ifndef TW_PANORAMA_GLSL
#define TW_PANORAMA_GLSL

#include "maths.glsl"

// Where a direction, of any length, lies in the picture.
vec2 tw_panorama_uv(vec3 direction) {
    float level = length(direction.xz);
    // atan(0, 0) is undefined.
    float azimuth = level > 0.0 ? atan(direction.x, -direction.z) : 0.0;
    return vec2(0.5 + azimuth / TW_TAU, atan(level, direction.y) / TW_PI);
}

// One filtered tap through a repeating sampler, which must not wrap from pole to pole.
vec4 tw_panorama_tap(sampler2D panorama, vec2 uv) {
    float margin = 0.5 / float(textureSize(panorama, 0).y);
    return textureLod(panorama, vec2(uv.x, clamp(uv.y, margin, 1.0 - margin)), 0.0);
}

#endif
