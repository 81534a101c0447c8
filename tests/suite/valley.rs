//! Rivers and lakes in a scene: their valley, and what floats on them.

use std::path::Path;

use glam::{DVec2, Mat4, Vec2, Vec3, Vec3Swizzles};
use tidewater::{
    assets::Heightmap,
    sample::content::{Set, land::Land},
    scene::{Scene, file},
};

fn scene(name: &str, edits: &str) -> Scene {
    let mut scene = file::open(Path::new(name)).unwrap();
    let edits = "terrain.resolution=128 terrain.scatter=0".split(' ').chain(edits.split_whitespace());
    edits.for_each(|edit| file::set(&mut scene, edit).unwrap());
    scene
}

/// The height of the triangle that is drawn over a place.
fn drawn_height(land: &Land, place: Vec2) -> f32 {
    let over = |triangle: &[u32; 3]| {
        let corners = triangle.map(|index| land.surface.vertices[index as usize].position);
        let [a, b, c] = corners.map(|corner| corner.xz() - place);
        let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        let shares = areas / areas.element_sum();
        shares.cmpge(Vec3::ZERO).all().then(|| shares.dot(corners.map(|corner| corner.y).into()))
    };
    land.surface.indices.as_chunks().0.iter().find_map(over).unwrap()
}

#[test]
fn a_river_lies_between_its_banks_in_a_valley_of_any_extent() {
    let long = "lakes=[] rivers.0.current.spacing=1 \
        rivers.0.bends=[{x=-900,z=-900,level=40,width=10},{x=900,z=900,level=24,width=10}]";
    for edits in ["terrain.extent=3000", "terrain.extent=20000", long] {
        let scene = scene("river", edits);
        let (Set { land, inland, .. }, course) = (Set::of_scene(&scene).unwrap(), &scene.courses().unwrap()[0]);
        let land = land.unwrap();
        for step in 1..16 {
            let station = course.station(course.length() * f64::from(step) / 20.0);
            let water = inland.flow(station.centre).unwrap().height as f32;
            assert!((water - station.level as f32).abs() < 0.4, "{edits}: {water} at {station:?}");
            assert!(drawn_height(&land, station.centre.as_vec2()) < water - 0.1, "{edits}: buried at {station:?}");
            for side in [-1.0, 1.0] {
                let bank = station.centre + side * (0.5 * station.width + 4.0) * station.heading.perp();
                assert!(drawn_height(&land, bank.as_vec2()) > water - 0.3, "{edits}: no bank at {bank}");
            }
        }
        assert!(land.surface.vertices.len() < 200_000, "{edits}: {}", land.surface.vertices.len());
    }
}

#[test]
fn a_heightmap_makes_a_valley_s_hills() {
    let scene = scene("river", "terrain.fit=false terrain.sea_level=0 terrain.height=100");
    let ramp = Heightmap { size: [64, 64].into(), heights: (0..64 * 64).map(|index| (index % 64) as f32).collect() };
    let (courses, lakes) = (scene.courses().unwrap(), scene.lakes().unwrap());
    let land = Land::valley(&scene.terrain, Some(&ramp), &courses, &lakes, &[]).unwrap();
    // It rises 100 m over the extent of 240, and the lake at 20 m is cut into it.
    for x in [-84.0, 72.0, 96.0] {
        assert!((land.height(Vec2::new(x, 0.0)) - (50.0 + x / 2.4)).abs() < 1.0, "at {x}");
    }
    assert!(land.height(Vec2::new(2.0, 75.0)) < 19.0);
}

#[test]
fn things_rest_on_the_lake_or_on_the_ground() {
    let scene = scene("river", "quays.0.from=2,100 quays.0.to=2,90");
    let Set { land, inland, ground, objects, lamps, .. } = Set::of_scene(&scene).unwrap();
    let height = |x, z, sea_level| {
        let calm = Mat4::from_translation(Vec3::new(x, 0.0, z));
        inland.resting(calm, (-0.5 * Vec3::ONE, Vec3::ONE), sea_level, &ground).map(|rest| rest.w_axis.y)
    };
    assert_eq!([height(2.0, 75.0, None), height(2.0, 75.0, Some(0.0))], [Some(20.0); 2]);
    assert_eq!(height(2.0, 75.0, Some(25.0)), None);
    let aground = Some(land.unwrap().height(Vec2::new(80.0, 0.0)) + 0.5);
    assert_eq!([height(80.0, 0.0, None), height(80.0, 0.0, Some(0.0))], [aground; 2]);
    assert!(objects[0].world_from_mesh.w_axis.y == 20.0 && lamps.iter().all(|lamp| lamp.position.y > 22.0));
}

#[test]
fn a_sea_below_all_the_ground_has_no_shore() {
    for (level, has_shore) in [(0.0, true), (-30.0, true), (-59.5, false), (-1000.0, false)] {
        let scene = scene("island", &format!("sea.level={level} depth_map.resolution=32"));
        let ground = Set::of_scene(&scene).unwrap().ground;
        let map = scene.depth_map.map(Some(&ground), level).unwrap();
        assert_eq!(map.is_some(), has_shore, "at {level}");
        // Past the seabed's edge, the water is as deep as the map can say.
        assert!(map.is_none_or(|map| map.height(DVec2::splat(1e4)) == level - 40.0), "at {level}");
    }
}
