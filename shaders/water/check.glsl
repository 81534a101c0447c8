// The host's scene as the library understands it, so that a host can see its own mistakes.
#include "inputs.glsl"

vec4 checked_inputs(ivec2 pixel, ScenePoint point) {
    const vec4 RED = vec4(1.0, 0.0, 0.0, 1.0), MAGENTA = vec4(1.0, 0.0, 1.0, 1.0), BLACK = vec4(0.0, 0.0, 0.0, 1.0);
    vec3 colour = host_colour(pixel).rgb;
    float depth = host_depth(pixel);
    if (!(abs(colour.r) + abs(colour.g) + abs(colour.b) < 1e30) || any(lessThan(colour, vec3(0.0)))) return MAGENTA;
    if (depth == view.far_depth) return BLACK;
    // Nothing is drawn on the near plane, but a depth buffer that runs the other way is cleared to it.
    if (!((depth - view.near_depth) * (view.far_depth - depth) > 0.0)) return RED;
    // Cubes a metre wide, fixed in the world. The offset keeps a floor at a whole height off their faces.
    ivec3 cube = ivec3(floor(clamp(point.position, -1e9, 1e9) + guides.eye_in_cubes + 0.26));
    float shade = ((cube.x + cube.y + cube.z) & 1) == 0 ? 1.0 : 0.4;
    return vec4(shade * (point.position.y < sea.level ? vec3(0.1, 0.3, 0.9) : vec3(0.2, 0.8, 0.2)), 1.0);
}
