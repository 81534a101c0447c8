// What one hull or splash does to the water in one step.

struct Stamp {
    // The footprint's middle and the direction of its bow, at the start of the step and at its end.
    vec4 before;
    vec4 after;
    // 1 / half its length and beam.
    vec2 shrink;
    // Its draught at the start and at the end.
    vec2 draughts;
    // Nothing further than this from `after` is touched.
    float reach;
    float foam;
    float churn;
    uint is_splash;
};

// The footprint is the unit disc, with the bow at +x.
vec2 in_footprint(vec4 pose, vec2 shrink, vec2 point) {
    vec2 offset = point - pose.xy;
    return vec2(dot(offset, pose.zw), dot(offset, vec2(-pose.w, pose.z))) * shrink;
}

// A share of the draught. Its ends are fuller than an ellipsoid's, which steepens the bow wave.
float hull_depth(vec2 place) {
    return max(1.0 - tw_square(place.x * place.x) - place.y * place.y, 0.0);
}

// Adds to the height in x, and raises the fresh foam in y and the churned trail in z.
void press(Stamp stamp, vec2 point, inout vec3 stirred) {
    vec2 before = in_footprint(stamp.before, stamp.shrink, point), after = in_footprint(stamp.after, stamp.shrink, point);
    if (stamp.is_splash != 0) {
        // A hollow, and a rim that holds the water from it.
        float inside = max(1.0 - dot(after, after), 0.0);
        stirred.x -= stamp.draughts.y * inside * inside * (4.0 * inside - 3.0);
        stirred.y = max(stirred.y, stamp.foam * inside);
        return;
    }
    // The water that a hull moves into is heaped up, and where it has left there is a hollow.
    stirred.x += stamp.draughts.y * hull_depth(after) - stamp.draughts.x * hull_depth(before);
    // White water is thrown out from the stem in a widening band, and boils up behind the stern.
    float aft = 1.1 - after.x;
    float bow = tw_sat(1.3 * (2.1 * sqrt(max(aft, 0.0)) + 0.25 - abs(after.y))) * tw_sat(15.0 * aft) * tw_sat(1.6 - 1.6 * aft);
    vec2 astern = (after + vec2(1.0, 0.0)) * vec2(3.0, 0.75);
    float wash = stamp.churn * tw_sat(1.3 - 1.3 * dot(astern, astern));
    stirred.yz = max(stirred.yz, vec2(max(stamp.foam * bow, wash), wash));
}
