// The host's fog in the air; see Fog, HeightFog and FogVolume in Rust.
#ifndef TW_FOG_GLSL
#define TW_FOG_GLSL
#include "maths.glsl"

struct TwFog {
    vec3 colour;
    // The share of the sky at the horizon that is added to that.
    float from_sky;
    // Of the even fog, in 1/m.
    float density;
    // Of the height fog at `height`, which thins by e for each 1 / `falloff` metres above that.
    float height_density;
    float height;
    float falloff;
    // A volume's slices lie from 0 to 1 at ((eye depth - near) * scale)^power or, with a power of 0, at
    // log2(eye depth / near) * scale.
    float volume_near;
    float volume_scale;
    float volume_power;
};

// The share of light that is left over `distance` metres between two heights.
float tw_fog_transmittance(TwFog fog, float from, float to, float distance) {
    // Denser fog than e to this would overflow, and is opaque anyway.
    const float MOST_THICKENING = 40.0;
    float density = fog.density;
    if (fog.height_density > 0.0) {
        // The mean of an exponential, from its dense end so that nothing cancels.
        float thinning = max(abs(to - from) * fog.falloff, 1e-3);
        float densest = fog.height_density * exp(min((fog.height - min(from, to)) * fog.falloff, MOST_THICKENING));
        density += densest * (1.0 - exp(-thinning)) / thinning;
    }
    return exp(-density * distance);
}

// The direction of the sky that lights the fog along a ray, and the perceptual roughness to blur it by. A level ray
// fades into the horizon that it heads for. A steep one heads for no part of it, and takes the whole sky's light.
vec4 tw_fog_horizon(vec3 direction) {
    const float ELEVATION = 0.03, ROUGHNESS = 0.1, ROUGHNESS_A_SINE = 2.0;
    float steepness = abs(direction.y);
    return vec4(direction.x, ELEVATION + steepness * steepness, direction.z, min(ROUGHNESS + ROUGHNESS_A_SINE * steepness, 1.0));
}

// The third coordinate of the host's volume.
float tw_fog_slice(TwFog fog, float eye_depth) {
    eye_depth = max(eye_depth, fog.volume_near);
    if (fog.volume_power == 0.0) return log2(eye_depth / fog.volume_near) * fog.volume_scale;
    return pow(max((eye_depth - fog.volume_near) * fog.volume_scale, 1e-20), fog.volume_power);
}

#endif
