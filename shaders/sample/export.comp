#version 460
// A map of the sea for other tools; see Map in Rust.
layout(binding = 4) readonly buffer Zones { uvec4 zone_words[]; };
#define TW_ZONE_WORD(index) zone_words[index]
#include "../include/surface.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform Export {
    // 1 for each cascade that is in the map.
    vec4 cascades;
    // Where the first texel's water rests, and metres to the next.
    vec2 first;
    vec2 spacing;
    uint map;
    uint is_tile;
} area;
layout(binding = 1) uniform Surface { TwSurface surface; };
layout(binding = 2) uniform sampler2DArray maps[TW_SURFACE_MAPS];
layout(binding = 3, rgba16f) uniform writeonly image2D target;

const uint DISPLACEMENT = 0, NORMAL = 1;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, imageSize(target)))) return;
    vec2 rest = area.first + vec2(texel) * area.spacing;
    float width = max(area.spacing.x, area.spacing.y);
    TwSurface mapped = surface;
    if (area.is_tile != 0) mapped.sea = tw_tiling_sea(surface.sea);
    TwBody body = tw_zoned_sea(maps, mapped, rest);
    TwDetail detail = tw_surface_detail(maps, mapped, body, TwFootprint(rest, width, vec2(0.0), width), rest, area.cascades);

    vec3 value;
    if (area.map == DISPLACEMENT) {
        TwLayers layers = tw_surface_layers(maps, mapped, rest, width);
        layers.shape.weights *= area.cascades;
        value = tw_surface_from(maps, mapped, layers, rest, width);
    } else if (area.map == NORMAL) {
        value = 0.5 + 0.5 * normalize(vec3(-detail.slope.x, detail.slope.y, 1.0));
    } else {
        // The two finest cascades only roughen the whitecaps of the others.
        vec4 foam = detail.whitecaps * detail.weights * detail.weights;
        float whitecaps = area.is_tile != 0 ? dot(foam, area.cascades) : max(foam.x, foam.y);
        value = vec3(tw_sat(max(max(whitecaps, body.flow.foam), tw_surf_foam(detail.surf, 0.0, 0.5))));
    }
    imageStore(target, texel, vec4(value, 1.0));
}
