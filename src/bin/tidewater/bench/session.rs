//! Draws one scene's frames along the path, and gathers their times.

use std::{
    ffi::CStr,
    time::{Duration, Instant},
};

use anyhow::Result;
use indicatif::ProgressBar;
use tidewater::{
    gpu::{PassFilter, PassTime, Recorder},
    sample::{
        device::Host,
        renderer::{Renderer, WHOLE_FRAME},
    },
    scene::{self, Camera, Frame, Scene},
};

use super::path;

/// Frames in a second of the scene's clock.
const RATE: f64 = 60.0;

/// A timestamp costs GPU time, so on a fast device each figure has a lap with only the timestamps that it needs.
pub const NOTHING: PassFilter = |_, _| false;
pub const FRAME: PassFilter = |name, _| name == WHOLE_FRAME;
pub const WATER: PassFilter = is_water;
pub const EVERYTHING: PassFilter = |_, _| true;

fn is_water(name: &CStr, depth: u32) -> bool {
    depth == 0 && !name.to_bytes().starts_with(b"scene/")
}

/// What one frame took.
#[derive(Default)]
pub struct Sample {
    /// From its first command on the main queue to its last.
    pub whole: Option<PassTime>,
    /// What the waves' queue ran.
    pub beside: Vec<PassTime>,
    /// What lay inside `whole`.
    pub within: Vec<PassTime>,
    pub recording: Duration,
    /// The library's part of `recording`.
    pub calls: Vec<(&'static str, Duration)>,
}

impl Sample {
    pub fn passes(&self) -> impl Iterator<Item = &PassTime> {
        self.beside.iter().chain(&self.within)
    }

    pub fn water(&self) -> impl Iterator<Item = &PassTime> {
        self.passes().filter(|pass| is_water(pass.name, pass.depth))
    }

    fn take_main_queue(&mut self, passes: &[PassTime]) {
        self.whole = passes.first().filter(|pass| pass.name == WHOLE_FRAME).copied();
        let enclosing = u32::from(self.whole.is_some());
        let inner = passes[enclosing as usize..].iter();
        self.within = inner.map(|&pass| PassTime { depth: pass.depth - enclosing, ..pass }).collect();
    }
}

pub struct Lap {
    pub samples: Vec<Sample>,
    /// By the clock on the wall, from an idle device to an idle device.
    pub took: Duration,
}

pub struct Session<'a> {
    pub host: &'a mut Host,
    pub renderer: &'a mut Renderer,
    pub bar: &'a ProgressBar,
    pub overlaps: bool,
    pub scene: Scene,
    pub own_camera: Camera,
    pub first: Frame,
    pub drawn: u32,
}

impl Session<'_> {
    /// Draws a wider view than any on the path, since the sample engine traces its sky when it first sees it.
    pub fn look_round(&mut self) -> Result<()> {
        self.scene.camera = path::all_seen(&self.own_camera);
        self.draw(self.running_time())?;
        Ok(self.host.finish()?)
    }

    /// Goes once round the path in so many frames. With keyframes, every lap plays the same frames of the shot.
    pub fn lap(&mut self, frames: u32, filter: PassFilter) -> Result<Lap> {
        let (is_shot, has_own_path) = (!self.scene.keyframes.is_empty(), self.scene.is_keyed("camera"));
        if is_shot && self.drawn > 0 {
            // Going back makes the foam's history again, which no frame of the lap should pay for.
            self.host.time_only(NOTHING);
            self.draw(self.first.time - RATE.recip())?;
            self.host.finish()?;
        }
        self.host.time_only(filter);
        let (start, first_index) = (Instant::now(), self.host.next_frame());
        let mut samples = Vec::new();
        for step in 0..frames {
            let along = if has_own_path { 0.0 } else { f64::from(step) / f64::from(frames) };
            self.scene.camera = path::camera(&self.own_camera, along);
            let time = if is_shot { self.first.time + f64::from(step) / RATE } else { self.running_time() };
            samples.push(self.draw(time)?);
            self.collect(first_index, &mut samples);
            self.bar.inc(1);
        }
        self.host.finish()?;
        let took = start.elapsed();
        // Timestamps are read, and memory is freed, when a frame's slot comes round again.
        for _ in 0..self.host.gpu().frames_in_flight() {
            submit(self.host, self.overlaps, |_, _| Ok(()))?;
            self.collect(first_index, &mut samples);
        }
        Ok(Lap { samples, took })
    }

    fn running_time(&self) -> f64 {
        self.first.time + f64::from(self.drawn) / RATE
    }

    fn draw(&mut self, time: f64) -> Result<Sample> {
        let frame = Frame { time, ..self.first };
        self.drawn += 1;
        let recording = submit(self.host, self.overlaps, |waves, main| {
            let start = Instant::now();
            if let Some(waves) = waves {
                self.renderer.record_waves(waves, &self.scene, &frame)?;
            }
            main.timed(WHOLE_FRAME, |main| self.renderer.record(main, &self.scene, &frame))?;
            Ok(start.elapsed())
        })?;
        let begin = self.host.begin_time();
        let mut calls = vec![("begin frame", begin)];
        calls.extend(self.host.profilers().take(1 + usize::from(self.overlaps)).flat_map(|it| it.cpu_times()));
        Ok(Sample { recording: begin + recording, calls, ..Default::default() })
    }

    fn collect(&mut self, first_index: u64, samples: &mut [Sample]) {
        for (queue, profiler) in self.host.profilers().enumerate() {
            let Some((frame, passes)) = profiler.latest() else { continue };
            match frame.checked_sub(first_index).and_then(|index| samples.get_mut(index as usize)) {
                Some(sample) if queue == 0 => sample.take_main_queue(passes),
                Some(sample) => sample.beside = passes.to_vec(),
                None => {}
            }
        }
    }
}

fn submit<T>(
    host: &mut Host,
    overlaps: bool,
    body: impl FnOnce(Option<&mut Recorder<'_>>, &mut Recorder<'_>) -> scene::Result<T>,
) -> scene::Result<T> {
    // SAFETY: a renderer records valid commands for the host that it was made on, and cuts before it uses the waves.
    unsafe {
        if overlaps {
            host.overlapped_frame(|waves, main| body(Some(waves), main))
        } else {
            host.frame(|main| body(None, main))
        }
    }
}
