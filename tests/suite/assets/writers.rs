//! Makes the bytes of small picture files.

use std::io::Cursor;

use exr::prelude::{AnyChannel, AnyChannels, FlatSamples, Image, WritableImage};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use ktx2::Format;

pub fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn plain_png(width: u32, height: u32, colour: [u8; 4]) -> Vec<u8> {
    encode(RgbaImage::from_pixel(width, height, Rgba(colour)), ImageFormat::Png)
}

/// One row of texels.
pub fn openexr(channels: &[(&str, &[f32])]) -> Vec<u8> {
    let list = channels.iter().map(|&(name, values)| AnyChannel::new(name, FlatSamples::F32(values.to_vec())));
    let mut bytes = Cursor::new(Vec::new());
    let image = Image::from_channels((channels[0].1.len(), 1), AnyChannels::sort(list.collect()));
    image.write().to_buffered(&mut bytes).unwrap();
    bytes.into_inner()
}

pub fn ktx2(format: Format, side: u32, faces: u32, zstandard: bool, texels: &[u8]) -> Vec<u8> {
    let level = match zstandard {
        true => ruzstd::encoding::compress_to_vec(texels, ruzstd::encoding::CompressionLevel::Fastest),
        false => texels.to_vec(),
    };
    let header = [format.value(), 1, side, side, 0, 0, faces, 1, 2 * u32::from(zstandard)];
    // An empty format descriptor follows the level index, at byte 104.
    let index = [104, 4, 0, 0, 0, 0, 0, 0];
    let level_index = [108, 0, level.len() as u32, 0, texels.len() as u32, 0];
    let words = header.into_iter().chain(index).chain(level_index).chain([4]);
    b"\xABKTX 20\xBB\r\n\x1A\n".iter().copied().chain(words.flat_map(u32::to_le_bytes)).chain(level).collect()
}
