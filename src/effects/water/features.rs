//! What a frame may hold, and the fixed set of kernels that between them draw any frame.

use crate::glsl::glsl_constants;

glsl_constants! { "include/bindings/frame.glsl":
    pub(super) SEA: u32 = TW_WITH_SEA;
    pub(super) SHORE: u32 = TW_WITH_SHORE;
    pub(super) GERSTNER: u32 = TW_WITH_GERSTNER;
    pub(super) SURFACE_LAYERS: u32 = TW_WITH_SURFACE_LAYERS;
    pub(super) LAKES: u32 = TW_WITH_LAKES;
    pub(super) RIVERS: u32 = TW_WITH_RIVERS;
    pub(super) DRY_VOLUMES: u32 = TW_WITH_DRY_VOLUMES;
    pub(super) SUBMERSION: u32 = TW_WITH_SUBMERSION;
    pub(super) ORTHOGRAPHIC: u32 = TW_WITH_ORTHOGRAPHIC;
    pub(super) SCENE: u32 = TW_WITH_SCENE;
    pub(super) SSR: u32 = TW_WITH_SSR;
    pub(super) PLANAR_REFLECTION: u32 = TW_WITH_PLANAR_REFLECTION;
    pub(super) TRACED_REFLECTION: u32 = TW_WITH_TRACED_REFLECTION;
    pub(super) TRACED_SHADOWS: u32 = TW_WITH_TRACED_SHADOWS;
    pub(super) CAUSTICS: u32 = TW_WITH_CAUSTICS;
    pub(super) LIGHTS: u32 = TW_WITH_LIGHTS;
    pub(super) FOG_VOLUME: u32 = TW_WITH_FOG_VOLUME;
    pub(super) DEPTH_MAP: u32 = TW_WITH_DEPTH_MAP;
    pub(super) SPRAY: u32 = TW_WITH_SPRAY;
    pub(super) OUTPUT_DEPTH: u32 = TW_WITH_OUTPUT_DEPTH;
    pub(super) COMPOSITE: u32 = TW_WITH_COMPOSITE;
    pub(super) SUNKEN_LIGHTS: u32 = TW_WITH_SUNKEN_LIGHTS;
    pub(super) GAMMA: u32 = TW_WITH_GAMMA;
    pub(super) SHALLOW_WATER: u32 = TW_WITH_SHALLOW_WATER;
    pub(super) ZONES: u32 = TW_WITH_ZONES;
    pub(super) ZOOM: u32 = TW_WITH_ZOOM;
    pub(super) PLANET: u32 = TW_WITH_PLANET;
    pub(super) ZONE_SHAPES: u32 = TW_WITH_ZONE_SHAPES;
    pub(super) ZONE_CURRENTS: u32 = TW_WITH_ZONE_CURRENTS;
    pub(super) ZONE_TURNS: u32 = TW_WITH_ZONE_TURNS;
    pub(super) ZONE_MEDIA: u32 = TW_WITH_ZONE_MEDIA;
    pub(super) DRY_ZONES: u32 = TW_WITH_DRY_ZONES;
}

/// All but the water that is simulated as it flows.
const ALL_PLACED: u32 = !SHALLOW_WATER;
/// The features that cost registers, in groups that tend to come together. Every kernel has all the others.
const COAST: u32 = SHORE | DRY_VOLUMES | DEPTH_MAP;
const TRAFFIC: u32 = SURFACE_LAYERS | LIGHTS | GERSTNER | FOG_VOLUME | GAMMA | ZOOM;
const INLAND: u32 = LAKES | RIVERS;
/// What `Quality::Low` leaves out, and the reflections that would replace it.
const EXTRAS: u32 = SSR | PLANAR_REFLECTION | TRACED_REFLECTION | CAUSTICS | SPRAY;
const ALL_ZONES: u32 = ZONES | ZONE_SHAPES | ZONE_CURRENTS | ZONE_TURNS | ZONE_MEDIA | DRY_ZONES;
const PLAIN: u32 =
    ALL_PLACED & !(SEA | COAST | TRAFFIC | INLAND | ALL_ZONES | SUBMERSION | SUNKEN_LIGHTS | ORTHOGRAPHIC);

/// The features that each kernel is compiled with. It skips by a branch those that a frame lacks, but needs the
/// registers of them all. A frame takes the first that has all it needs.
pub(super) const KERNELS: [u32; 18] = [
    (PLAIN | SEA) & !PLANET,
    PLAIN | SEA | SUBMERSION,
    (PLAIN | SEA | COAST) & !(PLANET | EXTRAS),
    (PLAIN | SEA | COAST) & !PLANET,
    PLAIN | SEA | COAST | ZONES,
    PLAIN | SEA | COAST | SUBMERSION,
    PLAIN | SEA | COAST | TRAFFIC,
    PLAIN | SEA | COAST | TRAFFIC | SUBMERSION | SUNKEN_LIGHTS,
    PLAIN | INLAND | DRY_VOLUMES | DEPTH_MAP,
    PLAIN | SEA | COAST | TRAFFIC | INLAND,
    PLAIN | SEA | COAST | ZONES | ZONE_SHAPES | ZONE_MEDIA | DRY_ZONES,
    PLAIN | SEA | COAST | ZONES | ZONE_SHAPES | ZONE_CURRENTS,
    PLAIN | SEA | COAST | TRAFFIC | ALL_ZONES,
    ALL_PLACED,
    (PLAIN | SEA | COAST | SUBMERSION | SHALLOW_WATER) & !(PLANET | SHORE),
    (PLAIN | SEA | COAST | SUBMERSION | SHALLOW_WATER) & !PLANET,
    PLAIN | SEA | COAST | TRAFFIC | SUBMERSION | SHALLOW_WATER,
    ALL_PLACED | SHALLOW_WATER,
];

/// The same for the pass that finishes a picture which was shaded at half size.
pub(super) const UPSAMPLE_KERNELS: [u32; 4] = [
    (PLAIN | SEA | COAST) & !(PLANET | EXTRAS),
    PLAIN | SEA | COAST,
    PLAIN | SEA | COAST | TRAFFIC | SUBMERSION | SUNKEN_LIGHTS,
    u32::MAX,
];

/// The same for the prepasses that sum the surface.
pub(super) const SURFACE_KERNELS: [u32; 4] =
    [PLAIN_SURFACE, ALL_PLACED, PLAIN_SURFACE | SHALLOW_WATER, ALL_PLACED | SHALLOW_WATER];
const PLAIN_SURFACE: u32 = ALL_PLACED & !(GERSTNER | SURFACE_LAYERS | ZOOM | ALL_ZONES);
