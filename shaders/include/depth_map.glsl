// Reads a baked depth map; see DepthBake in Rust. Points have Y up, and are measured from the
// origin that DepthBake::data was given.
#ifndef TW_DEPTH_MAP_GLSL
#define TW_DEPTH_MAP_GLSL

struct TwDepthMap {
    // The outer corner of the first texel, and how much of the map a metre spans.
    vec2 corner;
    vec2 per_metre;
    float high;
    // high - low.
    float span;
};

// The depth of water in which the map shows no ground: beyond any foam, yet finite when squared.
const float TW_BOTTOMLESS = 1e9;

// Vulkan does not promise to filter 32-bit floats. Gathering at a corner of four texels leaves
// the sampler's rounding no say in which four.
#define TW_DEPTH_MAP_VALUE(Sampler, coordinate) \
    float tw_depth_map_value(TwDepthMap map, Sampler values, vec2 place) { \
        vec2 uv = (place - map.corner) * map.per_metre, size = vec2(textureSize(values, 0)); \
        if (uv != clamp(uv, 0.0, 1.0)) return 1.0; \
        vec2 texel = uv * size - 0.5, first = floor(texel), blend = texel - first, corner = (first + 1.0) / size; \
        vec4 above_low = 1.0 - textureGather(values, coordinate); \
        vec2 rows = mix(above_low.wx, above_low.zy, blend.x); \
        return 1.0 - mix(rows.x, rows.y, blend.y); \
    }

// tw_depth_map_value(map, values, place) is sat((high - y) / (high - low)) of the ground at (x, z), or 1 where there is none.
TW_DEPTH_MAP_VALUE(sampler2D, corner)
TW_DEPTH_MAP_VALUE(sampler2DArray, vec3(corner, 0.0))

// How far a value's ground lies under a surface at this height. It stops at the map's low height.
float tw_depth_map_depth(TwDepthMap map, float value, float height) {
    return height - map.high + value * map.span;
}

// The same for shore foam, which must not take the map's low height for ground.
float tw_depth_map_shore(TwDepthMap map, float value, float height) {
    return value < 1.0 ? tw_depth_map_depth(map, value, height) : TW_BOTTOMLESS;
}

#endif
