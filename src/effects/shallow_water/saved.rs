//! The water as bytes. `docs/shallow-water.md` gives the format.

use ash::vk;
use glam::{DVec2, IVec2, Vec4, Vec4Swizzles};

use super::{
    grid::{FURTHEST_HEIGHT, Grid, cells_of},
    state::{State, WORKING},
};
use crate::{
    Result,
    gpu::{Access, Batch, Buffer, Location, Recorder, Storage, Transition},
    sea::seal::Seal,
};

const SEAL: Seal = Seal { name: "save", kind: "a save of shallow water", magic: b"TWFLOW", version: 1 };
/// The doubles before the cells, and the floats of each cell.
const HEADER: usize = 10;
const FIELDS: usize = 5;
const COPYING: Access = Access::TRANSFER_READ.and(Access::TRANSFER_WRITE);

/// The water on its way to the CPU, from [`ShallowWater::save`](super::ShallowWater::save).
pub struct ShallowSave {
    grid: Grid,
    rain: f64,
    cells: Buffer<Vec4>,
    ground: Buffer<f32>,
    batch: Batch,
}

impl ShallowSave {
    pub(super) fn new(recorder: &mut Recorder<'_>, state: &State) -> Result<Self> {
        let (gpu, count) = (recorder.gpu(), state.grid.count());
        let cells = Buffer::new(gpu, "shallow water's save", count, Location::Readback)?;
        let ground = Buffer::new(gpu, "shallow water's saved ground", count, Location::Readback)?;
        let range = (count * size_of::<Vec4>()) as u64;
        let newest =
            vk::DescriptorBufferInfo { buffer: state.cells.handle(), offset: u64::from(state.newest()) * range, range };
        copying(recorder, |recorder| {
            recorder.copy_buffer(Storage::new(newest), &cells)?;
            recorder.copy_buffer(state.ground.storage(), &ground)
        })?;
        Ok(Self { grid: state.grid, rain: state.rain, cells, ground, batch: recorder.batch.clone() })
    }

    /// The bytes, if the frames in flight show that they have arrived, or the loading that recorded them has been dropped.
    pub fn poll(&self) -> Result<Option<Vec<u8>>> {
        // SAFETY: the copy's commands have finished.
        self.batch.has_finished(self.cells.gpu()).then(|| unsafe { self.read() }).transpose()
    }

    /// The same for a host that has waited.
    ///
    /// # Safety
    /// The GPU has finished the commands that this was recorded in.
    pub unsafe fn read(&self) -> Result<Vec<u8>> {
        // SAFETY: the caller's guarantee; the copies filled the buffers, and a barrier followed them.
        let (cells, ground) = unsafe { (self.cells.read()?, self.ground.read()?) };
        let Grid { size, cell, corner, wrap, level, range: [lowest, highest], step, .. } = self.grid;
        let header: [f64; HEADER] =
            [size.x.into(), size.y.into(), cell, step, corner.x, corner.y, level, lowest, highest, self.rain];
        let mut bytes = SEAL.start();
        bytes.extend(header.into_iter().flat_map(f64::to_le_bytes));
        for place in cells_of(self.grid.whole()).map(|cell| (cell + wrap).as_uvec2() % size) {
            let stored = (place.y * size.x + place.x) as usize;
            bytes.extend([ground[stored]].into_iter().chain(cells[stored].to_array()).flat_map(f32::to_le_bytes));
        }
        Ok(Seal::close(bytes))
    }
}

pub(super) fn restore(recorder: &mut Recorder<'_>, state: &mut State, bytes: &[u8]) -> Result<()> {
    let mut grid = state.grid;
    let body = SEAL.open(bytes)?.split_at_checked(HEADER * size_of::<f64>());
    let (header, rest) = body.ok_or_else(|| SEAL.refuse("it is cut short"))?;
    let header: [f64; HEADER] = std::array::from_fn(|index| f64::from_le_bytes(header.as_chunks().0[index]));
    let [columns, rows, cell, step, x, z, level, lowest, highest, rain] = header;
    if DVec2::new(columns, rows) != grid.size.as_dvec2() || (cell / grid.cell - 1.0).abs() > 1e-6 {
        let own = format!("{} by {} of {} m", grid.size.x, grid.size.y, grid.cell);
        return Err(SEAL.refuse(format!("it has {columns} by {rows} cells of {cell} m, but this water has {own}")));
    }
    let impossible = || SEAL.refuse("it holds a number that no water has");
    let is_in_reach = |height: f64| height.abs() <= FURTHEST_HEIGHT;
    let is_sound = header.iter().all(|number| number.abs() <= 1e10) && step > 0.0 && rain.abs() < 1.0;
    if !(is_sound
        && is_in_reach(lowest)
        && is_in_reach(highest)
        && rest.len() == grid.count() * FIELDS * size_of::<f32>())
    {
        return Err(impossible());
    }
    (grid.corner, grid.wrap, grid.level, grid.range) = (DVec2::new(x, z), IVec2::ZERO, level, [lowest, highest]);

    let (mut cells, mut ground) = (Vec::with_capacity(2 * grid.count()), Vec::with_capacity(grid.count()));
    for fields in rest.as_chunks::<4>().0.as_chunks::<FIELDS>().0 {
        let [bed, water @ ..] = fields.map(f32::from_le_bytes);
        let water = Vec4::from(water);
        let is_possible =
            (0.0..=3.0 * FURTHEST_HEIGHT).contains(&water.x.into()) && water.yzw().abs().cmple(glam::Vec3::ONE).all();
        if !(is_possible && is_in_reach(bed.into())) {
            return Err(impossible());
        }
        // Velocities are in cells a step, and this water may have another step.
        let velocity =
            (water.yz().as_dvec2() * (grid.step / step).min(1e6)).clamp(DVec2::NEG_ONE, DVec2::ONE).as_vec2();
        cells.push(Vec4::new(water.x, velocity.x, velocity.y, water.w));
        ground.push(bed);
        grid.include(bed);
    }
    let surfaces = cells.iter().zip(&ground).filter(|(water, _)| water.x > 0.0).map(|(water, bed)| bed + water.x);
    let counters = Buffer::staging(recorder.gpu(), &State::counters(surfaces.fold(f32::MIN, f32::max)))?;
    cells.extend_from_within(..);
    let (cells, ground) = (Buffer::staging(recorder.gpu(), &cells)?, Buffer::staging(recorder.gpu(), &ground)?);
    copying(recorder, |recorder| {
        recorder.copy_buffer(cells.storage(), &state.cells)?;
        recorder.copy_buffer(ground.storage(), &state.ground)?;
        recorder.copy_buffer(counters.storage(), &state.awake)
    })?;
    (state.grid, state.rain) = (grid, rain);
    state.wake_all();
    Ok(())
}

/// Puts barriers round copies to the state or from it.
fn copying(recorder: &mut Recorder<'_>, copy: impl FnOnce(&mut Recorder<'_>) -> Result<()>) -> Result<()> {
    recorder.barrier([Transition::memory(WORKING.and(COPYING), COPYING)]);
    let copied = copy(recorder);
    recorder.barrier([Transition::memory(COPYING, WORKING.and(Access::HOST_READ))]);
    copied
}
