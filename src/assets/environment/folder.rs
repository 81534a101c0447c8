use std::fs;
use std::path::{Path, PathBuf};

use image::{GenericImageView, ImageFormat};
use rayon::prelude::*;

use super::cube::Cube;
use crate::assets::error::{Attempt, refuse};
use crate::assets::{file, picture};

/// What each face is called. Hyphens and underscores within a name do not count.
const NAMES: [&[&str]; 6] = [
    &["posx", "px", "xp", "xpos", "positivex", "xpositive", "+x", "x+", "right"],
    &["negx", "nx", "xn", "xneg", "negativex", "xnegative", "-x", "x-", "left"],
    &["posy", "py", "yp", "ypos", "positivey", "ypositive", "+y", "y+", "top", "up"],
    &["negy", "ny", "yn", "yneg", "negativey", "ynegative", "-y", "y-", "bottom", "down"],
    &["posz", "pz", "zp", "zpos", "positivez", "zpositive", "+z", "z+", "front"],
    &["negz", "nz", "zn", "zneg", "negativez", "znegative", "-z", "z-", "back"],
];

pub fn read(folder: &Path) -> Attempt<Cube> {
    let paths = find_faces(folder)?;
    let decode =
        |path: &PathBuf| file::open(path).and_then(picture::decode).map_err(|cause| format!("{}: {cause}", name(path)));
    let faces = paths.par_iter().map(decode).collect::<Result<Vec<_>, _>>()?;
    let side = faces[0].width();
    for (face, path) in faces.iter().zip(&paths) {
        let (width, height) = face.dimensions();
        if (width, height) != (side, side) {
            refuse!("{} is {width}x{height}, not {side}x{side}; the faces must be square and of one size", name(path));
        }
    }
    Ok(Cube { side, texels: faces.into_par_iter().map(picture::to_linear).collect::<Vec<_>>().concat() })
}

fn find_faces(folder: &Path) -> Attempt<Vec<PathBuf>> {
    let mut pictures = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Attempt<Vec<_>>>()?;
    // Leaves out licences, engines' side files and macOS's hidden twins.
    pictures.retain(|path| ImageFormat::from_path(path).is_ok() && !name(path).starts_with('.'));
    pictures.sort();
    let one_face = |face: usize| {
        let called = NAMES[face][0];
        match pictures.iter().filter(|path| face_of(path) == Some(face)).collect::<Vec<_>>()[..] {
            [path] => Ok(path.clone()),
            [first, second, ..] => {
                refuse!("both {} and {} could be the face {called}; keep one", name(first), name(second))
            }
            [] => refuse!(
                "none of its {} pictures has a name that says it is the face {called}, and tools differ on the order of \
                 numbered faces; name the six posx, negx, posy, negy, posz and negz",
                pictures.len()
            ),
        }
    };
    (0..6).map(one_face).collect()
}

/// The last face that a file's name mentions as a word, so that "back_yard_left" is the left one.
fn face_of(path: &Path) -> Option<usize> {
    let stem = path.file_stem()?.to_string_lossy();
    let characters: Vec<char> = stem.chars().collect();
    let is_break = |at: usize| match (at.checked_sub(1).map(|before| characters[before]), characters.get(at)) {
        (Some(before), Some(after)) => {
            !before.is_alphabetic() || !after.is_alphabetic() || before.is_lowercase() && after.is_uppercase()
        }
        _ => true,
    };
    let breaks: Vec<usize> = (0..=characters.len()).filter(|&at| is_break(at)).collect();
    breaks.iter().rev().find_map(|&end| {
        // The longest first: "pos-x" is not "-x".
        breaks.iter().take_while(|&&start| start < end).find_map(|&start| {
            let word = String::from_iter(&characters[start..end]).to_lowercase();
            let joined = word.replace(['-', '_', ' '], "");
            NAMES.iter().position(|names| names.contains(&word.as_str()) || names.contains(&joined.as_str()))
        })
    })
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
