#version 460
// Transparent things come after the water, so they fog themselves.
#include "bindings.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec4 premultiplied;

void main() {
    vec3 point = y_up(position), eye = y_up(draw.eye), ray = normalize(point - eye), outward = normalize(normal);
    float facing = -dot(y_up(outward), ray);
    float surface = tw_sea_height(wave_maps, shore_maps, frame.sea, point.xz);
    if (facing < 0.0 || draw.side * (point.y - surface) < 0.0) discard;

    float rim = pow(1.0 - min(facing, 1.0), 3.0);
    vec3 mirrored = reflect(ray, y_up(outward));
    float glint = pow(max(dot(mirrored, y_up(frame.to_sun.xyz)), 0.0), 120.0);
    vec3 colour = draw.colour.rgb * mix(daylight(outward), daylight(vec3(0.0, 0.0, 1.0)), 0.5)
                + rim * tw_environment(environment, mirrored, 0.1) + glint * frame.sunlight.rgb;
    float alpha = mix(draw.colour.a, 1.0, max(rim, glint));

    // The part of the ray that is under water.
    float eye_depth = surface - eye.y, point_depth = surface - point.y;
    float wet_share = tw_sat(max(eye_depth, point_depth) / max(abs(eye_depth - point_depth), 1e-6));
    if (wet_share > 0.0) {
        vec3 irradiance = TW_PI * daylight(vec3(0.0, 0.0, 1.0));
        float distance = wet_share * length(point - eye);
        colour = tw_underwater_fog(frame.medium, colour, irradiance, max(eye_depth, 0.0), ray.y, distance);
    }
    // What the surface reflects stays in front.
    if (eye_depth * point_depth < 0.0) {
        alpha *= 1.0 - tw_fresnel(abs(ray.y), eye_depth < 0.0 ? TW_WATER_INDEX : 1.0 / TW_WATER_INDEX);
    }
    premultiplied = vec4(alpha * colour, alpha);
}
