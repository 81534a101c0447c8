//! The steps of the 2D effects.

use glam::{UVec2, Vec4};
use tidewater::{
    Result,
    effects::flat::{
        Canvas, KeptSprites, PICTURE_READ, PackedAtlas, Shimmer, ShimmerDraw, ShimmerFilter, ShimmerInputs, SpotLight,
        Sprite, SpriteDraw, SpriteEffects, SpritePicture, Style, WaveLine, WaveLineFilter, Wobble, WobbleFilter,
        shimmer_noise,
    },
    gpu::{Image, Recorder},
};

use super::game::{Game, Screen, ensure, lend, made, pass};

#[derive(Default)]
pub struct Flat {
    pub shimmer: Shimmer,
    pub wobble: Wobble,
    pub light: SpotLight,
    pub line: WaveLine,
    pub effects: FlatEffects,
}

#[derive(Default)]
pub struct FlatEffects {
    noise: Option<Image>,
    atlas: Option<PackedAtlas>,
    kept: Option<KeptSprites>,
    shimmer: Option<ShimmerFilter>,
    wobble: Option<WobbleFilter>,
    line: Option<WaveLineFilter>,
    sprites: Option<(SpriteDraw, ShimmerDraw)>,
}

fn sprite() -> Sprite {
    let sprite = Sprite::new(0, Canvas::STANDARD / 2.0, Canvas::STANDARD);
    sprite.with_wobble(1.0, 0.0).with_style(Style::LIT | Style::WAVE_LINE)
}

impl Game {
    fn shimmer_inputs(&self) -> ShimmerInputs<'_> {
        let noise = made(&self.flat.effects.noise).as_host(PICTURE_READ, PICTURE_READ);
        ShimmerInputs { shimmer: &self.flat.shimmer, noise, canvas: Canvas::new(self.size), time: self.time }
    }

    fn sprite_effects(&self) -> SpriteEffects<'_> {
        let Flat { wobble, light, ref line, ref effects, .. } = self.flat;
        let plain = SpriteEffects::new(made(&effects.atlas).atlas(), Canvas::new(self.size), self.time);
        SpriteEffects { wobble, light, wave_line: Some(line), ..plain }
    }

    fn ensure_shimmer(&mut self, recorder: &mut Recorder<'_>) -> Result<()> {
        ensure(&mut self.flat.effects.noise, || shimmer_noise(recorder))?;
        ensure(&mut self.flat.effects.shimmer, || ShimmerFilter::new(recorder.gpu())).map(drop)
    }
}

pub fn shimmer(game: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    game.ensure_shimmer(recorder)?;
    let Screen { colour, output, .. } = made(&game.screen);
    lend(recorder, [colour, output], |recorder, [source, target]| {
        made(&game.flat.effects.shimmer).record(recorder, &game.shimmer_inputs(), &source, &target)
    })
}

pub fn shimmer_in_place(game: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    game.ensure_shimmer(recorder)?;
    // Adding it twice would change the picture, so each try starts from the same one.
    wobble(game, recorder)?;
    lend(recorder, [&made(&game.screen).output], |recorder, [target]| {
        made(&game.flat.effects.shimmer).record_in_place(recorder, &game.shimmer_inputs(), &target)
    })
}

pub fn wobble(Game { flat, screen, time, .. }: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    let filter = ensure(&mut flat.effects.wobble, || WobbleFilter::new(recorder.gpu()))?;
    let Screen { colour, output, .. } = made(screen);
    lend(recorder, [colour, output], |recorder, [source, target]| {
        filter.record(recorder, &flat.wobble, *time, Vec4::ONE, &source, &target)
    })
}

pub fn atlas(Game { flat, .. }: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    let texels = &[[40, 160, 220, 200], [250, 30, 128, 255]];
    let picture = SpritePicture { size: UVec2::new(2, 1), colours: texels, details: Some(texels) };
    ensure(&mut flat.effects.atlas, || PackedAtlas::new(recorder, &[picture])).map(drop)
}

pub fn wave_line(game: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    ensure(&mut game.flat.effects.line, || WaveLineFilter::new(recorder.gpu()))?;
    let Screen { colour, output, .. } = made(&game.screen);
    lend(recorder, [colour, output], |recorder, [source, target]| {
        made(&game.flat.effects.line).record(recorder, &game.sprite_effects(), &sprite(), &source, &target)
    })
}

pub fn kept_sprites(Game { flat, .. }: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    ensure(&mut flat.effects.kept, || KeptSprites::new(recorder, &[sprite().with_rotation(1.0)])).map(drop)
}

pub fn sprites(game: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    game.ensure_shimmer(recorder)?;
    let (gpu, mut draws) = (recorder.gpu(), game.flat.effects.sprites.take());
    // SAFETY: the screen begins this pass.
    let make = || unsafe { Ok((SpriteDraw::new(gpu, &pass())?, ShimmerDraw::new(gpu, &pass())?)) };
    let (sprites, shimmer) = ensure(&mut draws, make)?;
    let drawn = made(&game.screen).render(recorder, |recorder| {
        sprites.draw_kept(recorder, &game.sprite_effects(), made(&game.flat.effects.kept))?;
        sprites.draw(recorder, &game.sprite_effects(), &[sprite()])?;
        shimmer.draw(recorder, &game.shimmer_inputs())
    });
    game.flat.effects.sprites = draws;
    drawn
}
