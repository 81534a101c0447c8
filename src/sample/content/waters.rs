//! All the water of a scene as the CPU sees it, with no device.

use super::{coast::sea_of, inland::Inland, set::Set, zones::SceneZones};
use crate::{
    scene::{Error, Kind, Result, Scene},
    sea::{Queries, Sea, SeaState, Surface},
};

/// A scene's sea, lakes and rivers, as they are drawn.
pub struct Waters {
    /// With its shore. A classic sea is a calm one.
    pub sea: Sea,
    scene: Scene,
    inland: Inland,
    zones: SceneZones,
}

impl Waters {
    /// Refuses a scene that has no water with a height.
    pub fn of(scene: &Scene) -> Result<Self> {
        if !matches!(scene.kind, Kind::Seascape | Kind::ClassicSea) {
            let problem = "only a seascape or a classic-sea has water in three dimensions".into();
            return Err(Error::Key { key: "kind".into(), problem });
        }
        let mut scene = scene.clone();
        // Trees do nothing to the water, but a valley's boulders stand in its rivers.
        if !scene.terrain.valley {
            scene.terrain.scatter = 0.0;
        }
        let Set { ground, inland, zones, .. } = Set::of_scene(&scene)?;
        let sea = match scene.sea_level() {
            Some(_) if scene.kind == Kind::Seascape => sea_of(&scene, Some(&ground))?,
            level => Sea::new(&SeaState { wind_speed: 0.0, level: level.unwrap_or_default(), ..Default::default() })?,
        };
        Ok(Self { sea, scene, inland, zones })
    }

    /// The same with the weather and the zones that the scene's keyframes give it at a time.
    pub fn as_at(scene: &Scene, time: f64) -> Result<Self> {
        let mut waters = Self::of(scene)?;
        if waters.has_waves() {
            scene.steer(&mut waters.sea, time)?;
        }
        waters.zones.follow(&*scene.at(time)?)?;
        Ok(waters)
    }

    /// Whether it is a seascape with a sea.
    pub fn has_waves(&self) -> bool {
        self.scene.kind == Kind::Seascape && self.scene.sea_level().is_some()
    }

    /// All of it at a time.
    pub fn surface<'a>(&'a self, queries: &'a mut Queries, time: f64) -> Result<Surface<'a>> {
        Ok(queries.waters(self.inland.waters(&self.scene, &self.sea, &self.zones), time)?)
    }
}
