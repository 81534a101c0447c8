//! A streamed shore, the weather and the tide at it, and a player who joins late.

use std::{f64::consts::TAU, sync::LazyLock};

use glam::{DVec2, DVec3, IVec2, UVec2, Vec3Swizzles};
use tidewater::sea::{
    Breaker, DepthMap, GerstnerWave, Queries, Resolution, Sea, SeaState, ShoreTile, Surf, Swell, dispersion,
};

use crate::{
    harness::with_host,
    robustness::device::{watch, with_watched},
    water::{
        contract::ALLOCATIONS,
        rig::{Rig, Shot},
    },
};

const ALWAYS: f64 = f64::NEG_INFINITY;
const MONTH: f64 = 30.0 * 86_400.0;
/// Where four tiles meet in 2 m of water, over 1,000 km from the origin.
const CORNER_TILE: IVec2 = IVec2::new(4000, -4000);
const CORNER: DVec2 = DVec2::new(4000.0 * 256.0, -4000.0 * 256.0);

/// A beach that rises along +X, with bays and a bar.
fn ground(point: DVec2) -> f64 {
    let DVec2 { x, y: z } = point - CORNER;
    -2.0 + 0.03 * x + 0.6 * (0.02 * z).sin() + 1.5 * (-((x + 60.0) / 15.0).powi(2)).exp()
}

/// The four round the corner, made on other threads.
static TILES: LazyLock<[ShoreTile; 4]> = LazyLock::new(|| {
    let indices = [IVec2::NEG_ONE, IVec2::NEG_Y, IVec2::NEG_X, IVec2::ZERO].map(|step| CORNER_TILE + step);
    let workers = indices.map(|index| std::thread::spawn(move || ShoreTile::new(&Surf::default(), index, ground)));
    workers.map(|worker| worker.join().unwrap().unwrap())
});

fn swell(period: f32, direction: f32) -> SeaState {
    let swells = vec![Swell { height: 1.5, period, direction, ..Default::default() }];
    SeaState { wind_speed: 0.0, swells, resolution: Resolution::R128, ..Default::default() }
}

fn streamed(state: &SeaState, tiles: &[ShoreTile]) -> Sea {
    let mut sea = Sea::new(state).unwrap();
    sea.stream_shore(&Surf { tiles: 8, ..Default::default() }).unwrap();
    tiles.iter().for_each(|tile| sea.add_shore_tile(tile.clone(), ALWAYS).unwrap());
    sea
}

fn scatter(centre: DVec2, reach: f64) -> Vec<DVec2> {
    let mut random = fastrand::Rng::with_seed(7);
    (0..400).map(|_| centre + reach * (2.0 * DVec2::new(random.f64(), random.f64()) - 1.0)).collect()
}

fn heights(sea: &Sea, time: f64, points: &[DVec2]) -> Vec<f64> {
    let mut heights = vec![0.0; points.len()];
    Queries::default().surface(sea, time).unwrap().heights(points, &mut heights);
    heights
}

fn widest_gap(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| (one - other).abs()).max_by(f64::total_cmp).unwrap()
}

fn gap([one, other]: [&Sea; 2], time: f64, points: &[DVec2]) -> f64 {
    widest_gap(&heights(one, time, points), &heights(other, time, points))
}

#[test]
fn tiles_meet_with_no_seam_even_where_one_is_missing() {
    for (tiles, direction) in [(&TILES[..], 0.0), (&TILES[..], 130.0), (&TILES[..3], -50.0)] {
        let sea = streamed(&swell(9.0, direction), tiles);
        for across in [DVec2::X, DVec2::Y] {
            let line = (-300..300).map(|step| CORNER + f64::from(step) * across.perp());
            let [before, after] = [-1e-4, 1e-4]
                .map(|side| heights(&sea, MONTH, &Vec::from_iter(line.clone().map(|at| at + side * across))));
            assert!(widest_gap(&before, &after) < 1e-3, "{} m at {direction}°", widest_gap(&before, &after));
        }
    }
}

#[test]
fn machines_agree_wherever_both_have_the_tiles_and_a_tile_reads_only_its_apron() {
    let surf = Surf::default();
    let (index, middle) = (CORNER_TILE + IVec2::NEG_ONE, CORNER - 128.0);
    let is_known = |point: DVec2| (point - middle).abs().max_element() <= 0.5 * surf.tile_size() + surf.apron();
    let alone = ShoreTile::new(&surf, index, |point| if is_known(point) { ground(point) } else { f64::NAN }).unwrap();
    let (state, points) = (swell(9.0, 20.0), scatter(middle, 107.0));
    let server = streamed(&state, &*TILES);
    assert_eq!(gap([&server, &streamed(&state, &[alone])], MONTH, &points), 0.0);
    assert!(gap([&server, &streamed(&state, &[])], MONTH, &points) > 0.5);
}

#[test]
fn a_tile_fades_in_and_out_and_turns_back_with_no_pop() {
    let (state, points, tile) = (swell(9.0, 0.0), scatter(CORNER, 100.0), &TILES[3]);
    let (with, without) = (streamed(&state, &*TILES), streamed(&state, &TILES[..3]));
    let mut sea = without.clone();
    for (time, adds) in [(10.0, true), (11.0, false), (11.5, true), (20.0, false), (20.5, true), (21.0, false)] {
        let before = sea.clone();
        if adds { sea.add_shore_tile(tile.clone(), time) } else { sea.drop_shore_tile(tile.index(), time) }.unwrap();
        // Over one frame, the edit changes a small part of what it will.
        assert!(gap([&before, &sea], time, &points) < 1e-4 && gap([&before, &sea], time + 0.016, &points) < 0.06);
        assert_eq!(gap([if adds { &with } else { &without }, &sea], time + Sea::SHORE_FADE, &points), 0.0);
        assert_eq!(sea.shore_tiles().count(), 3 + usize::from(adds));
    }
    assert!(gap([&with, &without], 12.0, &points) > 0.5);
}

#[test]
fn the_surf_takes_each_new_period_and_direction() {
    let (depth, surf) = (2.0, Surf { irregularity: 0.0, ..Default::default() });
    let mut sea = Sea::new(&swell(8.0, 0.0)).unwrap();
    sea.stream_shore(&surf).unwrap();
    let shelf = ShoreTile::new(&surf, IVec2::ZERO, |point| (0.4 * point.x).min(0.0) - depth);
    sea.add_shore_tile(shelf.unwrap(), ALWAYS).unwrap();
    for (period, direction) in [(5.0, 0.0), (12.0, 30.0), (8.0, -55.0), (16.0, 10.0)] {
        let mut state = swell(period, direction);
        state.swells[0].height = 0.05;
        sea.change(&state, 0.0, 10.0).unwrap();
        // The phase of the part of the height that has the swell's period.
        let points = [DVec2::ZERO, DVec2::X, DVec2::Y].map(|step| DVec2::splat(100.0) + 4.0 * step);
        let mut sums = [DVec2::ZERO; 3];
        for turn in (0..8).map(|step| f64::from(step) / 8.0) {
            let found = heights(&sea, 20.0 + turn * f64::from(period), &points);
            sums.iter_mut().zip(found).for_each(|(sum, height)| *sum += height * DVec2::from_angle(TAU * turn));
        }
        let vector = DVec2::new(sums[0].angle_to(sums[1]), sums[0].angle_to(sums[2])) / 4.0;
        let [deep, shallow] = [1e4, depth].map(|depth| dispersion::wavenumber(TAU / f64::from(period), depth));
        let along = deep * f64::from(direction).to_radians().sin();
        let expected = DVec2::new((shallow * shallow - along * along).sqrt(), along);
        assert!(vector.distance(expected) < 0.15 * shallow, "{period} s at {direction}°: {vector}, not {expected}");
    }
}

/// Weather that changes four times, each change interrupting the last, with a tide.
fn changes() -> [(SeaState, f64, f64); 4] {
    let gale = SeaState { wind_speed: 14.0, wind_direction: -40.0, level: -1.0, ..swell(9.0, 0.0) };
    let authored = SeaState { gerstner: vec![GerstnerWave::default()], level: 0.5, ..swell(6.0, 70.0) };
    let high_tide = SeaState { level: 1.5, ..swell(12.0, 35.0) };
    [(high_tide.clone(), 0.0, 20.0), (gale, 7.0, 20.0), (authored, 22.0, 20.0), (high_tide, 30.0, 15.0)]
        .map(|(state, start, duration)| (state, MONTH + start, duration))
}

#[test]
fn interrupted_changes_neither_jump_nor_sweep_the_surf_far_away_and_a_month_on() {
    let (mut sea, points) = (streamed(&swell(9.0, 0.0), &*TILES), scatter(CORNER, 100.0));
    for (state, start, duration) in changes() {
        let before = sea.clone();
        sea.change(&state, start, duration).unwrap();
        assert!(gap([&before, &sea], start, &points) < 1e-3);
        for time in (0..=8).map(|step| start + f64::from(step) / 8.0 * duration) {
            // The steepest part of a bore 2 m high rises at some 10 m/s. Swept crests would move by their whole height.
            let rise = widest_gap(&heights(&sea, time - 0.005, &points), &heights(&sea, time + 0.005, &points));
            assert!(rise < 0.15, "{rise} m in 10 ms, {} s in", time - MONTH);
        }
    }
}

#[test]
fn a_late_joiner_is_within_a_centimetre_from_the_state_or_a_snapshot() {
    let corners = [CORNER - 256.0, CORNER + 256.0];
    let map = DepthMap::from_heights(UVec2::splat(128), corners, 5.0, -30.0, ground);
    let from_map = |state: &SeaState| {
        let mut sea = Sea::new(state).unwrap();
        sea.set_shore(Some(&map), &Surf::default()).map(|()| sea).unwrap()
    };
    let points = scatter(CORNER, 100.0);
    for join in [&from_map as &dyn Fn(&SeaState) -> Sea, &|state| streamed(state, &*TILES)] {
        let mut server = join(&swell(9.0, 0.0));
        for (state, start, duration) in changes() {
            server.change(&state, start, duration).unwrap();
            let (mut player, snapshot) = (join(&state), server.snapshot());
            assert!(gap([&server, &player], start + duration, &points) < 0.01);
            assert!(gap([&server, &player], start + 1.0, &points) > 0.3);
            player.restore(&snapshot).unwrap();
            assert!(gap([&server, &player], start + 1.0, &points) < 1e-3 && snapshot.len() < 2048);
            assert_eq!(player.snapshot(), snapshot);
        }
    }
}

#[test]
fn a_snapshot_follows_a_slider_and_a_steady_change_and_leaves_the_player_s_resolution() {
    let wind = |wind_speed| SeaState { wind_speed, resolution: Resolution::R128, ..Default::default() };
    let (mut server, points) = (Sea::new(&wind(5.0)).unwrap(), scatter(DVec2::ZERO, 300.0));
    for step in 0..80_u8 {
        server.change(&wind(5.0 + 0.1 * f32::from(step)), step.into(), 20.0).unwrap();
    }
    let mut player = Sea::new(&wind(0.0)).unwrap();
    player.restore(&server.snapshot()).unwrap();
    assert!(gap([&server, &player], 81.0, &points) < 0.01);

    server.change_steadily([&wind(4.0), &wind(12.0)], 0.0, 8.0).unwrap();
    let mut player = Sea::new(&SeaState::default()).unwrap();
    player.restore(&server.snapshot()).unwrap();
    assert_eq!(
        (player.conditions(2.0).wind, player.state().resolution),
        (server.conditions(2.0).wind, Resolution::R256)
    );
}

#[test]
fn a_bad_snapshot_is_refused_by_its_cause_and_changes_nothing() {
    let (snapshot, mut sea) = (Sea::new(&swell(9.0, 0.0)).unwrap().snapshot(), Sea::new(&swell(5.0, 0.0)).unwrap());
    let untouched = sea.snapshot();
    let mut refusal = |bytes: &[u8]| sea.restore(bytes).unwrap_err().to_string();
    assert!(refusal(b"").contains("not a snapshot") && refusal(b"[sea]\nlevel = 1").contains("not a snapshot"));
    assert!(refusal(&[b"TWSEA\x02\x00", &snapshot[7..]].concat()).contains("version 2"));
    for index in (7..snapshot.len()).step_by(5) {
        let mut flipped = snapshot.clone();
        flipped[index] ^= 0x10;
        assert!(refusal(&flipped).contains("damaged") && refusal(&snapshot[..index]).contains("cut short"));
    }
    // Whole snapshots that no sea could have written.
    let forged = |from: &[u8], to: &[u8]| {
        let mut bytes = snapshot[..snapshot.len() - 4].to_vec();
        let start = bytes.windows(from.len()).position(|window| window == from).unwrap();
        bytes[start..start + to.len()].copy_from_slice(to);
        let hash = bytes.iter().fold(0x811c_9dc5_u32, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        [bytes, hash.to_le_bytes().into()].concat()
    };
    assert!(refusal(&forged(b"fetch", b"fatch")).contains("lacks, fatch"));
    assert!(refusal(&forged(b"fetch", &[&b"fetch"[..], &f32::NAN.to_le_bytes()].concat())).contains("fetch is NaN"));
    assert_eq!(sea.snapshot(), untouched);
}

#[test]
fn a_snapshot_of_version_1_opens() {
    let mut sea = Sea::new(&SeaState::default()).unwrap();
    sea.restore(include_bytes!("../fixtures/sea-snapshot-1.bin")).unwrap();
    assert_eq!(*sea.state(), SeaState { resolution: Resolution::R256, level: 2.0, ..swell(12.0, 35.0) });
    assert_eq!([100.0, 110.0, 120.0].map(|time| sea.level(time)), [0.0, 1.0, 2.0]);
}

#[test]
fn the_tide_walks_the_surf_up_the_beach() {
    let mut sea = streamed(&swell(9.0, 0.0), &*TILES);
    sea.change(&SeaState { level: 2.0, ..swell(9.0, 0.0) }, 100.0, 100.0).unwrap();
    let line: Vec<_> = (0..200).map(|x| CORNER + DVec2::new(x.into(), 0.0)).collect();
    for (time, level) in [(50.0, 0.0), (150.0, 1.0), (250.0, 2.0)] {
        let covered =
            |time| heights(&sea, time, &line).iter().zip(&line).rposition(|(&y, &at)| y > ground(at)).unwrap();
        let reaches: Vec<_> = (-4..=4).map(|step| covered(time + f64::from(step)) as f64).collect();
        let [least, most] = [f64::min, f64::max].map(|pick| reaches.iter().copied().reduce(pick).unwrap());
        let waterline = (level + 2.0) / 0.03;
        assert!(least > waterline - 8.0 && most < waterline + 25.0 && most > least + 5.0, "{reaches:?} at {level} m");
    }
}

#[test]
fn a_tile_s_memory_is_freed_once_it_has_gone() {
    let (mut sea, tile) = (streamed(&swell(9.0, 0.0), &[]), TILES[0].clone());
    for step in 0..50_u8 {
        let time = 4.0 * f64::from(step);
        sea.add_shore_tile(TILES[usize::from(step % 4)].clone(), time).unwrap();
        sea.drop_shore_tile(TILES[usize::from(step % 4)].index(), time + 1.0).unwrap();
    }
    sea.add_shore_tile(tile, 300.0).unwrap();
    assert_eq!(format!("{sea:?}").matches("ShoreTile").count(), 1);
}

#[test]
fn a_map_of_any_size_gives_finite_surf() {
    for reach in [0.01, 1e4, 1e7] {
        let corners = [DVec2::splat(-reach), DVec2::splat(reach)];
        let map = DepthMap::from_heights(UVec2::new(16, 3), corners, 5.0, -20.0, |point| point.x / reach);
        let mut sea = Sea::new(&swell(9.0, 0.0)).unwrap();
        sea.set_shore(Some(&map), &Surf::default()).unwrap();
        assert!(heights(&sea, 1.0, &scatter(DVec2::ZERO, reach)).iter().all(|height| height.abs() < 3.0), "{reach} m");
    }
}

#[test]
fn misuse_of_a_streamed_shore_is_refused() {
    let mut sea = Sea::new(&swell(9.0, 0.0)).unwrap();
    let refused = |result: tidewater::Result<()>, cause| assert!(result.unwrap_err().to_string().contains(cause));
    refused(sea.add_shore_tile(TILES[0].clone(), 0.0), "stream_shore");
    sea.stream_shore(&Surf { spacing: 3.0, ..Default::default() }).unwrap();
    refused(sea.add_shore_tile(TILES[0].clone(), 0.0), "another spacing");
    refused(sea.drop_shore_tile(IVec2::ZERO, f64::NAN), "the time must be");
    refused(ShoreTile::new(&Surf::default(), IVec2::MIN, ground).map(drop), "from the origin");
    refused(ShoreTile::new(&Surf::default(), IVec2::ZERO, |_| f64::NAN).map(drop), "is NaN");
}

#[test]
fn the_drawn_surface_is_within_three_centimetres_across_borders_in_a_tide_and_in_a_fade() {
    let mut sea = streamed(&SeaState { wind_speed: 6.0, ..swell(9.0, 0.0) }, &TILES[..3]);
    sea.change(&SeaState { wind_speed: 8.0, level: 1.5, ..swell(12.0, 35.0) }, MONTH, 20.0).unwrap();
    // These take the pages of the tiles by the corner, which then have to be searched for.
    for tile in &*TILES {
        let far = ShoreTile::new(&Surf::default(), tile.index() - 64 * IVec2::Y, |_| -1.0);
        sea.add_shore_tile(far.unwrap(), ALWAYS).unwrap();
    }
    with_host(|host| {
        let mut rig = Rig::new(host, sea.state());
        rig.sea = sea.clone();
        for time in [0.0, 7.0, 8.0, 14.0, 15.0, 25.0].map(|seconds| MONTH + seconds) {
            if time == MONTH + 7.0 {
                rig.sea.add_shore_tile(TILES[3].clone(), time).unwrap();
            } else if time == MONTH + 14.0 {
                rig.sea.drop_shore_tile(TILES[0].index(), time).unwrap();
            }
            rig.simulate(host, time);
            let shot = Shot::from_above([128, 128], DVec3::new(CORNER.x, 30.0, CORNER.y), 48.0);
            let mut drawn: Vec<_> = rig.surface(host, &shot).into_iter().map(Option::unwrap).collect();
            // From above, a lip hides the face that the queries know, and these pixels are too large for billows.
            let mut queries = Queries::default();
            let surface = queries.surface(&rig.sea, time).unwrap();
            let is_lip = |breaker: Breaker| breaker.tube_length > 0.0 && breaker.ahead.abs() < 1.5 * breaker.height;
            drawn.retain(|point| !surface.breaker(point.xz()).is_some_and(is_lip));
            drawn.retain(|point| surface.water(point.xz()).is_none_or(|water| water.breaking < 0.2));
            assert!(drawn.len() > 128 * 128 / 3);
            let found = heights(&rig.sea, time, &Vec::from_iter(drawn.iter().map(|point| point.xz())));
            let squares: f64 = drawn.iter().zip(found).map(|(point, height)| (point.y - height).powi(2)).sum();
            let error = (squares / drawn.len() as f64).sqrt();
            println!("{error} m, {} s in", time - MONTH);
            assert!(error < 0.03, "{error} m, {} s in", time - MONTH);
        }
    });
}

#[test]
fn streaming_makes_no_vulkan_object_and_no_allocation_in_a_frame() {
    with_host(|host| {
        with_watched(host, |device| {
            let mut sea = streamed(&swell(9.0, 0.0), &[]);
            let mut waves = tidewater::effects::waves::Waves::new(&device.gpu, Resolution::R128).unwrap();
            let costs = (0..40_u8).map(|frame| {
                let (tiles, time) = (&*TILES, 0.25 * f64::from(frame));
                device.frame(|recorder| {
                    let before = (watch(|watch| watch.made), ALLOCATIONS.get());
                    for tile in tiles {
                        match frame % 16 {
                            2 => sea.add_shore_tile(tile.clone(), time).unwrap(),
                            7 => sea.drop_shore_tile(tile.index(), time).unwrap(),
                            _ => {}
                        }
                    }
                    waves.record(recorder, &sea, time).unwrap();
                    (watch(|watch| watch.made) - before.0, ALLOCATIONS.get() - before.1)
                })
            });
            let costs: Vec<_> = costs.collect();
            assert!(costs[0].0 > 0 && costs[1..].iter().all(|&cost| cost == (0, 0)), "{costs:?}");
        });
    });
}
