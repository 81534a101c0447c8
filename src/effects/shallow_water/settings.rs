use glam::DVec4;

use crate::{choice, parameters};

choice! {
    /// What the water meets at the rim of its domain.
    pub enum Edges {
        /// The water outside: its tide and long waves come in, and waves go out. With none, water runs off.
        Open = "open",
        /// Walls of any height.
        Walls = "walls",
    }
}

parameters! {
    /// The domain in which water flows.
    #[derive(Copy)]
    pub struct ShallowSettings {
        /// Its least x and z, and then its greatest, in a world with Y up.
        bounds: DVec4 = DVec4::new(-64.0, -64.0, 64.0, 64.0), "m", -1e8..=1e8;
        /// Cells along its longer side. They are square, so the shorter side is rounded to a whole number of them.
        resolution: u32 = 512, "", 2.0..=2048.0;
        /// Manning's n: 0.012 for concrete, 0.025 for sand, 0.04 for a stony river and 0.1 for scrub.
        friction: f32 = 0.03, "s/m^(1/3)", 0.0..=1.0;
        /// The deepest water that is to move at its true speed. It sets the step, so four times as much costs twice
        /// the time. Deeper water is safe, but its waves are too slow.
        deepest: f32 = 3.0, "m", 0.01..=200.0;
        /// What the water meets at the rim.
        edges: Edges = Edges::Open;
        /// How long foam takes to fall to 37%.
        foam_life: f32 = 3.0, "s", 0.1..=100.0;
        /// How long ground takes to dry once the water has left it.
        drying: f32 = 30.0, "s", 0.1..=600.0;
    }
}
