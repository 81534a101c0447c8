#version 460
#include "draw.glsl"

void main() {
    place_corner();
}
