//! The surf that a sea's weather and tide make at one time.

use std::f64::consts::TAU;

use glam::{DVec2, IVec2, UVec2, Vec2, Vec4};

use super::{
    Shore, TrainMoment,
    relief::DEEPEST,
    train::{CrossFade, deep_wavenumber},
    travel::THINNEST_WATER,
};
use crate::sea::{Sea, dispersion};

/// The water climbs the beach by at most this many metres, before sets.
const HIGHEST_RUN_UP: f32 = 2.4;
/// A cascade's deviation is held to this share of the depth.
const DEVIATION_A_DEPTH: f32 = 0.08;

/// What the shaders and the CPU's queries both need of the surf at one time. `TwShore` describes the fields.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SurfMoment {
    pub(crate) time: f64,
    pub(crate) trains: [TrainMoment; 2],
    pub(crate) second_share: f32,
    pub(crate) heading: Vec2,
    /// In radians a second.
    pub(crate) frequency: f32,
    pub(crate) deep_wavenumber: f32,
    pub(crate) open_speed: f32,
    pub(crate) handover_depth: f32,
    pub(crate) tide: f32,
    pub(crate) depth_limits: Vec4,
    pub(crate) height: f32,
    pub(crate) run_up: f32,
    /// From [`Shore::solid_block`], and else of no size.
    pub(crate) solid_block: (IVec2, UVec2),
}

impl Shore {
    pub(crate) fn moment(&self, sea: &Sea, time: f64) -> SurfMoment {
        let (deviations, level) = (sea.conditions(time).height_deviation, sea.level(time));
        let CrossFade { trains: trains @ [first, second], share } = sea.surf.at(time);
        let frequency = first.frequency + (second.frequency - first.frequency) * f64::from(share);
        let [from, to] = trains.map(|train| DVec2::from_angle(train.direction).as_vec2());
        // Where a map bottoms out it shows no ground, so there the water is open.
        let floor_depth = (level - self.floor).max(THINNEST_WATER.into());
        let open_depth = floor_depth.min(sea.state().depth.into());
        let open_wavenumber = dispersion::wavenumber(frequency, open_depth);
        let open_speed = dispersion::group_speed(open_wavenumber, open_depth);
        let corners = self.bounds.map_or([DVec2::ZERO; 2], |bounds| bounds.map(|corner| corner - self.lattice.origin));
        let height = self.wave_height(deviations);
        SurfMoment {
            time,
            trains: trains.map(|train| train.at(sea.state().looping(), time, corners)),
            second_share: share,
            heading: from.lerp(to, share),
            frequency: frequency as f32,
            deep_wavenumber: deep_wavenumber(frequency) as f32,
            open_speed: (open_speed * 2.0 * frequency / dispersion::GRAVITY) as f32,
            handover_depth: ((0.25 * TAU / open_wavenumber).min(floor_depth) as f32).min(-DEEPEST),
            tide: (level - self.lattice.mean_level) as f32,
            depth_limits: DEVIATION_A_DEPTH / deviations.max(Vec4::splat(1e-6)),
            height,
            run_up: (self.surf.run_up * height).min(HIGHEST_RUN_UP),
            solid_block: self.solid_block(time).unwrap_or_default(),
        }
    }
}
