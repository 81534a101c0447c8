//! Things that ride the waves with no physics, so that any frame can be drawn by itself.

use glam::{DVec2, Mat4, Quat, Vec2, Vec3, Vec3Swizzles};

use crate::sea::Surface;

/// The shortest wave that the queries hold by default, in metres.
const SHORTEST_WAVE: f32 = 2.0;
/// The share of a mesh's bounds that bears on the water. A hull narrows, and overhangs, towards its ends.
const BEARING: f32 = 0.8;

/// Where the waves put a mesh that lies at `calm` on still water, with its origin on its waterline.
/// It sways with the water, and heaves, pitches and rolls with the plane that best fits the surface
/// under its `bounds`, so a long hull ignores short waves. With no water under it, it stays at `calm`.
pub fn afloat(surface: &Surface<'_>, calm: Mat4, (low, high): (Vec3, Vec3)) -> Mat4 {
    let is_small = calm.transform_vector3((high - low).with_y(0.0)).length() < SHORTEST_WAVE;
    if is_small { fitted::<4>(surface, calm, (low, high)) } else { fitted::<25>(surface, calm, (low, high)) }
}

/// From a square of `COUNT` samples.
fn fitted<const COUNT: usize>(surface: &Surface<'_>, calm: Mat4, (low, high): (Vec3, Vec3)) -> Mat4 {
    let side = COUNT.isqrt();
    let origin = calm.w_axis.truncate();
    let middle = calm.transform_vector3(low.midpoint(high).with_y(0.0)).xz();
    let half = 0.5 * BEARING * (high - low);
    let axes = [half.x * calm.x_axis.truncate().xz(), half.z * calm.z_axis.truncate().xz()];
    let shares: [Vec2; COUNT] = std::array::from_fn(|index| {
        Vec2::new((index % side) as f32, (index / side) as f32) * (2.0 / (side - 1) as f32) - 1.0
    });
    let footprint = |drift: Vec2| -> [DVec2; COUNT] {
        shares.map(|share| origin.xz().as_dvec2() + (drift + middle + share.x * axes[0] + share.y * axes[1]).as_dvec2())
    };
    let drift = footprint(Vec2::ZERO).iter().map(|&point| surface.sway(point)).sum::<Vec2>() / COUNT as f32;
    let mut heights = [0.0; COUNT];
    surface.heights(&footprint(drift), &mut heights);
    // Where it overhangs the water's edge, that counts as level with the rest.
    let (sum, wet) = heights
        .iter()
        .filter(|height| height.is_finite())
        .fold((0.0, 0.0), |(sum, wet), height| (sum + height, wet + 1.0));
    if wet == 0.0 {
        return calm;
    }
    let heights = heights.map(|height| if height.is_finite() { height } else { sum / wet });

    let mean = sum / wet;
    let moments: Vec2 = shares.iter().zip(heights).map(|(share, height)| share * (height - mean) as f32).sum();
    let rises = moments / shares.iter().map(|share| share * share).sum::<Vec2>();
    // The floor is for a mesh with no width.
    let slope: Vec2 = (0..2).map(|axis| rises[axis] * axes[axis] / axes[axis].length_squared().max(1e-6)).sum();
    let tilt = Quat::from_rotation_arc(Vec3::Y, Vec3::new(-slope.x, 1.0, -slope.y).normalize());
    let heave = mean as f32 - slope.dot(middle);
    Mat4::from_rotation_translation(tilt, origin + Vec3::new(drift.x, heave, drift.y))
        * Mat4::from_translation(-origin)
        * calm
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;
    use crate::sea::{GerstnerWave, Queries, Sea, SeaState};

    #[test]
    fn a_raft_follows_a_long_wave_whichever_way_it_points() {
        let wave = GerstnerWave { height: 2.0, wavelength: 200.0, choppiness: 0.0, ..Default::default() };
        let sea =
            Sea::new(&SeaState { wind_speed: 0.0, level: 3.0, gerstner: vec![wave], ..Default::default() }).unwrap();
        let mut queries = Queries::default();
        for heading in [0.0, 0.7, 4.0] {
            let calm = Mat4::from_rotation_translation(Quat::from_rotation_y(heading), Vec3::new(30.0, 0.0, 9.0));
            let bounds = (Vec3::new(-1.0, -1.0, -1.0), Vec3::new(3.0, 1.0, 1.0));
            let placed = afloat(&queries.surface(&sea, 0.0).unwrap(), calm, bounds);
            for corner in [bounds.0, bounds.1, Vec3::ZERO] {
                let point = placed.transform_point3(corner.with_y(0.0));
                assert!((point.y - 3.0 - (TAU * point.x / 200.0).cos()).abs() < 0.005, "{point}");
            }
        }
    }
}
