// Light from a prefiltered cubemap; see Environment in Rust. Directions have Y up.
#ifndef TW_ENVIRONMENT_GLSL
#define TW_ENVIRONMENT_GLSL

// How far down the levels a perceptual roughness lies, from 0 to 1. With six levels they hold
// 0, 0.08, 0.18, 0.33, 0.57 and 1: each lobe is about as wide as its level's texels.
float tw_environment_depth(float roughness) { return 1.5 * roughness / (roughness + 0.5); }
float tw_environment_roughness(float depth) { return 0.5 * depth / (1.5 - depth); }

// The radiance that a GGX lobe about `direction` gathers.
vec3 tw_environment(samplerCube environment, float last_level, vec3 direction, float roughness) {
    return textureLod(environment, direction, last_level * tw_environment_depth(roughness)).rgb;
}

// The same, at the cost of asking the cubemap for its levels.
vec3 tw_environment(samplerCube environment, vec3 direction, float roughness) {
    return tw_environment(environment, float(textureQueryLevels(environment) - 1), direction, roughness);
}

// Irradiance / pi: what a white matt surface sends back. At roughness 1 the lobe is exactly a cosine.
vec3 tw_ambient(samplerCube environment, vec3 normal) { return tw_environment(environment, normal, 1.0); }

#endif
