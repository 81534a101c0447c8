//! TIFF and GeoTIFF, a strip or a tile at a time.

use std::io::{Read, Seek};

use glam::UVec2;
use tiff::decoder::{ChunkType, Decoder, DecodingResult, Limits};
use tiff::tags::{ExtraSamples, PlanarConfiguration, Tag};
use tiff::{ColorType, TiffError, TiffResult};

use super::georeference::Georeference;
use super::no_data::{self, mean};
use crate::assets::error::{Attempt, refuse};
use crate::assets::picture::check_size;
use crate::assets::{Heightmap, MAX_SIDE};

/// A whole map of doubles may be one strip.
const LARGEST_CHUNK: usize = MAX_SIDE as usize * MAX_SIDE as usize * size_of::<f64>();

/// The first band of the first picture, or the mean of its colours, with north at the top.
pub(super) fn decode(reader: impl Read + Seek) -> Attempt<(Heightmap, Option<Georeference>)> {
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (LARGEST_CHUNK, LARGEST_CHUNK);
    let mut tiff = Decoder::new(reader).map_err(explain)?.with_limits(limits);
    let size = UVec2::from(tiff.dimensions().map_err(explain)?);
    check_size(size.x.into(), size.y.into())?;
    check_size(tiff.chunk_dimensions().0.into(), 1)?;
    let colours = match tiff.colortype().map_err(explain)? {
        ColorType::Gray(8..) | ColorType::Multiband { bit_depth: 8.., .. } => 1,
        ColorType::RGB(_) | ColorType::RGBA(_) => 3,
        other => refuse!("its texels are {other:?}; save it as grey, with 8 bits or more"),
    };
    let georeference = Georeference::of(&mut tiff).map_err(explain)?;
    let heights = heights(&mut tiff, size, colours, georeference.as_ref()).map_err(explain)?;
    Ok((Heightmap { size, heights }, georeference))
}

fn explain(error: TiffError) -> String {
    match error {
        TiffError::UnsupportedError(what) => {
            format!("this kind of TIFF is not read: {what}; save one band, with Deflate, LZW or no compression")
        }
        other => format!("the TIFF is damaged or cut short: {other}"),
    }
}

fn heights(
    tiff: &mut Decoder<impl Read + Seek>,
    size: UVec2,
    colours: usize,
    georeference: Option<&Georeference>,
) -> TiffResult<Vec<f32>> {
    let bands = Bands::of(tiff, size, georeference.is_none())?;
    let mut heights = bands.read(tiff, 0)?;
    if colours == 3 {
        let (green, blue) = (bands.read(tiff, 1)?, bands.read(tiff, 2)?);
        heights.iter_mut().zip(green).zip(blue).for_each(|((red, green), blue)| *red = mean(&[*red, green, blue]));
    }
    let extras = tiff.find_tag_unsigned_vec(Tag::ExtraSamples)?.unwrap_or_default();
    let first_extra = extras.first().copied().and_then(ExtraSamples::from_u16);
    if matches!(first_extra, Some(ExtraSamples::AssociatedAlpha | ExtraSamples::UnassociatedAlpha)) {
        no_data::mark_transparent(&mut heights, &bands.read(tiff, colours)?);
    }
    if let Some(declared) = tiff.find_tag(Tag::GdalNodata)?
        && let Ok(declared) = declared.into_string()?.trim().parse::<f64>()
    {
        let declared = (declared / bands.unit) as f32;
        heights.iter_mut().filter(|height| **height == declared).for_each(|height| *height = f32::NAN);
    }
    if georeference.is_some_and(Georeference::rows_run_north) {
        heights.reverse();
        heights.chunks_mut(size.x as usize).for_each(<[f32]>::reverse);
    }
    Ok(heights)
}

/// Where each band's samples are, and what they mean.
struct Bands {
    size: UVec2,
    /// Samples side by side in a chunk: all of a texel's, or one if each band has its own chunks.
    interleaved: usize,
    sample_bytes: usize,
    /// A sparse file leaves out the chunks that hold only no-data, and gives them no length.
    chunk_lengths: Vec<u64>,
    /// The sample that gives a height of 1.
    unit: f64,
}

impl Bands {
    /// A picture's unsigned integers run from black to white, as a PNG's do. A survey's are heights.
    fn of(tiff: &mut Decoder<impl Read + Seek>, size: UVec2, is_picture: bool) -> TiffResult<Self> {
        const UNSIGNED: u16 = 1;
        let colour = tiff.colortype()?;
        let is_planar = tiff.find_tag_unsigned(Tag::PlanarConfiguration)? == Some(PlanarConfiguration::Planar.to_u16());
        let formats = tiff.find_tag_unsigned_vec::<u16>(Tag::SampleFormat)?.unwrap_or_default();
        let is_unsigned = formats.iter().all(|&format| format == UNSIGNED);
        let lengths = if tiff.get_chunk_type() == ChunkType::Tile { Tag::TileByteCounts } else { Tag::StripByteCounts };
        Ok(Self {
            size,
            interleaved: if is_planar { 1 } else { colour.num_samples().into() },
            sample_bytes: usize::from(colour.bit_depth()) / 8,
            chunk_lengths: tiff.get_tag_u64_vec(lengths)?,
            unit: if is_picture && is_unsigned { 2_f64.powi(colour.bit_depth().into()) - 1.0 } else { 1.0 },
        })
    }

    fn read(&self, tiff: &mut Decoder<impl Read + Seek>, band: usize) -> TiffResult<Vec<f32>> {
        let chunk_size = UVec2::from(tiff.chunk_dimensions()).min(self.size);
        let stride = tiff.chunk_dimensions().0 as usize;
        let grid = (self.size + chunk_size - 1) / chunk_size;
        let (plane, sample) = (band / self.interleaved, band % self.interleaved);
        let mut values = vec![0.0; self.size.element_product() as usize];
        for cell in 0..grid.element_product() {
            let chunk = plane as u32 * grid.element_product() + cell;
            let corner = UVec2::new(cell % grid.x, cell / grid.x) * chunk_size;
            let [width, height] = chunk_size.min(self.size - corner).to_array().map(|side| side as usize);
            let samples = match self.chunk_lengths.get(chunk as usize) {
                Some(0) => vec![f32::NAN; stride * height],
                _ => {
                    // Rows keep their padding: asked to crop a tile, tiff 0.11 fails on sound LZW data.
                    let mut padded = DecodingResult::U8(Vec::new());
                    tiff.read_chunk_to_buffer(&mut padded, chunk, stride * self.interleaved * self.sample_bytes)?;
                    self.convert(padded, sample)
                }
            };
            for (y, row) in (corner.y..).zip(samples.chunks_exact(stride).take(height)) {
                values[(y * self.size.x + corner.x) as usize..][..width].copy_from_slice(&row[..width]);
            }
        }
        Ok(values)
    }

    /// One sample of each texel.
    fn convert(&self, chunk: DecodingResult, sample: usize) -> Vec<f32> {
        macro_rules! floats {
            ($samples:expr, $widen:expr) => {{
                let own = $samples.into_iter().skip(sample).step_by(self.interleaved);
                own.map($widen).map(|value: f64| (value / self.unit) as f32).collect()
            }};
        }
        match chunk {
            DecodingResult::U8(samples) => floats!(samples, f64::from),
            DecodingResult::U16(samples) => floats!(samples, f64::from),
            DecodingResult::U32(samples) => floats!(samples, f64::from),
            DecodingResult::U64(samples) => floats!(samples, |value| value as f64),
            DecodingResult::I8(samples) => floats!(samples, f64::from),
            DecodingResult::I16(samples) => floats!(samples, f64::from),
            DecodingResult::I32(samples) => floats!(samples, f64::from),
            DecodingResult::I64(samples) => floats!(samples, |value| value as f64),
            DecodingResult::F16(samples) => floats!(samples, f64::from),
            DecodingResult::F32(samples) => floats!(samples, f64::from),
            DecodingResult::F64(samples) => floats!(samples, f64::from),
        }
    }
}
