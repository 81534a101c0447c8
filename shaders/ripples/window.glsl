// Where the simulated water lies. Its first cell is the origin of all positions.

struct Window {
    // The texel that holds the first cell.
    ivec2 corner;
    float cell;
    int side;
};

// One window's part of the lists in stamp.glsl.
struct StampRange {
    uint first;
    uint first_word;
    // How many words a pair of rows or a band of columns has.
    uint words;
};

const float STEPS_A_SECOND = 30.0;
// The share of the window's side, at each edge, that absorbs waves.
const float RIM = 0.1;

ivec2 cell_of(Window window, ivec2 texel) {
    return (texel - window.corner) & (window.side - 1);
}

// 0 in the open, rising to 1 at the window's edge.
float into_rim(Window window, ivec2 cell) {
    vec2 from_middle = abs((vec2(cell) + 0.5) / float(window.side) - 0.5);
    return min(length(max(from_middle - 0.5 + RIM, 0.0)) / RIM, 1.0);
}
