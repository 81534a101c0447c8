//! Where frames go: a file each, one animation, or a video.

use std::{
    ffi::OsStr,
    fs::File,
    io::{Cursor, Seek},
    path::{Path, PathBuf},
    vec,
};

use anyhow::{Result, bail, ensure};
use glam::{UVec2, Vec4};
use image::{ExtendedColorType, ImageFormat};

use super::{
    timeline::Timeline,
    video::{Container, Video},
};
use crate::output::Output;

/// One frame, top row first.
pub enum Pixels {
    Codes(Vec<[u8; 4]>),
    Light(Vec<Vec4>),
}

impl Pixels {
    /// As the bytes of a file.
    pub fn encode(self, format: ImageFormat, size: UVec2) -> Result<Vec<u8>> {
        let ((bytes, colour), mut file) = (self.rgb(), Cursor::new(Vec::new()));
        image::write_buffer_with_format(&mut file, &bytes, size.x, size.y, colour, format)?;
        Ok(file.into_inner())
    }

    fn rgb(self) -> (Vec<u8>, ExtendedColorType) {
        match self {
            Self::Codes(codes) => {
                (codes.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect(), ExtendedColorType::Rgb8)
            }
            Self::Light(light) => {
                let channels = light.iter().flat_map(|light| light.truncate().to_array());
                (channels.flat_map(f32::to_ne_bytes).collect(), ExtendedColorType::Rgb32F)
            }
        }
    }
}

pub enum Files {
    Pictures {
        outputs: vec::IntoIter<Output>,
        format: ImageFormat,
        size: UVec2,
        /// The last waits, so that a still is written only when its device has closed with no complaint.
        held: Option<Pixels>,
    },
    Animation {
        output: Output,
        scratch: File,
        writer: Box<png::Writer<File>>,
    },
    Video(Box<Video>),
}

impl Files {
    /// Refuses any of them that could not be written, or is one of the `inputs`.
    pub fn new(name: &Path, inputs: &[PathBuf], timeline: &Timeline, size: UVec2) -> Result<Self> {
        if let Some(container) = Container::of(name) {
            return Ok(Self::Video(Box::new(Video::start(Output::new(name, inputs)?, container, size, timeline.fps)?)));
        }
        let Ok(format @ (ImageFormat::Png | ImageFormat::OpenExr)) = ImageFormat::from_path(name) else {
            bail!(
                "cannot write {}: the name must end in .png or .exr, or for a video .mp4, .webm or .gif",
                name.display()
            );
        };
        let names = match name.file_name().and_then(OsStr::to_str).and_then(|file| file.rsplit_once('#')) {
            _ if !timeline.is_run => vec![name.to_owned()],
            Some((start, end)) => {
                let before = start.trim_end_matches('#');
                let digits = 1 + start.len() - before.len();
                (0..timeline.frames)
                    .map(|frame| name.with_file_name(format!("{before}{frame:0digits$}{end}")))
                    .collect()
            }
            None => {
                let problem = "an EXR holds one frame; number the files with #, as in sea-####.exr";
                ensure!(format == ImageFormat::Png, "cannot write {}: {problem}", name.display());
                return Self::animation(Output::new(name, inputs)?, timeline, size);
            }
        };
        Ok(Self::Pictures { outputs: Output::all(names, inputs)?.into_iter(), format, size, held: None })
    }

    fn animation(output: Output, timeline: &Timeline, size: UVec2) -> Result<Self> {
        const FOR_EVER: u32 = 0;
        let scratch = output.scratch()?;
        let mut encoder = png::Encoder::new(scratch.try_clone()?, size.x, size.y);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_animated(timeline.frames, FOR_EVER)?;
        encoder.set_frame_delay(200, (200.0 * timeline.fps).round() as u16)?;
        let writer = Box::new(encoder.write_header().map_err(|error| output.explain(error))?);
        Ok(Self::Animation { output, scratch, writer })
    }

    /// Whether they take [`Pixels::Light`].
    pub fn hold_light(&self) -> bool {
        matches!(self, Self::Pictures { format: ImageFormat::OpenExr, .. })
    }

    pub fn add(&mut self, pixels: Pixels) -> Result<()> {
        match self {
            Self::Pictures { outputs, held, .. } if outputs.len() == 1 => {
                *held = Some(pixels);
                Ok(())
            }
            Self::Pictures { outputs, format, size, .. } => write_picture(outputs, pixels, *format, *size),
            Self::Animation { output, writer, .. } => {
                writer.write_image_data(&pixels.rgb().0).map_err(|error| output.explain(error))
            }
            Self::Video(video) => video.add(&pixels.rgb().0),
        }
    }

    pub fn finish(self) -> Result<()> {
        match self {
            Self::Pictures { mut outputs, format, size, held } => {
                held.map_or(Ok(()), |pixels| write_picture(&mut outputs, pixels, format, size))
            }
            Self::Animation { output, mut scratch, writer } => {
                writer.finish().map_err(|error| output.explain(error))?;
                scratch.rewind()?;
                output.copy_from(scratch)
            }
            Self::Video(video) => video.finish(),
        }
    }
}

fn write_picture(outputs: &mut vec::IntoIter<Output>, pixels: Pixels, format: ImageFormat, size: UVec2) -> Result<()> {
    outputs.next().expect("each frame has a file").write(&pixels.encode(format, size)?)
}
