//! Pressure and drag summed over wet triangles, one in each lane.

use glam::{Mat3, Vec3, Vec4};

use super::wetted::Corner;
use crate::sea::lanes::{Lanes, MOST, Vector};

/// What the sums need to know of the water and the body, with Y up.
pub(super) struct Coefficients {
    pub gravity: f32,
    pub drag: f32,
    pub friction: f32,
    pub damping: f32,
    /// From a torque to the body's own axes, each over its radius of gyration.
    pub turning: Mat3,
}

/// For water of unit density, and a body of unit mass.
pub(super) struct Load {
    pub force: Vec3,
    pub torque: Vec3,
    pub displaced: f32,
    /// Bounds on every mode's ω², and on its rate of decay.
    pub stiffness: f32,
    pub braking: f32,
    /// How fast the hydrostatic force and torque are changing as the body moves.
    pub lift_rate: f32,
    pub torque_rate: Vec3,
}

/// A [`Corner`] in each lane.
#[derive(Clone, Copy)]
struct Corners<L> {
    arm: Vector<L>,
    depth: L,
    slip: Vector<L>,
    head: L,
}

impl<L: Lanes> Corners<L> {
    /// One corner of each triangle. Lanes with no triangle get one of no area.
    #[inline(always)]
    fn of(triangles: &[[Corner; 3]], corner: usize) -> Self {
        let [mut arms, mut slips] = [[Vec4::ZERO; MOST]; 2];
        for lane in 0..L::COUNT {
            if let Some(triangle) = triangles.get(lane) {
                (arms[lane], slips[lane]) = (triangle[corner].arm_and_depth, triangle[corner].slip_and_head);
            }
        }
        let [x, y, z, depth] = L::channels(&arms);
        let arm = Vector { x, y, z };
        let [x, y, z, head] = L::channels(&slips);
        Self { arm, depth, slip: Vector { x, y, z }, head }
    }

    #[inline(always)]
    fn halfway(&self, other: &Self) -> Self {
        let half = L::splat(0.5);
        Self {
            arm: (self.arm + other.arm) * half,
            depth: (self.depth + other.depth) * half,
            slip: (self.slip + other.slip) * half,
            head: (self.head + other.head) * half,
        }
    }
}

impl Coefficients {
    /// It samples the middles of the edges, which is exact for a quadratic, such as pressure times an arm.
    #[inline(always)]
    pub(super) fn load<L: Lanes>(&self, wet: &[[Corner; 3]]) -> Load {
        let zero = L::splat(0.0);
        let [mut force, mut torque, mut torque_rate] = [Vector::splat(Vec3::ZERO); 3];
        let [mut displaced, mut stiffness, mut braking, mut lift_rate] = [zero; 4];
        for triangles in wet.chunks(L::COUNT) {
            let corners = [Corners::<L>::of(triangles, 0), Corners::of(triangles, 1), Corners::of(triangles, 2)];
            let across = (corners[1].arm - corners[0].arm).cross(corners[2].arm - corners[0].arm);
            let (normal, twice_area) = across.direction_and_length();
            let area = twice_area * (1.0 / 6.0);
            let spring = area * normal.y * -self.gravity;
            for edge in 0..3 {
                let Corners { arm, depth, slip, head } = corners[edge].halfway(&corners[(edge + 1) % 3]);
                let squarely = slip.dot(normal);
                let (sliding, speed) = (slip - normal * squarely).direction_and_length();
                // The face that leads and the one that trails each take half of the drag.
                let resistance = squarely.abs() * (0.25 * self.drag)
                    + normal.y.abs() * (2.0 * self.damping) * (depth.at_least(0.0) * self.gravity).sqrt();
                let friction = speed * (0.5 * self.friction);
                let push =
                    (normal * (head * self.gravity + resistance * squarely) + sliding * (friction * speed)) * area;
                let lever = Vector { x: -arm.z, y: zero, z: arm.x };
                force = force - push;
                torque = torque - arm.cross(push);
                displaced = displaced - area * normal.y * depth;
                stiffness = stiffness + spring * self.mobility(lever);
                lift_rate = lift_rate - spring * slip.y;
                torque_rate = torque_rate - lever * (spring * slip.y);
                braking = braking
                    + area
                        * (resistance * self.mobility(arm.cross(normal))
                            + friction * self.mobility(arm.cross(sliding)));
            }
        }
        Load {
            force: force.total(),
            torque: torque.total(),
            displaced: displaced.total(),
            stiffness: stiffness.total(),
            braking: braking.total(),
            lift_rate: lift_rate.total(),
            torque_rate: torque_rate.total(),
        }
    }

    /// How fast a unit push with this torque accelerates the point that it is at.
    #[inline(always)]
    fn mobility<L: Lanes>(&self, torque: Vector<L>) -> L {
        let Mat3 { x_axis, y_axis, z_axis } = self.turning;
        let turn =
            Vector::splat(x_axis) * torque.x + Vector::splat(y_axis) * torque.y + Vector::splat(z_axis) * torque.z;
        turn.dot(turn) + 1.0
    }
}
