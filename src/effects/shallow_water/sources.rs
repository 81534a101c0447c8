//! What feeds and pushes the water, as the host lists it and as a step reads it.

use glam::{DVec2, Vec2};

use super::grid::Grid;
use crate::{
    Error, Result, effects::ripples::Hull, glsl::glsl_constant, parameters, parameters::Parameters, shader_struct,
};

parameters! {
    /// A place where water wells up, or drains away.
    #[derive(Copy)]
    pub struct Spring {
        /// Its x and z, in a world with Y up.
        position: DVec2 = DVec2::ZERO, "m", -1e8..=1e8;
        /// How far from there it reaches. Most of the water comes near the middle.
        radius: f32 = 1.0, "m", 0.0..=1000.0;
        /// How much water it gives. Below 0 it is a drain, and takes up to that much.
        discharge: f32 = 1.0, "m³/s", -1e6..=1e6;
    }
}

/// One frame's input. Keep it and refill it, and it allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// Springs and drains.
    pub springs: Vec<Spring>,
    /// As they are at the frame's time. Each carries along the water that its draught takes up, so one that drifts
    /// with the current does nothing, and one that is moored in it parts it.
    pub hulls: Vec<Hull>,
    /// In mm an hour, over the whole domain. Below 0, water soaks away at that rate.
    pub rain: f32,
    /// With no sea, the height of still water beyond the open edges, such as the rest of a lake.
    pub level_outside: Option<f64>,
}

shader_struct! {
    /// See `shaders/shallow_water/sources.glsl`.
    struct SpringData {
        centre: Vec2,
        radius: f32,
        rise: f32,
    }
}

shader_struct! {
    struct HullData {
        centre: Vec2,
        velocity: Vec2,
        shrink: Vec2,
        heading: f32,
        turning: f32,
        draught: f32,
        reach: f32,
        _padding: Vec2,
    }
}

shader_struct! {
    pub(super) struct SourceList {
        springs: [SpringData; Sources::MOST],
        hulls: [HullData; Sources::MOST],
    }
}

impl Sources {
    /// The most springs in a frame, and the most hulls.
    pub const MOST: usize = glsl_constant!("shallow_water/sources.glsl", MOST_SOURCES) as usize;

    pub(super) fn check(&self) -> Result<()> {
        const HEAVIEST_RAIN: f64 = 1e6;
        if self.springs.len().max(self.hulls.len()) > Self::MOST {
            return Err(Error::misuse("sources", format!("a frame takes {} springs and as many hulls", Self::MOST)));
        }
        check_within("rain", self.rain.into(), HEAVIEST_RAIN)?;
        self.level_outside.map_or(Ok(()), check_level)?;
        self.springs.iter().try_for_each(Spring::validate)?;
        self.hulls.iter().try_for_each(Hull::validate)
    }

    /// In cells and steps.
    pub(super) fn list(&self, grid: &Grid) -> SourceList {
        /// In cells. A smaller hull is spread over this radius, and displaces as much water as before.
        const LEAST_HULL: f32 = 1.5;
        const LEAST_SPRING: f32 = 0.5;
        let (mut list, cell, step) = (SourceList::default(), grid.cell as f32, grid.step as f32);
        for (slot, spring) in list.springs.iter_mut().zip(&self.springs) {
            *slot = SpringData {
                centre: grid.place(spring.position).as_vec2(),
                radius: (spring.radius / cell).max(LEAST_SPRING),
                rise: spring.discharge * step / (cell * cell),
            };
        }
        for (slot, hull) in list.hulls.iter_mut().zip(&self.hulls) {
            let true_radii = 0.5 * hull.size / cell;
            let radii = true_radii.max(Vec2::splat(LEAST_HULL));
            *slot = HullData {
                centre: grid.place(hull.position).as_vec2(),
                velocity: hull.velocity * step / cell,
                shrink: radii.recip(),
                heading: hull.heading.to_radians(),
                turning: hull.turning.to_radians() * step,
                draught: hull.draught * (true_radii / radii).element_product(),
                reach: radii.max_element(),
                _padding: Vec2::ZERO,
            };
        }
        list
    }
}

pub(super) fn check_level(level: f64) -> Result<()> {
    check_within("level", level, 1e7)
}

pub(super) fn check_within(name: &'static str, value: f64, most: f64) -> Result<()> {
    if value.abs() <= most { Ok(()) } else { Err(Error::OutOfRange { name, value, min: -most, max: most }) }
}
