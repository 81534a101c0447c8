//! A sea's weather as bytes, for a player who joins late and for saved games.
//!
//! All is little-endian, inside a [`Seal`]. A state's fields go by name, so one that a later version adds takes its
//! default.

use std::{slice, sync::Arc};

use bytemuck::Pod;

use super::{Sea, Weather};
use crate::{
    Error, Result,
    parameters::{Parameters, Slot},
    sea::{Conditions, GerstnerWave, SeaState, seal::Seal, shore::SurfChange},
};

const SEAL: Seal = Seal { name: "snapshot", kind: "a snapshot of a sea", magic: b"TWSEA", version: 1 };
/// Of the states that interrupted changes have left in the waves, this many are remembered.
const MOST_SOURCES: usize = 64;
/// A state with a smaller share leaves well under a millimetre.
const LEAST_SHARE: f32 = 1e-5;

impl Sea {
    /// The state and any change that is under way, in under a kilobyte and some 300 bytes more for each change that
    /// was interrupted. The shore is no part of it.
    pub fn snapshot(&self) -> Vec<u8> {
        let mut writer = Writer(SEAL.start());
        Saved::of(self).exchange(&mut writer).expect("writing cannot fail");
        Seal::close(writer.0)
    }

    /// Takes on the weather of a [`Self::snapshot`], and then has the same surface as its sea at every time. It keeps
    /// its own shore and `resolution`. This takes some milliseconds for each state, and after an error nothing has changed.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        let mut saved = Saved::of(self);
        let mut reader = Reader(SEAL.open(snapshot)?);
        saved.exchange(&mut reader)?;
        if !reader.0.is_empty() {
            return Err(bad("it goes on after its end"));
        }
        saved.validate().map_err(|error| bad(error.to_string()))?;

        let Saved { mut state, mut sources, mut before, change, mut steady_from, surf } = saved;
        state.resolution = self.state.resolution;
        steady_from.iter_mut().for_each(|from| from.resolution = state.resolution);
        let mut total = 0.0;
        for (share, source) in &mut sources {
            source.resolution = state.resolution;
            total += *share;
            before.blend_amplitudes(&Weather::new(source), *share / total);
        }
        (self.after, self.before, self.sources, self.revision) = (Weather::new(&state), before, sources, Arc::new(()));
        (self.state, [self.change_start, self.change_duration]) = (state, change);
        (self.steady_from, self.surf) = (steady_from.pop(), surf);
        Ok(())
    }

    /// Notes that the state has just been blended into the weather before it, by this share.
    pub(super) fn note_source(&mut self, share: f32) {
        let sources = &mut self.sources;
        sources.iter_mut().for_each(|(earlier, _)| *earlier *= 1.0 - share);
        match sources.iter_mut().find(|(_, state)| *state == self.state) {
            Some((same, _)) => *same += share,
            None => sources.push((share, self.state.clone())),
        }
        sources.retain(|(share, _)| *share > LEAST_SHARE);
        if sources.len() > MOST_SOURCES {
            // So many come from a slider or a curve, whose neighbouring states are much alike.
            let pair = |first: &usize| sources[*first].0 + sources[first + 1].0;
            let first = (0..MOST_SOURCES).min_by(|a, b| pair(a).total_cmp(&pair(b))).unwrap_or_default();
            let (lighter, _) = sources.remove(first + usize::from(sources[first + 1].0 < sources[first].0));
            sources[first].0 += lighter;
        }
    }
}

fn bad(problem: impl Into<String>) -> Error {
    SEAL.refuse(problem)
}

/// What a snapshot holds. The amplitudes of `before` follow from `sources`, and its train is in `surf`.
struct Saved {
    state: SeaState,
    /// Its start and duration.
    change: [f64; 2],
    sources: Vec<(f32, SeaState)>,
    before: Weather,
    /// One state, or none.
    steady_from: Vec<SeaState>,
    surf: SurfChange,
}

impl Saved {
    fn of(sea: &Sea) -> Self {
        let change = [sea.change_start, sea.change_duration];
        let (steady_from, surf) = (sea.steady_from.iter().cloned().collect(), sea.surf);
        Self {
            state: sea.state.clone(),
            change,
            steady_from,
            surf,
            sources: sea.sources.clone(),
            before: sea.before.clone(),
        }
    }

    /// The format, for both directions.
    fn exchange(&mut self, stream: &mut impl Stream) -> Result<()> {
        let Weather { cascades: _, train: _, conditions, level, wind_direction, gerstner } = &mut self.before;
        let Conditions { height_deviation, slope_deviation, ripple_variance, wind, choppiness, whitecap_cover } =
            conditions;
        stream.fresh_table(&mut self.state)?;
        stream.numbers(&mut self.change)?;
        stream.list(&mut self.sources, |stream, (share, state)| {
            stream.number(share).and_then(|()| stream.fresh_table(state))
        })?;
        stream.list(&mut self.steady_from, Stream::fresh_table)?;
        stream.list(gerstner, Stream::fresh_table)?;
        for values in [&mut height_deviation.as_mut()[..], slope_deviation.as_mut(), wind.as_mut()] {
            stream.numbers(values)?;
        }
        for value in [ripple_variance, choppiness, whitecap_cover, wind_direction, &mut self.surf.from.share] {
            stream.number(value)?;
        }
        let SurfChange { from, to, start, duration } = &mut self.surf;
        let trains = from.trains.iter_mut().chain([to]).flat_map(|train| [&mut train.frequency, &mut train.direction]);
        trains.chain([level, start, duration]).try_for_each(|value| stream.number(value))
    }

    fn validate(&self) -> Result<()> {
        /// Beyond any height in metres, speed in m/s or frequency in radians a second that a state can lead to.
        const LARGEST: f32 = 1e3;
        let Weather { conditions, level, wind_direction, gerstner, .. } = &self.before;
        self.sources
            .iter()
            .map(|(_, state)| state)
            .chain([&self.state])
            .chain(&self.steady_from)
            .try_for_each(Parameters::validate)?;
        // Rounding may have taken the sum of two fading waves just past the greatest height.
        gerstner.iter().try_for_each(|wave| GerstnerWave { height: 0.999 * wave.height, ..*wave }.validate())?;
        SeaState { level: *level, wind_direction: *wind_direction, ..Default::default() }.validate()?;
        let sizes = [conditions.height_deviation, conditions.slope_deviation].into_iter().flat_map(<[f32; 4]>::from);
        let others =
            [conditions.ripple_variance, conditions.choppiness, conditions.whitecap_cover, conditions.wind.length()];
        let SurfChange { from, to, start, duration } = self.surf;
        let is_sound = sizes.chain(others).all(|size| (0.0..LARGEST).contains(&size))
            && [self.change, [start, duration]]
                .iter()
                .all(|&[start, duration]| (start + duration).is_finite() && duration >= 0.0)
            && (1..=MOST_SOURCES).contains(&self.sources.len())
            && self.sources.iter().all(|(share, _)| (LEAST_SHARE..LARGEST).contains(share))
            && gerstner.len() <= Sea::MOST_GERSTNER_WAVES / 2
            && (0.0..=1.0).contains(&from.share)
            && [from.trains[0], from.trains[1], to]
                .iter()
                .all(|it| (1e-3..LARGEST.into()).contains(&it.frequency) && it.direction.abs() < LARGEST.into());
        is_sound.then_some(()).ok_or_else(|| Error::misuse("its change of weather", "a value is out of range"))
    }
}

/// Either writes the values that it is shown, or replaces them with those that it reads.
trait Stream: Sized {
    fn bytes(&mut self, bytes: &mut [u8]) -> Result<()>;
    fn table(&mut self, table: &mut dyn Parameters) -> Result<()>;

    /// A table in which any field that is not read takes its default.
    fn fresh_table<T: Parameters + Default>(&mut self, table: &mut T) -> Result<()> {
        self.table(table)
    }

    fn number<T: Pod>(&mut self, number: &mut T) -> Result<()> {
        let bytes = bytemuck::bytes_of_mut(number);
        let turn = |bytes: &mut [u8]| cfg!(target_endian = "big").then(|| bytes.reverse());
        turn(bytes);
        self.bytes(bytes)?;
        turn(bytes);
        Ok(())
    }

    fn numbers<T: Pod>(&mut self, numbers: &mut [T]) -> Result<()> {
        numbers.iter_mut().try_for_each(|number| self.number(number))
    }

    fn count(&mut self, count: usize) -> Result<usize> {
        let mut count = count as u8;
        self.bytes(slice::from_mut(&mut count)).map(|()| count.into())
    }

    fn list<T: Default>(&mut self, list: &mut Vec<T>, item: impl Fn(&mut Self, &mut T) -> Result<()>) -> Result<()> {
        list.resize_with(self.count(list.len())?, T::default);
        list.iter_mut().try_for_each(|value| item(self, value))
    }

    fn name(&mut self, name: &str) -> Result<String> {
        let mut bytes = name.as_bytes().to_vec();
        self.list(&mut bytes, Self::number)?;
        Ok(bytes.escape_ascii().to_string())
    }

    fn value(&mut self, slot: Slot<'_>) -> Result<()> {
        match slot {
            Slot::Floats(values) => self.numbers(values),
            Slot::Doubles(values) => self.numbers(values),
            Slot::Count(value) => self.number(value),
            Slot::Flag(flag) => self.count((*flag).into()).map(|read| *flag = read != 0),
            Slot::Choice(choice) => {
                let name = self.name(choice.name())?;
                choice.choose(&name).then_some(()).ok_or_else(|| bad(format!("it has an unknown option, {name}")))
            }
            Slot::Table(table) => self.table(table),
            Slot::List(list) => {
                list.resize(self.count(list.count())?);
                (0..list.count()).try_for_each(|index| list.item(index).map_or(Ok(()), |item| self.table(item)))
            }
            Slot::Path(_) => unreachable!("a sea's state names no file"),
        }
    }
}

struct Writer(Vec<u8>);

impl Stream for Writer {
    fn bytes(&mut self, bytes: &mut [u8]) -> Result<()> {
        self.0.extend(&*bytes);
        Ok(())
    }

    /// Each field's name and value, and then an empty name.
    fn table(&mut self, table: &mut dyn Parameters) -> Result<()> {
        table.visit(&mut |field, slot| {
            self.name(field.name).and_then(|_| self.value(slot)).expect("writing cannot fail")
        });
        self.name("").map(drop)
    }
}

struct Reader<'a>(&'a [u8]);

impl Stream for Reader<'_> {
    fn bytes(&mut self, bytes: &mut [u8]) -> Result<()> {
        bytes.copy_from_slice(self.0.split_off(..bytes.len()).ok_or_else(|| bad("it ends too soon"))?);
        Ok(())
    }

    fn fresh_table<T: Parameters + Default>(&mut self, table: &mut T) -> Result<()> {
        *table = T::default();
        self.table(table)
    }

    fn table(&mut self, table: &mut dyn Parameters) -> Result<()> {
        loop {
            let (name, mut read) = (self.name("")?, None);
            if name.is_empty() {
                return Ok(());
            }
            table.visit(&mut |field, slot| {
                if field.name == name {
                    read = Some(self.value(slot));
                }
            });
            read.ok_or_else(|| bad(format!("it has a setting that this library lacks, {name}")))??;
        }
    }
}
