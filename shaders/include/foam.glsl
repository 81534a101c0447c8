// Bands of foam that roll in to a shore and ring whatever stands in the water.
#ifndef TW_FOAM_GLSL
#define TW_FOAM_GLSL
#include "maths.glsl"

// From ShoreFoam::data in Rust.
struct TwShoreFoam {
    float range;
    float blend;
    float dissolve;
    float fade;
    float frequency;
    // time * speed, wrapped.
    float phase;
};

// 1 at the shore, falling to 0 where the water is `range` deep.
float tw_shore_foam_mask(TwShoreFoam foam, float depth) {
    return foam.range > 0.0 ? 1.0 - tw_smoothstep(foam.blend, 1.0, tw_sat(depth / foam.range)) : 0.0;
}

// How much foam there is over water of this depth. `noise` is a scrolling noise sample.
float tw_shore_foam(TwShoreFoam foam, float depth, float noise) {
    float x = foam.range > 0.0 ? tw_sat(depth / foam.range) : 1.0;
    float mask = tw_shore_foam_mask(foam, depth);
    float wave = sin(x * foam.frequency + foam.phase) + noise + x - foam.dissolve;
    return tw_smoothstep(mask - foam.fade, 1.0, wave) * mask;
}

#endif
