//! The sample engine's use of the library's ocean: all that a host has to write.

mod edits;
mod paths;
mod spray;

use glam::DVec3;
use rayon::join;

use self::{paths::Paths, spray::Emitters};
use super::{flood::Flood, lighting::Lighting, rainfall::Rainfall, stage::Drawn, wakes::Wakes};
use crate::{
    assets::load_data_map,
    effects::{
        depth_bake::DepthBake,
        foam::FoamPattern,
        water::{Daylight, DryVolume, Fog, SceneImages, SunShadow, Water, WaterFrame, WaterPath, WaterPipelines},
        waves::{WaveOptions, Waves},
    },
    gpu::{Access, Image, Recorder},
    sample::content::{
        Ground, Inland, SceneZones,
        coast::{coast, mean_level, sea_of},
        floater::Floater,
        flood_bed::FloodBed,
        shore_stream::ShoreStream,
    },
    scene::{Frame, Result, Scene},
    sea::{DepthMap, Sea},
};

/// A frame further than this from the last one, in seconds, is a jump, and gets its foam made anew.
const LONGEST_STEP: f64 = 2.0;

/// After this many of its lives, foam has faded to 2% and is no longer drawn.
const FOAM_MEMORY: f32 = 4.0;

/// In seconds: the least that one change of weather lasts in a history, and the gap between two.
const SHORTEST_REPLAY: f64 = 0.25;
const REPLAY_GAP: f64 = 0.01;

/// The sea, its simulation, and the picture that it is drawn into.
pub struct Ocean {
    sea: Sea,
    /// When the last change of weather began.
    eased_from: Option<f64>,
    /// What the shore and the depth map were made for.
    mean_level: f64,
    stream: Option<ShoreStream>,
    /// Whether it is edited as it runs, and so must not wait for tiles.
    is_live: bool,
    waves: Waves,
    water: Water,
    depth_map: Option<DepthBake>,
    wakes: Option<Wakes>,
    pub(super) flood: Option<Flood>,
    rainfall: Option<Rainfall>,
    paths: Paths,
}

/// What the scenery gives one frame of the water. Dry volumes are placed from the eye.
#[derive(Default)]
pub struct Surroundings {
    pub inland: Inland,
    pub zones: SceneZones,
    pub dry_volumes: Vec<DryVolume>,
    pub spray: Emitters,
}

fn foam_history(sea: &Sea) -> f32 {
    (FOAM_MEMORY * sea.state().foam_life).min(60.0)
}

fn foam_of(scene: &Scene) -> Result<FoamPattern> {
    let Some(file) = &scene.foam_texture.file else { return Ok(FoamPattern::generate()) };
    let map = load_data_map(file)?;
    let grey = |&[red, _, _, alpha]: &[u16; 4]| ((u32::from(red) * u32::from(alpha)) >> 24) as u8;
    Ok(FoamPattern::generate().with_lace(map.size, &map.texels.iter().map(grey).collect::<Vec<_>>())?)
}

/// The part of an [`Ocean`] that needs no device.
pub struct PreparedOcean {
    sea: Sea,
    stream: Option<ShoreStream>,
    foam: FoamPattern,
    depth_map: Option<DepthMap>,
    flood_bed: Option<FloodBed>,
}

impl PreparedOcean {
    /// For a scene's sea, round its ground if it has any.
    pub fn new(scene: &Scene, ground: Option<&Ground>) -> Result<Self> {
        let stream = ShoreStream::of(scene, ground);
        // One map of so much ground would be too coarse for foam, which then goes by the depth prepass alone.
        let baked = coast(scene, ground).filter(|_| stream.is_none());
        let depth_map = || scene.depth_map.map(baked, mean_level(scene));
        let (sea, (foam, depth_map)) = join(|| sea_of(scene, ground), || join(|| foam_of(scene), depth_map));
        Ok(Self { sea: sea?, stream, foam: foam?, depth_map: depth_map?, flood_bed: FloodBed::of(scene, ground) })
    }
}

/// Brings a sea and its waves to a time, through any weather that the scene's keyframes give it.
pub(super) fn bring_waves_to(
    recorder: &mut Recorder<'_>,
    (sea, waves): (&mut Sea, &mut Waves),
    scene: &Scene,
    time: f64,
) -> Result<()> {
    scene.steer(sea, time)?;
    match waves.time().map(|last| time - last) {
        Some(0.0) if waves.data(sea, DVec3::ZERO).is_ok() => Ok(()),
        Some(step) if step > 0.0 && step < LONGEST_STEP => Ok(waves.record(recorder, sea, time)?),
        _ => replay_history(recorder, (sea, waves), scene, time),
    }
}

/// Takes shallow water one record nearer to a time, and leaves the waves of any sea where it has got to.
pub(super) fn flow_towards(
    recorder: &mut Recorder<'_>,
    flood: &mut Flood,
    (sea, waves): (&mut Sea, &mut Waves),
    scene: &Scene,
    floaters: &mut [Floater],
    time: f64,
) -> Result<()> {
    flood.require_reachable(time)?;
    flood.receive(recorder)?;
    let Some(next) = flood.next_time(time) else { return Ok(()) };
    let has_sea = scene.sea_level().is_some();
    if has_sea {
        bring_waves_to(recorder, (&mut *sea, &mut *waves), scene, next)?;
    }
    flood.record(recorder, has_sea.then_some((sea, waves)), scene, floaters, [next, time])
}

/// Runs through the seconds before a time, each in the weather that it had, so that their foam is left.
fn replay_history(
    recorder: &mut Recorder<'_>,
    (sea, waves): (&mut Sea, &mut Waves),
    scene: &Scene,
    time: f64,
) -> Result<()> {
    let mut left = foam_history(sea);
    let mut reached = time - f64::from(left);
    while let Some(next) = scene.next_weather(reached + SHORTEST_REPLAY).filter(|&next| next < time) {
        scene.steer(sea, next)?;
        // A step back in time would wipe the foam, so each part starts a little after the last has ended.
        waves.record_history(recorder, sea, next, (next - reached - REPLAY_GAP) as f32)?;
        (reached, left) = (next, (time - next - REPLAY_GAP).max(0.0) as f32);
    }
    scene.steer(sea, time)?;
    Ok(waves.record_history(recorder, sea, time, left)?)
}

impl Ocean {
    /// Uploads what was prepared for this scene.
    pub fn new(
        recorder: &mut Recorder<'_>,
        scene: &Scene,
        prepared: PreparedOcean,
        waves: WaveOptions,
    ) -> Result<Self> {
        let PreparedOcean { sea, stream, foam, depth_map, flood_bed } = prepared;
        Ok(Self {
            mean_level: mean_level(scene),
            sea,
            stream,
            is_live: false,
            eased_from: None,
            waves: Waves::with_options(recorder.gpu(), scene.water.wave_resolution(scene.sea.resolution), waves)?,
            water: Water::with_foam(recorder, &foam)?,
            depth_map: depth_map.map(|map| DepthBake::from_map(recorder, &map)).transpose()?,
            wakes: Wakes::new(recorder.gpu(), &scene.ripples)?,
            flood: flood_bed.map(|bed| Flood::new(recorder, scene, bed)).transpose()?,
            rainfall: (scene.rain.rate > 0.0 || scene.is_keyed("rain"))
                .then(|| Rainfall::new(recorder.gpu()))
                .transpose()?,
            paths: Paths::default(),
        })
    }

    /// Takes pipelines that were compiled while it was made.
    pub fn use_pipelines(&mut self, pipelines: &WaterPipelines) -> Result<()> {
        Ok(self.water.use_pipelines(pipelines)?)
    }

    /// The sea that is drawn.
    pub fn sea(&self) -> &Sea {
        &self.sea
    }

    /// Brings the waves to a time. The samples of one instant share one simulation.
    pub fn simulate(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, time: f64) -> Result<()> {
        if let Some(stream) = &mut self.stream {
            stream.follow(&mut self.sea, scene.camera.position, time, !self.is_live)?;
        }
        recorder.clocked("waves", |recorder| bring_waves_to(recorder, (&mut self.sea, &mut self.waves), scene, time))
    }

    /// Takes any shallow water towards a time, by so many records at most. The waves may be left behind.
    pub fn flow(
        &mut self,
        recorder: &mut Recorder<'_>,
        scene: &Scene,
        floaters: &mut [Floater],
        (time, most): (f64, usize),
    ) -> Result<()> {
        let Some(flood) = &mut self.flood else { return Ok(()) };
        if let Some(stream) = &mut self.stream {
            stream.follow(&mut self.sea, scene.camera.position, time, !self.is_live)?;
        }
        recorder.clocked("shallow water", |recorder| {
            for _ in 0..most {
                flow_towards(recorder, flood, (&mut self.sea, &mut self.waves), scene, floaters, time)?;
                if flood.next_time(time).is_none() {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Brings the ripples to a time, if the scene has them. The waves go first.
    pub fn stir(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, floaters: &[Floater], time: f64) -> Result<()> {
        let sea = (&self.sea, &self.waves);
        let Some(wakes) = &mut self.wakes else { return Ok(()) };
        recorder.clocked("ripples", |recorder| wakes.simulate(recorder, sea, scene, floaters, time))
    }

    /// Puts the water over what the stage drew, and returns the result in [`Access::COMPUTE_READ`].
    pub fn draw(
        &mut self,
        recorder: &mut Recorder<'_>,
        scene: &Scene,
        frame: &Frame,
        lighting: &Lighting,
        drawn: &Drawn<'_>,
        Surroundings { inland, zones, dry_volumes, spray }: &Surroundings,
    ) -> Result<&Image> {
        const READ: Access = Access::COMPUTE_READ;
        let exit = if scene.renderer.path == WaterPath::Mesh { READ.and(Access::FRAGMENT_READ) } else { READ };
        let view = scene.camera.view(frame);
        let shadows = drawn.shadows.each_ref().map(|map| SunShadow {
            depth: map.image.as_host(READ, exit),
            clip_from_world: map.clip_from_local(view.origin),
        });
        let light = Daylight {
            local_cubemaps: drawn.cubemap.as_slice(),
            lights: &lighting.lights,
            height_fog: lighting.height_fog,
            shadows: if drawn.shadows.iter().any(|map| map.image.size().x > 1) { &shadows } else { &[] },
            fog: Fog { density: lighting.haze(), ..Fog::default() },
            ..Daylight::new(&lighting.environment, Some(lighting.sun))
        };
        let targets = SceneImages { colour: drawn.colour.as_host(READ, exit), depth: drawn.depth.as_host(READ, exit) };
        let water = WaterFrame {
            show: frame.show.into(),
            depth_map: self.depth_map.as_ref(),
            ripples: self.wakes.as_ref().map(|wakes| &wakes.ripples),
            shallow_water: self.flood.as_ref().map(|flood| &flood.water),
            rain: scene.rain,
            draws_sea: scene.sea_level().is_some(),
            lakes: &inland.lakes,
            rivers: &inland.rivers,
            dry_volumes,
            spray_emitters: &spray.listed,
            zones: zones.get(),
            ..WaterFrame::new(&self.sea, &self.waves, view, light, targets)
        };
        let how = (scene.renderer.path, &scene.water);
        let output = recorder.clocked("water", |recorder| self.paths.draw(recorder, &mut self.water, how, &water))?;
        if let Some(rainfall) = &self.rainfall {
            rainfall.record(recorder, scene, frame, lighting, [drawn.depth, output])?;
        }
        Ok(output)
    }
}
