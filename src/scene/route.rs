//! Where a vessel goes.

use std::f64::consts::TAU;

use glam::{DVec2, Mat4, Quat, Vec3Swizzles};

use crate::sea::Corner;
use crate::{
    parameters,
    sea::{self, Bend},
};

/// Points nearer together than this, in metres, are one.
const SAME_PLACE: f64 = 0.01;
/// A vessel stops this many metres along a course that has no end.
const FURTHEST: f64 = 1e7;

parameters! {
    /// The way that a vessel goes: round a circle, straight ahead, or through points.
    pub struct Course {
        /// 0 to stay where it is.
        speed: f32 = 0.0, "m/s", 0.0..=30.0;
        /// Of the circle. The vessel is at its own position and heading at time 0.
        radius: f32 = 30.0, "m", 2.0..=20_000.0;
        /// Whether it turns to starboard, and not to port.
        clockwise: bool = true;
        /// Hold the heading, in place of the circle.
        straight: bool = false;
        /// A smooth way to follow from time 0, in place of the position, the heading and the circle. It is a loop if the last point is the first, and else runs straight on.
        points: Vec<Corner> = Vec::new(), "", 0.0..=250.0;
    }
}

impl Course {
    /// Whether it is neither straight nor through points.
    pub fn is_circle(&self) -> bool {
        !self.straight && self.points.is_empty()
    }

    /// For something that lies at `start` and points along its own +X. `None` if the points are all in one place.
    pub fn route(&self, start: Mat4) -> Option<Route> {
        let shape = match self.points.as_slice() {
            [] if self.straight || self.speed == 0.0 => Shape::Line,
            [] => Shape::Circle { radius: if self.clockwise { self.radius } else { -self.radius } },
            points => Shape::through(points)?,
        };
        Some(Route { start, speed: self.speed, shape })
    }
}

/// A course, ready to give a place on still water at any time.
#[derive(Clone, Debug)]
pub struct Route {
    start: Mat4,
    speed: f32,
    shape: Shape,
}

#[derive(Clone, Debug)]
enum Shape {
    Line,
    /// Its middle lies this far to starboard.
    Circle {
        radius: f32,
    },
    /// A loop is the stretch of the curve between two distances along it.
    Curve {
        curve: sea::Course,
        lap: Option<[f64; 2]>,
    },
}

impl Shape {
    fn through(points: &[Corner]) -> Option<Self> {
        let curve = |points: &[DVec2]| {
            sea::Course::new(&Vec::from_iter(points.iter().map(|&DVec2 { x, y }| Bend { x, z: y, ..Bend::default() })))
                .ok()
        };
        let mut points: Vec<_> = points.iter().map(|point| DVec2::new(point.x, point.z)).collect();
        points.dedup_by(|next, kept| next.distance(*kept) < SAME_PLACE);
        let (first, second, before_last, last) = match points[..] {
            [first, second, .., last] if first.distance(last) < SAME_PLACE => {
                (first, second, points[points.len() - 2], last)
            }
            _ => return Some(Self::Curve { curve: curve(&points)?, lap: None }),
        };
        // With a leg of the lap before and one of the lap after, the loop has no corner where it closes.
        let run_in = curve(&[before_last, first, second])?.locate(first).y;
        let run_out = curve(&[second, last, before_last])?.locate(last).y;
        let curve = curve(&[&[before_last], &points[..], &[second]].concat())?;
        Some(Self::Curve { lap: Some([run_in, curve.length() - run_out]), curve })
    }
}

impl Route {
    /// That of something that stays where it is.
    pub fn moored(start: Mat4) -> Self {
        Self { start, speed: 0.0, shape: Shape::Line }
    }

    /// In metres a second.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// The length of one lap, if it comes round again.
    pub fn lap(&self) -> Option<f64> {
        match self.shape {
            Shape::Line => None,
            Shape::Circle { radius } => Some(TAU * f64::from(radius.abs())),
            Shape::Curve { lap, .. } => lap.map(|[from, to]| to - from),
        }
    }

    /// The middle and the radius of its circle, or else where it starts and 0.
    pub fn circle(&self) -> (glam::Vec2, f32) {
        let radius = if let Shape::Circle { radius } = self.shape { radius } else { 0.0 };
        let start = self.at(0.0);
        (start.w_axis.truncate().xz() + radius * start.z_axis.truncate().xz().normalize(), radius.abs())
    }

    /// Where it has got to.
    pub fn at(&self, time: f64) -> Mat4 {
        let along = time * f64::from(self.speed);
        let along = self.lap().map_or(along.clamp(-FURTHEST, FURTHEST), |lap| along.rem_euclid(lap));
        let [ahead, starboard] = [self.start.x_axis, self.start.z_axis].map(|axis| axis.truncate().normalize());
        match &self.shape {
            Shape::Line => Mat4::from_translation(along as f32 * ahead) * self.start,
            &Shape::Circle { radius } => {
                let centre = self.start.w_axis.truncate() + radius * starboard;
                let turn = Mat4::from_rotation_y((-along / f64::from(radius)) as f32);
                Mat4::from_translation(centre) * turn * Mat4::from_translation(-centre) * self.start
            }
            Shape::Curve { curve, lap } => {
                let along = along + lap.map_or(0.0, |[from, _]| from);
                let station = curve.station(along);
                let place = station.centre + station.heading * (along - along.clamp(0.0, curve.length()));
                let turn = Quat::from_rotation_y(-station.heading.to_angle() as f32);
                Mat4::from_rotation_translation(turn, place.extend(0.0).xzy().as_vec3())
            }
        }
    }
}
