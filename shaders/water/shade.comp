#version 460
// The compute path: finds the water in a pixel, samples it and lights it, once. Other pixels keep the host's colour.
// Also compiled with TW_MULTISAMPLED.
#include "kernel.glsl"
#include "screen.glsl"
#include "find.glsl"
#include "half_size.glsl"
#include "output.glsl"
#include "../include/bindings/samples.glsl"

// At half size the outputs are the images that upsample.comp reads.
void write_block(TwPixel pixel, TwHit hit, vec3 water) {
    // What is brighter than this many skies counts for less between blocks (Karis 2013), or a spark would spread into a square.
    const float SKIES = 3.0, LEAST_WEIGHT = 1.0 / 256.0;
    ivec2 block = (pixel.place - tw_water.view.corner) >> 1;
    water = min(water, TW_HALF_MAX);
    float bright = SKIES * tw_ambient_light().g + 1e-9, weight = max(bright / (bright + abs(water.g)), LEAST_WEIGHT);
    imageStore(output_colour, block, hit.found ? weight * vec4(water, 1.0) : vec4(0.0));
    imageStore(output_depth, block, vec4(pack_block(pixel, hit), 0.0, 0.0));
}

void main() {
    ivec2 thread = own_thread(), place = tw_water.view.corner + thread;
    if (any(greaterThanEqual(thread << tw_water.half_size, tw_water.view.size))) return;
    if (tw_water.half_size != 0u) place = shaded_place(thread);
    TwPixel pixel = tw_pixel(tw_scene_depth, tw_water.view, place);
    TwHit hit = find_water(pixel);
    TwBody body = tw_bare_body(pixel, hit);
    vec3 water = vec3(0.0);
    if (hit.found) {
        TwSurfaceSample here = tw_sample(pixel, hit, body);
        water = tw_light_sample(pixel, hit, body, here, tw_sunlit(here.position));
    } else {
        tw_add_medium(pixel, hit, body);
    }
    if (tw_water.half_size != 0u) write_block(pixel, hit, water);
    else write_picture(pixel, hit, body, water, own_colour(pixel));
}
