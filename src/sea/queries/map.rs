//! One cascade's map on the CPU. Its rows are transformed only when a query first reads them.

use std::{
    array,
    f32::consts::{PI, TAU},
};

use glam::{UVec2, Vec2, Vec4};

use super::fourier::{Complex, Fourier, LONGEST};
use crate::sea::{Sea, turns};

/// The fields are real, so only the columns of modes with x ≥ 0 are transformed.
const COLUMNS: usize = crate::sea::cascades::BAND_END as usize;

/// What a map's texels hold. All are indexed by where the water rests.
#[derive(Clone, Copy, Debug)]
pub(super) enum Field {
    /// Sway x, height, sway z, and d sway x / dz.
    Displacement,
    /// d height / dx, d height / dz, d sway x / dx and d sway z / dz.
    Slope,
    /// The rates of the displacement.
    Velocity,
}

#[derive(Clone, Debug)]
pub(super) struct Map {
    cascade: usize,
    size: usize,
    /// Of a mode, by its number along one axis.
    gains: [f32; COLUMNS],
    fourier: Box<Fourier>,
    /// Column by column, already transformed along z.
    columns: Vec<Complex>,
    texels: Vec<Vec4>,
    /// Which pairs of rows have been transformed along x.
    has_rows: [bool; LONGEST / 2],
}

impl Map {
    /// To stand for a cascade that the GPU holds at `drawn_size` texels a side.
    pub(super) fn new(cascade: usize, drawn_size: usize) -> Self {
        // Only the first cascade is tall enough to need four texels for its shortest waves.
        let size = if cascade == 0 { drawn_size.min(LONGEST) } else { LONGEST / 2 };
        Self {
            cascade,
            size,
            gains: array::from_fn(|mode| gain(mode as f32, size as f32, drawn_size as f32)),
            fourier: Fourier::new(),
            columns: vec![Complex::default(); COLUMNS * column_stride(size)],
            texels: vec![Vec4::ZERO; size * size],
            has_rows: [false; LONGEST / 2],
        }
    }

    /// Turns every mode to `time` and transforms along z, as `shaders/waves/columns.comp` does.
    pub(super) fn advance(&mut self, field: Field, sea: &Sea, time: f64) {
        let (before, after) = (&sea.cascades_before()[self.cascade], &sea.cascades()[self.cascade]);
        let (progress, clock, choppiness) =
            (sea.progress(time), sea.loop_fraction(time), sea.conditions(time).choppiness);
        let (spacing, frequency_step) = (TAU / after.tile_size as f32, TAU / sea.state().loop_period);
        let (centre, size) = (after.turns.len() / 2, self.size);
        let amplitude = |index: usize| before.amplitudes[index].lerp(after.amplitudes[index], progress);

        for (x, column) in self.columns.chunks_exact_mut(column_stride(size)).enumerate() {
            let middle = centre + x * (2 * COLUMNS - 1);
            let line = self.fourier.inverse(size, |modes| {
                for z in 0..=(COLUMNS * COLUMNS - 1 - x * x).isqrt() {
                    let count = after.turns[middle + z];
                    let gain = self.gains[x] * self.gains[z];
                    // e^{iωt}, or its rate.
                    let mut phase = gain * turns::direction(turns::signed(count.wrapping_mul(clock)));
                    if let Field::Velocity = field {
                        phase = count as f32 * frequency_step * phase.perp();
                    }
                    let vector = spacing * Vec2::new(x as f32, z as f32);
                    // The guard is for the constant mode, which is empty.
                    let sway = vector * (choppiness / vector.length().max(1e-6));
                    let mode = |index: usize, side: f32| {
                        let (along, against) = (amplitude(index), amplitude(2 * centre - index));
                        let (sum, difference) = (along + against, along - against);
                        let height = Vec2::new(sum.dot(phase), phase.perp_dot(difference));
                        let side = Vec2::new(1.0, side);
                        Complex::splat(height).times(factors(field, side * vector, side * sway))
                    };
                    modes[z] = mode(middle + z, 1.0);
                    modes[(size - z) & (size - 1)] = mode(middle - z, -1.0);
                }
            });
            column[..size].copy_from_slice(line);
        }
        self.has_rows.fill(false);
    }

    /// Filters the map at a 32-bit fraction of its tile.
    #[inline]
    pub(super) fn sample(&mut self, place: UVec2) -> Vec4 {
        let (size, bits) = (self.size, self.size.trailing_zeros());
        let (x, z) = ((place.x >> (32 - bits)) as usize, (place.y >> (32 - bits)) as usize);
        let (next_x, next_z) = ((x + 1) & (size - 1), (z + 1) & (size - 1));
        for pair in [z / 2, next_z / 2] {
            if !self.has_rows[pair % (LONGEST / 2)] {
                self.transform_rows(pair);
            }
        }
        let blend = |place: u32| turns::signed(place << bits >> 1) * 2.0;
        let mix = |from: Vec4, to: Vec4, share: f32| from + (to - from) * share;
        let row = |z: usize| mix(self.texels[z * size + x], self.texels[z * size + next_x], blend(place.x));
        mix(row(z), row(next_z), blend(place.y))
    }

    /// Two real rows travel as one complex line.
    #[cold]
    fn transform_rows(&mut self, pair: usize) {
        let size = self.size;
        let line = self.fourier.inverse(size, |modes| {
            for (x, column) in self.columns.chunks_exact(column_stride(size)).enumerate() {
                let [along, against] = column[2 * pair].plus_and_minus_i(column[2 * pair + 1]);
                modes[(size - x) & (size - 1)] = Complex { imaginary: -against.imaginary, ..against };
                modes[x] = along;
            }
        });
        let (first, second) = self.texels[2 * pair * size..][..2 * size].split_at_mut(size);
        for ((first, second), value) in first.iter_mut().zip(second).zip(line) {
            (*first, *second) = (value.real, value.imaginary);
        }
        self.has_rows[pair] = true;
    }
}

/// Without the padding, one row of every column would fall in the same set of the cache.
fn column_stride(size: usize) -> usize {
    size + 2
}

/// What a mode's height is multiplied by for each lane: sway is i·heading, and a derivative i·k.
#[inline]
fn factors(field: Field, vector: Vec2, sway: Vec2) -> Complex {
    match field {
        Field::Displacement | Field::Velocity => Complex {
            real: Vec4::new(0.0, 1.0, 0.0, -sway.x * vector.y),
            imaginary: Vec4::new(sway.x, 0.0, sway.y, 0.0),
        },
        Field::Slope => {
            Complex { real: Vec4::from((Vec2::ZERO, -sway * vector)), imaginary: Vec4::from((vector, Vec2::ZERO)) }
        }
    }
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
