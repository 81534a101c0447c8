//! Files to plain data.

mod data;

pub use data::{AlphaMode, Heightmap, Material, Mesh, Part, Picture, Vertex};
