//! Crates fall into calm water and settle. Then the wind rises, and they ride the waves.

use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBody, RigidBodyBuilder, RigidBodyHandle, Vector};
use tidewater::{
    Result,
    glam::{DVec2, Quat, Vec3, Vec3Swizzles},
    sea::{Body, Buoyancy, Hull, Queries, Sea, SeaState},
};

const SIZE: Vec3 = Vec3::new(1.2, 0.6, 1.0);
const DENSITIES: [f32; 4] = [100.0, 300.0, 500.0, 800.0];

struct Game {
    physics: PhysicsWorld,
    crates: [RigidBodyHandle; DENSITIES.len()],
    hull: Hull,
    sea: Sea,
    queries: Queries,
    time: f64,
}

impl Game {
    fn new() -> Result<Self> {
        let mut physics = PhysicsWorld::default();
        let crates = DENSITIES.map(|density| {
            let place = Vector::new(0.0, 1.0, 0.05 * density);
            // A sleeping body would not notice the next wave.
            let body = RigidBodyBuilder::dynamic().translation(place).rotation(0.2 * Vector::Z).can_sleep(false);
            physics.insert(body, ColliderBuilder::cuboid(0.5 * SIZE.x, 0.5 * SIZE.y, 0.5 * SIZE.z).density(density)).0
        });
        let sea = Sea::new(&SeaState::beaufort(0.0))?;
        Ok(Self { physics, crates, hull: Hull::cuboid(SIZE)?, sea, queries: Queries::default(), time: 0.0 })
    }

    /// All that a game has to do.
    fn step(&mut self) -> Result<()> {
        let step = self.physics.integration_parameters.dt;
        let surface = self.queries.surface(&self.sea, self.time)?;
        for handle in self.crates {
            let rigid = &mut self.physics.bodies[handle];
            let forces = Buoyancy::default().forces(&surface, &mut self.hull, &body_of(rigid), step)?;
            rigid.reset_forces(false);
            rigid.reset_torques(false);
            rigid.add_force(forces.force.to_array().into(), true);
            rigid.add_torque(forces.torque.to_array().into(), true);
        }
        self.physics.step();
        self.time += f64::from(step);
        Ok(())
    }

    /// For each crate, the height of its middle and of the water there.
    fn heights(&mut self) -> Result<[DVec2; DENSITIES.len()]> {
        let surface = self.queries.surface(&self.sea, self.time)?;
        let places = self.crates.map(|handle| body_of(&self.physics.bodies[handle]).position);
        Ok(places.map(|place| DVec2::new(place.y, surface.height(place.xz()))))
    }
}

/// Arrays carry the numbers across, so the two libraries need not share a version of glam.
fn body_of(rigid: &RigidBody) -> Body {
    Body {
        position: Vec3::from(rigid.translation().to_array()).as_dvec3(),
        rotation: Quat::from_array(rigid.rotation().to_array()),
        centre_of_mass: rigid.local_center_of_mass().to_array().into(),
        velocity: rigid.linvel().to_array().into(),
        angular_velocity: rigid.angvel().to_array().into(),
        mass: rigid.mass(),
    }
}

fn main() -> Result<()> {
    let mut game = Game::new()?;
    while game.time < 12.0 {
        game.step()?;
    }
    let resting = game.heights()?.map(|heights| heights.x);
    for (density, middle) in DENSITIES.into_iter().zip(resting) {
        let (draught, expected) = (0.5 * SIZE.y - middle as f32, SIZE.y * density / Buoyancy::default().density);
        println!("In calm water, {density} kg/m³ draws {draught:.3} m; Archimedes says {expected:.3} m.");
        assert!((draught - expected).abs() < 0.002);
    }

    game.sea.change(&SeaState::beaufort(5.0), game.time, 4.0)?;
    let (mut squares, mut steps) = ([DVec2::ZERO; DENSITIES.len()], 0.0);
    while game.time < 32.0 {
        game.step()?;
        for ((squares, heights), resting) in squares.iter_mut().zip(game.heights()?).zip(resting) {
            let heave = heights.x - resting;
            *squares += DVec2::new(heave, heave - heights.y).powf(2.0);
        }
        steps += 1.0;
    }
    for (density, squares) in DENSITIES.into_iter().zip(squares) {
        let [heave, lag] = (squares / steps).to_array().map(f64::sqrt);
        println!(
            "In force 5, {density} kg/m³ heaves by {heave:.2} m and keeps within {lag:.2} m of the surface (RMS)."
        );
        assert!(heave > 0.2 && lag < 0.3 * heave);
    }
    Ok(())
}
