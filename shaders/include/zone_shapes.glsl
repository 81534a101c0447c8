// The shapes of zones. src/sea/zones/shape.rs lays out their words, and is their twin.
#ifndef TW_ZONE_SHAPES_GLSL
#define TW_ZONE_SHAPES_GLSL
#extension GL_EXT_control_flow_attributes : require
#include "maths.glsl"

// Define this to read a uvec4 of the buffer that Surface::zone_words fills. Without it there are no zones.
#ifndef TW_ZONE_WORD
#define TW_ZONE_WORD(index) uvec4(0u)
#define TW_ZONED false
#endif
#ifndef TW_ZONED
#define TW_ZONED true
#endif
// Whether there may be others than circles.
#ifndef TW_ZONE_SHAPES
#define TW_ZONE_SHAPES TW_ZONED
#endif

const uint TW_CIRCLE = 0u, TW_POLYGON = 1u, TW_SPLINE = 2u, TW_MASK = 3u;
// Sides come in runs of this many. A run is its bounds, and then each corner as (x, z, half the width).
const uint TW_SIDES_A_RUN = 8u;

struct TwZoneShape {
    uint kind;
    uint first_word;
    // Of sides, or a mask's width | height << 16.
    uint count;
    // Of its bounds.
    vec2 half_size;
    // A mask has none.
    float feather;
};

// How a shape covers a point, in its own axes.
struct TwCover {
    // Metres to its edge, and negative outside. It is exact only within the feather.
    float inside;
    float weight;
    vec2 gradient;
    // Along a spline.
    vec2 downstream;
};

vec4 tw_zone_floats(uint index) {
    return uintBitsToFloat(TW_ZONE_WORD(index));
}

vec2 tw_unit_or_zero(vec2 vector) {
    return vector * inversesqrt(dot(vector, vector) + 1e-12);
}

TwCover tw_mask_cover(TwZoneShape shape, vec2 point) {
    uvec2 size = uvec2(shape.count & 0xffffu, shape.count >> 16);
    vec2 texel = 2.0 * shape.half_size / vec2(size), to_rim = shape.half_size - abs(point);
    vec2 place = clamp((point + shape.half_size) / texel - 0.5, vec2(0.0), vec2(size - 1u));
    uvec2 first = min(uvec2(place), size - 2u);
    vec4 values;
    [[unroll]] for (uint corner = 0u; corner < 4u; corner++) {
        uint index = (first.y + corner / 2u) * size.x + first.x + corner % 2u;
        values[corner] = float(TW_ZONE_WORD(shape.first_word + index / 16u)[index / 4u % 4u] >> 8u * (index % 4u) & 255u) / 255.0;
    }
    vec2 share = place - vec2(first), rows = mix(values.xz, values.yw, share.x), rises = values.yw - values.xz;
    float weight = mix(rows.x, rows.y, share.y), rim = min(to_rim.x, to_rim.y);
    vec2 gradient = vec2(mix(rises.x, rises.y, share.y), rows.y - rows.x) / texel;
    return TwCover(min(rim, (weight - 0.5) * min(texel.x, texel.y)), rim > 0.0 ? weight : 0.0, gradient, vec2(0.0));
}

// Of a polygon or a spline. The gradient is that of `inside`.
TwCover tw_sides_cover(TwZoneShape shape, vec2 point) {
    bool is_polygon = shape.kind == TW_POLYGON, odd = false;
    // The nearest side has the greatest half width less distance. A polygon's have no width.
    float nearest = -shape.feather, margin = is_polygon ? shape.feather : 0.0;
    vec2 towards = vec2(0.0), downstream = vec2(0.0);
    for (uint side = 0u, run = shape.first_word; side < shape.count; side += TW_SIDES_A_RUN, run += TW_SIDES_A_RUN + 2u) {
        vec4 beyond = (tw_zone_floats(run) - point.xyxy) * vec4(1.0, 1.0, -1.0, -1.0);
        // A polygon also counts the sides that a line along +X crosses.
        if (max(max(beyond.y, beyond.w), max(beyond.z, is_polygon ? 0.0 : beyond.x)) > margin) continue;
        vec3 from = tw_zone_floats(run + 1u).xyz - vec3(point, 0.0);
        for (uint i = 0u; i < min(TW_SIDES_A_RUN, shape.count - side); i++) {
            vec3 to = tw_zone_floats(run + 2u + i).xyz - vec3(point, 0.0);
            vec2 along = to.xy - from.xy;
            vec3 closest = mix(from, to, tw_sat(-dot(from.xy, along) / max(dot(along, along), 1e-12)));
            float inside = closest.z - length(closest.xy);
            if (inside > nearest) {
                nearest = inside;
                towards = closest.xy;
            }
            downstream += along * tw_square(max(inside, 0.0));
            odd = odd != ((from.y > 0.0) != (to.y > 0.0) && (from.x * to.y > from.y * to.x) == (to.y > from.y));
            from = to;
        }
    }
    float sense = is_polygon && odd ? -1.0 : 1.0;
    return TwCover(sense * nearest, 0.0, sense * tw_unit_or_zero(towards), tw_unit_or_zero(downstream));
}

// `point` is from the middle of its bounds.
TwCover tw_cover(TwZoneShape shape, vec2 point) {
    if (TW_ZONE_SHAPES && shape.kind == TW_MASK) return tw_mask_cover(shape, point);
    TwCover cover = TwCover(shape.half_size.x - length(point), 0.0, -tw_unit_or_zero(point), vec2(0.0));
    if (TW_ZONE_SHAPES && shape.kind != TW_CIRCLE) cover = tw_sides_cover(shape, point);
    float share = tw_sat(cover.inside / shape.feather);
    cover.weight = share * share * (3.0 - 2.0 * share);
    cover.gradient *= 6.0 * share * (1.0 - share) / shape.feather;
    return cover;
}

#endif
