// The view's splats of spray, and which of them reach each tile of the screen. One image of a fixed size holds it all,
// as shading has no buffer or sampler to spare.
#ifndef TW_BINDINGS_SPRAY_GLSL
#define TW_BINDINGS_SPRAY_GLSL
#include "maps.glsl"

#ifndef TW_SPRAY_ACCESS
#define TW_SPRAY_ACCESS readonly
#endif
layout(set = TW_SET, binding = 15, rgba32ui) TW_SPRAY_ACCESS uniform uimage2D tw_spray;

// Splats are made in groups, each with as many as a texel has bits.
const uint TW_SPRAY_GROUP = 128, TW_SPRAY_GROUPS = 384;
// The most tiles across and down, and the texels of each one's list: a count and then splats, in 16 bits each.
const uint TW_SPRAY_COLUMNS = 64, TW_SPRAY_ROWS = 72, TW_SPRAY_LIST = 16;
// The tiles' lists come first. Below them are two texels for each splat, and below those, for each column and row of
// tiles, a texel for each group with a bit for each splat that reaches it.
const uint TW_SPRAY_WIDTH = 256, TW_SPRAY_HEIGHT = 876;

ivec2 tw_spray_texel(uint index) {
    return ivec2(index % TW_SPRAY_WIDTH, index / TW_SPRAY_WIDTH);
}

ivec2 tw_spray_list_texel(ivec2 tile, uint index) {
    return tw_spray_texel((tile.y * TW_SPRAY_COLUMNS + tile.x) * TW_SPRAY_LIST + index);
}

ivec2 tw_splat_texel(uint splat) {
    return tw_spray_texel(TW_SPRAY_COLUMNS * TW_SPRAY_ROWS * TW_SPRAY_LIST + 2 * splat);
}

// The rows' lines follow the columns'.
ivec2 tw_spray_mask_texel(uint line, uint group) {
    return tw_spray_texel(TW_SPRAY_COLUMNS * TW_SPRAY_ROWS * TW_SPRAY_LIST + (2 * TW_SPRAY_GROUP + line) * TW_SPRAY_GROUPS + group);
}

// A colour at an eye depth, behind the spray before it or, under water, the bubbles.
vec3 tw_behind_spray(vec3 colour, ivec2 pixel, float eye_depth, bool under_water) {
    // No more is drawn once so little shows through.
    const float OPAQUE = 0.01;
    if (!TW_HAS(TW_WITH_SPRAY)) return colour;
    pixel -= tw_water.view.corner;
    ivec2 tile = pixel >> tw_water.spray.tile_bits;
    uvec4 entries = imageLoad(tw_spray, tw_spray_list_texel(tile, 0));
    uint count = entries.x & 0xffffu;
    vec4 before = vec4(0.0, 0.0, 0.0, 1.0);
    [[dont_unroll]] for (uint entry = 1; entry <= count; entry++) {
        entries = entries >> 16 | uvec4(entries.yzw, 0) << 16;
        if (entry % 8 == 0) entries = imageLoad(tw_spray, tw_spray_list_texel(tile, entry / 8));
        ivec2 texel = tw_splat_texel(entries.x & 0xffffu);
        TwSplatShape shape = tw_unpack_splat_shape(imageLoad(tw_spray, texel), tw_water.view);
        // They are listed from the nearest.
        if (shape.front >= eye_depth || before.a < OPAQUE) break;
        vec2 point = tw_splat_point(shape, vec2(pixel) + 0.5);
        if (dot(point, point) >= 1.0 || shape.share_a_metre < 0.0 != under_water) continue;
        float share = min((eye_depth - shape.front) * abs(shape.share_a_metre), 1.0);
        TwSplatLook look = tw_unpack_splat_look(imageLoad(tw_spray, texel + ivec2(1, 0)));
        vec4 splat = tw_splat(tw_foam_texture, shape, look, point, share, tw_water.spray.sunward, tw_water.day.sun_irradiance * tw_water.material.dye.foam_colour);
        before += before.a * splat.a * vec4(splat.rgb, -1.0);
    }
    return before.a < 1.0 ? min(before.rgb + before.a * colour, TW_HALF_MAX) : colour;
}

#endif
