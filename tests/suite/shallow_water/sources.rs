//! Springs, rain, hulls and changing ground.

use tidewater::effects::{depth_bake::DepthBake, ripples::Hull, shallow_water::Spring};

use super::*;
use crate::harness::with_host;

#[test]
fn springs_drains_and_rain_give_what_they_say() {
    with_host(|host| {
        let settings = ShallowSettings { friction: 0.03, drying: 0.1, ..tank([0.0; 2], [40, 20], 1.0, 1.0) };
        let mut basin = Basin::new(host, &settings, |_| 0.0);
        let mut gain = |sources: Sources| {
            let (before, seconds) = (basin.volume(host), 50.0 * basin.water.step());
            basin.sources = sources;
            basin.run(host, seconds);
            (basin.volume(host) - before) / seconds
        };
        let spring = |x, radius, discharge| Spring { position: DVec2::new(x, 15.3), radius, discharge };
        let springs = |springs| Sources { springs, ..Default::default() };
        // A drain takes nothing from dry ground, and by its end every tile sleeps.
        assert_eq!(gain(springs(vec![spring(20.0, 3.0, -5.0)])), 0.0);
        assert_within(gain(Sources { rain: 3600.0, ..Default::default() }), 0.8, 0.003);
        assert_within(gain(springs(vec![spring(15.9, 0.0, 20.0), spring(31.2, 4.3, 50.0)])), 70.0, 0.01);
        assert_within(gain(springs(vec![spring(20.0, 3.0, -0.5); 2])), -1.0, 0.001);
        assert_within(gain(Sources { rain: -3600.0, ..Default::default() }), -0.8, 0.003);
    });
}

#[test]
fn a_hull_heaps_water_ahead_and_makes_none() {
    with_host(|host| {
        let mut basin = Basin::new(host, &tank([-10.0; 2], [40, 40], 0.5, 1.0), |_| -1.0).filled(host, EVERYWHERE, 0.0);
        let mut hull = Hull { size: Vec2::new(4.0, 2.0), draught: 0.5, heading: 90.0, ..Default::default() };
        basin.sources.hulls = vec![hull];
        basin.run(host, 1.0);
        assert_eq!(greatest(&basin.cells(host), |cell| cell.height.abs()), 0.0);
        hull.velocity = Vec2::new(0.0, 2.0);
        let [slow, fast] = [2, 20].map(|records| {
            frame(host, |recorder| basin.water.fill(recorder, EVERYWHERE, 0.0));
            for time in (0..=records).map(|record| f64::from(record) / f64::from(records)) {
                basin.sources.hulls[0] = Hull { position: DVec2::new(0.0, 2.0 * time - 2.0), ..hull };
                frame(host, |recorder| basin.water.record(recorder, None, time, &basin.sources));
            }
            basin.cells(host)
        });
        let [ahead, astern] = [1.75, -1.25].map(|z| nearest(&slow, 0.25, z).height);
        assert!(ahead > 0.03 && astern < -0.01, "{ahead} {astern}");
        assert!(slow.iter().zip(&fast).all(|(slow, fast)| (slow.height - fast.height).abs() < 1e-4));
        assert_within(basin.volume(host), 400.0, 1e-3);
    });
}

#[test]
fn a_gate_opens_from_a_map_or_a_bake() {
    with_host(|host| {
        let settings = ShallowSettings { friction: 0.3, drying: 0.1, ..tank([500.0, 0.0], [48, 2], 1.0, 2.0) };
        let (open, gate) = (ground_of(&settings, |_| 1.0), [DVec2::new(515.0, 0.0), DVec2::new(516.0, 2.0)]);
        for is_baked in [false, true] {
            let walls = |point: DVec2| if [515.5, 539.5].contains(&point.x) { 5.0 } else { 1.0 };
            let mut basin = Basin::new(host, &settings, walls).filled(host, before_x(516.0), 2.3);
            basin.run(host, 3.0);
            let cells = basin.cells(host);
            assert!(cells.iter().all(|cell| (cell.depth > 0.0) == (cell.point.x < 515.0)));
            // The surface goes on level into the gate, and never shows behind it.
            assert_within(nearest(&cells, 515.5, 0.5).height, 2.3, 1e-5);
            assert!(nearest(&cells, 516.5, 0.5).height < 1.0);
            frame(host, |recorder| {
                let bake = DepthBake::from_map(recorder, &open)?;
                if is_baked {
                    basin.water.set_ground(recorder, gate, &bake)
                } else {
                    basin.water.set_ground(recorder, gate, &open)
                }
            });
            basin.run(host, 200.0);
            for cell in basin.cells(host) {
                assert!((cell.depth - if cell.point.x < 539.0 { 0.5 } else { 0.0 }).abs() < 0.02, "{cell:?}");
            }
        }
    });
}
