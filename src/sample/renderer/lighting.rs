use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use crate::{
    assets::load_environment,
    effects::{
        environment::{Environment, Sun},
        water::{HeightFog, Light, LightData},
    },
    gpu::{Access, Image, Recorder, Sampled, Sampler},
    parameters::Parameters,
    sample::content::sky::{
        Sight,
        prepared::{Backdrop, PreparedSky},
        tiles::Tiles,
    },
    scene::{Result, Sky},
    sea::Planet,
    shader_struct,
};

const READ: Access = Access::COMPUTE_READ.and(Access::FRAGMENT_READ);

shader_struct! {
    /// `SkyData` in `shaders/sample/sky.glsl`.
    pub struct SkyData {
        sun_direction: Vec3,
        sun_radius: f32,
        disc_radiance: Vec3,
        horizon: f32,
        horizon_bias: f32,
        horizon_dip: f32,
        _padding: Vec2,
    }
}

/// A [`Sky`] on the GPU, and the air and the lights under it.
pub struct Lighting {
    /// All the light but the sun's.
    pub environment: Environment,
    /// Its irradiance is zero if the sky has none.
    pub sun: Sun,
    /// For `sky_backdrop` in `shaders/sample/sky.glsl`, with [`Self::backdrop`].
    pub data: SkyData,
    /// The share of the light that a metre of air scatters at sea level, over land and sea alike.
    pub fog_density: f32,
    /// More of it, low down.
    pub height_fog: HeightFog,
    /// Every lamp and light, on land and sea alike, placed from the eye.
    pub(super) lights: Vec<Light>,
    /// Those of them that give any light, for `shaders/include/lights.glsl`.
    pub(super) light_data: Vec<LightData>,
    /// The eye's height over the sea.
    altitude: f32,
    planet: Planet,
    backdrop: Image,
    tiles: Option<Box<Tiles>>,
}

impl Lighting {
    /// Loads or generates the sky, and records the commands that upload and filter it.
    pub fn new(recorder: &mut Recorder<'_>, sky: &Sky) -> Result<Self> {
        sky.validate()?;
        Self::upload(recorder, PreparedSky::new(sky, sky.file.as_deref().map(load_environment).transpose()?))
    }

    pub(crate) fn upload(recorder: &mut Recorder<'_>, sky: PreparedSky) -> Result<Self> {
        let PreparedSky { light, sun, layout, backdrop, fog_density } = sky;
        let (backdrop, tiles) = match backdrop {
            Backdrop::Picture(texels) => (Image::with_data(recorder, layout.backdrop(), &texels, READ)?, None),
            Backdrop::Generated(tiles) => {
                let image = Image::new(recorder.gpu(), layout.backdrop())?;
                recorder.barrier([image.transition(Access::NONE, READ)]);
                (image, Some(tiles))
            }
        };
        let data = SkyData {
            sun_direction: sun.direction,
            sun_radius: sun.angular_radius,
            disc_radiance: sun.irradiance / (PI * sun.angular_radius.powi(2)),
            horizon: layout.rows.horizon,
            horizon_bias: layout.rows.horizon_bias,
            ..Default::default()
        };
        let environment = Environment::from_panorama(recorder, &light)?;
        Ok(Self {
            environment,
            sun,
            data,
            fog_density,
            altitude: 0.0,
            planet: Planet::default(),
            height_fog: HeightFog::default(),
            lights: Vec::new(),
            light_data: Vec::new(),
            backdrop,
            tiles,
        })
    }

    /// Thins the haze and lowers the horizon, for an eye this high over the sea.
    pub fn climb_to(&mut self, altitude: f64, planet: Planet) {
        (self.altitude, self.planet, self.data.horizon_dip) = (altitude as f32, planet, planet.dip(altitude) as f32);
    }

    /// As last given to [`Self::climb_to`]. It bends all that the camera sees, but shadows are cast in the flat world.
    pub fn planet(&self) -> Planet {
        self.planet
    }

    /// The mean of [`Self::fog_density`] from the eye down to the sea, as the air thins with height.
    pub fn haze(&self) -> f32 {
        /// In metres. It gives the whole air the optical depth that the generated sky's has.
        const SCALE_HEIGHT: f32 = 1800.0;
        let climb = (self.altitude / SCALE_HEIGHT).max(1e-6);
        self.fog_density * -(-climb).exp_m1() / climb
    }

    /// Makes a part of [`Self::backdrop`] ready. A generated sky is traced when it is first seen.
    pub fn reveal(&mut self, recorder: &mut Recorder<'_>, sight: Sight) -> crate::Result<()> {
        let Some(tiles) = &mut self.tiles else { return Ok(()) };
        recorder.require_same_gpu(self.backdrop.gpu())?;
        // `tw_planet_sky` raises directions by up to this.
        tiles.trace(Sight { angle: sight.angle + 2.0 * self.data.horizon_dip.asin(), ..sight });
        tiles.send(recorder, &self.backdrop, READ)
    }

    /// Takes a frame's lights, which are placed from the eye. It follows [`Self::climb_to`].
    pub fn place_lights(&mut self, lights: impl Iterator<Item = Light>) {
        let bent = |&light: &Light| Light { position: self.planet.bend(light.position.as_dvec3()).as_vec3(), ..light };
        self.lights.clear();
        self.lights.extend(lights);
        self.light_data.clear();
        self.light_data.extend(self.lights.iter().take(Light::MOST).filter_map(|light| bent(light).data(f32::MAX)));
    }

    /// For `sky_backdrop` in `shaders/sample/sky.glsl`, in a compute or fragment shader, along revealed directions.
    pub fn backdrop(&self) -> Sampled {
        self.backdrop.sampled(Sampler::LinearRepeat)
    }
}
