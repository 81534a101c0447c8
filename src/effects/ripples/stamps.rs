//! Turns the host's sources into what one step presses into each window.
//!
//! The widest window that a source stirs gets its footprint, blurred to suit the cells. Each finer one gets its own
//! sharper footprint less that blurred one, so it has only the shorter waves, and the windows add up to one wake.

use std::array;

use glam::{DVec2, Vec2, Vec4};

use super::{
    nest::{INSIDE, widest_for_hull, widest_for_splash},
    sources::{Hull, Sources, Splash},
    window::{RippleSettings, Window},
};
use crate::{
    glsl::glsl_constant,
    sea::{dispersion::GRAVITY, wakes::WINDOWS},
    shader_struct,
};

/// How far foam reaches from a hull's middle, in half lengths and half beams: just past the wash round the stern, and
/// to the edge of the bow's band where that ends.
const FOAM_REACH: Vec2 = Vec2::new(
    1.35,
    (glsl_constant!("ripples/press.glsl", BAND_AT_STEM) + glsl_constant!("ripples/press.glsl", BAND_WIDENING)) as f32,
);

const BAND_COLUMNS: usize = glsl_constant!("ripples/stamp.glsl", BAND_COLUMNS) as usize;
const FILTER_CELLS: f32 = glsl_constant!("ripples/pack.comp", FILTER_CELLS) as f32;

shader_struct! {
    /// See `shaders/ripples/stamp.glsl`.
    pub(super) struct Stamp {
        before: Vec4,
        after: Vec4,
        shrink: Vec2,
        draughts: Vec2,
        softness: Vec2,
        narrowing: Vec2,
        reach: f32,
        foam: f32,
        churn: f32,
        is_splash: u32,
        pub(super) stretch: f32,
        smoothing: f32,
        _padding: Vec2,
    }
}

shader_struct! {
    /// See `shaders/ripples/window.glsl`.
    pub(super) struct StampRange {
        first: u32,
        first_word: u32,
        words: u32,
        _padding: u32,
    }
}

/// Where and when one step stirs the water.
pub(super) struct Stirring<'a> {
    pub settings: &'a RippleSettings,
    pub windows: [Window; WINDOWS],
    /// Those before it are left calm.
    pub finest: usize,
    /// The step runs between these, in seconds from when the hulls were listed.
    pub offsets: [f32; 2],
    /// The length of the step before.
    pub last_seconds: f32,
    /// How late the CPU learns of the step, if it does.
    pub latency: f32,
}

/// One step's stamps, window by window, and sorted into rows and columns so that a texel reads only its own.
pub(super) struct Stamps {
    pub list: Vec<Stamp>,
    /// For each window's pairs of rows and bands of columns, words with a bit for each stamp that touches it.
    pub reached: Vec<u32>,
    pub ranges: [StampRange; WINDOWS],
}

impl Stamps {
    /// With room for the most that a step can have.
    pub fn new(settings: &RippleSettings) -> Self {
        let (most, side) = (2 * Sources::MOST * (2 * WINDOWS - 1), settings.resolution.texels() as usize);
        let (list, reached) = (Vec::with_capacity(most), Vec::with_capacity(lines(side) * most / 32));
        Self { list, reached, ranges: Default::default() }
    }

    /// Returns the greatest stretch among each window's stamps, if it has any.
    pub fn fill<'a>(
        &mut self,
        stirring: &Stirring<'_>,
        sources: &Sources,
        splashes: impl Iterator<Item = &'a Splash> + Clone,
    ) -> [Option<f32>; WINDOWS] {
        self.list.clear();
        self.reached.clear();
        array::from_fn(|index| {
            let (first, window) = (self.list.len(), &stirring.windows[index]);
            for hull in sources.hulls.iter().filter(|hull| hull.stirs()) {
                let widest = widest_for_hull(stirring.settings, sources.centre, hull);
                self.add(stirring, [index, widest], hull.position, |cells| stirring.of_hull(window, cells, hull));
            }
            for splash in splashes.clone() {
                let widest = widest_for_splash(stirring.settings, sources.centre, splash);
                self.add(stirring, [index, widest], splash.position, |cells| stirring.of_splash(window, cells, splash));
            }
            self.ranges[index] = self.sort_into_lines(window, first);
            self.list[first..].iter().map(|stamp| stamp.stretch).reduce(f32::max)
        })
    }

    /// Adds one window's share of a source. `stamp` gives its footprint for the cells of a window.
    fn add(
        &mut self,
        stirring: &Stirring<'_>,
        [index, widest]: [usize; 2],
        position: DVec2,
        stamp: impl Fn(usize) -> Stamp,
    ) {
        if !(stirring.finest..=widest).contains(&index) {
            return;
        }
        let window = &stirring.windows[index];
        let half = 0.5 * window.width();
        let nearest = position.clamp(window.centre() - half, window.centre() + half);
        let wider = (index + 1..=widest).find(|&wider| stirring.windows[wider].off_centre(nearest) < INSIDE);
        let taken = wider.map(&stamp).map(|blurred| Stamp {
            draughts: -blurred.draughts,
            foam: 0.0,
            churn: 0.0,
            smoothing: 0.0,
            ..blurred
        });
        let outside = (position - nearest).abs().max_element() as f32;
        self.list.extend([stamp(index)].into_iter().chain(taken).filter(|stamp| outside < stamp.reach));
    }

    /// Sorts the stamps from `first` on.
    fn sort_into_lines(&mut self, window: &Window, first: usize) -> StampRange {
        let (stamps, first_word, corner) = (&self.list[first..], self.reached.len(), window.data().corner);
        let (words, side) = (stamps.len().div_ceil(32), window.side as usize);
        self.reached.resize(first_word + words * lines(side), 0);
        let cell = |along: f32| ((f64::from(along) / window.cell) as i32).clamp(0, window.side - 1);
        for (index, stamp) in stamps.iter().enumerate() {
            // The columns also take in the cells that a query reads.
            for (axis, width, first_line, slack) in
                [(1, 2, 0, 0.0), (0, BAND_COLUMNS, side / 2, FILTER_CELLS * window.cell as f32)]
            {
                let [from, to] = [-1.0, 1.0]
                    .map(|way| (corner[axis] + cell(stamp.after[axis] + way * (stamp.reach + slack))) as usize);
                for line in from / width..=to / width {
                    let line = first_line + (line & (side / width - 1));
                    self.reached[first_word + line * words + index / 32] |= 1 << (index % 32);
                }
            }
        }
        StampRange { first: first as u32, first_word: first_word as u32, words: words as u32, _padding: 0 }
    }
}

/// The pairs of rows and the bands of columns in a window.
fn lines(side: usize) -> usize {
    side / 2 + side / BAND_COLUMNS
}

fn pose(window: &Window, position: DVec2, heading: f32) -> Vec4 {
    Vec4::from(((position - window.origin()).as_vec2(), Vec2::from_angle(heading.to_radians())))
}

/// Radii of at least `least`, and what to scale a depth by so that it displaces as much water as before.
fn resolvable(radii: Vec2, least: f32) -> (Vec2, f32) {
    let widened = radii.max(Vec2::splat(least));
    (widened, (radii / widened).element_product())
}

impl Stirring<'_> {
    /// A hull's stamp in `window`, as the cells of the window with the index `cells` resolve it.
    fn of_hull(&self, window: &Window, cells: usize, hull: &Hull) -> Stamp {
        /// A larger blur would swell the hull.
        const SOFTEST: f32 = 0.25;
        // In cells: the least radius for waves and for foam, and the blur. What is too fine for a wider window is left
        // to the one before, which the first cannot do.
        let [least, least_foam, blur] = if cells == 0 { [1.5, 1.5, 0.0] } else { [2.0, 1.0, 1.0] }
            .map(|count| count * self.windows[cells].cell as f32);
        let ((radii, thinning), (foam_radii, foam_thinning)) =
            (resolvable(0.5 * hull.size, least), resolvable(0.5 * hull.size, least_foam));
        let [before, after] = self.offsets.map(|offset| {
            pose(window, hull.position + (hull.velocity * offset).as_dvec2(), hull.heading + hull.turning * offset)
        });
        let speed = hull.velocity.length();
        Stamp {
            before,
            after,
            shrink: radii.recip(),
            draughts: thinning * (hull.draught + hull.sinking * Vec2::from(self.offsets)).max(Vec2::ZERO),
            softness: (blur / radii).min(Vec2::splat(SOFTEST)),
            narrowing: radii / foam_radii,
            // Foam lies a little outside the footprint, which is swept half a step either way.
            reach: (radii * FOAM_REACH).length()
                + speed * (self.offsets[1] - self.offsets[0] + 0.5 * self.last_seconds),
            // A bow wave starts to break at walking pace.
            foam: (0.4 * (speed - 1.2)).clamp(0.0, 1.0) * (10.0 * foam_thinning * hull.draught).min(1.0),
            churn: hull.churn,
            stretch: self.settings.stretch(hull),
            smoothing: smoothing(hull, self.latency),
            ..Default::default()
        }
    }

    /// The same for a splash.
    fn of_splash(&self, window: &Window, cells: usize, splash: &Splash) -> Stamp {
        let (radii, thinning) = resolvable(Vec2::splat(splash.radius), 3.0 * self.windows[cells].cell as f32);
        Stamp {
            after: pose(window, splash.position, 0.0),
            shrink: radii.recip(),
            draughts: Vec2::new(0.0, thinning * splash.depth),
            reach: radii.x,
            foam: thinning * splash.foam,
            is_splash: 1,
            stretch: 1.0,
            ..Default::default()
        }
    }
}

/// How far to hide a hull's own waves from it. They push it back like a spring, and a spring that acts late feeds an
/// oscillation: the more, the further that turns meanwhile.
fn smoothing(hull: &Hull, latency: f32) -> f32 {
    /// The radians of delay at which the hiding starts, and is whole.
    const DELAYS: [f32; 2] = [0.3, 0.7];
    const LEAST_SIZE: f32 = 1e-3;
    let (draught, beam) = (hull.draught.max(LEAST_SIZE), hull.size.min_element().max(LEAST_SIZE));
    // In radians a second. Nothing much damps sway, so its rate counts twice.
    let (heave, sway) = ((GRAVITY as f32 / draught).sqrt(), (GRAVITY as f32 * draught).sqrt() / (0.5 * beam));
    ((heave.max(2.0 * sway) * latency - DELAYS[0]) / (DELAYS[1] - DELAYS[0])).clamp(0.0, 1.0)
}
