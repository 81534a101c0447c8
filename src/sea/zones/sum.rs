//! What all the zones do at a point: the twin of `tw_zoned` in `shaders/include/zones.glsl`.

use std::f64::consts::TAU;

use glam::{DVec2, Vec2};

use super::{
    edit::{MOST_LEVEL, MOST_WAVES},
    list::{Placed, Zones},
};
use crate::{glsl::glsl_constants, sea::Loop};

glsl_constants! { "include/zones.glsl":
    SPIRAL_ARMS: f32 = TW_SPIRAL_ARMS;
    SPIRAL_WINDING: f32 = TW_SPIRAL_WINDING;
    SPIRAL_THREADS: f32 = TW_SPIRAL_THREADS;
    THREAD_WINDING: f32 = TW_THREAD_WINDING;
    THREAD_MEANDER: f32 = TW_THREAD_MEANDER;
    WAVE_COHERENCE: f64 = TW_WAVE_COHERENCE;
}

/// The phase of a vortex's spiral arms.
pub(crate) fn spiral_clock(looping: Loop, time: f64) -> f32 {
    const RADIANS_A_SECOND: f64 = 1.2;
    (looping.speed(RADIANS_A_SECOND, TAU) * time).rem_euclid(TAU) as f32
}

/// One pattern of the waves at a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turn {
    /// Where the point lies in the unturned waves.
    pub point: DVec2,
    /// From their directions to the pattern's.
    pub rotation: Vec2,
    pub weight: f32,
}

/// `TwZoned`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Zoned {
    pub waves: f32,
    pub level: f32,
    pub slope: Vec2,
    pub current: Vec2,
    pub foam: f32,
    pub turns: [Turn; 2],
}

impl Zoned {
    /// Where there are no zones.
    #[inline]
    pub fn plain(point: DVec2) -> Self {
        let turns = [1.0, 0.0].map(|weight| Turn { point, rotation: Vec2::X, weight });
        Self { waves: 1.0, level: 0.0, slope: Vec2::ZERO, current: Vec2::ZERO, foam: 0.0, turns }
    }

    /// `tw_add_vortex`.
    fn add_vortex(&mut self, zone: &Placed, point: DVec2, clock: f32) {
        let (edit, offset) = (&zone.edit, (point - zone.pivot).as_vec2() / zone.edit.core);
        let falloff = (1.0 + offset.length_squared()).recip();
        self.level -= edit.dip() * falloff;
        self.slope = 2.0 * edit.dip() * falloff * falloff / edit.core * offset;
        self.current += 2.0 * falloff * (edit.swirl * offset.perp() - edit.pull * offset);
        if edit.swirl != 0.0 && self.foam > 0.0 {
            let (bearing, winding) = (edit.swirl.signum() * offset.to_angle(), offset.length().ln_1p());
            let arm = (SPIRAL_ARMS * bearing + SPIRAL_WINDING * winding - clock).sin();
            let thread =
                (SPIRAL_THREADS * bearing + THREAD_WINDING * winding + THREAD_MEANDER * arm - 2.0 * clock).sin();
            let share = (0.5 + 0.25 * (arm + thread)).powi(2);
            self.foam *= share + (1.0 - share) * falloff;
        }
    }
}

impl Zones {
    /// `None` where none of them reaches.
    pub(crate) fn at(&self, point: DVec2, clock: f32) -> Option<Zoned> {
        let (plain, mut found) = (Zoned::plain(point), None);
        let mut turns = [plain.turns[0], plain.turns[1], plain.turns[1]];
        for zone in self.near(point) {
            let (cover, edit) = (zone.cover(point), &zone.edit);
            let Some(weight) = Some(cover.weight).filter(|&weight| weight > 0.0) else { continue };
            let current = zone.axis.rotate(edit.current) + edit.stream * cover.downstream;
            let mut own = Zoned { waves: edit.waves, level: edit.level, current, foam: edit.foam, ..plain };
            if edit.swirls() {
                own.add_vortex(zone, point, clock);
            }
            let (sum, undone) = (found.get_or_insert(plain), f32::from(edit.replace));
            let rise = own.level - undone * sum.level;
            sum.waves += weight * (own.waves * if edit.replace { 1.0 } else { sum.waves } - sum.waves);
            sum.slope += weight * (own.slope - undone * sum.slope) + cover.gradient * rise;
            sum.level += weight * rise;
            sum.current += weight * (own.current - undone * sum.current);
            sum.foam += weight * (own.foam - undone * sum.foam);
            if edit.turns() || edit.replace {
                let rotation = edit.rotation();
                let turned = zone.pivot + (rotation * Vec2::new(1.0, -1.0)).as_dvec2().rotate(point - zone.pivot);
                blend_turn(&mut turns, Turn { point: turned, rotation, weight });
            }
        }
        found.map(|sum| Zoned {
            waves: sum.waves.min(MOST_WAVES),
            level: sum.level.clamp(-MOST_LEVEL, MOST_LEVEL),
            foam: sum.foam.min(1.0),
            turns: two_turns(turns),
            ..sum
        })
    }
}

/// `tw_blend_turn`.
fn blend_turn(turns: &mut [Turn; 3], new: Turn) {
    turns.iter_mut().for_each(|turn| turn.weight *= 1.0 - new.weight);
    if let Some(place) = turns.iter().position(|turn| new.weight > turn.weight) {
        turns[place..].rotate_right(1);
        turns[place] = new;
    }
}

/// `tw_two_turns`.
fn two_turns([first, second, third]: [Turn; 3]) -> [Turn; 2] {
    if second.weight == 0.0 {
        return [Turn { weight: 1.0, ..first }, second];
    }
    let shares = Vec2::new(first.weight, second.weight) - third.weight + 1e-6;
    let correlation = (-((first.point - second.point) / WAVE_COHERENCE).length_squared()).exp() as f32;
    let weights = shares / (shares.length_squared() + 2.0 * correlation * shares.element_product()).sqrt();
    [Turn { weight: weights.x, ..first }, Turn { weight: weights.y, ..second }]
}
