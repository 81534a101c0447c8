//! All the water of a scene as the CPU sees it, with no device.

use glam::DVec2;

use super::{coast::sea_of, inland::Inland, set::Set, shore_stream::Survey, zones::SceneZones};
use crate::{
    scene::{Error, Kind, Result, Scene},
    sea::{Queries, Sea, SeaState, Shallows, Surface},
};

/// A scene's sea, lakes and rivers, as they are drawn.
pub struct Waters {
    /// With its shore. A classic sea is a calm one.
    pub sea: Sea,
    /// Its shallow water, which only a GPU can run: see `shallows_at` in the renderer.
    pub shallows: Option<Shallows>,
    scene: Scene,
    inland: Inland,
    zones: SceneZones,
    /// If its shore is streamed.
    survey: Option<Survey>,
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
        let survey = Survey::of(&scene, Some(&ground)).filter(|_| scene.kind == Kind::Seascape);
        Ok(Self { sea, shallows: None, scene, inland, zones, survey })
    }

    /// Makes any of the shore that is still missing between two corners. Call it for each place that you ask about.
    pub fn cover(&mut self, corners: [DVec2; 2]) -> Result<()> {
        Ok(self.survey.as_mut().map_or(Ok(()), |survey| survey.cover(&mut self.sea, corners))?)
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
        let placed = self.inland.waters(&self.scene, &self.sea, &self.zones);
        Ok(queries.waters(crate::sea::Waters { shallows: self.shallows.as_ref(), ..placed }, time)?)
    }
}
