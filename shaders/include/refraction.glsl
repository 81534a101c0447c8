// What lies beneath a sample that is seen from the air.
#ifndef TW_REFRACTION_GLSL
#define TW_REFRACTION_GLSL
#include "sample.glsl"

// Water this deep shows nothing of its bed.
const float TW_DEEP = 1e4;
// Radiance thins by the index squared as it leaves the water.
const float TW_LEAVING_WATER = 1.0 / (TW_WATER_INDEX * TW_WATER_INDEX);

// A bed that falls away more steeply than the straight ray is not in the host's picture, though the refracted ray would
// meet it. It is taken for hidden where what the picture shows lies these metres under so many times the shore map's depth.
const float TW_MAP_SLACK = 1.25;
const vec2 TW_HIDING = vec2(0.6, 3.0);

// What the refracted ray meets in the host's picture.
struct TwBed {
    ivec2 pixel;
    vec3 position;
    // Under the surface.
    float depth;
};

// The radiance that comes up through the surface is transmittance * the bed's + scattering * the irradiance under it.
struct TwBeneath {
    vec3 transmittance;
    vec3 scattering;
    // Of the bed, whether or not the host's picture shows it.
    float depth;
};

vec3 tw_refracted(TwSurfaceSample here) {
    return refract(-here.eye, here.seen_normal, 1.0 / TW_WATER_INDEX);
}

// The ray under the surface, for each metre that it sinks. It follows Snell's law at a strength of 1, and beyond that only the waves' part grows.
vec3 tw_refracted(TwSurfaceSample here, float strength) {
    vec3 level = refract(-here.eye, vec3(0.0, 1.0, 0.0), 1.0 / TW_WATER_INDEX);
    vec3 direction = mix(-here.eye, level, min(strength, 1.0)) + strength * (tw_refracted(here) - level);
    return vec3(direction.xz / max(-direction.y, 1e-3), -1.0).xzy;
}

// A ray as the screen shows it. Its pixel and its value in the depth buffer are both linear in t, as are those of any plane.
struct TwScreenPath {
    vec3 start;
    vec3 velocity;
    // Its homogeneous w is x + y * the metres that it has sunk.
    vec2 w;
    // The t at which it leaves the viewport. It runs along an edge that it only drifts across.
    float room;
};

// `sinking` is as from tw_refracted with a strength.
TwScreenPath tw_sinking_path(TwView view, vec2 pixel, vec3 start, vec3 sinking) {
    vec4 from = view.pixel_from_local * vec4(start, 1.0), rate = view.pixel_from_local * vec4(sinking, 0.0);
    vec3 first = vec3(pixel, from.z / from.w), velocity = rate.xyz - first * rate.w;
    vec2 edge = vec2(view.corner) + step(0.0, velocity.xy) * vec2(view.size), room = abs(edge - pixel) / max(abs(velocity.xy), 1e-6);
    return TwScreenPath(first, velocity, vec2(from.w, rate.w), abs(velocity.x) > abs(velocity.y) ? room.x : room.y);
}

// Its t at a depth under its start. It stops short of the eye's plane.
float tw_path_at_depth(TwScreenPath path, float depth) {
    return depth / max(path.w.x + path.w.y * depth, 0.1 * path.w.x);
}

ivec2 tw_path_pixel(TwView view, TwScreenPath path, float t) {
    return tw_clamp_pixel(view, ivec2(path.start.xy + t * path.velocity.xy));
}

// What the picture does not hold beyond `end` is made up by mirroring what it does, which leaves no seam and no streaks.
float tw_folded(float t, float end) {
    // The copy is stretched, so that a line on the floor turns less sharply.
    const float RATE = 0.5;
    return min(t, end - RATE * (t - end));
}

// For a bed at `depth` in the host's picture. `hidden_bed` is the albedo of one that the picture does not show.
TwBeneath tw_beneath(TwSurfaceSample here, float depth, vec3 hidden_bed) {
    const float LEAST_DIVE = 0.2;
    // A bright bed wins back some of what leaving loses, from light that the surface turns down again.
    const float FROM_BED = 0.72;
    // The metres of depth between which the map is trusted less, and a hidden bed is dimmed.
    const vec2 MAP_FADING = vec2(20.0, 35.0), DIMMING = vec2(8.0, 30.0);
    // Bubbles send this share of the light back, from this many metres of water in all.
    const float BUBBLE_ALBEDO = 0.36, BUBBLE_PATH = 2.2;

    float mapped = TW_MAP_SLACK * here.water_depth;
    float hidden = tw_smoothstep(TW_HIDING.x, TW_HIDING.y, depth - mapped) * (1.0 - tw_smoothstep(MAP_FADING.x, MAP_FADING.y, here.water_depth));
    depth = 1.0 / mix(1.0 / max(depth, 1e-3), 1.0 / (mapped + TW_HIDING.x), hidden);
    float dive = max(-tw_refracted(here).y, LEAST_DIVE);
    vec3 transmittance = FROM_BED * tw_transmittance(here.medium, 0.0, -dive, depth / dive);
    vec3 glow = TW_LEAVING_WATER * tw_water_glow(here.medium, 0.0, -dive, depth / dive);
    vec3 scattering = glow + transmittance * hidden_bed * (hidden / TW_PI * tw_sat((DIMMING.y - here.water_depth) / (DIMMING.y - DIMMING.x)));
    if (here.foam.bubbles > 0.0) {
        // Water that is too thick to show them keeps its own colour.
        scattering = mix(scattering, max(BUBBLE_ALBEDO / TW_PI * exp(-BUBBLE_PATH * here.medium.extinction), glow), here.foam.bubbles);
    }
    return TwBeneath(transmittance * ((1.0 - hidden) * (1.0 - here.foam.bubbles)), scattering, depth);
}

#endif
