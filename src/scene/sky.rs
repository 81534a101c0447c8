//! A scene's sky.

use std::path::PathBuf;

use glam::{Vec2, Vec3};

use crate::{effects::environment::Panorama, parameters};

parameters! {
    /// What surrounds and lights a 3D scene. Azimuths run from −Z towards +X.
    pub struct Sky {
        /// A panorama or cubemap. With none, the sky is generated.
        file: Option<PathBuf> = None;
        /// Whether a file is turned so that its sun stands at `sun_azimuth`.
        align_sun: bool = true;
        /// Whether a file is scaled to the brightness of day. If not, it keeps its own, so that a night stays dark.
        normalise: bool = true;
        /// Multiplies the sky and its sun, but no lamp. On a sky of the day, 0.03 passes for moonlight.
        intensity: f32 = 1.0, "", 0.0..=1000.0;
        /// A further turn of the whole sky, sun and all.
        rotation: f32 = 0.0, "degrees", -360.0..=360.0;
        /// The sun's bearing.
        sun_azimuth: f32 = 50.0, "degrees (0 is -Z, 90 is +X)", -360.0..=360.0;
        /// Generated: the sun's height above the horizon.
        sun_elevation: f32 = 32.0, "degrees", -4.0..=90.0;
        /// Generated: from clear, through fair-weather cumulus, to a dark overcast.
        cloud_cover: f32 = 0.3, "", 0.0..=1.0;
        /// How much dust and spray the air holds, with 1 for a fine day at sea. It fogs land and water alike.
        haze: f32 = 1.0, "", 0.0..=20.0;
        /// Generated: picks another arrangement of clouds.
        seed: u32 = 0, "", 0.0..=4294967295.0;
        /// Generated: texels round the horizon.
        resolution: u32 = 5120, "texels", 64.0..=16384.0;
    }
}

impl Sky {
    pub(crate) fn fog_density(&self) -> f32 {
        /// Metres of a fine day's air that leave 1/e of the light.
        const CLEAR_DISTANCE: f32 = 14_000.0;
        self.haze / CLEAR_DISTANCE
    }

    /// Towards the generated sun, before `rotation`.
    pub(crate) fn sun_direction(&self) -> Vec3 {
        Panorama::direction(Vec2::new(0.5 + self.sun_azimuth / 360.0, 0.5 - self.sun_elevation / 180.0))
    }
}
