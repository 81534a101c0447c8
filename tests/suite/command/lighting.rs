//! A scene file's lights, mist and foam texture reach the picture.

use glam::Vec3;

use super::Folder;

/// Ten metres over glassy water, far from the world's origin.
const FROM_ABOVE: &str = "sea.wind_speed = 0\ncamera = { position = [300, 10, 300.01], target = [300, 0, 300] }\n";

/// The light in the middle of the picture, and in a corner.
fn seen(folder: &Folder, more: &str) -> [Vec3; 2] {
    folder.write("scene.toml", format!("{FROM_ABOVE}{more}"));
    folder.render("scene.toml --samples 1", "light.exr");
    let picture = folder.light("light.exr");
    [(32, 18), (0, 0)].map(|(x, y)| picture.get_pixel(x, y).0.into())
}

#[test]
fn a_light_shines_where_it_is_put_and_mist_dims_as_beer_s_law_says() {
    let folder = Folder::new();
    let [clear, corner] = seen(&folder, "");
    let [lit, far] = seen(&folder, "[[lights]]\nposition = [300, -1, 300]\nintensity = [500, 0, 0]\nrange = 3");
    assert!(lit.x > 2.0 * clear.x && lit.z < 1.01 * clear.z && far.abs_diff_eq(corner, 1e-3), "{clear} {lit} {far}");

    // The second layer of the same mist changes what the first let through by as large a share.
    let [once, twice] =
        [0.1, 0.2].map(|density| seen(&folder, &format!("height_fog = {{ density = {density}, thickness = 5 }}"))[0]);
    let through = (-0.1 * 5.0 * (1.0 - (-10.0_f32 / 5.0).exp())).exp();
    assert!(((twice - once) / (once - clear)).abs_diff_eq(Vec3::splat(through), 0.01), "{clear} {once} {twice}");
}

#[test]
fn lights_and_lamps_light_the_scenery_as_lambert_s_law_says() {
    let folder = Folder::new();
    // Matt light grey, 2 m over the water.
    folder.write("floor.obj", "v 270 2 270\nv 270 2 330\nv 330 2 330\nv 330 2 270\nf 1 2 3 4\n");
    let dark = "sky.intensity = 0\nmeshes = [{ file = 'floor.obj' }]\n";
    let lit = |more: &str| seen(&folder, &format!("{dark}{more}"));
    // From 5 m away, at a cosine of 0.8. Its highlight adds a little.
    let expected = 0.6 / std::f32::consts::PI * 100.0 * 0.8 / 25.0;
    let others = "{ position = [0, 0, 0] }, ".repeat(200);
    let light = format!("lights = [{others}{{ position = [303, 6, 300], intensity = [100, 0, 0], range = 1000");
    let [point, corner] = lit(&format!("{light} }}]"));
    assert!((0.95..1.15).contains(&(point.x / expected)) && point.z == 0.0 && corner.x > 0.0, "{point} {corner}");
    let [spot, corner] = lit(&format!("{light}, direction = [-3, -4, 0], inner_angle = 10, outer_angle = 20 }}]"));
    assert!(spot.abs_diff_eq(point, 1e-3) && corner == Vec3::ZERO, "{spot} {corner}");

    let [by_lamp, _] = lit("quays = [{ from = [290, 306], to = [310, 306], lamps = 1, lamp_intensity = [0, 0, 100] }]");
    assert!(by_lamp.z > 0.01 && by_lamp.x == 0.0, "{by_lamp}");
}

#[test]
fn a_scene_s_foam_texture_is_read_with_its_alpha() {
    let folder = Folder::new();
    let stripes = |x: u32| (x % 8 * 32) as u8;
    image::GrayImage::from_fn(32, 2, |x, _| [stripes(x)].into()).save(folder.path("grey.png")).unwrap();
    image::RgbaImage::from_fn(32, 2, |x, _| [255, 255, 255, stripes(x)].into()).save(folder.path("cut.png")).unwrap();
    let foam = |file| folder.render(&format!("storm --samples 1 --show foam --set foam_texture.file={file}"), "a.png");
    let grey = foam("grey.png");
    assert!(grey == foam("cut.png") && grey != foam(""));
}
