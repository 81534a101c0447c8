// The water at one pixel, as plain data. material.glsl fills it, and lighting reads nothing else of the surface.
#ifndef TW_SAMPLE_GLSL
#define TW_SAMPLE_GLSL
#include "optics.glsl"
#include "view.glsl"

// Where a ray first crosses the water.
struct TwHit {
    bool found;
    // Whether the ray starts under water. If so, `body` is that water, found or not.
    bool from_below;
    // Where it crosses, or else where it ends.
    float eye_depth;
    // How far it starts from the surface, straight up or down.
    float clearance;
    // As from tw_surface_over.
    vec3 displacement;
    // 0 for the sea. The lakes follow, and then the rivers.
    uint body;
    // The body that a river runs into here, and from 0 to 1 how nearly their surfaces meet.
    uint joined;
    float joining;
    // False where the search has seen that no wave plunges, which spares working that out.
    bool may_plunge;
};

TwHit tw_no_hit(float far) {
    return TwHit(false, false, far, TW_NOTHING, vec3(0.0), 0u, 0u, 0.0, true);
}

struct TwFoam {
    // The share of the pixel that it hides.
    float cover;
    float albedo;
    // What its lumps do to the sun's light on it; 1 on average.
    float relief;
    // Air stirred into the water beneath it, from 0 to 1.
    float bubbles;
};

struct TwSurfaceSample {
    vec3 position;
    float eye_depth;
    // Unit vector to the eye.
    vec3 eye;
    // The mean normal, on the eye's side.
    vec3 normal;
    // The mean normal of the facets that the eye can see, which lean towards it.
    vec3 seen_normal;
    // The mean square slope of the waves that are too small to see. It is GGX's alpha squared.
    float variance;
    // The side of a square as large as the pixel's footprint.
    float footprint;
    // A slope among those hidden waves, in standard deviations, where one might mirror the sun.
    vec2 sparkle;
    // From 0 in a trough to 1 on a crest, and how much light passes through the wave, for subsurface scattering.
    float crest;
    float translucency;
    // On a breaker: tw_thinness of the water that the eye looks through, and the share of daylight that a lip keeps off.
    float thinness;
    float shelter;
    // What there is of the last two cascades, which focus caustics.
    vec2 ripple_weights;
    // Straight down to the shore map's ground; 10 km where it has none.
    float water_depth;
    TwFoam foam;
    TwMedium medium;
    TwDye dye;
};

// In metres.
const float TW_THIN_WATER = 3.0;

// From 1 for a film to 0 for water with no far side.
float tw_thinness(float thickness) {
    return exp(-thickness / TW_THIN_WATER);
}

float tw_perceptual_roughness(TwSurfaceSample here) {
    return sqrt(sqrt(here.variance));
}

// Of normally distributed slopes, a slanting view sees more of those that face it. This is the mean of what it sees,
// within a few percent, and it also turns a back-facing normal round.
vec3 tw_seen_normal(vec3 normal, vec3 eye, float variance) {
    float facing = dot(normal, eye);
    float across = max(1.0 - facing * facing, 1e-6);
    float seen = min(0.5 * (facing + sqrt(facing * facing + TW_PI * variance * across)), 1.0);
    return eye * seen + (normal - eye * facing) * sqrt((1.0 - seen * seen) / across);
}

// The sine of the angle at which the eye sees the water. It sees the faces of waves less obliquely than the still level.
float tw_grazing(vec3 eye, float eye_depth, float wave_height) {
    const float FACE_SLOPE = 0.06, LEAST = 1e-4;
    return min(abs(eye.y) + min(FACE_SLOPE, wave_height / (abs(eye_depth) + 1.0)) + LEAST, 1.0);
}

// Whether facets with this mean square slope about a normal can mirror a light: within three deviations.
bool tw_may_glitter(vec3 normal, float variance, vec3 eye, vec3 light) {
    // The facet's normal, but for its length. The square of the sine of its tilt is compared.
    vec3 between = eye + light, astray = cross(normal, between);
    return dot(astray, astray) <= 9.0 * variance * dot(between, between);
}

#endif
