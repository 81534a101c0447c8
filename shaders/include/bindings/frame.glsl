// One view's data. The files in this folder declare the water's bindings and feed them to the pure functions beside it.
// They use descriptor set TW_SET.
#ifndef TW_BINDINGS_FRAME_GLSL
#define TW_BINDINGS_FRAME_GLSL

#ifndef TW_SET
#define TW_SET 0
#endif

// What a frame may hold. src/effects/water/features.rs reads these.
const uint TW_WITH_SEA = 1u;
const uint TW_WITH_SHORE = 2u;
const uint TW_WITH_GERSTNER = 4u;
const uint TW_WITH_SURFACE_LAYERS = 8u;
const uint TW_WITH_LAKES = 16u;
const uint TW_WITH_RIVERS = 32u;
const uint TW_WITH_DRY_VOLUMES = 64u;
const uint TW_WITH_SUBMERSION = 128u;
const uint TW_WITH_ORTHOGRAPHIC = 256u;
const uint TW_WITH_SCENE = 512u;
const uint TW_WITH_SSR = 1024u;
const uint TW_WITH_PLANAR_REFLECTION = 2048u;
const uint TW_WITH_TRACED_REFLECTION = 4096u;
const uint TW_WITH_TRACED_SHADOWS = 8192u;
const uint TW_WITH_CAUSTICS = 16384u;
const uint TW_WITH_LIGHTS = 32768u;
const uint TW_WITH_FOG_VOLUME = 65536u;
const uint TW_WITH_DEPTH_MAP = 131072u;
const uint TW_WITH_SPRAY = 262144u;
const uint TW_WITH_OUTPUT_DEPTH = 524288u;
const uint TW_WITH_COMPOSITE = 1048576u;
const uint TW_WITH_SUNKEN_LIGHTS = 2097152u;
const uint TW_WITH_GAMMA = 4194304u;
const uint TW_WITH_ZOOM = 8388608u;
const uint TW_WITH_PLANET = 16777216u;
const uint TW_WITH_SHALLOW_WATER = 33554432u;
const uint TW_WITH_ZONES = 67108864u;
const uint TW_WITH_ZONE_SHAPES = 134217728u;
const uint TW_WITH_ZONE_CURRENTS = 268435456u;
const uint TW_WITH_ZONE_TURNS = 536870912u;
const uint TW_WITH_ZONE_MEDIA = 1073741824u;
const uint TW_WITH_DRY_ZONES = 2147483648u;

// The features that a shader is compiled with. Leaving out those that its frames never have saves registers.
#ifndef TW_KERNEL
#define TW_KERNEL 0xffffffffu
#endif
#define TW_COMPILED(feature) ((TW_KERNEL & (feature)) != 0u)
#define TW_HAS(feature) (TW_COMPILED(feature) && (tw_water.features & (feature)) != 0u)
// Whether there is a host's scene to read.
#ifndef TW_ON_SCREEN
#define TW_ON_SCREEN true
#endif

#define TW_SHORE TW_COMPILED(TW_WITH_SHORE)
#define TW_CURVED TW_COMPILED(TW_WITH_PLANET)
#define TW_CURVATURE (TW_CURVED ? tw_water.surface.sea.curvature : 0.0)
#define TW_GERSTNER TW_COMPILED(TW_WITH_GERSTNER)
#define TW_WITH_LAYERS TW_COMPILED(TW_WITH_SURFACE_LAYERS)
#define TW_ORTHOGRAPHIC TW_COMPILED(TW_WITH_ORTHOGRAPHIC)
#define TW_SHALLOWED TW_COMPILED(TW_WITH_SHALLOW_WATER)
#define TW_ZONED TW_COMPILED(TW_WITH_ZONES)
#define TW_ZONE_SHAPES TW_COMPILED(TW_WITH_ZONE_SHAPES)
#define TW_ZONE_CURRENTS TW_COMPILED(TW_WITH_ZONE_CURRENTS)
#define TW_ZONE_TURNING TW_COMPILED(TW_WITH_ZONE_TURNS)
#define TW_ZONE_MEDIA TW_COMPILED(TW_WITH_ZONE_MEDIA)
#define TW_DRY_ZONES TW_COMPILED(TW_WITH_DRY_ZONES)

// The words of the zones, and then the sides of lakes, the planes of dry volumes and the waterfalls.
layout(set = TW_SET, binding = 4) readonly buffer TwBorders { uvec4 tw_borders[]; };
#define TW_ZONE_WORD(index) tw_borders[index]

#include "../daylight.glsl"
#include "../depth_map.glsl"
#include "../fog.glsl"
#include "../lod.glsl"
#include "../material.glsl"
#include "../reflection_atlas.glsl"
#include "../shadow.glsl"
#include "../spray.glsl"

const int TW_MOST_LAKES = 16, TW_MOST_RIVERS = 8, TW_MOST_DRY_VOLUMES = 16;

struct TwInlandBody {
    TwMedium medium;
    TwDye dye;
    // The least x and z, and the greatest.
    vec4 bounds;
    // Its share of the last two cascades.
    vec2 waves;
    float shore_foam;
    float depth;
    // Its surface lies between these heights.
    float low;
    float high;
    // Where a lake's sides start in the borders, or a river's map in the flow cells.
    uint first;
    float spacing;
    // How many sides or samples there are.
    uvec2 size;
};

struct TwDryVolume {
    vec4 sphere;
    // Its planes in the borders, each positive outside.
    uint first;
    uint count;
};

struct TwBodies {
    // Room for the lakes, and then the rivers. Each is at its number in TwHit, less 1.
    TwInlandBody inland[TW_MOST_LAKES + TW_MOST_RIVERS];
    TwDryVolume dry[TW_MOST_DRY_VOLUMES];
    uint lake_count;
    uint river_count;
    uint dry_count;
    // In flow periods, wrapped to `cycles`.
    float clock;
    float cycles;
    // Where the waterfalls are in the borders.
    uint first_fall;
    uint end_of_falls;
};

layout(set = TW_SET, binding = 0) uniform TwWater {
    TwSurface surface;
    TwLod lod;
    TwView view;
    TwMaterial material;
    TwDaylight day;
    TwShadows shadows;
    TwFog fog;
    TwDepthMap depth_map;
    TwSprayView spray;
    // To the host's axes and its view's origin.
    mat4 world_from_local;
    TwReflectionAtlas reflection_atlas;
    // From a pixel to a coordinate of the host's planar or traced reflection, in xy.
    vec4 reflection_from_pixel;
    // The eye's place in the world, wrapped to 2 m.
    vec3 eye_in_cubes;
    // A vertex of the mesh's finest level, and that level's spacing.
    vec3 mesh_lattice;
    uint features;
    uint show;
    uint light_count;
    // 1 if a shaded pixel stands for 2x2, and else 0.
    uint half_size;
    TwBodies bodies;
} tw_water;

// Local space is bent as it is drawn. Levels, maps and shadows are those of the flat world.
vec3 tw_bent(vec3 point) {
    return tw_planet_bend(TW_CURVATURE, point);
}

vec3 tw_unbent(vec3 point) {
    return tw_planet_unbend(TW_CURVATURE, point);
}

#endif
