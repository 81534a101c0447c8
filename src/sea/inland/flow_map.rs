use glam::{DVec2, IVec2, UVec2, Vec2, Vec4};

use crate::{Error, Result};

/// The surface of a lake or a river at one point, without its ripples.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flow {
    /// In the world, in metres.
    pub height: f64,
    /// Along x and z, in m/s.
    pub velocity: Vec2,
    /// From 0 for clear water to 1 for white.
    pub foam: f32,
}

/// A river's surface, as a grid of [`Flow`]s.
#[derive(Clone, Debug, PartialEq)]
pub struct FlowMap {
    pub(crate) size: UVec2,
    pub(crate) min: DVec2,
    pub(crate) spacing: f64,
    /// The least and the greatest height.
    pub(crate) heights: [f64; 2],
    /// Height over the least, velocity, and foam. A dry sample has those of the nearest wet one.
    pub(crate) samples: Vec<Vec4>,
    /// Metres to the water's edge; negative in the water.
    pub(crate) dryness: Vec<f32>,
}

impl FlowMap {
    /// The most samples that one may have.
    pub const MOST_SAMPLES: u64 = 1 << 22;

    /// From samples `spacing` metres apart, the first at `min`, in rows from least z. `None` is dry
    /// land. Let the water run on a little way under its banks, so that they draw its edge.
    pub fn new(size: UVec2, min: DVec2, spacing: f64, flows: &[Option<Flow>]) -> Result<Self> {
        let count = Self::count(size)?;
        let wet = || flows.iter().flatten();
        let problem = if flows.len() != count {
            "its samples do not fill its size"
        } else if !min.is_finite() || !(1e-3..=1e4).contains(&spacing) {
            "min must be finite, and the spacing from 0.001 to 10,000 m"
        } else if !wet().all(|flow| flow.height.abs() <= 1e7 && flow.velocity.length() <= 100.0) {
            "a sample is NaN, or has a height beyond 1e7 m or a speed over 100 m/s"
        } else if !wet().all(|flow| (0.0..=1.0).contains(&flow.foam)) {
            "a sample's foam is outside 0 to 1"
        } else if wet().next().is_none() {
            "it holds no water"
        } else {
            let heights =
                wet().fold([f64::MAX, f64::MIN], |[low, high], flow| [low.min(flow.height), high.max(flow.height)]);
            let packed = |flow: Flow| Vec4::from(((flow.height - heights[0]) as f32, flow.velocity.extend(flow.foam)));
            let samples = flows.iter().map(|flow| flow.map_or(Vec4::ZERO, packed)).collect();
            let far = (f64::from(size.element_sum()) * spacing) as f32;
            let dryness = flows.iter().map(|flow| if flow.is_some() { -far } else { far }).collect();
            return Ok(Self { size, min, spacing, heights, samples, dryness }.spread());
        };
        Err(Error::misuse("flow map", problem))
    }

    pub(super) fn count(size: UVec2) -> Result<usize> {
        let count = u64::from(size.x) * u64::from(size.y);
        if size.min_element() < 2 || count > Self::MOST_SAMPLES {
            let problem = format!("it is {size} samples, but must be from 2×2 to {} in all", Self::MOST_SAMPLES);
            return Err(Error::misuse("flow map", problem));
        }
        Ok(count as usize)
    }

    /// A chamfer distance transform, which also carries the water's values out over the land.
    fn spread(mut self) -> Self {
        let (size, count, spacing) = (self.size.as_ivec2(), self.samples.len() as i32, self.spacing as f32);
        for (index, direction) in (0..count).map(|index| (index, 1)).chain((0..count).rev().map(|index| (index, -1))) {
            let (place, here) = (IVec2::new(index % size.x, index / size.x), index as usize);
            for step in [IVec2::NEG_X, IVec2::NEG_ONE, IVec2::NEG_Y, IVec2::new(1, -1)] {
                let other = self.index(place + direction * step);
                let (own, beside, apart) = (self.dryness[here], self.dryness[other], step.as_vec2().length() * spacing);
                let offered = if (own > 0.0) == (beside > 0.0) { beside.abs() + apart } else { 0.5 * apart };
                if offered < own.abs() {
                    self.dryness[here] = offered.copysign(own);
                    self.samples[here] = self.samples[if own > 0.0 { other } else { here }];
                }
            }
        }
        self
    }

    /// Of the nearest sample.
    pub(crate) fn index(&self, place: IVec2) -> usize {
        let place = place.clamp(IVec2::ZERO, self.size.as_ivec2() - 1).as_uvec2();
        (place.y * self.size.x + place.x) as usize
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
            sum += weight * self.samples[self.index(place)];
            dryness += weight * self.dryness[self.index(place)];
        }
        let height = self.heights[0] + f64::from(sum.x);
        (dryness <= 0.0).then_some(Flow { height, velocity: Vec2::new(sum.y, sum.z), foam: sum.w.min(1.0) })
    }
}

/// The four samples about a place, and their weights.
pub(super) fn bilinear(place: DVec2) -> [(IVec2, f32); 4] {
    let (first, blend) = (place.floor().as_ivec2(), (place - place.floor()).as_vec2());
    [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
        .map(|corner| (first + corner, (1.0 - (corner.as_vec2() - blend).abs()).element_product()))
}
