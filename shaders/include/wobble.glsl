// Four circular waves that shift a texture coordinate, so that a picture looks submerged.
#ifndef TW_WOBBLE_GLSL
#define TW_WOBBLE_GLSL

#include "maths.glsl"

// Each vec4 holds one number for each wave.
struct TwWobble {
    vec4 centres_u;
    vec4 centres_v;
    vec4 frequencies;
    vec4 phases;
    float amplitude;
    float grain;
};

// What to add to both u and v. `pixel` seeds the grain.
float tw_wobble(TwWobble wobble, vec2 uv, ivec2 pixel) {
    vec4 across = uv.x - wobble.centres_u, down = uv.y - wobble.centres_v;
    vec4 waves = sin(sqrt(across * across + down * down) * wobble.frequencies - wobble.phases);
    // One byte of the hash for each wave.
    vec4 random = unpackUnorm4x8(tw_hash(pixel)) * (255.0 / 256.0) + 0.5 / 256.0;
    return wobble.amplitude * dot(mix(vec4(0.5), random, wobble.grain), waves);
}

#endif
