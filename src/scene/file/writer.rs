//! A [`Scene`] as the text of a scene file.

use std::path::{self, Path};

use super::{patch::patch, source::parse_noting, tree::Node};
use crate::{
    assets,
    parameters::Choice,
    scene::{
        description::Scene,
        error::{Error, Result},
    },
    settings::MOST_BYTES,
};

/// A value in a form that cannot be changed is taken out in one pass, and put back in the next. Lists nest, so that may
/// happen a few times.
const MOST_PASSES: usize = 8;

/// The text of a file in `folder` that reads back as this scene. It holds what differs from the defaults. A path
/// inside the folder is written from there, and any other in full.
pub fn text(scene: &Scene, folder: &Path) -> Result<String> {
    updated(&format!("kind = \"{}\"\n", scene.kind.name()), scene, &folder.join("scene.toml"))
}

/// `text`, changed as little as it takes to read back as this scene from `file`. Its comments, its order, its line
/// endings and the tables that only a game reads stay as they are.
pub fn updated(text: &str, scene: &Scene, file: &Path) -> Result<String> {
    let refuse = |problem: String| Error::Scene { place: file.display().to_string(), problem };
    let tree = |mut scene: Scene| Node::of(&mut scene, &|named| name(named, file.parent().unwrap_or(Path::new(""))));
    let (wanted, mut text) = (tree(scene.clone())?, text.to_owned());
    for _ in 0..MOST_PASSES {
        if text.len() as u64 > MOST_BYTES {
            return Err(refuse("a scene file may be at most 1 MB".into()));
        }
        let said = tree(parse_noting(&text, file, &drop)?)?;
        if said == wanted {
            return Ok(text);
        }
        text = patch(&text, &said, &wanted).map_err(|error| refuse(error.message().into()))?;
    }
    Err(refuse("its text could not be made to say what the scene does".into()))
}

/// The changes that two scenes have each made to a third, together. Where both changed a value, `ours` wins.
pub fn merged(base: &Scene, ours: &Scene, theirs: &Scene) -> Result<Scene> {
    let here = Path::new("");
    let tree = |scene: &Scene| Node::of(&mut scene.clone(), &|named| name(named, here));
    let both = Node::merged(&tree(base)?, &tree(ours)?, &tree(theirs)?);
    let lines = both.entries(Some(&tree(&Scene::default())?), "\n").join("\n");
    parse_noting(&lines, here, &drop)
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
