// What the sprite draw and the wave line's dispatch share: bindings, and a sprite's colour.

#include "../include/spot_light.glsl"
#include "../include/sprite.glsl"
#include "../include/wave_line.glsl"
#include "../include/wobble.glsl"

layout(binding = 0) uniform Painting {
    TwCanvas canvas;
    TwSpotLight light;
    TwWobble wobble;
    TwWaveLine line;
    ivec2 atlas_size;
    uint has_details;
    // Added to the style of every sprite that has a wave line.
    uint line_style;
    uint splash_columns;
} painting;
layout(binding = 1) readonly buffer Regions { TwRegion regions[]; };
layout(binding = 2) readonly buffer Splash { float splash[]; };
layout(binding = 3) uniform sampler2D colours;
layout(binding = 4) uniform sampler2D details;

// All that is the same across one sprite.
struct Brush {
    TwCut cut;
    // Premultiplied.
    vec4 tint;
    // The directions of the picture's right and up on the canvas.
    vec4 frame;
    // The wobble's strength and phase.
    vec2 wobble;
    uint style;
};

Brush prepare(TwSprite sprite, out TwQuad quad) {
    uint style = sprite.look >> 24u;
    if ((style & TW_SPRITE_WAVE_LINE) != 0u) style |= painting.line_style;
    quad = tw_sprite_quad(sprite, painting.canvas, (style & TW_SPRITE_SNAP) != 0u);
    vec2 scale = painting.canvas.pixels / painting.canvas.size;
    vec2 pixels = vec2(length(quad.axes[0] * scale), length(quad.axes[1] * scale));
    TwCut cut = tw_cut(regions[sprite.look & 0xffffu], painting.atlas_size, pixels);
    vec4 frame = vec4(quad.axes[0], -quad.axes[1]) / max(abs(sprite.size), 1e-6).xxyy;
    if ((style & TW_SPRITE_FLIP_V) != 0u) {
        cut.window.yw = vec2(cut.window.y + cut.window.w, -cut.window.w);
        frame.zw = -frame.zw;
    }
    vec4 tint = vec4(unpackHalf2x16(sprite.tint.x), unpackHalf2x16(sprite.tint.y));
    vec2 wobble = unpackUnorm4x8(sprite.motion).zw * vec2(1.0, TW_TAU * 255.0 / 256.0);
    return Brush(cut, vec4(tint.rgb * tint.a, tint.a), frame, wobble, style);
}

// The wobbled, tinted and lit picture, premultiplied.
vec4 paint(Brush brush, vec2 uv, vec2 point, ivec2 pixel, bool is_water) {
    if (brush.wobble.x > 0.0) {
        TwWobble wobble = painting.wobble;
        wobble.phases += brush.wobble.y;
        uv += brush.wobble.x * tw_wobble(wobble, uv, pixel);
    }
    vec4 colour = tw_cut_sample(colours, brush.cut, uv);
    bool is_lit = (brush.style & TW_SPRITE_LIT) != 0u;
    bool second_alpha = is_water && (painting.line.options & TW_WAVE_LINE_SECOND_ALPHA) != 0u;
    vec4 detail = vec4(0.5, 0.5, 1.0, 1.0);
    if (painting.has_details != 0u && (is_lit || second_alpha)) detail = tw_cut_sample(details, brush.cut, uv);
    if (second_alpha) colour = vec4(colour.rgb, 1.0) * detail.a;
    colour *= brush.tint;
    if (is_water && colour.a < painting.line.alpha_threshold) colour = vec4(0.0);
    if (is_lit) {
        vec3 normal = 2.0 * detail.xyz - 1.0;
        // The small lift keeps normals that cancel in a mip from dividing by zero.
        normal = normalize(vec3(mat2(brush.frame) * normal.xy, normal.z + 1e-5));
        colour.rgb *= tw_spot_light(painting.light, point, normal);
    }
    if ((brush.style & TW_SPRITE_ADDITIVE) != 0u) colour.a = 0.0;
    return colour;
}

// The edge's v and slope, with the splash.
vec2 water_edge(float u) {
    vec2 edge = tw_wave_line_edge(painting.line, u);
    if (painting.splash_columns == 0u) return edge;
    float gaps = float(painting.splash_columns - 1u), along = tw_sat(u) * gaps;
    uint column = min(uint(along), painting.splash_columns - 2u);
    float left = splash[column], rise = splash[column + 1u] - left;
    return edge + vec2(left + rise * (along - float(column)), rise * gaps);
}

// `uv_steps` holds how uv changes for one pixel across and one down.
float water_cover(float depth, float slope, mat2 uv_steps) {
    return tw_wave_line_cover(painting.line, depth, length(vec2(-slope, 1.0) * uv_steps));
}
