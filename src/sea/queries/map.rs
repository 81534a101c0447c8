//! One cascade's map on the CPU. Its rows are transformed only when a query first reads them, on whichever thread asks.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use glam::{Vec4, Vec4Swizzles};

use super::{
    fourier::{BAND, Complex, Fourier, LONGEST, slots},
    modes::{Clock, Modes},
};
use crate::sea::{
    Sea,
    lanes::{Lanes, MOST, with_widest},
    turns,
};

/// What a map's texels hold. All are indexed by where the water rests. D is the horizontal displacement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    /// Dx, height, Dz, and dDz / dx.
    Displacement,
    /// d height / dx, d height / dz, dDx / dx and dDz / dz.
    Slope,
    /// The rates of the displacement.
    Velocity,
}

impl Field {
    /// How many of its channels are transformed along z. A rate along x is found afterwards, by a product.
    fn planes(self) -> usize {
        if self == Self::Slope { 4 } else { 3 }
    }
}

/// Its first texel comes again after its last.
type Row = [Vec4; LONGEST + 1];

/// Room for complex numbers, which is cast to lanes of the processor's width.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
struct Room([f32; 2 * MOST]);

/// For each lane, the first of the four texels that are filtered between, which wraps, and their weights.
#[derive(Clone, Copy, Default)]
pub(super) struct Taps {
    x: [u32; MOST],
    z: [u32; MOST],
    weights: [[f32; MOST]; 4],
}

#[derive(Debug)]
pub(super) struct Map {
    /// Texels along a side, and one less.
    size: f32,
    last: u8,
    transform: Mutex<Transform>,
    /// Those that have been transformed. Room for the largest map spares the checks of 8-bit indices.
    rows: [OnceLock<Box<Row>>; LONGEST],
}

#[derive(Debug)]
struct Transform {
    field: Field,
    spacing: f32,
    fourier: Fourier,
    /// Already transformed along z. For each few columns side by side, a line for each plane.
    columns: Vec<Room>,
    line: Vec<Room>,
    /// The last to be used comes first, while the cache still has it.
    spare_rows: Vec<Box<Row>>,
}

/// Without the padding, one row of every line would fall in the same set of the cache.
const fn line_stride(size: usize) -> usize {
    size + 1
}

impl Map {
    pub(super) fn new(field: Field, modes: &Modes) -> Self {
        let transform = Transform {
            field,
            spacing: modes.spacing,
            fourier: Fourier::new(),
            columns: bytemuck::zeroed_vec(BAND / MOST * field.planes() * line_stride(modes.size)),
            line: bytemuck::zeroed_vec(modes.size),
            spare_rows: (0..modes.size).map(|_| Box::new([Vec4::ZERO; LONGEST + 1])).collect(),
        };
        Self {
            size: modes.size as f32,
            last: (modes.size - 1) as u8,
            transform: Mutex::new(transform),
            rows: [const { OnceLock::new() }; LONGEST],
        }
    }

    /// Makes ready for another [`Self::advance`].
    pub(super) fn clear(&mut self) {
        let transform = self.transform.get_mut().unwrap_or_else(PoisonError::into_inner);
        transform.spare_rows.extend(self.rows.iter_mut().filter_map(OnceLock::take));
    }

    /// What a panic left in it is overwritten before it is read.
    fn transform(&self) -> MutexGuard<'_, Transform> {
        self.transform.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Turns every mode to `time` and transforms along z.
    pub(super) fn advance(&self, modes: &Modes, sea: &Sea, time: f64) {
        let transform = &mut *self.transform();
        let clock = Clock::new(sea, time, transform.field == Field::Velocity);
        let choppiness = sea.conditions(time).choppiness;
        match modes.size {
            LONGEST => with_widest!(L => transform.columns::<L, LONGEST>(modes, clock, choppiness)),
            _ => with_widest!(L => transform.columns::<L, { LONGEST / 2 }>(modes, clock, choppiness)),
        }
    }

    /// For a spot in each lane: its x and z as fractions of the tile, and then a weight.
    #[inline(always)]
    pub(super) fn taps<L: Lanes>(&self, spots: &[Vec4; MOST]) -> Taps {
        let [x, z, weight, _] = L::channels(spots);
        let ((x, right), (z, far)) = (turns::split(x * self.size), turns::split(z * self.size));
        let (left, near, far) = (right.complement(), far.complement() * weight, far * weight);
        let weights = [(near * left).lanes(), (near * right).lanes(), (far * left).lanes(), (far * right).lanes()];
        Taps { x, z, weights }
    }

    /// One lane's weighted sum.
    #[inline(always)]
    pub(super) fn read(&self, Taps { x, z, weights }: &Taps, lane: usize) -> Vec4 {
        let (x, near, far) = (self.wrapped(x[lane]), self.row(z[lane]), self.row(z[lane].wrapping_add(1)));
        (near[x] * weights[0][lane] + near[x + 1] * weights[1][lane])
            + (far[x] * weights[2][lane] + far[x + 1] * weights[3][lane])
    }

    /// Both at once, for one spot.
    #[inline(always)]
    pub(super) fn filtered(&self, spot: Vec4) -> Vec4 {
        self.read(&self.taps::<f32>(&[spot; MOST]), 0)
    }

    /// The same from the nearest texel alone.
    #[inline(always)]
    pub(super) fn nearest(&self, spot: Vec4) -> Vec4 {
        let ([x, z, ..], _) = turns::split(spot * self.size + 0.5);
        self.row(z)[self.wrapped(x)] * spot.zzzz()
    }

    #[inline(always)]
    fn wrapped(&self, index: u32) -> usize {
        (index as u8 & self.last).into()
    }

    #[inline(always)]
    fn row(&self, z: u32) -> &Row {
        let z = self.wrapped(z);
        match self.rows[z].get() {
            Some(row) => row,
            None => self.missing_row(z),
        }
    }

    #[cold]
    fn missing_row(&self, z: usize) -> &Row {
        let transform = &mut *self.transform();
        // Another thread may have made it while this one waited.
        if self.rows[z].get().is_none() {
            match usize::from(self.last) + 1 {
                LONGEST => with_widest!(L => transform.rows::<L, LONGEST>(z, &self.rows)),
                _ => with_widest!(L => transform.rows::<L, { LONGEST / 2 }>(z, &self.rows)),
            }
        }
        self.rows[z].get().expect("it has been made")
    }
}

impl Transform {
    #[inline(always)]
    fn along_x<L: Lanes>(spacing: f32, first: usize) -> L {
        (L::from_fn(|lane| lane as f32) + first as f32) * spacing
    }

    /// Each lane is a column.
    #[inline(always)]
    fn columns<L: Lanes, const SIZE: usize>(&mut self, modes: &Modes, clock: Clock, choppiness: f32) {
        let (field, stride) = (self.field, line_stride(SIZE));
        let columns: &mut [Complex<L>] = cast_slice_mut(&mut self.columns);
        for (block, lines) in columns.chunks_exact_mut(field.planes() * stride).enumerate() {
            let along_x: L = Self::along_x(self.spacing, block * L::COUNT);
            for z in 0..BAND {
                let (heights, inverse_wavenumber) = modes.at::<L>(clock, block * L::COUNT, z);
                let (slots, reach) = (slots::<SIZE>(z), inverse_wavenumber * choppiness);
                for side in 0..2 {
                    let (height, slot) = (heights[side], slots[side]);
                    let along_z = L::splat([self.spacing, -self.spacing][side] * z as u8 as f32);
                    // D is i times the heading, and a derivative i·k.
                    if field == Field::Slope {
                        lines[slot] = height.times_i() * along_x;
                        lines[slot + stride] = height.times_i() * along_z;
                        lines[slot + 2 * stride] = height * -(reach * along_x * along_x);
                        lines[slot + 3 * stride] = height * -(reach * along_z * along_z);
                    } else {
                        lines[slot] = height.times_i() * (reach * along_x);
                        lines[slot + stride] = height;
                        lines[slot + 2 * stride] = height.times_i() * (reach * along_z);
                    }
                }
            }
            for line in lines.chunks_exact_mut(stride) {
                self.fourier.inverse::<L, SIZE>(line);
            }
        }
    }

    /// Makes row `z` and those beside it. Each four lanes are a texel, and two real rows travel as one complex line.
    #[inline(always)]
    fn rows<L: Lanes, const SIZE: usize>(&mut self, z: usize, rows: &[OnceLock<Box<Row>>; LONGEST]) {
        let (planes, stride, pairs) = (self.field.planes(), line_stride(SIZE), L::COUNT / 4);
        let first = z / (2 * pairs) * (2 * pairs);
        let columns: &[Complex<L>] = cast_slice(&self.columns);
        let texels = &mut cast_slice_mut::<_, Vec4>(&mut self.line)[..2 * pairs * SIZE];
        for (block, lines) in columns.chunks_exact(planes * stride).enumerate() {
            let along_x: L = Self::along_x(self.spacing, block * L::COUNT);
            for pair in 0..pairs {
                // The real and the imaginary channels of the modes at x, and then of those at −x.
                let (mut parts, mut even, mut odd) = ([[L::zeroed(); 4]; 4], Complex::zeroed(), Complex::zeroed());
                #[expect(clippy::needless_range_loop, reason = "it is the inner index")]
                for plane in 0..4 {
                    let at = plane * stride + first + 2 * pair;
                    (even, odd) = if plane < 3 || planes == 4 {
                        (lines[at], lines[at + 1])
                    } else {
                        (even.times_i() * along_x, odd.times_i() * along_x)
                    };
                    let (along, against) = (even + odd.times_i(), even - odd.times_i());
                    (parts[0][plane], parts[1][plane]) = (along.real, along.imaginary);
                    (parts[2][plane], parts[3][plane]) = (against.real, -against.imaginary);
                }
                for side in 0..2 {
                    let (real, imaginary) = (L::texels(parts[2 * side]), L::texels(parts[2 * side + 1]));
                    for lane in 0..L::COUNT {
                        let at = 2 * pairs * slots::<SIZE>(block * L::COUNT + lane)[side] + pair;
                        (texels[at], texels[at + pairs]) = (real[lane], imaginary[lane]);
                    }
                }
            }
        }
        self.fourier.inverse::<L, SIZE>(cast_slice_mut(texels));
        let kept = self.spare_rows.len() - 2 * pairs;
        for (number, row) in self.spare_rows[kept..].iter_mut().enumerate() {
            for (texel, all) in row.iter_mut().zip(texels.chunks_exact(2 * pairs)) {
                *texel = all[number % 2 * pairs + number / 2];
            }
            row[SIZE] = row[0];
        }
        // Only now, since each of these waits for all the stores before it.
        for (home, row) in rows[first..].iter().zip(self.spare_rows.drain(kept..)) {
            home.get_or_init(|| row);
        }
    }
}
