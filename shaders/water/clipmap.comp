#version 460
// Fills the tiles of the clipmap that the view can see. The surface is summed here once a texel, so that a step along a
// ray costs one fetch.
#include "kernel.glsl"
#include "lips.glsl"

const uint TILE_WIDTH = 16, TILE_HEIGHT = 8;
layout(local_size_x = TILE_WIDTH, local_size_y = TILE_HEIGHT) in;
layout(binding = 17, rgba16f) writeonly uniform image2DArray levels;
// x | y << 8 | level << 16
layout(binding = 18) readonly buffer Tiles { uint tiles[]; };

void main() {
    uvec3 tile = (uvec3(tiles[gl_WorkGroupID.x]) >> uvec3(0, 8, 16)) & 255u;
    ivec2 texel = ivec2(tile.xy * gl_WorkGroupSize.xy + gl_LocalInvocationID.xy);
    if (tile.z == LIP_LAYER) {
        imageStore(levels, ivec3(texel, tile.z), lip_texel(clipmap, texel));
        return;
    }
    vec4 displacement = tw_lod_surface(tw_surface_maps, tw_water.surface, tw_water.lod, clipmap_point(clipmap, texel, int(tile.z)));
    // Shallow water may lie so far from the still level that one half could not hold its height.
    if (tw_has_shallows(tw_water.surface.shallow_water)) displacement.yw = vec2(displacement.y - trunc(displacement.y), trunc(displacement.y));
    imageStore(levels, ivec3(texel, tile.z), displacement);
}
