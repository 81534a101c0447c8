//! A scene's work that needs no device, done on every core while the device is made.

use std::{
    panic::resume_unwind,
    thread::{self, JoinHandle},
};

use glam::UVec2;

use super::{
    classic::Classic,
    drawer::Drawer,
    flat::{reef::Reef, school::Shoal, side_view::SideView},
    ocean::PreparedOcean,
    seascape::Seascape,
    showroom::Showroom,
};
use crate::{
    assets::{load_environment, load_picture},
    effects::water::{PipelineDesc, WaterPipelines},
    gpu::Recorder,
    sample::content::{
        Set,
        set::SetFiles,
        sky::{Sight, prepared::PreparedSky},
    },
    scene::{Kind, Result, Scene, Sky},
};

/// What is left to do on the device.
type Upload = Box<dyn FnOnce(&mut Recorder<'_>, &Scene) -> Result<Box<dyn Drawer>> + Send>;

/// A scene on its way to a `Renderer`.
pub struct Preparation {
    scene: Scene,
    work: JoinHandle<Result<Upload>>,
    /// Of its water, if it has an ocean.
    pipelines: Option<PipelineDesc>,
}

impl Preparation {
    /// Reads the scene's mesh, heightmap and environment, so that a bad one is refused at once, and leaves other
    /// threads to generate the rest. `size` is that of the first picture, for the part of the sky that it shows.
    pub fn start(scene: &Scene, size: UVec2) -> Result<Self> {
        Self::seeing(scene, Sight::of(&scene.at(0.0)?.camera, size))
    }

    /// Refuses a scene that could not be loaded, as far as that shows with no device. It does the work and drops it.
    pub fn check(scene: &Scene) -> Result<()> {
        scene.sprite.file.as_deref().filter(|_| scene.kind.uses("sprite.file")).map(load_picture).transpose()?;
        // No sky that is generated can fail, so the cheapest serves.
        let sky = Sky { resolution: 64, cloud_cover: 0.0, ..scene.sky.clone() };
        let Self { work, .. } = Self::start(&Scene { sky, ..scene.clone() }, UVec2::ONE)?;
        work.join().unwrap_or_else(|panic| resume_unwind(panic)).map(drop)
    }

    /// With this much of the sky.
    pub(super) fn seeing(scene: &Scene, sight: Sight) -> Result<Self> {
        scene.check()?;
        let file = scene.sky.file.as_deref().filter(|_| !scene.kind.is_flat());
        let picture = file.map(load_environment).transpose()?;
        let (files, copy) = (SetFiles::read(scene)?, scene.clone());
        let work = thread::spawn(move || {
            let scene = &copy;
            let sky = || {
                let studio = || (scene.kind == Kind::Metal).then(|| scene.exhibit.room(&scene.sky))?;
                PreparedSky::new(&scene.sky, picture.or_else(studio)).seen(sight)
            };
            Ok(match scene.kind {
                Kind::Seascape => {
                    let coast = || -> Result<_> {
                        let set = Set::with_files(scene, files)?;
                        Ok((PreparedOcean::new(scene, Some(&set.ground))?, set))
                    };
                    let (coast, sky) = rayon::join(coast, sky);
                    let (ocean, set) = coast?;
                    upload(move |recorder, scene| Seascape::new(recorder, scene, set, sky, ocean))
                }
                Kind::ClassicSea => {
                    let (set, sky) = rayon::join(|| Set::with_files(scene, files), sky);
                    upload(move |recorder, scene| Classic::new(recorder, scene, set?, sky))
                }
                Kind::Metal => {
                    let (set, sky) = rayon::join(|| scene.exhibit.set(files.exhibit), sky);
                    upload(move |recorder, scene| Showroom::new(recorder, scene, set, sky))
                }
                Kind::Reef => upload(Reef::new),
                Kind::WaveLine => upload(SideView::new),
                Kind::Sprites => upload(Shoal::new),
            })
        });
        let pipelines = PipelineDesc { path: scene.renderer.path, ..Default::default() };
        Ok(Self { scene: scene.clone(), work, pipelines: (scene.kind == Kind::Seascape).then_some(pipelines) })
    }

    /// For a drawer that has nothing to wait for.
    pub(super) fn of<D: Drawer + 'static>(
        scene: &Scene,
        make: impl FnOnce(&mut Recorder<'_>, &Scene) -> Result<D> + Send + 'static,
    ) -> Self {
        Self { scene: scene.clone(), work: thread::spawn(|| Ok(upload(make))), pipelines: None }
    }

    /// Waits for the other threads, and records the uploads. Meanwhile one more compiles the water.
    pub(super) fn finish(self, recorder: &mut Recorder<'_>) -> Result<Box<dyn Drawer>> {
        let gpu = recorder.gpu();
        thread::scope(|scope| {
            let compiling = self.pipelines.map(|desc| scope.spawn(move || WaterPipelines::new(gpu, &desc)));
            let prepared = recorder.clocked("waiting for the sky, ground and sea", |_| self.work.join());
            let mut drawer = prepared.unwrap_or_else(|panic| resume_unwind(panic))?(recorder, &self.scene)?;
            if let (Some(compiling), Some(ocean)) = (compiling, drawer.parts().ocean) {
                let compiled = recorder.clocked("waiting for the water's pipelines", |_| compiling.join());
                ocean.use_pipelines(&compiled.unwrap_or_else(|panic| resume_unwind(panic))?)?;
            }
            Ok(drawer)
        })
    }
}

fn upload<D: Drawer + 'static>(make: impl FnOnce(&mut Recorder<'_>, &Scene) -> Result<D> + Send + 'static) -> Upload {
    Box::new(|recorder, scene| Ok(Box::new(make(recorder, scene)?)))
}
