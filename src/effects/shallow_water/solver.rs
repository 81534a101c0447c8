//! The steps: one dispatch each.

use std::ops::RangeInclusive;

use glam::Vec4;

use super::{
    edges::Rim,
    grid::GridData,
    settings::ShallowSettings,
    sources::{SourceList, Sources},
    state::{State, StateBindings, wait},
};
use crate::{
    Result,
    glsl::glsl_constants,
    gpu::{ComputePipeline, Gpu, Recorder, Storage, Uniform},
    program,
    sea::dispersion::GRAVITY,
    shader_struct,
};

glsl_constants! { "shallow_water/step.comp":
    pub(super) MOST_STEPS: usize = MOST_STEPS;
}

shader_struct! {
    /// See `shaders/shallow_water/step.comp`.
    struct Moment {
        later: f32,
        sea_share: f32,
        rain: f32,
        wakes_all: u32,
    }
}

shader_struct! {
    struct Steps {
        grid: GridData,
        first: u32,
        count: u32,
        source: u32,
        outside: u32,
        spring_count: u32,
        hull_count: u32,
        level_outside: f32,
        gravity: f32,
        friction: f32,
        metres_a_second: f32,
        foam_kept: f32,
        drying: f32,
        moments: [Moment; MOST_STEPS],
    }
}

program! {
    const STEP = ["shallow_water/step.comp"];
    struct StepBindings {
        0 => steps: Uniform<Steps>,
        4 => sources: Uniform<SourceList>,
        5 => rim: Storage<Vec4>,
        ..state: StateBindings,
    }
}

pub(super) struct Solver {
    pub settings: ShallowSettings,
    step: ComputePipeline<StepBindings>,
}

impl Solver {
    pub fn new(gpu: &Gpu, settings: &ShallowSettings) -> Result<Self> {
        Ok(Self { settings: *settings, step: ComputePipeline::new(gpu, &STEP, &[])? })
    }

    /// Takes up to [`MOST_STEPS`] steps, each numbered by its end, with `sources` as they are at `time`. Nothing
    /// waits for the last yet.
    pub fn advance(
        &self,
        recorder: &mut Recorder<'_>,
        state: &mut State,
        rim: &Rim,
        (sources, time): (&Sources, f64),
        numbers: RangeInclusive<i64>,
    ) -> Result<()> {
        /// In metres. Rain is added in multiples of this, which a depth of up to 256 m takes without rounding.
        const DROP: f64 = 1.0 / 65536.0;
        const MILLIMETRES_AN_HOUR: f64 = 1e-3 / 3600.0;
        /// How many times faster rain wets the ground than it dries.
        const WETTING: f32 = 10.0;
        let (grid, ShallowSettings { friction, foam_life, drying, .. }) = (state.grid, self.settings);
        let (seconds, is_raining) = (grid.step as f32, sources.rain > 0.0);
        let mut steps = Steps {
            grid: grid.data(),
            first: state.next_step,
            outside: rim.outside.code(),
            spring_count: sources.springs.len() as u32,
            hull_count: sources.hulls.len() as u32,
            level_outside: rim.outside.level().map_or(0.0, |level| grid.over_level(level)),
            gravity: GRAVITY as f32 / grid.metres_a_second().powi(2),
            friction: (GRAVITY * grid.cell) as f32 * friction * friction,
            metres_a_second: grid.metres_a_second(),
            foam_kept: (-seconds / foam_life).exp(),
            drying: seconds / drying * if is_raining { -WETTING } else { 1.0 },
            ..Default::default()
        };
        let mut fallen = state.rain;
        for (moment, number) in steps.moments.iter_mut().zip(numbers) {
            fallen += f64::from(sources.rain) * MILLIMETRES_AN_HOUR * grid.step;
            let (rain, middle) = ((fallen / DROP).trunc() * DROP, number as f64 - 0.5);
            *moment = Moment {
                later: (middle - time / grid.step) as f32,
                sea_share: rim.share_at(middle * grid.step),
                rain: rain as f32,
                wakes_all: (is_raining || steps.count < state.restless_steps).into(),
            };
            fallen -= rain;
            steps.count += 1;
        }

        let list = recorder.uniform(&sources.list(&grid))?;
        let mut reading = |source| {
            steps.source = source;
            let steps = recorder.uniform(&steps)?;
            let bindings = StepBindings { steps, sources: list, rim: rim.sea.storage(), state: state.bindings() };
            self.step.prepare_groups(recorder, &bindings, grid.groups())
        };
        let dispatches = [reading(0)?, reading(1)?];
        for taken in 0..steps.count {
            if taken > 0 {
                wait(recorder);
            }
            dispatches[state.newest() as usize].clone().record(recorder);
            state.next_step = state.next_step.wrapping_add(1);
        }
        state.has_stale_maps |= steps.moments[0].wakes_all != 0;
        (state.rain, state.restless_steps) = (fallen, state.restless_steps.saturating_sub(steps.count));
        Ok(())
    }
}
