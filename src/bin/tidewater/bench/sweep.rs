//! Turns scenes and `--sweep` into the list of what is to be measured.

use std::{
    collections::HashSet,
    fmt::Display,
    fs,
    path::{Path, PathBuf},
    str::FromStr,
};

use anyhow::{Error, Result, anyhow, ensure};
use clap::ValueEnum;
use glam::UVec2;
use tidewater::{
    parameters::Parameters,
    sample::renderer::Preparation,
    scene::{
        self, Kind, Scene,
        file::{self, BuiltIn},
    },
};

use super::results::{Setup, Synchronization};
use crate::{
    interrupt::Stopped,
    options::{BarrierChoice, Options, parse_size},
};

const MOST_POINTS: usize = 1000;

/// One thing to measure.
#[derive(Clone)]
pub struct Point {
    pub setup: Setup,
    pub scene: Scene,
    /// Of the scene's file.
    pub checksum: u32,
    /// On the scene's clock.
    pub start: f64,
}

impl Point {
    /// The error, with the scene and the swept values that it came from.
    pub fn blame(&self, error: impl Display) -> Error {
        anyhow!("{}: {error}", self.setup)
    }

    pub fn blame_unless_stopped(&self, error: Error) -> Error {
        if error.is::<Stopped>() { error } else { self.blame(error) }
    }
}

#[derive(Clone, Debug)]
pub struct Sweep {
    key: String,
    values: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Size(UVec2),
    FramesInFlight(u32),
    Sync(Synchronization),
    Set(String),
}

impl FromStr for Sweep {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (key, list) = text.split_once('=').ok_or("write a key and its values, as in sea.wind_speed=5,10,20")?;
        let key = key.trim();
        let value = |text: &str| match (key, text.trim()) {
            (_, "") => Err("a value is missing"),
            ("size", text) => parse_size(text).map(Value::Size),
            ("frames-in-flight", text) => {
                let count = text.parse().ok().filter(|count| (1..=16).contains(count));
                count.map(Value::FramesInFlight).ok_or("frames in flight are from 1 to 16")
            }
            ("sync", text) => {
                Synchronization::from_str(text, false).map(Value::Sync).or(Err("sync is tuned, full, async or split"))
            }
            _ if !key.contains('.') => Err("the key is size, frames-in-flight, sync or TABLE.KEY"),
            (_, text) => Ok(Value::Set(format!("{key}={text}"))),
        };
        Ok(Self { key: key.into(), values: items(list).map(value).collect::<Result<_, _>>()? })
    }
}

/// Splits at the commas that are outside brackets and double quotes.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted) = (0, false);
    list.split(move |letter| {
        match letter {
            '"' => quoted = !quoted,
            '[' | '{' if !quoted => depth += 1,
            ']' | '}' if !quoted => depth -= 1,
            _ => {}
        }
        letter == ',' && depth == 0 && !quoted
    })
}

impl Value {
    fn has_use_in(&self, scene: &Scene) -> bool {
        match self {
            Self::Set(assignment) => scene.kind.uses(assignment),
            Self::Sync(sync) => !sync.overlaps() || scene.kind == Kind::Seascape,
            _ => true,
        }
    }

    fn applied_to(&self, mut point: Point) -> Result<Point> {
        match self {
            Self::Size(size) => point.setup.size = size.to_array(),
            Self::FramesInFlight(count) => point.setup.frames_in_flight = *count,
            Self::Sync(sync) => point.setup.sync = *sync,
            Self::Set(assignment) => {
                let swept = |error: scene::Error| anyhow!(error.to_string().replacen("--set ", "--sweep ", 1));
                file::set(&mut point.scene, assignment).map_err(swept)?;
                point.setup.set.push(assignment.clone());
            }
        }
        Ok(point)
    }
}

/// Every combination that a scene has a use for, scene by scene. The last sweep changes fastest.
pub fn points(names: &[PathBuf], sweeps: &[Sweep], options: &Options) -> Result<Vec<Point>> {
    let mut points = Vec::new();
    for (name, scene) in names.iter().zip(options.scenes(names)?) {
        let mut setup = Setup::standard(&name.to_string_lossy());
        setup.size = options.size.map_or(setup.size, Into::into);
        if options.barriers == BarrierChoice::Full {
            setup.sync = Synchronization::Full;
        }
        points.push(Point { setup, scene, checksum: checksum(name)?, start: options.time });
    }
    for (index, Sweep { key, values }) in sweeps.iter().enumerate() {
        ensure!(sweeps[..index].iter().all(|earlier| earlier.key != *key), "--sweep {key} is given twice");
        ensure!(key != "size" || options.size.is_none(), "give --size or --sweep size, not both");
        ensure!(key != "sync" || options.barriers == BarrierChoice::Tuned, "give --barriers or --sweep sync, not both");
        let is_used = |value: &Value| points.iter().any(|point| value.has_use_in(&point.scene));
        ensure!(values.iter().all(is_used), "--sweep {key} has a value with no use in these scenes");
        let mut swept = Vec::new();
        for point in points {
            let used: Vec<_> = values.iter().filter(|value| value.has_use_in(&point.scene)).collect();
            ensure!(swept.len() + used.len() <= MOST_POINTS, "a sweep may have at most {MOST_POINTS} runs");
            for value in &used {
                swept.push(value.applied_to(point.clone())?);
            }
            swept.extend(used.is_empty().then_some(point));
        }
        points = swept;
    }
    points.iter().try_for_each(|point| point.scene.validate().map_err(|error| point.blame(error)))?;
    Ok(points)
}

/// Refuses a scene that could not be loaded, before any time is spent on the runs ahead of it.
pub fn rehearse(points: &[Point], options: &Options) -> Result<()> {
    let are_changed = !options.that_change_the_picture().is_empty();
    let mut rehearsed = HashSet::new();
    for point @ Point { setup: Setup { scene, set, .. }, .. } in points {
        let is_as_shipped = BuiltIn::find(scene).is_some() && set.is_empty() && !are_changed;
        if points.len() > 1 && !is_as_shipped && rehearsed.insert((scene, set)) {
            Preparation::check(&point.scene).map_err(|error| point.blame(error))?;
        }
    }
    Ok(())
}

/// The same with either kind of line end.
fn checksum(name: &Path) -> Result<u32> {
    let built_in = name.to_str().and_then(BuiltIn::find);
    let mut text = built_in.map_or_else(|| fs::read(name), |scene| Ok(scene.text.into()))?;
    text.retain(|&byte| byte != b'\r');
    Ok(crc32fast::hash(&text))
}

#[cfg(test)]
mod tests {
    use super::{Sweep, Value};

    #[test]
    fn commas_inside_a_value_do_not_part_it() {
        let Sweep { values, .. } = r#"a.b=[0, 1,2], {c=[1,2],d=3},"x,[.hdr",4"#.parse().unwrap();
        let expected = ["[0, 1,2]", "{c=[1,2],d=3}", "\"x,[.hdr\"", "4"].map(|text| Value::Set(format!("a.b={text}")));
        assert_eq!(values, expected);
    }
}
