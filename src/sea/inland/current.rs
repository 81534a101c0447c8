//! Works a [`FlowMap`] out from a [`Course`], on a strip of cells that follows the centre line.

use std::ops::Range;

use glam::{DVec2, FloatExt, IVec2, Vec2, Vec4};

use super::{Course, Flow, FlowMap, Station, flow_map::bilinear};
use crate::{Result, parameters, parameters::Parameters};

const GRAVITY: f32 = crate::sea::dispersion::GRAVITY as f32;
/// The water runs on under its banks, to this many times its width.
const OVERLAP: f64 = 1.5;
/// The depth from which the bed no longer holds the surface back, in metres.
const DEEP: f32 = 0.6;
/// A course that is steeper than the first is at a brink, and than the second on a cliff.
const BRINK: f64 = 0.25;
const CLIFF: f64 = 1.0;
/// As a share of the mean speed.
const SLOWEST_ON_A_BRINK: f32 = 0.8;
/// Cells of land on each side of a narrow reach, so that its row spans the wet cells of the rows beside it.
const SPARE_CELLS: i32 = 4;

parameters! {
    /// How water runs along a course.
    #[derive(Copy)]
    pub struct Current {
        /// How much water passes.
        discharge: f32 = 8.0, "m³/s", 0.0..=100_000.0;
        /// Manning's n: 0.015 for concrete, 0.03 for gravel, and 0.05 for boulders.
        roughness: f32 = 0.045, "", 0.01..=0.2;
        /// Scales the foam of rapids and rocks.
        white_water: f32 = 1.0, "", 0.0..=4.0;
        /// The distance between the map's samples. A rock needs about four across it.
        spacing: f64 = 0.25, "m", 0.02..=100.0;
    }
}

impl Current {
    /// The mean speed through a cross-section, by Manning's law for a wide channel. A level reach
    /// is driven as if it fell 1 in 5,000, and nothing is faster than 20 m/s.
    pub fn speed(&self, station: &Station) -> f32 {
        let per_metre = self.discharge / station.width as f32;
        (per_metre.powf(0.4) * (station.fall.max(2e-4) as f32).powf(0.3) / self.roughness.powf(0.6)).min(20.0)
    }

    /// The river that this current makes along a course. Given the height of the `ground` at any
    /// (x, z), it parts round rocks, heaps up before them, and leaves foam and standing waves behind.
    pub fn flow_map(&self, course: &Course, ground: Option<&dyn Fn(DVec2) -> f64>) -> Result<FlowMap> {
        self.validate()?;
        let rows = (course.length() / self.spacing).ceil() + 1.0;
        FlowMap::check_count(rows * 2.0 * f64::from(SPARE_CELLS))?;
        let stations: Vec<_> = (0..rows as u32).map(|row| course.station(f64::from(row) * self.spacing)).collect();
        let reach = |station: &Station| 0.5 * OVERLAP * station.width + self.spacing;
        FlowMap::check_count(stations.iter().map(|station| 2.0 * reach(station) / self.spacing).sum())?;
        let (min, max) = stations.iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), station| {
            (min.min(station.centre - reach(station)), max.max(station.centre + reach(station)))
        });
        let size = ((max - min) / self.spacing + 2.0).as_uvec2();
        let half = |station: &Station| (reach(station) / self.spacing) as i32 + 2;
        let middle = stations.iter().map(half).max().unwrap_or_default();

        let depth = |station: &Station, column: i32| {
            let across = f64::from(column - middle) * self.spacing;
            let depth = match ground {
                _ if across.abs() > reach(station) => 0.0,
                Some(ground) => station.level - ground(station.centre + across * station.heading.perp()),
                None => f64::from(DEEP) * (1.0 - (2.0 * across / station.width).powi(4)),
            };
            // `max` also turns a NaN into dry land.
            (depth.max(0.0) as f32).min(DEEP) / DEEP
        };
        let mut strip = Strip { rows: Vec::new(), open: Vec::new(), spacing: self.spacing as f32 };
        for station in &stations {
            let half = middle.min(half(station) + SPARE_CELLS);
            let columns = middle - half..middle + half + 1;
            strip.rows.push(Row { start: strip.open.len(), columns: columns.clone() });
            strip.open.extend(columns.map(|column| depth(station, column)));
        }
        let cells = strip.run(self, &stations);

        let flow = |sample: IVec2| {
            let place = course.locate(min + sample.as_dvec2() * self.spacing);
            let station = course.station(place.y);
            let wet =
                place.x.abs() <= reach(&station) && (-self.spacing..=course.length() + self.spacing).contains(&place.y);
            wet.then(|| {
                let corners = bilinear(place / self.spacing + DVec2::X * f64::from(middle));
                let cell: Vec4 = corners.into_iter().map(|(at, weight)| weight * cells[strip.index(at)]).sum();
                let heading = station.heading.as_vec2();
                let velocity = cell.x * heading.perp() + cell.y * heading;
                Flow { height: station.level + f64::from(cell.z), velocity, foam: cell.w.clamp(0.0, 1.0) }
            })
        };
        let centres = stations.iter().map(|station| ((station.centre - min) / self.spacing).as_ivec2());
        FlowMap::flooded(size, min, self.spacing, centres, flow)
    }
}

/// Rows across the river, from its source. Each is only as wide as the river is there.
struct Strip {
    rows: Vec<Row>,
    /// From 0 on land to 1 in deep water.
    open: Vec<f32>,
    spacing: f32,
}

struct Row {
    /// Where its cells are stored.
    start: usize,
    columns: Range<i32>,
}

impl Row {
    /// Of the nearest cell, from the row's first.
    fn offset(&self, column: i32) -> usize {
        (column.clamp(self.columns.start, self.columns.end - 1) - self.columns.start) as usize
    }

    fn cells(&self) -> Range<usize> {
        self.start..self.start + self.columns.len()
    }
}

impl Strip {
    fn index(&self, place: IVec2) -> usize {
        let row = &self.rows[place.y.clamp(0, self.rows.len() as i32 - 1) as usize];
        row.start + row.offset(place.x)
    }

    /// Visits each cell that has four neighbours, with those to its left, right, upstream and downstream.
    fn inner_cells(&self, mut visit: impl FnMut(usize, [usize; 4])) {
        for rows in self.rows.array_windows::<3>() {
            let [up, here, down] = rows.each_ref().map(|row| &row.columns);
            let columns = (here.start + 1).max(up.start).max(down.start)..(here.end - 1).min(up.end).min(down.end);
            let [up, here, down] = rows.each_ref().map(|row| row.start + row.offset(columns.start));
            for step in 0..columns.len() {
                visit(here + step, [here + step - 1, here + step + 1, up + step, down + step]);
            }
        }
    }

    /// The share of the discharge that passes to one side of each cell. It starts as each row's own
    /// share of open water, and is relaxed towards potential flow, which goes round what is in its way.
    fn stream_function(&self) -> Vec<f32> {
        let mut stream = Vec::with_capacity(self.open.len());
        for row in self.rows.iter().map(|row| &self.open[row.cells()]) {
            let (total, mut passed) = (row.iter().sum::<f32>().max(1e-6), 0.0);
            stream.extend(row.iter().map(|open| {
                passed += open;
                (passed - 0.5 * open) / total
            }));
        }
        let resistance: Vec<_> = self.open.iter().map(|open| 1.0 / (open + 0.03)).collect();
        let mut shares = vec![Vec4::ZERO; stream.len()];
        self.inner_cells(|here, around| {
            let weights = resistance[here] + Vec4::from(around.map(|other| resistance[other]));
            shares[here] = 1.5 * weights / weights.element_sum();
        });
        for _ in 0..40 {
            self.inner_cells(|here, around| {
                let ([left, right, up, down], share) = (around.map(|other| stream[other]), shares[here]);
                // The cell on the left was changed last, so it is added last.
                stream[here] = share.y * right + share.z * up + share.w * down - 0.5 * stream[here] + share.x * left;
            });
        }
        stream
    }

    /// Each cell's velocity across and along, its height over the course's level, and its foam.
    fn run(&self, current: &Current, stations: &[Station]) -> Vec<Vec4> {
        let (stream, step) = (self.stream_function(), self.spacing);
        let mut cells = Vec::with_capacity(self.open.len());
        // What the water carries down from the last row: slack, foam, and a standing wave's height and rate.
        let mut carried = vec![Vec4::ZERO; self.rows[0].columns.len()];
        let mut speed = current.speed(&stations[0]);
        for (row, station) in stations.iter().enumerate() {
            // Water takes a few metres to find its new speed. What it gains in a fall is lost in the pool.
            if station.fall < CLIFF {
                speed = speed.lerp(current.speed(station), 1.0 - (-step / 3.0).exp());
            }
            let passage: f32 = self.open[self.rows[row].cells()].iter().sum();
            let (head, violence) = ((0.5 * speed * speed / GRAVITY).min(0.5), ((speed - 0.7) / 1.3).clamp(0.0, 1.2));
            // A wave stands still where its own speed is the stream's.
            let turn = Vec2::from_angle((GRAVITY / (speed * speed).max(1.5) * step).min(1.2));
            let fading = Vec4::new(2.2, 0.6 + 1.1 * speed, 3.0, 3.0).map(|metres| (-step / metres).exp());
            let advance = |column: i32| {
                let place = IVec2::new(column, row as i32);
                let change =
                    |values: &[f32], axis| 0.5 * (values[self.index(place + axis)] - values[self.index(place - axis)]);
                let (open, deepening) = (self.open[self.index(place)], change(&self.open, IVec2::Y));
                let flux = Vec2::new(-change(&stream, IVec2::Y), change(&stream, IVec2::X)) * passage;
                let relative = (flux / open.max(0.35)).clamp_length_max(1.6) * (4.0 * open).min(1.0);

                let source = f64::from(column) - f64::from((relative.x / relative.y.max(0.5)).clamp(-1.0, 1.0));
                let from = |place: f64| -> Vec4 {
                    let taps = bilinear(DVec2::new(place, 0.0)).into_iter().take(2);
                    taps.map(|(at, weight)| weight * carried[self.rows[row.saturating_sub(1)].offset(at.x)]).sum()
                };
                let last = 0.5 * (from(source - 0.3) + from(source + 0.3)) * fading;
                let slack = last.x.max(1.0 - 3.0 * open);
                let wave = turn.rotate(Vec2::new(last.z, last.w)) - Vec2::X * 0.9 * deepening;
                // A chute is never even: white ribs run down it, between smooth tongues.
                let [across, along] = (place.as_vec2() * step).to_array();
                let ribs = 9.0 * ((2.3 * across + 0.31 * along).sin() + (5.1 * across - 0.43 * along).sin()).max(0.0);
                // Water breaks where it drops off a rock, piles against one, climbs a standing wave, or falls steeply.
                let breaking = 1.6 * (deepening - 0.06).max(0.0) - 0.3 * (deepening + 0.08).min(0.0)
                    + step * (2.0 * (wave.x - 0.22).max(0.0) + ribs * (station.fall as f32 - 0.13).max(0.0));
                // Thick foam bursts within a second, but its last flecks drift far.
                let left = last.y / (1.0 + last.y * last.y * step / (0.5 + 0.6 * speed));
                let foam = left + (1.0 - left) * (current.white_water * violence * breaking).min(1.0);
                let heaped = 0.3 * (1.0 - relative.length_squared()).max(-1.0) * (1.0 - slack) + 1.5 * wave.x;
                let mut velocity = speed * relative * (1.0 - 0.7 * slack);
                // No water lies slack on a brink.
                if station.fall > BRINK {
                    velocity.y = velocity.y.max(SLOWEST_ON_A_BRINK * speed * (4.0 * open).min(1.0));
                }
                // No trough lays the bed bare.
                let height = (0.75 * head * heaped.tanh()).max(-0.5 * DEEP * open);
                let cell = Vec4::from((velocity, height, foam));
                (cell, Vec4::new(slack, foam, wave.x, wave.y))
            };
            let (row_cells, next): (Vec<_>, Vec<_>) = self.rows[row].columns.clone().map(advance).unzip();
            cells.extend(row_cells);
            carried = next;
        }
        cells
    }
}
