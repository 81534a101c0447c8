//! The tiles that a sea has, and their fading in and out by the clock.

use std::sync::Arc;

use glam::{DVec2, IVec2, UVec2, Vec4, Vec4Swizzles};

use super::{
    grid::Span,
    settings::{Lattice, Surf},
    tile::ShoreTile,
};
use crate::{Error, Result, glsl::glsl_constants, parameters::Parameters, sea::DepthMap};

glsl_constants! { "include/shore.glsl":
    pub(crate) HANDED_OVER_1: f32 = TW_HANDED_OVER_1;
}

/// In seconds.
pub(super) const FADE: f64 = 2.0;

/// The tiles that a sea has now; see [`Sea::set_shore`](crate::sea::Sea::set_shore) and
/// [`Sea::stream_shore`](crate::sea::Sea::stream_shore).
#[derive(Clone, Debug)]
pub struct Shore {
    pub(crate) surf: Surf,
    pub(crate) lattice: Lattice,
    /// The corners of the one map that it was made from, if it is not streamed.
    pub(crate) bounds: Option<[DVec2; 2]>,
    /// The least height that its ground can have.
    pub(super) floor: f64,
    /// In the order of [`sort_key`].
    pub(crate) residents: Vec<Resident>,
    /// Its address tells this shore from others, and the count tells how often it has been edited.
    pub(crate) revision: (Arc<()>, u64),
}

/// A tile that is in a sea, or on its way in or out.
#[derive(Clone, Debug)]
pub(crate) struct Resident {
    pub(crate) tile: ShoreTile,
    /// When it began to fade in, and when it will have faded out.
    life: [f64; 2],
}

impl Resident {
    /// From 0 to 1.
    #[inline]
    pub(crate) fn presence(&self, time: f64) -> f32 {
        let (since, until) = (time - self.life[0], self.life[1] - time);
        if since >= FADE && until >= FADE {
            return 1.0;
        }
        let share = (since.min(until) / FADE).clamp(0.0, 1.0) as f32;
        share * share * (3.0 - 2.0 * share)
    }

    pub(crate) fn has_left(&self, time: f64) -> bool {
        time >= self.life[1]
    }
}

#[inline]
fn sort_key(index: IVec2) -> i64 {
    (i64::from(index.y) << 32) + i64::from(index.x)
}

impl Shore {
    pub(super) fn streamed(surf: &Surf) -> Result<Self> {
        surf.validate()?;
        let (residents, revision) = (Vec::with_capacity(surf.tiles as usize), Default::default());
        Ok(Self { surf: *surf, lattice: Lattice::streamed(surf), bounds: None, floor: f64::MIN, residents, revision })
    }

    pub(super) fn of_map(level: f64, map: &DepthMap, surf: &Surf) -> Result<Self> {
        map.validate()?;
        let mut shore = Self { bounds: Some([map.min, map.max]), floor: map.low, ..Self::streamed(surf)? };
        if !(map.low < level && level <= map.high) {
            let problem = format!("it spans {} to {} m, but the sea's level is {level}", map.low, map.high);
            return Err(Error::misuse("depth map", problem));
        }
        let (lattice, extent) = (&mut shore.lattice, map.max - map.min);
        lattice.mean_level = surf.mean_level_of(level);
        lattice.spacing =
            (extent.max_element() / f64::from(surf.resolution)).max((extent / map.size.as_dvec2()).min_element());
        // Rounding must not add a row of tiles.
        let count = (extent / lattice.tile_size() - 1e-6).ceil().max(DVec2::ONE);
        // Half a spacing puts the nodes in the middles of the map's texels.
        lattice.origin = 0.5 * (map.min + map.max - count * lattice.tile_size() + lattice.spacing);
        let tiles = Span { min: IVec2::ZERO, max: count.as_ivec2() - 1 };
        let tiles = ShoreTile::block(*lattice, tiles, |point| map.height(point))?.into_iter();
        shore.residents = tiles.map(|tile| Resident { tile, life: [f64::NEG_INFINITY, f64::INFINITY] }).collect();
        Ok(shore)
    }

    #[inline]
    pub(crate) fn position(&self, index: IVec2) -> Result<usize, usize> {
        self.residents.binary_search_by_key(&sort_key(index), |resident| sort_key(resident.tile.index))
    }

    #[inline(always)]
    pub(crate) fn resident(&self, index: IVec2) -> Option<&Resident> {
        // A map's tiles fill a rectangle, and need no search.
        let (first, last) = (self.residents.first()?.tile.index, self.residents.last()?.tile.index);
        let within = index.as_uvec2().wrapping_sub(first.as_uvec2());
        let guess = within.y.wrapping_mul(last.x.abs_diff(first.x) + 1).wrapping_add(within.x);
        let guessed = self.residents.get(guess as usize).filter(|resident| resident.tile.index == index);
        guessed.or_else(|| self.position(index).ok().map(|position| &self.residents[position]))
    }

    /// If all the tiles are wholly there and fill a rectangle, as most do: its first tile, and how many lie along each side.
    pub(super) fn solid_block(&self, time: f64) -> Option<(IVec2, UVec2)> {
        let (first, last) = (self.residents.first()?.tile.index, self.residents.last()?.tile.index);
        let mut residents = self.residents.iter();
        let is_there = |index| residents.next().is_some_and(|it| it.tile.index == index && it.presence(time) == 1.0);
        let is_solid = first.x <= last.x && Span { min: first, max: last }.nodes().all(is_there);
        (is_solid && residents.next().is_none()).then(|| (first, (last - first + 1).as_uvec2()))
    }

    /// The presence in a tile's middle, and at the border along x, that along z and the corner on one `side` of it.
    /// Tiles that share a border take the least of theirs there.
    #[inline]
    pub(crate) fn presences(&self, resident: &Resident, side: IVec2, time: f64) -> Vec4 {
        let beside = |step| self.resident(resident.tile.index + step).map_or(0.0, |other| other.presence(time));
        let all = Vec4::new(resident.presence(time), beside(side * IVec2::X), beside(side * IVec2::Y), beside(side));
        all.min(all.xxxy()).min(all.xxxz()).min(all.xxxx())
    }

    /// The height, from trough to crest, that the surf would have in open water.
    pub(crate) fn wave_height(&self, height_deviation: Vec4) -> f32 {
        // A sine of height H has a variance of H² / 8. The surf takes all of the first cascade's,
        // and a share of the second's.
        self.surf.height * (8.0 * (height_deviation.x.powi(2) + HANDED_OVER_1 * height_deviation.y.powi(2))).sqrt()
    }

    pub(super) fn add(&mut self, tile: ShoreTile, time: f64) -> Result<()> {
        if tile.lattice != self.lattice {
            let problem = "it was made with another spacing, mean_level or irregularity than the shore's";
            return Err(Error::misuse("shore tile", problem));
        }
        self.begin_edit(time);
        match self.position(tile.index) {
            Ok(position) => {
                let [start, end] = self.residents[position].life;
                // One that was fading out turns back from where it has got to.
                let start = start.max(time - (end - time)).min(time);
                self.residents[position] = Resident { tile, life: [start, f64::INFINITY] };
            }
            Err(position) => self.residents.insert(position, Resident { tile, life: [time, f64::INFINITY] }),
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, index: IVec2, time: f64) {
        self.begin_edit(time);
        let Ok(position) = self.position(index) else { return };
        let [start, end] = &mut self.residents[position].life;
        if time > *start {
            *end = end.min(time + (time - *start).min(FADE));
        } else {
            self.residents.remove(position);
        }
    }

    fn begin_edit(&mut self, time: f64) {
        self.residents.retain(|resident| !resident.has_left(time));
        self.revision.1 += 1;
    }
}
