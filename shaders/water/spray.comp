#version 460
// Throws spray from whitecaps and breaking surf, and adds up how much of each pixel it hides. It keeps no particles: a
// thread is one puff from one cell of the sea, and where its drops are follows from the time and a hash.
// Also compiled with TW_MULTISAMPLED.
#include "kernel.glsl"
#include "../include/bindings/depth.glsl"
#include "../include/bindings/fog.glsl"
#include "../include/bindings/maps.glsl"
#include "../include/bindings/spray.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 16) uniform Puffs {
    // The corner, cell size and radius of two grids: fine cells near the eye, and coarse ones around them.
    vec4 cells[2];
    // The numbers in the world of the grids' first cells.
    ivec4 first_cells;
    vec2 wind;
    // How strongly the wind tears crests off.
    float wind_share;
    // Time in lives of a puff, and where that wraps.
    float clock;
    float lives;
    // The share of its cell that one puff would hide.
    float cover;
} puffs;

// Of a puff, in seconds.
const float LIFE = 1.6;
// Air holds small drops up, so they fall at about half of g.
const float FALL = 4.8;
// Spray starts from, and hides behind, the two longest cascades without what is shorter than this.
const vec4 LONG_WAVES = vec4(1.0, 1.0, 0.0, 0.0);
const float FILTER_WIDTH = 0.5;

struct Puff {
    // 0 for none.
    float strength;
    float age;
    vec3 velocity;
};

vec3 three_units(uint hash) {
    return vec3(hash & 1023u, hash >> 10 & 1023u, hash >> 20 & 1023u) / 1024.0;
}

// Thrown forwards by a breaker's face, a little ahead of it at random.
Puff puff_of_surf(TwSurf surf, float age, vec3 random) {
    // Shares of the speed of a fall from the crest: onward, and from the least to the most upward.
    const float ONWARD = 0.9;
    const vec2 UPWARD = vec2(0.15, 0.9);
    const float STRENGTH = 2.5, LOWEST = 0.2 / 1.5, GROWING = 1.0 / 1.5;
    float speed = sqrt(TW_GRAVITY * surf.height);
    vec3 velocity = speed * vec3(ONWARD * normalize(surf.wave_vector + 1e-6), mix(UPWARD.x, UPWARD.y, random.x * random.x)).xzy;
    return Puff(STRENGTH * surf.breaking * tw_sat((surf.height - LOWEST) / GROWING), age, velocity);
}

// Torn by the wind from where the two longest cascades have whitecaps.
Puff puff_of_wind(vec2 rest, TwSurf surf, float age, vec3 random) {
    const vec2 ALONE = vec2(0.8, 0.55), TEARING = vec2(0.55, 1.0);
    // From the least to the most: shares of the wind, and of the root of the waves' height.
    const vec2 BLOWN = vec2(0.15, 0.5), UPWARD = vec2(0.5, 2.0);
    TwWarp warp = tw_sea_warp(tw_water.surface.sea, rest);
    vec2 whitecaps = tw_sea_slope(tw_surface_maps[TW_WAVE_MAPS], tw_water.surface.sea, rest, warp, FILTER_WIDTH, vec2(0.0), LONG_WAVES).foam.xy;
    float torn = tw_smoothstep(TEARING.x, TEARING.y, dot(whitecaps, ALONE) + whitecaps.x * whitecaps.y);
    float upward = sqrt(tw_water.material.wave_height) * mix(UPWARD.x, UPWARD.y, random.x * random.x);
    return Puff(torn * puffs.wind_share * surf.weights.x, age, vec3(puffs.wind * mix(BLOWN.x, BLOWN.y, random.y), upward).xzy);
}

TwLayers long_layers(vec2 point) {
    TwLayers layers = tw_surface_layers(tw_surface_maps, tw_water.surface, point, FILTER_WIDTH);
    layers.shape.weights *= LONG_WAVES;
    return layers;
}

vec3 displacement(TwLayers layers, vec2 rest) {
    return tw_surface_from(tw_surface_maps, tw_water.surface, layers, rest, FILTER_WIDTH);
}

// Whether the host's scene or a nearer wave stands in front of a point. The clipmap is still being filled.
bool is_hidden(vec3 projected, float eye_depth) {
    // Steps back towards the eye, the first of this share of the way, and how far under a wave a ray must pass.
    const float STEPS = 6.0, FIRST_STEP = 0.02, SLACK = 0.1;
    // A puff just outside the view goes by the nearest pixel.
    ivec2 pixel = tw_clamp_pixel(tw_water.view, ivec2(projected.xy));
    if (tw_scene_point(tw_scene_depth, tw_water.view, TwSubsample(0, vec2(0.5)), pixel).eye_depth < eye_depth) return true;
    TwRay ray = tw_ray(tw_water.view, vec2(pixel) + 0.5);
    for (float back = 0.0; back < STEPS; back++) {
        vec3 point = tw_along(ray, eye_depth * (1.0 - FIRST_STEP * back * back));
        float height = tw_unbent(point).y - tw_water.surface.sea.level + SLACK;
        if (height >= tw_water.lod.reach) continue;
        TwLayers layers = long_layers(point.xz);
        if (height < displacement(layers, point.xz - displacement(layers, point.xz).xz).y) return true;
    }
    return false;
}

bool is_near_the_view(vec2 rest) {
    const float FURTHEST_FLIGHT = 15.0;
    TwView view = tw_water.view;
    vec4 roughly = view.pixel_from_local * vec4(rest.x, tw_water.surface.sea.level, rest.y, 1.0);
    vec2 half_size = 0.5 * vec2(view.size), middle = vec2(view.corner) + half_size;
    float margin = (FURTHEST_FLIGHT + tw_water.lod.reach) / tw_pixel_width(view, 1.0);
    return all(lessThanEqual(abs(roughly.xy - middle * roughly.w), half_size * roughly.w + margin));
}

// `area` is what the puff hides in its prime, in square metres.
void draw_drops(Puff puff, vec3 centre, float area, float cell_size, uint hash) {
    // A drop is a short streak along its way, as a camera would catch it.
    const uint DROPS = 48, STREAK = 2;
    const float NEAREST = 1.0, FADING_IN = 0.125, MOMENT = 0.02;
    // No one drop may be a solid white speck.
    const float MOST_COVER = 0.1;
    // A puff's radius is in metres, cells and metres a second, and is wider than it is tall. Its drops lie from this share out.
    const vec3 RADIUS = vec3(0.1, 0.12, 0.5);
    const vec2 SHAPE = vec2(1.3, 0.75);
    const float INNERMOST = 0.3;

    TwView view = tw_water.view;
    vec3 projected = tw_project(view, centre);
    TwRay ray = tw_ray(view, projected.xy);
    float eye_depth = dot(centre - ray.origin, ray.direction) / dot(ray.direction, ray.direction);
    if (!tw_is_finite(eye_depth) || eye_depth <= NEAREST || is_hidden(projected, eye_depth)) return;

    float pixel = tw_pixel_width(view, eye_depth), lived = puff.age / LIFE;
    area *= tw_sat(lived / FADING_IN) * (1.0 - lived);
    // Spray is laid over what is fogged already, so fog thins it instead.
    area *= tw_fog_transmittance(tw_water.fog, ray.origin.y, centre.y, distance(ray.origin, centre));
    area *= tw_sat(tw_fog_volume_at(projected.xy, eye_depth).a);
    uint cover = uint(TW_SPRAY_UNIT * min(area / (float(DROPS * STREAK) * pixel * pixel), MOST_COVER));
    vec2 spread = SHAPE * dot(RADIUS, vec3(1.0, cell_size, puff.age)) / pixel;
    vec2 blur = normalize(tw_project(view, centre + MOMENT * (puff.velocity - vec3(0.0, FALL * puff.age, 0.0))).xy - projected.xy + 1e-4);
    for (uint drop = 0; drop < DROPS; drop++) {
        hash = tw_hash(hash + drop);
        vec3 scatter = three_units(hash);
        vec2 at = projected.xy + spread * (2.0 * scatter.xy - 1.0) * (INNERMOST + scatter.z);
        for (uint along = 0; along < STREAK; along++, at += blur) {
            ivec2 texel = ivec2(floor(at)) - view.corner;
            if (all(lessThan(uvec2(texel), uvec2(view.size)))) imageAtomicAdd(tw_spray, texel, cover);
        }
    }
}

void main() {
    // Each grid fades out from this share of its radius, and surf throws its spray up to this share of a period early.
    const float FADING_FROM = 0.7, EARLY = 0.07;
    uint ring = gl_GlobalInvocationID.z & 1u;
    float cell_size = puffs.cells[ring].z;
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    uint hash = tw_hash(tw_hash(cell + (ring == 0 ? puffs.first_cells.xy : puffs.first_cells.zw)) + gl_GlobalInvocationID.z);
    float clock = puffs.clock + tw_unit(hash);
    hash = tw_hash(hash + (clock < puffs.lives ? uint(clock) : 0u));
    vec3 random = three_units(tw_hash(hash));
    vec2 rest = puffs.cells[ring].xy + (vec2(cell) + three_units(hash).xy) * cell_size;
    vec2 fading = 1.0 - smoothstep(FADING_FROM, 1.0, length(rest - tw_water.lod.centre) / vec2(puffs.cells[0].w, puffs.cells[1].w));
    float share = ring == 0 ? fading.x : fading.y - fading.x;
    if (share <= 0.0 || !is_near_the_view(rest)) return;

    TwBody body = tw_zoned_sea(tw_surface_maps, tw_water.surface, rest);
    if (body.dry) return;
    TwSurf surf = tw_body_surf(tw_shore_maps, tw_water.surface.sea, body, rest);
    float period = tw_water.surface.sea.shore.period, since_face = fract(surf.age + EARLY * random.z) * period;
    Puff puff = surf.breaking > 0.0 && since_face < LIFE ? puff_of_surf(surf, since_face, random) : puff_of_wind(tw_turned_point(body.turns.zones.x, rest), surf, fract(clock) * LIFE, random);
    if (puff.strength <= 0.0) return;
    vec3 centre = vec3(rest.x, tw_water.surface.sea.level, rest.y) + displacement(long_layers(rest), rest);
    // It left the surf as that was then.
    if (surf.height + surf.run_up > 0.0) centre.y += tw_surf_height(surf, surf.age - puff.age / period, 0.0) - tw_surf_height(surf, surf.age, 0.0);
    centre += puff.age * (puff.velocity - vec3(0.0, 0.5 * FALL * puff.age, 0.0));
    draw_drops(puff, tw_bent(centre), puffs.cover * share * puff.strength * cell_size * cell_size, cell_size, hash);
}
