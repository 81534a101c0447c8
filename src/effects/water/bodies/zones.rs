//! The zones that a view may show.

use glam::{DVec3, Vec3, Vec3Swizzles, Vec4};

use super::super::features::{DRY_ZONES, ZONE_CURRENTS, ZONE_MEDIA, ZONE_SHAPES, ZONE_TURNS, ZONES};
use crate::{
    effects::view::{ResolvedView, box_meets_frustum},
    sea::{
        Planet, Waters,
        zones::{Placed, Reach},
    },
};

/// A frame's zones, less those that its view cannot see.
#[derive(Clone, Copy)]
pub(crate) struct SeenZones<'a> {
    all: &'a [Placed],
    eye: DVec3,
    /// None for a view that leaves nothing out.
    frustum: Option<[Vec4; 4]>,
    /// Over the eye. They hold it and all the water.
    heights: [f32; 2],
    planet: Planet,
}

impl<'a> SeenZones<'a> {
    pub fn new(waters: &Waters<'a>, time: f64, view: &ResolvedView, cull: bool) -> Self {
        let (Waters { sea, lakes, rivers, zones, .. }, eye) = (*waters, view.eye);
        let reach = zones.map_or(0.0, |zones| zones.reach(sea.reach(time)).into());
        let inland = lakes.iter().map(|lake| lake.level).chain(rivers.iter().flat_map(|river| river.map.heights));
        let heights = [-reach, reach].map(|rise| sea.level(time) + rise).into_iter().chain(inland);
        let heights = heights
            .map(|height| (height - eye.y) as f32)
            .fold([0.0_f32; 2], |[low, high], height| [low.min(height), high.max(height)]);
        Self {
            all: zones.map_or(&[], |zones| zones.all()),
            eye,
            frustum: cull.then(|| view.data.side_planes()),
            heights,
            planet: sea.state().planet(),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = &'a Placed> + Clone {
        // Spray flies in from this many metres outside the view, and the clipmap is read this share of the way further.
        const MARGIN: [f32; 2] = [15.0, 0.05];
        self.all.iter().filter(move |zone| {
            let middle = (zone.pivot - self.eye.xz()).as_vec2();
            let half = zone.half_size + MARGIN[0] + MARGIN[1] * middle.abs().max_element();
            let [_, most_drop] = self.planet.drops([middle - half, middle + half].map(|corner| corner.as_dvec2()));
            let [low, high] = [self.heights[0] - most_drop as f32, self.heights[1]];
            let (middle, half) =
                (middle.extend(low.midpoint(high)).xzy(), Vec3::new(half.x, 0.5 * (high - low), half.y));
            self.frustum.as_ref().is_none_or(|planes| box_meets_frustum(planes, middle, half))
        })
    }

    /// What a kernel needs to draw them.
    pub fn features(self) -> u32 {
        let needs = |Placed { shape, edit, .. }: &Placed| {
            let has = [
                (shape.words.is_some(), ZONE_SHAPES),
                (edit.flows(), ZONE_CURRENTS),
                (edit.turns(), ZONE_TURNS),
                (edit.tints(), ZONE_MEDIA),
                (edit.dry, DRY_ZONES),
            ];
            has.iter().fold(ZONES, |all, &(has, feature)| all | if has { feature } else { 0 })
        };
        self.iter().map(needs).fold(0, |all, needs| all | needs)
    }

    pub fn reach(self) -> Reach {
        self.iter().map(|zone| zone.reach).fold(Reach::NONE, Reach::max)
    }
}
