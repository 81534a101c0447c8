//! New files. Each appears whole or not at all, and none replaces another.

use std::{
    fs,
    io::{self, Write},
    num::NonZeroU32,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow};
use image::ImageFormat;
use tempfile::NamedTempFile;
use tidewater::{
    sample::{device::Host, renderer::live::Live},
    scene::Frame,
};

use crate::{
    output::with_temporary_in,
    render::{Pixels, SAMPLES},
};

/// What `render` would draw of the scene as it stands, so with no panel.
pub fn screenshot(host: &mut Host, live: &mut Live, frame: &Frame, scene_name: &Path) -> Result<PathBuf> {
    let picture = live.picture(host, frame, NonZeroU32::try_from(SAMPLES)?)?;
    let bytes = Pixels::Codes(picture).encode(ImageFormat::Png, frame.size)?;
    let name = free_name(Path::new(scene_name.file_name().unwrap_or_default()), "png");
    create(&name, &bytes).map(|()| name)
}

/// `NAME-N.extension` beside `NAME`, with the first N that is free.
pub fn free_name(name: &Path, extension: &str) -> PathBuf {
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let mut names = (1..u32::MAX).map(|number| name.with_file_name(format!("{stem}-{number}.{extension}")));
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}

/// Makes its folder too.
pub fn create(name: &Path, bytes: &[u8]) -> Result<()> {
    let write = |mut file: NamedTempFile| {
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist_noclobber(name).map(drop).map_err(|failure| match failure.error.kind() {
            io::ErrorKind::AlreadyExists => io::Error::other("there is a file of that name already"),
            _ => failure.error,
        })
    };
    let folder = Path::new(".").join(name.parent().unwrap_or(name));
    let written = fs::create_dir_all(&folder).and_then(|()| with_temporary_in(&folder, write));
    written.map_err(|error| anyhow!("cannot write {}: {error}", name.display()))
}
