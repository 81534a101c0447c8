//! All but the water: the ground, camera and sun of scenes/peer-island.toml, under a plain sky.

use bevy::{
    asset::RenderAssetUsages,
    camera::{Hdr, RenderTarget},
    core_pipeline::prepass::DepthPrepass,
    light::Skybox,
    mesh::VertexAttributeValues,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat, TextureViewDescriptor, TextureViewDimension},
};
use bevy_aqua::ReflectedInWater;

/// Vertices along each side of the ground.
pub const SIDE: u32 = 256;
/// Metres from its centre to each edge.
pub const REACH: f32 = 128.0;
/// In degrees, from −Z towards +X.
const SUN_AZIMUTH: f32 = 60.0;
const SUN_ELEVATION: f32 = 40.0;
/// In candelas a square metre.
const SKY_BRIGHTNESS: f32 = 1500.0;

pub fn height(x: f32, z: f32) -> f32 {
    14.0 * (-(x * x + z * z) / (2.0 * 35.0 * 35.0)).exp() - 6.0
}

pub fn spawn(world: &mut World, target: Handle<Image>) {
    let ground = Mesh3d(world.add_asset(ground()));
    let material = MeshMaterial3d::<StandardMaterial>(
        world.add_asset(StandardMaterial { perceptual_roughness: 1.0, ..default() }),
    );
    world.spawn((ground, material, ReflectedInWater));

    let sun = Quat::from_euler(EulerRot::YXZ, (180.0 - SUN_AZIMUTH).to_radians(), -SUN_ELEVATION.to_radians(), 0.0);
    world.spawn((DirectionalLight { shadow_maps_enabled: false, ..default() }, Transform::from_rotation(sun)));

    // On every camera, because bevy-aqua's mirror takes the place of the cubemap, and would otherwise have no sky.
    let sky = world.add_asset(sky());
    let sky = (
        Skybox { image: Some(sky.clone()), brightness: SKY_BRIGHTNESS, ..default() },
        EnvironmentMapLight { diffuse_map: sky.clone(), specular_map: sky, intensity: SKY_BRIGHTNESS, ..default() },
    );
    world.add_observer(move |camera: On<Add, Camera3d>, mut commands: Commands| {
        commands.entity(camera.entity).insert(sky.clone());
    });
    world.spawn((
        Camera3d::default(),
        RenderTarget::from(target),
        Transform::from_xyz(0.0, 12.0, 90.0).looking_at(Vec3::ZERO, Vec3::Y),
        Projection::from(PerspectiveProjection { fov: 60_f32.to_radians(), ..default() }),
        (DepthPrepass, Hdr, Msaa::Off),
    ));
}

/// Sand, and grass above the beach.
fn ground() -> Mesh {
    let mut mesh = Plane3d::new(Vec3::Y, Vec2::splat(REACH)).mesh().subdivisions(SIDE - 2).build();
    let Some(VertexAttributeValues::Float32x3(points)) = mesh.attribute_mut(Mesh::ATTRIBUTE_POSITION) else {
        unreachable!("a plane has positions");
    };
    points.iter_mut().for_each(|[x, y, z]| *y = height(*x, *z));
    let (sand, grass) = (vec4(0.55, 0.45, 0.3, 1.0), vec4(0.06, 0.11, 0.03, 1.0));
    let colours: Vec<_> = points.iter().map(|[_, y, _]| sand.lerp(grass, (y - 2.1).clamp(0.0, 1.0))).collect();
    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours).with_computed_smooth_normals()
}

/// A cubemap that is pale at the horizon and blue overhead.
fn sky() -> Image {
    const TEXELS: u32 = 64;
    let (horizon, zenith) = (LinearRgba::rgb(0.62, 0.76, 0.95), LinearRgba::rgb(0.06, 0.2, 0.62));
    let texel = |index: u32| {
        let on_face = (uvec2(index % TEXELS, index / TEXELS % TEXELS).as_vec2() + 0.5) * (2.0 / TEXELS as f32) - 1.0;
        let up = match index / (TEXELS * TEXELS) {
            2 => 1.0,
            3 => -1.0,
            _ => -on_face.y,
        };
        let sine = (up / on_face.extend(1.0).length()).max(0.0);
        Srgba::from(zenith.mix(&horizon, (1.0 - sine).powi(4))).to_u8_array()
    };
    Image {
        texture_view_descriptor: Some(TextureViewDescriptor {
            dimension: Some(TextureViewDimension::Cube),
            ..default()
        }),
        ..Image::new(
            Extent3d { width: TEXELS, height: TEXELS, depth_or_array_layers: 6 },
            TextureDimension::D2,
            (0..6 * TEXELS * TEXELS).flat_map(texel).collect(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        )
    }
}
