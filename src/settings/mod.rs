//! An artist's settings in a game: one effect's table from the text of a scene file, and back.
//!
//! ```
//! use tidewater::{sea::SeaState, settings};
//! let file = "[camera]\nfield_of_view = 40\n\n[sea]\nwind_speed = 12\n";
//! let weather: SeaState = settings::from_toml(file)?;
//! assert_eq!(weather.wind_speed, 12.0);
//! assert_eq!(settings::from_toml::<SeaState>(settings::to_toml(&weather)?)?, weather);
//! # Ok::<(), tidewater::Error>(())
//! ```

pub(crate) mod kinds;
pub(crate) mod reader;
pub(crate) mod tables;
pub(crate) mod writer;

use toml::de::DeValue;

pub use self::{kinds::Settings, reader::MOST_BYTES};
use self::{
    kinds::{first_item, is_table_of},
    reader::{Fault, Reader, along},
    tables::{SceneOutline, WholeFile},
};
use crate::{Error, Result};

/// Reads the first of [`Settings::TABLES`] that a scene file has, from its text or its bytes. What the file leaves out
/// has its default.
///
/// A mistake in the TOML, in that table or in a name beside it is an [`Error::Text`], in the words that the scene reader
/// has for it. The values in other tables are not looked at.
pub fn from_toml<T: Settings>(file: impl AsRef<[u8]>) -> Result<T> {
    read(None, file.as_ref())
}

/// The same for one table by its key, such as `rivers.1.water`. An item that its list lacks is an error.
pub fn table_from_toml<T: Settings>(key: &str, file: impl AsRef<[u8]>) -> Result<T> {
    if !is_table_of::<T>(key) {
        return Err(Error::misuse("key", format!("`{key}` is not one of {}", T::TABLES.join(", "))));
    }
    read(Some(key), file.as_ref())
}

/// Writes every value as the first of [`Settings::TABLES`], in a text that is a scene file by itself.
pub fn to_toml<T: Settings>(settings: &T) -> Result<String> {
    settings.validate()?;
    let namer = |path: &std::path::Path| Ok::<_, Error>(path.display().to_string());
    let entries = writer::entries(&mut settings.clone(), &first_item(T::TABLES[0]), &namer)?;
    Ok(writer::sections(&entries, |_| true).trim_start().into())
}

fn read<T: Settings>(key: Option<&str>, file: &[u8]) -> Result<T> {
    let text = reader::decode(file).map_err(|problem| Error::misuse("text", problem))?;
    let refuse = |Fault { offset, problem }| Error::Text { line: reader::line(&text, offset), problem };
    let mut table = reader::parse(&text).map_err(refuse)?;
    tables::without_scenery(&mut table);
    let root = DeValue::Table(table.clone());
    let find = |key: &str| along(&root, key).nth(key.matches('.').count());
    let keys = key.map_or_else(|| T::TABLES.iter().map(|table| first_item(table)).collect(), |key| vec![key.into()]);
    let mut settings = T::default();
    for key in &keys {
        // A table whose name is misspelled must not pass for one that was left out.
        let on_the_way = Reader { only: Some(key), ..Reader::new(&text) };
        on_the_way.table(&mut WholeFile::<SceneOutline>::default(), &table, "").map_err(refuse)?;
        if let Some(value) = find(key) {
            return Reader::new(&text).group(&mut settings, value, key).map(|()| settings).map_err(refuse);
        }
    }
    match key.and_then(kinds::item_of).filter(|item| find(item).is_none()) {
        Some(item) => Err(Error::misuse("text", format!("it has no `{item}`"))),
        None => Ok(settings),
    }
}
