//! A streamed shore, a sea's tide and its snapshots, which need no GPU.

use std::{ffi::c_void, mem::MaybeUninit};

use glam::IVec2;

use super::{
    TwResult, TwSea, TwSettings,
    arguments::{array, given, put, put_bytes},
    handle::create,
    settings::read,
    status::guard,
};
use crate::sea::ShoreTile;

/// What the ground does to waves in one square of the world, in any weather and tide.
pub struct TwShoreTile(ShoreTile);

/// Gives the y of the ground at (x, z), with Y up, or minus infinity where there is none.
pub type TwGroundHeight = Option<unsafe extern "C" fn(user: *mut c_void, x: f64, z: f64) -> f64>;

/// Works out a tile for "surf" settings, on any thread. With size = 128 times their spacing, it reaches from (x, z)
/// times size to (x + 1, z + 1) times size. `ground` is called on this thread, for points up to 3.5 sizes beyond that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shore_tile_create(
    surf: Option<&TwSettings>,
    x: i32,
    z: i32,
    ground: TwGroundHeight,
    user: *mut c_void,
    tile: Option<&mut MaybeUninit<*mut TwShoreTile>>,
) -> TwResult {
    create(tile, || {
        let ground = given("ground", ground)?;
        ShoreTile::new(&*read(surf)?, IVec2::new(x, z), |point| ground(user, point.x, point.y)).map(TwShoreTile)
    })
}

/// Gives the sea an empty shore with "surf" settings, in place of any that it has, for tiles to fill.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sea_stream_shore(sea: Option<&mut TwSea>, surf: Option<&TwSettings>) -> TwResult {
    guard(|| given("sea", sea)?.0.stream_shore(&*read(surf)?))
}

/// Fades a tile in over 2 s from `time`, which is the present. With -INFINITY it has always been there. The sea shares
/// the tile's memory, so the handle may be destroyed at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sea_add_shore_tile(
    sea: Option<&mut TwSea>,
    tile: Option<&TwShoreTile>,
    time: f64,
) -> TwResult {
    guard(|| given("sea", sea)?.0.add_shore_tile(given("tile", tile)?.0.clone(), time))
}

/// Fades a tile out from `time`, if the sea has it. With -INFINITY it goes at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sea_drop_shore_tile(sea: Option<&mut TwSea>, x: i32, z: i32, time: f64) -> TwResult {
    guard(|| given("sea", sea)?.0.drop_shore_tile(IVec2::new(x, z), time))
}

/// Gives the height of the still surface at a time, as a change of tide has it then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sea_level(
    sea: Option<&TwSea>,
    time: f64,
    level: Option<&mut MaybeUninit<f64>>,
) -> TwResult {
    guard(|| put(level, || Ok(given("sea", sea)?.0.level(time))))
}

/// Writes the sea's state and any change that is under way, for a player who joins late or a saved game. `size` holds
/// the room at `data`, and gets the snapshot's size in bytes. With NULL data, that is all that happens.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sea_snapshot(
    sea: Option<&TwSea>,
    data: *mut c_void,
    size: Option<&mut MaybeUninit<usize>>,
) -> TwResult {
    guard(|| put_bytes("data", &given("sea", sea)?.0.snapshot(), data.cast(), given("size", size)?))
}

/// Takes on the weather of a snapshot. The sea keeps its own shore and resolution, and after an error is unchanged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sea_restore(sea: Option<&mut TwSea>, data: *const c_void, size: usize) -> TwResult {
    guard(|| given("sea", sea)?.0.restore(array("data", data.cast(), size)?))
}
