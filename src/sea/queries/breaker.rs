//! The CPU's form of `shaders/include/breaking.glsl`, and of the face and the billows in `breaker.glsl`.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4};

use super::{
    answers::{Breaker, BreakerKind},
    shore_sites::Sites,
    train::{Breakers, Crests, is_positive, saturate, smoothstep},
};
use crate::{
    glsl::glsl_constants,
    sea::{
        Shore, SurfMoment,
        lanes::{Lanes, Points},
        shore::THINNEST_WATER,
        turns,
    },
};

/// Constants that have the same name here as in a GLSL function.
macro_rules! same_names {
    ($file:literal: $($name:ident)+) => { glsl_constants! { $file: $($name: f32 = $name;)+ } };
}

same_names! { "include/shore.glsl":
    TW_BREAKING TW_LEAST_SURF_DEPTH TW_PLUNGING TW_SURGING TW_KIND_BLEND TW_FACE_SLOPE_STEP CLEAR_FROM CLEAR_BY
}
same_names! { "include/breaking.glsl":
    BY_THE_CREST BY_ITSELF MARGIN APPROACH LEAST_SLOPE LOW TALL TW_LIP_FALL ASPECT_OF_X ASPECT ROUNDEST FLATTEST
    REARING REARED SETTLING SETTLED FAR NEAR FAR_HERE NEAR_HERE WHITENING WHITE BACKWARDS SURGE_FOAM
    TW_ROLLER_TOE TW_ROLLER_WHOLE TW_ROLLER_SUBSIDING TW_ROLLER_GONE
    LARGE HIGHEST_LARGE SMALL HIGHEST_SMALL CARRIED SPLASH_SPREAD
}
same_names! { "include/breaker.glsl":
    TW_LANDING TW_LANDING_HEIGHT TW_TUBE_HEIGHT TW_SUMMIT TW_BACK TW_CAVING_START TW_CAVING_END
    TW_SPLASH_START TW_SPLASH_TOP TW_SPLASH_END TW_SPLASH_AHEAD TW_SPLASH_RADIUS TW_SPLASH_HEIGHT RISE RISE_OF_ROUNDNESS
    WALL_BACK WALL_BACK_OF_ROUNDNESS WALL_UP WALL_UP_OF_ROUNDNESS STRAIGHT STRAIGHT_OF_ROUNDNESS FILLET STEEPEST
    TW_BILLOWS_REPEAT TW_FINER_BILLOWS X_0 X_1 X_2 Z_0 Z_1 Z_2 BOILING_0 BOILING_1 BOILING_2 BENDING MEAN
}

impl<L: Lanes> Breakers<L> {
    #[inline(always)]
    fn wavelength(&self) -> L {
        let [x, z] = self.wave_vector;
        L::splat(TAU) / (x * x + z * z + 1e-12).sqrt()
    }

    #[inline(always)]
    fn heading(&self) -> [L; 2] {
        let scale = self.wavelength() * TAU.recip();
        [self.wave_vector[0] * scale, self.wave_vector[1] * scale]
    }

    /// `tw_add_breaker`.
    #[inline(always)]
    pub(super) fn add_crests(
        &mut self,
        shore: &Shore,
        moment: &SurfMoment,
        points: &Points,
        unbroken: L,
        shallowest: L,
    ) {
        let unbroken = unbroken.at_least(1e-9);
        let size = unbroken * fifth_root(self.depth.at_least(THINNEST_WATER) * TW_BREAKING / unbroken);
        let nearness = size / (shallowest.at_least(TW_LEAST_SURF_DEPTH) * TW_BREAKING);
        let able = smoothstep(LOW, TALL, size) * smoothstep(FAR_HERE, NEAR_HERE, nearness) * is_positive(self.height);
        if able.is_zero() {
            return;
        }

        let since = turns::all_wrapped(self.age);
        let (ahead, approach, heading) = (-since * self.wavelength(), size * APPROACH + MARGIN, self.heading());
        let by_itself = smoothstep(BY_THE_CREST, BY_ITSELF, (ahead.abs() - MARGIN) / size);
        let back = ahead * clear_of_neighbours(since) * by_itself.complement();
        let depth = Sites::depth_or(shore, moment, &moved_back(points, heading, back), self.depth);
        let seaward = Sites::depth_or(shore, moment, &moved_back(points, heading, back + approach), self.depth);
        let slope = ((seaward - depth) / approach).at_least(LEAST_SLOPE);
        let iribarren = slope / (moment.height * moment.deep_wavenumber / TAU).sqrt().max(1e-9);
        let surging = able * smoothstep(1.0 - TW_KIND_BLEND, 1.0 + TW_KIND_BLEND, iribarren / TW_SURGING);
        let plunging = able * smoothstep(1.0 - TW_KIND_BLEND, 1.0 + TW_KIND_BLEND, iribarren / TW_PLUNGING) - surging;

        let shallowest = (depth - (self.depth - shallowest).at_least(0.0)).at_least(0.0);
        let (height, fall) = (size.min(shallowest * TW_BREAKING), size * TW_LIP_FALL);
        let stage = ((size / TW_BREAKING - shallowest) / (slope * fall)).at_least(2.0 * REARING).at_most(2.0 * SETTLED);
        let share = plunging
            * (smoothstep(REARING, REARED, stage) - smoothstep(SETTLING, SETTLED, stage))
            * smoothstep(FAR, NEAR, height / (depth.at_least(TW_LEAST_SURF_DEPTH) * TW_BREAKING));
        let roundness = L::splat(1.0) / (L::splat(ASPECT_OF_X) / slope + ASPECT).at_least(ROUNDEST).at_most(FLATTEST);
        let (height, iribarren) = (size.towards(height, caving(stage)), iribarren * is_positive(able));
        self.crests = Some(Crests { ahead, size, height, stage, roundness, share, iribarren });
        let white = smoothstep(WHITENING, WHITE, stage + (back / fall + BACKWARDS).at_most(0.0));
        self.breaking =
            self.breaking * (plunging * white.complement()).complement() * (surging * (1.0 - SURGE_FOAM)).complement();
    }

    /// `tw_roller` and `tw_billows_height`.
    #[inline(always)]
    pub(super) fn add_roller(&mut self, sites: &Sites<'_, L>) {
        let since = turns::all_wrapped(self.age);
        self.roller = self.breaking
            * (smoothstep(TW_ROLLER_TOE, TW_ROLLER_WHOLE, since)
                - smoothstep(TW_ROLLER_SUBSIDING, TW_ROLLER_GONE, since));
        if let Some(Crests { ahead, size, stage, share, .. }) = self.crests {
            self.roller = self.roller.max(share * saturate(splash(ahead / size, stage) * SPLASH_SPREAD));
        }
        if self.roller.is_zero() {
            return;
        }
        let ([along_x, along_z], carried) =
            (self.heading(), self.height * CARRIED * smoothstep(TW_ROLLER_TOE, TW_ROLLER_GONE, since));
        let (mut phases, mut bends) = ([since; 3], [since; 3]);
        for (index, [x, z, boiling]) in
            [[X_0, Z_0, BOILING_0], [X_1, Z_1, BOILING_1], [X_2, Z_2, BOILING_2]].into_iter().enumerate()
        {
            let rate = Vec2::new(x, z) / TW_BILLOWS_REPEAT;
            let still = sites.across(rate.as_dvec2() * std::f64::consts::TAU);
            phases[index] = still - (along_x * rate.x + along_z * rate.y) * carried + since * boiling;
            bends[index] = turns::sines(phases[index]) * (BENDING / TAU);
        }
        let (mut large, mut small) = (L::splat(0.0), L::splat(0.0));
        for (index, &phase) in phases.iter().enumerate() {
            large = large + turns::sines(phase + bends[(index + 1) % 3]);
            small = small + turns::sines(phase * TW_FINER_BILLOWS + bends[(index + 2) % 3] * 2.0);
        }
        self.billows = self.roller
            * ((self.height * LARGE).at_most(HIGHEST_LARGE) * (large.abs() - MEAN)
                + (self.height * SMALL).at_most(HIGHEST_SMALL) * (small.abs() - MEAN));
    }

    /// What plunging adds to [`Self::rise`], whose `shape` is that of a spilling wave.
    #[inline(always)]
    pub(super) fn plunge(&self, later: L, shape: L) -> L {
        let crests = match &self.crests {
            Some(crests) if !crests.share.is_zero() => crests,
            _ => return L::splat(0.0),
        };
        let ahead = (crests.ahead - later * self.wavelength()) / crests.size;
        let trough = self.steepness * (5.0 / 16.0 - 0.5) + 0.5;
        let replaced = bump(ahead / TW_BACK).towards(shape + trough, is_positive(ahead));
        let plunging = crests.height * face(ahead, crests.stage, crests.roundness) - self.height * replaced;
        crests.share * clear_of_neighbours(turns::all_wrapped(self.age + later)) * plunging
    }
}

impl Breakers {
    /// In periods, for the slope at the first point. `usual` is too long for a plunging face.
    pub(super) fn slope_step(&self, usual: f32) -> f32 {
        let shorter = |crests: Crests<Vec4>| {
            usual.towards((TW_FACE_SLOPE_STEP * crests.size.x / self.wavelength().x).min(usual), crests.share.x)
        };
        self.crests.map_or(usual, shorter)
    }
}

impl Breakers<f32> {
    /// Where zones leave this share of the waves.
    pub(super) fn breaker(&self, waves: f32) -> Option<Breaker> {
        let Crests { ahead, size, height, stage, roundness, share, iribarren } = self.crests?;
        let kind = match iribarren {
            0.0 => return None,
            ..TW_PLUNGING => BreakerKind::Spilling,
            ..TW_SURGING => BreakerKind::Plunging,
            _ => BreakerKind::Surging,
        };
        let lip = if stage < TW_CAVING_END {
            size.min(waves * height) * share * stage.clamp(0.0, 1.0) * (2.0 - stage.clamp(0.0, 1.0))
        } else {
            0.0
        };
        let tube_length = lip * tube_length(roundness);
        Some(Breaker {
            kind,
            stage,
            ahead,
            velocity: Vec2::from(self.heading()) * (self.frequency * self.wavelength() / TAU),
            height: waves * size,
            tube_length,
            tube_width: roundness * tube_length,
        })
    }
}

#[inline(always)]
fn moved_back<L: Lanes>(points: &Points, heading: [L; 2], metres: L) -> Points {
    let mut moved = *points;
    for (axis, along) in moved.0.iter_mut().zip(heading) {
        axis[..L::COUNT].iter_mut().zip((along * metres).lanes()).for_each(|(place, step)| *place -= f64::from(step));
    }
    moved
}

/// By square roots alone, as 1/4 − 1/16 + 1/64 − 1/256 is 0.1992.
#[inline(always)]
fn fifth_root<L: Lanes>(x: L) -> L {
    let first = x.sqrt().sqrt();
    let second = first.sqrt().sqrt();
    let third = second.sqrt().sqrt();
    first * third / (second * third.sqrt().sqrt())
}

#[inline(always)]
fn clear_of_neighbours<L: Lanes>(since_crest: L) -> L {
    smoothstep(CLEAR_FROM, CLEAR_BY, -since_crest.abs() + 0.5)
}

#[inline(always)]
fn bump<L: Lanes>(x: L) -> L {
    let root = (x * x).at_most(1.0).complement();
    root * root
}

#[inline(always)]
fn caving<L: Lanes>(stage: L) -> L {
    smoothstep(TW_CAVING_START, TW_CAVING_END, stage)
}

#[inline(always)]
fn splash<L: Lanes>(ahead: L, stage: L) -> L {
    let risen = smoothstep(TW_SPLASH_START, TW_SPLASH_TOP, stage) - smoothstep(TW_SPLASH_TOP, TW_SPLASH_END, stage);
    risen * bump((ahead - TW_SPLASH_AHEAD) / TW_SPLASH_RADIUS)
}

#[inline(always)]
fn tube_length<L: Lanes>(roundness: L) -> L {
    L::splat(TW_TUBE_HEIGHT) / (roundness * RISE_OF_ROUNDNESS + RISE)
}

/// `tw_breaker_face`.
#[inline(always)]
fn face<L: Lanes>(ahead: L, stage: L, roundness: L) -> L {
    let tube = tube_length(roundness);
    let wall = tube * (roundness * WALL_BACK_OF_ROUNDNESS + WALL_BACK);
    let straight = wall * (roundness * STRAIGHT_OF_ROUNDNESS + STRAIGHT).at_least(0.0);
    let curved = tube * (roundness * WALL_UP_OF_ROUNDNESS + WALL_UP) - straight;
    let inward = ((-ahead + TW_LANDING) / wall).at_least(0.0).at_most(STEEPEST);
    let apron = saturate(-ahead + (1.0 + TW_LANDING));
    let floor = apron * apron * TW_LANDING_HEIGHT
        + straight * (1.0 + FILLET) * inward * inward / (inward + FILLET)
        + curved * (inward * inward).complement().sqrt().complement();
    let past_summit = ahead - TW_SUMMIT;
    let (down, back) =
        (saturate(past_summit / (wall * -STEEPEST + (TW_LANDING - TW_SUMMIT))), bump(past_summit / TW_BACK));
    let face = back.towards(L::splat(1.0).towards(floor, down * down), is_positive(past_summit));
    face.towards(back, caving(stage)) + splash(ahead, stage) * TW_SPLASH_HEIGHT
}
