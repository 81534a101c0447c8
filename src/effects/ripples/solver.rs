//! The passes: two for each step, and one that makes the maps. Each takes all the windows in one dispatch.

use std::array;

use glam::{DVec2, IVec2, UVec2, UVec3, Vec2};

use super::{
    nest::{Nest, awake},
    stamps::{Stamp, StampRange, Stamps},
    window::{RippleSettings, Window, WindowData, scale},
};
use crate::{
    Result,
    effects::waves::{SeaData, fft_constants},
    glsl::glsl_constant,
    gpu::{
        Access, Buffer, ComputePipeline, Gpu, Image, ImageDesc, ImageKind, Location, Recorder, Sampled, Sampler,
        Storage, StorageImage, Uniform,
    },
    program,
    sea::wakes::WINDOWS,
    shader_struct,
};

const MIPS: usize = 1 + glsl_constant!("include/ripples.glsl", LAST_LEVEL) as usize;
pub(super) const RATE: f64 = glsl_constant!("ripples/window.glsl", STEPS_A_SECOND);

shader_struct! {
    struct WindowStep {
        window: WindowData,
        stamps: StampRange,
        moved: IVec2,
        origin: Vec2,
        index: u32,
        scale: f32,
        wave_kept: f32,
        _padding: u32,
    }
}

shader_struct! {
    struct RippleStep {
        windows: [WindowStep; WINDOWS],
        ageing: Vec2,
        seconds: f32,
        layer: u32,
        last_share: f32,
        rounding: u32,
        _padding: UVec2,
    }
}

shader_struct! {
    struct WindowBlend {
        window: WindowData,
        stamps: StampRange,
        index: u32,
        steps: u32,
        highest: f32,
        follows_on: u32,
    }
}

shader_struct! {
    pub(super) struct RippleBlend {
        windows: [WindowBlend; WINDOWS],
        newest: u32,
        progress: f32,
        _padding: UVec2,
    }
}

program! {
    const COLUMNS = ["ripples/columns.comp"];
    struct ColumnBindings {
        0 => ripples: Uniform<RippleStep>,
        1 => field: Storage<Vec2>,
    }
}

program! {
    const ROWS = ["ripples/rows.comp"];
    struct RowBindings {
        0 => ripples: Uniform<RippleStep>,
        1 => field: Storage<Vec2>,
        2 => stamps: Storage<Stamp>,
        3 => reached: Storage<u32>,
        4 => sea: Uniform<SeaData>,
        5 => shore_maps: Sampled,
        6 => last_surfaces: Sampled,
        7 => surfaces: StorageImage,
    }
}

program! {
    const MAPS = ["ripples/maps.comp"];
    struct MapBindings {
        0 => blend: Uniform<RippleBlend>,
        1 => surfaces: Sampled,
        2 => maps: [StorageImage; MIPS],
    }
}

const WORKING: Access = Access::COMPUTE_READ_WRITE;
/// The maps between steps.
pub(super) const READY: Access = Access::COMPUTE_READ;

/// All that one step is made from.
pub(super) struct Step<'a> {
    pub nest: Nest,
    /// How far the waves travel, and how far they did in the last step.
    pub seconds: [f32; 2],
    /// How much the foam ages, which after a long hitch is more.
    pub elapsed: f32,
    pub stamps: &'a Stamps,
    /// The sea's data, and the x and z that it was made for.
    pub sea: (SeaData, DVec2),
    pub shore_maps: &'a Image,
}

pub(super) struct Solver {
    pub settings: RippleSettings,
    pub maps: Image,
    travel: ComputePipeline<ColumnBindings>,
    stir: ComputePipeline<RowBindings>,
    make_maps: ComputePipeline<MapBindings>,
    field: Buffer<Vec2>,
    surfaces: Image,
    /// As the last step left them.
    pub nest: Nest,
    /// The frame that last made the maps and where the windows lay, unless the water has been calmed since.
    pub blended: Option<(u64, [Option<Window>; WINDOWS])>,
    newest_layer: u32,
    /// The last step's threshold for rounding foam, unless the water has been calmed since.
    rounding: Option<u32>,
}

impl Solver {
    pub fn new(gpu: &Gpu, settings: &RippleSettings) -> Result<Self> {
        let side = settings.resolution.texels();
        let kind = ImageKind::Array(2 * WINDOWS as u32);
        let layered = |name| ImageDesc { kind, ..ImageDesc::computed(name, UVec2::splat(side)) };
        Ok(Self {
            settings: *settings,
            maps: Image::new(gpu, ImageDesc { mips: MIPS as u32, ..layered("ripple maps") })?,
            travel: ComputePipeline::new(gpu, &COLUMNS, &fft_constants(side))?,
            stir: ComputePipeline::new(gpu, &ROWS, &fft_constants(side))?,
            make_maps: ComputePipeline::new(gpu, &MAPS, &[])?,
            field: Buffer::new(gpu, "ripple field", WINDOWS * (side * side) as usize, Location::Device)?,
            surfaces: Image::new(gpu, layered("ripple surfaces"))?,
            nest: [None; WINDOWS],
            blended: None,
            newest_layer: 0,
            rounding: None,
        })
    }

    pub fn calm(&mut self) {
        (self.nest, self.blended, self.rounding) = ([None; WINDOWS], None, None);
    }

    /// A window that was not awake before starts calm.
    pub fn step(&mut self, recorder: &mut Recorder<'_>, step: &Step<'_>) -> Result<()> {
        // 2³² / φ. Its multiples fill the range most evenly.
        const GOLDEN_STEP: u32 = 0x9e37_79b9;
        if self.rounding.is_none() {
            recorder.barrier([self.surfaces.transition(WORKING.discarded(), WORKING)]);
        }
        let Step { nest, seconds: [seconds, last_seconds], elapsed, stamps, sea: (sea, sea_origin), .. } = *step;
        let rounding = self.rounding.unwrap_or(0).wrapping_add(GOLDEN_STEP);
        (self.nest, self.newest_layer, self.rounding) = (nest, 1 - self.newest_layer, Some(rounding));
        let (windows, count) = listed(awake(&nest).map(|(index, window)| WindowStep {
            window: window.now.data(),
            stamps: stamps.ranges[index],
            moved: window.before.map_or(IVec2::splat(window.now.side), |before| window.now.moved_from(before)),
            origin: (window.now.origin() - sea_origin).as_vec2(),
            index: index as u32,
            scale: scale(index),
            wave_kept: (-seconds / self.settings.wave_life_in(index)).exp(),
            _padding: 0,
        }));
        if count == 0 {
            return Ok(());
        }
        let ripples = recorder.uniform(&RippleStep {
            windows,
            ageing: elapsed / Vec2::new(self.settings.foam_life, self.settings.trail_life),
            seconds,
            layer: self.newest_layer,
            last_share: last_seconds / seconds,
            rounding,
            _padding: UVec2::ZERO,
        })?;
        let (field, groups) = (self.field.storage(), UVec3::new(self.settings.resolution.texels() / 2, count, 1));
        let travel = self.travel.prepare_groups(recorder, &ColumnBindings { ripples, field }, groups)?;
        let bindings = RowBindings {
            ripples,
            field,
            stamps: recorder.storage(&stamps.list)?,
            reached: recorder.storage(&stamps.reached)?,
            sea: recorder.uniform(&sea)?,
            shore_maps: step.shore_maps.sampled(Sampler::LinearClamp),
            last_surfaces: self.surfaces(),
            surfaces: self.surfaces.storage(0),
        };
        let stir = self.stir.prepare_groups(recorder, &bindings, groups)?;
        // The last step's closing barrier covers the first.
        for pass in [travel, stir] {
            pass.record(recorder);
            recorder.barrier([self.field.transition(WORKING, WORKING), self.surfaces.transition(WORKING, WORKING)]);
        }
        Ok(())
    }

    /// Each window's last two steps, to be fetched.
    pub fn surfaces(&self) -> Sampled {
        self.surfaces.sampled(Sampler::NearestClamp).in_general_layout()
    }

    /// What `shaders/ripples/blend.glsl` needs for some of the windows, and how many they are.
    pub fn blend_of(&self, indices: impl Iterator<Item = usize>, stamps: &Stamps, progress: f32) -> (RippleBlend, u32) {
        let (windows, count) = listed(indices.map(|index| {
            let own = self.nest[index];
            let window = own.map_or_else(|| self.settings.window(index, DVec2::ZERO), |own| own.now);
            let is_near = |other: Option<Window>| u32::from(other.is_some_and(|other| window.is_near(other)));
            WindowBlend {
                window: window.data(),
                stamps: stamps.ranges[index],
                index: index as u32,
                steps: own.map_or(0, |own| 1 + is_near(own.before)),
                highest: self.settings.highest_in(index),
                follows_on: own.map_or(0, |_| is_near(self.blended.and_then(|(_, windows)| windows[index]))),
            }
        }));
        (RippleBlend { windows, newest: self.newest_layer, progress, _padding: UVec2::ZERO }, count)
    }

    /// Makes the maps, `progress` of the way from the step before last to the last.
    pub fn blend(&mut self, recorder: &mut Recorder<'_>, stamps: &Stamps, progress: f32) -> Result<()> {
        // The maps of a window that holds nothing are zeroed once.
        let is_stale =
            |&index: &usize| self.nest[index].is_some() || self.blended.is_none_or(|(_, last)| last[index].is_some());
        let (blend, count) = self.blend_of((0..WINDOWS).filter(is_stale), stamps, progress);
        if count > 0 {
            let bindings = MapBindings {
                blend: recorder.uniform(&blend)?,
                surfaces: self.surfaces(),
                maps: array::from_fn(|mip| self.maps.storage(mip as u32)),
            };
            let make_maps = self.make_maps.prepare(recorder, &bindings, self.maps.size().extend(2 * count))?;
            let maps_were = if self.blended.is_some() { READY } else { READY.discarded() };
            recorder.barrier([self.maps.transition(maps_were, WORKING)]);
            make_maps.record(recorder);
            recorder.barrier([self.maps.transition(WORKING, READY)]);
        }
        self.blended = Some((recorder.frame(), self.nest.map(|window| window.map(|window| window.now))));
        Ok(())
    }
}

/// Some of the windows at the start of an array, and how many they are.
fn listed<T: Copy + Default>(windows: impl Iterator<Item = T>) -> ([T; WINDOWS], u32) {
    let mut list = [T::default(); WINDOWS];
    let count = list.iter_mut().zip(windows).map(|(slot, window)| *slot = window).count();
    (list, count as u32)
}
