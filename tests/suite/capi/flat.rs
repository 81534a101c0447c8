//! The 2D effects.

use super::*;
use crate::water::rig::{difference, mean};

const CANVAS: TwCanvas = TwCanvas { pixels: [SIZE.x, SIZE.y], corner: [0.0; 2], size: [0.0; 2] };

fn whole(tint: [f32; 4], layer: u8) -> TwSprite {
    TwSprite { centre: [960.0, 540.0], size: [1920.0, 1080.0], tint, layer, ..Default::default() }
}

fn white_atlas(engine: &mut Engine<'_>) -> Handle<TwAtlas> {
    let picture = TwPicture { size: [2, 2], colours: [255; 16].as_ptr(), details: std::ptr::null() };
    engine.frame(|gpu, commands, _| made(|out| unsafe { tw_atlas_pack(gpu, commands, &picture, 1, out) }))
}

fn grey(engine: &mut Engine<'_>) -> Image {
    let texels = vec![[0.5, 0.5, 0.5, 1.0].map(half::f16::from_f32); SIZE.element_product() as usize];
    let ready = tidewater::effects::flat::PICTURE_READ;
    frame(engine.host, |recorder| Image::with_data(recorder, ImageDesc::computed("grey", SIZE), &texels, ready))
}

#[test]
fn sprites_are_tinted_layered_and_added_from_either_kind_of_atlas() {
    with_engine(|engine| unsafe {
        let sprites = [TwSprite { additive: true, ..whole([0.0, 1.0, 0.0, 1.0], 1) }, whole([1.0, 0.0, 0.0, 1.0], 0)];
        let (packed, grey) = (white_atlas(engine), grey(engine));
        let borrowed = made(|out| tw_atlas_borrow(Some(&lend(&grey)), None, [2, 2, 8, 8].as_ptr(), 1, out));
        let kept = engine
            .frame(|gpu, commands, _| made(|out| tw_kept_sprites_create(gpu, commands, sprites.as_ptr(), 2, out)));
        let draw = made(|out| tw_sprites_create(engine.gpu.read(), &pass(), out));
        let frames = [
            (
                init!(TwFlatFrame { canvas: CANVAS, atlas: packed.read(), sprites: sprites.as_ptr(), sprite_count: 2 }),
                1.0,
            ),
            (init!(TwFlatFrame { canvas: CANVAS, atlas: borrowed.read(), kept: kept.read() }), 0.5),
        ];
        for (frame, level) in frames {
            let pixels = engine.drawn(|commands| ok(tw_sprites_draw(draw.write(), commands, &frame)));
            let middle = pixels[(SIZE.x * (SIZE.y + 1) / 2) as usize];
            assert!(middle.abs_diff_eq(Vec4::new(level, level, 0.0, 1.0), 0.01), "{middle}");
        }
    });
}

#[test]
fn each_filter_leaves_its_mark() {
    with_engine(|engine| unsafe {
        let (atlas, grey, water) = (white_atlas(engine), grey(engine), whole([0.0, 0.0, 1.0, 1.0], 0));
        let noise =
            engine.frame(|gpu, commands, _| made(|out| tw_texture_create(gpu, commands, c"shimmer".as_ptr(), out)));
        let tint = [2.0, 1.0, 0.0, 1.0];
        let frame = |source, target| {
            init!(TwFlatFrame {
                canvas: CANVAS,
                atlas: atlas.read(),
                sprites: &water,
                sprite_count: 1,
                tint: tint.as_ptr(),
                noise: got(|out| tw_texture_image(noise.read(), out)),
                source,
                target,
            })
        };
        let mut filtered = |name: &CStr, source| {
            let filter = made(|out| tw_filter_create(engine.gpu.read(), name.as_ptr(), out));
            engine.picture(|commands, target, _| ok(tw_filter_record(filter.write(), commands, &frame(source, target))))
        };
        let near = |pixel: Vec4, expected: [f32; 4]| assert!(pixel.abs_diff_eq(expected.into(), 0.01), "{pixel}");
        near(filtered(c"wobble", lend(&grey))[100], [1.0, 0.5, 0.0, 1.0]);
        let side = filtered(c"wave_line", lend(&grey));
        near(side[40], [0.5, 0.5, 0.5, 1.0]);
        near(side[side.len() - 40], [0.0, 0.0, 1.0, 1.0]);

        let (over_grey, in_place) = (filtered(c"shimmer", lend(&grey)), filtered(c"shimmer", TwImage::default()));
        let shimmer = made(|out| tw_shimmer_create(engine.gpu.read(), &pass(), out));
        let nothing = TwImage::default();
        let drawn = engine.drawn(|commands| ok(tw_shimmer_draw(shimmer.write(), commands, &frame(nothing, nothing))));
        let red = |pixels: &[Vec4]| mean(pixels.iter().map(|pixel| pixel.x));
        assert!(red(&in_place) > 0.0 && (red(&over_grey) - red(&in_place) - 0.5).abs() < 0.002);
        assert!(difference(&drawn, &in_place) < 0.01);
    });
}
