//! How much of a running scene an edit makes stale.

use crate::{
    effects::classic_sea::ClassicSeaSettings,
    scene::{Kind, Scene, SceneRipples, sky::Sky},
    sea::SeaState,
};

/// What has to be made again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// The sky and its light.
    Sky,
    /// The sea's shore, which follows the surf's settings and the weather.
    Shore,
    /// The waves, lakes, rivers and ripples.
    Water,
    /// All but the sky.
    Scenery,
    /// All of it.
    Everything,
}

impl Work {
    /// What stands between a scene as it was built and as it is wanted, if anything does. A table that is not named
    /// here is taken to be part of the scenery.
    pub fn between(built: &Scene, wanted: &Scene) -> Option<Self> {
        let mut reached = with_live_values(built, wanted);
        let has_own_sky = matches!(built.kind, Kind::Seascape | Kind::ClassicSea);
        if reached == *wanted {
            return None;
        }
        if built.kind != wanted.kind || !has_own_sky {
            return Some(Self::Everything);
        }
        if built.sky != wanted.sky {
            let is_all = Scene { sky: Sky::clone(&wanted.sky), ..reached } == *wanted;
            return Some(if is_all { Self::Sky } else { Self::Everything });
        }
        if built.kind == Kind::Seascape {
            reached.surf = wanted.surf;
            if reached == *wanted {
                return Some(Self::Shore);
            }
            let Scene { sea, ripples, depth_map, lakes, rivers, .. } = wanted.clone();
            reached = Scene { sea, ripples, depth_map, ..reached };
            // A valley is carved to fit its waters.
            if !built.terrain.valley {
                reached = Scene { lakes, rivers, ..reached };
            }
        }
        Some(if reached == *wanted { Self::Water } else { Self::Scenery })
    }
}

/// `built`, with those of `wanted`'s values that a drawer reads anew in every frame.
pub(super) fn with_live_values(built: &Scene, wanted: &Scene) -> Scene {
    let SeaState { level, depth, seed, loop_period, resolution, .. } = built.sea;
    Scene {
        camera: wanted.camera.clone(),
        display: wanted.display.clone(),
        water: wanted.water.clone(),
        rain: wanted.rain,
        sea: SeaState { level, depth, seed, loop_period, resolution, ..wanted.sea.clone() },
        ripples: SceneRipples { history: wanted.ripples.history, ..built.ripples.clone() },
        classic_sea: ClassicSeaSettings { level: built.classic_sea.level, ..wanted.classic_sea.clone() },
        spot_light: wanted.spot_light,
        shimmer: wanted.shimmer,
        wobble: wanted.wobble,
        wave_line: wanted.wave_line.clone(),
        ..built.clone()
    }
}
