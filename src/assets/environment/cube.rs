use glam::{IVec2, UVec2, Vec2, Vec3};
use rayon::prelude::*;

use crate::assets::MAX_SIDE;
use crate::effects::environment::Panorama;

/// Six square faces in Vulkan's order and orientation: +X, −X, +Y, −Y, +Z, −Z.
pub struct Cube {
    pub side: u32,
    /// Face after face, each row by row from the top.
    pub texels: Vec<Vec3>,
}

/// Where each face looks, and where its right and its bottom lie. Cubemaps are left-handed and the world is
/// not, so Z is the opposite of Vulkan's table.
const AXES: [[Vec3; 3]; 6] = [
    [Vec3::X, Vec3::Z, Vec3::NEG_Y],
    [Vec3::NEG_X, Vec3::NEG_Z, Vec3::NEG_Y],
    [Vec3::Y, Vec3::X, Vec3::NEG_Z],
    [Vec3::NEG_Y, Vec3::X, Vec3::Z],
    [Vec3::NEG_Z, Vec3::X, Vec3::NEG_Y],
    [Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y],
];

/// A way to pack six faces into one picture.
struct Layout {
    grid: UVec2,
    /// Each face's column and row.
    cells: [[u32; 2]; 6],
    last_is_upside_down: bool,
}

const LAYOUTS: [Layout; 4] = [
    Layout {
        grid: UVec2::new(4, 3),
        cells: [[2, 1], [0, 1], [1, 0], [1, 2], [1, 1], [3, 1]],
        last_is_upside_down: false,
    },
    Layout {
        grid: UVec2::new(3, 4),
        cells: [[2, 1], [0, 1], [1, 0], [1, 2], [1, 1], [1, 3]],
        last_is_upside_down: true,
    },
    Layout {
        grid: UVec2::new(6, 1),
        cells: [[0, 0], [1, 0], [2, 0], [3, 0], [4, 0], [5, 0]],
        last_is_upside_down: false,
    },
    Layout {
        grid: UVec2::new(1, 6),
        cells: [[0, 0], [0, 1], [0, 2], [0, 3], [0, 4], [0, 5]],
        last_is_upside_down: false,
    },
];

impl Cube {
    /// The cube in a picture that has the shape of a cross or a strip.
    pub fn cut_from(size: UVec2, picture: Vec<Vec3>) -> Option<Self> {
        let layout = LAYOUTS.iter().find(|layout| layout.grid * (size.x / layout.grid.x) == size)?;
        let side = size.x / layout.grid.x;
        let area = (side * side) as usize;
        let mut texels = Vec::with_capacity(6 * area);
        for [column, row] in layout.cells {
            for y in row * side..(row + 1) * side {
                texels.extend_from_slice(&picture[(y * size.x + column * side) as usize..][..side as usize]);
            }
        }
        if layout.last_is_upside_down {
            texels[5 * area..].reverse();
        }
        Some(Self { side, texels })
    }

    /// Whether the picture jumps far more across the faces' edges than it does just within them.
    pub fn has_seams(&self) -> bool {
        let last = self.side as i32 - 1;
        let (mut across, mut within, mut total) = (0.0, 0.0, 0.0);
        for (face, along) in (0..6).flat_map(|face| (0..=last).map(move |along| (face, along))) {
            let edges = [
                ([0, along], IVec2::NEG_X),
                ([last, along], IVec2::X),
                ([along, 0], IVec2::NEG_Y),
                ([along, last], IVec2::Y),
            ];
            for (at, outwards) in edges {
                // Compressed, so that a sun on an edge does not decide alone.
                let [inner, edge, outer] =
                    [-1, 0, 1].map(|step| self.texel(face, IVec2::from(at) + outwards * step).powf(0.25));
                across += edge.distance(outer);
                within += edge.distance(inner);
                total += edge.length();
            }
        }
        across > 3.0 * within + 0.01 * total
    }

    pub fn to_panorama(&self) -> Panorama {
        // Six texels round for each across a face match the cube's finest detail, at its edges. Large cubes
        // get four, which is still finer than the middle of a face.
        let width = (6 * self.side).clamp(64, 4096).max(4 * self.side).min(MAX_SIDE);
        let size = UVec2::new(width, width / 2);
        let centre = |index: usize, count: u32| (index as f32 + 0.5) / count as f32;
        let horizon: Vec<Vec3> =
            (0..width as usize).map(|x| Panorama::direction(Vec2::new(centre(x, width), 0.5))).collect();
        let mut texels = vec![Vec3::ZERO; size.element_product() as usize];
        texels.par_chunks_mut(width as usize).enumerate().for_each(|(y, row)| {
            let ahead = Panorama::direction(Vec2::new(0.5, centre(y, size.y)));
            for (texel, level) in row.iter_mut().zip(&horizon) {
                *texel = self.sample((level * -ahead.z).with_y(ahead.y));
            }
        });
        Panorama { size, texels }
    }

    /// Bilinear, and continuous across the edges of faces.
    fn sample(&self, direction: Vec3) -> Vec3 {
        let (face, point) = self.project(direction);
        let corner = (point - 0.5).floor();
        let weight = point - 0.5 - corner;
        let tap = |x, y| self.texel(face, corner.as_ivec2() + IVec2::new(x, y));
        tap(0, 0).lerp(tap(1, 0), weight.x).lerp(tap(0, 1).lerp(tap(1, 1), weight.x), weight.y)
    }

    /// The face that `direction` meets, and the place on it in texels.
    fn project(&self, direction: Vec3) -> (usize, Vec2) {
        let axis = direction.abs().max_position();
        let face = 2 * axis + usize::from(direction.dot(AXES[2 * axis][0]) < 0.0);
        let [forward, right, down] = AXES[face].map(|axis| direction.dot(axis));
        (face, (Vec2::new(right, down) / forward + 1.0) * (0.5 * self.side as f32))
    }

    /// A texel just off the face comes from the neighbouring one.
    fn texel(&self, face: usize, at: IVec2) -> Vec3 {
        let side = self.side as usize;
        let (face, at) = if at.min_element() >= 0 && at.max_element() < side as i32 {
            (face, at.as_uvec2())
        } else {
            let [forward, right, down] = AXES[face];
            let offset = (at.as_vec2() + 0.5) * (2.0 / side as f32) - 1.0;
            let (neighbour, point) = self.project(forward + right * offset.x + down * offset.y);
            (neighbour, point.as_uvec2().min(UVec2::splat(self.side - 1)))
        };
        self.texels[(face * side + at.y as usize) * side + at.x as usize]
    }
}
