//! A scene's `meshes`, read and placed.

use std::path::Path;

use glam::Mat4;
use rayon::prelude::*;

use crate::{
    assets::{Mesh, load_glb, load_mesh_with_origin},
    scene::{Result, StaticMesh, file::embedded_mesh},
};

/// The meshes that stand still.
#[derive(Default)]
pub struct Level {
    /// One for each file, however often the scene names it.
    pub meshes: Vec<Mesh>,
    /// Each use of one: its index there, and its place in the world.
    pub instances: Vec<(usize, Mat4)>,
}

impl Level {
    /// An entry that names no file is passed over.
    pub fn read(entries: &[StaticMesh]) -> Result<Self> {
        let named = || entries.iter().filter_map(|entry| Some((entry.file.as_deref()?, entry)));
        let mut files: Vec<&Path> = named().map(|(file, _)| file).collect();
        files.sort_unstable();
        files.dedup();
        let load = |&file: &&Path| match embedded_mesh(file) {
            Some((_, glb)) => load_glb(file, glb),
            None => load_mesh_with_origin(file),
        };
        let loaded: Vec<_> = files.par_iter().map(load).collect();
        let (meshes, origins): (_, Vec<_>) = loaded.into_iter().collect::<Result<_, _>>()?;
        let instances = named().map(|(file, entry)| {
            let index = files.partition_point(|&earlier| earlier < file);
            (index, entry.world_from_mesh(origins[index]))
        });
        Ok(Self { meshes, instances: instances.collect() })
    }

    /// Each instance's mesh and place.
    pub fn placed(&self) -> impl Iterator<Item = (&Mesh, Mat4)> {
        self.instances.iter().map(|&(index, world_from_mesh)| (&self.meshes[index], world_from_mesh))
    }
}
