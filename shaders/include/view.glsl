// A host's camera as rays. Local space has Y up and the eye at its origin; see View in Rust.
#ifndef TW_VIEW_GLSL
#define TW_VIEW_GLSL
#include "maths.glsl"

// Define this as false, or as a specialization constant, to compile parallel projections out.
#ifndef TW_ORTHOGRAPHIC
#define TW_ORTHOGRAPHIC true
#endif

struct TwView {
    mat4 pixel_from_local;
    vec4 ray_origin[3];
    vec4 ray_direction[3];
    ivec2 corner;
    ivec2 size;
    float near_depth;
    float far_depth;
    vec2 pixel_width;
    vec2 homogeneous_w;
};

// The point at eye depth t is origin + t * direction.
struct TwRay {
    vec3 origin;
    vec3 direction;
    // Its homogeneous depth is x + t * y.
    vec2 depth;
};

// The eye depth of whatever lies at the far plane: beyond any sea, yet finite when squared.
const float TW_NOTHING = 1e12;

// A pixel's centre is its index + 0.5.
TwRay tw_ray(TwView view, vec2 pixel) {
    vec4 origin = view.ray_origin[0] * pixel.x + (view.ray_origin[1] * pixel.y + view.ray_origin[2]);
    if (!TW_ORTHOGRAPHIC) origin = vec4(0.0, 0.0, 0.0, view.ray_origin[2].w);
    vec4 direction = view.ray_direction[0] * pixel.x + (view.ray_direction[1] * pixel.y + view.ray_direction[2]);
    return TwRay(origin.xyz, direction.xyz, vec2(origin.w, direction.w));
}

// The width of a pixel at an eye depth.
float tw_pixel_width(TwView view, float eye_depth) {
    return (TW_ORTHOGRAPHIC ? view.pixel_width.x : 0.0) + abs(eye_depth) * view.pixel_width.y;
}

vec3 tw_along(TwRay ray, float eye_depth) {
    return ray.origin + eye_depth * ray.direction;
}

// From a value of the depth buffer to metres along the ray.
float tw_eye_depth(TwView view, TwRay ray, float depth) {
    vec2 w = TW_ORTHOGRAPHIC ? view.homogeneous_w : vec2(0.0, 1.0);
    float eye_depth = (ray.depth.x - depth * w.x) / (depth * w.y - ray.depth.y);
    // An infinite projection divides by zero, and a host's depth may be NaN. As bits, both are greater than any number.
    return depth != view.far_depth && (floatBitsToUint(eye_depth) & 0x7fffffffu) < floatBitsToUint(TW_NOTHING) ? eye_depth : TW_NOTHING;
}

// Pixel coordinates and depth of a local point.
vec3 tw_project(TwView view, vec3 point) {
    vec4 projected = view.pixel_from_local * vec4(point, 1.0);
    return projected.xyz / projected.w;
}

// The nearest pixel inside the viewport.
ivec2 tw_clamp_pixel(TwView view, ivec2 pixel) {
    return clamp(pixel, view.corner, view.corner + view.size - 1);
}

#endif
