//! The sample engine's use of the library's emitters of spray.

use glam::{DVec3, Mat4, Vec3, Vec3Swizzles};

use crate::{
    effects::{ripples::Hull, water::SprayEmitter},
    scene::Scene,
};

const GRAVITY: f32 = crate::sea::dispersion::GRAVITY as f32;

/// What throws spray in a frame, placed from the eye.
#[derive(Default)]
pub struct Emitters {
    pub listed: Vec<SprayEmitter>,
    eye: DVec3,
    /// Each with its place in the world.
    splashes: Vec<(DVec3, SprayEmitter)>,
}

impl Emitters {
    /// Starts a frame's list with the scene's own, and the splashes that still last.
    pub fn start(&mut self, scene: &Scene, time: f64) {
        self.eye = scene.camera.position;
        self.listed.clear();
        self.listed.reserve(SprayEmitter::MOST);
        self.splashes.retain(|(_, splash)| time == splash.start || splash.is_active(time));
        for emitter in &scene.spray_emitters {
            self.add(emitter.position.as_dvec3(), *emitter);
        }
        for index in 0..self.splashes.len() {
            self.add(self.splashes[index].0, self.splashes[index].1);
        }
    }

    /// Adds one at a place in the world, unless the list is full.
    pub fn add(&mut self, place: DVec3, emitter: SprayEmitter) {
        if self.listed.len() < SprayEmitter::MOST {
            self.listed.push(SprayEmitter { position: (place - self.eye).as_vec3(), ..emitter });
        }
    }

    /// Adds the sheets that a hull throws from each side of its bow. `placed` puts its waterline's middle on the waves.
    pub fn add_bow(&mut self, hull: &Hull, placed: Mat4, amount: f32, seed: u32) {
        // In m/s: spray sets in between these speeds.
        const SPEEDS: [f32; 2] = [1.5, 6.0];
        // Shares of the hull's length and beam: the stem, and from there to the shoulder.
        const STEM: f32 = 0.47;
        const SHOULDER: Vec3 = Vec3::new(-0.16, 0.0, 0.3);
        // Shares of its speed: ahead, up and out. Spray leaves no faster than at the last speed.
        const THROW: Vec3 = Vec3::new(0.55, 0.55, 0.45);
        const FASTEST: f32 = 9.0;
        let (ahead, abeam) = (placed.x_axis.truncate().normalize(), placed.z_axis.truncate().normalize());
        let (motion, speed) = (hull.velocity.extend(0.0).xzy(), hull.velocity.dot(ahead.xz()));
        let strength = ((speed - SPEEDS[0]) / (SPEEDS[1] - SPEEDS[0])).min(1.0);
        if strength <= 0.0 {
            return;
        }
        let (stem, throw) = (placed.w_axis.truncate() + STEM * hull.size.x * ahead, speed.min(FASTEST) * THROW);
        for (side, seed) in [(abeam, 2 * seed), (-abeam, 2 * seed + 1)] {
            let sheet = SprayEmitter {
                span: SHOULDER.x * hull.size.x * ahead + SHOULDER.z * hull.size.y * side,
                velocity: THROW.x * motion + throw.y * Vec3::Y + throw.z * side,
                spread: 0.4 * throw.y,
                motion: motion.clamp_length_max(100.0),
                rate: 260.0,
                size: (0.07 * hull.size.y + 0.1 * throw.y).min(3.0),
                density: (0.35 * amount * strength).min(10.0),
                mist: 0.3,
                life: 1.1,
                seed,
                ..Default::default()
            };
            self.add(stem.as_dvec3(), SprayEmitter { velocity: sheet.velocity.clamp_length_max(100.0), ..sheet });
        }
    }

    /// Throws up what something of this radius displaces, as it falls into the water.
    pub fn splash(&mut self, place: DVec3, radius: f32, time: f64) {
        // Its plume rises by this many radii, in this many seconds' burst.
        const RISE: f32 = 2.0;
        const BURST: f32 = 0.15;
        let speed = (2.0 * GRAVITY * RISE * radius).sqrt();
        let splash = SprayEmitter {
            velocity: 0.75 * speed * Vec3::Y,
            spread: 0.5 * speed,
            rate: 200.0 / BURST,
            size: 0.5 * radius,
            mist: 0.3,
            life: 3.0 * speed / GRAVITY,
            duration: BURST,
            start: time,
            seed: (time * 1e3) as u32 | 1 << 31,
            ..Default::default()
        };
        self.splashes.truncate(SprayEmitter::MOST / 4);
        self.splashes.push((place, splash));
    }
}
