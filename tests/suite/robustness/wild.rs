//! Values from the ends of every range, cameras of every kind, and pixels that are not numbers.

use fastrand::Rng;
use glam::{DVec3, Mat4, Quat, UVec2, Vec3, Vec4, camera::rh};
use tidewater::{
    effects::view::{Up, View},
    parameters::{Parameters, Slot},
    sample::device::{Host, HostOptions},
    sea::{Resolution, Sea, SeaState, Surf},
};

use super::{
    device::{Watched, with_watched},
    game::{Game, SCENES, Step, camera},
    ground::beach,
    ocean,
};
use crate::{harness::with_host, water::faults::go_wild};

/// From 1 up to 10 to this power, spread evenly over the powers.
fn magnitude(random: &mut Rng, power: f32) -> f32 {
    10_f32.powf(power * random.f32())
}

fn signed(random: &mut Rng) -> Vec3 {
    Vec3::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0
}

/// Often exactly along an axis, where cross products and divisors vanish.
fn direction(random: &mut Rng) -> Vec3 {
    [Vec3::X, Vec3::Y, Vec3::NEG_Y, signed(random).normalize(), signed(random).normalize()][random.usize(..5)]
}

fn wild_view(random: &mut Rng, size: UVec2, level: f64) -> View {
    let near = 1e-3 * magnitude(random, 4.0);
    let (far, half) = (near * 2.0 * magnitude(random, 6.0), 0.01 * magnitude(random, 6.0));
    let angle = [0.01, 179.0, 1.0 + 170.0 * random.f32(), 60.0][random.usize(..4)].to_radians();
    let projection = match random.u32(..4) {
        0 => rh::proj::vulkan::perspective(angle, 1.3, near, far),
        1 => rh::proj::vulkan::perspective_infinite_reverse(angle, 1.3, near),
        2 => rh::proj::vulkan::frustum(near, 3.0 * near, -near, 0.5 * near, near, far),
        _ => rh::proj::vulkan::orthographic(-half, half, -half, half, far, near),
    };
    let (up, turn) = ([Up::Y, Up::Z][random.usize(..2)], Quat::from_rotation_arc(direction(random), Vec3::NEG_Z));
    let reach = [0.0, 20.0, 1e-3 * magnitude(random, 6.0), magnitude(random, 9.9)][random.usize(..4)];
    let eye = (reach * signed(random)).as_dvec3() + DVec3::Y * level;
    View { origin: up.level_from_world().transpose() * eye, up, ..View::new(Mat4::from_quat(turn), projection, size) }
}

/// Only what would choose another pipeline, or take long, is held still.
fn make_wild(game: &mut Game, random: &mut Rng) {
    let Game { ocean, ground, flat, .. } = game;
    let (mut state, mut surf) = (SeaState::default(), Surf::default());
    let groups: [&mut dyn Parameters; _] = [
        &mut state,
        &mut surf,
        &mut ocean.settings,
        &mut ocean.window,
        &mut ocean.sources.hulls[0],
        &mut ocean.sources.splashes[0],
        &mut ocean.rain,
        &mut ocean.lamp,
        &mut ocean.fog,
        &mut ocean.zone.edit,
        &mut ocean.lake.water,
        &mut ocean.river.water,
        &mut ground.settings,
        &mut flat.shimmer,
        &mut flat.wobble,
        &mut flat.light,
        &mut flat.line,
    ];
    groups.into_iter().for_each(|group| go_wild(group, random));
    flat.line.visit(&mut |_, slot| {
        if let Slot::Flag(flag) = slot {
            *flag = random.bool();
        }
    });
    (state.resolution, ocean.window.resolution, surf.resolution) = (Resolution::R128, Resolution::R128, 16);
    (ocean.settings.grid_resolution, ocean.settings.caustics_resolution) = (96, 40);
    for amount in [&mut ocean.settings.caustics, &mut ocean.settings.spray, &mut ocean.rain.rate] {
        *amount = amount.max(1e-3);
    }
    // These are narrower than their vectors' ranges.
    ground.settings.range.z = ground.settings.range.z.min(1.0);
    for light in [&mut flat.light, &mut flat.shimmer.light] {
        light.attenuation.x = light.attenuation.x.max(1e-3);
    }

    // Water, ground and wakes are brought to where the camera will see them.
    let level = state.level;
    ocean.sea = Sea::new(&state).unwrap();
    ocean.sea.set_shore(Some(&beach(level)), &surf).unwrap();
    (ocean.lake.level, ocean.river.map) = (level - level.signum(), ocean::stream(level - 2.0 * level.signum()));
    (ground.settings.level, ocean.ripples) = (level, None);
    (ocean.sources.hulls[0].position, ocean.sources.splashes[0].position) = Default::default();
    (ocean.sun.direction, ocean.sun.irradiance) = (direction(random), Vec3::splat(1e-3 * magnitude(random, 12.0)));
    ocean.sun.angular_radius = [0.0, 1.6][random.usize(..2)];
    ocean.exposure = [0.0, 1.0, 1e9, 1e-9 * magnitude(random, 18.0)][random.usize(..4)];
    let turn = Quat::from_rotation_arc(direction(random), Vec3::X);
    let mut placed =
        || Mat4::from_scale_rotation_translation(Vec3::splat(1e-3 * magnitude(random, 7.0)), turn, signed(random));
    (ocean.dry.world_from_shape, ocean.shadow_from_world) = (placed(), placed());

    game.size = [UVec2::new(17, 13), UVec2::new(9, 31), UVec2::new(33, 3)][random.usize(..3)];
    game.view = wild_view(random, game.size, level);
    game.time = f64::from(signed(random).x * magnitude(random, 11.9));
}

/// Draws the scenes, and fails on a pixel that is not finite and that `excused` does not name.
fn assert_finite(
    device: &mut Watched<'_>,
    game: &mut Game,
    scenes: &[(&str, &[Step])],
    case: &str,
    excused: Option<usize>,
) {
    for &(name, steps) in scenes {
        game.draw(device, steps).unwrap_or_else(|error| panic!("{case}, {name}: {error}"));
        for (image, picture) in game.pictures(device, name == "ocean").into_iter().enumerate() {
            let spoilt =
                picture.iter().enumerate().find(|&(pixel, colour)| !colour.is_finite() && Some(pixel) != excused);
            assert_eq!(spoilt, None, "{case}, {name}, image {image}");
        }
    }
}

/// It compiles only the kernels that are drawn with. The tests of stalls and the soak compile them all.
fn with_device(test: impl FnOnce(&mut Watched<'_>)) {
    with_host(|host| {
        with_watched(host, |device| {
            device.gpu.compile_on_demand();
            test(device);
        });
    });
}

#[test]
fn only_a_pixel_that_came_in_spoilt_goes_out_spoilt() {
    with_device(|device| {
        let mut game = Game::new(UVec2::new(17, 13));
        for (case, spoilt) in [("NaN", f32::NAN), ("infinity", f32::INFINITY), ("-infinity", f32::NEG_INFINITY)] {
            for (colour, depth) in [(Vec4::splat(spoilt), 0.004), (Vec4::ONE, spoilt)] {
                game.screen = None;
                game.scenery = Box::new(move |pixel| if pixel == 160 { (colour, depth) } else { (Vec4::ONE, 0.004) });
                game.time += 0.1;
                assert_finite(device, &mut game, &SCENES, case, Some(160));
            }
        }
        (game.size, game.view) = (UVec2::ONE, camera(UVec2::ONE, 0.0));
        assert_finite(device, &mut game, &SCENES, "one pixel", None);
    });
}

#[test]
#[ignore = "Mesa 22 compiles the water again for each view; run it on a GPU or under scripts/recent-lavapipe"]
fn wild_values_give_finite_pixels() {
    let seeds = std::env::var("TIDEWATER_WILD_SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    with_device(|device| {
        let mut game = Game::new(UVec2::ONE);
        for seed in 0..seeds {
            make_wild(&mut game, &mut Rng::with_seed(seed));
            game.screen = None;
            game.scenery = Box::new(move |pixel| {
                let random = &mut Rng::with_seed(seed << 32 | u64::from(pixel));
                let colour = Vec3::splat([0.0, 0.5, 65_504.0][random.usize(..3)]).extend(1.0);
                (colour, [0.0, 1.0, random.f32(), random.f32().powi(9)][random.usize(..4)])
            });
            assert_finite(device, &mut game, &SCENES, &format!("seed {seed}"), None);
        }
    });
}

#[test]
fn what_no_picture_can_come_from_is_refused_by_name() {
    type Mistake = fn(&mut Game);
    let mistakes: [(&str, &str, Mistake); _] = [
        ("time is NaN", "ocean", |game| game.time = f64::NAN),
        ("time is 1000000000000000", "ocean", |game| game.time = 1e15),
        ("time is 1000000000000000", "classic sea", |game| game.time = 1e15),
        ("time is inf", "sprites", |game| game.time = f64::INFINITY),
        ("origin: it is at", "ocean", |game| game.view.origin.y = 1e300),
        ("origin: it is at", "classic sea", |game| game.view.origin.x = f64::NAN),
        ("the eye: it is at", "ocean", |game| game.view.view_from_world.w_axis.x = 1e30),
        ("view_from_world: the matrix is singular", "classic sea", |game| game.view.view_from_world = Mat4::ZERO),
        // It has an inverse, but puts the eye at infinity.
        ("clip_from_view: with view_from_world", "ocean", |game| {
            game.view.clip_from_view = Mat4::from_cols(Vec4::X + Vec4::W, Vec4::Y, Vec4::Z, Vec4::W)
        }),
        ("viewport: its depths", "ocean", |game| game.view.viewport.max_depth = 2.0),
        ("shadow: the matrix is singular", "ocean", |game| game.ocean.shadow_from_world = Mat4::ZERO),
        ("shadow: the matrix holds NaN", "ocean", |game| game.ocean.shadow_from_world = Mat4::NAN),
        ("world_from_shape:", "ocean", |game| game.ocean.dry.world_from_shape = Mat4::NAN),
        ("pre_exposure:", "ocean", |game| game.ocean.exposure = 1e30),
        ("sun:", "ocean", |game| game.ocean.sun.irradiance.x = 1e30),
        ("velocity is NaN", "ocean", |game| game.ocean.sources.hulls[0].velocity.x = f32::NAN),
    ];
    with_device(|device| {
        let mut game = Game::new(UVec2::splat(9));
        for (message, scene, mistake) in mistakes {
            let Game { view, time, .. } = game;
            let ocean::Ocean { shadow_from_world, dry, exposure, sun, .. } = game.ocean;
            mistake(&mut game);
            let (_, steps) = SCENES.into_iter().find(|(name, _)| *name == scene).unwrap();
            let said = game.draw(device, steps).unwrap_err().to_string();
            assert!(said.starts_with(message), "{said}");
            let ocean = &mut game.ocean;
            (ocean.shadow_from_world, ocean.dry, ocean.exposure, ocean.sun) = (shadow_from_world, dry, exposure, sun);
            (game.view, game.time) = (view, time);
        }
    });
}

#[test]
#[ignore = "it takes minutes without a GPU, and 5 GB"]
fn every_scene_is_drawn_at_8192_by_4320() {
    let mut host = Host::new(&HostOptions::default()).unwrap();
    with_watched(&mut host, |device| {
        let mut game = Game::new(UVec2::new(8192, 4320));
        game.view = camera(game.size, 0.0);
        for (name, steps) in SCENES {
            game.screen = None;
            game.draw(device, steps).unwrap();
            let picture = game.pictures(device, false).remove(0);
            // The screen starts black, and every scene covers its last row.
            let is_drawn = picture[picture.len() - 8192..].iter().all(|colour| *colour != Vec4::ZERO);
            assert!(is_drawn && picture.iter().all(|colour| colour.is_finite()), "{name}");
        }
    });
}
