//! The formulas, in f64 where time enters.

use fastrand::Rng;
use glam::{Vec2, Vec3};
use tidewater::effects::flat::{SpotLight, WaveLine, Wobble};

use super::between;

/// `None` at the edge of the cone.
pub fn light(light: &SpotLight, point: Vec2, n: Vec3) -> Option<Vec3> {
    let (l, r) = (light.position - point.extend(0.0)).normalize_and_length();
    let h = (l + light.eye.normalize()).normalize();
    let reach = 1.0 / (light.attenuation.x + light.attenuation.y * r + light.attenuation.z * r * r);
    let (c, edge) = (-l.dot(light.direction.normalize()), light.angle.to_radians().cos());
    let cone = match c - edge {
        _ if light.angle == 0.0 => 1.0,
        1e-4.. => c.powf(light.exponent),
        ..-1e-4 => 0.0,
        _ => return None,
    };
    let colour = light.ambient * light.material_ambient
        + n.dot(l).max(0.0) * light.diffuse * light.material_diffuse
        + n.dot(h).max(0.0).powf(light.shininess) * light.specular * light.material_specular;
    Some(light.fill + reach * cone * colour)
}

/// One that reaches much of the standard canvas, and is about as bright as white.
pub fn random_light(random: &mut Rng, is_spot: bool) -> SpotLight {
    let mut vector = |low: Vec3, high: Vec3| low + (high - low) * Vec3::new(random.f32(), random.f32(), random.f32());
    let [ambient, diffuse, specular, material_ambient, material_diffuse, material_specular] =
        [(); 6].map(|()| vector(Vec3::splat(0.3), Vec3::splat(0.8)));
    SpotLight {
        position: vector(Vec3::new(400.0, 200.0, 300.0), Vec3::new(1500.0, 900.0, 700.0)),
        direction: vector(Vec3::new(-1.0, -1.0, -3.0), Vec3::new(1.0, 1.0, -1.0)),
        eye: vector(Vec3::new(-1.0, -1.0, 1.0), Vec3::new(1.0, 1.0, 2.0)),
        attenuation: vector(Vec3::new(0.6, 0.0, 0.0), Vec3::new(1.0, 3e-4, 1e-6)),
        fill: vector(Vec3::ZERO, Vec3::splat(0.1)),
        angle: if is_spot { between(random, 30.0, 70.0) } else { 0.0 },
        exponent: between(random, 0.0, 6.0),
        shininess: between(random, 1.0, 8.0),
        ambient,
        diffuse,
        specular,
        material_ambient,
        material_diffuse,
        material_specular,
    }
}

/// Each of the wobble's default waves, before it is weighted.
pub fn wobble_waves(wobble: &Wobble, uv: Vec2, time: f64) -> [f32; 4] {
    let table = [
        (-0.09, -0.09, 1.31, 1.23_f32),
        (1.11, -0.11, 1.13, 1.09),
        (-0.13, 1.13, 0.97, 0.91),
        (1.07, 1.08, 0.83, 0.79),
    ];
    table.map(|(u, v, scale, rate)| {
        let angle = f64::from(uv.distance(Vec2::new(u, v)) * wobble.frequency * scale) - time * f64::from(rate);
        wobble.amplitude * angle.sin() as f32
    })
}

/// With no grain.
pub fn shift(wobble: &Wobble, uv: Vec2, time: f64) -> f32 {
    0.5 * wobble_waves(wobble, uv, time).iter().sum::<f32>()
}

pub fn random_wobble(random: &mut Rng) -> Wobble {
    Wobble { amplitude: between(random, 0.02, 0.1), frequency: between(random, 2.0, 40.0), ..Default::default() }
}

pub fn edge(line: &WaveLine, u: f32, time: f64) -> f32 {
    let sine = |amplitude: f32, frequency: f32, speed: f32| {
        amplitude * (f64::from(frequency * u) + f64::from(speed) * time).sin() as f32
    };
    let more: f32 = line.sines.iter().map(|more| sine(more.amplitude, more.frequency, more.speed)).sum();
    line.baseline + sine(line.amplitude, line.frequency, line.speed) + more
}
