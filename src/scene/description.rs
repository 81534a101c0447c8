//! A scene's tables, and all that is known of them: which scenes read each key, and what an edit to it makes stale.

use self::Rule::*;
use super::{
    art::{FoamTexture, NoiseFile, School, SeaTextures, SpriteFile},
    camera::Camera,
    display::Display,
    exhibit::Exhibit,
    fleet::Fleet,
    inland::{LakePlan, RiverPlan},
    keyframes::Keyframe,
    kind::Kind::{self, *},
    level::StaticMesh,
    props::{Buoy, Crate, Quay, SceneRipples},
    renderer::RendererSettings,
    shallow_water::ShallowPlan,
    sky::Sky,
    terrain::{GroundMap, Island, Terrain},
    vessel::Model,
};
use crate::{
    effects::{
        classic_sea::ClassicSeaSettings,
        flat,
        ripples::Rain,
        water::{HeightFog, Light, SprayEmitter, WaterSettings},
    },
    parameters,
    sea::{SeaState, Surf, ZonePlan},
};

/// What the sample engine has to make again after an edit, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    /// The sky and its light.
    Sky,
    /// The sea's shore, which follows the surf's settings.
    Shore,
    /// The waves and ripples.
    Water,
    /// All but the sky.
    Scenery,
    /// All of it.
    Everything,
}

/// One fact about a table's keys.
pub(super) enum Rule {
    /// Only these kinds read them.
    In(&'static [Kind]),
    /// A drawer reads them anew in every frame.
    Live,
    /// An edit to them calls for this.
    Rebuilds(Work),
    /// A scene has no use for them unless it passes a test. The text says why not.
    Only(fn(&Scene) -> bool, &'static str),
    /// They describe something that has to be switched on. The text says how.
    Needs(fn(&Scene) -> bool, &'static str),
    /// They trade detail for time, so that one set of options may be given to every scene of their kinds.
    Quality,
    /// More facts about some of them. A later [`Live`] or [`Rebuilds`] overrules an earlier one.
    For(&'static [&'static str], &'static [Rule]),
}

const OCEAN: Rule = In(&[Seascape]);
const SEAS: Rule = In(&[Seascape, ClassicSea]);
const SPATIAL: Rule = In(&[Seascape, ClassicSea, Metal]);
const FLAT: Rule = In(&[Reef, WaveLine, Sprites]);
const SCENERY: Rule = Rebuilds(Work::Scenery);
const NOT_IN_A_VALLEY: Rule = Only(|scene| !scene.terrain.valley, "a valley has no sea");
const WITH_A_SEA: Rule = Needs(|scene| scene.sea.enabled, "sea.enabled");
const WITH_TERRAIN: Rule = Needs(|scene| scene.terrain.is_present(), "terrain.enabled");
const RESOLUTION: Rule = For(&["resolution"], &[Quality]);

macro_rules! scene {
    ($($(#[doc = $help:literal])+ $name:ident: $type:ty $(, $items:expr)? => $rules:expr;)+) => {
        parameters! {
            /// All that a scene file says.
            pub struct Scene {$(
                $(#[doc = $help])+
                $name: $type = Default::default() $(, "", $items)?;
            )+}
        }

        pub(super) const TABLES: &[(&str, &[Rule])] = &[$((stringify!($name), &$rules)),+];
    };
}

scene! {
    /// What sort of scene it is.
    kind: Kind => [Rebuilds(Work::Everything)];
    /// Where a 3D scene is seen from.
    camera: Camera => [SPATIAL, Live];
    /// What surrounds and lights a 3D scene.
    sky: Sky => [
        SPATIAL,
        Rebuilds(Work::Sky),
        RESOLUTION,
        For(&["sun_elevation", "cloud_cover", "seed"], &[Needs(Scene::has_generated_sky, "a generated sky")]),
        For(&["align_sun", "normalise"], &[Needs(|scene| !scene.has_generated_sky(), "sky.file")]),
    ];
    /// The island and its seabed.
    terrain: Terrain => [
        SEAS,
        SCENERY,
        For(&["extent", "height", "seed", "shadows"], &[WITH_TERRAIN]),
        For(&["mound"], &[Only(|scene| scene.terrain.heightmap.is_none(), "the heightmap takes the mound's place")]),
        For(&["mound.radius", "mound.depth"], &[Needs(|scene| scene.terrain.mound.enabled, "terrain.mound.enabled")]),
        For(&["fit", "sea_level", "true_scale"], &[Needs(|scene| scene.terrain.heightmap.is_some(), "terrain.heightmap")]),
        For(&["fit", "sea_level", "height"], &[Needs(|scene| !scene.terrain.is_surveyed(), "terrain.true_scale=false")]),
        For(&["sea_level"], &[Needs(|scene| !scene.terrain.fit, "terrain.fit=false")]),
    ];
    /// Your own level: meshes that stand still.
    meshes: Vec<StaticMesh>, 0.0..=256.0 => [SEAS, SCENERY];
    /// The vessel. For up to 16, write `[[model]]` before each; their keys are then `model.N.size` and so on.
    model: Fleet, 0.0..=16.0 => [
        SEAS,
        SCENERY,
        For(
            &["generated", "position", "heading", "size", "draught", "dry", "course"],
            &[Needs(|scene| scene.model.present().next().is_some(), "model.enabled")],
        ),
        For(&["up"], &[Needs(|scene| scene.any_model(|model| model.mesh.is_some()), "model.mesh")]),
        For(&["generated"], &[Needs(|scene| scene.any_model(|model| model.mesh.is_none()), "no model.mesh")]),
        For(
            &["position", "heading", "course.straight"],
            &[Needs(|scene| scene.any_model(|model| model.course.points.is_empty()), "no model.course.points")],
        ),
        For(
            &["course.radius", "course.clockwise"],
            &[Needs(|scene| scene.any_model(|model| model.course.is_circle()), "a course that is a circle")],
        ),
        For(&["dry"], &[OCEAN]),
    ];
    /// The metal buoy.
    buoy: Buoy => [
        SEAS,
        SCENERY,
        For(&["position", "radius", "metal"], &[Needs(|scene| scene.buoy.enabled, "buoy.enabled")]),
    ];
    /// Further copies of the terrain.
    islands: Vec<Island>, 0.0..=63.0 => [OCEAN, SCENERY, NOT_IN_A_VALLEY, WITH_TERRAIN];
    /// Wooden crates adrift.
    crates: Vec<Crate>, 0.0..=1000.0 => [SEAS, SCENERY];
    /// Quays and jetties, with their lamps.
    quays: Vec<Quay>, 0.0..=4.0 => [SEAS, SCENERY];
    /// Point and spot lights on the water and the scenery. Their positions are the world's.
    lights: Vec<Light>, 0.0..=1000.0 => [OCEAN, Live];
    /// Fountains, splashes and mist. Their positions are the world's.
    spray_emitters: Vec<SprayEmitter>, 0.0..=128.0 => [OCEAN, Live];
    /// Mist that thins with height, on top of `sky.haze`.
    height_fog: HeightFog => [OCEAN, Live];
    /// The ripples and wakes of all that floats.
    ripples: SceneRipples => [
        OCEAN,
        Rebuilds(Work::Water),
        For(&["window"], &[Needs(|scene| scene.ripples.enabled, "ripples.enabled"), RESOLUTION]),
        For(&["history"], &[Live]),
    ];
    /// The rain.
    rain: Rain => [OCEAN, Live];
    /// The waves.
    sea: SeaState => [
        OCEAN,
        Live,
        For(&["depth", "seed", "loop_period", "resolution"], &[Rebuilds(Work::Water)]),
        For(&["level"], &[NOT_IN_A_VALLEY, WITH_A_SEA]),
        For(&["enabled"], &[SCENERY, NOT_IN_A_VALLEY]),
    ];
    /// How they meet the shore.
    surf: Surf => [OCEAN, Rebuilds(Work::Shore), NOT_IN_A_VALLEY, WITH_A_SEA, RESOLUTION];
    /// How the water looks.
    water: WaterSettings => [
        OCEAN,
        Live,
        For(&["quality", "budget.waves"], &[Rebuilds(Work::Water)]),
        For(&["quality", "budget"], &[Quality]),
        For(&["medium"], &[Only(|scene| scene.sea_level().is_some() || scene.has_shallow_water(), "each lake and river has a water.medium of its own")]),
    ];
    /// A picture of the user's for its foam.
    foam_texture: FoamTexture => [OCEAN, SCENERY];
    /// A picture of the user's for a 2D scene.
    sprite: SpriteFile => [FLAT, SCENERY];
    /// The fish of a `sprites` scene.
    school: School => [In(&[Sprites]), SCENERY];
    /// What lights a 2D scene.
    spot_light: flat::SpotLight => [In(&[Reef, Sprites]), Live];
    /// The glints over a reef.
    shimmer: flat::Shimmer => [In(&[Reef]), Live];
    /// The picture that those glints are made from.
    shimmer_noise: NoiseFile => [In(&[Reef]), SCENERY];
    /// How sprites waver.
    wobble: flat::Wobble => [FLAT, Live];
    /// The water of a side view.
    wave_line: flat::WaveLine => [In(&[WaveLine]), Live];
    /// How that water answers a splash.
    splash: flat::Springs => [In(&[WaveLine]), SCENERY];
    /// Lakes and pools.
    lakes: Vec<LakePlan>, 0.0..=16.0 => [OCEAN, SCENERY];
    /// Rivers.
    rivers: Vec<RiverPlan>, 0.0..=8.0 => [OCEAN, SCENERY];
    /// Water that flows over the ground.
    shallow_water: ShallowPlan => [
        OCEAN,
        SCENERY,
        For(&["friction", "deepest", "foam_life", "drying", "edges"], &[Needs(Scene::has_shallow_water, "shallow_water.bounds")]),
        RESOLUTION,
    ];
    /// Local edits to the water.
    zones: Vec<ZonePlan>, 0.0..=4096.0 => [OCEAN, Live];
    /// The baked depth map that shore foam follows.
    depth_map: GroundMap => [SEAS, Rebuilds(Work::Water)];
    /// How the classic sea looks.
    classic_sea: ClassicSeaSettings => [In(&[ClassicSea]), Live, For(&["level"], &[SCENERY])];
    /// The classic sea's pictures.
    sea_textures: SeaTextures => [In(&[ClassicSea]), SCENERY];
    /// The rows of metal objects.
    exhibit: Exhibit => [
        In(&[Metal]),
        SCENERY,
        For(&["up"], &[Needs(|scene| scene.exhibit.mesh.is_some(), "exhibit.mesh")]),
    ];
    /// How the sample engine draws the water.
    renderer: RendererSettings => [OCEAN, Live];
    /// How its light becomes a picture.
    display: Display => [Live];
    /// A shot. Each has a time, and any numeric keys that can change as the scene runs, which are eased between.
    keyframes: Vec<Keyframe>, 0.0..=10_000.0 => [Live];
}

impl Scene {
    /// The level of its sea, if it has one. A valley has none, whatever `sea.enabled` says.
    pub fn sea_level(&self) -> Option<f64> {
        match self.kind {
            Seascape => (self.sea.enabled && !self.terrain.valley).then_some(self.sea.level),
            ClassicSea => Some(self.classic_sea.level),
            Metal | Reef | WaveLine | Sprites => None,
        }
    }

    /// Whether it has water that flows, and so needs a GPU to be known.
    pub fn has_shallow_water(&self) -> bool {
        self.kind == Seascape && self.shallow_water.is_present()
    }

    fn any_model(&self, test: fn(&Model) -> bool) -> bool {
        self.model.entries().iter().any(test)
    }

    fn has_generated_sky(&self) -> bool {
        self.sky.file.is_none() && !(self.kind == Metal && self.exhibit.studio)
    }
}
