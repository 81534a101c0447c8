//! The prefiltered cubemap holds the light that went in, where it came from.

use ash::vk;
use glam::{UVec2, UVec3, Vec3, Vec4};
use half::f16;
use tidewater::{
    effects::{
        environment::{Environment, Panorama, upload_radiance},
        view::Up,
    },
    gpu::{
        Access, Buffer, ComputePipeline, HostImage, Image, ImageDesc, ImageKind, Location, Recorder, Sampled, Storage,
    },
    program,
    sample::device::{Host, HostOptions},
};

use crate::{
    harness::{frame, try_frame, with_host},
    water::contract::ALLOCATIONS,
};

program! {
    const LOOK_UP = ["tests/environment.comp"];
    struct LookUpBindings {
        0 => queries: Storage<Vec4>,
        1 => environment: Sampled,
        2 => answers: Storage<Vec4>,
    }
}

const SHADER_READ: Access = Access::COMPUTE_READ.and(Access::FRAGMENT_READ);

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

/// The direction of each texel of a cube, with its faces as in the Vulkan specification.
pub fn cube_directions(side: u32) -> impl Iterator<Item = Vec3> {
    (0..6 * side * side).map(move |index| {
        let [s, t] = [index % side, index / side % side].map(|at| (2 * at + 1) as f32 / side as f32 - 1.0);
        let faces = [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]];
        Vec3::from(faces[(index / (side * side)) as usize]).normalize()
    })
}

/// A cube that holds 1 + direction, and one NaN.
fn host_cube(host: &mut Host, side: u32) -> Image {
    let texel = |direction: Vec3| (1.0 + direction).extend(1.0).to_array().map(f16::from_f32);
    let desc = ImageDesc::new("sky", UVec2::splat(side), vk::Format::R16G16B16A16_SFLOAT, vk::ImageUsageFlags::SAMPLED);
    let mut texels: Vec<_> = cube_directions(side).map(texel).collect();
    texels[0] = [f16::NAN; 4];
    let desc = ImageDesc { kind: ImageKind::Cube, ..desc };
    frame(host, |recorder| Image::with_data(recorder, desc, &texels, SHADER_READ))
}

#[test]
fn a_hosts_cube_is_turned_so_that_y_is_up() {
    with_host(|host| {
        let cube = host_cube(host, 32);
        let lent = lent(&cube);
        let y_up = frame(host, |recorder| Environment::from_cubemap(recorder, &lent, Up::Y));
        assert_light(host, &y_up, 0.0, 0.02, |direction| 1.0 + direction);
        assert_light(host, &y_up, AMBIENT, 0.03, |normal| 1.0 + normal * 2.0 / 3.0);
        let z_up = frame(host, |recorder| Environment::from_cubemap(recorder, &lent, Up::Z));
        assert_light(host, &z_up, 0.0, 0.02, |level| 1.0 + Vec3::new(level.x, -level.z, level.y));
    });
}

fn host_panorama(host: &mut Host, width: u32, radiance: impl Fn(Vec3) -> Vec3) -> Image {
    let Panorama { size, texels } = Panorama::from_fn(UVec2::new(width, width / 2), radiance);
    frame(host, |recorder| upload_radiance(recorder, "sky", size, texels.iter().map(|texel| texel.extend(1.0))))
}

fn lent(image: &Image) -> HostImage {
    image.as_host(SHADER_READ, SHADER_READ)
}

fn levels(host: &mut Host, environment: &Environment) -> Vec<Vec<[u16; 4]>> {
    let cube = environment.image();
    // SAFETY: an environment rests in this access.
    (0..cube.desc().mips).map(|mip| unsafe { host.read_image(cube, mip, SHADER_READ) }.unwrap()).collect()
}

#[test]
fn one_update_gives_the_environment_that_would_be_made_anew() {
    with_host(|host| {
        let (cube, panorama) = (host_cube(host, 64), host_panorama(host, 256, |direction| 2.0 - direction));
        let of_cube = frame(host, |recorder| Environment::from_cubemap(recorder, &lent(&cube), Up::Z));
        let of_panorama = frame(host, |recorder| Environment::from_panorama_image(recorder, &lent(&panorama)));
        assert_light(host, &of_panorama, 0.0, 0.005, |direction| 2.0 - direction);

        let mut updated = environment_of(host, |_| Vec3::splat(500.0));
        let view = updated.cubemap().view;
        frame(host, |recorder| updated.update_from_cubemap(recorder, &lent(&cube), Up::Z));
        assert!(levels(host, &updated) == levels(host, &of_cube));
        frame(host, |recorder| updated.update_from_panorama_image(recorder, &lent(&panorama)));
        assert!(levels(host, &updated) == levels(host, &of_panorama));
        assert_eq!(updated.cubemap().view, view);

        // A source with several texels for each of the cube's loses none of them.
        let lamp = |direction: Vec3| Vec3::splat(1000.0 * f32::from(direction.distance(Vec3::NEG_Z) < 0.006));
        let fine = host_panorama(host, 1024, lamp);
        frame(host, |recorder| updated.update_from_panorama_image(recorder, &lent(&fine)));
        let head_on = Panorama::from_fn(fine.size(), lamp).irradiance(Vec3::NEG_Z) / std::f32::consts::PI;
        assert_light(host, &updated, AMBIENT, 0.15 * head_on.x, |normal| head_on * (-normal.z).max(0.0));

        let own = lent(updated.image());
        let refusal = try_frame(host, |recorder| updated.update_from_cubemap(recorder, &own, Up::Y)).unwrap_err();
        assert!(refusal.to_string().contains("own cube"), "{refusal}");
    });
}

#[test]
fn frames_in_flight_each_read_their_own_sky_and_an_update_allocates_nothing() {
    with_host(|host| {
        let skies = [1.0, 2.0, 3.0].map(|light| host_panorama(host, 8, |_| Vec3::splat(light)));
        let (cube, mut environment) = (host_cube(host, 4), environment_of(host, |_| Vec3::ZERO));
        let look_up = ComputePipeline::new(host.gpu(), &LOOK_UP, &[]).unwrap();
        let seen = [(); 8].map(|()| Buffer::<Vec4>::new(host.gpu(), "seen", 1, Location::Readback).unwrap());
        let held = std::array::from_fn::<_, 8, _>(|index| {
            frame(host, |recorder| {
                environment.update_from_cubemap(recorder, &lent(&cube), Up::Y)?;
                environment.update_from_panorama_image(recorder, &lent(&skies[index % 3]))?;
                let (queries, answers) = (recorder.storage(&[Vec3::Y.extend(AMBIENT)])?, seen[index].storage());
                let bindings = LookUpBindings { queries, environment: environment.cubemap(), answers };
                look_up.dispatch(recorder, &bindings, UVec3::ONE)?;
                recorder.barrier([seen[index].transition(Access::COMPUTE_WRITE, Access::HOST_READ)]);
                Ok(())
            });
            (ALLOCATIONS.get(), host.gpu().memory_in_use())
        });
        assert_eq!(held[3], held[7], "(heap allocations, GPU bytes)");
        host.finish().unwrap();
        for (index, buffer) in seen.iter().enumerate() {
            // SAFETY: the shader wrote it, and the GPU has finished.
            let light = unsafe { buffer.read() }.unwrap()[0].x;
            assert!((light - (index % 3 + 1) as f32).abs() < 0.01, "{light} in frame {index}");
        }
    });
}

#[test]
#[ignore = "prints how long an update takes; see docs/environment.md"]
fn an_update_is_timed_as_a_pass_of_its_own() {
    let mut host = Host::new(&HostOptions::default()).unwrap();
    host.start_profiling().unwrap();
    println!("Median milliseconds on {}", host.device().name);
    // A GPU's clocks take a while to rise.
    let frames = if host.device().is_software { 8 } else { 3000 };
    for (kind, side) in [64, 128, 256, 512, 1024].map(|side| ("cube", side)).into_iter().chain([("panorama", 1024)]) {
        let is_cube = kind == "cube";
        let sky = if is_cube { host_cube(&mut host, side) } else { host_panorama(&mut host, side, Vec3::abs) };
        let mut times = Vec::new();
        let mut environment = frame(&mut host, |recorder| match is_cube {
            true => Environment::from_cubemap(recorder, &lent(&sky), Up::Y),
            false => Environment::from_panorama_image(recorder, &lent(&sky)),
        });
        for _ in 0..frames {
            frame(&mut host, |recorder| match is_cube {
                true => environment.update_from_cubemap(recorder, &lent(&sky), Up::Y),
                false => environment.update_from_panorama_image(recorder, &lent(&sky)),
            });
            let passes = host.pass_times().into_iter().flat_map(|(_, passes)| passes);
            times.extend(passes.filter(|pass| pass.name == c"environment update").map(|pass| pass.milliseconds));
        }
        assert!(times.len() >= frames / 2, "the profiler saw {} updates of {frames}", times.len());
        times.sort_by(f64::total_cmp);
        println!("{kind} of {side} into faces of {}: {:.4}", environment.image().size().x, times[times.len() / 2]);
    }
    host.close().unwrap();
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
