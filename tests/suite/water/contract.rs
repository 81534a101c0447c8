//! The contract with a host: any convention, any number of views, typed errors, no allocation.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use ash::vk;
use glam::{
    DVec3, Mat4, Vec3, Vec4,
    camera::{lh, rh},
};
use tidewater::{
    effects::{
        environment::Sun,
        view::{Up, View},
        water::WaterFrame,
    },
    gpu::Access,
    sample::renderer::Renderer,
    scene::{Frame, Show, file},
};

use super::rig::{EMPTY, Rig, Shot, difference, floor, upload, wind};
use crate::harness::{colours, with_host};

const SIZE: [u32; 2] = [48, 32];
pub(super) const EYE: Vec3 = Vec3::new(30.0, 8.0, -20.0);
const FORWARD: Vec3 = Vec3::new(0.3, -0.5, -1.0);

fn reference() -> Shot {
    Shot::perspective(SIZE, EYE.as_dvec3(), FORWARD, 45.0)
}

/// The same camera as [`reference`], or with `orthographic` another, as other hosts would state it.
pub(super) fn conventions(orthographic: bool) -> Vec<(&'static str, Shot)> {
    let (angle, forward) = (45_f32.to_radians(), FORWARD.normalize());
    let (standard, reversed, left_handed) = if orthographic {
        let project = |near, far| rh::proj::vulkan::orthographic(-6.0, 6.0, -4.0, 4.0, near, far);
        (project(0.1, 800.0), project(800.0, 0.1), lh::proj::vulkan::orthographic(-6.0, 6.0, -4.0, 4.0, 0.1, 800.0))
    } else {
        let project = |near, far| rh::proj::vulkan::perspective(angle, 1.5, near, far);
        (project(0.1, 800.0), reference().view.clip_from_view, lh::proj::vulkan::perspective(angle, 1.5, 0.1, 800.0))
    };
    let infinite = if orthographic { standard } else { rh::proj::vulkan::perspective_infinite(angle, 1.5, 0.1) };
    let base = View { clip_from_view: reversed, ..reference().view };
    let shot = |view, near_depth| Shot { view, near_depth, ..reference() };
    let y_flipped = Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0)) * reversed;
    let z_up = Mat4::from_rotation_x(-90_f32.to_radians());
    vec![
        ("reversed", shot(base, 1.0)),
        ("standard infinite", shot(View { clip_from_view: infinite, ..base }, 0.0)),
        ("standard", shot(View { clip_from_view: standard, ..base }, 0.0)),
        (
            "left-handed view",
            shot(
                View {
                    clip_from_view: left_handed,
                    view_from_world: Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0)) * base.view_from_world,
                    ..base
                },
                0.0,
            ),
        ),
        (
            "eye in the matrix",
            shot(
                View { origin: DVec3::ZERO, view_from_world: rh::view::look_to_mat4(EYE, forward, Vec3::Y), ..base },
                1.0,
            ),
        ),
        (
            "negative height",
            shot(View { clip_from_view: y_flipped, viewport: base.viewport.y(32.0).height(-32.0), ..base }, 1.0),
        ),
        (
            "z up",
            shot(
                View {
                    up: Up::Z,
                    view_from_world: base.view_from_world * z_up,
                    origin: z_up.inverse().transform_point3(EYE).as_dvec3(),
                    ..base
                },
                1.0,
            ),
        ),
    ]
}

#[test]
fn every_convention_gives_the_same_picture() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(7.0));
        for orthographic in [false, true] {
            let mut first = None;
            for (name, shot) in conventions(orthographic) {
                let level = shot.view.up.level_from_world();
                let direction = level.transpose().as_mat3() * Vec3::new(0.6, 0.8, 0.0);
                rig.sun = Some(Sun { direction, irradiance: Vec3::ONE, ..Sun::NONE });
                let bed = floor(-3.0, Vec3::new(0.8, 0.6, 0.4));
                let picture = rig.draw(host, &shot, &|start, direction| bed(level * start, level * direction));
                assert!(picture.iter().all(|colour| colour.x < 0.7), "{name} has pixels with no water");
                let gap = difference(first.get_or_insert(picture.clone()), &picture);
                assert!(gap < 2e-3, "{name} differs by {gap}; orthographic: {orthographic}");
            }
        }
    });
}

#[test]
fn an_off_centre_view_and_its_depth_land_on_their_own_rays() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(7.0));
        let projection = rh::proj::vulkan::frustum(0.02, 0.11, -0.07, -0.01, 0.1, 500.0);
        let shot = Shot { near_depth: 0.0, ..Shot::projected(SIZE, EYE.as_dvec3(), FORWARD, projection) };
        let (surface, mut depth) = (rig.surface(host, &shot), None);
        rig.show = tidewater::effects::water::WaterShow::Position;
        let drawn = rig.draw_with(host, &shot, EMPTY, |recorder, water, settings, mut frame| {
            let image = depth.insert(upload(recorder, shot.size, &[Vec4::ZERO; 48 * 32])?);
            frame.targets.output_depth = Some(image.as_host(Access::COMPUTE_READ, Access::COMPUTE_READ));
            water.record(recorder, settings, &frame)
        });
        drawn.unwrap();
        for (pixel, (point, depth)) in
            surface.iter().zip(colours(host, &depth.unwrap(), Access::COMPUTE_READ)).enumerate()
        {
            let ((start, direction), point) = (shot.ray(pixel), point.unwrap());
            assert!((point - start).cross(direction).length() < 1e-3 && point.y.abs() < 1.5);
            assert!((depth.x - shot.depth(point)).abs() < 1e-6);
        }
    });
}

#[test]
fn two_views_share_one_simulation_and_one_image() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(7.0));
        let shots = [reference(), Shot::perspective(SIZE, DVec3::new(900.0, 3.0, 0.0), Vec3::X, 70.0)];
        let alone = shots.map(|shot| rig.draw(host, &shot, EMPTY));
        let wide = Shot::perspective([100, 32], DVec3::ZERO, Vec3::X, 45.0);
        let together = rig.draw_with(host, &wide, EMPTY, |recorder, water, settings, frame| {
            shots.iter().zip([0.0, 52.0]).try_for_each(|(shot, x)| {
                water.record(
                    recorder,
                    settings,
                    &WaterFrame { view: View { viewport: shot.view.viewport.x(x), ..shot.view }, ..frame },
                )
            })
        });
        let together = together.unwrap();
        let columns = |from: usize, count| {
            together.chunks(100).flat_map(|row| row[from..from + count].to_vec()).collect::<Vec<_>>()
        };
        assert!(difference(&columns(0, 48), &alone[0]) < 1e-3 && difference(&columns(52, 48), &alone[1]) < 1e-3);
        assert!(columns(48, 4).iter().all(|&untouched| untouched == Vec4::splat(-1.0)));
    });
}

#[test]
fn misuse_is_refused_by_name() {
    type Mistake = fn(&mut WaterFrame<'_>);
    let mistakes: [(&str, Mistake); 8] = [
        ("clip_from_view: the matrix is singular", |frame| frame.view.clip_from_view = Mat4::ZERO),
        ("view_from_world: the matrix holds NaN", |frame| frame.view.view_from_world = Mat4::NAN),
        ("output: it is the same image as scene_colour", |frame| frame.targets.output = frame.targets.scene_colour),
        ("output: the image was made without STORAGE", |frame| {
            frame.targets.output.usage = vk::ImageUsageFlags::SAMPLED
        }),
        ("scene_depth: the image is read", |frame| frame.targets.scene_depth.entry = Access::NONE),
        ("scene_colour: its size", |frame| frame.view.viewport.x = 1.0),
        ("sun:", |frame| frame.light.sun = Some(Sun { direction: Vec3::ZERO, ..Sun::NONE })),
        ("density is NaN", |frame| frame.light.fog.density = f32::NAN),
    ];
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        for (message, mistake) in mistakes {
            let refused = rig.draw_with(host, &reference(), EMPTY, |recorder, water, settings, mut frame| {
                mistake(&mut frame);
                water.record(recorder, settings, &frame)
            });
            let said = refused.unwrap_err().to_string();
            assert!(said.starts_with(message), "{said}");
        }
    });
}

#[test]
fn an_effect_of_another_device_is_refused_and_stays_usable() {
    with_host(|first| {
        let mut rig = Rig::new(first, &wind(0.0));
        rig.sea = tidewater::sea::Sea::new(&wind(3.0)).unwrap();
        with_host(|second| {
            let refused = crate::harness::try_frame(second, |recorder| rig.waves.record(recorder, &rig.sea, 1.0));
            assert!(refused.unwrap_err().to_string().contains("another Gpu"));
        });
        rig.simulate(first, 1.0);
    });
}

thread_local! {
    pub static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
    /// What this thread has allocated, less what it has freed.
    pub static HEAP_BYTES: Cell<i64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: it forwards to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        HEAP_BYTES.set(HEAP_BYTES.get() + layout.size() as i64);
        // SAFETY: the caller's guarantee.
        unsafe { System.alloc(layout) }
    }
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HEAP_BYTES.set(HEAP_BYTES.get() - layout.size() as i64);
        // SAFETY: the caller's guarantee.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static COUNTING: Counting = Counting;

#[test]
fn a_steady_frame_of_any_scene_allocates_nothing() {
    for built_in in file::BuiltIn::ALL {
        with_host(|host| {
            let mut scene = built_in.scene().unwrap();
            for assignment in crate::command::CHEAP {
                file::set(&mut scene, assignment).unwrap();
            }
            // Following keyframes copies the scene in each frame, so a shot is not steady.
            scene.keyframes.clear();
            let mut renderer = Renderer::new(host, &scene).unwrap();
            let mut held = Vec::with_capacity(12);
            for index in 0..12 {
                scene.camera.target.x += 1.0;
                let frame = Frame {
                    size: SIZE.into(),
                    time: f64::from(index) / 60.0,
                    jitter: Default::default(),
                    show: Show::Final,
                };
                // SAFETY: the renderer records valid commands.
                unsafe { host.frame(|recorder| renderer.record(recorder, &scene, &frame).map(drop)) }.unwrap();
                held.push((ALLOCATIONS.get(), host.gpu().memory_in_use()));
            }
            assert_eq!(held[6], held[11], "(heap allocations, GPU bytes) of {}", built_in.name);
        });
    }
}
