#version 460
// Puts the shaded water into the host's pass, on the samples that the shading pass chose.

// Alpha holds a bit for each sample.
layout(binding = 0) uniform sampler2D water;
layout(binding = 1) uniform sampler2D water_depth;
layout(location = 0) out vec4 colour;

void main() {
    vec4 shaded = texelFetch(water, ivec2(gl_FragCoord.xy), 0);
    if (shaded.a == 0.0) discard;
    colour = vec4(shaded.rgb, 1.0);
    gl_SampleMask[0] = int(shaded.a);
    gl_FragDepth = texelFetch(water_depth, ivec2(gl_FragCoord.xy), 0).x;
}
