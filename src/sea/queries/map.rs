//! One cascade's map on the CPU. Its rows are transformed only when a query first reads them, on whichever thread asks.

use std::{
    array,
    f32::consts::{PI, TAU},
    sync::{Mutex, MutexGuard, OnceLock, PoisonError},
};

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::fourier::{Complex, Fourier, LONGEST};
use crate::sea::{BAND_END, Sea, turns};

/// The fields are real, so only the columns of modes with x ≥ 0 are transformed.
const COLUMNS: usize = BAND_END as usize;
const REACH: usize = COLUMNS - 1;
/// The modes in a column.
const WIDTH: usize = 2 * REACH + 1;
const CONJUGATE: Vec4 = Vec4::new(1.0, -1.0, 1.0, -1.0);

/// What a map's texels hold. All are indexed by where the water rests. D is the horizontal displacement.
#[derive(Clone, Copy, Debug)]
pub(super) enum Field {
    /// Dx, height, Dz, and dDx / dz.
    Displacement,
    /// d height / dx, d height / dz, dDx / dx and dDz / dz.
    Slope,
    /// The rates of the displacement.
    Velocity,
}

type Row = [Vec4; LONGEST];

#[derive(Debug)]
pub(super) struct Map {
    cascade: usize,
    size: u16,
    /// Of a mode, by its number along one axis.
    gains: [f32; COLUMNS],
    transform: Mutex<Transform>,
    /// Pairs of rows that have been transformed along x. Room for the largest map spares the checks of 8-bit indices.
    pairs: Box<[OnceLock<[Row; 2]>; LONGEST / 2]>,
}

#[derive(Debug)]
struct Transform {
    fourier: Box<Fourier>,
    /// Column by column, already transformed along z.
    columns: Vec<Complex>,
}

impl Map {
    /// To stand for a cascade that the GPU holds at `drawn_size` texels a side.
    pub(super) fn new(cascade: usize, drawn_size: usize) -> Self {
        // Only the first cascade is tall enough to need four texels for its shortest waves.
        let size = if cascade == 0 { drawn_size.min(LONGEST) } else { LONGEST / 2 };
        let columns = vec![Complex::default(); COLUMNS * column_stride(size)];
        let pairs: Box<[_]> = (0..LONGEST / 2).map(|_| OnceLock::new()).collect();
        Self {
            cascade,
            size: size as u16,
            gains: array::from_fn(|mode| gain(mode as f32, size as f32, drawn_size as f32)),
            transform: Mutex::new(Transform { fourier: Fourier::new(), columns }),
            pairs: pairs.try_into().expect("the lengths agree"),
        }
    }

    /// Makes ready for another [`Self::advance`].
    pub(super) fn clear(&mut self) {
        self.pairs.iter_mut().for_each(|pair| _ = pair.take());
    }

    /// What a panic left in it is overwritten before it is read.
    fn transform(&self) -> MutexGuard<'_, Transform> {
        self.transform.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Turns every mode to `time` and transforms along z, as `shaders/waves/columns.comp` does.
    pub(super) fn advance(&self, field: Field, sea: &Sea, time: f64) {
        let Transform { fourier, columns } = &mut *self.transform();
        let (before, after) = (&sea.cascades_before()[self.cascade], &sea.cascades()[self.cascade]);
        let (progress, choppiness) = (sea.progress(time), sea.conditions(time).choppiness);
        let (size, spacing) = (usize::from(self.size), TAU / after.tile_size as f32);
        for x in 0..COLUMNS {
            let in_band = ((COLUMNS * COLUMNS - 1 - x * x).isqrt() + 1).min(COLUMNS);
            let [along, against] = [REACH + x, REACH - x]
                .map(|column| [before, after].map(|cascade| &cascade.amplitudes.as_chunks::<WIDTH>().0[column]));
            let [cosines, sines] = self.phases(field, sea, time, x);
            let line = fourier.inverse(size, |modes| {
                for z in 0..in_band {
                    // The modes at z and −z turn together, so they share a vector.
                    let both = |[before, after]: [&[Vec2; WIDTH]; 2]| {
                        let pair = |column: &[Vec2; WIDTH]| Vec4::from((column[REACH + z], column[REACH - z]));
                        pair(before).lerp(pair(after), progress)
                    };
                    let (along, against) = (both(along), both(against).zwxy() * CONJUGATE);
                    let heights = cosines[z] * (along + against) + sines[z] * CONJUGATE * (along - against).yxwz();
                    let vector = spacing * Vec2::new(x as f32, z as u8 as f32);
                    // The guard is for the constant mode, which is empty.
                    let horizontal = vector * (choppiness / (vector.length_squared() + 1e-12).sqrt());
                    let mirror = CONJUGATE.xy();
                    modes[z] = Complex::splat(heights.xy()).times(factors(field, vector, horizontal));
                    modes[(size - z) & (size - 1)] =
                        Complex::splat(heights.zw()).times(factors(field, mirror * vector, mirror * horizontal));
                }
            });
            columns[x * column_stride(size)..][..size].copy_from_slice(line);
        }
    }

    /// The cosine and sine of ωt, or their rates, for the modes of one column with z ≥ 0, times their gains.
    fn phases(&self, field: Field, sea: &Sea, time: f64, x: usize) -> [[f32; COLUMNS]; 2] {
        let counts = &sea.cascades()[self.cascade].turns[(REACH + x) * WIDTH + REACH..][..COLUMNS];
        let (clock, frequency_step) = (sea.loop_fraction(time), TAU / sea.state().loop_period);
        let mut phases = [[0.0; COLUMNS]; 2];
        for (index, counts) in counts.as_chunks::<4>().0.iter().enumerate() {
            // The product wraps to the phase.
            let mut phase = Vec4::from(counts.map(|count| count.wrapping_mul(clock) as i32 as f32)) / 4_294_967_296.0;
            let mut gain = self.gains[x] * Vec4::from_slice(&self.gains[4 * index..]);
            if let Field::Velocity = field {
                (phase, gain) =
                    (phase + 0.25, gain * frequency_step * Vec4::from(counts.map(|count| count as i32 as f32)));
            }
            (gain * turns::sines(phase + 0.25)).write_to_slice(&mut phases[0][4 * index..]);
            (gain * turns::sines(phase)).write_to_slice(&mut phases[1][4 * index..]);
        }
        phases
    }

    /// Texels along a side.
    pub(super) fn size(&self) -> f32 {
        self.size.into()
    }

    /// Filters between texel (x, z), which wraps, and the next ones. Every lane of a share is the same.
    #[inline(always)]
    pub(super) fn filter(&self, [x, z]: [u32; 2], [share_x, share_z]: [Vec4; 2]) -> Vec4 {
        let row = |z: u32| {
            let row = self.row(z);
            let (from, to) = (row[self.wrapped(x)], row[self.wrapped(x.wrapping_add(1))]);
            from + (to - from) * share_x
        };
        let (from, to) = (row(z), row(z.wrapping_add(1)));
        from + (to - from) * share_z
    }

    /// The texel nearest to the x and y of a fraction of the tile.
    #[inline(always)]
    pub(super) fn nearest(&self, place: Vec4) -> Vec4 {
        let ([x, z, ..], _) = turns::split(place * self.size() + 0.5);
        self.row(z)[self.wrapped(x)]
    }

    #[inline(always)]
    fn wrapped(&self, index: u32) -> usize {
        (index as u8 & (self.size - 1) as u8).into()
    }

    #[inline(always)]
    fn row(&self, z: u32) -> &Row {
        let z = self.wrapped(z);
        &self.pairs[z / 2].get_or_init(|| self.transform_rows(z / 2))[z % 2]
    }

    /// Two real rows travel as one complex line.
    fn transform_rows(&self, pair: usize) -> [Row; 2] {
        let Transform { fourier, columns } = &mut *self.transform();
        let size = usize::from(self.size);
        let line = fourier.inverse(size, |modes| {
            for (x, column) in columns.chunks_exact(column_stride(size)).enumerate() {
                let [along, against] = column[2 * pair].plus_and_minus_i(column[2 * pair + 1]);
                modes[(size - x) & (size - 1)] = Complex { imaginary: -against.imaginary, ..against };
                modes[x] = along;
            }
        });
        let mut rows = [[Vec4::ZERO; LONGEST]; 2];
        for (x, value) in line.iter().enumerate() {
            (rows[0][x], rows[1][x]) = (value.real, value.imaginary);
        }
        rows
    }
}

/// Without the padding, one row of every column would fall in the same set of the cache.
fn column_stride(size: usize) -> usize {
    size + 2
}

/// What a mode's height is multiplied by for each lane: D is i·heading, and a derivative i·k.
#[inline]
fn factors(field: Field, vector: Vec2, horizontal: Vec2) -> Complex {
    match field {
        Field::Displacement | Field::Velocity => Complex {
            real: Vec4::new(0.0, 1.0, 0.0, -horizontal.x * vector.y),
            imaginary: Vec4::new(horizontal.x, 0.0, horizontal.y, 0.0),
        },
        Field::Slope => Complex {
            real: Vec4::from((Vec2::ZERO, -horizontal * vector)),
            imaginary: Vec4::from((vector, Vec2::ZERO)),
        },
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
