//! Spray and bubbles that the water makes by itself: the blocks of its cells that a view needs.

use glam::{DVec2, IVec2, UVec3, UVec4, Vec2, Vec3, Vec3Swizzles};

use super::{
    super::{
        compiler::Kernels,
        features::{SUBMERSION, SURFACE_KERNELS},
        setup::Setup,
    },
    puffs::{PuffBindings, detail, wind},
};
use crate::{
    Result,
    effects::view::box_meets_frustum,
    glsl::glsl_constants,
    gpu::{Dispatch, Gpu, Recorder, Sampled, Storage, Uniform},
    program,
    sea::Conditions,
    shader_struct,
};

glsl_constants! { "water/spray_sea.comp":
    LIFE: f32 = LIFE;
    BLOCK_WIDTH: f32 = BLOCK_WIDTH;
    BLOCK_HEIGHT: f32 = BLOCK_HEIGHT;
    FADING_FROM: f32 = FADING_FROM;
}

/// In metres: the cells of the first ring, and how far the rings of spray and of bubbles reach at least.
const FINEST_CELL: f32 = 0.4;
const SPRAY_RANGE: f32 = 400.0;
const BUBBLE_RANGE: f32 = 50.0;

shader_struct! {
    /// `Block` in `shaders/water/spray_sea.comp`.
    pub(super) struct Block {
        corner: Vec2,
        cell_size: f32,
        outer: f32,
        first: IVec2,
        inner: f32,
        has_bubbles: u32,
    }
}

shader_struct! {
    struct WeatherData {
        tearing: f32,
        clock: f32,
        lives: f32,
        amount: f32,
        clearance: f32,
        crowded: f32,
    }
}

/// Crests start to blow off at Beaufort 6 or 7.
fn tearing(setup: &Setup<'_>) -> f32 {
    // In m/s.
    const TEARING_FROM: f32 = 12.0;
    const STORM: f32 = 22.0;
    let wind = if setup.frame.has_sea() { setup.frame.sea.conditions(setup.time).wind.length() } else { 0.0 };
    ((wind - TEARING_FROM) / (STORM - TEARING_FROM)).clamp(0.0, 2.0)
}

/// How far the eye is from the water, as the rings count it.
fn clearance(setup: &Setup<'_>) -> f32 {
    let [low, high] = setup.lod.slab.heights;
    match setup.view.orthographic || !setup.frame.has_sea() {
        true => setup.lod.data.clearance,
        false => low.midpoint(high).abs(),
    }
}

/// Adds the blocks that may show, from the nearest, up to `most`.
pub(super) fn list(setup: &Setup<'_>, most: usize, blocks: &mut Vec<Block>) {
    // In metres and m/s. Less surf throws nothing, and less wind makes no whitecaps.
    const LOWEST_SURF: f32 = 0.3;
    const WHITECAP_WIND: f32 = 6.0;
    // How far a puff goes from its cell, in metres and in the wind's.
    const THROW: f32 = 3.0;
    const BLOWN: f32 = 0.85;
    let frame = &setup.frame;
    if setup.settings.spray == 0.0 || !frame.has_surface() {
        return;
    }
    let Conditions { wind: weather, height_deviation, .. } = frame.sea.conditions(setup.time);
    let surf = frame.sea.shore().filter(|_| frame.has_sea()).map_or(0.0, |shore| shore.wave_height(height_deviation));
    let breaks = surf > LOWEST_SURF || frame.shallow_water.is_some();
    if setup.has(SUBMERSION) && (breaks || weather.length() > WHITECAP_WIND || frame.ripples.is_some()) {
        add_rings(setup, Reach { range: BUBBLE_RANGE, throw: 0.0, drift: Vec2::ZERO }, true, most / 3, blocks);
    }
    if breaks || tearing(setup) > 0.0 {
        let drift = BLOWN * LIFE * wind(setup);
        add_rings(setup, Reach { range: SPRAY_RANGE, throw: THROW * (1.0 + surf), drift }, false, most, blocks);
    }
}

/// How far the rings go, and how far a puff may get from its cell: any way, and with the wind.
struct Reach {
    range: f32,
    throw: f32,
    drift: Vec2,
}

fn add_rings(setup: &Setup<'_>, reach: Reach, has_bubbles: bool, most: usize, blocks: &mut Vec<Block>) {
    // A ring's radius in its cells, unless those would be under so many pixels wide.
    const CELLS: f32 = 40.0;
    const LEAST_PIXELS: f32 = 8.0;
    const FEWEST_CELLS: f32 = 8.0;
    let (view, clearance, [low, high]) = (&setup.view.data, clearance(setup), setup.lod.slab.heights);
    let pixels = (view.pixel_width.x / clearance.max(1e-3) + view.pixel_width.y).recip();
    let cells = (CELLS * detail(setup)).min(pixels / LEAST_PIXELS).max(FEWEST_CELLS);
    let (planes, eye, centre) = (view.side_planes(), setup.view.eye.xz(), setup.lod.data.centre);

    let (mut cell_size, mut inner) = (FINEST_CELL, 1e-6);
    while inner < reach.range {
        let (outer, size) = (cells * cell_size, cell_size * Vec2::new(BLOCK_WIDTH, BLOCK_HEIGHT));
        let on_the_level = |distance: f32| (distance * distance - clearance * clearance).max(0.0).sqrt();
        let (radius, hole) = (on_the_level(outer), on_the_level(FADING_FROM * inner));
        let half_size = (0.5 * (size + reach.drift.abs())).extend(0.5 * (high - low)).xzy() + reach.throw + cell_size;
        let first = ((eye + (centre - radius).as_dvec2()) / size.as_dvec2()).floor();
        let start = (first * size.as_dvec2() - eye).as_vec2();
        let counts = if radius > 0.0 { ((centre + radius - start) / size).ceil().as_ivec2() } else { IVec2::ZERO };
        for place in (0..counts.y).flat_map(|row| (0..counts.x).map(move |column| IVec2::new(column, row))) {
            let corner = start + place.as_vec2() * size;
            let (middle, offset) = (corner + 0.5 * size, (corner + 0.5 * size - centre).abs());
            let in_ring = (offset - 0.5 * size).max(Vec2::ZERO).length_squared() < radius * radius
                && (offset + 0.5 * size).length_squared() > hole * hole;
            let blown = middle + 0.5 * reach.drift;
            if in_ring
                && blocks.len() < most
                && box_meets_frustum(&planes, Vec3::new(blown.x, low.midpoint(high), blown.y), half_size)
            {
                let cell = (first + place.as_dvec2()) * DVec2::new(BLOCK_WIDTH.into(), BLOCK_HEIGHT.into());
                // They wrap as the shader's integers do.
                let first = cell.to_array().map(|cell| cell as i64 as i32).into();
                blocks.push(Block { corner, cell_size, outer, first, inner, has_bubbles: has_bubbles.into() });
            }
        }
        (cell_size, inner) = (2.0 * cell_size, outer);
    }
}

program! {
    const SEA = ["water/spray_sea.comp"];
    struct SeaBindings {
        2 => foam_texture: Sampled,
        4 => borders: Storage<UVec4>,
        17 => blocks: Storage<Block>,
        18 => weather: Uniform<WeatherData>,
        ..puffs: PuffBindings,
    }
}

pub(super) struct SeaPass(Kernels<SeaBindings>);

impl SeaPass {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Kernels::of(gpu, &SEA, SURFACE_KERNELS).map(Self)
    }

    pub fn prepare(
        &self,
        recorder: &mut Recorder<'_>,
        setup: &Setup<'_>,
        (puffs, borders, foam_texture): (PuffBindings, Storage<UVec4>, Sampled),
        blocks: &[Block],
    ) -> Result<Dispatch> {
        // Puffs whose radius is over this share of the screen's height are thinned out.
        const CROWDED: f32 = 0.06;
        let (clock, lives) = setup.frame.sea.state().looping().clock(setup.time, LIFE.into());
        let weather = recorder.uniform(&WeatherData {
            tearing: tearing(setup),
            clock,
            lives,
            amount: setup.settings.spray,
            clearance: clearance(setup),
            crowded: CROWDED * detail(setup),
        })?;
        let groups = UVec3::new(blocks.len() as u32, 1, 1);
        let bindings = SeaBindings { foam_texture, borders, blocks: recorder.storage(blocks)?, weather, puffs };
        self.0.for_features(setup.data.features)?.prepare_groups(recorder, &bindings, groups)
    }
}
