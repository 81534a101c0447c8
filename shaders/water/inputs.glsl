// The bindings of the shading pass, and reading the host's images.
#ifndef INPUTS_GLSL
#define INPUTS_GLSL
#include "features.glsl"
#include "../include/caustics.glsl"
#include "../include/depth_map.glsl"
#include "../include/foam.glsl"
#include "../include/optics.glsl"
#include "../include/rain.glsl"
#include "../include/ripples.glsl"
#include "../include/view.glsl"
#include "../include/waves.glsl"
#include "grid.glsl"

struct Spray {
    // Each grid's corner, cell size and radius.
    vec4 cells[2];
    // The numbers in the world of the grids' first cells.
    ivec4 first_cells;
    vec2 wind;
    // How strongly the wind tears crests off.
    float wind_share;
    // Time in lives of a puff.
    float clock;
    // The share of its cell that one puff would hide.
    float cover;
    // The layers of the dispatch that throw it; 0 when none flies.
    uint layers;
    // Where the clock wraps.
    float lives;
};
// What the spray image holds for one whole pixel's worth of drops.
const float SPRAY_UNIT = 4096.0;

struct Look {
    // To shadow-map coordinates and a depth that grows away from the sun.
    mat4 shadow_from_local[4];
    // Each map's size, and what its depth is multiplied by to grow that way.
    vec4 shadow_shapes[4];
    // Each maps a point to the foam texture: an offset, then a turn and scale as a complex number.
    vec4 patterns[5];
    // The mip of each for a footprint of a metre. Old streaks go by the new.
    vec4 pattern_levels;
    // Position and radius.
    vec4 lamp_places[16];
    vec4 lamp_intensities[16];
    // From a pixel to a coordinate of coarse_depth: a scale and an offset.
    vec4 coarse_from_pixel;
    Spray spray;
    TwMedium medium;
    TwShoreFoam shore_foam;
    vec3 sun_direction;
    // The slope variance that spreads a point as wide as the sun's disc.
    float sun_variance;
    vec3 sun_irradiance;
    float environment_intensity;
    vec3 fog_colour;
    float fog_density;
    float fog_from_sky;
    float refraction;
    float gusts;
    float crest_glow;
    float wave_height;
    float caustics;
    float wet_ground;
    uint lamp_count;
    vec3 hidden_bed;
    float dither;
    // Asking an image for its size is as slow as reading it.
    float environment_last_level;
    float caustics_side;
    // What is left of the streaks that lie along the wind as it was before a change.
    float old_streaks;
    // The pixels along a side of a texel of coarse_depth.
    int coarse_block;
    // Towards the sun as it is seen from under a level surface.
    vec3 sun_from_below;
    // How far its light goes sideways for each metre that it sinks.
    vec2 sunbeam_slant;
};

struct Guides {
    TwSea sea_before;
    mat4 last_pixel_from_local;
    mat4 world_from_local;
    // Normal, motion and reactive mask.
    uvec3 wanted;
    float elapsed;
    // The eye's place in the world, wrapped to 2 m.
    vec3 eye_in_cubes;
    vec2 jitter;
};

layout(binding = 0) uniform Shading {
    TwSea sea;
    SurfaceGrid grid;
    TwView view;
    Look look;
    Guides guides;
    TwDepthMap depth_map;
    TwRipples ripples;
    TwRain rain;
};
layout(binding = 4) uniform sampler2DArray wave_maps;
layout(binding = 5) uniform sampler2DArray surface;
layout(binding = 6) uniform samplerCube environment;
layout(binding = 7) uniform sampler2D foam_texture;
#ifdef MULTISAMPLED
layout(binding = 8) uniform sampler2DMS scene_colour;
layout(binding = 9) uniform sampler2DMS scene_depth;
#else
layout(binding = 8) uniform sampler2D scene_colour;
layout(binding = 9) uniform sampler2D scene_depth;
#endif
layout(binding = 10) uniform sampler2D sun_shadows[4];
// Colour and depth, the three guides, or the coarse depth.
layout(binding = 11) writeonly uniform image2D targets[3];
layout(binding = 13) uniform sampler2DArray shore_maps;
layout(binding = 14) uniform sampler2D caustics;
layout(binding = 15) uniform sampler2D planar_reflection;
layout(binding = 16, r32ui) uniform uimage2D spray;
layout(binding = 17) uniform sampler2D depth_values;
layout(binding = 18) uniform sampler2D coarse_depth;

#include "body.glsl"
#include "flow.glsl"

// One sample stands for every pixel that this invocation reads, so a colour always goes with its
// own depth. Of a single-sampled image, this is the mip.
int scene_sample = 0;
vec2 scene_sample_place = vec2(0.5);

vec4 host_colour(ivec2 pixel) { return texelFetch(scene_colour, pixel, scene_sample); }
float host_depth(ivec2 pixel) { return texelFetch(scene_depth, pixel, scene_sample).x; }

// What the host drew at a pixel.
struct ScenePoint {
    vec3 position;
    float eye_depth;
};

ScenePoint scene_point(ivec2 pixel) {
    TwRay ray = tw_ray(view, vec2(pixel) + scene_sample_place);
    float eye_depth = tw_eye_depth(view, ray, host_depth(pixel));
    return ScenePoint(tw_along(ray, eye_depth), eye_depth);
}

// Another pixel's colour. A NaN or infinity there must not spread to this one.
vec3 borrowed_colour(ivec2 pixel) {
    vec3 colour = host_colour(pixel).rgb;
    return abs(colour.r) + abs(colour.g) + abs(colour.b) < 1e30 ? colour : vec3(0.0);
}

TwSurf surf_at(vec2 point) {
    TwSurf surf = HAS_SHORE && !inland() ? tw_surf(shore_maps, sea.shore, point) : tw_open_water();
    if (inland()) surf.weights = body.weights;
    return surf;
}

float pixel_width(float eye_depth) {
    return tw_pixel_width(view, eye_depth);
}

const int COARSE_FOAM = 0, FINE_FOAM = 1, GUSTS = 2, STREAKS = 3, OLD_STREAKS = 4;
const float STREAK_SQUEEZE = 0.125;

vec2 pattern_uv(int index, vec2 point) {
    vec4 mapping = look.patterns[index];
    vec2 turned = point * mapping.z + vec2(-point.y, point.x) * mapping.w;
    return mapping.xy + turned * vec2(index >= STREAKS ? STREAK_SQUEEZE : 1.0, 1.0);
}

// The foam texture as one of its patterns lays it over the sea, for a footprint of this width.
vec4 pattern(int index, vec2 point, float width, out float level) {
    vec4 mapping = look.patterns[index];
    vec2 uv = pattern_uv(index, point);
    level = log2(width) + look.pattern_levels[min(index, STREAKS)];
    return index <= FINE_FOAM && flowing() ? flowing_pattern(uv, mapping.zw, index == COARSE_FOAM ? 3.0 : 2.0, level) : textureLod(foam_texture, uv, level);
}

#endif
