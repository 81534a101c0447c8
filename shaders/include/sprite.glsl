// A sprite as the GPU reads it, and how it is cut from an atlas.
#ifndef TW_SPRITE_GLSL
#define TW_SPRITE_GLSL

#include "canvas.glsl"
#include "maths.glsl"

struct TwSprite {
    vec2 centre;
    vec2 size;
    // Four halves, with straight alpha.
    uvec2 tint;
    // From the low bits: 16 of rotation, 8 of wobble, 8 of the wobble's phase.
    uint motion;
    // From the low bits: 16 of picture, 8 of layer, 8 of style.
    uint look;
};

const uint TW_SPRITE_LIT = 1u, TW_SPRITE_WAVE_LINE = 2u, TW_SPRITE_SNAP = 4u, TW_SPRITE_FLIP_V = 8u;
const uint TW_SPRITE_ADDITIVE = 16u;

// Texels, as left, top, right and bottom. No other picture has a texel inside `cell`.
struct TwRegion {
    uvec4 picture;
    uvec4 cell;
};

// Where a sprite reads its atlas.
struct TwCut {
    // The atlas uv of the picture's top left, and its extent.
    vec4 window;
    // The least and greatest atlas uv that reads nothing outside the cell.
    vec4 bounds;
    float level;
};

// `pixels` is the sprite's size on the screen.
TwCut tw_cut(TwRegion region, ivec2 atlas_size, vec2 pixels) {
    vec2 extent = vec2(region.picture.zw - region.picture.xy), size = vec2(atlas_size);
    vec2 texels = extent / max(pixels, 1e-6);
    float level = max(log2(max(texels.x, texels.y)), 0.0);
    vec4 window = vec4(region.picture.xy, extent) / size.xyxy;
    if (region.cell == uvec4(0, 0, atlas_size)) return TwCut(window, vec4(0.0, 0.0, 1.0, 1.0), level);
    // Find the coarser of the two mips that are blended. It has to be an exact halving of the atlas,
    // and to have a texel that lies wholly in the cell.
    int mip = min(int(ceil(level)), findLSB(atlas_size.x | atlas_size.y)) + 1;
    uvec2 first, last;
    do {
        mip--;
        first = (region.cell.xy + (1u << mip) - 1u) >> mip;
        last = region.cell.zw >> mip;
    } while (mip > 0 && any(greaterThanEqual(first, last)));
    vec4 bounds = vec4(vec2(first) + 0.5, vec2(last) - 0.5) * float(1 << mip) / size.xyxy;
    return TwCut(window, bounds, min(level, float(mip)));
}

// Past the picture's edges, the edge repeats.
vec4 tw_cut_sample(sampler2D atlas, TwCut cut, vec2 uv) {
    return textureLod(atlas, clamp(cut.window.xy + uv * cut.window.zw, cut.bounds.xy, cut.bounds.zw), cut.level);
}

// Where a sprite lies: uv is at `corner + axes * uv`, in canvas units.
struct TwQuad {
    vec2 corner;
    mat2 axes;
};

TwQuad tw_sprite_quad(TwSprite sprite, TwCanvas canvas, bool snap) {
    float angle = float(int(sprite.motion << 16u) >> 16) * (TW_TAU / 65536.0);
    vec2 right = angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
    mat2 axes = mat2(sprite.size.x * right, sprite.size.y * vec2(right.y, -right.x));
    vec2 corner = sprite.centre - axes * vec2(0.5);
    if (!snap) return TwQuad(corner, axes);
    // The axes are rounded, not the far corners, so that a moving sprite keeps its size.
    vec2 pixel = canvas.size / canvas.pixels;
    corner = canvas.corner + floor((corner - canvas.corner) / pixel + 0.5) * pixel;
    return TwQuad(corner, mat2(round(axes[0] / pixel) * pixel, round(axes[1] / pixel) * pixel));
}

#endif
