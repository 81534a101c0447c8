//! A bounding volume hierarchy of triangles, and where lines along the axes cross them.

use glam::{DVec2, Vec3};
use smallvec::SmallVec;

use crate::sample::content::shapes::bounds;

/// The most triangles in a leaf.
const LEAF: usize = 4;
/// A line that crosses no more triangles than this costs no allocation.
const USUAL_CROSSINGS: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Triangle {
    /// Anticlockwise from the front.
    pub corners: [Vec3; 3],
    /// The height of the lowest point that it is joined to.
    pub foot: f32,
}

/// Where a line meets a triangle.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// The coordinate along the line's axis.
    pub at: f32,
    /// 1 if the triangle faces the way that the axis points, and else −1.
    pub facing: i32,
    pub foot: f32,
    /// The height of the triangle's highest corner.
    pub top: f32,
}

impl Triangle {
    /// A line through an edge or a corner crosses just one of the triangles that share it, as if it had been moved
    /// aside by next to nothing (Edelsbrunner and Mücke 1990).
    fn crossing(&self, point: Vec3, axis: usize) -> Option<Crossing> {
        let flat = |point: Vec3| DVec2::new(point[(axis + 1) % 3].into(), point[(axis + 2) % 3].into());
        let [a, b, c] = self.corners.map(|corner| flat(corner) - flat(point));
        let edges = [(b, c), (c, a), (a, b)];
        let sides = edges.map(|(from, to)| [from.perp_dot(to), from.y - to.y, to.x - from.x] > [0.0; 3]);
        let weights = edges.map(|(from, to)| from.perp_dot(to));
        let area: f64 = weights.iter().sum();
        (sides == [sides[0]; 3] && area != 0.0).then(|| {
            let top = self.corners.iter().map(|corner| corner.y).fold(f32::MIN, f32::max);
            let moments = self.corners.iter().zip(weights).map(|(corner, weight)| f64::from(corner[axis]) * weight);
            Crossing { at: (moments.sum::<f64>() / area) as f32, facing: area.signum() as i32, foot: self.foot, top }
        })
    }
}

/// Node n has the children 2n + 1 and 2n + 2, which share its triangles half and half.
pub(super) struct Bvh {
    boxes: Vec<[Vec3; 2]>,
    triangles: Vec<Triangle>,
}

impl Bvh {
    pub fn new(mut triangles: Vec<Triangle>) -> Self {
        fn split(boxes: &mut [[Vec3; 2]], node: usize, triangles: &mut [Triangle]) {
            let (low, high) = bounds(triangles.iter().flat_map(|triangle| triangle.corners));
            boxes[node] = [low, high];
            if triangles.len() > LEAF {
                let (axis, half) = ((high - low).max_position(), triangles.len() / 2);
                let middle = |triangle: &Triangle| triangle.corners.iter().map(|corner| corner[axis]).sum::<f32>();
                triangles.select_nth_unstable_by(half, |one, other| middle(one).total_cmp(&middle(other)));
                split(boxes, 2 * node + 1, &mut triangles[..half]);
                split(boxes, 2 * node + 2, &mut triangles[half..]);
            }
        }
        let mut boxes = vec![[Vec3::ZERO; 2]; 2 * triangles.len().div_ceil(LEAF).next_power_of_two()];
        split(&mut boxes, 0, &mut triangles);
        Self { boxes, triangles }
    }

    pub fn bounds(&self) -> [Vec3; 2] {
        self.boxes[0]
    }

    /// Visits every triangle that touches a box, and some that are near it.
    fn descend(&self, node: usize, triangles: &[Triangle], [min, max]: [Vec3; 2], visit: &mut impl FnMut(&Triangle)) {
        let [low, high] = self.boxes[node];
        if low.cmpgt(max).any() || high.cmplt(min).any() {
            return;
        }
        if triangles.len() <= LEAF {
            return triangles.iter().for_each(visit);
        }
        let (first, second) = triangles.split_at(triangles.len() / 2);
        self.descend(2 * node + 1, first, [min, max], visit);
        self.descend(2 * node + 2, second, [min, max], visit);
    }

    /// Those of the line through a point along an axis, in order: all within `reach` of it, and some beyond.
    pub fn crossings(&self, point: Vec3, axis: usize, reach: f32) -> SmallVec<[Crossing; USUAL_CROSSINGS]> {
        let (mut line, mut found) = ([point; 2], SmallVec::<[Crossing; USUAL_CROSSINGS]>::new());
        (line[0][axis], line[1][axis]) = (point[axis] - reach, point[axis] + reach);
        self.descend(0, &self.triangles, line, &mut |triangle| found.extend(triangle.crossing(point, axis)));
        // Where two solids touch, the second is entered before the first is left.
        found.sort_unstable_by(|one, other| one.at.total_cmp(&other.at).then(one.facing.cmp(&other.facing)));
        found
    }
}
