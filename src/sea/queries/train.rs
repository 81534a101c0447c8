//! What the surf is doing at some points, as plain data.

use glam::Vec4;

use crate::sea::lanes::Lanes;

/// The train of surf that passes each lane's point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Breakers<L = Vec4> {
    pub depth: L,
    pub wave_vector: [L; 2],
    pub frequency: f32,
    pub age: L,
    pub height: L,
    pub steepness: L,
    pub run_up: L,
    pub breaking: L,
    pub crests: Option<Crests<L>>,
    pub roller: L,
    pub billows: L,
}

impl<L: Lanes> Breakers<L> {
    /// Those of the four lanes that `pick` takes.
    #[inline(always)]
    pub(super) fn picked(&self, pick: impl Fn(L) -> Vec4) -> Breakers {
        Breakers {
            depth: pick(self.depth),
            wave_vector: [pick(self.wave_vector[0]), pick(self.wave_vector[1])],
            frequency: self.frequency,
            age: pick(self.age),
            height: pick(self.height),
            steepness: pick(self.steepness),
            run_up: pick(self.run_up),
            breaking: pick(self.breaking),
            crests: self.crests.as_ref().map(|crests| crests.picked(&pick)),
            roller: pick(self.roller),
            billows: pick(self.billows),
        }
    }
}

/// What the crest near each lane's point is doing: `TwBreaker`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crests<L> {
    pub ahead: L,
    pub size: L,
    pub height: L,
    pub stage: L,
    pub roundness: L,
    pub share: L,
    /// 0 where the wave is too low, or too far from breaking, to have a kind.
    pub iribarren: L,
}

impl<L: Lanes> Crests<L> {
    #[inline(always)]
    pub fn picked(&self, pick: impl Fn(L) -> Vec4) -> Crests<Vec4> {
        let Self { ahead, size, height, stage, roundness, share, iribarren } = *self;
        Crests {
            ahead: pick(ahead),
            size: pick(size),
            height: pick(height),
            stage: pick(stage),
            roundness: pick(roundness),
            share: pick(share),
            iribarren: pick(iribarren),
        }
    }
}

#[inline(always)]
pub(super) fn saturate<L: Lanes>(x: L) -> L {
    x.at_least(0.0).at_most(1.0)
}

#[inline(always)]
pub(super) fn smoothstep<L: Lanes>(from: f32, to: f32, x: L) -> L {
    let share = saturate((x - from) * (to - from).recip());
    share * share * (share * -2.0 + 3.0)
}

/// 1 or 0.
#[inline(always)]
pub(super) fn is_positive<L: Lanes>(x: L) -> L {
    saturate(x * f32::MAX)
}
