//! A scene's flowing water.

use glam::{DVec2, DVec4, Vec4Swizzles};

use super::error::{Error, Result};
use crate::{
    effects::shallow_water::{Edges, ShallowSettings, Spring},
    parameters,
};

parameters! {
    /// Still water that stands in a rectangle at the start.
    pub struct Fill {
        /// Its least x and z, and then its greatest.
        bounds: DVec4 = DVec4::new(-10.0, -10.0, 10.0, 10.0), "m", -1e7..=1e7;
        /// The height of its surface.
        level: f64 = 1.0, "m", -1e5..=1e5;
    }
}

parameters! {
    /// A straight wall of masonry that holds water back, and may give way.
    pub struct Dam {
        /// The x and z of one end.
        from: DVec2 = DVec2::new(-10.0, 0.0), "m", -1e5..=1e5;
        /// Those of the other.
        to: DVec2 = DVec2::new(10.0, 0.0), "m", -1e5..=1e5;
        /// The height of its top.
        crest: f64 = 2.0, "m", -1e5..=1e5;
        /// How much of its middle gives way. At 0 it stands.
        breach: f64 = 0.0, "m", 0.0..=1e5;
        /// When that begins, in each period.
        time: f64 = 2.0, "s", 0.0..=3600.0;
    }
}

parameters! {
    /// Water that flows over the terrain and the meshes.
    pub struct ShallowPlan {
        /// The least x and z of its domain, and then the greatest. With all four at 0 there is none.
        bounds: DVec4 = DVec4::ZERO, "m", -1e7..=1e7;
        /// Cells along the domain's longer side.
        resolution: u32 = ShallowSettings::default().resolution, "", 2.0..=2048.0;
        /// Manning's n: 0.012 for concrete, 0.025 for sand, 0.04 for a stony river and 0.1 for scrub.
        friction: f32 = ShallowSettings::default().friction, "s/m^(1/3)", 0.0..=1.0;
        /// The deepest water that is to move at its true speed. It is raised to that of the fills and the sea.
        deepest: f32 = ShallowSettings::default().deepest, "m", 0.01..=200.0;
        /// How long foam takes to fall to 37%.
        foam_life: f32 = ShallowSettings::default().foam_life, "s", 0.1..=100.0;
        /// How long ground takes to dry once the water has left it.
        drying: f32 = ShallowSettings::default().drying, "s", 0.1..=600.0;
        /// What the water meets at the rim.
        edges: Edges = Edges::Open;
        /// It runs from time 0, and starts again after this long.
        period: f64 = 600.0, "s", 1.0..=3600.0;
        /// How long it has already run at time 0, so that the first frame is not of still water.
        head_start: f64 = 0.0, "s", 0.0..=600.0;
        /// Whether it falls as a sheet where it goes over an edge. It is then read back to the CPU in every frame.
        waterfalls: bool = false;
        /// The water at the start. A later one replaces an earlier where they overlap.
        fills: Vec<Fill> = Vec::new(), "", 0.0..=256.0;
        /// Walls that may give way.
        dams: Vec<Dam> = Vec::new(), "", 0.0..=4.0;
        /// Springs and drains.
        springs: Vec<Spring> = Vec::new(), "", 0.0..=ShallowPlan::MOST_SPRINGS as f64;
    }
}

fn corners(bounds: DVec4) -> [DVec2; 2] {
    [bounds.xy().min(bounds.zw()), bounds.xy().max(bounds.zw())]
}

impl Fill {
    /// The least and the greatest x and z.
    pub fn corners(&self) -> [DVec2; 2] {
        corners(self.bounds)
    }
}

impl ShallowPlan {
    /// That leaves the solver one more, to pour with.
    const MOST_SPRINGS: usize = crate::effects::shallow_water::Sources::MOST - 1;

    /// Whether the scene has any.
    pub fn is_present(&self) -> bool {
        self.bounds != DVec4::ZERO
    }

    /// The least and the greatest x and z.
    pub fn corners(&self) -> [DVec2; 2] {
        corners(self.bounds)
    }

    /// Those that the solver takes.
    pub fn settings(&self) -> ShallowSettings {
        let (&Self { resolution, friction, deepest, edges, foam_life, drying, .. }, [min, max]) =
            (self, self.corners());
        ShallowSettings { bounds: (min, max).into(), resolution, friction, deepest, edges, foam_life, drying }
    }

    pub(super) fn check_bounds(&self) -> Result<()> {
        if !self.is_present() && self.fills.is_empty() && self.springs.is_empty() && self.dams.is_empty() {
            return Ok(());
        }
        if let Some(index) = self.dams.iter().position(|dam| dam.from.distance(dam.to) < 1e-3) {
            let key = format!("shallow_water.dams.{index}.to");
            return Err(Error::Key { key, problem: "a dam's two ends must be in different places".into() });
        }
        let fills = self.fills.iter().enumerate().map(|(index, fill)| (Some(index), fill.corners()));
        match [(None, self.corners())].into_iter().chain(fills).find(|(_, [min, max])| min.cmpge(*max).any()) {
            None => Ok(()),
            Some((fill, _)) => Err(Error::Key {
                key: format!("shallow_water.{}bounds", fill.map(|index| format!("fills.{index}.")).unwrap_or_default()),
                problem: "write the x and z of two opposite corners of a rectangle".into(),
            }),
        }
    }
}
