// The cross-section of a plunging breaker: a face, which is a height over each point, and a lip that hangs before it.
// Lengths are in the breaker's own heights, ahead of its crest and up. src/sea/queries/breaker.rs is the face's twin.
#ifndef TW_BREAKER_GLSL
#define TW_BREAKER_GLSL
#include "maths.glsl"

// The tube is a teardrop (Longuet-Higgins 1982) that leans back by 38°. This is the cosine and sine of that.
const float TW_TUBE_COSINE = 0.788, TW_TUBE_SINE = 0.616;
// Its point, where the lip lands, lies this far ahead, and this far over the trough. Its roof is this much higher.
const float TW_LANDING = 1.03, TW_LANDING_HEIGHT = 0.05, TW_TUBE_HEIGHT = 0.72;
// Where the wave is highest, and how far its back reaches from there.
const float TW_SUMMIT = -0.07, TW_BACK = 2.2;
// In stages: the tube caves in between the first two, and the splash before it rises and falls between the others.
const float TW_CAVING_START = 1.5, TW_CAVING_END = 2.4;
const float TW_SPLASH_START = 0.85, TW_SPLASH_TOP = 1.8, TW_SPLASH_END = 3.8;
const float TW_SPLASH_AHEAD = 1.55, TW_SPLASH_RADIUS = 0.85, TW_SPLASH_HEIGHT = 0.6;

// What a crest near a point is doing.
struct TwBreaker {
    // The way that it travels, and how far the point lies ahead of it, in metres.
    vec2 heading;
    float ahead;
    // Its height as it breaks, in metres, and as zones leave it.
    float size;
    float height;
    // 0 as the lip leaves the crest, and 1 as it lands.
    float stage;
    // The tube's width over its length.
    float roundness;
    // From 0 to 1: how far its shape has taken the place of a spilling wave's.
    float share;
};

const TwBreaker TW_NO_BREAKER = TwBreaker(vec2(1.0, 0.0), 0.0, 1.0, 0.0, 0.0, 0.5, 0.0);

float tw_bump(float x) {
    return tw_square(1.0 - min(x * x, 1.0));
}

// The extent of a tube of length 1 along a direction, fitted as a line in its roundness.
float tw_tube_length(float roundness) {
    const float RISE = 0.585, RISE_OF_ROUNDNESS = 0.235;
    return TW_TUBE_HEIGHT / (RISE + RISE_OF_ROUNDNESS * roundness);
}

float tw_caving(float stage) {
    return tw_smoothstep(TW_CAVING_START, TW_CAVING_END, stage);
}

// The mound of white water that the lip throws up.
float tw_splash(float ahead, float stage) {
    float risen = tw_smoothstep(TW_SPLASH_START, TW_SPLASH_TOP, stage) - tw_smoothstep(TW_SPLASH_TOP, TW_SPLASH_END, stage);
    return risen * tw_bump((ahead - TW_SPLASH_AHEAD) / TW_SPLASH_RADIUS);
}

float tw_breaker_back(float ahead) {
    return tw_bump((ahead - TW_SUMMIT) / TW_BACK);
}

// The water's height over the trough, under any lip. The tube's floor is a conic that is within 2% of the teardrop.
float tw_breaker_face(float ahead, float stage, float roundness) {
    // Where the floor turns vertical, back and up from the landing, and the part of its rise that is straight.
    const float WALL_BACK = 0.75, WALL_BACK_OF_ROUNDNESS = 0.16, WALL_UP = 0.6, WALL_UP_OF_ROUNDNESS = -0.33;
    const float STRAIGHT = 0.7, STRAIGHT_OF_ROUNDNESS = -1.15, FILLET = 0.1;
    // The conic ends just short of vertical.
    const float STEEPEST = 0.985;
    float tube = tw_tube_length(roundness), wall = tube * (WALL_BACK + WALL_BACK_OF_ROUNDNESS * roundness);
    float straight = wall * max(STRAIGHT + STRAIGHT_OF_ROUNDNESS * roundness, 0.0);
    float curved = tube * (WALL_UP + WALL_UP_OF_ROUNDNESS * roundness) - straight;
    float inward = clamp((TW_LANDING - ahead) / wall, 0.0, STEEPEST);
    float floor_height = TW_LANDING_HEIGHT * tw_square(tw_sat(1.0 + TW_LANDING - ahead))
                       + straight * (1.0 + FILLET) * inward * inward / (inward + FILLET) + curved * (1.0 - sqrt(1.0 - inward * inward));
    float down = tw_sat((ahead - TW_SUMMIT) / (TW_LANDING - STEEPEST * wall - TW_SUMMIT)), back = tw_breaker_back(ahead);
    float face = ahead > TW_SUMMIT ? mix(1.0, floor_height, down * down) : back;
    return mix(face, back, tw_caving(stage)) + TW_SPLASH_HEIGHT * tw_splash(ahead, stage);
}

// A lip keeps its shape as it grows from the crest. This is its unit of length, in metres.
float tw_lip_size(TwBreaker breaker) {
    float thrown = tw_sat(breaker.stage);
    return breaker.stage < TW_CAVING_END ? min(breaker.size, breaker.height) * breaker.share * thrown * (2.0 - thrown) : 0.0;
}

// How far along the tube's roof the lip's edge is, from 1 at the round end to 0 at the point.
float tw_lip_edge(float stage) {
    const float FIRST = 0.8, LAST = -0.08;
    return mix(FIRST, LAST, tw_square(tw_sat(stage)));
}

// A point's place by the lip. Lengths are in the lip's size.
struct TwLipPoint {
    // Roughly how far it is outside the lip, and outside the tube.
    float outside;
    float outside_tube;
    // As for tw_lip_edge.
    float along;
    float thickness;
};

// `point` is ahead of the crest and over it.
TwLipPoint tw_lip_point(vec2 point, float stage, float roundness) {
    // The lip's thickness at its edge, and what it gains towards the round end. There it fills the corner under the crest.
    const float THINNEST = 0.05, THICKENING = 0.15, ROOT = 0.5, ROOT_FROM = 0.8, TAPER = 0.25;
    // It keeps off the tube's floor, and sinks into the water as the tube caves in.
    const float OFF_THE_FLOOR = 0.4, FLOOR_FROM = 1.5, SINKING = 0.15, FILLING = 0.4;
    // Its top falls away as a back this long would, and is rounded into its front over this much.
    const float TOP = 2.6, ROUNDING = 0.18;
    const float BLUNTNESS = 0.004, PAST_THE_POINT = 0.12;

    // The teardrop's half width is 3√3/4 × width × u √(1 − u), so these coordinates make it a circle.
    float tube = tw_tube_length(roundness);
    vec2 from_landing = vec2(TW_LANDING - point.x, point.y + (1.0 - TW_LANDING_HEIGHT)) / tube;
    float u = dot(from_landing, vec2(TW_TUBE_COSINE, TW_TUBE_SINE));
    float narrowing = inversesqrt(max(u, 0.0) + BLUNTNESS) / (0.375 * sqrt(3.0) * roundness);
    vec2 on_circle = vec2(2.0 * u - 1.0, narrowing * dot(from_landing, vec2(-TW_TUBE_SINE, TW_TUBE_COSINE)));
    float radius = max(length(on_circle), 1e-4);
    vec2 outward = on_circle / radius;

    TwLipPoint lip;
    lip.outside_tube = (radius - 1.0) * tube * inversesqrt(max(tw_square(2.0 * outward.x) + tw_square(narrowing * outward.y), 1.0));
    lip.along = min(0.5 + 0.5 * outward.x, u + PAST_THE_POINT);
    float behind_edge = clamp((lip.along - tw_lip_edge(stage)) / TAPER, -1.0, 1.0), caving = tw_caving(stage);
    lip.thickness = (THINNEST + THICKENING * max(lip.along, 0.0) + ROOT * tw_smoothstep(ROOT_FROM, 1.0, lip.along)) * sign(behind_edge) * sqrt(abs(behind_edge));
    float front = lip.outside_tube - lip.thickness + OFF_THE_FLOOR * tw_sat(-FLOOR_FROM * outward.y) + SINKING * caving;
    float top = point.y + 1.0 - tw_bump((point.x - TW_SUMMIT) / (point.x > TW_SUMMIT ? TOP : TW_BACK));
    float rounded = max(front, top) + 0.25 * ROUNDING * tw_square(tw_sat(1.0 - abs(front - top) / ROUNDING));
    lip.outside = max(rounded, -lip.outside_tube - FILLING * caving);
    return lip;
}

// The inverse of those coordinates: the point at a radius and an angle from the tube's round end, up over its roof.
vec2 tw_tube_point(float radius, float angle, float roundness) {
    float u = 0.5 + 0.5 * radius * cos(angle), across = 0.375 * sqrt(3.0) * roundness * sqrt(max(u, 0.0)) * radius * sin(angle);
    vec2 from_landing = tw_tube_length(roundness) * (u * vec2(TW_TUBE_COSINE, TW_TUBE_SINE) + across * vec2(-TW_TUBE_SINE, TW_TUBE_COSINE));
    return vec2(TW_LANDING - from_landing.x, from_landing.y - (1.0 - TW_LANDING_HEIGHT));
}

// White water is heaped in billows of two sizes, which repeat after this many metres.
const float TW_BILLOWS_REPEAT = 64.0;
// The large ones are about this many metres across, and the small ones this many times finer.
const float TW_BILLOW_SIZE = 2.2, TW_FINER_BILLOWS = 3.0;

// The share of each size that a filter leaves.
vec2 tw_resolved_billows(float filter_width) {
    return clamp(2.0 - vec2(2.0, 2.0 * TW_FINER_BILLOWS) * (filter_width / TW_BILLOW_SIZE), 0.0, 1.0);
}

// Each from about -1 in a crease to 1 on top. They boil as `age`, in periods of the surf, passes.
vec2 tw_billows(vec2 point, float age) {
    // Whole turns in a repeat, along three directions, and in a period.
    const float X_0 = 15.0, X_1 = -9.0, X_2 = -5.0, Z_0 = 2.0, Z_1 = 11.0, Z_2 = -16.0, BOILING_0 = 3.0, BOILING_1 = -2.0, BOILING_2 = 4.0;
    const float BENDING = 0.9, MEAN = 1.0;
    vec3 turns = TW_TAU * ((vec3(X_0, X_1, X_2) * point.x + vec3(Z_0, Z_1, Z_2) * point.y) / TW_BILLOWS_REPEAT + vec3(BOILING_0, BOILING_1, BOILING_2) * age);
    vec3 large = sin(turns), bent = turns + BENDING * large.yzx;
    return abs(vec2(dot(sin(bent), vec3(1.0)), dot(sin(TW_FINER_BILLOWS * turns + 2.0 * BENDING * large.zxy), vec3(1.0)))) - MEAN;
}

#endif
