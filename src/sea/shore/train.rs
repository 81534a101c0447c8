//! The train of waves that makes the surf, and how one gives way to another in a change of weather.

use std::f64::consts::TAU;

use glam::{DVec2, UVec2, Vec3};

use super::{
    tile::direction_map,
    travel::{DIRECTIONS, REFERENCE_FREQUENCY},
};
use crate::{
    glsl::glsl_constants,
    sea::{Loop, SeaState, Spectrum, dispersion},
};

glsl_constants! { "include/shore.glsl":
    pub(crate) WAVES_IN_A_SET: f64 = TW_WAVES_IN_A_SET;
    FAST_BEATS_A_SET: f64 = TW_FAST_BEATS_A_SET;
    SLOW_BEAT_X: f64 = TW_SLOW_BEAT_X;
    SLOW_BEAT_Z: f64 = TW_SLOW_BEAT_Z;
    FAST_BEAT_X: f64 = TW_FAST_BEAT_X;
    FAST_BEAT_Z: f64 = TW_FAST_BEAT_Z;
}

/// In radians a metre.
pub(crate) const SLOW_BEAT_SHIFT: DVec2 = DVec2::new(SLOW_BEAT_X, SLOW_BEAT_Z);
pub(crate) const FAST_BEAT_SHIFT: DVec2 = DVec2::new(FAST_BEAT_X, FAST_BEAT_Z);

/// The shortest surf, in seconds.
const LEAST_PERIOD: f64 = 3.0;
/// In the depths where waves break, their delay goes with this power of their frequency, roughly.
const DELAY_EXPONENT: f64 = 0.6;
/// The rates of the two beats that group waves into sets, in sets. They do not repeat with the crests.
const BEAT_RATES: [f64; 2] = [0.83, 2.77];

/// The waves that carry the most power to the beach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::sea) struct Train {
    /// In radians a second.
    pub(in crate::sea) frequency: f64,
    /// In radians.
    pub(in crate::sea) direction: f64,
}

impl Train {
    pub(in crate::sea) fn leading(state: &SeaState, spectrum: &Spectrum) -> Self {
        let powers = spectrum.systems.iter().map(|system| (system.variance(0.0, f64::MAX) / system.peak, system));
        let leading = powers.max_by(|a, b| a.0.total_cmp(&b.0));
        let (peak, direction) = leading.map_or((1.0, 0.0), |(_, system)| (system.peak, system.direction));
        Self { frequency: state.looping().frequency(peak.min(TAU / LEAST_PERIOD)), direction }
    }

    /// Its phase counts from the upwind one of two opposite corners.
    pub(super) fn at(self, looping: Loop, time: f64, [min, max]: [DVec2; 2]) -> TrainMoment {
        let wave_vector = DVec2::from_angle(self.direction) * deep_wavenumber(self.frequency);
        let start = (wave_vector * min).min(wave_vector * max).element_sum() / WAVES_IN_A_SET;
        let crests = self.frequency / WAVES_IN_A_SET;
        let [slow, fast] = BEAT_RATES.map(|rate| looping.frequency(rate * crests));
        let nearest = (self.direction / TAU * DIRECTIONS as f64).round().rem_euclid(DIRECTIONS as f64);
        let (layer, corner) = direction_map(nearest as usize);
        let clocks = [(crests, 1.0), (slow, 1.0), (fast, FAST_BEATS_A_SET)];
        TrainMoment {
            wave_vector,
            clocks: clocks.map(|(rate, turns)| (rate * time + turns * start).rem_euclid(TAU) as f32).into(),
            delay_scale: (self.frequency / REFERENCE_FREQUENCY).powf(DELAY_EXPONENT) as f32,
            layer,
            corner,
        }
    }
}

pub(super) fn deep_wavenumber(frequency: f64) -> f64 {
    frequency * frequency / dispersion::GRAVITY
}

/// Two trains that run at once. Turning one train instead would sweep its crests along at a speed that grows with
/// the distance from the origin, and with the clock.
#[derive(Clone, Copy, Debug)]
pub(in crate::sea) struct CrossFade {
    pub(in crate::sea) trains: [Train; 2],
    /// That of the second.
    pub(in crate::sea) share: f32,
}

impl CrossFade {
    fn steady(train: Train) -> Self {
        Self { trains: [train; 2], share: 0.0 }
    }

    /// Part of the way to a single train. The weaker one fades out first, so there are never more than two.
    fn towards(self, target: Train, progress: f32) -> Self {
        let Self { trains: [first, second], share } = self;
        let (kept, other, share) = if first == target || (second != target && share <= 0.5) {
            (first, second, share)
        } else {
            (second, first, 1.0 - share)
        };
        let left = share - progress * (share + f32::from(kept != target));
        match left {
            _ if progress >= 1.0 => Self::steady(target),
            0.0.. => Self { trains: [kept, other], share: left },
            _ => Self { trains: [kept, target], share: -left },
        }
    }
}

/// The surf's part in a change of weather.
#[derive(Clone, Copy, Debug)]
pub(in crate::sea) struct SurfChange {
    pub(in crate::sea) from: CrossFade,
    pub(in crate::sea) to: Train,
    pub(in crate::sea) start: f64,
    pub(in crate::sea) duration: f64,
}

impl SurfChange {
    pub(in crate::sea) fn between([from, to]: [Train; 2], start: f64, duration: f64) -> Self {
        Self { from: CrossFade::steady(from), to, start, duration }
    }

    /// It goes at an even pace, which hurries the crests least.
    pub(in crate::sea) fn at(&self, time: f64) -> CrossFade {
        let progress = if self.duration == 0.0 { 1.0 } else { ((time - self.start) / self.duration).clamp(0.0, 1.0) };
        self.from.towards(self.to, progress as f32)
    }
}

/// `TwSurfTrain` in `shaders/include/shore.glsl`, for the origin of the shore's lattice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TrainMoment {
    pub(crate) wave_vector: DVec2,
    pub(crate) clocks: Vec3,
    pub(crate) delay_scale: f32,
    pub(crate) layer: usize,
    pub(crate) corner: UVec2,
}
