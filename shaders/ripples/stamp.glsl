// The hulls and splashes of one step, as each window has them.

struct Stamp {
    // The footprint's middle and the direction of its bow, at the start of the step and at its end.
    vec4 before;
    vec4 after;
    // 1 / half its length and beam.
    vec2 shrink;
    // Its draught at the start and at the end.
    vec2 draughts;
    // How far its edge is blurred either way, as a share of half its length and beam.
    vec2 softness;
    // How many times smaller the footprint is for its foam.
    vec2 narrowing;
    // Nothing further than this from `after` is touched.
    float reach;
    float foam;
    float churn;
    uint is_splash;
    // How many times longer its trail lasts than a boat's.
    float stretch;
    // How far the water under it is smoothed for the CPU, from 0 to 1.
    float smoothing;
};

layout(binding = 2) readonly buffer Stamps { Stamp stamps[]; };
// For each pair of rows, and then for each band of columns, a bit for each stamp that touches it.
layout(binding = 3) readonly buffer Reached { uint reached[]; };
const uint BAND_COLUMNS = 4;

// One word of the stamps that touch a texel's pair of rows, and of those that touch its band of columns.
uint stamps_of_row(StampRange range, uint word, uint row) {
    return reached[range.first_word + row / 2 * range.words + word];
}

uint stamps_of_column(StampRange range, Window window, uint word, uint column) {
    return reached[range.first_word + (uint(window.side) / 2 + column / BAND_COLUMNS) * range.words + word];
}

// Runs the block that follows with `index` at each stamp among the bits of a word.
#define FOR_EACH_STAMP(range, word, touching, index) \
    for (uint bits = touching, index; index = range.first + 32 * word + findLSB(bits), bits != 0; bits &= bits - 1)

// The footprint is the unit disc, with the bow at +x.
vec2 in_footprint(vec4 pose, vec2 shrink, vec2 point) {
    vec2 offset = point - pose.xy;
    return vec2(dot(offset, pose.zw), dot(offset, vec2(-pose.w, pose.z))) * shrink;
}
