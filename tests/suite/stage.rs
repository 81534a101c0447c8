//! The stage's depth, shading and shadows against values worked out from the geometry.

use std::f32::consts::PI;

use glam::{DVec3, Mat4, UVec2, Vec2, Vec3, Vec4};
use tidewater::{
    assets::{AlphaMode, Heightmap, Material, Mesh, Picture},
    effects::metal::MetalPreset,
    gpu::Access,
    sample::{
        content::{
            Finish, Set,
            land::Land,
            shapes::{Shapes, paint},
            sky::Sight,
        },
        device::Host,
        renderer::{Lighting, stage::Stage},
    },
    scene::{Buoy, Camera, Frame, Model, Show, Sky, Terrain},
};

use crate::harness::{colours, frame, try_frame, with_host};

const SIZE: UVec2 = UVec2::splat(32);

/// A stage under a clear sky, with the sun 45 degrees up towards +X.
struct Studio {
    stage: Stage,
    lighting: Lighting,
}

impl Studio {
    fn new(host: &mut Host, set: Set) -> Self {
        let sky = Sky { resolution: 64, cloud_cover: 0.0, sun_azimuth: 90.0, sun_elevation: 45.0, ..Sky::default() };
        frame(host, |recorder| {
            Ok(Self { lighting: Lighting::new(recorder, &sky).unwrap(), stage: Stage::new(recorder, set)? })
        })
    }

    /// Each pixel's colour and depth.
    fn shoot(&mut self, host: &mut Host, camera: &Camera, size: UVec2) -> (Vec<Vec4>, Vec<f32>) {
        let drawn = frame(host, |recorder| self.stage.record(recorder, camera, &still(size), &mut self.lighting));
        // SAFETY: the stage leaves its images in this access.
        let depths = unsafe { host.read_image(drawn.depth, 0, Access::COMPUTE_READ) }.unwrap();
        (colours(host, drawn.colour, Access::COMPUTE_READ), depths)
    }
}

fn still(size: UVec2) -> Frame {
    Frame { size, time: 0.0, jitter: Vec2::ZERO, show: Show::Final }
}

/// Sees the plane y = 0 at a pixel a metre.
fn overhead() -> Camera {
    Camera { position: DVec3::Y * 16.0, target: DVec3::ZERO, field_of_view: 90.0, ..Camera::default() }
}

/// The pixel of [`overhead`] whose corner shows (x, 0, z).
fn pixel(x: i32, z: i32) -> usize {
    (32 * (z + 16) + x + 16) as usize
}

/// A level square that faces up, with u along +Z and v along +X.
fn square(side: f32, material: Material) -> Mesh {
    let mut shapes = Shapes::default();
    shapes.part(material);
    shapes.sheet(UVec2::splat(3), |uv| side * Vec3::new(uv.y - 0.5, 0.0, uv.x - 0.5));
    shapes.finish()
}

#[test]
fn the_land_is_fogged_as_the_water_is() {
    let mut set = Set::default();
    set.add(square(9e4, Material::default()), Mat4::IDENTITY, Finish::Own);
    with_host(|host| {
        let mut studio = Studio::new(host, set);
        let camera = Camera { position: DVec3::new(0.0, 4200.0, 5600.0), field_of_view: 1.0, ..overhead() };
        let [clear, hazy, lost] = [0.0, studio.lighting.fog_density, 1.0].map(|density| {
            studio.lighting.fog_density = density;
            studio.shoot(host, &camera, UVec2::ONE).0[0]
        });
        // At a haze of 1, 14 km of air leave 1/e of the light.
        let left = (hazy - lost).length() / (clear - lost).length();
        assert!((left - (-0.5_f32).exp()).abs() < 0.02, "{left}");
    });
}

#[test]
fn the_prepass_holds_the_depth_of_the_ground_and_of_an_object_as_it_moves() {
    let terrain = Terrain { fit: false, height: 3.0, resolution: 32, scatter: 0.0, ..Terrain::default() };
    let plateau = Heightmap { size: UVec2::splat(2), heights: vec![0.5; 4] };
    let mut set = Set { land: Some(Land::new(&terrain, Some(&plateau), &[]).unwrap()), ..Set::default() };
    set.add(square(2.0, Material::default()), Mat4::IDENTITY, Finish::Own);
    with_host(|host| {
        let mut studio = Studio::new(host, set);
        for height in [0.0_f32, 6.0, 11.0] {
            studio.stage.objects()[0].world_from_mesh = Mat4::from_translation(Vec3::Y * height);
            let (_, depths) = studio.shoot(host, &overhead(), SIZE);
            // Reversed infinite depth is the near distance over the eye depth.
            for (pixel, top) in [(pixel(0, 0), height.max(3.0)), (pixel(-12, 9), 3.0)] {
                let expected = overhead().near / (16.0 - top);
                assert!((depths[pixel] / expected - 1.0).abs() < 1e-4, "{} for {expected}", depths[pixel]);
            }
        }
    });
}

#[test]
fn a_shadow_falls_away_from_the_sun_and_takes_away_the_suns_share() {
    let mut set = Set::default();
    set.add(square(30.0, paint(0.8, 0.8, 0.8, 1.0)), Mat4::IDENTITY, Finish::Own);
    set.add(square(4.0, Material::default()), Mat4::from_translation(Vec3::Y * 8.0), Finish::Own);
    with_host(|host| {
        let mut studio = Studio::new(host, set);
        let (colours, _) = studio.shoot(host, &overhead(), SIZE);
        let lambert = 0.8 / PI * studio.lighting.sun.irradiance.y * 45_f32.to_radians().sin();
        let lost = colours[pixel(-8, 8)].y - colours[pixel(-8, 0)].y;
        assert!((lost / lambert - 1.0).abs() < 0.04, "{lost} for {lambert}");
    });
}

#[test]
fn textures_colour_and_cut_a_surface_from_either_side() {
    let quarters = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 255, 0]];
    let texels = (0..64).map(|index| quarters[index / 32 * 2 + index % 8 / 4]).collect();
    let material = Material { base_colour_texture: Some(0), alpha: AlphaMode::Mask(0.5), ..paint(1.0, 1.0, 1.0, 1.0) };
    let mesh = Mesh { textures: vec![Picture { size: UVec2::splat(8), texels }], ..square(24.0, material) };
    let mut set = Set::default();
    set.add(mesh, Mat4::IDENTITY, Finish::Own);
    with_host(|host| {
        let mut studio = Studio::new(host, set);
        let (front, depths) = studio.shoot(host, &overhead(), SIZE);
        for (channel, (x, z)) in [(-6, -6), (-6, 6), (6, -6)].into_iter().enumerate() {
            let colour = front[pixel(x, z)].truncate();
            assert!(colour[channel] > 0.85 * colour.element_sum(), "{colour} at {x}, {z}");
        }
        assert_eq!(depths[pixel(6, 6)], 0.0);

        studio.stage.objects()[0].world_from_mesh = Mat4::from_rotation_x(PI);
        let (back, _) = studio.shoot(host, &overhead(), SIZE);
        assert!((back[pixel(-6, 6)].x / front[pixel(-6, -6)].x - 1.0).abs() < 0.02);
    });
}

#[test]
fn a_colour_texture_is_filtered_as_light() {
    let chequer = |side: u32| Picture {
        size: UVec2::splat(side),
        texels: (0..side * side).map(|at| [[0, 0, 0, 255], [255; 4]][(at + at / side) as usize % 2]).collect(),
    };
    let textured = |side| Mesh {
        textures: vec![chequer(side)],
        ..square(8.0, Material { base_colour_texture: Some(0), ..paint(1.0, 1.0, 1.0, 1.0) })
    };
    with_host(|host| {
        // The first is filtered by the device alone, and the second is resized to match the other textures.
        let [grey, whole, resized] =
            [square(8.0, paint(0.5, 0.5, 0.5, 1.0)), textured(512), textured(100)].map(|mesh| {
                let mut set = Set::default();
                set.add(mesh, Mat4::IDENTITY, Finish::Own);
                Studio::new(host, set).shoot(host, &overhead(), SIZE).0[pixel(0, 0)].y
            });
        assert!([whole, resized].iter().all(|found| (found / grey - 1.0).abs() < 0.03), "{whole}, {resized}: {grey}");
    });
}

#[test]
fn textures_tilt_and_polish_a_surface() {
    let picture = |texel: fn(usize) -> [u8; 4]| Picture { size: UVec2::splat(8), texels: (0..64).map(texel).collect() };
    // Green is towards the top of a texture, which is −X here, away from the sun. The right half is a mirror.
    let normals = picture(|index| [128, if index < 32 { 218 } else { 37 }, 218, 255]);
    let finish = picture(|index| if index % 8 < 4 { [0, 255, 0, 255] } else { [0, 0, 255, 255] });
    let textured = Material { normal_texture: Some(0), metal_roughness_texture: Some(1), ..paint(0.8, 0.8, 0.8, 1.0) };
    let mesh = Mesh { textures: vec![normals, finish], ..square(24.0, Material { metallic: 1.0, ..textured }) };
    let mut set = Set::default();
    set.add(mesh, Mat4::IDENTITY, Finish::Own);
    with_host(|host| {
        let mut studio = Studio::new(host, set);
        let (colours, _) = studio.shoot(host, &overhead(), SIZE);
        let [facing, away, mirror] = [(6, -6), (-6, -6), (6, 6)].map(|(x, z)| colours[pixel(x, z)].x);
        let lambert = 0.8 / PI * studio.lighting.sun.irradiance.x;
        assert!(((facing - away) / lambert - 1.0).abs() < 0.1, "{facing} and {away} for {lambert}");
        assert!(mirror < 0.5 * facing, "{mirror} and {facing}");
    });
}

#[test]
fn a_sky_that_is_traced_as_it_is_seen_is_the_whole_sky() {
    let sky = Sky { resolution: 1536, cloud_cover: 0.0, ..Sky::default() };
    let light = |host: &mut Host| frame(host, |recorder| Ok(Lighting::new(recorder, &sky).unwrap()));
    let cameras =
        [([0.0, 0.0, -1.0], 20.0), ([0.0, -0.1, 1.0], 3.0), ([1.0, 0.5, 0.2], 60.0), ([0.0, 1.0, 0.0], 120.0)].map(
            |(target, field_of_view)| Camera {
                position: DVec3::ZERO,
                target: target.into(),
                field_of_view,
                ..Camera::default()
            },
        );
    with_host(|host| {
        let mut studio = Studio::new(host, Set::default());
        let [as_seen, whole] = [None, Some(Sight::ALL)].map(|ahead| {
            studio.lighting = light(host);
            frame(host, |recorder| ahead.map_or(Ok(()), |sight| studio.lighting.reveal(recorder, sight)));
            cameras.each_ref().map(|camera| studio.shoot(host, camera, UVec2::new(96, 32)).0)
        });
        assert!(as_seen == whole);
    });
}

#[test]
fn a_stage_follows_the_frames_size_and_draws_the_same_again() {
    let (model, buoy) = (Model::default(), Buoy { position: Vec2::new(0.0, 230.0), ..Buoy::default() });
    let land = Land::new(&Terrain { resolution: 64, scatter: 0.05, ..Terrain::default() }, None, &[]).unwrap();
    let mut island = Set { land: Some(land), ..Set::default() };
    island.add(model.launch(None), Mat4::from_translation(Vec3::new(15.0, 0.0, 190.0)), Finish::Own);
    island.add(Buoy::mesh(), buoy.world_from_mesh(), Finish::Metal(buoy.metal));
    let camera = Camera { position: DVec3::new(0.0, 7.0, 250.0), ..Camera::default() };
    with_host(|host| {
        for (set, is_empty) in [(island, false), (Set::default(), true)] {
            let mut studio = Studio::new(host, set);
            let first = studio.shoot(host, &camera, SIZE);
            assert!(first.0.iter().all(|colour| colour.is_finite() && colour.min_element() >= 0.0));
            assert_eq!(first.1.iter().all(|&depth| depth == 0.0), is_empty);
            // With no wait between them, so that old images are dropped in flight.
            for size in [UVec2::new(47, 13), UVec2::ONE, UVec2::ONE, UVec2::new(9, 40)] {
                let drawn =
                    frame(host, |recorder| studio.stage.record(recorder, &camera, &still(size), &mut studio.lighting));
                assert_eq!((drawn.colour.size(), drawn.depth.size()), (size, size));
            }
            assert_eq!(studio.shoot(host, &camera, SIZE), first);
        }
    });
}

#[test]
fn chrome_mirrors_the_land_behind_the_eye_and_the_colour_of_the_water() {
    let land = Land::new(&Terrain { resolution: 64, scatter: 0.0, ..Terrain::default() }, None, &[]).unwrap();
    let (mut set, mut metal) = (Set { land: Some(land), ..Set::default() }, Buoy::default().metal);
    (metal.preset, metal.roughness) = (MetalPreset::Chrome, 0.0);
    let centre = Vec3::new(0.0, 3.0, 200.0);
    // Upright, and facing the island.
    let mirror = Mat4::from_translation(centre) * Mat4::from_rotation_x(-0.5 * PI);
    set.add(square(4.0, Material::default()), mirror, Finish::Metal(metal));
    with_host(|host| {
        let mut studio = Studio::new(host, set);
        let mut seen_from = |stage: fn(&mut Stage), height: f64| {
            stage(&mut studio.stage);
            let target = centre.as_dvec3();
            let camera = Camera { position: target + DVec3::new(0.0, height, -2.0), target, ..Camera::default() };
            studio.shoot(host, &camera, UVec2::ONE).0[0]
        };
        let (sky, land) = (seen_from(|_| (), -0.04), seen_from(|stage| stage.keeps_cubemap = true, -0.04));
        assert!(sky.z > sky.x && land.z < 0.6 * sky.z, "{sky} and {land}");
        let clear = seen_from(|_| (), 2.0);
        let silt = |stage: &mut Stage| {
            (stage.medium.scattering, stage.medium.absorption) = (Vec3::new(3.0, 2.2, 1.2), Vec3::new(1.5, 2.8, 5.0));
        };
        let muddy = seen_from(silt, 2.0);
        assert!(clear.z > clear.x && muddy.x > muddy.z, "{clear} and {muddy}");
    });
}

#[test]
fn more_objects_than_ids_are_refused() {
    let mut set = Set::default();
    (0..4095).for_each(|_| set.add(square(1.0, Material::default()), Mat4::IDENTITY, Finish::Own));
    with_host(|host| {
        let error = try_frame(host, |recorder| Stage::new(recorder, set).map(drop)).unwrap_err();
        assert_eq!(error.to_string(), "objects: there are 4095, but a stage takes 4094");
    });
}
