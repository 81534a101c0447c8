//! What the comparison found, as a table and as one line of JSON.

use image::RgbImage;

use crate::water::Water;

/// One way of drawing the island. Times are medians, in milliseconds.
pub struct Row {
    pub name: &'static str,
    pub picture: RgbImage,
    /// The whole frame, by the GPU's timestamps.
    pub gpu: f64,
    /// The water's part of that.
    pub gpu_cost: Option<f64>,
    /// From the end of one frame to the end of the next, by the CPU's clock.
    pub wall: Option<f64>,
    /// The water's part of that.
    pub wall_cost: Option<f64>,
}

pub fn table(rows: &[Row]) -> String {
    let line = |name: &str, cells: [String; 4]| format!("{name:20}{}\n", cells.map(|it| format!("{it:>14}")).concat());
    let mut table =
        line("milliseconds", ["water (GPU)", "frame (GPU)", "water (wall)", "frame (wall)"].map(Into::into));
    for row in rows {
        let times = [row.gpu_cost, Some(row.gpu), row.wall_cost, row.wall];
        table += &line(row.name, times.map(|time| time.map_or("-".into(), |time| format!("{time:.3}"))));
    }
    table + "\nThe next line has the water's GPU time. Wall time also holds Bevy's work on the CPU."
}

/// The cubemap's row is left out, as it does not mirror the island.
pub fn json(rows: &[Row]) -> serde_json::Value {
    let compared = rows.iter().filter(|row| row.name != Water::AquaCubemap.name());
    compared.filter_map(|row| Some((row.name, (row.gpu_cost? * 1e4).round() / 1e4))).collect()
}
