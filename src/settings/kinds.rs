//! Each kind of settings, and where a scene file keeps it.

use crate::parameters::Parameters;

/// The settings of one effect.
pub trait Settings: Parameters + Clone + Default {
    /// Their name in C.
    const KIND: &str;
    /// The tables of a scene file that hold them. `N` stands for an item of a list, counted from 0.
    const TABLES: &[&str];
}

/// Calls a macro with every kind.
macro_rules! with_kinds {
    ($declare:ident) => {
        $declare! {
            "sea" => $crate::sea::SeaState, ["sea"];
            "surf" => $crate::sea::Surf, ["surf"];
            "buoyancy" => $crate::sea::Buoyancy, ["buoyancy"];
            "current" => $crate::sea::Current, ["rivers.N.current"];
            "zone" => $crate::sea::ZonePlan, ["zones.N"];
            "water" => $crate::effects::water::WaterSettings, ["water"];
            "medium" => $crate::effects::water::Medium, ["water.medium"];
            "fog" => $crate::effects::water::Fog, ["fog"];
            "height_fog" => $crate::effects::water::HeightFog, ["height_fog"];
            "freshwater" => $crate::effects::water::Freshwater, ["lakes.N.water", "rivers.N.water"];
            "shore_foam" => $crate::effects::foam::ShoreFoam, ["water.shore_foam"];
            "ripples" => $crate::effects::ripples::RippleSettings, ["ripples.window"];
            "rain" => $crate::effects::ripples::Rain, ["rain"];
            "shallow_water" => $crate::effects::shallow_water::ShallowSettings, ["shallow_water"];
            "metal" => $crate::effects::metal::Metal, ["buoy.metal", "exhibit.front"];
            "classic_sea" => $crate::effects::classic_sea::ClassicSeaSettings, ["classic_sea"];
            "shimmer" => $crate::effects::flat::Shimmer, ["shimmer"];
            "spot_light" => $crate::effects::flat::SpotLight, ["spot_light"];
            "wobble" => $crate::effects::flat::Wobble, ["wobble"];
            "wave_line" => $crate::effects::flat::WaveLine, ["wave_line"];
            "springs" => $crate::effects::flat::Springs, ["splash"];
        }
    };
}
#[cfg(feature = "capi")]
pub(crate) use with_kinds;

macro_rules! implement {
    ($($kind:literal => $type:ty, $tables:expr;)+) => {$(
        impl Settings for $type {
            const KIND: &str = $kind;
            const TABLES: &[&str] = &$tables;
        }
    )+};
}
with_kinds!(implement);

pub(super) fn first_item(table: &str) -> String {
    table.replace('N', "0")
}

/// The item of a list that a key lies in, such as `rivers.1`.
pub(super) fn item_of(key: &str) -> Option<&str> {
    let (list, rest) = key.split_once('.')?;
    let (index, _) = rest.split_once('.')?;
    index.parse::<usize>().ok().map(|_| &key[..list.len() + 1 + index.len()])
}

pub(crate) fn is_table_of<T: Settings>(key: &str) -> bool {
    let index = key.split('.').find_map(|part| part.parse::<usize>().ok()).unwrap_or_default();
    T::TABLES.iter().any(|table| table.replace('N', &index.to_string()) == key)
}
