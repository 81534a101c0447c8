//! The mesh as a host uses it besides drawing its picture, with the documented API and plain ash.

mod rays;
mod shadow_map;
mod size;
mod tracer;

use ash::vk;
use glam::{DVec3, Vec3Swizzles};
use tidewater::{
    Result,
    effects::{
        view::View,
        water::{Daylight, Lake, MeshDraw, MeshTargets, WaterFrame, WaterMesh},
    },
    gpu::Recorder,
    sea::{Queries, Sea},
};

use super::rig::{Rig, mean};

/// Where nothing would work in world coordinates of 32 bits.
const FAR: DVec3 = DVec3::new(1e6, 0.0, -1e6);

fn record_mesh(
    recorder: &mut Recorder<'_>,
    rig: &mut Rig,
    mesh: &mut WaterMesh,
    view: View,
    cull_to: &[View],
    lakes: &[Lake],
) -> Result<MeshDraw> {
    let (light, targets) = (Daylight::new(&rig.environment, None), MeshTargets { cull_to, ..Default::default() });
    let frame = WaterFrame { lakes, ..WaterFrame::new(&rig.sea, &rig.waves, view, light, targets) };
    rig.water.record_mesh(recorder, &rig.settings, &frame, mesh)
}

/// Points near the eye lie on the CPU's surface at time 0, whose waves are far higher than the error.
#[track_caller]
fn assert_on_surface(sea: &Sea, points: &[DVec3]) {
    let mut queries = Queries::default();
    let surface = queries.surface(sea, 0.0).unwrap();
    let error = mean(points.iter().map(|point| (point.y - surface.height(point.xz())).powi(2) as f32)).sqrt();
    let waves = mean(points.iter().map(|point| point.y.powi(2) as f32)).sqrt();
    println!(
        "{} points are {:.1} cm from the CPU's waves of {:.1} cm, RMS",
        points.len(),
        100.0 * error,
        100.0 * waves
    );
    assert!(error < 0.03 && waves > 0.2);
}

/// Lends `make` a shader's stage, for as long as a pipeline takes to make.
fn with_stage<T>(
    device: &ash::Device,
    stage: vk::ShaderStageFlags,
    spirv: &[u8],
    make: impl FnOnce(vk::PipelineShaderStageCreateInfo<'_>) -> T,
) -> T {
    let words: Vec<u32> = bytemuck::pod_collect_to_vec(spirv);
    // SAFETY: validation checks the words, and a pipeline does not need its module once it is made.
    unsafe {
        let module = device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&words), None).unwrap();
        let made = make(vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main"));
        device.destroy_shader_module(module, None);
        made
    }
}
