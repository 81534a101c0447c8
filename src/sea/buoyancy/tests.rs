use std::f32::consts::FRAC_PI_2;

use super::*;
use crate::sea::{GerstnerWave, Queries, Sea, SeaState};

const WEIGHT_OF_WATER: f32 = 1025.0 * 9.81;

struct Tank {
    sea: Sea,
    queries: Queries,
    buoyancy: Buoyancy,
}

impl Tank {
    fn new(gerstner: Vec<GerstnerWave>) -> Self {
        let sea = Sea::new(&SeaState { wind_speed: 0.0, gerstner, ..Default::default() }).unwrap();
        Self { sea, queries: Queries::default(), buoyancy: Buoyancy::default() }
    }

    fn try_forces(&mut self, hull: &mut Hull, body: &Body, step: f32) -> Result<Forces> {
        self.buoyancy.forces(&self.queries.surface(&self.sea, 0.0)?, hull, body, step)
    }

    fn forces(&mut self, size: Vec3, body: &Body) -> Forces {
        self.try_forces(&mut Hull::cuboid(size).unwrap(), body, 0.0).unwrap()
    }
}

#[test]
fn a_sunken_hull_is_lifted_by_the_weight_of_its_volume_however_it_lies() {
    let vertices = vec![Vec3::ZERO, Vec3::X, 2.0 * Vec3::Y, 3.0 * Vec3::Z];
    let mut hull = Hull::new(vertices, vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]).unwrap();
    assert_eq!(hull.volume(), 1.0);
    let (rotation, centre_of_mass) = (Quat::from_scaled_axis(Vec3::new(0.4, 2.0, -1.0)), Vec3::new(1.0, 0.0, 0.5));
    let body = Body { rotation, centre_of_mass, ..Body::new(DVec3::new(1e6, -9.0, -1e6), 500.0) };
    let forces = Tank::new(vec![]).try_forces(&mut hull, &body, 1.0 / 60.0).unwrap();
    let (lift, centroid) = (WEIGHT_OF_WATER * Vec3::Y, Vec3::new(1.0, 2.0, 3.0) / 4.0);
    assert!(forces.force.abs_diff_eq(lift, 1.0) && (forces.displaced - 1.0).abs() < 1e-4, "{forces:?}");
    assert!(forces.torque.abs_diff_eq((rotation * (centroid - centre_of_mass)).cross(lift), 1.0), "{forces:?}");
}

#[test]
fn a_heeled_barge_has_the_wall_sided_righting_moment() {
    let (size, draught, mut tank) = (Vec3::new(10.0, 2.0, 4.0), 1.0, Tank::new(vec![]));
    // From the centre of buoyancy up to the metacentre, and to the centre of mass.
    let (metacentre, mass_centre) = (size.z * size.z / (12.0 * draught), 0.5 * draught);
    for heel in [0.02_f32, 0.2, -0.4] {
        let body = Body { rotation: Quat::from_rotation_x(heel), ..Body::new(DVec3::ZERO, 41_000.0) };
        let forces = tank.forces(size, &body);
        let lever = (metacentre * (1.0 + 0.5 * heel.tan().powi(2)) - mass_centre) * heel.sin();
        assert!(forces.force.abs_diff_eq(40.0 * WEIGHT_OF_WATER * Vec3::Y, 5.0), "{forces:?}");
        assert!(forces.torque.abs_diff_eq(-40.0 * WEIGHT_OF_WATER * lever * Vec3::X, 5.0), "{forces:?}");
    }
}

#[test]
fn dropped_boxes_settle_at_the_draught_of_their_density_even_when_very_light() {
    let mut tank = Tank::new(vec![]);
    let boxes =
        [0.05, 0.3, 2.0].into_iter().flat_map(|side| [10.0, 100.0, 500.0, 900.0].map(|density| (side, density)));
    for ((side, density), step) in boxes.flat_map(|cuboid| [(cuboid, 30), (cuboid, 60)]) {
        let (size, step) = (side * Vec3::new(1.0, 0.4, 1.0), 1.0 / step as f32);
        let mut hull = Hull::cuboid(size).unwrap();
        let mass = density * hull.volume();
        let inertia = mass / 12.0 * (size.length_squared() - size * size);
        let mut body = Body { rotation: Quat::from_rotation_z(0.3), ..Body::new(DVec3::Y, mass) };
        for _ in 0..(30.0 / step) as u32 {
            let Forces { force, torque, .. } = tank.try_forces(&mut hull, &body, step).unwrap();
            body.velocity += step * (force / mass - 9.81 * Vec3::Y);
            body.angular_velocity += step * (body.rotation * (body.rotation.inverse() * torque / inertia));
            body.position += (step * body.velocity).as_dvec3();
            body.rotation = (Quat::from_scaled_axis(step * body.angular_velocity) * body.rotation).normalize();
        }
        let draught = 0.5 * size.y - body.position.y as f32;
        assert!(
            (draught / size.y * 1025.0 / density - 1.0).abs() < 0.01,
            "{side} m, {density} kg/m³: {draught} m, {body:?}"
        );
        assert!(body.velocity.y.abs() < 1e-3 && (body.rotation * Vec3::Y).y.abs() > 0.9999, "{body:?}");
    }
}

#[test]
fn drag_is_half_rho_v_squared_over_the_frontal_area() {
    let body = Body { velocity: 3.0 * Vec3::X, ..Body::new(-20.0 * DVec3::Y, 1000.0) };
    // One square metre faces the flow, and eight slide along it.
    let expected = -0.5 * 1025.0 * 9.0 * (1.0 + 0.01 * 8.0);
    assert!((Tank::new(vec![]).forces(Vec3::new(2.0, 1.0, 1.0), &body).force.x - expected).abs() < 1.0);
}

#[test]
fn a_wave_pushes_a_body_as_it_would_the_water_in_its_place() {
    let mut tank = Tank::new(vec![GerstnerWave { height: 0.2, wavelength: 100.0, ..Default::default() }]);
    let k = std::f32::consts::TAU / 100.0;
    for depth in [2.0, 16.0, 80.0] {
        // Half way down the wave's face the water is rising, and is accelerating forwards.
        let amplitude = 0.1 * (-k * depth).exp();
        let velocity = amplitude * (9.81 * k).sqrt() * Vec3::Y;
        let body = Body { velocity, ..Body::new(DVec3::new(25.0, f64::from(-depth), 0.0), 1025.0) };
        let push = tank.forces(Vec3::ONE, &body).force.x;
        assert!((push - WEIGHT_OF_WATER * k * amplitude).abs() < 1.0, "{push} N at {depth} m");
    }
}

#[test]
fn a_world_with_z_up_gives_the_same_forces_turned() {
    let (mut tank, size) =
        (Tank::new(vec![GerstnerWave { direction: 60.0, ..Default::default() }]), Vec3::new(3.0, 2.0, 1.0));
    let body = Body {
        rotation: Quat::from_rotation_z(0.3),
        centre_of_mass: Vec3::splat(0.2),
        velocity: Vec3::new(1.0, 2.0, 3.0),
        angular_velocity: Vec3::new(0.3, -0.5, 0.7),
        ..Body::new(DVec3::new(5.0, 0.1, 8.0), 3000.0)
    };
    let (y_up, turn) = (tank.forces(size, &body), Quat::from_rotation_x(FRAC_PI_2));
    tank.buoyancy.up = Up::Z;
    let turned = Body {
        position: turn.as_dquat() * body.position,
        rotation: turn * body.rotation,
        velocity: turn * body.velocity,
        angular_velocity: turn * body.angular_velocity,
        ..body
    };
    let z_up = tank.forces(size, &turned);
    assert!(y_up.displaced > 1.0 && z_up.force.abs_diff_eq(turn * y_up.force, 1.0), "{z_up:?} {y_up:?}");
    assert!(z_up.torque.abs_diff_eq(turn * y_up.torque, 1.0));
}

#[test]
fn bad_hulls_and_bodies_are_refused_by_name() {
    let Hull { vertices, triangles, .. } = Hull::cuboid(Vec3::ONE).unwrap();
    let inside_out = triangles.iter().map(|&[a, b, c]| [a, c, b]).collect();
    for (hull, cause) in [
        (Hull::new(vertices.clone(), inside_out), "inside out"),
        (Hull::new(vertices, vec![[0, 1, 8]]), "no vertex 8"),
        (Hull::new(vec![], vec![]), "no volume"),
        (Hull::cuboid(Vec3::NAN), "sides"),
        (Hull::cuboid(Vec3::INFINITY), "100 km"),
    ] {
        assert!(hull.unwrap_err().to_string().contains(cause), "{cause}");
    }
    let (mut tank, mut hull, good) = (Tank::new(vec![]), Hull::cuboid(Vec3::ONE).unwrap(), Body::new(DVec3::Y, 1.0));
    assert_eq!(tank.try_forces(&mut hull, &good, 0.1).unwrap(), Forces::default());
    for (body, step, cause) in [
        (Body { mass: 0.0, ..good }, 0.1, "mass"),
        (Body { velocity: Vec3::NAN, ..good }, 0.1, "velocity"),
        (Body { rotation: good.rotation * 0.0, ..good }, 0.1, "rotation"),
        (good, f32::NAN, "step"),
    ] {
        assert!(tank.try_forces(&mut hull, &body, step).unwrap_err().to_string().contains(cause), "{cause}");
    }
}
