use tidewater::effects::flat::{Splash, Springs};

use super::*;

fn struck(springs: Springs, time: f64, width: f32) -> Splash {
    let mut splash = Splash::new(springs, time).unwrap();
    splash.strike(time, 0.5, width, 1.0).unwrap();
    splash
}

fn run(splash: &mut Splash, start: f64, frames: u32, rate: f64) {
    (1..=frames).for_each(|frame| splash.advance(start + f64::from(frame) / rate).unwrap());
}

fn largest(splash: &Splash) -> f32 {
    splash.depths().iter().map(|depth| depth.abs()).max_by(f32::total_cmp).unwrap()
}

#[test]
fn it_is_the_same_at_any_frame_rate_and_after_a_month() {
    let after_a_second = |start: f64, rate: u32| {
        let mut splash = struck(Springs::default(), start, 0.05);
        run(&mut splash, start, rate, rate.into());
        splash
    };
    let reference = after_a_second(0.001, 60);
    assert!(largest(&reference) > 0.01);
    for (start, rate) in [(0.001, 7), (0.001, 144), (0.001, 1000), (MONTH + 0.001, 30)] {
        let splash = after_a_second(start, rate);
        assert!(
            splash.depths().iter().zip(reference.depths()).all(|(one, other)| (one - other).abs() < 1e-6),
            "{rate}"
        );
    }
}

#[test]
fn a_lone_column_is_a_damped_spring() {
    let mut splash = struck(Springs { stiffness: 26.0, damping: 2.0, spread: 0.0, columns: 9 }, 0.0, 0.0);
    for time in (1..40).map(|frame| f64::from(frame) / 20.0) {
        splash.advance(time).unwrap();
        let expected = (-time).exp() * (5.0 * time).sin() / 5.0;
        assert!((f64::from(splash.depth(0.5)) - expected).abs() < 0.006, "{} at {time}", splash.depth(0.5));
    }
}

#[test]
fn a_disturbance_spreads_at_its_speed_and_keeps_the_volume() {
    let mut splash = struck(Springs { stiffness: 0.0, damping: 0.0, spread: 0.3, columns: 501 }, 0.0, 0.04);
    run(&mut splash, 0.0, 60, 60.0);
    // By d'Alembert, the pulse is odd about the point that has travelled 0.3, and is deepest a radius of 0.02 behind it.
    let deepest = (250..501).max_by(|&one, &other| splash.depths()[one].total_cmp(&splash.depths()[other])).unwrap();
    assert!((deepest as f32 / 500.0 - 0.78).abs() < 0.005, "{deepest}");
    assert!(splash.depths().iter().sum::<f32>().abs() < 1e-3);
}

#[test]
fn hitches_and_the_stiffest_springs_are_harmless() {
    let mut splash = struck(Springs { stiffness: 10_000.0, damping: 0.0, spread: 1.0, columns: 200 }, 0.0, 0.0);
    for time in [0.5, 3.0, -8.0, 1e9, 1e9 + 1.0] {
        splash.advance(time).unwrap();
        assert!(largest(&splash) < 0.02, "{} at {time}", largest(&splash));
    }
    let mut splash = struck(Springs::default(), 0.0, 0.05);
    splash.advance(MONTH).unwrap();
    assert_eq!(largest(&splash), 0.0);
}
