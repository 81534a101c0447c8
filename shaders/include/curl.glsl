// What a plunging breaker does to a sample: the way that it faces, its light and its foam.
#ifndef TW_CURL_GLSL
#define TW_CURL_GLSL
#include "patterns.glsl"
#include "sample.glsl"

struct TwCurl {
    // The unit normal of the cross-section, ahead and up.
    vec2 normal;
    // How many metres further ahead the water would lie if the wave were laid flat.
    float unrolled;
    // From 0 to 1: how far it is a lip, and not the face.
    float on_lip;
    // As in TwSurfaceSample.
    float thinness;
    float shelter;
    // The density of the foam on the lip.
    float foam;
};

const TwCurl TW_NO_CURL = TwCurl(vec2(0.0, 1.0), 0.0, 0.0, 0.0, 0.0, 0.0);

// Where a pattern is read so that it is drawn out over a breaker in streaks, which stay with their part of the crest.
vec2 tw_streak_anchor(TwBreaker breaker, vec2 point, float height) {
    // The share of the section that is squeezed out, and the heights that a crest travels in a stage.
    const float SQUEEZE = 0.88, TRAVEL = 1.6;
    return point - breaker.heading * (SQUEEZE * breaker.ahead + (1.0 - SQUEEZE) * height + TRAVEL * breaker.stage * breaker.size);
}

// The face alone. `height` is the sample's over the crest, in metres, and `streaks` is their pattern, about 0.
TwCurl tw_face_curl(TwBreaker breaker, float height, float slope, float streaks) {
    const float THICKER_IN_STREAKS = 0.35;
    vec2 normal = normalize(vec2(-slope, 1.0));
    float up = tw_sat(1.0 + height / breaker.size);
    float behind = breaker.size * (max(breaker.ahead / breaker.size - TW_SUMMIT, 0.0) + TW_BACK * sqrt(1.0 - sqrt(up)));
    float seen_through = breaker.share * tw_sat(normal.x) * (1.0 - tw_caving(breaker.stage));
    float unrolled = -breaker.share * max(breaker.height + height, 0.0) * tw_bump(breaker.ahead / (TW_BACK * breaker.size));
    return TwCurl(normal, unrolled, 0.0, seen_through * tw_thinness(behind * (1.0 + THICKER_IN_STREAKS * streaks)), 0.0, 0.0);
}

// Adds the lip. The vectors are in the cross-section.
void tw_add_lip(TwBreaker breaker, float lip_size, float height, float over_face, float streaks, vec2 eye, vec2 sun, inout TwCurl curl) {
    // In the lip's size: the step of its differences, and the distance over which it runs into the face.
    const float STEP = 0.01, FILLET = 0.1;
    // The share of the lip's length that is frayed white, as it leaves the crest and as it lands. Fraying starts at a stage.
    const vec2 FRAYED = vec2(0.16, 0.55);
    const float FRAYING_STAGE = 0.3, FRAYED_IN_STREAKS = 0.8, LEAST_FRAYED = 0.5, FRAYED_DENSITY = 1.4, STREAK_DENSITY = 0.35;
    // The sun is looked for at these distances, and a lip that is this thick hides it softly.
    const vec2 SUN_STEPS = vec2(0.3, 0.7);
    const float PENUMBRA = 0.12, SHADING_THICKNESS = 0.06;
    // The share of the sky that a roof hides, over this distance back from its edge, and the share that it hides there.
    const float OF_THE_SKY = 0.65, EAVES = 0.4, AT_THE_EDGE = 0.3;
    // It is thin up to this far along, and a side that faces away by more than this cosine is the other one.
    const float THIN_UNTIL = 0.8, FACING_AWAY = -0.2;
    // The eye's way through it is this many times its thickness, up to a limit, and it clears over this distance from the crest.
    const float SLANT = 1.6, THICKEST = 0.6, THICKER_IN_STREAKS = 0.9, CLEARING = 0.35;

    vec2 point = vec2(breaker.ahead, height) / lip_size, gradient = vec2(0.0);
    TwLipPoint lip = tw_lip_point(point, breaker.stage, breaker.roundness);
    float shadow = 0.0;
    curl.on_lip = tw_smoothstep(-FILLET, FILLET, over_face * curl.normal.y / lip_size - lip.outside);
    // Two steps find the lip's normal, and two more its shadow in the tube.
    [[dont_unroll]] for (int i = curl.on_lip > 0.0 ? 0 : 2; i < (lip.outside_tube < FILLET ? 4 : 2); i++) {
        vec2 offset = i < 2 ? STEP * vec2(1 - i, i) : (i == 2 ? SUN_STEPS.x : SUN_STEPS.y) * sun;
        TwLipPoint other = tw_lip_point(point + offset, breaker.stage, breaker.roundness);
        if (i < 2) gradient += offset * (other.outside - lip.outside);
        // A ray that has left the tube where it has a roof has crossed that.
        else shadow = max(shadow, tw_sat(1.0 + other.outside_tube / PENUMBRA) * tw_sat(other.thickness / SHADING_THICKNESS));
    }
    vec2 normal = gradient * inversesqrt(max(dot(gradient, gradient), 1e-20));
    // Short waves move a thin lip by more than its thickness, so only the eye can tell its two sides apart.
    if (lip.along < THIN_UNTIL && dot(normal, eye) < FACING_AWAY * length(eye)) normal = -normal;
    float stage = tw_sat(breaker.stage), from_crest = tw_sat((point.x - TW_SUMMIT) / CLEARING);
    curl.normal = normalize(mix(curl.normal, normal, curl.on_lip) + vec2(1e-6, 0.0));
    float through = SLANT * clamp(lip.thickness, 0.0, THICKEST) * max(1.0 + THICKER_IN_STREAKS * streaks, 0.0);
    // The root, where the lip leaves the face, is no clearer than that.
    float clear = tw_smoothstep(0.0, 1.0, from_crest * (1.0 - lip.along) / (1.0 - THIN_UNTIL)) * curl.on_lip;
    curl.thinness = mix(curl.thinness, tw_thinness(through * lip_size) * (1.0 - tw_caving(breaker.stage)), clear);

    float inside = tw_sat(1.0 - lip.outside_tube / FILLET) * tw_sat(1.0 - 2.0 * curl.on_lip * normal.y);
    curl.shelter = inside * max(shadow, OF_THE_SKY * stage * tw_sat((TW_LANDING * stage - point.x) / EAVES + AT_THE_EDGE));
    curl.unrolled -= 2.0 * max(breaker.ahead, 0.0) * curl.on_lip * tw_sat(-2.0 * normal.y);
    float frayed = mix(FRAYED.x, FRAYED.y, tw_sat(breaker.stage - FRAYING_STAGE)) * max(1.0 - FRAYED_IN_STREAKS * streaks, LEAST_FRAYED);
    float fraying = tw_sat(1.0 - (lip.along - tw_lip_edge(breaker.stage)) / frayed);
    curl.foam = curl.on_lip * (FRAYED_DENSITY * fraying * fraying + STREAK_DENSITY * stage * from_crest * tw_sat(-streaks));
}

// A normal of level water, laid on the cross-section of a wave with this heading.
vec3 tw_curled_normal(vec3 normal, vec2 heading, vec2 section) {
    float ahead = dot(normal.xz, heading);
    vec2 turned = normal.y * section + ahead * vec2(section.y, -section.x);
    return vec3(normal.xz + (turned.x - ahead) * heading, turned.y).xzy;
}

#endif
