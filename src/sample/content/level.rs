//! A scene's `meshes`, read and placed.

use std::path::Path;

use glam::{Mat4, Vec3};
use rayon::prelude::*;

use crate::{
    assets::{Mesh, load_glb, load_mesh_with_origin},
    scene::{Error, Result, StaticMesh, file::embedded_mesh},
};

/// Twice as many metres as a camera can go.
const FURTHEST: f32 = 2e7;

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
        if let Some(index) = entries.iter().position(|entry| entry.file.is_none()) {
            log::warn!("meshes.{index} has no effect: it needs a file");
        }
        let named = || entries.iter().enumerate().filter_map(|(number, entry)| Some((entry.file.as_deref()?, number)));
        let mut files: Vec<&Path> = named().map(|(file, _)| file).collect();
        files.sort_unstable();
        files.dedup();
        let load = |&file: &&Path| match embedded_mesh(file) {
            Some((_, glb)) => load_glb(file, glb),
            None => load_mesh_with_origin(file),
        };
        let loaded: Vec<_> = files.par_iter().map(load).collect();
        let (meshes, origins): (Vec<Mesh>, Vec<_>) = loaded.into_iter().collect::<Result<_, _>>()?;
        let instances = named().map(|(file, number)| {
            let index = files.partition_point(|&earlier| earlier < file);
            let world_from_mesh = entries[number].world_from_mesh(origins[index]);
            let is_near = |point| world_from_mesh.transform_point3(point).abs().cmplt(Vec3::splat(FURTHEST)).all();
            if meshes[index].vertices.iter().all(|vertex| is_near(vertex.position)) {
                return Ok((index, world_from_mesh));
            }
            let problem = format!("it reaches over {FURTHEST:e} m from the origin; give it a scale or a position");
            Err(Error::Key { key: format!("meshes.{number}"), problem })
        });
        Ok(Self { instances: instances.collect::<Result<_>>()?, meshes })
    }

    /// Each instance's mesh and place.
    pub fn placed(&self) -> impl Iterator<Item = (&Mesh, Mat4)> {
        self.instances.iter().map(|&(index, world_from_mesh)| (&self.meshes[index], world_from_mesh))
    }
}
