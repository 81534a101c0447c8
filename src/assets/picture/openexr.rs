//! OpenEXR. The `image` crate reads only RGB files, and heightmaps usually have one channel.

use std::io::{BufRead, Seek};

use exr::image::{AnyChannels, FlatSamples, Layer};
use exr::meta::MetaData;
use exr::prelude::{ReadChannels, ReadLayers};
use image::{DynamicImage, ImageBuffer, Pixel};

use super::decode::check_size;
use crate::assets::error::{Attempt, refuse};

pub fn decode(mut reader: impl BufRead + Seek) -> Attempt<DynamicImage> {
    let damaged = |error| format!("the OpenEXR file cannot be decoded: {error}");
    for header in MetaData::read_from_buffered(&mut reader, false).map_err(damaged)?.headers {
        check_size(header.layer_size.width() as u64, header.layer_size.height() as u64)?;
    }
    reader.rewind()?;
    let request = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels();
    let layer = request.first_valid_layer().all_attributes().from_buffered(reader).map_err(damaged)?.layer_data;

    let channels = &layer.channel_data.list;
    let names: Vec<String> = channels.iter().map(|channel| channel.name.to_string()).collect();
    let find = |name: &str| names.iter().position(|other| other == name);
    // A renderer's passes have names such as "Combined.R".
    let colours = |prefix: &str| {
        let [red, green, blue, alpha] = ["R", "G", "B", "A"].map(|name| find(&format!("{prefix}{name}")));
        Some(([red?, green?, blue?], alpha))
    };
    let grey = find("Y").or((names.len() == 1).then_some(0)).map(|grey| ([grey; 3], find("A")));
    let pass = || names.iter().find_map(|name| colours(name.strip_suffix('R')?));
    let Some(([red, green, blue], alpha)) = colours("").or(grey).or_else(pass) else {
        refuse!("its channels are {}; save it with R, G and B, or with one channel", names.join(", "));
    };

    Ok(match alpha {
        Some(alpha) => DynamicImage::ImageRgba32F(interleave(&layer, &[red, green, blue, alpha])),
        None => DynamicImage::ImageRgb32F(interleave(&layer, &[red, green, blue])),
    })
}

fn interleave<P: Pixel<Subpixel = f32>>(
    layer: &Layer<AnyChannels<FlatSamples>>,
    order: &[usize],
) -> ImageBuffer<P, Vec<f32>> {
    let mut image = ImageBuffer::<P, _>::new(layer.size.width() as u32, layer.size.height() as u32);
    for (slot, &channel) in order.iter().enumerate() {
        for (pixel, value) in image.pixels_mut().zip(layer.channel_data.list[channel].sample_data.values_as_f32()) {
            pixel.channels_mut()[slot] = value;
        }
    }
    image
}
