//! A frame of height queries on one core, the sea's update included.

use std::hint::black_box;

use criterion::Criterion;
use tidewater::{
    glam::{DVec2, DVec3, UVec2, Vec3},
    sea::{
        Body, Buoyancy, DepthMap, Detail, Hull, Queries, Sea, SeaState, Surf, Surface, Waters, Zone, ZoneEdit, Zones,
    },
};

/// Points in no order, so that the caches get no help.
pub fn scatter(count: u32, size: DVec2) -> Vec<DVec2> {
    (0..count).map(|index| ((f64::from(index) * DVec2::new(0.754_877_67, 0.569_840_29)).fract() - 0.5) * size).collect()
}

/// Boxes of 64 triangles, half sunk, which are scattered over a square kilometre.
pub const HULL: Vec3 = Vec3::new(3.0, 2.0, 2.0);
pub fn fleet() -> Vec<Body> {
    let body = |point: DVec2| Body { velocity: Vec3::X, ..Body::new(DVec3::new(point.x, 0.0, point.y), 6150.0) };
    scatter(100, DVec2::splat(1000.0)).into_iter().map(body).collect()
}

pub fn beach() -> DepthMap {
    let corners = [DVec2::splat(-600.0), DVec2::splat(600.0)];
    DepthMap::from_heights(UVec2::splat(512), corners, 5.0, -40.0, |point| 0.05 * (point.x - 100.0))
}

fn frames(criterion: &mut Criterion, name: &str, sea: &Sea, detail: Detail, mut frame: impl FnMut(&Surface<'_>)) {
    let (mut queries, mut time) = (Queries::new(detail), 0.0);
    criterion.bench_function(&format!("queries/{name}"), |bencher| {
        bencher.iter(|| {
            time += 1.0 / 60.0;
            frame(&queries.surface(sea, time).unwrap());
        });
    });
}

pub fn bench(criterion: &mut Criterion) {
    let open = Sea::new(&SeaState { wind_speed: 10.0, ..Default::default() }).unwrap();
    let mut surf = open.clone();
    surf.set_shore(Some(&beach()), &Surf::default()).unwrap();

    let wide = scatter(10_000, DVec2::splat(1000.0));
    for (name, sea, detail, points) in [
        ("10,000 heights over a square kilometre", &open, Detail::Waves, &wide),
        ("10,000 heights, with ripples", &open, Detail::Ripples, &wide),
        ("10,000 heights, all in surf", &surf, Detail::Waves, &scatter(10_000, DVec2::new(200.0, 1000.0))),
        ("25 heights under a boat", &open, Detail::Waves, &scatter(25, DVec2::new(12.0, 4.0))),
        ("25 heights over a square kilometre", &open, Detail::Waves, &wide[..25].to_vec()),
    ] {
        let mut heights = vec![0.0; points.len()];
        frames(criterion, name, sea, detail, |surface| surface.heights(points, black_box(&mut heights)));
    }
    frames(criterion, "10,000 heights, normals and velocities", &open, Detail::Waves, |surface| {
        for &point in &wide {
            black_box(surface.at(point));
        }
    });
    frames(criterion, "1,000 rays that dive 1 in 10 from 5 m", &open, Detail::Waves, |surface| {
        for (point, turn) in wide[..1000].iter().zip(0..) {
            let way = DVec2::from_angle(turn.into());
            black_box(surface.raycast(DVec3::new(point.x, 5.0, point.y), DVec3::new(way.x, -0.1, way.y), 1000.0));
        }
    });
    let calm = ZoneEdit { waves: 0.3, ..Default::default() };
    let list: Vec<_> = wide[..1000].iter().map(|&centre| Zone::circle(centre, 8.0, calm)).collect();
    let (mut zones, mut queries, mut time, mut heights) =
        (Zones::default(), Queries::default(), 0.0, vec![0.0; wide.len()]);
    criterion.bench_function("queries/setting 1,000 zones", |bencher| bencher.iter(|| zones.set(&list).unwrap()));
    zones.set(&list).unwrap();
    criterion.bench_function("queries/10,000 heights among 1,000 zones", |bencher| {
        bencher.iter(|| {
            time += 1.0 / 60.0;
            let surface = queries.waters(Waters { zones: Some(&zones), ..Waters::new(&open) }, time).unwrap();
            surface.heights(&wide, black_box(&mut heights));
        });
    });
    let (mut hull, body) = (Hull::cuboid(Vec3::new(12.0, 2.0, 4.0)).unwrap(), Body::new(DVec3::ZERO, 5e4));
    frames(criterion, "buoyancy of a hull of 320 triangles", &open, Detail::Waves, |surface| {
        black_box(Buoyancy::default().forces(surface, &mut hull, &body, 1.0 / 60.0).unwrap());
    });
    let (mut hull, fleet) = (Hull::cuboid(HULL).unwrap(), fleet());
    frames(criterion, "buoyancy of 100 hulls of 64 triangles", &open, Detail::Waves, |surface| {
        for body in &fleet {
            black_box(Buoyancy::default().forces(surface, &mut hull, body, 1.0 / 60.0).unwrap());
        }
    });
}
