//! A scene's vessel.

use glam::{Mat3, Vec2, Vec3};

use super::route::Course;
use crate::{assets::Mesh, choice, parameters};

choice! {
    /// The boats that can be generated.
    pub enum Vessel {
        /// A yacht under sail.
        Cutter = "cutter",
        /// A fishing boat under power.
        Trawler = "trawler",
    }
}

choice! {
    /// The axis of a mesh's file that points up.
    pub enum UpAxis {
        /// As glTF requires, and as most programs export OBJ.
        Y = "y",
        /// As in CAD and survey programs.
        Z = "z",
        /// +X.
        X = "x",
        /// −Y.
        NegativeY = "-y",
        /// −Z, as in a ship's or an aircraft's own axes.
        NegativeZ = "-z",
        /// −X.
        NegativeX = "-x",
    }
}

impl UpAxis {
    /// The rotation that makes this axis +Y.
    pub fn turn(self) -> Mat3 {
        let [x, y, z] = Vec3::AXES.map(|Vec3 { x, y, z }| match self {
            Self::Y => Vec3::new(x, y, z),
            Self::Z => Vec3::new(x, z, -y),
            Self::X => Vec3::new(-y, x, z),
            Self::NegativeY => Vec3::new(x, -y, -z),
            Self::NegativeZ => Vec3::new(x, -z, y),
            Self::NegativeX => Vec3::new(y, -x, z),
        });
        Mat3::from_cols(x, y, z)
    }

    /// The mesh, turned that way.
    pub fn upright(self, mut mesh: Mesh) -> Mesh {
        let turn = self.turn();
        for vertex in &mut mesh.vertices {
            (vertex.position, vertex.normal) = (turn * vertex.position, turn * vertex.normal);
        }
        mesh
    }
}

parameters! {
    /// A vessel.
    pub struct Model {
        /// Whether there is one. Naming a mesh also gives one, and so does each `[[model]]` of a list.
        enabled: bool = false;
        /// Which boat to generate.
        generated: Vessel = Vessel::Cutter;
        /// A mesh to use in its place.
        mesh: Option<std::path::PathBuf> = None;
        /// Which axis of that mesh points up.
        up: UpAxis = UpAxis::Y;
        /// Its x and z.
        position: Vec2 = Vec2::new(0.0, -60.0), "m", -1e5..=1e5;
        /// Where its bow points, anticlockwise from +X as seen from above.
        heading: f32 = 215.0, "degrees (0 is +X, 90 is -Z)", -360.0..=360.0;
        /// Its length or its height, whichever is greater.
        size: f32 = 24.0, "m", 0.1..=500.0;
        /// How far its lowest point lies under water; 0 judges that from the hull.
        draught: f32 = 0.0, "m", 0.0..=100.0;
        /// Whether water is kept out of its hull.
        dry: bool = true;
        /// Where it goes from there.
        course: Course = Course::default();
    }
}

impl Model {
    /// Whether the scene has one.
    pub fn is_present(&self) -> bool {
        self.enabled || self.mesh.is_some()
    }
}
