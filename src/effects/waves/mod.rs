//! The FFT ocean: a [`Sea`]'s modes turned into maps of displacement, slope and foam.

mod data;
mod shore;
mod step;

use std::{array, sync::Arc};

pub use data::SeaData;
use glam::{DVec3, UVec2, UVec3, UVec4};

use self::{
    data::{Held, LAST_MIP_SIDE},
    shore::ShorePool,
    step::{WaveStep, wave_step},
};
use crate::{
    Error, Result,
    gpu::{
        Access, Buffer, ComputePipeline, Gpu, Image, ImageDesc, ImageKind, Location, Recorder, Sampled, Sampler,
        Storage, StorageImage, Uniform,
    },
    program,
    sea::{BAND_END, CASCADES, Cascade, Resolution, Sea},
    shader_struct,
};

shader_struct! {
    struct Mode {
        real: f32,
        imaginary: f32,
        turns: u32,
    }
}

shader_struct! {
    struct MipStep {
        source_level: f32,
        count: u32,
    }
}

program! {
    const COLUMNS = ["waves/columns.comp"];
    struct ColumnBindings {
        0 => waves: Uniform<WaveStep>,
        1 => modes: Storage<Mode>,
        2 => columns: Storage<UVec4>,
    }
}

program! {
    const ROWS = ["waves/rows.comp"];
    struct RowBindings {
        0 => waves: Uniform<WaveStep>,
        1 => columns: Storage<UVec4>,
        2 => maps: StorageImage,
    }
}

program! {
    const MIPS = ["waves/mips.comp"];
    struct MipBindings {
        0 => mips: Uniform<MipStep>,
        1 => source: Sampled,
        2 => smaller: [StorageImage; 4],
    }
}

/// What [`Waves`] need to know of a host beyond the sea's resolution.
#[derive(Clone, Copy, Debug, Default)]
pub struct WaveOptions {
    /// Also keeps the last frame's displacement, which motion vectors are made from.
    pub motion: bool,
    /// The family of the compute queue that will run the waves, and that of the queue that draws
    /// them. The maps are then shared, and the host's semaphores are all that orders their use.
    pub queue_families: Option<[u32; 2]>,
}

/// One simulation, which any number of views can draw.
pub struct Waves {
    held: Held,
    options: WaveOptions,
    transform_columns: ComputePipeline<ColumnBindings>,
    transform_rows: ComputePipeline<RowBindings>,
    make_mips: ComputePipeline<MipBindings>,
    modes: Option<(Arc<()>, Buffer<Mode>)>,
    shore: Option<ShorePool>,
    columns: Buffer<UVec4>,
    maps: Image,
    time: Option<f64>,
    foam_faded_at: f64,
    /// The frame of the last recording, and the time of the one before.
    previous: Option<(u64, f64)>,
}

impl Waves {
    /// The use that [`Self::record`] leaves the maps ready for.
    pub const READY: Access = Access::COMPUTE_READ;

    /// For seas of this resolution or a finer one, whose finest ripples are then drawn as roughness.
    pub fn new(gpu: &Gpu, resolution: Resolution) -> Result<Self> {
        Self::with_options(gpu, resolution, WaveOptions::default())
    }

    /// For a host that wants motion vectors, or runs the waves on a queue of their own.
    pub fn with_options(gpu: &Gpu, resolution: Resolution, options: WaveOptions) -> Result<Self> {
        let size = resolution.texels();
        let constants = [&fft_constants(size)[..], &[options.motion.into()]].concat();
        let maps = ImageDesc {
            kind: ImageKind::Array((2 + u32::from(options.motion)) * CASCADES as u32),
            shared_between: options.queue_families,
            mips: (size / LAST_MIP_SIDE).ilog2() + 1,
            ..ImageDesc::computed("wave maps", UVec2::splat(size))
        };
        let stored_points = CASCADES * (size * (size / 2).max(2 * BAND_END)) as usize;
        Ok(Self {
            held: Held { resolution, finest_share: 1.0 },
            options,
            transform_columns: ComputePipeline::new(gpu, &COLUMNS, &constants)?,
            transform_rows: ComputePipeline::new(gpu, &ROWS, &constants)?,
            make_mips: ComputePipeline::new(gpu, &MIPS, &[])?,
            modes: None,
            shore: None,
            columns: Buffer::new(gpu, "wave columns", stored_points, Location::Device)?,
            maps: Image::new(gpu, maps)?,
            time: None,
            foam_faded_at: 0.0,
            previous: None,
        })
    }

    /// Brings the maps to `time`, in seconds. It needs nothing from the host's passes.
    ///
    /// Foam builds on the last call's if that was a little earlier. After a jump in time, call
    /// [`Self::record_history`] instead to have it at once.
    pub fn record(&mut self, recorder: &mut Recorder<'_>, sea: &Sea, time: f64) -> Result<()> {
        self.record_history(recorder, sea, time, 0.0)
    }

    /// Like [`Self::record`], but first runs through the `seconds` before `time`, so that whitecaps
    /// have the trails that they would have left. Four times the sea's `foam_life` is enough.
    pub fn record_history(&mut self, recorder: &mut Recorder<'_>, sea: &Sea, time: f64, seconds: f32) -> Result<()> {
        const STEP: f64 = 0.125;
        super::check_time(time)?;
        if !(0.0..=60.0).contains(&seconds) {
            return Err(Error::misuse("seconds", "a history lasts from 0 to 60"));
        }
        let resolution = self.held.resolution;
        if sea.state().resolution.texels() < resolution.texels() {
            return Err(Error::misuse("sea", "its resolution is below the one that these Waves were made for"));
        }
        recorder.require_same_gpu(self.maps.gpu())?;
        recorder.family = self.options.queue_families.filter(|[ours, main]| ours != main).map(|[ours, _]| ours);
        let recorded = recorder.pass(c"waves", |recorder| {
            if !self.holds_modes_of(sea) {
                self.modes = Some((sea.revision().clone(), upload_modes(recorder, sea, resolution)?));
                self.held = Held::of(sea, resolution);
            }
            // A pool that fails is dropped, so that the next call starts afresh.
            let pool = self.shore.take();
            let follow = |shore| ShorePool::following(pool, recorder, shore, time, self.options.queue_families);
            self.shore = sea.shore().map(|shore| &**shore).map(follow).transpose()?;
            let has_foam = sea.conditions(time).whitecap_cover > 1e-4;
            let steps = if has_foam { (f64::from(seconds) / STEP) as u32 } else { 0 };
            for step in (0..=steps).rev() {
                self.transform(recorder, sea, time - f64::from(step) * STEP, step == 0)?;
            }
            Ok(())
        });
        recorder.family = None;
        if recorded.is_err() {
            // However far it got, the next call starts afresh, and nothing is drawn until then.
            (self.time, self.previous) = (None, None);
            let working = Access::COMPUTE_READ_WRITE.discarded();
            recorder.barrier([self.maps.transition(working, Self::READY), self.columns.transition(working, working)]);
        }
        recorded
    }

    fn holds_modes_of(&self, sea: &Sea) -> bool {
        self.modes.as_ref().is_some_and(|(revision, _)| Arc::ptr_eq(revision, sea.revision()))
    }

    fn holds_shore_of(&self, sea: &Sea) -> bool {
        match (&self.shore, sea.shore()) {
            (Some(pool), Some(shore)) => pool.holds(shore),
            (pool, shore) => pool.is_none() && shore.is_none(),
        }
    }

    /// The share of the foam that lasts until `time`; none after a step back. It fades 2% or more at
    /// a time, because fp16 would round a smaller step away.
    fn foam_kept(&mut self, sea: &Sea, time: f64) -> f32 {
        let lives = (time - self.foam_faded_at) / f64::from(sea.state().foam_life);
        let follows_on = self.time.is_some_and(|last| time >= last);
        if follows_on && lives < 0.02 {
            return 1.0;
        }
        self.foam_faded_at = time;
        if follows_on { (-lives).exp() as f32 } else { 0.0 }
    }

    fn transform(&mut self, recorder: &mut Recorder<'_>, sea: &Sea, time: f64, with_mips: bool) -> Result<()> {
        let foam_kept = self.foam_kept(sea, time);
        let Some((_, modes)) = &self.modes else { unreachable!("the modes are uploaded first") };
        let step = wave_step(sea, self.held.resolution, modes.count(), time, foam_kept);
        let (waves, columns, size) = (recorder.uniform(&step)?, self.columns.storage(), self.held.resolution.texels());
        let widest = 2 * step.reach.max_element() as u32 + 1;
        // The last call's closing barrier already made this wait for its reading of the columns.
        let bindings = ColumnBindings { waves, modes: modes.storage(), columns };
        self.transform_columns.dispatch_groups(recorder, &bindings, UVec3::new(widest, CASCADES as u32, 1))?;
        let maps_were = if self.time.is_some() { Self::READY } else { Self::READY.discarded() };
        let working = Access::COMPUTE_READ_WRITE;
        recorder.barrier([
            self.columns.transition(Access::COMPUTE_WRITE, Access::COMPUTE_READ),
            self.maps.transition(maps_were, working),
        ]);
        let bindings = RowBindings { waves, columns, maps: self.maps.storage(0) };
        self.transform_rows.dispatch_groups(recorder, &bindings, UVec3::new(size, CASCADES as u32, 1))?;

        let last_mip = if with_mips { self.maps.desc().mips - 1 } else { 0 };
        for level in (0..last_mip).step_by(4) {
            recorder.barrier([self.maps.transition(working, working)]);
            let bindings = MipBindings {
                mips: recorder.uniform(&MipStep { source_level: level as f32, count: last_mip - level })?,
                source: self.maps.sampled(Sampler::LinearRepeat).in_general_layout(),
                smaller: array::from_fn(|index| self.maps.storage((level + 1 + index as u32).min(last_mip))),
            };
            let threads = self.maps.desc().mip_size(level + 1).extend(self.maps.desc().layers());
            self.make_mips.dispatch(recorder, &bindings, threads)?;
        }
        recorder.barrier([
            self.maps.transition(working, Self::READY),
            self.columns.transition(Access::COMPUTE_READ, Access::COMPUTE_WRITE),
        ]);
        self.previous = Some((recorder.frame(), self.time.filter(|_| step.foam_kept > 0.0).unwrap_or(time)));
        self.time = Some(time);
        Ok(())
    }

    /// The time of the last [`Self::record`], if there was one.
    pub fn time(&self) -> Option<f64> {
        self.time
    }

    /// The maps that `shaders/include/waves.glsl` describes and reads. Sample them with
    /// [`Sampler::LinearRepeat`].
    pub fn maps(&self) -> &Image {
        &self.maps
    }

    /// The maps that `shaders/include/shore.glsl` describes and reads, to be sampled with
    /// [`Sampler::LinearClamp`]. Where the sea has no shore, a stand-in that shaders never read.
    pub fn shore_maps(&self) -> &Image {
        self.shore.as_ref().map_or(&self.maps, ShorePool::maps)
    }

    /// What a shader needs to read the maps at positions measured from `origin`, which has Y up.
    pub fn data(&self, sea: &Sea, origin: DVec3) -> Result<SeaData> {
        let time = self.time.ok_or_else(|| Error::misuse("waves", "record them before they are drawn"))?;
        if !self.holds_modes_of(sea) || !self.holds_shore_of(sea) {
            return Err(Error::misuse("sea", "it is not as it was when the waves were last recorded"));
        }
        Ok(SeaData::new(sea, self.held, self.shore.as_ref(), origin, time))
    }

    /// [`Self::data`] for the surface as it was in the frame before `frame`, and how long ago that was.
    pub fn previous_data(&self, sea: &Sea, origin: DVec3, frame: u64) -> Result<(SeaData, f32)> {
        if !self.options.motion {
            return Err(Error::misuse("waves", "motion vectors need WaveOptions::motion"));
        }
        match self.previous.zip(self.time) {
            Some(((recorded_in, before), now)) if recorded_in == frame => {
                let mut data = SeaData::new(sea, self.held, self.shore.as_ref(), origin, before);
                data.first_layer = (2 * CASCADES) as f32;
                Ok((data, (now - before) as f32))
            }
            // Waves that were not recorded in this frame stand still.
            _ => Ok((self.data(sea, origin)?, 0.0)),
        }
    }
}

/// The specialization constants of `shaders/waves/fft.glsl`, for lines of this length.
pub(super) fn fft_constants(size: u32) -> [u32; 3] {
    // 128 threads are all that Vulkan promises a workgroup.
    let threads = (size / 4).min(128);
    [threads, size, size / threads]
}

/// Those that maps of this resolution can hold, and then the same from before a change of weather, if they differ.
fn upload_modes(recorder: &mut Recorder<'_>, sea: &Sea, resolution: Resolution) -> Result<Buffer<Mode>> {
    let weathers = [sea.cascades(), sea.cascades_before()];
    let differ = weathers[0].iter().zip(weathers[1]).any(|(after, before)| after.amplitudes != before.amplitudes);
    let mut modes = Vec::new();
    for (index, cascade) in weathers[..1 + usize::from(differ)].iter().flat_map(|cascades| cascades.iter().enumerate())
    {
        let end = Cascade::end(index, resolution) as i32;
        let all = cascade.modes().zip(cascade.amplitudes.iter().zip(&cascade.turns));
        let within = all.filter(|(number, _)| number.abs().max_element() < end);
        modes.extend(within.map(|(number, (amplitude, &turns))| {
            let is_held = end > cascade.reach || number.length_squared() < end * end;
            if is_held { Mode { real: amplitude.x, imaginary: amplitude.y, turns } } else { Mode::default() }
        }));
    }
    Buffer::with_data(recorder, "wave modes", &modes, Access::COMPUTE_READ)
}
