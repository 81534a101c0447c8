/// A file of `scenes/`, embedded in the program.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// The file's name without `.toml`.
    pub name: &'static str,
    /// The file.
    pub text: &'static str,
}

macro_rules! embed {
    ($($name:literal,)+) => {
        &[$(BuiltIn { name: $name, text: include_str!(concat!("../../../scenes/", $name, ".toml")) }),+]
    };
}

impl BuiltIn {
    /// Every built-in scene.
    pub const ALL: &[Self] = embed! {
        "harbour",
        "island",
        "open-sea",
        "river",
        "pool",
        "classic-sea",
        "metal",
        "storm",
        "surf",
        "barrel",
        "archipelago",
        "underwater",
        "whirlpool",
        "flood",
        "rocks",
        "waterfall",
        "reef",
        "wave-line",
        "sprites",
        "peer-island",
    };

    /// The scene of that name, if there is one.
    pub fn find(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|scene| scene.name == name)
    }

    /// Every name, for a message.
    pub fn names() -> String {
        Self::ALL.iter().map(|scene| scene.name).collect::<Vec<_>>().join(", ")
    }

    /// The comment on the file's first line.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or_default()
    }
}
