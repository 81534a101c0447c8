//! The transformed maps that answers are read from.

use std::sync::{Arc, OnceLock};

use super::{
    map::{Field, Map},
    modes::Modes,
};
use crate::{
    Error, Result,
    sea::{Resolution, Sea},
};

/// The shortest waves that [`Queries`] follow. Authored waves and surf always count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// Down to 2 m long. The rest stand under 2 cm high (RMS) on the open sea.
    #[default]
    Waves,
    /// Down to 33 cm, for small things and small waters.
    Ripples,
}

impl Detail {
    pub(super) fn cascades(self) -> usize {
        if self == Self::Waves { 2 } else { 3 }
    }
}

/// The working memory for asking where the water is. Keep it from frame to frame:
/// it allocates only when a kind of answer is first wanted.
///
/// ```
/// # use tidewater::{glam::DVec2, sea::{Queries, Sea, SeaState}};
/// let sea = Sea::new(&SeaState::beaufort(5.0))?;
/// let mut queries = Queries::default();
/// let height = queries.surface(&sea, 12.5)?.height(DVec2::new(40.0, -7.0));
/// assert!(height.abs() < f64::from(sea.reach(12.5)));
/// # Ok::<(), tidewater::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Queries {
    pub(super) detail: Detail,
    resolution: Option<Resolution>,
    /// The amplitudes and the time that the fresh maps hold.
    moment: Option<(Arc<()>, f64)>,
    /// Of each cascade.
    modes: OnceLock<Vec<Modes>>,
    /// For each [`Field`], a map of each cascade.
    maps: [OnceLock<Vec<Map>>; 3],
    is_fresh: [OnceLock<()>; 3],
}

/// It shares no work with the original.
impl Clone for Queries {
    fn clone(&self) -> Self {
        Self::new(self.detail)
    }
}

impl Queries {
    /// For waves down to this detail.
    pub fn new(detail: Detail) -> Self {
        Self { detail, ..Self::default() }
    }

    /// Forgets what belongs to another sea or time.
    pub(super) fn turn_to(&mut self, sea: &Sea, time: f64) -> Result<()> {
        if !time.is_finite() {
            return Err(Error::misuse("time", "it is not finite"));
        }
        if self.resolution.replace(sea.state().resolution) != self.resolution {
            (self.modes, self.maps) = Default::default();
        }
        if !self.holds(sea, time) {
            if self.moment.as_ref().is_none_or(|(revision, _)| !Arc::ptr_eq(revision, sea.revision())) {
                self.modes.get_mut().into_iter().flatten().for_each(|modes| modes.follow(sea));
            }
            self.moment = Some((sea.revision().clone(), time));
            let stale = self
                .maps
                .iter_mut()
                .zip(&mut self.is_fresh)
                .filter_map(|(maps, fresh)| fresh.take().and(maps.get_mut()));
            stale.flatten().for_each(Map::clear);
        }
        Ok(())
    }

    pub(super) fn holds(&self, sea: &Sea, time: f64) -> bool {
        self.moment.as_ref().is_some_and(|(revision, held)| Arc::ptr_eq(revision, sea.revision()) && *held == time)
    }

    #[inline]
    pub(super) fn maps(&self, field: Field, sea: &Sea, time: f64) -> &[Map] {
        match (self.is_fresh[field as usize].get(), self.maps[field as usize].get()) {
            (Some(()), Some(maps)) => maps,
            _ => self.advanced(field, sea, time),
        }
    }

    #[cold]
    fn advanced(&self, field: Field, sea: &Sea, time: f64) -> &[Map] {
        let cascades = self.detail.cascades();
        let modes = self.modes.get_or_init(|| (0..cascades).map(|cascade| Modes::new(cascade, sea)).collect());
        let maps = self.maps[field as usize].get_or_init(|| modes.iter().map(|modes| Map::new(field, modes)).collect());
        self.is_fresh[field as usize]
            .get_or_init(|| maps.iter().zip(modes).for_each(|(map, modes)| map.advance(modes, sea, time)));
        maps
    }
}
