//! `tidewater bench`: how long scenes take on the GPU. docs/benchmark.md gives the method.

mod compare;
mod figures;
mod lap;
mod legend;
mod loops;
mod machine;
mod matching;
mod measure;
mod pace;
mod page;
mod path;
mod plots;
mod ranking;
mod results;
mod retry;
mod rig;
mod score;
mod sensors;
mod session;
mod spreadsheet;
mod statistics;
mod suite;
mod sweep;
mod table;
mod tables;
#[cfg(test)]
mod tests;
mod text;
mod tour;
mod warnings;
#[cfg(test)]
mod work;

use std::{
    ffi::CStr,
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Error, Result, bail, ensure};
use clap::Args;
use glam::UVec2;
use loops::Playing;
use ranking::Entry;
use results::Results;
pub use rig::{Drawing, Window};
use suite::{Outcome, Suite};
use sweep::{Point, Sweep};
use tidewater::{sample::device::Host, scene::file::BuiltIn};
pub use tour::Preset;

use crate::{
    interrupt::{Stop, Stopped},
    options::{self, Options},
    output::Output,
};

/// Long enough to warm a card.
const USUAL_DURATION: Duration = Duration::from_secs(60);
const LONGEST_DURATION: Duration = Duration::from_secs(24 * 3600);
/// Of each shot, on a device that would take hours over them all.
const FRAMES_IN_SOFTWARE: u32 = 4;

#[derive(Args, Default)]
pub struct Bench {
    /// Built-in scenes or TOML files [default: every built-in scene, or with a preset all of its tour]
    #[arg(value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// Play a fixed tour of the seascapes, and score the GPU by its water
    #[arg(long, conflicts_with = "sweep")]
    preset: Option<Preset>,
    /// Loop the tour for this long, as in 90s or 10m; Ctrl+C keeps what has been measured [default: 1m]
    #[arg(long, value_name = "TIME", value_parser = parse_duration, conflicts_with = "sweep")]
    duration: Option<Duration>,
    /// How many frames each figure is taken from [default: fitted to the device]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: Option<u32>,
    /// Run at each value of size, frames-in-flight, sync (tuned, full, async, split) or a --set key; may be repeated
    #[arg(long, value_name = "KEY=A,B,...")]
    sweep: Vec<Sweep>,
    /// Print every run's passes, memory and start, however many runs there are
    #[arg(long)]
    details: bool,
    /// Also write the results as JSON; - is standard output
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Also write them as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write them as one HTML page, with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the changes since these results, and fail on a regression
    #[arg(long, value_name = "OLD.json")]
    compare: Option<PathBuf>,
    /// Measure nothing, and take the results from this file; several are ranked
    #[arg(long, value_name = "NEW.json", num_args = 1..)]
    #[arg(conflicts_with_all = ["scenes", "preset", "duration", "frames", "sweep"])]
    from: Vec<PathBuf>,
}

type Format = fn(&[Entry]) -> Result<String>;

impl Bench {
    pub fn run(mut self, options: &Options) -> Result<()> {
        let mut inputs: Vec<_> = self.compare.iter().chain(&self.from).cloned().collect();
        let old = self.compare.as_deref().map(Results::read).transpose()?;
        let mut points = self.points(options)?;
        for point in &mut points {
            inputs.extend(options::inputs(point.setup.scene.as_ref(), &mut point.scene));
        }
        let outputs = self.outputs(&inputs)?;
        if !self.from.is_empty() {
            let all = self.from.iter().map(|file| Ok((file.clone(), Results::read(file)?))).collect::<Result<_>>()?;
            return self.deliver(&Entry::ranked(all, old.as_ref()), outputs, Vec::new());
        }
        sweep::rehearse(&points, options)?;
        until_stopped(|stop| {
            let (results, failures) = self.measure(&points, options, old.as_ref(), stop)?;
            // A signal that came as the last figures were taken must not cost them all.
            stop.is_asked();
            self.deliver(&Entry::ranked(vec![(PathBuf::new(), results)], old.as_ref()), outputs, failures)
        })
    }

    fn points(&mut self, options: &Options) -> Result<Vec<Point>> {
        if !self.from.is_empty() {
            let is_json_of_one = self.from.len() == 1 || self.json.is_none();
            ensure!(is_json_of_one, "--json holds one device's results, so it takes one file after --from");
            return options.refuse_scene_options("bench --from").map(|()| Vec::new());
        }
        self.preset = self.preset.or(self.duration.map(|_| Preset::Standard));
        if let Some(preset) = self.preset {
            let most = tour::frames();
            ensure!(self.frames.is_none_or(|frames| frames <= most), "--frames: a shot of the tour has {most}");
            return preset.points(&self.scenes, options);
        }
        if self.scenes.is_empty() {
            self.scenes.extend(BuiltIn::ALL.iter().map(|scene| scene.name.into()));
        }
        sweep::points(&self.scenes, &self.sweep, options)
    }

    fn measure(&self, points: &[Point], options: &Options, old: Option<&Results>, stop: &Stop) -> Outcome {
        let mut suite = Suite::new(points, options, stop, Vec::new())?;
        let measured = match self.preset {
            Some(preset) => {
                let fitted = if suite.host.device().is_software { FRAMES_IN_SOFTWARE } else { tour::frames() };
                let (frames, duration) = (self.frames.unwrap_or(fitted), self.duration.unwrap_or(USUAL_DURATION));
                suite.tour(Playing { preset, frames, duration }, None)?
            }
            None => suite.scenes(self.frames, old)?,
        };
        suite.finish(measured)
    }

    /// The results took long to get, so no failure keeps them from where they can still go.
    fn deliver(
        &self,
        entries: &[Entry],
        outputs: Vec<(Option<Output>, Format)>,
        mut failures: Vec<Error>,
    ) -> Result<()> {
        let prints_data = outputs.iter().any(|(file, _)| file.is_none());
        for (file, format) in outputs {
            let written = format(entries).and_then(|data| match file {
                Some(file) => file.write(data.as_bytes()),
                None => print(io::stdout(), "standard output", &data),
            });
            failures.extend(written.err());
        }
        let report = text::report(entries, self.details);
        let shown = match prints_data {
            true => print(io::stderr(), "standard error", &report),
            false => print(io::stdout(), "standard output", &report),
        };
        failures.extend(shown.err());
        failures.extend(entries.iter().filter_map(|entry| entry.comparison.as_ref()?.verdict().err()));
        ensure!(failures.is_empty(), "{}", failures.iter().map(Error::to_string).collect::<Vec<_>>().join("; "));
        Ok(())
    }

    /// Each with its file, or with none for standard output.
    fn outputs(&self, inputs: &[PathBuf]) -> Result<Vec<(Option<Output>, Format)>> {
        let formats: [(_, Format); 3] = [
            (&self.json, |entries| entries[0].results.json()),
            (&self.csv, spreadsheet::csv),
            (&self.html, page::html),
        ];
        let mut outputs: Vec<(Option<Output>, _)> = Vec::new();
        for (name, format) in formats {
            let Some(name) = name else { continue };
            let file = (name != Path::new("-")).then(|| Output::new(name, inputs)).transpose()?;
            let is_taken = outputs.iter().any(|(other, _)| match (&file, other) {
                (Some(file), Some(other)) => file.is_also(other),
                _ => file.is_none() && other.is_none(),
            });
            ensure!(!is_taken, "cannot write {}: two outputs have that name", name.display());
            outputs.push((file, format));
        }
        Ok(outputs)
    }
}

/// Plays a tour once in a window, which `open` makes for the host and the frames' size, and prints its results.
pub fn show<W: Window>(
    preset: Preset,
    options: &Options,
    extensions: Vec<&'static CStr>,
    open: impl FnOnce(&Host, UVec2) -> Result<W>,
) -> Result<()> {
    let points = preset.points(&[], options)?;
    until_stopped(|stop| {
        let mut suite = Suite::new(&points, options, stop, extensions)?;
        let mut window = open(&suite.host, points[0].setup.size.into())?;
        let measured =
            suite.tour(Playing { preset, frames: tour::frames(), duration: Duration::ZERO }, Some(&mut window))?;
        drop(window);
        let (mut results, failures) = suite.finish(measured)?;
        results.warnings.push("It ran in a window, so for figures to quote use `tidewater bench --preset`.".into());
        Bench::default().deliver(&Entry::ranked(vec![(PathBuf::new(), results)], None), Vec::new(), failures)
    })
}

/// After Ctrl+C the work keeps what it has, and then the program ends as a script that runs it expects.
fn until_stopped(work: impl FnOnce(&Stop) -> Result<()>) -> Result<()> {
    let stop = Stop::listen()?;
    match work(&stop) {
        Err(error) if !error.is::<Stopped>() => Err(error),
        _ => Ok(stop.obey()?),
    }
}

fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    let duration = humantime::parse_duration(text).ok().filter(|&duration| duration <= LONGEST_DURATION);
    duration.ok_or("write a time of up to a day with its unit, as in 90s, 10m or 2h")
}

/// A reader that has seen enough is no failure, and must not hide one.
fn print(mut stream: impl Write, name: &str, text: &str) -> Result<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => bail!("cannot write {name}: {error}"),
        _ => Ok(()),
    }
}
