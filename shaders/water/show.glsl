// The debug views; see WaterShow in Rust.
#ifndef SHOW_GLSL
#define SHOW_GLSL

const uint SHOW_FINAL = 0, SHOW_FOAM = 1, SHOW_DEPTH = 2, SHOW_NORMAL = 3, SHOW_POSITION = 4;

vec4 shown_depth(float depth) {
    return vec4(vec3(1.0 - exp(-0.1 * max(depth, 0.0))), 1.0);
}

#endif
