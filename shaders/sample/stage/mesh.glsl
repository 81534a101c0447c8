// From a pixel's id back to the surface that it shows.
#include "../../include/brdf.glsl"
#include "../../include/planet.glsl"
#include "geometry.glsl"
#include "surface.glsl"

layout(binding = 14) uniform sampler2DArray data_textures;

// Barycentric weights where a ray from the origin meets a triangle's plane.
vec3 weights_along(mat3 triangle, vec3 direction) {
    vec3 first = triangle[1] - triangle[0], second = triangle[2] - triangle[0];
    vec3 across = cross(direction, second);
    vec2 weights = vec2(dot(-triangle[0], across), dot(direction, cross(first, triangle[0]))) / dot(first, across);
    // A triangle seen edge on has no answer.
    weights = mix(weights, vec2(0.0), not(lessThan(abs(weights), vec2(1e6))));
    return vec3(1.0 - weights.x - weights.y, weights);
}

// `uv_level` is the mip level of a texture that has one texel.
vec4 sample_layer(sampler2DArray textures, int layer, vec2 uv, float uv_level) {
    if (layer < 0) return vec4(1.0);
    return textureLod(textures, vec3(uv, layer), uv_level + log2(float(textureSize(textures, 0).x)));
}

// `rays` go through the pixel and its neighbours to the right and below. `curl` is how far the normal turns
// between them.
Surface mesh_surface(uint start, mat4 local_from_mesh, float curvature, mat3 rays, out float curl) {
    Corner a = corners[start], b = corners[a.others.x], c = corners[a.others.y];
    Material material = materials[a.material];
    mat3 triangle = mat3(local_from_mesh * mat3x4(vec4(a.position, 1.0), vec4(b.position, 1.0), vec4(c.position, 1.0)));
    for (int i = 0; i < 3; i++) triangle[i] = tw_planet_bend(curvature, triangle[i]);
    vec3 weights = weights_along(triangle, rays[0]);
    mat2x3 changes = mat2x3(weights_along(triangle, rays[1]) - weights,
                            weights_along(triangle, rays[2]) - weights);
    mat3x2 uvs = mat3x2(a.u, a.v, b.u, b.v, c.u, c.v);
    vec2 uv = uvs * weights;
    vec2 steps = vec2(length(uvs * changes[0]), length(uvs * changes[1]));
    // Between the sharp axis and the blurred one, for want of anisotropic filtering.
    float uv_level = log2(max(0.4 * (steps.x + steps.y), 1e-9));

    // The cofactors turn normals under any scale.
    mat3 axes = mat3(local_from_mesh);
    mat3 turn = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    vec3 first = triangle[1] - triangle[0], second = triangle[2] - triangle[0], face = cross(first, second);
    mat3 normals = mat3(a.normal, b.normal, c.normal);
    curl = min(max(length(normals * changes[0]), length(normals * changes[1])), 0.3);
    vec3 normal = normalize(turn * (normals * clamp(weights, 0.0, 1.0)) + 1e-9 * face);
    vec2 first_uv = uvs[1] - uvs[0], second_uv = uvs[2] - uvs[0];
    float winding = first_uv.x * second_uv.y - first_uv.y * second_uv.x;
    if (material.normal_layer >= 0 && winding != 0.0) {
        vec3 along_u = normalize(first * second_uv.y - second * first_uv.y) * sign(winding);
        vec3 along_v = normalize(second * first_uv.x - first * second_uv.x) * sign(winding);
        vec3 tilted = 2.0 * sample_layer(data_textures, material.normal_layer, uv, uv_level).xyz - 1.0;
        normal = normalize(mat3(along_u, -along_v, normal) * tilted);
    }
    if (dot(face, rays[0]) * dot(face, normal) > 0.0) normal = -normal;

    vec3 colour = material.base_colour.rgb * sample_layer(colour_textures, material.colour_layer, uv, uv_level).rgb;
    vec2 finish = vec2(material.roughness, material.metallic)
        * sample_layer(data_textures, material.metal_roughness_layer, uv, uv_level).gb;
    return Surface(colour, normal, tw_widen_roughness(finish.x, curl), finish.y, material.translucency, 1.0);
}

// Also brings `point`, in the world, forward from the clump's flat triangle onto its ball.
Surface leaves_surface(uint index, inout vec3 point, vec3 right, vec3 up, vec3 to_eye, float footprint) {
    Clump clump = clumps[index];
    mat2x3 axes = clump_axes(clump, right, up);
    vec3 offset = (point - clump.centre) / clump.radius;
    float level = log2(0.25 * footprint / clump.radius * float(textureSize(data_textures, 0).x)) - 0.5;
    vec3 leaf = textureLod(data_textures, vec3(clump_uv(offset * axes), LEAVES_LAYER), level).rgb;
    offset += to_eye * sqrt(max(1.0 - dot(offset, offset), 0.0)) * (0.15 + leaf.b);
    point = clump.centre + clump.radius * offset;
    vec3 normal = normalize(0.45 * clump.outward + 0.3 * offset + axes * (4.0 * leaf.rg - 2.0) + vec3(0.0, 0.6, 0.0));
    float openness = clump.openness * (0.85 + 0.35 * offset.y) * (0.6 + 1.1 * leaf.b);
    return Surface(clump.colour * (0.8 + 0.6 * leaf.b), normal, 0.6, 0.0, 0.45, openness);
}
