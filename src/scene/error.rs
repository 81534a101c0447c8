/// Why the sample engine failed. Each message is one line that names the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The library or Vulkan refused.
    #[error(transparent)]
    Library(#[from] crate::Error),
    /// A scene cannot be read, or says something that cannot be.
    #[error("{place}: {problem}")]
    Scene {
        /// The file and line, or the option.
        place: String,
        /// What is wrong there.
        problem: String,
    },
    /// A file could not be read.
    #[error(transparent)]
    Assets(#[from] crate::assets::Error),
    /// Vulkan is not installed, or no device will do.
    #[error("{0}")]
    NoDevice(String),
    /// The validation layer spoke.
    #[error("validation gave {} message(s); the first: {}", .0.len(), .0[0])]
    Validation(Vec<String>),
}

/// The result of a call into the sample engine.
pub type Result<T, E = Error> = std::result::Result<T, E>;
