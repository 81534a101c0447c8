use std::cmp::Reverse;

use ash::vk;
use bytemuck::Pod;
use glam::{UVec2, Vec4};
use half::f16;

use super::{Atlas, PICTURE_READ, Region};
use crate::{
    Error, Result,
    gpu::{Image, ImageDesc, Recorder},
    srgb::linear_from_srgb,
};

/// Cells start and end on multiples of this, so that each keeps its own texels down to the last mip.
const GRID: u32 = 64;

/// A picture as a file holds it, top row first.
#[derive(Clone, Copy, Debug)]
pub struct SpritePicture<'a> {
    /// Texels across and down.
    pub size: UVec2,
    /// sRGB colour with straight alpha.
    pub colours: &'a [[u8; 4]],
    /// A normal map with green up, and a second alpha. Without one it is flat and opaque.
    pub details: Option<&'a [[u8; 4]]>,
}

/// Pictures packed into one premultiplied image, with mips down to a 64th of their size.
pub struct PackedAtlas {
    colours: Image,
    details: Option<Image>,
    regions: Vec<Region>,
}

impl PackedAtlas {
    /// Records the upload, outside any pass and for a graphics queue. The pictures keep their indices.
    pub fn new(recorder: &mut Recorder<'_>, pictures: &[SpritePicture<'_>]) -> Result<Self> {
        if !(1..=1 << 16).contains(&pictures.len()) {
            return Err(Error::misuse("atlas", format!("{} pictures, but it takes 1 to 65536", pictures.len())));
        }
        for (index, SpritePicture { size, colours, details }) in pictures.iter().enumerate() {
            let fills = |texels: &[[u8; 4]]| texels.len() as u64 == u64::from(size.x) * u64::from(size.y);
            if colours.is_empty() || !fills(colours) || !details.is_none_or(fills) {
                return Err(Error::misuse(
                    "atlas",
                    format!("picture {index} is empty, or does not have {size} texels"),
                ));
            }
        }
        let (size, regions) = shelve(pictures, recorder.gpu().limits().max_image_dimension2_d)?;
        let desc = |name, format| ImageDesc {
            mips: GRID.ilog2() + 1,
            ..ImageDesc::new(name, size, format, vk::ImageUsageFlags::SAMPLED)
        };

        let linear: [f32; 256] = std::array::from_fn(|code| linear_from_srgb(code as f32 / 255.0));
        let colours = fill(size, &regions, |picture, texel| {
            let [red, green, blue, alpha] = pictures[picture].colours[texel].map(usize::from);
            let opaque = Vec4::new(linear[red], linear[green], linear[blue], 1.0);
            (opaque * (alpha as f32 / 255.0)).to_array().map(f16::from_f32)
        });
        let colours =
            Image::with_data(recorder, desc("atlas", vk::Format::R16G16B16A16_SFLOAT), &colours, PICTURE_READ)?;
        let details = pictures.iter().any(|picture| picture.details.is_some()).then(|| {
            let detail =
                |picture: usize, texel: usize| pictures[picture].details.map_or([128, 128, 255, 255], |all| all[texel]);
            let details = fill(size, &regions, detail);
            Image::with_data(recorder, desc("atlas details", vk::Format::R8G8B8A8_UNORM), &details, PICTURE_READ)
        });
        Ok(Self { colours, details: details.transpose()?, regions })
    }

    /// For a draw.
    pub fn atlas(&self) -> Atlas<'_> {
        let lend = |image: &Image| image.as_host(PICTURE_READ, PICTURE_READ);
        Atlas { colours: lend(&self.colours), details: self.details.as_ref().map(lend), regions: &self.regions }
    }
}

/// Lays the pictures in rows, tallest first, in about a square of at most `most` texels a side.
fn shelve(pictures: &[SpritePicture<'_>], most: u32) -> Result<(UVec2, Vec<Region>)> {
    let too_large = || Error::misuse("atlas", format!("the pictures do not fit in this device's {most} texels a side"));
    if pictures.iter().any(|picture| picture.size.max_element() > most) {
        return Err(too_large());
    }
    let cells: Vec<_> = pictures.iter().map(|picture| picture.size.map(|side| side.next_multiple_of(GRID))).collect();
    let area: u64 = cells.iter().map(|cell| u64::from(cell.x) * u64::from(cell.y)).sum();
    let width = cells.iter().map(|cell| cell.x).fold((area + area / 4).isqrt() as u32, u32::max).min(most);
    let mut order: Vec<_> = (0..cells.len()).collect();
    order.sort_by_key(|&index| Reverse(cells[index].y));
    let (mut regions, mut corner, mut size) = (vec![Region::default(); cells.len()], UVec2::ZERO, UVec2::ZERO);
    for index in order {
        if corner.x + cells[index].x > width {
            corner = UVec2::new(0, size.y);
        }
        regions[index] =
            Region { cell: (corner, corner + cells[index]).into(), ..Region::new(corner, pictures[index].size) };
        size = size.max(corner + cells[index]);
        if size.max_element() > most {
            return Err(too_large());
        }
        corner.x += cells[index].x;
    }
    Ok((size, regions))
}

/// An image of `texel(picture, index)`, in which each picture's edges repeat to fill its cell.
fn fill<T: Pod>(size: UVec2, regions: &[Region], texel: impl Fn(usize, usize) -> T) -> Vec<T> {
    let mut texels = vec![T::zeroed(); size.x as usize * size.y as usize];
    for (picture, region) in regions.iter().enumerate() {
        let [left, top, right, bottom] = region.cell.to_array().map(|side| side as usize);
        let [width, height] = region.size().to_array().map(|side| side as usize);
        for (y, row) in texels.chunks_mut(size.x as usize).take(bottom).skip(top).enumerate() {
            for (x, value) in row[left..right].iter_mut().enumerate() {
                *value = texel(picture, y.min(height - 1) * width + x.min(width - 1));
            }
        }
    }
    texels
}
