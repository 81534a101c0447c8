//! Reading and writing scene files, and `--set`.

mod built_in;
mod embedded;
mod locate;
mod patch;
mod reference;
mod source;
mod splices;
mod tree;
mod writer;

pub use built_in::BuiltIn;
pub(crate) use embedded::embedded_mesh;
pub use locate::{locate, place_of};
pub use reference::reference;
pub use source::{open, parse, paths, read, set, set_path};
pub use writer::{merged, text, updated};

pub use crate::settings::MOST_BYTES;
