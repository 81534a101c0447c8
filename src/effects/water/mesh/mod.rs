//! The mesh path: the library displaces triangles and gathers their light, and the host draws them.

mod buffers;
mod draw;
mod patches;
mod set;
mod vertices;

use self::{
    buffers::{LAKE_VERTICES, PATCH_INDICES, PATCH_VERTICES},
    patches::{Frusta, Quadtree},
    set::Groups,
    vertices::VertexPass,
};
pub use self::{
    buffers::{MeshDesc, MeshVertex, WaterMesh},
    draw::MeshDraw,
    set::MeshBindings,
};
use super::{
    features,
    frame::WaterFrame,
    illumination::{Lit, Prepasses, Screen},
    loans::Loans,
    phases,
    resources::Resources,
    settings::WaterSettings,
    setup::Setup,
    targets::MeshTargets,
};
use crate::{
    Error, Result,
    gpu::{Access, Gpu, Recorder, Transition},
};

pub(super) struct MeshPath {
    prepasses: Prepasses,
    vertices: VertexPass,
}

impl MeshPath {
    pub fn new(gpu: &Gpu, multisampled: bool) -> Result<Self> {
        Ok(Self { prepasses: Prepasses::new(gpu, multisampled)?, vertices: VertexPass::new(gpu)? })
    }

    pub fn record(
        &self,
        recorder: &mut Recorder<'_>,
        resources: &mut Resources,
        settings: &WaterSettings,
        frame: &WaterFrame<'_, MeshTargets<'_>>,
        mesh: &mut WaterMesh,
    ) -> Result<MeshDraw> {
        let MeshTargets { scene, planar_reflection, cull_to, gamma_encoded } = frame.targets;
        let loans = &Loans::new(frame.targets.loans().chain(frame.light.loans()));
        recorder.require_same_gpu(mesh.vertices.gpu())?;
        let mut setup = Setup::new(recorder, settings, frame, loans, mesh.desc.resolution, false)?;
        loans.iter().try_for_each(|loan| loan.require_sampled_on_exit())?;
        if cull_to.len() > WaterMesh::MOST_VIEWS {
            return Err(Error::misuse("cull_to", format!("there may be {} views at most", WaterMesh::MOST_VIEWS)));
        }
        let bodies = setup.add_bodies(recorder, &mut resources.bodies)?;
        mesh.reserve(recorder, resources.bodies.most_river_tiles(frame.rivers))?;
        mesh.frusta.clear();
        for view in cull_to {
            let view = view.resolve()?;
            let offset = (view.eye - setup.view.eye).as_vec3();
            mesh.frusta.push(view.data.side_planes().map(|plane| plane.with_w(plane.w - plane.truncate().dot(offset))));
            // Parallel rays that are not the frame's own draw a shadow map.
            setup.add(features::SUBMERSION, !view.orthographic && setup.may_start_under_water(&view));
        }
        // A breaker draws vertices out into its lip, from less far than the waves reach up.
        let sway = if setup.has(features::SHORE) { setup.lod.data.reach } else { 0.0 };
        let sea = Quadtree::lay_out(
            &setup.lod,
            &setup.view,
            Frusta(&mesh.frusta),
            sway,
            &mut setup.data.lod,
            &mut mesh.patches,
        );
        setup.data.mesh_lattice = sea.lattice;
        let size = scene.map(|scene| scene.colour.size).unwrap_or_default();
        let screen = Screen { scene, planar_reflection, traced_reflection: None, gamma_encoded, size };
        let Lit { water, bindings: light, steps: [spray, emitters, reflections, light_tiles, caustics], mut later } =
            resources.illuminate(recorder, &self.prepasses, &mut setup, bodies, screen)?;
        let vertices = self.vertices.prepare(recorder, &setup, (water, bodies), &sea, mesh)?;

        let scene_depth = resources.blanks.or_flat(scene.map(|scene| scene.depth));
        let bindings =
            MeshBindings(Groups { water, scene_depth, bodies, sample: resources.sample_bindings(&setup), light });
        let (patches, lake_corners) = (mesh.patches.len() as u32, mesh.lake_corners);
        let draw = MeshDraw {
            vertices: mesh.vertices.handle(),
            vertex_count: LAKE_VERTICES + patches * PATCH_VERTICES,
            indices: mesh.indices.handle(),
            first_index: LAKE_VERTICES - lake_corners,
            index_count: lake_corners + patches * PATCH_INDICES,
            world_from_local: setup.data.world_from_local,
            descriptor_set: recorder.descriptor_set(&mesh.layout, &bindings)?,
            bindings,
            frame: recorder.frame(),
        };
        phases::record(
            recorder,
            loans,
            &mut [
                (c"water/shape", &mut [spray, emitters, reflections, light_tiles, caustics, vertices]),
                (c"water/spray", &mut later),
            ],
        )?;
        // The maps rest ready for compute shaders alone.
        recorder.barrier([Transition::memory(Access::COMPUTE_READ_WRITE, Access::ANY_READ)]);
        Ok(draw)
    }
}

/// Makes later compute work wait for the host's use of a mesh.
pub(super) fn finish(recorder: &mut Recorder<'_>) {
    recorder.barrier([Transition::memory(Access::ANY_READ, Access::COMPUTE_READ_WRITE)]);
}
