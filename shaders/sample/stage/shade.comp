#version 460
// Lights what the depth and id images show, with the sky behind.

#include "../../include/fog.glsl"
#include "../../include/local_cubemap.glsl"
#include "../../include/metal.glsl"
#include "../../include/optics.glsl"
#include "../../include/view.glsl"
#include "../sky.glsl"
#include "ground.glsl"
#include "mesh.glsl"
#include "shadow.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
// It needs the workgroup's size.
#include "lights.glsl"

// What the stage holds, so that the code for the rest is left out. Land always comes with objects.
layout(constant_id = 0) const bool HAS_LAND = true;
layout(constant_id = 1) const bool HAS_OBJECTS = true;

const uint GROUND_ID = 0u, LEAVES_ID = 1u, FIRST_OBJECT_ID = 2u;
const uint FINISH_METAL = 1u, FINISH_ROCK = 2u;

struct Object {
    mat4 local_from_mesh;
    TwMetal metal;
    uint finish;
    // Whether each island has a copy of it.
    uint is_on_land;
};

layout(binding = 0) uniform Shading {
    TwView view;
    SkyData sky;
    // Of what stands still, and of what moves.
    mat4 shadow_from_local[2];
    vec3 sun_irradiance;
    float ground_reach;
    vec3 eye;
    uint vertex_bits;
    vec3 right;
    float still_texel;
    vec3 up;
    float moving_texel;
    float fog_density;
    float sea_level;
    uint light_count;
    float curvature;
    // Its density, height over the eye and falloff.
    vec4 height_fog;
    // The sea's.
    TwMedium medium;
    TwDye dye;
    // From the eye.
    TwLocalCubemap cubemap;
} shading;
layout(binding = 5) readonly buffer Objects { Object objects[]; };
layout(binding = 6) uniform sampler2D depth;
layout(binding = 7) uniform usampler2D ids;
layout(binding = 8) uniform sampler2D ground_map;
layout(binding = 9) uniform sampler2D still_shadow;
layout(binding = 10) uniform sampler2D moving_shadow;
layout(binding = 11) uniform samplerCube environment;
layout(binding = 12) uniform sampler2D backdrop;
layout(binding = 13, rgba16f) uniform writeonly image2D colour;
// Where the land stands. The first is at the origin.
layout(binding = 16) readonly buffer Islands { vec2 islands[]; };
layout(binding = 17) uniform samplerCube cubemap_colours;
layout(binding = 18) uniform samplerCube cubemap_distances;

vec3 local_point(ivec2 pixel) {
    TwRay ray = tw_ray(shading.view, vec2(pixel) + 0.5);
    return tw_along(ray, tw_eye_depth(shading.view, ray, texelFetch(depth, pixel, 0).r));
}

// The share of the sky that nearby things in the picture leave open (after McGuire et al. 2011).
float nearby_openness(ivec2 pixel, vec3 local, vec3 normal, float footprint) {
    const int TAPS = 8;
    const float REACH = 1.6;
    float hidden = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        vec2 way = vec2(cos(2.4 * float(tap)), sin(2.4 * float(tap))) * tw_square(float(tap + 2) / float(TAPS + 1));
        ivec2 beside = tw_clamp_pixel(shading.view, pixel + ivec2(way * min(REACH / footprint, 60.0)));
        vec3 offset = local_point(beside) - local;
        float apart = length(offset) + 0.01;
        hidden += tw_sat(dot(offset, normal) / apart - 0.15) * tw_sat(2.0 - apart / REACH);
    }
    return max(1.0 - 1.8 * hidden / float(TAPS), 0.15);
}

// Every island is shaded as the first, so this is how far a point's lies from that.
vec3 island_at(vec3 point) {
    // In metres, for rounding at its edge.
    const float SLACK = 1.0;
    for (int i = 1; HAS_LAND && i < islands.length(); i++) {
        if (all(lessThan(abs(point.xz - islands[i]), vec2(shading.ground_reach + SLACK)))) return vec3(islands[i].x, 0.0, islands[i].y);
    }
    return vec3(0.0);
}

// `point` is measured from its `island`.
float sunshine(vec3 point, vec3 island, vec3 normal) {
    // Light reaches the seabed steeply, bent by the surface, and scattering fills its shadows.
    float depth = max(shading.sea_level - point.y, 0.0) * float(HAS_LAND);
    vec3 bent = -refract(-shading.sky.sun_direction, vec3(0.0, 1.0, 0.0), 0.75);
    vec3 local = point + bent * depth / bent.y - shading.eye;
    // Off the surface on the sun's side, clear of its own texels.
    vec3 lift = 1.6 * normal * sign(dot(normal, shading.sky.sun_direction)) + shading.sky.sun_direction;
    float lit = sunlit(still_shadow, (shading.shadow_from_local[0] * vec4(local + lift * shading.still_texel, 1.0)).xyz)
        * sunlit(moving_shadow, (shading.shadow_from_local[1] * vec4(local + island + lift * shading.moving_texel, 1.0)).xyz);
    return mix(1.0, lit, exp(-depth / 6.0));
}

// The radiance of the lagoon, which the environment knows nothing of.
vec3 shallows() {
    // It is taken to lie this many metres deep over sand, and to be seen along a ray that dives so steeply.
    const float DEPTH = 6.0, DIVE = 0.8;
    const vec3 SAND = vec3(0.6, 0.52, 0.38);
    vec3 irradiance = shading.sun_irradiance * max(shading.sky.sun_direction.y, 0.0) + TW_PI * tw_ambient(environment, vec3(0.0, 1.0, 0.0));
    vec3 under = tw_underwater_fog(shading.medium, SAND / TW_PI, vec3(1.0), 0.0, -DIVE, DEPTH / DIVE) * irradiance;
    return float(HAS_LAND) * (under / tw_square(TW_WATER_INDEX) + tw_emitted(shading.medium, shading.dye, DEPTH));
}

vec3 light(Surface surface, vec3 to_eye, vec3 sun, float shine) {
    vec3 n = surface.normal, to_sun = shading.sky.sun_direction;
    float facing = dot(n, to_sun), through = surface.translucency;
    vec3 ambient = tw_ambient(environment, n) + 0.4 * through * tw_ambient(environment, -n);
    // Sunlight also bounces off whatever hides the sky, which is taken to be of the same colour.
    vec3 bounced = 0.02 * surface.openness + 0.08 * surface.colour * (1.1 - min(surface.openness, 1.0));
    ambient = (ambient + shallows() * (0.2 - 0.2 * n.y)) * surface.openness
        + shading.sun_irradiance * bounced * (1.0 - tw_square(tw_sat(n.y)));
    vec3 diffuse = ambient + sun / TW_PI * (max(facing, 0.0) + 1.3 * through * max(-facing, 0.0));

    vec3 f0 = mix(vec3(0.04), surface.colour, surface.metallic);
    vec2 split_sum = tw_split_sum(dot(n, to_eye), surface.roughness);
    vec3 mirrored = tw_environment(environment, reflect(-to_eye, n), surface.roughness)
        * (f0 * split_sum.x + split_sum.y);
    vec3 glint = tw_ggx(n, to_eye, to_sun, f0, tw_widen_roughness(surface.roughness, shading.sky.sun_radius));
    return surface.colour * (1.0 - surface.metallic) * diffuse + shine * (mirrored * surface.openness + glint * sun);
}

// What a lobe gathers from the sky, the lagoon and the scenery.
vec3 surroundings(vec3 point, vec3 local, vec3 lobe, float roughness) {
    vec3 radiance = tw_environment(environment, lobe, roughness);
    float to_water = max(point.y - shading.sea_level, 0.1) / max(-lobe.y, 0.02), on_water = 0.0;
    if (HAS_LAND && lobe.y < 0.0) {
        // Below the horizon lies the lagoon, whatever the environment shows there.
        vec2 wave = 0.14 * noise(point.xz + lobe.xz * min(to_water, 1e3), 0u).xy;
        vec3 water = normalize(vec3(wave.x, 1.0, wave.y)), up_again = reflect(lobe, water);
        vec3 sky = tw_environment(environment, vec3(up_again.x, abs(up_again.y), up_again.z), 0.1);
        on_water = tw_sat(-lobe.y / (0.02 + tw_square(roughness)));
        radiance = mix(radiance, mix(shallows(), sky, tw_schlick(vec3(0.02), 0.1 - dot(lobe, water))), on_water);
    }
    if (shading.cubemap.weight == 0.0) return radiance;
    float reach = tw_local_cubemap_reach(shading.cubemap, cubemap_distances, local, lobe, tw_local_cubemap_reach(shading.cubemap, local, lobe));
    vec3 with_scenery = tw_over_local_cubemap(radiance, shading.cubemap, cubemap_colours, local, lobe, reach, roughness);
    return mix(with_scenery, radiance, reach > to_water ? on_water : 0.0);
}

vec3 light_metal(TwMetal metal, vec3 normal, vec3 to_eye, vec3 point, vec3 local, vec3 sun) {
    if (metal.classic != 0u) return tw_metal(metal, environment, normal, to_eye, point);
    vec3 radiance = tw_metal(metal, surroundings(point, local, tw_metal_lobe(metal, normal, to_eye), metal.roughness), normal, to_eye, point);
    return radiance + sun * tw_metal_light(metal, normal, to_eye, shading.sky.sun_direction, shading.sky.sun_radius);
}

vec4 ground_at(vec3 point) {
    float side = float(textureSize(ground_map, 0).x);
    return textureLod(ground_map, 0.5 + 0.5 * point.xz / shading.ground_reach * (side - 1.0) / side, 0.0);
}

// What the water's own fog makes of `share` of the light from a point, which is `height` over the eye in the flat world.
vec3 fogged(vec3 radiance, vec3 local, float height, float even_density, float share) {
    TwFog fog = TwFog(vec3(0.0), 1.0, even_density, shading.height_fog.x, shading.height_fog.y, shading.height_fog.z, 0.0, 0.0, 0.0);
    vec4 horizon = tw_fog_horizon(normalize(local) + vec3(0.0, shading.sky.horizon_dip, 0.0));
    float haze = share * (1.0 - tw_fog_transmittance(fog, 0.0, height, length(local)));
    return mix(radiance, tw_environment(environment, horizon.xyz, horizon.w), haze);
}

vec3 shade(ivec2 pixel, mat3 rays, vec3 local) {
    vec3 unbent = tw_planet_unbend(shading.curvature, local), point = unbent + shading.eye, to_eye = -normalize(local);
    vec3 island = island_at(point);
    point -= island;
    float footprint = length(local) * distance(normalize(rays[1]), -to_eye);
    uint id = texelFetch(ids, pixel, 0).r, owner = id >> shading.vertex_bits;
    uint start = id - (owner << shading.vertex_bits);
    uint object = owner - FIRST_OBJECT_ID, finish = 0u;

    Surface surface = matt(vec3(0.0), vec3(0.0, 1.0, 0.0), 1.0);
    float cover = -1.0, curl = 0.0;
    if (HAS_OBJECTS && owner >= FIRST_OBJECT_ID) {
        mat4 local_from_mesh = objects[object].local_from_mesh;
        local_from_mesh[3].xyz += float(objects[object].is_on_land) * island;
        surface = mesh_surface(start, local_from_mesh, shading.curvature, rays, curl);
        finish = objects[object].finish;
    } else if (HAS_LAND && owner == LEAVES_ID) {
        surface = leaves_surface(start, point, shading.right, shading.up, to_eye, footprint);
    } else if (HAS_LAND) {
        vec4 map = ground_at(point);
        surface.normal = normalize(vec3(-map.x, 1.0, -map.y));
        surface.openness = map.z;
        cover = map.w;
    }
    vec3 smooth_normal = surface.normal;
    // With no sea, its level is far below everything.
    float tide = shading.sea_level > -1e30 ? shading.sea_level : 0.0;
    // Water gives the seabed no highlights, and leaves hide most of one another's.
    float shine = owner == LEAVES_ID ? 0.25 : owner == GROUND_ID ? ramp(-0.3, 0.0, point.y - tide) : 1.0;
    if (HAS_LAND && (owner == GROUND_ID || finish == FINISH_ROCK)) {
        float openness = surface.openness, stretch = pow(max(abs(dot(smooth_normal, to_eye)), 0.01), -0.4);
        bool worn = finish == FINISH_ROCK && point.y > 4.0 && ground_at(point).w < -1.0;
        surface = worn ? worn_rock(point, smooth_normal, footprint) : ground(point, smooth_normal, cover, tide, footprint * stretch);
        surface.openness *= openness;
        // Straight rays graze the lagoon's rim, which bent ones would see over. Fade it, so that it shows no edge.
        float facing = dot(smooth_normal, to_eye) / max(to_eye.y, 1e-3);
        if (owner == GROUND_ID) surface.colour *= mix(1.0, ramp(0.05, 0.95, facing), ramp(-3.5, -6.0, point.y));
    }
    bool open_sand = owner == GROUND_ID && cover == 0.0;
    if (!open_sand) surface.openness *= nearby_openness(pixel, local, smooth_normal, footprint);

    vec3 sun = shading.sun_irradiance * sunshine(point, island, smooth_normal * float(owner != LEAVES_ID));
    vec3 radiance;
    if (HAS_OBJECTS && finish == FINISH_METAL) {
        TwMetal metal = objects[object].metal;
        metal.roughness = tw_widen_roughness(metal.roughness, 0.5 * curl);
        radiance = light_metal(metal, surface.normal, to_eye, point, local, sun);
        surface = Surface(metal.reflectance, surface.normal, metal.roughness, 1.0, 0.0, 1.0);
    } else {
        radiance = light(surface, to_eye, sun, shine);
    }
    radiance += lamplight(shading.light_count, surface, local, to_eye, shine);

    // The seabed's fog is left to the water.
    float in_air = smoothstep(-1.0, 0.0, point.y - shading.sea_level);
    return min(fogged(radiance, local, unbent.y, shading.fog_density, in_air), 0.5 * TW_HALF_MAX);
}

void main() {
    if (HAS_OBJECTS) list_lights(shading.view, shading.light_count);
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(colour)))) return;
    vec3 ray = tw_ray(shading.view, vec2(pixel) + 0.5).direction, radiance;
    if (HAS_OBJECTS && texelFetch(depth, pixel, 0).r != shading.view.far_depth) {
        mat3 rays = mat3(ray, ray + shading.view.ray_direction[0].xyz, ray + shading.view.ray_direction[1].xyz);
        radiance = shade(pixel, rays, local_point(pixel));
    } else {
        radiance = sky_backdrop(shading.sky, backdrop, normalize(ray));
        // The sky has its haze already.
        const float SKY_DISTANCE = 1e5;
        vec3 far = SKY_DISTANCE * normalize(ray);
        if (shading.height_fog.x > 0.0) radiance = fogged(radiance, far, abs(far.y), 0.0, 1.0);
    }
    imageStore(colour, pixel, vec4(radiance, 1.0));
}
