//! The way that shallow water sweeps a floating thing along, and leaves it aground.

use glam::{DVec2, Mat4, Quat, Vec2, Vec3, Vec3Swizzles};

use crate::sea::Shallows;

/// The rates, a second, at which a thing afloat takes up the water's motion, and at which one aground loses its own.
const DRAG: f32 = 3.0;
const GROUND_FRICTION: f32 = 6.0;
/// Metres to each side that the water's spin is measured over.
const SPAN: f64 = 0.5;

/// Each vector is along x, along z, and in radians of turn.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sweep {
    moved: Vec3,
    rate: Vec3,
    time: f64,
}

impl Sweep {
    /// At rest where it began.
    pub fn starting(time: f64) -> Self {
        Self { time, ..Self::default() }
    }

    /// Moves on to a time. `place` is where it is now.
    pub fn step(&mut self, shallows: &Shallows, place: DVec2, draught: f32, time: f64) {
        let (seconds, water) = ((time - self.time) as f32, shallows.at(place).unwrap_or_default());
        let beside = |offset: DVec2| shallows.at(place + offset).unwrap_or(water).velocity;
        let [along_x, along_z] = DVec2::AXES.map(|axis| beside(SPAN * axis) - beside(-SPAN * axis));
        // A small thing turns at half the vorticity.
        let spin = (along_x.y - along_z.x) / (4.0 * SPAN as f32);
        let afloat = (water.depth / draught.max(0.01)).min(1.0);
        let (drag, friction) = (DRAG * afloat, GROUND_FRICTION * (1.0 - afloat));
        let steady = water.velocity.extend(spin) * drag / (drag + friction);
        self.moved += seconds * self.rate;
        self.rate = steady.lerp(self.rate, (-(drag + friction) * seconds).exp());
        self.time = time;
    }

    /// Where it has carried a pose by a time near its own.
    pub fn carry(&self, pose: Mat4, time: f64) -> Mat4 {
        const LONGEST_GUESS: f64 = 0.2;
        let moved = self.moved + (time - self.time).clamp(-LONGEST_GUESS, LONGEST_GUESS) as f32 * self.rate;
        super::drift::moved_by(pose, moved)
    }
}

/// Where a mesh lies that would be at `calm` on water at y = 0, on water of this height and slope, or else on the bed.
pub(crate) fn borne(calm: Mat4, keel: f32, water: Option<(f64, Vec2)>, bed: f64) -> Mat4 {
    /// A bore is steeper than a crate can lie.
    const STEEPEST: f32 = 0.5;
    let aground = bed as f32 - keel * calm.y_axis.y;
    let (height, slope) = water.map_or((aground, Vec2::ZERO), |(height, slope)| (aground.max(height as f32), slope));
    let tilt = Quat::from_rotation_arc(Vec3::Y, (-slope.clamp_length_max(STEEPEST)).extend(1.0).xzy().normalize());
    let origin = calm.w_axis.truncate();
    Mat4::from_rotation_translation(tilt, origin.with_y(height)) * Mat4::from_translation(-origin) * calm
}
