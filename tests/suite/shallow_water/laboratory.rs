//! Exact solutions and laboratory measurements.

use std::f64::consts::TAU;

use tidewater::effects::shallow_water::Spring;

use super::*;
use crate::harness::with_host;

/// Where a function changes sign between two values.
fn root([mut from, mut to]: [f64; 2], function: impl Fn(f64) -> f64) -> f64 {
    assert!(function(from) * function(to) < 0.0);
    for _ in 0..50 {
        let middle = 0.5 * (from + to);
        *if function(middle) * function(from) > 0.0 { &mut from } else { &mut to } = middle;
    }
    from
}

#[test]
fn still_water_over_a_partly_dry_bed_stays_still() {
    with_host(|host| {
        let mut basin = Basin::new(host, &tank([0.0; 2], [20, 13], 2.0, 1.6), uneven).filled(host, EVERYWHERE, 0.0);
        basin.run(host, 600.0);
        let cells = basin.cells(host);
        let wet = cells.iter().filter(|cell| cell.depth > 0.0).count();
        assert!(wet > cells.len() / 2 && wet < cells.len() - 20);
        assert_within(greatest(&cells, |cell| cell.velocity.length().into()), 0.0, 1e-3);
        assert!(cells.iter().all(|cell| cell.foam == 0.0 && (cell.depth == 0.0 || cell.height.abs() < 1e-4)));
    });
}

#[test]
fn a_closed_basin_keeps_its_volume() {
    with_host(|host| {
        let mut basin = Basin::new(host, &tank([0.0; 2], [20, 20], 2.0, 2.0), uneven).filled(host, before_x(12.0), 1.5);
        let volume = basin.volume(host);
        basin.run(host, 600.0);
        assert!(basin.cells(host).iter().any(|cell| cell.point.x > 34.0 && cell.depth > 0.1));
        assert_within(basin.volume(host) / volume, 1.0, 1e-4);
    });
}

#[test]
fn a_dam_breaks_onto_a_dry_bed_as_ritter_found_along_either_axis() {
    with_host(|host| {
        for turn in [|point| point, |point: DVec2| DVec2::new(point.y, point.x)] {
            let (corner, size) = (turn(DVec2::new(-64.0, 0.0)), turn(DVec2::new(512.0, 1.0)).as_uvec2());
            let basin = Basin::new(host, &tank(corner.into(), size.into(), 0.25, 1.7), |_| 0.0);
            let mut basin = basin.filled(host, before_x(0.0).map(turn), 1.7);
            basin.run(host, 6.0);
            let cells: Vec<_> =
                basin.cells(host).iter().map(|cell| Cell { point: turn(cell.point), ..*cell }).collect();
            assert_within(error_from_ritter(&cells, 1.7, 6.0), 0.0, 0.01);
            let at_dam = turn(nearest(&cells, 0.0, 0.0).velocity.as_dvec2());
            assert_within(at_dam.x, 2.0 / 3.0 * (G * 1.7).sqrt(), 0.1);
        }
    });
}

#[test]
fn a_dam_breaks_onto_a_wet_bed_as_stoker_found_and_the_bore_is_white() {
    let (behind, ahead, time) = (1.0, 0.2, 6.0);
    let waves = (G * behind).sqrt();
    let speed_at = |depth: f64| 2.0 * (waves - (G * depth).sqrt());
    let jump = |depth: f64| (depth - ahead) * (0.5 * G * (depth + ahead) / (depth * ahead)).sqrt();
    let middle = root([ahead, behind], |depth| speed_at(depth) - jump(depth));
    let bore = time * middle * speed_at(middle) / (middle - ahead);
    let fan = |x: f64| ((2.0 * waves - x / time).powi(2) / (9.0 * G)).clamp(middle, behind);
    with_host(|host| {
        let basin = Basin::new(host, &tank([-25.0, 0.0], [200, 1], 0.25, 1.0), |_| 0.0);
        let mut basin = basin.filled(host, EVERYWHERE, ahead).filled(host, before_x(0.0), behind);
        basin.run(host, time);
        let cells = basin.cells(host);
        let error = |cell: &Cell| (cell.depth - if cell.point.x < bore { fan(cell.point.x) } else { ahead }).abs();
        assert_within(cells.iter().map(error).sum::<f64>() / 200.0, 0.0, 0.01 * behind);
        assert_within(cells.iter().rfind(|cell| cell.depth > 0.5 * (middle + ahead)).unwrap().point.x, bore, 0.5);

        // Foam is born at the bore, and then goes with the water and fades.
        let foam = |x: f64| nearest(&cells, x, 0.0).foam;
        assert!(foam(bore - 1.0) > 0.5 && foam(bore + 2.0) == 0.0, "{} {}", foam(bore - 1.0), foam(bore + 2.0));
        let since_bore = |x: f64| (bore - x) / (bore / time - speed_at(middle));
        let faded = ((since_bore(bore - 1.5) - since_bore(bore - 4.0)) / 3.0).exp();
        assert_within((foam(bore - 4.0) / foam(bore - 1.5)).into(), faded, 0.08);
        assert!(foam(0.5 * speed_at(middle) * time) < 0.01);
    });
}

#[test]
fn a_jump_stands_behind_a_bump() {
    let (discharge, downstream, cell): (f64, f64, f64) = (0.18, 0.33, 0.1);
    let bump = |x: f64| (0.2 - 0.05 * (x - 10.0).powi(2)).max(0.0);
    let critical = (discharge * discharge / G).cbrt();
    let head = |depth: f64| depth + discharge * discharge / (2.0 * G * depth * depth);
    let force = |depth: f64| discharge * discharge / depth + 0.5 * G * depth * depth;
    let fast = |x| root([0.01, critical], |depth| head(depth) + bump(x) - head(critical) - 0.2);
    let slow = |x| root([critical, 1.0], |depth| head(depth) + bump(x) - head(downstream));
    let jump = root([11.4, 12.0], |x| force(fast(x)) - force(slow(x)));
    with_host(|host| {
        let settings = ShallowSettings { edges: Edges::Open, ..tank([6.8, -0.15], [80, 3], cell, 0.42) };
        let channel = |point: DVec2| if point.y.abs() > 0.05 || point.x < 6.9 { 1.0 } else { bump(point.x) };
        let mut basin = Basin::new(host, &settings, channel).filled(host, EVERYWHERE, downstream);
        let position = DVec2::new(6.95, 0.0);
        basin.sources.springs.push(Spring { position, radius: 0.0, discharge: (discharge * cell) as f32 });
        // Still water of this depth has the Riemann invariant of the flow that is to leave.
        basin.sources.level_outside = Some(((G * downstream).sqrt() - 0.5 * discharge / downstream).powi(2) / G);
        basin.run(host, 40.0);
        let cells = &basin.cells(host)[80..160];
        let last_fast = cells.iter().rfind(|cell| cell.depth < 0.5 * (fast(jump) + slow(jump))).unwrap();
        assert_within(last_fast.point.x + 0.5 * cell, jump, 2.0 * cell);
        assert_within(nearest(cells, 14.0, 0.0).depth, downstream, 0.005);
        assert_within(head(nearest(cells, 7.5, 0.0).depth), head(critical) + 0.2, 0.01);
    });
}

#[test]
fn water_rocks_in_thacker_s_bowl_at_its_period() {
    let period = TAU / G.sqrt();
    with_host(|host| {
        let basin = Basin::new(host, &tank([-2.0, 0.0], [200, 1], 0.02, 0.5), |point| 0.5 * (point.x * point.x - 1.0));
        let mut basin = basin.shaped(host, |point| -0.5 * point.x - 0.125, |_| 0.0);
        // The water's middle should cross that of the bowl at this time, and its speed gives how late it is.
        let mut middle_after = |periods: f64| {
            basin.run(host, periods * period);
            let cells = basin.cells(host);
            let sum = |value: fn(&Cell) -> f64| cells.iter().map(|cell| cell.depth * value(cell)).sum::<f64>();
            [sum(|cell| cell.point.x), sum(|cell| cell.velocity.x.into())].map(|moment| moment / sum(|_| 1.0))
        };
        let [place, speed] = middle_after(2.25);
        assert_within(speed, 0.5 * TAU / period, 0.15);
        assert_within(-place / speed / (2.25 * period), 0.0, 0.01);
    });
}

/// Over still water at a level of 0, with its crest at x = `crest` and travelling towards -x.
fn with_solitary_wave(basin: Basin, host: &mut Host, depth: f64, share: f64, crest: f64) -> Basin {
    let rise = |point: DVec2| share * depth / ((0.75 * share).sqrt() * (point.x - crest) / depth).cosh().powi(2);
    basin.shaped(host, rise, |point| -(G / depth).sqrt() * rise(point))
}

/// The height of the line between the last cell that has been wet and the first that has not.
fn tide_mark(cells: &[Cell], rise_a_cell: f64, is_counted: impl Fn(DVec2) -> bool) -> f64 {
    greatest(cells, |cell| if cell.wetness > 0.0 && is_counted(cell.point) { cell.ground } else { f64::MIN })
        + 0.5 * rise_a_cell
}

#[test]
#[ignore = "it takes a minute or more without a GPU"]
fn a_solitary_wave_runs_up_a_beach() {
    let (depth, share, cell): (f64, f64, f64) = (10.0, 0.019, 0.3);
    with_host(|host| {
        let settings = ShallowSettings { drying: 600.0, ..tank([-21.0, 0.0], [2048, 1], cell, 5.0) };
        let basin = Basin::new(host, &settings, |point| (-point.x / 19.85).max(-depth));
        let crest = depth * (19.85 + 20f64.sqrt().acosh() / (0.75 * share).sqrt());
        let mut basin = with_solitary_wave(basin, host, depth, share, crest);
        basin.run(host, 58.0 * (depth / G).sqrt());
        assert_within(tide_mark(&basin.cells(host), cell / 19.85, |_| true) / depth, 0.0909, 0.05 * 0.0909);
    });
}

/// A cell rises by 2 cm. Finer ones put the front at 9 to 10 cm, as the equations lack the dispersion that holds it back.
#[test]
fn a_solitary_wave_wraps_round_a_conical_island() {
    let (depth, cell) = (0.32, 0.08);
    with_host(|host| {
        // The wall at z = 0 mirrors the other half. The island was of smooth concrete.
        let settings = ShallowSettings { friction: 0.013, ..tank([-4.8, 0.0], [190, 70], cell, 0.2) };
        let basin = Basin::new(host, &settings, |point| (3.6 - point.length().max(1.1)).max(0.0) / 4.0 - depth);
        let mut basin = with_solitary_wave(basin, host, depth, 0.096, 7.0);
        basin.run(host, 7.5);
        let cells = basin.cells(host);
        for (side, measured) in [(1.0, 0.0735), (-1.0, 0.0861)] {
            let run_up = tide_mark(&cells, cell / 4.0, |point| point.y < cell && point.x * side > 0.0);
            assert_within(run_up, measured, 0.2 * measured);
        }
    });
}

#[test]
fn a_sheet_runs_down_a_slope_at_manning_s_depth() {
    let (friction, slope, discharge): (f32, f64, f64) = (0.03, 0.01, 0.1);
    with_host(|host| {
        let settings = ShallowSettings { friction, edges: Edges::Open, ..tank([0.0, -1.5], [64, 3], 1.0, 0.4) };
        let channel = |point: DVec2| if point.y.abs() > 0.5 || point.x < 1.0 { 2.0 } else { -slope * point.x };
        let mut basin = Basin::new(host, &settings, channel);
        basin.sources.springs.push(Spring { position: DVec2::new(1.5, 0.0), radius: 0.0, discharge: discharge as f32 });
        basin.run(host, 150.0);
        let (cell, depth) =
            (nearest(&basin.cells(host), 35.0, 0.0), (discharge * f64::from(friction) / slope.sqrt()).powf(0.6));
        assert_within(cell.depth, depth, 0.01 * depth);
        assert_within(cell.velocity.x.into(), discharge / depth, 0.01);
        assert_within(cell.slope.x.into(), -slope, 2e-4);
    });
}

#[test]
fn a_flood_far_too_deep_comes_to_rest_below_stairs_and_cliffs() {
    with_host(|host| {
        let settings = ShallowSettings { friction: 0.1, ..tank([0.0; 2], [30, 14], 0.5, 1.0) };
        let stairs = |point: DVec2| {
            let pillar = if point.distance(DVec2::new(11.0, 3.0)) < 1.0 { 30.0 } else { 0.0 };
            if point.x < 7.0 { 20.0 - 0.8 * (point.x + 0.3 * point.y).floor() } else { pillar }
        };
        let mut basin = Basin::new(host, &settings, stairs).filled(host, before_x(4.0), 28.0);
        let volume = basin.volume(host);
        basin.run(host, 3.0);
        assert!(greatest(&basin.cells(host), |cell| cell.foam.into()) > 0.9);
        basin.run(host, 150.0);
        assert_within(basin.volume(host) / volume, 1.0, 1e-4);
        let pool: Vec<_> = basin.cells(host).into_iter().filter(|cell| cell.ground < 1.0).collect();
        let level = volume / (0.25 * pool.len() as f64);
        assert!(level > 4.0);
        assert_within(greatest(&pool, |cell| (cell.height - level).abs()), 0.0, 0.1);
    });
}
