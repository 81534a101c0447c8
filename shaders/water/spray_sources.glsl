// What each kind of white water throws from a cell. Each cover is for a square metre of it, and each origin is from the
// cell's surface until puff_of places it.

// A puff of a plume about this many metres high. A cell that is wider than a puff has one as broad as itself.
Puff plume_puff(Cell cell, float height, vec3 velocity, float age, float life, float cover, float mist, uint hash) {
    // Of the plume's height: the radius of drops and of mist. A puff is at least a share of its cell, up to a share of that height.
    const vec2 RADIUS = vec2(0.2, 0.45);
    const float OF_A_CELL = 0.9, TALLEST = 0.9, BREADTH = 1.5;
    // Mist hides less than white water does.
    const float COVER_OF_MIST = 0.55;
    float radius = max(height * mix(RADIUS.x, RADIUS.y, mist * mist), min(OF_A_CELL * cell.size, TALLEST * height));
    if (age >= life) cover = 0.0;
    return Puff(vec3(0.0), velocity, vec3(0.0), age, life, radius, BREADTH * cell.size, cover * mix(1.0, COVER_OF_MIST, mist * mist), mist, 0.0, hash);
}

#include "spray_breakers.glsl"

// The seconds since a wave's face passed a cell. Its puffs leave at random, from the foot of the face to the crest.
float since_face(TwSurf surf, float random) {
    const float EARLIEST = 0.06;
    return fract(surf.age + EARLIEST * random) * tw_water.surface.sea.shore.period;
}

// Thrown up and forwards by a broken wave's face.
Puff puff_of_bore(Cell cell, TwSurf surf) {
    // Shares of the speed of a fall from the crest: onward, from the least to the most upward, and any way.
    const float ONWARD = 1.0, SPREAD = 0.22;
    const vec2 UPWARD = vec2(0.35, 1.5);
    // Waves throw nothing under the first height, in metres, and all that they can from the second.
    const vec2 HEIGHTS = vec2(0.15, 0.9);
    // A puff lives for this many times the root of that height in metres.
    const float COVER = 0.28, LIFE_A_HEIGHT = 1.1, MOST_MIST = 0.65;
    vec4 random = randoms(cell.hash, 0);
    float speed = sqrt(TW_GRAVITY * surf.height), age = since_face(surf, random.z), life = LIFE_A_HEIGHT * sqrt(surf.height) + 1e-3;
    vec3 velocity = speed * (vec3(ONWARD * tw_surf_heading(surf), mix(UPWARD.x, UPWARD.y, random.x * cell.vigour)).xzy + SPREAD * scatter(cell.hash, 1));
    float cover = COVER * tw_square(surf.breaking) * smoothstep(HEIGHTS.x, HEIGHTS.y, surf.height);
    Puff puff = plume_puff(cell, surf.height, velocity, age, life, cover, MOST_MIST * random.y, cell.hash);
    puff.motion = vec3(speed * ONWARD * tw_surf_heading(surf), 0.0).xzy;
    // It left the surf as that was then.
    puff.origin.y = tw_surf_height(surf, surf.age - age / tw_water.surface.sea.shore.period, 0.0) - tw_surf_height(surf, surf.age, 0.0);
    return puff;
}

// Thrown up where water that comes at `speed` meets ground that rises along `uphill`.
Puff puff_of_impact(Cell cell, vec2 uphill, float speed, float age, float life, float strength, uint hash) {
    // Shares of that speed: from the least to the most upward, back from the rock, and any way.
    const vec2 UPWARD = vec2(0.8, 2.1);
    const float REBOUND = 0.1, SPREAD = 0.35, COVER = 1.1;
    // The plume's height over that of a fall which gives that speed.
    const float PLUME_A_HEAD = 3.0, MOST_MIST = 0.75;
    vec4 random = randoms(hash, 0);
    vec3 velocity = speed * (vec3(-REBOUND * uphill, mix(UPWARD.x, UPWARD.y, random.x * sqrt(cell.vigour))).xzy + SPREAD * scatter(hash, 1));
    Puff puff = plume_puff(cell, PLUME_A_HEAD * speed * speed / (2.0 * TW_GRAVITY), velocity, age, life, COVER * strength, MOST_MIST * random.y, hash);
    // It is a jet, and no sheet.
    puff.breadth = 0.0;
    return puff;
}

// From 0 for a beach to 1 for a rock.
float rockiness(float slope) {
    const vec2 SLOPES = vec2(0.35, 0.8);
    return smoothstep(SLOPES.x, SLOPES.y, slope);
}

// How much of a wave a rock just ahead of a cell stops.
float rock_ahead(Cell cell, TwSurf surf) {
    const float LEAST_REACH = 1.5, DEEPEST = 3.0, HIGHEST = 0.3;
    float reach = max(cell.size, LEAST_REACH);
    if (surf.depth > DEEPEST || surf.depth < -HIGHEST) return 0.0;
    float ahead = tw_plain_surf(tw_shore_maps, tw_water.surface.sea, cell.rest + reach * tw_surf_heading(surf)).depth;
    return rockiness((surf.depth - ahead) / LEAST_REACH) * tw_sat(1.0 - ahead / HIGHEST);
}

Puff puff_of_surf_on_rock(Cell cell, TwSurf surf, float rock) {
    const vec2 HEIGHTS = vec2(0.15, 0.7);
    const float LIFE_A_SPEED = 0.5;
    float height = max(surf.height, surf.run_up), speed = sqrt(TW_GRAVITY * height);
    float age = since_face(surf, randoms(cell.hash, 0).z);
    return puff_of_impact(cell, tw_surf_heading(surf), speed, age, LIFE_A_SPEED * speed + 1e-3, rock * smoothstep(HEIGHTS.x, HEIGHTS.y, height), cell.hash);
}

// In m/s. A faster flow throws no further.
const float FASTEST_FLOW = 6.0;

float shallow_ground(vec2 point) {
    return textureLod(tw_shallow_maps, vec3(tw_shallows_at(point).uv, 2.0), 0.0).z;
}

// Where flowing water is fast and white.
Puff puff_of_rapids(Cell cell, TwFlow flow) {
    // In m/s: the speeds between which spray sets in. It is thrown with a share of the speed, and carried by another.
    const vec2 RUSHING = vec2(1.5, 3.5);
    const float THROWN = 0.5, CARRIED = 0.25, STRENGTH = 0.2, BRIEF = 0.5;
    float speed = min(length(flow.velocity), FASTEST_FLOW), strength = STRENGTH * tw_square(flow.foam) * smoothstep(RUSHING.x, RUSHING.y, speed);
    Puff puff = puff_of_impact(cell, vec2(0.0), THROWN * speed, cell.lived * LIFE, BRIEF * LIFE, strength, cell.life_hash);
    puff.velocity.xz += CARRIED * flow.velocity;
    return puff;
}

// Where it runs against steep ground. Every cell near a rock throws from its edge, so that a plume has many puffs.
Puff puff_of_flow(Cell cell, TwBody body) {
    // The ground's slope is taken over this many metres either way. A new puff goes by the flow this many before the
    // edge, and an old one by that at the edge, so that a plume rises as a wave comes.
    const float REACH = 2.0, UPSTREAM = 1.8, LEAST_UPSTREAM = 0.4;
    // In m/s: the speeds between which spray sets in, and what white water is worth, which lasts longer than the blow.
    const vec2 STRIKING = vec2(0.8, 2.0);
    const float SPEED_OF_FOAM = 1.2, THROWN = 0.6, BRIEF = 0.8;
    // A rock under this many metres of water stops none of it.
    const float DEEPEST = 0.4;

    vec2 slope = vec2(shallow_ground(cell.rest + vec2(REACH, 0.0)) - shallow_ground(cell.rest - vec2(REACH, 0.0)),
                      shallow_ground(cell.rest + vec2(0.0, REACH)) - shallow_ground(cell.rest - vec2(0.0, REACH))) / REACH;
    float wet = tw_shallow_cover(body.shallow);
    if (rockiness(length(slope)) <= randoms(cell.hash, 3).x) return wet > 0.0 ? puff_of_rapids(cell, body.flow) : NO_PUFF;

    vec2 uphill = normalize(slope);
    float rise = shallow_ground(cell.rest + REACH * uphill) - shallow_ground(cell.rest);
    vec2 to_edge = REACH * tw_sat(body.shallow.depth / max(rise, 1e-3)) * uphill;
    TwFlow flow = tw_zoned_sea(tw_surface_maps, tw_water.surface, cell.rest + to_edge - mix(UPSTREAM, LEAST_UPSTREAM, cell.lived) * uphill).flow;
    float speed = clamp(dot(flow.velocity, uphill) + SPEED_OF_FOAM * flow.foam, 0.0, FASTEST_FLOW);
    float strength = wet * smoothstep(STRIKING.x, STRIKING.y, speed) * tw_sat(1.0 + (rise - body.shallow.depth) / DEEPEST);
    Puff puff = puff_of_impact(cell, uphill, STRIKING.y + THROWN * speed, cell.lived * LIFE, BRIEF * LIFE, strength, cell.life_hash);
    puff.origin.xz = to_edge;
    return puff;
}

// From 0 to 1, how freshly the two longest cascades have broken.
float fresh_whitecap(vec2 whitecaps) {
    const vec2 ALONE = vec2(0.8, 0.55), FRESH = vec2(0.35, 1.0);
    return smoothstep(FRESH.x, FRESH.y, dot(whitecaps, ALONE) + whitecaps.x * whitecaps.y);
}

// Torn by the wind from a whitecap.
Puff puff_of_wind(Cell cell, TwBody body, TwSurf surf) {
    // From the least to the most: shares of the wind, and of the root of the waves' height.
    const vec2 BLOWN = vec2(0.35, 0.8), UPWARD = vec2(0.6, 2.6);
    const float COVER = 0.14, PLUME = 0.22, SPREAD = 0.8;
    // Cells this many metres wide are too few for their foam to be more than dabs, so they throw only mist.
    const float MISTY_CELL = 3.0;
    if (weather.tearing <= 0.0) return NO_PUFF;
    vec2 rest = tw_turned_point(body.turns.zones.x, cell.rest);
    TwWarp warp = tw_sea_warp(tw_water.surface.sea, rest);
    vec2 whitecaps = tw_sea_slope(tw_surface_maps[TW_WAVE_MAPS], tw_water.surface.sea, rest, warp, max(FILTER_WIDTH, 0.5 * cell.size), vec2(0.0), LONG_WAVES).foam.xy;
    vec4 random = randoms(cell.life_hash, 0);
    float height = tw_water.material.wave_height, upward = sqrt(height) * mix(UPWARD.x, UPWARD.y, random.x * cell.vigour);
    vec3 velocity = vec3(air.wind * mix(BLOWN.x, BLOWN.y, random.y), upward).xzy + SPREAD * scatter(cell.life_hash, 1);
    float cover = COVER * fresh_whitecap(whitecaps) * weather.tearing * surf.weights.x;
    Puff puff = plume_puff(cell, PLUME * height, velocity, cell.lived * LIFE, LIFE, cover, max(sqrt(random.z), tw_sat(cell.size / MISTY_CELL)), cell.life_hash);
    puff.skimming = 1.0;
    return puff;
}

Puff puff_of(Cell cell, TwBody body) {
    Puff puff = NO_PUFF;
    vec4 chance = randoms(cell.hash, 2);
    if (body.shallow.presence > chance.x) {
        puff = puff_of_flow(cell, body);
    } else {
        TwSurf surf = tw_body_surf(tw_shore_maps, tw_water.surface.sea, body, cell.rest);
        float rock = rock_ahead(cell, surf);
        if (rock > chance.y) puff = puff_of_surf_on_rock(cell, surf, rock);
        else if (is_plunging(surf)) puff = puff_of_breaker(cell, surf);
        else if (surf.breaking > 0.0) puff = puff_of_bore(cell, surf);
        else puff = puff_of_wind(cell, body, surf);
    }
    if (puff.cover > 0.0) puff.origin += vec3(cell.rest, tw_water.surface.sea.level).xzy + displacement(long_layers(cell.rest), cell.rest);
    return puff;
}

// The air that white water has driven under a cell, on its way back up.
Cloud bubbles_of(Cell cell, TwBody body) {
    // Plumes reach down by these shares of a breaker's height and of the sea's, and at least so many metres.
    const float OF_SURF = 1.0, OF_WHITECAPS = 0.45, LEAST_PLUME = 0.6;
    // Of a plume's depth: a cloud's radius, and how far it rises in its life.
    const float RADIUS = 0.4, RISE = 0.2;
    // Foam that is thinner than this has no air left under it.
    const float LEAST_FOAM = 0.2, COVER = 2.0, LEAST_DEPTH = 0.02, OF_A_TRAIL = 0.6, MOST_MIST = 0.9;
    TwFootprint footprint = TwFootprint(cell.rest, FILTER_WIDTH, vec2(0.0), FILTER_WIDTH);
    TwDetail detail = tw_surface_detail(tw_surface_maps, tw_water.surface, body, footprint, cell.rest, LONG_WAVES);
    float of_surf = tw_surf_foam(detail.surf, 0.0, cell.vigour), of_whitecaps = tw_whitecap(detail, 0.0, 0.0);
    float white = tw_sat((of_surf + of_whitecaps + body.flow.foam + detail.fresh_foam + OF_A_TRAIL * detail.trail - LEAST_FOAM) / (1.0 - LEAST_FOAM));
    if (white <= 0.0 || tw_shallow_cover(body.shallow) == 0.0) return NO_CLOUD;

    vec4 random = randoms(cell.life_hash, 0);
    float plume = LEAST_PLUME + OF_SURF * detail.surf.height * tw_sat(of_surf) + OF_WHITECAPS * tw_water.material.wave_height * tw_sat(of_whitecaps);
    float depth = max(plume * (random.x * cell.vigour + RISE * (1.0 - cell.lived)), LEAST_DEPTH), radius = RADIUS * plume * (0.5 + random.y);
    vec3 centre = vec3(cell.rest, tw_water.surface.sea.level - depth).xzy + displacement(long_layers(cell.rest), cell.rest);
    centre.xz += body.flow.velocity * LIFE * (cell.lived - 0.5);
    float cover = COVER * white * tw_square(sin(TW_PI * cell.lived));
    return Cloud(centre, vec2(max(radius, cell.size), radius), vec3(0.0), cover, MOST_MIST * random.z, 0.0, depth, cell.life_hash);
}
