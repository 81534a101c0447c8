// Halves an 8x8 workgroup's tile of texels three times over, in shared memory.

shared vec4 tile[8][8];

// Every thread calls this for levels 1, 2 and 3 in turn, after putting its own texel in `tile`. It is
// true for the threads that then hold a texel of that level, in `mean`.
bool reduce(uint level, out vec4 mean) {
    uvec2 near = gl_LocalInvocationID.xy;
    barrier();
    mean = vec4(0.0);
    if (((near.x | near.y) & ((1 << level) - 1)) != 0) return false;
    uvec2 far = near + (1 << (level - 1));
    mean = 0.25 * (tile[near.y][near.x] + tile[near.y][far.x] + tile[far.y][near.x] + tile[far.y][far.x]);
    tile[near.y][near.x] = mean;
    return true;
}
