//! Spray from whitecaps and surf: how much of each pixel it hides.

use ash::vk;
use glam::{IVec2, IVec4, UVec2, UVec3, UVec4, Vec2, Vec3Swizzles, Vec4};

use super::{
    bindings::{Frame, SurfaceMaps},
    compiler::Kernels,
    features::SURFACE_KERNELS,
    frame::WaterShow,
    setup::Setup,
};
use crate::{
    Result,
    glsl::glsl_constants,
    gpu::{Access, Dispatch, Gpu, Image, ImageDesc, Recorder, Sampled, Storage, StorageImage, Uniform},
    program,
    sea::Conditions,
    shader_struct,
};

glsl_constants! { "water/spray.comp":
    LIFE: f64 = LIFE;
}

/// Cells along a side of each of the two grids, and their sizes in metres.
const CELLS: u32 = 128;
const CELL_SIZES: [f64; 2] = [1.25, 5.0];
/// The use that the image rests in. It holds zeroes between views.
pub(super) const RESTING: Access = Access::COMPUTE_READ_WRITE;

shader_struct! {
    struct SprayData {
        cells: [Vec4; 2],
        first_cells: IVec4,
        wind: Vec2,
        wind_share: f32,
        clock: f32,
        lives: f32,
        cover: f32,
        _padding: Vec2,
    }
}

program! {
    const SINGLE_SAMPLED = ["water/spray.comp"];
    const MULTISAMPLED = ["water/spray.multisampled.comp"];
    struct SprayBindings {
        0 => water: Frame,
        1 => surface_maps: SurfaceMaps,
        4 => borders: Storage<UVec4>,
        6 => scene_depth: Sampled,
        12 => fog_volume: Sampled,
        15 => spray: StorageImage,
        16 => puffs: Uniform<SprayData>,
    }
}

/// The image in `slot`, made anew unless it covers a scene of this size.
pub(super) fn image<'a>(slot: &'a mut Option<Image>, recorder: &mut Recorder<'_>, scene: UVec2) -> Result<&'a Image> {
    let usage = vk::ImageUsageFlags::STORAGE | vk::ImageUsageFlags::TRANSFER_DST;
    let held = slot.as_ref().map(Image::size);
    let image = Image::grown(slot, recorder.gpu(), ImageDesc::new("spray", scene, vk::Format::R32_UINT, usage))?;
    if held != Some(image.size()) {
        clear(recorder, image, Access::NONE)?;
    }
    Ok(image)
}

pub(super) fn clear(recorder: &mut Recorder<'_>, image: &Image, last_use: Access) -> Result<()> {
    recorder.barrier([image.transition(last_use, Access::TRANSFER_WRITE)]);
    recorder.clear(image)?;
    recorder.barrier([image.transition(Access::TRANSFER_WRITE, RESTING)]);
    Ok(())
}

/// Whether a frame has any.
pub(super) fn flies(setup: &Setup<'_>) -> bool {
    const LOWEST_SURF: f32 = 0.3;
    let (sea, wanted) =
        (setup.frame.sea, setup.settings.spray * setup.budget.spray > 0.0 && setup.frame.show == WaterShow::Final);
    let Conditions { wind, height_deviation, .. } = sea.conditions(setup.time);
    let has_surf = sea.shore().is_some_and(|shore| shore.wave_height(height_deviation) > LOWEST_SURF);
    wanted && setup.frame.has_sea() && (has_surf || wind_share(wind) > 0.0)
}

/// Crests start to blow off at Beaufort 6 or 7.
fn wind_share(wind: Vec2) -> f32 {
    // In m/s.
    const TEARING_FROM: f32 = 12.0;
    const STORM: f32 = 22.0;
    ((wind.length() - TEARING_FROM) / (STORM - TEARING_FROM)).clamp(0.0, 2.0)
}

pub(super) struct SprayPass(Kernels<SprayBindings>);

impl SprayPass {
    pub fn new(gpu: &Gpu, multisampled: bool) -> Result<Self> {
        Kernels::of(gpu, if multisampled { &MULTISAMPLED } else { &SINGLE_SAMPLED }, SURFACE_KERNELS).map(Self)
    }

    pub fn prepare(
        &self,
        recorder: &mut Recorder<'_>,
        setup: &Setup<'_>,
        (water, borders): (Frame, Storage<UVec4>),
        [scene_depth, fog_volume]: [Sampled; 2],
        image: &Image,
    ) -> Result<Dispatch> {
        // The same spray is shared among more, fainter drops when there are more pixels to show them.
        const ROWS_A_PUFF: u32 = 40;
        const MOST_PUFFS: u32 = 48;
        const COVER: f32 = 0.5;
        let (sea, eye) = (setup.frame.sea, setup.view.eye.xz());
        let puffs_at_high = (setup.view.data.size.y as u32 / ROWS_A_PUFF).min(MOST_PUFFS);
        let puffs_a_cell = ((puffs_at_high as f32 * setup.budget.spray) as u32).max(1);
        let centre = eye + setup.lod.data.centre.as_dvec2();
        let firsts = CELL_SIZES.map(|size| (centre / size).round() - f64::from(CELLS / 2));
        // They wrap as the shader's integers do.
        let [near, far] = firsts.map(|first| IVec2::from(first.to_array().map(|cell| cell as i64 as i32)));
        let cells = [0, 1].map(|ring| {
            let size = CELL_SIZES[ring];
            (firsts[ring] * size - eye).extend(size).extend(size * f64::from(CELLS / 2 - 1)).as_vec4()
        });
        let (wind, (clock, lives)) = (sea.conditions(setup.time).wind, sea.state().looping().clock(setup.time, LIFE));
        let puffs = recorder.uniform(&SprayData {
            cells,
            first_cells: IVec4::from((near, far)),
            wind,
            wind_share: wind_share(wind),
            clock,
            lives,
            cover: COVER * setup.settings.spray / puffs_a_cell as f32,
            _padding: Vec2::ZERO,
        })?;
        let surface_maps = setup.frame.surface().maps();
        let bindings =
            SprayBindings { water, surface_maps, borders, scene_depth, fog_volume, spray: image.storage(0), puffs };
        self.0.for_features(setup.data.features)?.prepare(
            recorder,
            &bindings,
            UVec3::new(CELLS, CELLS, CELL_SIZES.len() as u32 * puffs_a_cell),
        )
    }
}
