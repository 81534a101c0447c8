//! What a host engine draws before its water: a depth prepass, the sun's shadows, and lit opaque colour with the sky
//! behind. Sea level is y = 0, and the seabed is lit as if it were dry.
//!
//! Only depth and an id are rasterised. Each pixel is then shaded once, in compute.

mod cubemap;
mod drawn;
mod geometry;
mod raster;
mod shading;
mod shadow;
mod targets;
mod textures;

use std::ops::Range;

use glam::{DMat4, DVec3, Mat4, Vec3};

use self::{
    cubemap::{Moment, SceneryCubemap},
    geometry::{Geometry, Packer, Placed},
    raster::{GroundPipeline, Painter, Pipelines, most_objects},
    shading::Shader,
    shadow::cleared,
    targets::Targets,
};
use super::lighting::Lighting;
use crate::{
    Error, Result,
    effects::view::ResolvedView,
    gpu::{Access, Recorder},
    sample::content::{
        Finish, Ground, Level, Object, Set,
        land::{forest, grid::ABYSS},
        shapes::bounds,
        sky::Sight,
    },
    scene::{Camera, Frame},
    sea::{Medium, Planet},
};

pub use drawn::Drawn;
pub use shadow::ShadowMap;

/// The land's and the level's part of the geometry.
#[derive(Default)]
struct Scenery {
    ground: Range<u32>,
    /// First the land's, and then the level's.
    objects: Vec<Object>,
    /// How many of them are the land's, and the bounds of all of it.
    land: (usize, (Vec3, Vec3)),
    /// Those of the land, if it casts shadows, and the bounds of all of it that stands above the sea.
    land_casters: Option<(Range<usize>, (Vec3, Vec3))>,
    /// Those of the level that share the land's shadow map. The rest would be lost in it, and share the objects'.
    large: Range<usize>,
    /// Where the sun was when its shadow was drawn.
    shadowed_from: Option<Vec3>,
}

impl Scenery {
    /// Adds its instances. Its meshes are those from `first_mesh` on.
    fn add_level(&mut self, level: &Level, first_mesh: usize, meshes: &[Placed]) {
        /// A level that spans less than this share of the land gets sharper shadows from the objects' map.
        const SMALL: f32 = 0.25;
        let first = self.objects.len();
        let object =
            |&(mesh, world_from_mesh)| Object { mesh: first_mesh + mesh, world_from_mesh, finish: Finish::Own };
        self.objects.extend(level.instances.iter().map(object));
        let ends = self.objects[first..].iter().flat_map(|object| {
            <[Vec3; 2]>::from(meshes[object.mesh].bounds).map(|end| object.world_from_mesh.transform_point3(end))
        });
        let span = |(low, high): (Vec3, Vec3)| low.distance(high);
        let is_small = span(bounds(ends)) < SMALL * self.land_casters.as_ref().map_or(0.0, |(_, land)| span(*land));
        self.large = first..if is_small { first } else { self.objects.len() };
    }

    fn small(&self) -> &[Object] {
        &self.objects[self.large.end..]
    }
}

/// Draws a [`Set`].
pub struct Stage {
    /// What lies under this height is left for the water to fog.
    pub sea_level: f32,
    /// What is in the sea, which lights things from below and shows in metal.
    pub medium: Medium,
    /// Whether it keeps a cubemap of its scenery.
    pub keeps_cubemap: bool,
    ground: Ground,
    scenery: Scenery,
    objects: Vec<Object>,
    meshes: Vec<Placed>,
    geometry: Geometry,
    ground_pipeline: GroundPipeline,
    id_pipelines: Pipelines,
    depth_pipelines: Pipelines,
    shader: Shader,
    shadows: [ShadowMap; 2],
    targets: Option<Targets>,
    cubemap: Option<SceneryCubemap>,
}

impl Stage {
    /// Records the commands that upload a set.
    ///
    /// # Panics
    /// If a mesh names a vertex, index or texture that it lacks.
    pub fn new(recorder: &mut Recorder<'_>, set: Set) -> Result<Self> {
        let gpu = recorder.gpu();
        let leaves = forest::leaves();
        let mut packer = Packer::new(&leaves);
        let mut meshes: Vec<_> = set.meshes.iter().map(|mesh| packer.add(mesh)).collect();
        let mut scenery = Scenery::default();
        if let Some(land) = &set.land {
            scenery.ground = packer.add_anonymous(&land.surface);
            for (mesh, finish) in [(&land.palms, Finish::Own), (&land.boulders, Finish::Rock)] {
                scenery.objects.push(Object { mesh: meshes.len(), world_from_mesh: Mat4::IDENTITY, finish });
                meshes.push(packer.add(mesh));
            }
            let solid = [&land.surface, &land.palms, &land.boulders].into_iter().flat_map(|mesh| &mesh.vertices);
            let leafy = land.clumps.iter().map(|clump| clump.centre + clump.radius * Vec3::Y);
            let above = bounds(solid.map(|vertex| vertex.position).chain(leafy).filter(|point| point.y > -1.0));
            let seabed = Vec3::new(land.ground.reach, ABYSS, land.ground.reach);
            scenery.land = (scenery.objects.len(), (above.0.min(-seabed), above.1.max(seabed)));
            scenery.land_casters = land.casts_shadows.then_some((0..scenery.objects.len(), above));
        }
        let first_mesh = meshes.len();
        meshes.extend(set.level.meshes.iter().map(|mesh| packer.add(mesh)));
        scenery.add_level(&set.level, first_mesh, &meshes);
        let has_objects = !set.objects.is_empty() || !scenery.objects.is_empty();
        let geometry = packer.upload(recorder, set.land.as_ref().map_or(&[], |land| &land.clumps))?;
        let most = most_objects(&geometry);
        let count = set.objects.len() + scenery.objects.len();
        if count > most {
            return Err(Error::misuse("objects", format!("there are {count}, but a stage takes {most}")));
        }
        let shadow = |needed: bool, side| ShadowMap::new(gpu, if needed { side } else { 1 });
        Ok(Self {
            sea_level: 0.0,
            medium: Medium::default(),
            keeps_cubemap: false,
            cubemap: None,
            geometry,
            ground_pipeline: GroundPipeline::new(gpu)?,
            id_pipelines: Pipelines::ids(gpu)?,
            depth_pipelines: Pipelines::depth(gpu)?,
            shader: Shader::new(recorder, set.land.as_ref(), &set.ground, has_objects)?,
            shadows: [
                shadow(scenery.land_casters.is_some() || !scenery.large.is_empty(), 2048)?,
                shadow(!set.objects.is_empty() || !scenery.small().is_empty(), 1024)?,
            ],
            ground: set.ground,
            scenery,
            objects: set.objects,
            meshes,
            targets: None,
        })
    }

    /// The set's ground.
    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    /// The set's objects, which may be changed before any frame.
    pub fn objects(&mut self) -> &mut [Object] {
        &mut self.objects
    }

    /// The least and greatest corners of one of the set's meshes.
    pub fn mesh_bounds(&self, mesh: usize) -> Option<(Vec3, Vec3)> {
        Some(self.meshes.get(mesh)?.bounds)
    }

    /// Draws what `camera.view(frame)` sees.
    pub fn record(
        &mut self,
        recorder: &mut Recorder<'_>,
        camera: &Camera,
        frame: &Frame,
        lighting: &mut Lighting,
    ) -> Result<Drawn<'_>> {
        if let Some(object) = self.objects.iter().find(|object| object.mesh >= self.meshes.len()) {
            return Err(Error::misuse("objects", format!("there is no mesh {}", object.mesh)));
        }
        let eye = camera.view(frame).resolve()?.eye;
        if self.targets.as_ref().is_none_or(|targets| targets.colour.size() != frame.size) {
            self.targets = Some(Targets::new(recorder.gpu(), frame.size)?);
        }
        lighting.reveal(recorder, Sight::of(camera, frame.size))?;
        self.shader.place(self.objects.iter().chain(&self.scenery.objects), eye, (self.sea_level, &self.medium))?;
        self.shader.repeat_on_islands(self.objects.len()..self.objects.len() + self.scenery.land.0);
        recorder.pass(c"scene/shadows", |recorder| self.cast_shadows(recorder, lighting.sun.direction))?;

        self.update_cubemap(recorder, camera, frame, lighting)?;

        let targets = self.targets.as_ref().expect("they were made above");
        let cubemap = self.cubemap.as_ref().filter(|_| self.keeps_cubemap).and_then(|cubemap| cubemap.placed(eye));
        let drawn = Drawn { colour: &targets.colour, depth: &targets.depth, shadows: &self.shadows, cubemap };
        let (painter, view) = self.painter(camera, frame, lighting)?;
        recorder.pass(c"scene/prepass", |recorder| self.prepass(recorder, &painter, targets, &self.objects))?;
        recorder.pass(c"scene/shade", |recorder| {
            self.shader.record(recorder, &painter, &view, lighting, &drawn, &targets.ids)
        })?;
        Ok(drawn)
    }

    /// Has the next frame draw the cubemap again, as it must under another sky.
    pub fn forget_cubemap(&mut self) {
        self.cubemap.iter_mut().for_each(|cubemap| cubemap.drawn_at = None);
    }

    fn painter(&self, camera: &Camera, frame: &Frame, lighting: &Lighting) -> Result<(Painter<'_>, ResolvedView)> {
        let view = camera.view(frame);
        let resolved = view.resolve()?;
        let clip_from_world =
            (view.clip_from_view * view.view_from_world).as_dmat4() * DMat4::from_translation(-view.origin);
        let (geometry, meshes) = (&self.geometry, &self.meshes);
        Ok((Painter { geometry, meshes, clip_from_world, planet: lighting.planet(), eye: resolved.eye }, resolved))
    }

    fn update_cubemap(
        &mut self,
        recorder: &mut Recorder<'_>,
        camera: &Camera,
        frame: &Frame,
        lighting: &Lighting,
    ) -> Result<()> {
        let is_bare = self.scenery.objects.is_empty() && self.scenery.ground.is_empty();
        if is_bare || !self.keeps_cubemap && self.cubemap.is_none() {
            return Ok(());
        }
        let (side, now) =
            (SceneryCubemap::side_for(frame.size), Moment::new(camera.position, self.sea_level, lighting));
        let fitting = self.cubemap.take().filter(|cubemap| cubemap.side() == side);
        let mut cubemap = fitting.map_or_else(|| SceneryCubemap::new(recorder, side), Ok)?;
        if self.keeps_cubemap && !cubemap.holds(&now) {
            let Targets { colour, depth, ids } = &cubemap.targets;
            let drawn = Drawn { colour, depth, shadows: &self.shadows, cubemap: None };
            let face = |recorder: &mut Recorder<'_>, camera: &Camera, frame: &Frame| {
                let (painter, view) = self.painter(camera, frame, lighting)?;
                self.prepass(recorder, &painter, &cubemap.targets, &[])?;
                self.shader.record(recorder, &painter, &view, lighting, &drawn, ids).map(|()| view)
            };
            let curvature = lighting.planet().curvature as f32;
            recorder.pass(c"scene/cubemap", |recorder| cubemap.record(recorder, (camera, &now), curvature, face))?;
            cubemap.drawn_at = Some(now);
        }
        self.cubemap = Some(cubemap);
        Ok(())
    }

    fn cast_shadows(&mut self, recorder: &mut Recorder<'_>, to_sun: Vec3) -> Result<()> {
        let Self { scenery, objects, meshes, geometry, depth_pipelines: pipelines, shadows: [still, moving], .. } =
            self;
        let seen_from = |shadow: &ShadowMap| Painter {
            geometry,
            meshes,
            clip_from_world: shadow.clip_from_world.as_dmat4(),
            planet: Planet::default(),
            eye: DVec3::ZERO,
        };
        let sun_moved = scenery.shadowed_from.replace(to_sun) != Some(to_sun);
        let boxed = |object: &Object| (object.world_from_mesh, meshes[object.mesh].bounds);
        if sun_moved {
            let (land, level) = (scenery.land_casters.as_ref(), &scenery.objects[scenery.large.clone()]);
            still.aim(to_sun, level.iter().map(boxed).chain(land.map(|(_, bounds)| (Mat4::IDENTITY, *bounds))));
            let painter = seen_from(still);
            still.redraw(recorder, |recorder| {
                painter.objects(recorder, pipelines, level.iter(), true)?;
                let Some((casters, _)) = land else { return Ok(()) };
                painter.ground(recorder, &self.ground_pipeline, scenery.ground.clone())?;
                painter.objects(recorder, pipelines, scenery.objects[casters.clone()].iter(), true)?;
                painter.leaves(recorder, pipelines)
            })?;
        }
        if sun_moved || !objects.is_empty() {
            moving.aim(to_sun, objects.iter().chain(scenery.small()).map(boxed));
            let painter = seen_from(moving);
            moving.redraw(recorder, |recorder| {
                painter.objects(recorder, pipelines, scenery.small().iter(), true)?;
                painter.objects(recorder, pipelines, objects.iter(), false)
            })?;
        }
        Ok(())
    }

    /// The ground goes first, in a pass with no fragment shader, and keeps the id that the second pass clears to.
    fn prepass(
        &self,
        recorder: &mut Recorder<'_>,
        painter: &Painter<'_>,
        targets: &Targets,
        moving: &[Object],
    ) -> Result<()> {
        let Targets { depth, ids, .. } = targets;
        recorder.barrier([
            depth.transition(Access::COMPUTE_READ.discarded(), Access::DEPTH_ATTACHMENT),
            ids.transition(Access::COMPUTE_READ.discarded(), Access::COLOUR_ATTACHMENT),
        ]);
        let (land_objects, bounds) = self.scenery.land;
        let islands =
            || self.ground.land_places().skip(1).filter_map(|at| painter.moved_by(Vec3::new(at.x, 0.0, at.y), bounds));
        let mut depth_attachment = cleared(depth);
        if !self.scenery.ground.is_empty() {
            recorder.render(depth.size(), None, Some(depth_attachment), |recorder| {
                painter.ground(recorder, &self.ground_pipeline, self.scenery.ground.clone())?;
                islands().try_for_each(|it| it.ground(recorder, &self.ground_pipeline, self.scenery.ground.clone()))
            })?;
            recorder.barrier([depth.transition(Access::DEPTH_ATTACHMENT, Access::DEPTH_ATTACHMENT)]);
            depth_attachment.clear = None;
        }
        recorder.render(depth.size(), Some(cleared(ids)), Some(depth_attachment), |recorder| {
            let scenery = (self.objects.len()..).zip(&self.scenery.objects);
            painter.numbered_objects(recorder, &self.id_pipelines, moving.iter().enumerate().chain(scenery), true)?;
            for island in islands() {
                let objects = (self.objects.len()..).zip(&self.scenery.objects[..land_objects]);
                island.numbered_objects(recorder, &self.id_pipelines, objects, true)?;
                island.leaves(recorder, &self.id_pipelines)?;
            }
            painter.leaves(recorder, &self.id_pipelines)
        })
    }
}
