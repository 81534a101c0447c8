use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

/// Why a file could not be read, as one line that names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct Error {
    /// The file or folder that was asked for.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: String,
}

/// The result of reading a file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A result whose error does not name the file yet.
pub(crate) type Attempt<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Returns early from an [`Attempt`] with a formatted cause.
macro_rules! refuse {
    ($($message:tt)*) => { return Err(format!($($message)*).into()) };
}
pub(super) use refuse;

/// Runs `read`, and blames `path` for its failure. A decoder that panics must not take the engine down.
pub(super) fn reading<T>(path: &Path, read: impl FnOnce() -> Attempt<T>) -> Result<T> {
    let attempt = catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err("its decoder gave up on it".into()));
    attempt.map_err(|cause| Error {
        path: path.to_owned(),
        cause: cause.to_string().trim().replace(char::is_control, " "),
    })
}
