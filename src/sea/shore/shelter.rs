//! The shadow that land casts in the waves, from whichever way they come.

use std::{f32::consts::TAU, ops::Range};

use glam::{IVec2, Vec2, Vec3};

use super::{
    grid::{Grid, Span},
    relief::Relief,
};

/// Shelter is found at every fourth texel.
pub(super) const OCTAVES: u32 = 2;
const RAYS: usize = 24;
/// The stretches of a ray: a level of the relief, distances in its nodes, and how much land there blocks. Waves heal
/// behind land, so its shadow fades out.
const STRETCHES: [(usize, Range<i32>, f32); 6] =
    [(0, 2..12, 1.0), (1, 6..18, 1.0), (2, 9..17, 1.0), (3, 9..12, 0.8), (3, 12..15, 0.5), (3, 15..18, 0.25)];
/// The mean cosine of the fan of directions that a sea's energy comes from.
const FAN_COHERENCE: f32 = 0.88;
/// A beach keeps the waves that run up it. Ground this many metres higher begins to stop them, and a metre more does.
const LOWEST_BARRIER: f32 = 1.0;
/// Ground is sheltered as it would be by a tide that just covers it, up to this height.
const HIGHEST_BEACH: f32 = 3.0;

/// At each node, waves that travel along the unit vector `d` keep `x + (y, z)·d` of their energy.
pub(super) fn openness(relief: &Relief, texels: Span) -> Grid<Vec3> {
    let span = texels.coarser(OCTAVES);
    let barriers =
        Grid::from_fn(span, |node| relief[0].at(node << (OCTAVES - 1)).mean.clamp(0.0, HIGHEST_BEACH) + LOWEST_BARRIER);
    let has_land = relief.each_ref().map(|level| level.values.iter().any(|patch| patch.highest > LOWEST_BARRIER));
    let mut open = Grid::from_fn(span, |_| Vec3::X);
    let (mut blocked, mut highest) = (vec![0.0_f32; open.values.len()], vec![0.0_f32; open.values.len()]);
    for ray in 0..RAYS {
        let heading = Vec2::from_angle(ray as f32 * TAU / RAYS as f32);
        blocked.fill(0.0);
        for (level, distances, strength) in STRETCHES.into_iter().filter(|(level, ..)| has_land[*level]) {
            let (ground, octaves) = (&relief[level], level as u32 + 1);
            highest.fill(0.0);
            for distance in distances {
                // In texels, with half a node more so that the shift below rounds to the nearest.
                let offset = (-heading * (distance << octaves) as f32).round().as_ivec2() + (1 << level);
                for (z, row) in (span.min.y..).zip(highest.chunks_mut(span.width())) {
                    let first = IVec2::new(ground.span.min.x, ((z << OCTAVES) + offset.y) >> octaves);
                    let patches = &ground.values[ground.index(first)..];
                    let mut texel = (span.min.x << OCTAVES) + offset.x - (first.x << octaves);
                    for highest in row {
                        *highest = highest.max(patches[(texel >> octaves) as usize].highest);
                        texel += 1 << OCTAVES;
                    }
                }
            }
            for ((blocked, highest), barrier) in blocked.iter_mut().zip(&highest).zip(&barriers.values) {
                *blocked = blocked.max(strength * (highest - barrier).min(1.0));
            }
        }
        let first = 2.0 * FAN_COHERENCE * heading;
        let harmonics = Vec3::new(1.0, first.x, first.y) / RAYS as f32;
        open.values.iter_mut().zip(&blocked).for_each(|(open, blocked)| *open -= harmonics * *blocked);
    }
    open
}
