//! Frames of queries through the C interface, and what its checks add to a call.

use std::{hint::black_box, mem::MaybeUninit};

use criterion::Criterion;
use tidewater::{
    capi::*,
    glam::DVec2,
    sea::{Queries, Sea, SeaState},
};

use crate::queries::{HULL, fleet, scatter};

fn ok(result: TwResult) {
    assert_eq!(result, TwResult::TwOk);
}

fn made<T>(create: impl FnOnce(Option<&mut MaybeUninit<*mut T>>) -> TwResult) -> *mut T {
    let mut handle = MaybeUninit::uninit();
    ok(create(Some(&mut handle)));
    // SAFETY: a call that succeeds has written its output.
    unsafe { handle.assume_init() }
}

pub fn bench(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("c");
    let (twin, mut twin_queries) = (Sea::new(&SeaState::default()).unwrap(), Queries::default());
    // SAFETY: each handle is used by one call at a time until it is destroyed, and the arrays have the stated lengths.
    unsafe {
        let state = made(|out| tw_settings_create(c"sea".as_ptr(), out));
        let sea = made(|out| tw_sea_create(state.as_ref(), out));
        let queries = made(|out| tw_queries_create(false, out));
        for count in [1, 10_000] {
            let (points, mut heights) = (scatter(count, DVec2::splat(1000.0)), vec![0.0; count as usize]);
            let (struct_size, point_count) = (size_of::<TwQuery>(), points.len());
            let query =
                TwQuery { struct_size, sea: sea.as_ref(), time: 1.0, points: points.as_ptr().cast(), point_count };
            group.bench_function(format!("{count} heights"), |bencher| {
                bencher.iter(|| ok(tw_queries_heights(queries.as_mut(), &query, heights.as_mut_ptr())));
            });
            group.bench_function(format!("{count} heights from Rust"), |bencher| {
                bencher.iter(|| twin_queries.surface(&twin, 1.0).unwrap().heights(&points, black_box(&mut heights)));
            });
        }
        let mut time = 1.0;
        for (count, size) in [(25, DVec2::new(12.0, 4.0)), (10_000, DVec2::splat(1000.0))] {
            let (points, mut heights) = (scatter(count, size), vec![0.0; count as usize]);
            let (struct_size, point_count) = (size_of::<TwQuery>(), points.len());
            let mut query =
                TwQuery { struct_size, sea: sea.as_ref(), time, points: points.as_ptr().cast(), point_count };
            group.bench_function(format!("a frame of {count} heights"), |bencher| {
                bencher.iter(|| {
                    query.time += 1.0 / 60.0;
                    ok(tw_queries_heights(queries.as_mut(), &query, heights.as_mut_ptr()));
                });
            });
        }
        let settings = made(|out| tw_settings_create(c"buoyancy".as_ptr(), out));
        let (hull, fleet) = (made(|out| tw_hull_create_box(HULL.x, HULL.y, HULL.z, out)), fleet());
        group.bench_function("a frame of 100 hulls of 64 triangles", |bencher| {
            bencher.iter(|| {
                time += 1.0 / 60.0;
                for body in &fleet {
                    let body = TwFloatingBody {
                        struct_size: size_of::<TwFloatingBody>(),
                        sea: sea.as_ref(),
                        settings: settings.as_ref(),
                        time,
                        position: body.position.into(),
                        rotation: body.rotation.into(),
                        centre_of_mass: body.centre_of_mass.into(),
                        velocity: body.velocity.into(),
                        angular_velocity: body.angular_velocity.into(),
                        mass: body.mass,
                        step: 1.0 / 60.0,
                    };
                    ok(tw_queries_forces(queries.as_mut(), hull.as_mut(), &body, Some(&mut MaybeUninit::uninit())));
                }
            });
        });
        group.bench_function("a setting by name", |bencher| {
            bencher.iter(|| ok(tw_set(state.as_mut(), c"wind_speed".as_ptr(), black_box(9.0))));
        });
        [hull.cast(), settings.cast(), queries.cast(), sea.cast(), state.cast()]
            .into_iter()
            .for_each(|handle| ok(tw_destroy(handle)));
    }
}
