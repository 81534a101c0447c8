//! A user's own meshes as ground.

use std::fmt::Write;

use glam::{DVec2, Mat4, UVec2, Vec3};
use tidewater::{
    sample::content::{Ground, Set, Waters},
    scene::{Scene, file},
    sea::Queries,
};

/// The corners of a face, anticlockwise from its front.
type Quad = [Vec3; 4];

/// The faces towards −X, +X, −Y, +Y, −Z and +Z.
pub fn block(low: [f32; 3], high: [f32; 3]) -> Vec<Quad> {
    let face = |index: usize| {
        let (axis, ends) = (index / 2, [low, high]);
        let mut corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(u, v)| {
            let mut corner = ends[index % 2];
            (corner[(axis + 1) % 3], corner[(axis + 2) % 3]) = (ends[u][(axis + 1) % 3], ends[v][(axis + 2) % 3]);
            Vec3::from(corner)
        });
        if index.is_multiple_of(2) {
            corners.reverse();
        }
        corners
    };
    (0..6).map(face).collect()
}

/// A square round the origin that faces up.
fn sheet(reach: f32, height: f32) -> Vec<Quad> {
    vec![block([-reach, 0.0, -reach], [reach, height, reach])[3]]
}

fn inside_out(quads: Vec<Quad>) -> Vec<Quad> {
    quads.into_iter().map(|[a, b, c, d]| [d, c, b, a]).collect()
}

pub fn obj(quads: &[Quad]) -> String {
    let mut text = String::new();
    for quad in quads {
        quad.iter().for_each(|Vec3 { x, y, z }| writeln!(text, "v {x} {y} {z}").unwrap());
        text += "f -4 -3 -2 -1\n";
    }
    text
}

/// `rest` follows the `file` key of the scene's one mesh.
fn with_level<T>(quads: &[Quad], rest: &str, make: impl FnOnce(&Scene) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("level.obj"), obj(quads)).unwrap();
    make(&file::parse(&format!("[[meshes]]\nfile = 'level.obj'\n{rest}"), &folder.path().join("a.toml")).unwrap())
}

fn ground(quads: &[Quad], rest: &str) -> Ground {
    with_level(quads, rest, |scene| Set::of_scene(scene).unwrap().ground)
}

fn height(ground: &Ground, x: f64, z: f64) -> Option<f64> {
    ground.height(DVec2::new(x, z), 0.0).map(|height| (1e3 * height).round() / 1e3)
}

#[test]
fn a_mesh_keeps_its_units_and_origin_until_it_is_placed() {
    let rock = block([10.0, -4.0, -1.0], [20.0, 3.0, 1.0]);
    let plain = ground(&rock, "");
    assert_eq!([9.9, 10.1, 19.9, 20.1].map(|x| height(&plain, x, 0.0)), [None, Some(3.0), Some(3.0), None]);
    // A quarter turn anticlockwise takes +X to −Z.
    let placed = ground(&rock, "position = [100, 1, 0]\nheading = 90\nscale = 2");
    assert_eq!([-19.9, -20.1, -39.9, -40.1].map(|z| height(&placed, 101.9, z)), [None, Some(7.0), Some(7.0), None]);
    assert_eq!(height(&ground(&rock, "up = 'z'"), 15.0, 3.9), Some(1.0));
    let surveyed = block([5e6, -4.0, 4e5], [5e6 + 8.0, 3.0, 4e5 + 8.0]);
    let brought_near = ground(&surveyed, "position = [-5e6, 0, -4e5]");
    assert_eq!([-0.01, 0.01].map(|x| height(&brought_near, x, 4.0)), [None, Some(3.0)]);
    let lost = with_level(&surveyed, "scale = 1000", |scene| Set::of_scene(scene).err().unwrap().to_string());
    assert!(lost.starts_with("meshes.0: it reaches over 2e7 m"), "{lost}");
}

#[test]
fn a_mesh_takes_foam_only_from_a_map_that_can_show_its_shape() {
    for (extent, is_shown) in [(400, true), (100_000, false)] {
        let terrain = format!("[terrain]\nmound.enabled = true\nresolution = 16\nscatter = 0\nextent = {extent}");
        let rest = format!("{terrain}\n[depth_map]\nresolution = 256");
        let map = with_level(
            &block([-150.0, -9.0, 100.0], [150.0, 3.0, 200.0]),
            &format!("position = [0, 0, {}]\n{rest}", extent / 4),
            |scene| scene.depth_map.map(Some(&Set::of_scene(scene).unwrap().ground), 0.0).unwrap().unwrap(),
        );
        let top = map.height(DVec2::new(0.0, 150.0 + f64::from(extent / 4)));
        assert!((top - if is_shown { 3.0 } else { -6.0 }).abs() < 0.01, "{extent}: {top}");
    }
}

#[test]
fn what_has_water_under_it_is_not_land() {
    let (bed, deck) = (sheet(50.0, -3.0), block([-20.0, 4.0, -2.0], [20.0, 5.0, 2.0]));
    let pier = block([-1.0, -6.0, -1.0], [1.0, 4.5, 1.0]);
    let without = |face: usize, mut quads: Vec<Quad>| {
        quads.remove(face);
        quads
    };
    let rock = without(2, block([-5.0, -4.0, -5.0], [5.0, 2.0, 5.0]));
    let arch = without(2, without(4, without(5, block([-5.0, -4.0, -5.0], [5.0, 2.0, 5.0]))));
    let hall = inside_out(block([-30.0, -2.0, -30.0], [30.0, 8.0, 30.0]));
    let stack = [block([-2.0, -2.0, -2.0], [2.0, 1.0, 2.0]), block([-2.0, 1.0, -2.0], [2.0, 2.5, 2.0])].concat();
    let slope = vec![[[-9.0, -1.0, -9.0], [-9.0, -1.0, 9.0], [9.0, 3.0, 9.0], [9.0, 3.0, -9.0]].map(Vec3::from)];
    for (name, parts, expected) in [
        ("a bridge", vec![&bed, &deck], Some(-3.0)),
        ("a bridge over deep water", vec![&deck], None),
        ("a pier that runs up into its deck", vec![&bed, &deck, &pier], Some(5.0)),
        ("a roof with no underside", vec![&bed, &sheet(5.0, 3.0)], Some(-3.0)),
        ("the same over deep water", vec![&sheet(5.0, 3.0)], None),
        ("a roof with no top", vec![&bed, &inside_out(sheet(5.0, 3.0))], Some(-3.0)),
        ("an arch of one sheet", vec![&bed, &arch], Some(-3.0)),
        ("a rock with no bottom", vec![&bed, &rock], Some(2.0)),
        ("a rock under a bridge", vec![&bed, &rock, &deck], Some(2.0)),
        ("a hall", vec![&hall], Some(-2.0)),
        ("a rock in a hall", vec![&hall, &rock], Some(2.0)),
        ("blocks on one another", vec![&stack], Some(2.5)),
        ("a terrain", vec![&slope], Some(1.0)),
        ("a terrain that faces down", vec![&inside_out(slope.clone())], Some(1.0)),
    ] {
        // The origin lies on the diagonal of every square.
        let quads: Vec<_> = parts.into_iter().flatten().copied().collect();
        assert_eq!(height(&ground(&quads, ""), 0.0, 0.0), expected, "{name}");
    }
    // A tide that covers the deck has it for a bed.
    assert_eq!(ground(&[bed, deck].concat(), "").height(DVec2::ZERO, 6.0), Some(5.0));
}

#[test]
fn a_wall_thinner_than_a_texel_has_no_gap_in_any_map() {
    for heading in [0, 30, 45, 100] {
        let wall = ground(&block([-0.1, -9.0, -500.0], [0.1, 3.0, 500.0]), &format!("heading = {heading}"));
        let map = wall.depth_map(UVec2::splat(16), [DVec2::splat(-33.0), DVec2::splat(31.0)], 0.0);
        let is_land = |texel: UVec2| map.height(map.centre(texel)) > 2.9;
        let side = |texel| map.centre(texel).dot(DVec2::from_angle(-f64::from(heading).to_radians()));
        let texels = || (0..15 * 15).map(|index| UVec2::new(index % 15, index / 15));
        for (texel, next) in texels().flat_map(|texel| UVec2::AXES.map(|step| (texel, texel + step))) {
            assert!(side(texel) * side(next) > 0.0 || is_land(texel) || is_land(next), "{heading}: {texel}");
            assert!(!is_land(texel) || side(texel).abs() < 4.2, "{heading}: {texel}");
        }
    }
}

#[test]
fn a_breakwater_shelters_the_sea_and_a_bridge_does_not() {
    let sea = "[sea]\nwind_speed = 0\nswells = [{ height = 2, period = 7, direction = 0 }]\n[surf]\nresolution = 128";
    let rms_behind = |quads: &[Quad]| {
        let (mut waters, mut queries) =
            (with_level(quads, sea, |scene| Waters::of(scene).unwrap()), Queries::default());
        waters.cover([DVec2::ZERO, DVec2::splat(40.0)]).unwrap();
        let mut sum = 0.0;
        for time in 0..10 {
            let surface = waters.surface(&mut queries, 3.1 * f64::from(time)).unwrap();
            sum += (0..10).map(|z| surface.height(DVec2::new(15.0, 4.0 * f64::from(z))).powi(2)).sum::<f64>();
        }
        (sum / 100.0).sqrt()
    };
    // A significant height is four times the RMS.
    let open = rms_behind(&block([-2.0, 4.0, -150.0], [2.0, 5.0, 150.0]));
    assert!((0.3..0.7).contains(&open), "{open}");
    // The longer one's shore is streamed in tiles.
    for (x, reach) in [(0.0, 150.0), (1.3, 150.0), (-2.9, 1500.0), (1.3, 1500.0)] {
        let sheltered = rms_behind(&block([x - 0.2, -9.0, -reach], [x + 0.2, 5.0, reach]));
        assert!(sheltered < 0.5 * open, "at {x}, {reach} m: {sheltered} of {open}");
    }
}

#[test]
fn what_floats_rests_on_a_mesh_but_not_on_a_roof() {
    let level = [block([0.0, -2.0, -5.0], [10.0, 1.0, 5.0]), sheet(20.0, 6.0), sheet(30.0, -2.0)].concat();
    let lake = "[[lakes]]\nlevel = 0.5\noutline = [{ x = -9, z = -9 }, { x = 2, z = -9 }, { x = 2, z = 9 }, { x = -9, z = 9 }]";
    let Set { ground, inland, .. } = with_level(&level, lake, |scene| Set::of_scene(scene).unwrap());
    let (bounds, at) = ((Vec3::splat(-0.25), Vec3::splat(0.25)), |x| Mat4::from_translation(x * Vec3::X));
    let resting = |x, sea| inland.resting(at(x), bounds, sea, &ground).map(|placed| placed.w_axis.y);
    assert_eq!([-4.0, 1.0, 5.0, -15.0].map(|x| resting(x, None)), [0.5, 1.25, 1.25, -1.75].map(Some));
    assert_eq!([5.0, -15.0].map(|x| resting(x, Some(0.0))), [Some(1.25), None]);
    // In a trough it touches the bottom.
    let sunk = Mat4::from_translation(Vec3::new(-15.0, -1.9, 0.0));
    assert!((ground.bear(sunk, bounds, 0.0).w_axis.y + 1.75).abs() < 1e-5);
}

#[test]
fn a_scene_with_no_sea_has_only_its_lakes() {
    let text =
        "sea.enabled = false\n[[lakes]]\nlevel = -2\noutline = [{ x = 0, z = 0 }, { x = 9, z = 0 }, { x = 0, z = 9 }]";
    let (waters, mut queries) =
        (Waters::of(&file::parse(text, "a.toml".as_ref()).unwrap()).unwrap(), Queries::default());
    let surface = waters.surface(&mut queries, 0.0).unwrap();
    assert_eq!([1.0, -1.0].map(|x| surface.water(DVec2::new(x, 1.0)).map(|point| point.height)), [Some(-2.0), None]);
}

#[test]
fn a_stone_quay_is_ground_and_a_timber_one_is_not() {
    let text = "quays = [{ from = [0, 0], to = [30, 0] }, { build = 'timber', from = [0, 20], to = [30, 20] }]";
    let ground = Set::of_scene(&file::parse(text, "a.toml".as_ref()).unwrap()).unwrap().ground;
    // Its coping is 0.2 m thick.
    assert!(height(&ground, 10.0, 0.5).is_some_and(|top| (1.8..=2.0).contains(&top)));
    assert_eq!([height(&ground, 10.0, 4.0), height(&ground, 10.0, 20.0)], [None; 2]);
}
