use std::path::PathBuf;

use glam::{Mat4, Vec2, Vec3};

use super::{
    dry_volumes, flood_bed::open_floor, ground::Ground, inland::Inland, land::Land, level::Level, props::dam::Wall,
    zones::SceneZones,
};
use crate::{
    assets::{Heightmap, Mesh, Survey, load_heightmap, load_mesh_with_origin, load_survey},
    effects::{
        metal::Metal,
        water::{DryVolume, PointLight},
    },
    scene::{Build, Buoy, Crate, Error, Kind, Result, Route, Scene},
};

/// What an object's surface is made of.
#[derive(Clone, Debug, PartialEq)]
pub enum Finish {
    /// Its mesh's own materials.
    Own,
    /// The library's metal.
    Metal(Metal),
    /// The same rock as the land's. It needs a stage with land.
    Rock,
}

/// One use of a mesh.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Its index in [`Set::meshes`].
    pub mesh: usize,
    /// Where it is.
    pub world_from_mesh: Mat4,
    /// What it is made of.
    pub finish: Finish,
}

/// All that stands on a `Stage`, as plain data.
#[derive(Default)]
pub struct Set {
    /// The terrain, if any.
    pub land: Option<Land>,
    /// The meshes that stand still.
    pub level: Level,
    /// Those two and the stone quays, as the water meets them.
    pub ground: Ground,
    /// The objects' shapes.
    pub meshes: Vec<Mesh>,
    /// The things that may move.
    pub objects: Vec<Object>,
    /// Its lakes and rivers.
    pub inland: Inland,
    /// Its zones.
    pub zones: SceneZones,
    /// The quays' lamps, from the world's origin.
    pub lamps: Vec<PointLight>,
    /// How each of the objects that float moves. They come first, and the vessels first of them.
    pub routes: Vec<Route>,
    /// What keeps water out of the vessels: each with its object's index, and placed in that one's mesh.
    pub dry_volumes: Vec<(usize, DryVolume)>,
}

/// What a scene's files give its [`Set`].
#[derive(Default)]
pub(crate) struct SetFiles {
    pub exhibit: Option<Mesh>,
    /// One for each vessel, or none for one that is generated.
    vessels: Vec<Option<Mesh>>,
    heightmap: Option<Heightmap>,
    /// In its place, at true scale.
    survey: Option<Survey>,
    level: Level,
}

impl SetFiles {
    pub fn read(scene: &Scene) -> Result<Self> {
        // A scene places these meshes itself, so it has no use for their origins.
        let mesh = |file: &Option<PathBuf>| file.as_deref().map(|file| Ok(load_mesh_with_origin(file)?.0)).transpose();
        let heights = |is_survey| scene.terrain.heightmap.as_deref().filter(|_| scene.terrain.true_scale == is_survey);
        Ok(match scene.kind {
            Kind::Seascape | Kind::ClassicSea => Self {
                exhibit: None,
                vessels: scene.model.present().map(|model| mesh(&model.mesh)).collect::<Result<_>>()?,
                heightmap: heights(false).map(load_heightmap).transpose()?,
                survey: heights(true).map(load_survey).transpose()?,
                level: Level::read(&scene.meshes)?,
            },
            Kind::Metal => Self { exhibit: mesh(&scene.exhibit.mesh)?, ..Self::default() },
            Kind::Reef | Kind::WaveLine | Kind::Sprites => Self::default(),
        })
    }
}

impl Set {
    /// Reads or generates a scene's `terrain` and `meshes`, and its `model`, `buoy`, `crates`, `quays` and dams as objects
    /// in that order. Each has its origin on its waterline.
    pub fn of_scene(scene: &Scene) -> Result<Self> {
        scene.check()?;
        Self::with_files(scene, SetFiles::read(scene)?)
    }

    pub(crate) fn with_files(scene: &Scene, files: SetFiles) -> Result<Self> {
        let SetFiles { vessels, heightmap, survey, level, .. } = files;
        let Scene { terrain, buoy, .. } = scene;
        let (mut set, mut berths) = (Self { level, ..Self::default() }, Vec::new());
        for (index, (model, mesh)) in scene.model.present().zip(vessels).enumerate() {
            let fit = if mesh.is_some() { dry_volumes::fitted } else { dry_volumes::of_generated_hull };
            let mesh = model.launch(mesh);
            berths.push(model.berth(&mesh));
            if model.dry {
                set.dry_volumes.extend(fit(&mesh).into_iter().map(|volume| (index, volume)));
            }
            set.routes.push(model.route());
            set.add(mesh, model.world_from_mesh(), Finish::Own);
        }
        if buoy.enabled {
            berths.push(buoy.berth());
            set.add(Buoy::mesh(), buoy.world_from_mesh(), Finish::Metal(buoy.metal.clone()));
        }
        if !scene.crates.is_empty() {
            let (mesh, places) = (set.meshes.len(), scene.crates.iter().map(Crate::world_from_mesh));
            set.objects.extend(places.map(|world_from_mesh| Object { mesh, world_from_mesh, finish: Finish::Own }));
            set.meshes.push(Crate::mesh());
        }
        let moored = set.objects[set.routes.len()..].iter().map(|object| Route::moored(object.world_from_mesh));
        set.routes.extend(moored);
        let land = || -> Result<_> {
            let (heightmap, waters) = (heightmap.as_ref(), || Ok::<_, Error>((scene.courses()?, scene.lakes()?)));
            Ok(match (&survey, terrain.valley.then(waters).transpose()?) {
                (Some(survey), Some((rivers, lakes))) => {
                    Some(Land::surveyed_valley(terrain, survey, &rivers, &lakes, &berths)?)
                }
                (Some(survey), None) => Some(Land::surveyed(terrain, survey)?),
                (None, Some((rivers, lakes))) => Some(Land::valley(terrain, heightmap, &rivers, &lakes, &berths)?),
                (None, None) => terrain.is_present().then(|| Land::new(terrain, heightmap, &berths)).transpose()?,
            })
        };
        let (land, quay_meshes) = rayon::join(land, || scene.quays.iter().map(|quay| quay.mesh()).collect::<Vec<_>>());
        set.land = land?;
        set.zones.follow(scene)?;
        let islands = scene.islands.iter().map(|island| island.position).filter(|_| scene.ignores("islands").is_none());
        set.ground = Ground::new(set.land.as_ref()).with_islands(islands.collect()).map_err(|index| Error::Key {
            key: format!("islands.{index}.position"),
            problem: "its seabed overlaps another island's; move it further off along x or z".into(),
        })?;
        set.ground.add(set.level.placed());
        // A valley's ground has its boulders already.
        if let Some(land) = set.land.as_ref().filter(|_| scene.has_shallow_water() && !terrain.valley) {
            set.ground.set_boulders(&land.boulders);
        }
        set.inland = Inland::new(scene, &set.ground)?;
        let first_quay = set.objects.len();
        for (quay, mesh) in scene.quays.iter().zip(quay_meshes) {
            let lift = Vec3::Y * set.level_at(scene, [quay.to, quay.from.midpoint(quay.to), quay.from]);
            set.lamps.extend(quay.lights().map(|lamp| PointLight { position: lamp.position + lift, ..lamp }));
            set.add(mesh, Mat4::from_translation(lift) * quay.world_from_mesh(), Finish::Own);
        }
        let walls = scene.quays.iter().zip(&set.objects[first_quay..]).filter(|(quay, _)| quay.build == Build::Stone);
        set.ground.add(walls.map(|(_, wall)| (&set.meshes[wall.mesh], wall.world_from_mesh)));
        let (dams, mesh) = (Wall::all(scene, Some(&set.ground), open_floor(scene)), set.meshes.len());
        let blocks = dams.iter().flat_map(|wall| wall.poses(0.0));
        set.objects.extend(blocks.map(|world_from_mesh| Object { mesh, world_from_mesh, finish: Finish::Own }));
        set.meshes.extend((!dams.is_empty()).then(Wall::mesh));
        Ok(set)
    }

    /// What a quay is built from: the first lake or river under its places, or else with no sea the land, or else the
    /// height of 0 that the tide rises and falls about.
    fn level_at(&self, scene: &Scene, places: [Vec2; 3]) -> f32 {
        let water = places.iter().find_map(|place| self.inland.flow(place.as_dvec2())).map(|flow| flow.height);
        let water = water.filter(|&height| scene.sea_level().is_none_or(|sea| height > sea));
        let floor = self.land.as_ref().filter(|_| scene.sea_level().is_none()).map(|land| land.height(places[0]));
        water.map(|height| height as f32).or(floor).unwrap_or_default()
    }

    /// Adds a mesh, and one object that uses it.
    pub fn add(&mut self, mesh: Mesh, world_from_mesh: Mat4, finish: Finish) {
        self.objects.push(Object { mesh: self.meshes.len(), world_from_mesh, finish });
        self.meshes.push(mesh);
    }
}
