//! The device that is measured, and all that watches it.

use std::{
    ptr,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tidewater::{
    effects::waves::WaveOptions,
    gpu::{Barriers, Image, Recorder},
    sample::{
        device::{Host, Yardstick},
        renderer::{Preparation, Renderer},
    },
    scene,
};

use super::{
    figures::part,
    pace::Pace,
    results::{Part, Synchronization},
    sensors::{Readings, Sensors},
    sweep::Point,
};
use crate::interrupt::{Stop, Stopped};

/// Records a frame, and gives its picture.
pub type Drawing<'a> = Box<dyn FnOnce(&mut Recorder<'_>) -> scene::Result<&'a Image> + 'a>;

/// Where frames are shown as they are measured.
pub trait Window {
    /// Runs exactly one frame of the host's.
    fn show(&mut self, host: &mut Host, drawing: Drawing<'_>) -> Result<()>;
    fn name(&mut self, title: &str);
    fn is_closed(&self) -> bool;
}

pub struct Rig<'a> {
    pub host: &'a mut Host,
    pub window: Option<&'a mut dyn Window>,
    pub bar: ProgressBar,
    stop: &'a Stop,
    /// For the first point.
    preparation: Option<Preparation>,
    /// Made when they are first needed, so that the first run's start is that of any program.
    instruments: Option<(Yardstick, Sensors)>,
}

/// What a scene's start has cost before its first frame.
pub struct Loading {
    pub parts: Vec<Part>,
    /// From before it: the time that had gone into pipelines, and the size of their cache.
    pub compile_time: Duration,
    pub cache_bytes: usize,
}

impl<'a> Rig<'a> {
    pub fn new(host: &'a mut Host, preparation: Preparation, stop: &'a Stop) -> Result<Self> {
        host.start_profiling()?;
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {elapsed}")?;
        let bar = ProgressBar::new(1).with_style(style).with_finish(ProgressFinish::AndClear);
        Ok(Self { host, window: None, bar, stop, preparation: Some(preparation), instruments: None })
    }

    pub fn announce(&mut self, what: String) {
        self.window.iter_mut().for_each(|window| window.name(&what));
        self.bar.set_prefix(what);
    }

    /// Fails with [`Stopped`] if the user has asked for that.
    pub fn carry_on(&self) -> Result<()> {
        ensure!(!self.stop.is_asked() && !self.window.as_ref().is_some_and(|window| window.is_closed()), Stopped);
        Ok(())
    }

    /// Makes a renderer for the point, or starts the one that there is afresh. The first counts from the device being
    /// made.
    pub fn load(&mut self, renderer: &mut Option<Renderer>, Point { setup, scene, .. }: &Point) -> Result<Loading> {
        self.carry_on()?;
        let (compile_time, cache_bytes) = (self.host.gpu().compile_time(), self.cache_bytes());
        let (device, host) = (self.host.device().clone(), &mut *self.host);
        let began = if self.preparation.is_some() { device.made_at } else { Instant::now() };
        host.limit_frames_in_flight(setup.frames_in_flight);
        host.gpu().set_barriers(if setup.sync == Synchronization::Full { Barriers::Full } else { Barriers::Tuned });
        let queue = match setup.sync {
            Synchronization::Async => device.second_queue,
            Synchronization::Split => Some(device.main_queue()),
            _ => None,
        };
        let waves = queue.map_or(Ok(WaveOptions::default()), |queue| host.overlap_waves(queue))?;
        let mut parts = vec![("host", began.elapsed())];
        let restart = |renderer: &mut Renderer| renderer.restart(host, scene, waves);
        if renderer.as_mut().map(restart).transpose()? != Some(true) {
            *renderer = None;
            let preparation =
                self.preparation.take().map_or_else(|| Preparation::start(scene, setup.size.into()), Ok)?;
            let renderer = renderer.insert(Renderer::prepared(host, preparation)?);
            parts.extend(host.profilers().take(1).flat_map(|profiler| profiler.cpu_times()));
            ensure!(queue.is_none() || renderer.restart(host, scene, waves)?, "{setup} has no waves to set apart");
        }
        parts.push(("other loading", began.elapsed().saturating_sub(parts.iter().map(|part| part.1).sum())));
        Ok(Loading {
            parts: parts.into_iter().map(|(name, time)| part(name, time)).collect(),
            compile_time,
            cache_bytes,
        })
    }

    /// What the pipeline cache holds beyond its header. It grows with each pipeline that it lacked.
    pub fn cache_bytes(&self) -> usize {
        let (device, mut bytes) = (self.host.device(), 0);
        let (raw, cache) = (&device.raw, device.pipeline_cache());
        if cache != ash::vk::PipelineCache::null() {
            // SAFETY: the cache is this device's, and with no buffer the call only gives the size.
            let _ =
                unsafe { (raw.fp_v1_0().get_pipeline_cache_data)(raw.handle(), cache, &mut bytes, ptr::null_mut()) };
        }
        bytes.saturating_sub(size_of::<ash::vk::PipelineCacheHeaderVersionOne>())
    }

    /// How fast the machine is running now. The device is idle.
    pub fn pace(&mut self) -> Result<Pace> {
        self.start_instruments()?;
        let (yardstick, _) = self.instruments.as_ref().expect("they have been started");
        Pace::measure(self.host, yardstick)
    }

    /// What the GPU's sensors have read since the last call.
    pub fn readings(&mut self) -> Readings {
        self.instruments.as_ref().map(|(_, sensors)| sensors.take()).unwrap_or_default()
    }

    pub fn start_instruments(&mut self) -> Result<()> {
        if self.instruments.is_none() {
            let yardstick = Yardstick::new(self.host)?;
            // A software device compiles it now.
            yardstick.time(self.host, 1)?;
            self.instruments = Some((yardstick, Sensors::watch(self.host.device())));
        }
        Ok(())
    }
}
