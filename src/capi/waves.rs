//! The sea's simulation on the GPU.

use std::mem::MaybeUninit;

use ash::vk;

use super::{
    TwGpu, TwImage, TwResult, TwSea, TwSettings,
    arguments::{given, put, versioned},
    handle::{OnGpu, create},
    images::lend,
    settings::read,
    status::guard,
};
use crate::effects::{
    water::WaterSettings,
    waves::{WaveOptions, Waves},
};

/// One simulation of a sea, which any number of views can draw.
pub struct TwWaves(pub(super) OnGpu<Waves>);

/// What waves are made for.
#[repr(C)]
pub struct TwWavesDesc<'a> {
    /// sizeof(TwWavesDesc).
    pub struct_size: usize,
    /// The waves serve any sea of this one's resolution, or of a finer one.
    pub sea: Option<&'a TwSea>,
    /// If they differ: the family of the compute queue that runs the waves, and that of the queue that draws them.
    /// The maps are then shared, and your semaphores are all that orders their use.
    pub queue_families: [u32; 2],
    /// Also keeps the last frame's displacement, which motion vectors are made from.
    pub motion: bool,
    /// "water" settings, whose quality may make the waves' maps smaller than the sea's resolution.
    pub settings: Option<&'a TwSettings>,
}

/// Makes waves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_waves_create(
    gpu: Option<&TwGpu>,
    desc: *const TwWavesDesc<'_>,
    waves: Option<&mut MaybeUninit<*mut TwWaves>>,
) -> TwResult {
    create(waves, || {
        let TwWavesDesc { sea, queue_families, motion, settings, .. } = versioned("desc", desc)?;
        let options = WaveOptions { motion, queue_families: Some(queue_families).filter(|[one, other]| one != other) };
        OnGpu::new(gpu, |gpu| {
            let resolution = read::<WaterSettings>(settings)?.wave_resolution(given("sea", sea)?.0.state().resolution);
            Waves::with_options(gpu, resolution, options)
        })
        .map(TwWaves)
    })
}

/// Brings the waves to a time, once a frame and before any view of them. It needs nothing from your passes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_waves_record(
    waves: Option<&mut TwWaves>,
    commands: vk::CommandBuffer,
    sea: Option<&TwSea>,
    time: f64,
) -> TwResult {
    guard(|| {
        let (waves, mut recorder) = given("waves", waves)?.0.record(commands)?;
        waves.record(&mut recorder, &given("sea", sea)?.0, time)
    })
}

/// The same after a jump in time: it first runs through the `seconds` before, so that whitecaps have their trails.
/// Four times the sea's foam_life is enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_waves_record_history(
    waves: Option<&mut TwWaves>,
    commands: vk::CommandBuffer,
    sea: Option<&TwSea>,
    time: f64,
    seconds: f32,
) -> TwResult {
    guard(|| {
        let (waves, mut recorder) = given("waves", waves)?.0.record(commands)?;
        waves.record_history(&mut recorder, &given("sea", sea)?.0, time, seconds)
    })
}

/// Gives the maps that waves.glsl reads, with a linear, repeating sampler. Like every image that the library gives,
/// they rest in the use that `exit` names, and stay the library's: ask again after each recording.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_waves_maps(waves: Option<&TwWaves>, maps: Option<&mut MaybeUninit<TwImage>>) -> TwResult {
    guard(|| put(maps, || Ok(lend(given("waves", waves)?.0.effect.maps(), Waves::READY))))
}

/// Gives the maps that shore.glsl reads, with a linear, clamping sampler. With no shore, a stand-in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_waves_shore_maps(
    waves: Option<&TwWaves>,
    maps: Option<&mut MaybeUninit<TwImage>>,
) -> TwResult {
    guard(|| put(maps, || Ok(lend(given("waves", waves)?.0.effect.shore_maps(), Waves::READY))))
}
