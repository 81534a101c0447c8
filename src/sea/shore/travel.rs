//! How much later a crest reaches each point than it would over deep water, for waves from each of eight directions.
//!
//! The phase solves |∇phase| = wavenumber. Fast marching would solve that exactly, but each point would then depend on
//! all the ground upwind. Here a plane wave is relaxed by a fixed number of upwind steps, from the coarsest level of
//! the relief to the finest. That is the exact solution wherever the shallows are narrower than the apron. Across a
//! wider shelf the delay stops growing, and crests bunch only by as much as the water has shoaled within the apron.

use std::{array, f64::consts::TAU};

use glam::{DVec2, Vec4};

use super::{
    grid::Grid,
    relief::{DEEPEST, Patch, Relief, STEPS},
};
use crate::{glsl::glsl_constants, sea::dispersion};

glsl_constants! { "include/shore.glsl":
    pub(crate) THINNEST_WATER: f32 = TW_THINNEST_WATER;
}

pub(super) const DIRECTIONS: usize = 8;
/// The delays are those of waves with this frequency, whose period is 8 s.
pub(super) const REFERENCE_FREQUENCY: f64 = TAU / 8.0;
/// Waves cross land as they would this depth, as it is under water only at high tide.
const FLOODED_DEPTH: f32 = 1.0;
/// Metres of capping depth that a broken wave wins back in each metre of deeper water.
const RECOVERY: f32 = 0.01;

/// A step takes the wavenumber at its end, so a level runs later than the next finer one, by about this share of a
/// step's delay. It would be a quarter, but a coarse level's mean depths make up half of that.
const LATENESS: f32 = 0.125;

/// Waves from four directions at one node.
#[derive(Clone, Copy)]
pub(super) struct Arrivals {
    /// In radians.
    pub(super) delay: Vec4,
    /// The highest ground that they have lately crossed, which caps their height.
    pub(super) sill: Vec4,
}

/// Where the waves of a direction travel to.
pub(super) fn heading(direction: usize) -> DVec2 {
    DVec2::from_angle(direction as f64 * TAU / DIRECTIONS as f64)
}

fn wavenumber(ground: f32) -> f32 {
    let depth = if ground < 0.0 { -ground } else { ground.min(FLOODED_DEPTH) };
    dispersion::wavenumber(REFERENCE_FREQUENCY, depth.max(THINNEST_WATER).into()) as f32
}

/// The first four directions and the last four, on the relief's finest level. `texel` is in metres.
pub(super) fn arrivals(relief: &Relief, texel: f64) -> [Grid<Arrivals>; 2] {
    let open = wavenumber(DEEPEST);
    let mut found: Option<[Grid<Arrivals>; 2]> = None;
    for (level, ground) in relief.iter().enumerate().rev() {
        let spacing = (texel * f64::from(2 << level)) as f32;
        let cost = |patch: &Patch| spacing * if patch.mean == DEEPEST { open } else { wavenumber(patch.mean) };
        let costs: Vec<_> = ground.values.iter().map(cost).collect();
        found = Some(array::from_fn(|half| {
            let start = Grid::from_fn(ground.span, |node| {
                let here = Vec4::splat(ground.at(node).mean);
                let Some(found) = &found else { return Arrivals { delay: Vec4::ZERO, sill: here } };
                let (sill, under) = (found[half].between(node, 1, |it| it.sill), &relief[level + 1]);
                // What was only the coarse ground itself is no sill.
                let sill = sill.min(here + sill - under.between(node, 1, |patch| patch.mean)).max(here);
                Arrivals { delay: found[half].between(node, 1, |it| it.delay), sill }
            });
            let along = |axis: usize| Vec4::from(array::from_fn(|lane| heading(4 * half + lane)[axis] as f32));
            let step = Step { plane: [0, 1].map(|axis| spacing * open * along(axis)), recovery: RECOVERY * spacing };
            let mut found = step.repeat(start, &ground.values, &costs, STEPS[level]);
            if level > 0 {
                found
                    .values
                    .iter_mut()
                    .zip(&costs)
                    .for_each(|(it, cost)| it.delay -= LATENESS * (cost - spacing * open));
            }
            found
        }));
    }
    found.expect("a relief has levels")
}

struct Step {
    /// How far the undisturbed wave's phase turns from a node to the next, along x and z.
    plane: [Vec4; 2],
    recovery: f32,
}

impl Step {
    /// Each step leaves one more ring of the outer nodes stale.
    fn repeat(&self, mut grid: Grid<Arrivals>, ground: &[Patch], costs: &[f32], steps: i32) -> Grid<Arrivals> {
        let (width, mut next) = (grid.span.width(), grid.values.clone());
        for ring in 1..=steps as usize {
            for row in ring..ground.len() / width - ring {
                for index in row * width + ring..(row + 1) * width - ring {
                    let nodes = &grid.values;
                    let x = earlier(&nodes[index - 1], &nodes[index + 1], self.plane[0]);
                    let z = earlier(&nodes[index - width], &nodes[index + width], self.plane[1]);
                    next[index] = self.arrive(x, z, costs[index], ground[index].mean);
                }
            }
            std::mem::swap(&mut grid.values, &mut next);
        }
        grid
    }

    /// Godunov's upwind solution, from the earlier neighbour on each axis. `cost` is the phase across one spacing.
    #[inline(always)]
    fn arrive(&self, x: Arrivals, z: Arrivals, cost: f32, ground: f32) -> Arrivals {
        let gap = (x.delay - z.delay).abs().min(Vec4::splat(cost));
        let delay = x.delay.min(z.delay) + 0.5 * (gap + (2.0 * cost * cost - gap * gap).sqrt());
        // The floor keeps the sum above zero where rounding has swallowed a tiny cost.
        let (from_x, from_z) = ((delay - x.delay).max(Vec4::splat(1e-9)), (delay - z.delay).max(Vec4::ZERO));
        let sill = (from_x * x.sill + from_z * z.sill) / (from_x + from_z) - self.recovery;
        Arrivals { delay, sill: sill.max(Vec4::splat(ground)) }
    }
}

/// The neighbour that a crest passes first, with its delay measured against the plane wave between them.
#[inline(always)]
fn earlier(before: &Arrivals, after: &Arrivals, plane: Vec4) -> Arrivals {
    let (from_before, from_after) = (before.delay - plane, after.delay + plane);
    let sill = Vec4::select(from_before.cmple(from_after), before.sill, after.sill);
    Arrivals { delay: from_before.min(from_after), sill }
}
