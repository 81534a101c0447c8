//! The pictures side by side, each over its times.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use image::{Rgb, RgbImage, imageops};

use crate::report::Row;

const COLUMNS: u32 = 3;
/// Of one picture on the sheet, in pixels, like the rest.
const WIDTH: u32 = 800;
const GAP: u32 = 12;
const LINE: u32 = 30;

/// The heading takes the cell after the last picture.
pub fn side_by_side(heading: &[String], rows: &[Row]) -> RgbImage {
    let height = (WIDTH * rows[0].picture.height()).div_ceil(rows[0].picture.width());
    let (across, down) = (WIDTH + GAP, height + 2 * (LINE + GAP));
    let corner = |index: usize| (GAP + index as u32 % COLUMNS * across, GAP + index as u32 / COLUMNS * down);
    let mut sheet = RgbImage::new(GAP + COLUMNS * across, GAP + (rows.len() as u32 + 1).div_ceil(COLUMNS) * down);
    for (index, row) in rows.iter().enumerate() {
        let (x, y) = corner(index);
        let scaled = imageops::resize(&row.picture, WIDTH, height, imageops::FilterType::Triangle);
        imageops::replace(&mut sheet, &scaled, x.into(), y.into());
        let water = row.gpu_cost.map_or(String::new(), |cost| format!("water {cost:.3} ms, "));
        write(&mut sheet, (x, y + height), &[row.name.into(), format!("{water}frame {:.3} ms", row.gpu)]);
    }
    write(&mut sheet, corner(rows.len()), &[heading, &["Median GPU times".into()]].concat());
    sheet
}

/// White on the sheet's black, from a top left corner.
fn write(sheet: &mut RgbImage, (left, top): (u32, u32), lines: &[String]) {
    let font = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the font is valid");
    let font = font.as_scaled(0.85 * LINE as f32);
    let advance = font.h_advance(font.glyph_id(' '));
    for (line, text) in (1..).zip(lines) {
        for (column, letter) in text.chars().enumerate() {
            let mut glyph = font.scaled_glyph(letter);
            glyph.position = point(left as f32 + column as f32 * advance, (top + line * LINE) as f32);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                if let Some(pixel) = sheet.get_pixel_mut_checked(corner.x as u32 + x, corner.y as u32 + y) {
                    *pixel = Rgb([pixel[0].max((255.0 * cover) as u8); 3]);
                }
            });
        }
    }
}
