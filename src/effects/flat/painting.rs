//! What the sprite draw and the wave line's filter both give their shaders.

use glam::{IVec2, Vec3};

use super::{
    Atlas, Canvas, CanvasData, Region, Splash, SpotLight, SpotLightData, Sprite, Style, WaveLine, WaveLineData, Wobble,
    WobbleData,
};
use crate::{
    Error, Result,
    gpu::{Recorder, Sampled, Storage, Uniform},
    shader_struct,
};

/// All that the sprites of one draw share.
#[derive(Clone, Copy, Debug)]
pub struct SpriteEffects<'a> {
    /// Their pictures.
    pub atlas: Atlas<'a>,
    /// What the viewport shows.
    pub canvas: Canvas,
    /// Seconds.
    pub time: f64,
    /// For sprites [that wobble](Sprite::with_wobble).
    pub wobble: Wobble,
    /// For [`Style::LIT`].
    pub light: SpotLight,
    /// For [`Style::WAVE_LINE`].
    pub wave_line: Option<&'a WaveLine>,
    /// Added to the wave line.
    pub splash: Option<&'a Splash>,
}

shader_struct! {
    pub(super) struct Painting {
        canvas: CanvasData,
        light: SpotLightData,
        wobble: WobbleData,
        line: WaveLineData,
        atlas_size: IVec2,
        has_details: u32,
        line_style: u32,
        splash_columns: u32,
        _padding: Vec3,
    }
}

/// The bindings of `shaders/flat/painting.glsl`.
pub(super) struct Paints {
    pub(super) painting: Uniform<Painting>,
    pub(super) regions: Storage<Region>,
    pub(super) splash: Storage<f32>,
    pub(super) colours: Sampled,
    pub(super) details: Sampled,
}

/// What some sprites ask of their [`SpriteEffects`].
#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    last_picture: u16,
    styles: Style,
}

impl Needs {
    #[inline]
    pub(super) fn and(self, sprite: &Sprite) -> Self {
        Self { last_picture: self.last_picture.max(sprite.picture()), styles: self.styles | sprite.style() }
    }

    pub(super) fn wave_line(self) -> bool {
        self.styles.contains(Style::WAVE_LINE)
    }
}

impl<'a> SpriteEffects<'a> {
    /// With the default wobble and light, and no wave line.
    pub fn new(atlas: Atlas<'a>, canvas: Canvas, time: f64) -> Self {
        Self {
            atlas,
            canvas,
            time,
            wobble: Wobble::default(),
            light: SpotLight::default(),
            wave_line: None,
            splash: None,
        }
    }

    pub(super) fn bind(&self, recorder: &mut Recorder<'_>, needs: Needs) -> Result<Paints> {
        let Self { atlas, time, wave_line, .. } = *self;
        if usize::from(needs.last_picture) >= atlas.regions.len() {
            let problem =
                format!("one shows picture {}, but the atlas has {}", needs.last_picture, atlas.regions.len());
            return Err(Error::misuse("sprites", problem));
        }
        if needs.wave_line() && wave_line.is_none() {
            return Err(Error::misuse("sprites", "one has a wave line, but the effects have none"));
        }
        if wave_line.is_some_and(|line| line.second_alpha) && atlas.details.is_none() {
            return Err(Error::misuse("second_alpha", "the atlas has no second image to take alpha from"));
        }
        let [colours, details] = atlas.bind(recorder.gpu())?;
        let splash = self.splash.map_or(&[][..], Splash::depths);
        let painting = Painting {
            canvas: self.canvas.data()?,
            light: self.light.data()?,
            wobble: self.wobble.data(time)?,
            line: wave_line.map(|line| line.data(time)).transpose()?.unwrap_or_default(),
            atlas_size: atlas.colours.size.as_ivec2(),
            has_details: atlas.details.is_some().into(),
            line_style: wave_line.map_or(0, |line| line.style().0.into()),
            splash_columns: splash.len() as u32,
            _padding: Vec3::ZERO,
        };
        let (regions, splash) = (recorder.storage(atlas.regions)?, recorder.storage(splash)?);
        Ok(Paints { painting: recorder.uniform(&painting)?, regions, splash, colours, details })
    }
}
