//! Water that flows.

use std::mem::MaybeUninit;

use ash::vk;
use glam::DVec2;

use super::{
    TwDepthBake, TwDepthMap, TwFlow, TwGpu, TwImage, TwResult, TwSea, TwSettings, TwWake, TwWaves,
    arguments::{array, given, output, put, put_bytes, refill, versioned},
    handle::{OnGpu, create},
    images::lend,
    settings::read,
    status::guard,
};
use crate::{
    Error, Result,
    effects::shallow_water::{ShallowGround, ShallowSave, ShallowWater, Sources, Spring},
    sea::{Flow, ShallowPoint, Shallows},
};

/// A domain of water that flows over your ground, which any number of views can draw.
pub struct TwShallowWater {
    pub(super) water: OnGpu<ShallowWater>,
    sources: Sources,
}

/// Where the ground's heights come from. Give one of the two.
#[repr(C)]
pub struct TwShallowGround<'a> {
    /// A map on the CPU. It is copied, which allocates.
    pub map: Option<&'a TwDepthMap>,
    /// One on the GPU, which may have been baked earlier in the same frame.
    pub bake: Option<&'a TwDepthBake>,
}

unsafe fn with_ground<T>(
    ground: Option<&TwShallowGround<'_>>,
    then: impl FnOnce(ShallowGround<'_>) -> Result<T>,
) -> Result<T> {
    match *given("ground", ground)? {
        TwShallowGround { map: Some(map), bake: None } => then((&map.copied()?).into()),
        TwShallowGround { map: None, bake: Some(bake) } => then((&bake.bake.effect).into()),
        _ => Err(Error::misuse("ground", "give either a map or a bake")),
    }
}

/// A rectangle of the world.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwShallowBounds {
    /// Its least x and z.
    pub min: [f64; 2],
    /// Its greatest.
    pub max: [f64; 2],
}

fn corners(bounds: Option<&TwShallowBounds>) -> Result<[DVec2; 2]> {
    given("bounds", bounds).map(|bounds| [bounds.min.into(), bounds.max.into()])
}

/// A place where water wells up, or drains away.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwShallowSpring {
    /// Its x and z.
    pub position: [f64; 2],
    /// How far from there it reaches.
    pub radius: f32,
    /// In cubic metres a second. Below 0 it is a drain.
    pub discharge: f32,
}

/// What feeds and pushes the water in one frame.
#[repr(C)]
pub struct TwShallowFrame<'a> {
    /// sizeof(TwShallowFrame).
    pub struct_size: usize,
    /// Optional: the sea beyond the open edges.
    pub sea: Option<&'a TwSea>,
    /// With a sea: its waves, recorded earlier in this frame.
    pub waves: Option<&'a TwWaves>,
    /// The first record takes no step, and nor does one that goes back in time.
    pub time: f64,
    /// Springs and drains.
    pub springs: *const TwShallowSpring,
    /// Up to 256.
    pub spring_count: usize,
    /// As they are at `time`.
    pub hulls: *const TwWake,
    /// Up to 256.
    pub hull_count: usize,
    /// In mm an hour. Below 0, water soaks away.
    pub rain: f32,
    /// Optional, with no sea: the height of still water beyond the open edges.
    pub level_outside: Option<&'a f64>,
}

/// Where the cells are now.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwShallowGrid {
    /// Cells along x and z.
    pub size: [u32; 2],
    /// What they cover.
    pub bounds: TwShallowBounds,
    /// A cell's side.
    pub cell: f64,
    /// The height that the maps' heights are measured from.
    pub level: f64,
    /// No surface is lower than the first, or higher than the second.
    pub heights: [f64; 2],
    /// The fixed step, in seconds. A record takes up to 64.
    pub step: f64,
}

/// Makes dry ground from "shallow_water" settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shallow_water_create(
    gpu: Option<&TwGpu>,
    commands: vk::CommandBuffer,
    settings: Option<&TwSettings>,
    ground: Option<&TwShallowGround<'_>>,
    water: Option<&mut MaybeUninit<*mut TwShallowWater>>,
) -> TwResult {
    create(water, || {
        let water = OnGpu::recorded(gpu, commands, |recorder| {
            with_ground(ground, |ground| ShallowWater::new(recorder, &*read(settings)?, ground))
        })?;
        let (springs, hulls) = (Vec::with_capacity(Sources::MOST), Vec::with_capacity(Sources::MOST));
        Ok(TwShallowWater { water, sources: Sources { springs, hulls, ..Sources::default() } })
    })
}

/// Brings the water to the frame's time, after any waves and before any view of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shallow_water_record(
    water: Option<&mut TwShallowWater>,
    commands: vk::CommandBuffer,
    frame: *const TwShallowFrame<'_>,
) -> TwResult {
    guard(|| {
        let TwShallowWater { water, sources } = given("water", water)?;
        let (water, mut recorder) = water.record(commands)?;
        let frame = versioned("frame", frame)?;
        let sea = frame.sea.map(|sea| given("waves", frame.waves).map(|waves| (&sea.0, &waves.0.effect)));
        refill(&mut sources.springs, array("springs", frame.springs, frame.spring_count)?, |spring| {
            let &TwShallowSpring { position, radius, discharge } = spring;
            Spring { position: position.into(), radius, discharge }
        });
        refill(&mut sources.hulls, array("hulls", frame.hulls, frame.hull_count)?, TwWake::hull);
        (sources.rain, sources.level_outside) = (frame.rain, frame.level_outside.copied());
        water.record(&mut recorder, sea.transpose()?, frame.time, sources)
    })
}

/// Puts still water up to a height within `bounds`, in place of what is there. A level under the ground empties them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shallow_water_fill(
    water: Option<&mut TwShallowWater>,
    commands: vk::CommandBuffer,
    bounds: Option<&TwShallowBounds>,
    level: f64,
) -> TwResult {
    guard(|| {
        let (water, mut recorder) = given("water", water)?.water.record(commands)?;
        water.fill(&mut recorder, corners(bounds)?, level)
    })
}

/// Takes all the water away and dries the ground, which is kept. The next record is a first one again. It allocates
/// nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shallow_water_reset(
    water: Option<&mut TwShallowWater>,
    commands: vk::CommandBuffer,
) -> TwResult {
    guard(|| {
        let (water, mut recorder) = given("water", water)?.water.record(commands)?;
        water.reset(&mut recorder)
    })
}

/// Takes the ground within `bounds` anew. Each cell keeps its depth of water.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shallow_water_set_ground(
    water: Option<&mut TwShallowWater>,
    commands: vk::CommandBuffer,
    bounds: Option<&TwShallowBounds>,
    ground: Option<&TwShallowGround<'_>>,
) -> TwResult {
    guard(|| {
        let (water, mut recorder) = given("water", water)?.water.record(commands)?;
        with_ground(ground, |ground| water.set_ground(&mut recorder, corners(bounds)?, ground))
    })
}

/// Moves the domain by whole cells until its middle is nearest to an x and z. The cells that it gains take `ground`,
/// and the level of any water outside. Record before it is drawn again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shallow_water_recentre(
    water: Option<&mut TwShallowWater>,
    commands: vk::CommandBuffer,
    x: f64,
    z: f64,
    ground: Option<&TwShallowGround<'_>>,
) -> TwResult {
    guard(|| {
        let (water, mut recorder) = given("water", water)?.water.record(commands)?;
        with_ground(ground, |ground| water.recentre(&mut recorder, DVec2::new(x, z), ground))
    })
}

/// Gives the maps, once they have been recorded. docs/shallow-water.md says what their three layers hold.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shallow_water_maps(
    water: Option<&TwShallowWater>,
    maps: Option<&mut MaybeUninit<TwImage>>,
) -> TwResult {
    guard(|| put(maps, || Ok(lend(given("water", water)?.water.effect.maps(), ShallowWater::READY))))
}

/// Gives where the cells are now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shallow_water_grid(
    water: Option<&TwShallowWater>,
    grid: Option<&mut MaybeUninit<TwShallowGrid>>,
) -> TwResult {
    guard(|| {
        let water = &given("water", water)?.water.effect;
        let [min, max] = water.bounds().map(Into::into);
        let (size, bounds, heights) = (water.size().into(), TwShallowBounds { min, max }, water.heights());
        put(grid, || {
            Ok(TwShallowGrid { size, bounds, cell: water.cell(), level: water.level(), heights, step: water.step() })
        })
    })
}

/// The water and its ground on their way to the CPU.
pub struct TwShallowSave(ShallowSave);

/// Records a copy of the water and its ground. It allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shallow_water_save(
    water: Option<&mut TwShallowWater>,
    commands: vk::CommandBuffer,
    save: Option<&mut MaybeUninit<*mut TwShallowSave>>,
) -> TwResult {
    create(save, || {
        let (water, mut recorder) = given("water", water)?.water.record(commands)?;
        water.save(&mut recorder).map(TwShallowSave)
    })
}

/// Gives a save's bytes. `size` holds the room at `data`, and gets what they need; NULL `data` only asks that.
/// You promise that the GPU has finished the frame that it was recorded in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shallow_save_read(
    save: Option<&TwShallowSave>,
    data: *mut u8,
    size: Option<&mut MaybeUninit<usize>>,
) -> TwResult {
    guard(|| put_bytes("data", &given("save", save)?.0.read()?, data, given("size", size)?))
}

/// Takes on the water, the ground and the place of a save that had as many cells of the same size. It allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shallow_water_restore(
    water: Option<&mut TwShallowWater>,
    commands: vk::CommandBuffer,
    data: *const u8,
    size: usize,
) -> TwResult {
    guard(|| {
        let (water, mut recorder) = given("water", water)?.water.record(commands)?;
        water.restore(&mut recorder, array("data", data, size)?)
    })
}

/// The flowing water that the GPU has sent back. It is plain data, which any number of threads can read while frames
/// are recorded.
pub struct TwShallows(pub(super) Shallows);

/// Flowing water at one point, without the waves that ride on it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwShallowPoint {
    /// Of the surface.
    pub height: f64,
    /// From there to the ground. It is 0 on dry ground and outside the domain, where the rest means nothing.
    pub depth: f32,
    /// Of the surface, along x and z.
    pub slope: [f32; 2],
    /// Along x and z.
    pub velocity: [f32; 2],
    /// From 0 for clear water to 1 for white.
    pub foam: f32,
}

/// Sets whether each record also sends the water to the CPU. Turning it on allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shallow_water_read_back(water: Option<&mut TwShallowWater>, on: bool) -> TwResult {
    guard(|| given("water", water)?.water.effect.read_back(on))
}

/// Makes dry ground, for tw_shallow_water_copy_shallows to fill.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shallows_create(shallows: Option<&mut MaybeUninit<*mut TwShallows>>) -> TwResult {
    create(shallows, || Ok(TwShallows(Shallows::default())))
}

/// Fills `shallows` with the newest record whose frames in flight have passed. It never waits, and allocates only once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shallow_water_copy_shallows(
    water: Option<&TwShallowWater>,
    shallows: Option<&mut TwShallows>,
) -> TwResult {
    guard(|| given("water", water)?.water.effect.copy_shallows(&mut given("shallows", shallows)?.0))
}

/// Finds where the water of `shallows` goes over an edge. Views draw those falls until the next call or reset. It
/// allocates nothing. `count` is optional, and gets how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shallow_water_find_waterfalls(
    water: Option<&mut TwShallowWater>,
    shallows: Option<&TwShallows>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TwResult {
    guard(|| {
        let water = &mut given("water", water)?.water.effect;
        water.find_waterfalls(&given("shallows", shallows)?.0);
        if let Some(count) = count {
            count.write(water.waterfalls().len());
        }
        Ok(())
    })
}

/// Gives the water at a world x and z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shallows_at(
    shallows: Option<&TwShallows>,
    x: f64,
    z: f64,
    point: Option<&mut MaybeUninit<TwShallowPoint>>,
) -> TwResult {
    guard(|| {
        let water = given("shallows", shallows)?.0.at(DVec2::new(x, z));
        let ShallowPoint { height, depth, slope, velocity, foam } = water.unwrap_or_default();
        put(point, || Ok(TwShallowPoint { height, depth, slope: slope.into(), velocity: velocity.into(), foam }))
    })
}

/// Bakes the flow for a TwRiver: one TwFlow for the middle of each cell of tw_shallow_water_grid, in rows from least z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shallows_flows(
    shallows: Option<&TwShallows>,
    flows: *mut TwFlow,
    count: usize,
) -> TwResult {
    guard(|| {
        let baked = given("shallows", shallows)?.0.flows();
        if count != baked.len() {
            return Err(Error::misuse("flows", format!("there are {} cells, not {count}", baked.len())));
        }
        for (slot, flow) in output("flows", flows, count)?.iter_mut().zip(baked) {
            let Flow { height, velocity, foam } = flow.unwrap_or_default();
            *slot = TwFlow { height, velocity: velocity.into(), foam, is_wet: flow.is_some() };
        }
        Ok(())
    })
}
