use std::collections::BTreeMap;

use glam::{DVec2, IVec2, UVec2, Vec2, Vec4};

use super::{
    flow::Flow,
    tiles::{TILE, TILE_SAMPLES, Tiles, places, tile_of},
    waterfall::Waterfall,
};
use crate::{Error, Result};

/// Samples are kept this far out over the land, in metres, for the banks that a river splashes.
const BANK: f64 = 1.0;

/// A river's surface, as a grid of [`Flow`]s. Only the tiles of it that are on or beside the water are kept.
#[derive(Clone, Debug, PartialEq)]
pub struct FlowMap {
    pub(crate) size: UVec2,
    pub(crate) min: DVec2,
    pub(crate) spacing: f64,
    /// The least and the greatest height.
    pub(crate) heights: [f64; 2],
    pub(crate) tiles: Tiles,
    /// Height over the least, velocity, and foam. A dry sample has those of the nearest wet one.
    pub(crate) samples: Vec<Vec4>,
    /// Metres to the water's edge; negative in the water.
    pub(crate) dryness: Vec<f32>,
    pub(super) waterfalls: Vec<Waterfall>,
}

impl FlowMap {
    /// The most samples that one may keep. With their index, they fill the 128 MiB that Vulkan promises a buffer.
    pub const MOST_SAMPLES: u64 = 7_000_000;

    /// From samples `spacing` metres apart, the first at `min`, in rows from least z. `None` is dry
    /// land. Let the water run on a little way under its banks, so that they draw its edge.
    pub fn new(size: UVec2, min: DVec2, spacing: f64, flows: &[Option<Flow>]) -> Result<Self> {
        if size.min_element() < 2 || size.max_element() > 1 << 21 {
            return Err(Error::misuse("flow map", format!("it is {size} samples, but a side must have 2 to 2²¹")));
        }
        if flows.len() as u64 != u64::from(size.x) * u64::from(size.y) {
            return Err(Error::misuse("flow map", "its samples do not fill its size"));
        }
        let flow = |place: IVec2| flows[place.y as usize * size.x as usize + place.x as usize];
        let wet = places(IVec2::ZERO, size.as_ivec2() - 1).filter(|&place| flow(place).is_some());
        Self::flooded(size, min, spacing, wet, flow)
    }

    /// Asks `flow` only for the tiles that hold `sources`, and for those that the water spreads to from there.
    pub(super) fn flooded(
        size: UVec2,
        min: DVec2,
        spacing: f64,
        sources: impl Iterator<Item = IVec2>,
        flow: impl Fn(IVec2) -> Option<Flow>,
    ) -> Result<Self> {
        let refuse = |problem| Err(Error::misuse("flow map", problem));
        if !min.is_finite() || !(1e-3..=1e4).contains(&spacing) {
            return refuse("min must be finite, and the spacing from 0.001 to 10,000 m");
        }
        let (last, margin) = (size.as_ivec2() - 1, ((BANK / spacing) as i32 + 2).min(TILE));
        let (mut found, mut pending) = (BTreeMap::new(), Vec::new());
        for source in sources {
            pending.push(tile_of(source));
            while let Some(tile) = pending.pop() {
                if found.contains_key(&(tile.y, tile.x)) {
                    continue;
                }
                Self::check_count(((found.len() + 1) * TILE_SAMPLES) as f64)?;
                let all = || places(tile * TILE, tile * TILE + (TILE - 1));
                let flows: Vec<_> = all().map(|place| place.cmple(last).all().then(|| flow(place))?).collect();
                let wet = all().zip(&flows).filter_map(|(place, flow)| flow.map(|_| [place; 2]));
                if let Some([low, high]) = wet.reduce(|[low, high], [place, _]| [low.min(place), high.max(place)]) {
                    pending
                        .extend(places(tile_of((low - margin).max(IVec2::ZERO)), tile_of((high + margin).min(last))));
                }
                found.insert((tile.y, tile.x), flows);
            }
        }

        let flows = || found.values().flatten();
        let wet = || flows().flatten();
        if !wet().all(|flow| flow.height.abs() <= 1e7 && flow.velocity.length() <= 100.0) {
            return refuse("a sample is NaN, or has a height beyond 1e7 m or a speed over 100 m/s");
        } else if !wet().all(|flow| (0.0..=1.0).contains(&flow.foam)) {
            return refuse("a sample's foam is outside 0 to 1");
        } else if wet().next().is_none() {
            return refuse("it holds no water");
        }
        let heights =
            wet().fold([f64::MAX, f64::MIN], |[low, high], flow| [low.min(flow.height), high.max(flow.height)]);
        let packed = |flow: Flow| Vec4::from(((flow.height - heights[0]) as f32, flow.velocity.extend(flow.foam)));
        let samples = flows().map(|flow| flow.map_or(Vec4::ZERO, packed)).collect();
        let far = (f64::from(size.element_sum()) * spacing) as f32;
        let dryness = flows().map(|flow| if flow.is_some() { -far } else { far }).collect();
        let tiles = Tiles { list: found.keys().map(|&(z, x)| IVec2::new(x, z)).collect(), last };
        Ok(Self { size, min, spacing, heights, tiles, samples, dryness, waterfalls: Vec::new() }
            .spread()
            .with_waterfalls())
    }

    pub(super) fn check_count(samples: f64) -> Result<()> {
        if samples > Self::MOST_SAMPLES as f64 {
            let problem = format!("its water takes over {} samples; give it a wider spacing", Self::MOST_SAMPLES);
            return Err(Error::misuse("flow map", problem));
        }
        Ok(())
    }

    /// A chamfer distance transform, which also carries the water's values out over the land.
    fn spread(mut self) -> Self {
        let mut tiles: Vec<_> = self.tiles.list.iter().map(|&tile| self.tiles.round(tile)).collect();
        for direction in [1, -1] {
            let steps = [IVec2::NEG_X, IVec2::NEG_ONE, IVec2::NEG_Y, IVec2::new(1, -1)]
                .map(|step| (direction * step, step.as_vec2().length() * self.spacing as f32));
            let ordered = |count: i32| if direction > 0 { count } else { TILE - 1 - count };
            // Each row of samples is swept whole, through all the tiles that it crosses.
            for row in tiles.chunk_by(|one, next| one.corner.y == next.corner.y) {
                for (z, tile) in (0..TILE).flat_map(|z| row.iter().map(move |tile| (z, tile))) {
                    let row = (0..TILE).map(|x| tile.corner + IVec2::new(ordered(x), ordered(z)));
                    for place in row.filter(|place| place.cmplt(self.size.as_ivec2()).all()) {
                        let here = tile.index(place).expect("a tile holds its own samples");
                        for (step, apart) in steps {
                            let Some(other) = tile.index(place + step) else { continue };
                            let (own, beside) = (self.dryness[here], self.dryness[other]);
                            let alike = (own > 0.0) == (beside > 0.0);
                            let offered = if alike { beside.abs() + apart } else { 0.5 * apart };
                            if offered < own.abs() {
                                self.dryness[here] = offered.copysign(own);
                                self.samples[here] = self.samples[if own > 0.0 { other } else { here }];
                            }
                        }
                    }
                }
            }
            tiles.reverse();
        }
        self
    }

    /// A tile of the grid's last samples alone has none.
    pub(crate) fn tiles_with_cells(&self) -> impl Iterator<Item = IVec2> {
        self.tiles.list.iter().copied().filter(|tile| (tile * TILE).cmplt(self.tiles.last).all())
    }

    /// How many samples it keeps. Each takes 20 bytes, and about as much again on the GPU.
    pub fn sample_count(&self) -> usize {
        self.samples.len()
    }

    /// Where its water leaves its bed. They are drawn with it, and it has no water on the rock behind them.
    pub fn waterfalls(&self) -> &[Waterfall] {
        &self.waterfalls
    }

    /// No water within `reach` of a point, along x and z, is higher.
    pub(crate) fn highest_near(&self, point: DVec2, reach: f64) -> f64 {
        /// In samples. Any further, and it is not worth looking.
        const FURTHEST: f64 = 4.0;
        if reach > FURTHEST * self.spacing {
            return self.heights[1];
        }
        let [from, to] = [-reach, reach + self.spacing].map(|side| (point + side - self.min) / self.spacing);
        let [from, to] = [from, to].map(|place| place.as_ivec2().clamp(IVec2::ZERO, self.tiles.last));
        let heights = places(from, to).filter_map(|place| self.tiles.index(place)).map(|index| self.samples[index].x);
        self.heights[0] + f64::from(heights.fold(f32::MIN, f32::max))
    }

    /// The least and the greatest x and z.
    pub fn bounds(&self) -> [DVec2; 2] {
        [self.min, self.min + (self.size - 1).as_dvec2() * self.spacing]
    }

    /// The water at (x, z), interpolated, if there is any.
    pub fn at(&self, point: DVec2) -> Option<Flow> {
        let [min, max] = self.bounds();
        if !(point.cmpge(min) & point.cmple(max)).all() {
            return None;
        }
        let (mut sum, mut dryness) = (Vec4::ZERO, 0.0);
        for (place, weight) in bilinear((point - min) / self.spacing) {
            let index = self.tiles.index(place)?;
            sum += weight * self.samples[index];
            dryness += weight * self.dryness[index];
        }
        let height = self.heights[0] + f64::from(sum.x);
        (dryness <= 0.0).then_some(Flow { height, velocity: Vec2::new(sum.y, sum.z), foam: sum.w.min(1.0) })
    }
}

/// The four samples about a place, and their weights.
pub(crate) fn bilinear(place: DVec2) -> [(IVec2, f32); 4] {
    let (first, blend) = (place.floor().as_ivec2(), (place - place.floor()).as_vec2());
    [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
        .map(|corner| (first + corner, (1.0 - (corner.as_vec2() - blend).abs()).element_product()))
}
