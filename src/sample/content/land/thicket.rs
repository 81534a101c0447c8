//! What a valley grows besides broad-leaved trees: spruces, and undergrowth along the water.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{forest::Clump, site::Site};
use crate::sample::content::noise::{between, direction, ramp};

/// Nothing grows this near to the water, in metres, even on bare rock.
const CLEAR_BANK: f32 = 0.8;

/// `distance` is that to the water's edge.
pub(super) fn plant(site: &Site, distance: impl Fn(Vec2) -> f32, density: f32, random: &mut Rng) -> Vec<Clump> {
    let mut clumps = Vec::new();
    let mut add = |centre, radius, colour: Vec3, openness, outward, random: &mut Rng| {
        let (colour, turn) = (colour * between(random, 0.8, 1.2), between(random, 0.0, TAU));
        clumps.push(Clump { centre, radius, colour, openness, outward, turn });
    };
    for foot in site.scattered(6.0, density, random) {
        let stand = site.noise.fractal(foot.xz(), 47.0, 2) + between(random, -0.3, 0.3);
        if distance(foot.xz()) < 7.0 || stand < 0.0 {
            continue;
        }
        let (height, colour) = (between(random, 9.0, 17.0), Vec3::new(0.03, 0.06, 0.026) * between(random, 0.8, 1.3));
        // Boughs wind up a cone, ever smaller.
        let boughs = (6.0 * height) as usize;
        for bough in 0..boughs {
            let down = (1.0 - bough as f32 / boughs as f32).powf(0.85);
            let way = Vec2::from_angle(2.4 * bough as f32).extend(0.0).xzy();
            let centre = foot + height * (Vec3::Y * (1.0 - 0.9 * down) + way * 0.15 * down * between(random, 0.5, 1.1));
            add(centre, 0.25 + 1.05 * down, colour, 0.95 - 0.45 * down, (way + 0.5 * Vec3::Y).normalize(), random);
        }
    }
    for foot in site.scattered(0.5, density, random) {
        let from_water = distance(foot.xz());
        if random.f32() < ramp(16.0, 5.0, from_water)
            && site.shingle.at(foot.xz()) < 0.4 * random.f32()
            && from_water > CLEAR_BANK
        {
            let patches = site.noise.fractal(foot.xz(), 3.5, 2);
            let size = between(random, 0.25, 0.45) + 0.5 * ramp(0.0, 0.6, patches) + 0.02 * from_water;
            let colour = Vec3::new(0.125, 0.16, 0.035).lerp(Vec3::new(0.055, 0.105, 0.025), ramp(-0.4, 0.4, patches));
            let centre = foot
                + Vec3::Y
                    * size
                    * between(random, 0.1, 1.1 + 2.0 * ramp(4.0, 10.0, from_water) * ramp(-0.2, 0.4, patches));
            add(centre, size, colour, 0.85, direction(random, 0.3), random);
        }
    }
    clumps
}
