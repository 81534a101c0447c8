//! Measures every point on one device.

use std::{ffi::CStr, time::SystemTime};

use anyhow::{Error, Result, ensure};
use glam::UVec2;
use tidewater::sample::{
    device::{Host, HostOptions},
    renderer::Preparation,
};

use super::{
    compare::differences,
    loops::{self, Playing},
    machine::Machine,
    measure::Meter,
    results::{Ceilings, Conditions, FORMAT_VERSION, Results, Run, Synchronization, Tour},
    retry::Attempts,
    rig::{Rig, Window},
    score,
    sweep::Point,
    warnings,
};
use crate::{
    interrupt::{Stop, Stopped},
    options::Options,
};

const COMMIT: &str = git_version::git_version!(args = ["--always", "--dirty", "--exclude=*"], fallback = "unknown");

/// Results, and what went wrong after the first of them.
pub type Outcome = Result<(Results, Vec<Error>)>;

pub struct Suite<'a> {
    pub host: Host,
    points: &'a [Point],
    options: &'a Options,
    stop: &'a Stop,
    preparation: Option<Preparation>,
    conditions: Conditions,
    began: SystemTime,
}

/// What the points gave before they ended, and why if that was early.
pub struct Measured {
    runs: Vec<Run>,
    tour: Option<Tour>,
    failure: Option<Error>,
}

impl<'a> Suite<'a> {
    /// Makes the device, while the first point loads.
    pub fn new(
        points: &'a [Point],
        options: &'a Options,
        stop: &'a Stop,
        window_extensions: Vec<&'static CStr>,
    ) -> Result<Self> {
        let setups = || points.iter().map(|point| &point.setup);
        let second_queue = setups().any(|setup| setup.sync == Synchronization::Async);
        let frames_in_flight = setups().map(|setup| setup.frames_in_flight).fold(1, u32::max);
        let wanted = HostOptions { frames_in_flight, second_queue, window_extensions, ..Default::default() };
        let preparation = Some(Preparation::start(&points[0].scene, points[0].setup.size.into())?);
        let host = options.host_with(setups().map(|setup| setup.size.into()).fold(UVec2::ONE, UVec2::max), wanted)?;
        let device = host.device();
        ensure!(
            !second_queue || device.second_queue.is_some(),
            "sync=async: {} has no second queue; sync=split makes the same submissions to one",
            device.name
        );
        let conditions = Conditions {
            device: device.name.clone(),
            driver: device.driver.clone(),
            software: device.is_software,
            debug_build: cfg!(debug_assertions),
            validate: options.validate,
            options: options.that_change_the_picture(),
        };
        Ok(Self { host, points, options, stop, preparation, conditions, began: SystemTime::now() })
    }

    fn rig(&mut self) -> Result<Rig<'_>> {
        Rig::new(&mut self.host, self.preparation.take().expect("a suite runs once"), self.stop)
    }

    pub fn tour(&mut self, playing: Playing, window: Option<&mut dyn Window>) -> Result<Measured> {
        let (points, options, mut rig) = (self.points, self.options, self.rig()?);
        rig.window = window.map(|window| window as _);
        let (runs, tour, failure) = loops::play(&mut rig, points, options, playing);
        Ok(Measured { runs, tour: Some(tour), failure })
    }

    /// A run that is also among the `old` ones is measured again if it seems to be worse. With no number of `frames`,
    /// it draws the frames that it drew then.
    pub fn scenes(&mut self, frames: Option<u32>, old: Option<&Results>) -> Result<Measured> {
        let old = old.filter(|old| differences(&old.conditions, &self.conditions).is_empty());
        let (points, options, is_software) = (self.points, self.options, self.conditions.software);
        let before = |point: &Point| old?.counterpart(&point.setup, point.checksum);
        let mut attempts: Vec<_> = points.iter().map(|point| Attempts::new(before(point), is_software)).collect();
        let (mut rig, mut meter) = (self.rig()?, Meter::default());
        let mut go_round = || -> Result<()> {
            // Each run's next attempt waits for all the others, since what disturbs a machine often passes.
            while !attempts.iter().all(Attempts::are_enough) {
                for (index, (point, attempts)) in points.iter().zip(&mut attempts).enumerate() {
                    if !attempts.are_enough() {
                        rig.announce(format!("{}/{} {}", index + 1, points.len(), point.setup));
                        let frames = frames.or_else(|| Some(before(point)?.frames.clamp(1, 1_000_000)));
                        let run = meter.measure(&mut rig, point, options.frame(point.setup.size.into()), frames);
                        attempts.add(run.map_err(|error| point.blame_unless_stopped(error))?);
                    }
                }
            }
            Ok(())
        };
        let failure = go_round().err();
        let mut runs: Vec<_> = attempts.into_iter().filter_map(Attempts::fairest).collect();
        // One picture serves all the runs of a scene.
        for index in 1..runs.len() {
            let is_first = runs[index].setup.scene != runs[index - 1].setup.scene;
            runs[index].picture.take_if(|_| !is_first);
        }
        Ok(Measured { runs, tour: None, failure })
    }

    /// A run that fails ends the suite. Its error comes with the results of those before it, if there are any.
    pub fn finish(self, Measured { mut runs, tour, mut failure }: Measured) -> Outcome {
        if let Some(error) = failure.take_if(|_| runs.is_empty()) {
            return Err(error);
        }
        let was_stopped = failure.take_if(|error| error.is::<Stopped>()).is_some();
        let Self { mut host, conditions, began, .. } = self;
        let pipeline_cache_was_warm = host.device().cache_was_warm();
        // These come last, so that the first run's start is that of any program.
        let measured = host.ceilings()?;
        let failures = failure.into_iter().chain(host.close().err().map(Error::from)).collect();

        let ceilings = Ceilings {
            gigabytes_a_second: 1e-9 * measured.bytes_a_second,
            dependent_dispatch_ms: 1e3 * measured.dependent_dispatch_seconds,
        };
        runs.iter_mut().flat_map(|run| &mut run.passes).for_each(|pass| pass.hold_against(&ceilings));
        let mut warnings = warnings::of(&conditions, &runs);
        warnings.extend(was_stopped.then(|| "It was stopped early, and this is what had been measured.".into()));
        let mut results = Results {
            format_version: FORMAT_VERSION,
            tidewater: env!("CARGO_PKG_VERSION").into(),
            commit: COMMIT.into(),
            date: Some(humantime::format_rfc3339_seconds(began).to_string()),
            machine: Machine::this(),
            warnings,
            conditions,
            pipeline_cache_was_warm,
            ceilings,
            score: None,
            tour,
            runs,
        };
        score::award(&mut results);
        Ok((results, failures))
    }
}
