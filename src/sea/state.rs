use crate::{choice, parameters};

choice! {
    /// How the wind sea's energy is shared among frequencies.
    pub enum SpectrumKind {
        /// A sea that is still growing with its fetch (Hasselmann and others, 1973).
        Jonswap = "jonswap",
        /// A fully grown sea; the fetch does not matter.
        PiersonMoskowitz = "pierson-moskowitz",
        /// JONSWAP, held down by the sea's `depth` (Bouws and others, 1985).
        Tma = "tma",
    }
}

choice! {
    /// Texels along each side of a cascade. The waves are the same at every resolution; more texels
    /// make them smoother and add finer ripples.
    pub enum Resolution {
        /// 128²: ripples down to 12 cm.
        R128 = "128",
        /// 256²: down to 6 cm.
        R256 = "256",
        /// 512²: down to 3 cm.
        R512 = "512",
        /// 1024²: down to 1.5 cm.
        R1024 = "1024",
    }
}

impl Resolution {
    /// The number itself.
    pub fn texels(self) -> u32 {
        128 << self as u32
    }
}

parameters! {
    /// Long, regular waves from a distant storm.
    #[derive(Copy)]
    pub struct Swell {
        /// Significant height.
        height: f32 = 1.0, "m", 0.0..=20.0;
        /// Time between crests.
        period: f32 = 10.0, "s", 2.0..=20.0;
        /// Where it travels to.
        direction: f32 = 0.0, "degrees (0 is +X, 90 is +Z)", -360.0..=360.0;
        /// How far its parts stray from that direction.
        spread: f32 = 10.0, "degrees", 2.0..=60.0;
    }
}

parameters! {
    /// One authored wave train.
    #[derive(Copy)]
    pub struct GerstnerWave {
        /// From trough to crest.
        height: f32 = 1.0, "m", 0.0..=30.0;
        /// From crest to crest.
        wavelength: f32 = 40.0, "m", 0.5..=2000.0;
        /// Where it travels to.
        direction: f32 = 0.0, "degrees (0 is +X, 90 is +Z)", -360.0..=360.0;
        /// Sideways motion: 0 gives a sine, and 1 the circles of real water.
        choppiness: f32 = 1.0, "", 0.0..=2.0;
        /// At time 0 a crest lies this far through a wavelength from the origin.
        phase: f32 = 0.0, "turns", -1.0..=1.0;
    }
}

parameters! {
    /// What the sea is doing.
    pub struct SeaState {
        /// Off leaves the ocean out, for a pool or a lake. Lakes and rivers still take their ripples from its wind.
        enabled: bool = true;
        /// Wind speed 10 m above the water.
        wind_speed: f32 = 8.0, "m/s", 0.0..=50.0;
        /// Where the wind blows to.
        wind_direction: f32 = 30.0, "degrees (0 is +X, 90 is +Z)", -360.0..=360.0;
        /// The stretch of open water that the wind has crossed. Waves stop growing at about 1,700
        /// times the square of the wind speed.
        fetch: f32 = 100_000.0, "m", 10.0..=5e6;
        /// The wind sea's spectrum.
        spectrum: SpectrumKind = SpectrumKind::Jonswap;
        /// Widens or narrows the fan of wave directions; 1 is as measured at sea.
        spread: f32 = 1.0, "", 0.25..=4.0;
        /// Sideways motion, which sharpens crests and widens troughs.
        choppiness: f32 = 1.1, "", 0.0..=2.0;
        /// Scales the share of the sea under whitecaps; 1 is as measured at sea for the wind.
        whitecaps: f32 = 1.0, "", 0.0..=20.0;
        /// The time in which a whitecap's foam thins to a third.
        foam_life: f32 = 3.0, "s", 0.1..=20.0;
        /// Swells, independent of the wind.
        swells: Vec<Swell> = Vec::new(), "", 0.0..=8.0;
        /// Authored waves, added to the rest.
        gerstner: Vec<GerstnerWave> = Vec::new(), "", 0.0..=4.0;
        /// The height of the still surface.
        level: f64 = 0.0, "m", -1e7..=1e7;
        /// The depth of the open water, which sets the speed of long waves.
        depth: f32 = 1000.0, "m", 0.5..=11_000.0;
        /// Curves the sea as it is drawn; 0 is flat, and the Earth's is 6,371,000.
        planet_radius: f64 = 0.0, "m", 0.0..=1e8;
        /// Picks one of the many seas that fit this description.
        seed: u32 = 1, "", 0.0..=4_294_967_295.0;
        /// The waves repeat exactly after this long. Short loops round their speeds more coarsely.
        loop_period: f32 = 4096.0, "s", 4.0..=4096.0;
        /// Texels along each side of the four cascades.
        resolution: Resolution = Resolution::R256;
    }
}

impl SeaState {
    /// A fully grown sea under a wind of this Beaufort force, from 0 to 12.
    pub fn beaufort(force: f32) -> Self {
        Self { wind_speed: 0.836 * force.powf(1.5), spectrum: SpectrumKind::PiersonMoskowitz, ..Self::default() }
    }
}
