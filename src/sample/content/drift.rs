//! The way that currents carry a floating thing, worked out ahead so that any frame can be drawn by itself.

use std::f32::consts::{PI, TAU};

use glam::{DVec2, Mat4, Quat, Vec2, Vec3, Vec3Swizzles};

/// In seconds.
pub(crate) const STEP: f64 = 0.2;
/// After these it starts again.
pub(crate) const STEPS: usize = 1500;

/// At each step, how far it has come along x and z, and the radians that it has turned.
#[derive(Clone)]
pub(crate) struct Drift {
    start: DVec2,
    steps: Vec<Vec3>,
    course: Vec2,
}

impl Drift {
    pub fn from(start: DVec2) -> Self {
        Self { start, steps: vec![Vec3::ZERO], course: Vec2::ZERO }
    }

    /// One step of Runge and Kutta's classic method. It turns as its course does.
    pub fn step(&mut self, current: impl Fn(DVec2) -> Vec2) {
        // In radians a second.
        const FASTEST_TURN: f32 = 1.5;
        let (last, step) = (self.steps[self.steps.len() - 1], STEP as f32);
        let ahead = |velocity: Vec2, share: f32| current(self.start + (last.xy() + share * step * velocity).as_dvec2());
        let first = ahead(Vec2::ZERO, 0.0);
        let second = ahead(first, 0.5);
        let third = ahead(second, 0.5);
        let course = (first + 2.0 * (second + third) + ahead(third, 1.0)) / 6.0;
        let turn = (course.to_angle() - self.course.to_angle() + PI).rem_euclid(TAU) - PI;
        let turn = if self.course == Vec2::ZERO || course == Vec2::ZERO { 0.0 } else { turn };
        self.steps.push(last + (step * course).extend(turn.clamp(-step * FASTEST_TURN, step * FASTEST_TURN)));
        self.course = course;
    }

    /// Where it has carried a pose by a time, on a Catmull-Rom curve through the steps.
    pub fn carry(&self, pose: Mat4, time: f64) -> Mat4 {
        let place = (time.max(0.0) / STEP) % STEPS as f64;
        let [a, b, c, d] =
            [-1.0, 0.0, 1.0, 2.0].map(|offset| self.steps[((place + offset) as usize).min(self.steps.len() - 1)]);
        let t = place.fract() as f32;
        let moved = b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)));
        moved_by(pose, moved)
    }
}

/// By metres along x and z, and radians about its own origin.
pub(super) fn moved_by(pose: Mat4, moved: Vec3) -> Mat4 {
    let origin = pose.w_axis.truncate();
    Mat4::from_rotation_translation(Quat::from_rotation_y(-moved.z), origin + moved.xy().extend(0.0).xzy())
        * Mat4::from_translation(-origin)
        * pose
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thing_in_an_eddy_keeps_to_its_circle_and_turns_with_it() {
        let start = Vec3::new(10.0, 0.0, 0.0);
        let mut drift = Drift::from(start.xz().as_dvec2());
        (0..STEPS).for_each(|_| drift.step(|point| 0.4 * point.perp().as_vec2()));
        for time in [0.0, 3.3, 250.07] {
            let (pose, way) = (drift.carry(Mat4::from_translation(start), time), Vec2::from_angle(0.4 * time as f32));
            assert!(pose.w_axis.truncate().xz().distance(10.0 * way) < 0.02, "{time}");
            assert!(pose.x_axis.truncate().xz().distance(way) < 0.1, "{time}");
        }
    }
}
