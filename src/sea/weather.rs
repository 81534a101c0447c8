mod snapshot;

use std::{array, f64::consts::TAU, sync::Arc};

use glam::{DVec2, Vec2, Vec4};

use super::{
    CASCADES, Cascade, GerstnerWave, SeaState, Shore, Spectrum, dispersion,
    shore::{SurfChange, Train},
};
use crate::{Error, Result, parameters::Parameters};

/// The share of the measured slope variance that drawn waves aim to carry; roughness is the rest.
const DRAWN_SLOPE_SHARE: f32 = 0.9;

/// A sea: every wave's amplitude, and any change of weather that is under way. It needs no GPU.
#[derive(Clone, Debug)]
pub struct Sea {
    state: SeaState,
    before: Weather,
    after: Weather,
    /// The states whose amplitudes `before` is a sum of, with their shares, oldest first.
    sources: Vec<(f32, SeaState)>,
    pub(super) surf: SurfChange,
    change_start: f64,
    change_duration: f64,
    /// The state that the change began from, if it goes at an even pace.
    steady_from: Option<SeaState>,
    revision: Arc<()>,
    pub(super) shore: Option<Arc<Shore>>,
}

#[derive(Clone, Debug)]
struct Weather {
    cascades: [Cascade; CASCADES],
    conditions: Conditions,
    level: f64,
    train: Train,
    wind_direction: f32,
    gerstner: Vec<GerstnerWave>,
}

/// The sea's statistics at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conditions {
    /// Each cascade's standard deviation of height, in metres.
    pub height_deviation: Vec4,
    /// Each cascade's root mean square slope.
    pub slope_deviation: Vec4,
    /// The mean square slope of ripples too fine for any cascade.
    pub ripple_variance: f32,
    /// The wind's velocity along x and z.
    pub wind: Vec2,
    /// As in [`SeaState`].
    pub choppiness: f32,
    /// The share of the surface that whitecaps cover.
    pub whitecap_cover: f32,
}

impl Sea {
    /// Draws the waves of a state. This takes some milliseconds, so do it when the state changes.
    pub fn new(state: &SeaState) -> Result<Self> {
        state.validate()?;
        let after = Weather::new(state);
        let (before, revision) = (after.clone(), Arc::new(()));
        let (sources, surf) = (vec![(1.0, state.clone())], SurfChange::between([after.train; 2], 0.0, 0.0));
        Ok(Self {
            state: state.clone(),
            before,
            after,
            sources,
            surf,
            change_start: 0.0,
            change_duration: 0.0,
            steady_from: None,
            revision,
            shore: None,
        })
    }

    /// Eases from the sea as it is at `time` to `state`, over `duration` seconds. Another change
    /// may interrupt this one. The weather and the `level` can change like this: for another `depth`,
    /// `seed`, `loop_period` or `resolution`, make a new sea.
    pub fn change(&mut self, state: &SeaState, time: f64, duration: f64) -> Result<()> {
        self.check_change(state, time, duration)?;
        let progress = self.progress(time);
        (self.before.conditions, self.before.level) = (self.conditions(time), self.level(time));
        if progress >= 0.5 {
            self.before.wind_direction = self.after.wind_direction;
        }
        let mut gerstner: Vec<GerstnerWave> = Vec::new();
        for wave in self.gerstner_waves(time) {
            // A wave that both states have is fading out and in at once.
            match gerstner.iter_mut().find(|other| **other == GerstnerWave { height: other.height, ..wave }) {
                Some(same) => same.height += wave.height,
                None => gerstner.push(wave),
            }
        }
        // Changes that interrupt each other could pile up fading waves; the tallest are kept.
        gerstner.sort_by(|a, b| b.height.total_cmp(&a.height));
        gerstner.truncate(Self::MOST_GERSTNER_WAVES / 2);
        self.before.gerstner = gerstner;
        self.before.blend_amplitudes(&self.after, progress);
        self.note_source(progress);
        (self.state, self.after) = (state.clone(), Weather::new(state));
        (self.change_start, self.change_duration, self.revision) = (time, duration, Arc::new(()));
        self.surf = SurfChange { from: self.surf.at(time), to: self.after.train, start: time, duration };
        self.steady_from = None;
        Ok(())
    }

    /// A [`Self::change`] from exactly the first state to the second, and at an even pace, so that a chain of them can
    /// follow a curve. Nothing is left of what the sea did before. Asking for the same again costs nothing.
    pub fn change_steadily(&mut self, [from, to]: [&SeaState; 2], time: f64, duration: f64) -> Result<()> {
        let under_way = (self.steady_from.as_ref(), &self.state, self.change_start, self.change_duration);
        if under_way == (Some(from), to, time, duration) {
            return Ok(());
        }
        if self.state != *from {
            self.change(from, time, 0.0)?;
        }
        (self.before, self.change_duration) = (self.after.clone(), 0.0);
        self.change(to, time, duration)?;
        self.steady_from = Some(from.clone());
        self.surf = SurfChange::between([self.before.train, self.after.train], time, duration);
        Ok(())
    }

    /// Lets the surf alone pass from that of one state to that of another, until the next change. Give a chain of short
    /// changes one of these over its whole length, or the crests will hurry and stall in each of its links.
    pub fn change_surf(&mut self, states: [&SeaState; 2], time: f64, duration: f64) -> Result<()> {
        states.into_iter().try_for_each(|state| self.check_change(state, time, duration))?;
        self.surf =
            SurfChange::between(states.map(|state| Train::leading(state, &Spectrum::new(state))), time, duration);
        Ok(())
    }

    fn check_change(&self, state: &SeaState, time: f64, duration: f64) -> Result<()> {
        state.validate()?;
        if !(time + duration).is_finite() || duration < 0.0 {
            return Err(Error::misuse("change", "the time must be finite, and the duration not negative"));
        }
        let fixed = |state: &SeaState| (state.depth, state.seed, state.loop_period, state.resolution);
        if fixed(state) != fixed(&self.state) {
            return Err(Error::misuse("change", "depth, seed, loop_period and resolution need a new Sea"));
        }
        Ok(())
    }

    /// Authored waves alive at once: one state's fading out and the next one's fading in.
    pub(crate) const MOST_GERSTNER_WAVES: usize =
        crate::glsl::glsl_constant!("include/waves.glsl", TW_GERSTNER_WAVES) as usize;

    /// The state that the sea has, or is changing to.
    pub fn state(&self) -> &SeaState {
        &self.state
    }

    /// The cascades of [`Self::state`].
    pub fn cascades(&self) -> &[Cascade; CASCADES] {
        &self.after.cascades
    }

    /// The height of the still surface at a time, as a change of tide has it then.
    pub fn level(&self, time: f64) -> f64 {
        self.after.level + (self.before.level - self.after.level) * f64::from(1.0 - self.progress(time))
    }

    /// The statistics at a time.
    pub fn conditions(&self, time: f64) -> Conditions {
        let (before, after, progress) = (&self.before.conditions, &self.after.conditions, self.progress(time));
        let mix = |before: f32, after: f32| before + (after - before) * progress;
        Conditions {
            height_deviation: before.height_deviation.lerp(after.height_deviation, progress),
            slope_deviation: before.slope_deviation.lerp(after.slope_deviation, progress),
            ripple_variance: mix(before.ripple_variance, after.ripple_variance),
            wind: before.wind.lerp(after.wind, progress),
            choppiness: mix(before.choppiness, after.choppiness),
            whitecap_cover: mix(before.whitecap_cover, after.whitecap_cover),
        }
    }

    /// How far the surface is drawn from the still level at most, in metres. The spectrum puts
    /// seven parts in a million of it further out.
    pub fn reach(&self, time: f64) -> f32 {
        let authored: f32 = self.gerstner_waves(time).map(|wave| 0.5 * wave.height).sum();
        let deviations = self.conditions(time).height_deviation;
        // The crest of a set's tallest wave, at the end of its shoaling.
        let surf = self.shore.as_ref().map_or(0.0, |shore| 1.8 * shore.wave_height(deviations));
        (4.5 * deviations.length()).max(surf + 3.0 * deviations.y) + 1.02 * authored + 0.01
    }

    /// Where the longest waves travel: the highest authored one if it outweighs the first cascade, or else the surf's.
    pub(crate) fn heading(&self) -> Vec2 {
        let Weather { gerstner, conditions, train, .. } = &self.after;
        // A sine is this many standard deviations high.
        let outweighs = |wave: &&GerstnerWave| wave.height > 8f32.sqrt() * conditions.height_deviation.x;
        let authored = gerstner.iter().filter(outweighs).max_by(|a, b| a.height.total_cmp(&b.height));
        Vec2::from_angle(authored.map_or(train.direction as f32, |wave| wave.direction.to_radians()))
    }

    /// The wind's direction after and before a change of weather, and how much is left of the latter.
    pub(crate) fn wind_directions(&self, time: f64) -> ([f32; 2], f32) {
        let (after, before) = (self.after.wind_direction, self.before.wind_direction);
        ([after, before], if after == before { 0.0 } else { 1.0 - self.progress(time) })
    }

    pub(crate) fn cascades_before(&self) -> &[Cascade; CASCADES] {
        &self.before.cascades
    }

    /// A token whose address differs whenever the amplitudes do.
    pub(crate) fn revision(&self) -> &Arc<()> {
        &self.revision
    }

    /// How far the change of weather has come, from 0 to 1.
    pub(crate) fn progress(&self, time: f64) -> f32 {
        if self.change_duration == 0.0 {
            return 1.0;
        }
        let elapsed = ((time - self.change_start) / self.change_duration).clamp(0.0, 1.0) as f32;
        if self.steady_from.is_some() { elapsed } else { elapsed * elapsed * (3.0 - 2.0 * elapsed) }
    }

    /// The time as a 32-bit fraction of the loop. Times a mode's turns, it wraps to that mode's phase.
    pub(crate) fn loop_fraction(&self, time: f64) -> u32 {
        ((time / f64::from(self.state.loop_period)).rem_euclid(1.0) * 4_294_967_296.0) as u64 as u32
    }

    /// The nearest frequency that repeats with the loop.
    pub(crate) fn looped(&self, frequency: f64) -> f64 {
        self.state.looping().frequency(frequency)
    }

    /// The authored waves, with their heights scaled by any change of weather.
    fn gerstner_waves(&self, time: f64) -> impl Iterator<Item = GerstnerWave> {
        let progress = self.progress(time);
        let (before, after) = (&self.before.gerstner, &self.after.gerstner);
        let fading = before.iter().map(move |wave| GerstnerWave { height: wave.height * (1.0 - progress), ..*wave });
        let rising = after.iter().map(move |wave| GerstnerWave { height: wave.height * progress, ..*wave });
        fading.chain(rising).filter(|wave| wave.height > 0.0)
    }

    /// The authored waves as seen from `origin`.
    pub(crate) fn wave_trains(&self, origin: DVec2, time: f64) -> impl Iterator<Item = WaveTrain> {
        self.gerstner_waves(time).map(move |wave| {
            let wavenumber = TAU / f64::from(wave.wavelength);
            let vector = wavenumber * DVec2::from_angle(f64::from(wave.direction).to_radians());
            let frequency = self.looped(dispersion::frequency(wavenumber, self.state.depth.into()));
            let phase = vector.dot(origin) - frequency * time - TAU * f64::from(wave.phase);
            let amplitude = 0.5 * wave.height;
            WaveTrain {
                vector,
                phase: phase.rem_euclid(TAU),
                frequency,
                amplitude,
                horizontal_amplitude: amplitude * wave.choppiness,
            }
        })
    }
}

/// An authored wave at one time. With θ = vector·x + phase, a particle that rests at x rises by
/// amplitude·cos θ and moves along the vector by −horizontal_amplitude·sin θ.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WaveTrain {
    pub(crate) vector: DVec2,
    pub(crate) phase: f64,
    pub(crate) frequency: f64,
    pub(crate) amplitude: f32,
    pub(crate) horizontal_amplitude: f32,
}

impl Weather {
    fn blend_amplitudes(&mut self, other: &Self, share: f32) {
        for (ours, theirs) in self.cascades.iter_mut().zip(&other.cascades) {
            for (ours, &theirs) in ours.amplitudes.iter_mut().zip(&theirs.amplitudes) {
                *ours = ours.lerp(theirs, share);
            }
        }
    }

    fn new(state: &SeaState) -> Self {
        let spectrum = Spectrum::new(state);
        let mut cascades: [Cascade; CASCADES] = array::from_fn(|index| Cascade::new(index, state, &spectrum));
        // Cox and Munk (1954). Their constant term is faded out so that no wind leaves a mirror.
        let measured = 0.003 * state.wind_speed.min(1.0) + 0.00512 * state.wind_speed;

        // These spectra were fitted to long waves, and ripples answer to the wind far more than they
        // say. The last cascade is scaled to suit; it holds no height to speak of. Its share up to
        // 256² is taken as 1.6 times that up to 128², which keeps the scale the same for both.
        let [longer @ .., finest] = &mut cascades;
        let of_longer: f32 = longer.iter().map(|cascade| cascade.slope_variance(cascade.reach + 1)).sum();
        let gain = (DRAWN_SLOPE_SHARE * measured - of_longer) / (1.6 * finest.slope_variance(32)).max(1e-9);
        for amplitude in &mut finest.amplitudes {
            *amplitude *= gain.clamp(0.1, 2.5).sqrt();
        }

        let slope_variances = Vec4::from(cascades.each_ref().map(|cascade| cascade.slope_variance(cascade.reach + 1)));
        let conditions = Conditions {
            height_deviation: Vec4::from(cascades.each_ref().map(|cascade| cascade.height_variance().sqrt())),
            slope_deviation: slope_variances.map(f32::sqrt),
            ripple_variance: (measured - slope_variances.element_sum()).max(0.0),
            wind: state.wind_speed * Vec2::from_angle(state.wind_direction.to_radians()),
            choppiness: state.choppiness,
            // Monahan and O'Muircheartaigh (1980).
            whitecap_cover: (state.whitecaps * 3.84e-6 * state.wind_speed.powf(3.41)).min(0.5),
        };
        let (level, wind_direction) = (state.level, state.wind_direction);
        let train = Train::leading(state, &spectrum);
        Self { cascades, conditions, level, train, wind_direction, gerstner: state.gerstner.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sea::Resolution;

    #[test]
    fn authored_waves_keep_their_height_through_interrupted_changes_of_wind() {
        let wave = |height| GerstnerWave { height, wavelength: 10.0 * height, ..Default::default() };
        let mut state = SeaState {
            gerstner: [1.0, 2.0, 3.0, 4.0].map(wave).into(),
            resolution: Resolution::R128,
            ..Default::default()
        };
        let mut sea = Sea::new(&state).unwrap();
        for time in [0.0, 5.0, 10.0] {
            state.wind_speed += 1.0;
            sea.change(&state, time, 10.0).unwrap();
            for wave in &state.gerstner {
                let alike = sea.gerstner_waves(time).filter(|other| other.wavelength == wave.wavelength);
                assert!((alike.map(|other| other.height).sum::<f32>() - wave.height).abs() < 1e-5);
            }
        }
    }

    #[test]
    fn beaufort_forces_have_their_wind_speeds() {
        for (force, speeds) in [(2.0, 1.6..3.3), (6.0, 10.8..13.8), (10.0, 24.5..28.4)] {
            assert!(speeds.contains(&SeaState::beaufort(force).wind_speed));
        }
    }
}
