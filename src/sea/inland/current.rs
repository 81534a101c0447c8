//! Works a [`FlowMap`] out from a [`Course`], on a strip of cells that follows the centre line.

use glam::{DVec2, FloatExt, IVec2, Vec2, Vec4};

use super::{Course, Flow, FlowMap, Station, flow_map::bilinear};
use crate::{Result, parameters, parameters::Parameters};

const GRAVITY: f32 = 9.81;
/// The water runs on under its banks, to this many times its width.
const OVERLAP: f64 = 1.5;
/// The depth from which the bed no longer holds the surface back, in metres.
const DEEP: f32 = 0.6;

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
        let rows = ((course.length() / self.spacing).ceil() as u32).saturating_add(1);
        FlowMap::count([2, rows].into())?;
        let stations: Vec<_> = (0..rows).map(|row| course.station(f64::from(row) * self.spacing)).collect();
        let reach = |station: &Station| 0.5 * OVERLAP * station.width + self.spacing;
        let (min, max) = stations.iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), station| {
            (min.min(station.centre - reach(station)), max.max(station.centre + reach(station)))
        });
        let size = ((max - min) / self.spacing + 2.0).as_uvec2();
        let count = FlowMap::count(size)? as u32;
        let middle = (stations.iter().map(reach).fold(0.0, f64::max) / self.spacing) as usize + 2;
        let columns = 2 * middle + 1;
        FlowMap::count([columns as u32, rows].into())?;

        let depth = |station: &Station, column: usize| {
            let across = (column as f64 - middle as f64) * self.spacing;
            let depth = match ground {
                _ if across.abs() > reach(station) => 0.0,
                Some(ground) => station.level - ground(station.centre + across * station.heading.perp()),
                None => f64::from(DEEP) * (1.0 - (2.0 * across / station.width).powi(4)),
            };
            // `max` also turns a NaN into dry land.
            (depth.max(0.0) as f32).min(DEEP) / DEEP
        };
        let open = stations.iter().flat_map(|station| (0..columns).map(|column| depth(station, column))).collect();
        let strip = Strip { columns, open, spacing: self.spacing as f32 };
        let cells = strip.run(self, &stations);

        // Locating a sample is dear, and most of a winding river's rectangle is far from it.
        let mut is_near = vec![false; count as usize];
        for station in &stations {
            let (centre, samples) = ((station.centre - min) / self.spacing, reach(station) / self.spacing + 3.0);
            let (from, to) = ((centre - samples).as_uvec2(), (centre + samples + 1.0).as_uvec2().min(size));
            (from.y..to.y)
                .for_each(|z| is_near[(z * size.x + from.x) as usize..(z * size.x + to.x) as usize].fill(true));
        }
        let flow = |index: u32| {
            let sample =
                is_near[index as usize].then(|| DVec2::new((index % size.x).into(), (index / size.x).into()))?;
            let place = course.locate(min + sample * self.spacing);
            let station = course.station(place.y);
            let wet =
                place.x.abs() <= reach(&station) && (-self.spacing..=course.length() + self.spacing).contains(&place.y);
            wet.then(|| {
                let corners = bilinear(place / self.spacing + DVec2::X * middle as f64);
                let cell: Vec4 = corners.into_iter().map(|(at, weight)| weight * cells[strip.index(at)]).sum();
                let heading = station.heading.as_vec2();
                let velocity = cell.x * heading.perp() + cell.y * heading;
                Flow { height: station.level + f64::from(cell.z), velocity, foam: cell.w.clamp(0.0, 1.0) }
            })
        };
        FlowMap::new(size, min, self.spacing, &(0..count).map(flow).collect::<Vec<_>>())
    }
}

/// Rows across the river, from its source.
struct Strip {
    columns: usize,
    /// From 0 on land to 1 in deep water.
    open: Vec<f32>,
    spacing: f32,
}

impl Strip {
    fn index(&self, place: IVec2) -> usize {
        let last = IVec2::new(self.columns as i32, (self.open.len() / self.columns) as i32) - 1;
        let place = place.clamp(IVec2::ZERO, last);
        place.y as usize * self.columns + place.x as usize
    }

    /// The share of the discharge that passes to one side of each cell. It starts as each row's own
    /// share of open water, and is relaxed towards potential flow, which goes round what is in its way.
    fn stream_function(&self) -> Vec<f32> {
        let mut stream = Vec::with_capacity(self.open.len());
        for row in self.open.chunks(self.columns) {
            let (total, mut passed) = (row.iter().sum::<f32>().max(1e-6), 0.0);
            stream.extend(row.iter().map(|open| {
                passed += open;
                (passed - 0.5 * open) / total
            }));
        }
        let resistance: Vec<_> = self.open.iter().map(|open| 1.0 / (open + 0.03)).collect();
        let (columns, count) = (self.columns, stream.len());
        let inner = || (columns..count - columns).step_by(columns).flat_map(|row| row + 1..row + columns - 1);
        let around = |here: usize| [here - 1, here + 1, here - columns, here + columns];
        let mut shares = vec![Vec4::ZERO; count];
        for here in inner() {
            let weights = resistance[here] + Vec4::from(around(here).map(|other| resistance[other]));
            shares[here] = 1.5 * weights / weights.element_sum();
        }
        for _ in 0..40 {
            inner().for_each(|here| {
                let ([left, right, up, down], share) = (around(here).map(|other| stream[other]), shares[here]);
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
        let mut carried = vec![Vec4::ZERO; self.columns];
        let mut speed = current.speed(&stations[0]);
        for (row, station) in stations.iter().enumerate() {
            // Water takes a few metres to find its new speed.
            speed = speed.lerp(current.speed(station), 1.0 - (-step / 3.0).exp());
            let passage: f32 = self.open[row * self.columns..][..self.columns].iter().sum();
            let (head, violence) = ((0.5 * speed * speed / GRAVITY).min(0.5), ((speed - 0.7) / 1.3).clamp(0.0, 1.2));
            // A wave stands still where its own speed is the stream's.
            let turn = Vec2::from_angle((GRAVITY / (speed * speed).max(1.5) * step).min(1.2));
            let fading = Vec4::new(2.2, 0.6 + 1.1 * speed, 3.0, 3.0).map(|metres| (-step / metres).exp());
            let advance = |column: usize| {
                let place = IVec2::new(column as i32, row as i32);
                let change =
                    |values: &[f32], axis| 0.5 * (values[self.index(place + axis)] - values[self.index(place - axis)]);
                let (open, deepening) = (self.open[self.index(place)], change(&self.open, IVec2::Y));
                let flux = Vec2::new(-change(&stream, IVec2::Y), change(&stream, IVec2::X)) * passage;
                let relative = (flux / open.max(0.35)).clamp_length_max(1.6) * (4.0 * open).min(1.0);

                let source = column as f64 - f64::from((relative.x / relative.y.max(0.5)).clamp(-1.0, 1.0));
                let from = |place: f64| -> Vec4 {
                    let taps = bilinear(DVec2::new(place, 0.0)).into_iter().take(2);
                    taps.map(|(at, weight)| weight * carried[self.index(at)]).sum()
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
                // Thick froth bursts within a second, but its last flecks drift far.
                let left = last.y / (1.0 + last.y * last.y * step / (0.5 + 0.6 * speed));
                let foam = left + (1.0 - left) * (current.white_water * violence * breaking).min(1.0);
                let heaped = 0.3 * (1.0 - relative.length_squared()).max(-1.0) * (1.0 - slack) + 1.5 * wave.x;
                let velocity = speed * relative * (1.0 - 0.7 * slack);
                // No trough lays the bed bare.
                let height = (0.75 * head * heaped.tanh()).max(-0.5 * DEEP * open);
                let cell = Vec4::from((velocity, height, foam));
                (cell, Vec4::new(slack, foam, wave.x, wave.y))
            };
            let (row_cells, next): (Vec<_>, Vec<_>) = (0..self.columns).map(advance).unzip();
            cells.extend(row_cells);
            carried = next;
        }
        cells
    }
}
