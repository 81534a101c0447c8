// What one hull or splash does to the water in one step. A hull acts along the whole of its path, so that it
// leaves no gaps however far it goes in a step.
#include "stamp.glsl"

// A share of the draught. Its ends are fuller than an ellipsoid's, which steepens the bow wave.
float hull_depth(vec2 place, vec2 softness) {
    float depth = 1.0 - tw_square(place.x * place.x) - place.y * place.y;
    // The crease at its edge is blurred over as much depth as the hull gains in `softness`.
    vec2 within = min(abs(place), 1.0);
    float blur = max(length(softness * vec2(4.0 * within.x * within.x * within.x, 2.0 * within.y)), 1e-6);
    return tw_square(clamp(depth + blur, 0.0, 2.0 * blur)) / (4.0 * blur) + max(depth - blur, 0.0);
}

// The mean of hull_depth() along a `path` whose middle is `place`.
float swept_depth(vec2 place, vec2 path, vec2 softness) {
    const int SAMPLES = 6;
    // The samples go to the part of the path, from -0.5 to 0.5, that is in the footprint's rectangle.
    vec2 pace = mix(vec2(1.0), vec2(-1.0), lessThan(path, vec2(0.0))) / max(abs(path), 1e-6);
    vec2 half_way = (1.0 + softness) * abs(pace), enters = -place * pace - half_way, leaves = -place * pace + half_way;
    float first = max(max(enters.x, enters.y), -0.5), share = min(min(leaves.x, leaves.y), 0.5) - first;
    if (share <= 0.0) return 0.0;
    float sum = 0.0;
    for (int i = 0; i < SAMPLES; i++) sum += hull_depth(place + path * (first + share * (float(i) + 0.5) / float(SAMPLES)), softness);
    return sum * share / float(SAMPLES);
}

// What share of the step ago a point that came along `path` to `place` was nearest to `target`.
float since_nearest(vec2 place, vec2 path, vec2 target) {
    return tw_sat(dot(place - target, path) / max(dot(path, path), 1e-12));
}

// White water is thrown out from the stem in a band that widens aft, and fades.
const float STEM = 1.1, BAND_AT_STEM = 0.25, BAND_WIDENING = 2.1, BAND_SHARPNESS = 1.3, BAND_FADING = 1.6;

float bow_foam(vec2 place) {
    const float STEM_SHARPNESS = 15.0;
    float aft = STEM - place.x, half_width = BAND_AT_STEM + BAND_WIDENING * sqrt(max(aft, 0.0));
    return tw_sat(BAND_SHARPNESS * (half_width - abs(place.y))) * tw_sat(STEM_SHARPNESS * aft) * tw_sat(BAND_FADING * (1.0 - aft));
}

// Where the band is about whitest, at a distance from the keel.
vec2 whitest_of_bow(float abeam) {
    // How far aft the band's outer edge comes to that distance, and how far its full white does.
    vec2 roots = max(abs(abeam) - BAND_AT_STEM + vec2(0.0, 1.0 / BAND_SHARPNESS), 0.0) / BAND_WIDENING;
    vec2 reaches = roots * roots;
    return vec2(STEM - max(min(reaches.y, 0.5 * (reaches.x + 1.0)), 1.0 - 1.0 / BAND_FADING), 0.0);
}

// It also boils up in an ellipse round the stern.
const vec2 STERN = vec2(-1.0, 0.0), WASH_FROM_FOOTPRINT = vec2(3.0, 0.75);

float wash(vec2 from_stern) {
    const float SHARPNESS = 1.3;
    return tw_sat(SHARPNESS * (1.0 - dot(from_stern, from_stern)));
}

// The share of fresh foam and of trail that is left after a share of the step.
vec2 left_after(float share, float stretch) {
    return exp(-share * ripples.ageing * vec2(inversesqrt(stretch), 1.0 / stretch));
}

// The fresh foam and the trail at a point that came along `path` to `place`: the most that it had on the way.
vec2 swept_foam(Stamp stamp, vec2 place, vec2 path) {
    float abeam = place.y - path.y * since_nearest(place, path, whitest_of_bow(0.0));
    float since_bow = since_nearest(place, path, whitest_of_bow(abeam));
    float bow = max(bow_foam(place), bow_foam(place - since_bow * path) * left_after(since_bow, stamp.stretch).x);

    vec2 astern = (place - STERN) * WASH_FROM_FOOTPRINT, astern_path = path * WASH_FROM_FOOTPRINT;
    float since_stern = since_nearest(astern, astern_path, vec2(0.0));
    vec2 churned = stamp.churn * max(wash(astern - since_stern * astern_path) * left_after(since_stern, stamp.stretch), wash(astern));
    return vec2(max(stamp.foam * bow, churned.x), churned.y);
}

// Raises the fresh foam in y and the churned trail in z. The whiter of the two gives its stretch, in w.
void whiten(inout vec4 water, vec2 foam, float stretch) {
    if (foam.x + foam.y > water.y + water.z) water.w = stretch;
    water.yz = max(water.yz, foam);
}

// Adds to the height in x, and whitens the rest.
void press(Stamp stamp, vec2 point, inout vec4 stirred) {
    vec2 before = in_footprint(stamp.before, stamp.shrink, point), after = in_footprint(stamp.after, stamp.shrink, point);
    if (stamp.is_splash != 0) {
        // A hollow, and a rim that holds the water from it.
        float inside = max(1.0 - dot(after, after), 0.0);
        stirred.x -= stamp.draughts.y * inside * inside * (4.0 * inside - 3.0);
        whiten(stirred, vec2(stamp.foam * inside, 0.0), stamp.stretch);
        return;
    }
    // The water that a hull moves into is heaped up, and where it has left there is a hollow.
    // The footprint that is taken away is swept as the last step swept it, so that the two cancel.
    vec2 path = after - before;
    stirred.x += stamp.draughts.y * swept_depth(after, path, stamp.softness)
               - stamp.draughts.x * swept_depth(before, path * ripples.last_share, stamp.softness);
    if (stamp.foam + stamp.churn > 0.0) whiten(stirred, swept_foam(stamp, after * stamp.narrowing, path * stamp.narrowing), stamp.stretch);
}
