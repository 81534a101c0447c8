// What wakes and rain do to a patch.
#include "inputs.glsl"

layout(binding = 20) uniform sampler2DArray ripple_maps;

struct Disturbance {
    vec2 slope;
    float variance;
    // Fresh foam, the churned trail, and the share that the splashes of raindrops hide.
    vec3 wash;
    // What it leaves of each of the sea's cascades.
    vec4 weights;
};

// The footprint is as for tw_sea_slope, and `footprint` is the side of a square as large.
Disturbance disturbance_at(vec2 point, float width, vec2 along, float footprint) {
    Disturbance sum = Disturbance(vec2(0.0), 0.0, vec3(0.0), vec4(1.0));
    if (HAS_RIPPLES) {
        TwWake wake = tw_wake(ripple_maps, ripples, point, footprint);
        // Eddies wipe out the wind's short waves, so a trail shows as a slick long after its foam has gone.
        vec4 weights = 1.0 - tw_sat(5.0 * wake.trail) * vec4(0.0, 0.0, 0.3, 0.65);
        // While it is fresh, though, it boils.
        weights.w += 4.0 * tw_sat(1.5 * wake.foam) + 3.0 * tw_sat(wake.trail - 0.25);
        sum = Disturbance(wake.slope, wake.variance, vec3(wake.foam, wake.trail, 0.0), weights);
    }
    if (HAS_RAIN) {
        vec4 rings = tw_rain_rings(rain, point, width, along);
        sum.slope += rings.xy;
        sum.variance += rings.z;
        sum.wash.z = min(rings.w, 1.0);
        // Rain stirs the top few centimetres, which calms the shortest waves.
        sum.weights.w /= 1.0 + 0.2 * rain.layers;
    }
    return sum;
}
