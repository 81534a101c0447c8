//! The surface at any point and time, on the CPU alone: the twin of `tw_sea_height`.

mod fourier;
mod map;
mod surf;
mod surface;

use std::sync::Arc;

pub use surface::{Surface, SurfacePoint};

use self::map::{Field, Map};
use super::{Resolution, Sea};
use crate::{Error, Result};

/// The shortest waves that [`Queries`] follow. Authored waves and surf always count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// Down to 2 m long. The rest stand under 2 cm high (RMS) on the open sea.
    #[default]
    Waves,
    /// Down to 33 cm, for small things and small waters.
    Ripples,
}

/// The working memory for asking where a [`Sea`]'s surface is. Keep one for each thread that asks:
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
#[derive(Clone, Debug, Default)]
pub struct Queries {
    detail: Detail,
    resolution: Option<Resolution>,
    /// The amplitudes and the time that the fresh maps hold.
    moment: Option<(Arc<()>, f64)>,
    /// For each [`Field`], a map of each cascade.
    maps: [Vec<Map>; 3],
    is_fresh: [bool; 3],
}

impl Queries {
    /// For waves down to this detail.
    pub fn new(detail: Detail) -> Self {
        Self { detail, ..Self::default() }
    }

    /// The surface at `time`, in seconds. Times may come in any order. Work is done as answers need
    /// it, and is kept while the sea and the time stay the same.
    pub fn surface<'a>(&'a mut self, sea: &'a Sea, time: f64) -> Result<Surface<'a>> {
        if !time.is_finite() {
            return Err(Error::misuse("time", "it is not finite"));
        }
        if self.resolution.replace(sea.state().resolution) != self.resolution {
            self.maps = Default::default();
        }
        if !self.moment.as_ref().is_some_and(|(revision, held)| Arc::ptr_eq(revision, sea.revision()) && *held == time)
        {
            (self.moment, self.is_fresh) = (Some((sea.revision().clone(), time)), [false; 3]);
        }
        Ok(Surface::new(self, sea, time))
    }

    fn maps(&mut self, field: Field, sea: &Sea, time: f64) -> &mut [Map] {
        let maps = &mut self.maps[field as usize];
        if !self.is_fresh[field as usize] {
            let cascades = if self.detail == Detail::Waves { 2 } else { 3 };
            let drawn_size = sea.state().resolution.texels() as usize;
            maps.extend((maps.len()..cascades).map(|cascade| Map::new(cascade, drawn_size)));
            maps.iter_mut().for_each(|map| map.advance(field, sea, time));
            self.is_fresh[field as usize] = true;
        }
        maps
    }
}

#[cfg(test)]
mod tests;
