//! The ground round some tiles, ever coarser with distance.
//!
//! Each node lies on the world's lattice and is a function of the ground beside it alone. So two tiles that share a
//! node find the same bits there, and so does all that is worked out from a fixed number of neighbours.

use glam::{DVec2, IVec2};

use super::grid::{Grid, Span};

/// For each level, from the finest: how many of its nodes a crest is followed across.
pub(super) const STEPS: [i32; 4] = [12, 12, 12, 16];
/// How many texels beyond a tile its ground is read.
pub(super) const APRON: i32 = 448;

/// In metres from the mean level. Deeper ground does nothing to the waves, and higher ground no more than this does.
pub(super) const DEEPEST: f32 = -50.0;
const HIGHEST: f32 = 5.0;

/// The ground about one node.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub(super) mean: f32,
    pub(super) highest: f32,
}

/// The nodes of level `n` are `2^(n + 1)` texels apart.
pub(super) type Relief = [Grid<Patch>; STEPS.len()];

/// `height` takes a place in texels, and gives metres over the mean level.
pub(super) fn survey(texels: Span, height: &impl Fn(DVec2) -> f32) -> Relief {
    // One more node all round gives the delay's gradient.
    let mut span = texels.grown(2);
    std::array::from_fn(|level| {
        span = span.coarser(1).grown(STEPS[level]);
        let height = |node: IVec2, offset: DVec2| {
            height((node.as_dvec2() + offset) * f64::from(2 << level)).clamp(DEEPEST, HIGHEST)
        };
        Grid::from_fn(span, |node| {
            if level == 0 {
                let here = height(node, DVec2::ZERO);
                return Patch { mean: here, highest: here };
            }
            // Four samples, so that a breakwater does not slip between the nodes.
            let [a, b, c, d] = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
                .map(|(x, z)| height(node, 0.25 * DVec2::new(x, z)));
            Patch { mean: 0.25 * (a + b + c + d), highest: a.max(b).max(c).max(d) }
        })
    })
}
