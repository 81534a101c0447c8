// What hides that the cascades and the foam texture tile. Warp in Rust is its twin.
//
// The sea is cut into hexagonal patches. Each takes the first cascade from a random place in its tile, and neighbours
// blend across a band with weights that keep the variance (Lutz, Schoentgen and Gilet 2024). Shorter waves need no
// second fetch: a slow domain warp moves each copy of their tile by more than their length.
#ifndef TW_WARP_GLSL
#define TW_WARP_GLSL
#include "maths.glsl"

// The share of the way between two patches' centres over which they blend. Past a half, the weights would jump.
const float TW_PATCH_BAND = 0.35;
// The most that a patch's centre drifts, in metres.
const float TW_PATCH_DRIFT = 28.0;
// A step along either axis of the patches' lattice adds one of these to the key, and the third scrambles it.
const uint TW_PATCH_KEY_X = 2654435761u, TW_PATCH_KEY_Y = 2246822519u, TW_PATCH_SCRAMBLE = 2146121005u;

// The lattice of the patches' centres, whose axes are 120° apart.
struct TwPatches {
    // Its two coordinates for a metre along x, and for one along z.
    vec4 from_metres;
    // Where the origin lies in its cell, and that cell's key.
    vec2 origin;
    uint key;
};

// At one point.
struct TwWarp {
    // Moves every cascade but the first.
    vec2 shift;
    // Moves the second cascade and the foam further, and never repeats.
    vec2 drift;
    // Of the three nearest patches. The squares of the weights add up to 1.
    vec3 weights;
    uvec3 hashes;
};

// Where a patch starts in a tile, from -1 to 1 tiles.
vec2 tw_patch_offset(TwWarp warp, int index) {
    return unpackSnorm2x16(warp.hashes[index]);
}

// Without its first patch, and with the others moved up.
TwWarp tw_other_patches(TwWarp warp) {
    return TwWarp(warp.shift, warp.drift, vec3(warp.weights.yz, 0.0), warp.hashes.yzx);
}

// The first patch's share, which is yet to be divided by the sum of all three. It passes to the next within some 25 m. It is
// for foam, of which two faint copies would not look like one.
float tw_patch_share(TwWarp warp) {
    return tw_square(tw_square(tw_square(warp.weights.x)));
}

// `sines` holds the amplitudes, the phases, and the rates along x and z of the four that make the shift.
TwWarp tw_warp(vec4 sines[4], TwPatches patches, vec2 point) {
    vec4 shifts = sines[0] * sin(sines[1] + sines[2] * point.x + sines[3] * point.y);

    vec2 place = patches.origin + mat2(patches.from_metres) * point, cell = floor(place), within = place - cell;
    uvec2 steps = uvec2(ivec2(cell));
    uint key = patches.key + steps.x * TW_PATCH_KEY_X + steps.y * TW_PATCH_KEY_Y;
    // A cell is two triangles, split from its least corner to its greatest.
    uvec3 hashes = key + uvec3(0u, within.x > within.y ? TW_PATCH_KEY_X : TW_PATCH_KEY_Y, TW_PATCH_KEY_X + TW_PATCH_KEY_Y);
    vec3 barycentric = vec3(1.0 - max(within.x, within.y), abs(within.x - within.y), min(within.x, within.y));
    hashes = (hashes ^ hashes >> 16u) * TW_PATCH_SCRAMBLE;
    hashes ^= hashes >> 15u;

    vec3 weights = max(barycentric + (TW_PATCH_BAND - max(barycentric.x, max(barycentric.y, barycentric.z))), 0.0);
    TwWarp warp = TwWarp(shifts.xz + shifts.yw, vec2(0.0), normalize(weights), hashes);
    warp.drift = TW_PATCH_DRIFT * (mat3x2(tw_patch_offset(warp, 0), tw_patch_offset(warp, 1), tw_patch_offset(warp, 2)) * barycentric);
    return warp;
}

#endif
