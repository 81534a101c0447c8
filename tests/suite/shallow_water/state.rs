//! Time, saves, moves, sleeping tiles and the CPU's copy.

use tidewater::{effects::shallow_water::Spring, sea::Shallows};

use super::*;
use crate::harness::{try_frame, with_host};

fn flood(host: &mut Host) -> Basin {
    let settings = ShallowSettings { friction: 0.02, ..tank([0.0; 2], [37, 21], 0.5, 2.0) };
    let mut basin = Basin::new(host, &settings, uneven).filled(host, before_x(4.0), 1.0);
    basin.sources.springs.push(Spring { position: DVec2::new(15.0, 5.0), ..Default::default() });
    basin.sources.rain = 40.0;
    basin
}

#[test]
fn the_frame_rate_changes_nothing_and_a_hitch_only_loses_time() {
    with_host(|host| {
        let [(mut slow, seen), (fast, seen_fast)] = [30, 240].map(|rate| {
            let mut basin = flood(host);
            basin.play(host, 1.0, rate);
            let cells = basin.cells(host);
            (basin, cells)
        });
        assert!(slow.save(host) == fast.save(host));
        assert!(seen.iter().zip(&seen_fast).all(|(slow, fast)| slow.height == fast.height));

        // The maps move between steps, and say how far.
        slow.play(host, 0.005, 1);
        let moved = seen.iter().zip(slow.cells(host)).filter(|(before, _)| before.depth > 0.1);
        let falls: Vec<_> = moved.map(|(before, now)| [before.height - now.height, now.fall.into()]).collect();
        assert!(falls.iter().any(|[fall, _]| fall.abs() > 1e-3));
        assert!(falls.iter().all(|[fall, stated]| (fall - stated).abs() < 2e-5));

        let (mut hitched, mut steady) = (flood(host), flood(host));
        hitched.play(host, 3600.0, 1);
        steady.run(host, ShallowWater::MOST_STEPS as f64 * steady.water.step());
        assert!(hitched.save(host) == steady.save(host));
    });
}

#[test]
fn a_restored_save_goes_on_alike_and_a_bad_one_changes_nothing() {
    with_host(|host| {
        let mut first = flood(host);
        first.run(host, 1.0);
        frame(host, |recorder| {
            first.water.recentre(
                recorder,
                DVec2::new(7.0, 7.0),
                &ground_of(&tank([-9.0; 2], [40; 2], 1.0, 1.0), uneven),
            )
        });
        let bytes = first.save(host);
        let mut second = Basin { time: first.time, ..flood(host) };
        frame(host, |recorder| second.water.restore(recorder, &bytes));

        let body = &bytes[..bytes.len() - 4];
        let with = |at: usize, new: &[u8]| sealed([&body[..at], new, &body[at + new.len()..]].concat());
        let mistakes = [
            (b"a letter".to_vec(), "not a save"),
            (bytes[..1000].to_vec(), "damaged or cut short"),
            (with(6, &[2]), "version 2"),
            (with(8, &36f64.to_le_bytes()), "36 by 21 cells"),
            (with(24, &f64::NAN.to_le_bytes()), "no water has"),
            (with(SAVED_CELLS + 4, &f32::NAN.to_le_bytes()), "no water has"),
            (with(SAVED_CELLS + 4, &(-1f32).to_le_bytes()), "no water has"),
            (sealed(body[..1000].to_vec()), "no water has"),
        ];
        for (bad, message) in mistakes {
            let said = try_frame(host, |recorder| second.water.restore(recorder, &bad)).unwrap_err().to_string();
            assert!(said.contains(message), "{said}");
        }
        first.run(host, 1.0);
        second.run(host, 1.0);
        assert!(first.cells(host) == second.cells(host) && first.save(host) == second.save(host));
    });
}

#[test]
fn a_domain_that_moves_leaves_its_water_where_it_is() {
    with_host(|host| {
        let bowl = |point: DVec2| 0.02 * point.length_squared().min(200.0) - 1.0;
        let (settings, wide) =
            (tank([-20.0; 2], [40; 2], 1.0, 1.0), ground_of(&tank([-60.0; 2], [120; 2], 1.0, 1.0), bowl));
        let [mut moving, mut fixed] =
            [0; 2].map(|_| Basin::new(host, &settings, bowl).filled(host, before_x(0.0), 0.0));
        for centre in [[3.2, -5.0], [-6.0, 7.4], [-6.1, 2.0], [4.0, 2.0]].map(DVec2::from) {
            frame(host, |recorder| moving.water.recentre(recorder, centre, &wide));
            assert_eq!(moving.water.corner(), centre.round() - 20.0);
            moving.run(host, 1.0);
            fixed.run(host, 1.0);
        }
        let fixed = fixed.cells(host);
        for cell in moving.cells(host) {
            assert!((cell.ground - bowl(cell.point)).abs() < 5e-3, "{cell:?}");
            assert!((cell.depth - nearest(&fixed, cell.point.x, cell.point.y).depth).abs() < 1e-3, "{cell:?}");
        }
        frame(host, |recorder| moving.water.recentre(recorder, DVec2::splat(1e6), &wide));
        assert_eq!(moving.volume(host), 0.0);
    });
}

#[test]
fn tiles_that_sleep_change_nothing() {
    with_host(|host| {
        // The second has more tiles than groups. A trace of rain keeps every tile awake.
        for (size, seconds) in [([90, 70], 9.0), ([2048, 520], 0.15)] {
            let [sleeping, awake] = [0.0, 1e-9].map(|rain| {
                let settings = ShallowSettings { drying: 0.1, ..tank([0.0; 2], size, 1.0, 2.0) };
                let end = settings.bounds.zw();
                let basin = Basin::new(host, &settings, |point| 0.01 * (point.x + point.y));
                let mut basin = basin.filled(host, [end - 16.0, end], 0.01 * end.element_sum() + 1.0);
                basin.sources.rain = rain;
                basin.run(host, seconds);
                basin.depths(host)
            });
            assert!(sleeping == awake && sleeping.iter().filter(|&&depth| depth > 0.0).count() > 280);
        }
    });
}

#[test]
fn the_cpu_s_copy_agrees_with_the_maps_and_bakes_a_flow_map() {
    with_host(|host| {
        let (mut basin, mut shallows) = (flood(host), Shallows::default());
        assert!(basin.water.copy_shallows(&mut shallows).is_err() && shallows.at(DVec2::ZERO).is_none());
        basin.water.read_back(true).unwrap();
        basin.run(host, 0.0);
        basin.water.copy_shallows(&mut shallows).unwrap();
        assert!(shallows.at(DVec2::ONE).is_none() && shallows.flow_map().is_err());
        basin.run(host, 1.5);
        (0..host.gpu().frames_in_flight()).for_each(|_| frame(host, |_| Ok(())));
        basin.water.copy_shallows(&mut shallows).unwrap();
        assert_eq!((shallows.time(), shallows.bounds()), (Some(1.5), basin.water.bounds()));

        let (cells, baked) = (basin.cells(host), shallows.flow_map().unwrap());
        assert!(cells.iter().any(|cell| cell.depth == 0.0) && cells.iter().any(|cell| cell.foam > 0.2));
        for cell in &cells {
            assert_eq!(shallows.at(cell.point).is_some(), cell.depth > 0.0, "{cell:?}");
            let Some(point) = shallows.at(cell.point) else { continue };
            assert!((point.height - cell.height).abs() < 1e-5 && (f64::from(point.depth) - cell.depth).abs() < 3e-3);
            assert!(point.velocity.distance(cell.velocity) < 0.01 && (point.foam - cell.foam).abs() < 2e-3);
            assert!(point.slope.distance(cell.slope) < 3e-3, "{point:?} {cell:?}");
            let flow = baked.at(cell.point).unwrap();
            assert!((flow.height - point.height).abs() < 1e-5 && flow.velocity == point.velocity);
        }
        assert!([DVec2::NEG_ONE, DVec2::NAN].iter().all(|&point| shallows.at(point).is_none()));
    });
}

#[test]
fn after_a_reset_it_runs_as_a_new_one_does() {
    with_host(|host| {
        let settings = ShallowSettings { edges: Edges::Open, ..tank([0.0; 2], [40, 20], 1.0, 2.0) };
        let [mut new, mut used] = [(); 2].map(|()| Basin::new(host, &settings, uneven));
        used = used.filled(host, before_x(30.0), 1.5);
        used.sources.rain = 77.0;
        used.water.read_back(true).unwrap();
        used.run(host, 2.0);
        frame(host, |recorder| used.water.reset(recorder));
        let mut shallows = tidewater::sea::Shallows::default();
        used.water.copy_shallows(&mut shallows).unwrap();
        assert!(shallows.time().is_none() && used.volume(host) == 0.0);

        let [new, used] = [&mut new, &mut used].map(|basin| {
            basin.sources = Sources { level_outside: Some(-0.3), ..Sources::default() };
            basin.time = 5.0;
            frame(host, |recorder| basin.water.fill(recorder, before_x(9.0), 1.0));
            basin.run(host, 1.0);
            let cells = basin.cells(host);
            // The mark is that of the last fill, and not of the one before the reset.
            let mark = colours(host, basin.water.maps(), ShallowWater::READY)[2 * cells.len()].w;
            assert_within(basin.water.level() + f64::from(mark), 1.1, 0.1);
            cells
        });
        assert!(new == used);
    });
}
