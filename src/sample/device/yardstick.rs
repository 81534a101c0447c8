//! A fixed piece of arithmetic. Its time changes when the device's clock does, or when the device is shared.

use glam::{UVec3, Vec4};

use super::host::Host;
use crate::{
    gpu::{Access, Buffer, ComputePipeline, Location, Recorder, Storage},
    program,
    scene::Result,
};

program! {
    const YARDSTICK = ["sample/yardstick.comp"];
    struct YardstickBindings {
        0 => sink: Storage<Vec4>,
    }
}

const THREADS: UVec3 = UVec3::new(1024, 1024, 1);
const THREADS_IN_SOFTWARE: UVec3 = UVec3::new(1024, 16, 1);

/// Times the same work on a host's device, as often as it is asked to.
pub struct Yardstick {
    pipeline: ComputePipeline<YardstickBindings>,
    sink: Buffer<Vec4>,
}

impl Yardstick {
    /// Compiles it.
    pub fn new(host: &Host) -> Result<Self> {
        let sink = Buffer::new(host.gpu(), "yardstick", 1, Location::Device)?;
        Ok(Self { pipeline: ComputePipeline::new(host.gpu(), &YARDSTICK, &[])?, sink })
    }

    /// The milliseconds of each try, from a host that is profiling, and that times every pass from here on. The tries
    /// are one submission, so any turn that another program gets on the device falls within one of them.
    pub fn time(&self, host: &mut Host, tries: usize) -> Result<Vec<f64>> {
        let threads = if host.device().is_software { THREADS_IN_SOFTWARE } else { THREADS };
        let one = |recorder: &mut Recorder<'_>| {
            recorder.barrier([self.sink.transition(Access::COMPUTE_WRITE, Access::COMPUTE_WRITE)]);
            self.pipeline.dispatch(recorder, &YardstickBindings { sink: self.sink.storage() }, threads)
        };
        host.time_only(|_, _| true);
        // The times are read when the frame's slot comes round again.
        for index in 0..=host.gpu().frames_in_flight() {
            let tries = if index == 0 { tries } else { 0 };
            // SAFETY: the commands are valid, and the shader writes no element but the first.
            unsafe { host.frame(|recorder| Ok((0..tries).try_for_each(|_| recorder.pass(c"scene/yardstick", one))?)) }?;
        }
        Ok(host.pass_times().into_iter().flat_map(|(_, passes)| passes).map(|pass| pass.milliseconds).collect())
    }
}
