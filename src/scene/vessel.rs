//! A scene's vessel.

use std::f64::consts::TAU;

use glam::{Mat3, Mat4, Vec2, Vec3};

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
    /// The vessel.
    pub struct Model {
        /// Whether there is one. Naming a mesh also gives one.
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
        heading: f32 = 215.0, "degrees", -360.0..=360.0;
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
