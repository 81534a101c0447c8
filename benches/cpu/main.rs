//! What Tidewater costs the CPU. `tidewater bench` times the GPU.

mod c_interface;
mod loading;
mod queries;
mod recording;

criterion::criterion_group!(all, recording::bench, queries::bench, loading::bench, c_interface::bench);
criterion::criterion_main!(all);
