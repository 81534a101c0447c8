//! Values at the nodes of a rectangle of the shore's lattice.

use std::ops::{Add, Mul, Sub};

use glam::IVec2;

/// The nodes from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    pub(super) min: IVec2,
    pub(super) max: IVec2,
}

impl Span {
    pub(super) fn grown(self, nodes: i32) -> Self {
        Self { min: self.min - nodes, max: self.max + nodes }
    }

    /// The nodes round it of a lattice that is `2^octaves` times as coarse.
    pub(super) fn coarser(self, octaves: u32) -> Self {
        Self { min: self.min >> octaves, max: (self.max + ((1 << octaves) - 1)) >> octaves }
    }

    pub(super) fn width(self) -> usize {
        (self.max.x - self.min.x + 1) as usize
    }

    /// Row by row, from least z.
    pub(super) fn nodes(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..=self.max.y).flat_map(move |z| (self.min.x..=self.max.x).map(move |x| IVec2::new(x, z)))
    }
}

#[derive(Clone)]
pub(super) struct Grid<T> {
    pub(super) span: Span,
    pub(super) values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub(super) fn from_fn(span: Span, mut value: impl FnMut(IVec2) -> T) -> Self {
        let mut values = Vec::with_capacity(span.width() * (span.max.y - span.min.y + 1) as usize);
        span.nodes().for_each(|node| values.push(value(node)));
        Self { span, values }
    }

    #[inline(always)]
    pub(super) fn index(&self, node: IVec2) -> usize {
        (node.y - self.span.min.y) as usize * self.span.width() + (node.x - self.span.min.x) as usize
    }

    #[inline(always)]
    pub(super) fn at(&self, node: IVec2) -> T {
        self.values[self.index(node)]
    }

    /// Filters a part of each value at a node of a lattice that is `2^octaves` times as fine.
    #[inline(always)]
    pub(super) fn between<V>(&self, fine: IVec2, octaves: u32, part: impl Fn(&T) -> V) -> V
    where
        V: Copy + Add<Output = V> + Sub<Output = V> + Mul<f32, Output = V>,
    {
        let Span { min, max } = Span { min: fine, max: fine }.coarser(octaves);
        let share = (fine - (min << octaves)).as_vec2() / (1 << octaves) as f32;
        let at = |x, z| part(&self.values[self.index(IVec2::new(x, z))]);
        let mix = |from: V, to: V, share: f32| from + (to - from) * share;
        mix(mix(at(min.x, min.y), at(max.x, min.y), share.x), mix(at(min.x, max.y), at(max.x, max.y), share.x), share.y)
    }
}
