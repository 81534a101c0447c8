//! The curve of the planet. `shaders/include/planet.glsl` is its twin.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::SeaState;

/// How the sea curves. The world stays flat, for queries and for all that a host hands over, and is bent only as it is
/// drawn: a point d metres from the eye, measured on the level, drops by d²/2R. A host bends its scenery the same way.
///
/// ```
/// # use tidewater::{glam::DVec2, sea::SeaState};
/// let planet = SeaState { planet_radius: 6_371_000.0, ..Default::default() }.planet();
/// assert!((planet.drop(DVec2::new(6000.0, 8000.0)) - 7.85).abs() < 0.01);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Planet {
    /// 1 / the radius in metres, or 0 for a flat sea. `planet.glsl` takes it.
    pub curvature: f64,
}

impl SeaState {
    /// The curve that `planet_radius` gives.
    pub fn planet(&self) -> Planet {
        // In metres. The drop on a smaller one could overflow.
        const LEAST_RADIUS: f64 = 1.0;
        Planet { curvature: if self.planet_radius > 0.0 { self.planet_radius.max(LEAST_RADIUS).recip() } else { 0.0 } }
    }
}

impl Planet {
    /// How far to lower a point that lies this far from the eye along the two level axes.
    pub fn drop(self, from_eye: DVec2) -> f64 {
        0.5 * self.curvature * from_eye.length_squared()
    }

    /// Where a point is drawn. Both are measured from the eye, with Y up.
    pub fn bend(self, from_eye: DVec3) -> DVec3 {
        from_eye - DVec3::Y * self.drop(from_eye.xz())
    }

    /// The level distance to the horizon of an eye this high over the still water. A flat sea's is infinite.
    pub fn horizon(self, height: f64) -> f64 {
        if self.curvature > 0.0 { (2.0 * height.max(0.0) / self.curvature).sqrt() } else { f64::INFINITY }
    }

    /// The sine of the angle by which that horizon lies under the level.
    pub fn dip(self, height: f64) -> f64 {
        (2.0 * height.max(0.0) * self.curvature).sqrt().atan().sin()
    }

    /// The least and the greatest drop within a rectangle that is measured from the eye.
    pub(crate) fn drops(self, [min, max]: [DVec2; 2]) -> [f64; 2] {
        [min.max(-max).max(DVec2::ZERO), max.max(-min)].map(|offset| self.drop(offset))
    }

    /// `tw_planet_under`, for a direction that climbs by `rise` and goes `speed` along the level.
    pub(crate) fn under(self, rise: f64, speed: f64, height: f64) -> Option<[f64; 2]> {
        let bend = self.drop(DVec2::X * speed).max(1e-100);
        let discriminant = rise * rise + 4.0 * bend * height;
        let sum = -0.5 * (rise + discriminant.sqrt().copysign(rise));
        let roots = [sum / bend, -height / sum];
        (discriminant > 0.0).then(|| [roots[0].min(roots[1]), roots[0].max(roots[1])])
    }
}
