#version 460
// The deferred path's first half: finds the water in a pixel, and writes its sample to the G-buffer.
// Also compiled with TW_MULTISAMPLED.
#include "kernel.glsl"
#include "screen.glsl"
#include "find.glsl"
#include "gbuffer.glsl"
#include "motion.glsl"
#include "../include/bindings/bed.glsl"
#include "../include/bindings/samples.glsl"

const uint MOTION = 1, BENEATH = 2;
layout(binding = 20, r32f) writeonly uniform image2D depth;
layout(binding = 21, rgba16f) writeonly uniform image2DArray layers;
layout(binding = 22, rgba32ui) writeonly uniform uimage2D packed_samples;

void main() {
    if (!is_in_view()) return;
    TwPixel pixel = own_pixel();
    TwHit hit = find_water(pixel);
    imageStore(depth, pixel.place, vec4(tw_depth_with_water(pixel, hit)));

    TwSurfaceSample here;
    vec4 normal = vec4(0.0), foam = vec4(0.0), moved = vec4(0.0), transmittance = vec4(0.0), scattering = vec4(0.0);
    if (hit.found) {
        TwBody body = tw_bare_body(pixel, hit);
        here = tw_sample(pixel, hit, body);
        normal = normal_and_roughness(here);
        foam = vec4(here.foam.cover, here.foam.albedo, here.foam.relief, here.foam.bubbles);
        if (is_wanted(MOTION)) moved = vec4(motion_vector(pixel, hit, body, here), reactive_mask(pixel, here), 0.0);
        if (is_wanted(BENEATH) && !hit.from_below) {
            TwBed bed = tw_bed(pixel, hit, here);
            TwBeneath beneath = tw_beneath(here, bed.depth, tw_water.material.hidden_bed);
            transmittance = vec4(beneath.transmittance, bed.pixel.x - pixel.place.x);
            scattering = vec4(beneath.scattering, bed.pixel.y - pixel.place.y);
        }
    }
    imageStore(packed_samples, pixel.place, pack_sample(pixel, hit, here));
    imageStore(layers, ivec3(pixel.place, NORMAL_LAYER), normal);
    imageStore(layers, ivec3(pixel.place, FOAM_LAYER), foam);
    if (is_wanted(MOTION | BENEATH)) imageStore(layers, ivec3(pixel.place, MOTION_LAYER), moved);
    if (is_wanted(BENEATH)) {
        imageStore(layers, ivec3(pixel.place, TRANSMITTANCE_LAYER), transmittance);
        imageStore(layers, ivec3(pixel.place, SCATTERING_LAYER), scattering);
    }
}
