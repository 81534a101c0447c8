//! Parameters described once. The description gives the default, the range check, the key in
//! scene files and `--set`, the viewer's control and the line in the reference page.

use std::{collections::BTreeMap, ops::RangeInclusive, path::PathBuf};

use glam::{DVec2, DVec3, DVec4, Vec2, Vec3, Vec4};

use crate::{Error, Result};

/// What is known about one parameter.
#[derive(Clone, Debug)]
pub struct Description {
    /// The field's name, which is also its key.
    pub name: &'static str,
    /// The field's documentation.
    pub help: &'static str,
    /// Empty for a pure number. A colour's is `linear RGB` or `linear RGBA`, and a bearing's names its axes, as in
    /// `degrees (0 is +X, 90 is +Z)`. The viewer picks its controls by these.
    pub unit: &'static str,
    /// Holds for each component of a vector, and for the length of a list.
    pub range: RangeInclusive<f64>,
}

impl Description {
    /// The help for someone who is not reading Rust's documentation, so without its links.
    pub fn prose(&self) -> String {
        self.help.replace("[`", "`").replace("`]", "`")
    }

    /// What a value of this sort may be, in words and with its unit.
    pub fn values(&self, slot: &Slot<'_>) -> String {
        let short = |bound: f64| {
            if bound.abs() >= 1e6 && bound % 1e5 == 0.0 { format!("{bound:e}") } else { bound.to_string() }
        };
        let range = format!("{} to {}", short(*self.range.start()), short(*self.range.end()));
        match slot {
            Slot::Floats(_) | Slot::Doubles(_) => format!("{range} {}", self.unit).trim_end().into(),
            Slot::Count(_) if self.unit.is_empty() => format!("{range}, whole"),
            Slot::Count(_) => format!("{range} {}, whole", self.unit),
            Slot::Flag(_) => "true or false".into(),
            Slot::Path(_) => "a file".into(),
            Slot::Choice(choice) => choice.names().join(", "),
            Slot::Table(_) => "a table".into(),
            Slot::List(_) => format!("{range} items"),
        }
    }

    /// Refuses NaN and values outside the range.
    pub fn check(&self, value: f64) -> Result<()> {
        // A bound such as 0.1 is not an f32, so the f32 nearest to it must pass too.
        let (min, max) = (*self.range.start(), *self.range.end());
        let widened = min.min(f64::from(min as f32))..=max.max(f64::from(max as f32));
        if widened.contains(&value) { Ok(()) } else { Err(Error::OutOfRange { name: self.name, value, min, max }) }
    }
}

/// A parameter's value, open to change without knowing its struct.
pub enum Slot<'a> {
    /// A number, or the components of a vector or colour.
    Floats(&'a mut [f32]),
    /// The same in double precision.
    Doubles(&'a mut [f64]),
    /// A whole number.
    Count(&'a mut u32),
    /// On or off.
    Flag(&'a mut bool),
    /// A file, or none.
    Path(&'a mut Option<PathBuf>),
    /// One of several names.
    Choice(&'a mut dyn Choice),
    /// A nested group.
    Table(&'a mut dyn Parameters),
    /// Any number of like groups.
    List(&'a mut dyn List),
}

/// A struct declared with [`parameters!`](crate::parameters!).
pub trait Parameters {
    /// Shows each field in order.
    fn visit(&mut self, visitor: &mut dyn FnMut(&Description, Slot<'_>));
    /// Refuses the first value that is NaN or out of range, by name.
    fn validate(&self) -> Result<()>;
    /// Becomes the first item of a list, if it is a table that may be repeated.
    fn repeated(&mut self) -> Option<&mut dyn List> {
        None
    }
    /// What it holds beyond its fields, if it takes keys of the user's choice as a scene's keyframe does.
    fn keyed_numbers(&mut self) -> Option<&mut KeyedNumbers> {
        None
    }
}

/// Numbers and vectors, each under a whole key such as `camera.position`.
pub type KeyedNumbers = BTreeMap<String, Vec<f64>>;

/// An enum declared with [`choice!`](crate::choice!).
pub trait Choice {
    /// Every option.
    fn names(&self) -> &'static [&'static str];
    /// The chosen option's name.
    fn name(&self) -> &'static str;
    /// Picks an option. Returns false, and changes nothing, if none has that name.
    fn choose(&mut self, name: &str) -> bool;
}

/// A list of parameter groups.
pub trait List {
    /// How many groups there are.
    fn count(&self) -> usize;
    /// Drops groups from the end, or adds default ones.
    fn resize(&mut self, count: usize);
    /// Drops one group, if there are that many.
    fn remove(&mut self, index: usize);
    /// One group, if there are that many.
    fn item(&mut self, index: usize) -> Option<&mut dyn Parameters>;
    /// The group that a key with no number belongs to, if the list may also be written as one table.
    fn unnumbered(&mut self) -> Option<&mut dyn Parameters> {
        None
    }
}

/// A type that a field of [`parameters!`](crate::parameters!) may have.
pub trait Value {
    /// Opens the value to change.
    fn slot(&mut self) -> Slot<'_>;
    /// Holds the value against its description.
    fn check(&self, _description: &Description) -> Result<()> {
        Ok(())
    }
}

macro_rules! numeric_values {
    ($slot:ident of $scalar:ty: $($type:ty),*) => {$(
        impl Value for $type {
            fn slot(&mut self) -> Slot<'_> {
                Slot::$slot(bytemuck::cast_slice_mut(std::slice::from_mut(self)))
            }
            fn check(&self, description: &Description) -> Result<()> {
                let components: &[$scalar] = bytemuck::cast_slice(std::slice::from_ref(self));
                components.iter().try_for_each(|&component| description.check(component.into()))
            }
        }
    )*};
}
numeric_values!(Floats of f32: f32, Vec2, Vec3, Vec4);
numeric_values!(Doubles of f64: f64, DVec2, DVec3, DVec4);

impl Value for u32 {
    fn slot(&mut self) -> Slot<'_> {
        Slot::Count(self)
    }
    fn check(&self, description: &Description) -> Result<()> {
        description.check(f64::from(*self))
    }
}

impl Value for bool {
    fn slot(&mut self) -> Slot<'_> {
        Slot::Flag(self)
    }
}

impl Value for Option<PathBuf> {
    fn slot(&mut self) -> Slot<'_> {
        Slot::Path(self)
    }
}

impl<T: Parameters + Default> List for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }
    fn resize(&mut self, count: usize) {
        self.resize_with(count, T::default);
    }
    fn remove(&mut self, index: usize) {
        if index < self.len() {
            Vec::remove(self, index);
        }
    }
    fn item(&mut self, index: usize) -> Option<&mut dyn Parameters> {
        Some(self.get_mut(index)?)
    }
}

impl<T: Parameters + Default> Value for Vec<T> {
    fn slot(&mut self) -> Slot<'_> {
        Slot::List(self)
    }
    fn check(&self, description: &Description) -> Result<()> {
        description.check(self.len() as f64)?;
        self.iter().try_for_each(T::validate)
    }
}

/// Declares a struct of parameters: `name: Type = default, "unit", min..=max;`. Flags, choices,
/// paths and nested groups leave out the unit and range.
///
/// ```
/// use tidewater::parameters::Parameters;
/// tidewater::parameters! {
///     /// A lamp.
///     pub struct Lamp {
///         /// Height above the deck.
///         height: f32 = 2.0, "m", 0.0..=30.0;
///     }
/// }
/// assert!(Lamp { height: 31.0 }.validate().is_err());
/// ```
#[macro_export]
macro_rules! parameters {
    (@range) => { f64::MIN..=f64::MAX };
    (@range $range:expr) => { $range };
    (@describe $field:ident $($help:literal)+; $($unit:literal $range:expr)?) => {
        $crate::parameters::Description {
            name: stringify!($field),
            help: concat!($($help),+).trim_ascii(),
            unit: concat!($($unit)?),
            range: $crate::parameters!(@range $($range)?),
        }
    };
    ($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[doc = $help:literal])+ $field:ident: $type:ty = $default:expr $(, $unit:literal, $range:expr)?;)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        $vis struct $name {$(
            $(#[doc = $help])+
            $(#[doc = concat!("\n\nRange: `", stringify!($range), "` ", $unit)])?
            pub $field: $type,
        )*}

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        impl $crate::parameters::Parameters for $name {
            fn visit(
                &mut self,
                visitor: &mut dyn FnMut(&$crate::parameters::Description, $crate::parameters::Slot<'_>),
            ) {$(
                visitor(
                    &$crate::parameters!(@describe $field $($help)+; $($unit $range)?),
                    $crate::parameters::Value::slot(&mut self.$field),
                );
            )*}

            fn validate(&self) -> $crate::Result<()> {
                $($crate::parameters::Value::check(
                    &self.$field,
                    &const { $crate::parameters!(@describe $field $($help)+; $($unit $range)?) },
                )?;)*
                Ok(())
            }
        }

        impl $crate::parameters::Value for $name {
            fn slot(&mut self) -> $crate::parameters::Slot<'_> {
                $crate::parameters::Slot::Table(self)
            }
            fn check(&self, _: &$crate::parameters::Description) -> $crate::Result<()> {
                $crate::parameters::Parameters::validate(self)
            }
        }
    };
}

/// Declares an enum whose options have names in scene files: `Variant = "name",`.
#[macro_export]
macro_rules! choice {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $key:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $name { $($(#[$variant_meta])* $variant,)+ }

        impl $crate::parameters::Choice for $name {
            fn names(&self) -> &'static [&'static str] {
                &[$($key),+]
            }
            fn name(&self) -> &'static str {
                match self { $(Self::$variant => $key),+ }
            }
            fn choose(&mut self, name: &str) -> bool {
                *self = match name {
                    $($key => Self::$variant,)+
                    _ => return false,
                };
                true
            }
        }

        impl $crate::parameters::Value for $name {
            fn slot(&mut self) -> $crate::parameters::Slot<'_> {
                $crate::parameters::Slot::Choice(self)
            }
        }
    };
}
