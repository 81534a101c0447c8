// Waves in the shallows. `maps` is Waves::shore_maps(), and `shore` is part of TwSea.
//
// The maps are a pool of slots, each holding one tile of the shore, with nodes on both of its borders.
// - A slot's layer 0 holds (the ground's height over the mean level, three harmonics of its shelter by direction).
// - Its other layers hold a map of half that resolution for each of eight directions that waves travel in: (how many
//   radians a crest lags behind a plane wave, the gradient of that, the highest ground that it has lately crossed).
// - The first slot holds the page table, a hash table of (slot, the tile's x and z, the least presence in the tile).
//   Beside that, each slot has 2x2 texels for the quarters of its tile, with the presence (in the middle, at the
//   border along x, at that along z, in the corner).
#ifndef TW_SHORE_GLSL
#define TW_SHORE_GLSL
#extension GL_EXT_control_flow_attributes : require
#include "breaker.glsl"

// A wave breaks when it is this share of the depth high (McCowan 1894).
const float TW_BREAKING = 0.78;
// The sets of taller waves repeat after this many.
const float TW_WAVES_IN_A_SET = 8.0;
// The shore's effect fades out over this share of its one map, or of a tile beside a missing one.
const float TW_SHORE_RIM = 0.08;
// The spacings along a tile's side.
const float TW_SHORE_TILE_TEXELS = 128.0;
// The page table's side, and the step from a page that is taken to the next.
const int TW_SHORE_PAGES = 64, TW_SHORE_PAGE_STEP = 2391;
// A slot's number is its column, plus its row times this.
const int TW_SHORE_SLOTS_A_ROW = 32;
// A tile that fades out sinks by this many metres, so that its bed goes out of sight.
const float TW_FADED_DEPTH = 40.0;
// Waves on the beach itself travel as they would over this depth.
const float TW_THINNEST_WATER = 0.3;
// Refraction and the local wind leave this share of the height even in the deepest lee.
const float TW_LEAST_EXPOSURE = 0.22;
// No swash reaches a hollow behind ground that is this many metres higher than it, and than the sea.
const float TW_HOLLOW_START = 0.3, TW_HOLLOW_END = 1.0;
// Ground more than this many metres above the sea counts as such a hollow, so that the surf ends under the land.
const float TW_HIGHEST_BEACH = 3.0;
// Two trains that cross keep their height until their sum falls to this share of it.
const float TW_CANCELLING = 0.4;
// The depth times the deep wavenumber up to which the series for the group speed holds. No surf is deeper.
const float TW_DEEPEST_SHOALING = 1.6;

// A name that ends in a digit is of the cascade with that index.
// By this share of `handover_depth` the surf has taken all the variance of cascade 0, and a share of the next one's.
const float TW_HANDOVER_END = 0.3, TW_HANDED_OVER_1 = 0.5;
// The local wind raises short waves again in a lee, so no shelter takes this share of them.
const float TW_UNSHELTERED_1 = 0.25, TW_UNSHELTERED_2 = 0.55;
// Short waves reach the waterline: they count the water this many metres deeper, and keep at least this weight.
const float TW_EXTRA_DEPTH_2 = 0.1, TW_LEAST_WEIGHT_2 = 0.12;

// Two beats group the waves into sets. Each swings their height by a share, and shifts along x and z in radians a metre.
const float TW_SLOW_BEAT = 0.3, TW_SLOW_BEAT_X = 0.017, TW_SLOW_BEAT_Z = -0.021;
const float TW_FAST_BEAT = 0.25, TW_FAST_BEAT_X = 0.037, TW_FAST_BEAT_Z = 0.031;
// The fast one turns this many times in a set, and its shift is a sine of this many radians.
const float TW_FAST_BEATS_A_SET = 3.0, TW_FAST_BEAT_MEANDER = 2.0;

// Water shallower than this, in metres, is the beach.
const float TW_LEAST_SURF_DEPTH = 0.01;
// A wave starts to steepen at this share of its breaking height. Once broken, its face takes this share of a period.
const float TW_STEEPENING_START = 0.15, TW_BORE_FACE = 0.09;
// In periods since a face arrived: when the swash has run up, and when it starts to drain.
const float TW_UPRUSH_END = 0.25, TW_BACKWASH_START = 0.2;
// The share of the run-up by which the swash drains below the still level.
const float TW_RUN_DOWN = 0.15;
// The Iribarren numbers about which waves start to plunge and to surge, and the share either side over which they change.
const float TW_PLUNGING = 0.5, TW_SURGING = 3.3, TW_KIND_BLEND = 0.15;
// In periods, either way, for the surf's slope by central differences.
const float TW_SURF_SLOPE_STEP = 0.01;
// The same in heights, on a plunging wave.
const float TW_FACE_SLOPE_STEP = 0.03;

// Waves of one period and direction.
struct TwSurfTrain {
    // The phase in time over TW_WAVES_IN_A_SET, and the phases of the two beats that group the waves into sets.
    vec3 clocks;
    // The phase in space at the origin, over TW_WAVES_IN_A_SET.
    float phase;
    // In deep water.
    vec2 wave_vector;
    // The first texel and the layer of its direction's map in a slot.
    vec2 corner;
    float layer;
    // Its delays over those in the maps.
    float delay_scale;
};

struct TwShore {
    // Where the origin lies in the shore's bounds, from 0 to 1, and the change of that a metre.
    vec4 mapping;
    // The greatest weight of each cascade in a metre of water.
    vec4 depth_limits;
    // The second runs only in a change of weather.
    TwSurfTrain first;
    TwSurfTrain second;
    // The origin's tile, and its place in that.
    vec2 tile;
    vec2 place;
    // A texel's size in the maps.
    vec2 texel;
    // The trains' mean direction.
    vec2 heading;
    float tiles_a_metre;
    float second_share;
    // The level, over the mean level.
    float tide;
    // From trough to crest, in open water.
    float height;
    float run_up;
    float irregularity;
    // Where the water is this deep, the handover to surf begins.
    float handover_depth;
    float period;
    float deep_wavenumber;
    // The group speed in open water, over that in deep water.
    float open_speed;
    // The phase at the origin of the fast beat's meander.
    float meander;
    // The origin, wrapped to TW_BILLOWS_REPEAT.
    vec2 billows_origin;
};

// The shore at one point and time.
struct TwSurf {
    // Of the still water; negative on land.
    float depth;
    // What is left of each cascade.
    vec4 weights;
    vec2 wave_vector;
    // The part of a period since the last crest passed.
    float age;
    // From trough to crest.
    float height;
    // 0 for a sine, and 1 for a wall of broken water.
    float steepness;
    // How high this wave will run up the beach.
    float run_up;
    // How much of the crest is white.
    float breaking;
    // Its height had it not broken, and the least depth that it has lately crossed.
    float unbroken;
    float shallowest;
    // breaking.glsl fills in the rest.
    TwBreaker breaker;
    // From 0 to 1: how far the water here is a tumbling mass.
    float roller;
};

TwSurf tw_open_water() {
    return TwSurf(1e4, vec4(1.0), vec2(0.0), 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1e4, TW_NO_BREAKER, 0.0);
}

// Where a point lies in the maps.
struct TwShoreSite {
    // The first texel of its tile's slot, and its place in the tile from 0 to 1.
    vec2 slot;
    vec2 place;
    // From 0 to 1: how far the tile has faded in there, and how far inside the shore's bounds it is as well.
    float presence;
    float inside;
};

TwShoreSite tw_shore_site(sampler2DArray maps, TwShore shore, vec2 point) {
    const int PAGES = TW_SHORE_PAGES * TW_SHORE_PAGES;
    vec2 from_middle = abs(shore.mapping.xy + shore.mapping.zw * point - 0.5);
    float bounded = tw_smoothstep(0.0, TW_SHORE_RIM, 0.5 - max(from_middle.x, from_middle.y));
    vec2 tiles = shore.place + shore.tiles_a_metre * point, tile = shore.tile + floor(tiles);
    TwShoreSite site = TwShoreSite(vec2(0.0), tiles - floor(tiles), 0.0, 0.0);
    if (bounded == 0.0) return site;

    // The first page is the right one unless the shore is over TW_SHORE_PAGES tiles across.
    uint home = uint(int(tile.x) + TW_SHORE_PAGES * int(tile.y));
    vec4 page;
    for (uint probe = 0u; probe < PAGES / 4; probe++) {
        uint index = (home + probe * TW_SHORE_PAGE_STEP) % PAGES;
        page = texelFetch(maps, ivec3(index % TW_SHORE_PAGES, index / TW_SHORE_PAGES, 0), 0);
        if (page.x == 0.0 || page.yz == tile) break;
    }
    if (page.x == 0.0) return site;
    ivec2 slot = ivec2(uint(page.x) % TW_SHORE_SLOTS_A_ROW, uint(page.x) / TW_SHORE_SLOTS_A_ROW);
    site.slot = vec2(slot) * (TW_SHORE_TILE_TEXELS + 2.0);
    site.presence = 1.0;
    if (page.w < 1.0) {
        vec4 presences = texelFetch(maps, ivec3(2 * slot + ivec2(step(0.5, site.place)) + ivec2(TW_SHORE_PAGES, 0), 0), 0);
        vec2 inward = smoothstep(0.0, TW_SHORE_RIM, 0.5 - abs(site.place - 0.5));
        vec2 rows = mix(presences.wy, presences.zx, inward.x);
        site.presence = mix(rows.x, rows.y, inward.y);
    }
    site.inside = site.presence * bounded;
    return site;
}

vec4 tw_shore_ground(sampler2DArray maps, TwShore shore, TwShoreSite site) {
    return textureLod(maps, vec3((site.slot + 0.5 + TW_SHORE_TILE_TEXELS * site.place) * shore.texel, 0.0), 0.0);
}

// Whether the shore has ground above the still water at a point.
bool tw_is_ashore(sampler2DArray maps, TwShore shore, vec2 point) {
    TwShoreSite site = tw_shore_site(maps, shore, point);
    return site.inside > 0.0 && tw_shore_ground(maps, shore, site).x > shore.tide;
}

// A train at one point.
struct TwTrainPoint {
    vec2 wave_vector;
    // The highest ground that it has lately crossed, over the mean level.
    float sill;
    // In radians since a crest passed.
    float phase;
    // The share by which its sets raise it.
    float sets;
};

// Without `is_timed`, the phase and the sets are left out.
TwTrainPoint tw_train_point(sampler2DArray maps, TwShore shore, TwSurfTrain train, TwShoreSite site, vec2 point, bool is_timed) {
    const float SPACINGS = 0.5 * TW_SHORE_TILE_TEXELS;
    vec2 node = SPACINGS * site.place, corner = site.slot + train.corner;
    vec4 mapped = textureLod(maps, vec3((corner + node + 0.5) * shore.texel, train.layer), 0.0);
    TwTrainPoint arrival = TwTrainPoint(train.wave_vector + train.delay_scale * mapped.yz, mapped.w, 0.0, 0.0);
    if (!is_timed) return arrival;

    // A sampler may round its result to a half float, which would cut a breaker's face into steps.
    vec2 first = min(floor(node), SPACINGS - 1.0), blend = node - first;
    vec4 delays = textureGather(maps, vec3((corner + first + 1.0) * shore.texel, train.layer));
    vec2 rows = mix(delays.wx, delays.zy, blend.x);
    float in_set = train.phase + (dot(train.wave_vector, point) + train.delay_scale * mix(rows.x, rows.y, blend.y)) / TW_WAVES_IN_A_SET;
    arrival.phase = (train.clocks.x - in_set) * TW_WAVES_IN_A_SET;
    float meander = TW_FAST_BEAT_MEANDER * sin(shore.meander + dot(point, vec2(TW_FAST_BEAT_X, TW_FAST_BEAT_Z)));
    arrival.sets = TW_SLOW_BEAT * sin(in_set - train.clocks.y + dot(point, vec2(TW_SLOW_BEAT_X, TW_SLOW_BEAT_Z)))
                 + TW_FAST_BEAT * sin(TW_FAST_BEATS_A_SET * in_set - train.clocks.z + meander);
    return arrival;
}

// How many times taller waves from open water stand at a depth, by a series for the group speed that is within 1%.
float tw_shoaling(TwShore shore, float depth) {
    float deep = min(shore.deep_wavenumber * max(depth, TW_THINNEST_WATER), TW_DEEPEST_SHOALING);
    return sqrt(shore.open_speed * inversesqrt(deep) / (2.0 - deep + (7.0 / 36.0) * deep * deep));
}

TwSurf tw_surf(sampler2DArray maps, TwShore shore, vec2 point) {
    const float UNSHELTERED_3 = 0.75, EXTRA_DEPTH_3 = 0.05, LEAST_WEIGHT_3 = 0.25;
    // A crest starts to whiten at this share of its breaking height, and is wholly white only if it is this many metres high.
    const float WHITENING_START = 0.8, WHITE_HEIGHT = 0.25;

    TwSurf surf = tw_open_water();
    TwShoreSite site = tw_shore_site(maps, shore, point);
    if (site.inside == 0.0) return surf;
    vec4 ground = tw_shore_ground(maps, shore, site);
    float depth = shore.tide - ground.x;
    bool has_surf = depth < max(shore.handover_depth, shore.height);
    TwTrainPoint arrival = tw_train_point(maps, shore, shore.first, site, point, has_surf);
    float strength = site.inside;
    if (shore.second_share > 0.0) {
        // The two add as sines do, into one with a phase between theirs.
        TwTrainPoint second = tw_train_point(maps, shore, shore.second, site, point, has_surf);
        float share = shore.second_share, lead = TW_TAU * (fract((second.phase - arrival.phase) / TW_TAU + 0.5) - 0.5);
        vec2 sum = mix(vec2(1.0, 0.0), vec2(cos(lead), sin(lead)), share);
        strength *= min(length(sum) / TW_CANCELLING, 1.0);
        // The tiny offset keeps atan defined where they cancel.
        arrival = TwTrainPoint(mix(arrival.wave_vector, second.wave_vector, share), mix(arrival.sill, second.sill, share),
                            arrival.phase + atan(sum.y, sum.x + 1e-6), mix(arrival.sets, second.sets, share));
    }

    float exposure = sqrt(mix(TW_LEAST_EXPOSURE * TW_LEAST_EXPOSURE, 1.0, tw_sat(ground.y + dot(ground.zw, shore.heading))));
    float shallowest = max(min(depth, shore.tide - arrival.sill), 0.0);
    float handed_over = 1.0 - tw_smoothstep(TW_HANDOVER_END, 1.0, depth / shore.handover_depth);
    vec4 kept = sqrt(vec4(1.0 - handed_over, 1.0 - TW_HANDED_OVER_1 * handed_over, 1.0, 1.0));
    kept *= vec4(exposure, mix(exposure, 1.0, TW_UNSHELTERED_1), mix(exposure, 1.0, TW_UNSHELTERED_2), mix(exposure, 1.0, UNSHELTERED_3));
    // The depth limits every cascade's height.
    vec4 limits = shore.depth_limits * vec4(shallowest, shallowest, depth + TW_EXTRA_DEPTH_2, depth + EXTRA_DEPTH_3);
    surf.weights = mix(vec4(1.0), min(kept, max(limits, vec4(0.0, 0.0, TW_LEAST_WEIGHT_2, LEAST_WEIGHT_3))), site.inside);
    surf.depth = depth + TW_FADED_DEPTH * tw_square(1.0 - site.presence);
    surf.wave_vector = arrival.wave_vector;
    if (!has_surf) return surf;

    surf.age = fract(arrival.phase / TW_TAU);
    float reached = 1.0 - tw_smoothstep(TW_HOLLOW_START, TW_HOLLOW_END, arrival.sill - clamp(ground.x, shore.tide, shore.tide + TW_HIGHEST_BEACH));
    strength *= reached * exposure * (1.0 + shore.irregularity * arrival.sets);
    float unbroken = shore.height * strength * tw_shoaling(shore, depth) * sqrt(handed_over);
    // A broken wave's height does not depend on its strength, so a tile's fade scales the cap too.
    surf.height = min(unbroken, TW_BREAKING * shallowest * site.presence);
    surf.unbroken = unbroken * site.presence;
    surf.shallowest = shallowest;
    float nearness = surf.height / (TW_BREAKING * max(depth, TW_LEAST_SURF_DEPTH));
    surf.steepness = tw_smoothstep(TW_STEEPENING_START, 1.0, nearness);
    surf.breaking = (depth < TW_LEAST_SURF_DEPTH ? 1.0 : tw_smoothstep(WHITENING_START, 1.0, nearness)) * tw_sat((1.0 / WHITE_HEIGHT) * unbroken);
    surf.run_up = shore.run_up * strength * (1.0 - tw_smoothstep(0.0, 1.0, depth / (shore.height + 1e-6)));
    return surf;
}

float tw_surf_wavelength(TwSurf surf) {
    return TW_TAU * inversesqrt(dot(surf.wave_vector, surf.wave_vector) + 1e-12);
}

vec2 tw_surf_heading(TwSurf surf) {
    return surf.wave_vector * (tw_surf_wavelength(surf) / TW_TAU);
}

// 1 about a crest, and 0 half way to the next.
float tw_clear_of_neighbours(float age) {
    const float CLEAR_FROM = 0.02, CLEAR_BY = 0.2;
    return tw_smoothstep(CLEAR_FROM, CLEAR_BY, abs(age - 0.5));
}

// The surf's height over the still level, `age` into a period. Nothing is sharper than `filter_width`.
float tw_surf_height(TwSurf surf, float age, float filter_width) {
    float blur = filter_width * length(surf.wave_vector) / TW_PI;
    // The share of the period that the face takes, and then the distance from the crest.
    float face = clamp(mix(0.5, TW_BORE_FACE, surf.steepness), min(blur, 0.5), 0.5);
    float later = age - surf.age;
    age = fract(age);
    float from_crest = age < 1.0 - face ? age / (1.0 - face) : (1.0 - age) / face;
    float hump = 0.5 + 0.5 * cos(TW_PI * from_crest);
    // A steep wave has a narrow crest and a long flat trough. Both shapes average to zero.
    float shape = mix(hump - 0.5, hump * hump * hump - 5.0 / 16.0, surf.steepness);
    // The swash runs up quickly as the wave arrives, and drains slowly.
    float since_face = fract(age + TW_BORE_FACE);
    float swash = tw_smoothstep(0.0, TW_UPRUSH_END, since_face) * (1.0 - tw_smoothstep(TW_BACKWASH_START, 1.0, since_face));
    float height = surf.height * shape + surf.run_up * (swash - TW_RUN_DOWN);
    TwBreaker breaker = surf.breaker;
    if (breaker.share > 0.0) {
        float ahead = (breaker.ahead - later * tw_surf_wavelength(surf)) / breaker.size;
        // A plunging wave's face takes the place of that one, and its back is raised to meet it.
        float replaced = ahead > 0.0 ? shape + mix(0.5, 5.0 / 16.0, surf.steepness) : tw_bump(ahead / TW_BACK);
        float plunging = breaker.height * tw_breaker_face(ahead, breaker.stage, breaker.roundness) - surf.height * replaced;
        height += breaker.share * tw_sat(2.0 - 2.0 * filter_width / breaker.size) * tw_clear_of_neighbours(age) * plunging;
    }
    return height * tw_sat(2.0 - 2.0 * blur);
}

// That of the nearest crest.
float tw_crest_height(TwSurf surf, float filter_width) {
    return tw_surf_height(surf, round(surf.age) - TW_SUMMIT * surf.breaker.size / tw_surf_wavelength(surf), filter_width);
}

vec2 tw_surf_slope(TwSurf surf, float filter_width) {
    float nudge = mix(TW_SURF_SLOPE_STEP, min(TW_FACE_SLOPE_STEP * surf.breaker.size / tw_surf_wavelength(surf), TW_SURF_SLOPE_STEP), surf.breaker.share);
    float rise = 0.0;
    [[dont_unroll]] for (float side = -1.0; side < 2.0; side += 2.0) rise -= side * tw_surf_height(surf, surf.age + side * nudge, filter_width);
    return surf.wave_vector * (rise / (2.0 * nudge * TW_TAU));
}

// How dense the foam is: solid on a broken face, and thinning behind it. `lumps` is fine noise about
// 0, which tears the front, and `patches` is broad noise from 0 to 1.
float tw_surf_foam(TwSurf surf, float lumps, float patches) {
    const float CONTRAST = 0.3;
    // In periods: as a wave starts to break, the white spills this far from its crest down its face.
    const float LEAST_SPILL = 0.008, SPILL = 0.06, SPILL_OF_LUMPS = 0.035;
    // Fresh foam sets in, and stays solid behind the crest, for these shares of a period. Then it decays, slower in a patch.
    const float FRESH_DENSITY = 1.45, ONSET = 0.012, SOLID = 0.015, DECAY = 13.0, SLOWING_OF_PATCHES = 9.0;
    // What it leaves is denser by a share for the first part of a period. The rates are a period.
    const float RESIDUE = 0.06, RESIDUE_OF_PATCHES = 0.3, YOUNG_RESIDUE = 0.6, RESIDUE_FADING = 1.5, RESIDUE_RISING = 30.0;

    float breaking = tw_sat(surf.breaking * (1.0 + CONTRAST + lumps) - CONTRAST * (1.0 - surf.breaking));
    float spill = LEAST_SPILL + breaking * (SPILL + SPILL_OF_LUMPS * lumps);
    float since = fract(surf.age + spill);
    float fresh = tw_smoothstep(0.0, ONSET, since) * exp(-(DECAY - SLOWING_OF_PATCHES * patches) * max(since - spill - SOLID, 0.0));
    float left_behind = (RESIDUE + RESIDUE_OF_PATCHES * patches * patches)
                      * (1.0 + YOUNG_RESIDUE * tw_sat(1.0 - RESIDUE_FADING * since) * tw_sat(RESIDUE_RISING * since));
    return breaking * mix(left_behind, FRESH_DENSITY, fresh);
}

// How wet the ground is at a height over the still level: 1 where the swash has just left it.
float tw_wetness(TwSurf surf, float height) {
    // In shares of the swash's range: where damp ground gives way to dry, and where the film of water ends.
    const vec2 DAMP_EDGE = vec2(0.9, 1.45), FILM_EDGE = vec2(0.85, 1.0);
    // The film drains at this rate a period, and leaves the ground this wet.
    const float DRAINING = 3.0, DAMPNESS = 0.55;
    float share = height / max(surf.run_up, 1e-4) + TW_RUN_DOWN;
    float damp = 1.0 - tw_smoothstep(DAMP_EDGE.x, DAMP_EDGE.y, share);
    float uncovered_at = 1.0 - (1.0 - TW_BACKWASH_START) * tw_sat(share);
    float since = fract(surf.age + TW_BORE_FACE - uncovered_at);
    return damp * mix(DAMPNESS, 1.0, exp(-DRAINING * since) * (1.0 - tw_smoothstep(FILM_EDGE.x, FILM_EDGE.y, share)));
}

#endif
