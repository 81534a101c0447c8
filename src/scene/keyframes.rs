//! A keyframe, and the curve through the values that several give one key.

use crate::{
    Result,
    parameters::{Description, KeyedNumbers, Parameters, Slot},
};

const TIME: Description =
    Description { name: "time", help: "When the scene has this keyframe's values.", unit: "s", range: -1e10..=1e10 };
/// In degrees.
const TURN: f64 = 360.0;

/// The values that some of a scene's keys have at one time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keyframe {
    /// In seconds.
    pub time: f64,
    /// By keys such as `camera.position` or `lights.0.range`.
    pub values: KeyedNumbers,
}

impl Parameters for Keyframe {
    fn visit(&mut self, visitor: &mut dyn FnMut(&Description, Slot<'_>)) {
        visitor(&TIME, Slot::Doubles(std::slice::from_mut(&mut self.time)));
    }

    fn validate(&self) -> Result<()> {
        TIME.check(self.time)
    }

    fn keyed_numbers(&mut self) -> Option<&mut KeyedNumbers> {
        Some(&mut self.values)
    }
}

/// One keyframe's part in a [`Track`].
#[derive(Clone, Copy)]
pub(super) struct Knot<'a> {
    pub time: f64,
    pub numbers: &'a [f64],
    /// Which of the scene's keyframes it is.
    pub keyframe: usize,
}

/// What the keyframes say of one key, in order of time. It has at least one knot.
#[derive(Default)]
pub(super) struct Track<'a>(pub Vec<Knot<'a>>);

impl<'a> Track<'a> {
    /// Each key that the keyframes set, with its track.
    pub fn all(keyframes: &'a [Keyframe]) -> impl Iterator<Item = (&'a str, Self)> {
        let mut tracks = std::collections::BTreeMap::<_, Self>::new();
        for (keyframe, Keyframe { time, values }) in keyframes.iter().enumerate() {
            for (key, numbers) in values {
                tracks.entry(key.as_str()).or_default().0.push(Knot { time: *time, numbers, keyframe });
            }
        }
        tracks.values_mut().for_each(|track| track.0.sort_by(|one, other| one.time.total_cmp(&other.time)));
        tracks.into_iter()
    }

    /// One of its numbers at a time. It holds still before the first knot and after the last. Between them it follows
    /// a cubic that never leaves the range of the knots on either side.
    pub fn at(&self, time: f64, component: usize, description: &Description) -> f64 {
        let knots = &self.0;
        let next = knots.partition_point(|knot| knot.time <= time);
        let value = |index: usize| knots[index].numbers[component];
        if next == 0 || next == knots.len() {
            return value(next.saturating_sub(1));
        }
        let (least, most) = description.range.clone().into_inner();
        let is_bearing = description.unit.split(' ').next() == Some("degrees") && most - least >= TURN;
        // Of the span that ends at a knot.
        let span = |end: usize| {
            let change = value(end) - value(end - 1);
            let turns = if is_bearing { (change.abs() / TURN - 0.5).ceil().copysign(change) } else { 0.0 };
            Span { change: change - TURN * turns, duration: knots[end].time - knots[end - 1].time }
        };
        let rate = |knot: usize| {
            if knot == 0 || knot + 1 == knots.len() { 0.0 } else { span(knot).rate_into(span(knot + 1)) }
        };
        let Span { change, duration } = span(next);
        let along = (time - knots[next - 1].time) / duration;
        let bend = duration * along * (1.0 - along) * ((1.0 - along) * rate(next - 1) - along * rate(next));
        let eased = value(next - 1) + change * along * along * (3.0 - 2.0 * along) + bend;
        if is_bearing && !description.range.contains(&eased) {
            eased - TURN.copysign(eased - most)
        } else {
            eased.clamp(least, most)
        }
    }
}

#[derive(Clone, Copy)]
struct Span {
    change: f64,
    duration: f64,
}

impl Span {
    /// The rate at the knot between two spans: the weighted harmonic mean of theirs, which cannot overshoot, or none
    /// where the value turns back (Fritsch and Butland, 1984).
    fn rate_into(self, next: Self) -> f64 {
        if self.change * next.change <= 0.0 {
            return 0.0;
        }
        let weights = [self.duration + 2.0 * next.duration, 2.0 * self.duration + next.duration];
        (weights[0] + weights[1])
            / (weights[0] * self.duration / self.change + weights[1] * next.duration / next.change)
    }
}
