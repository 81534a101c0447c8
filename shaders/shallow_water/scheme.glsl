// The formulas of a step, in cells and steps. `gravity` is the speed gained from a metre of head across a cell.

// Ground that climbs no faster is a slope, up which water runs. What is steeper stands in its way.
const float GENTLE_SLOPE = 0.25;
// Water that falls down anything steeper gains speed no faster.
const float STEEPEST_FALL = 1.0;

// A step is stable while √2 times the waves' speed, plus what `carried` sums of the flow's, is under 1. Where the water
// is too deep or too fast for that, gravity is weakened: its waves slow down, but rest and volume are untouched.
float stable_gravity(float gravity, float depth, float carried) {
    // 2 would do in open water, but not in a corner of the open edge.
    const float MARGIN = 3.0, LEAST_ROOM = 0.1;
    return min(gravity, tw_square(max(1.0 - carried, LEAST_ROOM)) / (MARGIN * max(depth, FILM)));
}

// How deep the water passes from a cell to one whose ground is `climb` higher.
float passing_depth(float depth, float climb, float cell) {
    float passing = depth - max(climb - GENTLE_SLOPE * cell, 0.0);
    return passing > FILM ? passing : 0.0;
}

// The viscosity of a cell whose faces close in, which keeps a bore from ringing (von Neumann and Richtmyer 1950).
float bore_viscosity(float closing) {
    const float MOST = 0.1;
    return clamp(closing, 0.0, MOST);
}

// What Manning's friction leaves of a speed. It is solved for the step's end, so the thinnest sheet cannot overshoot.
float left_by_friction(float friction, float speed, float depth) {
    return 2.0 / (1.0 + sqrt(1.0 + 4.0 * friction * speed * pow(max(depth, FILM), -4.0 / 3.0)));
}

// The velocity out through an open edge that keeps the incoming Riemann invariant of the water outside, and so lets a
// wave out (Flather 1976). `outward_rise` is the part of that water's depth that travels outwards.
float outflow(float gravity, float depth, float from_inside, float depth_outside, float outward_rise) {
    gravity = stable_gravity(gravity, max(depth, depth_outside), 0.0);
    float waves = sqrt(gravity * depth), waves_outside = sqrt(gravity * depth_outside);
    float velocity = 2.0 * (waves - waves_outside) + waves_outside * clamp(outward_rise / max(depth_outside, FILM), -1.0, 1.0);
    // Nothing outside can reach a flow that outruns its waves.
    return velocity > 0.0 && from_inside > waves ? from_inside : clamp(velocity, -waves_outside, waves);
}

// How much of a bore's compression whitens the water: none in a wave that is gentle, or merely small.
float breaking(float closing, float waves, float metres_a_second) {
    const vec2 FROUDE_JUMPS = vec2(0.03, 0.12), SPEED_JUMPS = vec2(0.08, 0.35);
    return smoothstep(FROUDE_JUMPS.x, FROUDE_JUMPS.y, closing / waves) * smoothstep(SPEED_JUMPS.x, SPEED_JUMPS.y, closing * metres_a_second);
}
