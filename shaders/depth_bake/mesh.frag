#version 460
// Clamps the value here, because the depthClamp feature is optional.

layout(location = 0) in float value;

void main() {
    gl_FragDepth = clamp(value, 0.0, 1.0);
}
