//! A finished picture.

use std::{fs, io, path::Path};

use tidewater::glam::{UVec2, Vec2, Vec3};

/// Rows of sRGB pixels with alpha, from the top.
pub struct Picture {
    pub size: UVec2,
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// As a PPM file, which needs no encoder.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let mut file = format!("P6\n{} {}\n255\n", self.size.x, self.size.y).into_bytes();
        file.extend(self.pixels.iter().flat_map(|pixel| &pixel[..3]));
        fs::write(path, file)?;
        println!("wrote {}", path.display());
        Ok(())
    }

    /// The mean of the 9×9 pixels round a place, which is given as a share of the width and height.
    pub fn near(&self, place: Vec2) -> Vec3 {
        let corner = (place * self.size.as_vec2()).as_uvec2() - 4;
        let pixels =
            (0..81).map(|index| self.pixels[((corner.y + index / 9) * self.size.x + corner.x + index % 9) as usize]);
        pixels.map(|[red, green, blue, _]| Vec3::new(red.into(), green.into(), blue.into())).sum::<Vec3>() / 81.0
    }
}

/// Fails with the first claim that does not hold.
pub fn require(claims: &[(&str, bool)]) -> Result<(), Box<dyn std::error::Error>> {
    match claims.iter().find(|(_, holds)| !holds) {
        Some((claim, _)) => Err(format!("the picture should show that {claim}").into()),
        None => Ok(()),
    }
}
