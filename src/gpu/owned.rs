//! Vulkan objects that, once dropped, are destroyed when no frame in flight can still use them.

use std::ops::Deref;

use ash::vk;

use super::{Gpu, Memory, MemoryUse};

macro_rules! destroyable {
    ($($type:ident by $destroy:ident,)*) => {
        /// Something that waits to be destroyed.
        pub(super) enum Retired {
            $($type(vk::$type),)*
            Memory(Memory, MemoryUse),
        }

        impl Retired {
            /// Destroys a handle, or gives back memory for the allocator.
            ///
            /// # Safety
            /// The object was made on `device`, and the GPU has finished with it.
            pub(super) unsafe fn destroy(self, device: &ash::Device) -> Option<(Memory, MemoryUse)> {
                match self {
                    // SAFETY: the caller's guarantee; `self` is consumed, so this happens once.
                    $(Self::$type(handle) => unsafe { device.$destroy(handle, None) },)*
                    Self::Memory(memory, used) => return Some((memory, used)),
                }
                None
            }
        }

        $(impl Destroyable for vk::$type {
            fn retired(self) -> Retired {
                Retired::$type(self)
            }
        })*
    };
}

destroyable! {
    Buffer by destroy_buffer,
    DescriptorPool by destroy_descriptor_pool,
    DescriptorSetLayout by destroy_descriptor_set_layout,
    Image by destroy_image,
    ImageView by destroy_image_view,
    Pipeline by destroy_pipeline,
    PipelineLayout by destroy_pipeline_layout,
    QueryPool by destroy_query_pool,
    Sampler by destroy_sampler,
    ShaderModule by destroy_shader_module,
}

pub(super) trait Destroyable: vk::Handle + Copy {
    fn retired(self) -> Retired;
}

/// A handle that retires itself.
pub(super) struct Owned<T: Destroyable> {
    pub(super) gpu: Gpu,
    handle: T,
}

impl<T: Destroyable> Owned<T> {
    pub(super) fn new(gpu: &Gpu, name: &str, handle: T) -> Self {
        gpu.name_object(handle, name);
        Self { gpu: gpu.clone(), handle }
    }
}

impl<T: Destroyable> Deref for Owned<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.handle
    }
}

impl<T: Destroyable> Drop for Owned<T> {
    fn drop(&mut self) {
        self.gpu.retire(self.handle.retired());
    }
}

/// Memory that retires itself.
pub(super) struct OwnedMemory {
    pub(super) gpu: Gpu,
    pub(super) memory: Memory,
    pub(super) used: MemoryUse,
}

impl Drop for OwnedMemory {
    fn drop(&mut self) {
        self.gpu.retire(Retired::Memory(Memory { ..self.memory }, self.used));
    }
}
