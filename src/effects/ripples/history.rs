//! The past, run in long steps after a jump in time.

use super::{Ripples, sources::Sources, step_at, window::LONGER_LIVED};
use crate::{
    Error, Result,
    effects::waves::Waves,
    gpu::Recorder,
    sea::{Sea, wakes::WINDOWS},
};

/// How many steps a long one stands for, by the finest window that takes it.
const STRIDES: [i64; WINDOWS] = [4, 12, 32];

impl Ripples {
    /// Starts again from calm water `seconds` before `time` and runs up to it in long steps, so that after a jump in
    /// time hulls have the wakes that they would have left. `sources_at` fills in emptied sources for each moment.
    ///
    /// If the first moment has a hull over a quarter of the `width` long, it starts again from earlier still, in
    /// proportion to that hull's length.
    pub fn record_history(
        &mut self,
        recorder: &mut Recorder<'_>,
        ocean: (&Sea, &Waves),
        time: f64,
        seconds: f32,
        mut sources_at: impl FnMut(f64, &mut Sources),
    ) -> Result<()> {
        if !(0.0..=60.0).contains(&seconds) {
            return Err(Error::misuse("seconds", "a history lasts from 0 to 60"));
        }
        // The last two steps are of the usual length, since the maps are blended between them.
        let (end, strides) = (step_at(time)? - 2, (f64::from(seconds) * Self::RATE) as i64 / STRIDES[0]);
        let start = end - strides * STRIDES[0];
        let mut sources = Sources::default();
        let mut list = |time, sources: &mut Sources| {
            sources.hulls.clear();
            sources.splashes.clear();
            sources_at(time, sources);
            sources.check(0)
        };
        self.check(recorder, ocean)?;
        self.calm();
        let recorded = recorder.pass(c"ripples", |recorder| {
            (1..=strides).try_for_each(|count| {
                let to = start + count * STRIDES[0];
                list(time_of(to), &mut sources)?;
                let stretch = sources.hulls.iter().map(|hull| self.settings().stretch(hull)).fold(1.0, f32::max);
                if count == 1 && stretch > 1.0 {
                    for (finest, earlier) in earlier_strides(start, end, stretch) {
                        list(time_of(earlier), &mut sources)?;
                        self.stride(recorder, ocean, finest, earlier, &sources)?;
                    }
                    list(time_of(to), &mut sources)?;
                }
                self.stride(recorder, ocean, 0, to, &sources)
            })
        });
        let recorded = recorded.and_then(|()| {
            list(time, &mut sources)?;
            self.record(recorder, ocean, time, &sources)
        });
        // The maps are made last, so without them there is nothing to draw.
        recorded.inspect_err(|_| self.calm())
    }

    /// One long step of the windows from `finest` on, with the sources as they are at its end.
    fn stride(
        &mut self,
        recorder: &mut Recorder<'_>,
        ocean: (&Sea, &Waves),
        finest: usize,
        to: i64,
        sources: &Sources,
    ) -> Result<()> {
        self.splashes.extend(sources.splashes.iter().map(|&splash| (to, splash)));
        self.step(recorder, ocean, [to - STRIDES[finest], to], finest, time_of(to), sources)
    }
}

fn time_of(step: i64) -> f64 {
    step as f64 / Ripples::RATE
}

/// The strides before `start` that a hull of this `stretch` needs, oldest first: each one's finest window, and
/// the step that it ends on. The older the water, the wider the only windows that still hold it.
fn earlier_strides(start: i64, end: i64, stretch: f32) -> impl Iterator<Item = (usize, i64)> {
    let (mut strides, mut to) = (Vec::new(), start);
    loop {
        let age = (end - to) as f32 / (end - start) as f32;
        // Waves follow a hull at half its speed, so those over the end of its trail are twice as old as that.
        if age >= 2.0 * stretch - 1.0 {
            return strides.into_iter().rev();
        }
        let finest = if age < LONGER_LIVED { 1 } else { 2 };
        strides.push((finest, to));
        to -= STRIDES[finest];
    }
}
