use std::mem::take;

use glam::{Mat4, Vec2};

use super::{
    drawer::{Drawer, Parts},
    lighting::Lighting,
    ocean::{Ocean, PreparedOcean, Surroundings},
    stage::Stage,
};
use crate::{
    effects::{
        water::{DryVolume, Light, PointLight},
        waves::WaveOptions,
    },
    gpu::{Gpu, Image, Recorder},
    sample::content::{Set, floater::Floater, sky::prepared::PreparedSky},
    scene::{Frame, Result, Scene, Work, afloat},
    sea::{Queries, Waters},
};

/// A frame that is far ahead of the shallow water takes it so many records on, and draws it as it then is.
const CATCHING_UP: usize = 20;

/// Draws the ocean scenes.
pub struct Seascape {
    lighting: Lighting,
    stage: Stage,
    ocean: Option<Ocean>,
    queries: Queries,
    floaters: Vec<Floater>,
    /// Whether their drift has been worked out.
    is_adrift: bool,
    /// From the world's origin.
    lamps: Vec<PointLight>,
    /// Each in the mesh of the object with its index.
    dry_volumes: Vec<(usize, DryVolume)>,
    surroundings: Surroundings,
    made_from: Scene,
}

impl Seascape {
    /// Uploads what the scene needs.
    pub fn new(
        recorder: &mut Recorder<'_>,
        scene: &Scene,
        mut set: Set,
        sky: PreparedSky,
        ocean: PreparedOcean,
    ) -> Result<Self> {
        let floaters = Floater::all(scene, &set);
        let (lamps, dry_volumes) = (take(&mut set.lamps), take(&mut set.dry_volumes));
        let surroundings =
            Surroundings { inland: take(&mut set.inland), zones: take(&mut set.zones), ..Default::default() };
        let stage = recorder.clocked("setting up the stage", |recorder| Stage::new(recorder, set))?;
        let ocean = |recorder: &mut Recorder<'_>| Ocean::new(recorder, scene, ocean, WaveOptions::default());
        Ok(Self {
            ocean: Some(recorder.clocked("setting up the water", ocean)?),
            lighting: recorder.clocked("setting up the sky", |recorder| Lighting::upload(recorder, sky))?,
            stage,
            queries: Queries::default(),
            floaters,
            is_adrift: false,
            lamps,
            dry_volumes,
            surroundings,
            made_from: scene.clone(),
        })
    }

    /// Keeps the zones, and the ways that things drift, up with the scene.
    fn follow_currents(&mut self, scene: &Scene) -> Result<()> {
        let Surroundings { inland, zones, .. } = &mut self.surroundings;
        // Keyframes move the zones in every frame, but a drift has taken them all into account.
        let is_edited = zones.follow(scene)? && !scene.is_keyed("zones");
        let Some(ocean) = self.ocean.as_ref().filter(|_| is_edited || !self.is_adrift) else { return Ok(()) };
        self.is_adrift = true;
        Floater::set_adrift(&mut self.floaters, scene, ocean.sea(), inland)
    }

    /// Puts what floats on its water, and places what goes with it.
    fn arrange(&mut self, scene: &Scene, time: f64) -> Result<()> {
        // An edit to the level eases in.
        let level = scene.sea_level().map(|wanted| self.ocean.as_ref().map_or(wanted, |ocean| ocean.sea().level(time)));
        self.stage.sea_level = level.map_or(f32::MIN, |level| level as f32);
        self.stage.medium = scene.water.medium;
        self.stage.keeps_cubemap = scene.renderer.local_cubemap && scene.water.screen_reflections;
        self.lighting.height_fog = scene.height_fog;
        // The camera is its view's origin.
        let eye = scene.camera.position;
        let from_eye = |light: Light| Light { position: (light.position.as_dvec3() - eye).as_vec3(), ..light };
        let lamps = self.lamps.iter().copied().map(Light::from);
        if self.ocean.is_some() {
            self.lighting.climb_to(eye.y - scene.sea_level().unwrap_or_default(), scene.sea.planet());
        }
        self.lighting.place_lights(scene.lights.iter().copied().chain(lamps).map(from_eye));
        let Some(ocean) = &self.ocean else { return Ok(()) };
        let Surroundings { inland, zones, dry_volumes, spray } = &mut self.surroundings;
        spray.start(scene, time);
        // What is on the sea rides it even where it overhangs a lake.
        let sea = Waters { zones: zones.get(), ..Waters::new(ocean.sea()) };
        self.queries.waters(sea, time)?;
        let shallows = ocean.flood.as_ref().map(|flood| &flood.shallows);
        let all = self.queries.prepared(Waters { shallows, ..inland.waters(scene, ocean.sea(), zones) }, time)?;
        let surface = self.queries.prepared(sea, time)?;
        for (index, floater) in self.floaters.iter().enumerate() {
            let (calm, mesh) = (floater.world_from_mesh(time), self.stage.objects()[index].mesh);
            let Some(bounds) = self.stage.mesh_bounds(mesh) else { continue };
            let ground = self.stage.ground();
            let at_sea = || ground.bear(afloat(&surface, calm, bounds), bounds, level.unwrap_or(scene.sea.level));
            let is_dry = |level: f64| {
                sea.zones.is_some_and(|zones| zones.is_dry(calm.w_axis.truncate().as_dvec3().with_y(level)))
            };
            let level = level.filter(|&level| !is_dry(level));
            let flooded = ocean.flood.as_ref().and_then(|flood| flood.resting(&all, calm, bounds));
            let placed = flooded.or_else(|| inland.resting(calm, bounds, level, ground)).unwrap_or_else(at_sea);
            self.stage.objects()[index].world_from_mesh = placed;
            if index < scene.model.present().count() {
                let waterline = placed * Mat4::from_translation(floater.middle);
                spray.add_bow(&floater.hull(time), waterline, scene.water.spray, 1 + index as u32);
            }
        }
        ocean.flood.iter().for_each(|flood| flood.place_blocks(self.stage.objects(), time));
        dry_volumes.clear();
        dry_volumes.extend(self.dry_volumes.iter().map(|&(object, volume)| {
            let vessel = Mat4::from_translation(-eye.as_vec3()) * self.stage.objects()[object].world_from_mesh;
            DryVolume { world_from_shape: vessel * volume.world_from_shape, ..volume }
        }));
        if dry_volumes.len() > DryVolume::MOST {
            let distance = |volume: &DryVolume| volume.world_from_shape.w_axis.length();
            dry_volumes.sort_unstable_by(|one, other| distance(one).total_cmp(&distance(other)));
            dry_volumes.truncate(DryVolume::MOST);
        }
        Ok(())
    }
}

impl Drawer for Seascape {
    fn advance(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, time: f64) -> Result<()> {
        self.follow_currents(scene)?;
        let Some(ocean) = &mut self.ocean else { return Ok(()) };
        ocean.simulate(recorder, scene, time)?;
        ocean.stir(recorder, scene, &self.floaters, time)
    }

    fn record(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, frame: &Frame) -> Result<&Image> {
        self.record_waves(recorder, scene, frame)?;
        self.follow_currents(scene)?;
        self.arrange(scene, frame.time)?;
        let drawn = self.stage.record(recorder, &scene.camera, frame, &mut self.lighting)?;
        let Some(ocean) = &mut self.ocean else { return Ok(drawn.colour) };
        recorder.cut();
        if ocean.flood.is_some() {
            ocean.flow(recorder, scene, &mut self.floaters, (frame.time, CATCHING_UP))?;
            ocean.simulate(recorder, scene, frame.time)?;
        }
        ocean.stir(recorder, scene, &self.floaters, frame.time)?;
        ocean.draw(recorder, scene, frame, &self.lighting, &drawn, &self.surroundings)
    }

    fn is_behind(&self, time: f64) -> bool {
        self.ocean.as_ref().and_then(|ocean| ocean.flood.as_ref()).is_some_and(|flood| flood.is_behind(time))
    }

    fn catch_up(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, time: f64) -> Result<()> {
        self.follow_currents(scene)?;
        self.ocean.as_mut().map_or(Ok(()), |ocean| ocean.flow(recorder, scene, &mut self.floaters, (time, 1)))
    }

    fn pour(&mut self, scene: &Scene, frame: &Frame, pixel: Vec2) {
        if let Some(flood) = self.ocean.as_mut().and_then(|ocean| ocean.flood.as_mut()) {
            flood.pour(scene, scene.camera.position, scene.camera.ray(frame, pixel));
        }
    }

    fn record_waves(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, frame: &Frame) -> Result<()> {
        self.ocean.as_mut().map_or(Ok(()), |ocean| ocean.simulate(recorder, scene, frame.time))
    }

    fn drain(&mut self) -> bool {
        self.ocean = None;
        true
    }

    fn restart(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, waves: WaveOptions) -> Result<bool> {
        let stale = self.made_from.stale_parts(scene);
        if stale.iter().any(|&work| work >= Work::Scenery) {
            return Ok(false);
        }
        let ocean = Ocean::new(recorder, scene, PreparedOcean::new(scene, Some(self.stage.ground()))?, waves)?;
        if stale.contains(&Work::Sky) {
            self.lighting = Lighting::new(recorder, &scene.sky)?;
            self.stage.forget_cubemap();
        }
        (self.ocean, self.made_from) = (Some(ocean), scene.clone());
        Ok(true)
    }

    fn parts(&mut self) -> Parts<'_> {
        Parts { lighting: Some(&mut self.lighting), ocean: self.ocean.as_mut(), ground: Some(self.stage.ground()) }
    }

    fn splash(&mut self, gpu: &Gpu, scene: &Scene, frame: &Frame, pixel: Vec2) -> Result<()> {
        /// A click further off than this, in metres, is at the horizon.
        const LONGEST_THROW: f64 = 2000.0;
        let Some(ocean) = &mut self.ocean else { return Ok(()) };
        let waters = self.surroundings.inland.waters(scene, ocean.sea(), &self.surroundings.zones);
        let (eye, ray) = (scene.camera.position, scene.camera.ray(frame, pixel));
        let hit = self.queries.waters(waters, frame.time)?.raycast(eye, ray, LONGEST_THROW);
        let Some(hit) = hit else { return Ok(()) };
        // Larger from afar, so that it always shows.
        let radius = (0.03 * hit.distance as f32).clamp(0.6, 5.0);
        self.surroundings.spray.splash(hit.position, radius, frame.time);
        ocean.splash(gpu, scene, hit, radius, frame.time)
    }
}
