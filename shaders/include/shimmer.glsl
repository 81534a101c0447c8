// Sunlight on water seen from above: two copies of one noise slide past each other.
#ifndef TW_SHIMMER_GLSL
#define TW_SHIMMER_GLSL

#include "canvas.glsl"
#include "spot_light.glsl"

struct TwShimmer {
    TwSpotLight light;
    // How far each copy has slid, wrapped to one tile.
    vec4 scroll;
    vec2 tile;
};

// Light to add at a point of the canvas. `noise` tiles, and is read from its red channel.
vec3 tw_shimmer(TwShimmer shimmer, sampler2D noise, TwCanvas canvas, vec2 point) {
    vec2 uv = vec2(point.x, -point.y) / shimmer.tile;
    vec2 texels = vec2(textureSize(noise, 0)) * canvas.size / (canvas.pixels * shimmer.tile);
    float level = log2(max(texels.x, texels.y));
    float glint = textureLod(noise, uv + shimmer.scroll.xy, level).r * textureLod(noise, uv + shimmer.scroll.zw, level).r;
    return glint * tw_spot_light(shimmer.light, point, vec3(0.0, 0.0, 1.0));
}

#endif
