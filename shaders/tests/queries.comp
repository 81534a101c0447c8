#version 460
// The height, the normal and the velocity at each point, asked for as a host would.

#include "../include/queries.glsl"

layout(local_size_x = 64) in;
layout(binding = 0) uniform Sea { TwSea sea; };
layout(binding = 1) uniform Earlier { TwSea earlier; };
layout(binding = 2) uniform sampler2DArray maps;
layout(binding = 3) uniform sampler2DArray shore_maps;
// x, z, and the time between the two seas.
layout(binding = 4) readonly buffer Points { vec4 points[]; };
layout(binding = 5) writeonly buffer Answers { vec4 answers[]; };

void main() {
    int i = int(gl_GlobalInvocationID.x);
    if (i >= points.length()) return;
    vec2 point = points[i].xy;
    answers[3 * i] = vec4(tw_sea_height(maps, shore_maps, sea, point));
    answers[3 * i + 1] = vec4(tw_sea_normal(maps, shore_maps, sea, point, 0.0), 0.0);
    answers[3 * i + 2] = vec4(tw_sea_velocity(maps, shore_maps, sea, earlier, points[i].z, point), 0.0);
}
