//! One cascade's modes, laid out to be turned to a time several at once, as `shaders/waves/columns.comp` turns them.

use std::{
    array,
    f32::consts::{PI, TAU},
};

use glam::Vec2;

use super::fourier::{BAND, Complex, LONGEST};
use crate::sea::{
    BAND_END, Cascade, Sea,
    lanes::{Lanes, MOST},
    turns,
};

const _: () = assert!(BAND == BAND_END as usize);
/// The fields are real, so only the modes with x ≥ 0 are kept. Those at z and −z turn together, and share a strip.
const STRIPS: usize = BAND / MOST * BAND;

/// Modes that lie side by side along x.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Strip {
    turns: [u32; MOST],
    inverse_wavenumbers: [f32; MOST],
    /// At z and at −z: what the cosine of ωt and its sine are multiplied by, each as a real and an imaginary part.
    amplitudes: [[[[f32; MOST]; 2]; 2]; 2],
}

#[derive(Debug)]
pub(super) struct Modes {
    cascade: usize,
    /// Texels along a side of its maps.
    pub size: usize,
    /// Of a mode, by its number along one axis.
    gains: [f32; BAND],
    /// Between the wave vectors.
    pub spacing: f32,
    /// Before and after a change of weather.
    strips: [Vec<Strip>; 2],
}

/// A time, as modes need it.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    loop_fraction: u32,
    progress: f32,
    /// For the rates of the heights, and not the heights: radians a second for each turn in a loop.
    rate: Option<f32>,
}

impl Clock {
    pub fn new(sea: &Sea, time: f64, for_rates: bool) -> Self {
        let rate = for_rates.then_some(TAU / sea.state().loop_period);
        Self { loop_fraction: sea.loop_fraction(time), progress: sea.progress(time), rate }
    }
}

impl Modes {
    pub fn new(cascade: usize, sea: &Sea) -> Self {
        let drawn_size = sea.state().resolution.texels() as usize;
        // Only the first cascade is tall enough to need four texels for its shortest waves.
        let size = if cascade == 0 { drawn_size.min(LONGEST) } else { LONGEST / 2 };
        let mut modes = Self {
            cascade,
            size,
            gains: array::from_fn(|mode| gain(mode as f32, size as f32, drawn_size as f32)),
            spacing: TAU / sea.cascades()[cascade].tile_size as f32,
            strips: array::from_fn(|_| vec![Strip::default(); STRIPS]),
        };
        modes.follow(sea);
        modes
    }

    /// Takes the amplitudes of another sea of the same resolution.
    pub fn follow(&mut self, sea: &Sea) {
        const REACH: usize = BAND - 1;
        for (strips, cascades) in self.strips.iter_mut().zip([sea.cascades_before(), sea.cascades()]) {
            let Cascade { amplitudes, turns, .. } = &cascades[self.cascade];
            for (x, z) in (0..BAND).flat_map(|x| (0..BAND).map(move |z| (x, z))) {
                let (strip, lane) = (&mut strips[x / MOST * BAND + z], x % MOST);
                let middle = (REACH + x) * (2 * REACH + 1) + REACH;
                strip.turns[lane] = turns[middle + z];
                // The guard is for the constant mode, which is empty.
                strip.inverse_wavenumbers[lane] =
                    (self.spacing * Vec2::new(x as f32, z as f32).length()).max(1e-6).recip();
                for (parts, mode) in strip.amplitudes.iter_mut().zip([middle + z, middle - z]) {
                    let along = amplitudes[mode];
                    let against = amplitudes[amplitudes.len() - 1 - mode] * Vec2::new(1.0, -1.0);
                    for (part, amplitude) in parts.iter_mut().zip([along + against, (against - along).perp()]) {
                        [part[0][lane], part[1][lane]] = (self.gains[x] * self.gains[z] * amplitude).to_array();
                    }
                }
            }
        }
    }

    /// From mode `x` on: the heights of those at `z` and at `-z`, and 1 over their wavenumbers.
    #[inline(always)]
    pub fn at<L: Lanes>(&self, clock: Clock, x: usize, z: usize) -> ([Complex<L>; 2], L) {
        let (index, first) = (x / MOST * BAND + z, x % MOST / L::COUNT * L::COUNT);
        let (before, after) = (&self.strips[0][index], &self.strips[1][index]);
        let counts = &after.turns[first..];
        // The product wraps to the phase.
        let phase = L::from_fn(|lane| counts[lane].wrapping_mul(clock.loop_fraction) as i32 as f32) / 4_294_967_296.0;
        let (mut cosine, mut sine) = (turns::sines(phase + 0.25), turns::sines(phase));
        if let Some(rate) = clock.rate {
            let frequency = L::from_fn(|lane| counts[lane] as i32 as f32) * rate;
            (cosine, sine) = (-sine * frequency, cosine * frequency);
        }
        let mut heights = after.heights(first, cosine, sine);
        if clock.progress < 1.0 {
            let (earlier, left) = (before.heights(first, cosine, sine), L::splat(1.0 - clock.progress));
            heights = [heights[0] + (earlier[0] - heights[0]) * left, heights[1] + (earlier[1] - heights[1]) * left];
        }
        (heights, load(&after.inverse_wavenumbers, first))
    }
}

impl Strip {
    #[inline(always)]
    fn heights<L: Lanes>(&self, first: usize, cosine: L, sine: L) -> [Complex<L>; 2] {
        let mut heights: [Complex<L>; 2] = bytemuck::Zeroable::zeroed();
        for (side, [even, odd]) in self.amplitudes.iter().enumerate() {
            heights[side] = Complex { real: load(&even[0], first), imaginary: load(&even[1], first) } * cosine
                + Complex { real: load(&odd[0], first), imaginary: load(&odd[1], first) } * sine;
        }
        heights
    }
}

#[inline(always)]
fn load<L: Lanes>(numbers: &[f32; MOST], first: usize) -> L {
    if L::COUNT == MOST { L::from_lanes(*numbers) } else { L::from_fn(|lane| numbers[first + lane]) }
}

/// Linear filtering dulls short waves, the more so on a coarser map. This is the scale that brings a
/// mode filtered at `size` closest, in the mean square, to the same mode filtered at `drawn_size`.
fn gain(mode: f32, size: f32, drawn_size: f32) -> f32 {
    let response = |cycles: f32| if cycles == 0.0 { 1.0 } else { ((PI * cycles).sin() / (PI * cycles)).powi(2) };
    let overlap = |other: f32| -> f32 {
        let images = (-3..=3).map(|image| mode + image as f32 * other);
        images.map(|image| response(image / size) * response(image / other)).sum()
    };
    overlap(drawn_size) / overlap(size)
}
