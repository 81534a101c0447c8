//! Maps of the sea for other tools.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2, Vec3};
use tidewater::{
    scene::file,
    sea::{Detail, Queries, Sea, SeaState, TILE_SIZES},
};

use super::{Folder, succeed};

#[test]
fn an_authored_wave_is_exported_as_its_formula() {
    let folder = Folder::new();
    folder.write("wave.toml", "[sea]\nwind_speed = 0\ngerstner = [{ height = 2, wavelength = 40, direction = 60 }]");
    let [moved, normals, foam] = ["displacement", "normal", "foam"].map(|map| {
        folder.render(&format!("wave.toml --map {map} --bounds 100,-20,132,-2"), "map.exr");
        folder.light("map.exr")
    });
    let (way, wavenumber) = (Vec2::from_angle(60_f32.to_radians()), TAU / 40.0);
    for (x, y, texel) in moved.enumerate_pixels() {
        let rest = Vec2::new(100.25, -19.75) + 0.5 * Vec2::new(x as f32, y as f32);
        let (sine, cosine) = (wavenumber * way.dot(rest)).sin_cos();
        assert!(Vec3::from(texel.0).abs_diff_eq(Vec3::new(-sine * way.x, cosine, -sine * way.y), 2e-3), "{rest}");
        // Green is up the picture, which is towards −Z.
        let slope = -wavenumber * sine / (1.0 - wavenumber * cosine) * way;
        let normal = 2.0 * Vec3::from(normals.get_pixel(x, y).0) - 1.0;
        assert!(normal.abs_diff_eq(Vec3::new(-slope.x, slope.y, 1.0).normalize(), 2e-3), "{rest}");
    }
    assert!(foam.iter().all(|&cover| cover == 0.0));
}

#[test]
fn a_tile_is_its_cascade_alone_with_foam_where_it_is_squeezed() {
    let folder = Folder::new();
    folder.write("gale.toml", "sea.wind_speed = 16");
    let [moved, foam] = ["displacement", "foam"].map(|map| {
        folder.render(&format!("gale.toml --map {map} --tile 1 --size 128x128"), "map.exr");
        folder.light("map.exr")
    });
    let sea = Sea::new(&SeaState { wind_speed: 16.0, ..Default::default() }).unwrap();
    let cascade = &sea.cascades()[1];
    for (x, y) in [(0, 0), (127, 40), (71, 127)] {
        let place = Vec2::new(x as f32, y as f32) / 128.0;
        let waves = cascade.modes().zip(&cascade.amplitudes);
        let height: f32 = waves.map(|(n, h)| 2.0 * h.rotate(Vec2::from_angle(TAU * n.as_vec2().dot(place))).x).sum();
        assert!((moved.get_pixel(x, y)[1] - height).abs() < 5e-3, "{x}, {y}");
    }
    let stretch = |x: u32, y: u32| {
        let at = |x: u32, y: u32| moved.get_pixel(x % 128, y % 128).0;
        (at(x + 1, y)[0] - at(x + 127, y)[0] + at(x, y + 1)[2] - at(x, y + 127)[2]) * 64.0 / TILE_SIZES[1] as f32
    };
    let white: Vec<_> = foam.enumerate_pixels().filter(|(.., cover)| cover[0] > 0.9).collect();
    assert!((10..1600).contains(&white.len()), "{}", white.len());
    assert!(white.iter().all(|&(x, y, _)| stretch(x, y) < 0.0));
}

#[test]
fn every_wave_moves_in_a_short_loop_and_the_queries_agree() {
    let folder = Folder::new();
    folder.write("swell.toml", "[sea]\nwind_speed = 0\nchoppiness = 0\nswells = [{ height = 3, period = 14 }]");
    succeed(
        &mut folder.cheap("render swell.toml --map displacement --bounds 0,0,640,360 --loop 4 --fps 1 --out #.exr"),
    );
    let frames = [0, 1, 2, 3].map(|frame| folder.light(&format!("{frame}.exr")));
    // A wave that turns from one to three times in the loop sums to nothing over its four quarters.
    let (mut still, mut all) = (0.0, 0.0);
    for (x, y, _) in frames[0].enumerate_pixels() {
        let heights = frames.each_ref().map(|frame| frame.get_pixel(x, y)[1]);
        still += (heights.iter().sum::<f32>() / 4.0).powi(2);
        all += heights.iter().map(|height| height * height).sum::<f32>() / 4.0;
    }
    assert!(still < 1e-3 * all, "{still} of {all} stands still");

    let state = SeaState { loop_period: 4.0, ..file::open(&folder.path("swell.toml")).unwrap().sea };
    let (sea, mut queries) = (Sea::new(&state).unwrap(), Queries::new(Detail::Ripples));
    for (time, frame) in frames.iter().enumerate() {
        let surface = queries.surface(&sea, time as f64).unwrap();
        for (x, y) in [(3, 5), (40, 20), (60, 33)] {
            let height = surface.height(10.0 * DVec2::new(x.into(), y.into()) + 5.0) as f32;
            assert!((height - frame.get_pixel(x, y)[1]).abs() < 0.1, "{height} at {x}, {y} after {time} s");
        }
    }
}
