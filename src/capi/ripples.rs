//! Ripples and wakes.

use std::mem::MaybeUninit;

use ash::vk;

use super::{
    TwGpu, TwImage, TwResult, TwSea, TwSettings, TwWaves,
    arguments::{array, given, put, refill, versioned},
    handle::{OnGpu, create},
    images::lend,
    settings::read,
    status::guard,
};
use crate::{
    effects::ripples::{Hull, Ripples, Sources, Splash},
    sea::{WakePoint, Wakes},
};

/// Simulated water that follows your point of interest, which any number of views can draw.
pub struct TwRipples {
    pub(super) ripples: OnGpu<Ripples>,
    sources: Sources,
}

/// Anything that floats or wades, as an elliptical footprint. Only its motion makes waves, so it may be listed,
/// dropped or moved at any time without a splash.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwWake {
    /// The x and z of its middle.
    pub position: [f64; 2],
    /// How fast that moves.
    pub velocity: [f32; 2],
    /// Where its bow points, in degrees: 0 is +X and 90 is +Z.
    pub heading: f32,
    /// How fast that grows.
    pub turning: f32,
    /// Its length and beam at the waterline.
    pub size: [f32; 2],
    /// How far it reaches under the surface, without any keel.
    pub draught: f32,
    /// How fast that grows, as it bobs.
    pub sinking: f32,
    /// How white a trail it leaves: 0 for a swimmer, and 1 for a propeller at full power.
    pub churn: f32,
}

impl TwWake {
    pub(super) fn hull(&self) -> Hull {
        let &Self { position, velocity, heading, turning, size, draught, sinking, churn } = self;
        let (position, velocity, size) = (position.into(), velocity.into(), size.into());
        Hull { position, velocity, heading, turning, size, draught, sinking, churn }
    }
}

/// Something that strikes the water. List it in one frame only.
#[repr(C)]
pub struct TwSplash {
    /// Its x and z.
    pub position: [f64; 2],
    /// The radius of the hollow that it makes, with its rim.
    pub radius: f32,
    /// The depth of the hollow.
    pub depth: f32,
    /// How white it leaves the water, from 0 to 1.
    pub foam: f32,
}

/// What stirs the water in one frame.
#[repr(C)]
pub struct TwRipplesFrame<'a> {
    /// sizeof(TwRipplesFrame).
    pub struct_size: usize,
    /// The sea that `waves` were recorded from.
    pub sea: Option<&'a TwSea>,
    /// Recorded earlier in this frame.
    pub waves: Option<&'a TwWaves>,
    /// A time before the last calms the water.
    pub time: f64,
    /// The x and z that the finest window is to lie round.
    pub centre: [f64; 2],
    /// As they are at `time`.
    pub wakes: *const TwWake,
    /// Up to 4096.
    pub wake_count: usize,
    /// Those since the last frame.
    pub splashes: *const TwSplash,
    /// Up to 4096.
    pub splash_count: usize,
    /// After a jump in time, up to 60: starts from calm water this many seconds earlier, so that the wakes have the
    /// trails that they would have left on a straight course. A ship's goes back further. That allocates.
    pub history: f32,
}

/// Makes calm water from "ripples" settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_ripples_create(
    gpu: Option<&TwGpu>,
    settings: Option<&TwSettings>,
    ripples: Option<&mut MaybeUninit<*mut TwRipples>>,
) -> TwResult {
    create(ripples, || {
        let ripples = OnGpu::new(gpu, |gpu| Ripples::new(gpu, &*read(settings)?))?;
        let (hulls, splashes) = (Vec::with_capacity(Sources::MOST), Vec::with_capacity(Sources::MOST));
        Ok(TwRipples { ripples, sources: Sources { hulls, splashes, ..Sources::default() } })
    })
}

/// Brings the ripples to the frame's time, after the waves and before any view of the water.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_ripples_record(
    ripples: Option<&mut TwRipples>,
    commands: vk::CommandBuffer,
    frame: *const TwRipplesFrame<'_>,
) -> TwResult {
    guard(|| {
        let TwRipples { ripples, sources } = given("ripples", ripples)?;
        let (ripples, mut recorder) = ripples.record(commands)?;
        let frame = versioned("frame", frame)?;
        let ocean = (&given("sea", frame.sea)?.0, &given("waves", frame.waves)?.0.effect);
        sources.centre = frame.centre.into();
        refill(&mut sources.hulls, array("wakes", frame.wakes, frame.wake_count)?, TwWake::hull);
        refill(&mut sources.splashes, array("splashes", frame.splashes, frame.splash_count)?, |splash| {
            let &TwSplash { position, radius, depth, foam } = splash;
            Splash { position: position.into(), radius, depth, foam }
        });
        if frame.history == 0.0 {
            return ripples.record(&mut recorder, ocean, frame.time, sources);
        }
        ripples.record_history(&mut recorder, ocean, frame.time, frame.history, |time, earlier| {
            earlier.clone_from(sources);
            if time != frame.time {
                earlier.splashes.clear();
            }
            for hull in &mut earlier.hulls {
                hull.position += hull.velocity.as_dvec2() * (time - frame.time);
            }
        })
    })
}

/// Gives the maps that ripples.glsl reads, with a linear, repeating sampler.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_ripples_maps(
    ripples: Option<&TwRipples>,
    maps: Option<&mut MaybeUninit<TwImage>>,
) -> TwResult {
    guard(|| put(maps, || Ok(lend(given("ripples", ripples)?.ripples.effect.maps(), Ripples::READY))))
}

/// The ripples and wakes that the GPU has sent back. It is plain data, which any number of threads can read while
/// frames are recorded.
pub struct TwWakes(pub(super) Wakes);

/// What ripples and wakes add to the surface at one point.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwWakePoint {
    /// Metres above the rest of the surface.
    pub height: f32,
    /// How that grows along x and z.
    pub slope: [f32; 2],
    /// How fast it grows, in m/s.
    pub rise: f32,
    /// From 0 to 1: white water, or the churned trail astern of a hull.
    pub foam: f32,
}

/// Makes calm water, for tw_ripples_copy_wakes to fill.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_wakes_create(wakes: Option<&mut MaybeUninit<*mut TwWakes>>) -> TwResult {
    create(wakes, || Ok(TwWakes(Wakes::default())))
}

/// Fills `wakes` with the newest that have arrived, for the time that was last recorded. It needs the setting
/// "read_back", never waits, and allocates only in its first call. A step arrives once the frames in
/// flight have passed, and until the first does the water is calm.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_ripples_copy_wakes(ripples: Option<&TwRipples>, wakes: Option<&mut TwWakes>) -> TwResult {
    guard(|| given("ripples", ripples)?.ripples.effect.copy_wakes(&mut given("wakes", wakes)?.0))
}

/// Gives what the wakes add at a world x and z. All is zero outside the windows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_wakes_at(
    wakes: Option<&TwWakes>,
    x: f64,
    z: f64,
    point: Option<&mut MaybeUninit<TwWakePoint>>,
) -> TwResult {
    guard(|| {
        put(point, || {
            let WakePoint { height, slope, rise, foam } = given("wakes", wakes)?.0.at([x, z].into());
            Ok(TwWakePoint { height, slope: slope.into(), rise, foam })
        })
    })
}
