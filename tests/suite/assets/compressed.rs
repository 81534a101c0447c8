//! Geometry that the formats' own encoders compressed; see tests/fixtures/README.md.

use glam::{Vec2, Vec3};
use tidewater::assets::{Vertex, load_mesh};

use super::{assert_sound, face_areas, survives_damage};
use crate::fixtures::fixture;

const SADDLES: [&str; 3] = ["saddle-draco.glb", "saddle-meshopt-ext.glb", "saddle-meshopt-khr.glb"];

#[test]
fn draco_and_meshopt_give_back_the_saddle() {
    for name in SADDLES {
        let mesh = load_mesh(&fixture(name)).unwrap();
        let areas = face_areas(&mesh);
        assert!(areas.len() == 32 && areas.iter().all(|area| (area.y - 1.0 / 32.0).abs() < 1e-3), "{name}");
        for Vertex { position: Vec3 { x, y, z }, normal, uv } in mesh.vertices {
            assert!((y - x * z).abs() < 1e-3 && uv.abs_diff_eq(Vec2::new(x, 1.0 - z), 1e-3), "{name}");
            assert!(normal.abs_diff_eq(Vec3::new(-z, 1.0, -x).normalize(), 0.02), "{name}");
        }
    }
}

#[test]
fn damaged_compression_is_survived() {
    for name in SADDLES {
        survives_damage(load_mesh, &std::fs::read(fixture(name)).unwrap(), assert_sound);
    }
}
