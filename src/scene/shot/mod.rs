//! A scene as its keyframes change it.

mod weather;

use std::borrow::Cow;

use super::{
    description::Scene,
    error::{Error, Result},
    keyframes::{Keyframe, Knot, Track},
};
use crate::{
    parameters::{Description, Parameters, Slot},
    settings::reader::{nearest_key, overlap, within},
};

impl Scene {
    /// The scene at a time, with the values that its keyframes then give. It keeps the keyframes.
    pub fn at(&self, time: f64) -> Result<Cow<'_, Self>> {
        let mut scene = Cow::Borrowed(self);
        for (key, track) in Track::all(&self.keyframes) {
            self.ease(scene.to_mut(), (key, key), &track, time)?;
        }
        Ok(scene)
    }

    /// Whether a keyframe sets this key, or any key of this table.
    pub fn is_keyed(&self, key: &str) -> bool {
        self.keyframes.iter().any(|keyframe| keyframe.values.keys().any(|keyed| overlap(keyed, key)))
    }

    /// The time of the last keyframe, if there is one.
    pub fn last_keyframe_time(&self) -> Option<f64> {
        self.keyframes.iter().map(|keyframe| keyframe.time).reduce(f64::max)
    }

    /// Puts the scene's own values of some keys, such as `camera.position`, into the keyframe at `time`, which is
    /// added in its place if there is none. On an error nothing changes.
    pub fn add_keyframe(&mut self, time: f64, keys: &[&str]) -> Result<()> {
        let mut scene = self.clone();
        let index = scene.keyframes.iter().position(|keyframe| keyframe.time == time).unwrap_or_else(|| {
            let index = scene.keyframes.partition_point(|keyframe| keyframe.time < time);
            scene.keyframes.insert(index, Keyframe { time, ..Default::default() });
            index
        });
        for &key in keys {
            let numbers = with_slot(&mut scene, key, &mut |_, slot| numbers_of(&slot))
                .map_err(|problem| Error::Key { key: key.into(), problem })?;
            scene.keyframes[index].values.insert(key.into(), numbers);
        }
        scene.validate()?;
        scene.check_keyframes()?;
        *self = scene;
        Ok(())
    }

    /// The scene with no keyframe setting this key, or any key of this table.
    pub fn without_keys(&self, key: &str) -> Cow<'_, Self> {
        let mut scene = Cow::Borrowed(self);
        if self.is_keyed(key) {
            for keyframe in &mut scene.to_mut().keyframes {
                keyframe.values.retain(|keyed, _| !overlap(keyed, key));
            }
        }
        scene
    }

    /// Refuses the first keyframe that cannot be followed, by its key.
    pub(super) fn check_keyframes(&self) -> Result<()> {
        self.at(0.0).map(drop)
    }

    /// Gives `target` a track's value at a time. The key is given in full, and then from `target`.
    fn ease(&self, target: &mut dyn Parameters, keys: (&str, &str), track: &Track<'_>, time: f64) -> Result<()> {
        let (key, knots) = (keys.0, &track.0);
        let mut blamed = knots[0].keyframe;
        let outcome = with_slot(target, keys.1, &mut |description, slot| {
            let count = numbers_of(&slot)?.len();
            if self.kind.work_for(key).is_some() || within(key, "keyframes").is_some() {
                return Err("it cannot change while the scene runs, so it cannot be in a keyframe".into());
            }
            for (index, knot) in knots.iter().enumerate() {
                blamed = knot.keyframe;
                check(knot, count, description, &slot)?;
                if index > 0 && knots[index - 1].time == knot.time {
                    return Err(format!("another keyframe also sets it at {} s", knot.time));
                }
            }
            let eased = (0..count).map(|component| track.at(time, component, description));
            match slot {
                Slot::Floats(floats) => floats.iter_mut().zip(eased).for_each(|(float, eased)| *float = eased as f32),
                Slot::Doubles(doubles) => doubles.iter_mut().zip(eased).for_each(|(double, eased)| *double = eased),
                Slot::Count(whole) => eased.for_each(|eased| *whole = eased.round() as u32),
                _ => {}
            }
            Ok(())
        });
        outcome.map_err(|problem| Error::Key { key: format!("keyframes.{blamed}.{key}"), problem })
    }
}

fn check(knot: &Knot<'_>, count: usize, description: &Description, slot: &Slot<'_>) -> Result<(), String> {
    if knot.numbers.len() != count {
        return Err(if count == 1 { "it must be a number".into() } else { format!("it must be {count} numbers") });
    }
    let is_bad =
        |&&number: &&f64| description.check(number).is_err() || matches!(slot, Slot::Count(_)) && number.fract() != 0.0;
    let refusal = |number| format!("it is {number}, but must be from {}", description.values(slot));
    knot.numbers.iter().find(is_bad).map(refusal).map_or(Ok(()), Err)
}

fn numbers_of(slot: &Slot<'_>) -> Result<Vec<f64>, String> {
    match slot {
        // By way of its text, so that 0.1 is not saved as 0.10000000149.
        Slot::Floats(floats) => Ok(floats.iter().flat_map(|float| float.to_string().parse()).collect()),
        Slot::Doubles(doubles) => Ok(doubles.to_vec()),
        Slot::Count(whole) => Ok(vec![f64::from(**whole)]),
        Slot::Table(_) | Slot::List(_) => Err("it holds several keys; name one of them".into()),
        _ => Err("it is no number, so it cannot be in a keyframe".into()),
    }
}

type Action<'a, T> = &'a mut dyn FnMut(&Description, Slot<'_>) -> Result<T, String>;

/// Finds a key's value. The error is the problem alone.
fn with_slot<T>(parameters: &mut dyn Parameters, key: &str, action: Action<'_, T>) -> Result<T, String> {
    let (name, rest) = key.split_once('.').map_or((key, None), |(name, rest)| (name, Some(rest)));
    let mut outcome = None;
    parameters.visit(&mut |description, slot| {
        if description.name == name {
            outcome = Some(match (slot, rest) {
                (slot, None) => action(description, slot),
                (Slot::Table(table), Some(rest)) => with_slot(table, rest, action),
                (Slot::List(list), Some(rest)) => {
                    let ((number, rest), count) = (rest.split_once('.').unwrap_or((rest, "")), list.count());
                    let index = number.parse().ok().filter(|index: &usize| index.to_string() == number);
                    match index.and_then(|index| list.item(index)) {
                        Some(item) => with_slot(item, rest, action),
                        None => Err(format!("{name} has {count} items, counted from 0, and none is `{number}`")),
                    }
                }
                (_, Some(_)) => Err(format!("{name} is set as a whole, and has no parts")),
            });
        }
    });
    outcome.unwrap_or_else(|| Err(format!("`{name}` is unknown; the nearest is `{}`", nearest_key(parameters, name))))
}
