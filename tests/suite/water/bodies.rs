//! Lakes, rivers and dry volumes.

use std::{f32::consts::FRAC_PI_2, f64::consts::SQRT_2, sync::Arc};

use glam::{DVec2, DVec3, Mat4, Quat, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use tidewater::{
    Error,
    effects::{
        view::Up,
        water::{Clarity, DryPlanes, DryShape, DryVolume, Freshwater, Lake, Medium, River, WaterFrame, WaterShow},
    },
    sample::device::Host,
    scene,
    sea::{Bend, Course, Current, Flow, FlowMap, Outline, SeaState},
};

use super::rig::{EMPTY, Rig, Scenery, Shot, assert_near, difference, floor, mean, wind};
use crate::harness::with_host;

const FAR: DVec3 = DVec3::new(1e6, 300.0, -1e6);
const MONTH: f64 = 30.0 * 86_400.0;

#[derive(Clone, Copy, Default)]
struct Waters<'a> {
    sea: bool,
    lakes: &'a [Lake],
    rivers: &'a [River],
    dry: &'a [DryVolume],
}

impl Waters<'_> {
    fn draw(self, host: &mut Host, rig: &mut Rig, shot: &Shot, scenery: Scenery<'_>) -> scene::Result<Vec<Vec4>> {
        let Self { sea: draws_sea, lakes, rivers, dry: dry_volumes } = self;
        rig.draw_with(host, shot, scenery, |recorder, water, settings, frame| {
            water.record(recorder, settings, &WaterFrame { draws_sea, lakes, rivers, dry_volumes, ..frame })
        })
    }

    fn surface(self, host: &mut Host, rig: &mut Rig, shot: &Shot) -> Vec<Option<DVec3>> {
        rig.show = WaterShow::Position;
        let (eye, offsets) = (shot.view.resolve().unwrap().eye, self.draw(host, rig, shot, EMPTY).unwrap());
        offsets.into_iter().map(|offset| (offset.w == 1.0).then(|| eye + offset.truncate().as_dvec3())).collect()
    }
}

/// A 16 m square about `centre`, without its quarter towards +X and +Z.
fn notched_lake(centre: DVec3) -> Lake {
    let corners = [[-8.0, -8.0], [8.0, -8.0], [8.0, 0.0], [0.0, 0.0], [0.0, 8.0], [-8.0, 8.0]];
    let outline = Outline::new(corners.map(|corner| centre.xz() + DVec2::from(corner))).unwrap();
    Lake { level: centre.y, outline, water: Freshwater::default() }
}

/// A 32 m square of samples about `centre`.
fn river(centre: DVec3, flow: impl Fn(DVec2) -> Option<Flow>) -> River {
    let places = (0..65 * 65).map(|index| DVec2::new((index % 65).into(), (index / 65).into()) * 0.5 - 16.0);
    let flows: Vec<_> =
        places.map(|place| flow(place).map(|flow| Flow { height: centre.y + flow.height, ..flow })).collect();
    let map = FlowMap::new(UVec2::splat(65), centre.xz() - 16.0, 0.5, &flows).unwrap();
    River { map: Arc::new(map), water: Freshwater::default() }
}

/// Where a pixel's ray meets the plane through `centre` that rises `slope` a metre along x, from `centre`.
fn on_plane(shot: &Shot, pixel: usize, centre: DVec3, slope: f64) -> DVec3 {
    let ((start, direction), normal) = (shot.ray(pixel), DVec3::new(-slope, 1.0, 0.0));
    start - centre - direction * (start - centre).dot(normal) / direction.dot(normal)
}

/// The same camera in a world whose Z is up.
fn with_z_up(shot: &Shot) -> Shot {
    let mut turned = *shot;
    turned.view.up = Up::Z;
    turned.view.origin = DVec3::new(shot.view.origin.x, -shot.view.origin.z, shot.view.origin.y);
    turned.view.view_from_world *= Mat4::from_rotation_x(-FRAC_PI_2);
    turned
}

#[test]
fn a_lake_is_drawn_at_its_level_and_only_inside_its_outline() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(5.0));
        let shot = Shot::perspective([48, 48], FAR + DVec3::new(3.0, 14.0, 13.0), Vec3::new(-0.2, -1.0, -0.8), 60.0);
        // The one that shows is the last of sixteen; the rest lie behind the camera.
        let lakes: Vec<_> =
            (0..16).rev().map(|index| notched_lake(FAR + DVec3::Z * 100.0 * f64::from(index))).collect();
        for seen_by in [shot, with_z_up(&shot)] {
            let surface = Waters { lakes: &lakes, ..Default::default() }.surface(host, &mut rig, &seen_by);
            for (pixel, drawn) in surface.iter().enumerate() {
                let offset = on_plane(&shot, pixel, FAR, 0.0);
                let inside = offset.abs().max_element() < 8.0 && (offset.x < 0.0 || offset.z < 0.0);
                assert_eq!(drawn.is_some(), inside, "at {offset}");
                assert_eq!(lakes[15].at((FAR + offset).xz()).map(|flow| flow.height), inside.then_some(FAR.y));
                assert!(drawn.is_none_or(|drawn| drawn.distance(FAR + offset) < 1e-3));
            }
            assert!(surface.iter().flatten().count() > 400);
        }
    });
}

#[test]
fn a_lake_has_its_own_colour_from_above_and_from_within() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        rig.settings.screen_reflections = false;
        let centre = DVec3::new(0.0, 50.0, 0.0);
        let tinted = |absorption| {
            let medium = Medium { clarity: Clarity::Pure, absorption, ..Default::default() };
            [Lake { water: Freshwater { medium, ..Default::default() }, ..notched_lake(centre) }]
        };
        let mut look = |height: f64, absorption| {
            let shot = Shot::perspective([9, 9], centre + DVec3::new(-4.0, height, -4.0), Vec3::NEG_Y, 5.0);
            let waters = Waters { sea: true, lakes: &tinted(absorption), ..Default::default() };
            let [white, black] =
                [Vec3::ONE, Vec3::ZERO].map(|bed| waters.draw(host, &mut rig, &shot, &floor(48.0, bed)).unwrap()[40]);
            white - black
        };
        // Beer's law, down the skylight's slanting 2.4 m and back up to the surface or the near plane.
        for (height, path) in [(3.0, 2.4 + 2.0), (-0.9, 2.4 + 1.0)] {
            let dimmed = look(height, Vec3::new(0.0, 0.3, 0.0)) / look(height, Vec3::ZERO);
            assert_near(dimmed.y, (-0.3_f32 * path).exp(), 0.02);
            assert_near(dimmed.z, 1.0, 0.001);
        }
    });
}

#[test]
fn a_river_is_drawn_on_its_slope_and_between_its_banks() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(5.0));
        let sloping =
            |place: DVec2| (place.y.abs() <= 4.0).then_some(Flow { height: -0.1 * place.x, ..Flow::default() });
        let rivers = [river(FAR + DVec3::X * 500.0, sloping), river(FAR, sloping)];
        // Upstream, and then downstream at a graze.
        for (eye, forward) in [([15.0, 4.0, 3.0], [-1.0, -0.6, -0.2]), ([-14.0, 2.4, 0.0], [1.0, -0.55, 0.0])] {
            let shot = Shot::perspective([48, 32], FAR + DVec3::from(eye), forward.into(), 46.0);
            let surface = Waters { rivers: &rivers, ..Default::default() }.surface(host, &mut rig, &shot);
            for (pixel, drawn) in surface.iter().enumerate() {
                let offset = on_plane(&shot, pixel, FAR, -0.1);
                // The edge lies half way to the first dry sample.
                assert_eq!(drawn.is_some(), offset.x.abs() < 16.0 && offset.z.abs() < 4.25, "at {offset}");
                let asked = rivers[1].at((FAR + offset).xz());
                assert_eq!(asked.is_some(), drawn.is_some());
                if let Some((drawn, asked)) = drawn.zip(asked) {
                    assert!(drawn.distance(FAR + offset) < 2e-3 && (asked.height - drawn.y).abs() < 1e-3);
                }
            }
            assert!(surface.iter().flatten().count() > 300);
        }
    });
}

/// Five kilometres at 45°, falling 1 in 500 towards +X and +Z.
fn long_diagonal_river() -> River {
    let bend = |along: f64| Bend { x: along / SQRT_2, z: along / SQRT_2, level: -0.002 * along, width: 4.0 };
    let course = Course::new(&[bend(-2500.0), bend(2500.0)]).unwrap();
    let map = Current { discharge: 0.0, spacing: 0.5, ..Default::default() }.flow_map(&course, None).unwrap();
    River { map: Arc::new(map), water: Freshwater::default() }
}

#[test]
fn a_long_river_costs_its_area_and_is_drawn_from_anywhere() {
    let rivers = [long_diagonal_river()];
    // Its water is 7 m wide, and a tile 11 m from corner to corner. Its bounding box would take 50 million.
    let wet_samples = 5000.0 * 7.0 / (0.5 * 0.5);
    assert!((rivers[0].map.sample_count() as f64) < 5.0 * wet_samples, "{}", rivers[0].map.sample_count());
    let (down, across) = (DVec3::new(1.0, -0.002 * SQRT_2, 1.0) / SQRT_2, DVec3::new(1.0, 0.0, -1.0) / SQRT_2);
    let normal = across.cross(down).normalize();
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(5.0));
        // Each is an eye, what it looks at, and its field of view.
        for (eye, target, degrees) in [
            (-2400.0 * down + DVec3::Y * 2.0, 2000.0 * down, 0.15),
            (2450.0 * down + DVec3::Y, -1000.0 * down, 0.2),
            (-2000.0 * down + DVec3::Y * 0.3, -1990.0 * down, 50.0),
            (-2400.0 * down + 6.0 * across + DVec3::Y * 3.0, 0.0 * down, 0.3),
            (1500.0 * across + DVec3::Y * 200.0, 700.0 * down, 0.1),
            (DVec3::Y * 3000.0, 2000.0 * down, 0.3),
        ] {
            let shot = Shot::perspective([32, 48], eye, (target - eye).as_vec3(), degrees);
            let surface = Waters { rivers: &rivers, ..Default::default() }.surface(host, &mut rig, &shot);
            for (pixel, drawn) in surface.iter().enumerate() {
                let (start, direction) = shot.ray(pixel);
                let distance = -start.dot(normal) / direction.dot(normal);
                let met = start + distance * direction;
                let (aside, along) = (met.dot(across).abs(), met.dot(down).abs());
                if distance > 0.0 && aside < 3.0 && along < 2490.0 {
                    let drawn = drawn.unwrap_or_else(|| panic!("from {eye}, no water at {met}"));
                    assert!(drawn.dot(normal).abs() < 5e-3, "from {eye}, {drawn} for {met}");
                } else if distance < 0.0 || aside > 4.0 || along > 2510.0 {
                    assert_eq!(*drawn, None, "from {eye}, at {met}");
                }
            }
            assert!(surface.iter().flatten().count() > 60, "from {eye}");
        }
    });
}

#[test]
fn a_lower_reach_is_seen_past_the_bank_of_a_higher_one() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(5.0));
        let terraces = |place: DVec2| {
            ((place.x.abs() - 10.0).abs() <= 3.0).then_some(Flow { height: -0.2 * place.x.signum(), ..Flow::default() })
        };
        let rivers = [river(DVec3::ZERO, terraces)];
        // This ray sinks through the upper reach's level at x = −5, just beyond its edge.
        let shot = Shot::perspective([3, 3], DVec3::new(-20.0, 0.6, 0.0), Vec3::new(30.0, -0.8, 0.0), 0.1);
        let drawn = Waters { rivers: &rivers, ..Default::default() }.surface(host, &mut rig, &shot)[4];
        assert!(drawn.is_some_and(|drawn| drawn.distance(DVec3::new(10.0, -0.2, 0.0)) < 0.02), "{drawn:?}");
    });
}

#[test]
fn foam_moves_with_the_flow_and_does_not_pulse_at_any_time_or_place() {
    const SIDE: usize = 96;
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(5.0));
        rig.show = WaterShow::Foam;
        for (centre, start) in [(DVec3::ZERO, 0.0), (FAR, MONTH - 0.02)] {
            let rivers = [river(centre, |_| Some(Flow { height: 0.0, velocity: Vec2::new(2.0, -1.0), foam: 0.55 }))];
            let mut foam = |time: f64, width| {
                rig.simulate(host, start + time);
                let shot = Shot::from_above([SIDE as u32; 2], centre + DVec3::Y * 20.0, width);
                Waters { rivers: &rivers, ..Default::default() }.draw(host, &mut rig, &shot, EMPTY).unwrap()
            };
            // Pixels are 2 cm, so 40 ms is four along x and two against z.
            let (before, after) = (foam(0.0, 1.92), foam(0.04, 1.92));
            let window = |picture: &[Vec4], [x, y]: [usize; 2]| -> Vec<_> {
                picture.chunks(SIDE).skip(y).take(SIDE - 12).flat_map(|row| &row[x..][..SIDE - 12]).copied().collect()
            };
            let mismatch = |corner| difference(&window(&before, [6, 6]), &window(&after, corner));
            let best =
                (0..13 * 13).map(|index| [index % 13, index / 13]).min_by(|&a, &b| mismatch(a).total_cmp(&mismatch(b)));
            assert_eq!(best, Some([6 + 4, 6 - 2]));
            assert!(mismatch([10, 4]) < 0.5 * mismatch([6, 6]));

            let contrasts = [0.0, 0.1, 0.2].map(|time| {
                let picture = foam(time, 9.6);
                let cover = mean(picture.iter().map(|pixel| pixel.x));
                mean(picture.iter().map(|pixel| (pixel.x - cover).powi(2))).sqrt()
            });
            contrasts.iter().for_each(|&contrast| assert_near(contrast, mean(contrasts), 0.08));
        }
    });
}

#[test]
fn there_is_no_surface_in_a_dry_volume() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        let shot = Shot::perspective([48, 48], DVec3::new(1e6, 9.0, 5.0), Vec3::new(0.0, -1.0, -0.5), 60.0);
        let (half, turn) = (Vec3::new(4.0, 1.0, 1.5), Quat::from_rotation_y(0.6));
        let placed = Mat4::from_scale_rotation_translation(half, turn, Vec3::new(0.0, -9.0, -5.0));
        for (seen_by, matrix) in [(shot, placed), (with_z_up(&shot), Mat4::from_rotation_x(FRAC_PI_2) * placed)] {
            let cut = DryShape::Convex(DryPlanes::new([Vec4::new(1.0, 0.0, 1.0, 0.0)]).unwrap());
            let [cube, hull, wedge] = [DryShape::Box, DryShape::Hull, cut].map(|shape| {
                let dry = [DryVolume { shape, world_from_shape: matrix }];
                Waters { sea: true, dry: &dry, ..Default::default() }.surface(host, &mut rig, &seen_by)
            });
            let boat = DryVolume { shape: DryShape::Hull, world_from_shape: placed };
            for pixel in 0..cube.len() {
                let offset = on_plane(&shot, pixel, DVec3::X * 1e6, 0.0).as_vec3();
                let inside = (turn.inverse() * offset).abs().cmplt(half).all();
                assert_eq!(cube[pixel].is_none(), inside, "at {offset}");
                let in_shape = turn.inverse() * offset / half;
                assert_eq!(wedge[pixel].is_none(), inside && in_shape.x + in_shape.z < 0.0, "at {offset}");
                assert_eq!(hull[pixel].is_none(), boat.contains(offset + Vec3::new(0.0, -9.0, -5.0)));
            }
            let [cube, hull] = [cube, hull].map(|surface| surface.iter().filter(|point| point.is_none()).count());
            assert!(cube > 200 && (0.6..0.85).contains(&(hull as f32 / cube as f32)), "{hull} of {cube}");
        }
    });
}

#[test]
fn a_camera_in_a_dry_volume_sees_fog_only_beyond_it() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        let (shot, red) = (Shot::perspective([9, 9], DVec3::Y * -5.0, Vec3::NEG_Y, 5.0), Vec3::new(0.9, 0.1, 0.1));
        let dry = [DryVolume { shape: DryShape::Box, world_from_shape: Mat4::from_scale(Vec3::splat(2.0)) }];
        let mut look = |dry, height| {
            Waters { sea: true, dry, ..Default::default() }.draw(host, &mut rig, &shot, &floor(height, red)).unwrap()
                [40]
        };
        assert_eq!(look(&dry, -6.9).truncate(), red);
        let (through_window, swimming) = (look(&dry, -8.0).x, look(&[], -8.0).x);
        assert!(through_window < 0.1 * red.x && through_window > 1.5 * swimming, "{through_window} and {swimming}");
    });
}

#[test]
fn bad_bodies_are_refused_by_name() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        let shot = Shot::from_above([4, 4], DVec3::Y * 9.0, 4.0);
        let mut refusal = |waters: Waters<'_>| match waters.draw(host, &mut rig, &shot, EMPTY) {
            Err(scene::Error::Library(Error::Misuse { what: name, .. } | Error::OutOfRange { name, .. })) => name,
            other => panic!("{other:?}"),
        };
        let lake = notched_lake(DVec3::ZERO);
        assert_eq!(refusal(Waters { lakes: &vec![lake.clone(); 17], ..Default::default() }), "lakes");
        assert_eq!(refusal(Waters { lakes: &[Lake { level: f64::NAN, ..lake }], ..Default::default() }), "level");
        let water = Freshwater { ripples: -1.0, ..Default::default() };
        let rivers = [River { water, ..river(DVec3::ZERO, |_| Some(Flow::default())) }];
        assert_eq!(refusal(Waters { rivers: &rivers, ..Default::default() }), "ripples");
        let flat = DryVolume { shape: DryShape::Box, world_from_shape: Mat4::from_scale(Vec3::new(1.0, 0.0, 1.0)) };
        assert_eq!(refusal(Waters { dry: &[flat], ..Default::default() }), "world_from_shape");
    });
}

#[test]
fn lakes_rivers_and_dry_volumes_drop_with_the_planet() {
    const RADIUS: f64 = 5000.0;
    with_host(|host| {
        let mut rig = Rig::new(host, &SeaState { planet_radius: RADIUS, ..wind(0.0) });
        // 200 m off, the drop is 4 m.
        let eye = FAR + DVec3::new(-4.0, 46.0, 196.0);
        let shot = Shot::perspective([9, 9], eye, Vec3::new(0.0, -50.0, -200.0), 0.3);
        let (lakes, rivers) = ([notched_lake(FAR)], [river(FAR, |_| Some(Flow::default()))]);
        for waters in [Waters { lakes: &lakes, ..Default::default() }, Waters { rivers: &rivers, ..Default::default() }]
        {
            for point in waters.surface(host, &mut rig, &shot).into_iter().map(Option::unwrap) {
                let drop = point.xz().distance_squared(eye.xz()) / (2.0 * RADIUS);
                assert!((point.y + drop - FAR.y).abs() < 0.01, "{point}");
            }
            let world_from_shape = Mat4::from_translation(Vec3::new(0.0, -46.0, -200.0));
            let dry = [DryVolume { shape: DryShape::Box, world_from_shape }];
            assert!(Waters { dry: &dry, ..waters }.surface(host, &mut rig, &shot)[40].is_none());
        }
    });
}
