// Nested square grids of the surface about the eye, each with twice the last one's spacing. A texel
// holds the displacement of the water that is over its point. Texels are fixed in the world.
#ifndef GRID_GLSL
#define GRID_GLSL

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
};

float grid_radius(SurfaceGrid grid, vec2 point) {
    vec2 offset = abs(point - grid.centre);
    return max(offset.x, offset.y);
}

// Waves shorter than this are left out. It varies smoothly, so that the levels meet without a seam.
float grid_filter_width(SurfaceGrid grid, vec2 point) {
    return max(grid_radius(grid, point), grid.clearance) * 2.8 / grid.side;
}

// The surf is a formula, not a map, so it can stay this much sharper.
const float SURF_FILTER = 0.6;

vec2 grid_point(SurfaceGrid grid, ivec2 texel, int level) {
    float scale = float(1 << level);
    return grid.centre + (vec2(texel) - 0.5 * grid.side - fract(grid.snap / scale)) * scale * grid.finest_texel;
}

vec4 grid_sample(sampler2DArray image, SurfaceGrid grid, vec2 point) {
    // Two texels at the rim are spare, for the snapping and the filter.
    float rings = grid_radius(grid, point) / (grid.finest_texel * (0.25 * grid.side - 1.0));
    int exponent = floatBitsToInt(max(rings, 1.0)) >> 23;
    float level = float(exponent - 127), shrink = intBitsToFloat((254 - exponent) << 23);
    vec2 texel = (point - grid.centre) * (shrink / grid.finest_texel) + fract(grid.snap * shrink) + 0.5 * grid.side;
    vec4 stored = textureLod(image, vec3((texel + 0.5) * grid.image_texel, level), 0.0);
    return level <= grid.last_level ? stored : vec4(0.0);
}

#endif
