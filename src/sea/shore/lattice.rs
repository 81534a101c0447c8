use glam::{DVec2, IVec2, UVec2};

use crate::sea::DepthMap;

/// The texels of a shore's maps, row by row from least z.
pub(super) struct Lattice {
    pub(super) size: UVec2,
    pub(super) spacing: DVec2,
    min: DVec2,
}

impl Lattice {
    /// As fine as the map, up to `most` texels a side.
    pub(super) fn over(map: &DepthMap, most: u32) -> Self {
        let shrink = (f64::from(most) / f64::from(map.size.max_element())).min(1.0);
        let size = (map.size.as_dvec2() * shrink).round().as_uvec2().max(UVec2::splat(2));
        Self { size, spacing: (map.max - map.min) / size.as_dvec2(), min: map.min }
    }

    pub(super) fn count(&self) -> usize {
        self.size.element_product() as usize
    }

    pub(super) fn texel(&self, index: usize) -> IVec2 {
        UVec2::new(index as u32 % self.size.x, index as u32 / self.size.x).as_ivec2()
    }

    /// `None` outside the lattice.
    pub(super) fn index(&self, texel: IVec2) -> Option<usize> {
        let texel = texel.as_uvec2();
        texel.cmplt(self.size).all().then(|| (texel.y * self.size.x + texel.x) as usize)
    }

    pub(super) fn centre(&self, index: usize) -> DVec2 {
        self.min + (self.texel(index).as_dvec2() + 0.5) * self.spacing
    }

    pub(super) fn tabulate<T>(&self, value: impl Fn(DVec2) -> T) -> Vec<T> {
        (0..self.count()).map(|index| value(self.centre(index))).collect()
    }
}
