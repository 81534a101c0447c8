//! What comes before the first frame.

use std::{cell::LazyCell, fmt::Write, fs, path::Path};

use criterion::Criterion;
use tidewater::{
    assets::{load_environment, load_mesh},
    sample::content::Set,
    scene::file,
    sea::{Sea, SeaState, ShoreTile, Surf},
};

use crate::queries::beach;

fn write_grid(path: &Path, side: u32) {
    let mut text = String::new();
    for index in 0..side * side {
        let (x, z) = (index % side, index / side);
        writeln!(text, "v {x} {:.4} {z}", f64::from(x * z).sin()).unwrap();
        if x > 0 && z > 0 {
            writeln!(text, "f {} {index} {} {}", index - side, index + 1, index + 1 - side).unwrap();
        }
    }
    fs::write(path, text).unwrap();
}

pub fn bench(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("loading");
    group.sample_size(10);
    let folder = tempfile::tempdir().unwrap();
    let grid = LazyCell::new(|| {
        let path = folder.path().join("grid.obj");
        write_grid(&path, 708);
        path
    });
    group.bench_function("an OBJ of a million triangles", |bencher| {
        let path = &*grid;
        bencher.iter(|| load_mesh(path).unwrap());
    });
    let panorama = LazyCell::new(|| {
        let (path, mut random) = (folder.path().join("sky.hdr"), fastrand::Rng::with_seed(1));
        let texel = |_, row| image::Rgb([random.f32(), row as f32 / 2048.0, 1.0]);
        image::Rgb32FImage::from_fn(4096, 2048, texel).save(&path).unwrap();
        path
    });
    group.bench_function("an HDR panorama of 4096x2048", |bencher| {
        let path = &*panorama;
        bencher.iter(|| load_environment(path).unwrap());
    });

    let island = || file::open("island".as_ref()).unwrap();
    group.bench_function("a scene file", |bencher| bencher.iter(island));
    let scene = island();
    group.bench_function("the island's ground and models", |bencher| bencher.iter(|| Set::of_scene(&scene).unwrap()));
    let sea = || Sea::new(&SeaState::default()).unwrap();
    group.bench_function("a sea", |bencher| bencher.iter(sea));
    group.bench_function("a shore", |bencher| {
        let (mut sea, ground) = (sea(), beach());
        bencher.iter(|| sea.set_shore(Some(&ground), &Surf::default()).unwrap());
    });
    group.bench_function("a shore's tile", |bencher| {
        let ground = beach();
        bencher.iter(|| ShoreTile::new(&Surf::default(), glam::IVec2::ZERO, |point| ground.height(point)).unwrap());
    });
}
