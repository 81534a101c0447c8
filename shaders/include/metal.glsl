// Metal; see Metal in Rust. `n`, `v` and `l` are unit vectors with Y up: the normal, to the eye, to a light.
#ifndef TW_METAL_GLSL
#define TW_METAL_GLSL

#include "brdf.glsl"
#include "environment.glsl"

struct TwMetal {
    vec3 reflectance;
    float roughness;
    vec3 glow;
    float mirror;
    float band_sharpness;
    float band_power;
    uint classic;
    uint light_count;
    vec4 light_positions[4];
    vec4 light_colours[4];
};

// The angular radius of the metal's own lights. A true point would not show in a mirror.
const float TW_METAL_LIGHT_RADIUS = 0.04;

// The classic highlight: a band where the light and the eye are equally far from the normal.
float tw_metal_shine(TwMetal metal, float n_dot_l, float n_dot_v) {
    return pow(1.0 + metal.band_sharpness * tw_square(n_dot_l - n_dot_v), -metal.band_power);
}

// What one more light adds, such as the sun. Multiply by its colour, or by its irradiance if physical.
vec3 tw_metal_light(TwMetal metal, vec3 n, vec3 v, vec3 l, float angular_radius) {
    if (metal.classic != 0u) return vec3(tw_metal_shine(metal, dot(n, l), dot(n, v)));
    float roughness = tw_widen_roughness(metal.roughness, angular_radius);
    return tw_ggx(n, v, l, metal.reflectance, roughness)
        * tw_multiple_scattering(metal.reflectance, tw_split_sum(dot(n, v), roughness));
}

// The middle of what it mirrors. A rough lobe leans towards the normal (Lagarde and de Rousiers 2014).
vec3 tw_metal_lobe(TwMetal metal, vec3 n, vec3 v) {
    float alpha = metal.classic != 0u ? 0.0 : tw_square(metal.roughness);
    return normalize(mix(n, reflect(-v, n), (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha)));
}

// The surface under its own lights, where its lobe gathers `reflection`. `position` is in the space of the lights.
vec3 tw_metal(TwMetal metal, vec3 reflection, vec3 n, vec3 v, vec3 position) {
    bool classic = metal.classic != 0u;
    vec3 colour = metal.mirror * reflection + metal.glow;
    if (!classic) {
        vec2 split_sum = tw_split_sum(dot(n, v), metal.roughness);
        colour = reflection * (metal.reflectance * split_sum.x + split_sum.y)
            * tw_multiple_scattering(metal.reflectance, split_sum);
    }
    for (uint i = 0u; i < metal.light_count; i++) {
        // The floor is for a light that lies on the surface.
        vec3 to_light = metal.light_positions[i].xyz - position, l = to_light / max(length(to_light), 1e-6);
        colour += metal.light_colours[i].rgb * tw_metal_light(metal, n, v, l, TW_METAL_LIGHT_RADIUS);
    }
    return colour;
}

// The same under an environment.
vec3 tw_metal(TwMetal metal, samplerCube environment, vec3 n, vec3 v, vec3 position) {
    return tw_metal(metal, tw_environment(environment, tw_metal_lobe(metal, n, v), metal.roughness), n, v, position);
}

#endif
