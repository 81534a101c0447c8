//! What the water does to a rigid body: pressure and drag, summed over the wet part of its hull.

mod hull;
mod load;
#[cfg(test)]
mod tests;
mod wetted;

use glam::{DVec3, Mat3, Mat3A, Quat, Vec3, Vec3A, Vec3Swizzles};
pub use hull::Hull;

use self::{load::Coefficients, wetted::Corner};
use super::{Surface, Up, dispersion::GRAVITY, lanes::with_widest, queries::Wanted};
use crate::{Error, Result, parameters, parameters::Parameters};

parameters! {
    /// The water that bodies float in, and the world that their physics runs in.
    #[derive(Copy)]
    pub struct Buoyancy {
        /// Of the water; fresh water has 1000.
        density: f32 = 1025.0, "kg/m³", 1.0..=20_000.0;
        /// The gravity that the physics engine applies.
        gravity: f32 = GRAVITY as f32, "m/s²", 0.01..=100.0;
        /// The drag coefficient of a face that moves squarely through the water.
        drag: f32 = 1.0, "", 0.0..=10.0;
        /// The friction coefficient of a face that slides through it.
        friction: f32 = 0.01, "", 0.0..=1.0;
        /// Stands for the waves that a bobbing body makes: a box's share of critical damping in heave.
        damping: f32 = 0.2, "", 0.0..=2.0;
        /// The up axis of the bodies' world.
        up: Up = Up::Y;
    }
}

/// A rigid body, as its physics engine has it. Vectors are in the world's axes unless they say otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Where the origin of the hull's frame is.
    pub position: DVec3,
    /// From the hull's frame to the world.
    pub rotation: Quat,
    /// In the hull's frame.
    pub centre_of_mass: Vec3,
    /// Of the centre of mass.
    pub velocity: Vec3,
    /// In radians a second.
    pub angular_velocity: Vec3,
    /// In kilograms. It only serves to keep the step stable.
    pub mass: f32,
}

/// What to apply to a [`Body`] for one step, in the world's axes. Its weight is left to the engine.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forces {
    /// Through the centre of mass, in newtons.
    pub force: Vec3,
    /// About the centre of mass, in newton metres.
    pub torque: Vec3,
    /// The water displaced, in m³.
    pub displaced: f32,
}

impl Body {
    /// At rest and upright, with its centre of mass at its origin.
    pub fn new(position: DVec3, mass: f32) -> Self {
        let zero = Vec3::ZERO;
        Self { position, rotation: Quat::IDENTITY, centre_of_mass: zero, velocity: zero, angular_velocity: zero, mass }
    }

    fn validate(&self) -> Result<()> {
        let vectors = [self.position.as_vec3(), self.centre_of_mass, self.velocity, self.angular_velocity];
        let problem = if !vectors.iter().all(|vector| vector.is_finite()) {
            "a position or velocity is not finite"
        } else if !(0.9..1.1).contains(&self.rotation.length()) {
            "its rotation is not a unit quaternion"
        } else if !(self.mass > 0.0 && self.mass.is_finite()) {
            "its mass must be finite and above zero"
        } else {
            return Ok(());
        };
        Err(Error::misuse("body", problem))
    }
}

impl Buoyancy {
    /// The forces on a body for a physics step of `step` seconds. It allocates nothing.
    ///
    /// Where a body is so light that this step would overshoot, its acceleration is scaled down until
    /// it does not; it still comes to rest at the same place. A `step` of 0 gives the plain forces.
    pub fn forces(&self, surface: &Surface<'_>, hull: &mut Hull, body: &Body, step: f32) -> Result<Forces> {
        self.validate()?;
        body.validate()?;
        if !(0.0..=1.0).contains(&step) {
            return Err(Error::misuse("step", "it must be from 0 to 1 second"));
        }
        let level_from_world = self.up.level_from_world().as_mat3();
        let level_from_hull = level_from_world * Mat3::from_quat(body.rotation.normalize());
        self.sound(surface, hull, body, level_from_hull);

        // The body is taken to turn as a solid box would.
        let squares = hull.size * hull.size;
        let gyration = ((squares.yzx() + squares.zxy()) / 12.0).sqrt();
        let turning = Mat3::from_diagonal(gyration.recip()) * level_from_hull.transpose();
        // A body that has sunk by its own size makes no more waves.
        let least_depth = hull.corners.iter().map(Corner::depth).fold(f32::MAX, f32::min);
        let damping = self.damping * (1.0 - least_depth / hull.size.min_element()).clamp(0.0, 1.0);
        let Self { density, gravity, drag, friction, .. } = *self;
        let coefficients = Coefficients { gravity, drag, friction, damping, turning };
        let wet = wetted::cut(&hull.triangles, &hull.corners, &mut hull.wet);
        let load = with_widest!(L => coefficients.load::<L>(wet));

        // A body that draws less than it falls in one step would hop for ever. Taking its forces from
        // some steps ahead overdamps it.
        let stiffness = step * step * f32::max(density * load.stiffness / body.mass, 0.0);
        let steps_ahead = 24.0 * (stiffness - 1.0).clamp(0.0, 1.0);
        let force = density * (load.force + steps_ahead * step * load.lift_rate * Vec3::Y);
        let torque = density * (load.torque + steps_ahead * step * load.torque_rate);
        let braking = density * load.braking / body.mass;
        // The sums bound every mode's ω² and rate of decay. Semi-implicit Euler is stable while
        // step²·ω² + 2·step·rate is under 4.
        let easing = (stiffness * (1.0 + steps_ahead) + step * braking).max(1.0).recip();
        let force = easing * force + (1.0 - easing) * body.mass * self.gravity * Vec3::Y;
        let world_from_level = level_from_world.transpose();
        Ok(Forces {
            force: world_from_level * force,
            torque: world_from_level * (easing * torque),
            displaced: load.displaced,
        })
    }

    /// Finds the water at each of the hull's vertices.
    fn sound(&self, surface: &Surface<'_>, hull: &mut Hull, body: &Body, level_from_hull: Mat3) {
        let centre = self.up.level_from_world() * body.position + (level_from_hull * body.centre_of_mass).as_dvec3();
        let [velocity, spin] = [body.velocity, body.angular_velocity].map(|vector| Vec3A::from(self.up.level(vector)));
        let wavenumber = surface.mean_wavenumber();
        let Hull { vertices, points, corners, size, .. } = hull;
        for ((&vertex, point), corner) in vertices.iter().zip(&mut *points).zip(&mut *corners) {
            let (arm, depth) =
                (Mat3A::from(level_from_hull) * Vec3A::from(vertex - body.centre_of_mass), -size.max_element());
            *point = centre.xz() + arm.xz().as_dvec2();
            // As it stays where there is no water.
            *corner = Corner::new(arm, depth, velocity + spin.cross(arm), depth);
        }
        // Of waters that lie over one another, the whole hull is in one.
        surface.find_each(
            points,
            centre.y,
            Wanted::Velocity,
            #[inline(always)]
            |number, water| {
                let Some(water) = water else { return };
                let (arm, own_velocity) =
                    (Vec3A::from_vec4(corners[number].arm_and_depth), Vec3A::from_vec4(corners[number].slip_and_head));
                let depth = (water.height() - (centre.y + f64::from(arm.y))) as f32;
                // The waves' pressure and flow both die away with depth. The clamp keeps the pressure positive.
                let left = if depth > 0.0 { (-wavenumber * depth).exp() } else { 1.0 };
                let rise = water.rise.clamp(-0.5 / wavenumber, 0.5 / wavenumber);
                let slip = own_velocity - Vec3A::from(water.current + left * water.orbit);
                corners[number] = Corner::new(arm, depth, slip, depth - (1.0 - left) * rise);
            },
        );
    }
}
