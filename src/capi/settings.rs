//! Every `parameters!` struct behind one handle, with its fields reached by name.

use std::{
    any::Any,
    borrow::Cow,
    ffi::{c_char, c_void},
    mem::MaybeUninit,
};

use super::{
    TwResult,
    arguments::{array, c_string, choose, given, not_among, output, text},
    handle::create,
    status::guard,
};
use crate::{
    Error, Result,
    parameters::{Description, Parameters, Slot},
    sea,
    settings::{
        self, Settings,
        kinds::{is_table_of, with_kinds},
    },
};

/// One group of settings, whose keys are those of scene files: "wind_speed", "medium.clarity", "swells.0.height".
pub struct TwSettings {
    kind: &'static str,
    values: Box<dyn Values>,
}

trait Values: Parameters + Any + Send + Sync {
    fn to_toml(&self) -> Result<String>;
}

impl<T: Settings + Any + Send + Sync> Values for T {
    fn to_toml(&self) -> Result<String> {
        settings::to_toml(self)
    }
}

macro_rules! declare_kinds {
    ($($kind:literal => $type:ty, $tables:expr;)+) => {
        impl TwSettings {
            fn defaults(kind: &str) -> Result<Self> {
                match kind {
                    $($kind => Ok(Self::new(<$type>::default())),)+
                    _ => Err(not_among("kind", kind, &[$($kind),+])),
                }
            }

            pub(super) fn from_toml(kind: &str, file: &[u8]) -> Result<Self> {
                match kind {
                    $($kind => settings::from_toml::<$type>(file).map(Self::new),)+
                    $(key if is_table_of::<$type>(key) => settings::table_from_toml::<$type>(key, file).map(Self::new),)+
                    _ => Self::defaults(kind),
                }
            }
        }
    };
}
with_kinds!(declare_kinds);

impl TwSettings {
    fn new<T: Settings + Any + Send + Sync>(values: T) -> Self {
        Self { kind: T::KIND, values: Box::new(values) }
    }

    pub(super) fn to_toml(&self) -> Result<String> {
        self.values.to_toml()
    }
}

/// The struct behind a handle, or for null its defaults.
pub(super) fn read<T: Settings + Any>(settings: Option<&TwSettings>) -> Result<Cow<'_, T>> {
    let Some(TwSettings { kind, values }) = settings else { return Ok(Cow::Owned(T::default())) };
    let wrong = || Error::misuse("settings", format!("they are of the kind \"{kind}\", not \"{}\"", T::KIND));
    (&**values as &dyn Any).downcast_ref().map(Cow::Borrowed).ok_or_else(wrong)
}

/// Makes settings with their defaults. The kinds are "sea", "surf", "buoyancy", "current", "zone", "water", "medium", "fog",
/// "height_fog", "freshwater", "shore_foam", "ripples", "rain", "shallow_water",
/// "metal", "classic_sea", "shimmer", "spot_light",
/// "wobble", "wave_line" and "springs".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_settings_create(
    kind: *const c_char,
    settings: Option<&mut MaybeUninit<*mut TwSettings>>,
) -> TwResult {
    create(settings, || TwSettings::defaults(text("kind", kind)?))
}

/// Makes "sea" settings for a fully grown sea under a wind of a Beaufort force, from 0 to 12.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_settings_beaufort(
    force: f32,
    settings: Option<&mut MaybeUninit<*mut TwSettings>>,
) -> TwResult {
    create(settings, || {
        Description { name: "force", help: "", unit: "", range: 0.0..=12.0 }.check(force.into())?;
        Ok(TwSettings::new(sea::SeaState::beaufort(force)))
    })
}

type Action<'a> = &'a mut dyn FnMut(&Description, Slot<'_>) -> Result<()>;

unsafe fn with_key(settings: Option<&mut TwSettings>, key: *const c_char, action: Action<'_>) -> Result<()> {
    find(&mut *given("settings", settings)?.values, text("key", key)?, action)
}

fn split(key: &str) -> (&str, Option<&str>) {
    key.split_once('.').map_or((key, None), |(first, rest)| (first, Some(rest)))
}

fn find(parameters: &mut dyn Parameters, key: &str, action: Action<'_>) -> Result<()> {
    let (name, rest) = split(key);
    let mut outcome = None;
    parameters.visit(&mut |description, slot| {
        if description.name == name {
            outcome = Some(match (slot, rest) {
                (slot, None) => action(description, slot),
                (Slot::Table(table), Some(rest)) => find(table, rest, action),
                (Slot::List(list), Some(rest)) => {
                    let ((index, key), count) = (split(rest), list.count());
                    match index.parse().ok().and_then(|index| list.item(index)) {
                        Some(item) => find(item, key.unwrap_or_default(), action),
                        None => Err(Error::misuse(description.name, format!("it has {count} items, not `{index}`"))),
                    }
                }
                (_, Some(rest)) => Err(Error::misuse(description.name, format!("it has no part `{rest}`"))),
            });
        }
    });
    outcome.unwrap_or_else(|| {
        let mut names = Vec::new();
        parameters.visit(&mut |description, _| names.push(description.name));
        Err(not_among("key", name, &names))
    })
}

/// The numbers that a slot holds, and how many they are.
fn numbers(slot: &Slot<'_>) -> ([f64; 4], usize) {
    let gather = |count, number: &dyn Fn(usize) -> f64| {
        (std::array::from_fn(|index| if index < count { number(index) } else { 0.0 }), count)
    };
    match slot {
        Slot::Floats(floats) => gather(floats.len(), &|index| floats[index].into()),
        Slot::Doubles(doubles) => gather(doubles.len(), &|index| doubles[index]),
        Slot::Count(count) => gather(1, &|_| (**count).into()),
        Slot::Flag(flag) => gather(1, &|_| (**flag).into()),
        Slot::List(list) => gather(1, &|_| list.count() as f64),
        Slot::Choice(_) | Slot::Table(_) | Slot::Path(_) => Default::default(),
    }
}

fn require_count(description: &Description, slot: &Slot<'_>, count: usize) -> Result<()> {
    let problem = match (slot, numbers(slot).1) {
        (Slot::Choice(_), _) => "it is a choice; use tw_set_choice".into(),
        (_, 0) => "it is a group; name a key inside it".into(),
        (_, held) if held != count => format!("it holds {held} numbers, not {count}"),
        _ => return Ok(()),
    };
    Err(Error::misuse(description.name, problem))
}

/// Sets a number, a flag (0 or 1), or the length of a list, whose new items have their defaults.
/// Here and below the settings may not be NULL, and a refused value changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_set(settings: Option<&mut TwSettings>, key: *const c_char, value: f64) -> TwResult {
    tw_set_numbers(settings, key, &value, 1)
}

/// Sets a vector or a colour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_set_numbers(
    settings: Option<&mut TwSettings>,
    key: *const c_char,
    values: *const f64,
    count: usize,
) -> TwResult {
    guard(|| {
        with_key(settings, key, &mut |description, slot| {
            require_count(description, &slot, count)?;
            let values = array("values", values, count)?;
            values.iter().try_for_each(|&value| description.check(value))?;
            let first = values[0];
            match slot {
                Slot::Floats(floats) => floats.iter_mut().zip(values).for_each(|(to, &from)| *to = from as f32),
                Slot::Doubles(doubles) => doubles.copy_from_slice(values),
                Slot::Flag(flag) if first == 0.0 || first == 1.0 => *flag = first == 1.0,
                Slot::Flag(_) => return Err(Error::misuse(description.name, "it must be 0 or 1")),
                Slot::Count(count) if first.fract() == 0.0 => *count = first as u32,
                Slot::List(list) if first.fract() == 0.0 => list.resize(first as usize),
                _ => return Err(Error::misuse(description.name, "it must be a whole number")),
            }
            Ok(())
        })
    })
}

/// Picks an option by name, such as "coastal" for "medium.clarity" or "512" for "resolution".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_set_choice(
    settings: Option<&mut TwSettings>,
    key: *const c_char,
    option: *const c_char,
) -> TwResult {
    guard(|| {
        with_key(settings, key, &mut |description, slot| match slot {
            Slot::Choice(choice) => choose(description.name, choice, text("option", option)?),
            _ => Err(Error::misuse(description.name, "it is not a choice")),
        })
    })
}

/// Reads what tw_set or tw_set_numbers sets. For choices, see tw_settings_list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_get_numbers(
    settings: Option<&mut TwSettings>,
    key: *const c_char,
    values: *mut f64,
    count: usize,
) -> TwResult {
    guard(|| {
        with_key(settings, key, &mut |description, slot| {
            require_count(description, &slot, count)?;
            output("values", values, count)?.copy_from_slice(&numbers(&slot).0[..count]);
            Ok(())
        })
    })
}

/// One setting, with all that an editor needs to show it. Its strings last for the call that it is passed to.
#[repr(C)]
pub struct TwSetting {
    /// Its whole key.
    pub key: *const c_char,
    /// What it does.
    pub help: *const c_char,
    /// Empty for a pure number.
    pub unit: *const c_char,
    /// The least and the greatest that each number may be.
    pub range: [f64; 2],
    /// Its numbers.
    pub values: [f64; 4],
    /// How many those are; 0 for a choice.
    pub count: usize,
    /// A choice's present option, or "".
    pub option: *const c_char,
    /// A choice's options with a space between them, or "".
    pub options: *const c_char,
}

/// Calls `each` for every setting, in order. It must not use these settings itself. This allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_settings_list(
    settings: Option<&mut TwSettings>,
    each: Option<unsafe extern "C" fn(user: *mut c_void, setting: *const TwSetting)>,
    user: *mut c_void,
) -> TwResult {
    guard(|| {
        let each = given("each", each)?;
        list(&mut *given("settings", settings)?.values, "", &|setting| each(user, setting));
        Ok(())
    })
}

fn list(parameters: &mut dyn Parameters, prefix: &str, each: &dyn Fn(&TwSetting)) {
    parameters.visit(&mut |description, mut slot| {
        let whole_key = format!("{prefix}{}", description.name);
        let mut range = [*description.range.start(), *description.range.end()];
        let (mut option, mut options) = ("", String::new());
        match &mut slot {
            Slot::Table(table) => return list(*table, &format!("{whole_key}."), each),
            Slot::Choice(choice) => (option, options) = (choice.name(), choice.names().join(" ")),
            Slot::Flag(_) => range = [0.0, 1.0],
            _ => {}
        }
        let strings = [&whole_key, description.help, description.unit, option, &options].map(c_string);
        let [key, help, unit, option, options] = strings.each_ref().map(|string| string.as_ptr());
        let (values, count) = numbers(&slot);
        each(&TwSetting { key, help, unit, range, values, count, option, options });
        if let Slot::List(items) = slot {
            for index in 0..items.count() {
                items.item(index).into_iter().for_each(|item| list(item, &format!("{whole_key}.{index}."), each));
            }
        }
    });
}
