//! The prefiltered cubemap holds the light that went in, where it came from.

use ash::vk;
use glam::{UVec2, UVec3, Vec3, Vec4};
use half::f16;
use tidewater::{
    effects::{
        environment::{Environment, Panorama},
        view::Up,
    },
    gpu::{Access, Buffer, ComputePipeline, Image, ImageDesc, ImageKind, Location, Recorder, Sampled, Storage},
    program,
    scene::host::Host,
};

use crate::harness::{frame, try_frame, with_host};

program! {
    const LOOK_UP = ["tests/environment.comp"];
    struct LookUpBindings {
        0 => queries: Storage<Vec4>,
        1 => environment: Sampled,
        2 => answers: Storage<Vec4>,
    }
}

/// In place of a roughness, asks for `tw_ambient`.
pub const AMBIENT: f32 = -1.0;

/// The colours that `dispatch` writes to a buffer of `count`.
pub fn answers(
    host: &mut Host,
    count: usize,
    dispatch: impl FnOnce(&mut Recorder<'_>, Storage<Vec4>) -> tidewater::Result<()>,
) -> Vec<Vec3> {
    let buffer = Buffer::new(host.gpu(), "answers", count, Location::Readback).unwrap();
    frame(host, |recorder| {
        dispatch(recorder, buffer.storage())?;
        recorder.barrier([buffer.transition(Access::COMPUTE_WRITE, Access::HOST_READ)]);
        Ok(())
    });
    host.finish().unwrap();
    // SAFETY: the shader wrote every element, and the GPU has finished.
    unsafe { buffer.read() }.unwrap().into_iter().map(Vec4::truncate).collect()
}

pub fn look_up(host: &mut Host, environment: &Environment, directions: &[Vec3], roughness: f32) -> Vec<Vec3> {
    let queries: Vec<_> = directions.iter().map(|direction| direction.extend(roughness)).collect();
    answers(host, queries.len(), |recorder, answers| {
        let bindings =
            LookUpBindings { queries: recorder.storage(&queries)?, environment: environment.cubemap(), answers };
        let threads = UVec3::new(queries.len() as u32, 1, 1);
        ComputePipeline::new(recorder.gpu(), &LOOK_UP, &[])?.dispatch(recorder, &bindings, threads)
    })
}

pub fn environment_of(host: &mut Host, radiance: impl Fn(Vec3) -> Vec3) -> Environment {
    frame(host, |recorder| Environment::from_panorama(recorder, &Panorama::from_fn(UVec2::new(256, 128), radiance)))
}

pub fn random_direction(random: &mut fastrand::Rng) -> Vec3 {
    Panorama::direction(glam::Vec2::new(random.f32(), (1.0 - 2.0 * random.f32()).acos() / std::f32::consts::PI))
}

fn directions() -> Vec<Vec3> {
    let mut random = fastrand::Rng::with_seed(1);
    let axes = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    axes.chain((0..100).map(|_| random_direction(&mut random))).collect()
}

#[track_caller]
fn assert_light(host: &mut Host, environment: &Environment, roughness: f32, error: f32, law: impl Fn(Vec3) -> Vec3) {
    let directions = directions();
    for (found, direction) in look_up(host, environment, &directions, roughness).into_iter().zip(directions) {
        let expected = law(direction);
        assert!(found.abs_diff_eq(expected, error), "{found}, not {expected}, along {direction} at {roughness}");
    }
}

#[test]
fn a_uniform_sky_stays_uniform_at_every_roughness() {
    with_host(|host| {
        let colour = Vec3::new(0.25, 1.0, 3.0);
        let environment = environment_of(host, |_| colour);
        for roughness in [0.0, 0.05, 0.2, 0.5, 0.8, 1.0, AMBIENT] {
            assert_light(host, &environment, roughness, 0.005, |_| colour);
        }
    });
}

#[test]
fn directions_are_not_mirrored_and_ambient_is_the_cosine_integral() {
    with_host(|host| {
        let environment = environment_of(host, |direction| 1.0 + direction);
        assert_light(host, &environment, 0.0, 0.005, |direction| 1.0 + direction);
        // A cosine lobe keeps two thirds of a linear term.
        assert_light(host, &environment, AMBIENT, 0.025, |normal| 1.0 + normal * 2.0 / 3.0);
        // An even sky over black ground.
        let environment = environment_of(host, |direction| Vec3::splat(f32::from(direction.y > 0.0)));
        assert_light(host, &environment, AMBIENT, 0.025, |normal| Vec3::splat(0.5 + 0.5 * normal.y));
    });
}

#[test]
fn a_rough_level_is_the_ggx_integral() {
    let sky = |direction: Vec3| direction.max(Vec3::ZERO).powf(6.0);
    let patches: Vec<_> = Panorama::from_fn(UVec2::new(128, 64), sky).patches().collect();
    with_host(|host| {
        let panorama = Panorama::from_fn(UVec2::new(1024, 256), sky);
        let environment = frame(host, |recorder| Environment::from_panorama(recorder, &panorama));
        for roughness in [0.4f32, 0.25] {
            assert_light(host, &environment, roughness, 0.06, |normal| {
                let weighted = patches.iter().map(|&(light, solid_angle)| {
                    let n_dot_h_squared = 0.5 + 0.5 * normal.dot(light);
                    let distribution = (n_dot_h_squared * (roughness.powi(4) - 1.0) + 1.0).powi(-2);
                    sky(light).extend(1.0) * distribution * normal.dot(light).max(0.0) * solid_angle
                });
                let sum: Vec4 = weighted.sum();
                sum.truncate() / sum.w
            });
        }
    });
}

#[test]
fn a_small_bright_light_leaves_no_fireflies() {
    let lamp = Vec3::new(0.3, 0.8, -0.5).normalize();
    let sky = |direction: Vec3| Vec3::splat(if direction.distance(lamp) < 0.03 { 1000.0 } else { 0.0 });
    let head_on = Panorama::from_fn(UVec2::new(256, 128), sky).irradiance(lamp) / std::f32::consts::PI;
    with_host(|host| {
        let environment = environment_of(host, sky);
        assert_light(host, &environment, AMBIENT, 0.15 * head_on.x, |normal| head_on * normal.dot(lamp).max(0.0));
    });
}

/// A cube that holds 1 + direction, with its faces as in the Vulkan specification, and one NaN.
fn host_cube(host: &mut Host) -> Image {
    const SIDE: u32 = 32;
    let texel = |index: u32| {
        let [s, t] = [index % SIDE, index / SIDE % SIDE].map(|at| (2 * at + 1) as f32 / SIDE as f32 - 1.0);
        let faces = [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]];
        let colour = 1.0 + Vec3::from(faces[(index / (SIDE * SIDE)) as usize]).normalize();
        if index == 0 { [f16::NAN; 4] } else { colour.extend(1.0).to_array().map(f16::from_f32) }
    };
    let desc = ImageDesc::new("sky", UVec2::splat(SIDE), vk::Format::R16G16B16A16_SFLOAT, vk::ImageUsageFlags::SAMPLED);
    let texels: Vec<_> = (0..6 * SIDE * SIDE).map(texel).collect();
    let desc = ImageDesc { kind: ImageKind::Cube, ..desc };
    frame(host, |recorder| Image::with_data(recorder, desc, &texels, Access::FRAGMENT_READ))
}

#[test]
fn a_hosts_cube_is_turned_so_that_y_is_up() {
    with_host(|host| {
        let cube = host_cube(host);
        let lent = cube.as_host(Access::FRAGMENT_READ, Access::FRAGMENT_READ);
        let y_up = frame(host, |recorder| Environment::from_cubemap(recorder, &lent, Up::Y));
        assert_light(host, &y_up, 0.0, 0.02, |direction| 1.0 + direction);
        assert_light(host, &y_up, AMBIENT, 0.03, |normal| 1.0 + normal * 2.0 / 3.0);
        let z_up = frame(host, |recorder| Environment::from_cubemap(recorder, &lent, Up::Z));
        assert_light(host, &z_up, 0.0, 0.02, |level| 1.0 + Vec3::new(level.x, -level.z, level.y));
    });
}

#[test]
fn what_is_no_environment_is_refused_by_name() {
    with_host(|host| {
        for (texels, cause) in [(vec![Vec3::ONE; 3], "3 texels"), (vec![Vec3::NAN; 2], "NaN")] {
            let panorama = Panorama { size: UVec2::new(2, 1), texels };
            let refusal = try_frame(host, |recorder| Environment::from_panorama(recorder, &panorama)).err().unwrap();
            assert!(refusal.to_string().contains(cause), "{refusal}");
        }
        let flat = Image::new(host.gpu(), ImageDesc::computed("flat", UVec2::splat(4))).unwrap();
        let lent = flat.as_host(Access::COMPUTE_READ, Access::COMPUTE_READ);
        let refusal = try_frame(host, |recorder| Environment::from_cubemap(recorder, &lent, Up::Y)).err().unwrap();
        assert!(refusal.to_string().contains("six layers"), "{refusal}");
    });
}
