use std::f64::consts::TAU;

use glam::{Mat4, Vec3};

use crate::parameters;

parameters! {
    /// A circle that a vessel goes round. It is at its own position and heading at time 0.
    #[derive(Copy)]
    pub struct Course {
        /// 0 to stay where it is.
        speed: f32 = 0.0, "m/s", 0.0..=30.0;
        /// Of the circle.
        radius: f32 = 30.0, "m", 2.0..=2000.0;
        /// Whether it turns to starboard, and not to port.
        clockwise: bool = true;
    }
}

impl Course {
    /// The middle of the circle, for a vessel at `start`.
    pub fn centre(&self, start: Mat4) -> Vec3 {
        start.w_axis.truncate() + start.z_axis.truncate().normalize() * self.radius * self.hand()
    }

    /// Where a vessel that was at `start` has got to.
    pub fn follow(&self, start: Mat4, time: f64) -> Mat4 {
        let angle = (time * f64::from(self.speed) / f64::from(self.radius)).rem_euclid(TAU) as f32;
        let centre = self.centre(start);
        Mat4::from_translation(centre)
            * Mat4::from_rotation_y(-self.hand() * angle)
            * Mat4::from_translation(-centre)
            * start
    }

    fn hand(&self) -> f32 {
        if self.clockwise { 1.0 } else { -1.0 }
    }
}
