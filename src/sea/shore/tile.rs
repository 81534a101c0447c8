//! One square of a shore, in a form that holds for any weather and tide.

use std::{cell::Cell, fmt, sync::Arc};

use glam::{DVec2, IVec2, UVec2, Vec2, Vec4};
use half::{f16, slice::HalfFloatSliceExt};

use super::{
    grid::Span,
    relief,
    settings::{Lattice, Surf, TILE_TEXELS},
    shelter,
    travel::{self, DIRECTIONS},
};
use crate::{Error, Result, parameters::Parameters};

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

    /// The ground's height over the mean level, and the harmonics of its shelter. `place` runs from 0 to 1.
    #[inline(always)]
    pub(crate) fn ground(&self, place: Vec2) -> Vec4 {
        self.filtered(0, place, TILE_TEXELS)
    }

    /// The delay, its gradient and the sill, from the map that starts at this [`offset`].
    #[inline(always)]
    pub(crate) fn arrival(&self, map: usize, place: Vec2) -> Vec4 {
        self.filtered(map, place, TILE_TEXELS / 2)
    }

    #[inline(always)]
    fn filtered(&self, map: usize, place: Vec2, spacings: i32) -> Vec4 {
        let place = place * spacings as f32;
        let first = place.as_ivec2().clamp(IVec2::ZERO, IVec2::splat(spacings - 1));
        let (start, share) = (map + offset(0, first.as_uvec2()), place - first.as_vec2());
        let texels = &self.texels[start..start + SLOT_SIDE + 2];
        let row = |first: usize| widened(texels[first]).lerp(widened(texels[first + 1]), share.x);
        row(0).lerp(row(SLOT_SIDE), share.y)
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

/// Finite halves as floats, to within 3e-5 for those too small to be normal. Unlike the `half` crate's conversion this
/// has no branch and no call on the baseline x86-64.
#[inline(always)]
fn widened(texel: [f16; 4]) -> Vec4 {
    const EXPONENT_BIAS: u32 = (127 - 15) << 23;
    let widen = |half: f16| {
        let bits = u32::from(half.to_bits());
        f32::from_bits((bits & 0x8000) << 16 | (((bits & 0x7fff) << 13) + EXPONENT_BIAS))
    };
    Vec4::new(widen(texel[0]), widen(texel[1]), widen(texel[2]), widen(texel[3]))
}
