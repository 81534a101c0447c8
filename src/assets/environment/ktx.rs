use std::io::{BufRead, Read};

use glam::{UVec2, Vec3};
use half::f16;
use ktx2::{Format, Header, SupercompressionScheme};

use super::cube::Cube;
use crate::assets::error::{Attempt, refuse};
use crate::assets::{file, picture};
use crate::effects::environment::Panorama;

/// Reads the sharpest level of a KTX2 cubemap or panorama; of an array, the first.
pub fn read(mut reader: impl BufRead) -> Attempt<Panorama> {
    let damaged = |error| format!("the KTX2 file is damaged or cut short: {error}");
    let start = reader.fill_buf()?.first_chunk().ok_or("the KTX2 file is cut short")?;
    let header = Header::from_bytes(start).map_err(damaged)?;
    let size = UVec2::new(header.pixel_width, header.pixel_height);
    picture::check_size(size.x.into(), size.y.into())?;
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
    let texels = bytes.chunks_exact(texel_bytes).map(decode).collect();
    if header.face_count == 6 {
        Ok(Cube { side: size.x, texels }.into_panorama())
    } else {
        super::from_picture(size, texels)
    }
}

type Decoder = fn(&[u8]) -> Vec3;

/// The bytes in a texel, and how they become linear light.
fn texel_decoder(format: Option<Format>) -> Attempt<(usize, Decoder)> {
    const WAY_OUT: &str = "save it as R16G16B16A16_SFLOAT, or give a folder of its faces from `ktx extract`";
    let Some(format) = format else { refuse!("Basis Universal compression is not read; {WAY_OUT}") };
    let unorm: Decoder = |bytes| channels(bytes, |[code]| f32::from(code) / 255.0);
    let srgb: Decoder = |bytes| channels(bytes, |[code]| picture::linear_from_srgb(f32::from(code) / 255.0));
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

fn channels<const BYTES: usize>(texel: &[u8], decode: impl Fn([u8; BYTES]) -> f32) -> Vec3 {
    [0, 1, 2].map(|channel| decode(texel.as_chunks().0[channel])).into()
}

/// Three nine-bit mantissas and an exponent with a bias of 15.
fn shared_exponent(texel: &[u8]) -> Vec3 {
    let bits = u32::from_le_bytes(texel.as_chunks().0[0]);
    Vec3::from([0, 9, 18].map(|shift| (bits >> shift & 0x1FF) as f32)) * 2_f32.powi((bits >> 27) as i32 - 15 - 9)
}

/// Each is a half float without its sign and its last four or five bits.
fn small_floats(texel: &[u8]) -> Vec3 {
    let bits = u32::from_le_bytes(texel.as_chunks().0[0]);
    let halves = [(bits & 0x7FF) << 4, (bits >> 11 & 0x7FF) << 4, bits >> 22 << 5];
    halves.map(|half| f16::from_bits(half as u16).to_f32()).into()
}
