use glam::{IVec2, Vec2, Vec3};
use rayon::prelude::*;

/// Numbers on a square grid that is centred on the world's origin. The outermost samples lie on its edge.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// Samples along each side; at least 2.
    pub side: usize,
    /// Metres from the centre to each edge.
    pub reach: f32,
    /// Row by row from −Z, each from −X.
    pub values: Vec<f32>,
}

/// `value` at each sample of a grid, in the order of [`Grid::values`].
pub(super) fn tabulate<T: Send>(side: usize, reach: f32, value: impl Fn(Vec2) -> T + Sync) -> Vec<T> {
    (0..side * side).into_par_iter().map(|index| value(place(side, reach, index))).collect()
}

fn place(side: usize, reach: f32, index: usize) -> Vec2 {
    Vec2::new((index % side) as f32, (index / side) as f32) * (2.0 * reach / (side - 1) as f32) - reach
}

impl Grid {
    /// `value` at each sample's (x, z).
    pub fn from_fn(side: usize, reach: f32, value: impl Fn(Vec2) -> f32 + Sync) -> Self {
        Self { side, reach, values: tabulate(side, reach, value) }
    }

    /// Metres between samples.
    pub fn spacing(&self) -> f32 {
        2.0 * self.reach / (self.side - 1) as f32
    }

    /// A sample's x, value and z.
    pub fn point(&self, index: usize) -> Vec3 {
        let place = place(self.side, self.reach, index);
        Vec3::new(place.x, self.values[index], place.y)
    }

    /// The value at (x, z), interpolated. The edge's values go on for ever.
    pub fn at(&self, place: Vec2) -> f32 {
        let last = self.side - 1;
        let along = |metres: f32| {
            let samples = ((metres + self.reach) / self.spacing()).clamp(0.0, last as f32);
            let first = (samples as usize).min(last - 1);
            (first, samples - first as f32)
        };
        let ((x, across), (z, down)) = (along(place.x), along(place.y));
        let row = |first: usize| self.values[first] + (self.values[first + 1] - self.values[first]) * across;
        row(z * self.side + x) * (1.0 - down) + row((z + 1) * self.side + x) * down
    }

    /// The rise a metre along x and z.
    pub fn slope(&self, place: Vec2) -> Vec2 {
        let step = self.spacing();
        let rise = |axis: Vec2| self.at(place + axis * step) - self.at(place - axis * step);
        Vec2::new(rise(Vec2::X), rise(Vec2::Y)) / (2.0 * step)
    }

    /// After rounds of a 1-2-1 filter along each axis.
    pub(super) fn blurred(mut self, rounds: usize) -> Self {
        let side = self.side;
        for _ in 0..2 * rounds {
            // Each pass transposes, so that the next runs along the other axis.
            let smoothed = |index: usize| {
                let (row, x) = (&self.values[index % side * side..], index / side);
                0.25 * (row[x.saturating_sub(1)] + 2.0 * row[x] + row[(x + 1).min(side - 1)])
            };
            self.values = (0..side * side).map(smoothed).collect();
        }
        self
    }

    /// The value that `share` of the samples lie below.
    pub(super) fn quantile(&self, share: f32) -> f32 {
        let rank = (share * (self.values.len() - 1) as f32) as usize;
        *self.values.clone().select_nth_unstable_by(rank, f32::total_cmp).1
    }

    /// Metres to the nearest change of sign, positive where the values are.
    pub(super) fn signed_distance(&self) -> Self {
        let side = self.side as i32;
        let cell = |index: usize| IVec2::new(index as i32 % side, index as i32 / side);
        let count = self.values.len();
        // Each sample takes over the nearest sample of the other sign that a neighbour knows of.
        let mut nearest = vec![IVec2::splat(4 * side); count];
        let sweeps = || (0..count).map(|index| (index, 1)).chain((0..count).rev().map(|index| (index, -1)));
        for (index, direction) in sweeps().chain(sweeps()) {
            let here = cell(index);
            for (x, z) in [(-1, 0), (-1, -1), (0, -1), (1, -1)] {
                let beside = (here + direction * IVec2::new(x, z)).clamp(IVec2::ZERO, IVec2::splat(side - 1));
                let other = (beside.y * side + beside.x) as usize;
                let alike = (self.values[other] > 0.0) == (self.values[index] > 0.0);
                let offered = if alike { nearest[other] } else { beside };
                if offered.distance_squared(here) < nearest[index].distance_squared(here) {
                    nearest[index] = offered;
                }
            }
        }
        let distance = |index: usize| {
            let metres = ((nearest[index] - cell(index)).as_vec2().length() - 0.5) * self.spacing();
            if self.values[index] > 0.0 { metres } else { -metres }
        };
        Self { values: (0..count).map(distance).collect(), ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plane_is_interpolated_exactly() {
        let grid = Grid::from_fn(9, 20.0, |place| 2.0 * place.x - place.y).blurred(1);
        assert!((grid.at(Vec2::new(3.3, -7.1)) - 13.7).abs() < 1e-4);
        assert!(grid.slope(Vec2::new(1.0, 2.0)).abs_diff_eq(Vec2::new(2.0, -1.0), 1e-4));
    }

    #[test]
    fn the_distance_to_a_circle_is_right_within_a_sample() {
        let distance = Grid::from_fn(65, 64.0, |place| 900.0 - place.length_squared()).signed_distance();
        for point in (0..65 * 65).map(|index| distance.point(index)) {
            assert!((point.y - (30.0 - point.x.hypot(point.z))).abs() < distance.spacing(), "{point}");
        }
    }
}
