//! A scene's shallow water at one time, with no picture.

use super::{flood::Flood, ocean::flow_towards};
use crate::{
    effects::waves::Waves,
    sample::{
        content::{Set, coast::sea_of, floater::Floater, flood_bed::FloodBed, shore_stream::Survey},
        device::Host,
    },
    scene::{Result, Scene},
    sea::{Sea, Shallows},
};

/// What it runs over and carries, and the sea round it. `None` if the scene has none.
pub(super) fn flood_setting(scene: &Scene) -> Result<Option<(FloodBed, Vec<Floater>, Sea)>> {
    if !scene.has_shallow_water() {
        return Ok(None);
    }
    let set = Set::of_scene(scene)?;
    let (mut sea, mut floaters) = (sea_of(scene, Some(&set.ground))?, Floater::all(scene, &set));
    if let Some(mut survey) = Survey::of(scene, Some(&set.ground)) {
        survey.cover(&mut sea, scene.shallow_water.corners())?;
    }
    Floater::set_adrift(&mut floaters, scene, &sea, &set.inland)?;
    Ok(FloodBed::of(scene, Some(&set.ground)).map(|bed| (bed, floaters, sea)))
}

/// Runs it to a time as a picture would, in frames of the host's. `None` if the scene has none.
pub fn shallows_at(host: &mut Host, scene: &Scene, time: f64) -> Result<Option<Shallows>> {
    let Some((bed, mut floaters, mut sea)) = flood_setting(scene)? else { return Ok(None) };
    let (mut waves, scene) = (Waves::new(host.gpu(), scene.sea.resolution)?, &*scene.at(time)?);
    // SAFETY: the commands are the library's own, on objects of the host's device.
    let mut flood = unsafe { host.frame(|recorder| Flood::new(recorder, scene, bed)) }?;
    flood.read_back();
    while flood.is_behind(time) {
        let sea = (&mut sea, &mut waves);
        // SAFETY: likewise.
        unsafe { host.frame(|recorder| flow_towards(recorder, &mut flood, sea, scene, &mut floaters, time)) }?;
    }
    Ok(Some(flood.shallows))
}
