use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles, Vec4};

use crate::{
    Error, Result, choice,
    effects::{
        check_place, check_time,
        foam::{ShoreFoam, ShoreFoamData},
    },
    parameters,
    parameters::Parameters,
    shader_struct,
};

choice! {
    /// Where the water's depth is read from.
    pub enum DepthSource {
        /// The scene's depth. Foam rings whatever stands in the water, and shifts with the camera.
        Prepass = "prepass",
        /// A baked map. Foam keeps to the ground's contours from any side.
        Baked = "baked",
        /// Foam goes by the lesser of the two, and colour by the prepass.
        Both = "both",
    }
}

parameters! {
    /// How a tiling texture lies on the sea.
    #[derive(Copy)]
    pub struct Scroll {
        /// The side of one tile.
        size: f32 = 16.0, "m", 0.01..=1e5;
        /// Its drift along x and z.
        velocity: Vec2 = Vec2::ZERO, "m/s", -100.0..=100.0;
    }
}

impl Scroll {
    const fn new(size: f32, x: f32, z: f32) -> Self {
        Self { size, velocity: Vec2::new(x, z) }
    }

    fn data(self, origin: DVec3, time: f64) -> Vec4 {
        let offset = ((origin.xz() - self.velocity.as_dvec2() * time) / f64::from(self.size)).rem_euclid(DVec2::ONE);
        offset.as_vec2().extend(self.size.recip()).extend(0.0)
    }
}

parameters! {
    /// How the classic sea looks. Colours are linear.
    pub struct ClassicSeaSettings {
        /// The surface's height.
        level: f64 = 0.0, "m", -1e7..=1e7;
        /// Where the compute pass reads the water's depth from.
        depth_from: DepthSource = DepthSource::Prepass;
        /// x: the opacity that a metre of thickness adds. y: how far opaque water has turned from bright to dark, where
        /// 0.5 is all the way; it also scales both. z: the base texture's share of the colour.
        range: Vec3 = Vec3::new(0.25, 0.5, 0.3), "", 0.0..=100.0;
        /// Shallow water.
        bright: Vec3 = Vec3::new(0.1, 1.7, 1.5), "linear RGB", 0.0..=1000.0;
        /// Deep water.
        dark: Vec3 = Vec3::new(0.0, 0.3, 0.9), "linear RGB", 0.0..=1000.0;
        /// How tight the light's glints are.
        strength: f32 = 1.0, "", 0.001..=100.0;
        /// Their colour.
        specular_colour: Vec3 = Vec3::new(3.0, 2.8, 2.4), "linear RGB", 0.0..=1000.0;
        /// Multiplies the normal map's slopes.
        ripples: f32 = 1.0, "", 0.0..=10.0;
        /// The share of a second sample of the normal map, which hides the first one's tiles.
        cross_ripples: f32 = 0.0, "", 0.0..=1.0;
        /// How much of `sky_colour` is mirrored at a grazing angle.
        sky_mirror: f32 = 0.0, "", 0.0..=1.0;
        /// The sky near the horizon.
        sky_colour: Vec3 = Vec3::new(0.45, 0.7, 0.95), "linear RGB", 0.0..=1000.0;
        /// Multiplies the foam texture in the shallows.
        lace: f32 = 1.0, "", 0.0..=10.0;
        /// All foam.
        foam_colour: Vec3 = Vec3::ONE, "linear RGB", 0.0..=1000.0;
        /// Multiplies the noise that breaks up the shore's bands.
        foam_noise: f32 = 1.0, "", 0.0..=10.0;
        /// The bands of foam along the shore.
        shore_foam: ShoreFoam = ShoreFoam::default();
        /// The base texture.
        base_scroll: Scroll = Scroll::new(47.0, 0.25, -0.3);
        /// The normal map.
        normal_scroll: Scroll = Scroll::new(19.0, 0.3, -0.55);
        /// Its second sample.
        cross_normal_scroll: Scroll = Scroll::new(53.0, -0.6, -0.5);
        /// The foam texture.
        lace_scroll: Scroll = Scroll::new(17.0, 0.16, -0.1);
        /// Its second sample.
        cross_lace_scroll: Scroll = Scroll::new(27.0, -0.12, -0.14);
        /// The bands' noise.
        noise_scroll: Scroll = Scroll::new(23.0, 0.2, 0.1);
    }
}

shader_struct! {
    /// `TwClassicSea` in `shaders/include/classic_sea.glsl`, from [`ClassicSeaSettings::data`].
    pub struct ClassicSeaData {
        layers: [Vec4; 6],
        shore_foam: ShoreFoamData,
        range: Vec3,
        strength: f32,
        bright: Vec3,
        ripples: f32,
        dark: Vec3,
        cross_ripples: f32,
        specular_colour: Vec3,
        lace: f32,
        foam_colour: Vec3,
        foam_noise: f32,
        sky_colour: Vec3,
        sky_mirror: f32,
        to_light: Vec3,
        level: f32,
    }
}

impl ClassicSeaSettings {
    /// Checks the settings and lays them out for a shader whose points are measured from `origin`, at a time in
    /// seconds. Both vectors have Y up.
    pub fn data(&self, origin: DVec3, to_light: Vec3, time: f64) -> Result<ClassicSeaData> {
        self.validate()?;
        if self.range.z > 1.0 {
            return Err(Error::OutOfRange { name: "range.z", value: self.range.z.into(), min: 0.0, max: 1.0 });
        }
        check_time(time)?;
        check_place("origin", origin)?;
        let layers = [
            self.base_scroll,
            self.normal_scroll,
            self.cross_normal_scroll,
            self.lace_scroll,
            self.cross_lace_scroll,
            self.noise_scroll,
        ];
        Ok(ClassicSeaData {
            layers: layers.map(|scroll| scroll.data(origin, time)),
            shore_foam: self.shore_foam.data(time),
            range: self.range,
            strength: self.strength,
            bright: self.bright,
            ripples: self.ripples,
            dark: self.dark,
            cross_ripples: self.cross_ripples,
            specular_colour: self.specular_colour,
            lace: self.lace,
            foam_colour: self.foam_colour,
            foam_noise: self.foam_noise,
            sky_colour: self.sky_colour,
            sky_mirror: self.sky_mirror,
            to_light: to_light.try_normalize().ok_or_else(|| Error::misuse("to_light", "it is not a direction"))?,
            level: (self.level - origin.y) as f32,
        })
    }
}
