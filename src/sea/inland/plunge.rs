//! What a river's waterfalls do to its flow map.

use glam::{IVec2, Vec2, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::{
    FlowMap, Waterfall,
    tiles::{TILE, places},
    waterfall::{BRINK_SLOPE, Survey, critical_discharge},
};

/// Foam drifts this many of a boil's radii.
const FOAM_REACH: f32 = 4.0;

impl FlowMap {
    /// Finds them, takes the water off the rock behind them, and makes their pools boil.
    pub(super) fn with_waterfalls(mut self) -> Self {
        const MOST: usize = 1024;
        let water = |point| self.at(point).map(|flow| (flow, critical_discharge(flow.velocity.length())));
        let steep = self.steep_places().map(|place| self.min + place.as_dvec2() * self.spacing);
        let mut falls = Vec::new();
        Survey { spacing: self.spacing, water }.find(steep, MOST, &mut falls);
        falls.iter().for_each(|fall| self.plunge(fall));
        Self { waterfalls: falls, ..self }
    }

    /// The wet samples that stand well over one beside them.
    fn steep_places(&self) -> impl Iterator<Item = IVec2> {
        let step = (0.5 * BRINK_SLOPE * self.spacing) as f32;
        self.tiles.list.iter().flat_map(move |&tile| {
            let near = self.tiles.round(tile);
            places(near.corner, (near.corner + (TILE - 1)).min(self.tiles.last)).filter(move |&place| {
                let height = |place| near.index(place).map_or(f32::MAX, |index| self.samples[index].x);
                let is_lower = |side| height(place + side) < height(place) - step;
                [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter().any(is_lower)
            })
        })
    }

    fn plunge(&mut self, fall: &Waterfall) {
        /// In metres. The river still shows this far under the lip, where the sheet is yet to turn white, and this far
        /// over the pool.
        const UNDER_THE_LIP: f32 = 1.0;
        const OVER_THE_POOL: f32 = 0.25;
        /// The rock behind a fall is no drier than this, so it is drawn wet.
        const DRYNESS: f32 = 0.4;
        /// Makes a height over the pool a rough distance from its edge.
        const METRES_A_HEIGHT: f32 = 8.0;
        let shown = UNDER_THE_LIP.min(0.3 * fall.height());
        let lip = (fall.start.y - self.heights[0]) as f32;
        let (pool, landing, radius) = (lip - fall.height(), fall.speed * fall.duration, fall.boil_radius());
        // A river runs on under its banks for a quarter of its width.
        let banks = 1.0 + 0.5 * fall.width;
        let reach = f64::from(landing + 0.5 * fall.width + banks + FOAM_REACH * radius);
        let [from, to] = [-reach, reach].map(|side| (fall.position(0.5, 0.0).xz() + side - self.min) / self.spacing);
        let [from, to] = [from, to].map(|place| place.as_ivec2().clamp(IVec2::ZERO, self.tiles.last));
        for place in places(from, to) {
            let Some(index) = self.tiles.index(place) else { continue };
            let (at, sample) = (fall.locate(self.min + place.as_dvec2() * self.spacing), &mut self.samples[index]);
            let from_foot = at - Vec2::new(landing, at.y.clamp(0.0, fall.width));
            if (-banks..landing).contains(&at.x) && from_foot.y.abs() < banks {
                let on_the_face = (lip - shown - sample.x).min(METRES_A_HEIGHT * (sample.x - pool - OVER_THE_POOL));
                self.dryness[index] = self.dryness[index].max(on_the_face.min(DRYNESS));
                // Its foam gives way to the sheet's, so that it ends unseen.
                if sample.x > pool + 2.0 * OVER_THE_POOL {
                    sample.w *= ((sample.x - lip) / shown + 1.0).clamp(0.0, 1.0).powi(2);
                }
            }
            if (sample.x - pool).abs() < 2.0 * OVER_THE_POOL {
                *sample = boiled(*sample, fall.heading.rotate(from_foot) / radius, radius);
            }
        }
    }
}

/// A sample that lies at `offset` from where a fall lands, in radii of its boil. The air that the fall drives down
/// comes up in a white mound, and the water spreads from there.
fn boiled(sample: Vec4, offset: Vec2, radius: f32) -> Vec4 {
    /// The mound's height for each metre of radius, and the water's speed for each root of that.
    const MOUND: f32 = 0.04;
    const SPREADING: f32 = 1.1;
    const DRIFTING_FOAM: f32 = 0.5;
    let distance = offset.length();
    let (boil, around) = ((-distance * distance).exp(), (1.0 - distance / FOAM_REACH).max(0.0).powi(2));
    let velocity = sample.yz() * (1.0 - boil) + SPREADING * radius.sqrt() * around * offset / distance.max(0.5);
    let foam = sample.w.max((boil + DRIFTING_FOAM * around).min(1.0));
    Vec4::new(sample.x + MOUND * radius * boil, velocity.x, velocity.y, foam)
}
