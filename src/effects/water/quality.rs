//! Quality levels: what each spends on every part of the water that costs time.

use crate::{choice, parameters};

choice! {
    /// How much time the water may take. Queries give the same answers at every level.
    #[derive(Default)]
    pub enum Quality {
        /// Shaded at half size, with no screen-space reflections, caustics or spray.
        Low = "low",
        /// Shaded at half size, with every effect.
        Medium = "medium",
        /// The settings as they stand.
        #[default]
        High = "high",
        /// Finer shapes and light, for 4K and for stills.
        Ultra = "ultra",
    }
}

/// The value of a part of a [`Budget`] that leaves it to the level. Any negative one does.
const BY_LEVEL: f32 = -1.0;

macro_rules! budget {
    ($($(#[doc = $help:literal])+ $part:ident: $levels:expr, $unit:literal, ..=$most:literal;)+) => {
        parameters! {
            /// What is spent on each part of the water. A part that is negative, as all are by default, follows the level.
            #[derive(Copy)]
            pub struct Budget {$(
                $(#[doc = $help])+
                $part: f32 = BY_LEVEL, $unit, -1.0..=$most;
            )+}
        }

        impl Budget {
            /// With the level's value for each part that is left to it.
            pub fn at(&self, quality: Quality) -> Self {
                Self { $($part: if self.$part >= 0.0 { self.$part } else { $levels[quality as usize] }),+ }
            }
        }
    };
}

// Each part's value at low, medium, high and ultra.
budget! {
    /// The size at which the compute path shades: under 1 is half size. −1 follows `quality`.
    shading: [0.5, 0.5, 1.0, 1.0], "of high", ..=1.0;
    /// Scales the waves' maps down from `sea.resolution`, to the nearest that there is. −1 follows `quality`.
    waves: [0.5, 1.0, 1.0, 1.0], "of high", ..=1.0;
    /// Scales `grid_resolution`, and the grid's cells for each pixel. −1 follows `quality`.
    grid: [0.33, 0.66, 1.0, 2.0], "of high", ..=4.0;
    /// Scales the steps of a ray's march to the surface. −1 follows `quality`.
    march_steps: [0.5, 0.75, 1.0, 1.5], "of high", ..=4.0;
    /// 0 leaves out screen-space reflections and local cubemaps. −1 follows `quality`.
    screen_reflections: [0.0, 1.0, 1.0, 1.0], "of high", ..=4.0;
    /// Scales `caustics_resolution`; 0 leaves out caustics and shafts. −1 follows `quality`.
    caustics: [0.0, 0.66, 1.0, 2.0], "of high", ..=4.0;
    /// Scales the number of puffs that spray is shared among; 0 leaves it out, emitters too. −1 follows `quality`.
    spray: [0.0, 0.5, 1.0, 1.5], "of high", ..=4.0;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_part_overrides_its_level_and_leaves_the_rest() {
        let low = Budget::default().at(Quality::Low);
        assert_eq!(Budget { spray: 1.0, ..Budget::default() }.at(Quality::Low), Budget { spray: 1.0, ..low });
        assert_eq!(Budget { caustics: 0.0, ..Budget::default() }.at(Quality::Ultra).caustics, 0.0);
    }
}
