use glam::{UVec2, UVec4};

use super::images;
use crate::{
    Error, Result,
    gpu::{Gpu, HostImage, Sampled, Sampler},
    shader_struct,
};

shader_struct! {
    /// Where one picture lies in an [`Atlas`].
    pub struct Region {
        pub(super) picture: UVec4,
        pub(super) cell: UVec4,
    }
}

impl Region {
    /// From its top left texel and its size. It needs no gutter: sprites read only those texels,
    /// of any mip, that lie wholly inside it.
    pub fn new(corner: UVec2, size: UVec2) -> Self {
        let picture = (corner, corner.saturating_add(size)).into();
        Self { picture, cell: picture }
    }

    /// Texels across and down.
    pub fn size(&self) -> UVec2 {
        let UVec4 { x: left, y: top, z: right, w: bottom } = self.picture;
        UVec2::new(right - left, bottom - top)
    }
}

/// The pictures of one draw: a [`PackedAtlas`](super::PackedAtlas), or the host's own images.
///
/// The images get no barrier, so they are ready to be read, and exit in the layout that they enter
/// in. Each texel of a mip is made from the four above it and no others.
#[derive(Clone, Copy, Debug)]
pub struct Atlas<'a> {
    /// Linear colour, or an sRGB format, premultiplied by alpha.
    pub colours: HostImage,
    /// A second image of the same size: normal maps with green up in RGB, and in alpha what
    /// [`WaveLine::second_alpha`](super::WaveLine::second_alpha) reads.
    pub details: Option<HostImage>,
    /// What a sprite's picture indexes.
    pub regions: &'a [Region],
}

impl Atlas<'_> {
    /// The colours and the details, for which the colours stand in if there are none.
    pub(super) fn bind(&self, gpu: &Gpu) -> Result<[Sampled; 2]> {
        let size = self.colours.size;
        let colours = images::picture(gpu, "atlas", &self.colours, Sampler::LinearClamp)?;
        let is_misplaced =
            |region: &Region| region.size().min_element() == 0 || region.cell.z > size.x || region.cell.w > size.y;
        if let Some(index) = self.regions.iter().position(is_misplaced) {
            return Err(Error::misuse(
                "atlas",
                format!("region {index} is empty or reaches outside its {size} texels"),
            ));
        }
        match &self.details {
            None => Ok([colours; 2]),
            Some(details) if details.size != size => {
                Err(Error::misuse("atlas", format!("its details have {} texels, but its colours {size}", details.size)))
            }
            Some(details) => Ok([colours, images::picture(gpu, "atlas details", details, Sampler::LinearClamp)?]),
        }
    }
}
