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

// Adds to the height in x, and raises the fresh foam in y and the churned trail in z.
void press(Stamp stamp, vec2 point, inout vec3 stirred) {
    vec2 before = in_footprint(stamp.before, stamp.shrink, point), after = in_footprint(stamp.after, stamp.shrink, point);
    vec2 inside = max(1.0 - vec2(dot(before, before), dot(after, after)), 0.0);
    if (stamp.is_splash != 0) {
        // A hollow, and a rim that holds the water from it.
        stirred.x -= stamp.draughts.y * inside.y * inside.y * (4.0 * inside.y - 3.0);
        stirred.y = max(stirred.y, stamp.foam * inside.y);
        return;
    }
    // The water that a hull moves into is heaped up, and where it has left there is a hollow.
    stirred.x += dot(inside * stamp.draughts, vec2(-1.0, 1.0));
    float bow = tw_sat(3.0 - 2.2 * length(after * vec2(1.22, 1.0) - vec2(0.05, 0.0))) * tw_sat(0.55 + after.x);
    vec2 astern = (after + vec2(0.95, 0.0)) * vec2(3.0, 1.15);
    float wash = stamp.churn * tw_sat(1.3 - 1.3 * dot(astern, astern));
    stirred.yz = max(stirred.yz, vec2(max(stamp.foam * bow, wash), wash));
}
