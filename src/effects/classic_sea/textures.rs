//! The classic sea's own textures, for a host that brings none.

use ash::vk;
use glam::{UVec2, Vec2, Vec3, Vec4};

use crate::{
    Result,
    effects::noise::Tile,
    gpu::{Access, Image, ImageDesc, Recorder},
};

const SIZE: u32 = 512;

/// Base, normals and foam: tiling, with mips, in [`Access::COMPUTE_READ`].
pub(super) fn generate(recorder: &mut Recorder<'_>) -> Result<[Image; 3]> {
    let [bend_x, bend_y, patches, noise] =
        [(11, 7, 2), (12, 7, 2), (13, 4, 3), (14, 7, 3)].map(|(seed, cells, count)| Tile::octaves(seed, cells, count));
    let (swell, cells) = (Tile::octaves(15, 6, 4), Tile::new(16, 9));
    let web =
        tabulate(|uv| cells.cell_wall(uv + 0.045 * Vec2::new(Tile::fractal(&bend_x, uv), Tile::fractal(&bend_y, uv))));
    // Crests are drawn out along x.
    let heights = tabulate(|uv| Tile::fractal(&swell, (uv * Vec2::new(1.0, 2.0)).fract()));
    let (patches, noise) = (tabulate(|uv| Tile::fractal(&patches, uv)), tabulate(|uv| Tile::fractal(&noise, uv)));

    let base = upload(recorder, "classic sea's base", |at| {
        let lightness = 0.4 + 0.6 * at(&patches, 0, 0) + 0.3 * ramp(0.45, 1.0, at(&web, 0, 0));
        Vec3::new(0.0, 0.2, 0.62).lerp(Vec3::new(0.06, 0.72, 0.9), lightness)
    })?;
    let normals = upload(recorder, "classic sea's normals", |at| {
        let rise = |x, z| at(&heights, x, z) - at(&heights, SIZE - x, SIZE - z);
        0.5 + 0.5 * Vec3::new(-3.0 * rise(1, 0), 3.0 * rise(0, 1), 1.0).normalize()
    })?;
    let foam = upload(recorder, "classic sea's foam", |at| {
        let lace = ramp(0.66, 0.78, at(&web, 0, 0) + 0.3 * at(&patches, 0, 0));
        Vec3::new(lace, 0.5 + at(&noise, 0, 0), 0.0)
    })?;
    Ok([base, normals, foam])
}

fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

fn tabulate(value: impl Fn(Vec2) -> f32) -> Vec<f32> {
    (0..SIZE * SIZE)
        .map(|index| value((UVec2::new(index % SIZE, index / SIZE).as_vec2() + 0.5) / SIZE as f32))
        .collect()
}

/// Reads a table so many texels along x and z from the current one.
type Lookup<'a> = &'a dyn Fn(&[f32], u32, u32) -> f32;

fn upload(recorder: &mut Recorder<'_>, name: &'static str, colour: impl Fn(Lookup<'_>) -> Vec3) -> Result<Image> {
    let texel = |index: u32| {
        let colour = colour(&|table, x, z| table[((index / SIZE + z) % SIZE * SIZE + (index + x) % SIZE) as usize]);
        (255.0 * Vec4::from((colour, 1.0))).round().to_array().map(|code| code as u8)
    };
    let texels: Vec<_> = (0..SIZE * SIZE).map(texel).collect();
    let desc = ImageDesc::new(name, UVec2::splat(SIZE), vk::Format::R8G8B8A8_UNORM, vk::ImageUsageFlags::SAMPLED);
    Image::with_data(recorder, desc.with_all_mips(), &texels, Access::COMPUTE_READ)
}
