use ash::vk;
use glam::{DVec2, UVec2, Vec2, Vec3, Vec4};

use super::{Canvas, CanvasData, PICTURE_READ, SpotLight, SpotLightData, check_time, images};
use crate::{
    Error, Result,
    effects::noise::Tile,
    gpu::{
        Access, Blend, ComputePipeline, Gpu, GraphicsDesc, GraphicsPipeline, HostImage, Image, ImageDesc, Pass,
        Recorder, Sampled, Sampler, StorageImage, Uniform,
    },
    parameters,
    parameters::Parameters,
    program, shader_struct,
};

parameters! {
    /// Sunlight on water seen from above: two copies of a noise picture that slide past each other.
    #[derive(Copy)]
    pub struct Shimmer {
        /// Which way the first copy slides: 0 is right, and 90 is down.
        angle: f32 = 30.0, "degrees", -360.0..=360.0;
        /// How fast it slides.
        speed: f32 = 0.03, "tiles/s", -100.0..=100.0;
        /// The second copy slides the other way, this many times as fast.
        counter_speed: f32 = 0.8, "", -100.0..=100.0;
        /// How much of the canvas the noise picture covers before it repeats.
        tile: Vec2 = Vec2::splat(720.0), "canvas units", 0.001..=1e7;
        /// What the glints are multiplied by. The default only fades with distance.
        light: SpotLight = SpotLight {
            position: Vec3::new(200.0, 988.0, 50.0),
            attenuation: Vec3::new(0.5, 1e-4, 2e-5),
            diffuse: Vec3::ZERO,
            specular: Vec3::ZERO,
            ..Default::default()
        };
    }
}

shader_struct! {
    /// `TwShimmer` in `shaders/include/shimmer.glsl`.
    pub struct ShimmerData {
        light: SpotLightData,
        scroll: Vec4,
        tile: Vec2,
        _padding: Vec2,
    }
}

impl Shimmer {
    /// For shaders, at a time in seconds.
    pub fn data(&self, time: f64) -> Result<ShimmerData> {
        self.validate()?;
        check_time(time)?;
        let travel = time * f64::from(self.speed) * DVec2::from_angle(f64::from(self.angle).to_radians());
        let [first, second] = [-1.0, f64::from(self.counter_speed)].map(|rate| (rate * travel).fract_gl().as_vec2());
        Ok(ShimmerData {
            light: self.light.data()?,
            scroll: (first, second).into(),
            tile: self.tile,
            _padding: Vec2::ZERO,
        })
    }
}

/// A tiling grey picture of the net of light that ripples cast, with mips, in [`PICTURE_READ`].
pub fn shimmer_noise(recorder: &mut Recorder<'_>) -> Result<Image> {
    const SIZE: u32 = 512;
    let [bend_x, bend_y, patches] = [(21, 6), (22, 6), (23, 3)].map(|(seed, cells)| Tile::octaves(seed, cells, 2));
    let cells = Tile::new(24, 7);
    let texel = |index| {
        let uv = (UVec2::new(index % SIZE, index / SIZE).as_vec2() + 0.5) / SIZE as f32;
        let bent = uv + 0.07 * Vec2::new(Tile::fractal(&bend_x, uv), Tile::fractal(&bend_y, uv));
        let net = (cells.cell_wall(bent) * (0.9 + 0.15 * Tile::fractal(&patches, uv))).powi(10);
        (255.0 * (0.17 + 0.83 * net / (net + 0.35))) as u8
    };
    let texels: Vec<_> = (0..SIZE * SIZE).map(texel).collect();
    let desc = ImageDesc::new("shimmer noise", UVec2::splat(SIZE), vk::Format::R8_UNORM, vk::ImageUsageFlags::SAMPLED);
    Image::with_data(recorder, desc.with_all_mips(), &texels, PICTURE_READ)
}

/// One frame's shimmer.
#[derive(Clone, Copy, Debug)]
pub struct ShimmerInputs<'a> {
    /// How it looks.
    pub shimmer: &'a Shimmer,
    /// A tiling picture whose red is read, such as [`shimmer_noise`]. It gets no barrier, so it is ready to be read.
    pub noise: HostImage,
    /// What the target shows.
    pub canvas: Canvas,
    /// Seconds.
    pub time: f64,
}

shader_struct! {
    struct Shimmering {
        shimmer: ShimmerData,
        canvas: CanvasData,
    }
}

impl ShimmerInputs<'_> {
    fn bind(&self, recorder: &mut Recorder<'_>) -> Result<Shared> {
        let shimmering = Shimmering { shimmer: self.shimmer.data(self.time)?, canvas: self.canvas.data()? };
        let noise = images::picture(recorder.gpu(), "noise", &self.noise, Sampler::LinearRepeat)?;
        Ok(Shared { shimmering: recorder.uniform(&shimmering)?, noise })
    }
}

program! {
    const DRAW = ["flat/shimmer.vert", "flat/shimmer.frag"];
    struct Shared {
        0 => shimmering: Uniform<Shimmering>,
        1 => noise: Sampled,
    }
}

program! {
    const BETWEEN = ["flat/shimmer.comp"];
    struct Between {
        0 => shimmering: Uniform<Shimmering>,
        1 => noise: Sampled,
        2 => source: Sampled,
        3 => target: StorageImage,
    }
}

program! {
    const IN_PLACE = ["flat/shimmer_in_place.comp"];
    struct InPlace {
        0 => shimmering: Uniform<Shimmering>,
        1 => noise: Sampled,
        2 => target: StorageImage,
    }
}

/// Adds the shimmer with one blended draw inside the host's pass. Alpha is left as it is.
pub struct ShimmerDraw(GraphicsPipeline<Shared>);

impl ShimmerDraw {
    /// Compiles the shaders for a pass.
    ///
    /// # Safety
    /// `pass` is valid on this device, and [`Self::draw`] is called only inside passes that it describes.
    pub unsafe fn new(gpu: &Gpu, pass: &Pass) -> Result<Self> {
        images::require_blending(gpu, pass)?;
        let desc = GraphicsDesc { blend: Blend::Premultiplied, ..Default::default() };
        // SAFETY: the caller vouches for the pass, and the vertex shader has no inputs.
        unsafe { GraphicsPipeline::new(gpu, &DRAW, pass, &desc) }.map(Self)
    }

    /// Covers the viewport and scissor that the host has set.
    pub fn draw(&self, recorder: &mut Recorder<'_>, inputs: &ShimmerInputs<'_>) -> Result<()> {
        let bindings = inputs.bind(recorder)?;
        recorder.pass(c"shimmer", |recorder| self.0.draw(recorder, &bindings, 3, 1))
    }
}

/// Adds the shimmer with one dispatch. Alpha is left as it is.
pub struct ShimmerFilter {
    between: ComputePipeline<Between>,
    in_place: ComputePipeline<InPlace>,
}

impl ShimmerFilter {
    /// Compiles the shaders.
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            between: ComputePipeline::new(gpu, &BETWEEN, &[])?,
            in_place: ComputePipeline::new(gpu, &IN_PLACE, &[])?,
        })
    }

    /// Fills `target` with `source` plus the shimmer.
    pub fn record(
        &self,
        recorder: &mut Recorder<'_>,
        inputs: &ShimmerInputs<'_>,
        source: &HostImage,
        target: &HostImage,
    ) -> Result<()> {
        inputs.canvas.require_pixels(target.size)?;
        let Shared { shimmering, noise } = inputs.bind(recorder)?;
        images::filter(recorder, c"shimmer", source, target, |recorder, source| {
            let bindings = Between { shimmering, noise, source, target: target.storage() };
            self.between.prepare(recorder, &bindings, target.size.extend(1))
        })
    }

    /// Adds the shimmer to an RGBA16F storage image.
    pub fn record_in_place(
        &self,
        recorder: &mut Recorder<'_>,
        inputs: &ShimmerInputs<'_>,
        target: &HostImage,
    ) -> Result<()> {
        target.require("target", vk::ImageUsageFlags::STORAGE)?;
        if target.format != vk::Format::R16G16B16A16_SFLOAT || target.entry.layout == vk::ImageLayout::UNDEFINED {
            let problem =
                format!("it is {:?} in {:?}, but must hold an RGBA16F picture", target.format, target.entry.layout);
            return Err(Error::misuse("target", problem));
        }
        inputs.canvas.require_pixels(target.size)?;
        let Shared { shimmering, noise } = inputs.bind(recorder)?;
        recorder.pass(c"shimmer", |recorder| {
            let bindings = InPlace { shimmering, noise, target: target.storage() };
            let dispatch = self.in_place.prepare(recorder, &bindings, target.size.extend(1))?;
            recorder.barrier([target.acquire(Access::COMPUTE_READ_WRITE)]);
            dispatch.record(recorder);
            recorder.barrier([target.release(Access::COMPUTE_READ_WRITE)]);
            Ok(())
        })
    }
}
