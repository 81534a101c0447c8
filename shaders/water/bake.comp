#version 460
// Fills the tiles of the surface grids that the view can see. All that shapes the water is summed
// here, once a texel, so that a step along a ray costs one fetch.
#include "features.glsl"
#include "../include/ripples.glsl"
#include "../include/waves.glsl"
#include "grid.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0) uniform Sea { TwSea sea; };
layout(binding = 1) uniform Grid { SurfaceGrid grid; };
// x | y << 8 | level << 16
layout(binding = 2) readonly buffer Tiles { uint tiles[]; };
layout(binding = 3) uniform sampler2DArray wave_maps;
layout(binding = 4, rgba16f) writeonly uniform image2DArray surface;
layout(binding = 5) uniform sampler2DArray shore_maps;
layout(binding = 6) uniform Ripples { TwRipples ripples; };
layout(binding = 7) uniform sampler2DArray ripple_maps;

void main() {
    uvec3 tile = (uvec3(tiles[gl_WorkGroupID.x]) >> uvec3(0, 8, 16)) & 255u;
    ivec2 texel = ivec2(tile.xy * gl_WorkGroupSize.xy + gl_LocalInvocationID.xy);
    vec2 point = grid_point(grid, texel, int(tile.z));
    float filter_width = grid_filter_width(grid, point);
    TwSurf surf = HAS_SHORE ? tw_surf(shore_maps, sea.shore, point) : tw_open_water();
    vec3 moved = tw_sea_over(wave_maps, sea, point, filter_width, surf.weights);
    if (HAS_SHORE) moved.y += tw_surf_height(surf, surf.age, SURF_FILTER * filter_width);
    if (HAS_RIPPLES) moved.y += tw_ripple_height(ripple_maps, ripples, point, filter_width);
    moved *= tw_sat(3.0 - 3.0 * grid_radius(grid, point) / grid.extent);
    // The march relies on this bound.
    moved.y = clamp(moved.y, -0.99 * grid.reach, 0.99 * grid.reach);
    imageStore(surface, ivec3(texel, tile.z), vec4(moved, 0.0));
}
