//! Few triangles for a grid of heights: a right-triangulated irregular network (Evans, Kirkpatrick
//! and Townsend 2001), in which each triangle splits at the middle of its long side.

use std::collections::HashMap;

use glam::{IVec2, Vec3};

use super::{ABYSS, Grid};
use crate::assets::{Material, Mesh, Part, Vertex};

/// About how many of an island's samples become vertices; there are twice as many triangles.
pub(super) const VERTICES: usize = 11_000;

/// How much an error of a metre matters on an island: most at the waterline, and least in the deep.
pub(super) fn importance(Vec3 { y: height, .. }: Vec3) -> f32 {
    let waterline = 8.0 / (1.0 + height * height);
    waterline + if height > 0.0 { 1.0 } else { 2.0 / (1.0 - 0.5 * height) }
}

/// For each sample, the worst error that leaving it out would cause, there or at any that need it.
fn errors(ground: &Grid, importance: impl Fn(Vec3) -> f32) -> Vec<f32> {
    let side = ground.side as i32;
    let index = |x: i32, z: i32| ((0..side).contains(&x) && (0..side).contains(&z)).then(|| (z * side + x) as usize);
    let mut errors = vec![0.0_f32; ground.values.len()];
    for step in (0..(side - 1).ilog2()).map(|level| 1 << level) {
        // The middles of the squares' sides come before the middles of the squares.
        for diagonal in [false, true] {
            for (row, column) in (0..=side / step).flat_map(|row| (0..=side / step).map(move |column| (row, column))) {
                let (x, z) = (column * step, row * step);
                let Some(here) = index(x, z).filter(|_| (row & 1) + (column & 1) == 1 + i32::from(diagonal)) else {
                    continue;
                };
                let (along, child) = match diagonal {
                    true => ((step, if (row ^ column) & 2 == 0 { step } else { -step }), (step, 0)),
                    false => (((column & 1) * step, (row & 1) * step), (step / 2, step / 2)),
                };
                let (height, end) = (ground.values[here], (along.1 * side + along.0) as isize);
                let ends = [end, -end].map(|end| ground.values[here.wrapping_add_signed(end)]);
                let mut error = (height - 0.5 * (ends[0] + ends[1])).abs() * importance(ground.point(here));
                for (across, down) in [child, (-child.1, child.0), (-child.0, -child.1), (child.1, -child.0)] {
                    error = error.max(index(x + across, z + down).map_or(0.0, |child| errors[child]));
                }
                errors[here] = error;
            }
        }
    }
    errors
}

/// The ground's surface, without the floor of the abyss. Its side is a power of two, plus one.
pub(super) fn simplify(ground: &Grid, vertices: usize, importance: impl Fn(Vec3) -> f32) -> Mesh {
    let errors = Grid { values: errors(ground, importance), ..*ground };
    let tolerance = errors.quantile((1.0 - vertices as f32 / errors.values.len() as f32).max(0.0));
    let index = |sample: IVec2| sample.y as usize * ground.side + sample.x as usize;
    let corner = |x, z| IVec2::new(x, z) * (ground.side as i32 - 1);
    let (mut mesh, mut vertex_of_sample) = (Mesh::default(), HashMap::new());
    // The ends of the long side, then the right angle.
    let mut pending = vec![[corner(1, 1), corner(0, 0), corner(0, 1)], [corner(0, 0), corner(1, 1), corner(1, 0)]];
    while let Some(corners @ [first, second, apex]) = pending.pop() {
        let middle = (first + second) / 2;
        if first.distance_squared(apex) > 1 && errors.values[index(middle)] > tolerance {
            pending.extend([[apex, first, middle], [second, apex, middle]]);
        } else if corners.iter().any(|&corner| ground.values[index(corner)] > 1.0 - ABYSS) {
            mesh.indices.extend(corners.map(|corner| {
                *vertex_of_sample.entry(corner).or_insert_with(|| {
                    mesh.vertices.push(Vertex { position: ground.point(index(corner)), ..Vertex::default() });
                    mesh.vertices.len() as u32 - 1
                })
            }));
        }
    }
    mesh.parts.push(Part { indices: 0..mesh.indices.len() as u32, material: Material::default() });
    mesh
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_surface_faces_up_and_has_no_cracks() {
        let ground = Grid::from_fn(257, 50.0, |place| 5.0 * (0.3 * place.x).sin() * (0.004 * place.y * place.y).cos());
        let mesh = simplify(&ground, VERTICES, importance);
        assert!(mesh.vertices.len() <= VERTICES + 4);
        let point = |index: u32| mesh.vertices[index as usize].position;
        let (mut edges, mut area) = (HashSet::new(), 0.0);
        for &[a, b, c] in mesh.indices.as_chunks().0 {
            area += 0.5 * f64::from((point(b) - point(a)).cross(point(c) - point(a)).y);
            edges.extend([(a, b), (b, c), (c, a)]);
        }
        assert!((area - 100.0 * 100.0).abs() < 0.1, "{area}");
        for &(a, b) in &edges {
            let middle = point(a).midpoint(point(b));
            assert!(edges.contains(&(b, a)) || middle.x.abs().max(middle.z.abs()) == 50.0, "a crack at {middle}");
        }
    }
}
