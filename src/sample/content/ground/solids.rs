//! Which of a level's triangles are land, and which only hang over the water.
//!
//! A level is seldom watertight: a rock has no bottom, a roof has no underside, and a pier runs up into its deck.

use std::collections::HashMap;

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};

use super::bvh::{Bvh, Crossing, Triangle};
use crate::assets::Mesh;

const UP: usize = 1;
/// How far behind a wall's face its top is looked for, in metres.
const BEHIND_THE_FACE: f32 = 0.02;

/// Meshes in the world.
pub(super) struct Solids(Bvh);

impl Solids {
    /// `None` if they have no triangles.
    pub fn new<'a>(meshes: impl IntoIterator<Item = (&'a Mesh, Mat4)>) -> Option<Self> {
        let mut triangles = Vec::new();
        for (mesh, world_from_mesh) in meshes {
            triangles.extend(mesh.indices.as_chunks::<3>().0.iter().map(|indices| {
                let [a, b, c] = indices.map(|index| mesh.vertices[index as usize]);
                // An export that swaps two axes turns the winding round, but not the normals.
                let face = (b.position - a.position).cross(c.position - a.position);
                let corners = if face.dot(a.normal + b.normal + c.normal) < 0.0 { [a, c, b] } else { [a, b, c] };
                Triangle { corners: corners.map(|corner| world_from_mesh.transform_point3(corner.position)), foot: 0.0 }
            }));
        }
        find_feet(&mut triangles);
        (!triangles.is_empty()).then(|| Self(Bvh::new(triangles)))
    }

    pub fn bounds(&self) -> [Vec3; 2] {
        self.0.bounds()
    }

    /// As [`Ground::height`](super::Ground::height). `has_bed` says whether other ground lies there too.
    pub fn height(&self, place: Vec2, level: f32, has_bed: bool) -> Option<f32> {
        let point = Vec3::new(place.x, level, place.y);
        let column = self.0.crossings(point, UP, f32::INFINITY);
        let (below, above) = column.split_at(column.partition_point(|crossing| crossing.at <= level));
        // A sheet that rises from the water with nothing under it is a terrain, whichever way it faces.
        let is_alone = below.is_empty() && !has_bed;
        let is_terrain = |sheet: &Crossing| is_alone && sheet.foot <= level;
        let is_in_a_solid = || below.last().is_some_and(|bottom| bottom.facing < 0) || self.is_enclosed(point);
        let top = match way_out(above.iter(), 1) {
            Some(top) => Some(top).filter(|top| is_terrain(top) || is_in_a_solid()),
            None => above.first().filter(|sheet| above.len() == 1 && is_terrain(sheet)),
        };
        top.or(below.last()).map(|crossing| crossing.at)
    }

    /// Whether walls keep the water from a point on every side, as they do inside a rock but not under a roof.
    fn is_enclosed(&self, point: Vec3) -> bool {
        [0, 2].into_iter().all(|axis| {
            let line = self.0.crossings(point, axis, f32::INFINITY);
            let (behind, ahead) = line.split_at(line.partition_point(|crossing| crossing.at <= point[axis]));
            way_out(ahead.iter(), 1).and(way_out(behind.iter().rev(), -1)).is_some()
        })
    }

    /// The top of a face that cuts the waterline within `reach` of a place along x or z, and has open water behind it
    /// at twice that distance.
    pub fn thin_wall(&self, place: Vec2, level: f32, reach: Vec2, is_wet: impl Fn(Vec2) -> bool) -> Option<f32> {
        let (point, reach) = (Vec3::new(place.x, level, place.y), Vec3::new(reach.x, 0.0, reach.y));
        let faces = [0, 2].into_iter().flat_map(|axis| {
            let faces = self.0.crossings(point, axis, reach[axis]).into_iter();
            faces.map(move |face| (face, axis, face.at - point[axis]))
        });
        let tops = faces.filter_map(|(face, axis, offset)| {
            let along = |distance: f32| place + distance * Vec3::AXES[axis].xz();
            let is_thin = offset.abs() <= reach[axis] && is_wet(along(2.0 * reach[axis].copysign(offset)));
            let behind = along(offset - face.facing as f32 * BEHIND_THE_FACE);
            is_thin.then(|| self.height(behind, level, true).unwrap_or(level).max(face.top))
        });
        tops.reduce(f32::max)
    }
}

/// The first crossing at which a ray has left more solids than it has entered, so that it began inside one.
fn way_out<'a>(mut crossings: impl Iterator<Item = &'a Crossing>, direction: i32) -> Option<&'a Crossing> {
    let mut left = 0;
    crossings.find(|crossing| {
        left += direction * crossing.facing;
        left > 0
    })
}

/// Triangles with a corner in the same place are joined. Each set of them has its lowest as its root.
fn find_feet(triangles: &mut [Triangle]) {
    fn root(parents: &mut [usize], mut index: usize) -> usize {
        while parents[index] != index {
            parents[index] = parents[parents[index]];
            index = parents[index];
        }
        index
    }
    let lowest = |triangle: &Triangle| triangle.corners.iter().map(|corner| corner.y).fold(f32::MAX, f32::min);
    let (mut parents, mut first_at) = (Vec::from_iter(0..triangles.len()), HashMap::new());
    for (index, triangle) in triangles.iter().enumerate() {
        for corner in triangle.corners {
            // Adding 0 turns −0 into 0.
            let other = *first_at.entry((corner + 0.0).to_array().map(f32::to_bits)).or_insert(index);
            let [ours, theirs] = [index, other].map(|index| root(&mut parents, index));
            let is_lower = lowest(&triangles[ours]) < lowest(&triangles[theirs]);
            let (lower, higher) = if is_lower { (ours, theirs) } else { (theirs, ours) };
            parents[higher] = lower;
        }
    }
    for index in 0..triangles.len() {
        triangles[index].foot = lowest(&triangles[root(&mut parents, index)]);
    }
}
