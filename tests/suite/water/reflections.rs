//! The host's scenery in the mirror: from the screen, and from local cubemaps.

use ash::vk;
use glam::{DVec3, UVec2, Vec3, Vec4};
use half::f16;
use tidewater::{
    effects::{
        environment::LocalCubemap,
        water::{Daylight, WaterFrame},
    },
    gpu::{Access, Image, ImageDesc, ImageKind},
    sample::device::Host,
    scene,
};

use super::{
    light::black_mirror,
    rig::{EMPTY, Rig, Scenery, Shot, floor, mean, wind},
};
use crate::{
    environment::cube_directions,
    harness::{frame, with_host},
};

const READ: Access = Access::COMPUTE_READ;

/// A red wall across −Z, from under the water up to `top`.
pub fn wall(z: f64, top: f64) -> impl Fn(DVec3, DVec3) -> Option<(f64, Vec3)> {
    move |start, direction| {
        let distance = (z - start.z) / direction.z;
        (distance > 0.0 && (start + distance * direction).y < top).then_some((distance, Vec3::X))
    }
}

/// Cubes of the colours and the distances that are seen from a point.
pub fn cubes(host: &mut Host, from: DVec3, scenery: Scenery<'_>) -> [Image; 2] {
    const SIDE: u32 = 64;
    let hits: Vec<_> = cube_directions(SIDE).map(|direction| scenery(from, direction.as_dvec3())).collect();
    let channels: [fn((f64, Vec3)) -> Vec4; 2] = [|hit| hit.1.extend(1.0), |hit| Vec4::splat(hit.0.min(6e4) as f32)];
    let desc =
        ImageDesc::new("cube", UVec2::splat(SIDE), vk::Format::R16G16B16A16_SFLOAT, vk::ImageUsageFlags::SAMPLED);
    channels.map(|channel| {
        let texels: Vec<_> =
            hits.iter().map(|hit| hit.map_or(Vec4::ZERO, channel).to_array().map(f16::from_f32)).collect();
        frame(host, |recorder| Image::with_data(recorder, ImageDesc { kind: ImageKind::Cube, ..desc }, &texels, READ))
    })
}

fn with_cubemaps(host: &mut Host, rig: &mut Rig, shot: &Shot, cubemaps: &[LocalCubemap]) -> scene::Result<Vec<Vec4>> {
    rig.draw_with(host, shot, EMPTY, |recorder, water, settings, frame| {
        let light = Daylight { local_cubemaps: cubemaps, ..frame.light };
        water.record(recorder, settings, &WaterFrame { light, ..frame })
    })
}

/// The share of a pixel of black water under a white sky that mirrors something red.
fn redness(colour: Vec4) -> f32 {
    1.0 - colour.y / colour.x
}

/// How high a pixel's ray is at `z`, once still water has mirrored it.
fn mirrored_height(shot: &Shot, pixel: usize, z: f64) -> f64 {
    let (start, direction) = shot.ray(pixel);
    -(start + direction * (z - start.z) / direction.z).y
}

#[test]
fn still_water_mirrors_a_wall_up_to_its_top_and_out_to_the_picture_s_sides_and_never_the_bed() {
    with_host(|host| {
        let (mut rig, _) = black_mirror(host);
        let shot = Shot::perspective([96, 128], DVec3::Y * 2.0, Vec3::new(0.0, -0.2, -1.0), 60.0);
        rig.settings.shore_foam.range = 0.0;
        let (wall, bed) = (wall(-20.0, 5.0), floor(-0.5, Vec3::Y));
        let scenery = |start, direction| {
            [wall(start, direction), bed(start, direction)].into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0))
        };
        for (pixel, colour) in rig.draw(host, &shot, &scenery).into_iter().enumerate() {
            let height = mirrored_height(&shot, pixel, -20.0);
            assert!(!(0.6..4.4).contains(&height) || redness(colour) > 0.85, "{colour} at {height} m, pixel {pixel}");
            assert!(height < 5.6 || redness(colour).abs() < 0.05, "{colour} at {height} m, pixel {pixel}");
        }
    });
}

#[test]
fn roughness_draws_a_reflection_out_towards_the_eye_and_leaves_no_grain() {
    const WIDTH: usize = 64;
    with_host(|host| {
        // From so far that all the waves are roughness.
        let shot = Shot::perspective([WIDTH as u32, 128], DVec3::Y * 400.0, Vec3::new(0.0, -0.2, -1.0), 60.0);
        let [still, rough] = [0.0, 2.0].map(|wind_speed| {
            let mut rig = Rig::new(host, &wind(wind_speed));
            (rig.settings.medium.absorption, rig.settings.gusts) = (Vec3::splat(100.0), 0.0);
            let picture = rig.draw(host, &shot, &wall(-4000.0, 900.0));
            let water = (0..picture.len()).step_by(WIDTH).filter(|&row| mirrored_height(&shot, row, -4000.0) > 100.0);
            let rows: Vec<Vec<_>> =
                water.map(|row| picture[row..][8..WIDTH - 8].iter().copied().map(redness).collect()).collect();
            let grain = mean(rows.iter().flat_map(|row| row.windows(2).map(|pair| (pair[0] - pair[1]).abs())));
            assert!(grain < 0.02, "{grain}");
            rows.iter().filter(|row| (0.1..0.9).contains(&mean(row.iter().copied()))).count()
        });
        assert!(still <= 3 && rough >= 10, "the edge is {still} and {rough} rows tall");
    });
}

#[test]
fn a_local_cubemap_puts_what_is_off_the_screen_where_a_mirror_would() {
    with_host(|host| {
        let (mut rig, _) = black_mirror(host);
        let shot = Shot::perspective([9, 128], DVec3::Y * 2.0, Vec3::new(0.0, -0.6, -1.0), 40.0);
        let from = DVec3::new(3.0, 3.0, -4.0);
        let [colours, distances] = cubes(host, from, &wall(-12.0, 5.0));
        let far = LocalCubemap::new(colours.as_host(READ, READ), (from - shot.view.origin).as_vec3());
        let boxed = LocalCubemap { bounds: Some([Vec3::new(-50.0, -50.0, -12.0), Vec3::splat(50.0)]), ..far };
        let ranged = LocalCubemap { distances: Some(distances.as_host(READ, READ)), ..far };
        let [ceiling, _] = cubes(host, from, &floor(9.0, Vec3::X));
        let faded = LocalCubemap { colours: ceiling.as_host(READ, READ), fade: 1.0, ..far };
        let mut top_by = |cubemaps: &[LocalCubemap]| {
            let picture = with_cubemaps(host, &mut rig, &shot, cubemaps).unwrap();
            let edge = (4..picture.len()).step_by(9).find(|&pixel| redness(picture[pixel]) < 0.5).unwrap();
            mirrored_height(&shot, edge, -12.0)
        };
        for cubemaps in [&[boxed][..], &[ranged], &[faded, ranged]] {
            let top = top_by(cubemaps);
            assert!((top - 5.0).abs() < 0.4, "{top} m with {cubemaps:?}");
        }
        assert!(top_by(&[far]) < 2.0, "a cubemap with no parallax puts it at the same angle from everywhere");
    });
}

#[test]
fn a_bad_local_cubemap_is_refused_by_name() {
    with_host(|host| {
        let (mut rig, shot) = black_mirror(host);
        let images = [(); 5].map(|()| cubes(host, DVec3::ZERO, EMPTY));
        let five = images.each_ref().map(|[colours, _]| LocalCubemap::new(colours.as_host(READ, READ), Vec3::ZERO));
        let good = five[0];
        let mut flat = good;
        flat.colours.range.layer_count = 1;
        for (cubemaps, problem) in [
            (&five[..], "4 at most"),
            (&[flat], "six layers"),
            (&[LocalCubemap { position: Vec3::NAN, ..good }], "its position"),
            (&[LocalCubemap { bounds: Some([Vec3::ONE, Vec3::ZERO]), ..good }], "is empty"),
            (&[LocalCubemap { fade: f32::NAN, ..good }], "a fade from 0 to 1"),
        ] {
            let error = with_cubemaps(host, &mut rig, &shot, cubemaps).unwrap_err().to_string();
            assert!(error.contains("cubemap") && error.contains(problem), "{error}");
        }
    });
}
