//! Making part of a scene on another thread.

use std::thread::{self, JoinHandle};

use crate::{
    Error,
    gpu::{Loading, Recorder},
    sample::{
        content::{Ground, ShoreStream, coast::sea_of, sky::Sight},
        device::{Host, lane::Lane},
        renderer::{
            drawer::Parts,
            lighting::Lighting,
            ocean::{Ocean, PreparedOcean},
            pictures::Renderer,
            preparation::Preparation,
        },
    },
    scene::{Frame, Result, Scene, Sky, Work},
    sea::Sea,
};

/// The outcome of each kind of [`Work`].
pub(super) enum Made {
    Sky(Box<Lighting>),
    Shore(Box<(Sea, Option<ShoreStream>)>),
    Water(Box<Ocean>),
    /// With a stand-in for the sky.
    Scenery(Renderer),
    Everything(Renderer),
}

/// Dropping it waits for its thread, which holds on to the device.
pub(super) struct Job {
    pub order: Order,
    pub work: Work,
    thread: Option<JoinHandle<Result<(Made, Loading)>>>,
    /// Holds the commands that the thread records.
    lane: Lane,
}

impl Job {
    /// `kept` is what the running scene can lend.
    pub fn start(host: &Host, order: Order, work: Work, kept: Parts<'_>, frame: Frame) -> Result<Self> {
        let ground = kept.ground.filter(|_| matches!(work, Work::Shore | Work::Water)).cloned();
        let (gpu, scene) = (host.gpu().clone(), order.scene.clone());
        let lane = Lane::new(host.device(), host.device().main_queue(), 1)?;
        // SAFETY: the lane is new.
        let commands = unsafe { lane.begin(0) }?;
        let run = move || {
            let loading = gpu.begin_loading()?;
            // SAFETY: `make` records valid commands for new effects, which reach a frame only through `finish`, which
            // waits. No other thread touches the lane until this one has ended.
            let made = make(&mut unsafe { loading.record(commands) }, work, &scene, &frame, ground.as_ref())?;
            Ok((made, loading))
        };
        Ok(Self { order, work, thread: Some(thread::spawn(run)), lane })
    }

    /// What was made, once it is ready. Its uploads have then been run.
    pub fn finish(&mut self, host: &mut Host) -> Option<Result<Made>> {
        let outcome = self.thread.take_if(|thread| thread.is_finished())?.join();
        let outcome = outcome.unwrap_or_else(|_| Err(Error::misuse("loading", "it panicked").into()));
        assert!(self.lane.queue == host.device().main_queue(), "a live scene keeps to one host");
        Some(outcome.and_then(|(made, _loading)| {
            // SAFETY: the commands are complete, and `&mut Host` guards the queue.
            unsafe { self.lane.submit(0, &[], &[self.lane.at(1)]) }?;
            self.lane.wait_for(1)?;
            Ok(made)
        }))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        drop(self.thread.take().map(JoinHandle::join));
    }
}

fn make(
    recorder: &mut Recorder<'_>,
    work: Work,
    scene: &Scene,
    frame: &Frame,
    ground: Option<&Ground>,
) -> Result<Made> {
    Ok(match work {
        Work::Sky => {
            let mut lighting = Lighting::new(recorder, &scene.sky)?;
            lighting.reveal(recorder, Sight::ALL)?;
            Made::Sky(Box::new(lighting))
        }
        Work::Shore => Made::Shore(Box::new((sea_of(scene, ground)?, ShoreStream::of(scene, ground)))),
        Work::Water => {
            Made::Water(Box::new(Ocean::new(recorder, scene, PreparedOcean::new(scene, ground)?, Default::default())?))
        }
        Work::Scenery => {
            let sky = Sky { file: None, resolution: 64, cloud_cover: 0.0, ..scene.sky.clone() };
            Made::Scenery(renderer(recorder, &Scene { sky, ..scene.clone() }, frame)?)
        }
        Work::Everything => Made::Everything(renderer(recorder, scene, frame)?),
    })
}

/// Does here what would hold the window up later: tracing the sky as the camera turns, and compiling the pipelines
/// of a first frame, for which a tiny one serves.
fn renderer(recorder: &mut Recorder<'_>, scene: &Scene, frame: &Frame) -> Result<Renderer> {
    let drawer = Preparation::seeing(scene, Sight::ALL)?.finish(recorder)?;
    // SAFETY: the drawer is one of this crate's, made on this device.
    let mut renderer = unsafe { Renderer::with_drawer(recorder.gpu(), drawer) }?;
    if let Some(lighting) = renderer.drawer.parts().lighting {
        lighting.reveal(recorder, Sight::ALL)?;
    }
    renderer.record(recorder, scene, &Frame { size: (frame.size / 32).max(glam::UVec2::ONE), ..*frame })?;
    Ok(renderer)
}

/// A scene to be made. The numbers count calls of [`Live::open`] and [`Live::read_again`].
#[derive(Clone, Default)]
pub(super) struct Order {
    pub(super) scene: Scene,
    pub(super) opening: u64,
    pub(super) reading: u64,
}

impl Order {
    pub(super) fn work_for(&self, wanted: &Self) -> Option<Work> {
        let is_same = (self.opening, self.reading) == (wanted.opening, wanted.reading);
        if is_same { Work::between(&self.scene, &wanted.scene) } else { Some(Work::Everything) }
    }
}
