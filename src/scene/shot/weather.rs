//! The sea under keyframes. A spectrum takes milliseconds to make, so one is made at each of a few fixed times, and the
//! waves pass evenly from each to the next.

use crate::{
    scene::{description::Scene, error::Result, keyframes::Track},
    sea::{Sea, SeaState},
    settings::reader::within,
};

/// The time between two keyframes is cut into stretches of at least this many seconds, within the counts below.
const SHORTEST_STRETCH: f64 = 0.5;
const FEWEST_STRETCHES: f64 = 2.0;
const MOST_STRETCHES: f64 = 16.0;

impl Scene {
    /// Sets a sea on the change of weather that the keyframes have under way at `time`, whatever it did before. It
    /// makes a spectrum only when that is another change, and does nothing if no keyframe sets the weather.
    pub fn steer(&self, sea: &mut Sea, time: f64) -> Result<()> {
        let Some([start, end]) = self.stretch(|knot| knot < time) else { return Ok(()) };
        sea.change_steadily([&self.weather(start)?, &self.weather(end)?], start, end - start)?;
        let [start, end] = self.keyframes_about(|knot| knot < time).unwrap_or([start, end]);
        Ok(sea.change_surf([&self.weather(start)?, &self.weather(end)?], start, end - start)?)
    }

    /// The first time after this one at which [`Self::steer`] passes on to another change, if it does.
    pub(crate) fn next_weather(&self, time: f64) -> Option<f64> {
        self.stretch(|knot| knot <= time).map(|[_, end]| end).filter(|&end| end > time)
    }

    fn weather(&self, time: f64) -> Result<SeaState> {
        let mut sea = self.sea.clone();
        for (key, track) in Track::all(&self.keyframes) {
            if let Some(inner) = within(key, "sea") {
                self.ease(&mut sea, (key, inner), &track, time)?;
            }
        }
        Ok(sea)
    }

    /// Of the keyframes that set the weather, in order.
    fn weather_times(&self) -> Vec<f64> {
        let keyframes = self.keyframes.iter().filter(|it| it.values.keys().any(|key| within(key, "sea").is_some()));
        let mut times: Vec<_> = keyframes.map(|keyframe| keyframe.time).collect();
        times.sort_by(f64::total_cmp);
        times
    }

    /// The time of the last keyframe of weather that is past, and of the first that is not.
    fn keyframes_about(&self, is_past: impl Fn(f64) -> bool) -> Option<[f64; 2]> {
        let times = self.weather_times();
        let next = times.partition_point(|&time| is_past(time));
        Some([*times.get(next.saturating_sub(1))?, times[next.min(times.len() - 1)]])
    }

    /// The last of the fixed times that is past, and the first that is not. Beyond the keyframes, both are the nearest.
    fn stretch(&self, is_past: impl Fn(f64) -> bool) -> Option<[f64; 2]> {
        let [start, end] = self.keyframes_about(&is_past)?;
        let count = ((end - start) / SHORTEST_STRETCH).floor().clamp(FEWEST_STRETCHES, MOST_STRETCHES);
        let inner = (1..count as u32).map(|index| start + (end - start) * f64::from(index) / count);
        Some([
            inner.clone().rfind(|&time| is_past(time)).unwrap_or(start),
            { inner }.find(|&time| !is_past(time)).unwrap_or(end),
        ])
    }
}
