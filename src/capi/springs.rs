//! The wave line on the CPU: its splashes and its height.

use std::mem::MaybeUninit;

use super::{
    TwFlatFrame, TwResult, TwSettings,
    arguments::{given, put, versioned},
    handle::create,
    settings::read,
    status::guard,
};
use crate::effects::flat::{Splash, WaveLine};

/// A row of sprung columns of water that adds splashes to a wave line, the same at any frame rate. It needs no GPU.
/// u and v run from 0 to 1 across and down the water's sprite.
pub struct TwSprings(pub(super) Splash);

/// Makes still water from "springs" settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_springs_create(
    settings: Option<&TwSettings>,
    time: f64,
    springs: Option<&mut MaybeUninit<*mut TwSprings>>,
) -> TwResult {
    create(springs, || Splash::new(*read(settings)?, time).map(TwSprings))
}

/// Runs on to a time. An earlier one than the last sets the clock back and leaves the water as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_springs_advance(springs: Option<&mut TwSprings>, time: f64) -> TwResult {
    guard(|| given("springs", springs)?.0.advance(time))
}

/// Stills the water, and sets its clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_springs_reset(springs: Option<&mut TwSprings>, time: f64) -> TwResult {
    guard(|| given("springs", springs)?.0.reset(time))
}

/// Advances to `time`, when something `width` across hits the water at `u` and drives it down by `speed` v a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_springs_strike(
    springs: Option<&mut TwSprings>,
    time: f64,
    u: f32,
    width: f32,
    speed: f32,
) -> TwResult {
    guard(|| given("springs", springs)?.0.strike(time, u, width, speed))
}

/// Gives the canvas y of the water's edge at a canvas x, as it is drawn, from the frame's time, wave_line, springs and
/// one sprite that is not rotated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_wave_line_height(
    frame: *const TwFlatFrame<'_>,
    x: f32,
    height: Option<&mut MaybeUninit<f32>>,
) -> TwResult {
    guard(|| {
        let frame = versioned("frame", frame)?;
        let splash = frame.springs.map(|springs| &springs.0);
        put(height, || Ok(read::<WaveLine>(frame.wave_line)?.height(&frame.water()?, x, frame.time, splash)))
    })
}
