//! The times of some frames, as they were taken.

use std::{ffi::CStr, time::Duration};

use tidewater::{gpu::PassTime, sample::renderer::WHOLE_FRAME};

/// Whether a pass is one of the library's outermost.
pub fn is_water(name: &CStr, depth: u32) -> bool {
    depth == 0 && !is_scenery(name.to_bytes())
}

/// Whether a pass is the sample engine's own.
pub fn is_scenery(name: &[u8]) -> bool {
    name.starts_with(b"scene/")
}

/// Whether such a pass draws the water. The others simulate it.
pub fn is_shading(name: &[u8]) -> bool {
    const SIMULATIONS: [&[u8]; 3] = [b"waves", b"ripples", b"shallow water"];
    !SIMULATIONS.contains(&name)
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

    pub fn take_main_queue(&mut self, passes: &[PassTime]) {
        self.whole = passes.first().filter(|pass| pass.name == WHOLE_FRAME).copied();
        let enclosing = u32::from(self.whole.is_some());
        let inner = passes[enclosing as usize..].iter();
        self.within = inner.map(|&pass| PassTime { depth: pass.depth - enclosing, ..pass }).collect();
    }

    /// The mean of frames on one queue. A pass that a frame lacks took no time in it.
    pub fn mean(samples: &[Self]) -> Self {
        let (mut mean, count) = (Self::default(), samples.len() as u32);
        let share = |pass: &PassTime| pass.milliseconds / f64::from(count);
        for sample in samples {
            if let Some(whole) = sample.whole {
                mean.whole.get_or_insert(PassTime { milliseconds: 0.0, ..whole }).milliseconds += share(&whole);
            }
            for pass in &sample.within {
                match mean.within.iter_mut().find(|known| (known.name, known.depth) == (pass.name, pass.depth)) {
                    Some(known) => known.milliseconds += share(pass),
                    None => mean.within.push(PassTime { milliseconds: share(pass), ..*pass }),
                }
            }
            for &(name, time) in &sample.calls {
                match mean.calls.iter_mut().find(|known| known.0 == name) {
                    Some(known) => known.1 += time / count,
                    None => mean.calls.push((name, time / count)),
                }
            }
            mean.recording += sample.recording / count;
        }
        mean
    }
}

#[derive(Default)]
pub struct Lap {
    pub samples: Vec<Sample>,
    /// By the clock on the wall, from an idle device to an idle device.
    pub took: Duration,
    /// For a shot of a tour, the mean frame of each loop. The samples are then those of the last few loops.
    pub loops: Vec<Sample>,
}
