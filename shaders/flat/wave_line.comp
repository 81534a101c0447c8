#version 460
// One wave-line sprite over a finished picture, which it refracts and reflects.

#include "painting.glsl"
#include "source.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 5) uniform Water { TwSprite water; };
layout(binding = 6) uniform sampler2D source;
layout(binding = 7) uniform writeonly image2D target;

vec4 behind(TwQuad quad, vec2 uv, vec2 screen_uv) {
    return borrowed(source, tw_canvas_uv(painting.canvas, quad.corner + quad.axes * uv), screen_uv);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(target)))) return;
    vec2 screen_uv = (vec2(pixel) + 0.5) / painting.canvas.pixels;
    vec4 colour = borrowed(source, screen_uv, screen_uv);

    TwQuad quad;
    Brush brush = prepare(water, quad);
    mat2 uv_from_canvas = inverse(quad.axes);
    vec2 point = tw_canvas_point(painting.canvas, screen_uv), uv = uv_from_canvas * (point - quad.corner);
    if (determinant(quad.axes) != 0.0 && uv == clamp(uv, 0.0, 1.0)) {
        vec2 edge = water_edge(uv.x), pixel_size = painting.canvas.size / painting.canvas.pixels;
        float depth = uv.y - edge.x;
        float cover = water_cover(depth, edge.y, uv_from_canvas * mat2(pixel_size.x, 0.0, 0.0, pixel_size.y));
        if (cover > 0.0) {
            vec2 ripple = tw_wave_line_ripple(painting.line, uv.x, depth);
            vec4 wet = tw_wave_line_deepen(painting.line, paint(brush, uv, point, pixel, true), depth);
            wet += (1.0 - wet.a) * behind(quad, uv + ripple, screen_uv);
            vec4 mirrored = behind(quad, vec2(uv.x, edge.x - depth) + 2.0 * ripple, screen_uv);
            wet = mix(wet, mirrored, tw_wave_line_reflection(painting.line, depth));
            colour = mix(colour, tw_wave_line_foam(painting.line, wet, depth, edge.y), cover);
        }
    }
    imageStore(target, pixel, colour);
}
