// A puff of spray or of bubbles as the screen shows it: a soft ellipse with wisps or drops in it, already lit.
#ifndef TW_SPRAY_GLSL
#define TW_SPRAY_GLSL
#include "view.glsl"

// What a view's splats share.
struct TwSprayView {
    // A tile of the screen is 2 to these powers pixels wide and high.
    ivec2 tile_bits;
    // Towards the sun on the screen. It is shorter the more the sun lies along the view.
    vec2 sunward;
};

// Where a splat lies. It is read first, as most pixels that try a splat miss it.
struct TwSplatShape {
    // In pixels from the viewport's corner.
    vec2 centre;
    // From an offset in pixels to the unit disc: x to x, y to x, and y to y.
    vec3 to_disc;
    // The eye depth at which it starts, and the share of it in each metre from there. That is negative under water.
    float front;
    float share_a_metre;
};

struct TwSplatLook {
    // The radiance that it has without the sun, and what it has for each unit of the sun's irradiance.
    vec3 radiance;
    float sunlit;
    // At its centre.
    float optical_depth;
    // The mip of the foam texture that its wisps are cut from, and where.
    float level;
    vec2 place;
    // From 0 to 1: how torn it is, and the share of it that shows as single drops.
    float raggedness;
    float drops;
};

// A splat's radius in the foam texture.
const float TW_SPLAT_TEXTURE_RADIUS = 0.27;
// The mean of its falloff over the unit disc.
const float TW_SPLAT_MEAN = 1.0 / 3.0;
// Each of its drops has a cell to itself, and there are this many in its radius.
const float TW_SPLAT_CELLS = 7.0;

// A centre may lie up to half the viewport outside it.
uvec4 tw_pack_splat_shape(TwSplatShape shape, TwView view) {
    uint centre = packSnorm2x16(shape.centre / vec2(view.size) - 0.5);
    return uvec4(centre, packHalf2x16(shape.to_disc.xy), packHalf2x16(vec2(shape.to_disc.z, shape.share_a_metre)), floatBitsToUint(shape.front));
}

TwSplatShape tw_unpack_splat_shape(uvec4 bits, TwView view) {
    vec2 last = unpackHalf2x16(bits.z);
    return TwSplatShape((unpackSnorm2x16(bits.x) + 0.5) * vec2(view.size), vec3(unpackHalf2x16(bits.y), last.x), uintBitsToFloat(bits.w), last.y);
}

uvec4 tw_pack_splat_look(TwSplatLook look) {
    vec4 light = min(vec4(look.radiance, look.sunlit), TW_HALF_MAX);
    return uvec4(packHalf2x16(light.xy), packHalf2x16(light.zw), packHalf2x16(vec2(look.optical_depth, look.level)), packUnorm4x8(vec4(look.place, look.raggedness, look.drops)));
}

TwSplatLook tw_unpack_splat_look(uvec4 bits) {
    vec4 light = vec4(unpackHalf2x16(bits.x), unpackHalf2x16(bits.y)), pattern = unpackUnorm4x8(bits.w);
    vec2 depth_and_level = unpackHalf2x16(bits.z);
    return TwSplatLook(light.xyz, light.w, depth_and_level.x, depth_and_level.y, pattern.xy, pattern.z, pattern.w);
}

// A point of the screen in the splat's own frame, in which it is the unit disc.
vec2 tw_splat_point(TwSplatShape shape, vec2 pixel) {
    vec2 offset = pixel - shape.centre;
    return vec2(dot(shape.to_disc.xy, offset), shape.to_disc.z * offset.y);
}

// How much of a pixel a splat's drops cover. They thin out with `density`, rather than fade.
float tw_splat_drops(TwSplatShape shape, TwSplatLook look, vec2 point, float density) {
    // In cells: the radii of the least and the greatest drop, and of the greatest once it is blurred.
    const vec2 RADII = vec2(0.035, 0.15);
    const float WIDEST = 0.3, BLUR_IN_PIXELS = 1.3, ONSET = 6.0;
    // If more of the cells than this had one, they would show as a grid.
    const float FULLEST = 0.6;
    vec2 cells = TW_SPLAT_CELLS * point + 255.0 * look.place + TW_SPLAT_CELLS;
    uvec2 cell = uvec2(cells);
    vec4 random = unpackUnorm4x8(tw_hash(cell.x | cell.y << 16));
    vec2 offset = fract(cells) - mix(vec2(WIDEST), vec2(1.0 - WIDEST), random.xy);
    float radius = mix(RADII.x, RADII.y, random.z * random.z * random.z);
    vec2 blur = BLUR_IN_PIXELS * TW_SPLAT_CELLS * shape.to_disc.xz;
    vec2 shrink = inversesqrt(min(radius * radius + blur * blur, WIDEST * WIDEST));
    offset *= shrink;
    return tw_sat(1.0 - dot(offset, offset)) * radius * radius * shrink.x * shrink.y * tw_sat(ONSET * (min(density, FULLEST) - random.w));
}

// A splat's radiance and opacity at a point inside it, where `share` of it is in front of what the pixel shows.
vec4 tw_splat(sampler2D foam_texture, TwSplatShape shape, TwSplatLook look, vec2 point, float share, vec2 sunward, vec3 sun_irradiance) {
    // Of the texture's broad noise, grain and lumps.
    const vec3 NOISE = vec3(0.35, -0.42, 0.62);
    // How far the noise moves the edge of the most ragged, and what makes up for that.
    const float TEARING = 2.8, TORN_AWAY = 0.35, KEPT = 1.4;
    // The sun's light is greater on the side that faces it and on lumps, and other light a little.
    const float ROUNDNESS = 0.55, RELIEF = 0.6, RELIEF_OF_THE_REST = 0.35;
    const float DROP_OPTICAL_DEPTH = 2.5, DROPS_AN_OPTICAL_DEPTH = 2.5;
    // The grain fades out over this many mips of magnification, as it would look like scales.
    const float GRAIN_LEVELS = 1.5;

    vec3 weights = NOISE * vec3(1.0, tw_sat(1.0 + look.level / GRAIN_LEVELS), 1.0);
    float noise = dot(weights, textureLod(foam_texture, look.place + TW_SPLAT_TEXTURE_RADIUS * point, look.level).gba - 0.5);
    float inside = 1.0 - dot(point, point), torn = tw_square(look.raggedness);
    float density = look.optical_depth * inside * max(inside + look.raggedness * TEARING * noise - TORN_AWAY * torn, 0.0) * mix(1.0, KEPT, torn);
    if (look.drops > 0.0) {
        density = mix(density, DROP_OPTICAL_DEPTH * tw_splat_drops(shape, look, point, DROPS_AN_OPTICAL_DEPTH * density), look.drops);
    }
    float relief = look.raggedness * (ROUNDNESS * dot(point, sunward) + RELIEF * noise);
    return vec4((1.0 + RELIEF_OF_THE_REST * relief) * look.radiance + look.sunlit * (1.0 + relief) * sun_irradiance, 1.0 - exp(-share * density));
}

#endif
