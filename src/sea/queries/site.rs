//! Where points read the waves' maps, one at a time or many together.

use std::f64::consts::TAU;

use glam::{DVec2, Vec2, Vec4, Vec4Swizzles};

use super::map::{Field, Map, Taps};
use crate::sea::{
    TILE_SIZES, Warp,
    lanes::{Lanes, MOST, Points},
    turns,
    warp::PATCHES,
    weather::WaveTrain,
};

const TILES_A_METRE: [f64; 3] = [TILE_SIZES[0].recip(), TILE_SIZES[1].recip(), TILE_SIZES[2].recip()];

/// What is worked out once for a point, and what has been found there so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Site {
    pub point: DVec2,
    /// Spots, as [`Map::taps`] takes them: the first cascade's that have any weight, and one for each other cascade.
    patches: [Vec4; PATCHES],
    patch_count: usize,
    finer: [Vec4; 2],
    /// Of the cascades.
    pub weights: Vec4,
    /// How far the water that is over the point has come from its rest: x, z, 0, 0.
    horizontal: Vec4,
    /// The cascades' weighted sum there, for each [`Field`] that has been read.
    pub found: [Vec4; 3],
    pub surf_height: f32,
}

impl Site {
    /// Finds the spots of a site for each lane, in this many cascades.
    #[inline(always)]
    pub fn place<L: Lanes>(sites: &mut [Self], points: &Points, cascades: usize) {
        let (warp, sites, one) = (Warp::<L>::at(points), &mut sites[..L::COUNT], L::splat(1.0));
        let [x, z] = in_tiles(points, 0, [L::splat(0.0); 2]);
        let mut patches = [[Vec4::ZERO; MOST]; PATCHES];
        for (spots, patch) in patches.iter_mut().zip(&warp.patches) {
            *spots = L::texels([x + patch.offset[0], z + patch.offset[1], patch.weight, patch.weight]);
        }
        let [x, z] = in_tiles(points, 1, [warp.shift[0] + warp.drift[0], warp.shift[1] + warp.drift[1]]);
        for (lane, (site, second)) in sites.iter_mut().zip(L::texels([x, z, one, one])).enumerate() {
            let mut count = 0;
            for spots in &patches {
                site.patches[count] = spots[lane];
                count += usize::from(spots[lane].z > 0.0);
            }
            (site.point, site.patch_count, site.finer[0]) = (points.at(lane), count, second);
        }
        if cascades > 2 {
            let [x, z] = in_tiles(points, 2, warp.shift);
            sites.iter_mut().zip(L::texels([x, z, one, one])).for_each(|(site, third)| site.finer[1] = third);
        }
    }

    #[inline(always)]
    pub fn field(&self, field: Field) -> Vec4 {
        self.found[field as usize]
    }

    /// Takes the water to have come as far as the last step found.
    #[inline(always)]
    pub fn step_back(&mut self) {
        self.horizontal = self.field(Field::Displacement).xzxz() * Vec4::new(1.0, 1.0, 0.0, 0.0);
        self.found = [Vec4::ZERO; 3];
    }

    /// A point that is not finite has no height.
    #[inline(always)]
    pub fn surf_rise(&self, share: f32) -> f32 {
        if self.point.is_finite() { share * self.surf_height } else { f32::NAN }
    }

    #[inline(always)]
    fn weighted(&self, spot: Vec4, cascade: usize) -> Vec4 {
        spot * Vec4::new(1.0, 1.0, self.weights[cascade], self.weights[cascade])
    }

    #[inline(always)]
    fn at_rest(&self, spot: Vec4, cascade: usize) -> Vec4 {
        spot - self.horizontal * TILES_A_METRE[cascade] as f32
    }

    /// One cascade where the water rests, without its weight.
    #[inline(always)]
    pub fn read(&self, maps: &[Map], cascade: usize) -> Vec4 {
        let spots = if cascade == 0 { &self.patches[..self.patch_count] } else { &self.finer[cascade - 1..cascade] };
        spots.iter().fold(Vec4::ZERO, |sum, &spot| sum + maps[cascade].filtered(self.at_rest(spot, cascade)))
    }

    /// An authored wave's vector, its horizontal amplitude, and the weighted cosine and sine of its phase where the
    /// water rests.
    #[inline]
    pub fn gerstner(&self, train: &WaveTrain) -> (Vec2, Vec2, Vec2) {
        let phase = (train.vector.dot(self.point - self.horizontal.xy().as_dvec2()) + train.phase) * TAU.recip();
        let vector = train.vector.as_vec2();
        (
            vector,
            train.horizontal_amplitude * vector.normalize(),
            self.weights.x * turns::direction(turns::wrapped(phase)),
        )
    }
}

/// Points that have been moved by some metres, as fractions of a cascade's tile.
#[inline(always)]
fn in_tiles<L: Lanes>(points: &Points, cascade: usize, mut shift: [L; 2]) -> [L; 2] {
    for (shift, along) in shift.iter_mut().zip(&points.0) {
        let place = L::from_fn(|lane| turns::wrapped(along[lane] * TILES_A_METRE[cascade]));
        *shift = place + *shift * TILES_A_METRE[cascade] as f32;
    }
    shift
}

/// One cascade's spots for up to `SITES` sites, in one list. Each stage of a read then runs over them all, with no branch
/// on how many a site has and no wait for the last stage's result.
pub(super) struct Spots<const SITES: usize> {
    cascade: usize,
    count: usize,
    spots: [[Vec4; PATCHES]; SITES],
    owners: [[u8; PATCHES]; SITES],
}

impl<const SITES: usize> Spots<SITES> {
    #[inline(always)]
    pub fn new(cascade: usize) -> Self {
        Self { cascade, count: 0, spots: [[Vec4::ZERO; PATCHES]; SITES], owners: [[0; PATCHES]; SITES] }
    }

    #[inline(always)]
    pub fn list(&mut self, sites: &[Site]) {
        let (spots, owners, mut count) = (self.spots.as_flattened_mut(), self.owners.as_flattened_mut(), 0);
        for (number, site) in sites.iter().enumerate() {
            if self.cascade == 0 {
                for (patch, &spot) in site.patches.iter().enumerate() {
                    (spots[count + patch], owners[count + patch]) = (site.weighted(spot, 0), number as u8);
                }
                count += site.patch_count;
            } else {
                (spots[count], owners[count]) =
                    (site.weighted(site.finer[self.cascade - 1], self.cascade), number as u8);
                count += 1;
            }
        }
        self.count = count;
    }

    /// Adds the texels at the points themselves to what the sites have found.
    #[inline(always)]
    pub fn add_nearest(&self, map: &Map, sites: &mut [Site; SITES]) {
        for (&spot, &owner) in self.spots.as_flattened()[..self.count].iter().zip(self.owners.as_flattened()) {
            sites[usize::from(owner) % SITES].found[Field::Displacement as usize] += map.nearest(spot);
        }
    }

    /// Finds the texels where their water rests, in any field's map. `room` has a place for each `L::COUNT` spots.
    #[inline(always)]
    pub fn aim<L: Lanes>(&self, map: &Map, sites: &[Site; SITES], room: &mut [Taps]) {
        let (spots, owners) = (self.spots.as_flattened(), self.owners.as_flattened());
        let room = &mut room[..self.count.div_ceil(L::COUNT)];
        for (taps, (spots, owners)) in
            room.iter_mut().zip(spots.chunks_exact(L::COUNT).zip(owners.chunks_exact(L::COUNT)))
        {
            let mut at_rest = [Vec4::ZERO; MOST];
            for lane in 0..L::COUNT {
                at_rest[lane] = sites[usize::from(owners[lane]) % SITES].at_rest(spots[lane], self.cascade);
            }
            *taps = map.taps::<L>(&at_rest);
        }
    }

    /// Adds those texels of one field to what the sites have found.
    #[inline(always)]
    pub fn add<L: Lanes>(&self, field: Field, map: &Map, sites: &mut [Site; SITES], room: &[Taps]) {
        for (taps, owners) in room.iter().zip(self.owners.as_flattened()[..self.count].chunks(L::COUNT)) {
            for (lane, &owner) in owners.iter().enumerate() {
                sites[usize::from(owner) % SITES].found[field as usize] += map.read(taps, lane);
            }
        }
    }
}
