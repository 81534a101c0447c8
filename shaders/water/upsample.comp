#version 460
// Finishes each pixel from water that was shaded at half size. Every pixel tests that water against its own depth, so
// whatever stands in front keeps its edge, and so does the shore.
// Also compiled with TW_MULTISAMPLED.
#define TW_SHORE_MAPS_ALONE
#include "kernel.glsl"
#include "screen.glsl"
#include "half_size.glsl"
#include "output.glsl"

layout(binding = 22) uniform sampler2D block_colours;
layout(binding = 23) uniform sampler2D block_hits;

Block block_at(ivec2 block) {
    return unpack_block(block, texelFetch(block_hits, block, 0).xy);
}

// Of its water, or else of the scene behind it.
vec3 position_of(Block block) {
    return tw_along(tw_ray(tw_water.view, vec2(block.place) + 0.5), block.hit.eye_depth);
}

// Water that runs downhill may be thinner than it falls in a pixel. Other water is taken as level.
vec2 slope_of(Block block) {
    vec2 point = position_of(block).xz;
    if (tw_is_river(block.hit.body)) return tw_river_at(block.hit.body, point).slope;
    TwBody body = tw_plain_sea(0.0);
    if (block.hit.body == 0u) tw_add_shallows(tw_shallow_maps, tw_water.surface.shallow_water, tw_water.surface.sea, point, body);
    return body.flow.slope;
}

// How far a pixel's water may lie from that of the next block, along its ray.
float leeway(float eye_depth) {
    const float OF_THE_DISTANCE = 0.4, PARALLEL_PIXELS = 20.0;
    return OF_THE_DISTANCE * abs(eye_depth) + PARALLEL_PIXELS * tw_pixel_width(tw_water.view, 0.0);
}

// Where a ray meets the plane of a block's water.
float eye_depth_in_plane(TwRay ray, Block block) {
    vec3 up = vec3(-slope_of(block), 1.0).xzy;
    float rise = dot(ray.direction, up), eye_depth = block.hit.eye_depth;
    float further = abs(rise) > 1e-9 ? dot(position_of(block) - tw_along(ray, eye_depth), up) / rise : 0.0;
    return eye_depth + clamp(further, -leeway(eye_depth), leeway(eye_depth));
}

// A block whose own pixel met the shore may still have water in its others, which the next block then knows of. One
// that saw through where that water would be has none: it is past a crest, the horizon or a lake's outline.
Block with_water_beside(Block own, ivec2 block, ivec2 across) {
    Block best = own;
    [[unroll]] for (int i = 3; i > 0; i--) {
        Block beside = block_at(ivec2((i & 1) == 0 ? block.x : across.x, i < 2 ? block.y : across.y));
        bool is_hidden = position_of(own).y >= position_of(beside).y && own.hit.eye_depth < beside.hit.eye_depth + 2.0 * leeway(beside.hit.eye_depth);
        if (beside.hit.found && !beside.hit.from_below && is_hidden) best = beside;
    }
    return best;
}

void main() {
    if (!is_in_view()) return;
    TwPixel pixel = own_pixel();
    // So short a pass only waits for memory, so all its fetches start together.
    vec4 own = own_colour(pixel);
    tw_start_outside_dry_volumes(pixel);
    ivec2 place = pixel.place - tw_water.view.corner, block = place >> 1, last = (tw_water.view.size - 1) >> 1;
    vec2 between = clamp(0.5 * (vec2(place) + 0.5), vec2(0.5), vec2(last) + 0.5);
    vec4 water = textureLod(block_colours, between / vec2(textureSize(block_colours, 0)), 0.0);
    Block nearest = block_at(block);
    if (!nearest.hit.found && !nearest.hit.from_below && water.a > 0.0) {
        nearest = with_water_beside(nearest, block, clamp(block + 2 * (place & 1) - 1, ivec2(0), last));
    }

    TwHit hit = nearest.hit;
    float eye_depth = hit.found ? eye_depth_in_plane(pixel.ray, nearest) : TW_NOTHING;
    hit.found = eye_depth < pixel.far;
    hit.eye_depth = hit.found ? max(eye_depth, pixel.near) : pixel.far;
    hit.clearance *= tw_meniscus_width(tw_water.view, pixel.near);
    write_picture(pixel, hit, tw_body(pixel, hit), hit.found ? water.rgb / water.a : vec3(0.0), own);
}
