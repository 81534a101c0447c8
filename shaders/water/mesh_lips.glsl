// The lips of breakers, for the mesh. The vertices about a crest are drawn out along its outline: up its back, out over
// the lip, back along the tube's roof, and down the face.
#ifndef MESH_LIPS_GLSL
#define MESH_LIPS_GLSL
#include "../include/breaker.glsl"

// The lip's outer side, on a line out from the tube's middle.
vec2 lip_outside(TwBreaker breaker, float angle) {
    const int HALVINGS = 8;
    float radius = 1.0;
    for (int i = 0; i < HALVINGS; i++) {
        float further = radius + exp2(-float(i));
        if (tw_lip_point(tw_tube_point(further, angle, breaker.roundness), breaker.stage, breaker.roundness).outside < 0.0) radius = further;
    }
    return tw_tube_point(radius, angle, breaker.roundness);
}

// Where a vertex goes: how many metres ahead of the crest and over it, and 1 if that is on the lip, or 0 for the water there.
vec3 along_outline(TwBreaker breaker, float lip_size) {
    // In heights ahead of the crest: the vertices that are moved, and those that a whole lip takes.
    const vec2 MOVED = vec2(-2.2, 2.6), TAKEN = vec2(-1.3, 1.2);
    // The share of those that its outer side has, and the angle at which the roof has run into the face.
    const float OUTER = 0.55, WALL = -0.5;
    float ahead = breaker.ahead / breaker.size, thrown = lip_size / breaker.size;
    if (ahead <= MOVED.x || ahead >= MOVED.y) return vec3(breaker.ahead, 0.0, 0.0);
    vec2 taken = mix(vec2(TW_SUMMIT), TAKEN, sqrt(thrown));
    if (ahead <= taken.x || ahead >= taken.y) {
        vec3 span = ahead <= taken.x ? vec3(MOVED.x, taken.x, thrown * lip_outside(breaker, 0.0).x) : vec3(MOVED.y, taken.y, thrown * tw_tube_point(1.0, WALL, breaker.roundness).x);
        return vec3(breaker.size * mix(span.x, span.z, (ahead - span.x) / (span.y - span.x)), 0.0, 0.0);
    }
    float share = (ahead - taken.x) / (taken.y - taken.x), edge = acos(2.0 * tw_sat(tw_lip_edge(breaker.stage)) - 1.0);
    vec2 point = share < OUTER ? lip_outside(breaker, edge * share / OUTER) : tw_tube_point(1.0, mix(edge, WALL, (share - OUTER) / (1.0 - OUTER)), breaker.roundness);
    return vec3(lip_size * point, 1.0);
}

#endif
