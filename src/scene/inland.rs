//! A scene's lakes and rivers.

use crate::{
    effects::water::Freshwater,
    parameters,
    sea::{Bend, Corner, Current},
};

parameters! {
    /// A lake or a pool.
    pub struct LakePlan {
        /// The height of its surface.
        level: f64 = 10.0, "m", -1e7..=1e7;
        /// A polygon that does not cross itself.
        outline: Vec<Corner> = Vec::new(), "", 0.0..=128.0;
        /// How it looks.
        water: Freshwater = Freshwater::default();
    }
}

parameters! {
    /// A river.
    pub struct RiverPlan {
        /// Its centre line, from the source.
        bends: Vec<Bend> = Vec::new(), "", 0.0..=256.0;
        /// Whether it only carves its bed in a valley, for shallow water to run down.
        dry: bool = false;
        /// How it runs.
        current: Current = Current::default();
        /// How it looks.
        water: Freshwater = Freshwater::default();
    }
}
