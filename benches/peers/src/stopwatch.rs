//! Timestamps round each of Bevy's frames.
//!
//! Bevy records every camera and compute pass and then submits them at once. Both timestamps go in that submission,
//! so the GPU never waits for the CPU between them.

use anyhow::{Result, ensure};
use bevy::{
    prelude::*,
    render::renderer::{PendingCommandBuffers, RenderDevice, RenderGraph, RenderGraphSystems},
};
use wgpu::BufferUsages;

use crate::engine::Engine;

pub const MOST_FRAMES: u32 = wgpu::QUERY_SET_MAX_QUERIES / 2;

#[derive(Resource)]
struct Stopwatch {
    stamps: wgpu::QuerySet,
    written: u32,
}

fn stamp(mut watch: If<ResMut<Stopwatch>>, device: Res<RenderDevice>, mut pending: ResMut<PendingCommandBuffers>) {
    let mut encoder = device.create_command_encoder(&default());
    encoder.write_timestamp(&watch.stamps, watch.written);
    pending.push([encoder.finish()]);
    watch.written += 1;
}

/// Makes an engine ready to be timed.
pub fn install(engine: &mut Engine) -> Result<()> {
    ensure!(
        engine.device.features().contains(wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS),
        "the device has no timestamps"
    );
    let (first, last) = (stamp.in_set(RenderGraphSystems::Begin), stamp.after(RenderGraphSystems::Render));
    engine.renderer().add_systems(RenderGraph, (first, last.before(RenderGraphSystems::Submit)));
    Ok(())
}

/// Times the next frames, of which there may be this many.
pub fn start(engine: &mut Engine, frames: u32) {
    let descriptor = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 * frames };
    let stamps = engine.device.create_query_set(&descriptor);
    engine.renderer().insert_resource(Stopwatch { stamps, written: 0 });
}

/// The milliseconds that each frame since [`start`] took.
pub fn stop(engine: &mut Engine) -> Result<Vec<f64>> {
    let Stopwatch { stamps, written } = engine.renderer().world_mut().remove_resource().expect("it was started");
    let size = u64::from(written * wgpu::QUERY_SIZE);
    let resolved = engine.buffer(size, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
    engine.device.poll(wgpu::PollType::wait_indefinitely())?;
    let bytes = engine.read(size, |encoder, buffer| {
        encoder.resolve_query_set(&stamps, 0..written, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, buffer, 0, size);
    })?;
    let ticks: Vec<_> = bytes.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes)).collect();
    ensure!(ticks.chunks(2).all(|pair| pair[0] < pair[1]), "the device's timestamps do not advance");
    Ok(ticks.chunks(2).map(|pair| (pair[1] - pair[0]) as f64 * engine.tick() * 1e-6).collect())
}
