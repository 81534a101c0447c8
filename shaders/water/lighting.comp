#version 460
// The deferred path's second half: lights the G-buffer, with the shadows and reflections that the host has traced.
// Also compiled with TW_MULTISAMPLED.
#define TW_SHORE_MAPS_ALONE
#include "kernel.glsl"
#include "screen.glsl"
#include "gbuffer.glsl"
#include "output.glsl"

layout(binding = 22) uniform usampler2D packed_samples;
layout(binding = 23) uniform sampler2DArray layers;
layout(binding = 24) uniform sampler2D sun_visibility;

float sunlit(TwPixel pixel, TwSurfaceSample here) {
    if (!TW_HAS(TW_WITH_TRACED_SHADOWS)) return tw_sunlit(here.position);
    float traced = texelFetch(sun_visibility, pixel.place, 0).x;
    return tw_is_finite(traced) ? tw_sat(traced) : 1.0;
}

void main() {
    if (!is_in_view()) return;
    TwPixel pixel = own_pixel();
    tw_start_outside_dry_volumes(pixel);
    uvec4 bits = texelFetch(packed_samples, pixel.place, 0);
    TwHit hit = unpack_hit(bits);
    // The G-buffer may be another view's, whose bodies were others.
    uint bodies = TW_FIRST_RIVER + tw_water.bodies.river_count;
    if (max(hit.body, hit.joined) >= bodies) hit.body = hit.joined = 0;
    hit.clearance *= tw_meniscus_width(tw_water.view, pixel.near);
    TwBody body = tw_body(pixel, hit);
    TwSurfaceSample here;
    if (hit.found) {
        vec4 normal = texelFetch(layers, ivec3(pixel.place, NORMAL_LAYER), 0), foam = texelFetch(layers, ivec3(pixel.place, FOAM_LAYER), 0);
        here = unpack_sample(pixel, hit, body, bits, normal, foam);
    }
    if (tw_water.show != TW_SHOW_FINAL) {
        write_debug_view(pixel, hit, here);
        return;
    }
    write_picture(pixel, hit, body, hit.found ? tw_light_sample(pixel, hit, body, here, sunlit(pixel, here)) : vec3(0.0), own_colour(pixel));
}
