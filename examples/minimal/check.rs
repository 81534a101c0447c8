//! What the water must have done to a picture of an islet on sand.

use tidewater::glam::Vec2;

use crate::picture::{Picture, require};

pub fn sea_was_added(dry: &Picture, wet: &Picture) -> Result<(), Box<dyn std::error::Error>> {
    let (sky, land, shallows) = (Vec2::new(0.8, 0.1), Vec2::new(0.33, 0.47), Vec2::new(0.6, 0.85));
    let is_kept = |place| wet.near(place).abs_diff_eq(dry.near(place), 1.0);
    let redness = |picture: &Picture| picture.near(shallows).x / picture.near(shallows).z;
    // Still water over smooth sand would change by less than one code from pixel to pixel.
    let row = &wet.pixels[(wet.size.y * 2 / 3 * wet.size.x) as usize..][..wet.size.x as usize];
    let ripple: usize = row.windows(2).map(|pair| usize::from(pair[0][1].abs_diff(pair[1][1]))).sum();
    require(&[
        ("the sky is untouched", is_kept(sky)),
        ("the islet is sand", dry.near(land).x > dry.near(land).z),
        ("the islet stays dry", is_kept(land)),
        ("water takes the red out of the sand under it", redness(dry) > 1.0 && redness(wet) < 0.8),
        ("there are waves", ripple > row.len()),
    ])
}
