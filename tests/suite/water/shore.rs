//! Waves in the shallows, measured from the drawn surface.

use glam::{DVec2, DVec3, UVec2, Vec3};
use tidewater::{
    effects::water::WaterShow,
    sample::device::Host,
    sea::{DepthMap, Sea, SeaState, Surf, Swell},
};

use super::rig::{Rig, Shot, assert_near, mean, wind};
use crate::harness::with_host;

/// Regular 8 s waves over ground of this height, on a map 1,200 m square.
fn surf_over(host: &mut Host, swell: Swell, ground: impl Fn(DVec2) -> f64) -> Rig {
    let mut rig = Rig::new(host, &SeaState { swells: vec![Swell { period: 8.0, ..swell }], ..wind(0.0) });
    set_ground(host, &mut rig, ground);
    rig
}

fn set_ground(host: &mut Host, rig: &mut Rig, ground: impl Fn(DVec2) -> f64) {
    let map =
        DepthMap::from_heights(UVec2::splat(300), [DVec2::splat(-600.0), DVec2::splat(600.0)], 5.0, -100.0, ground);
    rig.sea.set_shore(Some(&map), &Surf { irregularity: 0.0, ..Default::default() }).unwrap();
    rig.simulate(host, 0.0);
}

/// Deep water, a slope, and then a level shelf from x = 0 on.
fn shelf(depth: f64) -> impl Fn(DVec2) -> f64 {
    move |point| (0.4 * point.x).min(0.0) - depth
}

/// The heights along 200 m of the shelf, every half metre.
fn profile(host: &mut Host, rig: &mut Rig, z: f64) -> Vec<f32> {
    let surface = rig.surface(host, &Shot::from_above([400, 1], DVec3::new(150.0, 30.0, z), 200.0));
    surface.into_iter().map(|point| point.unwrap().y as f32).collect()
}

fn trough_to_crest(heights: &[f32]) -> f32 {
    heights.iter().copied().fold(f32::MIN, f32::max) - heights.iter().copied().fold(f32::MAX, f32::min)
}

/// Where a profile rises through zero, in metres along it.
fn up_crossings(heights: &[f32]) -> Vec<f32> {
    let pairs = heights.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    pairs.map(|(index, pair)| 0.5 * (index as f32 + pair[0] / (pair[0] - pair[1]))).collect()
}

#[test]
fn waves_shorten_and_grow_over_a_shelf() {
    with_host(|host| {
        for (depth, wavelength, shoaling) in [(2.0, Some(34.7), 1.226), (1.0, None, 1.435)] {
            let mut rig = surf_over(host, Swell { height: 0.1, ..Default::default() }, shelf(depth));
            let heights = profile(host, &mut rig, 0.0);
            // A regular wave with a sea's energy is Hs / √2 high.
            assert_near(trough_to_crest(&heights), shoaling * 0.1 / 2_f32.sqrt(), 0.02);
            if let Some(wavelength) = wavelength {
                let crossings = up_crossings(&heights);
                assert_near((crossings[4] - crossings[0]) / 4.0, wavelength, 0.01);
            }
        }
    });
}

#[test]
fn surf_keeps_its_period_in_a_short_loop() {
    with_host(|host| {
        let mut rig = surf_over(host, Swell { height: 0.1, ..Default::default() }, shelf(2.0));
        let long = profile(host, &mut rig, 0.0);
        rig.sea = Sea::new(&SeaState { loop_period: 16.0, ..rig.sea.state().clone() }).unwrap();
        set_ground(host, &mut rig, shelf(2.0));
        assert_eq!(up_crossings(&profile(host, &mut rig, 0.0)).len(), up_crossings(&long).len());
    });
}

#[test]
fn waves_break_at_0_78_of_the_depth_and_leave_foam() {
    with_host(|host| {
        let mut foam = Vec::new();
        for height in [0.3, 4.0] {
            let mut rig = surf_over(host, Swell { height, ..Default::default() }, shelf(3.0));
            if height > 3.0 {
                // Along a crest, its billows average out.
                let surface = rig.surface(host, &Shot::from_above([400, 64], DVec3::new(150.0, 30.0, 0.0), 200.0));
                let along =
                    |column| mean(surface.iter().skip(column).step_by(400).map(|point| point.unwrap().y as f32));
                assert_near(trough_to_crest(&Vec::from_iter((0..400).map(along))), 0.78 * 3.0, 0.04);
            }
            rig.show = WaterShow::Foam;
            let shot = Shot::from_above([200, 16], DVec3::new(150.0, 30.0, 0.0), 200.0);
            foam.push(mean(rig.draw(host, &shot, super::rig::EMPTY).iter().map(|texel| texel.x)));
        }
        assert!(foam[0] == 0.0 && foam[1] > 0.1, "{foam:?}");
    });
}

#[test]
fn crests_turn_towards_the_beach_by_snell_s_law() {
    with_host(|host| {
        let mut rig = surf_over(host, Swell { height: 0.1, direction: 40.0, ..Default::default() }, shelf(2.0));
        let [here, along] = [0.0, 20.0].map(|z| up_crossings(&profile(host, &mut rig, z)));
        let lead = along.iter().map(|along| here[2] - along).filter(|&lead| lead >= 0.0).fold(f32::MAX, f32::min);
        assert_near((lead / 20.0).atan().sin(), 40_f32.to_radians().sin() * 34.7 / 99.9, 0.05);
    });
}

#[test]
fn an_island_shelters_its_lee() {
    with_host(|host| {
        let mut rig = surf_over(host, Swell::default(), |point| (150.0 - point.length()).min(10.0));
        let [windward, lee] = [-230.0, 230.0].map(|x| {
            let surface = rig.surface(host, &Shot::from_above([24, 48], DVec3::new(x, 30.0, 0.0), 90.0));
            mean(surface.iter().map(|point| point.unwrap().y.powi(2) as f32)).sqrt()
        });
        assert!(lee < 0.55 * windward, "{lee} m behind and {windward} m in front");
    });
}

#[test]
fn the_swash_climbs_the_beach_and_leaves_it_wet() {
    with_host(|host| {
        let mut rig = surf_over(host, Swell { height: 1.5, ..Default::default() }, |point| 0.1 * point.x);
        let beach = |start: DVec3, _| Some((start.y - 0.1 * start.x, Vec3::ONE));
        let shot = Shot::from_above([200, 1], DVec3::Y * 30.0, 40.0);
        let mut reaches = Vec::new();
        for time in 0..8 {
            rig.simulate(host, time.into());
            rig.show = WaterShow::Position;
            let covered = rig.draw(host, &shot, &beach).iter().rposition(|texel| texel.w == 1.0).unwrap();
            rig.show = WaterShow::Final;
            reaches.push((covered, rig.draw(host, &shot, &beach)));
        }
        reaches.sort_by_key(|(covered, _)| *covered);
        let ((lowest, at_lowest), (highest, _)) = (&reaches[0], &reaches[7]);
        assert!(*highest > 110 && highest - lowest > 10, "it runs from pixel {lowest} to {highest}");
        assert!(at_lowest[highest - 3].x < 0.85, "the sand that it has left is {}", at_lowest[highest - 3]);
        assert_eq!(at_lowest[199].x, 1.0);
    });
}

#[test]
fn foam_lines_a_beach_and_rings_a_post_from_the_depth_prepass_alone() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        rig.show = WaterShow::Foam;
        let beach = |start: DVec3, _| Some((start.y - 0.1 * start.x, Vec3::ONE));
        let shot = Shot::from_above([100, 20], DVec3::new(-10.0, 30.0, 0.0), 20.0);
        let foam = rig.draw(host, &shot, &beach);
        let between =
            |from: usize, to: usize| mean(foam.chunks(100).flat_map(|row| &row[from..to]).map(|texel| texel.x));
        // The range of 0.8 m is reached 8 m out, at pixel 60.
        assert!(between(0, 60) == 0.0 && between(75, 100) > 0.1);

        let wall = |start: DVec3, direction: DVec3| Some(((-10.0 - start.z) / direction.z, Vec3::ONE));
        let shot = Shot::perspective([32, 96], DVec3::Y * 4.0, Vec3::new(0.0, -0.5, -1.0), 30.0);
        let foam = rig.draw(host, &shot, &wall);
        let gaps: Vec<_> = (0..foam.len())
            .map(|pixel| shot.ray(pixel))
            .map(|(start, along)| 10.0 + start.z - start.y * along.z / along.y)
            .collect();
        let within = |gap: std::ops::Range<f64>| {
            mean(foam.iter().zip(&gaps).filter(|(_, at)| gap.contains(at)).map(|(texel, _)| texel.x))
        };
        assert!(within(0.0..0.8) > 0.1 && within(3.0..9.0) == 0.0);
        rig.settings.shore_foam.range = 0.0;
        assert!(rig.draw(host, &shot, &wall).iter().all(|texel| texel.x == 0.0));
    });
}
