//! Baked ground, and the shore and the classic sea that go by it.

use glam::{DMat4, DVec3, Vec3};
use tidewater::gpu::Buffer;

use super::*;
use crate::water::rig::{Shot, upload};

pub const AREA: TwArea = TwArea { size: [4, 4], min: [-8.0; 2], max: [8.0; 2], high: 2.0, low: -8.0 };

#[test]
fn a_mesh_is_baked_over_part_of_a_map_and_read_back_for_a_shore() {
    with_engine(|engine| unsafe {
        let bake = made(|out| tw_depth_bake_create(engine.gpu.read(), Some(&AREA), out));
        let map = TwDepthMap { area: AREA, values: [0.75; 16].as_ptr() };
        let readback = engine.frame(|_, commands, recorder| {
            let corners = [[-50.0f32, 0.0, -20.0], [50.0, 0.0, -20.0], [0.0, 0.0, 80.0]];
            let vertices = Buffer::with_data(recorder, "vertices", &corners, Access::VERTEX_INPUT).unwrap();
            let indices = Buffer::with_data(recorder, "indices", &[0u32, 1, 2], Access::VERTEX_INPUT).unwrap();
            let mesh = TwMesh {
                vertices: vertices.handle(),
                indices: indices.handle(),
                position_offset: 0,
                stride: 12,
                index_type: vk::IndexType::UINT32,
                first_index: 0,
                index_count: 3,
                world_from_mesh: DMat4::from_translation(DVec3::NEG_Y).to_cols_array(),
            };
            let record = |ground| tw_depth_bake_record(bake.write(), commands, &ground);
            misused(record(init!(TwGround {})), "ground: give one of");
            ok(record(init!(TwGround { map: Some(&map) })));
            ok(record(init!(TwGround { meshes: &mesh, mesh_count: 1, region_end: [4, 2] })));
            made(|out| tw_depth_bake_read_back(bake.write(), commands, out))
        });
        engine.host.finish().unwrap();
        let mut values = [0.0; 16];
        misused(tw_depth_readback_read(readback.read(), values.as_mut_ptr(), 15), "values: the map has 16, not 15");
        ok(tw_depth_readback_read(readback.read(), values.as_mut_ptr(), 16));
        for (index, value) in values.iter().enumerate() {
            assert!((value - if index < 8 { 0.3 } else { 0.75 }).abs() < 1e-3, "{values:?}");
        }
        assert_ne!(got(|out| tw_depth_bake_values(bake.read(), out)), vk::ImageView::null());

        let sea = sea(6.0);
        let queries = made(|out| tw_queries_create(false, out));
        let height = || {
            let (point, mut height) = ([0.0, -4.0], 0.0);
            let query = init!(TwQuery { sea: sea.read(), points: point.as_ptr(), point_count: 1 });
            ok(tw_queries_heights(queries.write(), &query, &mut height));
            height
        };
        let open = height();
        ok(tw_sea_set_shore(sea.write(), Some(&TwDepthMap { area: AREA, values: values.as_ptr() }), None));
        assert_ne!(height(), open);
        ok(tw_sea_set_shore(sea.write(), None, None));
        assert_eq!(height(), open);
    });
}

#[test]
fn the_classic_sea_covers_baked_ground() {
    with_engine(|engine| unsafe {
        let look = settings(c"classic_sea", &[]);
        ok(tw_set_choice(look.write(), c"depth_from".as_ptr(), c"baked".as_ptr()));
        let bake = made(|out| tw_depth_bake_create(engine.gpu.read(), Some(&AREA), out));
        let classic = engine.frame(|gpu, commands, _| {
            let map = TwDepthMap { area: AREA, values: [0.9; 16].as_ptr() };
            ok(tw_depth_bake_record(bake.write(), commands, &init!(TwGround { map: Some(&map) })));
            made(|out| tw_classic_sea_create(gpu, commands, out))
        });
        let mut textures = [TwImage::default(); 3];
        ok(tw_classic_sea_textures(classic.read(), textures.as_mut_ptr()));
        assert!(textures.iter().all(|texture| texture.range.level_count > 1));
        let pixels = engine.picture(|commands, output, recorder| {
            let red = upload(recorder, SIZE, &vec![Vec3::X.extend(1.0); SIZE.element_product() as usize]).unwrap();
            let view = view(&Shot::from_above(SIZE.into(), DVec3::Y * 10.0, 8.0).view);
            let frame = init!(TwClassicSeaFrame {
                settings: look.read(),
                view,
                to_light: [1.0, 0.1, 0.0],
                scene_colour: lend(&red),
                depth_bake: bake.read(),
                output,
            });
            ok(tw_classic_sea_record(classic.write(), commands, &frame));
        });
        assert!(pixels.iter().all(|pixel| pixel.z > pixel.x), "{pixels:?}");
    });
}
