//! `tidewater render`: one picture into a file.

use std::{io::Cursor, num::NonZeroU32, path::PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use image::{ExtendedColorType, ImageFormat};
use tidewater::scene::Renderer;

use crate::{
    options::{self, Options, PICTURE_SIZE},
    output::Output,
};

/// How many frames a picture averages when `--samples` is not given.
pub const SAMPLES: u32 = 8;

#[derive(Args)]
pub struct Render {
    /// A built-in scene or a TOML file
    pub scene: PathBuf,
    /// The picture to write: .png as displayed, or .exr in linear light
    #[arg(long, short, value_name = "FILE")]
    pub out: PathBuf,
    /// How many jittered frames to average
    #[arg(long, value_name = "N", default_value_t = SAMPLES, value_parser = clap::value_parser!(u32).range(1..=4096))]
    pub samples: u32,
}

impl Render {
    pub fn run(&self, options: &Options) -> Result<()> {
        let Ok(format @ (ImageFormat::Png | ImageFormat::OpenExr)) = ImageFormat::from_path(&self.out) else {
            bail!("cannot write {}: the name must end in .png or .exr", self.out.display());
        };
        let mut scene = options.scene(&self.scene)?;
        let output = Output::new(&self.out, &options::inputs(&self.scene, &mut scene))?;
        let (frame, samples) = (options.frame(PICTURE_SIZE), NonZeroU32::try_from(self.samples)?);

        let mut host = options.host(frame.size, Vec::new())?;
        let mut renderer = Renderer::new(&mut host, &scene)?;
        let (pixels, colour): (Vec<u8>, _) = if format == ImageFormat::Png {
            let picture = renderer.picture(&mut host, &scene, &frame, samples)?;
            (picture.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect(), ExtendedColorType::Rgb8)
        } else {
            let light = renderer.light(&mut host, &scene, &frame, samples)?;
            let channels = light.iter().flat_map(|light| light.truncate().to_array());
            (channels.flat_map(f32::to_ne_bytes).collect(), ExtendedColorType::Rgb32F)
        };
        drop(renderer);
        host.close()?;

        let mut file = Cursor::new(Vec::new());
        image::write_buffer_with_format(&mut file, &pixels, frame.size.x, frame.size.y, colour, format)?;
        output.write(file.get_ref())
    }
}
