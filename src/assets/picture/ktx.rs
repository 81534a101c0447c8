//! KTX2 without block compression.

use std::io::{BufRead, Read};

use glam::{UVec2, Vec3};
use half::f16;
use image::{DynamicImage, Rgba32FImage};
use ktx2::{Format, Header, SupercompressionScheme};

use super::{decode::check_size, linear_from_srgb};
use crate::assets::error::{Attempt, refuse};
use crate::assets::file;

pub const SIGNATURE: &[u8] = b"\xABKTX 20\xBB";

/// The sharpest level of the first layer, in linear light. A cubemap becomes a strip of its faces, top to bottom.
pub fn decode(mut reader: impl BufRead) -> Attempt<DynamicImage> {
    let damaged = |error| format!("the KTX2 file is damaged or cut short: {error}");
    let start = reader.fill_buf()?.first_chunk().ok_or("the KTX2 file is cut short")?;
    let header = Header::from_bytes(start).map_err(damaged)?;
    let size = UVec2::new(header.pixel_width, header.pixel_height);
    check_size(size.x.into(), size.y.into())?;
    if header.pixel_depth > 1 || !(header.face_count == 1 || header.face_count == 6 && size.x == size.y) {
        refuse!("it is neither a cubemap of six square faces nor one flat picture");
    }
    let (texel_bytes, decode) = texel_decoder(header.format)?;
    let length = size.element_product() as usize * header.face_count as usize * texel_bytes;

    let container = ktx2::Reader::new(file::read_all(reader)?).map_err(damaged)?;
    let level = container.levels().next().ok_or("it has no levels")?.data;
    let inflated;
    let bytes = match header.supercompression_scheme {
        None => level,
        Some(SupercompressionScheme::Zstandard) => {
            inflated = file::read_all(ruzstd::decoding::StreamingDecoder::new(level)?.take(length as u64))?;
            &inflated
        }
        Some(other) => refuse!("{other:?} supercompression is not read; save it with Zstandard or with none"),
    };
    let Some(bytes) = bytes.get(..length) else {
        refuse!("its header promises {length} bytes of texels, and it holds {}", bytes.len());
    };
    let values = bytes.chunks_exact(texel_bytes).flat_map(decode).collect();
    let image = Rgba32FImage::from_raw(size.x, size.y * header.face_count, values);
    Ok(image.expect("there are four values for each texel").into())
}

type Decoder = fn(&[u8]) -> [f32; 4];

/// The bytes in a texel, and how they become linear light.
fn texel_decoder(format: Option<Format>) -> Attempt<(usize, Decoder)> {
    const WAY_OUT: &str = "save it as R16G16B16A16_SFLOAT, or convert it with `ktx extract`";
    let Some(format) = format else { refuse!("Basis Universal compression is not read; {WAY_OUT}") };
    fn unorm(bytes: &[u8]) -> [f32; 4] {
        channels(bytes, |[code]| f32::from(code) / 255.0)
    }
    let srgb: Decoder = |bytes| {
        let [red, green, blue, alpha] = unorm(bytes);
        [linear_from_srgb(red), linear_from_srgb(green), linear_from_srgb(blue), alpha]
    };
    let half: Decoder = |bytes| channels(bytes, |bits| f16::from_le_bytes(bits).to_f32());
    let float: Decoder = |bytes| channels(bytes, f32::from_le_bytes);
    Ok(match format {
        Format::R8G8B8_UNORM => (3, unorm),
        Format::R8G8B8A8_UNORM => (4, unorm),
        Format::R8G8B8_SRGB => (3, srgb),
        Format::R8G8B8A8_SRGB => (4, srgb),
        Format::R16G16B16_SFLOAT => (6, half),
        Format::R16G16B16A16_SFLOAT => (8, half),
        Format::R32G32B32_SFLOAT => (12, float),
        Format::R32G32B32A32_SFLOAT => (16, float),
        Format::E5B9G9R9_UFLOAT_PACK32 => (4, shared_exponent),
        Format::B10G11R11_UFLOAT_PACK32 => (4, small_floats),
        other => refuse!("the format {other:?} is not read; {WAY_OUT}"),
    })
}

/// Alpha is 1 if the texel has none.
fn channels<const BYTES: usize>(texel: &[u8], decode: impl Fn([u8; BYTES]) -> f32) -> [f32; 4] {
    [0, 1, 2, 3].map(|channel| texel.as_chunks().0.get(channel).map_or(1.0, |&bytes| decode(bytes)))
}

/// Three nine-bit mantissas and an exponent with a bias of 15.
fn shared_exponent(texel: &[u8]) -> [f32; 4] {
    let bits = u32::from_le_bytes(texel.as_chunks().0[0]);
    let mantissas = Vec3::from([0, 9, 18].map(|shift| (bits >> shift & 0x1FF) as f32));
    (mantissas * 2_f32.powi((bits >> 27) as i32 - 15 - 9)).extend(1.0).into()
}

/// Each is a half float without its sign and its last four or five bits.
fn small_floats(texel: &[u8]) -> [f32; 4] {
    let bits = u32::from_le_bytes(texel.as_chunks().0[0]);
    let halves = [(bits & 0x7FF) << 4, (bits >> 11 & 0x7FF) << 4, bits >> 22 << 5, f16::ONE.to_bits().into()];
    halves.map(|half| f16::from_bits(half as u16).to_f32())
}
