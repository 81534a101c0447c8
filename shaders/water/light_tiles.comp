#version 460
// Lists the lights whose bounds meet each tile's frustum. A workgroup is a tile, and a thread a word of it.
#define TW_LIGHT_TILES_ACCESS
#include "../include/bindings/light_tiles.glsl"

layout(local_size_x = TW_LIGHT_WORDS) in;

shared uint words;

void main() {
    uint word = gl_LocalInvocationIndex;
    // The first row of workgroups has only the list of every light to write.
    bool is_whole = gl_WorkGroupID.y == 0;
    if (is_whole && gl_WorkGroupID.x != 0) return;
    uvec2 place = gl_WorkGroupID.xy - uvec2(0, 1);
    uint tile = is_whole ? 0 : (1 + place.y * tw_light_tiles_across() + place.x) * (1 + TW_LIGHT_WORDS);
    if (word == 0) words = 0;
    barrier();

    vec2 first = vec2(tw_water.view.corner + ivec2(place) * TW_LIGHT_TILE), end = first + TW_LIGHT_TILE;
    uint lights = 0;
    for (uint index = 32 * word; index < min(32 * (word + 1), tw_water.light_count); index++) {
        if (is_whole || tw_meets_tile(tw_water.view, first, end, tw_lights[index].bounds)) lights |= 1u << index % 32;
    }
    if (lights != 0) {
        tw_light_tiles[tile + 1 + word] = lights;
        atomicOr(words, 1u << word);
    }
    barrier();
    if (word == 0) tw_light_tiles[tile] = words;
}
