//! All the water of a scene as the CPU sees it, with no device.

use glam::{DVec2, Vec3};

use super::{coast::sea_of, inland::Inland, set::Set};
use crate::{
    scene::{Error, Kind, Result, Scene},
    sea::{Queries, Sea, SurfacePoint},
};

/// A scene's sea, lakes and rivers, as they are drawn.
pub struct Waters {
    /// A seascape's, with its shore.
    pub sea: Option<Sea>,
    /// A classic sea is a plane.
    still_level: Option<f64>,
    inland: Inland,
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
        let Set { ground, inland, .. } = Set::of_scene(&scene)?;
        let has_waves = scene.kind == Kind::Seascape && scene.sea_level().is_some();
        let sea = has_waves.then(|| sea_of(&scene, Some(&ground))).transpose()?;
        Ok(Self { sea, still_level: scene.sea_level(), inland })
    }

    /// The same with the weather that the scene's keyframes give it at a time.
    pub fn as_at(scene: &Scene, time: f64) -> Result<Self> {
        let mut waters = Self::of(scene)?;
        waters.sea.iter_mut().try_for_each(|sea| scene.steer(sea, time))?;
        Ok(waters)
    }

    /// The highest water over each (x, z) at a time, if there is any there.
    pub fn surface<'a>(
        &'a self,
        queries: &'a mut Queries,
        time: f64,
    ) -> Result<impl FnMut(DVec2) -> Option<SurfacePoint> + 'a> {
        let waves = self.sea.as_ref().map(|sea| queries.surface(sea, time)).transpose()?;
        let still = self.still_level.map(|height| SurfacePoint { height, normal: Vec3::Y, velocity: Vec3::ZERO });
        Ok(move |point| {
            let sea = waves.as_ref().map(|waves| waves.at(point)).or(still);
            sea.into_iter().chain(self.inland.at(point)).max_by(|one, other| one.height.total_cmp(&other.height))
        })
    }
}
