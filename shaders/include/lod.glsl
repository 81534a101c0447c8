// The level of detail of the surface's geometry, for the clipmap and for the mesh. It depends on the place alone, so
// where two levels meet they agree.
#ifndef TW_LOD_GLSL
#define TW_LOD_GLSL
#include "surface.glsl"
#include "view.glsl"

// The corners of the waves lie within this many of their extents.
const float TW_LOD_CORNERS = 1.5;

struct TwLod {
    // Under the eye, but for parallel rays.
    vec2 centre;
    // Nothing is treated as nearer than this.
    float clearance;
    // Beyond this from the centre, waves are smaller than a pixel and the sea is flat.
    float extent;
    // The filter's width for each metre from the centre.
    float filter_a_metre;
    // No water lies further than this above or below the still level.
    float reach;
};

// MeshVertex, for a shader that reads the vertex buffer as storage.
struct TwMeshVertex {
    float position[3];
    uint displacement;
    uint body;
};

vec2 tw_lod_offset(TwLod lod, vec2 point) {
    return TW_ORTHOGRAPHIC ? point - lod.centre : point;
}

float tw_lod_radius(TwLod lod, vec2 point) {
    vec2 offset = abs(tw_lod_offset(lod, point));
    return max(offset.x, offset.y);
}

// Waves shorter than this are left out.
float tw_lod_filter_width(TwLod lod, vec2 point) {
    return max(tw_lod_radius(lod, point), lod.clearance) * lod.filter_a_metre;
}

// tw_surface_over, as it is drawn, and then TwShape's `under_crest`.
vec4 tw_lod_surface(sampler2DArray maps[TW_SURFACE_MAPS], TwSurface surface, TwLod lod, vec2 point) {
    // The share of the extent over which the sea flattens.
    const float FADING = 1.0 / 3.0;
    // Culling and the ray march rely on the reach, so rounding must not pass it.
    const float INSIDE_REACH = 0.99;
    TwLayers layers = tw_surface_layers(maps, surface, point, tw_lod_filter_width(lod, point));
    vec3 moved = tw_surface_over(maps, surface, layers, point, tw_lod_filter_width(lod, point));
    moved *= tw_sat((1.0 - tw_lod_radius(lod, point) / lod.extent) / FADING);
    moved.y = clamp(moved.y, -INSIDE_REACH * lod.reach, INSIDE_REACH * lod.reach);
    return vec4(moved, layers.shape.under_crest);
}

#endif
