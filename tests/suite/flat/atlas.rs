use tidewater::effects::flat::{PackedAtlas, SpritePicture, Wobble};

use super::*;
use crate::harness::with_host;

/// Draws `picture` at sizes from far below its own to above it, with a wobble that throws uv well
/// outside it, and expects `colour` and nothing else.
fn assert_never_bleeds(host: &mut Host, draw: &mut SpriteDraw, atlas: Atlas<'_>, picture: u16, colour: Vec4) {
    let wobble = Wobble { amplitude: 0.4, grain: 1.0, ..Default::default() };
    for side in [1, 2, 3, 7, 13, 29, 90] {
        let effects = SpriteEffects { wobble, ..SpriteEffects::new(atlas, Canvas::new(UVec2::splat(side)), 1.0) };
        let sprite = Sprite::new(picture, Canvas::STANDARD / 2.0, effects.canvas.size).with_wobble(1.0, 0.0);
        assert_matches(&sprites_drawn(host, draw, &effects, &[sprite]), effects.canvas.pixels, |_| Some(colour));
    }
}

#[test]
fn a_hosts_atlas_with_no_gutters_never_shows_a_neighbour() {
    with_host(|host| {
        let (mut random, mut draw) = (Rng::with_seed(6), sprite_draw(host));
        for size in [UVec2::splat(128), UVec2::splat(128), UVec2::new(120, 104), UVec2::new(127, 101)] {
            let [corner, extent] = [(); 2].map(|()| UVec2::new(random.u32(1..50), random.u32(1..50)));
            let texture = Texture::with_desc(host, sheet_desc(size).with_all_mips(), |uv| {
                let texel = (uv * size.as_vec2()).as_uvec2();
                if texel.cmpge(corner).all() && texel.cmplt(corner + extent).all() { Vec4::W } else { Vec4::ONE }
            });
            let atlas = Atlas { colours: texture.lend(), details: None, regions: &[Region::new(corner, extent)] };
            assert_never_bleeds(host, &mut draw, atlas, 0, Vec4::W);
        }
    });
}

#[test]
fn packed_pictures_are_linear_premultiplied_and_apart() {
    with_host(|host| {
        // The sRGB code 188 is 0.5029 of white.
        let cases = [
            (UVec2::new(64, 64), [255, 0, 0, 255], Vec4::new(1.0, 0.0, 0.0, 1.0)),
            (UVec2::new(1, 1), [0, 188, 0, 255], Vec4::new(0.0, 0.5029, 0.0, 1.0)),
            (UVec2::new(130, 33), [255, 0, 188, 51], 0.2 * Vec4::new(1.0, 0.0, 0.5029, 1.0)),
            (UVec2::new(20, 70), [255, 255, 255, 0], Vec4::ZERO),
        ];
        let texels = cases.map(|(size, texel, _)| vec![texel; size.element_product() as usize]);
        let pictures =
            [0, 1, 2, 3].map(|index| SpritePicture { size: cases[index].0, colours: &texels[index], details: None });
        let (packed, mut draw) = (frame(host, |recorder| PackedAtlas::new(recorder, &pictures)), sprite_draw(host));
        for (picture, (.., colour)) in (0..).zip(cases) {
            assert_never_bleeds(host, &mut draw, packed.atlas(), picture, colour);
        }
    });
}

#[test]
fn a_small_sprite_shows_the_mean_of_its_picture() {
    with_host(|host| {
        let stripes: Vec<_> =
            (0..60 * 60).map(|index| if index % 4 == 0 { [255; 4] } else { [0, 255, 0, 0] }).collect();
        let picture = SpritePicture { size: UVec2::splat(60), colours: &stripes, details: None };
        let (packed, mut draw) = (frame(host, |recorder| PackedAtlas::new(recorder, &[picture; 2])), sprite_draw(host));
        let canvas = Canvas { corner: Vec2::ZERO, size: Canvas::STANDARD, pixels: UVec2::splat(15) };
        let pixels = sprites_drawn(host, &mut draw, &SpriteEffects::new(packed.atlas(), canvas, 0.0), &[whole(1)]);
        assert_matches(&pixels, canvas.pixels, |_| Some(Vec4::splat(0.25)));
    });
}
