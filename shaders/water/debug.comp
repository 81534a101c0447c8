#version 460
// The compute path's debug views.
// Also compiled with TW_MULTISAMPLED.
#include "screen.glsl"
#include "find.glsl"
#include "output.glsl"
#include "../include/bindings/samples.glsl"

void main() {
    if (!is_in_view()) return;
    TwPixel pixel = own_pixel();
    TwHit hit = find_water(pixel);
    TwSurfaceSample here;
    TwBody body = tw_bare_body(pixel, hit);
    if (hit.found) here = tw_sample(pixel, hit, body);
    write_debug_view(pixel, hit, here);
}
