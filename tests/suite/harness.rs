//! A validated device for a test.

use glam::Vec4;
use tidewater::{
    gpu::{Access, Image, Recorder},
    sample::device::{Host, HostOptions},
    scene,
};

/// Wine sets this variable for its programs.
pub fn under_wine() -> bool {
    cfg!(windows) && std::env::var_os("WINECONFIGDIR").is_some()
}

/// Wine's Vulkan loader takes no layers.
pub fn can_validate() -> bool {
    !under_wine()
}

/// The options of a host under validation.
pub fn validated() -> HostOptions {
    HostOptions { validate: can_validate(), ..Default::default() }
}

/// Runs `test` on a new device, and fails on any validation message or leak. No Vulkan is a failure.
pub fn with_host<T>(test: impl FnOnce(&mut Host) -> T) -> T {
    let mut host = Host::new(&validated()).unwrap();
    // The tests of stalls make a `Gpu` of their own, which compiles ahead.
    host.gpu().compile_on_demand();
    let result = test(&mut host);
    host.close().unwrap();
    result
}

/// Records and submits a frame, which may be refused.
pub fn try_frame<T>(host: &mut Host, body: impl FnOnce(&mut Recorder<'_>) -> tidewater::Result<T>) -> scene::Result<T> {
    // SAFETY: tests record valid commands, and validation checks that they do.
    unsafe { host.frame(|recorder| Ok(body(recorder)?)) }
}

/// Records and submits a frame.
pub fn frame<T>(host: &mut Host, body: impl FnOnce(&mut Recorder<'_>) -> tidewater::Result<T>) -> T {
    try_frame(host, body).unwrap()
}

/// The texels of a float image whose last use was `current`.
pub fn colours(host: &mut Host, image: &Image, current: Access) -> Vec<Vec4> {
    // SAFETY: as in `try_frame`.
    unsafe { host.read_colours(image, current) }.unwrap()
}
