use ash::vk;

/// The samplers that every [`Gpu`](super::Gpu) keeps. The linear ones also blend between mips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampler {
    /// Filtered; coordinates stop at the edge.
    LinearClamp,
    /// Filtered and tiling.
    LinearRepeat,
    /// Unfiltered, for depth, integer and 32-bit float images.
    NearestClamp,
}

impl Sampler {
    pub(super) const ALL: [Self; 3] = [Self::LinearClamp, Self::LinearRepeat, Self::NearestClamp];

    pub(super) fn create_info(self) -> vk::SamplerCreateInfo<'static> {
        let (filter, mips) = match self {
            Self::NearestClamp => (vk::Filter::NEAREST, vk::SamplerMipmapMode::NEAREST),
            _ => (vk::Filter::LINEAR, vk::SamplerMipmapMode::LINEAR),
        };
        let address = match self {
            Self::LinearRepeat => vk::SamplerAddressMode::REPEAT,
            _ => vk::SamplerAddressMode::CLAMP_TO_EDGE,
        };
        vk::SamplerCreateInfo::default()
            .mag_filter(filter)
            .min_filter(filter)
            .mipmap_mode(mips)
            .address_mode_u(address)
            .address_mode_v(address)
            .address_mode_w(address)
            .max_lod(vk::LOD_CLAMP_NONE)
    }
}
