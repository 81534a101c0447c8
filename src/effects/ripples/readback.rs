//! Sends each step to the CPU, where it arrives once the frames in flight have passed.

use glam::UVec3;

use super::{
    nest::{Nest, awake},
    solver::{RATE, RippleBlend, Solver},
    stamps::{Stamp, Stamps},
    window::{RippleSettings, scale},
};
use crate::{
    Result,
    gpu::{Access, ComputePipeline, Gpu, ReadbackRing, Recorder, Sampled, Storage, Uniform},
    program,
    sea::wakes::{WINDOWS, WakeWindow, Wakes},
};

program! {
    const PACK = ["ripples/pack.comp"];
    struct PackBindings {
        0 => blend: Uniform<RippleBlend>,
        1 => surfaces: Sampled,
        2 => stamps: Storage<Stamp>,
        3 => reached: Storage<u32>,
        4 => cells: Storage<u32>,
    }
}

pub(super) struct Readback {
    pack: ComputePipeline<PackBindings>,
    /// With each step's number and windows.
    ring: ReadbackRing<u32, (i64, Nest)>,
}

impl Readback {
    pub fn new(gpu: &Gpu, settings: &RippleSettings) -> Result<Self> {
        let cells = WINDOWS * settings.resolution.texels().pow(2) as usize;
        Ok(Self {
            pack: ComputePipeline::new(gpu, &PACK, &[])?,
            ring: ReadbackRing::new(gpu, "ripples' readback", cells)?,
        })
    }

    /// Sends the solver's last step, which had this number and these stamps.
    pub fn send(&mut self, recorder: &mut Recorder<'_>, solver: &Solver, step: i64, stamps: &Stamps) -> Result<()> {
        self.ring.send(recorder, (step, solver.nest), Access::COMPUTE_WRITE, |recorder, cells| {
            let (blend, count) = solver.blend_of(awake(&solver.nest).map(|(index, _)| index), stamps, 1.0);
            if count == 0 {
                return Ok(());
            }
            let bindings = PackBindings {
                blend: recorder.uniform(&blend)?,
                surfaces: solver.surfaces(),
                stamps: recorder.storage(&stamps.list)?,
                reached: recorder.storage(&stamps.reached)?,
                cells: cells.storage(),
            };
            let side = solver.settings.resolution.texels();
            self.pack.dispatch(recorder, &bindings, UVec3::new(side, side, count))
        })
    }

    /// Fills `wakes` with the newest step to have arrived, carried on towards `time`.
    pub fn copy(&self, settings: &RippleSettings, time: f64, wakes: &mut Wakes) {
        /// In steps, for the first window. Carried further in a straight line, its short waves would overshoot.
        const LONGEST_LEAD: f32 = 2.0;
        let (&(step, nest), cells) = self.ring.arrived().unwrap_or((&(0, [None; WINDOWS]), &[]));
        // Blending shows a step one step late.
        let steps_old = (time * RATE - (step + 1) as f64) as f32;
        let mut windows = [None; WINDOWS];
        for (index, window) in awake(&nest) {
            windows[index] = Some(WakeWindow {
                origin: window.now.origin(),
                cell: window.now.cell,
                highest: settings.highest_in(index),
                lead: steps_old.clamp(-1.0, LONGEST_LEAD * scale(index).sqrt()) / RATE as f32,
            });
        }
        wakes.refresh(settings.resolution.texels() as usize, windows, cells);
    }

    pub fn forget(&mut self) {
        self.ring.forget();
    }
}
