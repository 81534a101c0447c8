use glam::Vec3;
use tidewater::{
    effects::flat::{KeptSprites, SpotLight, Style},
    gpu::PassKind,
};

use super::*;
use crate::harness::with_host;

/// Where a point lies on a sprite that is turned by `rotation`.
fn sprite_uv(sprite: &Sprite, rotation: f32, point: Vec2) -> Vec2 {
    0.5 + Vec2::from_angle(-rotation).rotate(point - sprite.centre) / sprite.size * Vec2::new(1.0, -1.0)
}

#[test]
fn flat_and_normal_mapped_sprites_are_lit_by_the_formula() {
    with_host(|host| {
        let (mut random, mut draw, canvas) = (Rng::with_seed(3), sprite_draw(host), Canvas::new(SIZE));
        for case in 0..12 {
            let light = if case < 2 {
                SpotLight { material_ambient: Vec3::ZERO, ..Default::default() }
            } else {
                twins::random_light(&mut random, case % 3 != 0)
            };
            let texture = Texture::random(host, &mut random);
            let normal = |_| Vec4::new(between(&mut random, 0.3, 0.7), between(&mut random, 0.3, 0.7), 0.9, 1.0);
            let normals = (case % 2 == 1).then(|| Texture::new(host, texture.image.size(), normal));
            let mut effects = SpriteEffects { light, ..texture.effects(canvas, 0.0) };
            effects.atlas.details = normals.as_ref().map(Texture::lend);
            let (rotation, mirror) =
                (between(&mut random, -7.0, 7.0), Vec2::new(if case % 4 == 3 { -1.0 } else { 1.0 }, 1.0));
            let sprite =
                Sprite::new(0, Canvas::STANDARD / 2.0, 2300.0 * mirror).with_rotation(rotation).with_style(Style::LIT);
            assert_matches(&sprites_drawn(host, &mut draw, &effects, &[sprite]), SIZE, |uv| {
                let point = point(&canvas, uv);
                let uv = sprite_uv(&sprite, rotation, point);
                let n = normals.as_ref().map_or(Vec3::Z, |normals| 2.0 * normals.clamped(uv).truncate() - 1.0);
                let n = Vec2::from_angle(rotation).rotate(mirror * n.truncate()).extend(n.z).normalize();
                Some(texture.clamped(uv) * twins::light(&light, point, n)?.extend(1.0))
            });
        }
    });
}

#[test]
fn sprites_blend_by_layer_and_then_in_order_whether_kept_or_not() {
    with_host(|host| {
        let (mut random, mut draw, canvas) = (Rng::with_seed(4), sprite_draw(host), Canvas::new(SIZE));
        let texture = Texture::random(host, &mut random);
        let make = |index: usize| {
            let (tint, rotation) = (Vec4::from([(); 4].map(|()| random.f32())), between(&mut random, -4.0, 4.0));
            let [centre, size] =
                [(); 2].map(|()| Canvas::STANDARD * (0.3 + 0.5 * Vec2::new(random.f32(), random.f32())));
            let sprite = Sprite::new(0, centre, size).with_rotation(rotation).with_tint(tint);
            let style = [Style::PLAIN, Style::FLIP_V, Style::PLAIN, Style::ADDITIVE][index % 4];
            (sprite.with_layer([0, 7, 255][random.usize(..3)]).with_style(style), rotation, tint)
        };
        let mut all: Vec<_> = (0..12).map(make).collect();
        let sprites: Vec<_> = all.iter().map(|(sprite, ..)| *sprite).collect();
        let (effects, kept) =
            (texture.effects(canvas, 0.0), frame(host, |recorder| KeptSprites::new(recorder, &sprites)));
        let pixels = sprites_drawn(host, &mut draw, &effects, &sprites);
        assert_eq!(pixels, drawn(host, SIZE, Vec4::ZERO, |recorder| draw.draw_kept(recorder, &effects, &kept)));
        all.sort_by_key(|(sprite, ..)| sprite.layer());
        assert_matches(&pixels, SIZE, |uv| {
            all.iter().try_fold(Vec4::ZERO, |under, (sprite, rotation, tint)| {
                let uv = sprite_uv(sprite, *rotation, point(&canvas, uv));
                let outside = (uv - 0.5).abs().max_element() - 0.5;
                let uv = if sprite.style() == Style::FLIP_V { uv.with_y(1.0 - uv.y) } else { uv };
                let mut colour = texture.clamped(uv) * tint.with_w(1.0) * tint.w * f32::from(outside < 0.0);
                colour.w *= f32::from(sprite.style() != Style::ADDITIVE);
                (outside.abs() > 0.002).then(|| colour + (1.0 - colour.w) * under)
            })
        });
        assert!(sprites_drawn(host, &mut draw, &effects, &[]).iter().all(|&pixel| pixel == Vec4::ZERO));
    });
}

#[test]
fn sprites_draw_in_a_classic_render_pass() {
    with_host(|host| {
        let (texture, gpu) = (Texture::random(host, &mut Rng::with_seed(5)), host.gpu().clone());
        let (device, layout) = (gpu.device(), Access::COLOUR_ATTACHMENT.layout);
        let attachment = vk::AttachmentDescription::default().format(FORMAT).samples(vk::SampleCountFlags::TYPE_1);
        let attachments = [attachment.load_op(vk::AttachmentLoadOp::CLEAR).initial_layout(layout).final_layout(layout)];
        let references = [vk::AttachmentReference { attachment: 0, layout }];
        let subpasses = [vk::SubpassDescription::default().color_attachments(&references)];
        let info = vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpasses);
        let area = vk::Rect2D::from(vk::Extent2D { width: SIZE.x, height: SIZE.y });
        let mut framebuffer = vk::Framebuffer::null();
        // SAFETY: validation checks each call, and reading the pixels waits for the GPU.
        unsafe {
            let render_pass = device.create_render_pass(&info, None).unwrap();
            let mut draw =
                SpriteDraw::new(&gpu, &Pass { kind: PassKind::RenderPass { render_pass, subpass: 0 }, ..pass() })
                    .unwrap();
            let pixels = filtered(host, SIZE, |recorder, target| {
                let (views, clear, commands) = ([target.view], [vk::ClearValue::default()], recorder.commands());
                let info = vk::FramebufferCreateInfo::default().render_pass(render_pass).attachments(&views);
                framebuffer = device.create_framebuffer(&info.width(SIZE.x).height(SIZE.y).layers(1), None).unwrap();
                let begin = vk::RenderPassBeginInfo::default().render_pass(render_pass).framebuffer(framebuffer);
                recorder.barrier([target.acquire(Access::COLOUR_ATTACHMENT)]);
                device.cmd_begin_render_pass(
                    commands,
                    &begin.render_area(area).clear_values(&clear),
                    vk::SubpassContents::INLINE,
                );
                device.cmd_set_viewport(
                    commands,
                    0,
                    &[vk::Viewport::default().width(SIZE.x as f32).height(SIZE.y as f32)],
                );
                device.cmd_set_scissor(commands, 0, &[area]);
                draw.draw(recorder, &texture.effects(Canvas::new(SIZE), 0.0), &[whole(0)])?;
                device.cmd_end_render_pass(commands);
                recorder.barrier([target.release(Access::COLOUR_ATTACHMENT)]);
                Ok(())
            });
            device.destroy_framebuffer(framebuffer, None);
            device.destroy_render_pass(render_pass, None);
            assert_matches(&pixels, SIZE, |uv| Some(texture.clamped(uv)));
        }
    });
}
