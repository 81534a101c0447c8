//! What sensors give.

use serde::{Deserialize, Serialize};

use crate::bench::statistics::mean;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Readings {
    pub megahertz: Option<f64>,
    pub celsius: Option<f64>,
    pub watts: Option<f64>,
}

impl Readings {
    pub fn mean(all: impl Iterator<Item = Self> + Clone) -> Self {
        let of = |figure: fn(Self) -> Option<f64>| Some(mean(all.clone().filter_map(figure))).filter(|it| !it.is_nan());
        Self { megahertz: of(|it| it.megahertz), celsius: of(|it| it.celsius), watts: of(|it| it.watts) }
    }
}

pub type Source = Box<dyn Fn() -> Readings + Send>;
