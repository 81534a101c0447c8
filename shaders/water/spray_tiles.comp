#version 460
// Lists the splats that reach each tile, from the nearest. A workgroup is a tile.
#define TW_SPRAY_ACCESS
#include "../include/bindings/spray.glsl"

const uint THREADS = 64;
layout(local_size_x = THREADS) in;
// How many groups of splats the view has.
layout(binding = 16) uniform Groups { uint groups; };

// The nearest of at most this many are listed.
const uint MOST_SORTED = 256, ENTRIES = 8 * TW_SPRAY_LIST, MISSED = 0xffffffffu;

shared uint counts[THREADS], found, listed;
// Each is the eye depth of a splat's front, and then its number.
shared uvec2 keys[MOST_SORTED];
shared uint entries[ENTRIES];

// The splats of a group whose bounds meet the tile.
uvec4 mask_of(uint group) {
    uvec4 mask = imageLoad(tw_spray, tw_spray_mask_texel(TW_SPRAY_COLUMNS + gl_WorkGroupID.y, group));
    if (mask != uvec4(0)) mask &= imageLoad(tw_spray, tw_spray_mask_texel(gl_WorkGroupID.x, group));
    return mask;
}

// Each thread has its own part of the list, so that the same ones are left out of a full list in every run.
void gather(uint thread) {
    uint next = 0;
    for (uint other = 0; other < thread; other++) next += counts[other];
    for (uint group = thread; group < groups; group += THREADS) {
        uvec4 mask = mask_of(group);
        for (uint word = 0; word < 4; word++) {
            for (uint bits = mask[word]; bits != 0 && next < MOST_SORTED; bits &= bits - 1) {
                keys[next++].y = group * TW_SPRAY_GROUP + 32 * word + findLSB(bits);
            }
        }
    }
}

// A float's bits, so that they are in its order.
uint depth_key(uint splat) {
    TwSplatShape shape = tw_unpack_splat_shape(imageLoad(tw_spray, tw_splat_texel(splat)), tw_water.view);
    vec2 half_tile = 0.5 * vec2(ivec2(1) << tw_water.spray.tile_bits);
    vec2 middle = tw_splat_point(shape, (2.0 * vec2(gl_WorkGroupID.xy) + 1.0) * half_tile);
    vec2 gap = max(abs(middle) - vec2(dot(abs(shape.to_disc.xy), half_tile), shape.to_disc.z * half_tile.y), 0.0);
    uint bits = floatBitsToUint(shape.front);
    return dot(gap, gap) >= 1.0 ? MISSED : shape.front < 0.0 ? ~bits : bits | 0x80000000u;
}

void main() {
    uint thread = gl_LocalInvocationIndex, own = 0;
    ivec2 tile = ivec2(gl_WorkGroupID.xy);
    if (thread == 0) found = listed = 0;
    for (uint group = thread; group < groups; group += THREADS) {
        ivec4 bits = bitCount(mask_of(group));
        own += bits.x + bits.y + bits.z + bits.w;
    }
    counts[thread] = own;
    barrier();
    if (own > 0) {
        atomicAdd(found, own);
        gather(thread);
    }
    barrier();
    uint count = min(found, MOST_SORTED);
    if (count == 0) {
        if (thread == 0) imageStore(tw_spray, tw_spray_list_texel(tile, 0), uvec4(0));
        return;
    }

    for (uint index = thread; index < count; index += THREADS) keys[index].x = depth_key(keys[index].y);
    barrier();
    for (uint index = thread; index < count; index += THREADS) {
        uvec2 key = keys[index];
        if (key.x == MISSED) continue;
        uint place = 1;
        for (uint other = 0; other < count; other++) place += uint(keys[other].x < key.x + uint(other < index));
        if (place >= ENTRIES) continue;
        entries[place] = key.y;
        atomicMax(listed, place);
    }
    barrier();
    if (8 * thread > listed) return;
    uvec4 texel;
    for (uint word = 0; word < 4; word++) {
        uint first = 8 * thread + 2 * word;
        texel[word] = (first == 0 ? listed : entries[first] & 0xffffu) | entries[first + 1] << 16;
    }
    imageStore(tw_spray, tw_spray_list_texel(tile, thread), texel);
}
