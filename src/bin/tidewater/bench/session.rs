//! Draws one scene's frames, and gathers their times.

use std::{
    ffi::CStr,
    ops::Range,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use base64::{Engine, engine::general_purpose::STANDARD};
use glam::UVec2;
use image::{DynamicImage, RgbaImage, codecs::jpeg::JpegEncoder};
use tidewater::{
    gpu::{Access, Image, PassFilter, Recorder},
    sample::{
        device::Host,
        renderer::{Renderer, WHOLE_FRAME},
    },
    scene::{self, Camera, Frame, Scene},
};

use super::{
    figures::part,
    lap::{Lap, Sample, is_water},
    path,
    results::Start,
    rig::{Loading, Rig},
    statistics::milliseconds,
    sweep::Point,
};

/// Frames in a second of the scene's clock.
const RATE: f64 = 60.0;
/// Seconds of the scene's clock.
const STRIDE: f64 = 0.5;
/// The most pixels along a side of a scene's small picture, and its JPEG quality.
const THUMBNAIL: (u32, u8) = (384, 75);

/// A timestamp costs GPU time, so on a fast device each figure has a lap with only the timestamps that it needs.
pub const NOTHING: PassFilter = |_, _| false;
pub const FRAME: PassFilter = |name, _| name == WHOLE_FRAME;
pub const WATER: PassFilter = is_water;
pub const EVERYTHING: PassFilter = |name, _| name != SHOWING;

/// The pass that copies a finished frame to a window.
const SHOWING: &CStr = c"scene/screen";

pub struct Session {
    pub renderer: Renderer,
    pub overlaps: bool,
    scene: Scene,
    own_camera: Camera,
    first: Frame,
    drawn: u32,
    /// The time of the last frame.
    shown: f64,
}

impl Session {
    /// Draws the first frame, and so completes the start.
    pub fn open(
        rig: &mut Rig<'_>,
        (renderer, loading): (Renderer, Loading),
        point: &Point,
        first: Frame,
    ) -> Result<(Self, Start)> {
        let (scene, own_camera) = (point.scene.clone(), point.scene.camera.clone());
        let first = Frame { time: point.start, ..first };
        let mut session = Self {
            renderer,
            overlaps: point.setup.sync.overlaps(),
            scene,
            own_camera,
            first,
            drawn: 0,
            shown: first.time,
        };
        let opening = session.lap(rig, 1, NOTHING)?;
        let (recording, Loading { mut parts, compile_time, cache_bytes }) = (opening.samples[0].recording, loading);
        parts.push(part("first frame, recording", recording));
        parts.push(part("uploads and first frame, running", opening.took.saturating_sub(recording)));
        let start = Start {
            total_ms: parts.iter().map(|part| part.ms).sum(),
            pipelines_ms: milliseconds(rig.host.gpu().compile_time() - compile_time),
            pipelines_were_cached: Some(cache_bytes > 0 && rig.cache_bytes() == cache_bytes),
            parts,
        };
        rig.start_instruments()?;
        Ok((session, start))
    }

    /// Draws a wider view than any on the path, since the sample engine traces its sky when it first sees it.
    pub fn look_round(&mut self, rig: &mut Rig<'_>) -> Result<()> {
        self.scene.camera = path::all_seen(&self.own_camera);
        self.draw(rig, self.running_time())?;
        Ok(rig.host.finish()?)
    }

    /// The same for a camera with keyframes: small views from along so many frames of its path, all at one instant.
    pub fn look_along(&mut self, rig: &mut Rig<'_>, frames: u32) -> Result<()> {
        const VIEWS: u32 = 8;
        const WIDTH: f32 = 64.0;
        let size = self.first.size.as_vec2();
        let small = Frame { size: (WIDTH * size / size.x).ceil().min(size).as_uvec2(), ..self.first };
        let mut still = self.scene.without_keys("camera").into_owned();
        for view in 0..=VIEWS {
            still.camera = path::all_seen(&self.scene.at(self.time_of(view * frames / VIEWS))?.camera);
            submit(rig.host, false, |_, main| self.renderer.record(main, &still, &small).map(drop))?;
        }
        Ok(())
    }

    /// Two frames that count their work.
    pub fn count(&mut self, rig: &mut Rig<'_>) -> Result<Lap> {
        rig.host.profilers().for_each(|profiler| profiler.count_work(true));
        let counted = self.lap(rig, 2, EVERYTHING);
        rig.host.profilers().for_each(|profiler| profiler.count_work(false));
        counted
    }

    /// Goes once round the path in so many frames. With keyframes, every lap plays the same frames of the shot.
    pub fn lap(&mut self, rig: &mut Rig<'_>, frames: u32, filter: PassFilter) -> Result<Lap> {
        self.play(rig, 0..frames, filter)
    }

    /// A lap of some frames of a shot. It is simulated up to them first, however far that is.
    pub fn excerpt(&mut self, rig: &mut Rig<'_>, frames: Range<u32>) -> Result<Lap> {
        rig.host.time_only(NOTHING);
        let (from, to) = (self.shown, self.time_of(frames.start) - 2.0 / RATE);
        // A flow can take a software device minutes, so it goes in strides, between which the user can stop it.
        let has_flow = self.scene.shallow_water.is_present();
        for stride in 1..if has_flow { ((to - from) / STRIDE) as i32 } else { 0 } {
            rig.carry_on()?;
            self.renderer.advance(rig.host, &self.scene, from + f64::from(stride) * STRIDE)?;
        }
        self.renderer.advance(rig.host, &self.scene, to)?;
        self.play(rig, frames, EVERYTHING)
    }

    fn play(&mut self, rig: &mut Rig<'_>, frames: Range<u32>, filter: PassFilter) -> Result<Lap> {
        let (is_shot, has_own_path) = (!self.scene.keyframes.is_empty(), self.scene.is_keyed("camera"));
        if is_shot && self.drawn > 0 {
            // Going back makes the foam's history again, which no frame of the lap should pay for.
            rig.host.time_only(NOTHING);
            self.draw(rig, self.time_of(frames.start) - RATE.recip())?;
            rig.host.finish()?;
        }
        rig.host.time_only(filter);
        let (start, first_index) = (Instant::now(), rig.host.next_frame());
        let mut samples = Vec::new();
        for step in frames.clone() {
            let along = if has_own_path { 0.0 } else { f64::from(step) / f64::from(frames.end) };
            self.scene.camera = path::camera(&self.own_camera, along);
            samples.push(self.draw(rig, if is_shot { self.time_of(step) } else { self.running_time() })?);
            collect(rig.host, first_index, &mut samples);
            rig.bar.inc(1);
        }
        rig.host.finish()?;
        let took = start.elapsed();
        // Timestamps are read, and memory is freed, when a frame's slot comes round again.
        for _ in 0..rig.host.gpu().frames_in_flight() {
            submit(rig.host, self.overlaps, |_, _| Ok(()))?;
            collect(rig.host, first_index, &mut samples);
        }
        Ok(Lap { samples, took, loops: Vec::new() })
    }

    /// The frame that was drawn last, as a small JPEG file in Base64.
    pub fn picture(&self, rig: &mut Rig<'_>) -> Result<String> {
        let picture = self.renderer.last_picture().context("no frame has been drawn")?;
        // SAFETY: the renderer was made on this host, and leaves its picture in this access.
        let bytes = unsafe { rig.host.read_image(picture, 0, Access::FRAGMENT_READ) }?;
        let (UVec2 { x: width, y: height }, (side, quality)) = (picture.size(), THUMBNAIL);
        let whole = DynamicImage::from(RgbaImage::from_raw(width, height, bytes).context("the frame is cut short")?);
        let mut file = Vec::new();
        let small = whole.thumbnail(side.min(width), side.min(height)).into_rgb8();
        small.write_with_encoder(JpegEncoder::new_with_quality(&mut file, quality))?;
        Ok(STANDARD.encode(file))
    }

    fn time_of(&self, frame: u32) -> f64 {
        self.first.time + f64::from(frame) / RATE
    }

    fn running_time(&self) -> f64 {
        self.time_of(self.drawn)
    }

    fn draw(&mut self, rig: &mut Rig<'_>, time: f64) -> Result<Sample> {
        rig.carry_on()?;
        (self.drawn, self.shown) = (self.drawn + 1, time);
        let (frame, mut recording) = (Frame { time, ..self.first }, Duration::ZERO);
        let job = Job { renderer: &mut self.renderer, scene: &self.scene, frame, recording: &mut recording };
        match &mut rig.window {
            Some(window) => window.show(rig.host, Box::new(|main| job.record(None, main)))?,
            None => submit(rig.host, self.overlaps, |waves, main| job.record(waves, main).map(drop))?,
        }
        let begin = rig.host.begin_time();
        let mut calls = vec![("begin frame", begin)];
        calls.extend(rig.host.profilers().take(1 + usize::from(self.overlaps)).flat_map(|it| it.cpu_times()));
        Ok(Sample { recording: begin + recording, calls, ..Default::default() })
    }
}

/// One frame to record.
struct Job<'a> {
    renderer: &'a mut Renderer,
    scene: &'a Scene,
    frame: Frame,
    recording: &'a mut Duration,
}

impl<'a> Job<'a> {
    fn record(self, waves: Option<&mut Recorder<'_>>, main: &mut Recorder<'_>) -> scene::Result<&'a Image> {
        let (Self { renderer, scene, frame, recording }, start) = (self, Instant::now());
        if let Some(waves) = waves {
            renderer.record_waves(waves, scene, &frame)?;
        }
        let picture = main.timed(WHOLE_FRAME, move |main| renderer.record(main, scene, &frame));
        *recording = start.elapsed();
        picture
    }
}

fn collect(host: &mut Host, first_index: u64, samples: &mut [Sample]) {
    for (queue, profiler) in host.profilers().enumerate() {
        let Some((frame, passes)) = profiler.latest() else { continue };
        match frame.checked_sub(first_index).and_then(|index| samples.get_mut(index as usize)) {
            Some(sample) if queue == 0 => sample.take_main_queue(passes),
            Some(sample) => sample.beside = passes.to_vec(),
            None => {}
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
