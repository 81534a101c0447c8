use std::f64::consts::{PI, TAU};

use super::{SeaState, SpectrumKind, dispersion::GRAVITY};

/// Below this wind, water is a mirror and the formulas divide by zero.
const CALM: f64 = 0.05;

/// The sea's variance by frequency and direction: the wind sea, then each swell.
#[derive(Clone, Debug)]
pub struct Spectrum {
    pub(super) systems: Vec<WaveSystem>,
}

/// Waves with one cause.
#[derive(Clone, Copy, Debug)]
pub(super) struct WaveSystem {
    pub(super) peak: f64,
    pub(super) direction: f64,
    shape: Shape,
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    Wind { alpha: f64, gamma: f64, limiting_depth: Option<f64>, spread: f64 },
    Swell { variance: f64, spread: f64 },
}

impl Spectrum {
    /// The spectrum that a state describes.
    pub fn new(state: &SeaState) -> Self {
        let wind = f64::from(state.wind_speed);
        // Pierson and Moskowitz measured the wind at 19.5 m, where it is 2.6% faster.
        let grown_peak = 0.877 * GRAVITY / (1.026 * wind);
        let (alpha, peak, gamma) = if state.spectrum == SpectrumKind::PiersonMoskowitz {
            (0.0081, grown_peak, 1.0)
        } else {
            // Past full growth JONSWAP's power laws would go on raising the sea without end.
            let grown_fetch = (22.0 * GRAVITY / (wind * grown_peak)).powi(3);
            let fetch = (GRAVITY * f64::from(state.fetch) / (wind * wind)).min(grown_fetch);
            (0.076 * fetch.powf(-0.22), 22.0 * GRAVITY / wind / fetch.cbrt(), 3.3)
        };
        let limiting_depth = (state.spectrum == SpectrumKind::Tma).then_some(f64::from(state.depth));
        let wind_sea = WaveSystem {
            peak,
            direction: f64::from(state.wind_direction).to_radians(),
            shape: Shape::Wind { alpha, gamma, limiting_depth, spread: state.spread.into() },
        };
        let swells = state.swells.iter().map(|swell| WaveSystem {
            peak: TAU / f64::from(swell.period),
            direction: f64::from(swell.direction).to_radians(),
            shape: Shape::Swell {
                variance: (f64::from(swell.height) / 4.0).powi(2),
                spread: f64::from(swell.spread).to_radians(),
            },
        });
        Self { systems: (wind > CALM).then_some(wind_sea).into_iter().chain(swells).collect() }
    }

    /// Variance per unit of angular frequency, in m²·s.
    pub fn density(&self, frequency: f64) -> f64 {
        self.systems.iter().map(|system| system.density(frequency)).sum()
    }

    /// Four times the root of the spectrum's integral.
    pub fn significant_height(&self) -> f64 {
        4.0 * self.systems.iter().map(|system| system.variance(0.0, f64::MAX)).sum::<f64>().sqrt()
    }
}

impl WaveSystem {
    pub(super) fn density(&self, frequency: f64) -> f64 {
        let ratio = frequency / self.peak;
        let bell = |width: f64| (-0.5 * ((ratio - 1.0) / width).powi(2)).exp();
        match self.shape {
            Shape::Wind { alpha, gamma, limiting_depth, .. } => {
                let enhancement =
                    if ratio < 1.6 { gamma.powf(bell(if ratio <= 1.0 { 0.07 } else { 0.09 })) } else { 1.0 };
                let shallows = limiting_depth.map_or(1.0, |depth| kitaigorodskii(frequency * (depth / GRAVITY).sqrt()));
                alpha * GRAVITY * GRAVITY / frequency.powi(5) * (-1.25 / ratio.powi(4)).exp() * enhancement * shallows
            }
            Shape::Swell { variance, .. } => {
                const WIDTH: f64 = 0.07;
                variance * bell(WIDTH) / (WIDTH * self.peak * TAU.sqrt())
            }
        }
    }

    /// The share of a frequency's variance per radian of heading.
    pub(super) fn spreading(&self, frequency: f64, heading: f64) -> f64 {
        let beta = match self.shape {
            Shape::Wind { spread, .. } => donelan_banner(frequency / self.peak) / spread,
            // sech²(βθ) has a standard deviation of π/(β·√12).
            Shape::Swell { spread, .. } => PI / (spread * 12_f64.sqrt()),
        };
        let off_course = (heading - self.direction + PI).rem_euclid(TAU) - PI;
        beta / (2.0 * (beta * PI).tanh() * (beta * off_course).cosh().powi(2))
    }

    /// The integral of the density between two frequencies.
    pub(super) fn variance(&self, from: f64, to: f64) -> f64 {
        const STEPS: u32 = 512;
        // Outside these bounds lies less than a millionth of it.
        let (from, to) = (from.max(0.4 * self.peak), to.min(60.0 * self.peak));
        let step = (to / from).ln().max(0.0) / f64::from(STEPS);
        let frequencies = (0..STEPS).map(|index| from * ((f64::from(index) + 0.5) * step).exp());
        frequencies.map(|frequency| self.density(frequency) * frequency * step).sum()
    }
}

/// β of the sech²(βθ) spreading (Donelan and others 1985; Banner 1990 for the tail).
fn donelan_banner(ratio: f64) -> f64 {
    match ratio {
        ..0.95 => 2.61 * ratio.max(0.56).powf(1.3),
        ..1.6 => 2.28 * ratio.powf(-1.3),
        _ => 10_f64.powf(-0.4 + 0.8393 * ratio.powf(-1.134)),
    }
}

/// TMA's depth factor, in Thompson and Vincent's approximation, of ω·√(h/g).
fn kitaigorodskii(frequency: f64) -> f64 {
    if frequency <= 1.0 { 0.5 * frequency * frequency } else { 1.0 - 0.5 * (2.0 - frequency.min(2.0)).powi(2) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_ten_metres_a_second(spectrum: SpectrumKind, fetch: f32, depth: f32) -> Spectrum {
        Spectrum::new(&SeaState { wind_speed: 10.0, fetch, spectrum, depth, ..Default::default() })
    }

    #[test]
    fn heights_and_periods_are_the_published_ones() {
        for (kind, height, period) in
            [(SpectrumKind::Jonswap, 2.14, 6.23), (SpectrumKind::PiersonMoskowitz, 2.25, 7.49)]
        {
            let spectrum = at_ten_metres_a_second(kind, 1e5, 1000.0);
            assert!((spectrum.significant_height() - height).abs() < 0.01, "{kind:?}");
            assert!((TAU / spectrum.systems[0].peak - period).abs() < 0.01, "{kind:?}");
        }
    }

    #[test]
    fn a_sea_stops_growing_and_shallows_hold_it_down() {
        let height = |kind, fetch, depth| at_ten_metres_a_second(kind, fetch, depth).significant_height();
        assert_eq!(height(SpectrumKind::Jonswap, 1e6, 1000.0), height(SpectrumKind::Jonswap, 5e6, 1000.0));
        assert!((height(SpectrumKind::Tma, 1e5, 1000.0) - 2.14).abs() < 0.01);
        assert!(height(SpectrumKind::Tma, 1e5, 3.0) < 0.6 * 2.14);
    }

    #[test]
    fn spreading_shares_out_all_the_variance() {
        let state = SeaState { swells: vec![Default::default()], ..Default::default() };
        for system in Spectrum::new(&state).systems {
            for frequency in [0.3, 1.0, 2.0, 20.0] {
                let total: f64 = (0..720).map(|i| system.spreading(frequency, f64::from(i) * TAU / 720.0)).sum();
                assert!((total * TAU / 720.0 - 1.0).abs() < 1e-3);
            }
        }
    }
}
