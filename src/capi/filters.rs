//! One frame of the 2D effects, and those of them that cover a whole picture.

use std::{ffi::c_char, mem::MaybeUninit};

use ash::vk;
use glam::Vec4;

use super::{
    TwAtlas, TwGpu, TwImage, TwKeptSprites, TwPass, TwResult, TwSettings, TwSprings, TwSprite,
    arguments::{array, given, not_among, text, versioned},
    handle::{OnGpu, create},
    images::read_pass,
    settings::read,
    status::guard,
};
use crate::{
    Error, Result,
    effects::flat::{
        Canvas, ShimmerDraw, ShimmerFilter, ShimmerInputs, Sprite, SpriteEffects, WaveLineFilter, WobbleFilter,
    },
};

/// The rectangle of a 2D world that fills the viewport or the target. Its y points up.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwCanvas {
    /// Pixels across and down.
    pub pixels: [u32; 2],
    /// The bottom left, in canvas units.
    pub corner: [f32; 2],
    /// Canvas units across and up. Zero means as much of the middle of 1920 by 1080 as fills the pixels unstretched.
    pub size: [f32; 2],
}

impl TwCanvas {
    pub(super) fn canvas(self) -> Canvas {
        let Self { pixels, corner, size } = self;
        let pixels = pixels.into();
        if size == [0.0; 2] { Canvas::new(pixels) } else { Canvas { corner: corner.into(), size: size.into(), pixels } }
    }
}

/// All that the 2D effects are drawn from. Each reads only the fields that concern it, so one frame can serve them all.
#[repr(C)]
pub struct TwFlatFrame<'a> {
    /// sizeof(TwFlatFrame).
    pub struct_size: usize,
    /// When.
    pub time: f64,
    /// For all but the wobble's filter.
    pub canvas: TwCanvas,
    /// The sprites' pictures.
    pub atlas: Option<&'a TwAtlas>,
    /// Sprites that may differ from frame to frame. The wave line's filter and height take one: the water.
    pub sprites: *const TwSprite,
    /// How many there are.
    pub sprite_count: usize,
    /// Sprites to draw instead of those.
    pub kept: Option<&'a TwKeptSprites>,
    /// "spot_light" settings, for lit sprites.
    pub light: Option<&'a TwSettings>,
    /// "wobble" settings.
    pub wobble: Option<&'a TwSettings>,
    /// "wave_line" settings.
    pub wave_line: Option<&'a TwSettings>,
    /// Optional: splashes to add to the wave line. Advance them first.
    pub springs: Option<&'a TwSprings>,
    /// "shimmer" settings.
    pub shimmer: Option<&'a TwSettings>,
    /// For the shimmer, a tiling picture whose red is read, such as the "shimmer" TwTexture. It gets no barrier.
    pub noise: TwImage,
    /// What a filter samples. Without it, the shimmer's filter adds to an RGBA16F `target` in place.
    pub source: TwImage,
    /// The storage image that a filter fills.
    pub target: TwImage,
    /// Optional: four numbers that the wobble's filter multiplies the channels by.
    pub tint: *const f32,
}

impl TwFlatFrame<'_> {
    pub(super) fn with_effects(&self, body: impl FnOnce(&SpriteEffects<'_>) -> Result<()>) -> Result<()> {
        body(&SpriteEffects {
            atlas: given("atlas", self.atlas)?.atlas(),
            canvas: self.canvas.canvas(),
            time: self.time,
            wobble: *read(self.wobble)?,
            light: *read(self.light)?,
            wave_line: Some(&*read(self.wave_line)?),
            splash: self.springs.map(|springs| &springs.0),
        })
    }

    fn with_shimmer(&self, body: impl FnOnce(&ShimmerInputs<'_>) -> Result<()>) -> Result<()> {
        let (noise, canvas) = (self.noise.host(), self.canvas.canvas());
        body(&ShimmerInputs { shimmer: &*read(self.shimmer)?, noise, canvas, time: self.time })
    }

    pub(super) unsafe fn water(&self) -> Result<Sprite> {
        match array("sprites", self.sprites, self.sprite_count)? {
            [water] => Ok(water.packed()),
            others => Err(Error::misuse("sprites", format!("the wave line takes one, not {}", others.len()))),
        }
    }
}

/// One dispatch that reads a whole picture and writes another.
pub struct TwFilter(OnGpu<Filter>);

enum Filter {
    Shimmer(Box<ShimmerFilter>),
    Wobble(Box<WobbleFilter>),
    WaveLine(Box<WaveLineFilter>),
}

/// Compiles a filter. "shimmer" adds sunlight on water seen from above. "wobble" makes a picture look submerged.
/// "wave_line" lays water seen from the side over a picture, which it reflects and refracts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_filter_create(
    gpu: Option<&TwGpu>,
    name: *const c_char,
    filter: Option<&mut MaybeUninit<*mut TwFilter>>,
) -> TwResult {
    create(filter, || {
        OnGpu::new(gpu, |gpu| match text("name", name)? {
            "shimmer" => Ok(Filter::Shimmer(ShimmerFilter::new(gpu)?.into())),
            "wobble" => Ok(Filter::Wobble(WobbleFilter::new(gpu)?.into())),
            "wave_line" => Ok(Filter::WaveLine(WaveLineFilter::new(gpu)?.into())),
            other => Err(not_among("name", other, &["shimmer", "wobble", "wave_line"])),
        })
        .map(TwFilter)
    })
}

/// Fills the frame's `target` with its `source` and the effect.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_filter_record(
    filter: Option<&mut TwFilter>,
    commands: vk::CommandBuffer,
    frame: *const TwFlatFrame<'_>,
) -> TwResult {
    guard(|| {
        let (filter, mut recorder) = given("filter", filter)?.0.record(commands)?;
        let frame = versioned("frame", frame)?;
        let (recorder, source, target) = (&mut recorder, &frame.source.host(), &frame.target.host());
        match filter {
            Filter::Shimmer(filter) => frame.with_shimmer(|inputs| match frame.source.optional() {
                Some(_) => filter.record(recorder, inputs, source, target),
                None => filter.record_in_place(recorder, inputs, target),
            }),
            Filter::Wobble(filter) => {
                let tint = frame.tint.cast::<[f32; 4]>().as_ref().map_or(Vec4::ONE, |&tint| tint.into());
                filter.record(recorder, &*read(frame.wobble)?, frame.time, tint, source, target)
            }
            Filter::WaveLine(filter) => {
                frame.with_effects(|effects| filter.record(recorder, effects, &frame.water()?, source, target))
            }
        }
    })
}

/// Adds the shimmer with one blended draw instead of a filter. Alpha is left as it is.
pub struct TwShimmer(OnGpu<ShimmerDraw>);

/// Compiles the shaders for a pass.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shimmer_create(
    gpu: Option<&TwGpu>,
    pass: *const TwPass,
    shimmer: Option<&mut MaybeUninit<*mut TwShimmer>>,
) -> TwResult {
    create(shimmer, || OnGpu::new(gpu, |gpu| ShimmerDraw::new(gpu, &read_pass(pass)?)).map(TwShimmer))
}

/// Covers the viewport and scissor that you have set, inside your pass.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shimmer_draw(
    shimmer: Option<&mut TwShimmer>,
    commands: vk::CommandBuffer,
    frame: *const TwFlatFrame<'_>,
) -> TwResult {
    guard(|| {
        let (shimmer, mut recorder) = given("shimmer", shimmer)?.0.record(commands)?;
        versioned("frame", frame)?.with_shimmer(|inputs| shimmer.draw(&mut recorder, inputs))
    })
}
