#version 460
// One level of the GGX convolution, with the eye along the normal (Karis 2013). Each sample reads
// the mip whose texels fill the gap to its neighbours (Krivanek and Colbert 2008), so none sparkles.

#include "../include/brdf.glsl"
#include "../include/environment.glsl"
#include "face.glsl"

layout(binding = 1) uniform samplerCube source;
layout(binding = 2) uniform Prefilter {
    float depth;
    uint samples;
} prefilter;

const float GOLDEN_ANGLE = 2.39996323;

void main() {
    vec3 normal = normalize(texel_direction(vec2(0.0)));
    // No texel's centre is on the axis, as every level has an even size.
    vec3 tangent = normalize(vec3(normal.z, 0.0, -normal.x));
    mat3 frame = mat3(tangent, cross(normal, tangent), normal);
    float alpha = tw_square(tw_environment_roughness(prefilter.depth));
    float texel_solid_angle = 4.0 * TW_PI / (6.0 * tw_square(float(textureSize(source, 0).x)));
    // Only this share of the facets reflects light from above the surface.
    float useful = 1.0 / (1.0 + alpha * alpha);

    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < prefilter.samples; i++) {
        // The samples thin out in the lobe's core and crowd into its long tail, then are weighed back.
        float rest = 1.0 - (float(i) + 0.5) / float(prefilter.samples);
        float share = useful * (1.0 - rest * rest);
        float n_dot_h_squared = (1.0 - share) / (1.0 - share + alpha * alpha * share);
        float n_dot_l = 2.0 * n_dot_h_squared - 1.0;
        float turn = GOLDEN_ANGLE * float(i);
        vec3 light = vec3(sqrt(tw_sat(1.0 - n_dot_l * n_dot_l)) * vec2(cos(turn), sin(turn)), n_dot_l);

        float density = 0.25 * tw_ggx_distribution(sqrt(n_dot_h_squared), max(alpha, TW_LEAST_ALPHA));
        float solid_angle = 2.0 * rest * useful / (float(prefilter.samples) * density);
        float level = alpha > 0.0 ? 0.5 * log2(solid_angle / texel_solid_angle) + 0.5 : 0.0;
        sum += rest * n_dot_l * vec4(textureLod(source, frame * light, level).rgb, 1.0);
    }
    store_mean(sum);
}
