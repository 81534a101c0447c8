//! An ordinary wgpu renderer of an islet, which knows nothing of water.

use tidewater::{
    bytemuck::cast_slice,
    effects::environment::Sun,
    glam::{Mat4, UVec2, Vec3, camera::rh},
};
use wgpu::{TextureFormat, TextureUsages, util::DeviceExt};

use crate::{Result, picture::Picture};

/// A row of this width is a multiple of the 256 bytes that a copy needs.
pub const SIZE: UVec2 = UVec2::new(640, 360);
pub const COLOUR: TextureFormat = TextureFormat::Rgba16Float;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;
const SCREEN: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const ZENITH: Vec3 = Vec3::new(0.1, 0.2, 0.48);
const HORIZON: Vec3 = Vec3::new(0.9, 0.76, 0.64);
/// As in `scene.wgsl`.
const SQUARES: u32 = 128;

/// The view matrix and the projection.
pub fn camera() -> (Mat4, Mat4) {
    let view = rh::view::look_at_mat4(Vec3::new(0.0, 5.0, 0.0), Vec3::new(0.0, 0.0, -31.0), Vec3::Y);
    (view, rh::proj::directx::perspective(0.8, SIZE.x as f32 / SIZE.y as f32, 0.5, 5000.0))
}

pub fn sun() -> Sun {
    let direction = Vec3::new(0.5, 0.56, -0.66).normalize();
    Sun { direction, irradiance: Vec3::new(3.6, 3.0, 2.3), angular_radius: Sun::TRUE_RADIUS }
}

/// The twin of `sky` in `scene.wgsl`.
pub fn sky_radiance(direction: Vec3) -> Vec3 {
    ZENITH.lerp(HORIZON, (-7.0 * direction.y.max(0.0)).exp())
}

pub struct Scene {
    pub colour: wgpu::TextureView,
    pub depth: wgpu::TextureView,
    world: wgpu::RenderPipeline,
    light: wgpu::BindGroup,
    screen: wgpu::RenderPipeline,
}

impl Scene {
    pub fn new(device: &wgpu::Device) -> Self {
        // Given text, a debug instance marks its SPIR-V as WGSL, which older validation layers refuse.
        let parsed = wgpu::naga::front::wgsl::parse_str(include_str!("scene.wgsl")).expect("the shader is valid");
        let source = wgpu::ShaderSource::Naga(std::borrow::Cow::Owned(parsed));
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let pipeline = |vertex, fragment, format: TextureFormat, depth_stencil| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: None,
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(format.into())],
                }),
                primitive: Default::default(),
                depth_stencil,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        let depth = wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::LessEqual),
            stencil: Default::default(),
            bias: Default::default(),
        };
        let world = pipeline("place", "shade", COLOUR, Some(depth));
        let (view, projection) = camera();
        let clip_from_world = projection * view;
        let light = [sun().direction, sun().irradiance, ZENITH, HORIZON].map(|vector| vector.extend(0.0));
        let buffer = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: &[cast_slice::<_, u8>(&[clip_from_world, clip_from_world.inverse()]), cast_slice(&light)]
                .concat(),
            usage: wgpu::BufferUsages::UNIFORM,
        });
        Self {
            colour: texture(device, COLOUR, TextureUsages::empty()),
            depth: texture(device, DEPTH, TextureUsages::empty()),
            light: bind(device, &world, 0, buffer.as_entire_binding()),
            world,
            screen: pipeline("cover", "show", SCREEN, None),
        }
    }

    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder) {
        let mut pass = begin_pass(encoder, &self.colour, Some(&self.depth));
        pass.set_pipeline(&self.world);
        pass.set_bind_group(0, &self.light, &[]);
        pass.draw(0..3 + 6 * SQUARES * SQUARES, 0..1);
    }

    /// Draws a texture to an sRGB "screen", and waits for the picture.
    pub fn present(&self, device: &wgpu::Device, queue: &wgpu::Queue, source: &wgpu::TextureView) -> Result<Picture> {
        let screen = texture(device, SCREEN, TextureUsages::COPY_SRC);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (4 * SIZE.element_product()).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = begin_pass(&mut encoder, &screen, None);
        pass.set_pipeline(&self.screen);
        pass.set_bind_group(0, &bind(device, &self.screen, 1, wgpu::BindingResource::TextureView(source)), &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE.x), ..Default::default() };
        let (from, to) = (screen.texture().as_image_copy(), wgpu::TexelCopyBufferInfo { buffer: &buffer, layout });
        encoder.copy_texture_to_buffer(from, to, screen.texture().size());
        queue.submit([encoder.finish()]);
        // If the mapping fails, so does `get_mapped_range`.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        device.poll(wgpu::PollType::wait_indefinitely())?;
        let pixels = buffer.get_mapped_range(..)?.as_chunks().0.to_vec();
        Ok(Picture { size: SIZE, pixels })
    }
}

/// One that can be drawn into and sampled.
pub fn texture(device: &wgpu::Device, format: TextureFormat, more: TextureUsages) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIZE.x, height: SIZE.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | more,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}

/// A pass that clears what it is given.
pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    colour: &wgpu::TextureView,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let colour = wgpu::RenderPassColorAttachment {
        view: colour,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store });
    let depth = depth.map(|view| wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(colour)],
        depth_stencil_attachment: depth,
        ..Default::default()
    })
}

fn bind(
    device: &wgpu::Device,
    pipeline: &wgpu::RenderPipeline,
    binding: u32,
    resource: wgpu::BindingResource<'_>,
) -> wgpu::BindGroup {
    let (layout, entries) = (&pipeline.get_bind_group_layout(0), &[wgpu::BindGroupEntry { binding, resource }]);
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}
