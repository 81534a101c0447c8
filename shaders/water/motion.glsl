// What a temporal filter needs to know of a sample.
#include "../include/bindings/maps.glsl"
#include "../include/refraction.glsl"
#include "../include/scene.glsl"

layout(binding = 19) uniform Motion {
    TwSurface earlier;
    mat4 last_pixel_from_local;
    vec2 jitter;
    // Since the surface was `earlier`.
    float elapsed;
    // A bit for each output that is wanted.
    uint outputs;
} motion;

bool is_wanted(uint output_bit) {
    return (motion.outputs & output_bit) != 0u;
}

// The unit normal in the host's axes, and the perceptual roughness.
vec4 normal_and_roughness(TwSurfaceSample here) {
    return vec4(mat3(tw_water.world_from_local) * here.normal, tw_perceptual_roughness(here));
}

// The pixels from here to where this water was in the last frame.
vec2 motion_vector(TwPixel pixel, TwHit hit, TwBody body, TwSurfaceSample here) {
    vec2 point = here.position.xz, velocity = body.flow.velocity;
    vec3 moved = motion.elapsed * vec3(velocity, dot(body.flow.slope, velocity)).xzy;
    if (!body.inland || body.shallow.presence > 0.0) {
        float width = tw_lod_filter_width(tw_water.lod, point);
        moved += tw_surface_motion(tw_surface_maps, tw_water.surface, motion.earlier, point, point - hit.displacement.xz, width);
    }
    vec4 before = motion.last_pixel_from_local * vec4(here.position - moved, 1.0);
    return clamp(before.xy / max(before.w, 1e-6) - (vec2(pixel.place) + 0.5 - motion.jitter), -TW_HALF_MAX, TW_HALF_MAX);
}

// How far to distrust history. Reflections, sparks and the bed all slide over the surface, and most where it is smooth
// or clear.
float reactive_mask(TwPixel pixel, TwSurfaceSample here) {
    const float LEAST = 0.2, OF_A_MIRROR = 0.4, OF_A_BED = 0.3, ROUGH_VARIANCE = 0.025;
    float bed_shows = exp(-2.0 * here.medium.extinction.g * clamp(here.position.y - tw_behind(tw_water.view, pixel).position.y, 0.0, TW_DEEP));
    return LEAST + OF_A_MIRROR * exp(-here.variance / ROUGH_VARIANCE) + OF_A_BED * bed_shows;
}
