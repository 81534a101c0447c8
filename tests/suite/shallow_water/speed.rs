//! Prints what the solver costs on the GPU.

use tidewater::sample::device::HostOptions;

use super::*;

/// The GPU's milliseconds for a simulated second of steps and maps, over `seconds` at `rate` frames a second.
fn cost(host: &mut Host, basin: &mut Basin, seconds: u32, rate: u32) -> f64 {
    basin.run(host, 0.0);
    let (first, count) = (host.next_frame(), u64::from(rate * seconds));
    let mut times = std::collections::BTreeMap::new();
    for index in 1..=count + u64::from(host.gpu().frames_in_flight()) {
        let time = index as f64 / f64::from(rate);
        frame(
            host,
            |recorder| if index <= count { basin.water.record(recorder, None, time, &basin.sources) } else { Ok(()) },
        );
        if let Some((frame, passes)) = host.pass_times().filter(|(frame, _)| *frame >= first) {
            let own = passes.iter().filter(|pass| pass.name == c"shallow water");
            times.extend(own.map(|pass| (frame, pass.milliseconds)));
        }
    }
    assert_eq!(times.len() as u64, count);
    times.values().sum::<f64>() / f64::from(seconds)
}

#[test]
#[ignore = "it measures a GPU; run it with --nocapture"]
fn what_a_simulated_second_costs() {
    const DAM: f64 = 1.7;
    const SECONDS: u32 = 6;
    let mut host = Host::new(&HostOptions::default()).unwrap();
    host.start_profiling().unwrap();
    println!("{}, {}: steps and maps", host.device().name, host.device().driver);
    let mut measure = |name: &str, side: u32, wet: f64, is_dam: bool, rate: u32| {
        let half = 0.125 * f64::from(side);
        let (settings, shore) = (tank([-half; 2], [side; 2], 0.25, DAM as f32), half * (2.0 * wet - 1.0));
        let ground = |point: DVec2| if is_dam || point.x < shore { 0.0 } else { 3.0 };
        let mut basin = Basin::new(&mut host, &settings, ground).filled(&mut host, before_x(shore), 1.0);
        basin = basin.filled(&mut host, before_x(if is_dam { shore } else { 0.5 * (shore - half) }), DAM);
        let milliseconds = cost(&mut host, &mut basin, SECONDS, rate);
        println!(
            "{name}, at {rate} frames a second: {milliseconds:.3} ms a simulated second, in {:.1} steps",
            basin.water.step().recip()
        );
        basin.cells(&mut host)
    };
    measure("warming up", 1024, 1.0, false, 60);
    let error = error_from_ritter(&measure("dam break, 512²", 512, 0.5, true, 60), DAM, SECONDS.into());
    println!("  {:.2}% from Ritter", 100.0 * error);
    // The maps are made once a frame, so this is mostly the steps.
    measure("dam break, 512²", 512, 0.5, true, 5);
    measure("1024², all wet", 1024, 1.0, false, 60);
    measure("2048², a tenth wet", 2048, 0.1, false, 60);
    assert!(error < 0.01);
}
