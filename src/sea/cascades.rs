use std::f64::consts::TAU;

use glam::{DVec2, IVec2, Vec2};

use super::{Resolution, SeaState, Spectrum, dispersion};
use crate::glsl::glsl_constant;

/// How many tiles of waves are summed.
pub const CASCADES: usize = glsl_constant!("include/waves.glsl", TW_CASCADES) as usize;
/// The side of each cascade's tile, in metres. None divides another.
pub const TILE_SIZES: [f64; CASCADES] = [757.0, 127.3, 21.41, 3.607];
/// Waves to a tile where one cascade ends and the next begins.
pub(crate) const BAND_END: u32 = glsl_constant!("waves/transform.glsl", BAND_END) as u32;

/// One band of wavelengths on a tile of its own.
///
/// Its height is the sum over its modes of 2·Re(h₀·e^{i(k·x − ωt)}), where k = 2π·n / tile size.
#[derive(Clone, Debug)]
pub struct Cascade {
    /// The side of its tile.
    pub tile_size: f64,
    /// Both components of a mode's number `n` lie within ± this.
    pub reach: i32,
    /// h₀ for each mode, in the order of [`Self::modes`].
    pub amplitudes: Vec<Vec2>,
    /// How many times each mode turns in one loop period. Whole turns keep phases exact for ever.
    pub turns: Vec<u32>,
}

impl Cascade {
    pub(super) fn new(index: usize, state: &SeaState, spectrum: &Spectrum) -> Self {
        let tile_size = TILE_SIZES[index];
        let end = Self::end(index, state.resolution);
        let mut cascade = Self { tile_size, reach: end as i32 - 1, amplitudes: Vec::new(), turns: Vec::new() };
        let spacing = TAU / tile_size;
        let lowest = index.checked_sub(1).map_or(0.5 * spacing, |above| TAU * f64::from(BAND_END) / TILE_SIZES[above]);
        let band = lowest..spacing * f64::from(end);
        let depth = f64::from(state.depth);

        // Each system's variance in each mode's cell of the lattice.
        let mut cells = vec![Vec::new(); spectrum.systems.len()];
        let mut noise = Vec::new();
        for mode in cascade.modes() {
            let k = spacing * mode.as_dvec2();
            let in_band = band.contains(&k.length());
            let frequency = if in_band { dispersion::frequency(k.length(), depth) } else { 0.0 };
            cascade.turns.push(if in_band { state.looping().turns(frequency) as u32 } else { 0 });
            noise.push(if in_band { unit_normals(state.seed, index, mode) } else { DVec2::ZERO });
            for (system, cells) in spectrum.systems.iter().zip(&mut cells) {
                let density = if in_band { system.density(frequency) } else { 0.0 };
                cells.push(if density > 1e-30 {
                    let polar_from_lattice = dispersion::group_speed(k.length(), depth) / k.length();
                    density * system.spreading(frequency, k.to_angle()) * polar_from_lattice * spacing * spacing
                } else {
                    0.0
                });
            }
        }

        // A few modes carry most of a sea, so chance alone would put its height several percent off.
        // Each system is scaled to its true variance over the part of the band that 128² also has.
        let common_end = if index + 1 == CASCADES { spacing * 32.0 } else { band.end };
        let mut variances = vec![0.0; noise.len()];
        for (system, cells) in spectrum.systems.iter().zip(cells) {
            let common = cascade.modes().map(|mode| spacing * mode.as_dvec2().length() < common_end);
            let drawn = common.zip(&cells).zip(&noise).filter(|((common, _), _)| *common);
            let drawn: f64 = drawn.map(|((_, cell), noise)| 0.5 * cell * noise.length_squared()).sum();
            let wanted =
                system.variance(dispersion::frequency(band.start, depth), dispersion::frequency(common_end, depth));
            let scale = if drawn > 0.0 && wanted > 0.0 { (wanted / drawn).min(100.0) } else { 1.0 };
            for (variance, cell) in variances.iter_mut().zip(cells) {
                *variance += scale * cell;
            }
        }
        let amplitude = |(noise, variance): (DVec2, f64)| (0.5 * noise * variance.sqrt()).as_vec2();
        cascade.amplitudes = noise.into_iter().zip(variances).map(amplitude).collect();
        cascade
    }

    /// The waves to its tile at which a cascade's band ends.
    pub(crate) fn end(index: usize, resolution: Resolution) -> u32 {
        if index + 1 == CASCADES { resolution.texels() / 4 } else { BAND_END }
    }

    /// Every mode's number (x, z), with z running fastest. Mode −n is as far from the end as n is
    /// from the start.
    pub fn modes(&self) -> impl Iterator<Item = IVec2> + use<> {
        let reach = self.reach;
        (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |z| IVec2::new(x, z)))
    }

    /// The variance of the height, in m².
    pub fn height_variance(&self) -> f32 {
        2.0 * self.amplitudes.iter().map(|amplitude| f64::from(amplitude.length_squared())).sum::<f64>() as f32
    }

    /// The mean square slope of the modes with fewer than `end` waves to the tile.
    pub fn slope_variance(&self, end: i32) -> f32 {
        let modes = self.modes().map(IVec2::length_squared).zip(&self.amplitudes).filter(|(n, _)| *n < end * end);
        let sum: f64 = modes.map(|(n, amplitude)| f64::from(n) * f64::from(amplitude.length_squared())).sum();
        (2.0 * sum * (TAU / self.tile_size).powi(2)) as f32
    }
}

/// Two unit normal numbers that depend on the wave vector alone, and so not on the resolution.
fn unit_normals(seed: u32, cascade: usize, mode: IVec2) -> DVec2 {
    let key = (cascade as u64) << 28 | u64::from(mode.x as u32 & 0x3fff) << 14 | u64::from(mode.y as u32 & 0x3fff);
    // SplitMix64, then Box and Muller.
    let mut bits = (u64::from(seed) << 32 | key).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^= bits >> 31;
    let [first, second] = [bits >> 32, bits & 0xffff_ffff].map(|half| (half as f64 + 0.5) / 4_294_967_296.0);
    (-2.0 * first.ln()).sqrt() * DVec2::from_angle(TAU * second)
}
