//! The host's images, passes and cameras.

use ash::vk::{self, Handle};
use glam::Mat4;

use super::arguments::{up, versioned};
use crate::{
    Error, Result,
    effects::view::View,
    gpu::{Access, HostImage, Pass, PassKind},
};

/// One use of an image: either side of a barrier. All zeroes is no use, with undefined contents.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwAccess {
    /// The stages that use it.
    pub stage: vk::PipelineStageFlags2,
    /// How they use it.
    pub access: vk::AccessFlags2,
    /// Its layout meanwhile.
    pub layout: vk::ImageLayout,
}

/// An image, lent for one call. Leave an optional one zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwImage {
    /// The image.
    pub image: vk::Image,
    /// A view of `range`. Of a depth-stencil image, a view of the depth alone.
    pub view: vk::ImageView,
    /// The view's format.
    pub format: vk::Format,
    /// Texels across and down the view's first level.
    pub size: [u32; 2],
    /// The uses that the image was made with.
    pub usage: vk::ImageUsageFlags,
    /// Its last use before the call. The effect waits for that.
    pub entry: TwAccess,
    /// Its next use after the call. The effect leaves it ready for that.
    pub exit: TwAccess,
    /// Zero means one.
    pub samples: vk::SampleCountFlags,
    /// What the effect's barriers cover. Zero means the first level and layer.
    pub range: vk::ImageSubresourceRange,
}

impl TwImage {
    pub(super) fn host(&self) -> HostImage {
        let [entry, exit] = [self.entry, self.exit].map(|side| Access::new(side.stage, side.access, side.layout));
        let plain = HostImage::new(self.image, self.view, self.format, self.size.into(), self.usage, entry, exit);
        let range = if self.range.level_count == 0 { plain.range } else { self.range };
        HostImage { samples: at_least_one(self.samples), range, ..plain }
    }

    pub(super) fn optional(&self) -> Option<HostImage> {
        (!self.image.is_null() || !self.view.is_null()).then(|| self.host())
    }
}

impl From<HostImage> for TwImage {
    fn from(HostImage { image, view, format, size, samples, usage, range, entry, exit }: HostImage) -> Self {
        let [entry, exit] = [entry, exit].map(|Access { stage, access, layout }| TwAccess { stage, access, layout });
        Self { image, view, format, size: size.into(), usage, entry, exit, samples, range }
    }
}

/// One of the library's own images, which rests in `ready`.
pub(super) fn lend(image: &crate::gpu::Image, ready: Access) -> TwImage {
    image.as_host(ready, ready).into()
}

fn at_least_one(samples: vk::SampleCountFlags) -> vk::SampleCountFlags {
    if samples.is_empty() { vk::SampleCountFlags::TYPE_1 } else { samples }
}

/// The pass that a draw will be recorded in. It has at most one colour attachment.
#[repr(C)]
pub struct TwPass {
    /// sizeof(TwPass).
    pub struct_size: usize,
    /// Your render pass or a compatible one. Zero means dynamic rendering.
    pub render_pass: vk::RenderPass,
    /// Its subpass.
    pub subpass: u32,
    /// The colour attachment's format.
    pub colour: vk::Format,
    /// For dynamic rendering, the depth attachment's, if there is one.
    pub depth: vk::Format,
    /// The same for stencil.
    pub stencil: vk::Format,
    /// Zero means one.
    pub samples: vk::SampleCountFlags,
}

pub(super) unsafe fn read_pass(pass: *const TwPass) -> Result<Pass> {
    let TwPass { render_pass, subpass, colour, depth, stencil, samples, .. } = versioned("pass", pass)?;
    if samples.as_raw().count_ones() > 1 {
        return Err(Error::misuse("pass", "its samples are not a power of two"));
    }
    let classic = PassKind::RenderPass { render_pass, subpass };
    let kind = if render_pass.is_null() { PassKind::Dynamic { depth, stencil } } else { classic };
    Ok(Pass { kind, colour, samples: at_least_one(samples) })
}

/// The camera that drew your depth. Depth direction and handedness follow from the matrices: standard, reversed,
/// infinite, orthographic, off-centre, jittered and y-flipped all work.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwView {
    /// The view matrix, for positions measured from `origin`.
    pub view_from_world: [f32; 16],
    /// The projection to Vulkan's clip space, jitter included.
    pub clip_from_view: [f32; 16],
    /// It may have a negative height. Nothing outside it is touched.
    pub viewport: vk::Viewport,
    /// Where the matrices' origin lies in the world, if you move it to keep precision.
    pub origin: [f64; 3],
    /// Whether your world has Z up rather than Y.
    pub z_up: bool,
}

impl TwView {
    pub(super) fn view(&self) -> View {
        View {
            view_from_world: Mat4::from_cols_array(&self.view_from_world),
            clip_from_view: Mat4::from_cols_array(&self.clip_from_view),
            viewport: self.viewport,
            origin: self.origin.into(),
            up: up(self.z_up),
        }
    }
}
