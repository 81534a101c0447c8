//! Copies and clears. They are safe to call, so each refuses what Vulkan would not take.

use ash::vk::{self, ImageUsageFlags as Usage};
use bytemuck::Pod;
use glam::{UVec2, UVec3};

use super::{Access, Buffer, Gpu, Image, ImageDesc, Recorder, Storage, host_image::aspects, host_image::texel_bytes};
use crate::{Error, Result};

impl Recorder<'_> {
    /// Copies to the start of another buffer, in [`Access::TRANSFER_WRITE`], as much as fits.
    #[doc(hidden)]
    pub fn copy_buffer<T: Pod>(&mut self, source: Storage<T>, target: &Buffer<T>) -> Result<()> {
        const CALL: &str = "copy_buffer";
        self.require_same_device(target.gpu())?;
        let size = stated_bytes(CALL, &source)?.min(target.storage().0.range);
        if source.0.buffer == target.handle() {
            return Err(Error::misuse(CALL, "the source lies in the target"));
        }
        let region = vk::BufferCopy { src_offset: source.0.offset, dst_offset: 0, size };
        // SAFETY: the recorder's contract; the region lies in both buffers.
        self.command(|device, commands| unsafe {
            device.cmd_copy_buffer(commands, source.0.buffer, target.handle(), &[region]);
        });
        Ok(())
    }

    /// Fills mip 0 of an image in [`Access::TRANSFER_WRITE`] from tightly packed texels.
    #[doc(hidden)]
    pub fn copy_to_image<T>(&mut self, source: Storage<T>, image: &Image) -> Result<()> {
        const CALL: &str = "copy_to_image";
        if stated_bytes(CALL, &source)? < self.bytes_to_copy(CALL, image, 0, Usage::TRANSFER_DST)? {
            return Err(Error::misuse(CALL, "the buffer is smaller than the image"));
        }
        // Depth, and a queue for transfers alone, need 4 whatever the texel's size.
        let alignment = texel_bytes(image.desc().format).unwrap_or_default().max(4);
        if !source.0.offset.is_multiple_of(alignment as u64) {
            return Err(Error::misuse(CALL, format!("the source's offset is not a multiple of {alignment}")));
        }
        let region = whole_mip(image, 0).buffer_offset(source.0.offset);
        self.write_image(source, image, region);
        Ok(())
    }

    /// Fills a box of mip 0, from `corner` and the first layer, of an image in [`Access::TRANSFER_WRITE`].
    ///
    /// # Panics
    /// If the box leaves the image, or the source does not fill it.
    pub(crate) fn copy_to_region<T>(&mut self, source: Storage<T>, image: &Image, corner: UVec2, size: UVec3) {
        let ImageDesc { size: whole, format, .. } = *image.desc();
        assert!((corner + size.truncate()).cmple(whole).all() && size.z <= image.desc().layers());
        assert!(
            texel_bytes(format).is_some_and(|bytes| source.0.range == bytes as u64 * u64::from(size.element_product()))
        );
        let region = vk::BufferImageCopy::default()
            .buffer_offset(source.0.offset)
            .image_subresource(image.mip_layers(0).layer_count(size.z))
            .image_offset(vk::Offset3D { x: corner.x as i32, y: corner.y as i32, z: 0 })
            .image_extent(vk::Extent3D { width: size.x, height: size.y, depth: 1 });
        self.write_image(source, image, region);
    }

    fn write_image<T>(&mut self, source: Storage<T>, image: &Image, region: vk::BufferImageCopy) {
        // SAFETY: the recorder's contract; the caller has checked that the source holds every texel of the region.
        self.command(|device, commands| unsafe {
            let layout = Access::TRANSFER_WRITE.layout;
            device.cmd_copy_buffer_to_image(commands, source.0.buffer, image.handle(), layout, &[region]);
        });
    }

    /// Zeroes a colour image in [`Access::TRANSFER_WRITE`].
    #[doc(hidden)]
    pub fn clear(&mut self, image: &Image) -> Result<()> {
        const CALL: &str = "clear";
        self.require_use(CALL, image, Usage::TRANSFER_DST)?;
        let format = image.desc().format;
        let is_compressed = (vk::Format::BC1_RGB_UNORM_BLOCK..=vk::Format::ASTC_12X12_SFLOAT_BLOCK).contains(&format);
        if aspects(format) != vk::ImageAspectFlags::COLOR || is_compressed {
            return Err(Error::misuse(CALL, format!("{format:?} is not plain colour")));
        }
        let (range, layout) = (image.as_host(Access::NONE, Access::NONE).range, Access::TRANSFER_WRITE.layout);
        // SAFETY: the recorder's contract.
        self.command(|device, commands| unsafe {
            device.cmd_clear_color_image(commands, image.handle(), layout, &Default::default(), &[range]);
        });
        Ok(())
    }

    /// Copies one level of an image in [`Access::TRANSFER_READ`] to a buffer, tightly packed.
    #[doc(hidden)]
    pub fn copy_from_image<T: Pod>(&mut self, image: &Image, mip: u32, target: &Buffer<T>) -> Result<()> {
        const CALL: &str = "copy_from_image";
        self.require_same_device(target.gpu())?;
        if ((target.count() * size_of::<T>()) as u64) < self.bytes_to_copy(CALL, image, mip, Usage::TRANSFER_SRC)? {
            return Err(Error::misuse(CALL, "the buffer is smaller than the image"));
        }
        let (region, layout) = (whole_mip(image, mip), Access::TRANSFER_READ.layout);
        // SAFETY: the recorder's contract; the buffer is large enough.
        self.command(|device, commands| unsafe {
            device.cmd_copy_image_to_buffer(commands, image.handle(), layout, target.handle(), &[region]);
        });
        Ok(())
    }

    pub(super) fn blit_next_mip(&mut self, image: &Image, mip: u32) {
        let corners = |mip| {
            let size = image.desc().mip_size(mip).as_ivec2();
            [vk::Offset3D::default(), vk::Offset3D { x: size.x, y: size.y, z: 1 }]
        };
        let region = vk::ImageBlit {
            src_subresource: image.mip_layers(mip),
            src_offsets: corners(mip),
            dst_subresource: image.mip_layers(mip + 1),
            dst_offsets: corners(mip + 1),
        };
        let (handle, from, to) = (image.handle(), Access::TRANSFER_READ.layout, Access::TRANSFER_WRITE.layout);
        // SAFETY: `Image::with_data` checked the format and put both levels in these layouts.
        self.command(|device, commands| unsafe {
            device.cmd_blit_image(commands, handle, from, handle, to, &[region], vk::Filter::LINEAR);
        });
    }

    /// Two [`Gpu`]s may borrow one device, and copy between them.
    fn require_same_device(&self, owner: &Gpu) -> Result<()> {
        if owner.device().handle() == self.gpu().device().handle() {
            return Ok(());
        }
        Err(Error::misuse("recorder", "it belongs to another device than what it is given"))
    }

    fn require_use(&self, call: &'static str, image: &Image, usage: Usage) -> Result<()> {
        self.require_same_device(image.gpu())?;
        if image.desc().usage.contains(usage) {
            return Ok(());
        }
        Err(Error::misuse(call, format!("{} was not made for {usage:?} use", image.desc().name)))
    }

    /// The size of a level that can be copied.
    fn bytes_to_copy(&self, call: &'static str, image: &Image, mip: u32, usage: Usage) -> Result<u64> {
        self.require_use(call, image, usage)?;
        let desc = image.desc();
        if desc.samples != vk::SampleCountFlags::TYPE_1 {
            return Err(Error::misuse(call, format!("{} is multisampled", desc.name)));
        }
        if mip >= desc.mips {
            return Err(Error::misuse(call, format!("{} has no mip {mip}", desc.name)));
        }
        Ok(image.mip_bytes(mip)? as u64)
    }
}

fn stated_bytes<T>(call: &'static str, source: &Storage<T>) -> Result<u64> {
    match source.0.range {
        0 | vk::WHOLE_SIZE => Err(Error::misuse(call, "the source's range must be a number of bytes above 0")),
        bytes => Ok(bytes),
    }
}

fn whole_mip(image: &Image, mip: u32) -> vk::BufferImageCopy {
    vk::BufferImageCopy::default().image_subresource(image.mip_layers(mip)).image_extent(image.desc().extent(mip))
}
