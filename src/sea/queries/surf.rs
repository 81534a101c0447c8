//! The CPU's form of `tw_surf` and `tw_surf_height` in `shaders/include/shore.glsl`. It works on a
//! point in each lane, and its angles are in turns.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4};

use super::{
    shore_sites::Sites,
    train::{Breakers, is_positive, saturate, smoothstep},
};
use crate::{
    glsl::glsl_constants,
    sea::{
        Shore, SurfMoment,
        lanes::{Lanes, Points},
        shore::{FAST_BEAT_SHIFT, HANDED_OVER_1, SLOW_BEAT_SHIFT, THINNEST_WATER, TrainMoment, WAVES_IN_A_SET, tile},
        turns,
    },
};

glsl_constants! { "include/shore.glsl":
    BREAKING: f32 = TW_BREAKING;
    FADED_DEPTH: f32 = TW_FADED_DEPTH;
    LEAST_EXPOSURE: f32 = TW_LEAST_EXPOSURE;
    HOLLOW_START: f32 = TW_HOLLOW_START;
    HOLLOW_END: f32 = TW_HOLLOW_END;
    HIGHEST_BEACH: f32 = TW_HIGHEST_BEACH;
    CANCELLING: f32 = TW_CANCELLING;
    DEEPEST_SHOALING: f32 = TW_DEEPEST_SHOALING;
    HANDOVER_END: f32 = TW_HANDOVER_END;
    UNSHELTERED_1: f32 = TW_UNSHELTERED_1;
    UNSHELTERED_2: f32 = TW_UNSHELTERED_2;
    EXTRA_DEPTH_2: f32 = TW_EXTRA_DEPTH_2;
    LEAST_WEIGHT_2: f32 = TW_LEAST_WEIGHT_2;
    SLOW_BEAT: f32 = TW_SLOW_BEAT;
    FAST_BEAT: f32 = TW_FAST_BEAT;
    FAST_BEATS_A_SET: f32 = TW_FAST_BEATS_A_SET;
    FAST_BEAT_MEANDER: f32 = TW_FAST_BEAT_MEANDER;
    LEAST_SURF_DEPTH: f32 = TW_LEAST_SURF_DEPTH;
    STEEPENING_START: f32 = TW_STEEPENING_START;
    BORE_FACE: f32 = TW_BORE_FACE;
    UPRUSH_END: f32 = TW_UPRUSH_END;
    BACKWASH_START: f32 = TW_BACKWASH_START;
    RUN_DOWN: f32 = TW_RUN_DOWN;
    SURF_SLOPE_STEP: f32 = TW_SURF_SLOPE_STEP;
    WHITENING_START: f32 = WHITENING_START;
    WHITE_HEIGHT: f32 = WHITE_HEIGHT;
}
glsl_constants! { "include/queries.glsl":
    LEAST_FLOW_DEPTH: f32 = TW_LEAST_FLOW_DEPTH;
}

/// A train at each lane's point: `TwTrainPoint`.
struct Arrival<L> {
    wave_vector: [L; 2],
    sill: L,
    age: L,
    sets: L,
}

impl<L: Lanes> Arrival<L> {
    #[inline(always)]
    fn of(train: &TrainMoment, sites: &Sites<'_, L>) -> Self {
        let [delay, rise_x, rise_z, sill] = sites.places.arrival(tile::offset(train.layer, train.corner));
        let (set, clocks) = (WAVES_IN_A_SET as f32, train.clocks * TAU.recip());
        let in_set = sites.across(train.wave_vector / WAVES_IN_A_SET) + delay * (train.delay_scale / (TAU * set));
        let meander = turns::sines(sites.across(FAST_BEAT_SHIFT)) * (FAST_BEAT_MEANDER / TAU);
        let sets = turns::sines(in_set - clocks.y + sites.across(SLOW_BEAT_SHIFT)) * SLOW_BEAT
            + turns::sines(in_set * FAST_BEATS_A_SET - clocks.z + meander) * FAST_BEAT;
        let deep = train.wave_vector.as_vec2();
        let wave_vector = [rise_x * train.delay_scale + deep.x, rise_z * train.delay_scale + deep.y];
        Self { wave_vector, sill, age: (-in_set + clocks.x) * set, sets }
    }

    /// Adds a share of another train, and says how much of their height is left.
    #[inline(always)]
    fn cross(&mut self, other: &Self, share: f32) -> L {
        let (lead, [along_x, along_z]) = (other.age - self.age, self.wave_vector);
        let (x, y) = (turns::sines(lead + 0.25) * share + (1.0 - share), turns::sines(lead) * share);
        *self = Self {
            wave_vector: [along_x.towards(other.wave_vector[0], share), along_z.towards(other.wave_vector[1], share)],
            sill: self.sill.towards(other.sill, share),
            age: self.age + turns::angles(x + 1e-6, y),
            sets: self.sets.towards(other.sets, share),
        };
        saturate((x * x + y * y).sqrt() / CANCELLING)
    }
}

/// What the shore leaves of each cascade but the last, which no query reads, and the surf if there is any.
#[inline(always)]
pub(super) fn surf_at<L: Lanes>(shore: &Shore, moment: &SurfMoment, points: &Points) -> ([L; 3], Option<Breakers<L>>) {
    let sites = Sites::<L>::find(shore, moment, points);
    let Sites { presence, inside, .. } = sites;
    if inside.is_zero() {
        return ([L::splat(1.0); 3], None);
    }
    let [ground, open, open_x, open_z] = sites.places.ground();
    let (depth, mut arrival, mut strength) = (-ground + moment.tide, Arrival::of(&moment.trains[0], &sites), inside);
    if moment.second_share > 0.0 {
        strength = strength * arrival.cross(&Arrival::of(&moment.trains[1], &sites), moment.second_share);
    }

    let open = saturate(open + open_x * moment.heading.x + open_z * moment.heading.y);
    let exposure = (open + open.complement() * LEAST_EXPOSURE.powi(2)).sqrt();
    let shallowest = depth.min(-arrival.sill + moment.tide).at_least(0.0);
    let handed_over = smoothstep(HANDOVER_END, 1.0, depth / moment.handover_depth).complement();
    let (limits, shelter) = (moment.depth_limits, exposure.complement());
    let mut weights = [
        (handed_over.complement().sqrt() * exposure).min(shallowest * limits.x),
        ((handed_over * HANDED_OVER_1).complement().sqrt() * (exposure + shelter * UNSHELTERED_1))
            .min(shallowest * limits.y),
        (exposure + shelter * UNSHELTERED_2).min(((depth + EXTRA_DEPTH_2) * limits.z).at_least(LEAST_WEIGHT_2)),
    ];
    for weight in &mut weights {
        *weight = (*weight - 1.0) * inside + 1.0;
    }
    let on_beach = smoothstep(0.0, 1.0, depth / (moment.height + 1e-6)).complement();
    if (handed_over + on_beach).is_zero() {
        return (weights, None);
    }

    let beach = ground.at_least(moment.tide).at_most(moment.tide + HIGHEST_BEACH);
    let reached = smoothstep(HOLLOW_START, HOLLOW_END, arrival.sill - beach).complement();
    strength = strength * reached * exposure * (arrival.sets * shore.surf.irregularity + 1.0);
    let unbroken = strength * moment.height * shoaling(moment, depth) * handed_over.sqrt();
    let height = unbroken.min(shallowest * BREAKING * presence);
    let nearness = height / (depth.at_least(LEAST_SURF_DEPTH) * BREAKING);
    let on_land = is_positive(-depth + LEAST_SURF_DEPTH);
    let mut breakers = Breakers {
        depth: depth + presence.complement() * presence.complement() * FADED_DEPTH,
        wave_vector: arrival.wave_vector,
        frequency: moment.frequency,
        age: arrival.age,
        height,
        steepness: smoothstep(STEEPENING_START, 1.0, nearness),
        run_up: strength * moment.run_up * on_beach,
        breaking: smoothstep(WHITENING_START, 1.0, nearness).max(on_land) * saturate(unbroken / WHITE_HEIGHT),
        crests: None,
        roller: L::splat(0.0),
        billows: L::splat(0.0),
    };
    breakers.add_crests(shore, moment, points, unbroken * presence, shallowest);
    breakers.add_roller(&sites);
    (weights, Some(breakers))
}

/// `tw_shoaling`.
#[inline(always)]
fn shoaling<L: Lanes>(moment: &SurfMoment, depth: L) -> L {
    let deep = (depth.at_least(THINNEST_WATER) * moment.deep_wavenumber).at_most(DEEPEST_SHOALING);
    (L::splat(moment.open_speed) / (deep.sqrt() * (-deep + 2.0 + deep * deep * (7.0 / 36.0)))).sqrt()
}

impl<L: Lanes> Breakers<L> {
    /// Their heights over the still level, `later` periods from now.
    #[inline(always)]
    pub(super) fn rise(&self, later: L) -> L {
        let face = self.steepness * (BORE_FACE - 0.5) + 0.5;
        let age = fraction(self.age + later);
        let from_crest = (age / face.complement()).min(age.complement() / face);
        let hump = turns::sines(from_crest * 0.5 + 0.25) * 0.5 + 0.5;
        let shape = (hump - 0.5).towards(hump * hump * hump - 5.0 / 16.0, self.steepness);
        let since_face = fraction(age + BORE_FACE);
        let swash = smoothstep(0.0, UPRUSH_END, since_face) * smoothstep(BACKWASH_START, 1.0, since_face).complement();
        self.height * shape + self.run_up * (swash - RUN_DOWN) + self.plunge(later, shape) + self.billows
    }
}

impl Breakers {
    /// Of the still water under the first point; negative on land.
    pub(super) fn depth(&self) -> f32 {
        self.depth.x
    }

    /// At the first point: how hard its wave is breaking, and the foam that is left. See `tw_surf_foam`.
    pub(super) fn white_water(&self) -> [f32; 2] {
        // In periods, and then as a rate a period and a share: that function's values in an average patch.
        const SPILL: f32 = 0.07;
        const DECAY: f32 = 8.5;
        const RESIDUE: f32 = 0.15;
        let (white, roller) = (self.breaking.x, self.roller.x);
        let fresh = (-DECAY * (fraction(self.age + SPILL).x - SPILL).max(0.0)).exp();
        [white * fresh, white * fresh.max(RESIDUE)].map(|share| share.max(roller))
    }

    /// Where all four points are one: the slope there, how fast it rises, and the horizontal flow under it.
    /// See `tw_surf_slope` and `tw_surf_flow`.
    pub(super) fn motion(&self) -> (Vec2, f32, Vec2) {
        let step = self.slope_step(SURF_SLOPE_STEP);
        let [before, rise, after, _] = self.rise(Vec4::new(-step, 0.0, step, 0.0)).to_array();
        let rise_a_radian = (after - before) / (2.0 * step * TAU);
        let vector = Vec2::from(self.wave_vector.map(|lanes| lanes.x));
        let wavenumber = vector.length().max(1e-4);
        // Linear theory's orbit, as a share of the crest's speed, which the water never outruns.
        let share = wavenumber * rise / (wavenumber * (self.depth.x + rise).max(LEAST_FLOW_DEPTH)).tanh();
        let flow = vector * (share.clamp(-1.0, 1.0) * self.frequency / (wavenumber * wavenumber));
        (-rise_a_radian * vector, rise_a_radian * self.frequency, flow)
    }
}

#[inline(always)]
fn fraction<L: Lanes>(periods: L) -> L {
    turns::all_wrapped(periods - 0.5) + 0.5
}
