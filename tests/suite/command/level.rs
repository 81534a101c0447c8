//! A level's meshes in the picture.

use super::{Folder, succeed};
use crate::level::{block, obj};

#[test]
fn a_level_casts_and_takes_shadows_with_no_sea_over_it() {
    let folder = Folder::new();
    // The roof lies out of sight on the sun's side, and shades the half of the floor that is towards +X.
    let (floor, roof) = (block([-9.0, -6.0, -9.0], [9.0, -5.0, 9.0]), block([20.0, 15.0, -9.0], [40.0, 15.1, 9.0]));
    folder.write("level.obj", obj(&[floor, roof].concat()));
    let camera = "camera = { position = [0, 3, 0], target = [0, -5, 0] }";
    let sky = "sky = { sun_azimuth = 90, sun_elevation = 45, cloud_cover = 0 }";
    folder.write("a.toml", format!("{camera}\n{sky}\nsea.enabled = false\n[[meshes]]\nfile = 'level.obj'"));
    folder.render("a.toml --samples 1", "light.exr");
    let picture = folder.light("light.exr");
    let [lit, shaded] = [16, 48].map(|x| picture.get_pixel(x, 18).0);
    assert!(lit[0] > 3.0 * shaded[0], "{lit:?} {shaded:?}");
    // Five metres of sea would have taken most of the red.
    assert!(lit[0] > 0.8 * lit[2], "{lit:?}");
}

#[test]
fn the_pool_has_caustics_on_its_floor_and_on_its_wall() {
    let folder = Folder::new();
    // From under the water, so that nothing else fills the picture.
    for target in ["2,-1.8,-0.8", "2,-1.1,-3.2"] {
        let view = format!("pool --set camera.position=2,-0.4,-0.9 --set camera.target={target}");
        let [with, without] = [1, 0].map(|caustics| {
            let settings = format!("--set camera.field_of_view=25 --set water.caustics={caustics}");
            let small = "--size 64x36 --samples 1 --set sky.resolution=128 --set sea.foam_life=0.2";
            succeed(&mut folder.plain(&format!("render {view} {settings} {small} --out light.exr")));
            folder.light("light.exr")
        });
        let gains: Vec<_> = with.pixels().zip(without.pixels()).map(|(with, without)| with[1] / without[1]).collect();
        let (least, most) = gains.iter().fold((f32::MAX, 0.0_f32), |(low, high), &it| (low.min(it), high.max(it)));
        assert!(least < 0.85 && most > 1.25, "{target}: {least} to {most}");
    }
}
