//! Counts what passes record, so that their times can be held against what the device can do.

use ash::vk::{self, Handle};

/// What one pass recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Compute dispatches.
    pub dispatches: u32,
    /// Those that are the first after a barrier, and so wait for earlier work.
    pub dependent_dispatches: u32,
    /// Graphics pipelines bound, each for one draw or more.
    pub draws: u32,
    /// Calls of `vkCmdPipelineBarrier2`.
    pub barriers: u32,
    /// The images and buffer ranges in its descriptors, each counted once and whole.
    pub bytes: u64,
}

/// The memory behind a descriptor.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footprint {
    /// The kind of handle, the handle and an offset into it.
    place: (vk::ObjectType, u64, u64),
    bytes: u64,
}

impl Footprint {
    pub(super) fn of_image(image: vk::Image, bytes: u64) -> Self {
        Self { place: (vk::Image::TYPE, image.as_raw(), 0), bytes }
    }

    pub(super) fn of_buffer(range: vk::DescriptorBufferInfo) -> Self {
        let bytes = if range.range == vk::WHOLE_SIZE { 0 } else { range.range };
        Self { place: (vk::Buffer::TYPE, range.buffer.as_raw(), range.offset), bytes }
    }
}

/// One frame's running count.
#[derive(Default)]
pub(super) struct Tally {
    so_far: Work,
    after_barrier: bool,
    bound: Vec<Footprint>,
}

/// Where a pass began in a [`Tally`].
#[derive(Default)]
pub(super) struct Mark(Work, usize);

impl Tally {
    pub(super) fn dispatch(&mut self) {
        self.so_far.dispatches += 1;
        self.so_far.dependent_dispatches += u32::from(std::mem::take(&mut self.after_barrier));
    }

    pub(super) fn draw(&mut self) {
        self.so_far.draws += 1;
    }

    pub(super) fn barriers(&mut self, count: u32) {
        self.so_far.barriers += count;
        self.after_barrier |= count > 0;
    }

    pub(super) fn bind(&mut self, footprint: Footprint) {
        self.bound.push(footprint);
    }

    pub(super) fn mark(&self) -> Mark {
        Mark(self.so_far, self.bound.len())
    }

    pub(super) fn since(&self, Mark(before, first_bound): Mark) -> Work {
        let bound = &self.bound[first_bound..];
        let is_new = |&index: &usize| bound[..index].iter().all(|earlier| earlier.place != bound[index].place);
        Work {
            dispatches: self.so_far.dispatches - before.dispatches,
            dependent_dispatches: self.so_far.dependent_dispatches - before.dependent_dispatches,
            draws: self.so_far.draws - before.draws,
            barriers: self.so_far.barriers - before.barriers,
            bytes: (0..bound.len()).filter(is_new).map(|index| bound[index].bytes).sum(),
        }
    }
}
