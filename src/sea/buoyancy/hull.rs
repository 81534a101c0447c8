use std::collections::HashMap;

use glam::{DVec2, UVec3, Vec3};

use super::wetted::Corner;
use crate::{Error, Result};

/// The shape that displaces water. One hull can serve any number of bodies, one after another.
#[derive(Clone, Debug)]
pub struct Hull {
    pub(super) vertices: Vec<Vec3>,
    pub(super) triangles: Vec<[u32; 3]>,
    /// Of its bounds.
    pub(super) size: Vec3,
    volume: f32,
    /// Working memory: where each vertex is, the water there, and the wet triangles.
    pub(super) points: Vec<DVec2>,
    pub(super) corners: Vec<Corner>,
    pub(super) wet: Vec<[Corner; 3]>,
}

impl Hull {
    /// Triangles in the body's own frame, anticlockwise as seen from outside. The mesh must be closed
    /// wherever it gets wet. The water is asked once for each vertex and is taken as flat between
    /// them, so use a few hundred, with edges no longer than the waves that matter.
    pub fn new(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Self> {
        if let Some(index) = triangles.iter().flatten().find(|&&index| index as usize >= vertices.len()) {
            return Err(Error::misuse("hull", format!("there is no vertex {index}")));
        }
        if !vertices.iter().all(|vertex| vertex.abs().cmple(Vec3::splat(1e5)).all()) {
            return Err(Error::misuse("hull", "a vertex is NaN, or more than 100 km from the origin"));
        }
        let [low, high] = [Vec3::min, Vec3::max].map(|pick| vertices.iter().copied().reduce(pick).unwrap_or_default());
        let cone = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| (vertices[index as usize] - low.midpoint(high)).as_dvec3());
            a.dot(b.cross(c)) / 6.0
        };
        let volume = triangles.iter().map(cone).sum::<f64>() as f32;
        if volume <= 0.0 {
            return Err(Error::misuse("hull", "it holds no volume, or its triangles are wound inside out"));
        }
        let (points, corners) = (vec![DVec2::ZERO; vertices.len()], vec![Corner::default(); vertices.len()]);
        let wet = vec![Default::default(); 2 * triangles.len()];
        Ok(Self { points, corners, wet, vertices, triangles, size: high - low, volume })
    }

    /// A box of this whole size, centred on the body's origin. Its sides are cut into cells of a metre
    /// or less, up to 16 along each.
    pub fn cuboid(size: Vec3) -> Result<Self> {
        if !size.cmpgt(Vec3::ZERO).all() {
            return Err(Error::misuse("hull", "a box's sides must be longer than zero"));
        }
        let cells = size.ceil().as_uvec3().min(UVec3::splat(16));
        let (mut vertices, mut triangles, mut indices) = (Vec::new(), Vec::new(), HashMap::new());
        let mut vertex = |node: UVec3| {
            *indices.entry(node).or_insert_with(|| {
                vertices.push((node.as_vec3() / cells.as_vec3() - 0.5) * size);
                vertices.len() as u32 - 1
            })
        };
        for axis in 0..3 {
            let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
            for (level, across, along) in [(cells[axis], next, last), (0, last, next)] {
                for (i, j) in (0..cells[across]).flat_map(|i| (0..cells[along]).map(move |j| (i, j))) {
                    let [a, b, c, d] = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)].map(|(i, j)| {
                        vertex(UVec3::AXES[axis] * level + UVec3::AXES[across] * i + UVec3::AXES[along] * j)
                    });
                    triangles.extend([[a, b, c], [a, c, d]]);
                }
            }
        }
        Self::new(vertices, triangles)
    }

    /// What it encloses, in m³, if it is closed.
    pub fn volume(&self) -> f32 {
        self.volume
    }
}
