//! Quality levels: what each keeps of the picture, and of the queries.

use glam::{DVec2, DVec3, Vec3, Vec4};
use tidewater::{
    effects::{
        water::{Budget, Quality},
        waves::Waves,
    },
    sample::content::Waters,
    scene::file::{self, BuiltIn},
    sea::{Queries, Resolution, SeaState},
};

use super::rig::{Rig, Shot, difference, floor, mean, wind};
use crate::{command::CHEAP, harness::with_host};

const RED: Vec3 = Vec3::new(5.0, 0.0, 0.0);

/// Odd in both sizes, so that the last blocks are cut.
fn shot(height: f64, dive: f32) -> Shot {
    Shot::perspective([95, 55], DVec3::new(0.0, height, 0.0), Vec3::new(0.0, -dive, -1.0), 50.0)
}

#[test]
fn at_half_size_a_net_before_the_water_keeps_every_pixel_and_every_gap() {
    let (shot, bed) = (shot(4.0, 0.8), floor(-3.0, Vec3::splat(0.5)));
    // Slanted threads and gaps of one to two pixels.
    let is_thread = |direction: DVec3| (70.0 * direction.x + 23.0 * direction.y).rem_euclid(2.0) < 1.0;
    let net = |start, direction| if is_thread(direction) { Some((1.0, RED)) } else { bed(start, direction) };
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(4.0));
        rig.settings.quality = Quality::Low;
        let (open, netted) = (rig.draw(host, &shot, &bed), rig.draw(host, &shot, &net));
        let mut gaps = Vec::new();
        for (pixel, colour) in netted.iter().enumerate() {
            if is_thread(shot.ray(pixel).1) {
                assert_eq!(*colour, RED.extend(1.0), "a thread at {pixel}");
            } else {
                // Water takes the bed's red first, and would gain the net's.
                assert!(colour.x < 0.3, "a gap at {pixel} is {colour}");
                gaps.push(colour.distance(open[pixel]));
            }
        }
        assert!(gaps.len() > 2000 && mean(gaps) < 0.02);
    });
}

#[test]
fn at_half_size_the_water_ends_where_a_beach_leaves_it_and_at_the_horizon() {
    let shot = shot(3.0, 0.3);
    // The ground rises through the sea's level along a slanted line, up to a plateau that hides no sky.
    let normal = DVec3::new(-0.2, 1.0, 0.1);
    let beach = |start: DVec3, direction: DVec3| {
        let distance = (-1.0 - start.dot(normal)) / direction.dot(normal);
        (distance > 0.0 && (start + distance * direction).y < 1.0).then_some((distance, RED))
    };
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        let high = rig.draw(host, &shot, &beach);
        rig.settings.quality = Quality::Low;
        let low = rig.draw(host, &shot, &beach);
        let is_land = |colour: &Vec4| *colour == RED.extend(1.0);
        assert!((300..4000).contains(&high.iter().filter(|colour| is_land(colour)).count()));
        let moved = high.iter().zip(&low).filter(|(high, low)| is_land(high) != is_land(low)).count();
        assert!(moved <= 4, "{moved} pixels changed sides");
        for (pixel, colour) in low.iter().enumerate() {
            // A pixel is a sixtieth of a radian.
            assert!(shot.ray(pixel).1.y < 0.025 || *colour == high[pixel], "the sky at {pixel} is {colour}");
        }
    });
}

#[test]
fn every_level_shows_the_same_sea_from_above_and_from_below() {
    let bed = floor(-4.0, Vec3::new(0.8, 0.6, 0.4));
    with_host(|host| {
        let mut rig = Rig::new(host, &SeaState { resolution: Resolution::R256, ..wind(6.0) });
        let shots = [shot(4.0, 0.4), shot(-2.0, -0.2)];
        let high = shots.map(|shot| rig.draw(host, &shot, &bed));
        // Every part that is overridden leaves nothing to the level.
        let overridden = (Quality::Low, Budget::default().at(Quality::High));
        (rig.settings.quality, rig.settings.budget) = overridden;
        assert!(rig.draw(host, &shots[0], &bed) == high[0]);

        let [low, medium, ultra] = [Quality::Low, Quality::Medium, Quality::Ultra].map(|quality| {
            (rig.settings.quality, rig.settings.budget) = (quality, Budget::default());
            let resolution = rig.settings.wave_resolution(Resolution::R256);
            assert_eq!(resolution == Resolution::R128, quality == Quality::Low);
            rig.waves = Waves::new(host.gpu(), resolution).unwrap();
            rig.simulate(host, 0.0);
            [0, 1].map(|view| difference(&rig.draw(host, &shots[view], &bed), &high[view]))
        });
        println!("{low:?} {medium:?} {ultra:?}");
        assert!([low, medium, ultra].as_flattened().iter().all(|gap| (1e-6..0.05).contains(gap)));

        // Ultra has left larger images behind, whose coordinates a sampler may round otherwise.
        (rig.settings.quality, rig.settings.budget) = overridden;
        let gap = difference(&rig.draw(host, &shots[0], &bed), &high[0]);
        assert!(gap < 1e-4, "{gap}");
    });
}

#[test]
fn queries_give_the_same_answers_at_every_level() {
    let [low, rest @ ..] = ["low", "medium", "high", "ultra"].map(|level| {
        let mut scene = BuiltIn::ALL.iter().find(|scene| scene.name == "island").unwrap().scene().unwrap();
        let level = format!("water.quality={level}");
        for assignment in CHEAP.iter().copied().chain(["sea.resolution=256", &level]) {
            file::set(&mut scene, assignment).unwrap();
        }
        let (waters, mut queries) = (Waters::of(&scene).unwrap(), Queries::default());
        let surface = waters.surface(&mut queries, 7.0).unwrap();
        (0..100).map(|step| surface.water(DVec2::new(5.0, 3.0) * f64::from(step))).collect::<Vec<_>>()
    });
    assert!(low.iter().flatten().count() > 50 && rest.iter().all(|answers| *answers == low));
}
