//! The compute pass that turns depth and ids into light.

use std::ops::Range;

use ash::vk;
use glam::{DMat4, DVec3, Mat4, UVec2, UVec3, Vec2, Vec3, Vec4};
use half::f16;

use super::{
    drawn::Drawn,
    geometry::{Corner, Geometry, MaterialData},
    raster::Painter,
};
use crate::{
    Result,
    effects::{
        environment::LocalCubemapData,
        metal::MetalData,
        view::{ResolvedView, ViewData},
        water::{DyeData, LightData, Medium, MediumData},
    },
    gpu::{
        Access, ComputePipeline, HostImage, Image, ImageDesc, Recorder, Sampled, Sampler, Storage, StorageImage,
        Uniform,
    },
    program,
    sample::{
        content::{
            Finish, Ground, Object,
            land::{Land, forest::Clump},
        },
        renderer::lighting::{Lighting, SkyData},
    },
    shader_struct,
};

shader_struct! {
    struct ObjectData {
        local_from_mesh: Mat4,
        metal: MetalData,
        finish: u32,
        is_on_land: u32,
        _padding: UVec2,
    }
}

shader_struct! {
    struct Shading {
        view: ViewData,
        sky: SkyData,
        shadow_from_local: [Mat4; 2],
        sun_irradiance: Vec3,
        ground_reach: f32,
        eye: Vec3,
        vertex_bits: u32,
        right: Vec3,
        still_texel: f32,
        up: Vec3,
        moving_texel: f32,
        fog_density: f32,
        sea_level: f32,
        light_count: u32,
        curvature: f32,
        height_fog: Vec4,
        medium: MediumData,
        dye: DyeData,
        cubemap: LocalCubemapData,
    }
}

program! {
    const SHADE = ["sample/stage/shade.comp"];
    struct ShadeBindings {
        0 => shading: Uniform<Shading>,
        1 => corners: Storage<Corner>,
        2 => materials: Storage<MaterialData>,
        3 => clumps: Storage<Clump>,
        4 => colour_textures: Sampled,
        5 => objects: Storage<ObjectData>,
        6 => depth: Sampled,
        7 => ids: Sampled,
        8 => ground_map: Sampled,
        9 => still_shadow: Sampled,
        10 => moving_shadow: Sampled,
        11 => environment: Sampled,
        12 => backdrop: Sampled,
        13 => colour: StorageImage,
        14 => data_textures: Sampled,
        15 => lights: Storage<LightData>,
        16 => islands: Storage<Vec2>,
        17 => cubemap_colours: Sampled,
        18 => cubemap_distances: Sampled,
    }
}

pub(super) struct Shader {
    pipeline: ComputePipeline<ShadeBindings>,
    ground_map: Image,
    ground_reach: f32,
    islands: Vec<Vec2>,
    sea_level: f32,
    medium: Medium,
    objects: Vec<ObjectData>,
}

impl Shader {
    pub fn new(recorder: &mut Recorder<'_>, land: Option<&Land>, ground: &Ground, has_objects: bool) -> Result<Self> {
        let (side, map) = land.map_or((1, &[[f16::ZERO; 4]][..]), |land| (land.ground.side as u32, &land.map));
        let desc =
            ImageDesc { usage: vk::ImageUsageFlags::SAMPLED, ..ImageDesc::computed("ground", UVec2::splat(side)) };
        Ok(Self {
            pipeline: ComputePipeline::new(recorder.gpu(), &SHADE, &[land.is_some().into(), has_objects.into()])?,
            ground_map: Image::with_data(recorder, desc, map, Access::COMPUTE_READ)?,
            ground_reach: land.map_or(1.0, |land| land.ground.reach),
            islands: std::iter::once(Vec2::ZERO).chain(ground.land_places().skip(1)).collect(),
            sea_level: 0.0,
            medium: Medium::default(),
            objects: Vec::new(),
        })
    }

    /// Takes this frame's objects, in the order of their ids.
    pub fn place<'a>(
        &mut self,
        objects: impl Iterator<Item = &'a Object>,
        eye: DVec3,
        (sea_level, medium): (f32, &Medium),
    ) -> Result<()> {
        (self.sea_level, self.medium) = (sea_level, *medium);
        self.objects.clear();
        for object in objects {
            let (finish, metal) = match &object.finish {
                Finish::Own => (0, MetalData::default()),
                Finish::Metal(metal) => (1, metal.data()?),
                Finish::Rock => (2, MetalData::default()),
            };
            let local_from_mesh = (DMat4::from_translation(-eye) * object.world_from_mesh.as_dmat4()).as_mat4();
            self.objects.push(ObjectData { local_from_mesh, metal, finish, ..Default::default() });
        }
        Ok(())
    }

    /// Marks those of this frame's objects that each island has a copy of.
    pub fn repeat_on_islands(&mut self, objects: Range<usize>) {
        self.objects[objects].iter_mut().for_each(|object| object.is_on_land = 1);
    }

    /// Writes `drawn.colour` from the attachments of a prepass, and leaves them all in [`Access::COMPUTE_READ`].
    pub fn record(
        &self,
        recorder: &mut Recorder<'_>,
        painter: &Painter<'_>,
        view: &ResolvedView,
        lighting: &Lighting,
        drawn: &Drawn<'_>,
        ids: &Image,
    ) -> Result<()> {
        let Geometry { corners, materials, clumps, textures, .. } = painter.geometry;
        let [right, up] = painter.billboard_axes();
        let (mist, lights) = (lighting.height_fog, &lighting.light_data);
        let shading = Shading {
            view: view.data,
            sky: lighting.data,
            shadow_from_local: drawn.shadows.each_ref().map(|shadow| shadow.clip_from_local(view.eye)),
            sun_irradiance: lighting.sun.irradiance,
            ground_reach: self.ground_reach,
            eye: view.eye.as_vec3(),
            vertex_bits: painter.geometry.vertex_bits,
            right,
            still_texel: drawn.shadows[0].texel(),
            up,
            moving_texel: drawn.shadows[1].texel(),
            fog_density: lighting.haze(),
            sea_level: self.sea_level,
            light_count: lights.len() as u32,
            curvature: painter.planet.curvature as f32,
            height_fog: Vec4::new(mist.density, (mist.height - view.eye.y) as f32, mist.thickness.recip(), 0.0),
            medium: self.medium.data(lighting.sun.direction.y.max(0.0)),
            dye: self.medium.dye(1.0),
            cubemap: drawn.cubemap.map(|cubemap| cubemap.data(1.0)).transpose()?.unwrap_or_default(),
        };
        // The sky stands in for a cube that is not there, and is never read.
        let cube = |image: Option<HostImage>, sampler| {
            image.map_or(lighting.environment.cubemap(), |image| image.sampled(sampler))
        };
        let bindings = ShadeBindings {
            shading: recorder.uniform(&shading)?,
            corners: corners.storage(),
            materials: materials.storage(),
            clumps: clumps.storage(),
            colour_textures: textures.colours.sampled(Sampler::LinearRepeat),
            data_textures: textures.data.sampled(Sampler::LinearRepeat),
            objects: recorder.storage(&self.objects)?,
            lights: recorder.storage(lights)?,
            islands: recorder.storage(&self.islands)?,
            depth: drawn.depth.sampled(Sampler::NearestClamp),
            ids: ids.sampled(Sampler::NearestClamp),
            ground_map: self.ground_map.sampled(Sampler::LinearClamp),
            still_shadow: drawn.shadows[0].image.sampled(Sampler::NearestClamp),
            moving_shadow: drawn.shadows[1].image.sampled(Sampler::NearestClamp),
            environment: lighting.environment.cubemap(),
            backdrop: lighting.backdrop(),
            colour: drawn.colour.storage(0),
            cubemap_colours: cube(drawn.cubemap.map(|cubemap| cubemap.colours), Sampler::LinearClamp),
            cubemap_distances: cube(drawn.cubemap.and_then(|cubemap| cubemap.distances), Sampler::NearestClamp),
        };
        recorder.barrier([
            drawn.depth.transition(Access::DEPTH_ATTACHMENT, Access::COMPUTE_READ),
            ids.transition(Access::COLOUR_ATTACHMENT, Access::COMPUTE_READ),
            drawn.colour.transition(Access::COMPUTE_READ.discarded(), Access::COMPUTE_WRITE),
        ]);
        self.pipeline.dispatch(recorder, &bindings, UVec3::from((drawn.colour.size(), 1)))?;
        recorder.barrier([drawn.colour.transition(Access::COMPUTE_WRITE, Access::COMPUTE_READ)]);
        Ok(())
    }
}
