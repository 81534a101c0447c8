//! What each column means.

use super::table::Table;

const MEANINGS: &[(&str, &str)] = &[
    (
        "score",
        "How often the GPU could do a frame's water in a second, as a geometric mean of the scenes. Higher is better.",
    ),
    ("simulation", "GPU time to move the water, in ms a frame: waves, ripples and flow."),
    ("shading", "GPU time to draw the water, in ms a frame."),
    ("fps", "Whole frames in a second of the GPU's time, with the land, boats and sky."),
    ("1% low", "The rate that all but the slowest hundredth of the frames reach."),
    ("stability", "The worst loop's score over the best's. It falls if a card slows down as it heats."),
    ("seconds", "How long the tour had played by the end of the loop."),
    ("MHz", "The GPU's mean clock."),
    ("°C", "Its mean temperature."),
    ("W", "Its mean power."),
    ("frames", "How many frames were timed in a lap or a loop."),
    ("frame", "GPU time of the whole frame, in ms."),
    ("±", "The noise in that."),
    ("wall", "Time from one frame to the next by the clock. It is over the frame's when the GPU waits for the CPU."),
    ("water", "GPU time of the water's passes."),
    ("adds", "How much longer the frame takes than one with no water: a check on the water's time."),
    ("record", "CPU time to record the frame's commands."),
    ("of water", "The part of that which the water takes."),
    ("water MB", "GPU memory that the water takes."),
    ("typical", "The middle time of the lap's stretches, or of the tour's loops. It is the one to quote."),
    ("median", "Half of the frames were quicker."),
    ("p95", "95 frames in 100 were quicker."),
    ("p99", "99 frames in 100 were quicker."),
    ("spread", "The range of the middle half of the frames, over the median."),
    ("dispatches", "Compute jobs in a frame."),
    ("barriers", "Places in a frame where the GPU waits for earlier work."),
    ("MB", "Megabytes. For a pass, the size of all the images and buffers that it could touch."),
    (
        "bandwidth",
        "The time to move those bytes once, over the pass's time. Over 100%, it touched only some or found them in a cache.",
    ),
    ("latency", "The share of the pass's time that it would take if its jobs did nothing but wait for each other."),
    ("ms", "Milliseconds."),
    ("old", "The figure in the results that are compared with, in ms unless it says otherwise."),
    ("new", "The figure now."),
    ("change", "From old to new. Lower is better."),
    ("noise", "How much of a change could be chance."),
    (
        "verdict",
        "Blank where there is no real change. Inconclusive where the machine, and not the code, may be the cause.",
    ),
];

/// Each column of these tables once, with its meaning.
pub fn of<'a>(tables: impl IntoIterator<Item = &'a Table>) -> Vec<(&'static str, &'static str)> {
    let columns: Vec<_> = tables.into_iter().flat_map(|table| &table.head[1..]).collect();
    MEANINGS.iter().copied().filter(|(name, _)| columns.iter().any(|column| column == name)).collect()
}
