//! Each kind of ground as one picture from above.

use ash::vk::{self, ImageUsageFlags as Usage};
use glam::{DMat4, DVec3, IVec4, Vec4Swizzles};

use super::{BakeArea, HostMesh, Region, meshes::Rasteriser};
use crate::{
    Error, Result,
    effects::view::{Up, View},
    gpu::{Access, HostImage, Image, ImageDesc, Recorder},
    sea::DepthMap,
};

/// What a bake is made from.
#[derive(Clone, Copy)]
pub enum Ground<'a> {
    /// The host's own depth image, sampled, from an orthographic view that looks straight down.
    /// Its near plane must lie above all the ground.
    DepthImage(&'a HostImage, &'a View),
    /// The host's meshes, and its world's up axis. It needs a graphics queue and dynamic rendering.
    Meshes(&'a [HostMesh], Up),
    /// A map of any size and bounds. It is uploaded, which allocates.
    Map(&'a DepthMap),
}

/// See `Commit` in `shaders/depth_bake/commit.comp`.
pub(super) struct Source {
    pub image: HostImage,
    pub source_from_map: DMat4,
    pub region: Region,
    pub nothing: f32,
    /// Keeps an image that was made for this bake until it has been recorded.
    pub _upload: Option<Image>,
}

impl Region {
    pub(super) fn bounds(self) -> IVec4 {
        IVec4::from((self.start.as_ivec2(), self.end.as_ivec2()))
    }
}

impl Ground<'_> {
    pub(super) fn source(
        self,
        recorder: &mut Recorder<'_>,
        rasteriser: &mut Rasteriser,
        area: &BakeArea,
        region: Region,
    ) -> Result<Source> {
        const READ: Access = Access::COMPUTE_READ;
        match self {
            Self::DepthImage(image, view) => of_depth_image(*image, view, area),
            Self::Meshes(meshes, up) => Ok(Source {
                image: rasteriser.draw(recorder, meshes, up, area, region)?.as_host(Access::DEPTH_ATTACHMENT, READ),
                source_from_map: DMat4::from_translation(-DVec3::from((region.start.as_dvec2(), 0.0))),
                region: Region { start: glam::UVec2::ZERO, end: region.end - region.start },
                nothing: 1.0,
                _upload: None,
            }),
            Self::Map(map) => {
                map.validate()?;
                let desc = ImageDesc::new("depth map", map.size, vk::Format::R32_SFLOAT, Usage::SAMPLED);
                let (upload, covered) = (Image::with_data(recorder, desc, &map.values, READ)?, BakeArea::of(map));
                Ok(Source {
                    image: upload.as_host(READ, READ),
                    source_from_map: covered.level_from_map().inverse() * area.level_from_map(),
                    region: covered.whole(),
                    nothing: 1.0,
                    _upload: Some(upload),
                })
            }
        }
    }
}

fn of_depth_image(image: HostImage, view: &View, area: &BakeArea) -> Result<Source> {
    const WHAT: &str = "depth image";
    let view = view.resolve()?;
    image.require(WHAT, Usage::SAMPLED)?;
    view.require_inside(WHAT, image.size)?;
    let direction = view.data.ray_direction[2];
    if !view.orthographic || direction.y > 0.0 || direction.xz().length() > 1e-3 {
        return Err(Error::misuse(WHAT, "its view must be orthographic and look straight down"));
    }
    let local_from_map = DMat4::from_translation(-view.eye) * area.level_from_map();
    Ok(Source {
        image,
        source_from_map: view.data.pixel_from_local.as_dmat4() * local_from_map,
        region: Region { start: view.data.corner.as_uvec2(), end: (view.data.corner + view.data.size).as_uvec2() },
        nothing: view.data.far_depth,
        _upload: None,
    })
}
