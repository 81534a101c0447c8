//! The library's three ways of drawing the water, as `renderer.path` chooses.

use ash::vk;
use glam::UVec2;

use crate::{
    Result,
    effects::water::{
        GBuffer, LightingTargets, MeshBindings, MeshDesc, MeshTargets, MeshVertex, SceneImages, SurfaceTargets,
        Targets, Water, WaterFrame, WaterMesh, WaterPath, WaterSettings,
    },
    gpu::{Access, Attachment, DepthTest, GraphicsDesc, GraphicsPipeline, Image, ImageDesc, Pass, Recorder},
    program,
};

const READ: Access = Access::COMPUTE_READ;
const DEPTH_FORMAT: vk::Format = vk::Format::D32_SFLOAT;

program! {
    const BACKGROUND = ["water/composite.vert", "sample/water/background.frag"];
    const MESH = ["sample/water/mesh.vert", "sample/water/mesh.frag"];
    struct RasterBindings {
        ..water: MeshBindings,
    }
}

/// What each path draws into. One that is never chosen makes nothing.
#[derive(Default)]
pub(super) struct Paths {
    output: Option<Image>,
    gbuffer: Option<GBuffer>,
    raster: Option<Raster>,
}

impl Paths {
    /// Returns the scene with the water in it, in [`Access::COMPUTE_READ`].
    pub fn draw(
        &mut self,
        recorder: &mut Recorder<'_>,
        water: &mut Water,
        (path, settings): (WaterPath, &WaterSettings),
        frame: &WaterFrame<'_, SceneImages>,
    ) -> Result<&Image> {
        let SceneImages { colour, depth } = frame.targets;
        if path == WaterPath::Mesh {
            let fitting = self.raster.take().filter(|raster| raster.resolution == settings.grid_side());
            let raster = fitting.map_or_else(|| Raster::new(recorder, settings.grid_side()), Ok)?;
            return self.raster.insert(raster).draw(recorder, water, settings, frame);
        }
        let output = Image::sized(&mut self.output, recorder.gpu(), ImageDesc::computed("with water", colour.size))?;
        let targets = Targets::new(colour, depth, output.as_host(READ.discarded(), READ));
        if path == WaterPath::Compute {
            water.record(recorder, settings, &frame.with_targets(targets))?;
        } else {
            let gbuffer = self.gbuffer.get_or_insert_with(|| GBuffer::new(recorder.gpu(), Default::default()));
            water.record_surface(
                recorder,
                settings,
                &frame.with_targets(SurfaceTargets { scene_depth: depth }),
                gbuffer,
            )?;
            water.record_lighting(recorder, settings, &frame.with_targets(LightingTargets::new(targets)), gbuffer)?;
        }
        Ok(output)
    }
}

/// A pass of the engine's own, which draws the mesh over a copy of the stage.
struct Raster {
    resolution: u32,
    mesh: WaterMesh,
    background: GraphicsPipeline<RasterBindings>,
    surface: GraphicsPipeline<RasterBindings>,
    colour: Option<Image>,
    depth: Option<Image>,
}

impl Raster {
    fn colour_desc(size: UVec2) -> ImageDesc {
        let desc = ImageDesc::computed("with water", size);
        ImageDesc { usage: desc.usage | vk::ImageUsageFlags::COLOR_ATTACHMENT, ..desc }
    }

    fn new(recorder: &mut Recorder<'_>, resolution: u32) -> Result<Self> {
        let (gpu, pass) = (recorder.gpu(), Pass::dynamic(Self::colour_desc(UVec2::ONE).format, DEPTH_FORMAT));
        let tested = |compare| GraphicsDesc { depth: Some(DepthTest { compare, write: true }), ..Default::default() };
        let of_vertices = GraphicsDesc {
            vertex_bindings: &[MeshVertex::BINDING],
            vertex_attributes: &MeshVertex::ATTRIBUTES,
            ..tested(vk::CompareOp::GREATER)
        };
        // SAFETY: the stage draws to these formats too, and the mesh's shader reads the mesh's attributes.
        let (background, surface) = unsafe {
            (
                GraphicsPipeline::new(gpu, &BACKGROUND, &pass, &tested(vk::CompareOp::ALWAYS))?,
                GraphicsPipeline::new(gpu, &MESH, &pass, &of_vertices)?,
            )
        };
        let mesh = WaterMesh::new(recorder, &MeshDesc { resolution, ..Default::default() })?;
        Ok(Self { resolution, mesh, background, surface, colour: None, depth: None })
    }

    fn draw(
        &mut self,
        recorder: &mut Recorder<'_>,
        water: &mut Water,
        settings: &WaterSettings,
        frame: &WaterFrame<'_, SceneImages>,
    ) -> Result<&Image> {
        let (gpu, size) = (recorder.gpu(), frame.targets.colour.size);
        let colour = Image::sized(&mut self.colour, gpu, Self::colour_desc(size))?;
        let usage = vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT;
        let depth = Image::sized(&mut self.depth, gpu, ImageDesc::new("depth with water", size, DEPTH_FORMAT, usage))?;
        let targets = MeshTargets { scene: Some(frame.targets), cull_to: &[frame.view], ..Default::default() };
        let draw = water.record_mesh(recorder, settings, &frame.with_targets(targets), &mut self.mesh)?;
        let drawn = recorder.pass(c"water/draw", |recorder| {
            recorder.barrier([
                colour.transition(READ.discarded(), Access::COLOUR_ATTACHMENT),
                depth.transition(Access::DEPTH_ATTACHMENT.discarded(), Access::DEPTH_ATTACHMENT),
            ]);
            let [into_colour, into_depth] =
                [colour, depth].map(|image| Attachment { view: image.view(), clear: Some([0.0; 4]) });
            let bindings = RasterBindings { water: draw.bindings };
            let drawn = recorder.render(size, Some(into_colour), Some(into_depth), |recorder| {
                self.background.draw(recorder, &bindings, 3, 1)?;
                self.surface.bind(recorder, &bindings)?;
                // SAFETY: that pipeline takes the mesh's vertices.
                unsafe { draw.draw(recorder) }
            });
            recorder.barrier([colour.transition(Access::COLOUR_ATTACHMENT, READ)]);
            drawn
        });
        water.finish_mesh(recorder).and(drawn).map(|()| colour)
    }
}
