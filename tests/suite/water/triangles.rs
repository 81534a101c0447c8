//! The mesh, as its buffers hold it.

use std::collections::HashMap;

use ash::vk;
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use tidewater::{
    effects::water::{Daylight, Lake, MeshDesc, MeshTargets, MeshVertex, WaterFrame, WaterMesh},
    gpu::{Access, Buffer, Location, Recorder, Storage},
    sample::device::Host,
    sea::Outline,
};

use super::rig::{Rig, Shot, wind};
use crate::harness::{frame, with_host};

fn copy<T: bytemuck::Pod>(recorder: &mut Recorder<'_>, buffer: vk::Buffer, count: u32) -> tidewater::Result<Buffer<T>> {
    let copy = Buffer::new(recorder.gpu(), "copy", count as usize, Location::Readback)?;
    let range = u64::from(count) * size_of::<T>() as u64;
    recorder.copy_buffer(Storage::new(vk::DescriptorBufferInfo { buffer, offset: 0, range }), &copy)?;
    recorder.barrier([copy.transition(Access::TRANSFER_WRITE, Access::HOST_READ)]);
    Ok(copy)
}

/// Of the whole mesh, measured from the eye: the sea's, or with any lakes theirs.
fn triangles(host: &mut Host, rig: &mut Rig, shot: &Shot, lakes: &[Lake]) -> Vec<[Vec3; 3]> {
    let (first, vertices, indices) = frame(host, |recorder| {
        let mut mesh = WaterMesh::new(recorder, &MeshDesc { resolution: 64, ..Default::default() })?;
        let frame = WaterFrame::new(
            &rig.sea,
            &rig.waves,
            shot.view,
            Daylight::new(&rig.environment, None),
            MeshTargets::default(),
        );
        let draw = rig.water.record_mesh(
            recorder,
            &rig.settings,
            &WaterFrame { lakes, draws_sea: lakes.is_empty(), ..frame },
            &mut mesh,
        )?;
        let vertices = copy::<MeshVertex>(recorder, draw.vertices, draw.vertex_count)?;
        let indices = copy::<u32>(recorder, draw.indices, draw.first_index + draw.index_count)?;
        rig.water.finish_mesh(recorder).map(|()| (draw.first_index, vertices, indices))
    });
    host.finish().unwrap();
    // SAFETY: the copies have finished.
    let (vertices, indices) = unsafe { (vertices.read().unwrap(), indices.read().unwrap()) };
    let corners = indices[first as usize..].as_chunks::<3>().0;
    corners.iter().map(|corners| corners.map(|index| Vec3::from(vertices[index as usize].position))).collect()
}

/// Seen from above.
fn area([a, b, c]: [Vec3; 3]) -> f64 {
    0.5 * (b.as_dvec3() - a.as_dvec3()).cross(c.as_dvec3() - a.as_dvec3()).y
}

#[test]
fn the_sea_is_one_sheet_whose_only_edge_is_at_the_horizon() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(14.0));
        let mut random = fastrand::Rng::with_seed(3);
        // The narrow views have finer patches where they look.
        for (height, degrees) in
            [(0.3, 60.0), (2.0, 60.0), (11.0, 60.0), (700.0, 60.0), (2.0, 1.0), (40.0, 0.1), (700.0, 8.0)]
        {
            let eye = DVec3::new(2e6 * random.f64() - 1e6, height, -9e3 * random.f64());
            let forward = Vec3::new(1.0, -0.001 * height as f32, random.f32());
            let all = triangles(host, &mut rig, &Shot::perspective([640, 360], eye, forward, degrees), &[]);
            // An edge between two triangles is run once each way, with the very same ends.
            let mut unmatched = HashMap::new();
            for &triangle in all.iter().filter(|[a, b, c]| a != b && b != c && c != a) {
                assert!(area(triangle) > 0.0, "{triangle:?} is folded over");
                for corner in 0..3 {
                    let [from, to] =
                        [corner, (corner + 1) % 3].map(|corner| (triangle[corner] + 0.0).to_array().map(f32::to_bits));
                    if unmatched.remove(&(to, from)).is_none() {
                        assert!(
                            unmatched.insert((from, to), triangle[corner]).is_none(),
                            "{triangle:?} overlaps another"
                        );
                    }
                }
            }
            // Under a tenth of a pixel at 1080p.
            assert!(
                unmatched.len() > 100 && unmatched.values().all(|end| end.y.abs() < 1e-4 * end.xz().length()),
                "from {eye}"
            );
        }
    });
}

#[test]
fn a_lake_s_triangles_cover_its_outline_once() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut star = |corners: u32| -> Vec<_> {
        let turn = std::f64::consts::TAU / f64::from(corners) * if corners.is_multiple_of(2) { 1.0 } else { -1.0 };
        (0..corners).map(|corner| DVec2::from_angle(turn * f64::from(corner)) * (2.0 + 20.0 * random.f64())).collect()
    };
    // It has a repeated corner, and three in line.
    let comb = [
        [0, 0],
        [2, 0],
        [5, 0],
        [5, 4],
        [4, 4],
        [4, 1],
        [3, 1],
        [3, 4],
        [3, 4],
        [2, 4],
        [2, 1],
        [1, 1],
        [1, 4],
        [0, 4],
    ];
    let outlines = [star(3), star(17), star(128), comb.map(|corner| DVec2::from(corner.map(f64::from))).to_vec()];
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        for corners in outlines {
            let outline = Outline::new(corners).unwrap();
            let expected = 0.5 * outline.edges().map(|[from, to]| from.perp_dot(to)).sum::<f64>().abs();
            let lake = Lake { level: 7.0, outline: outline.clone(), water: Default::default() };
            let all = triangles(host, &mut rig, &Shot::perspective([64, 64], DVec3::Y * 9.0, Vec3::X, 60.0), &[lake]);
            for &[a, b, c] in &all {
                assert!(area([a, b, c]) > 0.0 && a.y == -2.0 && outline.contains(((a + b + c) / 3.0).xz().as_dvec2()));
            }
            assert!((all.into_iter().map(area).sum::<f64>() / expected - 1.0).abs() < 1e-5);
        }
    });
}
