//! Lists a view's patches and lakes, and writes their vertices.

use glam::{UVec3, Vec3Swizzles};

use super::{
    super::{
        bindings::{Frame, SurfaceMaps},
        bodies::{BodyBindings, FIRST_LAKE, FIRST_RIVER},
        phases::Step,
        setup::Setup,
    },
    buffers::{LAKE_VERTICES, MeshVertex, PATCH_VERTICES, WaterMesh},
    patches::{self, Frusta, Patch, Quadtree},
};
use crate::{
    Result,
    gpu::{Access, ComputePipeline, Gpu, Recorder, Storage, Uniform},
    program, shader_struct,
};

shader_struct! {
    struct Counts {
        sea_patches: u32,
        all_patches: u32,
        lake_corners: u32,
        first_patch_vertex: u32,
        skirt: f32,
        _padding: UVec3,
    }
}

program! {
    const MESH = ["water/mesh.comp"];
    struct VertexBindings {
        0 => water: Frame,
        1 => surface_maps: SurfaceMaps,
        16 => counts: Uniform<Counts>,
        17 => patches: Storage<Patch>,
        19 => vertices: Storage<MeshVertex>,
        ..bodies: BodyBindings,
    }
}

pub(super) struct VertexPass(ComputePipeline<VertexBindings>);

impl VertexPass {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        ComputePipeline::new(gpu, &MESH, &[]).map(Self)
    }

    /// `mesh` holds the sea's patches, and is left with all the lists.
    pub fn prepare(
        &self,
        recorder: &mut Recorder<'_>,
        setup: &Setup<'_>,
        (water, bodies): (Frame, BodyBindings),
        sea: &Quadtree,
        mesh: &mut WaterMesh,
    ) -> Result<Step> {
        // Workgroups in a row. Vulkan promises no more than 65,535.
        const ROW: u32 = 1024;
        let (frame, eye) = (&setup.frame, setup.view.eye);
        let WaterMesh { patches, lake_corners, frusta, vertices, .. } = mesh;
        let frusta = Frusta(frusta);
        if !frame.has_surface() {
            patches.clear();
        }
        let sea_patches = patches.len() as u32;
        for (number, river) in (FIRST_RIVER..).zip(frame.rivers) {
            patches::list_river(
                &river.map,
                number,
                setup.data.bodies.surface_box(number),
                setup.lod.slab.planet,
                frusta,
                patches,
            );
        }
        let all_patches = patches.len() as u32;
        for (number, lake) in (FIRST_LAKE..).zip(frame.lakes) {
            let corners = lake.outline.triangles().flatten();
            patches.extend(corners.map(|corner| Patch::lake_corner((corner - eye.xz()).as_vec2(), number)));
        }

        let (listed, corners) = (recorder.storage(patches)?, patches.len() as u32 - all_patches);
        patches.truncate(all_patches as usize);
        *lake_corners = corners;
        let counts = Counts {
            sea_patches,
            all_patches,
            lake_corners: corners,
            first_patch_vertex: LAKE_VERTICES,
            skirt: sea.skirt(),
            _padding: UVec3::ZERO,
        };
        // The finest mesh's buffer is larger than some devices can bind, but the part that a view sees is not.
        let range = u64::from(LAKE_VERTICES + all_patches * PATCH_VERTICES) * size_of::<MeshVertex>() as u64;
        let bindings = VertexBindings {
            water,
            surface_maps: frame.surface().maps(),
            bodies,
            counts: recorder.uniform(&counts)?,
            patches: listed,
            vertices: Storage::new(vertices.storage().0.range(range)),
        };
        let groups = all_patches + corners.div_ceil(PATCH_VERTICES);
        let dispatch =
            self.0.prepare_groups(recorder, &bindings, UVec3::new(groups.min(ROW), groups.div_ceil(ROW), 1))?;
        let (read, write) = (Access::ANY_READ, Access::COMPUTE_WRITE);
        Ok(Step::of(dispatch).between(vertices.transition(read, write), vertices.transition(write, read)))
    }
}
