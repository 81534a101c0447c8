use ash::vk::{self, FormatFeatureFlags2 as Can, ImageUsageFlags as Usage};
use bytemuck::Pod;
use glam::UVec2;

use super::{
    Access, Buffer, Footprint, Gpu, HostImage, ImageDesc, ImageKind, Location, MemoryRequest, Recorder, Sampled,
    Sampler, StorageImage, Transition,
    host_image::{aspects, texel_bytes},
    owned::{Owned, OwnedMemory},
};
use crate::{Error, Result};

/// An image with its memory and views. Its layout is the caller's to track.
pub struct Image {
    desc: ImageDesc,
    view: Owned<vk::ImageView>,
    array_view: Option<Owned<vk::ImageView>>,
    mip_views: Vec<Owned<vk::ImageView>>,
    image: Owned<vk::Image>,
    memory: OwnedMemory,
}

impl Image {
    /// An image in [`Access::NONE`].
    pub fn new(gpu: &Gpu, desc: ImageDesc) -> Result<Self> {
        let (device, info) = (gpu.device(), desc.create_info(gpu)?);
        let (view_type, mip_view_type) = match desc.kind {
            ImageKind::Flat => (vk::ImageViewType::TYPE_2D, vk::ImageViewType::TYPE_2D),
            ImageKind::Array(_) => (vk::ImageViewType::TYPE_2D_ARRAY, vk::ImageViewType::TYPE_2D_ARRAY),
            ImageKind::Volume(_) => (vk::ImageViewType::TYPE_3D, vk::ImageViewType::TYPE_3D),
            ImageKind::Cube => (vk::ImageViewType::CUBE, vk::ImageViewType::TYPE_2D_ARRAY),
        };
        // SAFETY: `create_info` held the description against Vulkan's rules and the device's limits.
        let image = unsafe { device.create_image(&info, None) }.map_err(Error::of("vkCreateImage"))?;
        let image = Owned::new(gpu, desc.name, image);
        // SAFETY: the image was just made.
        let requirements = unsafe { device.get_image_memory_requirements(*image) };
        let request = MemoryRequest { name: desc.name, requirements, location: Location::Device, linear: false };
        let memory = gpu.allocate(&request)?;
        // SAFETY: the allocator met the image's requirements.
        unsafe { device.bind_image_memory(*image, memory.memory.memory, memory.memory.offset) }
            .map_err(Error::of("vkBindImageMemory"))?;

        let make_view = |view_type, mips| Self::make_view(&image, &desc, view_type, mips);
        let view = make_view(view_type, 0..desc.mips)?;
        let storage_mips = if desc.usage.contains(Usage::STORAGE) { desc.mips } else { 0 };
        let mip_views = (0..storage_mips).map(|mip| make_view(mip_view_type, mip..mip + 1)).collect::<Result<_>>()?;
        Ok(Self { desc, view, array_view: None, mip_views, image, memory })
    }

    fn make_view(
        image: &Owned<vk::Image>,
        desc: &ImageDesc,
        view_type: vk::ImageViewType,
        mips: std::ops::Range<u32>,
    ) -> Result<Owned<vk::ImageView>> {
        let mut range = subresources(desc, mips);
        // A sampled view has one aspect.
        range.aspect_mask &= !vk::ImageAspectFlags::STENCIL;
        let info = vk::ImageViewCreateInfo::default().image(**image).view_type(view_type).format(desc.format);
        // SAFETY: the range lies inside the image, which has memory.
        let view = unsafe { image.gpu.device().create_image_view(&info.subresource_range(range), None) };
        Ok(Owned::new(&image.gpu, desc.name, view.map_err(Error::of("vkCreateImageView"))?))
    }

    /// Lets a flat image be [`Self::sampled_as_array`].
    pub(crate) fn with_array_view(mut self) -> Result<Self> {
        let view = Self::make_view(&self.image, &self.desc, vk::ImageViewType::TYPE_2D_ARRAY, 0..self.desc.mips)?;
        self.array_view = Some(view);
        Ok(self)
    }

    /// For a `sampler2DArray`, if it is an array or has been given such a view.
    pub(crate) fn sampled_as_array(&self, sampler: Sampler) -> Sampled {
        Sampled { view: **self.array_view.as_ref().unwrap_or(&self.view), ..self.sampled(sampler) }
    }

    /// The image in `slot`, made anew, in [`Access::NONE`], if there is none of this size.
    #[doc(hidden)]
    pub fn sized<'a>(slot: &'a mut Option<Self>, gpu: &Gpu, desc: ImageDesc) -> Result<&'a Self> {
        let fitting = slot.take().filter(|image| image.size() == desc.size);
        Ok(slot.insert(fitting.map_or_else(|| Self::new(gpu, desc), Ok)?))
    }

    /// The image in `slot`, made anew, in [`Access::NONE`], unless it is at least this wide and tall. It never shrinks.
    pub(crate) fn grown<'a>(slot: &'a mut Option<Self>, gpu: &Gpu, desc: ImageDesc) -> Result<&'a Self> {
        let size = slot.as_ref().map_or(desc.size, |image| image.size().max(desc.size));
        Self::sized(slot, gpu, ImageDesc { size, ..desc })
    }

    /// An image, with the commands that fill mip 0 of every layer from `texels`, blit the smaller
    /// mips from it, and make it ready for `then`. More than one mip needs a graphics queue.
    pub fn with_data<T: Pod>(recorder: &mut Recorder<'_>, desc: ImageDesc, texels: &[T], then: Access) -> Result<Self> {
        let gpu = recorder.gpu();
        let image =
            Self::new(gpu, ImageDesc { usage: desc.usage | Usage::TRANSFER_SRC | Usage::TRANSFER_DST, ..desc })?;
        if size_of_val(texels) != image.mip_bytes(0)? {
            return Err(Error::misuse(desc.name, "the texels do not fill the image exactly"));
        }
        if desc.samples != vk::SampleCountFlags::TYPE_1
            || desc.mips > 1 && aspects(desc.format) != vk::ImageAspectFlags::COLOR
        {
            return Err(Error::misuse(desc.name, "neither samples nor the mips of a depth image can be uploaded"));
        }
        if desc.mips > 1 && !Self::can_make_mips(gpu, desc.format) {
            return Err(Error::Unsupported(format!("filtered blits of {:?}, for {}", desc.format, desc.name)));
        }
        let staging = Buffer::staging(gpu, texels)?;
        recorder.barrier([image.transition(Access::NONE, Access::TRANSFER_WRITE)]);
        recorder.copy_to_image(staging.storage(), &image)?;
        for mip in 0..desc.mips {
            recorder.barrier([image.mip_transition(mip, Access::TRANSFER_WRITE, Access::TRANSFER_READ)]);
            if mip + 1 < desc.mips {
                recorder.blit_next_mip(&image, mip);
            }
        }
        recorder.barrier([image.transition(Access::TRANSFER_READ, then)]);
        Ok(image)
    }

    /// Whether [`Self::with_data`] can fill the smaller mips of a format.
    #[doc(hidden)]
    pub fn can_make_mips(gpu: &Gpu, format: vk::Format) -> bool {
        gpu.format_features(format).contains(Can::BLIT_SRC | Can::BLIT_DST | Can::SAMPLED_IMAGE_FILTER_LINEAR)
    }

    /// The device that it is on.
    pub fn gpu(&self) -> &Gpu {
        &self.image.gpu
    }

    /// What it was made from.
    pub fn desc(&self) -> &ImageDesc {
        &self.desc
    }

    /// Texels in mip 0.
    pub fn size(&self) -> UVec2 {
        self.desc.size
    }

    /// Bytes in one level of all layers, tightly packed.
    pub fn mip_bytes(&self, mip: u32) -> Result<usize> {
        let ImageDesc { name, format, .. } = self.desc;
        let texel = texel_bytes(format)
            .ok_or_else(|| Error::misuse(name, format!("{format:?} cannot be copied as plain texels")))?;
        let vk::Extent3D { width, height, depth } = self.desc.extent(mip);
        Ok([width, height, depth, self.desc.layers()].iter().fold(texel, |bytes, &count| bytes * count as usize))
    }

    /// The Vulkan handle.
    pub fn handle(&self) -> vk::Image {
        *self.image
    }

    /// A view of every level and layer.
    pub fn view(&self) -> vk::ImageView {
        *self.view
    }

    /// For a shader that samples it, in `SHADER_READ_ONLY_OPTIMAL`.
    pub fn sampled(&self, sampler: Sampler) -> Sampled {
        Sampled { footprint: self.footprint(), ..Sampled::new(self.view(), sampler) }
    }

    /// One level for a shader that writes it, in `GENERAL`.
    ///
    /// # Panics
    /// If the image has no such level or no storage use.
    #[doc(hidden)]
    pub fn storage(&self, mip: u32) -> StorageImage {
        StorageImage(*self.mip_views[mip as usize], self.footprint())
    }

    fn footprint(&self) -> Footprint {
        Footprint::of_image(self.handle(), self.memory.used.bytes)
    }

    /// The whole image's part in a barrier.
    pub fn transition(&self, from: Access, to: Access) -> Transition {
        Transition::image(self.handle(), subresources(&self.desc, 0..self.desc.mips), from, to)
    }

    /// One level's part in a barrier.
    #[doc(hidden)]
    pub fn mip_transition(&self, mip: u32, from: Access, to: Access) -> Transition {
        Transition::image(self.handle(), subresources(&self.desc, mip..mip + 1), from, to)
    }

    /// Describes the image as a host would hand it to an effect.
    pub fn as_host(&self, entry: Access, exit: Access) -> HostImage {
        let ImageDesc { format, size, usage, samples, .. } = self.desc;
        let range = subresources(&self.desc, 0..self.desc.mips);
        HostImage { range, samples, ..HostImage::new(self.handle(), self.view(), format, size, usage, entry, exit) }
    }

    pub(super) fn mip_layers(&self, mip: u32) -> vk::ImageSubresourceLayers {
        vk::ImageSubresourceLayers {
            aspect_mask: aspects(self.desc.format) & !vk::ImageAspectFlags::STENCIL,
            mip_level: mip,
            base_array_layer: 0,
            layer_count: self.desc.layers(),
        }
    }
}

fn subresources(desc: &ImageDesc, mips: std::ops::Range<u32>) -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange {
        aspect_mask: aspects(desc.format),
        base_mip_level: mips.start,
        level_count: mips.end - mips.start,
        base_array_layer: 0,
        layer_count: desc.layers(),
    }
}
