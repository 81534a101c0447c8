//! All that water can meet in a scene, its land and its meshes, as heights.

mod bvh;
mod solids;

use std::sync::Arc;

use glam::{DVec2, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use self::solids::Solids;
use super::land::{Detail, Grid, Land, grid::ABYSS, height};
use crate::{assets::Mesh, sea::DepthMap};

/// A depth map reaches this many metres above the water, and this many below.
pub(super) const FREEBOARD: f64 = 5.0;
pub(super) const SOUNDING: f64 = 40.0;
/// The floor of the abyss is not drawn, so land is no ground below this height.
const LOWEST_LAND: f32 = 1.0 - ABYSS;
/// The water round a mesh that its lee and its surf need: this share of its size, and at least this many metres.
const LEE_SHARE: f32 = 0.5;
const LEAST_LEE: f32 = 40.0;
/// The widest texel, in metres, that puts foam round a mesh.
const COARSEST_FOAM: f64 = 8.0;

/// A scene's ground. A clone is cheap, and any number of threads may ask it at once.
///
/// What is ground depends on the water's level: a roof, a bridge or an overhang with water under it is none.
#[derive(Clone, Default)]
pub struct Ground {
    land: Option<(Arc<Grid>, Option<Detail>)>,
    /// Where further copies of the land stand.
    islands: Arc<[Vec2]>,
    solids: Vec<Arc<Solids>>,
    /// Too small for a shore, but not for shallow water.
    boulders: Option<Arc<Solids>>,
}

impl Ground {
    /// That of the land alone.
    pub fn new(land: Option<&Land>) -> Self {
        Self { land: land.map(|land| (Arc::new(land.ground.clone()), land.detail.clone())), ..Self::default() }
    }

    /// With copies of its land at these places too. It refuses, by its index, one that overlaps another.
    pub fn with_islands(self, islands: Arc<[Vec2]>) -> Result<Self, usize> {
        let width = self.land.as_ref().map_or(0.0, |(grid, _)| 2.0 * grid.reach);
        let overlaps = |&index: &usize| {
            islands[..index]
                .iter()
                .chain([&Vec2::ZERO])
                .any(|other| (islands[index] - *other).abs().max_element() < width)
        };
        (0..islands.len()).find(overlaps).map_or(Ok(()), Err)?;
        Ok(Self { islands, ..self })
    }

    /// Where the land stands: at the origin, and then at each further island.
    pub fn land_places(&self) -> impl Iterator<Item = Vec2> {
        self.land.iter().flat_map(|_| std::iter::once(Vec2::ZERO).chain(self.islands.iter().copied()))
    }

    /// Half the side of the square that each copy of the land fills.
    fn land_reach(&self) -> f32 {
        self.land.as_ref().map_or(0.0, |(grid, _)| grid.reach)
    }

    /// Adds meshes, each with its place in the world. Those of one call may be parts of one solid.
    pub fn add<'a>(&mut self, meshes: impl IntoIterator<Item = (&'a Mesh, Mat4)>) {
        self.solids.extend(Solids::new(meshes).map(Arc::new));
    }

    /// What a map of this many texels a side can show foam round. In coarser ones a pile would foam as an island does,
    /// so the meshes are left to the scene's depth buffer.
    pub(super) fn for_foam(&self, side: u32) -> Self {
        let is_fine =
            self.bounds().is_some_and(|[min, max]| (max - min).max_element() < COARSEST_FOAM * f64::from(side));
        Self { solids: if is_fine { self.solids.clone() } else { Vec::new() }, ..self.clone() }
    }

    /// Adds stones that only [`Self::bed`] has.
    pub fn set_boulders(&mut self, boulders: &Mesh) {
        self.boulders = Solids::new([(boulders, Mat4::IDENTITY)]).map(Arc::new);
    }

    /// [`Self::height`] with the boulders.
    pub fn bed(&self, place: DVec2, level: f64) -> Option<f64> {
        let top = self.boulders.as_ref().and_then(|boulders| boulders.height(place.as_vec2(), f32::MAX, true));
        self.height(place, level).into_iter().chain(top.map(f64::from)).reduce(f64::max)
    }

    /// Whether any of it is a mesh.
    pub fn has_meshes(&self) -> bool {
        !self.solids.is_empty()
    }

    /// The least and greatest (x, z) of all the ground, with some water round it. `None` if there is no ground.
    pub fn bounds(&self) -> Option<[DVec2; 2]> {
        let land = self.land_places().map(|place| [place - self.land_reach(), place + self.land_reach()]);
        let solids = self.solids.iter().map(|solids| {
            let [min, max] = solids.bounds().map(|corner| corner.xz());
            let lee = (LEE_SHARE * (max - min).max_element()).max(LEAST_LEE);
            [min - lee, max + lee]
        });
        let all = land.chain(solids).reduce(|[min, max], [least, most]| [min.min(least), max.max(most)]);
        all.map(|corners| corners.map(|corner| corner.as_dvec2()))
    }

    /// The height of its lowest point, or infinity.
    pub fn lowest(&self) -> f64 {
        let land = self.land.iter().flat_map(|(grid, _)| &grid.values).map(|height| height.max(LOWEST_LAND));
        land.chain(self.solids.iter().map(|solids| solids.bounds()[0].y)).fold(f32::INFINITY, f32::min).into()
    }

    /// The height at (x, z) of the bed under water at `level`, or of the land that stands out of that water. `None`
    /// where the water is bottomless.
    pub fn height(&self, place: DVec2, level: f64) -> Option<f64> {
        let place = place.as_vec2();
        let on_land =
            self.land_places().map(|middle| place - middle).find(|it| it.abs().max_element() <= self.land_reach());
        let land = self.land.as_ref().zip(on_land).map(|((grid, detail), place)| height(grid, detail.as_ref(), place));
        let land = land.filter(|&it| it > LOWEST_LAND);
        let solids = self.solids.iter().filter_map(|solids| solids.height(place, level as f32, land.is_some()));
        solids.chain(land).reduce(f32::max).map(f64::from)
    }

    /// The same for samples that are twice `reach` apart. A wall that would slip between two of them raises the nearer.
    pub fn barrier(&self, place: DVec2, level: f64, reach: DVec2) -> Option<f64> {
        let height = self.height(place, level);
        let is_under = |height: Option<f64>| height.is_none_or(|height| height < level);
        let is_wet = |place: Vec2| is_under(self.height(place.as_dvec2(), level));
        let solids = self.solids.iter().filter(|_| is_under(height));
        let walls =
            solids.filter_map(|solids| solids.thin_wall(place.as_vec2(), level as f32, reach.as_vec2(), is_wet));
        walls.map(f64::from).chain(height).reduce(f64::max)
    }

    /// A mesh that floats on water at `level`, raised as far as it takes to keep its keel out of the bed.
    pub fn bear(&self, world_from_mesh: Mat4, (low, high): (Vec3, Vec3), level: f64) -> Mat4 {
        let keel = world_from_mesh.transform_point3(low.midpoint(high).with_y(low.y));
        let lift = self.height(keel.xz().as_dvec2(), level).map_or(0.0, |bed| (bed as f32 - keel.y).max(0.0));
        Mat4::from_translation(lift * Vec3::Y) * world_from_mesh
    }

    /// Any rectangle of it, from 5 m above water at `level` to 40 m below. A wall that is thinner than a texel still
    /// parts the water on its two sides. The time goes with the number of texels, and hardly with the ground's size.
    pub fn depth_map(&self, size: UVec2, [min, max]: [DVec2; 2], level: f64) -> DepthMap {
        let (high, low) = (level + FREEBOARD, level - SOUNDING);
        let mut map = DepthMap { size, min, max, high, low, values: Vec::new() };
        let value = |height: f64| ((high - height) / (high - low)).clamp(0.0, 1.0) as f32;
        // Shelter is worked out on every other texel.
        let reach = (max - min) / size.as_dvec2();
        let texels = (0..size.element_product()).into_par_iter().map(|at| UVec2::new(at % size.x, at / size.x));
        map.values = texels.map(|texel| self.barrier(map.centre(texel), level, reach).map_or(1.0, value)).collect();
        map
    }
}
