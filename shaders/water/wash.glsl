// The white water of wakes, splashes and raindrops. It is finer and softer than the sea's own foam.
#include "inputs.glsl"

Foam with_wash(Foam foam, Patch here) {
    if (HAS_RAIN) foam = Foam(max(foam.cover, here.wash.z), max(foam.albedo, 0.8), foam.cover > 0.0 ? foam.relief : 1.0, foam.bubbles);
    if (!HAS_RIPPLES || here.wash.x + here.wash.y < 0.01) return foam;

    float broad_level, level;
    vec4 broad = pattern(COARSE_FOAM, here.rest, here.footprint, broad_level);
    // Bent by the broad noise, the lace is drawn out into swirls.
    vec2 bent = here.rest + 0.55 * (broad.ga - 0.5);
    vec4 fine = pattern(FINE_FOAM, bent, here.footprint, level);
    vec4 finest = textureLod(foam_texture, 3.0 * pattern_uv(FINE_FOAM, bent), level + log2(3.0));
    float density = (0.8 * here.wash.x + 0.6 * here.wash.y) * (0.45 + 0.6 * broad.a + 0.5 * fine.g);
    float lace = 0.5 + 0.45 * (broad.r - 0.5) + 0.7 * (fine.r - 0.5) + 0.45 * (finest.r - 0.5);
    float thickness = tw_square(tw_sat(0.9 * (lace + density - 0.75))) * tw_sat(6.0 * density);
    float cover = 1.0 - exp(-thickness * (2.0 + 3.0 * finest.a));
    // Air that the propeller has driven down turns the trail pale, in clouds.
    float bubbles = tw_sat(0.25 * here.wash.x + 0.75 * here.wash.y * (0.5 + broad.a));
    return Foam(mix(foam.cover, 1.0, cover), 0.78 + 0.18 * fine.a, 0.8 + 0.4 * fine.a, max(foam.bubbles, 0.8 * bubbles));
}
