use glam::{Vec2, Vec4};

use super::{Splash, Sprite, Style, check_time, phase};
use crate::{Result, parameters, parameters::Parameters, shader_struct};

parameters! {
    /// One more wave on a [`WaveLine`].
    #[derive(Copy)]
    pub struct Sine {
        /// Half of its height.
        amplitude: f32 = 0.005, "v", 0.0..=1.0;
        /// How far it turns across the sprite.
        frequency: f32 = 47.0, "radians", 0.0..=10_000.0;
        /// How fast it turns. A positive speed moves it left.
        speed: f32 = -3.0, "radians/s", -1000.0..=1000.0;
    }
}

parameters! {
    /// Water seen from the side: a sprite whose top edge moves. u and v run from 0 to 1 across and
    /// down the sprite. Colours are linear, and their alpha is their strength.
    pub struct WaveLine {
        /// Where the edge rests.
        baseline: f32 = 0.5, "v", -1.0..=2.0;
        /// Half of the wave's height.
        amplitude: f32 = 0.01, "v", 0.0..=1.0;
        /// How far the wave turns across the sprite.
        frequency: f32 = 30.0, "radians", 0.0..=10_000.0;
        /// How fast it turns. A positive speed moves it left.
        speed: f32 = 10.0, "radians/s", -1000.0..=1000.0;
        /// More waves, added to the first.
        sines: Vec<Sine> = Vec::new(), "", 0.0..=7.0;
        /// Whether the edge is anti-aliased.
        smooth_edge: bool = true;
        /// Whether to drop texels whose tinted alpha is below `alpha_threshold`.
        alpha_test: bool = false;
        /// The least alpha that passes the test.
        alpha_threshold: f32 = 0.5, "", 0.0..=1.0;
        /// Whether alpha comes from the atlas's second image instead of its first.
        second_alpha: bool = false;
        /// Whether the sprite's corners snap to whole pixels.
        snap: bool = false;
        /// Whether the picture is read upside down, as some render targets need. The edge stays on top.
        flip_v: bool = false;
        /// How far foam reaches below the edge; 0 for none.
        foam_width: f32 = 0.0, "v", 0.0..=1.0;
        /// The foam's colour.
        foam_colour: Vec4 = Vec4::ONE, "linear RGBA", 0.0..=1.0;
        /// The colour that the water nears with depth.
        deep_colour: Vec4 = Vec4::new(0.0, 0.03, 0.12, 0.0), "linear RGBA", 0.0..=1.0;
        /// The depth at which it is 63% of the way there.
        deep_range: f32 = 0.3, "v", 0.001..=100.0;
        /// How far ripples shift what is under the water, and half of how far they shift reflections. Filter only.
        refraction: f32 = 0.0, "uv", 0.0..=0.2;
        /// How strongly the water mirrors what stands above it. Filter only.
        reflection: f32 = 0.0, "", 0.0..=1.0;
        /// The depth at which the reflection has faded away.
        reflection_range: f32 = 0.25, "v", 0.001..=100.0;
        /// How far the ripples turn down the sprite.
        ripple_frequency: f32 = 120.0, "radians", 0.0..=10_000.0;
        /// How fast they turn.
        ripple_speed: f32 = 2.5, "radians/s", -1000.0..=1000.0;
    }
}

crate::glsl::glsl_constants! { "include/wave_line.glsl":
    SMOOTH_EDGE: u32 = TW_WAVE_LINE_SMOOTH_EDGE;
    SECOND_ALPHA: u32 = TW_WAVE_LINE_SECOND_ALPHA;
}

shader_struct! {
    /// `TwWaveLine` in `shaders/include/wave_line.glsl`.
    pub struct WaveLineData {
        sines: [Vec4; 8],
        foam_colour: Vec4,
        deep_colour: Vec4,
        ripple_phases: Vec2,
        ripple_frequency: f32,
        baseline: f32,
        sine_count: u32,
        foam_width: f32,
        deep_range: f32,
        refraction: f32,
        reflection: f32,
        reflection_range: f32,
        alpha_threshold: f32,
        options: u32,
    }
}

impl WaveLine {
    /// The edge's v at `u`, as it is drawn. A splash counts as it stands; advance it first.
    pub fn edge(&self, u: f32, time: f64, splash: Option<&Splash>) -> f32 {
        let waves: f32 = self.waves(time).map(|wave| wave.x * (wave.y * u + wave.z).sin()).sum();
        self.baseline + waves + splash.map_or(0.0, |splash| splash.depth(u))
    }

    /// The canvas y of the edge at a canvas `x`, on a `water` sprite that is not rotated.
    pub fn height(&self, water: &Sprite, x: f32, time: f64, splash: Option<&Splash>) -> f32 {
        water.centre.y + water.size.y * (0.5 - self.edge(0.5 + (x - water.centre.x) / water.size.x, time, splash))
    }

    /// For shaders, at a time in seconds.
    pub fn data(&self, time: f64) -> Result<WaveLineData> {
        self.validate()?;
        check_time(time)?;
        let mut waves = self.waves(time);
        Ok(WaveLineData {
            sines: std::array::from_fn(|_| waves.next().unwrap_or_default()),
            foam_colour: self.foam_colour,
            deep_colour: self.deep_colour,
            ripple_phases: Vec2::new(phase(time, self.ripple_speed), phase(time, 0.61 * self.ripple_speed)),
            ripple_frequency: self.ripple_frequency,
            baseline: self.baseline,
            sine_count: 1 + self.sines.len() as u32,
            foam_width: self.foam_width,
            deep_range: self.deep_range,
            refraction: self.refraction,
            reflection: self.reflection,
            reflection_range: self.reflection_range,
            alpha_threshold: if self.alpha_test { self.alpha_threshold } else { 0.0 },
            options: (u32::from(self.smooth_edge) * SMOOTH_EDGE) | (u32::from(self.second_alpha) * SECOND_ALPHA),
        })
    }

    /// What its options add to a sprite's style.
    pub(super) fn style(&self) -> Style {
        let when = |on, style| if on { style } else { Style::PLAIN };
        when(self.snap, Style::SNAP) | when(self.flip_v, Style::FLIP_V)
    }

    /// Each wave's amplitude, frequency and phase.
    fn waves(&self, time: f64) -> impl Iterator<Item = Vec4> {
        let first = Sine { amplitude: self.amplitude, frequency: self.frequency, speed: self.speed };
        let all = std::iter::once(first).chain(self.sines.iter().copied());
        all.map(move |sine| Vec4::new(sine.amplitude, sine.frequency, phase(time, sine.speed), 0.0))
    }
}
