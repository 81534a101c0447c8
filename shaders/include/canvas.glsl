// The part of a 2D world that a picture shows. Canvas units have y up; uv has v down.
#ifndef TW_CANVAS_GLSL
#define TW_CANVAS_GLSL

struct TwCanvas {
    vec2 corner;
    vec2 size;
    vec2 pixels;
};

vec2 tw_canvas_point(TwCanvas canvas, vec2 uv) { return canvas.corner + vec2(uv.x, 1.0 - uv.y) * canvas.size; }

vec2 tw_canvas_uv(TwCanvas canvas, vec2 point) {
    vec2 share = (point - canvas.corner) / canvas.size;
    return vec2(share.x, 1.0 - share.y);
}

#endif
