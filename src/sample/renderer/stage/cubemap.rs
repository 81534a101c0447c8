//! A cubemap of the scenery that stands still, which water and metal mirror where the screen does not show it.

use std::array;

use ash::vk;
use glam::{DVec3, UVec2, Vec2, Vec3};

use super::targets::Targets;
use crate::{
    Result,
    effects::{
        environment::LocalCubemap,
        view::{ResolvedView, ViewData},
    },
    gpu::{Access, ComputePipeline, Image, ImageDesc, ImageKind, Recorder, Sampled, Sampler, StorageImage, Uniform},
    program,
    sample::renderer::lighting::Lighting,
    scene::{Camera, Frame, Show},
    shader_struct,
};

const MIPS: usize = 3;
const READ: Access = Access::COMPUTE_READ.and(Access::FRAGMENT_READ);
/// In metres. It is drawn again once the eye has gone this far, or the sea has risen or fallen by the second.
const MOST_TRAVEL: f64 = 4.0;
const MOST_TIDE: f32 = 0.25;
/// In the order of a cube's layers.
const FACES: [DVec3; 6] = [DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y, DVec3::Z, DVec3::NEG_Z];

shader_struct! {
    struct Face {
        view: ViewData,
        index: u32,
        sea_level: f32,
        curvature: f32,
        _padding: u32,
    }
}

program! {
    const CUBE_FACE = ["sample/stage/cube_face.comp"];
    struct FaceBindings {
        0 => face: Uniform<Face>,
        1 => colour: Sampled,
        2 => depth: Sampled,
        3 => colours: [StorageImage; MIPS],
        4 => distances: StorageImage,
    }
}

/// What a cubemap was drawn from.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub eye: DVec3,
    sea_level: f32,
    /// The sun's direction and irradiance, and the sum of the lamps' intensities.
    light: [Vec3; 3],
}

impl Moment {
    pub fn new(eye: DVec3, sea_level: f32, lighting: &Lighting) -> Self {
        let lamps = lighting.lights.iter().map(|light| light.intensity).sum();
        Self { eye, sea_level, light: [lighting.sun.direction, lighting.sun.irradiance, lamps] }
    }

    fn stands_for(&self, other: &Self) -> bool {
        self.eye.distance(other.eye) < MOST_TRAVEL
            && (self.sea_level - other.sea_level).abs() < MOST_TIDE
            && self.light == other.light
    }
}

/// Its images rest ready for compute and fragment shaders.
pub struct SceneryCubemap {
    pub(super) targets: Targets,
    pub(super) drawn_at: Option<Moment>,
    colours: Image,
    distances: Image,
    pipeline: ComputePipeline<FaceBindings>,
}

impl SceneryCubemap {
    /// Texels along a face, for a picture of this size. Reflections are blurred, so they need far fewer than it has.
    pub(super) fn side_for(picture: UVec2) -> u32 {
        (picture.y / 6).next_power_of_two().clamp(32, 256)
    }

    pub(super) fn new(recorder: &mut Recorder<'_>, side: u32) -> Result<Self> {
        let (gpu, size) = (recorder.gpu(), UVec2::splat(side));
        let cube = |name| ImageDesc { kind: ImageKind::Cube, ..ImageDesc::computed(name, size) };
        let colours = Image::new(gpu, ImageDesc { mips: MIPS as u32, ..cube("scenery cubemap") })?;
        let distances = Image::new(gpu, ImageDesc { format: vk::Format::R32_SFLOAT, ..cube("scenery distances") })?;
        let (targets, pipeline) = (Targets::new(gpu, size)?, ComputePipeline::new(gpu, &CUBE_FACE, &[])?);
        recorder.barrier([&colours, &distances].map(|image| image.transition(Access::NONE, READ)));
        Ok(Self { targets, drawn_at: None, colours, distances, pipeline })
    }

    pub(super) fn side(&self) -> u32 {
        self.colours.size().x
    }

    pub(super) fn holds(&self, now: &Moment) -> bool {
        self.drawn_at.is_some_and(|then| then.stands_for(now))
    }

    /// For a view whose origin is `origin`, once it has been drawn.
    pub fn placed(&self, origin: DVec3) -> Option<LocalCubemap> {
        let cubemap = LocalCubemap::new(self.colours.as_host(READ, READ), (self.drawn_at?.eye - origin).as_vec3());
        Some(LocalCubemap { distances: Some(self.distances.as_host(READ, READ)), ..cubemap })
    }

    /// Has `draw` fill its targets for each face in turn, and leave them ready for compute shaders.
    pub(super) fn record(
        &self,
        recorder: &mut Recorder<'_>,
        (camera, now): (&Camera, &Moment),
        curvature: f32,
        mut draw: impl FnMut(&mut Recorder<'_>, &Camera, &Frame) -> Result<ResolvedView>,
    ) -> Result<()> {
        let frame = Frame { size: self.colours.size(), time: 0.0, jitter: Vec2::ZERO, show: Show::Final };
        let (cubes, sea_level) = ([&self.colours, &self.distances], now.sea_level - now.eye.y as f32);
        recorder.barrier(cubes.map(|image| image.transition(READ.discarded(), Access::COMPUTE_WRITE)));
        for (index, forward) in (0..).zip(FACES) {
            let camera = Camera { target: camera.position + forward, field_of_view: 90.0, roll: 0.0, ..camera.clone() };
            let view = draw(recorder, &camera, &frame)?.data;
            let bindings = FaceBindings {
                face: recorder.uniform(&Face { view, index, sea_level, curvature, _padding: 0 })?,
                colour: self.targets.colour.sampled(Sampler::NearestClamp),
                depth: self.targets.depth.sampled(Sampler::NearestClamp),
                colours: array::from_fn(|mip| self.colours.storage(mip as u32)),
                distances: self.distances.storage(0),
            };
            self.pipeline.dispatch(recorder, &bindings, frame.size.extend(1))?;
            recorder.barrier(cubes.map(|image| image.transition(Access::COMPUTE_WRITE, Access::COMPUTE_WRITE)));
        }
        recorder.barrier(cubes.map(|image| image.transition(Access::COMPUTE_WRITE, READ)));
        Ok(())
    }
}
