//! The sea from high up.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles, Vec4};
use rustfft::{FftDirection, num_complex::Complex64};
use tidewater::{
    effects::water::WaterShow,
    sample::device::Host,
    sea::{Queries, Sea, SeaState, Swell},
};

use super::rig::{EMPTY, Rig, Shot, assert_near, mean, wind};
use crate::{
    harness::{frame, with_host},
    waves::transform,
};

const SIDE: usize = 256;

/// Straight down from `height`, on a square as wide as that.
fn look_down(host: &mut Host, rig: &mut Rig, height: f64) -> Vec<Vec4> {
    let shot = Shot::perspective([SIDE as u32; 2], DVec3::new(-4e4, height, 9e3), Vec3::NEG_Y, 53.13);
    rig.draw(host, &shot, EMPTY)
}

/// The greatest autocorrelation of a square `width` metres wide, at shifts of more than `least` metres that leave a
/// third of it overlapping.
fn repetition(values: &[f32], width: f64, least: f64) -> f64 {
    let average = mean(values.iter().copied());
    let mut padded = vec![Complex64::ZERO; 4 * SIDE * SIDE];
    for (index, value) in values.iter().enumerate() {
        padded[index / SIDE * 2 * SIDE + index % SIDE] = f64::from(value - average).into();
    }
    let power = transform(padded, FftDirection::Forward).iter().map(|mode| mode.norm_sqr().into()).collect();
    let sums = transform(power, FftDirection::Inverse);
    assert!(sums[0].re > 0.0, "the picture is blank");
    let at = |(index, sum): (usize, &Complex64)| {
        let shift = DVec2::from([index % (2 * SIDE), index / (2 * SIDE)].map(|at| at.min(2 * SIDE - at) as f64));
        let overlap = (1.0 - shift / SIDE as f64).element_product();
        (overlap > 1.0 / 3.0 && shift.length() * width / SIDE as f64 > least).then(|| sum.re / overlap / sums[0].re)
    };
    sums.iter().enumerate().filter_map(at).fold(0.0, f64::max)
}

fn channel(picture: &[Vec4], index: usize) -> Vec<f32> {
    picture.iter().map(|texel| texel[index]).collect()
}

#[test]
fn whitecaps_neither_repeat_nor_thin_out_with_height() {
    with_host(|host| {
        for wind_speed in [12.0, 24.0] {
            let mut rig = Rig::new(host, &wind(wind_speed));
            frame(host, |recorder| rig.waves.record_history(recorder, &rig.sea, 4.0, 4.0));
            rig.show = WaterShow::Foam;
            for height in [2000.0, 10_000.0, 30_000.0] {
                let foam = channel(&look_down(host, &mut rig, height), 0);
                // A pixel is like its neighbours.
                let worst = repetition(&foam, height, (3.0 * height / SIDE as f64).max(250.0));
                // Monahan and O'Muircheartaigh's law.
                let cover = mean(foam) / (3.84e-6 * wind_speed.powf(3.41));
                assert!(worst < 0.2 && (0.5..2.0).contains(&cover), "{wind_speed} m/s, {height} m: {worst}, {cover}");
            }
        }
    });
}

#[test]
fn waves_swells_and_gusts_do_not_repeat() {
    const SLOPE: usize = 0;
    const ROUGHNESS: usize = 3;
    let swell = SeaState { swells: vec![Swell { height: 3.0, period: 13.0, ..Default::default() }], ..wind(0.0) };
    with_host(|host| {
        // A swell is like itself for a few of its 264 m, and a gust for its own width.
        for (state, shown, height, least) in [
            (wind(4.0), SLOPE, 500.0, 100.0),
            (wind(10.0), SLOPE, 3000.0, 250.0),
            (swell, SLOPE, 10_000.0, 700.0),
            (wind(4.0), ROUGHNESS, 10_000.0, 250.0),
        ] {
            let mut rig = Rig::new(host, &state);
            rig.show = WaterShow::Normal;
            let worst = repetition(&channel(&look_down(host, &mut rig, height), shown), height, least);
            assert!(worst < 0.2, "channel {shown} from {height} m: {worst}");
        }
    });
}

#[test]
fn the_sea_has_no_seam_and_keeps_its_height_over_many_tiles() {
    const STEP: f64 = 0.25;
    let swells = vec![Swell { height: 3.0, period: 10.0, direction: 40.0, ..Default::default() }];
    let (sea, mut queries) = (Sea::new(&SeaState { swells, ..wind(0.0) }).unwrap(), Queries::default());
    let surface = queries.surface(&sea, 5.0).unwrap();
    let heights: Vec<_> =
        (-100_000..100_000).map(|step| surface.height(STEP * f64::from(step) * DVec2::from_angle(0.6))).collect();
    assert_near(4.0 * mean(heights.iter().map(|height| (height * height) as f32)).sqrt(), 3.0, 0.07);
    // Its slope has a deviation of about 0.04.
    let steepest = heights.windows(2).map(|pair| (pair[1] - pair[0]).abs() / STEP).fold(0.0, f64::max);
    assert!(steepest < 0.25, "{steepest}");
}

#[test]
fn the_drawn_height_is_the_cpu_s_across_many_tiles() {
    with_host(|host| {
        let (mut rig, mut queries) = (Rig::new(host, &wind(10.0)), Queries::default());
        for step in 0..12 {
            let eye = DVec3::new(97.0 * f64::from(step) - 600.0, 12.0, 61.0 * f64::from(step) - 300.0);
            let drawn = rig.surface(host, &Shot::perspective([256, 4], eye, Vec3::NEG_Y, 1.2));
            let surface = queries.surface(&rig.sea, 0.0).unwrap();
            let errors = drawn.iter().map(|point| point.unwrap()).map(|point| surface.height(point.xz()) - point.y);
            let error = mean(errors.map(|error| (error * error) as f32)).sqrt();
            assert!(error < 0.03, "{error} m under {eye}");
        }
    });
}
