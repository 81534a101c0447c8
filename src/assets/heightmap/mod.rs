//! Heightmaps: pictures, GeoTIFF and RAW.

mod georeference;
mod geotiff;
mod no_data;
mod raw;

use std::{io::BufRead, path::Path};

use glam::UVec2;
use image::{DynamicImage, GenericImageView};

use self::{georeference::Georeference, no_data::mean};
use super::{
    Heightmap, Survey,
    error::{Attempt, Result, reading, refuse},
    file,
    picture::{self, Content},
};

/// Reads heights from a picture, a GeoTIFF, or a square RAW file named `.raw`, `.r16` or `.r32`.
///
/// A colour file gives the mean of its channels. No-data is filled from its neighbours, and counted in a `log::warn!`.
pub fn load_heightmap(path: &Path) -> Result<Heightmap> {
    reading(path, || {
        let (mut map, _) = decode(path)?;
        no_data::mark(&mut map)?;
        fill(&mut map, path);
        Ok(map)
    })
}

/// As [`load_heightmap`], with a GeoTIFF's heights in metres and the size of its cells on the ground.
///
/// If the file has a shore but no seabed, no-data that reaches its edge is the sea, at a height of 0.
pub fn load_survey(path: &Path) -> Result<Survey> {
    reading(path, || {
        let (mut map, georeference) = decode(path)?;
        no_data::mark(&mut map)?;
        let [scale, offset] = georeference.as_ref().map_or(Ok([1.0, 0.0]), Georeference::to_metres)?;
        for height in map.heights.iter_mut().filter(|height| !height.is_nan()) {
            *height = (f64::from(*height) * scale + offset) as f32;
            if !no_data::is_plausible(*height) {
                refuse!("its scale of {scale} and offset of {offset} give no heights");
            }
        }
        no_data::flood(&mut map);
        fill(&mut map, path);
        Ok(Survey { cell: georeference.map(|it| it.cell(map.size)).transpose()?, heights: map })
    })
}

fn fill(map: &mut Heightmap, path: &Path) {
    let filled = no_data::fill(map);
    if filled > 0 {
        log::warn!("{}: filled {filled} no-data texel(s) from their neighbours", path.display());
    }
}

/// Whether a file is of a kind that [`load_heightmap`] reads, rather than a mesh.
pub fn is_heightmap(path: &Path) -> bool {
    picture::is_picture(path) || raw::is_named_so(path)
}

/// What the file declares to be no-data is NaN.
fn decode(path: &Path) -> Attempt<(Heightmap, Option<Georeference>)> {
    let mut reader = file::open(path)?;
    let length = reader.get_ref().metadata()?.len();
    let start = reader.fill_buf()?;
    // RAW has no header, so its first heights may spell any short signature.
    if raw::is_named_so(path) && !picture::has_long_signature(start) {
        Ok((raw::decode(path, length, reader)?, None))
    } else if picture::is_tiff(start) {
        geotiff::decode(reader)
    } else if picture::has_signature(start) {
        Ok((of_picture(picture::decode(reader, Content::Heights)?), None))
    } else {
        refuse!("it is not a PNG, JPEG, OpenEXR, Radiance HDR, KTX2 or TIFF picture, or named .raw, .r16 or .r32")
    }
}

fn of_picture(image: DynamicImage) -> Heightmap {
    let (size, colour) = (UVec2::from(image.dimensions()), image.color());
    let share = |code: u16| f32::from(code) / f32::from(u16::MAX);
    let (mut heights, alphas): (Vec<_>, Vec<_>) = match (colour.has_color(), colour.has_alpha()) {
        (true, true) => image.into_rgba32f().pixels().map(|texel| (mean(&texel.0[..3]), texel[3])).unzip(),
        (true, false) => (image.into_rgb32f().pixels().map(|texel| mean(&texel.0)).collect(), Vec::new()),
        (false, true) => image.into_luma_alpha16().pixels().map(|texel| (share(texel[0]), share(texel[1]))).unzip(),
        (false, false) => (image.into_luma16().iter().copied().map(share).collect(), Vec::new()),
    };
    no_data::mark_transparent(&mut heights, &alphas);
    Heightmap { size, heights }
}
