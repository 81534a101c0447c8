//! How each floating thing moves of itself, as a pure function of time but for what shallow water does to it.

use std::f64::consts::TAU;

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};

use super::{
    drift::{self, Drift},
    inland::Inland,
    set::Set,
    sweep::Sweep,
    zones::SceneZones,
};
use crate::{
    effects::ripples::Hull,
    scene::{Result, Route, Scene},
    sea::{Loop, Sea, Shallows},
};

/// What reaches deeper than this share of a vessel's beam is a keel, which displaces little.
const HULL_DEPTH: f32 = 0.17;
/// How far a small thing bobs, as a share of its length.
const BOBBING: f32 = 0.035;
/// In degrees a second. A course that doubles back turns at once.
const FASTEST_TURN: f32 = 360.0 * 10.0;

/// One of a set's objects, afloat.
pub(crate) struct Floater {
    /// The height of the still water there, which is left out of its poses.
    pub level: f64,
    route: Route,
    drift: Option<Drift>,
    sweep: Option<Sweep>,
    /// How far it bobs, in metres, and its own place in the bobbing's cycle.
    bobbing: (f32, f64),
    looping: Loop,
    /// The middle of its waterline, in its mesh.
    pub middle: Vec3,
    at_rest: Hull,
}

impl Floater {
    /// One for each of the objects that float, which come first.
    pub fn all(scene: &Scene, set: &Set) -> Vec<Self> {
        let floating = set.objects.iter().zip(&set.routes).enumerate();
        let floaters = floating.map(|(index, (object, route))| {
            let wetted =
                set.meshes[object.mesh].vertices.iter().map(|vertex| vertex.position).filter(|point| point.y <= 0.0);
            let (low, high) =
                wetted.fold((Vec3::ZERO, Vec3::ZERO), |(low, high), point| (low.min(point), high.max(point)));
            let (start, is_vessel) = (object.world_from_mesh, index < scene.model.present().count());
            let extent = (high - low) * start.x_axis.length();
            let draught = extent.y.min(if is_vessel { HULL_DEPTH } else { 0.5 } * extent.z).min(50.0);
            let at_rest = Hull { size: extent.xz(), draught, churn: (0.3 * route.speed()).min(1.0), ..Hull::default() };
            let bobbing = (if is_vessel { 0.0 } else { BOBBING * extent.x.min(1.5) }, 2.4 * index as f64);
            let inland = set.inland.flow(start.w_axis.truncate().xz().as_dvec2()).map(|flow| flow.height);
            Self {
                level: inland.into_iter().chain(scene.sea_level()).reduce(f64::max).unwrap_or_default(),
                route: route.clone(),
                drift: None,
                sweep: None,
                bobbing,
                looping: scene.sea.looping(),
                middle: low.midpoint(high).with_y(0.0),
                at_rest,
            }
        });
        floaters.collect()
    }

    /// Works out where the currents take the crates that drift, which are the last of `all`.
    pub fn set_adrift(all: &mut [Self], scene: &Scene, sea: &Sea, inland: &Inland) -> Result<()> {
        let crates = all.iter_mut().rev().zip(scene.crates.iter().rev()).filter(|(_, plan)| plan.drifts);
        let mut drifts: Vec<_> =
            crates.map(|(floater, plan)| floater.drift.insert(Drift::from(plan.position.as_dvec2()))).collect();
        let mut zones = SceneZones::default();
        for step in 0..if drifts.is_empty() { 0 } else { drift::STEPS } {
            let time = (step as f64 + 0.5) * drift::STEP;
            if step == 0 || scene.is_keyed("zones") {
                zones.follow(&*scene.at(time)?)?;
            }
            let waters = inland.waters(scene, sea, &zones);
            drifts.iter_mut().for_each(|drift| drift.step(|point| waters.current(point, time)));
        }
        Ok(())
    }

    pub fn drifts(&self) -> bool {
        self.drift.is_some()
    }

    /// Puts it back where shallow water first finds it.
    pub fn start_sweep(&mut self, time: f64) {
        self.sweep = self.drifts().then(|| Sweep::starting(time));
    }

    /// Lets that water carry it on to a time, if it drifts.
    pub fn sweep_on(&mut self, shallows: &Shallows, time: f64) {
        let place = self.world_from_mesh(time).w_axis.truncate().xz().as_dvec2();
        self.sweep.iter_mut().for_each(|sweep| sweep.step(shallows, place, self.at_rest.draught, time));
    }

    /// Its place on still water.
    pub fn world_from_mesh(&self, time: f64) -> Mat4 {
        // A few close rates, so that the bobbing swells and dies away.
        let (reach, phase) = self.bobbing;
        let own = |rate: f64| self.looping.speed(rate * (1.0 + 0.06 * phase.sin()), TAU);
        let swing = |rate: f64| (own(rate) * time + phase).rem_euclid(TAU).sin() as f32;
        let bob = reach * Vec3::new(0.5 * swing(8.9), swing(6.7) + 0.6 * swing(7.9), 0.5 * swing(9.7));
        let pose = self.route.at(time);
        // It may be aground, so it does not bob.
        let (pose, bob) = self.sweep.map_or((pose, bob), |sweep| (sweep.carry(pose, time), Vec3::ZERO));
        Mat4::from_translation(bob) * self.drift.as_ref().map_or(pose, |drift| drift.carry(pose, time))
    }

    /// What it does to the water.
    pub fn hull(&self, time: f64) -> Hull {
        const MOMENT: f64 = 0.02;
        let [before, now, after] = [-MOMENT, 0.0, MOMENT].map(|offset| self.world_from_mesh(time + offset));
        let velocity =
            (after.transform_point3(self.middle) - before.transform_point3(self.middle)) / (2.0 * MOMENT as f32);
        let bow = |pose: Mat4| Vec2::new(pose.x_axis.x, pose.x_axis.z);
        // `angle_to` goes by the cosine, which is too coarse for so small a turn.
        let turn = bow(before).perp_dot(bow(after)).atan2(bow(before).dot(bow(after)));
        Hull {
            position: now.transform_point3(self.middle).xz().as_dvec2(),
            velocity: velocity.xz(),
            heading: bow(now).to_angle().to_degrees(),
            turning: (turn.to_degrees() / (2.0 * MOMENT as f32)).clamp(-FASTEST_TURN, FASTEST_TURN),
            sinking: -velocity.y,
            ..self.at_rest
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Course;

    #[test]
    fn a_vessel_goes_bow_first_round_its_circle() {
        let mut scene = Scene::default();
        let model = &mut *scene.model;
        (model.enabled, model.heading, model.course) =
            (true, 0.0, Course { speed: 4.0, radius: 100.0, ..Course::default() });
        let vessel = &Floater::all(&scene, &Set::of_scene(&scene).unwrap())[0];
        let (lap, month) = (TAU * 100.0 / 4.0, 2.6e6);
        for time in [0.0, 17.0, month] {
            let hull = vessel.hull(time);
            assert!(hull.velocity.distance(4.0 * Vec2::from_angle(hull.heading.to_radians())) < 0.1, "{hull:?}");
            assert!((hull.turning - 0.04_f32.to_degrees()).abs() < 0.02, "{hull:?}");
            assert!(hull.position.distance(vessel.hull(time + lap).position) < 1e-3);
        }
        // Heading along +X, starboard is +Z.
        assert!(
            vessel.world_from_mesh(0.5 * lap).w_axis.distance(vessel.route.at(0.0).w_axis + 200.0 * glam::Vec4::Z)
                < 1e-2
        );
    }
}
