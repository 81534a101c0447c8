//! Which windows a source needs, where the wider ones lie, and which of them hold anything.

use std::array;

use glam::{DVec2, Vec2};

use super::{
    sources::{Hull, Sources, Splash},
    window::{RippleSettings, Window, scale},
};
use crate::sea::wakes::WINDOWS;

/// A wake is worth drawing for this many of its hull's lengths.
const WAKE_LENGTHS: f32 = 7.0;
/// A source further than this from a window's middle, in widths, is deep in the rim.
pub(super) const INSIDE: f64 = 0.45;

/// A window that holds something.
#[derive(Clone, Copy, Debug)]
pub(super) struct Awake {
    /// Where it lay at the last step, and at the one before.
    pub now: Window,
    pub before: Option<Window>,
    /// Seconds until all that it holds has died away.
    pub left: f64,
}

/// The windows, finest first. One that holds nothing is neither stepped nor read.
pub(super) type Nest = [Option<Awake>; WINDOWS];

/// The windows that are there, each with its index.
pub(super) fn awake(nest: &Nest) -> impl Iterator<Item = (usize, Awake)> {
    nest.iter().enumerate().filter_map(|(index, window)| Some((index, (*window)?)))
}

/// The windows after a step of `seconds` that put them at `places`. Each that was stirred has its greatest stretch.
pub(super) fn after_step(
    settings: &RippleSettings,
    nest: &Nest,
    places: [Window; WINDOWS],
    stirred: [Option<f32>; WINDOWS],
    seconds: f32,
) -> Nest {
    /// After this many lives, under 1% is left.
    const LIVES: f32 = 5.0;
    array::from_fn(|index| {
        let foam_life = settings.foam_life.max(settings.trail_life);
        let needed =
            stirred[index].map_or(0.0, |stretch| LIVES * settings.wave_life_in(index).max(stretch * foam_life));
        let left = nest[index].map_or(0.0, |awake| awake.left - f64::from(seconds)).max(needed.into());
        (left > 0.0).then_some(Awake { now: places[index], before: nest[index].map(|awake| awake.now), left })
    })
}

/// The first window that holds all of a wake of this length, or the last whose cells are within `widest_cell`.
fn widest_for(settings: &RippleSettings, offset: DVec2, wake: f32, widest_cell: f32) -> usize {
    let width = |index| settings.width * scale(index);
    let holds = |index| wake <= width(index) && offset.abs().max_element() <= INSIDE * f64::from(width(index));
    let resolves = |index| width(index) / settings.resolution.texels() as f32 <= widest_cell;
    (1..WINDOWS).take_while(|&index| !holds(index - 1) && resolves(index)).count()
}

/// The widest window that a hull is to stir.
pub(super) fn widest_for_hull(settings: &RippleSettings, centre: DVec2, hull: &Hull) -> usize {
    const LEAST_CELLS: f32 = 3.0;
    let length = hull.size.max_element();
    let wake = (WAKE_LENGTHS * length).max(hull.velocity.length() * settings.trail_life);
    widest_for(settings, hull.position - centre, wake, length / LEAST_CELLS)
}

/// The same for a splash, whose rings are about as long as its radius.
pub(super) fn widest_for_splash(settings: &RippleSettings, centre: DVec2, splash: &Splash) -> usize {
    const LEAST_CELLS: f32 = 6.0;
    widest_for(settings, splash.position - centre, WAKE_LENGTHS * 2.0 * splash.radius, splash.radius / LEAST_CELLS)
}

/// Where each window is to lie after a step of `seconds`. The first is round the host's centre. The others move only
/// as far as they must to hold one hull, so that they keep all that they can of the water it has passed through.
pub(super) fn place(settings: &RippleSettings, nest: &Nest, sources: &Sources, seconds: f32) -> [Window; WINDOWS] {
    /// In widths a second. It is slow enough for the maps to be blended across a step.
    const FASTEST: f64 = 1.0;
    array::from_fn(|index| {
        let at_centre = settings.window(index, sources.centre);
        if index == 0 {
            return at_centre;
        }
        let window = nest[index].map_or(at_centre, |awake| awake.now);
        let Some(hull) = leader(settings, sources, index, &window) else { return window };
        let way = holding(&window, hull) - window.centre();
        let glides = nest[index].is_some() && way.length() < window.width();
        let most = if glides { FASTEST * window.width() * f64::from(seconds) } else { f64::INFINITY };
        window.round(window.centre() + way.clamp_length_max(most))
    })
}

/// The hull that a window is to follow: of those that need it, the one that looks largest from the host's centre.
fn leader<'a>(settings: &RippleSettings, sources: &'a Sources, index: usize, window: &Window) -> Option<&'a Hull> {
    /// In widths.
    const FURTHEST: f64 = 3.0;
    /// So that two hulls do not pull it to and fro.
    const IF_HELD: f64 = 2.0;
    /// A hull that has a wider window too would lose only its short waves.
    const IF_DETAIL: f64 = 0.25;
    let claims = sources.hulls.iter().filter(|hull| hull.stirs()).filter_map(|hull| {
        let (widest, distance) =
            (widest_for_hull(settings, sources.centre, hull), hull.position.distance(sources.centre));
        let length = f64::from(hull.size.max_element()).min(window.width() / f64::from(WAKE_LENGTHS));
        let held = if window.off_centre(hull.position) < INSIDE { IF_HELD } else { 1.0 };
        let claim = length / (length + distance) * held * if widest > index { IF_DETAIL } else { 1.0 };
        (widest >= index && distance < FURTHEST * window.width()).then_some((claim, hull))
    });
    claims.max_by(|(first, _), (second, _)| first.total_cmp(second)).map(|(_, hull)| hull)
}

/// The nearest middle for a window that has a hull clear of the rim, with room on both sides for its wake to spread.
fn holding(window: &Window, hull: &Hull) -> DVec2 {
    /// Both are in widths.
    const CLEAR: f64 = 0.38;
    const ABEAM: f64 = 0.25;
    /// In m/s. A slower hull has no course to speak of.
    const UNDER_WAY: f32 = 1.0;
    let abeam = (hull.velocity / UNDER_WAY).clamp_length_max(1.0).perp().as_dvec2() * ABEAM * window.width();
    let bow = (0.5 * hull.size.x * Vec2::from_angle(hull.heading.to_radians())).as_dvec2();
    let reach = CLEAR * window.width();
    let points = [abeam, -abeam, -bow, bow].map(|offset| hull.position + offset);
    points.into_iter().fold(window.centre(), |centre, point| centre.clamp(point - reach, point + reach))
}
