//! The tables of a scene file, as far as a game needs to know them.

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::{
    Result,
    effects::{
        classic_sea::ClassicSeaSettings,
        flat::{Shimmer, SpotLight, Springs, WaveLine, Wobble},
        metal::Metal,
        ripples::{Rain, RippleSettings},
        shallow_water::ShallowSettings,
        water::{Fog, Freshwater, HeightFog, WaterSettings},
    },
    parameters,
    parameters::{Description, Parameters, Slot},
    sea::{Buoyancy, Current, SeaState, Surf, ZonePlan},
};

parameters! {
    /// Those that the sample engine has no use for.
    pub(crate) struct GameTables {
        /// Even fog in the air over the water. A scene has `sky.haze` instead.
        fog: Fog = Fog::default();
        /// How the water bears and drags a floating body.
        buoyancy: Buoyancy = Buoyancy::default();
    }
}

/// Drops the keys that a scene keeps among the solver's own, for what a game does by its calls.
pub(super) fn without_scenery(file: &mut DeTable<'_>) {
    if let Some(DeValue::Table(table)) = file.get_mut("shallow_water").map(Spanned::get_mut) {
        ["period", "head_start", "waterfalls", "fills", "dams", "springs"]
            .into_iter()
            .for_each(|key| drop(table.remove(key)));
    }
}

/// A scene's tables, and then a game's.
#[derive(Default)]
pub(crate) struct WholeFile<T> {
    pub scene: T,
    game: GameTables,
}

impl<T: Parameters> Parameters for WholeFile<T> {
    fn visit(&mut self, visitor: &mut dyn FnMut(&Description, Slot<'_>)) {
        self.scene.visit(visitor);
        self.game.visit(visitor);
    }

    fn validate(&self) -> Result<()> {
        self.scene.validate().and_then(|()| self.game.validate())
    }
}

/// Declares the twin of a table of `Scene`: the keys that hold settings, and then the names of the rest, whose values are
/// never read. A test holds that no name is missing.
macro_rules! outline {
    ($($name:ident { $($key:ident: $type:ty $(= $items:expr)?),+; $($other:ident),+ })+) => {$(
        parameters! {
            pub(super) struct $name {
                $(#[doc = "As in a scene."] $key: $type = Default::default() $(, "", $items)?;)+
                $(#[doc = "Never read."] $other: bool = false;)+
            }
        }
    )+};
}

outline! {
    SceneOutline {
        buoy: BuoyOutline, height_fog: HeightFog, ripples: RipplesOutline, rain: Rain, shallow_water: ShallowSettings, sea: SeaState, surf: Surf,
        water: WaterSettings, spot_light: SpotLight, shimmer: Shimmer, wobble: Wobble, wave_line: WaveLine,
        splash: Springs, lakes: Vec<LakeOutline> = 0.0..=16.0, rivers: Vec<RiverOutline> = 0.0..=8.0,
        classic_sea: ClassicSeaSettings, exhibit: ExhibitOutline, zones: Vec<ZonePlan> = 0.0..=4096.0;
        kind, camera, sky, terrain, meshes, model, islands, crates, quays, lights, spray_emitters, sprite, school, shimmer_noise,
        foam_texture, depth_map, sea_textures, renderer, display, keyframes
    }
    BuoyOutline { metal: Metal; enabled, position, radius }
    RipplesOutline { window: RippleSettings; enabled, history }
    LakeOutline { water: Freshwater; level, outline }
    RiverOutline { current: Current, water: Freshwater; bends, dry }
    ExhibitOutline { front: Metal; mesh, up, studio, back, roughest, columns, spin }
}
