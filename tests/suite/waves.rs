//! The wave maps, against rustfft and against the spectra's published values.

use std::f64::consts::TAU;

use glam::{DVec2, IVec2, Vec4};
use half::f16;
use rustfft::{FftDirection, FftPlanner, num_complex::Complex64};
use tidewater::{
    effects::waves::Waves,
    sample::device::Host,
    sea::{CASCADES, Resolution, Sea, SeaState, SpectrumKind, Swell, TILE_SIZES},
};

use crate::{
    harness::{frame, with_host},
    water::rig::{assert_near, difference, mean, wind},
};

/// Each layer of one mip.
fn read(host: &mut Host, waves: &Waves, mip: u32) -> Vec<Vec<Vec4>> {
    // SAFETY: recording leaves the maps in this access.
    let texels: Vec<[f16; 4]> = unsafe { host.read_image(waves.maps(), mip, Waves::READY) }.unwrap();
    let layers = texels.chunks(texels.len() / (2 * CASCADES));
    layers.map(|layer| layer.iter().map(|texel| Vec4::from(texel.map(f32::from))).collect()).collect()
}

fn maps_at(host: &mut Host, sea: &Sea, time: f64) -> Vec<Vec<Vec4>> {
    let mut waves = Waves::new(host.gpu(), sea.state().resolution).unwrap();
    frame(host, |recorder| waves.record(recorder, sea, time));
    read(host, &waves, 0)
}

pub fn transform(mut values: Vec<Complex64>, direction: FftDirection) -> Vec<Complex64> {
    let side = values.len().isqrt();
    let fft = FftPlanner::new().plan_fft(side, direction);
    for _ in 0..2 {
        fft.process(&mut values);
        values = (0..side * side).map(|index| values[index % side * side + index / side]).collect();
    }
    values
}

fn height_modes(layer: &[Vec4]) -> Vec<Complex64> {
    transform(layer.iter().map(|texel| f64::from(texel.y).into()).collect(), FftDirection::Forward)
}

fn mode_number(index: usize, side: usize) -> DVec2 {
    let signed = |index: usize| index as f64 - if index < side / 2 { 0.0 } else { side as f64 };
    DVec2::new(signed(index % side), signed(index / side))
}

#[test]
fn the_transform_agrees_with_rustfft() {
    const TIME: f64 = 12.3;
    with_host(|host| {
        let cases = [
            (Resolution::R128, 1),
            (Resolution::R256, 0),
            (Resolution::R256, 2),
            (Resolution::R512, 1),
            (Resolution::R1024, 3),
        ];
        for (resolution, index) in cases {
            let sea = Sea::new(&SeaState { resolution, choppiness: 0.8, ..wind(10.0) }).unwrap();
            let (maps, side, cascade) = (maps_at(host, &sea, TIME), resolution.texels() as i32, &sea.cascades()[index]);
            // Each mode is the real wave 2·Re(factor·h₀·e^{i(k·x − ωt)}).
            let field = |factor: &dyn Fn(DVec2) -> Complex64| {
                let mut modes = vec![Complex64::ZERO; (side * side) as usize];
                for ((mode, amplitude), &turns) in cascade.modes().zip(&cascade.amplitudes).zip(&cascade.turns) {
                    let place = mode.rem_euclid(IVec2::splat(side));
                    let phase = Complex64::cis(-TAU * f64::from(turns) * TIME / 4096.0);
                    let k = mode.as_dvec2() * TAU / cascade.tile_size;
                    modes[(place.y * side + place.x) as usize] =
                        factor(k) * Complex64::new(amplitude.x.into(), amplitude.y.into()) * phase;
                }
                transform(modes, FftDirection::Inverse).iter().map(|value| 2.0 * value.re as f32).collect::<Vec<_>>()
            };
            let agree = |name: &str, layer: usize, channel: usize, expected: &[f32]| {
                let error =
                    mean(maps[layer].iter().zip(expected).map(|(texel, expected)| (texel[channel] - expected).powi(2)));
                // fp16 keeps 11 bits, and may flush what is under 0.00006 to zero.
                let allowed = 2e-3 * mean(expected.iter().map(|value| value * value)).sqrt() + 1e-5;
                assert!(
                    error.sqrt() < allowed,
                    "{name} of cascade {index} at {resolution:?} is off by {}",
                    error.sqrt()
                );
            };
            agree("height", index, 1, &field(&|_| 1.0.into()));
            agree("sway z", index, 2, &field(&|k| Complex64::I * 0.8 * k.normalize_or_zero().y));
            if side > 256 {
                continue;
            }
            agree("sway x", index, 0, &field(&|k| Complex64::I * 0.8 * k.normalize_or_zero().x));
            // The slope of the displaced surface, by the chain rule.
            let rises = [0, 1].map(|axis| field(&|k| Complex64::I * k[axis]));
            let [xx, xz, zz] =
                [(0, 0), (0, 1), (1, 1)].map(|(a, b)| field(&|k| (-0.8 * k.normalize_or_zero()[a] * k[b]).into()));
            let slope = |at: usize| {
                glam::Mat2::from_cols_array(&[1.0 + xx[at], xz[at], xz[at], 1.0 + zz[at]]).inverse()
                    * glam::Vec2::new(rises[0][at], rises[1][at])
            };
            for axis in 0..2 {
                agree("slope", index + CASCADES, axis, &(0..xx.len()).map(|at| slope(at)[axis]).collect::<Vec<_>>());
            }
        }
    });
}

#[test]
fn the_surface_has_its_spectrum_s_height_and_period() {
    with_host(|host| {
        let swell = SeaState { swells: vec![Swell { height: 3.0, period: 9.0, ..Default::default() }], ..wind(0.0) };
        let grown = SeaState { spectrum: SpectrumKind::PiersonMoskowitz, ..wind(10.0) };
        for (state, height, period) in
            [(SeaState { fetch: 1e5, ..wind(10.0) }, 2.14, 6.23), (grown, 2.25, 7.49), (swell, 3.0, 9.0)]
        {
            let mut periods = Vec::new();
            for seed in 0..3 {
                let maps =
                    maps_at(host, &Sea::new(&SeaState { seed, ..state.clone() }).unwrap(), 7.0 * f64::from(seed));
                let variance: f32 =
                    maps[..CASCADES].iter().map(|layer| mean(layer.iter().map(|texel| texel.y * texel.y))).sum();
                assert_near(4.0 * variance.sqrt(), height, 0.03);

                // Energy by frequency, smoothed; its fourth power weights the peak (Young 1995).
                let mut bins = [0.0; 60];
                for (index, mode) in height_modes(&maps[0]).iter().enumerate() {
                    let frequency = (9.81 * mode_number(index, 128).length() * TAU / TILE_SIZES[0]).sqrt();
                    bins[(frequency / 0.05).round() as usize] += mode.norm_sqr();
                }
                let weighted: f64 = (0..).zip(bins).map(|(bin, energy)| 0.05 * f64::from(bin) * energy.powi(4)).sum();
                periods.push((TAU * bins.iter().map(|energy| energy.powi(4)).sum::<f64>() / weighted) as f32);
            }
            assert_near(mean(periods), period, 0.07);
        }
    });
}

#[test]
fn waves_run_downwind_at_the_speed_that_the_depth_allows() {
    with_host(|host| {
        for (depth, wavelength) in [(1000.0, 99.9), (10.0, 70.9), (2.0, 34.7)] {
            let swells = vec![Swell { period: 8.0, direction: 0.0, ..Default::default() }];
            let sea = Sea::new(&SeaState { depth, swells, ..wind(0.0) }).unwrap();
            let [before, after] = [0.0, 1.0].map(|time| height_modes(&maps_at(host, &sea, time)[0]));
            // The two modes along +X either side of an 8 s wave.
            let waves_a_tile = TILE_SIZES[0] / wavelength;
            let [slower, faster] =
                [0, 1].map(|next| waves_a_tile as usize + next).map(|mode| -(after[mode] / before[mode]).arg());
            assert_near((TAU / (slower + (faster - slower) * waves_a_tile.fract())) as f32, 8.0, 0.005);
        }
    });
}

#[test]
fn the_sea_is_the_same_at_every_resolution_and_its_mips_are_means() {
    with_host(|host| {
        let coarse = maps_at(host, &Sea::new(&wind(10.0)).unwrap(), 3.0);
        let sea = Sea::new(&SeaState { resolution: Resolution::R512, ..wind(10.0) }).unwrap();
        let mut waves = Waves::new(host.gpu(), Resolution::R512).unwrap();
        frame(host, |recorder| waves.record(recorder, &sea, 3.0));
        let fine = read(host, &waves, 0);
        for cascade in 0..3 {
            let shared: Vec<_> =
                (0..128 * 128).map(|index| fine[cascade][index / 128 * 2048 + index % 128 * 4]).collect();
            assert!(difference(&shared, &coarse[cascade]) < 2e-3, "cascade {cascade}");
        }
        for mip in [1, 3, 5] {
            let (block, side) = (1 << mip, 512 >> mip);
            let corner = |index: usize| (index / side * 512 + index % side) * block;
            let sum = |index| {
                (0..block * block).map(|at| fine[0][corner(index) + at / block * 512 + at % block]).sum::<Vec4>()
            };
            let means: Vec<_> = (0..side * side).map(|index| sum(index) / (block * block) as f32).collect();
            assert!(difference(&means, &read(host, &waves, mip)[0]) < 2e-3, "mip {mip}");
        }
    });
}

#[test]
fn the_weather_changes_without_a_jump() {
    with_host(|host| {
        let (mut sea, gale) = (Sea::new(&wind(5.0)).unwrap(), SeaState { wind_direction: 170.0, ..wind(20.0) });
        let mut waves = Waves::new(host.gpu(), Resolution::R128).unwrap();
        let mut heights = |sea: &Sea, time| {
            frame(host, |recorder| waves.record(recorder, sea, time));
            read(host, &waves, 0).swap_remove(0)
        };
        for (state, time) in [(&wind(12.0), 10.0), (&gale, 25.0)] {
            let before = heights(&sea, time);
            sea.change(state, time, 30.0).unwrap();
            assert!(difference(&before, &heights(&sea, time)) < 1e-3, "a jump at {time} s");
        }
        assert!(difference(&heights(&sea, 55.0), &heights(&Sea::new(&gale).unwrap(), 55.0)) < 1e-3);
        assert!(sea.change(&SeaState { seed: 9, ..gale }, 60.0, 1.0).is_err());
    });
}

#[test]
fn the_sea_loops_and_moves_as_smoothly_after_a_month() {
    with_host(|host| {
        let sea = Sea::new(&wind(10.0)).unwrap();
        let step = |host: &mut Host, time: f64| {
            difference(&maps_at(host, &sea, time)[3], &maps_at(host, &sea, time + 0.004)[3])
        };
        assert_near(step(host, 30.0 * 86_400.0), step(host, 0.0), 0.05);
        let looping = Sea::new(&SeaState { loop_period: 20.0, ..wind(10.0) }).unwrap();
        assert!(difference(&maps_at(host, &looping, 1.0)[0], &maps_at(host, &looping, 21.0)[0]) < 1e-4);
    });
}

#[test]
fn foam_fades_at_the_same_rate_in_steps_too_small_for_fp16() {
    with_host(|host| {
        let sea = Sea::new(&SeaState { foam_life: 20.0, ..wind(20.0) }).unwrap();
        let calm = Sea::new(&SeaState { whitecaps: 0.0, ..sea.state().clone() }).unwrap();
        let mut waves = Waves::new(host.gpu(), Resolution::R128).unwrap();
        frame(host, |recorder| waves.record(recorder, &sea, 0.0));
        let foam = |maps: Vec<Vec<Vec4>>| mean(maps[5].iter().map(|texel| texel.w));
        let born = foam(read(host, &waves, 0));
        frame(host, |recorder| (1..=101).try_for_each(|step| waves.record(recorder, &calm, 0.004 * f64::from(step))));
        assert_near(1.0 - foam(read(host, &waves, 0)) / born, 1.0 - (-0.404_f32 / 20.0).exp(), 0.1);

        // Two lives more, in the shortest steps that fade it. A driver that rounds down would lose 3% besides.
        let before = foam(read(host, &waves, 0));
        frame(host, |recorder| (2..=101).try_for_each(|step| waves.record(recorder, &calm, 0.404 * f64::from(step))));
        assert_near(foam(read(host, &waves, 0)) / before, (-40.4_f32 / 20.0).exp(), 0.005);
    });
}

#[test]
fn whitecaps_are_born_on_compressed_crests_and_fade_at_any_frame_rate() {
    with_host(|host| {
        let sea = Sea::new(&wind(20.0)).unwrap();
        for steps in [1, 4] {
            let mut waves = Waves::new(host.gpu(), Resolution::R128).unwrap();
            frame(host, |recorder| waves.record(recorder, &sea, 0.0));
            let born = read(host, &waves, 0);
            let white: Vec<_> = (0..128 * 128).filter(|&texel| born[5][texel].w > 0.5).collect();
            assert!(white.len() > 20);
            assert!(white.iter().all(|&texel| born[1][texel].w > 0.2 && born[1][texel].y > 0.0));
            for step in 1..=steps {
                frame(host, |recorder| waves.record(recorder, &sea, 1.0 * f64::from(step) / f64::from(steps)));
            }
            let later = read(host, &waves, 0);
            // Some of the same water breaks again; the rest only fades.
            let least = white.iter().map(|&texel| later[5][texel].w / born[5][texel].w).fold(f32::MAX, f32::min);
            assert_near(least, (-1.0 / sea.state().foam_life).exp(), 0.01);
        }
        assert!(maps_at(host, &Sea::new(&wind(2.0)).unwrap(), 0.0)[4..6].iter().flatten().all(|texel| texel.w == 0.0));
    });
}
