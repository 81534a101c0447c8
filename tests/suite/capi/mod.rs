//! The C interface, called as C would call it.
//!
//! # Safety
//! Every unsafe block here keeps the contract at the top of `include/tidewater.h`, and validation checks its Vulkan.
#![allow(clippy::undocumented_unsafe_blocks, clippy::needless_update)]

/// `TW_INIT`.
macro_rules! init {
    ($type:ident { $($field:ident $(: $value:expr)?),* $(,)? }) => {
        $type { struct_size: size_of::<$type>(), $($field $(: $value)?,)* ..std::mem::zeroed() }
    };
}

mod cpu;
mod device;
mod flat;
mod ground;
mod loading;
mod no_stalls;
mod paths;
mod settings;
mod settings_toml;
mod shallow_water;
mod water;
mod zones;

use std::{ffi::CStr, mem::MaybeUninit};

use ash::vk;
use glam::{UVec2, Vec4};
use tidewater::{
    capi::*,
    effects::view::{Up, View},
    gpu::{Access, Attachment, Image, ImageDesc, Recorder, Transition},
    sample::device::Host,
};

use crate::harness::{colours, frame, with_host};

const READ: Access = Access::COMPUTE_READ;
const SIZE: UVec2 = UVec2::new(32, 18);

fn last_error() -> String {
    unsafe { CStr::from_ptr(tw_last_error()) }.to_string_lossy().into()
}

#[track_caller]
fn ok(result: TwResult) {
    assert_eq!(result, TwResult::TwOk, "{}", last_error());
}

#[track_caller]
fn refused(result: TwResult, code: TwResult, start: &str) {
    assert_eq!(result, code, "{}", last_error());
    assert!(last_error().starts_with(start), "{}", last_error());
}

#[track_caller]
fn misused(result: TwResult, start: &str) {
    refused(result, TwResult::TwErrorMisuse, start);
}

/// What a call puts in its output.
#[track_caller]
fn got<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> TwResult) -> T {
    let mut value = MaybeUninit::uninit();
    ok(call(Some(&mut value)));
    unsafe { value.assume_init() }
}

fn unused<'a, T>() -> Option<&'a mut MaybeUninit<T>> {
    Some(Box::leak(Box::new_uninit()))
}

struct Handle<T>(*mut T);

#[track_caller]
fn made<T>(call: impl FnOnce(Option<&mut MaybeUninit<*mut T>>) -> TwResult) -> Handle<T> {
    Handle(got(call))
}

impl<T> Handle<T> {
    fn read<'a>(&self) -> Option<&'a T> {
        unsafe { self.0.as_ref() }
    }

    fn write<'a>(&self) -> Option<&'a mut T> {
        unsafe { self.0.as_mut() }
    }

    fn destroy(mut self) -> TwResult {
        unsafe { tw_destroy(std::mem::take(&mut self.0).cast()) }
    }
}

impl<T> Drop for Handle<T> {
    fn drop(&mut self) {
        let _ = unsafe { tw_destroy(self.0.cast()) };
    }
}

fn settings(kind: &CStr, values: &[(&CStr, f64)]) -> Handle<TwSettings> {
    let settings = made(|out| unsafe { tw_settings_create(kind.as_ptr(), out) });
    for (key, value) in values {
        ok(unsafe { tw_set(settings.write(), key.as_ptr(), *value) });
    }
    settings
}

/// The twin of the water tests' `wind`.
fn wind(speed: f64) -> Handle<TwSettings> {
    let state = settings(c"sea", &[(c"wind_speed", speed)]);
    ok(unsafe { tw_set_choice(state.write(), c"resolution".as_ptr(), c"128".as_ptr()) });
    state
}

fn sea(wind_speed: f64) -> Handle<TwSea> {
    made(|out| unsafe { tw_sea_create(wind(wind_speed).read(), out) })
}

fn view(view: &View) -> TwView {
    TwView {
        view_from_world: view.view_from_world.to_cols_array(),
        clip_from_view: view.clip_from_view.to_cols_array(),
        viewport: view.viewport,
        origin: view.origin.into(),
        z_up: view.up == Up::Z,
    }
}

fn lend(image: &Image) -> TwImage {
    image.as_host(READ, READ).into()
}

fn gpu_desc(host: &Host) -> TwGpuDesc {
    let device = host.device();
    unsafe {
        init!(TwGpuDesc {
            get_instance_proc_addr: Some(device.instance.entry.static_fn().get_instance_proc_addr),
            instance: device.instance.raw.handle(),
            physical_device: device.physical,
            device: device.raw.handle(),
            frames_in_flight: host.gpu().frames_in_flight(),
            synchronization2: true,
            dynamic_rendering: true,
            debug_utils: true,
        })
    }
}

/// A host, and the C interface's own view of its device.
struct Engine<'a> {
    host: &'a mut Host,
    gpu: Handle<TwGpu>,
}

fn with_engine(test: impl FnOnce(&mut Engine<'_>)) {
    with_engine_that_compiles(true, test);
}

fn with_engine_that_compiles(compile_on_demand: bool, test: impl FnOnce(&mut Engine<'_>)) {
    with_host(|host| {
        let desc = TwGpuDesc { compile_on_demand, ..gpu_desc(host) };
        let mut engine = Engine { gpu: made(|out| unsafe { tw_gpu_create(&desc, out) }), host };
        test(&mut engine);
        engine.host.finish().unwrap();
        ok(engine.gpu.destroy());
    });
}

impl Engine<'_> {
    fn frame<T>(&mut self, body: impl FnOnce(Option<&TwGpu>, vk::CommandBuffer, &mut Recorder<'_>) -> T) -> T {
        frame(self.host, |recorder| {
            ok(unsafe { tw_gpu_begin_frame(self.gpu.read(), recorder.frame()) });
            Ok(body(self.gpu.read(), recorder.commands(), recorder))
        })
    }

    /// The pixels that `body` leaves in a new RGBA16F image.
    fn picture(&mut self, body: impl FnOnce(vk::CommandBuffer, TwImage, &mut Recorder<'_>)) -> Vec<Vec4> {
        let desc = ImageDesc::computed("picture", SIZE);
        let desc = ImageDesc { usage: desc.usage | vk::ImageUsageFlags::COLOR_ATTACHMENT, ..desc };
        let target = self.frame(|_, commands, recorder| {
            let black = vec![0u64; SIZE.element_product() as usize];
            let target = Image::with_data(recorder, desc, &black, READ).unwrap();
            body(commands, lend(&target), recorder);
            target
        });
        colours(self.host, &target, READ)
    }

    /// The same for draws, in the pass that [`pass`] describes.
    fn drawn(&mut self, draws: impl FnOnce(vk::CommandBuffer)) -> Vec<Vec4> {
        self.picture(|commands, target, recorder| render(recorder, target, |_| draws(commands)))
    }
}

fn render(recorder: &mut Recorder<'_>, target: TwImage, draws: impl FnOnce(&mut Recorder<'_>)) {
    let change = |from, to| [Transition::image(target.image, target.range, from, to)];
    recorder.barrier(change(READ, Access::COLOUR_ATTACHMENT));
    let colour = Attachment { view: target.view, clear: Some([0.0; 4]) };
    let inside = |recorder: &mut Recorder<'_>| {
        draws(recorder);
        Ok(())
    };
    recorder.render(SIZE, Some(colour), None, inside).unwrap();
    recorder.barrier(change(Access::COLOUR_ATTACHMENT, READ));
}

fn pass() -> TwPass {
    unsafe { init!(TwPass { colour: vk::Format::R16G16B16A16_SFLOAT }) }
}
