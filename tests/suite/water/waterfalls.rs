//! Rivers that go over an edge.

use std::sync::Arc;

use glam::{DVec2, DVec3, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use tidewater::{
    effects::water::{Freshwater, River, WaterFrame},
    sample::device::Host,
    sea::{Bend, Course, Current, Flow, FlowMap},
};

use super::rig::{Rig, Scenery, Shot, assert_near, difference, mean, wind};
use crate::harness::with_host;

const G: f32 = 9.81;
const SPEED: f32 = 2.0;
const DROP: f32 = 8.0;
const WIDTH: f32 = 6.0;

/// A straight river through the origin, with a height at each distance downstream.
fn river(heading: Vec2, height: impl Fn(f32) -> f32) -> FlowMap {
    let flow = |index: u32| {
        let point = UVec2::new(index % 161, index / 161).as_vec2() * 0.2 - 16.0;
        let flow = Flow { height: height(heading.dot(point)).into(), velocity: SPEED * heading, foam: 0.0 };
        (heading.perp_dot(point).abs() < 0.5 * WIDTH).then_some(flow)
    };
    FlowMap::new(UVec2::splat(161), DVec2::splat(-16.0), 0.2, &Vec::from_iter((0..161 * 161).map(flow))).unwrap()
}

fn draw(host: &mut Host, rig: &mut Rig, rivers: &[River], shot: &Shot, scenery: Scenery<'_>) -> Vec<Vec4> {
    let drawn = rig.draw_with(host, shot, scenery, |recorder, water, settings, frame| {
        water.record(recorder, settings, &WaterFrame { draws_sea: false, rivers, ..frame })
    });
    drawn.unwrap()
}

fn cliff(along: f32) -> f32 {
    DROP * (1.0 - 2.0 * along).clamp(0.0, 1.0)
}

#[test]
fn water_leaves_a_cliff_as_a_stone_does_and_boils_where_it_lands() {
    for heading in [0.0, 0.5, 2.3, -1.57].map(Vec2::from_angle) {
        let map = river(heading, cliff);
        let [fall] = map.waterfalls() else { panic!("{:?}", map.waterfalls()) };
        assert_near(fall.height(), DROP, 0.02);
        assert_near(fall.width, WIDTH, 0.1);
        let landing = SPEED * (2.0 * DROP / G).sqrt() * heading;
        assert!(fall.position(0.5, fall.duration).xz().distance(landing.as_dvec2()) < 0.5, "{fall:?}");

        let at = |along: f32| map.at(landing.as_dvec2() + (along * heading).as_dvec2());
        assert!(at(0.0).unwrap().foam > 0.9 && at(12.0).unwrap().foam < 0.01);
        assert!(at(0.25 - landing.length()).is_none() && at(-1.0 - landing.length()).is_some());
    }
}

#[test]
fn a_chute_and_a_low_step_are_no_waterfalls() {
    assert_eq!(river(Vec2::X, |along| -0.45 * along.max(0.0)).waterfalls(), []);
    assert_eq!(river(Vec2::X, |along| cliff(along) / DROP * 0.5).waterfalls(), []);
}

#[test]
fn a_course_falls_between_two_close_bends() {
    let bends = [(-20.0, 12.2), (0.0, 12.0), (0.4, 0.1), (30.0, 0.0)];
    let course = Course::new(&bends.map(|(x, level)| Bend { x, z: 0.0, level, width: 8.0 })).unwrap();
    let map = Current::default().flow_map(&course, None).unwrap();
    let [fall] = map.waterfalls() else { panic!("{:?}", map.waterfalls()) };
    assert_near(fall.height(), 11.9, 0.05);
    assert_near(fall.width, 8.0, 0.15);
}

#[test]
fn the_sheet_comes_out_of_a_wall_where_its_parabola_does_and_moves() {
    const WALL: f32 = 1.5;
    const SIDE: u32 = 50;
    let rivers = [River { map: Arc::new(river(Vec2::X, cliff)), water: Freshwater::default() }];
    // Ten metres each way, with the lip at the top.
    let projection = glam::camera::rh::proj::vulkan::orthographic(-5.0, 5.0, -5.0, 5.0, 50.0, 0.0);
    let shot = Shot::projected([SIDE; 2], DVec3::new(20.0, f64::from(DROP) - 5.0, 0.0), Vec3::NEG_X, projection);
    let wall: Scenery<'_> = &|start, _| Some((start.x - f64::from(WALL), Vec3::ZERO));
    let [first, later] = with_host(|host| {
        let mut rig = Rig::new(host, &wind(3.0));
        rig.settings.spray = 0.0;
        [0.0, 0.3].map(|time| {
            rig.simulate(host, time);
            draw(host, &mut rig, &rivers, &shot, wall)
        })
    });
    let whiteness = |fallen: [f32; 2], beside: [f32; 2]| {
        let within = |[from, to]: [f32; 2], pixels: u32, offset: f32| {
            (from..to).contains(&((pixels as f32 + 0.5) * 10.0 / SIDE as f32 - offset).abs())
        };
        let pixels =
            (0..SIDE * SIDE).filter(|pixel| within(fallen, pixel / SIDE, 0.0) && within(beside, pixel % SIDE, 5.0));
        mean(pixels.map(|pixel| first[pixel as usize].y))
    };
    let emerges = 0.5 * G * (WALL / SPEED).powi(2);
    assert_eq!(whiteness([0.0, 0.6 * emerges], [0.0, 5.0]), 0.0);
    assert_eq!(whiteness([0.0, 7.0], [4.3, 5.0]), 0.0);
    let sheet = whiteness([1.6 * emerges, 7.0], [0.0, 2.5]);
    assert!((0.3..0.95).contains(&sheet), "{sheet}");
    assert!(difference(&first, &later) > 0.02);
}

#[test]
fn mist_hangs_over_the_pool_beside_the_sheet() {
    let rivers = [River { map: Arc::new(river(Vec2::X, cliff)), water: Freshwater::default() }];
    // Across the river, downstream of where the fall lands, and over the water.
    let shot = Shot::perspective([32, 32], DVec3::new(4.5, 1.2, 20.0), Vec3::NEG_Z, 4.0);
    let wall: Scenery<'_> = &|_, _| Some((40.0, Vec3::ZERO));
    let [clear, misty] = with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.5));
        [0.0, 1.0].map(|spray| {
            rig.settings.spray = spray;
            mean(draw(host, &mut rig, &rivers, &shot, wall).iter().map(|colour| colour.y))
        })
    });
    assert!(clear == 0.0 && misty > 0.05, "{clear} and {misty}");
}
