use glam::{Mat4, Vec2};

use super::{
    Drawer, Frame, Result, Scene, afloat,
    floater::Floater,
    live::Parts,
    ocean::{Ocean, PreparedOcean},
    sky::{Lighting, PreparedSky},
    stage::{Set, Stage},
};
use crate::{
    effects::{
        water::{DryShape, DryVolume},
        waves::WaveOptions,
    },
    gpu::{Gpu, Image, Recorder},
    sea::Queries,
};

/// Draws the ocean scenes.
pub struct Seascape {
    lighting: Lighting,
    stage: Stage,
    ocean: Option<Ocean>,
    queries: Queries,
    floaters: Vec<Floater>,
    mesh_from_dry_shape: Option<Mat4>,
    made_from: Scene,
}

impl Seascape {
    /// Uploads what the scene needs.
    pub fn new(
        recorder: &mut Recorder<'_>,
        scene: &Scene,
        set: Set,
        sky: PreparedSky,
        ocean: PreparedOcean,
    ) -> Result<Self> {
        let floaters = Floater::all(scene, &set);
        let mesh_from_dry_shape = set.mesh_from_dry_shape;
        let stage = recorder.clocked("setting up the stage", |recorder| Stage::new(recorder, set))?;
        let ocean = |recorder: &mut Recorder<'_>| Ocean::new(recorder, scene, ocean, WaveOptions::default());
        Ok(Self {
            ocean: Some(recorder.clocked("setting up the water", ocean)?),
            lighting: recorder.clocked("setting up the sky", |recorder| Lighting::upload(recorder, sky))?,
            stage,
            queries: Queries::default(),
            floaters,
            mesh_from_dry_shape,
            made_from: scene.clone(),
        })
    }

    fn float_objects(&mut self, scene: &Scene, time: f64) -> Result<()> {
        let Some(ocean) = &mut self.ocean else { return Ok(()) };
        let mut surface = self.queries.surface(ocean.sea(), time)?;
        for (index, floater) in self.floaters.iter().enumerate() {
            let mesh = self.stage.objects()[index].mesh;
            if let Some(bounds) = self.stage.mesh_bounds(mesh) {
                self.stage.objects()[index].world_from_mesh =
                    afloat(&mut surface, floater.world_from_mesh(time), bounds);
            }
        }
        ocean.dry_volume = self.mesh_from_dry_shape.map(|placed| {
            // The camera is its view's origin.
            let from_camera = Mat4::from_translation(-scene.camera.position.as_vec3());
            DryVolume {
                shape: DryShape::Hull,
                world_from_shape: from_camera * self.stage.objects()[0].world_from_mesh * placed,
            }
        });
        Ok(())
    }

    /// Whether `scene` differs only in tables that the stage is not made from.
    fn has_stage_of(&self, scene: &Scene) -> bool {
        let Scene { camera, sky, sea, surf, water, rain, ripples, depth_map, display, .. } = scene.clone();
        *scene == Scene { camera, sky, sea, surf, water, rain, ripples, depth_map, display, ..self.made_from.clone() }
    }
}

impl Drawer for Seascape {
    fn advance(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, time: f64) -> Result<()> {
        let Some(ocean) = &mut self.ocean else { return Ok(()) };
        ocean.simulate(recorder, time)?;
        ocean.stir(recorder, scene, &self.floaters, time)
    }

    fn record(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, frame: &Frame) -> Result<&Image> {
        self.record_waves(recorder, frame)?;
        self.float_objects(scene, frame.time)?;
        let drawn = self.stage.record(recorder, &scene.camera, frame, &mut self.lighting)?;
        let Some(ocean) = &mut self.ocean else { return Ok(drawn.colour) };
        recorder.cut();
        ocean.stir(recorder, scene, &self.floaters, frame.time)?;
        ocean.draw(recorder, scene, frame, &self.lighting, &drawn)
    }

    fn record_waves(&mut self, recorder: &mut Recorder<'_>, frame: &Frame) -> Result<()> {
        self.ocean.as_mut().map_or(Ok(()), |ocean| ocean.simulate(recorder, frame.time))
    }

    fn drain(&mut self) -> bool {
        self.ocean = None;
        true
    }

    fn restart(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, waves: WaveOptions) -> Result<bool> {
        if !self.has_stage_of(scene) {
            return Ok(false);
        }
        let ocean = Ocean::new(recorder, scene, PreparedOcean::new(scene, self.stage.ground())?, waves)?;
        if scene.sky != self.made_from.sky {
            self.lighting = Lighting::new(recorder, &scene.sky)?;
        }
        (self.ocean, self.made_from) = (Some(ocean), scene.clone());
        Ok(true)
    }

    fn parts(&mut self) -> Parts<'_> {
        Parts { lighting: Some(&mut self.lighting), ocean: self.ocean.as_mut(), ground: self.stage.ground() }
    }

    fn splash(&mut self, gpu: &Gpu, scene: &Scene, frame: &Frame, pixel: Vec2) -> Result<()> {
        self.ocean.as_mut().map_or(Ok(()), |ocean| ocean.splash(gpu, scene, frame, pixel))
    }
}
