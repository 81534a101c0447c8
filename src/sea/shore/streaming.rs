//! Giving a sea its shore, whole or tile by tile.

use std::sync::Arc;

use glam::IVec2;

use super::{Shore, ShoreTile, Surf, residents::FADE, tile::SLOT_SIDE};
use crate::{
    Error, Result,
    sea::{DepthMap, Sea},
};

impl Sea {
    /// The seconds that a shore's tile takes to fade in or out.
    pub const SHORE_FADE: f64 = FADE;
    /// The most tiles that a sea may have while it is drawn. They fill an image of the 4,096² that Vulkan promises.
    pub const MOST_DRAWN_SHORE_TILES: usize = (4096 / SLOT_SIDE).pow(2) - 1;

    /// Gives the sea a whole shore at once, or with `None` takes it away. The map should span from a few metres
    /// above the level down to a quarter of the waves' length, and end in deep water. This belongs in loading.
    pub fn set_shore(&mut self, ground: Option<&DepthMap>, surf: &Surf) -> Result<()> {
        let level = self.state().level;
        self.shore = ground.map(|ground| Shore::of_map(level, ground, surf)).transpose()?.map(Arc::new);
        Ok(())
    }

    /// Gives the sea an empty shore, in place of any that it has, for [`Self::add_shore_tile`] to fill.
    pub fn stream_shore(&mut self, surf: &Surf) -> Result<()> {
        self.shore = Some(Arc::new(Shore::streamed(surf)?));
        Ok(())
    }

    /// Fades a tile in from `time`, which is the present. With minus infinity it has always been there, as suits a server or a loading
    /// screen. If the sea has a tile in that place, this one takes over from it as it stands.
    pub fn add_shore_tile(&mut self, tile: ShoreTile, time: f64) -> Result<()> {
        self.streamed_shore("add_shore_tile", time)?.add(tile, time)
    }

    /// Fades a tile out from `time`, if the sea has it. With minus infinity it goes at once. Its memory is freed by the
    /// first tile that is added or dropped after it has gone.
    pub fn drop_shore_tile(&mut self, index: IVec2, time: f64) -> Result<()> {
        self.streamed_shore("drop_shore_tile", time).map(|shore| shore.remove(index, time))
    }

    /// The tiles that have been added and not dropped.
    pub fn shore_tiles(&self) -> impl Iterator<Item = &ShoreTile> {
        let residents = self.shore.iter().flat_map(|shore| &shore.residents);
        residents.filter(|resident| !resident.has_left(f64::MAX)).map(|resident| &resident.tile)
    }

    pub(crate) fn shore(&self) -> Option<&Arc<Shore>> {
        self.shore.as_ref()
    }

    fn streamed_shore(&mut self, call: &'static str, time: f64) -> Result<&mut Shore> {
        if time.is_nan() || time == f64::INFINITY {
            return Err(Error::misuse(call, "the time must be finite, or minus infinity"));
        }
        let streamed = self.shore.as_mut().filter(|shore| shore.bounds.is_none());
        streamed.map(Arc::make_mut).ok_or_else(|| Error::misuse(call, "call stream_shore first"))
    }
}
