//! The clipmap: nested grids of the surface's displacement about the eye, which rays are marched through.

use glam::{DVec2, Mat4, UVec2, UVec3, UVec4, Vec2, Vec3Swizzles, Vec4};

use super::{
    bindings::{Frame, SurfaceMaps},
    bodies::BodyBindings,
    compiler::Kernels,
    fan::{FanData, TILE},
    features::{self, SURFACE_KERNELS},
    lod::{LEVELS, Lod},
    phases::Step,
    setup::Setup,
};
use crate::{
    Result, bindings,
    effects::view::ViewData,
    glsl::glsl_constants,
    gpu::{Gpu, HostImage, Image, ImageDesc, ImageKind, Recorder, Sampled, Sampler, Storage, StorageImage, Uniform},
    program, shader_struct,
};

glsl_constants! { "water/lips.glsl":
    LIP_LAYER: u32 = LIP_LAYER;
    LIP_TEXEL: f32 = LIP_TEXEL;
}
const _: () = assert!(LIP_LAYER == LEVELS);

shader_struct! {
    /// See `shaders/water/clipmap.glsl`.
    pub(super) struct ClipmapData {
        fan: FanData,
        snap: Vec2,
        finest_texel: f32,
        side: f32,
        image_texel: f32,
        last_level: f32,
        rings_a_metre: f32,
        uv_a_metre: f32,
        middle_uv: f32,
        step_growth: f32,
        most_steps: f32,
        close_enough: f32,
    }
}

program! {
    const CLIPMAP = ["water/clipmap.comp"];
    struct ClipmapBindings {
        0 => water: Frame,
        1 => surface_maps: SurfaceMaps,
        4 => borders: Storage<UVec4>,
        16 => clipmap: Uniform<ClipmapData>,
        17 => levels: StorageImage,
        18 => tiles: Storage<u32>,
    }
}

bindings! {
    /// `shaders/water/find.glsl`: what finding the water in a pixel takes.
    pub(super) struct SearchBindings {
        0 => water: Frame,
        6 => scene_depth: Sampled,
        16 => clipmap: Uniform<ClipmapData>,
        17 => levels: Sampled,
        ..bodies: BodyBindings,
    }
}

pub(super) struct ClipmapPass(Kernels<ClipmapBindings>);

impl ClipmapPass {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Kernels::of(gpu, &CLIPMAP, SURFACE_KERNELS).map(Self)
    }
}

/// The image only grows, so views of any resolution share it.
#[derive(Default)]
pub(super) struct Clipmap {
    levels: Option<Image>,
    tiles: Vec<u32>,
}

impl Clipmap {
    /// The step that fills it for a view, and the bindings that then search it.
    pub fn prepare(
        &mut self,
        recorder: &mut Recorder<'_>,
        pass: &ClipmapPass,
        setup: &Setup<'_>,
        water: Frame,
        bodies: BodyBindings,
        scene_depth: HostImage,
    ) -> Result<(Step, SearchBindings)> {
        let desc = ImageDesc::computed("clipmap", UVec2::splat(Lod::most_side(setup.settings.grid_side())));
        let image = Image::grown(
            &mut self.levels,
            recorder.gpu(),
            ImageDesc { kind: ImageKind::Array(LIP_LAYER + 1), ..desc },
        )?;
        self.tiles.clear();
        // Room for any view, so that a turning camera never allocates.
        self.tiles.reserve(((LIP_LAYER + 1) * (image.size() / TILE).element_product()) as usize);
        if setup.frame.has_surface() {
            match setup.lod.fan {
                Some(fan) => self.tiles.extend(fan.tiles().map(|(tile, layer)| packed(tile, layer))),
                None => list_tiles(&setup.lod, &setup.view.data, Level::rings(&setup.lod), &mut self.tiles),
            }
            if setup.has(features::SHORE) && !setup.has(features::SHALLOW_WATER) {
                let lips = Level { layer: LIP_LAYER, side: image.size().x, texel: LIP_TEXEL, has_hole: false };
                list_tiles(&setup.lod, &setup.view.data, [lips].into_iter(), &mut self.tiles);
            }
        }
        let clipmap = recorder.uniform(&ClipmapData::new(setup, image.size().x as f32))?;
        let (surface_maps, tiles) = (setup.frame.surface().maps(), recorder.storage(&self.tiles)?);
        let bindings =
            ClipmapBindings { water, surface_maps, borders: bodies.borders, clipmap, levels: image.storage(0), tiles };
        let dispatch = pass.0.for_features(setup.data.features)?.prepare_groups(
            recorder,
            &bindings,
            UVec3::new(self.tiles.len() as u32, 1, 1),
        )?;
        let (scene_depth, levels) = (scene_depth.sampled(Sampler::NearestClamp), image.sampled(Sampler::LinearClamp));
        Ok((Step::filling(image, dispatch), SearchBindings { water, scene_depth, clipmap, levels, bodies }))
    }
}

impl ClipmapData {
    fn new(setup: &Setup<'_>, image_side: f32) -> Self {
        // For rings. A fan that is finer takes more steps, which grow more slowly and reach as far.
        const STEP_GROWTH: f32 = 0.2;
        const STEPS: [f32; 2] = [96.0, 512.0];
        const CLOSE_ENOUGH: f32 = 3e-4;
        const LEAST_STEPS: f32 = 16.0;
        let (lod, eye) = (&setup.lod, setup.view.eye.xz());
        let finer = lod.fan.map_or(1.0, |fan| fan.ring_side() / lod.side as f32);
        let most_steps = ((STEPS[0] * finer.powf(0.75)).min(STEPS[1]) * setup.budget.march_steps).max(LEAST_STEPS);
        let in_texels = (eye + lod.data.centre.as_dvec2()) / f64::from(lod.finest_spacing);
        Self {
            fan: lod.fan.map(|fan| fan.data()).unwrap_or_default(),
            snap: in_texels.rem_euclid(DVec2::splat(f64::from(1 << LEVELS))).as_vec2(),
            finest_texel: lod.finest_spacing,
            side: lod.side as f32,
            image_texel: image_side.recip(),
            last_level: lod.last_level as f32,
            rings_a_metre: 2.0 / lod.finest_radius(),
            uv_a_metre: 1.0 / (lod.finest_spacing * image_side),
            middle_uv: 0.5 * (lod.side + 1) as f32 / image_side,
            step_growth: STEP_GROWTH * finer * (STEPS[0] / most_steps).powi(2),
            most_steps,
            close_enough: CLOSE_ENOUGH / finer,
        }
    }
}

/// As `clipmap.comp` reads it.
fn packed(tile: UVec2, layer: u32) -> u32 {
    tile.x | tile.y << 8 | layer << 16
}

/// A square of texels about the LOD's centre.
struct Level {
    layer: u32,
    side: u32,
    texel: f32,
    /// Whether a finer level serves its middle.
    has_hole: bool,
}

impl Level {
    fn rings(&Lod { side, finest_spacing, last_level, .. }: &Lod) -> impl Iterator<Item = Self> {
        let ring = move |layer| Self { layer, side, texel: finest_spacing * (1 << layer) as f32, has_hole: layer > 0 };
        (0..=last_level).map(ring)
    }
}

/// Adds the levels' tiles that some ray of the view may read.
fn list_tiles(lod: &Lod, view: &ViewData, levels: impl Iterator<Item = Level>, tiles: &mut Vec<u32>) {
    // A ray reads texels up to two away, counting the snapping and the filter.
    const MARGIN: f32 = 2.5;
    let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } =
        Mat4::from_cols_array_2d(&view.side_planes().map(Vec4::into)).transpose();
    let at_centre = w + x * lod.data.centre.x + z * lod.data.centre.y;
    // A plane along x is given a slant too small to matter, so that it bounds every row somewhere.
    let x = Vec4::select(x.abs().cmplt(Vec4::splat(1e-9)), Vec4::splat(1e-9), x);
    let (across, is_left) = (x.recip(), x.cmpgt(Vec4::ZERO));
    for Level { layer, side, texel, has_hole } in levels {
        let (half, count) = (0.5 * side as f32, side / TILE);
        let [low, high] = lod.slab.over([-half, half].map(|texels| Vec2::splat(texels * texel)));
        let slack = at_centre + (y * low).max(y * high);
        // In texels from the centre.
        let hole = if has_hole { 0.5 * half - 1.0 - MARGIN } else { 0.0 };
        // One plane a lane. Each bounds a row's texels on one side, at `at_middle + a_row * z`.
        let (at_middle, a_row) = (-slack * across / texel, -z * across);
        let in_hole = |size: u32| ((half - hole) as u32 / size + 1)..((half + hole + 1.0).ceil() as u32 - 1) / size;
        let (hole_columns, hole_rows) = (in_hole(TILE.x), in_hole(TILE.y));
        for row in 0..count.y {
            let first = (row * TILE.y) as f32 - half;
            let edge = Vec4::select(
                z.cmpgt(Vec4::ZERO),
                Vec4::splat(first + (TILE.y - 1) as f32 + MARGIN),
                Vec4::splat(first - MARGIN),
            );
            let bounds = half + at_middle + a_row * edge;
            let from = Vec4::select(is_left, bounds, Vec4::MIN).max_element() - MARGIN;
            let to = Vec4::select(is_left, Vec4::MAX, bounds).min_element() + MARGIN;
            if from > to || to < 0.0 {
                continue;
            }
            // The casts round down, and stop at zero and at their largest value.
            let start = ((from + 1.0) / TILE.x as f32) as u32;
            let end = ((to / TILE.x as f32) as u32).min(count.x - 1) + 1;
            let has_hole = hole_rows.contains(&row) && !hole_columns.is_empty();
            let skipped = if has_hole { hole_columns.clone() } else { 0..0 };
            for columns in [start..end.min(skipped.start), start.max(skipped.end)..end] {
                tiles.extend(columns.map(|column| packed(UVec2::new(column, row), layer)));
            }
        }
    }
}
