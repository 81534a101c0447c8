//! The part of a hull that is under water, as points to integrate over.

use glam::Vec3;

/// A point of a hull and the water there, with Y up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    /// From the centre of mass.
    pub(super) arm: Vec3,
    /// Under the surface; negative in the air.
    pub(super) depth: f32,
    /// The pressure, as metres of still water.
    pub(super) head: f32,
    /// The hull's velocity through the water.
    pub(super) slip: Vec3,
}

impl Corner {
    fn towards(self, other: Self, share: f32) -> Self {
        Self {
            arm: self.arm.lerp(other.arm, share),
            depth: self.depth + (other.depth - self.depth) * share,
            head: self.head + (other.head - self.head) * share,
            slip: self.slip.lerp(other.slip, share),
        }
    }
}

/// Cuts a triangle at the surface, and shows `visit` points of the wet part, each with its outward
/// normal and its area. The sum over them is exact for a quadratic, such as pressure times an arm.
pub(super) fn integrate(triangle: [Corner; 3], mut visit: impl FnMut(Corner, Vec3, f32)) {
    let (mut wet, mut count) = ([triangle[0]; 4], 0);
    for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(from, to)| (triangle[from], triangle[to])) {
        if from.depth > 0.0 {
            (wet[count], count) = (from, count + 1);
        }
        if (from.depth > 0.0) != (to.depth > 0.0) {
            let on_surface = from.towards(to, from.depth / (from.depth - to.depth));
            (wet[count], count) = (Corner { depth: 0.0, head: 0.0, ..on_surface }, count + 1);
        }
    }
    for last in 2..count {
        let [a, b, c] = [wet[0], wet[last - 1], wet[last]];
        let (normal, twice_area) = (b.arm - a.arm).cross(c.arm - a.arm).normalize_and_length();
        for (from, to) in [(a, b), (b, c), (c, a)] {
            visit(from.towards(to, 0.5), normal, twice_area / 6.0);
        }
    }
}
