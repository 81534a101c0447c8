// What the host's later passes need to know of the water: its normal, its motion, and how far a
// temporal filter should distrust its history. Only pixels with water are written.
#include "inputs.glsl"

// How far the water at a point has come since the last frame.
vec3 travelled(Patch here, vec2 rest) {
    if (inland()) return guides.elapsed * vec3(body.velocity.x, dot(body.slope, body.velocity), body.velocity.y);
    vec2 point = here.position.xz, warp = tw_sea_warp(sea, point);
    float width = grid_filter_width(grid, point);
    vec3 moved = tw_sea_displacement(wave_maps, sea, rest, warp, width, here.surf.weights)
               - tw_sea_displacement(wave_maps, guides.sea_before, rest, warp, width, here.surf.weights);
    if (HAS_SHORE) {
        TwSurf before = tw_surf(shore_maps, guides.sea_before.shore, point - moved.xz);
        moved.y += tw_surf_height(here.surf, here.surf.age, SURF_FILTER * width) - tw_surf_height(before, before.age, SURF_FILTER * width);
    }
    return moved;
}

void write_guides(ivec2 pixel, TwRay ray, Crossing crossing, ScenePoint behind) {
    Patch here = patch_at(ray, crossing.eye_depth, crossing.water, MAY_BE_SUBMERGED && crossing.from_below);
    if (guides.wanted.x != 0) {
        // The mean square slope is GGX's alpha squared.
        imageStore(targets[0], pixel, vec4(mat3(guides.world_from_local) * here.normal, sqrt(sqrt(here.variance))));
    }
    if (guides.wanted.y != 0) {
        vec4 before = guides.last_pixel_from_local * vec4(here.position - travelled(here, here.position.xz - crossing.water.xz), 1.0);
        vec2 motion = before.xy / max(before.w, 1e-6) - (vec2(pixel) + 0.5 - guides.jitter);
        imageStore(targets[1], pixel, vec4(clamp(motion, -TW_HALF_MAX, TW_HALF_MAX), 0.0, 0.0));
    }
    if (guides.wanted.z != 0) {
        // Reflections, sparks and the bed all slide over the surface, and most where it is smooth or clear.
        float bed_shows = exp(-2.0 * medium().extinction.g * clamp(here.position.y - behind.position.y, 0.0, 1e4));
        imageStore(targets[2], pixel, vec4(0.2 + 0.4 * exp(-40.0 * here.variance) + 0.3 * bed_shows));
    }
}
