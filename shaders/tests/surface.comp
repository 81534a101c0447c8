#version 460
// The height, the normal and the velocity of the surface with all its layers, asked for as a host would.

layout(binding = 5) readonly buffer Zones { uvec4 zone_words[]; };
#define TW_ZONE_WORD(index) zone_words[index]
#include "../include/queries.glsl"

layout(local_size_x = 64) in;
layout(binding = 0) uniform Surface { TwSurface surface; };
layout(binding = 1) uniform Earlier { TwSurface earlier; };
layout(binding = 2) uniform sampler2DArray maps[TW_SURFACE_MAPS];
// x, z, and the time between the two surfaces.
layout(binding = 3) readonly buffer Points { vec4 points[]; };
layout(binding = 4) writeonly buffer Answers { vec4 answers[]; };

void main() {
    int i = int(gl_GlobalInvocationID.x);
    if (i >= points.length()) return;
    answers[3 * i] = vec4(tw_sea_height(maps, surface, points[i].xy));
    answers[3 * i + 1] = vec4(tw_sea_normal(maps, surface, points[i].xy, 0.0), 0.0);
    answers[3 * i + 2] = vec4(tw_sea_velocity(maps, surface, earlier, points[i].z, points[i].xy), 0.0);
}
