#version 460
// Makes the image that include/reflection_atlas.glsl describes. A thread makes one texel of each band.
// Also compiled with TW_MULTISAMPLED.
#define TW_SHORE_MAPS_ALONE
#include "../include/bindings/bodies.glsl"
#include "../include/bindings/colour.glsl"
#include "../include/local_cubemap.glsl"
#include "../waves/reduce.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 16) uniform Cubemaps {
    TwLocalCubemap cubemaps[TW_LOCAL_CUBEMAPS];
    uvec4 has_distances;
};
layout(binding = 17, rgba16f) writeonly uniform image2D atlas[4];
layout(binding = 18) uniform samplerCube cubemap_colours[TW_LOCAL_CUBEMAPS];
layout(binding = 19) uniform samplerCube cubemap_distances[TW_LOCAL_CUBEMAPS];

struct Scenery {
    // Premultiplied.
    vec4 colour;
    // As the range band holds it.
    vec2 range;
};

const Scenery NO_SCENERY = Scenery(vec4(0.0), vec2(0.0));

// Of the still water over a point, or else far below it.
float water_level(vec3 point) {
    float level = TW_HAS(TW_WITH_SEA) ? tw_water.surface.sea.level : -TW_NOTHING;
    if (tw_has_shallows(tw_water.surface.shallow_water)) {
        TwShallowPoint there = tw_shallows_at(point.xz);
        if (there.presence > 0.5) level = there.depth > 0.0 ? level + there.height : -TW_NOTHING;
    }
    TW_EACH_LAKE(lake) {
        if (point.y < TW_INLAND(lake).high && tw_in_lake(lake, point.xz)) level = max(level, TW_INLAND(lake).high);
    }
    TW_EACH_RIVER(river) {
        if (point.y >= TW_INLAND(river).high || !tw_within(TW_INLAND(river).bounds, point.xz)) continue;
        TwRiverPoint there = tw_river_at(river, point.xz);
        if (there.dryness <= 0.0) level = max(level, there.height);
    }
    return level;
}

Scenery on_the_screen(ivec2 texel) {
    // No two share a row or a column of a texel of 4 by 8 pixels, so that a mast shows wherever it stands.
    const vec2 TAPS[4] = vec2[](vec2(0.375, 0.125), vec2(0.875, 0.375), vec2(0.125, 0.625), vec2(0.625, 0.875));
    TwView view = tw_water.view;
    vec2 size = vec2(0.5, 1.0) * tw_water.reflection_atlas.texel_height;
    ivec2 places[4];
    vec3 points[4], lowest = vec3(TW_NOTHING);
    [[unroll]] for (int i = 0; i < 4; i++) {
        places[i] = tw_clamp_pixel(view, view.corner + ivec2((vec2(texel) + TAPS[i]) * size));
        TwScenePoint seen = tw_scene_point(tw_scene_depth, view, TW_FIRST_SUBSAMPLE, places[i]);
        points[i] = seen.eye_depth == TW_NOTHING ? vec3(TW_NOTHING) : tw_unbent(seen.position);
        if (points[i].y < lowest.y) lowest = points[i];
    }
    if (lowest.y == TW_NOTHING) return NO_SCENERY;
    float level = water_level(lowest);
    vec3 direction = tw_ray(view, vec2(places[1])).direction;
    Scenery sum = NO_SCENERY;
    float nearest = TW_NOTHING;
    [[unroll]] for (int i = 0; i < 4; i++) {
        if (points[i].y < level || points[i].y == TW_NOTHING) continue;
        sum.colour += 0.25 * vec4(min(tw_colour_at(TW_FIRST_SUBSAMPLE, places[i]), TW_HALF_MAX), 1.0);
        nearest = min(nearest, tw_level_range(points[i], direction));
    }
    return Scenery(sum.colour, sum.colour.a * vec2(nearest / TW_RANGE_UNIT, 1.0));
}

// Lays one more cubemap behind what there is.
void add_cubemap(int index, samplerCube colours, samplerCube distances, vec3 direction, inout Scenery sum) {
    // Where a cubemap has colour but no distance, as at a blurred outline, its box has this much say in the range.
    const float GUESSED = 1.0 / 64.0;
    if (index >= tw_water.reflection_atlas.cubemap_count) return;
    TwLocalCubemap cubemap = cubemaps[index];
    vec3 centre = cubemaps[0].position;
    float to_box = tw_local_cubemap_reach(cubemap, centre, direction), reach = to_box;
    if (has_distances[index] != 0u) reach = tw_local_cubemap_reach(cubemap, distances, centre, direction, reach);
    // A face is a quarter of the way round.
    float level = log2(4.0 * cubemap.side / float(gl_NumWorkGroups.x * gl_WorkGroupSize.x));
    vec4 colour = (1.0 - sum.colour.a) * tw_local_cubemap(cubemap, colours, centre, direction, reach, level);
    float weight = colour.a * (has_distances[index] != 0u && reach == to_box ? GUESSED : 1.0);
    if (tw_is_usable(colour)) sum = Scenery(sum.colour + max(colour, 0.0), sum.range + weight * vec2(TW_RANGE_UNIT / max(reach, 0.01), 1.0));
}

Scenery in_the_panorama(vec2 place) {
    vec3 direction = mat3(tw_water.world_from_local) * tw_panorama_direction(tw_water.reflection_atlas.ahead, place);
    Scenery sum = NO_SCENERY;
    // An array of images can be indexed only by constants.
    add_cubemap(0, cubemap_colours[0], cubemap_distances[0], direction, sum);
    add_cubemap(1, cubemap_colours[1], cubemap_distances[1], direction, sum);
    add_cubemap(2, cubemap_colours[2], cubemap_distances[2], direction, sum);
    add_cubemap(3, cubemap_colours[3], cubemap_distances[3], direction, sum);
    return sum;
}

void store(float band, vec4 value) {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, band * float(gl_NumWorkGroups.y * gl_WorkGroupSize.y));
    value = clamp(value, -TW_HALF_MAX, TW_HALF_MAX);
    imageStore(atlas[0], texel, value);
    // The last band's tile is still being read.
    barrier();
    tile[gl_LocalInvocationID.y][gl_LocalInvocationID.x] = value;
    if (reduce(1, value)) imageStore(atlas[1], texel >> 1, value);
    if (reduce(2, value)) imageStore(atlas[2], texel >> 2, value);
    if (reduce(3, value)) imageStore(atlas[3], texel >> 3, value);
}

void main() {
    Scenery screen = NO_SCENERY, panorama = NO_SCENERY;
    bool has_screen = tw_water.reflection_atlas.steps > 0, has_panorama = tw_water.reflection_atlas.cubemap_count > 0;
    if (has_screen) screen = on_the_screen(ivec2(gl_GlobalInvocationID.xy));
    if (has_panorama) panorama = in_the_panorama((vec2(gl_GlobalInvocationID.xy) + 0.5) / vec2(gl_NumWorkGroups.xy * gl_WorkGroupSize.xy));
    store(TW_SCREEN_BAND, screen.colour);
    store(TW_PANORAMA_BAND, panorama.colour);
    store(TW_RANGE_BAND, vec4(screen.range, panorama.range));
}
