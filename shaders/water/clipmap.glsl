// The clipmap: nested square grids of the surface about the eye, each with twice the last one's spacing. A texel holds
// the displacement of the water that is over its point. Texels are fixed in the world. A narrow view has a fan instead.
#ifndef CLIPMAP_GLSL
#define CLIPMAP_GLSL
#include "../include/bindings/frame.glsl"

// See src/effects/water/fan.rs. A point's column is its offset across the axis over its distance along it from the apex,
// and its row the logarithm of that distance over the setback, both in cells.
struct Fan {
    vec2 axis;
    float setback;
    float cell;
    // The column and row of the first texel, and how many more there are.
    vec2 first;
    vec2 last;
    // The texels from one strip to the next, and the rows.
    vec2 strip;
    float strips_a_layer;
};

struct Clipmap {
    Fan fan;
    // The centre's place in the world, in finest texels, wrapped to the coarsest.
    vec2 snap;
    float finest_texel;
    // Texels along the side of a level, which may be fewer than the image has.
    float side;
    float image_texel;
    float last_level;
    // What a metre is in radii of the finest level's inner half, and in its texture coordinates.
    float rings_a_metre;
    float uv_a_metre;
    // The texture coordinate of a level's middle.
    float middle_uv;
    // A ray's least step is a texel or two, and grows by this with each, so that the bound on steps reaches the horizon.
    float step_growth;
    float most_steps;
    // Within this angle of the surface, one more secant needs no fetch to check it.
    float close_enough;
};

// Copy it before any loop. Mesa 26's lavapipe can crash on a loop that no thread enters, if that is where it is read.
layout(binding = 16) uniform Grid { Clipmap clipmap; };

vec2 fan_point(Fan fan, vec2 texel, float layer) {
    float beside = floor((texel.x + 0.5) / fan.strip.x), strip = layer * fan.strips_a_layer + beside;
    vec2 place = (fan.first + texel + vec2(-beside, strip) * fan.strip) * fan.cell;
    float along = fan.setback * exp(place.y);
    return fan.axis * (along - fan.setback) + vec2(-fan.axis.y, fan.axis.x) * (along * place.x);
}

// The texture coordinate and layer of a point, or of the fan's nearest edge.
vec3 fan_uv(Fan fan, float image_texel, vec2 point) {
    float along = max(dot(point, fan.axis) + fan.setback, 1e-6);
    vec2 place = vec2(dot(point, vec2(-fan.axis.y, fan.axis.x)) / along, log(along / fan.setback)) / fan.cell - fan.first;
    place = clamp(place, vec2(0.5), fan.last);
    float strip = floor(place.y / fan.strip.y), layer = floor((strip + 0.5) / fan.strips_a_layer);
    return vec3((place + 0.5 + vec2(strip - layer * fan.strips_a_layer, -strip) * fan.strip) * image_texel, layer);
}

vec2 clipmap_point(Clipmap clipmap, ivec2 texel, int level) {
    if (TW_HAS(TW_WITH_ZOOM)) return fan_point(clipmap.fan, vec2(texel), float(level));
    float scale = float(1 << level);
    return tw_water.lod.centre + (vec2(texel) - 0.5 * clipmap.side - fract(clipmap.snap / scale)) * scale * clipmap.finest_texel;
}

vec4 stored_displacement(vec4 texel) {
    return tw_has_shallows(tw_water.surface.shallow_water) ? vec4(texel.x, texel.y + texel.w, texel.z, -1.0) : texel;
}

// As from tw_lod_surface.
vec4 clipmap_displacement(sampler2DArray levels, Clipmap clipmap, vec2 point) {
    if (TW_HAS(TW_WITH_ZOOM)) return stored_displacement(textureLod(levels, fan_uv(clipmap.fan, clipmap.image_texel, point), 0.0));
    int exponent = floatBitsToInt(max(tw_lod_radius(tw_water.lod, point) * clipmap.rings_a_metre, 1.0)) >> 23;
    float level = float(exponent - 127), shrink = intBitsToFloat((254 - exponent) << 23);
    vec2 uv = tw_lod_offset(tw_water.lod, point) * (shrink * clipmap.uv_a_metre) + (fract(clipmap.snap * shrink) * clipmap.image_texel + clipmap.middle_uv);
    vec4 stored = stored_displacement(textureLod(levels, vec3(uv, level), 0.0));
    return level <= clipmap.last_level ? stored : vec4(0.0, 0.0, 0.0, -1.0);
}

#endif
