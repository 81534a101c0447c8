//! A scene's zones, kept up with its edits and keyframes.

use glam::Vec2;

use crate::{
    assets::load_data_map,
    scene::{Error, Kind, Result, Scene},
    sea::{Zone, ZonePlace, ZonePlan, ZoneShape, Zones},
};

/// Makes a shape again, or reads its file, only when that has changed.
#[derive(Default)]
pub struct SceneZones {
    plans: Vec<ZonePlan>,
    list: Vec<Zone>,
    zones: Zones,
}

impl SceneZones {
    /// Takes a scene's zones, and says whether they differ from the last.
    pub fn follow(&mut self, scene: &Scene) -> Result<bool> {
        if scene.zones == self.plans || scene.kind != Kind::Seascape {
            return Ok(false);
        }
        let zone = |(index, plan): (usize, &ZonePlan)| {
            let kept = self.plans.get(index).filter(|kept| has_same_shape(&kept.place, &plan.place));
            let shape = kept.map_or_else(|| shape_of(&plan.place, index), |_| Ok(self.list[index].shape.clone()))?;
            Ok(plan.zone(shape))
        };
        let list: Vec<_> = scene.zones.iter().enumerate().map(zone).collect::<Result<_>>()?;
        self.zones.set(&list)?;
        (self.list, self.plans) = (list, scene.zones.clone());
        Ok(true)
    }

    /// For the library, if there are any.
    pub fn get(&self) -> Option<&Zones> {
        (!self.list.is_empty()).then_some(&self.zones)
    }
}

fn has_same_shape(one: &ZonePlace, other: &ZonePlace) -> bool {
    (one.radius, one.size) == (other.radius, other.size)
        && (&one.outline, &one.spline, &one.mask) == (&other.outline, &other.spline, &other.mask)
}

fn shape_of(place: &ZonePlace, index: usize) -> Result<ZoneShape> {
    const TOP: f32 = u16::MAX as f32;
    let Some(path) = &place.mask else { return Ok(place.shape()?) };
    let map = load_data_map(path)?;
    // Artists paint a mask in grey, or as a white shape on nothing.
    let weight = |&[red, green, blue, alpha]: &[u16; 4]| {
        (255.0 * (Vec2::new(red.max(green).max(blue).into(), alpha.into()) / TOP).element_product()).round() as u8
    };
    let weights: Vec<_> = map.texels.iter().map(weight).collect();
    ZoneShape::mask(map.size, &weights, place.size).map_err(Error::at(format!("zones.{index}.mask")))
}
