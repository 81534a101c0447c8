//! What a frame of height queries costs on one core, the sea's update included.

use std::{hint::black_box, time::Instant};

use tidewater::{
    Result,
    glam::{DVec2, DVec3, UVec2, Vec3},
    sea::{Body, Buoyancy, DepthMap, Detail, Hull, Queries, Sea, SeaState, Surf, Surface},
};

const FRAMES: usize = 301;

fn report(name: &str, sea: &Sea, detail: Detail, mut frame: impl FnMut(&mut Surface<'_>)) -> Result<()> {
    let (mut queries, mut times) = (Queries::new(detail), Vec::new());
    for index in 0..FRAMES {
        let start = Instant::now();
        frame(&mut queries.surface(sea, index as f64 / 60.0)?);
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    println!("{name:48} median {:.2} ms, least {:.2} ms", times[FRAMES / 2], times[0]);
    Ok(())
}

/// Points in no order, so that the caches get no help.
fn scatter(count: u32, size: DVec2) -> Vec<DVec2> {
    (0..count).map(|index| ((f64::from(index) * DVec2::new(0.754_877_67, 0.569_840_29)).fract() - 0.5) * size).collect()
}

fn main() -> Result<()> {
    let open = Sea::new(&SeaState { wind_speed: 10.0, ..Default::default() })?;
    let mut beach = open.clone();
    let corners = [DVec2::splat(-600.0), DVec2::splat(600.0)];
    let ground = DepthMap::from_heights(UVec2::splat(512), corners, 5.0, -40.0, |point| 0.05 * (point.x - 100.0));
    beach.set_shore(Some(&ground), &Surf::default())?;

    let wide = scatter(10_000, DVec2::splat(1000.0));
    for (name, sea, detail, points) in [
        ("10,000 heights over a square kilometre", &open, Detail::Waves, &wide),
        ("10,000 heights, with ripples", &open, Detail::Ripples, &wide),
        ("10,000 heights, all in surf", &beach, Detail::Waves, &scatter(10_000, DVec2::new(200.0, 1000.0))),
        ("25 heights under a boat", &open, Detail::Waves, &scatter(25, DVec2::new(12.0, 4.0))),
    ] {
        let mut heights = vec![0.0; points.len()];
        report(name, sea, detail, |surface| surface.heights(points, black_box(&mut heights)))?;
    }
    report("10,000 heights, normals and velocities", &open, Detail::Waves, |surface| {
        for &point in &wide {
            black_box(surface.at(point));
        }
    })?;
    let (mut hull, body) = (Hull::cuboid(Vec3::new(12.0, 2.0, 4.0))?, Body::new(DVec3::ZERO, 5e4));
    report("Buoyancy of a hull of 320 triangles", &open, Detail::Waves, |surface| {
        black_box(Buoyancy::default().forces(surface, &mut hull, &body, 1.0 / 60.0).expect("the body is valid"));
    })
}
