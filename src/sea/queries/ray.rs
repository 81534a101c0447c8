//! Where a ray first crosses the water.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    answers::{Wanted, WaterBody, WaterPoint},
    waters::Surface,
};

/// Few waves are steeper than this, so a step of this slope passes through none.
const STEEPEST: f64 = 1.0;
/// No step is shorter than this many metres, and this share of the way so far.
const LEAST_STEP: [f64; 2] = [0.1, 0.002];
/// In metres: how far a ray is followed at most, and how near to the surface a hit is.
const FURTHEST: f64 = 1e6;
const CLOSE_ENOUGH: f64 = 1e-4;
const MOST_SECANTS: usize = 16;

/// Where a ray meets the water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// From its origin, in metres.
    pub distance: f64,
    /// With Y up.
    pub position: DVec3,
    /// Whether it comes out of the water there.
    pub from_below: bool,
    /// The water there.
    pub water: WaterPoint,
}

#[derive(Clone, Copy)]
struct Ray {
    origin: DVec3,
    direction: DVec3,
}

impl Ray {
    fn at(self, distance: f64) -> DVec3 {
        self.origin + distance * self.direction
    }

    /// The part of its first `length` that is in a box.
    fn within(self, [min, max]: [DVec2; 2], [low, high]: [f64; 2], length: f64) -> [f64; 2] {
        // A flat surface then lies inside its box, and not on it.
        const MARGIN: f64 = 0.01;
        let corners = [min.extend(low - MARGIN).xzy(), max.extend(high + MARGIN).xzy()];
        let [one, other] = corners.map(|corner| (corner - self.origin) / self.direction);
        [one.min(other).max_element().max(0.0), one.max(other).min_element().min(length)]
    }
}

impl Surface<'_> {
    /// The first surface that a ray crosses within `length` metres, from either side. Both vectors have Y up, and the
    /// direction may be of any length. It knows nothing of what else stands in the way.
    pub fn raycast(&self, origin: DVec3, direction: DVec3, length: f64) -> Option<RayHit> {
        let ray = Ray { origin, direction: direction.try_normalize().filter(|_| origin.is_finite() && length >= 0.0)? };
        let sea = self.surface_box().map(|(bounds, heights)| (WaterBody::Sea, bounds, heights));
        let (lakes, rivers) = (self.waters.lakes.iter().enumerate(), self.waters.rivers.iter().enumerate());
        let lakes = lakes.map(|(index, lake)| (WaterBody::Lake(index), lake.outline.bounds(), [lake.level; 2]));
        let rivers = rivers.map(|(index, river)| (WaterBody::River(index), river.map.bounds(), river.map.heights));
        lakes.chain(rivers).chain(sea).fold(None, |nearest: Option<RayHit>, (body, bounds, heights)| {
            let length = nearest.map_or(length.min(FURTHEST), |hit| hit.distance);
            self.march(body, ray, ray.within(bounds, heights, length)).or(nearest)
        })
    }

    fn march(&self, body: WaterBody, ray: Ray, [from, to]: [f64; 2]) -> Option<RayHit> {
        // A lake is a plane, whose outline only the hit has to be in.
        let gap = |distance: f64| {
            let point = ray.at(distance);
            match body {
                WaterBody::Lake(index) => Some(point.y - self.waters.lakes[index].level),
                _ => self.of_body(body, point.xz(), Wanted::Height).map(|water| point.y - water.height()),
            }
        };
        let slope = if let WaterBody::Lake(_) = body { 0.0 } else { STEEPEST };
        let closing = slope * ray.direction.xz().length() + ray.direction.y.abs();
        let mut last = (from, (from < to).then(|| gap(from))?);
        while last.0 < to {
            let clear = last.1.map_or(0.0, |gap| gap.abs() / closing);
            let distance = to.min(last.0 + clear.max(LEAST_STEP[0] + LEAST_STEP[1] * (last.0 - from)));
            let next = (distance, gap(distance));
            if let ((before, Some(gap_before)), Some(gap_after)) = (last, next.1)
                && (gap_before < 0.0) != (gap_after < 0.0)
            {
                let distance = crossing([(before, gap_before), (distance, gap_after)], gap);
                let position = ray.at(distance);
                let water = self.of_body(body, position.xz(), Wanted::Foam);
                if let Some(water) = water.filter(|water| !water.is_under_land() && !self.is_dry(position)) {
                    return Some(RayHit { distance, position, from_below: gap_before < 0.0, water: water.whole() });
                }
            }
            last = next;
        }
        None
    }
}

/// Between two distances whose gaps differ in sign, by false position with the Illinois rule.
fn crossing([mut kept, mut newest]: [(f64, f64); 2], gap: impl Fn(f64) -> Option<f64>) -> f64 {
    for _ in 0..MOST_SECANTS {
        let distance = kept.0 + (newest.0 - kept.0) * kept.1 / (kept.1 - newest.1);
        let Some(between) = gap(distance).filter(|between| between.abs() > CLOSE_ENOUGH) else { return distance };
        kept = if (between < 0.0) == (newest.1 < 0.0) { (kept.0, 0.5 * kept.1) } else { newest };
        newest = (distance, between);
    }
    newest.0
}
