//! The water, its pipelines, and the compute path.

use std::{ffi::c_char, mem::MaybeUninit};

use ash::vk;

use super::{
    TwGpu, TwImage, TwInland, TwResult, TwWaterFrame,
    arguments::{area, array, given, option, or_default, put, versioned},
    handle::{OnGpu, create},
    images::lend,
    settings::read,
    status::guard,
    water_frame::Lists,
};
use crate::{
    effects::{
        foam::FoamPattern,
        water::{PipelineDesc, Water, WaterPipelines},
    },
    gpu::Access,
};

/// Draws water. It keeps nothing from one view to the next, so one serves any number of them, at any size. A view's first
/// frame makes every pipeline and image that its targets can need, so no later one compiles or allocates. A call that
/// fails leaves your images untouched.
pub struct TwWater {
    pub(super) water: OnGpu<Water>,
    pub(super) lists: Lists,
}

/// Records the upload of the foam's texture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_water_create(
    gpu: Option<&TwGpu>,
    commands: vk::CommandBuffer,
    water: Option<&mut MaybeUninit<*mut TwWater>>,
) -> TwResult {
    create(water, || Ok(TwWater { water: OnGpu::recorded(gpu, commands, Water::new)?, lists: Lists::new() }))
}

/// Records the upload of a foam texture of yours: a tiling grey picture of any size, with a byte for each texel, row by
/// row. Foam covers its brightest parts first. It takes about a tenth of a second, and needs a graphics queue.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_water_set_foam(
    water: Option<&mut TwWater>,
    commands: vk::CommandBuffer,
    width: u32,
    height: u32,
    greys: *const u8,
) -> TwResult {
    guard(|| {
        let (water, mut recorder) = given("water", water)?.water.record(commands)?;
        let greys = array("greys", greys, area([width, height]))?;
        water.set_foam(&mut recorder, &FoamPattern::generate().with_lace([width, height].into(), greys)?)
    })
}

/// The compute path: draws one view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_water_record(
    water: Option<&mut TwWater>,
    commands: vk::CommandBuffer,
    frame: *const TwWaterFrame<'_>,
) -> TwResult {
    guard(|| {
        let TwWater { water, lists } = given("water", water)?;
        let (water, mut recorder) = water.record(commands)?;
        let mut frame = versioned("frame", frame)?;
        frame.require_nothing_traced()?;
        let whole = frame.whole(lists)?.with_targets(frame.targets(&mut recorder)?);
        water.record(&mut recorder, &*read(frame.settings)?, &whole)
    })
}

/// Records the upload of rivers' flow maps, for which the first frame that has them would otherwise allocate. They are
/// kept for as long as `inland` is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_water_load_rivers(
    water: Option<&mut TwWater>,
    commands: vk::CommandBuffer,
    inland: Option<&TwInland>,
) -> TwResult {
    guard(|| {
        let (water, mut recorder) = given("water", water)?.water.record(commands)?;
        water.load_rivers(&mut recorder, &given("inland", inland)?.rivers)
    })
}

/// Gives the map that caustics.glsl reads, with a linear, repeating sampler; zeroes until a view has had caustics.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_water_caustics(
    water: Option<&TwWater>,
    caustics: Option<&mut MaybeUninit<TwImage>>,
) -> TwResult {
    guard(|| {
        let map = given("water", water)?.water.effect.caustics();
        put(caustics, || Ok(map.map(|map| lend(map, Access::COMPUTE_READ)).unwrap_or_default()))
    })
}

/// Every pipeline that one way of drawing the water can need.
pub struct TwWaterPipelines(WaterPipelines);

/// All that the water's pipelines depend on. Nothing else in a frame or its settings makes another.
#[repr(C)]
pub struct TwPipelineDesc {
    /// sizeof(TwPipelineDesc).
    pub struct_size: usize,
    /// "compute", which NULL means, "deferred" or "mesh".
    pub path: *const c_char,
    /// Of the scene's colour and depth. Zero means one. Pipelines for 2, 4 or 8 serve all three.
    pub samples: vk::SampleCountFlags,
}

/// Compiles them all, side by side on threads that end before it returns. It records nothing, so any thread may call it
/// at any time, even during tw_gpu_begin_frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_water_pipelines_create(
    gpu: Option<&TwGpu>,
    desc: *const TwPipelineDesc,
    pipelines: Option<&mut MaybeUninit<*mut TwWaterPipelines>>,
) -> TwResult {
    create(pipelines, || {
        let (desc, usual) = (versioned("desc", desc)?, PipelineDesc::default());
        let (path, samples) = (option("path", desc.path, usual.path)?, or_default(desc.samples, usual.samples));
        WaterPipelines::new(&given("gpu", gpu)?.0, &PipelineDesc { path, samples }).map(TwWaterPipelines)
    })
}

/// Shares them with the water, so that not even a first frame compiles. You may then destroy `pipelines`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_water_use_pipelines(
    water: Option<&mut TwWater>,
    pipelines: Option<&TwWaterPipelines>,
) -> TwResult {
    guard(|| given("water", water)?.water.effect.use_pipelines(&given("pipelines", pipelines)?.0))
}
