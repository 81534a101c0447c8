use super::check_time;
use crate::{Error, Result, parameters, parameters::Parameters};

parameters! {
    /// A row of sprung columns of water, each of which pulls on its neighbours.
    #[derive(Copy)]
    pub struct Springs {
        /// How many columns span the sprite.
        columns: u32 = 384, "", 2.0..=4096.0;
        /// How hard a column is pulled back to rest.
        stiffness: f32 = 14.0, "1/s²", 0.0..=10_000.0;
        /// How fast a column loses its speed. Waves shrink at half of this rate.
        damping: f32 = 1.8, "1/s", 0.0..=100.0;
        /// How fast a disturbance spreads. Times the columns, it is at most 200.
        spread: f32 = 0.12, "u/s", 0.0..=100.0;
    }
}

/// The moving surface of [`Springs`], which adds to a [`WaveLine`](super::WaveLine)'s edge.
///
/// It takes fixed steps on a clock of its own, so it is the same at any frame rate.
#[derive(Clone, Debug)]
pub struct Splash {
    springs: Springs,
    /// The step that `levels` and `speeds` are at: the first that is after the time last asked for.
    step: i64,
    levels: Vec<f32>,
    speeds: Vec<f32>,
    /// The levels at the time last asked for.
    depths: Vec<f32>,
}

impl Splash {
    /// Steps a second.
    pub const RATE: f64 = 240.0;
    /// The most seconds that one call simulates. The rest of a longer gap only calms the water.
    pub const LONGEST_GAP: f64 = 1.0;

    /// Still water at a time in seconds.
    pub fn new(springs: Springs, time: f64) -> Result<Self> {
        springs.validate()?;
        // Courant's condition, with room for the stiffness: a wave crosses less than a column in a step.
        let most = 200.0 / f64::from(springs.columns);
        if f64::from(springs.spread) > most {
            return Err(Error::OutOfRange { name: "spread", value: springs.spread.into(), min: 0.0, max: most });
        }
        let still = vec![0.0; springs.columns as usize];
        let mut splash = Self { springs, step: 0, levels: still.clone(), speeds: still.clone(), depths: still };
        splash.reset(time)?;
        Ok(splash)
    }

    /// Stills the water, and sets its clock.
    pub fn reset(&mut self, time: f64) -> Result<()> {
        self.step = Self::step_after(time)?;
        [&mut self.levels, &mut self.speeds, &mut self.depths].into_iter().for_each(|values| values.fill(0.0));
        Ok(())
    }

    /// Runs on to `time`. An earlier time than the last sets the clock back and leaves the water as it is.
    pub fn advance(&mut self, time: f64) -> Result<()> {
        let step = Self::step_after(time)?;
        let due = (step - self.step).max(0);
        let taken = due.min((Self::LONGEST_GAP * Self::RATE) as i64 + 1);
        (0..taken).for_each(|_| self.take_step());
        if due > taken {
            let calm = (-0.5 * f64::from(self.springs.damping) * (due - taken) as f64 / Self::RATE).exp() as f32;
            self.levels.iter_mut().chain(&mut self.speeds).for_each(|value| *value *= calm);
        }
        self.step = step;
        // A step moves each column at its new speed, so this goes back exactly along the last one.
        let early = (step as f64 / Self::RATE - time) as f32;
        for ((shown, depth), speed) in self.depths.iter_mut().zip(&self.levels).zip(&self.speeds) {
            *shown = depth - early * speed;
        }
        Ok(())
    }

    /// Advances to `time`, when something `width` across (in u) hits the water at `u` and drives it
    /// down at `speed` (in v a second). The water that it pushes aside rises around it.
    pub fn strike(&mut self, time: f64, u: f32, width: f32, speed: f32) -> Result<()> {
        if !(u.abs() <= 1e3 && (0.0..=1e3).contains(&width) && speed.abs() <= 1e3) {
            let problem =
                format!("u {u}, width {width} and speed {speed} must be within 1000, and a width is not negative");
            return Err(Error::misuse("strike", problem));
        }
        self.advance(time)?;
        let gaps = (self.speeds.len() - 1) as f32;
        let radius = (0.5 * width * gaps).max(1.5);
        for (column, value) in self.speeds.iter_mut().enumerate() {
            // The Ricker wavelet, whose integral is 0, so that the water keeps its volume.
            let squared = ((column as f32 - u * gaps) / radius).powi(2);
            *value += speed * (1.0 - squared) * (-0.5 * squared).exp();
        }
        Ok(())
    }

    /// How far each column is below rest, in v, from left to right.
    pub fn depths(&self) -> &[f32] {
        &self.depths
    }

    /// How far the surface is below rest at `u`, in v.
    pub fn depth(&self, u: f32) -> f32 {
        let along = u.clamp(0.0, 1.0) * (self.depths.len() - 1) as f32;
        let column = (along as usize).min(self.depths.len() - 2);
        self.depths[column] + (self.depths[column + 1] - self.depths[column]) * (along - column as f32)
    }

    fn step_after(time: f64) -> Result<i64> {
        check_time(time)?;
        Ok((time * Self::RATE).floor() as i64 + 1)
    }

    /// Semi-implicit Euler. The ends reflect, like the walls of a pool.
    fn take_step(&mut self) {
        let Springs { stiffness, damping, spread, .. } = self.springs;
        let (seconds, last) = (Self::RATE.recip() as f32, self.levels.len() - 1);
        let (tension, kept) = ((spread * last as f32).powi(2), (-damping * seconds).exp());
        // Arithmetic on subnormal numbers is slow, and dying waves would reach them.
        let flushed = |value: f32| if value.abs() < 1e-20 { 0.0 } else { value };
        for (column, speed) in self.speeds.iter_mut().enumerate() {
            let depth = self.levels[column];
            let bend = self.levels[column.saturating_sub(1)] + self.levels[(column + 1).min(last)] - 2.0 * depth;
            *speed = flushed(kept * (*speed + seconds * (tension * bend - stiffness * depth)));
        }
        for (depth, speed) in self.levels.iter_mut().zip(&self.speeds) {
            *depth += seconds * speed;
        }
    }
}
