//! Files to plain data. A file's format comes from its contents, never from its extension, except for RAW
//! heights, which have no header.

mod data;
mod depth_map;
mod environment;
mod error;
pub(crate) mod file;
mod heightmap;
mod mesh;
mod picture;
mod references;

pub use data::{AlphaMode, DataMap, Heightmap, Material, Mesh, Part, Picture, Survey, Vertex};
pub use depth_map::{DepthLayout, encode_depth_map, load_depth_map};
pub use environment::load_environment;
pub use error::{Error, Result};
pub use heightmap::{is_heightmap, load_heightmap, load_survey};
#[cfg(feature = "scene")]
pub(crate) use mesh::load_glb;
pub use mesh::{load_mesh, load_mesh_with_origin};
pub use picture::{is_picture, load_data_map, load_picture};
pub use references::files_named_by;

/// The most texels that a picture may have across or down.
pub const MAX_SIDE: u32 = 16_384;

/// The most triangles that a mesh may have, counting every instance.
pub const MAX_TRIANGLES: usize = 20_000_000;
