// The GGX microfacet model. Roughness is perceptual; alpha is its square. Vectors are unit length.
#ifndef TW_BRDF_GLSL
#define TW_BRDF_GLSL

#include "maths.glsl"

// Below this the distribution's peak is lost in the rounding of n.h.
const float TW_LEAST_ALPHA = 0.002;

// The density of facet normals (Walter et al. 2007).
float tw_ggx_distribution(float n_dot_h, float alpha) {
    float cosine_squared = min(n_dot_h * n_dot_h, 1.0);
    return tw_square(alpha / (1.0 - cosine_squared + cosine_squared * alpha * alpha)) / TW_PI;
}

// Height-correlated Smith masking, divided by 4 n.l n.v (Heitz 2014).
float tw_smith_visibility(float n_dot_v, float n_dot_l, float alpha) {
    float towards_eye = n_dot_l * sqrt(mix(n_dot_v * n_dot_v, 1.0, alpha * alpha));
    float towards_light = n_dot_v * sqrt(mix(n_dot_l * n_dot_l, 1.0, alpha * alpha));
    // Both vanish where the light and the eye graze the surface.
    return 0.5 / max(towards_eye + towards_light, 1e-6);
}

// Schlick 1994. `f0` is the reflectance head on.
vec3 tw_schlick(vec3 f0, float cosine) {
    float away = 1.0 - tw_sat(cosine);
    return mix(f0, vec3(1.0), tw_square(away * away) * away);
}

// One bounce reflects f0 * x + y of an even sky (the split sum, Karis 2013). The coefficients are
// those of MaterialX's rational fit: numerators in xy, denominators in zw.
vec2 tw_split_sum(float n_dot_v, float roughness) {
    float c = tw_sat(n_dot_v), alpha = roughness * roughness;
    vec4 constant = vec4(0.1003, 0.9345, 1.0, 1.0)
        + c * (vec4(-0.6303, -2.323, -1.765, 0.2281) + c * vec4(29.34, 1.424, 28.96, 13.08));
    vec4 linear = vec4(9.748, 2.229, 8.263, 15.94)
        + c * (vec4(-2.038, -3.748, 11.53, -55.83) + c * vec4(-26.44, 1.436, -36.11, 54.9));
    vec4 quadratic = vec4(-8.245, -0.7684, -7.507, 41.26)
        + c * (vec4(19.99, 0.2913, 15.86, 300.2) + c * vec4(-5.448, 0.6286, 33.37, -285.1));
    vec4 fit = constant + alpha * (linear + alpha * quadratic);
    return clamp(fit.xy / fit.zw, 0.0, 1.0);
}

// The factor that gives back the light which bounces between facets (Turquin 2019).
vec3 tw_multiple_scattering(vec3 f0, vec2 split_sum) {
    return 1.0 + f0 * (1.0 / (split_sum.x + split_sum.y) - 1.0);
}

// The roughness at which a point light looks like a disc of this angular radius.
float tw_widen_roughness(float roughness, float angular_radius) {
    return sqrt(min(length(vec2(roughness * roughness, 0.5 * angular_radius)), 1.0));
}

// The specular radiance towards `v` for unit irradiance from `l`. It includes n.l.
vec3 tw_ggx(vec3 n, vec3 v, vec3 l, vec3 f0, float roughness) {
    float alpha = max(roughness * roughness, TW_LEAST_ALPHA);
    float n_dot_l = tw_sat(dot(n, l));
    // The sum is zero when the light is straight behind the surface.
    vec3 h = (v + l) / max(length(v + l), 1e-6);
    float lobe = tw_ggx_distribution(dot(n, h), alpha) * tw_smith_visibility(tw_sat(dot(n, v)), n_dot_l, alpha);
    return tw_schlick(f0, dot(v, h)) * lobe * n_dot_l;
}

#endif
