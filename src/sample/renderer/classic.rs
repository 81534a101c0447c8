//! The classic sea round the stage's island.

use std::path::PathBuf;

use ash::vk;
use glam::{Mat4, Vec3};

use super::{
    drawer::{Drawer, Parts},
    lighting::Lighting,
    own_map::upload_map,
    stage::Stage,
};
use crate::{
    assets::{DataMap, load_data_map, load_picture},
    effects::{
        classic_sea::{ClassicSea, ClassicSeaFrame},
        depth_bake::DepthBake,
    },
    gpu::{Access, Image, ImageDesc, Recorder},
    sample::content::{Set, sky::prepared::PreparedSky},
    scene::{Error, Frame, Result, Route, Scene},
};

const READ: Access = Access::COMPUTE_READ;

/// Draws the classic sea's scenes.
pub struct Classic {
    lighting: Lighting,
    stage: Stage,
    /// Of each thing that floats, on a sea at y = 0.
    routes: Vec<Route>,
    sea: Option<ClassicSea>,
    depth_map: Option<DepthBake>,
    textures: [Option<Image>; 3],
    output: Option<Image>,
}

impl Classic {
    pub(super) fn new(recorder: &mut Recorder<'_>, scene: &Scene, set: Set, sky: PreparedSky) -> Result<Self> {
        let files = &scene.sea_textures;
        let normals = files.normals.as_deref().map(load_data_map).transpose()?.map(DataMap::with_unit_normals);
        let foam = files.foam.as_deref().map(load_data_map).transpose()?;
        let [normals, foam] = [normals, foam].map(|map| map.map(|map| upload_map(recorder, &map, READ)).transpose());
        let textures = [base_texture(recorder, &files.base)?, normals?, foam?];
        let routes = set.routes.clone();
        let stage = Stage::new(recorder, set)?;
        Ok(Self {
            depth_map: scene.depth_map.bake(recorder, Some(stage.ground()), scene.classic_sea.level)?,
            lighting: Lighting::upload(recorder, sky)?,
            stage,
            routes,
            sea: Some(ClassicSea::new(recorder)?),
            textures,
            output: None,
        })
    }
}

fn base_texture(recorder: &mut Recorder<'_>, file: &Option<PathBuf>) -> Result<Option<Image>> {
    let Some(file) = file else { return Ok(None) };
    let (picture, format) = (load_picture(file)?, vk::Format::R8G8B8A8_SRGB);
    let desc = ImageDesc::new("sea texture", picture.size, format, vk::ImageUsageFlags::SAMPLED).with_all_mips();
    Ok(Some(Image::with_data(recorder, desc, &picture.texels, READ)?))
}

impl Drawer for Classic {
    fn record(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, frame: &Frame) -> Result<&Image> {
        self.stage.sea_level = scene.classic_sea.level as f32;
        let lift = Mat4::from_translation(self.stage.sea_level * Vec3::Y);
        for (index, route) in self.routes.iter().enumerate() {
            let mesh = self.stage.objects()[index].mesh;
            let (calm, bounds) = (lift * route.at(frame.time), self.stage.mesh_bounds(mesh));
            let placed = self.stage.ground().bear(calm, bounds.unwrap_or_default(), scene.classic_sea.level);
            self.stage.objects()[index].world_from_mesh = placed;
        }
        let drawn = self.stage.record(recorder, &scene.camera, frame, &mut self.lighting)?;
        let Some(sea) = &mut self.sea else { return Ok(drawn.colour) };
        let output = Image::sized(&mut self.output, recorder.gpu(), ImageDesc::computed("with sea", frame.size))?;
        let [base, normals, foam] = self.textures.each_ref().map(|image| Some(image.as_ref()?.as_host(READ, READ)));
        let sea_frame = ClassicSeaFrame {
            view: scene.camera.view(frame),
            time: frame.time,
            to_light: self.lighting.sun.direction,
            scene_colour: drawn.colour.as_host(READ, READ),
            scene_depth: Some(drawn.depth.as_host(READ, READ)),
            depth_map: self.depth_map.as_ref(),
            output: output.as_host(READ.discarded(), READ),
            base,
            normals,
            foam,
            show: frame.show.into(),
        };
        let recorded = recorder.clocked("classic sea", |recorder| sea.record(recorder, &scene.classic_sea, &sea_frame));
        recorded.map_err(Error::at("classic_sea.depth_from"))?;
        Ok(output)
    }

    fn drain(&mut self) -> bool {
        (self.sea, self.depth_map, self.textures, self.output) = Default::default();
        true
    }

    fn parts(&mut self) -> Parts<'_> {
        Parts { lighting: Some(&mut self.lighting), ..Parts::default() }
    }
}
