// Tidewater: water and surface effects that record into your own Vulkan command buffer.
// SPDX-License-Identifier: MIT OR Apache-2.0
// Made by scripts/c-header from src/capi; edit that, not this.
//
// Errors. A function that can fail returns a TwResult, and tw_last_error() then names the cause. A failed creation
//   sets its handle to NULL. A NULL pointer is an error unless a comment allows it, or it is an array of no items.
// Handles. tw_destroy() frees a handle of any type. Destroy an effect at any time, even with frames in flight, but
//   the TwGpu last. No handle keeps a pointer to another, or to your memory, unless a comment says so.
// Structs. One that starts with struct_size may grow: fill it with TW_INIT, or zero it and set its size. Zero is the
//   default of every field, and the value of those that an older header lacked. The other structs never change.
// Settings. A TwSettings pointer may be NULL for the defaults, unless a comment says otherwise. Its kind is checked.
// Recording. A VkCommandBuffer is recording, outside any render pass unless the function's name ends in _draw. Submit
//   it once, in the current frame and in the order of recording. The library never submits or waits. It changes the
//   bound pipeline and descriptor sets. A function that creates from a command buffer needs a graphics queue. A call
//   that fails leaves your images as they entered, and its command buffer is still to be submitted.
// Space. Lengths are metres and times are seconds. Matrices are column-major. A pair (x, z) lies in a world with Y up,
//   where a Z-up world's (x, y, z) is (x, z, -y).
// Threads. Any thread may use a handle. One that is passed without const is used by no other call meanwhile.
// What cannot be checked is your promise: pointers are aligned and alive, arrays are as long as their counts, strings
//   end in 0, no output overlaps an input, and Vulkan handles are valid and truly described.

#ifndef TIDEWATER_H
#define TIDEWATER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <vulkan/vulkan_core.h>

#define TW_VERSION_MAJOR 0
#define TW_VERSION_MINOR 1
#define TW_VERSION_PATCH 0

// A pointer to a struct with its size set and the rest zero, for C: TW_INIT(TwWavesDesc, .motion = true).
#define TW_INIT(Type, ...) (&(Type){.struct_size = sizeof(Type), __VA_ARGS__})

// The most lights that a frame takes, of both kinds together.
#define TW_MOST_LIGHTS 1024

// The G-buffer's layer with the unit normal in your axes, on the eye's side, and in alpha the perceptual roughness.
#define TW_GBUFFER_NORMAL 0

// The layer with the foam's cover, its albedo, what its relief multiplies sunlight by, and the bubbles beneath it.
#define TW_GBUFFER_FOAM 1

// The layer with the pixels to where this water was in the last frame, without jitter, and then the reactive mask.
#define TW_GBUFFER_MOTION 2

// The layer with the share of the bed's colour that comes up to the surface, and in alpha how many pixels to the right
// that colour is found.
#define TW_GBUFFER_TRANSMITTANCE 3

// The layer with the radiance that the water itself sends up for each unit of irradiance, and in alpha how many pixels
// down the bed's colour is found.
#define TW_GBUFFER_SCATTERING 4

// The length of the array of maps in surface.glsl.
#define TW_SURFACE_MAPS 4

// The most emitters of spray that a frame takes.
#define TW_MOST_SPRAY_EMITTERS 256

// How a call ended.
typedef enum {
    // It worked.
    TW_OK = 0,
    // An argument or the order of calls breaks the contract, or a text has a mistake.
    TW_ERROR_MISUSE = 1,
    // A number is NaN or outside its range.
    TW_ERROR_OUT_OF_RANGE = 2,
    // The device lacks something, or it was not enabled.
    TW_ERROR_UNSUPPORTED = 3,
    // The allocator had no GPU memory.
    TW_ERROR_ALLOCATION = 4,
    // A Vulkan call failed.
    TW_ERROR_VULKAN = 5,
    // A fault in the library. Destroy the handles that the call was given, and do not submit its commands.
    TW_ERROR_INTERNAL = 6,
} TwResult;

// Which water an answer is about.
enum TwBodyKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // There is none, and the rest of the answer is zero.
    TW_BODY_NONE,
    // The sea.
    TW_BODY_SEA,
    // A lake.
    TW_BODY_LAKE,
    // A river.
    TW_BODY_RIVER,
    // The shallow water.
    TW_BODY_SHALLOW,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum TwBodyKind TwBodyKind;
#else
typedef uint32_t TwBodyKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a wave breaks.
typedef enum {
    // No wave is near to breaking there.
    TW_BREAKER_NONE,
    // White water slides down its face.
    TW_BREAKER_SPILLING,
    // It throws a lip and closes a tube.
    TW_BREAKER_PLUNGING,
    // It runs up the shore with little foam.
    TW_BREAKER_SURGING,
} TwBreakerKind;

// The pictures of one draw.
typedef struct TwAtlas TwAtlas;

// Draws a cheap stylised sea on a flat surface, in one dispatch. It keeps nothing from one view to the next.
typedef struct TwClassicSea TwClassicSea;

// For an engine with no storage image to spare: the water is shaded into the library's own images, and one draw then
// puts it, with its depth, inside your pass. The scene's images may be the very attachments that it draws into.
typedef struct TwComposite TwComposite;

// A depth map on the GPU, which can be baked again in whole or in part.
typedef struct TwDepthBake TwDepthBake;

// A baked map on its way to the CPU, for tw_sea_set_shore or a file.
typedef struct TwDepthReadback TwDepthReadback;

// A cubemap whose levels are blurred for ever rougher surfaces. Making one belongs in loading, and an update may
// run in every frame.
typedef struct TwEnvironment TwEnvironment;

// One dispatch that reads a whole picture and writes another.
typedef struct TwFilter TwFilter;

// The water's surface at each pixel. Its images have the size of the scene's depth. Views of one scene image share a
// G-buffer; another image needs its own.
typedef struct TwGBuffer TwGBuffer;

// Your device, as the effects see it.
typedef struct TwGpu TwGpu;

// A shape that displaces water. One can serve any number of bodies, one after another.
typedef struct TwHull TwHull;

// Up to 16 lakes and 8 rivers. Let each run a little way under its banks, so that they draw the water's edge.
typedef struct TwInland TwInland;

// Sprites that stay on the GPU, sorted, so that drawing them costs the CPU nothing for each.
typedef struct TwKeptSprites TwKeptSprites;

// Commands that belong to no frame, so they may take any time to record.
typedef struct TwLoading TwLoading;

// GPU timestamps round the library's passes, read back when their frame's slot comes round again.
typedef struct TwProfiler TwProfiler;

// The working memory for asking where the water is. Work is kept while the sea and the time stay the same, and it
// allocates only when a kind of answer is first wanted. The tw_queries functions are about a sea alone, and need one of
// these for each thread. The tw_waters functions are about all the water, and threads can share one.
typedef struct TwQueries TwQueries;

// Simulated water that follows your point of interest, which any number of views can draw.
typedef struct TwRipples TwRipples;

// Every wave's amplitude, and any change of weather that is under way. It needs no GPU.
typedef struct TwSea TwSea;

// One group of settings, whose keys are those of scene files: "wind_speed", "medium.clarity", "swells.0.height".
typedef struct TwSettings TwSettings;

// The water and its ground on their way to the CPU.
typedef struct TwShallowSave TwShallowSave;

// A domain of water that flows over your ground, which any number of views can draw.
typedef struct TwShallowWater TwShallowWater;

// The flowing water that the GPU has sent back. It is plain data, which any number of threads can read while frames
// are recorded.
typedef struct TwShallows TwShallows;

// Adds the shimmer with one blended draw instead of a filter. Alpha is left as it is.
typedef struct TwShimmer TwShimmer;

// What the ground does to waves in one square of the world, in any weather and tide.
typedef struct TwShoreTile TwShoreTile;

// A row of sprung columns of water that adds splashes to a wave line, the same at any frame rate. It needs no GPU.
// u and v run from 0 to 1 across and down the water's sprite.
typedef struct TwSprings TwSprings;

// Draws any number of sprites with one instanced draw. It blends premultiplied, with no depth test.
typedef struct TwSprites TwSprites;

// A tiling picture with mips that the library generates.
typedef struct TwTexture TwTexture;

// The ripples and wakes that the GPU has sent back. It is plain data, which any number of threads can read while
// frames are recorded.
typedef struct TwWakes TwWakes;

// Draws water. It keeps nothing from one view to the next, so one serves any number of them, at any size. A view's first
// frame makes every pipeline and image that its targets can need, so no later one compiles or allocates. A call that
// fails leaves your images untouched.
typedef struct TwWater TwWater;

// The water as triangles with no cracks. It holds one view's, so each view that is drawn in the same pass needs its own.
// Its buffers grow, which allocates, in the first frame after more rivers are loaded.
typedef struct TwWaterMesh TwWaterMesh;

// Every pipeline that one way of drawing the water can need.
typedef struct TwWaterPipelines TwWaterPipelines;

// One simulation of a sea, which any number of views can draw.
typedef struct TwWaves TwWaves;

// Where a zone acts, in (x, z) from the zone's centre. Any number of zones may share one, and it may be destroyed once
// they are set.
typedef struct TwZoneShape TwZoneShape;

// The zones of one moment, for drawing and for queries. It needs no GPU.
typedef struct TwZones TwZones;

// What the library asks of your allocator.
typedef struct {
    // What the memory is for. The string lasts for the call.
    const char *name;
    // From Vulkan.
    VkMemoryRequirements requirements;
    // The CPU uses it too: it must be host-visible and host-coherent, and stay mapped.
    bool mapped;
    // The CPU reads it, so host-cached is best.
    bool readback;
    // A buffer rather than an optimally tiled image, for bufferImageGranularity.
    bool linear;
} TwMemoryRequest;

// Your allocator's answer.
typedef struct {
    // The block.
    VkDeviceMemory memory;
    // Where in the block this piece starts.
    uint64_t offset;
    // The piece's first byte, if it was asked for mapped.
    void *mapped;
    // Your own mark, handed back when the piece is freed.
    uint64_t id;
} TwMemory;

// A source of GPU memory. Its functions run one at a time, on any thread that calls the library, and do not call it.
typedef struct {
    // Passed to both functions. It lasts as long as the TwGpu.
    void *user;
    // Fills in memory that meets the request, and returns VK_SUCCESS or why not.
    VkResult (*allocate)(void *user, const TwMemoryRequest *request, TwMemory *memory);
    // Takes back memory that the GPU has finished with.
    void (*release)(void *user, const TwMemory *memory);
} TwAllocator;

// What the library borrows from you. All of it outlives the TwGpu.
typedef struct {
    // sizeof(TwGpuDesc).
    size_t struct_size;
    // Every Vulkan function is found through this; the library links to no loader. With volk, it is
    // volk's own vkGetInstanceProcAddr.
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    // Made for Vulkan 1.2 or later.
    VkInstance instance;
    // The device's adapter.
    VkPhysicalDevice physical_device;
    // Your device.
    VkDevice device;
    // Optional.
    VkPipelineCache pipeline_cache;
    // Optional: with neither function, the library allocates blocks of its own.
    TwAllocator allocator;
    // How many frames you let the GPU work on at once, from 1 to 16.
    uint32_t frames_in_flight;
    // Whether you enabled this feature, which is required. On Vulkan 1.2, so are VK_KHR_synchronization2 and
    // shaderStorageImageWriteWithoutFormat.
    bool synchronization2;
    // Whether you enabled this one, which is needed to bake meshes and to draw without a VkRenderPass. On
    // Vulkan 1.2, it comes with VK_KHR_dynamic_rendering.
    bool dynamic_rendering;
    // Whether you enabled VK_EXT_debug_utils, so that passes and objects get names.
    bool debug_utils;
    // Adds a barrier on everything after every command, to find a fault of synchronization.
    bool full_barriers;
    // Whether you enabled bufferDeviceAddress, and want the library's own blocks to allow it. An allocator of yours
    // sets VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT itself, as VMA does with its BUFFER_DEVICE_ADDRESS flag.
    bool buffer_device_address;
    // For a tool that draws a few pictures: compiles each of the water's kernels when a frame first needs it. It starts
    // sooner, but any frame may stall.
    bool compile_on_demand;
} TwGpuDesc;

// One setting, with all that an editor needs to show it. Its strings last for the call that it is passed to.
typedef struct {
    // Its whole key.
    const char *key;
    // What it does.
    const char *help;
    // Empty for a pure number.
    const char *unit;
    // The least and the greatest that each number may be.
    double range[2];
    // Its numbers.
    double values[4];
    // How many those are; 0 for a choice.
    size_t count;
    // A choice's present option, or "".
    const char *option;
    // A choice's options with a space between them, or "".
    const char *options;
} TwSetting;

// Linear radiance from every direction, as an equirectangular picture. The top row looks up (+Y). The middle looks
// along -Z, with +X to its right.
typedef struct {
    // Texels across and down.
    uint32_t size[2];
    // Red, green and blue, row by row from the top; finite and not negative.
    float *texels;
} TwPanorama;

// A distant disc of light.
typedef struct {
    // Towards it.
    float direction[3];
    // What a surface that faces it receives, in the environment's units times steradians. Zero means no sun.
    float irradiance[3];
    // Half its apparent width in radians; the real sun's is 0.00465.
    float angular_radius;
} TwSun;

// One use of an image: either side of a barrier. All zeroes is no use, with undefined contents.
typedef struct {
    // The stages that use it.
    VkPipelineStageFlags2 stage;
    // How they use it.
    VkAccessFlags2 access;
    // Its layout meanwhile.
    VkImageLayout layout;
} TwAccess;

// An image, lent for one call. Leave an optional one zero.
typedef struct {
    // The image.
    VkImage image;
    // A view of `range`. Of a depth-stencil image, a view of the depth alone.
    VkImageView view;
    // The view's format.
    VkFormat format;
    // Texels across and down the view's first level.
    uint32_t size[2];
    // The uses that the image was made with.
    VkImageUsageFlags usage;
    // Its last use before the call. The effect waits for that.
    TwAccess entry;
    // Its next use after the call. The effect leaves it ready for that.
    TwAccess exit;
    // Zero means one.
    VkSampleCountFlagBits samples;
    // What the effect's barriers cover. Zero means the first level and layer.
    VkImageSubresourceRange range;
} TwImage;

// Points of a sea's surface to ask about.
typedef struct {
    // sizeof(TwQuery).
    size_t struct_size;
    // The sea.
    const TwSea *sea;
    // Times may come in any order.
    double time;
    // An x and a z for each point.
    const double *points;
    // How many points there are.
    size_t point_count;
} TwQuery;

// The water at one point of the surface, with Y up.
typedef struct {
    // Its y, the sea's level included.
    double height;
    // The unit normal, which points up.
    float normal[3];
    // Of the water itself.
    float velocity[3];
} TwSurfacePoint;

// All the water of a world at one time.
typedef struct {
    // sizeof(TwWaters).
    size_t struct_size;
    // Prepared for this sea and time.
    const TwQueries *queries;
    // The sea.
    const TwSea *sea;
    // When.
    double time;
    // Optional: lakes and rivers.
    const TwInland *inland;
    // Optional: local edits.
    const TwZones *zones;
    // Optional: the ripples and wakes that the GPU has sent back.
    const TwWakes *wakes;
    // For a world of lakes and rivers alone.
    bool hide_sea;
    // Optional: the shallow water that the GPU has sent back.
    const TwShallows *shallows;
} TwWaters;

// All that is known of the water at one point of its surface, with Y up.
typedef struct {
    // Which water it is, if any.
    TwBodyKind body;
    // Which lake or river, counted from 0 in the order that they were added.
    uint32_t index;
    // Its y.
    double height;
    // The unit normal, which points up.
    float normal[3];
    // Of the water itself, currents included.
    float velocity[3];
    // From 0 for clear water to 1 for white, from any cause.
    float foam;
    // From 0 to 1, how hard a whitecap or the surf is breaking here now.
    float breaking;
} TwWaterPoint;

// What the surf's nearest crest is doing. Lengths are in metres.
typedef struct {
    // How it breaks there, if at all.
    TwBreakerKind kind;
    // Negative as it rears, 0 as it starts to break, 1 as a lip lands, and 2.4 once the tube has caved in.
    float stage;
    // How far the point lies ahead of the crest.
    float ahead;
    // The crest's, along x and z.
    float velocity[2];
    // From trough to crest as it breaks.
    float height;
    // The long axis of the tube's cross-section; 0 where there is no lip.
    float tube_length;
    // Its short axis.
    float tube_width;
} TwBreakerPoint;

// Where a ray meets the water.
typedef struct {
    // Its body is TW_BODY_NONE if the ray meets none.
    TwWaterPoint water;
    // From the ray's origin.
    double distance;
    // With Y up.
    double position[3];
    // Whether the ray comes out of the water there.
    bool from_below;
} TwRayHit;

// The box that a map of the ground covers.
typedef struct {
    // Texels along x and z.
    uint32_t size[2];
    // The outer corner (x, z) of the first texel.
    double min[2];
    // The outer corner of the last.
    double max[2];
    // The height that a value of 0 stands for.
    double high;
    // The height that a value of 1 stands for.
    double low;
} TwArea;

// How deep the ground lies, seen from above.
typedef struct {
    // What it covers.
    TwArea area;
    // (high - y) / (high - low) of the highest ground, from 0 to 1; 1 where there is none. In rows from least z.
    const float *values;
} TwDepthMap;

// How a sea curves, for one eye. The world stays flat, and is bent only as it is drawn.
typedef struct {
    // 1 / "planet_radius", or 0 for a flat sea. planet.glsl takes it.
    double curvature;
    // The level distance to the horizon. A flat sea's is infinite.
    double horizon;
    // The sine of the angle by which the horizon lies under the level.
    double dip;
} TwPlanet;

// A sea's statistics at one moment, as a change of weather has them then.
typedef struct {
    // Each cascade's standard deviation of height.
    float height_deviation[4];
    // Each cascade's root mean square slope.
    float slope_deviation[4];
    // The mean square slope of ripples too fine for any cascade.
    float ripple_variance;
    // The wind's velocity along x and z.
    float wind[2];
    // As in "sea" settings.
    float choppiness;
    // The share of the surface that whitecaps cover.
    float whitecap_cover;
} TwConditions;

// Gives the y of the ground at (x, z), with Y up, or minus infinity where there is none.
typedef double (*TwGroundHeight)(void *user, double x, double z);

// The camera that drew your depth. Depth direction and handedness follow from the matrices: standard, reversed,
// infinite, orthographic, off-centre, jittered and y-flipped all work.
typedef struct {
    // The view matrix, for positions measured from `origin`.
    float view_from_world[16];
    // The projection to Vulkan's clip space, jitter included.
    float clip_from_view[16];
    // It may have a negative height. Nothing outside it is touched.
    VkViewport viewport;
    // Where the matrices' origin lies in the world, if you move it to keep precision.
    double origin[3];
    // Whether your world has Z up rather than Y.
    bool z_up;
} TwView;

// One of your shadow maps for the sun.
typedef struct {
    // A sampled depth image, standard or reversed.
    TwImage depth;
    // The orthographic matrix that drew it over the whole image, for positions measured from the view's origin.
    float clip_from_world[16];
} TwSunShadow;

// A bare lamp with no end to its range. Every pixel pays for it, so use a TwLight where there are many.
typedef struct {
    // In your axes, from the view's origin.
    float position[3];
    // The irradiance that it gives a metre away.
    float intensity[3];
    // The size of its bulb, from 0.001 to 100.
    float radius;
} TwPointLight;

// A space that no water is drawn in. Its faces belong inside the thickness of a hull's walls.
typedef struct {
    // Places a shape that reaches from -1 to 1 along each axis: in your axes, from the view's origin.
    float world_from_shape[16];
    // A boat, with its deck at +Y and its bow at +X, rather than the whole cube.
    bool is_hull;
} TwDryVolume;

// Planes that cut a dry volume's cube down to any convex shape.
typedef struct {
    // An a, b, c and d for each. It cuts away the points where ax + by + cz + d is positive.
    const float *planes;
    // Up to 64. With none, the volume keeps its own shape.
    size_t plane_count;
} TwDryPlanes;

// A point or spot light with a range, over the water or in it.
typedef struct {
    // In your axes, from the view's origin.
    float position[3];
    // The irradiance that it gives a metre away.
    float intensity[3];
    // The size of its bulb, from 0.001 to 100. Zero means 0.1.
    float radius;
    // It fades to nothing at this distance, by (1 - (distance / range)^4)^2, and costs nothing beyond. Zero means 20.
    float range;
    // Where a spot light points, in your axes. Of any length but 0.
    float direction[3];
    // The degrees from that direction to where it starts to fade.
    float inner_angle;
    // The degrees from that direction to its cone's edge. Zero, like 180, means a point light.
    float outer_angle;
} TwLight;

// Your own froxel volume over the view's viewport. It comes on top of any other fog.
typedef struct {
    // A sampled 3D view. A texel holds what the fog between the eye and its centre adds in rgb, with any pre-exposure,
    // and what it lets through in alpha.
    TwImage image;
    // The eye depths at which its third coordinate is 0 and 1.
    float depths[2];
    // The way from the first depth to the second is that coordinate to this power: 1 for even slices. Zero means
    // exponential slices, each at the same multiple of the last one's depth.
    float power;
} TwFogVolume;

// Throws spray or mist from a point or a line. No particles are kept: each frame works its puffs out from these values
// and the time, so a change applies to those in flight too.
typedef struct {
    // Where its line starts: in your axes, from the view's origin.
    float position[3];
    // From there to the line's end; zero for a point.
    float span[3];
    // Of the spray as it leaves, in m/s along your axes.
    float velocity[3];
    // The most that is added to that at random, along each axis.
    float spread;
    // The emitter's own velocity, so that its older spray is left behind.
    float motion[3];
    // How many puffs it throws in a second.
    float rate;
    // The radius that a puff grows to. Zero means 0.4.
    float size;
    // The optical depth through the middle of a grown puff, such as 0.3. Change this to fade an emitter in or out.
    float density;
    // From 0 for drops, which fly as stones do, through torn white water, to 1 for mist, which hangs in the wind.
    float mist;
    // The seconds that a puff lasts, as foam if it falls into water sooner. Keep it the same in every frame. Zero
    // means 1.5.
    float life;
    // The seconds that a burst lasts; zero for an emitter that has always run.
    float duration;
    // Tells its puffs from another emitter's. With zero, its place in the array does.
    uint32_t seed;
    // When that burst starts, on the waves' clock.
    double start;
} TwSprayEmitter;

// A cubemap of the scenery round one place. Places are in your axes, from the view's origin.
typedef struct {
    // A sampled cube view that can be filtered, looked up by your world's directions: linear light, with premultiplied
    // alpha that is 0 where the sky shows.
    TwImage colours;
    // Optional: a sampled cube view with the metres from `position` to the scenery in red, or 0 for the sky. Parallax
    // then goes by them, and not by the box.
    TwImage distances;
    // Where it was drawn from.
    float position[3];
    // The least corner of the box on whose inside its scenery is taken to lie.
    float low[3];
    // The greatest. Two corners of zeroes mean scenery that is far away.
    float high[3];
    // Multiplies its light. Zero means 1.
    float intensity;
    // From 0 to 1: how far it has faded out.
    float fade;
} TwLocalCubemap;

// All that one view of the water is drawn from. The fields as far as `output` are required, but for
// the images that tw_water_record_surface and tw_water_record_mesh do without.
typedef struct {
    // sizeof(TwWaterFrame).
    size_t struct_size;
    // The sea that `waves` were recorded from.
    const TwSea *sea;
    // Recorded earlier in this frame.
    const TwWaves *waves;
    // The sky, without its sun.
    const TwEnvironment *environment;
    // The camera.
    TwView view;
    // Your opaque scene in linear light, lit as if there were no water. Sampled; it may have 2, 4 or 8 samples.
    TwImage scene_colour;
    // Its depth, likewise.
    TwImage scene_depth;
    // Gets the scene with the water in it. A storage image of any float or UNORM format, and not `scene_colour`.
    TwImage output;
    // Takes the place of `output` and `output_depth`. Call tw_composite_draw afterwards.
    TwComposite *composite;
    // "water" settings.
    const TwSettings *settings;
    // "fog" settings: your fog in the air.
    const TwSettings *fog;
    // "rain" settings.
    const TwSettings *rain;
    // The sun, with its direction in your axes.
    TwSun sun;
    // Multiplies the sky, to match your units. Zero means 1.
    float environment_intensity;
    // Multiplies all the light, if your colour image already holds its exposure. Zero means 1.
    float pre_exposure;
    // Water is lit where all that cover it say so.
    const TwSunShadow *shadows;
    // Up to 4.
    size_t shadow_count;
    // Lamps with no end to their range.
    const TwPointLight *point_lights;
    // Up to TW_MOST_LIGHTS, with `light_count`.
    size_t point_light_count;
    // Spaces that water is kept out of, where they are in this frame.
    const TwDryVolume *dry_volumes;
    // Up to 16.
    size_t dry_volume_count;
    // Lakes and rivers.
    const TwInland *inland;
    // Ripples and wakes, recorded earlier in this frame.
    const TwRipples *ripples;
    // The ground. Shore foam goes by the lesser of its depth and the scene's. It is not read with `shallow_water`.
    const TwDepthBake *depth_bake;
    // Replaces screen-space reflections: what a flat mirror at the sea's level would show, with premultiplied alpha
    // that is 0 where it shows the sky. Sampled, and of any size.
    TwImage planar_reflection;
    // Gets the depth of the scene with the water in it. A storage image, such as R32_SFLOAT.
    TwImage output_depth;
    // Where there is water, gets its normal in your axes, and in alpha its roughness. A float storage image.
    TwImage output_normal;
    // Where there is water, gets the pixels to where it was in the last frame, without jitter. A float storage image.
    // The waves must have been made with `motion`.
    TwImage output_motion;
    // Where there is water, gets how far a temporal upscaler should distrust its history. A storage image.
    TwImage output_reactive;
    // For motion vectors: the last frame's camera, without its jitter. NULL if it has not moved.
    const TwView *previous_view;
    // For motion vectors: how many pixels this frame's jitter shifts the picture.
    float jitter[2];
    // A debug view: "foam", "depth", "normal", "position", or "inputs", which shows your scene as it is understood.
    const char *show;
    // Draws lakes and rivers alone. They still take their ripples from the sea's waves.
    bool hide_sea;
    // NULL, or one for each of `dry_volumes`.
    const TwDryPlanes *dry_planes;
    // Point and spot lights with a range, which are culled by tile.
    const TwLight *lights;
    // Up to TW_MOST_LIGHTS, with `point_light_count`.
    size_t light_count;
    // "height_fog" settings: more fog of the colour in `fog`, which thins with height.
    const TwSettings *height_fog;
    // Your volumetric fog.
    TwFogVolume fog_volume;
    // For tw_water_record_lighting: in red, the share of the sun that reaches each pixel's water. It replaces `shadows`
    // there, which still shade caustics and shafts. Sampled.
    TwImage sun_visibility;
    // For tw_water_record_lighting: the radiance that each pixel's water mirrors, before Fresnel's law, with
    // premultiplied alpha that is 0 where it shows the sky. It replaces screen-space and planar reflections. Sampled.
    TwImage reflection;
    // For tw_water_record_mesh: leaves out the triangles that none of these sees, such as two eyes and a shadow map.
    const TwView *cull_to;
    // Up to 16. With none, the mesh is whole, as ray tracing needs.
    size_t cull_count;
    // Your UNORM images hold sRGB codes and not linear light. The scene's colour and any reflection are then decoded,
    // and the output, or what tw_mesh_colour gives, is encoded. The sky, lights and fog stay linear. An _SRGB view needs
    // none of this.
    bool gamma_encoded;
    // Local edits, as they are in this frame.
    const TwZones *zones;
    // Flowing water, once it has been recorded. It takes the place of the depth bake.
    const TwShallowWater *shallow_water;
    // Your own spray and mist, as they are in this frame.
    const TwSprayEmitter *spray_emitters;
    // Up to TW_MOST_SPRAY_EMITTERS.
    size_t spray_emitter_count;
    // Cubemaps of your scenery, each over those after it. Water mirrors them where the screen shows nothing.
    const TwLocalCubemap *local_cubemaps;
    // Up to 4.
    size_t local_cubemap_count;
} TwWaterFrame;

// All that the water's pipelines depend on. Nothing else in a frame or its settings makes another.
typedef struct {
    // sizeof(TwPipelineDesc).
    size_t struct_size;
    // "compute", which NULL means, "deferred" or "mesh".
    const char *path;
    // Of the scene's colour and depth. Zero means one. Pipelines for 2, 4 or 8 serve all three.
    VkSampleCountFlagBits samples;
} TwPipelineDesc;

// What waves are made for.
typedef struct {
    // sizeof(TwWavesDesc).
    size_t struct_size;
    // The waves serve any sea of this one's resolution, or of a finer one.
    const TwSea *sea;
    // If they differ: the family of the compute queue that runs the waves, and that of the queue that draws them.
    // The maps are then shared, and your semaphores are all that orders their use.
    uint32_t queue_families[2];
    // Also keeps the last frame's displacement, which motion vectors are made from.
    bool motion;
    // "water" settings, whose quality may make the waves' maps smaller than the sea's resolution.
    const TwSettings *settings;
} TwWavesDesc;

// The pass that a draw will be recorded in. It has at most one colour attachment.
typedef struct {
    // sizeof(TwPass).
    size_t struct_size;
    // Your render pass or a compatible one. Zero means dynamic rendering.
    VkRenderPass render_pass;
    // Its subpass.
    uint32_t subpass;
    // The colour attachment's format.
    VkFormat colour;
    // For dynamic rendering, the depth attachment's, if there is one.
    VkFormat depth;
    // The same for stencil.
    VkFormat stencil;
    // Zero means one.
    VkSampleCountFlagBits samples;
} TwPass;

// What a G-buffer holds beyond what the library's own lighting needs.
typedef struct {
    // sizeof(TwGBufferDesc).
    size_t struct_size;
    // TW_GBUFFER_MOTION. The waves must have been made with `motion`.
    bool motion;
    // TW_GBUFFER_TRANSMITTANCE and TW_GBUFFER_SCATTERING, for lighting the water yourself.
    bool beneath;
} TwGBufferDesc;

// What a mesh is made from.
typedef struct {
    // sizeof(TwMeshDesc).
    size_t struct_size;
    // The most cells along a side of each level of detail, from 64 to 768. Zero means 128.
    uint32_t resolution;
    // Further uses of both buffers, such as an acceleration structure's. For device addresses, see TwGpuDesc.
    VkBufferUsageFlags usage;
} TwMeshDesc;

// What a pipeline that draws a mesh is made with. Those of all meshes are alike.
typedef struct {
    // Of the descriptor set that bindings/mesh.glsl reads, for every stage. It lasts as long as the mesh.
    VkDescriptorSetLayout set_layout;
    // Binding 0.
    VkVertexInputBindingDescription binding;
    // At location 0, a vec3 in metres from the eye, with Y up. At 1, a vec2: how far the water has moved along x and z
    // from where it rests. At 2, a uint: 0 for the sea, from 1 for the frame's lakes, and from 17 for its rivers.
    VkVertexInputAttributeDescription attributes[3];
} TwMeshLayout;

// One frame's mesh. Any stage may read all that it names, until tw_water_finish_mesh.
typedef struct {
    // As TwMeshLayout describes them.
    VkBuffer vertices;
    // A list of triangles as VK_INDEX_TYPE_UINT32, anticlockwise from above.
    VkBuffer indices;
    // For bindings/mesh.glsl.
    VkDescriptorSet descriptor_set;
    // No index is as great as this.
    uint32_t vertex_count;
    // Where this frame's indices start.
    uint32_t first_index;
    // How many it has.
    uint32_t index_count;
    // No frame has more vertices until the buffers grow. Size an acceleration structure by this.
    uint32_t most_vertices;
    // The same for triangles.
    uint32_t most_triangles;
    // From the vertices' positions to your axes, measured from the view's origin.
    float world_from_local[16];
} TwMeshDraw;

// What a profiler is made for.
typedef struct {
    // sizeof(TwProfilerDesc).
    size_t struct_size;
    // From the properties of your queue's family. Required.
    uint32_t timestamp_valid_bits;
    // Times no pass that lies inside another. A timestamp costs time itself, so the rest are then measured best.
    bool outermost_only;
    // Also counts what each pass records, which takes CPU time and allocates in every frame.
    bool count_work;
} TwProfilerDesc;

// One pass of a frame. The fields from `dispatches` on are 0 without `count_work`.
typedef struct {
    // Its label, such as "water/shade". The string lasts as long as the library.
    const char *name;
    // How long it took on the GPU, its barriers included.
    double milliseconds;
    // How many timed passes enclose it.
    uint32_t depth;
    // Compute dispatches.
    uint32_t dispatches;
    // Those that are the first after a barrier, and so wait for earlier work.
    uint32_t dependent_dispatches;
    // Graphics pipelines bound, each for one draw or more.
    uint32_t draws;
    // Calls of vkCmdPipelineBarrier2.
    uint32_t barriers;
    // The images and buffer ranges in its descriptors, each counted once and whole.
    uint64_t bytes;
} TwPassTime;

// A rigid body in a sea, for one step of your physics. Vectors are in your world's axes unless they say otherwise.
typedef struct {
    // sizeof(TwFloatingBody).
    size_t struct_size;
    // The sea.
    const TwSea *sea;
    // "buoyancy" settings, which also name your up axis.
    const TwSettings *settings;
    // When.
    double time;
    // Where the origin of the hull's frame is.
    double position[3];
    // From the hull's frame to the world, as a unit quaternion's x, y, z and w. Zero means upright.
    float rotation[4];
    // In the hull's frame.
    float centre_of_mass[3];
    // Of the centre of mass.
    float velocity[3];
    // In radians a second.
    float angular_velocity[3];
    // In kilograms.
    float mass;
    // The step's length. Forces that would make a light body overshoot in it are scaled down; 0 leaves them plain.
    float step;
} TwFloatingBody;

// What to apply to a body for one step. Its weight is left to you.
typedef struct {
    // Through the centre of mass, in newtons.
    float force[3];
    // About the centre of mass, in newton metres.
    float torque[3];
    // The water displaced, in cubic metres.
    float displaced;
} TwForces;

// All that one view of the classic sea is drawn from. Its images are single-sampled and all different.
typedef struct {
    // sizeof(TwClassicSeaFrame).
    size_t struct_size;
    // "classic_sea" settings.
    const TwSettings *settings;
    // The camera. From under the surface, no sea shows.
    TwView view;
    // When.
    double time;
    // Towards the light, in your axes.
    float to_light[3];
    // Your opaque scene in linear light. Sampled.
    TwImage scene_colour;
    // Its depth. Sampled. Without it nothing hides the sea, which shows wherever `depth_bake` has water.
    TwImage scene_depth;
    // The ground, if the setting depth_from is "baked" or "both".
    const TwDepthBake *depth_bake;
    // Gets the scene with the sea in it. A storage image of any float or UNORM format.
    TwImage output;
    // Optional: replaces the generated base colour. Like the next two it tiles, is sampled, and should have mips.
    TwImage base;
    // Optional: replaces the generated tangent-space normal map.
    TwImage normals;
    // Optional: replaces the generated foam, with lace in red and the bands' noise in green.
    TwImage foam;
    // Optional: a debug view, as in TwWaterFrame.
    const char *show;
} TwClassicSeaFrame;

// A triangle list in your own buffers, which you have made ready for vertex input. Both sides of a triangle count.
typedef struct {
    // A vertex buffer whose positions are three floats.
    VkBuffer vertices;
    // An index buffer.
    VkBuffer indices;
    // The byte at which the first position starts.
    uint64_t position_offset;
    // Bytes from one position to the next.
    uint32_t stride;
    // UINT16 or UINT32.
    VkIndexType index_type;
    // The first index to draw.
    uint32_t first_index;
    // How many to draw.
    uint32_t index_count;
    // Where the mesh stands in your world.
    double world_from_mesh[16];
} TwMesh;

// What a bake is made from. Give one of `map`, `meshes` and `depth_image`.
typedef struct {
    // sizeof(TwGround).
    size_t struct_size;
    // A map of any size and bounds. It is uploaded, which allocates.
    const TwDepthMap *map;
    // These need a graphics queue and dynamic rendering.
    const TwMesh *meshes;
    // How many there are.
    size_t mesh_count;
    // Your own sampled depth image.
    TwImage depth_image;
    // The orthographic view that drew it, straight down from above all the ground. Meshes read only its `z_up`.
    TwView view;
    // The first texel of a rectangle to bake anew, from all the ground that lies in it. The rest is kept.
    uint32_t region_start[2];
    // The one past its last. Zero means the whole map.
    uint32_t region_end[2];
} TwGround;

// Level water inside an outline: a lake, a pool or a puddle.
typedef struct {
    // sizeof(TwLake).
    size_t struct_size;
    // "freshwater" settings.
    const TwSettings *settings;
    // The height of its surface.
    double level;
    // An x and a z for each corner of a polygon that does not cross itself, wound either way.
    const double *corners;
    // From 3 to 128.
    size_t corner_count;
} TwLake;

// A point that a river's centre line passes through.
typedef struct {
    // Its x.
    double x;
    // Its z.
    double z;
    // The height of the surface.
    double level;
    // From bank to bank.
    double width;
} TwBend;

// The surface of a lake or a river at one point, without its ripples.
typedef struct {
    // Its y.
    double height;
    // Along x and z.
    float velocity[2];
    // From 0 for clear water to 1 for white.
    float foam;
    // False on dry land, where the rest means nothing.
    bool is_wet;
} TwFlow;

// Water that slopes and flows. Give either bends, or flows of your own.
typedef struct {
    // sizeof(TwRiver).
    size_t struct_size;
    // "freshwater" settings.
    const TwSettings *settings;
    // From source to mouth, never uphill.
    const TwBend *bends;
    // From 2 to 256.
    size_t bend_count;
    // With bends: "current" settings.
    const TwSettings *current;
    // With bends, optional: the water parts round this ground's rocks, and leaves foam behind them.
    const TwDepthMap *ground;
    // A grid, in rows from least z.
    const TwFlow *flows;
    // Its samples along x and z.
    uint32_t flow_size[2];
    // The x and z of its first sample.
    double flow_min[2];
    // The distance between its samples.
    double flow_spacing;
} TwRiver;

// Anything that floats or wades, as an elliptical footprint. Only its motion makes waves, so it may be listed,
// dropped or moved at any time without a splash.
typedef struct {
    // The x and z of its middle.
    double position[2];
    // How fast that moves.
    float velocity[2];
    // Where its bow points, in degrees: 0 is +X and 90 is +Z.
    float heading;
    // How fast that grows.
    float turning;
    // Its length and beam at the waterline.
    float size[2];
    // How far it reaches under the surface, without any keel.
    float draught;
    // How fast that grows, as it bobs.
    float sinking;
    // How white a trail it leaves: 0 for a swimmer, and 1 for a propeller at full power.
    float churn;
} TwWake;

// Something that strikes the water. List it in one frame only.
typedef struct {
    // Its x and z.
    double position[2];
    // The radius of the hollow that it makes, with its rim.
    float radius;
    // The depth of the hollow.
    float depth;
    // How white it leaves the water, from 0 to 1.
    float foam;
} TwSplash;

// What stirs the water in one frame.
typedef struct {
    // sizeof(TwRipplesFrame).
    size_t struct_size;
    // The sea that `waves` were recorded from.
    const TwSea *sea;
    // Recorded earlier in this frame.
    const TwWaves *waves;
    // A time before the last calms the water.
    double time;
    // The x and z that the finest window is to lie round.
    double centre[2];
    // As they are at `time`.
    const TwWake *wakes;
    // Up to 4096.
    size_t wake_count;
    // Those since the last frame.
    const TwSplash *splashes;
    // Up to 4096.
    size_t splash_count;
    // After a jump in time, up to 60: starts from calm water this many seconds earlier, so that the wakes have the
    // trails that they would have left on a straight course. A ship's goes back further. That allocates.
    float history;
} TwRipplesFrame;

// What ripples and wakes add to the surface at one point.
typedef struct {
    // Metres above the rest of the surface.
    float height;
    // How that grows along x and z.
    float slope[2];
    // How fast it grows, in m/s.
    float rise;
    // From 0 to 1: white water, or the churned trail astern of a hull.
    float foam;
} TwWakePoint;

// The rectangle of a 2D world that fills the viewport or the target. Its y points up.
typedef struct {
    // Pixels across and down.
    uint32_t pixels[2];
    // The bottom left, in canvas units.
    float corner[2];
    // Canvas units across and up. Zero means as much of the middle of 1920 by 1080 as fills the pixels unstretched.
    float size[2];
} TwCanvas;

// What a struct of the GLSL includes is made from. Each reads only the fields that name it.
typedef struct {
    // sizeof(TwShaderInputs).
    size_t struct_size;
    // Of the like-named kind, for TwMetal, TwMedium, TwShoreFoam, TwRain, TwClassicSea, TwShimmer, TwSpotLight,
    // TwWobble and TwWaveLine. For TwSurface, "rain" settings, and for TwDye, "medium".
    const TwSettings *settings;
    // For those of them that move.
    double time;
    // With Y up, where the shader measures its points from: for TwSea, TwSurface, TwRipples, TwRain, TwDepthMap and
    // TwClassicSea.
    double origin[3];
    // With Y up, towards the sun: for TwClassicSea, and for TwMedium, where zero means the sky alone.
    float to_light[3];
    // For TwSea and TwSurface.
    const TwSea *sea;
    // For TwSea and TwSurface, once recorded.
    const TwWaves *waves;
    // For TwRipples, and optional for TwSurface, once recorded.
    const TwRipples *ripples;
    // For TwDepthMap.
    const TwDepthBake *depth_bake;
    // For TwView.
    const TwView *view;
    // For TwCanvas.
    TwCanvas canvas;
    // Optional for TwSurface.
    const TwZones *zones;
    // Optional for TwSurface, once recorded.
    const TwShallowWater *shallow_water;
    // For TwLocalCubemap.
    const TwLocalCubemap *local_cubemap;
} TwShaderInputs;

// Where the ground's heights come from. Give one of the two.
typedef struct {
    // A map on the CPU. It is copied, which allocates.
    const TwDepthMap *map;
    // One on the GPU, which may have been baked earlier in the same frame.
    const TwDepthBake *bake;
} TwShallowGround;

// A place where water wells up, or drains away.
typedef struct {
    // Its x and z.
    double position[2];
    // How far from there it reaches.
    float radius;
    // In cubic metres a second. Below 0 it is a drain.
    float discharge;
} TwShallowSpring;

// What feeds and pushes the water in one frame.
typedef struct {
    // sizeof(TwShallowFrame).
    size_t struct_size;
    // Optional: the sea beyond the open edges.
    const TwSea *sea;
    // With a sea: its waves, recorded earlier in this frame.
    const TwWaves *waves;
    // The first record takes no step, and nor does one that goes back in time.
    double time;
    // Springs and drains.
    const TwShallowSpring *springs;
    // Up to 256.
    size_t spring_count;
    // As they are at `time`.
    const TwWake *hulls;
    // Up to 256.
    size_t hull_count;
    // In mm an hour. Below 0, water soaks away.
    float rain;
    // Optional, with no sea: the height of still water beyond the open edges.
    const double *level_outside;
} TwShallowFrame;

// A rectangle of the world.
typedef struct {
    // Its least x and z.
    double min[2];
    // Its greatest.
    double max[2];
} TwShallowBounds;

// Where the cells are now.
typedef struct {
    // Cells along x and z.
    uint32_t size[2];
    // What they cover.
    TwShallowBounds bounds;
    // A cell's side.
    double cell;
    // The height that the maps' heights are measured from.
    double level;
    // No surface is lower than the first, or higher than the second.
    double heights[2];
    // The fixed step, in seconds. A record takes up to 64.
    double step;
} TwShallowGrid;

// Flowing water at one point, without the waves that ride on it.
typedef struct {
    // Of the surface.
    double height;
    // From there to the ground. It is 0 on dry ground and outside the domain, where the rest means nothing.
    float depth;
    // Of the surface, along x and z.
    float slope[2];
    // Along x and z.
    float velocity[2];
    // From 0 for clear water to 1 for white.
    float foam;
} TwShallowPoint;

// One local edit to the water.
typedef struct {
    // "zone" settings: what it does, and where.
    const TwSettings *settings;
    // Takes the place of the settings' shape. Without it, their outline or spline is made again at each call.
    const TwZoneShape *shape;
    // An x and a z, which are added to the settings' centre.
    double centre[2];
    // If it is not zero, the zone is a circle of this radius.
    float radius;
    // In degrees, added to the settings' direction.
    float heading;
} TwZone;

// One picture on the canvas.
typedef struct {
    // Its middle, in canvas units.
    float centre[2];
    // Its width and height. A negative one mirrors it.
    float size[2];
    // Multiplies it: a linear colour and a straight alpha. Four ones leave it as it is.
    float tint[4];
    // Anticlockwise, in radians.
    float rotation;
    // Its share of the frame's wobble, from 0 to 1.
    float wobble;
    // In radians; sets its wobble apart from its neighbours'.
    float wobble_phase;
    // Its index in the atlas.
    uint16_t picture;
    // It is in front of lower layers. Within a layer, later sprites are in front.
    uint8_t layer;
    // The frame's light falls on it.
    bool lit;
    // Its top edge is the frame's wave line.
    bool wave_line;
    // Its corners snap to whole pixels.
    bool snap;
    // Its picture is read upside down.
    bool flip_v;
    // It adds to what is behind it, and hides nothing.
    bool additive;
} TwSprite;

// All that the 2D effects are drawn from. Each reads only the fields that concern it, so one frame can serve them all.
typedef struct {
    // sizeof(TwFlatFrame).
    size_t struct_size;
    // When.
    double time;
    // For all but the wobble's filter.
    TwCanvas canvas;
    // The sprites' pictures.
    const TwAtlas *atlas;
    // Sprites that may differ from frame to frame. The wave line's filter and height take one: the water.
    const TwSprite *sprites;
    // How many there are.
    size_t sprite_count;
    // Sprites to draw instead of those.
    const TwKeptSprites *kept;
    // "spot_light" settings, for lit sprites.
    const TwSettings *light;
    // "wobble" settings.
    const TwSettings *wobble;
    // "wave_line" settings.
    const TwSettings *wave_line;
    // Optional: splashes to add to the wave line. Advance them first.
    const TwSprings *springs;
    // "shimmer" settings.
    const TwSettings *shimmer;
    // For the shimmer, a tiling picture whose red is read, such as the "shimmer" TwTexture. It gets no barrier.
    TwImage noise;
    // What a filter samples. Without it, the shimmer's filter adds to an RGBA16F `target` in place.
    TwImage source;
    // The storage image that a filter fills.
    TwImage target;
    // Optional: four numbers that the wobble's filter multiplies the channels by.
    const float *tint;
} TwFlatFrame;

// A picture as a file holds it: four bytes a texel, top row first.
typedef struct {
    // Texels across and down.
    uint32_t size[2];
    // sRGB colour with straight alpha.
    const uint8_t *colours;
    // Optional: a normal map with green up, and a second alpha.
    const uint8_t *details;
} TwPicture;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Borrows a device.
TwResult tw_gpu_create(const TwGpuDesc *desc, TwGpu **gpu);

// Starts a frame, before anything is recorded, and frees what finished frames held. Indices rise, and may skip.
// You promise that the GPU has finished every frame up to index - frames_in_flight, and that no thread records,
// unless into a loading.
TwResult tw_gpu_begin_frame(const TwGpu *gpu, uint64_t index);

// Gives the bytes of GPU memory that the library holds.
TwResult tw_gpu_memory_in_use(const TwGpu *gpu, uint64_t *bytes);

// Calls `line` for each use of that memory, largest first. The name lasts for the call.
TwResult tw_gpu_memory_report(const TwGpu *gpu, void (*line)(void *user, const char *name, uint64_t bytes), void *user);

// Frees a handle of any type; NULL does nothing. What frames in flight still use is freed once they have finished.
//
// Destroy a TwGpu when the GPU has finished all that was recorded, and before its VkDevice. If effects made from it
// are still alive, it is destroyed all the same and the error names their memory. They then refuse to record, and
// destroying them leaks their Vulkan objects rather than touch a device that may be gone.
TwResult tw_destroy(void *handle);

// Makes settings with their defaults. The kinds are "sea", "surf", "buoyancy", "current", "zone", "water", "medium", "fog",
// "height_fog", "freshwater", "shore_foam", "ripples", "rain", "shallow_water",
// "metal", "classic_sea", "shimmer", "spot_light",
// "wobble", "wave_line" and "springs".
TwResult tw_settings_create(const char *kind,
                            TwSettings **settings);

// Makes "sea" settings for a fully grown sea under a wind of a Beaufort force, from 0 to 12.
TwResult tw_settings_beaufort(float force, TwSettings **settings);

// Sets a number, a flag (0 or 1), or the length of a list, whose new items have their defaults.
// Here and below the settings may not be NULL, and a refused value changes nothing.
TwResult tw_set(TwSettings *settings, const char *key, double value);

// Sets a vector or a colour.
TwResult tw_set_numbers(TwSettings *settings, const char *key, const double *values, size_t count);

// Picks an option by name, such as "coastal" for "medium.clarity" or "512" for "resolution".
TwResult tw_set_choice(TwSettings *settings, const char *key, const char *option);

// Reads what tw_set or tw_set_numbers sets. For choices, see tw_settings_list.
TwResult tw_get_numbers(TwSettings *settings, const char *key, double *values, size_t count);

// Calls `each` for every setting, in order. It must not use these settings itself. This allocates.
TwResult tw_settings_list(TwSettings *settings, void (*each)(void *user, const TwSetting *setting), void *user);

// Makes settings from their table in the text of a whole scene file. What it leaves out has its default. In place of a
// kind, a table's key such as "rivers.1.water" picks one of several. The error for a mistake starts with its line, as
// in "7: sea.wind_speed must be a number".
TwResult tw_settings_from_toml(const char *kind, const char *text, TwSettings **settings);

// The same from the file's bytes as they are on disk, in UTF-8 or UTF-16. They need no 0 at their end.
TwResult tw_settings_from_toml_bytes(const char *kind, const void *bytes, size_t size, TwSettings **settings);

// Writes every value under its table, in a text that is a scene file by itself. The settings may not be NULL. `size`
// holds the room at `text`, and gets the text's size with the 0 at its end. With NULL text, that is all that happens.
TwResult tw_settings_to_toml(const TwSettings *settings, char *text, size_t *size);

// One line on why this thread's last failed call failed, or "". It lasts until the thread's next failure.
const char *tw_last_error(void);

// Finds the sun, with Y up, and takes its light out of the texels, so that none is lost or counted twice.
// A sky with no compact bright place above the horizon is left as it was, and gives a sun of zeroes.
TwResult tw_panorama_take_sun(const TwPanorama *panorama, TwSun *sun);

// Records the commands that filter a panorama, whose texels are only read.
TwResult tw_environment_from_panorama(const TwGpu *gpu,
                                      VkCommandBuffer commands,
                                      const TwPanorama *panorama,
                                      TwEnvironment **environment);

// Records the commands that filter the first level of your cube, which is not needed afterwards. Its view is a cube
// view, its range covers six layers, and its format can be filtered. `z_up` names the axes that you look it up by.
TwResult tw_environment_from_cubemap(const TwGpu *gpu,
                                     VkCommandBuffer commands,
                                     const TwImage *cubemap,
                                     bool z_up,
                                     TwEnvironment **environment);

// The same for your 2D image, which is laid out as a TwPanorama is.
TwResult tw_environment_from_panorama_image(const TwGpu *gpu,
                                            VkCommandBuffer commands,
                                            const TwImage *panorama,
                                            TwEnvironment **environment);

// Records the commands that filter all of it anew, from a cube of any size as in tw_environment_from_cubemap. It makes
// no pipeline, allocates nothing, and keeps its size, image and view. Shaders that come earlier on the queue, in this
// frame or one in flight, read the old sky, and later ones the new.
TwResult tw_environment_update_from_cubemap(TwEnvironment *environment,
                                            VkCommandBuffer commands,
                                            const TwImage *cubemap,
                                            bool z_up);

// The same from an image as in tw_environment_from_panorama_image.
TwResult tw_environment_update_from_panorama_image(TwEnvironment *environment,
                                                   VkCommandBuffer commands,
                                                   const TwImage *panorama);

// Gives the cube that environment.glsl and metal.glsl read, with Y up and a linear sampler.
TwResult tw_environment_cubemap(const TwEnvironment *environment, TwImage *cubemap);

// Makes queries that follow waves down to 2 m long, or with `ripples` down to 33 cm.
TwResult tw_queries_create(bool ripples, TwQueries **queries);

// Gives the surface's y over each point, in an array of its own. Over land it is a height that the ground hides.
TwResult tw_queries_heights(TwQueries *queries, const TwQuery *query, double *heights);

// Gives the height, normal and velocity over each point.
TwResult tw_queries_surface(TwQueries *queries, const TwQuery *query, TwSurfacePoint *answers);

// Gives an x and a z for each point: how far the waves have carried the water that is now over it.
TwResult tw_queries_sway(TwQueries *queries, const TwQuery *query, float *sways);

// Makes queries ready for a sea and a time. Until they are next prepared or passed without const, any number of threads
// may pass them to the tw_waters functions at once.
TwResult tw_queries_prepare(TwQueries *queries, const TwSea *sea, double time);

// For an x, a y and a z each, gives the water that a place is in, or else the highest beneath it. A y of INFINITY
// finds the highest. There is none on the land of a shore, or in a dry zone.
TwResult tw_waters_at(const TwWaters *waters, const double *places, size_t count, TwWaterPoint *answers);

// For an x and a z each, gives the y of the highest water, even if land hides it, or NAN where there is none. It is
// the fastest way to ask.
TwResult tw_waters_heights(const TwWaters *waters, const double *points, size_t count, double *heights);

// For an x and a z each, gives the nearest breaker. Under its lip, the other answers are about its face.
TwResult tw_waters_breakers(const TwWaters *waters, const double *points, size_t count, TwBreakerPoint *answers);

// Gives the first surface that a ray crosses within `length`, from either side. The origin and the direction are an
// x, a y and a z with Y up, and the direction may be of any length.
TwResult tw_waters_raycast(const TwWaters *waters,
                           const double *origin,
                           const double *direction,
                           double length,
                           TwRayHit *hit);

// Makes a sea from "sea" settings. This takes some milliseconds.
TwResult tw_sea_create(const TwSettings *settings, TwSea **sea);

// Eases from the sea as it is at `time` to other "sea" settings, over `duration`. Another change may interrupt this
// one. For another depth, seed, loop_period or resolution, make a new sea.
TwResult tw_sea_change(TwSea *sea, const TwSettings *settings, double time, double duration);

// Gives the sea a shore with "surf" settings, or for NULL ground takes it away. The map should span from a few metres
// above the level down to a quarter of the waves' length, and end in deep water. This belongs in loading.
TwResult tw_sea_set_shore(TwSea *sea, const TwDepthMap *ground, const TwSettings *surf);

// Gives how far from its still level the surface is drawn at most, for bounds and culling.
TwResult tw_sea_reach(const TwSea *sea, double time, float *reach);

// Gives it for an eye this high over the still water.
TwResult tw_sea_planet(const TwSea *sea, double height, TwPlanet *planet);

// Gives how far to lower a point that lies this far from the eye along the two level axes, as tw_planet_drop does in GLSL.
TwResult tw_sea_drop(const TwSea *sea,
                     double x,
                     double z,
                     double *drop);

// Gives them for a time.
TwResult tw_sea_conditions(const TwSea *sea, double time, TwConditions *conditions);

// Works out a tile for "surf" settings, on any thread. With size = 128 times their spacing, it reaches from (x, z)
// times size to (x + 1, z + 1) times size. `ground` is called on this thread, for points up to 3.5 sizes beyond that.
TwResult tw_shore_tile_create(const TwSettings *surf,
                              int32_t x,
                              int32_t z,
                              TwGroundHeight ground,
                              void *user,
                              TwShoreTile **tile);

// Gives the sea an empty shore with "surf" settings, in place of any that it has, for tiles to fill.
TwResult tw_sea_stream_shore(TwSea *sea, const TwSettings *surf);

// Fades a tile in over 2 s from `time`, which is the present. With -INFINITY it has always been there. The sea shares
// the tile's memory, so the handle may be destroyed at once.
TwResult tw_sea_add_shore_tile(TwSea *sea, const TwShoreTile *tile, double time);

// Fades a tile out from `time`, if the sea has it. With -INFINITY it goes at once.
TwResult tw_sea_drop_shore_tile(TwSea *sea, int32_t x, int32_t z, double time);

// Gives the height of the still surface at a time, as a change of tide has it then.
TwResult tw_sea_level(const TwSea *sea, double time, double *level);

// Writes the sea's state and any change that is under way, for a player who joins late or a saved game. `size` holds
// the room at `data`, and gets the snapshot's size in bytes. With NULL data, that is all that happens.
TwResult tw_sea_snapshot(const TwSea *sea, void *data, size_t *size);

// Takes on the weather of a snapshot. The sea keeps its own shore and resolution, and after an error is unchanged.
TwResult tw_sea_restore(TwSea *sea, const void *data, size_t size);

// Records the upload of the foam's texture.
TwResult tw_water_create(const TwGpu *gpu, VkCommandBuffer commands, TwWater **water);

// Records the upload of a foam texture of yours: a tiling grey picture of any size, with a byte for each texel, row by
// row. Foam covers its brightest parts first. It takes about a tenth of a second, and needs a graphics queue.
TwResult tw_water_set_foam(TwWater *water,
                           VkCommandBuffer commands,
                           uint32_t width,
                           uint32_t height,
                           const uint8_t *greys);

// The compute path: draws one view.
TwResult tw_water_record(TwWater *water, VkCommandBuffer commands, const TwWaterFrame *frame);

// Records the upload of rivers' flow maps, for which the first frame that has them would otherwise allocate. They are
// kept for as long as `inland` is.
TwResult tw_water_load_rivers(TwWater *water, VkCommandBuffer commands, const TwInland *inland);

// Gives the map that caustics.glsl reads, with a linear, repeating sampler; zeroes until a view has had caustics.
TwResult tw_water_caustics(const TwWater *water, TwImage *caustics);

// Compiles them all, side by side on threads that end before it returns. It records nothing, so any thread may call it
// at any time, even during tw_gpu_begin_frame.
TwResult tw_water_pipelines_create(const TwGpu *gpu, const TwPipelineDesc *desc, TwWaterPipelines **pipelines);

// Shares them with the water, so that not even a first frame compiles. You may then destroy `pipelines`.
TwResult tw_water_use_pipelines(TwWater *water, const TwWaterPipelines *pipelines);

// Makes waves.
TwResult tw_waves_create(const TwGpu *gpu, const TwWavesDesc *desc, TwWaves **waves);

// Brings the waves to a time, once a frame and before any view of them. It needs nothing from your passes.
TwResult tw_waves_record(TwWaves *waves, VkCommandBuffer commands, const TwSea *sea, double time);

// The same after a jump in time: it first runs through the `seconds` before, so that whitecaps have their trails.
// Four times the sea's foam_life is enough.
TwResult tw_waves_record_history(TwWaves *waves,
                                 VkCommandBuffer commands,
                                 const TwSea *sea,
                                 double time,
                                 float seconds);

// Gives the maps that waves.glsl reads, with a linear, repeating sampler. Like every image that the library gives,
// they rest in the use that `exit` names, and stay the library's: ask again after each recording.
TwResult tw_waves_maps(const TwWaves *waves, TwImage *maps);

// Gives the maps that shore.glsl reads, with a linear, clamping sampler. With no shore, a stand-in.
TwResult tw_waves_shore_maps(const TwWaves *waves, TwImage *maps);

// Makes a composite for a pass of any colour format and up to 8 samples. Its depth attachment, if any, is writable.
TwResult tw_composite_create(const TwGpu *gpu, const TwPass *pass, TwComposite **composite);

// Draws one view's water inside your pass. It sets the viewport and scissor to the view's.
TwResult tw_composite_draw(TwComposite *composite, VkCommandBuffer commands, const TwView *view);

// The first half of tw_composite_draw, inside your pass too. The depth stays that of the opaque scene, so that
// transparent objects beyond the surface can be drawn next.
TwResult tw_composite_draw_colour(TwComposite *composite, VkCommandBuffer commands, const TwView *view);

// The second half, inside your pass too. From here on the surface hides what lies beyond it.
TwResult tw_composite_draw_depth(TwComposite *composite, VkCommandBuffer commands, const TwView *view);

// Makes a G-buffer, which has no images until it is first written.
TwResult tw_gbuffer_create(const TwGpu *gpu, const TwGBufferDesc *desc, TwGBuffer **gbuffer);

// Gives the depth of the scene with the water in it, as R32_SFLOAT; zeroes until it has been written.
TwResult tw_gbuffer_depth(const TwGBuffer *gbuffer, TwImage *depth);

// Likewise its layers, as an R16G16B16A16_SFLOAT array. Every layer is 0 where there is no water.
TwResult tw_gbuffer_layers(const TwGBuffer *gbuffer, TwImage *layers);

// The deferred path's first half: writes one view's surface to a G-buffer. Of the frame's images, it needs and touches
// only `scene_depth`.
TwResult tw_water_record_surface(TwWater *water,
                                 VkCommandBuffer commands,
                                 const TwWaterFrame *frame,
                                 TwGBuffer *gbuffer);

// Its second half, unless you light the G-buffer yourself. But for its images, the frame is the one that the surface
// was recorded from. It has no `output_normal`, `output_motion` or `output_reactive`, since the G-buffer holds those.
TwResult tw_water_record_lighting(TwWater *water,
                                  VkCommandBuffer commands,
                                  const TwWaterFrame *frame,
                                  const TwGBuffer *gbuffer);

// Gives whether a point lies in a dry volume: in your axes, from the view's origin. `planes` may be NULL.
TwResult tw_dry_volume_contains(const TwDryVolume *volume,
                                const TwDryPlanes *planes,
                                float x,
                                float y,
                                float z,
                                bool *is_inside);

// Starts a loading on this thread; a TwGpu has one at a time, and so has a thread. Until it is destroyed, the calls that
// this thread makes with `commands` record into it. They, this call and any that makes a handle may overlap
// tw_gpu_begin_frame. They use no effect that a frame has used.
//
// Submit `commands` before any frame or later loading uses what it made, or never. Once the GPU has finished it, destroy
// the loading, on any thread. Until then, only this thread destroys what it uses.
TwResult tw_loading_begin(const TwGpu *gpu,
                          VkCommandBuffer commands,
                          TwLoading **loading);

// Records the upload of a mesh's indices.
TwResult tw_mesh_create(const TwGpu *gpu, VkCommandBuffer commands, const TwMeshDesc *desc, TwWaterMesh **mesh);

// Gives the layouts of its descriptor set and its vertices.
TwResult tw_mesh_layout(const TwWaterMesh *mesh, TwMeshLayout *layout);

// The mesh path: displaces a mesh about the frame's view, for you to draw. The frame has no outputs, and each of its
// images exits in SHADER_READ_ONLY_OPTIMAL, for the stage that will shade the mesh. Without `scene_colour` and
// `scene_depth` there is no refraction, screen-space or planar reflection, spray or foam round objects, and the mesh can
// be shaded from any eye.
TwResult tw_water_record_mesh(TwWater *water,
                              VkCommandBuffer commands,
                              const TwWaterFrame *frame,
                              TwWaterMesh *mesh,
                              TwMeshDraw *draw);

// Binds the two buffers and draws this frame's mesh, inside your pass. You have bound your pipeline, the descriptor set
// and all else that it needs.
TwResult tw_mesh_draw(const TwWaterMesh *mesh, VkCommandBuffer commands);

// Call it after the last pass that reads the mesh, and before the water records again. It makes whatever the library
// records next, waves and ripples too, wait for your use of the mesh.
TwResult tw_water_finish_mesh(TwWater *water, VkCommandBuffer commands);

// Makes a profiler for one queue.
TwResult tw_profiler_create(const TwGpu *gpu, const TwProfilerDesc *desc, TwProfiler **profiler);

// Times the first 64 passes of this frame that this thread records into `commands`, until it next calls this. Each call
// that is timed counts as a use of the profiler, without const. A loading cannot be timed.
TwResult tw_profiler_attach(TwProfiler *profiler, VkCommandBuffer commands);

// Gives the index of the newest frame that has been read back, and its passes in the order that they began. `count`
// holds the room at `passes`, and gets how many were written: none, until a frame has been read back.
TwResult tw_profiler_latest(const TwProfiler *profiler, uint64_t *frame, TwPassTime *passes, size_t *count);

// Gives how long the driver has taken to make the library's pipelines so far.
TwResult tw_gpu_compile_time(const TwGpu *gpu, double *seconds);

// Makes a hull from three floats for each vertex and three indices for each triangle, in the body's own frame and
// anticlockwise from outside. It must be closed wherever it gets wet. A few hundred vertices are enough.
TwResult tw_hull_create(const float *vertices,
                        size_t vertex_count,
                        const uint32_t *triangles,
                        size_t triangle_count,
                        TwHull **hull);

// Makes a box of this whole size, centred on the body's origin.
TwResult tw_hull_create_box(float x, float y, float z, TwHull **hull);

// Gives the cubic metres that a closed hull encloses.
TwResult tw_hull_volume(const TwHull *hull, float *volume);

// Gives the water's pressure and drag on a body.
TwResult tw_queries_forces(TwQueries *queries, TwHull *hull, const TwFloatingBody *body, TwForces *forces);

// The same in all the water: lakes, rivers, zones and wakes too. The body's own `sea` and `time` are not read. Each
// thread needs hulls of its own.
TwResult tw_waters_forces(const TwWaters *waters, TwHull *hull, const TwFloatingBody *body, TwForces *forces);

// Records the upload of the generated textures.
TwResult tw_classic_sea_create(const TwGpu *gpu, VkCommandBuffer commands, TwClassicSea **sea);

// Draws one view. A refused call records nothing.
TwResult tw_classic_sea_record(TwClassicSea *sea, VkCommandBuffer commands, const TwClassicSeaFrame *frame);

// Gives three images for classic_sea.glsl: the generated base colour, normal map and foam.
TwResult tw_classic_sea_textures(const TwClassicSea *sea, TwImage *textures);

// Makes a map that is yet to be baked.
TwResult tw_depth_bake_create(const TwGpu *gpu, const TwArea *area, TwDepthBake **bake);

// Bakes the map. One that turns out to hold no ground is refused by the effects once its frame has finished.
TwResult tw_depth_bake_record(TwDepthBake *bake, VkCommandBuffer commands, const TwGround *ground);

// Gives the view that depth_map.glsl reads, with a nearest sampler. Once baked it is in SHADER_READ_ONLY_OPTIMAL,
// ready for a shader of any stage.
TwResult tw_depth_bake_values(const TwDepthBake *bake, VkImageView *view);

// Records a copy of the map for the CPU.
TwResult tw_depth_bake_read_back(TwDepthBake *bake, VkCommandBuffer commands, TwDepthReadback **readback);

// Gives the values, one for each texel of the area. A map with no ground is an error.
// You promise that the GPU has finished the frame that the copy was recorded in.
TwResult tw_depth_readback_read(const TwDepthReadback *readback, float *values, size_t count);

// Makes an empty set.
TwResult tw_inland_create(TwInland **inland);

// Adds a lake. Lakes count from 0 in the order that they are added.
TwResult tw_inland_add_lake(TwInland *inland, const TwLake *lake);

// Fills or drains a lake.
TwResult tw_inland_set_level(TwInland *inland, size_t lake, double level);

// Adds a river. Working its flow out belongs in loading.
TwResult tw_inland_add_river(TwInland *inland, const TwRiver *river);

// Gives the highest lake or river over a point.
TwResult tw_inland_at(const TwInland *inland, double x, double z, TwFlow *flow);

// Makes calm water from "ripples" settings.
TwResult tw_ripples_create(const TwGpu *gpu, const TwSettings *settings, TwRipples **ripples);

// Brings the ripples to the frame's time, after the waves and before any view of the water.
TwResult tw_ripples_record(TwRipples *ripples, VkCommandBuffer commands, const TwRipplesFrame *frame);

// Gives the maps that ripples.glsl reads, with a linear, repeating sampler.
TwResult tw_ripples_maps(const TwRipples *ripples, TwImage *maps);

// Makes calm water, for tw_ripples_copy_wakes to fill.
TwResult tw_wakes_create(TwWakes **wakes);

// Fills `wakes` with the newest that have arrived, for the time that was last recorded. It needs the setting
// "read_back", never waits, and allocates only in its first call. A step arrives once the frames in
// flight have passed, and until the first does the water is calm.
TwResult tw_ripples_copy_wakes(const TwRipples *ripples, TwWakes *wakes);

// Gives what the wakes add at a world x and z. All is zero outside the windows.
TwResult tw_wakes_at(const TwWakes *wakes, double x, double z, TwWakePoint *point);

// Lays out the GLSL struct of this name, such as "TwMetal", for a uniform block. `size` holds the room at `data`, and
// gets the struct's size in bytes. With NULL data, that is all that happens.
TwResult tw_shader_data(const char *name, const TwShaderInputs *inputs, void *data, size_t *size);

// Lays out TwSurface as it was in the frame before `frame`, which is the present one's index, for tw_surface_motion.
// `seconds` gets how long ago that was. The waves must have been made with `motion`.
TwResult tw_surface_earlier(const TwShaderInputs *inputs, uint64_t frame, void *data, size_t *size, float *seconds);

// Lays out the storage buffer that TW_ZONE_WORD reads, for the TwSurface with these inputs. `data` and `size` are as for
// tw_shader_data. This allocates.
TwResult tw_surface_zone_words(const TwShaderInputs *inputs,
                               void *data,
                               size_t *size);

// Gives the maps of the TwSurface with these inputs, for one binding of TW_SURFACE_MAPS combined image samplers, which
// is what `count` must be. They rest as the waves' maps do; ask again after each recording.
TwResult tw_surface_maps(const TwShaderInputs *inputs, VkDescriptorImageInfo *maps, size_t count);

// Records the upload of "foam", whose green is noise for foam.glsl, or of "shimmer", for TwFlatFrame.
TwResult tw_texture_create(const TwGpu *gpu, VkCommandBuffer commands, const char *name, TwTexture **texture);

// Gives its image, which lasts as long as it does.
TwResult tw_texture_image(const TwTexture *texture, TwImage *image);

// Makes dry ground from "shallow_water" settings.
TwResult tw_shallow_water_create(const TwGpu *gpu,
                                 VkCommandBuffer commands,
                                 const TwSettings *settings,
                                 const TwShallowGround *ground,
                                 TwShallowWater **water);

// Brings the water to the frame's time, after any waves and before any view of it.
TwResult tw_shallow_water_record(TwShallowWater *water, VkCommandBuffer commands, const TwShallowFrame *frame);

// Puts still water up to a height within `bounds`, in place of what is there. A level under the ground empties them.
TwResult tw_shallow_water_fill(TwShallowWater *water,
                               VkCommandBuffer commands,
                               const TwShallowBounds *bounds,
                               double level);

// Takes all the water away and dries the ground, which is kept. The next record is a first one again. It allocates
// nothing.
TwResult tw_shallow_water_reset(TwShallowWater *water, VkCommandBuffer commands);

// Takes the ground within `bounds` anew. Each cell keeps its depth of water.
TwResult tw_shallow_water_set_ground(TwShallowWater *water,
                                     VkCommandBuffer commands,
                                     const TwShallowBounds *bounds,
                                     const TwShallowGround *ground);

// Moves the domain by whole cells until its middle is nearest to an x and z. The cells that it gains take `ground`,
// and the level of any water outside. Record before it is drawn again.
TwResult tw_shallow_water_recentre(TwShallowWater *water,
                                   VkCommandBuffer commands,
                                   double x,
                                   double z,
                                   const TwShallowGround *ground);

// Gives the maps, once they have been recorded. docs/shallow-water.md says what their three layers hold.
TwResult tw_shallow_water_maps(const TwShallowWater *water, TwImage *maps);

// Gives where the cells are now.
TwResult tw_shallow_water_grid(const TwShallowWater *water, TwShallowGrid *grid);

// Records a copy of the water and its ground. It allocates.
TwResult tw_shallow_water_save(TwShallowWater *water, VkCommandBuffer commands, TwShallowSave **save);

// Gives a save's bytes. `size` holds the room at `data`, and gets what they need; NULL `data` only asks that.
// You promise that the GPU has finished the frame that it was recorded in.
TwResult tw_shallow_save_read(const TwShallowSave *save, uint8_t *data, size_t *size);

// Takes on the water, the ground and the place of a save that had as many cells of the same size. It allocates.
TwResult tw_shallow_water_restore(TwShallowWater *water, VkCommandBuffer commands, const uint8_t *data, size_t size);

// Sets whether each record also sends the water to the CPU. Turning it on allocates.
TwResult tw_shallow_water_read_back(TwShallowWater *water, bool on);

// Makes dry ground, for tw_shallow_water_copy_shallows to fill.
TwResult tw_shallows_create(TwShallows **shallows);

// Fills `shallows` with the newest record whose frames in flight have passed. It never waits, and allocates only once.
TwResult tw_shallow_water_copy_shallows(const TwShallowWater *water, TwShallows *shallows);

// Finds where the water of `shallows` goes over an edge. Views draw those falls until the next call or reset. It
// allocates nothing. `count` is optional, and gets how many there are.
TwResult tw_shallow_water_find_waterfalls(TwShallowWater *water, const TwShallows *shallows, size_t *count);

// Gives the water at a world x and z.
TwResult tw_shallows_at(const TwShallows *shallows, double x, double z, TwShallowPoint *point);

// Bakes the flow for a TwRiver: one TwFlow for the middle of each cell of tw_shallow_water_grid, in rows from least z.
TwResult tw_shallows_flows(const TwShallows *shallows, TwFlow *flows, size_t count);

// Makes a polygon from an x and a z for each of 3 to 128 corners. It must not cross itself.
TwResult tw_zone_shape_create_polygon(const double *corners, size_t corner_count, TwZoneShape **shape);

// Makes a smooth band with round ends, from an x, a z and a width for each of 2 to 256 knots.
TwResult tw_zone_shape_create_spline(const double *knots, size_t knot_count, TwZoneShape **shape);

// Makes a mask from a picture of up to 512 by 512 weights, from 0 for none to 255 for all, in rows from least z. It
// covers the extent about the zone's centre.
TwResult tw_zone_shape_create_mask(const uint8_t *weights,
                                   uint32_t width,
                                   uint32_t height,
                                   float extent_x,
                                   float extent_z,
                                   TwZoneShape **shape);

// Makes an empty set.
TwResult tw_zones_create(TwZones **zones);

// Replaces them all by up to 4096, in any frame. It allocates only to hold more than it has before. A refusal changes
// nothing.
TwResult tw_zones_set(TwZones *zones, const TwZone *list, size_t count);

// Gives how far from its still level a sea of this tw_sea_reach can be with the zones.
TwResult tw_zones_reach(const TwZones *zones, float sea_reach, float *reach);

// Gives whether they keep water out of a point, which has Y up.
TwResult tw_zones_is_dry(const TwZones *zones, double x, double y, double z, bool *is_dry);

// Compiles a filter. "shimmer" adds sunlight on water seen from above. "wobble" makes a picture look submerged.
// "wave_line" lays water seen from the side over a picture, which it reflects and refracts.
TwResult tw_filter_create(const TwGpu *gpu, const char *name, TwFilter **filter);

// Fills the frame's `target` with its `source` and the effect.
TwResult tw_filter_record(TwFilter *filter, VkCommandBuffer commands, const TwFlatFrame *frame);

// Compiles the shaders for a pass.
TwResult tw_shimmer_create(const TwGpu *gpu, const TwPass *pass, TwShimmer **shimmer);

// Covers the viewport and scissor that you have set, inside your pass.
TwResult tw_shimmer_draw(TwShimmer *shimmer, VkCommandBuffer commands, const TwFlatFrame *frame);

// Makes still water from "springs" settings.
TwResult tw_springs_create(const TwSettings *settings, double time, TwSprings **springs);

// Runs on to a time. An earlier one than the last sets the clock back and leaves the water as it is.
TwResult tw_springs_advance(TwSprings *springs, double time);

// Stills the water, and sets its clock.
TwResult tw_springs_reset(TwSprings *springs, double time);

// Advances to `time`, when something `width` across hits the water at `u` and drives it down by `speed` v a second.
TwResult tw_springs_strike(TwSprings *springs, double time, float u, float width, float speed);

// Gives the canvas y of the water's edge at a canvas x, as it is drawn, from the frame's time, wave_line, springs and
// one sprite that is not rotated.
TwResult tw_wave_line_height(const TwFlatFrame *frame, float x, float *height);

// Packs pictures into one image with mips, and records its upload. They keep their indices.
TwResult tw_atlas_pack(const TwGpu *gpu,
                       VkCommandBuffer commands,
                       const TwPicture *pictures,
                       size_t count,
                       TwAtlas **atlas);

// Makes an atlas of your own images, which outlive it. They get no barrier, so they are ready to be read and exit as
// they enter. `colours` is premultiplied; `details` is NULL, or normal maps of the same size. Each region is four
// numbers: the x and y of its top left texel, its width and its height.
TwResult tw_atlas_borrow(const TwImage *colours,
                         const TwImage *details,
                         const uint32_t *regions,
                         size_t region_count,
                         TwAtlas **atlas);

// Records their upload.
TwResult tw_kept_sprites_create(const TwGpu *gpu,
                                VkCommandBuffer commands,
                                const TwSprite *sprites,
                                size_t count,
                                TwKeptSprites **kept);

// Compiles the shaders for a pass.
TwResult tw_sprites_create(const TwGpu *gpu, const TwPass *pass, TwSprites **sprites);

// Draws the frame's `sprites` or its `kept` ones, inside your pass and in the viewport and scissor that you have set.
TwResult tw_sprites_draw(TwSprites *sprites, VkCommandBuffer commands, const TwFlatFrame *frame);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TIDEWATER_H */
