//! The bits of `FEATURES` in `shaders/water/features.glsl`.

use super::{WaterFrame, WaterSettings};
use crate::effects::{view::ResolvedView, waves::SeaData};

const GERSTNER: u32 = 1;
const SHORE: u32 = 2;
pub(super) const SCREEN_REFLECTIONS: u32 = 4;
const SUBMERGED: u32 = 8;
const WRITES_DEPTH: u32 = 16;
const CAUSTICS: u32 = 32;
const PLANAR_REFLECTION: u32 = 64;
const POINT_LIGHTS: u32 = 128;
const SPRAY: u32 = 32768;
const RIPPLES: u32 = 512;
const RAIN: u32 = 1024;
const LAKES: u32 = 2048;
const RIVERS: u32 = 4096;
const DRY_VOLUMES: u32 = 8192;
const NO_SEA: u32 = 16384;
const DEPTH_MAP: u32 = 256;
const FOR_COMPOSITE: u32 = 65536;
const ORTHOGRAPHIC: u32 = 131_072;

/// The values of `SHOW` after those of `WaterShow`.
const LOOK_AHEAD: u32 = 6;
const WRITE_GUIDES: u32 = 7;

/// Those that change the surface's shape.
pub(super) const SHAPING: u32 = GERSTNER | SHORE | RIPPLES | ORTHOGRAPHIC;

/// Those that need a dispatch ahead of the picture.
const AHEAD: u32 = SPRAY | SCREEN_REFLECTIONS;

/// All that a frame needs, but for [`SUBMERGED`].
pub(super) fn needed(settings: &WaterSettings, frame: &WaterFrame<'_>, view: &ResolvedView, sea: &SeaData) -> u32 {
    let planar = frame.targets.planar_reflection.is_some();
    let needs = [
        (GERSTNER, sea.gerstner_count > 0),
        (SHORE, sea.has_shore != 0 && frame.draws_sea),
        (SCREEN_REFLECTIONS, settings.screen_reflections && !planar),
        (WRITES_DEPTH, frame.targets.output_depth.is_some()),
        (CAUSTICS, frame.has_caustics(settings)),
        (PLANAR_REFLECTION, planar),
        (SPRAY, frame.has_spray(settings)),
        (POINT_LIGHTS, !frame.light.point_lights.is_empty()),
        (DEPTH_MAP, frame.depth_map.is_some()),
        (RIPPLES, frame.ripples.is_some()),
        (RAIN, frame.rain.rate > 0.0),
        (LAKES, !frame.lakes.is_empty()),
        (RIVERS, !frame.rivers.is_empty()),
        (DRY_VOLUMES, !frame.dry_volumes.is_empty()),
        (FOR_COMPOSITE, frame.targets.for_composite),
        (NO_SEA, !frame.draws_sea),
        (ORTHOGRAPHIC, view.orthographic),
    ];
    needs.into_iter().filter(|&(_, needed)| needed).map(|(bit, _)| bit).sum()
}

/// The specialization constants of a view's dispatches: `FEATURES`, `SHOW` and `SHADOW_MAPS`.
pub(super) struct Programs {
    pub(super) ahead: Option<[u32; 3]>,
    pub(super) picture: [u32; 3],
    pub(super) guides: Option<[u32; 3]>,
}

impl Programs {
    pub(super) fn new(frame: &WaterFrame<'_>, features: u32, may_be_submerged: bool) -> Self {
        let with_side = if may_be_submerged { features | SUBMERGED } else { features };
        Self {
            ahead: (features & AHEAD != 0).then_some([features & (SHAPING | AHEAD), LOOK_AHEAD, 0]),
            picture: [with_side, frame.show as u32, frame.light.shadows.len() as u32],
            guides: frame.targets.guides().iter().any(Option::is_some).then_some([with_side, WRITE_GUIDES, 0]),
        }
    }

    /// With those for the other side of the surface, so that neither a first dive nor a rising wind
    /// has to wait for the compiler.
    pub(super) fn all_that_may_come(&self) -> impl Iterator<Item = [u32; 3]> + use<> {
        let both_sides =
            |[features, show, shadows]: [u32; 3]| [0, SUBMERGED].map(|side| [features ^ side, show, shadows]);
        self.guides.into_iter().chain([self.picture]).flat_map(both_sides).chain(self.ahead)
    }
}
