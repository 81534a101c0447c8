use glam::Mat4;

use super::{
    Drawer, Frame, Result, Scene, afloat,
    floater::Floater,
    ocean::Ocean,
    sky::{Lighting, PreparedSky},
    stage::{Set, Stage},
};
use crate::{
    effects::water::{DryShape, DryVolume},
    gpu::{Image, Recorder},
    sea::{Queries, Sea},
};

/// Draws the ocean scenes.
pub struct Seascape {
    lighting: Lighting,
    stage: Stage,
    ocean: Ocean,
    queries: Queries,
    floaters: Vec<Floater>,
    mesh_from_dry_shape: Option<Mat4>,
}

impl Seascape {
    /// Uploads what the scene needs.
    pub fn new(recorder: &mut Recorder<'_>, scene: &Scene, set: Set, sky: PreparedSky, sea: Sea) -> Result<Self> {
        let floaters = Floater::all(scene, &set);
        let mesh_from_dry_shape = set.mesh_from_dry_shape;
        let stage = Stage::new(recorder, set)?;
        let ocean = Ocean::new(recorder, scene, sea, stage.ground())?;
        Ok(Self {
            lighting: Lighting::upload(recorder, sky)?,
            stage,
            ocean,
            queries: Queries::default(),
            floaters,
            mesh_from_dry_shape,
        })
    }

    fn float_objects(&mut self, time: f64) -> Result<()> {
        let mut surface = self.queries.surface(self.ocean.sea(), time)?;
        for (index, floater) in self.floaters.iter().enumerate() {
            let mesh = self.stage.objects()[index].mesh;
            if let Some(bounds) = self.stage.mesh_bounds(mesh) {
                self.stage.objects()[index].world_from_mesh =
                    afloat(&mut surface, floater.world_from_mesh(time), bounds);
            }
        }
        Ok(())
    }
}

impl Drawer for Seascape {
    fn advance(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, time: f64) -> Result<()> {
        self.ocean.simulate(recorder, time)?;
        self.ocean.stir(recorder, scene, &self.floaters, time)
    }

    fn record(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, frame: &Frame) -> Result<&Image> {
        self.advance(recorder, scene, frame.time)?;
        self.float_objects(frame.time)?;
        self.ocean.dry_volume = self.mesh_from_dry_shape.map(|placed| {
            // The camera is its view's origin.
            let from_camera = Mat4::from_translation(-scene.camera.position.as_vec3());
            DryVolume {
                shape: DryShape::Hull,
                world_from_shape: from_camera * self.stage.objects()[0].world_from_mesh * placed,
            }
        });
        let drawn = self.stage.record(recorder, &scene.camera, frame, &mut self.lighting)?;
        self.ocean.draw(recorder, scene, frame, &self.lighting, &drawn)
    }
}
