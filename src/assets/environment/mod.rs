//! Environments: panoramas, and cubes in their several packings.

mod cube;
mod folder;
mod ktx;

use std::io::BufRead;
use std::path::Path;

use glam::{UVec2, Vec3};
use image::GenericImageView;

use super::error::{Attempt, Result, reading, refuse};
use super::{file, picture};
use crate::effects::environment::Panorama;
use cube::Cube;

/// Reads a panorama, a cross or strip of faces, a folder of six faces, or a KTX2 cubemap.
///
/// A cube's +Z face, the middle of a cross, ends up ahead (along −Z), and no face is mirrored as seen from
/// inside. Negative and NaN texels become 0, and infinite ones the brightest finite value.
pub fn load_environment(path: &Path) -> Result<Panorama> {
    reading(path, || {
        if path.is_dir() {
            return Ok(folder::read(path)?.into_panorama());
        }
        let mut reader = file::open(path)?;
        if reader.fill_buf()?.starts_with(picture::KTX2_SIGNATURE) {
            return ktx::read(reader);
        }
        let image = picture::decode(reader)?;
        from_picture(image.dimensions().into(), picture::to_linear(image))
    })
}

/// A picture's shape says what it holds.
fn from_picture(size: UVec2, mut texels: Vec<Vec3>) -> Attempt<Panorama> {
    if let Some(cube) = Cube::cut_from(size, &texels) {
        return Ok(cube.into_panorama());
    }
    // Stitchers leave panoramas a few texels off 2:1.
    if !(1.9..=2.1).contains(&(size.x as f32 / size.y as f32)) {
        refuse!(
            "{}x{} is not the shape of a panorama (2:1), a cross (4:3 or 3:4) or a strip (6:1 or 1:6); \
             if it is one face of a cube, give the folder of all six",
            size.x,
            size.y
        );
    }
    repair(&mut texels);
    Ok(Panorama { size, texels })
}

/// Lossy compression rings below zero, and a sun saved in half floats overflows to infinity.
fn repair(texels: &mut [Vec3]) {
    let values: &mut [f32] = bytemuck::cast_slice_mut(texels);
    let brightest = values.iter().copied().filter(|value| value.is_finite()).fold(0.0, f32::max);
    for value in values {
        *value = if *value > 0.0 { value.min(brightest) } else { 0.0 };
    }
}
