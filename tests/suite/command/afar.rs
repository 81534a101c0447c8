//! Scenes from high up and far off.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::Folder;

#[test]
fn haze_is_even_round_the_nadir_and_thins_with_height() {
    let folder = Folder::new();
    // Round a ring 6° from the nadir, on glassy water that mirrors little.
    let ring = |height: f32, haze: f32| {
        let camera = format!("camera = {{ position = [0, {height}, 0], target = [0, 0, 0], field_of_view = 14 }}");
        folder
            .write("scene.toml", format!("{camera}\nsea.wind_speed = 0\nsky = {{ haze = {haze}, cloud_cover = 0.5 }}"));
        folder.render("scene.toml --samples 1", "light.exr");
        let picture = folder.light("light.exr");
        let places = (0..24).map(|step| Vec2::new(32.0, 18.0) + 15.4 * Vec2::from_angle(TAU * step as f32 / 24.0));
        places.map(|at| Vec3::from(picture.get_pixel(at.x as u32, at.y as u32).0).y).collect::<Vec<_>>()
    };
    let [low, middle, high] = [3000.0, 15_000.0, 30_000.0].map(|height| ring(height, 2.0));
    let (least, most) =
        low.iter().fold((f32::MAX, 0.0_f32), |(least, most), &light| (least.min(light), most.max(light)));
    assert!(most < 1.25 * least, "from {least} to {most}");
    // Nearly all the air lies below 15 km.
    assert!(middle[0] > 1.05 * low[0] && (high[0] / middle[0] - 1.0).abs() < 0.02, "{low:?} {middle:?} {high:?}");
}
