//! Spray from whitecaps and surf: its settings for a view, and the image that it is summed in.

use ash::vk;
use glam::{IVec2, IVec4, UVec2, UVec3, Vec2, Vec3Swizzles, Vec4};

use crate::{
    Result,
    effects::view::ResolvedView,
    gpu::{Access, Image, ImageDesc, Recorder},
    sea::{Conditions, Sea},
    shader_struct,
};

/// Cells along a side of each of the two grids.
const CELLS: u32 = 128;
const CELL_SIZES: [f64; 2] = [1.25, 5.0];
/// As in `shaders/water/spray.glsl`.
const LIFE: f64 = 1.6;

shader_struct! {
    /// See `shaders/water/inputs.glsl`.
    pub(super) struct Spray {
        cells: [Vec4; 2],
        first_cells: IVec4,
        wind: Vec2,
        wind_share: f32,
        clock: f32,
        cover: f32,
        _padding: [u32; 3],
    }
}

impl Spray {
    pub(super) fn new(amount: f32, sea: &Sea, view: &ResolvedView, centre: Vec2, time: f64) -> Self {
        let firsts = CELL_SIZES.map(|size| ((view.eye.xz() + centre.as_dvec2()) / size).round() - f64::from(CELLS / 2));
        // They wrap as the shader's integers do.
        let [near, far] = firsts.map(|first| IVec2::from(first.to_array().map(|cell| cell as i64 as i32)));
        let cells = [0, 1].map(|ring| {
            let size = CELL_SIZES[ring];
            (firsts[ring] * size - view.eye.xz()).extend(size).extend(size * f64::from(CELLS / 2 - 1)).as_vec4()
        });
        let Conditions { wind, height_deviation, .. } = sea.conditions(time);
        let has_surf = sea.shore().is_some_and(|shore| shore.wave_height(height_deviation) > 0.3);
        Self {
            cells,
            first_cells: IVec4::from((near, far)),
            wind,
            wind_share: wind_share(wind),
            clock: (time / LIFE).rem_euclid(256.0) as f32,
            cover: if has_surf || wind_share(wind) > 0.0 { 0.5 * amount / puffs(view) as f32 } else { 0.0 },
            _padding: [0; 3],
        }
    }

    /// Whether the wind or the surf is strong enough to throw any.
    pub(super) fn flies(&self) -> bool {
        self.cover > 0.0
    }

    pub(super) fn threads(view: &ResolvedView) -> UVec3 {
        UVec3::new(CELLS, CELLS, 2 * puffs(view))
    }
}

/// Crests start to blow off at Beaufort 6 or 7.
fn wind_share(wind: Vec2) -> f32 {
    ((wind.length() - 12.0) / 10.0).clamp(0.0, 2.0)
}

/// The same spray is shared among more, fainter drops when there are more pixels to show them.
fn puffs(view: &ResolvedView) -> u32 {
    (view.data.size.y as u32 / 40).clamp(1, 48)
}

/// Makes `slot` an image of zeroes at least this large. The shading pass zeroes what it reads, so
/// that holds from one view to the next. It rests in [`Access::COMPUTE_READ_WRITE`].
pub(super) fn cover_image<'a>(
    slot: &'a mut Option<Image>,
    recorder: &mut Recorder<'_>,
    size: UVec2,
) -> Result<&'a Image> {
    let held = slot.as_ref().map_or(UVec2::ZERO, Image::size);
    let usage = vk::ImageUsageFlags::STORAGE | vk::ImageUsageFlags::TRANSFER_DST;
    let image =
        Image::sized(slot, recorder.gpu(), ImageDesc::new("spray", size.max(held), vk::Format::R32_UINT, usage))?;
    if image.size() != held {
        recorder.barrier([image.transition(Access::NONE, Access::TRANSFER_WRITE)]);
        recorder.clear(image);
        recorder.barrier([image.transition(Access::TRANSFER_WRITE, Access::COMPUTE_READ_WRITE)]);
    }
    Ok(image)
}
