//! The part of a hull that is under water.

use glam::{Vec3A, Vec4};

/// A point of a hull and the water there, with Y up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Corner {
    /// From the centre of mass, and how far under the surface; negative in the air.
    pub(super) arm_and_depth: Vec4,
    /// The hull's velocity through the water, and the pressure as metres of still water.
    pub(super) slip_and_head: Vec4,
}

impl Corner {
    #[inline]
    pub(super) fn new(arm: Vec3A, depth: f32, slip: Vec3A, head: f32) -> Self {
        Self { arm_and_depth: Vec4::from((arm, depth)), slip_and_head: Vec4::from((slip, head)) }
    }

    #[inline]
    pub(super) fn depth(&self) -> f32 {
        self.arm_and_depth.w
    }

    /// Where the edge to another crosses the surface.
    #[inline]
    fn surfacing(&self, other: &Self) -> Self {
        const WITHOUT_DEPTH: Vec4 = Vec4::new(1.0, 1.0, 1.0, 0.0);
        let share = self.depth() / (self.depth() - other.depth());
        Self {
            arm_and_depth: WITHOUT_DEPTH * self.arm_and_depth.lerp(other.arm_and_depth, share),
            slip_and_head: WITHOUT_DEPTH * self.slip_and_head.lerp(other.slip_and_head, share),
        }
    }
}

/// Cuts triangles at the surface, and gives the wet part as triangles, at most two for each.
pub(super) fn cut<'a>(triangles: &[[u32; 3]], corners: &[Corner], room: &'a mut [[Corner; 3]]) -> &'a [[Corner; 3]] {
    let mut total = 0;
    for &[a, b, c] in triangles {
        let (a, b, c) = (&corners[a as usize], &corners[b as usize], &corners[c as usize]);
        let wet_corners = [a, b, c].into_iter().filter(|corner| corner.depth() > 0.0).count();
        if wet_corners == 0 || wet_corners == 3 {
            (room[total], total) = ([*a, *b, *c], total + wet_corners / 3);
            continue;
        }
        let (mut wet, mut count) = ([*a; 4], 0);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if from.depth() > 0.0 {
                (wet[count], count) = (*from, count + 1);
            }
            if (from.depth() > 0.0) != (to.depth() > 0.0) {
                (wet[count], count) = (from.surfacing(to), count + 1);
            }
        }
        for last in 2..count {
            (room[total], total) = ([wet[0], wet[last - 1], wet[last]], total + 1);
        }
    }
    &room[..total]
}
