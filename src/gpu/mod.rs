//! A borrowed Vulkan device: memory, images, pipelines, barriers, timestamps and deferred frees.
//!
//! A host needs [`Gpu`], [`Recorder`], [`HostImage`] and [`Access`]. The pipelines and bindings that the effects
//! are built from are left out of these pages, and may change in any release.

mod adapter;
mod barrier;
mod bindings;
mod buffer;
mod compute;
mod context;
mod features;
mod frame;
mod graphics;
mod host_image;
mod image;
mod image_desc;
#[doc(hidden)]
pub mod interface;
mod loading;
mod memory;
mod owned;
mod profiler;
mod program;
mod promoted;
mod readback;
mod recorder;
#[cfg(test)]
mod reflection;
#[cfg(any(test, feature = "shaderc"))]
mod reload;
mod retired;
mod sampler;
pub(crate) mod spirv;
mod transfer;
mod upload;
mod work;

pub use barrier::{Access, Barriers, Transition};
#[doc(hidden)]
pub use bindings::{Binding, Bindings, Descriptor, StorageImage, Uniform};
pub use bindings::{Sampled, Storage};
pub use buffer::Buffer;
#[doc(hidden)]
pub use compute::{ComputePipeline, Dispatch, Variants};
pub use context::{Gpu, GpuDesc};
pub use features::Features;
#[doc(hidden)]
pub use features::OfferedExtensions;
#[doc(hidden)]
pub use graphics::{Attachment, Blend, DepthTest, GraphicsDesc, GraphicsPipeline};
pub use graphics::{Pass, PassKind};
pub use host_image::HostImage;
pub use image::Image;
pub use image_desc::{ImageDesc, ImageKind};
pub use loading::Loading;
pub use memory::{Allocator, Location, Memory, MemoryRequest, MemoryUse, StockAllocator};
pub use profiler::{PassFilter, PassTime, Profiler};
pub(crate) use program::Layout;
#[doc(hidden)]
pub use program::{Program, TrustedShaders};
#[doc(hidden)]
pub use promoted::with_khr_commands;
pub(crate) use readback::ReadbackRing;
pub(crate) use recorder::Batch;
pub use recorder::Recorder;
#[cfg(test)]
pub(crate) use reflection::Declared;
pub use sampler::Sampler;
#[doc(hidden)]
pub use work::Footprint;
pub use work::Work;
