//! The look settings and the weather, as `shaders/include/material.glsl` takes them.

use std::array;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles, Vec4};

use super::{
    daylight::DaylightData,
    optics::{DyeData, MediumData},
    settings::WaterSettings,
};
use crate::{
    effects::foam::{FOAM_SIDE, ShoreFoam, ShoreFoamData},
    glsl::glsl_constants,
    sea::Sea,
    shader_struct,
};

glsl_constants! { "include/patterns.glsl":
    STREAK_SQUEEZE: f64 = TW_STREAK_SQUEEZE;
}

shader_struct! {
    struct PatternData {
        mappings: [Vec4; 5],
        levels: Vec4,
    }
}

shader_struct! {
    pub(super) struct MaterialData {
        patterns: PatternData,
        medium: MediumData,
        dye: DyeData,
        shore_foam: ShoreFoamData,
        sun_direction: Vec3,
        sun_variance: f32,
        hidden_bed: Vec3,
        refraction: f32,
        gusts: f32,
        crest_glow: f32,
        wet_ground: f32,
        wave_height: f32,
        gale: f32,
        old_streaks: f32,
        whitecap_cover: f32,
        _padding: u32,
    }
}

/// How the foam texture is laid over the sea.
#[derive(Clone, Copy)]
struct Pattern {
    /// Of one tile, in metres.
    size: f64,
    /// In radians.
    turn: f64,
    /// Along the turned x.
    squeeze: f64,
    /// In m/s. Foam is fixed to the water, and barely drifts.
    drift: f64,
}

const COARSE_FOAM: Pattern = Pattern { size: 11.0, turn: 0.4, squeeze: 1.0, drift: 0.03 };
const FINE_FOAM: Pattern = Pattern { size: 2.9, turn: 2.1, squeeze: 1.0, drift: -0.02 };
const GUSTS: Pattern = Pattern { size: 610.0, turn: 1.0, squeeze: 1.0, drift: 1.5 };
/// They are turned to lie along the wind.
const STREAKS: Pattern = Pattern { size: 23.0, turn: 0.0, squeeze: STREAK_SQUEEZE, drift: 0.1 };

/// In m/s: the wind at which streaks start to cover the whole sea, and that at which they do.
const GALE: [f32; 2] = [17.0, 22.0];

impl MaterialData {
    pub(super) fn new(
        settings: &WaterSettings,
        sea: &Sea,
        day: &DaylightData,
        pre_exposure: f32,
        eye: DVec3,
        time: f64,
    ) -> Self {
        let (conditions, looping) = (sea.conditions(time), sea.state().looping());
        let (directions, old_streaks) = sea.wind_directions(time);
        let [streaks, old] = directions.map(|degrees| Pattern { turn: -f64::from(degrees).to_radians(), ..STREAKS });
        let patterns = [COARSE_FOAM, FINE_FOAM, GUSTS, streaks, old];
        let mappings = patterns.map(|Pattern { size, turn, squeeze, drift }| {
            let (mapping, drift) = (DVec2::from_angle(turn) / size, looping.speed(drift, size / squeeze));
            let offset = (mapping.rotate(eye.xz()) - DVec2::X * drift * time / size) * DVec2::new(squeeze, 1.0);
            offset.rem_euclid(DVec2::ONE).extend(mapping.x).extend(mapping.y).as_vec4()
        });
        let levels = Vec4::from_array(array::from_fn(|index| (FOAM_SIDE as f32 / patterns[index].size as f32).log2()));
        let speed = looping.angular_speed(settings.shore_foam.speed.into()) as f32;
        Self {
            patterns: PatternData { mappings, levels },
            medium: settings.medium.data(day.sun_height()),
            dye: settings.medium.dye(pre_exposure),
            shore_foam: ShoreFoam { speed, ..settings.shore_foam }.data(time.rem_euclid(looping.0)),
            sun_direction: day.sun_direction,
            sun_variance: day.sun_variance,
            hidden_bed: settings.hidden_bed,
            refraction: settings.refraction,
            gusts: settings.gusts,
            crest_glow: settings.crest_glow,
            wet_ground: settings.wet_ground,
            wave_height: (4.0 * conditions.height_deviation.length()).max(1e-3),
            gale: ((conditions.wind.length() - GALE[0]) / (GALE[1] - GALE[0])).clamp(0.0, 1.0),
            old_streaks,
            whitecap_cover: conditions.whitecap_cover,
            _padding: 0,
        }
    }
}
