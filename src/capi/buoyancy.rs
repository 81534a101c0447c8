//! The forces on floating bodies.

use std::mem::MaybeUninit;

use glam::{Quat, Vec3};

use super::{
    TwQueries, TwResult, TwSea, TwSettings, TwWaters,
    arguments::{array, given, put, versioned},
    handle::create,
    queries::surface_of,
    settings::read,
    status::guard,
};
use crate::{
    Result,
    sea::{Body, Buoyancy, Forces, Hull, Surface},
};

/// A shape that displaces water. One can serve any number of bodies, one after another.
pub struct TwHull(Hull);

/// Makes a hull from three floats for each vertex and three indices for each triangle, in the body's own frame and
/// anticlockwise from outside. It must be closed wherever it gets wet. A few hundred vertices are enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_hull_create(
    vertices: *const f32,
    vertex_count: usize,
    triangles: *const u32,
    triangle_count: usize,
    hull: Option<&mut MaybeUninit<*mut TwHull>>,
) -> TwResult {
    create(hull, || {
        let vertices = array("vertices", vertices.cast(), vertex_count)?;
        Hull::new(vertices.to_vec(), array("triangles", triangles.cast(), triangle_count)?.to_vec()).map(TwHull)
    })
}

/// Makes a box of this whole size, centred on the body's origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_hull_create_box(
    x: f32,
    y: f32,
    z: f32,
    hull: Option<&mut MaybeUninit<*mut TwHull>>,
) -> TwResult {
    create(hull, || Hull::cuboid(Vec3::new(x, y, z)).map(TwHull))
}

/// Gives the cubic metres that a closed hull encloses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_hull_volume(hull: Option<&TwHull>, volume: Option<&mut MaybeUninit<f32>>) -> TwResult {
    guard(|| put(volume, || Ok(given("hull", hull)?.0.volume())))
}

/// A rigid body in a sea, for one step of your physics. Vectors are in your world's axes unless they say otherwise.
#[repr(C)]
pub struct TwFloatingBody<'a> {
    /// sizeof(TwFloatingBody).
    pub struct_size: usize,
    /// The sea.
    pub sea: Option<&'a TwSea>,
    /// "buoyancy" settings, which also name your up axis.
    pub settings: Option<&'a TwSettings>,
    /// When.
    pub time: f64,
    /// Where the origin of the hull's frame is.
    pub position: [f64; 3],
    /// From the hull's frame to the world, as a unit quaternion's x, y, z and w. Zero means upright.
    pub rotation: [f32; 4],
    /// In the hull's frame.
    pub centre_of_mass: [f32; 3],
    /// Of the centre of mass.
    pub velocity: [f32; 3],
    /// In radians a second.
    pub angular_velocity: [f32; 3],
    /// In kilograms.
    pub mass: f32,
    /// The step's length. Forces that would make a light body overshoot in it are scaled down; 0 leaves them plain.
    pub step: f32,
}

/// What to apply to a body for one step. Its weight is left to you.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TwForces {
    /// Through the centre of mass, in newtons.
    pub force: [f32; 3],
    /// About the centre of mass, in newton metres.
    pub torque: [f32; 3],
    /// The water displaced, in cubic metres.
    pub displaced: f32,
}

/// Gives the water's pressure and drag on a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_queries_forces(
    queries: Option<&mut TwQueries>,
    hull: Option<&mut TwHull>,
    body: *const TwFloatingBody<'_>,
    forces: Option<&mut MaybeUninit<TwForces>>,
) -> TwResult {
    guard(|| {
        put(forces, || {
            let body = versioned("body", body)?;
            body.forces(&given("queries", queries)?.0.surface(&given("sea", body.sea)?.0, body.time)?, hull)
        })
    })
}

/// The same in all the water: lakes, rivers, zones and wakes too. The body's own `sea` and `time` are not read. Each
/// thread needs hulls of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_waters_forces(
    waters: *const TwWaters<'_>,
    hull: Option<&mut TwHull>,
    body: *const TwFloatingBody<'_>,
    forces: Option<&mut MaybeUninit<TwForces>>,
) -> TwResult {
    guard(|| put(forces, || versioned("body", body)?.forces(&surface_of(waters)?, hull)))
}

impl TwFloatingBody<'_> {
    fn forces(&self, surface: &Surface<'_>, hull: Option<&mut TwHull>) -> Result<TwForces> {
        let rigid = Body {
            position: self.position.into(),
            rotation: if self.rotation == [0.0; 4] { Quat::IDENTITY } else { Quat::from_array(self.rotation) },
            centre_of_mass: self.centre_of_mass.into(),
            velocity: self.velocity.into(),
            angular_velocity: self.angular_velocity.into(),
            mass: self.mass,
        };
        let Forces { force, torque, displaced } =
            read::<Buoyancy>(self.settings)?.forces(surface, &mut given("hull", hull)?.0, &rigid, self.step)?;
        Ok(TwForces { force: force.into(), torque: torque.into(), displaced })
    }
}
