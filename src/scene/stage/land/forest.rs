//! Trees and scrub, as clumps of leaves that always face the viewer.

use fastrand::Rng;
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::Site;
use crate::{
    assets::Picture,
    scene::stage::noise::{between, direction, ramp},
    shader_struct,
};

shader_struct! {
    /// `Clump` in `shaders/scene/stage/geometry.glsl`.
    pub(in crate::scene::stage) struct Clump {
        pub centre: Vec3,
        pub radius: f32,
        pub colour: Vec3,
        pub openness: f32,
        pub outward: Vec3,
        pub turn: f32,
    }
}

/// The reflectances of kinds of tree, from the commonest.
const GREENS: [Vec3; 6] = [
    Vec3::new(0.050, 0.092, 0.020),
    Vec3::new(0.030, 0.064, 0.019),
    Vec3::new(0.082, 0.122, 0.024),
    Vec3::new(0.044, 0.082, 0.034),
    Vec3::new(0.125, 0.150, 0.032),
    Vec3::new(0.125, 0.112, 0.048),
];

pub(super) fn plant(site: &Site, density: f32, random: &mut Rng) -> Vec<Clump> {
    let mut clumps = Vec::new();
    for foot in site.scattered(4.4, density, random).into_iter().filter(|foot| foot.y > 1.0) {
        let place = foot.xz();
        if site.cover(place) < between(random, -0.3, 0.7) {
            continue;
        }
        // Trees grow tall in groves, and stay low by the beach and on windy rock.
        let shelter = ramp(-0.45, 0.1, site.noise.fractal(place, 41.0, 2)) * (1.0 - 0.7 * site.rockiness.at(place));
        let vigour = shelter * (0.25 + 0.75 * ramp(2.0, 3.5, foot.y));
        let radius = between(random, 1.2, 1.9) + 3.4 * vigour * random.f32().powi(2);
        let centre = foot + Vec3::Y * (0.1 * radius + vigour * radius * between(random, 0.5, 1.5));
        let kind = GREENS[(random.f32().powf(1.5) * GREENS.len() as f32) as usize];
        let colour = kind.lerp(GREENS[4], 0.45 * (1.0 - shelter)) * between(random, 0.8, 1.25);
        let openness = site.openness(place);
        for _ in 0..(1.25 * radius * radius) as usize + 1 {
            let outward = direction(random, -0.25);
            clumps.push(Clump {
                centre: centre + outward * Vec3::new(1.0, 0.75, 1.0) * (radius - 0.6) * between(random, 0.75, 1.15),
                radius: between(random, 1.1, 1.75),
                colour: colour * between(random, 0.85, 1.15),
                openness: openness * (0.6 + 0.4 * outward.y),
                outward,
                turn: between(random, 0.0, std::f32::consts::TAU),
            });
        }
    }
    // Scenes look from +Z, and what is drawn first spares the pixels behind it.
    clumps.sort_by(|a, b| b.centre.z.total_cmp(&a.centre.z));
    clumps
}

/// A clump's leaves: their tilt in red and green, how far forward they are in blue, and their outline in alpha.
pub(in crate::scene::stage) fn leaves() -> Picture {
    const SIDE: usize = 128;
    let mut random = Rng::with_seed(1);
    let mut texels = vec![[128, 128, 128, 0]; SIDE * SIDE];
    for spray in 0..46 {
        let forward = spray as f32 / 46.0;
        let middle = direction(&mut random, 0.0).xz() * (0.74 - 0.2 * forward);
        for _ in 0..26 {
            let offset = direction(&mut random, 0.0).xz();
            let (centre, axis) = (middle + 0.19 * offset, direction(&mut random, 0.0).xz().normalize_or(Vec2::X));
            let tilt = 0.5 + 0.22 * (offset + direction(&mut random, 0.0).xz());
            let texel =
                [tilt.x, tilt.y, forward * between(&mut random, 0.7, 1.0), 1.0].map(|unit| (255.0 * unit) as u8);
            for step in (0..81).map(|index| Vec2::new((index % 9) as f32, (index / 9) as f32) - 4.0) {
                if Vec2::new(step.dot(axis) / 4.0, step.perp_dot(axis) / 2.0).length() < 1.0 {
                    let at = ((0.5 + 0.5 * centre) * SIDE as f32 + step).as_uvec2();
                    texels[at.y as usize * SIDE + at.x as usize] = texel;
                }
            }
        }
    }
    Picture { size: UVec2::splat(SIDE as u32), texels }
}
