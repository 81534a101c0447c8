//! Sprites and their atlases.

use std::mem::MaybeUninit;

use ash::vk;

use super::{
    TwFlatFrame, TwGpu, TwImage, TwPass, TwResult,
    arguments::{area, array, given, refill, versioned},
    handle::{OnGpu, create},
    images::read_pass,
    status::guard,
};
use crate::{
    Error, Result,
    effects::flat::{Atlas, KeptSprites, PackedAtlas, Region, Sprite, SpriteDraw, SpritePicture, Style},
    gpu::HostImage,
};

/// One picture on the canvas.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwSprite {
    /// Its middle, in canvas units.
    pub centre: [f32; 2],
    /// Its width and height. A negative one mirrors it.
    pub size: [f32; 2],
    /// Multiplies it: a linear colour and a straight alpha. Four ones leave it as it is.
    pub tint: [f32; 4],
    /// Anticlockwise, in radians.
    pub rotation: f32,
    /// Its share of the frame's wobble, from 0 to 1.
    pub wobble: f32,
    /// In radians; sets its wobble apart from its neighbours'.
    pub wobble_phase: f32,
    /// Its index in the atlas.
    pub picture: u16,
    /// It is in front of lower layers. Within a layer, later sprites are in front.
    pub layer: u8,
    /// The frame's light falls on it.
    pub lit: bool,
    /// Its top edge is the frame's wave line.
    pub wave_line: bool,
    /// Its corners snap to whole pixels.
    pub snap: bool,
    /// Its picture is read upside down.
    pub flip_v: bool,
    /// It adds to what is behind it, and hides nothing.
    pub additive: bool,
}

impl TwSprite {
    pub(super) fn packed(&self) -> Sprite {
        let when = |chosen, style| if chosen { style } else { Style::PLAIN };
        let style = when(self.lit, Style::LIT)
            | when(self.wave_line, Style::WAVE_LINE)
            | when(self.snap, Style::SNAP)
            | when(self.flip_v, Style::FLIP_V)
            | when(self.additive, Style::ADDITIVE);
        Sprite::new(self.picture, self.centre.into(), self.size.into())
            .with_tint(self.tint.into())
            .with_rotation(self.rotation)
            .with_wobble(self.wobble, self.wobble_phase)
            .with_layer(self.layer)
            .with_style(style)
    }
}

/// The pictures of one draw.
pub struct TwAtlas(Pictures);

enum Pictures {
    Packed(Box<PackedAtlas>),
    Borrowed(Box<(HostImage, Option<HostImage>, Vec<Region>)>),
}

impl TwAtlas {
    pub(super) fn atlas(&self) -> Atlas<'_> {
        match &self.0 {
            Pictures::Packed(packed) => packed.atlas(),
            Pictures::Borrowed(lent) => Atlas { colours: lent.0, details: lent.1, regions: &lent.2 },
        }
    }
}

/// A picture as a file holds it: four bytes a texel, top row first.
#[repr(C)]
pub struct TwPicture {
    /// Texels across and down.
    pub size: [u32; 2],
    /// sRGB colour with straight alpha.
    pub colours: *const u8,
    /// Optional: a normal map with green up, and a second alpha.
    pub details: *const u8,
}

/// Packs pictures into one image with mips, and records its upload. They keep their indices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_atlas_pack(
    gpu: Option<&TwGpu>,
    commands: vk::CommandBuffer,
    pictures: *const TwPicture,
    count: usize,
    atlas: Option<&mut MaybeUninit<*mut TwAtlas>>,
) -> TwResult {
    create(atlas, || {
        let picture = |&TwPicture { size, colours, details }| {
            let details = (!details.is_null()).then(|| array("details", details.cast(), area(size))).transpose()?;
            Ok(SpritePicture { size: size.into(), colours: array("colours", colours.cast(), area(size))?, details })
        };
        let pictures = array("pictures", pictures, count)?.iter().map(picture).collect::<Result<Vec<_>>>()?;
        let packed = OnGpu::recorded(gpu, commands, |recorder| PackedAtlas::new(recorder, &pictures))?;
        Ok(TwAtlas(Pictures::Packed(Box::new(packed.effect))))
    })
}

/// Makes an atlas of your own images, which outlive it. They get no barrier, so they are ready to be read and exit as
/// they enter. `colours` is premultiplied; `details` is NULL, or normal maps of the same size. Each region is four
/// numbers: the x and y of its top left texel, its width and its height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_atlas_borrow(
    colours: Option<&TwImage>,
    details: Option<&TwImage>,
    regions: *const u32,
    region_count: usize,
    atlas: Option<&mut MaybeUninit<*mut TwAtlas>>,
) -> TwResult {
    create(atlas, || {
        let region = |&[corner, size]: &[[u32; 2]; 2]| Region::new(corner.into(), size.into());
        let regions = array("regions", regions.cast(), region_count)?.iter().map(region).collect();
        let lent = (given("colours", colours)?.host(), details.map(TwImage::host), regions);
        Ok(TwAtlas(Pictures::Borrowed(Box::new(lent))))
    })
}

/// Sprites that stay on the GPU, sorted, so that drawing them costs the CPU nothing for each.
pub struct TwKeptSprites(KeptSprites);

/// Records their upload.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_kept_sprites_create(
    gpu: Option<&TwGpu>,
    commands: vk::CommandBuffer,
    sprites: *const TwSprite,
    count: usize,
    kept: Option<&mut MaybeUninit<*mut TwKeptSprites>>,
) -> TwResult {
    create(kept, || {
        let sprites: Vec<_> = array("sprites", sprites, count)?.iter().map(TwSprite::packed).collect();
        Ok(TwKeptSprites(OnGpu::recorded(gpu, commands, |recorder| KeptSprites::new(recorder, &sprites))?.effect))
    })
}

/// Draws any number of sprites with one instanced draw. It blends premultiplied, with no depth test.
pub struct TwSprites {
    draw: OnGpu<SpriteDraw>,
    packed: Vec<Sprite>,
}

/// Compiles the shaders for a pass.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sprites_create(
    gpu: Option<&TwGpu>,
    pass: *const TwPass,
    sprites: Option<&mut MaybeUninit<*mut TwSprites>>,
) -> TwResult {
    create(sprites, || {
        Ok(TwSprites { draw: OnGpu::new(gpu, |gpu| SpriteDraw::new(gpu, &read_pass(pass)?))?, packed: Vec::new() })
    })
}

/// Draws the frame's `sprites` or its `kept` ones, inside your pass and in the viewport and scissor that you have set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sprites_draw(
    sprites: Option<&mut TwSprites>,
    commands: vk::CommandBuffer,
    frame: *const TwFlatFrame<'_>,
) -> TwResult {
    guard(|| {
        let TwSprites { draw, packed } = given("sprites", sprites)?;
        let (draw, mut recorder) = draw.record(commands)?;
        let frame = versioned("frame", frame)?;
        refill(packed, array("sprites", frame.sprites, frame.sprite_count)?, TwSprite::packed);
        frame.with_effects(|effects| match frame.kept {
            None => draw.draw(&mut recorder, effects, packed),
            Some(kept) if packed.is_empty() => draw.draw_kept(&mut recorder, effects, &kept.0),
            Some(_) => Err(Error::misuse("frame", "give either sprites or kept ones")),
        })
    })
}
