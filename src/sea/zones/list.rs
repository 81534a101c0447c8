//! A frame's zones, checked, ordered and indexed.

use glam::{DVec2, DVec3, UVec4, Vec2, Vec3Swizzles};

use super::{
    edit::{Reach, ZoneEdit},
    shape::{Cover, ZoneShape},
    slabs,
};
use crate::{Error, Result, parameters::Parameters};

/// One local edit to the water. Positions have Y up, as the sea's do.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    /// The x and z that its shape is measured from.
    pub centre: DVec2,
    /// Where its own +X points, in degrees: 0 is +X and 90 is +Z.
    pub heading: f32,
    /// Where it acts.
    pub shape: ZoneShape,
    /// What it does.
    pub edit: ZoneEdit,
}

impl Zone {
    /// A round one.
    pub fn circle(centre: DVec2, radius: f32, edit: ZoneEdit) -> Self {
        Self { centre, heading: 0.0, shape: ZoneShape::circle(radius), edit }
    }

    fn check(&self) -> Result<()> {
        if !(self.centre.abs().cmple(DVec2::splat(1e9)).all() && self.heading.is_finite()) {
            return Err(Error::misuse("zone", "its centre or heading is NaN, or further than 1e9 m away"));
        }
        self.shape.check().and_then(|()| self.edit.validate())
    }
}

/// A zone in the world.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub shape: ZoneShape,
    pub edit: ZoneEdit,
    /// The middle of its shape.
    pub pivot: DVec2,
    /// Its own +X.
    pub axis: Vec2,
    /// Of its bounds along the world's axes.
    pub half_size: Vec2,
    pub feather: f32,
    /// With the zones that it overlaps.
    pub reach: Reach,
    /// In the host's list.
    number: usize,
}

impl Placed {
    fn new((number, zone): (usize, &Zone)) -> Self {
        let Zone { centre, heading, shape, edit } = zone.clone();
        let axis = if heading == 0.0 { DVec2::X } else { DVec2::from_angle(f64::from(heading).to_radians()) };
        let (pivot, axis, half) = (centre + axis.rotate(shape.middle), axis.as_vec2(), shape.half_size);
        let half_size = (half.x * axis).abs() + (half.y * axis.perp()).abs();
        Self { feather: shape.feather(edit.feather), shape, edit, pivot, axis, half_size, reach: Reach::NONE, number }
    }

    /// From an origin, and wide enough for any rounding.
    pub fn bounds(&self, origin: DVec2) -> [Vec2; 2] {
        let middle = (self.pivot - origin).as_vec2();
        let half = self.half_size + 1e-6 * (middle.abs() + self.half_size);
        [middle - half, middle + half]
    }

    /// With the world's axes.
    #[inline]
    pub(super) fn cover(&self, point: DVec2) -> Cover {
        let own = Vec2::new(self.axis.x, -self.axis.y).rotate((point - self.pivot).as_vec2());
        let cover = self.shape.cover(own, self.feather);
        Cover { gradient: self.axis.rotate(cover.gradient), downstream: self.axis.rotate(cover.downstream), ..cover }
    }
}

/// The zones of one moment, for drawing and for queries. It needs no GPU.
///
/// ```
/// # use tidewater::{glam::DVec2, sea::*};
/// let (sea, mut zones, mut queries) = (Sea::new(&SeaState::beaufort(6.0))?, Zones::default(), Queries::default());
/// zones.set(&[Zone::circle(DVec2::ZERO, 40.0, ZoneEdit { waves: 0.0, ..Default::default() })])?;
/// let surface = queries.waters(Waters { zones: Some(&zones), ..Waters::new(&sea) }, 12.5)?;
/// assert_eq!(surface.height(DVec2::new(10.0, 5.0)), 0.0);
/// # Ok::<(), tidewater::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Zones {
    placed: Vec<Placed>,
    /// Their slabs are measured from here.
    origin: DVec2,
    slabs: Vec<UVec4>,
    reach: Option<Reach>,
    has_dry: bool,
}

impl Zones {
    /// The most that there may be.
    pub const MOST: usize = 4096;

    /// Replaces them all, in any frame. It allocates only to hold more than it has before. A refusal changes nothing.
    pub fn set(&mut self, zones: &[Zone]) -> Result<()> {
        if zones.len() > Self::MOST {
            return Err(Error::misuse("zones", format!("there are {}, but the most is {}", zones.len(), Self::MOST)));
        }
        zones.iter().try_for_each(Zone::check)?;
        let Self { placed, origin, slabs, reach, has_dry } = self;
        placed.clear();
        placed.extend(zones.iter().enumerate().map(Placed::new));
        placed.sort_unstable_by(|one, other| {
            (one.edit.order + 0.0).total_cmp(&(other.edit.order + 0.0)).then(one.number.cmp(&other.number))
        });
        *origin = placed.iter().map(|zone| zone.pivot).sum::<DVec2>() / placed.len().max(1) as f64;
        slabs::build(slabs, placed.len(), placed.iter().map(|zone| zone.bounds(*origin)));
        for number in 0..placed.len() {
            let zone = &placed[number];
            if zone.edit.reach() > 0.0 || zone.edit.waves > 1.0 {
                let overlaps = |other: &&Placed| {
                    (other.pivot - zone.pivot).as_vec2().abs().cmple(other.half_size + zone.half_size).all()
                };
                let others = slabs::meeting(slabs, zone.bounds(*origin)).map(|other| &placed[other]);
                placed[number].reach = others.filter(overlaps).fold(Reach::NONE, |sum, other| sum.with(&other.edit));
            }
        }
        *reach = placed.iter().map(|zone| zone.reach).reduce(Reach::max);
        *has_dry = placed.iter().any(|zone| zone.edit.dry);
        Ok(())
    }

    /// Whether they keep water out of a point.
    pub fn is_dry(&self, point: DVec3) -> bool {
        let holds = |zone: &Placed| {
            let ZoneEdit { dry, floor, ceiling, .. } = zone.edit;
            dry && floor < point.y && point.y < ceiling && zone.cover(point.xz()).inside > 0.0
        };
        self.has_dry && self.near(point.xz()).any(holds)
    }

    /// How far from its still level a sea with this [`reach`](crate::sea::Sea::reach) can be with them, for bounds and culling.
    pub fn reach(&self, sea_reach: f32) -> f32 {
        self.reach.unwrap_or(Reach::NONE).of(sea_reach)
    }

    /// In the order in which they act.
    pub(crate) fn all(&self) -> &[Placed] {
        &self.placed
    }

    /// Those of them whose bounds hold a point.
    #[inline]
    pub(crate) fn near(&self, point: DVec2) -> impl Iterator<Item = &Placed> {
        let listed = slabs::holding(&self.slabs, (point - self.origin).as_vec2()).map(|number| &self.placed[number]);
        listed.filter(move |zone| (point - zone.pivot).as_vec2().abs().cmple(zone.half_size).all())
    }
}
