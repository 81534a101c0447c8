//! After a view's first frame, nothing that a game does makes a pipeline or an allocation.

use std::{slice, thread};

use glam::{DVec2, DVec3, UVec2, Vec3, Vec4};
use tidewater::{
    Result,
    effects::{
        depth_bake::DepthBake,
        environment::{Environment, Panorama, Sun},
        ripples::{Rain, Ripples},
        view::View,
        water::{
            Daylight, GBuffer, GBufferDesc, Light, LightingTargets, MeshDesc, MeshTargets, PipelineDesc, SceneImages,
            SprayEmitter, SunShadow, SurfaceTargets, Targets, Water, WaterFrame, WaterMesh, WaterPath, WaterPipelines,
            WaterSettings, WaterShow,
        },
        waves::{WaveOptions, Waves},
    },
    gpu::{Access, HostImage, Image, ImageDesc, Recorder},
    sea::{Zone, Zones},
};

use super::{
    device::{Watched, watch, with_watched},
    game::camera,
    ground::beach,
    ocean::Ocean,
};
use crate::{
    harness::with_host,
    water::{
        contract::ALLOCATIONS,
        rig::{Shot, upload},
    },
    zones::zones_of,
};

const SIZE: UVec2 = UVec2::new(48, 32);
const READ: Access = Access::COMPUTE_READ;

/// All that a game has loaded.
struct Level {
    ocean: Ocean,
    waves: Waves,
    ripples: Ripples,
    sky: Environment,
    ground: DepthBake,
    lamps: Vec<Light>,
    fountains: Vec<SprayEmitter>,
    zones: Zones,
    /// The scene's two, a shadow map, a mirror, the output, its depth, and the motion.
    images: [Image; 7],
}

/// What draws it.
struct Renderer {
    water: Water,
    gbuffer: GBuffer,
    mesh: WaterMesh,
    path: WaterPath,
}

type Change = for<'a> fn(&'a Level, &mut WaterFrame<'a>, &mut WaterSettings);

fn eye_at(height: f64) -> View {
    Shot::perspective(SIZE.into(), DVec3::new(0.0, height, 12.0), Vec3::new(0.0, -0.2, -1.0), 60.0).view
}

/// Each builds on those before. The first frame has none of it: it is night, with no spray or reflections.
const CHANGES: [(&str, Change); 19] = [
    ("dawn", |level, frame, _| frame.light.sun = Some(level.ocean.sun)),
    ("a moving sun", |_, frame, _| frame.light.sun = frame.light.sun.map(|sun| Sun { direction: Vec3::ONE, ..sun })),
    ("the look", |_, _, settings| (settings.spray, settings.screen_reflections, settings.gusts) = (2.0, true, 0.0)),
    ("rain", |_, frame, _| frame.rain = Rain { rate: 9.0 }),
    ("a lamp", |level, frame, _| frame.light.point_lights = slice::from_ref(&level.ocean.lamp)),
    ("a thousand more", |level, frame, _| frame.light.lights = &level.lamps),
    ("a boat", |level, frame, _| {
        (frame.ripples, frame.dry_volumes) = (Some(&level.ripples), slice::from_ref(&level.ocean.dry))
    }),
    ("fountains", |level, frame, _| frame.spray_emitters = &level.fountains),
    ("a coast", |level, frame, _| frame.depth_map = Some(&level.ground)),
    ("a thousand zones", |level, frame, _| frame.zones = Some(&level.zones)),
    ("a dive", |_, frame, _| frame.view = eye_at(-2.0)),
    ("a lake", |level, frame, _| (frame.view, frame.lakes) = (eye_at(9.0), slice::from_ref(&level.ocean.lake))),
    ("a river", |level, frame, _| frame.rivers = slice::from_ref(&level.ocean.river)),
    ("a mirror", |level, frame, _| frame.targets.planar_reflection = Some(level.image(3))),
    ("more outputs", |level, frame, _| {
        (frame.targets.output_depth, frame.targets.output_motion) = (Some(level.image(5)), Some(level.image(6)));
    }),
    ("a smaller viewport", |_, frame, _| frame.view.viewport = frame.view.viewport.width(20.0).height(9.0)),
    ("a map", |_, frame, _| {
        (frame.view, frame.draws_sea) = (Shot::from_above(SIZE.into(), DVec3::Y * 50.0, 40.0).view, false)
    }),
    ("nightfall", |_, frame, _| frame.light.sun = None),
    ("a debug view", |_, frame, _| frame.show = WaterShow::Foam),
];

impl Level {
    fn load(recorder: &mut Recorder<'_>) -> Result<Self> {
        let (ocean, gpu) = (Ocean::new(), recorder.gpu());
        let mut waves =
            Waves::with_options(gpu, ocean.sea.state().resolution, WaveOptions { motion: true, ..Default::default() })?;
        let mut ripples = Ripples::new(gpu, &ocean.window)?;
        waves.record(recorder, &ocean.sea, 1.0)?;
        ripples.record(recorder, (&ocean.sea, &waves), 1.0, &ocean.sources)?;
        let pixels = SIZE.element_product() as usize;
        let mirror = Image::with_data(recorder, ImageDesc::computed("mirror", UVec2::ONE), &[0_u64], READ)?;
        let [colour, output, output_depth, motion] = [(); 4].map(|()| upload(recorder, SIZE, &vec![Vec4::ONE; pixels]));
        let [depth, shadow] = [(); 2].map(|()| upload(recorder, SIZE, &vec![0_f32; pixels]));
        let lamp =
            |index: u16| Light { position: Vec3::new(f32::from(index) - 500.0, -4.0, -9.0), range: 2.0, ..ocean.spot };
        let zone = |index: u16| Zone {
            centre: DVec2::new(f64::from(index % 40) - 20.0, -f64::from(index)),
            ..ocean.zone.clone()
        };
        Ok(Self {
            sky: Environment::from_panorama(recorder, &Panorama::from_fn(UVec2::new(8, 4), |_| Vec3::ONE))?,
            ground: DepthBake::from_map(recorder, &beach(0.0))?,
            lamps: (0..1000).map(lamp).collect(),
            fountains: vec![SprayEmitter { position: Vec3::NEG_Z * 9.0, ..Default::default() }; SprayEmitter::MOST],
            zones: zones_of(&(0..1000).map(zone).collect::<Vec<_>>()),
            images: [colour?, depth?, shadow?, mirror, output?, output_depth?, motion?],
            ocean,
            waves,
            ripples,
        })
    }

    fn image(&self, index: usize) -> HostImage {
        self.images[index].as_host(READ, READ)
    }

    fn first_frame(&self) -> (WaterFrame<'_>, WaterSettings) {
        let targets = Targets::new(self.image(0), self.image(1), self.image(4));
        let frame =
            WaterFrame::new(&self.ocean.sea, &self.waves, camera(SIZE, 0.0), Daylight::new(&self.sky, None), targets);
        (frame, WaterSettings { spray: 0.0, screen_reflections: false, ..self.ocean.settings.clone() })
    }
}

impl Renderer {
    fn new(recorder: &mut Recorder<'_>, level: &Level, path: WaterPath) -> Result<Self> {
        let (mut water, rivers) = (Water::new(recorder)?, slice::from_ref(&level.ocean.river));
        water.load_rivers(recorder, rivers)?;
        let gbuffer = GBuffer::new(recorder.gpu(), GBufferDesc { motion: true, beneath: true });
        Ok(Self {
            water,
            gbuffer,
            mesh: WaterMesh::new(recorder, &MeshDesc { resolution: 64, ..Default::default() })?,
            path,
        })
    }

    fn draw(&mut self, recorder: &mut Recorder<'_>, frame: &WaterFrame<'_>, settings: &WaterSettings) -> Result<()> {
        let Targets { scene_colour: colour, scene_depth: depth, planar_reflection, .. } = frame.targets;
        match self.path {
            WaterPath::Compute => self.water.record(recorder, settings, frame),
            WaterPath::Deferred => {
                let surface = frame.with_targets(SurfaceTargets { scene_depth: depth });
                self.water.record_surface(recorder, settings, &surface, &mut self.gbuffer)?;
                let targets = LightingTargets::new(Targets { output_motion: None, ..frame.targets });
                self.water.record_lighting(recorder, settings, &frame.with_targets(targets), &self.gbuffer)
            }
            WaterPath::Mesh => {
                let targets = MeshTargets {
                    scene: Some(SceneImages { colour, depth }),
                    planar_reflection,
                    cull_to: &[frame.view],
                    ..Default::default()
                };
                self.water.record_mesh(recorder, settings, &frame.with_targets(targets), &mut self.mesh)?;
                self.water.finish_mesh(recorder)
            }
        }
    }

    /// The Vulkan objects and pieces of GPU memory that a frame makes, and its allocations on the heap.
    fn cost(&mut self, device: &mut Watched<'_>, frame: &WaterFrame<'_>, settings: &WaterSettings) -> (u64, u64) {
        let counts = || (watch(|watch| watch.made), ALLOCATIONS.get());
        device.frame(|recorder| {
            let before = counts();
            self.draw(recorder, frame, settings).unwrap();
            (counts().0 - before.0, counts().1 - before.1)
        })
    }
}

/// The two checks share a device, since compiling every kernel takes far longer than either.
#[test]
fn no_path_stalls_after_a_views_first_frame() {
    with_host(|host| {
        with_watched(host, |device| {
            let level = device.frame(Level::load).unwrap();
            for path in [WaterPath::Compute, WaterPath::Deferred, WaterPath::Mesh] {
                for check in [changes_make_no_pipeline_and_no_allocation, another_threads_pipelines_serve_two_views] {
                    let renderer = device.frame(|recorder| Renderer::new(recorder, &level, path)).unwrap();
                    check(device, &level, renderer);
                }
            }
        });
    });
}

fn changes_make_no_pipeline_and_no_allocation(device: &mut Watched<'_>, level: &Level, mut renderer: Renderer) {
    let (mut frame, mut settings) = level.first_frame();
    let (made, allocated) = renderer.cost(device, &frame, &settings);
    assert!(made > 20 && allocated > 20, "the first frame's work was not seen");
    let shadows = [SunShadow { depth: level.image(2), clip_from_world: level.ocean.shadow_from_world }];
    frame.light.shadows = &shadows;
    for (name, change) in CHANGES {
        change(level, &mut frame, &mut settings);
        assert_eq!(renderer.cost(device, &frame, &settings), (0, 0), "{name}, in {:?}", renderer.path);
    }
}

fn another_threads_pipelines_serve_two_views(device: &mut Watched<'_>, level: &Level, mut renderer: Renderer) {
    let (gpu, desc) = (device.gpu.clone(), PipelineDesc { path: renderer.path, ..Default::default() });
    let pipelines = thread::spawn(move || WaterPipelines::new(&gpu, &desc)).join().unwrap().unwrap();
    renderer.water.use_pipelines(&pipelines).unwrap();
    let compiling = device.gpu.compile_time();

    let (frame, settings) = level.first_frame();
    let inset = WaterFrame { view: View { viewport: frame.view.viewport.width(16.0), ..frame.view }, ..frame };
    let views = [
        (frame, settings.clone()),
        (inset, WaterSettings { grid_resolution: 160, caustics_resolution: 64, ..settings }),
    ];
    let costs = [0, 1, 0, 1].map(|view| renderer.cost(device, &views[view].0, &views[view].1));
    assert!(costs[1].0 > 0 && costs[2..] == [(0, 0); 2], "{costs:?}, in {:?}", renderer.path);
    assert_eq!(device.gpu.compile_time(), compiling);
}
