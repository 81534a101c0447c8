//! Where the finest window of ripples lies. The camera's target plays no part, since any point on the line of sight gives the
//! same picture.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::{
    effects::ripples::{Hull, RippleSettings},
    sample::content::floater::Floater,
    scene::Scene,
};

/// The share of the window's width, either side of its middle, that is well clear of the absorbing rim.
pub(super) const CLEAR: f64 = 0.35;
/// What lies further to a side than in a picture of this shape counts as out of view.
const WIDEST_PICTURE: f64 = 2.0;
/// A vessel that has left the view is looked for at this many moments of its trail's life.
const TRAIL_SAMPLES: u32 = 32;

/// In widths of the window. The wider windows follow a longer hull by themselves, and this one could hold little of it.
const LONGEST_HELD: f32 = 0.5;
/// They are too coarse for a shorter one.
const SMALL: f32 = 0.035;
/// A small hull that looks larger than this, in radians, is beside the camera.
const CLOSE: f64 = 0.05;

/// The water in the foreground, moved as far as it takes to hold the wake that looks largest, and then the rings of
/// anything small beside the camera.
pub(super) fn centre(scene: &Scene, window: &RippleSettings, floaters: &[Floater], time: f64) -> DVec2 {
    let reach = CLEAR * f64::from(window.width);
    let largest = |longest: f32| {
        let seen = floaters.iter().filter_map(|floater| last_seen(scene, window, floater, time));
        seen.filter(|(_, hull)| hull.size.max_element() < longest * window.width)
            .max_by(|(first, _), (second, _)| first.total_cmp(second))
    };
    let wake = largest(LONGEST_HELD)
        .map(|(_, hull)| [hull.position - trail(&hull, window).clamp_length_max(reach), hull.position]);
    let rings = largest(SMALL).filter(|&(looks, _)| looks > CLOSE).map(|(_, hull)| hull.position);
    let held = wake.into_iter().flatten().chain(rings);
    held.fold(foreground(scene, reach), |centre, held| centre.clamp(held - reach, held + reach))
}

fn line_of_sight(scene: &Scene) -> DVec3 {
    (scene.camera.target - scene.camera.position).normalize_or(DVec3::NEG_Z)
}

fn half_view(scene: &Scene) -> f64 {
    0.5 * f64::from(scene.camera.field_of_view).to_radians()
}

/// Where the line of sight meets the sea, but no more than `reach` beyond the nearest water in the picture.
fn foreground(scene: &Scene, reach: f64) -> DVec2 {
    const FURTHEST: f64 = 1e5;
    let (eye, sight) = (scene.camera.position, line_of_sight(scene));
    let nearest_lake = || scene.lakes.iter().map(|lake| lake.level).filter(|&level| level < eye.y).reduce(f64::max);
    let height = eye.y - scene.sea_level().or_else(nearest_lake).unwrap_or_default();
    // Towards the surface, from above or below.
    let pitch = (-sight.y * height.signum()).clamp(-1.0, 1.0).asin();
    let distance_at = |pitch: f64| (pitch > 0.0).then(|| height.abs() / pitch.tan());
    let nearest = distance_at(pitch + half_view(scene)).unwrap_or(0.0).max(0.0);
    let distance = distance_at(pitch).unwrap_or(FURTHEST).min(nearest + reach).min(FURTHEST);
    eye.xz() + distance * sight.xz().normalize_or_zero()
}

/// From the end of a hull's trail to the hull. It is nothing for one that only bobs.
fn trail(hull: &Hull, window: &RippleSettings) -> DVec2 {
    if hull.churn > 0.0 { (hull.velocity * window.trail_life).as_dvec2() } else { DVec2::ZERO }
}

/// How large a floater's wake looks, in radians, and its hull as it last was in view.
fn last_seen(scene: &Scene, window: &RippleSettings, floater: &Floater, time: f64) -> Option<(f64, Hull)> {
    let now = floater.hull(time);
    let trail = trail(&now, window).length();
    let to_corner = (half_view(scene).tan() * WIDEST_PICTURE.hypot(1.0)).atan();
    (0..if trail > 0.0 { TRAIL_SAMPLES } else { 1 }).find_map(|sample| {
        let age = f64::from(sample) / f64::from(TRAIL_SAMPLES);
        let hull = if sample == 0 { now } else { floater.hull(time - age * f64::from(window.trail_life)) };
        let from_eye = hull.position.extend(floater.level).xzy() - scene.camera.position;
        let (size, distance) = (f64::from(hull.size.max_element()), from_eye.length().max(1.0));
        let is_in_view = from_eye.angle_between(line_of_sight(scene)) < to_corner + size / distance;
        is_in_view.then(|| ((size + (1.0 - age) * trail) / distance, hull))
    })
}
