// What a plunging breaker throws. A cell's puff leaves as the crest passes over it, from wherever the lip then is.

// From 0 to 1 and back, as a stage passes the four of a window.
float during(vec4 window, float stage) {
    return smoothstep(window.x, window.y, stage) * (1.0 - smoothstep(window.z, window.w, stage));
}

// The lip's edge, ahead of the crest and over it.
vec2 lip_edge(TwBreaker breaker) {
    const float OUTSIDE = 1.15;
    return tw_lip_size(breaker) * tw_tube_point(OUTSIDE, acos(2.0 * tw_sat(tw_lip_edge(breaker.stage)) - 1.0), breaker.roundness);
}

// One way in which a breaker throws spray. Vectors are onward and upward.
struct Throw {
    // The stages at which it sets in, is whole, starts to fail and has ended.
    vec4 window;
    // Onward in the wave's speed, and upward in that of a fall from its crest: the least and the most.
    vec2 slowest;
    vec2 fastest;
    vec2 mists;
    // The plume's height in the wave's, the puffs' life in falls of the lip, and their cover.
    float plume;
    float life;
    float cover;
};

// A veil that the crest leaves behind it, drops that the lip sheds, and the burst where it lands.
const Throw VEIL = Throw(vec4(-0.7, 0.1, 1.2, 2.0), vec2(0.8, 0.3), vec2(1.2, 1.1), vec2(0.6, 1.0), 0.45, 1.9, 0.35);
const Throw SHED = Throw(vec4(0.05, 0.3, 0.8, 1.0), vec2(1.15, -0.5), vec2(1.4, 0.0), vec2(0.0, 0.18), 0.3, 0.6, 0.16);
const Throw BURST = Throw(vec4(1.0, 1.15, 1.7, 2.4), vec2(1.05, 0.75), vec2(1.45, 1.75), vec2(0.2, 0.65), 1.0, 2.2, 3.5);

// A point's breaker as it was when the crest passed.
TwBreaker as_it_passed(TwBreaker breaker) {
    breaker.stage += breaker.ahead / (TW_LIP_FALL * breaker.size);
    return breaker;
}

bool is_plunging(TwSurf surf) {
    return surf.breaker.share > 0.0 && as_it_passed(surf.breaker).stage < BURST.window.w;
}

float spilling_height(TwSurf surf) {
    surf.breaker.share = 0.0;
    return tw_surf_height(surf, surf.age, 0.0);
}

Puff puff_of_breaker(Cell cell, TwSurf surf) {
    // The share of the cells that make the veil, the spread of speeds, and how far past the lip the burst reaches, in heights.
    const float VEILING = 0.35, SPREAD = 0.16, BURST_REACH = 0.9;
    TwBreaker breaker = as_it_passed(surf.breaker);
    vec4 random = randoms(cell.hash, 0);
    if (breaker.ahead > 0.0) return NO_PUFF;

    Throw way = VEIL;
    vec2 from = vec2(0.0);
    if (random.w >= VEILING && breaker.stage < BURST.window.x) {
        way = SHED;
        from = lip_edge(breaker);
    } else if (random.w >= VEILING) {
        way = BURST;
        float ahead = TW_LANDING + BURST_REACH * randoms(cell.hash, 3).x;
        from = vec2(breaker.size * ahead, breaker.height * (tw_breaker_face(ahead, breaker.stage, breaker.roundness) - 1.0));
    }
    float falling = sqrt(TW_GRAVITY * breaker.height), onward = tw_surf_wavelength(surf) / tw_water.surface.sea.shore.period;
    float age = -breaker.ahead / onward, life = way.life * TW_LIP_FALL * breaker.size / onward;
    vec2 heading = tw_surf_heading(surf), speeds = vec2(onward, falling) * mix(way.slowest, way.fastest, vec2(random.z, random.x * sqrt(cell.vigour)));
    vec3 velocity = vec3(speeds.x * heading, speeds.y).xzy + SPREAD * falling * scatter(cell.hash, 1);
    float cover = way.cover * breaker.share * during(way.window, breaker.stage) * (0.5 + cell.vigour);
    Puff puff = plume_puff(cell, way.plume * breaker.height, velocity, age, life, cover, mix(way.mists.x, way.mists.y, random.y), cell.hash);
    puff.origin = vec3(from.x * heading, from.y + tw_crest_height(surf, 0.0) - spilling_height(surf)).xzy;
    puff.motion = vec3(onward * heading, 0.0).xzy;
    return puff;
}
