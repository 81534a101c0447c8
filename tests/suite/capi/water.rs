//! The ocean and all that it is drawn from.

use glam::{DVec2, DVec3, Mat4, Vec3};
use tidewater::{
    effects::{
        environment::{LocalCubemap, Sun},
        ripples::{Hull, Rain, RippleSettings, Ripples, Sources, Splash},
        surface::{Surface, SurfaceData},
        water::{
            DryPlanes, DryShape, DryVolume, FogSlices, FogVolume, HeightFog, Lake, Light, PointLight, SprayEmitter,
            WaterFrame,
        },
        waves::{WaveOptions, Waves},
    },
    sea::{Outline, Resolution},
};

use super::*;
use crate::water::{
    reflections::{cubes, wall},
    rig::{self, Rig, Shot, difference, upload},
};

/// Halves a dry volume along its diagonal.
const WEDGE: [f32; 4] = [1.0, 0.0, 1.0, 0.0];

/// The twin of [`Rig`].
pub struct Ocean {
    pub sea: Handle<TwSea>,
    pub waves: Handle<TwWaves>,
    pub water: Handle<TwWater>,
    sky: Handle<TwEnvironment>,
    pub settings: Handle<TwSettings>,
}

impl Ocean {
    pub fn new(engine: &mut Engine<'_>, motion: bool) -> Self {
        let (sea, mut white) = (sea(6.0), [1.0; 8 * 4 * 3]);
        let panorama = TwPanorama { size: [8, 4], texels: white.as_mut_ptr() };
        engine.frame(|gpu, commands, _| unsafe {
            let waves = made(|out| tw_waves_create(gpu, &init!(TwWavesDesc { sea: sea.read(), motion }), out));
            ok(tw_waves_record(waves.write(), commands, sea.read(), 0.0));
            let water = made(|out| tw_water_create(gpu, commands, out));
            let sky = made(|out| tw_environment_from_panorama(gpu, commands, Some(&panorama), out));
            Self { sea, waves, water, sky, settings: settings(c"water", &[(c"caustics_resolution", 128.0)]) }
        })
    }

    pub fn frame<'a>(&self, camera: &View, [scene_colour, scene_depth, output]: [TwImage; 3]) -> TwWaterFrame<'a> {
        let (sea, waves, environment) = (self.sea.read(), self.waves.read(), self.sky.read());
        let (view, settings) = (view(camera), self.settings.read());
        unsafe { init!(TwWaterFrame { sea, waves, environment, settings, view, scene_colour, scene_depth, output }) }
    }
}

pub fn shot() -> Shot {
    Shot::perspective(SIZE.into(), DVec3::new(0.0, 4.0, 6.0), Vec3::new(0.0, -0.6, -1.0), 50.0)
}

/// A white scene with nothing in it.
pub fn empty_scene(engine: &mut Engine<'_>) -> [Image; 2] {
    let count = SIZE.element_product() as usize;
    frame(engine.host, |recorder| {
        Ok([upload(recorder, SIZE, &vec![Vec4::ONE; count])?, upload(recorder, SIZE, &vec![0.0f32; count])?])
    })
}

/// Clear at the eye, and blue far off.
pub fn fog_image(engine: &mut Engine<'_>) -> Image {
    let desc = ImageDesc::new("fog", UVec2::ONE, vk::Format::R8G8B8A8_UNORM, vk::ImageUsageFlags::SAMPLED);
    let desc = ImageDesc { kind: tidewater::gpu::ImageKind::Volume(2), ..desc };
    frame(engine.host, |recorder| Image::with_data(recorder, desc, &[[0u8, 0, 0, 255], [0, 0, 99, 99]], READ))
}

#[test]
fn the_water_is_the_same_as_from_rust() {
    with_engine(|engine| unsafe {
        let (shot, scenery) = (shot(), rig::floor(-2.0, Vec3::new(0.6, 0.5, 0.3)));
        let sun =
            Sun { direction: Vec3::new(0.0, 0.6, -0.8), irradiance: Vec3::new(3.0, 2.0, 1.0), angular_radius: 0.01 };
        let corners = [DVec2::new(1.0, -3.0), DVec2::new(5.0, -3.0), DVec2::new(1.0, 2.0)];
        let dry = Mat4::from_translation(Vec3::new(-2.0, -4.0, -6.0));
        let lamp = PointLight { position: Vec3::new(0.0, -2.0, -8.0), intensity: Vec3::X * 9.0, radius: 0.2 };
        let hull = Hull { velocity: glam::Vec2::new(3.0, 1.0), size: glam::Vec2::new(3.0, 1.0), ..Default::default() };
        let splash = Splash { position: DVec2::new(-1.0, 1.0), radius: 1.0, depth: 0.3, foam: 0.8 };

        let mut rig = Rig::new(engine.host, &rig::wind(6.0));
        rig.sun = Some(sun);
        let window = RippleSettings { resolution: Resolution::R128, width: 20.0, ..Default::default() };
        let mut twin_ripples = Ripples::new(engine.host.gpu(), &window).unwrap();
        let ocean = Ocean::new(engine, false);
        let window = settings(c"ripples", &[(c"width", 20.0)]);
        ok(tw_set_choice(window.write(), c"resolution".as_ptr(), c"128".as_ptr()));
        let ripples = made(|out| tw_ripples_create(engine.gpu.read(), window.read(), out));
        for time in [0.0, 0.2] {
            engine.frame(|_, commands, recorder| {
                let sources = Sources { centre: DVec2::ONE, hulls: vec![hull], splashes: vec![splash] };
                twin_ripples.record(recorder, (&rig.sea, &rig.waves), time, &sources).unwrap();
                let wake =
                    TwWake { velocity: [3.0, 1.0], size: [3.0, 1.0], draught: hull.draught, ..Default::default() };
                let splash = TwSplash { position: [-1.0, 1.0], radius: 1.0, depth: 0.3, foam: 0.8 };
                let stirred = init!(TwRipplesFrame {
                    sea: ocean.sea.read(),
                    waves: ocean.waves.read(),
                    time,
                    centre: [1.0; 2],
                    wakes: &wake,
                    wake_count: 1,
                    splashes: &splash,
                    splash_count: 1,
                });
                ok(tw_ripples_record(ripples.write(), commands, &stirred));
            });
        }

        let lakes = [Lake { level: 1.0, outline: Outline::new(corners).unwrap(), water: Default::default() }];
        let (position, intensity, direction) = (Vec3::new(1.0, -2.0, -6.0), Vec3::Y * 20.0, Vec3::new(0.3, -1.0, 0.0));
        let bulb = Light { position, intensity, ..Default::default() };
        let lights = [bulb, Light { radius: 0.3, range: 5.0, direction, inner_angle: 20.0, outer_angle: 50.0, ..bulb }];
        let froxels = fog_image(engine);
        let (span, velocity, motion) = (Vec3::X, Vec3::Y * 4.0, Vec3::Z);
        let jets =
            [SprayEmitter { position, span, velocity, motion, duration: 2.0, start: -1.0, ..Default::default() }];
        let [colours, distances] = cubes(engine.host, DVec3::Y, &wall(-12.0, 30.0));
        let bounds = [Vec3::splat(-30.0), Vec3::splat(40.0)];
        let cubemaps = [LocalCubemap {
            distances: Some(distances.as_host(READ, READ)),
            bounds: Some(bounds),
            fade: 0.25,
            ..LocalCubemap::new(colours.as_host(READ, READ), position)
        }];
        let expected = rig.draw_with(engine.host, &shot, &scenery, |recorder, water, settings, frame| {
            let wedge = DryShape::Convex(DryPlanes::new([WEDGE.into()]).unwrap());
            let dry_volumes = &[DryShape::Hull, wedge].map(|shape| DryVolume { shape, world_from_shape: dry });
            let (lamps, ripples) = ([lamp], Some(&twin_ripples));
            let mut frame = WaterFrame { lakes: &lakes, dry_volumes, ripples, rain: Rain { rate: 9.0 }, ..frame };
            (frame.light.point_lights, frame.light.fog.density, frame.light.pre_exposure) = (&lamps, 0.01, 0.5);
            (frame.light.lights, frame.spray_emitters) = (&lights, &jets);
            frame.light.local_cubemaps = &cubemaps;
            frame.light.height_fog = HeightFog { density: 0.05, thickness: 2.0, ..Default::default() };
            let (image, slices) = (froxels.as_host(READ, READ), FogSlices::Exponential);
            frame.light.fog_volume = Some(FogVolume { image, depths: [1.0, 40.0], slices });
            water.record(recorder, settings, &frame)
        });

        let volumes = [true, false].map(|is_hull| TwDryVolume { world_from_shape: dry.to_cols_array(), is_hull });
        let cuts = [0, 1].map(|plane_count| TwDryPlanes { planes: WEDGE.as_ptr(), plane_count });
        let inland = made(|out| tw_inland_create(out));
        let lake = init!(TwLake { level: 1.0, corners: corners.as_ptr().cast(), corner_count: 3 });
        ok(tw_inland_add_lake(inland.write(), &lake));
        let (rain, fog) = (settings(c"rain", &[(c"rate", 9.0)]), settings(c"fog", &[(c"density", 0.01)]));
        let height_fog = settings(c"height_fog", &[(c"density", 0.05), (c"thickness", 2.0)]);
        let bulb = TwLight { position: position.into(), intensity: intensity.into(), ..Default::default() };
        let direction = direction.into();
        let lights =
            [bulb, TwLight { radius: 0.3, range: 5.0, direction, inner_angle: 20.0, outer_angle: 50.0, ..bulb }];
        let drawn = rig.draw_with(engine.host, &shot, &scenery, |recorder, _, _, WaterFrame { targets, .. }| {
            ok(tw_gpu_begin_frame(engine.gpu.read(), recorder.frame()));
            let frame = TwWaterFrame {
                sun: TwSun { direction: sun.direction.into(), irradiance: sun.irradiance.into(), angular_radius: 0.01 },
                point_lights: &TwPointLight { position: lamp.position.into(), intensity: [9.0, 0.0, 0.0], radius: 0.2 },
                point_light_count: 1,
                dry_volumes: volumes.as_ptr(),
                dry_planes: cuts.as_ptr(),
                dry_volume_count: 2,
                inland: inland.read(),
                ripples: ripples.read(),
                rain: rain.read(),
                fog: fog.read(),
                pre_exposure: 0.5,
                lights: lights.as_ptr(),
                light_count: 2,
                spray_emitters: &TwSprayEmitter {
                    position: position.into(),
                    span: span.into(),
                    velocity: velocity.into(),
                    motion: motion.into(),
                    spread: 1.0,
                    rate: 100.0,
                    density: 0.3,
                    mist: 0.4,
                    duration: 2.0,
                    start: -1.0,
                    ..Default::default()
                },
                spray_emitter_count: 1,
                local_cubemaps: &TwLocalCubemap {
                    colours: lend(&colours),
                    distances: lend(&distances),
                    position: position.into(),
                    low: bounds[0].into(),
                    high: bounds[1].into(),
                    fade: 0.25,
                    ..Default::default()
                },
                local_cubemap_count: 1,
                height_fog: height_fog.read(),
                fog_volume: TwFogVolume { image: lend(&froxels), depths: [1.0, 40.0], power: 0.0 },
                ..ocean.frame(&shot.view, [targets.scene_colour, targets.scene_depth, targets.output].map(Into::into))
            };
            ok(tw_water_record(ocean.water.write(), recorder.commands(), &frame));
            Ok(())
        });
        assert!(drawn.unwrap() == expected.unwrap());
        assert_eq!(got(|out| tw_ripples_maps(ripples.read(), out)).size, [128; 2]);
        assert_eq!(got(|out| tw_water_caustics(ocean.water.read(), out)).size, [128; 2]);
    });
}

#[test]
fn the_composite_draws_what_the_output_gets_and_guides_are_written() {
    with_engine(|engine| unsafe {
        let (ocean, [colour, depth], camera) = (Ocean::new(engine, true), empty_scene(engine), shot().view);
        let frame = |output| ocean.frame(&camera, [lend(&colour), lend(&depth), output]);
        let record = |commands, frame: &TwWaterFrame<'_>| tw_water_record(ocean.water.write(), commands, frame);
        let froxels = fog_image(engine);
        let direct = engine.picture(|commands, output, _| {
            misused(record(commands, &TwWaterFrame { environment: None, ..frame(output) }), "environment: it is null");
            misused(record(commands, &TwWaterFrame { shadow_count: 1, ..frame(output) }), "shadows: it is null");
            misused(
                record(commands, &TwWaterFrame { show: c"x".as_ptr(), ..frame(output) }),
                "show: `x` is not one of",
            );
            misused(record(commands, &frame(TwImage::default())), "output: the image or its view is null");
            misused(record(commands, &TwWaterFrame { reflection: output, ..frame(output) }), "reflection: only");
            let lights = vec![TwLight { outer_angle: 30.0, ..Default::default() }; TW_MOST_LIGHTS + 1];
            let lit = |light_count| TwWaterFrame { lights: lights.as_ptr(), light_count, ..frame(output) };
            misused(record(commands, &lit(1)), "lights: a spot light needs a direction");
            misused(record(commands, &lit(lights.len())), "lights: there are 1025");
            let fog_volume = TwFogVolume { image: lend(&froxels), ..Default::default() };
            misused(record(commands, &TwWaterFrame { fog_volume, ..frame(output) }), "fog_volume: its depths");
            ok(record(commands, &frame(output)));
            // A program built against the first release, whose frame ends before these.
            let struct_size = std::mem::offset_of!(TwWaterFrame, dry_planes);
            ok(record(commands, &TwWaterFrame { struct_size, ..lit(lights.len()) }));
        });
        let composite = made(|out| tw_composite_create(engine.gpu.read(), &pass(), out));
        let normals = engine.picture(|commands, output_normal, _| {
            ok(record(
                commands,
                &TwWaterFrame { composite: composite.write(), output_normal, ..frame(TwImage::default()) },
            ));
        });
        let drawn = engine.drawn(|commands| ok(tw_composite_draw(composite.write(), commands, Some(&view(&camera)))));
        let half = |draw: unsafe extern "C" fn(Option<&mut _>, _, Option<&_>) -> _| {
            let (composite, camera) = (&composite, &camera);
            move |commands| ok(draw(composite.write(), commands, Some(&view(camera))))
        };
        assert!(engine.drawn(half(tw_composite_draw_colour)) == drawn);
        assert!(engine.drawn(half(tw_composite_draw_depth)).iter().all(|&pixel| pixel == Vec4::ZERO));
        assert!(direct.iter().all(|pixel| pixel.x < 0.5) && normals.iter().all(|normal| normal.y > 0.7));
        let opaque = |pixels: Vec<Vec4>| pixels.into_iter().map(|pixel| pixel.with_w(1.0)).collect::<Vec<_>>();
        assert!(difference(&opaque(direct), &opaque(drawn)) < 0.005);
    });
}

#[test]
fn a_hosts_shaders_get_the_maps_and_a_cube_can_be_filtered_again() {
    with_engine(|engine| unsafe {
        let (ocean, ripples) = (Ocean::new(engine, false), made(|out| tw_ripples_create(engine.gpu.read(), None, out)));
        let (sea, waves) = (ocean.sea.read(), ocean.waves.read());
        let cube = got(|out| tw_environment_cubemap(ocean.sky.read(), out));
        let again = engine.frame(|gpu, commands, recorder| {
            let black = tidewater::effects::environment::upload_radiance(
                recorder,
                "sky",
                glam::UVec2::ONE,
                [glam::Vec4::ZERO].into_iter(),
            )
            .unwrap();
            ok(tw_waves_record_history(ocean.waves.write(), commands, sea, 9.0, 0.5));
            let stirred = init!(TwRipplesFrame { sea, waves: ocean.waves.read(), time: 9.0, history: 0.2 });
            ok(tw_ripples_record(ripples.write(), commands, &stirred));
            let again = made(|out| tw_environment_from_cubemap(gpu, commands, Some(&cube), true, out));
            ok(tw_environment_update_from_cubemap(again.write(), commands, Some(&cube), false));
            let picture = Some(&lend(&black));
            let flat = made(|out| tw_environment_from_panorama_image(gpu, commands, picture, out));
            ok(tw_environment_update_from_panorama_image(flat.write(), commands, picture));
            misused(tw_environment_update_from_cubemap(flat.write(), commands, picture, false), "cubemap");
            again
        });
        assert_eq!(got(|out| tw_environment_cubemap(again.read(), out)).range.layer_count, 6);
        assert_eq!(got(|out| tw_waves_maps(waves, out)).size, [128; 2]);
        assert_ne!(got(|out| tw_waves_shore_maps(waves, out)).view, vk::ImageView::null());
        let inputs = init!(TwShaderInputs { sea, waves, ripples: ripples.read() });
        let size = |name: &CStr| got(|size| tw_shader_data(name.as_ptr(), &inputs, std::ptr::null_mut(), size));
        assert_eq!(size(c"TwSea"), size_of::<tidewater::effects::waves::SeaData>());
        assert_eq!(size(c"TwRipples"), size_of::<tidewater::effects::ripples::RippleData>());
    });
}

#[test]
fn a_hosts_shaders_get_the_surface_as_in_rust() {
    with_engine(|engine| unsafe {
        let (ocean, mut rig) = (Ocean::new(engine, true), Rig::new(engine.host, &rig::wind(6.0)));
        let options = WaveOptions { motion: true, ..Default::default() };
        rig.waves = Waves::with_options(engine.host.gpu(), Resolution::R128, options).unwrap();
        rig.simulate(engine.host, 0.0);
        let ripples = made(|out| tw_ripples_create(engine.gpu.read(), None, out));
        let mut twin_ripples = Ripples::new(engine.host.gpu(), &Default::default()).unwrap();
        let index = engine.frame(|_, commands, recorder| {
            ok(tw_waves_record(ocean.waves.write(), commands, ocean.sea.read(), 0.25));
            let calm = init!(TwRipplesFrame { sea: ocean.sea.read(), waves: ocean.waves.read(), time: 0.25 });
            ok(tw_ripples_record(ripples.write(), commands, &calm));
            rig.waves.record(recorder, &rig.sea, 0.25).unwrap();
            twin_ripples.record(recorder, (&rig.sea, &rig.waves), 0.25, &Sources::default()).unwrap();
            recorder.frame()
        });
        let twin =
            Surface { ripples: Some(&twin_ripples), rain: Rain { rate: 9.0 }, ..Surface::new(&rig.sea, &rig.waves) };
        let (rain, origin) = (settings(c"rain", &[(c"rate", 9.0)]), DVec3::new(3.0, 1.0, -70.0));
        let inputs = init!(TwShaderInputs {
            sea: ocean.sea.read(),
            waves: ocean.waves.read(),
            ripples: ripples.read(),
            settings: rain.read(),
            origin: origin.into(),
        });
        let (mut bytes, mut size) = (vec![0u8; size_of::<SurfaceData>()], MaybeUninit::new(size_of::<SurfaceData>()));
        ok(tw_shader_data(c"TwSurface".as_ptr(), &inputs, bytes.as_mut_ptr().cast(), Some(&mut size)));
        assert_eq!(bytes, bytemuck::bytes_of(&twin.data(origin).unwrap()));
        let seconds = got(|out| tw_surface_earlier(&inputs, index, bytes.as_mut_ptr().cast(), Some(&mut size), out));
        assert_eq!((&*bytes, seconds), (bytemuck::bytes_of(&twin.earlier(origin, index).unwrap().0), 0.25));

        let mut maps = [vk::DescriptorImageInfo::default(); TW_SURFACE_MAPS];
        misused(tw_surface_maps(&inputs, maps.as_mut_ptr(), 2), "maps: there are 4, not 2");
        ok(tw_surface_maps(&inputs, maps.as_mut_ptr(), maps.len()));
        let images = [
            got(|out| tw_waves_maps(inputs.waves, out)),
            got(|out| tw_waves_shore_maps(inputs.waves, out)),
            // In place of shallow water.
            got(|out| tw_waves_maps(inputs.waves, out)),
            got(|out| tw_ripples_maps(inputs.ripples, out)),
        ];
        assert_eq!(maps.map(|map| (map.image_view, map.image_layout)), images.map(|it| (it.view, it.exit.layout)));
        assert!(maps[0].sampler == maps[3].sampler && maps[0].sampler != maps[1].sampler);
    });
}

#[test]
fn a_foam_texture_and_colours_are_the_same_as_from_rust() {
    with_engine(|engine| unsafe {
        let (shot, shallows) = (shot(), rig::floor(-0.3, Vec3::ONE));
        let greys = [0, 90, 255, 30, 200, 120];
        let (mut rig, ocean) = (Rig::new(engine.host, &rig::wind(6.0)), Ocean::new(engine, false));
        (rig.settings.medium.colour, rig.settings.medium.foam_colour) = (Vec3::X, Vec3::Y);
        ok(tw_set_numbers(ocean.settings.write(), c"medium.colour".as_ptr(), [1.0, 0.0, 0.0].as_ptr(), 3));
        ok(tw_set_numbers(ocean.settings.write(), c"medium.foam_colour".as_ptr(), [0.0, 1.0, 0.0].as_ptr(), 3));
        let built_in = rig.draw(engine.host, &shot, &shallows);
        engine.frame(|_, commands, recorder| {
            let pattern = tidewater::effects::foam::FoamPattern::generate().with_lace([3, 2].into(), &greys);
            rig.water.set_foam(recorder, &pattern.unwrap()).unwrap();
            ok(tw_water_set_foam(ocean.water.write(), commands, 3, 2, greys.as_ptr()));
            assert!(tw_water_set_foam(ocean.water.write(), commands, 3, 2, std::ptr::null()) != TwResult::TwOk);
        });
        let from_rust = rig.draw(engine.host, &shot, &shallows);
        let from_c = rig.draw_with(engine.host, &shot, &shallows, |recorder, _, _, WaterFrame { targets, .. }| {
            ok(tw_gpu_begin_frame(engine.gpu.read(), recorder.frame()));
            let frame =
                ocean.frame(&shot.view, [targets.scene_colour, targets.scene_depth, targets.output].map(Into::into));
            ok(tw_water_record(ocean.water.write(), recorder.commands(), &frame));
            Ok(())
        });
        assert!(from_c.unwrap() == from_rust && difference(&from_rust, &built_in) > 0.01);
    });
}

#[test]
fn a_splash_is_read_back() {
    with_engine(|engine| unsafe {
        let ocean = Ocean::new(engine, false);
        let window = settings(c"ripples", &[(c"width", 32.0), (c"read_back", 1.0)]);
        ok(tw_set_choice(window.write(), c"resolution".as_ptr(), c"128".as_ptr()));
        let ripples = made(|out| tw_ripples_create(engine.gpu.read(), window.read(), out));
        let wakes = made(|out| tw_wakes_create(out));
        let splash = TwSplash { position: [5.0, -2.0], radius: 2.0, depth: 0.1, foam: 0.8 };
        for (time, splash_count) in [(0.0, 1), (0.033, 0), (0.033, 0)] {
            engine.frame(|_, commands, _| {
                let (sea, waves) = (ocean.sea.read(), ocean.waves.read());
                let stirred = init!(TwRipplesFrame { sea, waves, time, splashes: &splash, splash_count });
                ok(tw_ripples_record(ripples.write(), commands, &stirred));
            });
        }
        ok(tw_ripples_copy_wakes(ripples.read(), wakes.write()));
        let [middle, side] = [5.0, 5.5].map(|x| got(|out| tw_wakes_at(wakes.read(), x, -2.0, out)));
        rig::assert_near(middle.height, -0.1, 0.1);
        rig::assert_near(middle.foam, 0.8, 0.05);
        assert!(middle.rise < 0.0 && side.slope[0] > 0.05 && side.slope[1].abs() < 0.01, "{middle:?}, {side:?}");
        misused(tw_ripples_copy_wakes(ripples.read(), None), "wakes");
    });
}
