//! The shadow that land casts in the waves.

use glam::{DVec2, IVec2};

use super::lattice::Lattice;

/// Refraction and the local wind leave this share of the height even in the deepest lee.
const LEAST_EXPOSURE: f32 = 0.22;

/// The share of the open sea's wave height at each texel, for waves in a fan about `heading`.
pub(super) fn exposure(lattice: &Lattice, depths: &[f32], heading: DVec2) -> Vec<f32> {
    const FAN: [(f64, f32); 7] =
        [(-60.0, 0.05), (-38.0, 0.12), (-18.0, 0.2), (0.0, 0.26), (18.0, 0.2), (38.0, 0.12), (60.0, 0.05)];
    let mut energy = vec![0.0; lattice.count()];
    for (degrees, share) in FAN {
        let carried = sweep(lattice, depths, DVec2::from_angle(degrees.to_radians()).rotate(heading));
        for (energy, carried) in energy.iter_mut().zip(carried) {
            *energy += share * carried;
        }
    }
    energy.into_iter().map(|energy| (energy + (1.0 - energy) * LEAST_EXPOSURE.powi(2)).sqrt()).collect()
}

/// Carries energy across the lattice along one direction, a line of texels at a time.
fn sweep(lattice: &Lattice, depths: &[f32], direction: DVec2) -> Vec<f32> {
    let in_texels = direction / lattice.spacing;
    let (major, minor) =
        if in_texels.x.abs() > in_texels.y.abs() { (IVec2::X, IVec2::Y) } else { (IVec2::Y, IVec2::X) };
    let (forward, sideways) = (in_texels.dot(major.as_dvec2()), in_texels.dot(minor.as_dvec2()));
    let (back, aside) = (-major * forward.signum() as i32, -minor * sideways.signum() as i32);
    let lean = (sideways / forward).abs() as f32;
    let (lines, length) = (lattice.size.as_ivec2().dot(major), lattice.size.as_ivec2().dot(minor));
    let mut energy = vec![1.0; lattice.count()];
    for line in 0..lines {
        for along in 0..length {
            let texel = major * if forward > 0.0 { line } else { lines - 1 - line } + minor * along;
            let Some(index) = lattice.index(texel) else { continue };
            let from = |texel| lattice.index(texel).map_or(1.0, |upwind| energy[upwind]);
            // The beach keeps the waves that run up it; ground a metre or two higher stops them.
            let passes = (2.0 + depths[index]).clamp(0.0, 1.0);
            energy[index] = passes * ((1.0 - lean) * from(texel + back) + lean * from(texel + back + aside));
        }
    }
    energy
}
