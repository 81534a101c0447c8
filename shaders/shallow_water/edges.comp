#version 460
// Looks at the sea beside each cell of the rim. Its surf, its authored waves and its first cascade come in.

#include "../include/waves.glsl"

layout(local_size_x = 4, local_size_y = 16) in;

layout(binding = 0) uniform Lookout {
    ivec2 size;
    // Where the long waves travel in open water.
    vec2 heading;
    float cell;
    uint is_first;
} lookout;
// From the domain's corner and the reference level.
layout(binding = 1) uniform Sea { TwSea sea; };
layout(binding = 2) uniform sampler2DArray maps;
layout(binding = 3) uniform sampler2DArray shore_maps;
// Place by place along the low and the high edge in x, and then in z: the sea's height, and the part of its waves'
// that travels outwards. In xy at the last record, and in zw at this one.
layout(binding = 4) buffer Rim { vec4 rim[]; };

void main() {
    // In cells. The grid would only scatter shorter waves.
    const float FILTER_WIDTH = 2.0;
    int side = int(gl_GlobalInvocationID.x), along = int(gl_GlobalInvocationID.y), axis = side / 2;
    if (along >= lookout.size[1 - axis]) return;
    vec2 point = vec2(float(along) + 0.5);
    point[axis] = float(side % 2 * lookout.size[axis]);
    point *= lookout.cell;

    float width = FILTER_WIDTH * lookout.cell;
    TwShape shore = tw_shore_shape(shore_maps, sea, point, width);
    float open = tw_sea_over(maps, sea, point, width, vec4(shore.weights.x, 0.0, 0.0, 0.0)).y;
    vec2 crests = tw_plain_surf(shore_maps, sea, point).wave_vector;
    vec2 travelling = open * lookout.heading + shore.height * crests / max(length(crests), 1e-9);
    vec2 now = vec2(sea.level + open + shore.height, (side % 2 == 0 ? -1.0 : 1.0) * travelling[axis]);
    int index = 4 * along + side;
    rim[index] = vec4(lookout.is_first != 0 ? now : rim[index].zw, now);
}
