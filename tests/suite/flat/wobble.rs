use tidewater::effects::flat::{Wobble, WobbleFilter};

use super::*;
use crate::harness::with_host;

#[test]
fn sprites_and_whole_images_match_the_formula_at_any_time_and_size() {
    with_host(|host| {
        let (mut random, mut draw, filter) =
            (Rng::with_seed(2), sprite_draw(host), WobbleFilter::new(host.gpu()).unwrap());
        for (time, size) in TIMES.into_iter().flat_map(|time| [(time, SIZE), (time, 2 * SIZE)]) {
            let (wobble, texture) = (twins::random_wobble(&mut random), Texture::random(host, &mut random));
            let tint = Vec4::new(random.f32(), random.f32(), random.f32(), 1.0);
            let expected = |uv| Some(texture.clamped(uv + twins::shift(&wobble, uv, time)) * tint);
            let image = filtered(host, size, |recorder, target| {
                filter.record(recorder, &wobble, time, tint, &texture.lend(), target)
            });
            assert_matches(&image, size, expected);
            let effects = SpriteEffects { wobble, ..texture.effects(Canvas::new(size), time) };
            let sprite = whole(0).with_tint(tint).with_wobble(1.0, 0.0);
            assert_matches(&sprites_drawn(host, &mut draw, &effects, &[sprite]), size, expected);
        }
    });
}

#[test]
fn the_shift_has_its_check_value() {
    with_host(|host| {
        let ramp = Texture::new(host, UVec2::new(2048, 1), |uv| Vec4::splat(uv.x - 0.3));
        // The sprite's corners fall on half pixels, which no rasteriser's snapping moves.
        let effects = ramp.effects(probe(point(&Canvas::new(SIZE), Vec2::new(0.3, 0.6)), 24.0), 2.0);
        let mut draw = sprite_draw(host);
        let shift = sprites_drawn(host, &mut draw, &effects, &[whole(0).with_wobble(1.0, 0.0)])[0].x;
        assert!((shift + 0.004_032).abs() < 2e-5, "{shift}");
    });
}

#[test]
fn grain_weighs_each_wave_with_its_own_even_random_number() {
    with_host(|host| {
        let ramp = Texture::new(host, UVec2::splat(64), |uv| Vec4::splat(uv.x));
        let (filter, size) = (WobbleFilter::new(host.gpu()).unwrap(), UVec2::splat(96));
        for grain in [0.4, 1.0] {
            let wobble = Wobble { amplitude: 0.05, grain, ..Default::default() };
            let pixels = filtered(host, size, |recorder, target| {
                filter.record(recorder, &wobble, 1.0, Vec4::ONE, &ramp.lend(), target)
            });
            let inner = pixels.iter().zip(uvs(size)).filter(|(_, uv)| (0.22..0.78).contains(&uv.x));
            // Each pixel's departure from the smooth shift, in standard deviations.
            let scores = inner.map(|(pixel, uv)| {
                let variance = twins::wobble_waves(&wobble, uv, 1.0).map(|wave| (grain * wave).powi(2) / 12.0);
                (pixel.x - uv.x - twins::shift(&wobble, uv, 1.0)) / variance.iter().sum::<f32>().sqrt()
            });
            let sums: glam::Vec3 = scores.map(|score| glam::Vec3::new(score, score * score, 1.0)).sum();
            assert!((sums.x / sums.z).abs() < 0.1 && (sums.y / sums.z - 1.0).abs() < 0.1, "{}", sums / sums.z);
        }
    });
}
