//! The CPU's form of `tw_shore_site` in `shaders/include/shore.glsl`.

use glam::{DVec2, IVec2, Vec2, Vec4};

use super::train::smoothstep;
use crate::{
    glsl::glsl_constants,
    sea::{
        Shore, SurfMoment,
        lanes::{Lanes, MOST, Points},
        shore::tile::TilePlaces,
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

impl<'a, L: Lanes> Sites<'a, L> {
    #[inline(always)]
    pub fn find(shore: &'a Shore, world: &Points, time: f64) -> Self {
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
        let (bounds, x, z) = (bounded.lanes(), place[0].lanes(), place[1].lanes());
        let (inward_x, inward_z) = (inward(place[0]).lanes(), inward(place[1]).lanes());
        for lane in 0..L::COUNT {
            let is_near = bounds[lane] > 0.0 && points.at(lane).abs().element_sum() * tiles_a_metre < FURTHEST;
            let index = IVec2::new(indices[0][lane].cast_signed(), indices[1][lane].cast_signed());
            let Some(resident) = (if is_near { shore.resident(index) } else { None }) else { continue };
            (tiles[lane], presences[lane]) = (Some(&resident.tile), resident.presence(time));
            if inward_x[lane] * inward_z[lane] < 1.0 {
                let side = 2 * IVec2::new((x[lane] >= 0.5).into(), (z[lane] >= 0.5).into()) - 1;
                let around = shore.presences(resident, side, time);
                if around != Vec4::ONE {
                    let rows = Vec2::new(around.w, around.y).lerp(Vec2::new(around.z, around.x), inward_x[lane]);
                    presences[lane] = rows.x.towards(rows.y, inward_z[lane]);
                }
            }
        }
        let presence = L::from_lanes(presences);
        Self { places: TilePlaces { tiles, place }, points, presence, inside: presence * bounded }
    }

    /// `tw_depth_or`.
    #[inline(always)]
    pub fn depth_or(shore: &'a Shore, moment: &SurfMoment, points: &Points, otherwise: L) -> L {
        let sites = Self::find(shore, points, moment.time);
        otherwise.towards(-sites.places.ground()[0] + moment.tide, sites.inside)
    }

    /// The phases of a plane wave with these radians a metre.
    #[inline(always)]
    pub fn across(&self, rate: DVec2) -> L {
        let rate = rate * std::f64::consts::TAU.recip();
        L::from_fn(|lane| turns::wrapped(self.points.at(lane).dot(rate)))
    }
}
