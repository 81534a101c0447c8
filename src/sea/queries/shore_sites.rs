//! The CPU's form of `tw_shore_site` in `shaders/include/shore.glsl`.

use glam::{DVec2, IVec2, UVec2, Vec2};

use super::train::smoothstep;
use crate::{
    glsl::glsl_constants,
    sea::{
        Shore, SurfMoment,
        lanes::{Lanes, MOST, Points},
        shore::{Resident, tile::TilePlaces},
        turns,
    },
};

glsl_constants! { "include/shore.glsl":
    SHORE_RIM: f32 = TW_SHORE_RIM;
}

/// Where each lane's point lies in the shore: `TwShoreSite`.
pub(super) struct Sites<'a, L> {
    pub places: TilePlaces<'a, L>,
    /// From the origin of the lattice.
    points: Points,
    pub presence: L,
    pub inside: L,
}

/// How far a place in a map or a tile, from 0 to 1, is in from its borders.
#[inline(always)]
fn inward<L: Lanes>(place: L) -> L {
    smoothstep(0.0, SHORE_RIM, -(place - 0.5).abs() + 0.5)
}

/// How far a tile has faded in at a place in it, which near a border goes by its neighbours too.
fn presence_at(shore: &Shore, resident: &Resident, place: Vec2, time: f64) -> f32 {
    let inward = place.map(inward);
    if inward.element_product() >= 1.0 {
        return resident.presence(time);
    }
    let around =
        shore.presences(resident, IVec2::select(place.cmpge(Vec2::splat(0.5)), IVec2::ONE, IVec2::NEG_ONE), time);
    around.w.towards(around.z, inward.x).towards(around.y.towards(around.x, inward.x), inward.y)
}

impl<'a, L: Lanes> Sites<'a, L> {
    #[inline(always)]
    pub fn find(shore: &'a Shore, moment: &SurfMoment, world: &Points) -> Self {
        // In tiles. Further out, an index would wrap.
        const FURTHEST: f64 = 1e9;
        let (mut points, mut bounded, tiles_a_metre) = (*world, L::splat(1.0), shore.lattice.tile_size().recip());
        let (mut indices, mut place) = ([[0; MOST]; 2], [bounded; 2]);
        for axis in 0..2 {
            if let Some([min, max]) = shore.bounds {
                let (start, scale) = (min[axis], (max[axis] - min[axis]).recip());
                bounded = bounded.min(inward(L::from_fn(|lane| ((world.0[axis][lane] - start) * scale) as f32)));
            }
            points.0[axis][..L::COUNT].iter_mut().for_each(|along| *along -= shore.lattice.origin[axis]);
            (indices[axis], place[axis]) = turns::split_wide(|lane| points.0[axis][lane] * tiles_a_metre);
        }
        let (mut tiles, mut presences) = ([None; MOST], [0.0; MOST]);
        let (bounds, SurfMoment { time, solid_block: (first, size), .. }) = (bounded.lanes(), *moment);
        for lane in 0..L::COUNT {
            let is_near = bounds[lane] > 0.0 && points.at(lane).abs().element_sum() * tiles_a_metre < FURTHEST;
            let index = IVec2::new(indices[0][lane].cast_signed(), indices[1][lane].cast_signed());
            let within = index.wrapping_sub(first).as_uvec2();
            if is_near & within.wrapping_sub(UVec2::ONE).cmplt(size.saturating_sub(UVec2::splat(2))).all() {
                let resident = &shore.residents[(within.y * size.x + within.x) as usize];
                (tiles[lane], presences[lane]) = (Some(&resident.tile), 1.0);
            } else if let Some(resident) = if is_near { shore.resident(index) } else { None } {
                let place = Vec2::new(place[0].lanes()[lane], place[1].lanes()[lane]);
                (tiles[lane], presences[lane]) = (Some(&resident.tile), presence_at(shore, resident, place, time));
            }
        }
        let presence = L::from_lanes(presences);
        Self { places: TilePlaces { tiles, place }, points, presence, inside: presence * bounded }
    }

    /// `tw_depth_or`.
    #[inline(always)]
    pub fn depth_or(shore: &'a Shore, moment: &SurfMoment, points: &Points, otherwise: L) -> L {
        let sites = Self::find(shore, moment, points);
        otherwise.towards(-sites.places.ground()[0] + moment.tide, sites.inside)
    }

    /// The phases of a plane wave with these radians a metre.
    #[inline(always)]
    pub fn across(&self, rate: DVec2) -> L {
        let rate = rate * std::f64::consts::TAU.recip();
        L::from_fn(|lane| turns::wrapped(self.points.at(lane).dot(rate)))
    }
}
