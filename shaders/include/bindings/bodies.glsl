// Where lakes, rivers and dry volumes are, and the body of water that a hit lies in.
#ifndef TW_BINDINGS_BODIES_GLSL
#define TW_BINDINGS_BODIES_GLSL
#include "rivers.glsl"
#include "shallows.glsl"
#include "../scene.glsl"

// Where a river lies this near to other water, the two are one.
const float TW_JOINING_GAP = 0.05;

#define TW_EACH_LAKE(lake) for (uint lake = TW_FIRST_LAKE; TW_COMPILED(TW_WITH_LAKES) && lake < TW_FIRST_LAKE + tw_water.bodies.lake_count; lake++)
#define TW_EACH_RIVER(river) for (uint river = TW_FIRST_RIVER; TW_COMPILED(TW_WITH_RIVERS) && river < TW_FIRST_RIVER + tw_water.bodies.river_count; river++)

bool tw_is_river(uint body) {
    return TW_COMPILED(TW_WITH_RIVERS) && body >= TW_FIRST_RIVER;
}

bool tw_within(vec4 bounds, vec2 point) {
    return all(greaterThanEqual(vec4(point, bounds.zw), vec4(bounds.xy, point)));
}

// A line from the point crosses the outline an odd number of times.
bool tw_in_lake(uint lake, vec2 point) {
    if (!tw_within(TW_INLAND(lake).bounds, point)) return false;
    bool inside = false;
    for (uint i = 0; i < TW_INLAND(lake).size.x; i++) {
        vec4 side = uintBitsToFloat(tw_borders[TW_INLAND(lake).first + i]) - point.xyxy;
        inside = inside != ((side.y > 0.0) != (side.w > 0.0) && (side.x * side.w > side.y * side.z) == (side.w > side.y));
    }
    return inside;
}

// Where a ray leaves the dry volumes and zones that it is in at an eye depth, or gets past `far`. Outside them, that
// same depth.
float tw_leave_dry_volumes(TwRay ray, float eye_depth, float far) {
    for (uint i = 0; TW_COMPILED(TW_WITH_DRY_VOLUMES) && i < tw_water.bodies.dry_count; i++) {
        vec3 point = tw_along(ray, eye_depth), offset = point - tw_water.bodies.dry[i].sphere.xyz;
        if (dot(offset, offset) > tw_square(tw_water.bodies.dry[i].sphere.w)) continue;
        float ahead = TW_NOTHING;
        for (uint face = 0; face < tw_water.bodies.dry[i].count; face++) {
            vec4 plane = uintBitsToFloat(tw_borders[tw_water.bodies.dry[i].first + face]);
            float outside = dot(plane, vec4(point, 1.0)), leaving = dot(plane.xyz, ray.direction);
            ahead = outside > 0.0 ? 0.0 : leaving > 0.0 ? min(ahead, -outside / leaving) : ahead;
        }
        eye_depth += ahead;
    }
    vec3 drop = vec3(0.0, tw_planet_drop(TW_CURVATURE, tw_along(ray, eye_depth).xz), 0.0);
    return tw_leave_dry_zones(tw_water.surface.zones, ray.origin + drop, ray.direction, eye_depth, far);
}

// A ray that starts in a dry volume starts again where it leaves.
void tw_start_outside_dry_volumes(inout TwPixel pixel) {
    if (TW_HAS(TW_WITH_SUBMERSION)) pixel.near = min(tw_leave_dry_volumes(pixel.ray, pixel.near, pixel.far), pixel.far);
}

// Finds whether a ray starts in a lake or a river. If so, it has met no surface yet.
void tw_immerse_inland(vec3 start, float far, inout TwHit hit) {
    // The meniscus is no wider than this.
    const float NEAR = 0.01;
    uint immersed_in = 0;
    TW_EACH_LAKE(lake) {
        float gap = start.y - TW_INLAND(lake).high;
        if (gap >= NEAR || -gap >= TW_INLAND(lake).depth || !tw_in_lake(lake, start.xz)) continue;
        hit.clearance = min(hit.clearance, abs(gap));
        if (gap < 0.0) immersed_in = lake;
    }
    TW_EACH_RIVER(river) {
        if (hit.from_below || immersed_in != 0 || start.y >= TW_INLAND(river).high + NEAR || !tw_within(TW_INLAND(river).bounds, start.xz)) continue;
        TwRiverPoint there = tw_river_at(river, start.xz);
        if (there.dryness > 0.0) continue;
        float gap = start.y - there.height;
        hit.clearance = min(hit.clearance, abs(gap));
        if (gap < 0.0 && -gap < TW_INLAND(river).depth) immersed_in = river;
    }
    if (immersed_in != 0) hit = TwHit(false, true, far, hit.clearance, vec3(0.0), immersed_in, 0u, 0.0, true);
}

// From 1 where a river's surface meets another's to 0 where they are parted by TW_JOINING_GAP.
float tw_joining(float gap) {
    return tw_sat(2.0 - 2.0 * abs(gap) / TW_JOINING_GAP);
}

// A body by its number, as if it did not flow.
TwBody tw_still_body(uint number) {
    TwBody body = tw_plain_sea(tw_water.surface.sea.level);
    body.medium = tw_water.material.medium;
    body.dye = tw_water.material.dye;
    if (TW_COMPILED(TW_WITH_LAKES | TW_WITH_RIVERS) && number != 0) {
        body = TwBody(true, false, TW_INLAND(number).high, TW_INLAND(number).medium, TW_INLAND(number).dye, vec4(0.0, 0.0, TW_INLAND(number).waves), TW_INLAND(number).shore_foam, body.flow, 0.0, false, TW_UNTURNED, body.shallow);
    }
    return body;
}

// A river's share of the water at a hit that is this far from its edge.
float tw_river_share(TwHit hit, float dryness) {
    // It fades in over this many metres of the water that it runs into.
    const float MOUTH = 5.0;
    return 1.0 - hit.joining * (1.0 - tw_smoothstep(0.0, MOUTH, -dryness));
}

void tw_add_river(TwPixel pixel, TwHit hit, vec2 point, inout TwBody body) {
    TwRiverPoint river = tw_river_at(hit.body, point);
    body.level = hit.from_below ? tw_river_at(hit.body, tw_along(pixel.ray, pixel.near).xz).height : river.height;
    body.weights.zw = tw_churned(tw_water.surface.sea, body.weights.zw, river.velocity, river.foam);

    float own = tw_river_share(hit, river.dryness);
    if (own < 1.0) body.weights = mix(tw_plain_body_surf(tw_shore_maps, tw_water.surface.sea, tw_still_body(hit.joined), point).weights, body.weights, own);
    body.flow = TwFlow(own * river.velocity, own * river.slope, own * river.foam, 0.0, 1.0);
    body.flowing = true;
}

// The hit, or else the ground that the pixel shows.
vec3 tw_zoned_point(TwPixel pixel, TwHit hit) {
    return tw_unbent(tw_along(pixel.ray, hit.eye_depth == TW_NOTHING ? pixel.near : hit.eye_depth));
}

// The zones there. Under water, the level is that at the lens.
void tw_add_zones(TwPixel pixel, TwHit hit, inout TwBody body) {
    if (!tw_has_zones(tw_water.surface.zones)) return;
    // Ground is only wetted as high as the waves reach.
    float over_the_sea = tw_behind(tw_water.view, pixel).position.y - tw_water.surface.sea.level;
    bool is_clear = !hit.found && !hit.from_below && (hit.eye_depth == TW_NOTHING || over_the_sea > tw_water.lod.reach);
    if (is_clear) return;
    float level = body.level;
    tw_add_zones(tw_water.surface.zones, tw_water.surface.sea, tw_zoned_point(pixel, hit), body);
    if (hit.from_below) body.level = level + (body.inland ? 0.0 : tw_zoned(tw_water.surface.zones, tw_along(pixel.ray, pixel.near).xz).level);
}

// The shallow water at the hit. Under water, the level is that at the lens.
void tw_add_shallows(TwPixel pixel, TwHit hit, vec2 point, inout TwBody body) {
    if (!tw_has_shallows(tw_water.surface.shallow_water) || hit.body != 0 || !hit.found && !hit.from_below) return;
    float level = body.level;
    tw_add_shallows(tw_shallow_maps, tw_water.surface.shallow_water, tw_water.surface.sea, point, body);
    if (!hit.from_below) return;
    TwShallowPoint lens = tw_shallows_at(tw_along(pixel.ray, pixel.near).xz);
    body.level = mix(level, tw_water.surface.sea.level + lens.height, lens.presence);
}

// All that shapes the water at a hit. Its medium and dye are not yet mixed with any other.
TwBody tw_bare_body(TwPixel pixel, TwHit hit) {
    // Each place keeps its own time, so that the whole river never changes copies at once. It varies over tens of
    // metres: any faster, and it would stretch the patterns and change their speed.
    const float CLOCK_SPREAD = 0.5, CLOCK_SCALE = 3.0, CLOCK_LEVEL = 4.0;

    TwBody body = tw_still_body(hit.body);
    vec2 point = tw_along(pixel.ray, hit.found ? hit.eye_depth : pixel.near).xz;
    if (tw_is_river(hit.body)) tw_add_river(pixel, hit, point, body);
    tw_add_zones(pixel, hit, body);
    tw_add_shallows(pixel, hit, point, body);
    if (!body.flowing) return body;
    float lead = tw_pattern_at(tw_foam_texture, CLOCK_SCALE * tw_pattern_uv(tw_water.material.patterns, TW_GUSTS, point), CLOCK_LEVEL).broad;
    body.flow.clock = tw_water.bodies.clock + CLOCK_SPREAD * lead;
    body.flow.cycles = tw_water.bodies.cycles;
    return body;
}

// Its medium and dye: under water, those at the lens. They come last, or sampling would hold 14 more registers.
void tw_add_medium(TwPixel pixel, TwHit hit, inout TwBody body) {
    TwBody own = tw_still_body(hit.body);
    body.medium = own.medium;
    body.dye = own.dye;
    if (!hit.found && !hit.from_below) return;
    if (tw_is_river(hit.body) && hit.joining > 0.0) {
        float share = tw_river_share(hit, tw_river_at(hit.body, tw_along(pixel.ray, hit.eye_depth).xz).dryness);
        TwBody other = tw_still_body(hit.joined);
        body.medium = tw_mix_media(other.medium, body.medium, share);
        body.dye = tw_mix_dyes(other.dye, body.dye, share);
    }
    if (TW_ZONE_MEDIA) tw_zoned(tw_water.surface.zones, hit.from_below ? tw_along(pixel.ray, pixel.near) : tw_zoned_point(pixel, hit), body.medium, body.dye);
}

TwBody tw_body(TwPixel pixel, TwHit hit) {
    TwBody body = tw_bare_body(pixel, hit);
    tw_add_medium(pixel, hit, body);
    return body;
}

#endif
