//! The spray of waterfalls.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};

use super::{super::setup::Setup, emitter::SprayEmitter};
use crate::sea::{Waterfall, dispersion::GRAVITY};

/// One kind of a fall's spray. Lengths are in radii of its boil, and speeds in those of a wave in water so deep.
struct Plume {
    /// Where it leaves the sheet, as a share of the flight, and the share of the sheet's velocity that it keeps.
    flown: f32,
    kept: f32,
    /// Downstream and up.
    thrown: Vec2,
    spread: f32,
    size: f32,
    /// A second, from each radius of the lip's length.
    rate: f32,
    density: f32,
    mist: f32,
    life: f32,
}

/// What the air tears from the sheet, what leaps from the pool, and the mist that drifts away.
const PLUMES: [Plume; 3] = [
    Plume {
        flown: 0.5,
        kept: 1.0,
        thrown: Vec2::ZERO,
        spread: 0.15,
        size: 0.18,
        rate: 22.0,
        density: 0.16,
        mist: 0.35,
        life: 0.8,
    },
    Plume {
        flown: 1.0,
        kept: 0.0,
        thrown: Vec2::new(0.2, 0.6),
        spread: 0.42,
        size: 0.2,
        rate: 55.0,
        density: 0.55,
        mist: 0.42,
        life: 1.1,
    },
    Plume {
        flown: 0.97,
        kept: 0.0,
        thrown: Vec2::new(0.5, 0.35),
        spread: 0.7,
        size: 0.75,
        rate: 6.0,
        density: 0.04,
        mist: 0.93,
        life: 4.0,
    },
];

/// Those of the falls that a view draws.
pub(super) fn emitters<'a>(setup: &'a Setup<'_>) -> impl Iterator<Item = SprayEmitter> + 'a {
    let of_fall = move |fall| PLUMES.iter().zip(1..).map(move |(plume, seed)| plume.emitter(fall, seed, setup));
    setup.falls.iter().flat_map(of_fall)
}

impl Plume {
    fn emitter(&self, fall: &Waterfall, seed: u32, setup: &Setup<'_>) -> SprayEmitter {
        /// Falls that are this many metres apart have other puffs.
        const APART: f64 = 4.0;
        let view = &setup.frame.view;
        let in_host_axes = |level: DVec3| view.up.level_from_world().transpose() * level;
        let (radius, age) = (fall.boil_radius(), self.flown * fall.duration);
        let (speed, [from, to]) = ((GRAVITY as f32 * radius).sqrt(), [0.0, 1.0].map(|along| fall.position(along, age)));
        let motion = speed * self.thrown + self.kept * Vec2::new(fall.speed, -fall.sink - GRAVITY as f32 * age);
        let velocity: Vec3 = (motion.x * fall.heading).extend(motion.y).xzy();
        let place = (fall.start.xz() / APART).floor().as_ivec2();
        SprayEmitter {
            position: (in_host_axes(from) - view.origin).as_vec3(),
            span: in_host_axes(to - from).as_vec3(),
            velocity: in_host_axes(velocity.as_dvec3()).as_vec3(),
            spread: self.spread * speed,
            rate: self.rate * fall.width / radius,
            size: self.size * radius,
            density: self.density * setup.settings.spray,
            mist: self.mist,
            life: self.life,
            seed: seed | (place.x as u32) << 2 | (place.y as u32) << 17,
            ..Default::default()
        }
    }
}
