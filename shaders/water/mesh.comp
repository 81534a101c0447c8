#version 460
// Writes the mesh's vertices. A workgroup is one square patch of the sea or of a river, or as many corners of lakes.
#include "../include/bindings/maps.glsl"
#include "../include/bindings/rivers.glsl"
#include "mesh_lips.glsl"

// Along a patch's side.
const uint CELLS = 8;
layout(local_size_x = CELLS + 1, local_size_y = CELLS + 1) in;

struct Patch {
    // Of the sea, in finest cells from the lattice's vertex. Of a river, in its map's cells.
    ivec2 corner;
    // The sea's cells are 2 to this power finest ones. A river has its number here.
    uint level_or_river;
    // For the sides at least x, least z, greatest x and greatest z: four bits for those that meet a coarser patch, and
    // four for those on the rim.
    uint sides;
};

layout(binding = 16) uniform Counts {
    uint sea_patches;
    uint all_patches;
    uint lake_corners;
    // The lakes' vertices end where the patches' start.
    uint first_patch_vertex;
    // The outermost vertices are moved out this many times as far, to the horizon.
    float skirt;
} counts;
// After them come the corners of lakes, each as the bits of its x and z, and its lake's number.
layout(binding = 17) readonly buffer Patches { Patch patches[]; };
layout(binding = 19) writeonly buffer Vertices { TwMeshVertex vertices[]; };

TwMeshVertex vertex_at(vec3 position, vec2 displacement, uint body) {
    position = tw_bent(position);
    return TwMeshVertex(float[3](position.x, position.y, position.z), packHalf2x16(displacement), body);
}

// A vertex is worked out from its place in the lattice alone, so those of two patches that meet are the same to the bit.
TwMeshVertex sea_vertex(Patch piece, uvec2 place) {
    uvec4 on_side = uvec4(equal(place.xyxy, uvec4(0, 0, CELLS, CELLS)));
    uint sides = on_side.x | on_side.y << 1 | on_side.z << 2 | on_side.w << 3;
    // A coarser neighbour has only every other vertex.
    if ((piece.sides & sides) != 0) place &= ~1u;
    vec2 cells = vec2(piece.corner + ivec2(place << piece.level_or_river)) * ((piece.sides >> 4 & sides) != 0 ? counts.skirt : 1.0);
    vec2 point = tw_water.mesh_lattice.xy + cells * tw_water.mesh_lattice.z;
    float over_crest = TW_NOTHING;
    TwBreaker breaker = tw_surface_breaker(tw_surface_maps, tw_water.surface, point);
    // A lip needs several vertices across.
    const float CELLS_A_LIP = 3.0;
    float lip_size = tw_drawn_lip_size(tw_water.surface, breaker, CELLS_A_LIP * tw_lod_filter_width(tw_water.lod, point));
    if (lip_size > 0.0) {
        vec3 place = along_outline(breaker, lip_size);
        point += (place.x - breaker.ahead) * breaker.heading;
        if (place.z > 0.0) over_crest = place.y;
    }
    vec4 moved = tw_lod_surface(tw_surface_maps, tw_water.surface, tw_water.lod, point);
    if (over_crest < TW_NOTHING && moved.w >= 0.0) moved.y += moved.w + over_crest;
    return vertex_at(vec3(point.x, tw_water.surface.sea.level + moved.y, point.y), moved.xz, 0);
}

TwMeshVertex river_vertex(Patch piece, uvec2 place) {
    const uint STRIDE = (1u << TW_RIVER_TILE_BITS) / CELLS;
    uint river = piece.level_or_river;
    uvec2 first = uvec2(piece.corner), last = min(first + STRIDE * CELLS, TW_INLAND(river).size - 1);
    place = min(first + STRIDE * place, last);
    TwRiverPoint there = tw_river_in_tile(river, tw_river_leaf(river, first).x, min(place, last - 1), vec2(place));
    vec2 point = TW_INLAND(river).bounds.xy + vec2(place) * TW_INLAND(river).spacing;
    return vertex_at(vec3(point.x, there.height, point.y), vec2(0.0), river);
}

void main() {
    const uint VERTICES = gl_WorkGroupSize.x * gl_WorkGroupSize.y;
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (group < counts.all_patches) {
        uvec2 place = gl_LocalInvocationID.xy;
        TwMeshVertex vertex = group < counts.sea_patches ? sea_vertex(patches[group], place) : river_vertex(patches[group], place);
        vertices[counts.first_patch_vertex + group * VERTICES + gl_LocalInvocationIndex] = vertex;
        return;
    }
    uint index = (group - counts.all_patches) * VERTICES + gl_LocalInvocationIndex;
    if (index >= counts.lake_corners) return;
    vec2 corner = intBitsToFloat(patches[counts.all_patches + index].corner);
    uint lake = patches[counts.all_patches + index].level_or_river;
    vertices[counts.first_patch_vertex - counts.lake_corners + index] = vertex_at(vec3(corner.x, TW_INLAND(lake).high, corner.y), vec2(0.0), lake);
}
