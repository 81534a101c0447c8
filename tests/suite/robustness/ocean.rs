//! The ocean's steps. Its features stay on, so that one kernel serves every test.

use std::sync::Arc;

use glam::{DVec2, Mat4, UVec2, Vec2, Vec3};
use half::f16;
use tidewater::{
    Result,
    effects::{
        environment::{Environment, Panorama, Sun},
        ripples::{Hull, Rain, RippleSettings, Ripples, Sources, Splash},
        view::Up,
        water::{
            Composite, Daylight, DryShape, DryVolume, Fog, GBuffer, GBufferDesc, HeightFog, Lake, Light,
            LightingTargets, MeshDesc, MeshTargets, PointLight, River, SceneImages, SunShadow, SurfaceTargets, Targets,
            Water, WaterFrame, WaterMesh, WaterSettings,
        },
        waves::{WaveOptions, Waves},
    },
    gpu::{Access, HostImage, Image, ImageDesc, ImageKind, Recorder},
    sea::{Flow, FlowMap, GerstnerWave, Outline, Resolution, Sea, SeaState, Surf, Zone, ZoneEdit, Zones},
};

use super::{
    game::{Game, Screen, ensure, host_image, lend, made, pass},
    ground::beach,
};
use crate::water::rig::wind;

pub struct Ocean {
    pub sea: Sea,
    pub settings: WaterSettings,
    pub window: RippleSettings,
    pub sources: Sources,
    pub rain: Rain,
    pub sun: Sun,
    pub exposure: f32,
    pub lamp: PointLight,
    pub spot: Light,
    pub fog: Fog,
    pub height_fog: HeightFog,
    pub shadow_from_world: Mat4,
    pub lake: Lake,
    pub zone: Zone,
    zones: Zones,
    pub river: River,
    pub dry: DryVolume,
    /// Whether the next sky is made from a cube, rather than a panorama.
    pub sky_is_cube: bool,
    pub sky: Option<Environment>,
    pub waves: Option<Waves>,
    pub ripples: Option<Ripples>,
    pub water: Option<Water>,
    pub composite: Option<Composite>,
    pub gbuffer: Option<GBuffer>,
    pub mesh: Option<WaterMesh>,
    /// The host's cube, shadow map and planar reflection.
    extras: Option<[Image; 3]>,
}

/// A gale, so that spray flies, over a beach.
pub fn sea(resolution: Resolution) -> Sea {
    let mut sea = Sea::new(&SeaState { resolution, gerstner: vec![GerstnerWave::default()], ..wind(15.0) }).unwrap();
    sea.set_shore(Some(&beach(0.0)), &Surf { resolution: 16, ..Default::default() }).unwrap();
    sea
}

/// A stream at about this height, which runs across the view.
pub fn stream(height: f64) -> Arc<FlowMap> {
    let flow = |index| Some(Flow { height: height - 0.1 * f64::from(index % 4), velocity: Vec2::X, foam: 0.3 });
    Arc::new(FlowMap::new(UVec2::new(4, 2), DVec2::new(-3.0, 4.0), 2.0, &(0..8).map(flow).collect::<Vec<_>>()).unwrap())
}

impl Ocean {
    pub fn new() -> Self {
        let corners = [DVec2::new(-9.0, 0.0), DVec2::new(-2.0, 0.0), DVec2::new(-5.0, -9.0)];
        Self {
            sea: sea(Resolution::R128),
            settings: WaterSettings { grid_resolution: 96, caustics_resolution: 40, ..Default::default() },
            window: RippleSettings { resolution: Resolution::R128, ..Default::default() },
            sources: Sources {
                centre: DVec2::ZERO,
                hulls: vec![Hull { velocity: Vec2::splat(3.0), ..Default::default() }],
                splashes: vec![Splash::default()],
            },
            rain: Rain { rate: 5.0 },
            sun: Sun { direction: Vec3::new(0.0, 0.6, -0.8), irradiance: Vec3::splat(3.0), ..Sun::NONE },
            exposure: 1.0,
            lamp: PointLight::default(),
            spot: Light {
                position: Vec3::new(0.0, -6.0, -9.0),
                direction: Vec3::Y,
                outer_angle: 40.0,
                ..Default::default()
            },
            fog: Fog::default(),
            height_fog: HeightFog { density: 0.01, ..Default::default() },
            shadow_from_world: Mat4::from_scale(Vec3::splat(0.05)) * Mat4::from_rotation_x(1.0),
            zone: Zone::circle(DVec2::ZERO, 6.0, ZoneEdit { swirl: 1.0, turn: 40.0, foam: 0.3, ..Default::default() }),
            zones: Zones::default(),
            lake: Lake { level: 2.0, outline: Outline::new(corners).unwrap(), water: Default::default() },
            river: River { map: stream(2.0), water: Default::default() },
            dry: DryVolume {
                shape: DryShape::Hull,
                world_from_shape: Mat4::from_translation(Vec3::new(3.0, -4.0, -9.0)),
            },
            sky_is_cube: false,
            sky: None,
            waves: None,
            ripples: None,
            water: None,
            composite: None,
            gbuffer: None,
            mesh: None,
            extras: None,
        }
    }
}

pub fn sky(Game { ocean, .. }: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    let [cube, ..] = ensure(&mut ocean.extras, || {
        let (flat, grey) = (ImageDesc::computed("extra", UVec2::ONE), [f16::from_f32(0.5); 4]);
        let cube = host_image(recorder, ImageDesc { kind: ImageKind::Cube, ..flat }, &[grey; 6])?;
        Ok([cube, host_image(recorder, flat, &[grey])?, host_image(recorder, flat, &[grey])?])
    })?;
    let make = || match ocean.sky_is_cube {
        true => lend(recorder, [cube], |recorder, [cube]| Environment::from_cubemap(recorder, &cube, Up::Y)),
        false => Environment::from_panorama(recorder, &Panorama::from_fn(UVec2::new(8, 4), Vec3::abs)),
    };
    ensure(&mut ocean.sky, make).map(drop)
}

pub fn waves(Game { ocean, time, .. }: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    let options = WaveOptions { motion: true, queue_families: None };
    let make = || Waves::with_options(recorder.gpu(), ocean.sea.state().resolution, options);
    ensure(&mut ocean.waves, make)?.record(recorder, &ocean.sea, *time)
}

pub fn ripples(Game { ocean, time, .. }: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    let ripples = ensure(&mut ocean.ripples, || Ripples::new(recorder.gpu(), &ocean.window))?;
    ripples.record(recorder, (&ocean.sea, made(&ocean.waves)), *time, &ocean.sources)
}

/// Calls `draw` with a frame that has everything in it but its targets.
fn with_frame(
    Game { ocean, ground, screen, view, .. }: &mut Game,
    recorder: &mut Recorder<'_>,
    draw: impl FnOnce(&mut Recorder<'_>, Drawing<'_>, WaterFrame<'_, Targets>) -> Result<()>,
) -> Result<()> {
    let water = ensure(&mut ocean.water, || Water::new(recorder))?;
    // SAFETY: the screen begins this pass.
    let composite = ensure(&mut ocean.composite, || unsafe { Composite::new(recorder.gpu(), &pass()) })?;
    let (Screen { colour, depth, guides: [normal, motion, reactive], .. }, [_, shadow, mirror]) =
        (made(screen), made(&ocean.extras));
    let images = [colour, depth, shadow, mirror, normal, motion, reactive];
    lend(recorder, images, |recorder, [colour, depth, shadow, optional @ ..]| {
        let [planar_reflection, output_normal, output_motion, output_reactive] = optional.map(Some);
        let own = composite.targets(recorder, colour, depth)?;
        let targets = Targets { planar_reflection, output_normal, output_motion, output_reactive, ..own };
        let light = Daylight {
            pre_exposure: ocean.exposure,
            shadows: &[SunShadow { depth: shadow, clip_from_world: ocean.shadow_from_world }],
            point_lights: &[ocean.lamp],
            lights: &[ocean.spot],
            fog: ocean.fog,
            height_fog: ocean.height_fog,
            ..Daylight::new(made(&ocean.sky), Some(ocean.sun))
        };
        ocean.zones.set(std::slice::from_ref(&ocean.zone))?;
        let frame = WaterFrame {
            zones: Some(&ocean.zones),
            depth_map: ground.bake.as_ref(),
            ripples: ocean.ripples.as_ref(),
            rain: ocean.rain,
            lakes: std::slice::from_ref(&ocean.lake),
            rivers: std::slice::from_ref(&ocean.river),
            dry_volumes: &[ocean.dry],
            ..WaterFrame::new(&ocean.sea, made(&ocean.waves), *view, light, targets)
        };
        draw(
            recorder,
            Drawing { water, settings: &ocean.settings, gbuffer: &mut ocean.gbuffer, mesh: &mut ocean.mesh },
            frame,
        )
    })
}

struct Drawing<'a> {
    water: &'a mut Water,
    settings: &'a WaterSettings,
    gbuffer: &'a mut Option<GBuffer>,
    mesh: &'a mut Option<WaterMesh>,
}

pub fn water(game: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    with_frame(game, recorder, |recorder, Drawing { water, settings, .. }, frame| {
        water.record(recorder, settings, &frame)
    })
}

pub fn flooded_water(game: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    let flood = game.ground.flood.take();
    let drawn = with_frame(game, recorder, |recorder, Drawing { water, settings, .. }, frame| {
        water.record(recorder, settings, &WaterFrame { shallow_water: Some(made(&flood)), ..frame })
    });
    game.ground.flood = flood;
    drawn
}

/// As the library would leave images that a path has no use for.
fn pass_on(recorder: &mut Recorder<'_>, from: Access, images: impl IntoIterator<Item = Option<HostImage>>) {
    recorder.barrier(images.into_iter().flatten().map(|image| image.release(from)));
}

pub fn surface_and_light(game: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    with_frame(game, recorder, |recorder, Drawing { water, settings, gbuffer, .. }, frame| {
        let gbuffer =
            gbuffer.get_or_insert_with(|| GBuffer::new(recorder.gpu(), GBufferDesc { motion: true, beneath: true }));
        let Targets { scene_depth, output_normal, output_motion, output_reactive, .. } = frame.targets;
        let kept = HostImage { exit: scene_depth.entry, ..scene_depth };
        water.record_surface(recorder, settings, &frame.with_targets(SurfaceTargets { scene_depth: kept }), gbuffer)?;
        let targets = Targets { output_normal: None, output_motion: None, output_reactive: None, ..frame.targets };
        water.record_lighting(recorder, settings, &frame.with_targets(LightingTargets::new(targets)), gbuffer)?;
        pass_on(recorder, scene_depth.entry, [output_normal, output_motion, output_reactive]);
        Ok(())
    })
}

pub fn mesh(game: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    with_frame(game, recorder, |recorder, Drawing { water, settings, mesh, .. }, frame| {
        let mesh = ensure(mesh, || WaterMesh::new(recorder, &MeshDesc { resolution: 64, ..Default::default() }))?;
        let (lent, shadow) = (frame.targets, frame.light.shadows[0]);
        let shaded = |image| HostImage { exit: Access::FRAGMENT_READ, ..image };
        let scene = Some(SceneImages { colour: shaded(lent.scene_colour), depth: shaded(lent.scene_depth) });
        let light = Daylight { shadows: &[SunShadow { depth: shaded(shadow.depth), ..shadow }], ..frame.light };
        let targets = MeshTargets { scene, cull_to: &[frame.view], ..Default::default() };
        water.record_mesh(recorder, settings, &WaterFrame { light, ..frame.with_targets(targets) }, mesh)?;
        water.finish_mesh(recorder)?;
        pass_on(recorder, Access::FRAGMENT_READ, [lent.scene_colour, lent.scene_depth, shadow.depth].map(Some));
        pass_on(
            recorder,
            lent.scene_colour.entry,
            [lent.planar_reflection, lent.output_normal, lent.output_motion, lent.output_reactive],
        );
        Ok(())
    })
}

pub fn composite(Game { ocean, screen, view, .. }: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    made(screen).render(recorder, |recorder| made(&ocean.composite).draw(recorder, view))
}
