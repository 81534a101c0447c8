#version 460
// Throws the water's own spray, and drives its bubbles under. A thread is a cell of the sea. Cells are fixed in the world,
// in rings about the eye, each with cells twice as wide as the last one's.
#include "kernel.glsl"
// Puffs land on a surf that only spills, as its breakers would be compiled in at each use.
#define TW_SHAPE_BREAKS false
#include "spray_puffs.glsl"

const uint BLOCK_WIDTH = 16, BLOCK_HEIGHT = 8;

// A workgroup's cells.
struct Block {
    vec2 corner;
    float cell_size;
    // Its ring reaches this far from the eye, and the last one this far.
    float outer;
    // The first cell's number in the world.
    ivec2 first;
    float inner;
    uint has_bubbles;
};

layout(binding = 17) readonly buffer Blocks { Block blocks[]; };
layout(binding = 18) uniform Weather {
    // How strongly the wind tears crests off.
    float tearing;
    // Time in lives of a puff, and where that wraps.
    float clock;
    float lives;
    // WaterSettings::spray.
    float amount;
    // No cell counts as nearer to the eye than this.
    float clearance;
    // As for write_splat.
    float crowded;
} weather;

// Of a puff that has no wave to time it by, in seconds.
const float LIFE = 1.7;
// Spray starts from the two longest cascades, without what is shorter than this.
const vec4 LONG_WAVES = vec4(1.0, 1.0, 0.0, 0.0);
const float FILTER_WIDTH = 0.5;

struct Cell {
    // Where its water rests.
    vec2 rest;
    float size;
    // One for good, and one for its present life.
    uint hash;
    uint life_hash;
    float lived;
    // From 0 to 1, in patches of a few metres, so that spray comes in bursts.
    float vigour;
};

TwLayers long_layers(vec2 point) {
    TwLayers layers = tw_surface_layers(tw_surface_maps, tw_water.surface, point, FILTER_WIDTH);
    layers.shape.weights *= LONG_WAVES;
    return layers;
}

vec3 displacement(TwLayers layers, vec2 rest) {
    return tw_surface_from(tw_surface_maps, tw_water.surface, layers, rest, FILTER_WIDTH);
}

// One step undoes most of the sideways displacement.
float water_height(vec2 point, float ceiling) {
    if (tw_is_dry_at(point)) return NO_WATER;
    TwLayers layers = long_layers(point);
    return tw_water.surface.sea.level + displacement(layers, point - displacement(layers, point).xz).y;
}

#include "spray_sources.glsl"

void main() {
    // Each ring fades out from this share of its radius.
    const float FADING_FROM = 0.7;
    // The eye's ray may start this many metres further from the surface than its long waves say.
    const float SHORT_WAVES = 0.4;
    const float VIGOUR_WIDTH = 0.6;
    // The most optical depth in a puff of spray and of bubbles, or one by itself would be a solid blob.
    const vec2 DENSEST = vec2(1.1, 2.5);
    Block block = blocks[gl_WorkGroupID.x];
    ivec2 place = ivec2(gl_LocalInvocationIndex % BLOCK_WIDTH, gl_LocalInvocationIndex / BLOCK_WIDTH);
    Cell cell;
    cell.size = block.cell_size;
    cell.hash = tw_hash(tw_hash(block.first + place) + floatBitsToUint(cell.size) + block.has_bubbles);
    cell.rest = block.corner + (vec2(place) + randoms(cell.hash, 8).xy) * cell.size;
    float clock = weather.clock + tw_unit(cell.hash);
    cell.life_hash = tw_hash(cell.hash + (clock < weather.lives ? uint(clock) : 0u));
    cell.lived = fract(clock);

    vec2 fading = 1.0 - smoothstep(FADING_FROM, 1.0, length(vec3(cell.rest - tw_water.lod.centre, weather.clearance)) / vec2(block.inner, block.outer));
    float share = weather.amount * (fading.y - fading.x);
    if (share > 0.0 && TW_HAS(TW_WITH_SUBMERSION)) {
        TwSurf surf = tw_sea_surf(tw_shore_maps, tw_water.surface.sea, vec2(0.0));
        float eye_depth = water_height(vec2(0.0), TW_NOTHING) + tw_surf_height(surf, surf.age, 0.0) - spilling_height(surf);
        if ((block.has_bubbles != 0 ? -eye_depth : eye_depth) > air.lens_reach + SHORT_WAVES) share = 0.0;
    }
    Cloud cloud = NO_CLOUD;
    if (share > 0.0) {
        cell.vigour = tw_pattern(tw_foam_texture, tw_water.material.patterns, TW_COARSE_FOAM, cell.rest, VIGOUR_WIDTH).broad;
        TwBody body = tw_zoned_sea(tw_surface_maps, tw_water.surface, cell.rest);
        if (!body.dry) cloud = block.has_bubbles != 0 ? bubbles_of(cell, body) : cloud_of(puff_of(cell, body), false);
        float most = (block.has_bubbles != 0 ? DENSEST.y : DENSEST.x) * TW_SPLAT_MEAN * TW_PI * cloud.radii.x * cloud.radii.y;
        cloud.cover = share * min(cloud.cover * cell.size * cell.size, most);
    }
    draw(cloud, weather.crowded);
}
