//! The shore of ground that is too large for one map, streamed round a point as a game would.

use std::{
    collections::{HashMap, HashSet},
    panic::resume_unwind,
    thread::{self, JoinHandle},
};

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use rayon::prelude::*;

use super::{
    coast::{mean_level, streamed_coast},
    ground::{FREEBOARD, Ground, SOUNDING},
};
use crate::{
    Result,
    scene::Scene,
    sea::{Sea, ShoreTile, Surf},
};

/// Tiles are wanted this many metres from the eye, and as much further as it is high, up to the second.
const RANGE: [f64; 2] = [3000.0, 12_000.0];
/// The share of the GPU's room that they may take. The rest is for those that are fading out.
const WANTED_SHARE: f64 = 0.75;
/// A worker that nobody waits for hands over after this many tiles, which is what one frame uploads with no allocation.
const BATCH: usize = 4;
/// The survey is forgotten when it has this many tiles, so that memory stays flat.
const MOST_SURVEYED: usize = 1 << 14;
/// The time at which a tile is added or dropped so that it does not fade.
const AT_ONCE: f64 = f64::NEG_INFINITY;

/// What a tile has in it, or just beside it.
#[derive(Clone, Copy, Default)]
struct Contents {
    water: bool,
    shallows: bool,
    land: bool,
}

/// Knows which tiles do anything to the waves, and makes them.
pub(crate) struct Survey {
    ground: Ground,
    surf: Surf,
    bounds: [DVec2; 2],
    known: HashMap<IVec2, Contents>,
}

/// The tiles from `-reach` to `reach` about one.
fn about(centre: IVec2, reach: i32) -> impl Iterator<Item = IVec2> {
    (-reach..=reach).flat_map(move |z| (-reach..=reach).map(move |x| centre.saturating_add(IVec2::new(x, z))))
}

impl Survey {
    /// `None` if the scene's shore is not streamed.
    pub fn of(scene: &Scene, ground: Option<&Ground>) -> Option<Self> {
        let (ground, surf) =
            (streamed_coast(scene, ground)?.clone(), Surf { mean_level: mean_level(scene), ..scene.surf });
        Some(Self { bounds: ground.bounds()?, ground, surf, known: HashMap::new() })
    }

    /// For samples this many metres apart.
    fn height(&self, point: DVec2, apart: f64) -> f64 {
        self.ground.barrier(point, self.surf.mean_level, DVec2::splat(0.5 * apart)).unwrap_or(f64::NEG_INFINITY)
    }

    fn contents(&mut self, index: IVec2) -> Contents {
        /// Along a tile's side. Two more all round cover the rim in which its neighbours' surf would fade.
        const SAMPLES: i32 = 16;
        let size = self.surf.tile_size();
        let middle = (index.as_dvec2() + 0.5) * size;
        if middle.clamp(self.bounds[0] - size, self.bounds[1] + size) != middle {
            return Contents { water: true, ..Default::default() };
        }
        if let Some(&known) = self.known.get(&index) {
            return known;
        }
        let (mut found, apart) = (Contents::default(), size / f64::from(SAMPLES));
        for sample in about(IVec2::ZERO, SAMPLES / 2 + 2) {
            let height = self.height(middle + sample.as_dvec2() * apart, apart) - self.surf.mean_level;
            found.water |= height < FREEBOARD;
            found.shallows |= height > -SOUNDING;
            found.land |= height > 0.0;
        }
        if self.known.len() == MOST_SURVEYED {
            self.known.clear();
        }
        self.known.insert(index, found);
        found
    }

    /// Whether it has water that is shallow, or that may be in the lee of land.
    fn matters(&mut self, index: IVec2) -> bool {
        let own = self.contents(index);
        own.water && (own.shallows || about(index, 1).any(|beside| self.contents(beside).land))
    }

    /// The nearest that matter, in that order.
    fn wanted(&mut self, Viewpoint { tile, reach }: Viewpoint) -> Vec<IVec2> {
        let distance = |index: &IVec2| (*index - tile).length_squared();
        let mut near: Vec<_> = about(tile, reach).filter(|index| distance(index) <= reach * reach).collect();
        near.sort_by_key(distance);
        let most = (WANTED_SHARE * f64::from(self.surf.tiles)).ceil() as usize;
        near.into_iter().filter(|&index| self.matters(index)).take(most).collect()
    }

    fn tile(&self, index: IVec2) -> Result<ShoreTile> {
        // Shelter is worked out on every other texel.
        ShoreTile::new(&self.surf, index, |point| self.height(point, 2.0 * f64::from(self.surf.spacing)))
    }

    /// Gives a sea, at once, every tile that bears on a rectangle. It drops the rest when they grow many.
    pub fn cover(&mut self, sea: &mut Sea, [min, max]: [DVec2; 2]) -> Result<()> {
        /// Of a tile: beyond the rim within which a missing neighbour shows.
        const MARGIN: f64 = 0.125;
        let size = self.surf.tile_size();
        let within =
            |corner: DVec2| self.surf.tile_at(corner.clamp(self.bounds[0] - 3.0 * size, self.bounds[1] + 3.0 * size));
        let (first, last) = (within(min - MARGIN * size), within(max + MARGIN * size));
        let indices = (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z)));
        let mut missing: Vec<_> = indices.filter(|&index| self.matters(index)).collect();
        if missing.len() > Sea::MOST_DRAWN_SHORE_TILES {
            let problem = format!("it takes {} tiles of shore; ask for less, or raise surf.spacing", missing.len());
            return Err(crate::Error::misuse("area", problem));
        }
        if sea.shore_tiles().count() + missing.len() > Sea::MOST_DRAWN_SHORE_TILES {
            sea.stream_shore(&self.surf)?;
        }
        missing.retain(|&index| sea.shore_tiles().all(|tile| tile.index() != index));
        let tiles: Result<Vec<_>> = missing.into_par_iter().map(|index| self.tile(index)).collect();
        tiles?.into_iter().try_for_each(|tile| sea.add_shore_tile(tile, AT_ONCE))
    }
}

/// All that the choice of tiles depends on.
#[derive(Clone, Copy, PartialEq)]
struct Viewpoint {
    tile: IVec2,
    /// In tiles.
    reach: i32,
}

/// What a worker hands back.
struct Delivery {
    survey: Survey,
    wanted: Vec<IVec2>,
    tiles: Vec<ShoreTile>,
    /// Where it was made for, if no tile is still missing.
    completes: Option<Viewpoint>,
}

/// Keeps a sea's shore round the eye.
pub struct ShoreStream {
    surf: Surf,
    /// With the worker, while there is one.
    survey: Option<Survey>,
    worker: Option<JoinHandle<Result<Delivery>>>,
    complete_for: Option<Viewpoint>,
    time: Option<f64>,
}

impl ShoreStream {
    /// For the sea that [`sea_of`](super::coast::sea_of) gives. `None` if its shore is not streamed.
    pub fn of(scene: &Scene, ground: Option<&Ground>) -> Option<Self> {
        let survey = Survey::of(scene, ground)?;
        Some(Self { surf: survey.surf, survey: Some(survey), worker: None, complete_for: None, time: None })
    }

    /// Whether tiles are being made.
    pub fn is_busy(&self) -> bool {
        self.worker.is_some()
    }

    /// Call it before each frame. If it `waits` for its worker, the shore depends only on the eyes and times so far.
    pub fn follow(&mut self, sea: &mut Sea, eye: DVec3, time: f64, waits: bool) -> Result<()> {
        let step = self.time.replace(time).map(|last| time - last);
        if step.is_some_and(|step| step < 0.0) {
            // Fades that were over would be under way again.
            let tiles: Vec<_> = sea.shore_tiles().cloned().collect();
            sea.stream_shore(&self.surf)?;
            tiles.into_iter().try_for_each(|tile| sea.add_shore_tile(tile, AT_ONCE))?;
        }
        // No fade would run with the clock stopped, and none is needed after a jump.
        let from = if step.is_some_and(|step| step > 0.0 && step < Sea::SHORE_FADE) { time } else { AT_ONCE };
        let range = (RANGE[0] + (eye.y - self.surf.mean_level).abs()).min(RANGE[1]);
        // With fine tiles the GPU's room runs out long before the range does.
        let reach = ((range / self.surf.tile_size()) as i32).min(MOST_SURVEYED.isqrt() as i32 / 2 - 2);
        let viewpoint = Viewpoint { tile: self.surf.tile_at(eye.xz()), reach };

        self.take_delivery(sea, from, waits)?;
        if let Some(survey) = self.survey.take_if(|_| self.complete_for != Some(viewpoint)) {
            let had = sea.shore_tiles().map(ShoreTile::index).collect();
            self.worker = Some(thread::spawn(move || deliver(survey, viewpoint, &had, waits)));
        }
        if waits { self.take_delivery(sea, from, true) } else { Ok(()) }
    }

    fn take_delivery(&mut self, sea: &mut Sea, from: f64, waits: bool) -> Result<()> {
        let Some(worker) = self.worker.take_if(|worker| waits || worker.is_finished()) else { return Ok(()) };
        let Delivery { survey, wanted, tiles, completes } =
            worker.join().unwrap_or_else(|panic| resume_unwind(panic))?;
        (self.survey, self.complete_for) = (Some(survey), completes);
        let unwanted: Vec<_> =
            sea.shore_tiles().map(ShoreTile::index).filter(|index| !wanted.contains(index)).collect();
        unwanted.into_iter().try_for_each(|index| sea.drop_shore_tile(index, from))?;
        tiles.into_iter().try_for_each(|tile| sea.add_shore_tile(tile, from))
    }
}

/// Makes the tiles that are wanted and not yet had: all of them on every core if it is awaited, or else the nearest few.
fn deliver(mut survey: Survey, viewpoint: Viewpoint, had: &HashSet<IVec2>, is_awaited: bool) -> Result<Delivery> {
    let wanted = survey.wanted(viewpoint);
    let missing: Vec<_> = wanted.iter().copied().filter(|index| !had.contains(index)).collect();
    let tiles: Vec<_> = if is_awaited {
        missing.par_iter().map(|&index| survey.tile(index)).collect::<Result<_>>()?
    } else {
        missing.iter().take(BATCH).map(|&index| survey.tile(index)).collect::<Result<_>>()?
    };
    Ok(Delivery { completes: (tiles.len() == missing.len()).then_some(viewpoint), survey, wanted, tiles })
}
