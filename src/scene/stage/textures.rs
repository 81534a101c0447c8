use ash::vk;
use glam::UVec2;
use image::{
    ImageBuffer, Rgba,
    imageops::{FilterType, resize},
};
use rayon::prelude::*;

use crate::{
    Result,
    assets::Picture,
    gpu::{Access, Image, ImageDesc, ImageKind, Recorder},
};

/// The most texels along a side, and in all layers together.
const LARGEST_SIDE: u32 = 2048;
const MOST_TEXELS: usize = 64 << 20;

/// Pictures as the layers of one image with mips, all at the size of the largest. There is at least one.
pub(super) fn upload(recorder: &mut Recorder<'_>, pictures: &[&Picture]) -> Result<Image> {
    let largest = pictures.iter().map(|picture| picture.size.max_element()).fold(1, u32::max);
    let side = largest.min(LARGEST_SIDE).min((MOST_TEXELS / pictures.len()).isqrt() as u32);
    let layer = |picture: &&Picture| {
        let bytes = picture.texels.as_flattened();
        let source = ImageBuffer::<Rgba<u8>, _>::from_raw(picture.size.x, picture.size.y, bytes);
        // `resize` only copies a picture that has the size already.
        resize(&source.expect("a picture has all of its texels"), side, side, FilterType::Triangle).into_raw()
    };
    let texels = pictures.par_iter().map(layer).collect::<Vec<_>>().concat();
    let desc = ImageDesc::new("textures", UVec2::splat(side), vk::Format::R8G8B8A8_UNORM, vk::ImageUsageFlags::SAMPLED);
    let desc = ImageDesc { kind: ImageKind::Array(pictures.len() as u32), ..desc.with_all_mips() };
    Image::with_data(recorder, desc, &texels, Access::COMPUTE_READ.and(Access::FRAGMENT_READ))
}
