//! Whether a picture has in it what was to be timed.

use image::{Rgb, RgbImage};

/// The middle of the picture is grass on the hill, where the sky or the sea would be bluer than green.
pub fn shows_island(picture: &RgbImage) -> bool {
    let Rgb([_, green, blue]) = picture[(picture.width() / 2, picture.height() / 2)];
    green > blue
}

/// Nothing in the scene moves but water, which fills the lowest third of the picture. So water was drawn if much of
/// that changed between two moments.
pub fn shows_water(earlier: &RgbImage, later: &RgbImage) -> bool {
    let lowest_third = later.pixels().len() / 3;
    let pixels = earlier.pixels().rev().zip(later.pixels().rev()).take(lowest_third);
    pixels.filter(|(earlier, later)| earlier != later).count() > lowest_third / 2
}
