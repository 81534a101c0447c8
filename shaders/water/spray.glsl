// Throws spray from whitecaps and breaking surf, and adds up how much of each pixel it hides.
//
// It keeps no particles. A thread is one puff from one cell of the sea, and where its drops are
// follows from the time and a hash.
#include "inputs.glsl"

const uint DROPS = 48, STREAK = 2;
// Seconds; see Spray in Rust.
const float LIFE = 1.6;

vec3 three_units(uint hash) {
    return vec3(hash & 1023u, hash >> 10 & 1023u, hash >> 20 & 1023u) / 1024.0;
}

struct Puff {
    // 0 for none.
    float strength;
    float age;
    vec3 velocity;
};

Puff puff_from(vec2 rest, vec2 warp, TwSurf surf, float age, vec3 random) {
    float longest = textureLod(wave_maps, vec3(tw_cascade_uv(sea.cascades[0], 0, rest, warp), 4.0), 0.0).w;
    float shorter = textureLod(wave_maps, vec3(tw_cascade_uv(sea.cascades[1], 1, rest, warp), 5.0), 0.0).w;
    float torn = tw_smoothstep(0.55, 1.0, longest * (0.8 + shorter) + 0.55 * shorter) * look.spray.wind_share * surf.weights.x;
    float since_face = fract(surf.age + 0.07 * random.z) * sea.shore.period;
    if (HAS_SHORE && surf.breaking > 0.0 && since_face < LIFE) {
        float speed = sqrt(9.81 * surf.height);
        vec2 onward = normalize(surf.wave_vector + 1e-6) * speed * 0.9;
        float strength = 2.5 * surf.breaking * tw_sat(1.5 * surf.height - 0.2);
        return Puff(strength, since_face, vec3(onward.x, speed * (0.15 + 0.75 * random.x * random.x), onward.y));
    }
    vec2 blown = look.spray.wind * (0.15 + 0.35 * random.y);
    return Puff(torn, age, vec3(blown.x, sqrt(look.wave_height) * (0.5 + 1.5 * random.x * random.x), blown.y));
}

// The height of the waves that could hide a puff. The surface grids are still being filled.
float rough_height(vec2 point) {
    TwSurf surf = surf_at(point);
    vec2 warp = tw_sea_warp(sea, point);
    vec4 weights = surf.weights * vec4(1, 1, 0, 0);
    vec2 rest = point - tw_sea_displacement(wave_maps, sea, point, warp, 0.5, weights).xz;
    return tw_sea_displacement(wave_maps, sea, rest, warp, 0.5, weights).y + (HAS_SHORE ? tw_surf_height(surf, surf.age, 0.5) : 0.0);
}

// Whether the host's scene or a nearer wave stands in front of a point.
bool is_hidden(vec3 projected, float eye_depth) {
    // A puff just outside the view goes by the nearest pixel.
    ivec2 pixel = tw_clamp_pixel(view, ivec2(projected.xy));
    if (scene_point(pixel).eye_depth < eye_depth) return true;
    TwRay ray = tw_ray(view, vec2(pixel) + 0.5);
    for (float back = 0.0; back < 6.0; back++) {
        vec3 on_the_way = tw_along(ray, eye_depth * (1.0 - 0.02 * back * back));
        float height = on_the_way.y - sea.level + 0.1;
        if (height < grid.reach && height < rough_height(on_the_way.xz)) return true;
    }
    return false;
}

void throw_spray() {
    // Two grids of cells: fine ones near the eye, and coarse ones around them.
    uint ring = gl_GlobalInvocationID.z & 1u;
    float cell_size = look.spray.cells[ring].z;
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    uint hash = tw_hash(tw_hash(cell + look.spray.first_cells.xy * int(1u - ring) + look.spray.first_cells.zw * int(ring)) + gl_GlobalInvocationID.z);
    float clock = look.spray.clock + tw_unit(hash);
    hash = tw_hash(hash + (clock < look.spray.lives ? uint(clock) : 0u));
    vec3 place = three_units(hash), random = three_units(tw_hash(hash));
    vec2 rest = look.spray.cells[ring].xy + (vec2(cell) + place.xy) * cell_size;
    vec2 fading = 1.0 - smoothstep(0.7, 1.0, length(rest - grid.centre) / vec2(look.spray.cells[0].w, look.spray.cells[1].w));
    float share = ring == 0 ? fading.x : fading.y - fading.x;
    vec4 roughly = view.pixel_from_local * vec4(rest.x, sea.level, rest.y, 1.0);
    vec2 middle = vec2(view.corner) + 0.5 * vec2(view.size);
    float margin = (15.0 + grid.reach) / pixel_width(1.0);
    if (share <= 0.0 || any(greaterThan(abs(roughly.xy - middle * roughly.w), 0.5 * vec2(view.size) * roughly.w + margin))) return;

    vec2 warp = tw_sea_warp(sea, rest);
    TwSurf surf = surf_at(rest);
    Puff puff = puff_from(rest, warp, surf, fract(clock) * LIFE, random);
    if (puff.strength <= 0.0) return;
    vec3 centre = vec3(rest.x, sea.level, rest.y) + tw_sea_displacement(wave_maps, sea, rest, warp, 0.5, surf.weights * vec4(1, 1, 0, 0));
    if (HAS_SHORE) centre.y += tw_surf_height(surf, surf.age - puff.age / sea.shore.period, 0.0);
    // Air holds small drops up, so they fall at about half of g.
    centre += puff.age * (puff.velocity - vec3(0.0, 2.4 * puff.age, 0.0));

    vec3 projected = tw_project(view, centre);
    TwRay ray = tw_ray(view, projected.xy);
    float eye_depth = dot(centre - ray.origin, ray.direction) / dot(ray.direction, ray.direction);
    if (!(eye_depth > 1.0) || is_hidden(projected, eye_depth)) return;

    float pixel = pixel_width(eye_depth), lived = puff.age / LIFE;
    float area = look.spray.cover * share * puff.strength * cell_size * cell_size * tw_sat(8.0 * lived) * (1.0 - lived);
    // No one drop may be a solid white speck.
    uint cover = uint(SPRAY_UNIT * min(area / (float(DROPS * STREAK) * pixel * pixel), 0.1));
    vec2 spread = vec2(1.3, 0.75) * (0.1 + 0.12 * cell_size + 0.5 * puff.age) / pixel;
    // A drop is a short streak along its way, as a camera would catch it.
    vec2 blur = normalize(tw_project(view, centre + 0.02 * (puff.velocity - vec3(0.0, 4.8 * puff.age, 0.0))).xy - projected.xy + 1e-4);
    for (uint drop = 0; drop < DROPS; drop++) {
        hash = tw_hash(hash + drop);
        vec3 scatter = three_units(hash);
        vec2 at = projected.xy + spread * (2.0 * scatter.xy - 1.0) * (0.3 + scatter.z);
        for (uint along = 0; along < STREAK; along++, at += blur) {
            ivec2 texel = ivec2(floor(at)) - view.corner;
            if (all(lessThan(uvec2(texel), uvec2(view.size)))) imageAtomicAdd(spray, texel, cover);
        }
    }
}
