//! What comes in and goes out at the rim.

use std::f64::consts::TAU;

use tidewater::{
    effects::waves::Waves,
    sea::{GerstnerWave, Resolution, Sea, SeaState},
};

use super::*;
use crate::{harness::with_host, water::rig::wind};

#[test]
fn waves_leave_by_open_edges_and_come_back_from_walls() {
    with_host(|host| {
        let [open, walled] = [Edges::Open, Edges::Walls].map(|edges| {
            let settings = ShallowSettings { edges, ..tank([-16.0; 2], [32, 32], 1.0, 2.0) };
            let hump = |point: DVec2| 0.2 * (-point.length_squared() / 16.0).exp();
            let mut basin = Basin::new(host, &settings, |_| -2.0).shaped(host, hump, |_| 0.0);
            basin.sources.level_outside = Some(0.0);
            basin.run(host, 8.0);
            basin
                .cells(host)
                .iter()
                .map(|cell| G * cell.height.powi(2) + 2.0 * f64::from(cell.velocity.length_squared()))
                .sum::<f64>()
        });
        // The hump's own energy, in the same measure.
        assert_within(walled / (G * 0.04 * 4.0 * TAU), 1.0, 0.1);
        assert_within(open / walled, 0.0, 0.02);
    });
}

#[test]
fn with_nothing_outside_water_runs_off_and_the_ground_dries_slowly() {
    with_host(|host| {
        let settings = ShallowSettings { edges: Edges::Open, drying: 40.0, ..tank([-4.0; 2], [8, 8], 1.0, 0.5) };
        let mut basin = Basin::new(host, &settings, |point| -0.3 * point.length()).filled(host, EVERYWHERE, 0.0);
        let mut wetness_after = |seconds| {
            basin.run(host, seconds);
            let cells = basin.cells(host);
            assert!(cells.iter().all(|cell| cell.depth == 0.0 && cell.height < cell.ground - 0.9), "{cells:?}");
            f64::from(nearest(&cells, 3.5, 0.5).wetness)
        };
        assert_within(wetness_after(20.0) - wetness_after(10.0), 0.25, 0.01);
        assert_eq!(wetness_after(30.0), 0.0);
    });
}

fn play_with(host: &mut Host, basin: &mut Basin, sea: &Sea, seconds: u32) -> Vec<Cell> {
    const RATE: u32 = 2;
    let mut waves = Waves::new(host.gpu(), Resolution::R128).unwrap();
    for time in (0..=RATE * seconds).map(|frame| f64::from(frame) / f64::from(RATE)) {
        frame(host, |recorder| {
            waves.record(recorder, sea, time)?;
            basin.water.record(recorder, Some((sea, &waves)), time, &basin.sources)
        });
    }
    basin.cells(host)
}

#[test]
fn the_sea_s_swell_and_tide_come_in() {
    let (wavelength, direction) = (100.0, 30.0);
    // At this depth a long wave is as fast as the sea's own.
    let (depth, wavenumber) = (wavelength / TAU, TAU / wavelength);
    let swell = GerstnerWave { height: 0.4, wavelength: wavelength as f32, direction, choppiness: 0.0, phase: 0.0 };
    let settings = ShallowSettings { edges: Edges::Open, ..tank([1000.0, 20.0], [30, 30], 4.0, 16.0) };
    with_host(|host| {
        let sea = Sea::new(&SeaState { gerstner: vec![swell], level: 3.0, ..wind(0.0) }).unwrap();
        let mut basin = Basin::new(host, &settings, |_| 3.0 - depth);
        let cells = play_with(host, &mut basin, &sea, 24);
        let wave_vector = wavenumber * DVec2::from_angle(direction.to_radians().into());
        let exact = |point: DVec2| 3.0 + 0.2 * (point.dot(wave_vector) - (G * wavenumber).sqrt() * 24.0).cos();
        assert_within(cells.iter().map(|cell| (cell.height - exact(cell.point)).abs()).sum::<f64>() / 900.0, 0.0, 0.04);

        let mut sea = Sea::new(&wind(0.0)).unwrap();
        sea.change(&SeaState { level: 0.5, ..wind(0.0) }, 0.0, 10.0).unwrap();
        let settings = ShallowSettings { edges: Edges::Open, friction: 0.03, ..tank([-8.0; 2], [16, 16], 1.0, 3.0) };
        let mut basin = Basin::new(host, &settings, |point| 0.8 - 0.4 * point.length());
        let cells = play_with(host, &mut basin, &sea, 16);
        assert!(cells.iter().all(|cell| (cell.ground - 0.5).abs() < 0.05 || (cell.depth > 0.0) == (cell.ground < 0.5)));
        assert_within(
            greatest(&cells, |cell| if cell.depth > 0.1 { (cell.height - 0.5).abs() } else { 0.0 }),
            0.0,
            0.02,
        );
    });
}
