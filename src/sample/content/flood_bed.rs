//! The ground that a scene's shallow water runs over.

use glam::{DVec2, DVec3, Mat4, UVec2, Vec3Swizzles};
use rayon::prelude::*;

use super::{ground::Ground, props::dam::Wall};
use crate::{effects::shallow_water::ShallowSettings, scene::Scene, sea::DepthMap};

/// Where a sea has no ground under it, its bed is this many metres down. With no sea it is at y = 0.
const OPEN_DEPTH: f64 = 10.0;
/// The most metres of water that the solver allows for.
const DEEPEST: f64 = 200.0;

/// With a texel for each of the solver's cells.
pub(crate) struct FloodBed {
    pub map: DepthMap,
    pub settings: ShallowSettings,
    /// Each with how many of its blocks the map has.
    dams: Vec<(Wall, usize)>,
    /// The map's values without them.
    bare: Vec<f32>,
}

/// The height of the bed where a scene has no ground.
pub(crate) fn open_floor(scene: &Scene) -> f64 {
    scene.sea_level().map_or(0.0, |sea| sea - OPEN_DEPTH)
}

impl FloodBed {
    /// `None` if the scene has no shallow water.
    pub fn of(scene: &Scene, ground: Option<&Ground>) -> Option<Self> {
        let plan = Some(&scene.shallow_water).filter(|plan| plan.is_present())?;
        let [min, max] = plan.corners();
        let cell = (max - min).max_element() / f64::from(plan.resolution);
        let size = ((max - min) / cell).round().as_uvec2().max(UVec2::ONE);
        let centre = |index: u32| min + (UVec2::new(index % size.x, index / size.x).as_dvec2() + 0.5) * cell;
        // A roof over all the water is no ground.
        let level = plan.fills.iter().map(|fill| fill.level).chain(scene.sea_level()).reduce(f64::max);
        let open = open_floor(scene);
        let bed = |index| ground.and_then(|ground| ground.bed(centre(index), level.unwrap_or(f64::MAX)));
        let heights: Vec<_> = (0..size.element_product()).into_par_iter().map(|at| bed(at).unwrap_or(open)).collect();

        let depths = (0..).zip(&heights).filter_map(|(index, height)| {
            let (point, mut fills) = (centre(index), plan.fills.iter());
            let fill = fills.rfind(|fill| point.clamp(fill.corners()[0], fill.corners()[1]) == point);
            Some(fill.map(|fill| fill.level).or(scene.sea_level())? - height)
        });
        let deepest = depths.fold(plan.deepest.into(), f64::max).min(DEEPEST) as f32;
        let settings = ShallowSettings { deepest, ..plan.settings() };
        // A map's lowest value stands for no ground.
        let low = heights.iter().copied().fold(f64::MAX, f64::min) - 0.1;
        let high = heights.iter().copied().chain(plan.dams.iter().map(|dam| dam.crest)).fold(f64::MIN, f64::max);
        let values: Vec<_> = heights.iter().map(|height| ((high - height) / (high - low)) as f32).collect();
        let dams: Vec<_> = Wall::all(scene, ground, open).into_iter().map(|wall| (wall, 0)).collect();
        let bare = if dams.is_empty() { Vec::new() } else { values.clone() };
        let map = DepthMap { size, min, max: min + size.as_dvec2() * cell, high, low, values };
        Some(Self { map, settings, dams, bare })
    }

    /// Gives the map one more of the dams as it stands this long into a period, and returns what has changed. `None`
    /// once it has them all.
    pub fn next_change(&mut self, time: f64) -> Option<[DVec2; 2]> {
        let (wall, standing) = self.dams.iter_mut().find(|(wall, standing)| wall.count_standing(time) != *standing)?;
        *standing = wall.count_standing(time);
        let DepthMap { size, min, max, high, low, .. } = self.map;
        let cell = (max.x - min.x) / f64::from(size.x);
        let bounds = wall.bounds(cell);
        let [first, end] = bounds.map(|corner| ((corner - min) / cell).round().as_uvec2().min(size));
        for texel in (first.y..end.y).flat_map(|z| (first.x..end.x).map(move |x| UVec2::new(x, z))) {
            let (index, point) = ((texel.y * size.x + texel.x) as usize, self.map.centre(texel));
            let tops = self.dams.iter().filter_map(|(wall, _)| wall.top(point, time, cell));
            let values = tops.map(|top| ((high - top) / (high - low)).max(0.0) as f32);
            self.map.values[index] = values.fold(self.bare[index], f32::min);
        }
        Some(bounds)
    }

    /// Where the dams' blocks are, this long into a period.
    pub fn blocks(&self, time: f64) -> impl Iterator<Item = Mat4> {
        self.dams.iter().flat_map(move |(wall, _)| wall.poses(time))
    }

    pub fn holds(&self, point: DVec2) -> bool {
        point.clamp(self.map.min, self.map.max) == point
    }

    /// Where a ray first comes down to the ground within the domain, or to a sea over it. `direction` is a unit vector.
    pub fn raycast(&self, origin: DVec3, direction: DVec3, sea_level: Option<f64>) -> Option<DVec3> {
        const STEPS: u32 = 4096;
        let DepthMap { min, max, high, low, .. } = self.map;
        let (middle, diagonal) = (min.midpoint(max).extend(low.midpoint(high)).xzy(), (max - min).extend(high - low));
        let furthest = origin.distance(middle) + diagonal.length();
        let mut points = (0..STEPS).map(|step| origin + direction * furthest * f64::from(step) / f64::from(STEPS));
        let surface = |point| self.map.height(point).max(sea_level.unwrap_or(f64::MIN));
        points.find(|point| self.holds(point.xz()) && point.y <= surface(point.xz()))
    }
}
