//! The shallow-water solver, measured from its maps and its saves.

mod edges;
mod laboratory;
mod sources;
mod speed;
mod state;

use glam::{DVec2, DVec4, UVec2, Vec2, Vec4, Vec4Swizzles};
use tidewater::{
    effects::shallow_water::{Edges, ShallowSettings, ShallowWater, Sources},
    sample::device::Host,
    sea::DepthMap,
};

use crate::harness::{colours, frame};

const G: f64 = 9.81;
const EVERYWHERE: [DVec2; 2] = [DVec2::MIN, DVec2::MAX];
/// Where a save's cells start, and the bytes of each.
const SAVED_CELLS: usize = 88;
const SAVED_CELL: usize = 20;

/// Without friction, between walls.
fn tank([x, z]: [f64; 2], size: [u32; 2], cell: f64, deepest: f32) -> ShallowSettings {
    let bounds = DVec4::new(x, z, x + f64::from(size[0]) * cell, z + f64::from(size[1]) * cell);
    let resolution = size[0].max(size[1]);
    ShallowSettings { bounds, resolution, friction: 0.0, deepest, edges: Edges::Walls, ..Default::default() }
}

/// With a texel for each cell.
fn ground_of(settings: &ShallowSettings, height: impl Fn(DVec2) -> f64) -> DepthMap {
    let (min, max) = (settings.bounds.xy(), settings.bounds.zw());
    let size = ((max - min) / (max - min).max_element() * f64::from(settings.resolution)).round().as_uvec2();
    DepthMap::from_heights(size, [min, max], 32.0, -32.0, height)
}

fn before_x(x: f64) -> [DVec2; 2] {
    [DVec2::MIN, DVec2::new(x, f64::MAX)]
}

#[track_caller]
fn assert_within(measured: f64, expected: f64, tolerance: f64) {
    println!("{measured} for {expected}");
    assert!((measured - expected).abs() <= tolerance, "{measured} is not within {tolerance} of {expected}");
}

struct Basin {
    water: ShallowWater,
    sources: Sources,
    time: f64,
}

/// A texel of the maps, with heights in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Cell {
    point: DVec2,
    height: f64,
    depth: f64,
    fall: f32,
    velocity: Vec2,
    foam: f32,
    wetness: f32,
    slope: Vec2,
    ground: f64,
}

impl Basin {
    fn new(host: &mut Host, settings: &ShallowSettings, height: impl Fn(DVec2) -> f64) -> Self {
        let water = frame(host, |recorder| ShallowWater::new(recorder, settings, &ground_of(settings, height)));
        Self { water, sources: Sources::default(), time: 0.0 }
    }

    fn filled(mut self, host: &mut Host, bounds: [DVec2; 2], level: f64) -> Self {
        frame(host, |recorder| self.water.fill(recorder, bounds, level));
        self
    }

    /// Gives each cell a surface and a velocity along x, by editing a save.
    fn shaped(mut self, host: &mut Host, surface: impl Fn(DVec2) -> f64, velocity: impl Fn(DVec2) -> f64) -> Self {
        let (mut bytes, water) = (self.save(host), &self.water);
        bytes.truncate(bytes.len() - 4);
        for (fields, point) in bytes[SAVED_CELLS..].chunks_mut(SAVED_CELL).zip(self.points()) {
            let ground = water.level() + f64::from(f32::from_le_bytes(fields.as_chunks().0[0]));
            let depth = (surface(point) - ground).max(0.0);
            let courant = velocity(point + 0.5 * water.cell() * DVec2::X) * water.step() / water.cell();
            let values = if depth > 0.0 { [depth, courant, 0.0, 0.0] } else { [0.0, 0.0, 0.0, -1.0] };
            fields[4..].copy_from_slice(values.map(|value| (value as f32).to_le_bytes()).as_flattened());
        }
        frame(host, |recorder| self.water.restore(recorder, &sealed(bytes)));
        self
    }

    fn points(&self) -> impl Iterator<Item = DVec2> {
        let size = self.water.size();
        let cells = (0..size.y).flat_map(move |z| (0..size.x).map(move |x| UVec2::new(x, z)));
        cells.map(|cell| self.water.corner() + (cell.as_dvec2() + 0.5) * self.water.cell())
    }

    /// In records that are as long as they can be.
    fn run(&mut self, host: &mut Host, seconds: f64) {
        let longest = (ShallowWater::MOST_STEPS - 1) as f64 * self.water.step();
        self.play(host, seconds, (seconds / longest).ceil() as u32);
    }

    fn play(&mut self, host: &mut Host, seconds: f64, records: u32) {
        let start = self.time;
        for record in 0..=records {
            self.time = start + seconds * f64::from(record) / f64::from(records.max(1));
            frame(host, |recorder| self.water.record(recorder, None, self.time, &self.sources));
        }
    }

    fn cells(&self, host: &mut Host) -> Vec<Cell> {
        let (texels, level) = (colours(host, self.water.maps(), ShallowWater::READY), self.water.level());
        let (count, [lowest, highest]) = (texels.len() / 3, self.water.heights());
        let cell = |(index, point)| {
            let [surface, flow, shape]: [Vec4; 3] = [0, 1, 2].map(|layer| texels[layer * count + index]);
            let height = level + f64::from(surface.x) + f64::from(surface.y);
            assert!(surface.is_finite() && flow.is_finite() && shape.is_finite(), "{surface} {flow} {shape}");
            assert!((lowest..=highest).contains(&height), "{height} is outside {lowest} to {highest}");
            let (depth, ground) = (surface.z.into(), level + f64::from(shape.z));
            let (velocity, slope) = (flow.xy(), shape.xy());
            Cell { point, height, depth, fall: surface.w, velocity, foam: flow.z, wetness: flow.w, slope, ground }
        };
        self.points().enumerate().map(cell).collect()
    }

    fn save(&self, host: &mut Host) -> Vec<u8> {
        let save = frame(host, |recorder| self.water.save(recorder));
        host.finish().unwrap();
        // SAFETY: the frame has finished.
        unsafe { save.read() }.unwrap()
    }

    /// With the films that the maps leave out.
    fn depths(&self, host: &mut Host) -> Vec<f32> {
        let depth = |fields: &[u8]| f32::from_le_bytes(fields.as_chunks().0[1]);
        self.save(host)[SAVED_CELLS..].chunks_exact(SAVED_CELL).map(depth).collect()
    }

    fn volume(&self, host: &mut Host) -> f64 {
        self.depths(host).into_iter().map(f64::from).sum::<f64>() * self.water.cell().powi(2)
    }
}

/// With their FNV-1a hash.
fn sealed(bytes: Vec<u8>) -> Vec<u8> {
    let hash = bytes.iter().fold(2_166_136_261_u32, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619));
    [bytes, hash.to_le_bytes().into()].concat()
}

fn greatest(cells: &[Cell], value: impl Fn(&Cell) -> f64) -> f64 {
    cells.iter().map(value).fold(f64::MIN, f64::max)
}

fn nearest(cells: &[Cell], x: f64, z: f64) -> Cell {
    let distance = |cell: &Cell| cell.point.distance(DVec2::new(x, z));
    *cells.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap()
}

/// Bumps and hollows, with islands at a level of 0.
fn uneven(point: DVec2) -> f64 {
    -0.5 + 0.7 * (0.31 * point.x).sin() * (0.23 * point.y).cos() + 0.4 * (0.9 * point.x + 1.3 * point.y).sin()
}

/// The mean distance from Ritter's depths, as a share of the dam's, `time` after a dam at x = 0 has gone.
fn error_from_ritter(cells: &[Cell], dam: f64, time: f64) -> f64 {
    let waves = (G * dam).sqrt();
    let exact = |x: f64| (2.0 * waves - x / time).clamp(0.0, 3.0 * waves).powi(2) / (9.0 * G);
    cells.iter().map(|cell| (cell.depth - exact(cell.point.x)).abs()).sum::<f64>() / (cells.len() as f64 * dam)
}
