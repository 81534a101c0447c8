// Nested square grids of the surface about the eye, each with twice the last one's spacing. A texel
// holds the displacement of the water that is over its point. Texels are fixed in the world.
#ifndef GRID_GLSL
#define GRID_GLSL
#include "features.glsl"

struct SurfaceGrid {
    vec2 centre;
    // The centre's place in the world, in finest texels, wrapped to the coarsest.
    vec2 snap;
    float finest_texel;
    // Texels along the side of a level, which may be fewer than the image has.
    float side;
    float image_texel;
    float last_level;
    // No water lies further than this above or below the still level.
    float reach;
    // Nothing is treated as nearer than this.
    float clearance;
    // Beyond this from the centre, waves are smaller than a pixel and the sea is flat.
    float extent;
    // What a metre is in radii of the finest level's inner half, and in its texture coordinates.
    float rings_a_metre;
    float uv_a_metre;
    // The texture coordinate of a level's middle.
    float middle_uv;
    // The filter's width for each metre from the centre.
    float filter_a_metre;
};

// Only parallel rays put the centre anywhere but under the eye.
vec2 from_centre(SurfaceGrid grid, vec2 point) {
    return IS_ORTHOGRAPHIC ? point - grid.centre : point;
}

float grid_radius(SurfaceGrid grid, vec2 point) {
    vec2 offset = abs(from_centre(grid, point));
    return max(offset.x, offset.y);
}

// Waves shorter than this are left out. It varies smoothly, so that the levels meet without a seam.
float grid_filter_width(SurfaceGrid grid, vec2 point) {
    return max(grid_radius(grid, point), grid.clearance) * grid.filter_a_metre;
}

// The surf is a formula, not a map, so it can stay this much sharper.
const float SURF_FILTER = 0.6;

vec2 grid_point(SurfaceGrid grid, ivec2 texel, int level) {
    float scale = float(1 << level);
    return grid.centre + (vec2(texel) - 0.5 * grid.side - fract(grid.snap / scale)) * scale * grid.finest_texel;
}

vec4 grid_sample(sampler2DArray image, SurfaceGrid grid, vec2 point) {
    int exponent = floatBitsToInt(max(grid_radius(grid, point) * grid.rings_a_metre, 1.0)) >> 23;
    float level = float(exponent - 127), shrink = intBitsToFloat((254 - exponent) << 23);
    vec2 uv = from_centre(grid, point) * (shrink * grid.uv_a_metre) + (fract(grid.snap * shrink) * grid.image_texel + grid.middle_uv);
    vec4 stored = textureLod(image, vec3(uv, level), 0.0);
    return level <= grid.last_level ? stored : vec4(0.0);
}

#endif
