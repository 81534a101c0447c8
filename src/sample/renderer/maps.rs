//! The sea's displacement, normals and foam as maps for other tools.

use glam::{DVec2, DVec3, UVec2, UVec4, Vec2, Vec4};

use super::{
    drawer::Drawer,
    flood::Flood,
    ocean::{bring_waves_to, flow_towards},
    preparation::Preparation,
    sounding::flood_setting,
};
use crate::{
    Error, choice,
    effects::{
        surface::{SURFACE_MAPS, Surface, SurfaceData},
        waves::Waves,
    },
    gpu::{Access, ComputePipeline, Image, ImageDesc, Recorder, Sampled, Storage, StorageImage, Uniform},
    program,
    sample::content::{SceneZones, Waters, floater::Floater},
    scene::{Frame, Result, Scene},
    sea::{Sea, TILE_SIZES},
    shader_struct,
};

choice! {
    /// What a map holds of the water that rests at each of its points. +X is to the right, and +Z downwards.
    #[derive(Default)]
    pub enum Map {
        /// How far it has moved along x, y and z, in metres.
        #[default]
        Displacement = "displacement",
        /// Its normal in tangent space with green up, as 0.5 + 0.5 n.
        Normal = "normal",
        /// From 0 for none to 1 for fresh foam.
        Foam = "foam",
    }
}

/// What a map covers.
#[derive(Clone, Copy, Debug)]
pub enum MapArea {
    /// All the waves in a rectangle, surf and shallow water included.
    Between {
        /// The least x and z.
        min: DVec2,
        /// The greatest.
        max: DVec2,
    },
    /// One cascade alone, over its own tile, so that the map repeats.
    Tile(usize),
}

/// A map to make.
#[derive(Clone, Copy, Debug)]
pub struct MapRequest {
    /// What it holds.
    pub map: Map,
    /// What it covers.
    pub area: MapArea,
}

impl MapRequest {
    /// A tile's own texels, or 1024 along a rectangle's longer side.
    pub fn natural_size(&self, scene: &Scene) -> UVec2 {
        match self.area {
            MapArea::Between { min, max } => {
                (1024.0 * (max - min) / (max - min).max_element()).round().as_uvec2().max(UVec2::ONE)
            }
            MapArea::Tile(_) => UVec2::splat(scene.sea.resolution.texels()),
        }
    }

    /// For a `Renderer` whose light is this map.
    pub fn prepare(self, scene: &Scene) -> Result<Preparation> {
        let mut flowing = None;
        let sea = match self.area {
            MapArea::Between { min, max } => {
                let waters = Some(Waters::of(scene)?).filter(Waters::has_waves);
                let mut waters = waters.ok_or_else(|| {
                    Error::misuse(
                        "map",
                        "the scene has no waves, and lakes, rivers and shallow water are not mapped alone",
                    )
                })?;
                waters.cover([min, max])?;
                flowing = flood_setting(scene)?;
                if flowing.is_some() {
                    waters.cover(scene.shallow_water.corners())?;
                }
                waters.sea
            }
            MapArea::Tile(cascade) if cascade < TILE_SIZES.len() => Sea::new(&without_authored_waves(scene).sea)?,
            MapArea::Tile(cascade) => {
                return Err(Error::misuse("tile", format!("there is no cascade {cascade}")).into());
            }
        };
        Ok(Preparation::of(scene, move |recorder, scene| {
            let waves = Waves::new(recorder.gpu(), scene.sea.resolution)?;
            let pipeline = ComputePipeline::new(recorder.gpu(), &EXPORT, &[])?;
            let flood =
                flowing.map(|(bed, floaters, _)| Flood::new(recorder, scene, bed).map(|flood| (flood, floaters)));
            Ok(Mapper {
                request: self,
                sea,
                waves,
                flood: flood.transpose()?,
                zones: SceneZones::default(),
                pipeline,
                output: None,
            })
        }))
    }
}

/// They belong to no cascade, and would not tile.
fn without_authored_waves(scene: &Scene) -> Scene {
    let mut scene = scene.without_keys("sea.gerstner").into_owned();
    scene.sea.gerstner.clear();
    scene
}

shader_struct! {
    struct Export {
        cascades: Vec4,
        first: Vec2,
        spacing: Vec2,
        map: u32,
        is_tile: u32,
        _padding: UVec2,
    }
}

program! {
    const EXPORT = ["sample/export.comp"];
    struct ExportBindings {
        0 => area: Uniform<Export>,
        1 => surface: Uniform<SurfaceData>,
        2 => maps: [Sampled; SURFACE_MAPS],
        3 => target: StorageImage,
        4 => zone_words: Storage<UVec4>,
    }
}

struct Mapper {
    request: MapRequest,
    sea: Sea,
    waves: Waves,
    flood: Option<(Flood, Vec<Floater>)>,
    zones: SceneZones,
    pipeline: ComputePipeline<ExportBindings>,
    output: Option<Image>,
}

impl Drawer for Mapper {
    fn advance(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, time: f64) -> Result<()> {
        let scene = if matches!(self.request.area, MapArea::Tile(_)) { &without_authored_waves(scene) } else { scene };
        bring_waves_to(recorder, (&mut self.sea, &mut self.waves), scene, time)
    }

    fn is_behind(&self, time: f64) -> bool {
        self.flood.as_ref().is_some_and(|(flood, _)| flood.is_behind(time))
    }

    fn catch_up(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, time: f64) -> Result<()> {
        let Some((flood, floaters)) = &mut self.flood else { return Ok(()) };
        flow_towards(recorder, flood, (&mut self.sea, &mut self.waves), scene, floaters, time)
    }

    fn record(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, frame: &Frame) -> Result<&Image> {
        self.catch_up(recorder, scene, frame.time)?;
        self.advance(recorder, scene, frame.time)?;
        let (origin, extent, inset, cascades) = match self.request.area {
            MapArea::Between { min, max } => (min, max - min, 0.5, Vec4::ONE),
            // With no inset, its texels are the simulation's own.
            MapArea::Tile(cascade) => (DVec2::ZERO, DVec2::splat(TILE_SIZES[cascade]), 0.0, Vec4::AXES[cascade]),
        };
        let spacing = extent.as_vec2() / frame.size.as_vec2();
        let export = Export {
            cascades,
            first: (inset - frame.jitter) * spacing,
            spacing,
            map: self.request.map as u32,
            is_tile: matches!(self.request.area, MapArea::Tile(_)).into(),
            _padding: UVec2::ZERO,
        };
        let output = Image::sized(&mut self.output, recorder.gpu(), ImageDesc::computed("map", frame.size))?;
        self.zones.follow(scene)?;
        let zones = self.zones.get().filter(|_| export.is_tile == 0);
        let shallow_water = self.flood.as_ref().map(|(flood, _)| &flood.water);
        let surface = Surface { zones, shallow_water, ..Surface::new(&self.sea, &self.waves) };
        let (origin, mut zone_words) = (DVec3::new(origin.x, 0.0, origin.y), Vec::new());
        surface.zone_words(origin, &mut zone_words);
        let bindings = ExportBindings {
            area: recorder.uniform(&export)?,
            surface: recorder.uniform(&surface.data(origin)?)?,
            maps: surface.maps(),
            target: output.storage(0),
            zone_words: recorder.storage(&zone_words)?,
        };
        recorder.barrier([output.transition(Access::COMPUTE_READ.discarded(), Access::COMPUTE_WRITE)]);
        self.pipeline.dispatch(recorder, &bindings, frame.size.extend(1))?;
        recorder.barrier([output.transition(Access::COMPUTE_WRITE, Access::COMPUTE_READ)]);
        Ok(output)
    }
}
