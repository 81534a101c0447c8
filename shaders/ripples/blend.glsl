// The water between the last two steps, as it is drawn and as the CPU is sent it.
#include "../include/ripples.glsl"
#include "window.glsl"

struct WindowBlend {
    Window window;
    StampRange stamps;
    uint index;
    // How many of the last two steps count. A layer that does not may never have been written.
    uint steps;
    float highest;
    // Whether the maps hold the last frame.
    uint follows_on;
};

layout(binding = 0) uniform RippleBlend {
    WindowBlend windows[TW_RIPPLE_WINDOWS];
    // Which of a window's two layers of `surfaces` holds the last step.
    uint newest;
    float progress;
} blend;
layout(binding = 1) uniform sampler2DArray surfaces;

// The height, fresh foam and trail, `progress` of the way from the step before last to the last.
vec3 surface_at(WindowBlend own, ivec2 texel, float progress) {
    texel &= own.window.side - 1;
    vec3 surface = vec3(0.0);
    [[unroll]] for (uint age = 0; age < 2; age++) {
        float share = age == 0 ? progress : 1.0 - progress;
        if (age < own.steps && share > 0.0) {
            surface += share * texelFetch(surfaces, ivec3(texel, 2 * own.index + (blend.newest ^ age)), 0).xyz;
        }
    }
    // Linear waves know no limit, but real ones break. This leaves low ones as they are.
    float share = surface.x / own.highest;
    surface.x *= inversesqrt(1.0 + share * share);
    return surface;
}

// What is shown of a cell.
float fade_at(Window window, ivec2 cell) {
    // The water fades out over this outer share of the rim.
    const float FADING_RIM = 0.7;
    return smoothstep(0.0, FADING_RIM, 1.0 - into_rim(window, cell));
}
