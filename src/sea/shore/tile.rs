//! One square of a shore, in a form that holds for any weather and tide.

use std::{cell::Cell, fmt, sync::Arc};

use glam::{DVec2, IVec2, UVec2, Vec4};
use half::{f16, slice::HalfFloatSliceExt};

use super::{
    grid::Span,
    relief,
    settings::{Lattice, Surf, TILE_TEXELS},
    shelter,
    travel::{self, DIRECTIONS},
};
use crate::{
    Error, Result,
    parameters::Parameters,
    sea::{
        lanes::{Lanes, MOST},
        turns,
    },
};

/// Nodes along the side of one direction's map, which is half as fine as the ground's.
const DELAY_SIDE: usize = TILE_TEXELS as usize / 2 + 1;
/// Texels along the side of a tile's layers.
pub(crate) const SLOT_SIDE: usize = 2 * DELAY_SIDE;
/// The ground, and then four directions to a layer.
pub(crate) const LAYERS: usize = 1 + DIRECTIONS / 4;
/// No tile lies further from the origin, so that its texels can be counted in 32 bits.
const FURTHEST_TILE: u32 = 1 << 23;
/// In radians, within a half float. Only land under texels of hundreds of metres reaches it.
const LONGEST_DELAY: f32 = 6e4;
/// In metres, well within a half float.
const GROUND_RANGE: f64 = 1e3;

/// What the ground does to waves in one square of the world, for [`Sea::add_shore_tile`](crate::sea::Sea::add_shore_tile).
/// It depends on the ground and its [`Surf`] alone, and a clone shares its memory.
#[derive(Clone)]
pub struct ShoreTile {
    pub(crate) index: IVec2,
    pub(super) lattice: Lattice,
    /// As `shaders/include/shore.glsl` describes a slot.
    pub(crate) texels: Arc<[[f16; 4]]>,
}

impl fmt::Debug for ShoreTile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("ShoreTile").field("index", &self.index).finish_non_exhaustive()
    }
}

impl ShoreTile {
    /// Works a tile out, on any thread. `ground` gives the y of the ground at an (x, z) within [`Surf::apron`] of the
    /// tile, or minus infinity where there is none. Tiles meet with no seam if it gives each of them the same answers.
    pub fn new(surf: &Surf, index: IVec2, ground: impl Fn(DVec2) -> f64) -> Result<Self> {
        surf.validate()?;
        if index.x.unsigned_abs().max(index.y.unsigned_abs()) > FURTHEST_TILE {
            return Err(Error::misuse("shore tile", format!("{index} is over {FURTHEST_TILE} tiles from the origin")));
        }
        Ok(Self::block(Lattice::streamed(surf), Span { min: index, max: index }, ground)?.remove(0))
    }

    /// Its place on the lattice.
    pub fn index(&self) -> IVec2 {
        self.index
    }

    /// A rectangle of tiles, each as it would be alone. They share the work on their aprons.
    pub(super) fn block(lattice: Lattice, tiles: Span, ground: impl Fn(DVec2) -> f64) -> Result<Vec<Self>> {
        let unknown = Cell::new(None);
        let height = |texel: DVec2| {
            let point = lattice.origin + texel * lattice.spacing;
            let height = ground(point) - lattice.mean_level;
            if height.is_nan() {
                unknown.set(Some(point));
            }
            height.clamp(-GROUND_RANGE, GROUND_RANGE) as f32
        };
        let texels = Span { min: tiles.min * TILE_TEXELS, max: (tiles.max + 1) * TILE_TEXELS };
        let relief = relief::survey(texels, &height);
        let (arrivals, openness) = (travel::arrivals(&relief, lattice.spacing), shelter::openness(&relief, texels));

        let mut floats = vec![Vec4::ZERO; LAYERS * SLOT_SIDE * SLOT_SIDE];
        let within = |side| Span { min: IVec2::ZERO, max: IVec2::splat(side) }.nodes();
        let mut cut = |index: IVec2| {
            for node in within(TILE_TEXELS) {
                let texel = index * TILE_TEXELS + node;
                let open = openness.between(texel, shelter::OCTAVES, |&open| open);
                floats[offset(0, node.as_uvec2())] = Vec4::from((height(texel.as_dvec2()), open));
            }
            for place in within(TILE_TEXELS / 2) {
                let node = index * (TILE_TEXELS / 2) + place;
                let (waver, waver_gradient) = lattice.waver(2 * node);
                for (half, grid) in arrivals.iter().enumerate() {
                    let rise = |axis| {
                        (grid.at(node + axis).delay - grid.at(node - axis).delay) / (4.0 * lattice.spacing as f32)
                    };
                    let (here, x, z) =
                        (grid.at(node), rise(IVec2::X) + waver_gradient.x, rise(IVec2::Y) + waver_gradient.y);
                    for lane in 0..4 {
                        let (layer, corner) = direction_map(4 * half + lane);
                        floats[offset(layer, corner + place.as_uvec2())] =
                            Vec4::new(here.delay[lane].min(LONGEST_DELAY) + waver, x[lane], z[lane], here.sill[lane]);
                    }
                }
            }
            let mut texels = vec![[f16::ZERO; 4]; floats.len()];
            texels.as_flattened_mut().convert_from_f32_slice(bytemuck::cast_slice(&floats));
            Self { index, lattice, texels: texels.into() }
        };
        let tiles = tiles.nodes().map(&mut cut).collect();
        unknown.get().map_or(Ok(tiles), |point| Err(Error::misuse("ground", format!("its height at {point} is NaN"))))
    }
}

/// A place in a tile for each lane. Where a lane has no tile, it reads zeros.
pub(crate) struct TilePlaces<'a, L> {
    pub tiles: [Option<&'a ShoreTile>; MOST],
    /// Along x and z, from 0 to 1.
    pub place: [L; 2],
}

impl<L: Lanes> TilePlaces<'_, L> {
    /// The ground's height over the mean level, and the harmonics of its shelter.
    #[inline(always)]
    pub fn ground(&self) -> [L; 4] {
        self.filtered(0, TILE_TEXELS as f32)
    }

    /// The delay, its gradient and the sill, from the map that starts at this [`offset`].
    #[inline(always)]
    pub fn arrival(&self, map: usize) -> [L; 4] {
        self.filtered(map, (TILE_TEXELS / 2) as f32)
    }

    #[inline(always)]
    fn filtered(&self, map: usize, spacings: f32) -> [L; 4] {
        let (mut first, mut shares) = (self.place, [[0.0; MOST]; 2]);
        for axis in 0..2 {
            first[axis] = turns::rounded(self.place[axis] * spacings - 0.5).at_least(0.0).at_most(spacings - 1.0);
            shares[axis] = (self.place[axis] * spacings - first[axis]).lanes();
        }
        let ((starts, _), mut found) = (turns::split(first[1] * SLOT_SIDE as f32 + first[0] + 0.5), [Vec4::ZERO; MOST]);
        for lane in 0..L::COUNT {
            let Some(tile) = self.tiles[lane] else { continue };
            let texels = &tile.texels[map + usize::from(starts[lane] as u16)..][..SLOT_SIDE + 2];
            let near = L::widened(texels[0]).towards(L::widened(texels[1]), shares[0][lane]);
            let far = L::widened(texels[SLOT_SIDE]).towards(L::widened(texels[SLOT_SIDE + 1]), shares[0][lane]);
            found[lane] = near.towards(far, shares[1][lane]);
        }
        L::channels(&found)
    }
}

/// The layer and the first texel of a direction's map.
pub(super) fn direction_map(direction: usize) -> (usize, UVec2) {
    (1 + direction / 4, UVec2::new(direction as u32 & 1, direction as u32 >> 1 & 1) * DELAY_SIDE as u32)
}

/// A texel's index in a tile.
#[inline(always)]
pub(crate) fn offset(layer: usize, texel: UVec2) -> usize {
    (layer * SLOT_SIDE + texel.y as usize) * SLOT_SIDE + texel.x as usize
}
