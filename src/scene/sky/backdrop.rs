use std::f32::consts::TAU;

use glam::{UVec2, Vec2, Vec3, Vec4};

use crate::effects::environment::Panorama;

/// How a backdrop's rows are shared out. `shaders/scene/sky.glsl` undoes it.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    /// The share of them that is above the horizon.
    pub(super) horizon: f32,
    /// How much they crowd towards the horizon; 0 is evenly.
    pub(super) crowding: f32,
}

impl Rows {
    /// As in a [`Panorama`].
    pub(super) const EVEN: Self = Self { horizon: 0.5, crowding: 0.0 };

    /// From the way down the backdrop to the way down a [`Panorama`].
    pub(super) fn panorama_v(self, v: f32) -> f32 {
        let height = (self.horizon - v) / if v < self.horizon { self.horizon } else { 1.0 - self.horizon };
        0.5 - 0.5 * height / (1.0 + self.crowding * (1.0 - height.abs()))
    }
}

/// The sky as the camera sees it.
pub(super) struct Backdrop {
    pub(super) size: UVec2,
    pub(super) rows: Rows,
    /// Radiance, and how much of a disc drawn behind it would show.
    pub(super) texels: Vec<Vec4>,
}

impl Backdrop {
    /// A picture that shows its own sun.
    pub(super) fn of_picture(picture: &Panorama) -> Self {
        let texels = picture.texels.iter().map(|texel| texel.extend(0.0)).collect();
        Self { size: picture.size, rows: Rows::EVEN, texels }
    }

    /// The same light in even rows, at most `width` across.
    pub(super) fn panorama(&self, width: u32) -> Panorama {
        let narrow = Panorama { size: self.size, texels: self.texels.iter().map(|texel| texel.truncate()).collect() }
            .shrunk(UVec2::new(width, self.size.y));
        let width = narrow.size.x;
        let places: Vec<_> =
            (0..self.size.y).map(|row| self.rows.panorama_v((row as f32 + 0.5) / self.size.y as f32)).collect();
        let size = UVec2::new(width, width / 2);
        let row = |row: u32| {
            let [first, end] =
                [row, row + 1].map(|edge| places.partition_point(|&v| v * (size.y as f32) < edge as f32));
            // Where the backdrop's rows are the sparser, the next one stands in.
            let first = first.min(places.len() - 1);
            let sources = first..end.max(first + 1);
            let texels = &narrow.texels;
            (0..width as usize).map(move |column| {
                sources.clone().map(|row| texels[row * width as usize + column]).sum::<Vec3>() / sources.len() as f32
            })
        };
        Panorama { size, texels: (0..size.y).flat_map(row).collect() }
    }

    /// The direction of a texel's centre.
    pub(super) fn direction(size: UVec2, rows: Rows, texel: UVec2) -> Vec3 {
        let uv = (texel.as_vec2() + 0.5) / size.as_vec2();
        Panorama::direction(Vec2::new(uv.x, rows.panorama_v(uv.y)))
    }
}

/// Turns a picture towards greater azimuths by the whole texels nearest to `angle`, and returns the angle turned.
pub(super) fn turn<T>(texels: &mut [T], width: u32, angle: f32) -> f32 {
    let columns = (angle / TAU * width as f32).round().rem_euclid(width as f32);
    texels.chunks_mut(width as usize).for_each(|row| row.rotate_right(columns as usize));
    columns / width as f32 * TAU
}
