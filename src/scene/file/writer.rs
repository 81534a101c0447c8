//! A [`Scene`] as the text of a scene file.

use std::path::{self, Path};

use crate::{
    assets,
    scene::{
        description::Scene,
        error::{Error, Result},
    },
    settings::writer::{entries, sections},
};

/// The text of a file in `folder` that reads back as this scene. It holds what differs from the defaults. A path
/// inside the folder is written from there, and any other in full.
pub fn text(scene: &Scene, folder: &Path) -> Result<String> {
    let [ours, defaults] =
        [scene.clone(), Scene::default()].map(|mut scene| entries(&mut scene, "", &|file| name(file, folder)));
    let (ours, defaults) = (ours?, defaults?);
    Ok(sections(&ours, |entry| entry.name == "kind" || !defaults.contains(entry)))
}

pub(super) fn name(file: &Path, folder: &Path) -> Result<String> {
    if let Some((name, _)) = super::embedded::embedded_mesh(file) {
        return Ok(name.into());
    }
    let refuse = |problem| Error::Scene { place: file.display().to_string(), problem };
    let in_full = |path: &Path| path::absolute(Path::new(".").join(path)).map_err(|error| refuse(error.to_string()));
    let (file, folder) = (in_full(file)?, in_full(folder)?);
    // The folder itself may be a cube's faces, and an empty name would mean none.
    let inside = file.strip_prefix(&folder).ok().filter(|rest| !rest.as_os_str().is_empty());
    let name = inside.unwrap_or(&file).to_str().ok_or_else(|| refuse("a scene file takes only UTF-8 names".into()))?;
    // The reader takes a backslash for a slash, and refuses network paths.
    let read_back = assets::file::beside(&folder.join("scene.toml"), name);
    if read_back.is_ok_and(|read_back| read_back == file) {
        return Ok(name.into());
    }
    Err(refuse("a scene file cannot name it; give it a local name with no backslash".into()))
}
