use tidewater::effects::flat::{Sine, Splash, Springs, Style, WaveLine, WaveLineFilter};

use super::*;
use crate::harness::with_host;

fn water() -> Sprite {
    whole(0).with_style(Style::WAVE_LINE)
}

#[test]
fn the_edge_has_its_check_value() {
    let line = WaveLine { smooth_edge: false, ..Default::default() };
    assert!((line.edge(0.25, 0.3, None) - 0.491_203).abs() < 1e-6);
    assert!((line.height(&water(), 480.0, 0.3, None) - 1080.0 * (1.0 - 0.491_203)).abs() < 1e-3);
    with_host(|host| {
        let (white, mut draw) = (Texture::white(host), sprite_draw(host));
        for (v, alpha) in [(0.491_18, 0.0), (0.491_23, 1.0)] {
            let canvas = probe(point(&Canvas::new(SIZE), Vec2::new(0.25, v)), 2.0);
            let effects = SpriteEffects { wave_line: Some(&line), ..white.effects(canvas, 0.3) };
            assert_eq!(sprites_drawn(host, &mut draw, &effects, &[water()])[0].w, alpha);
        }
    });
}

#[test]
fn the_draw_and_the_filter_match_the_formula_with_every_option() {
    with_host(|host| {
        let (mut random, mut draw, filter) =
            (Rng::with_seed(7), sprite_draw(host), WaveLineFilter::new(host.gpu()).unwrap());
        for (case, time) in TIMES.into_iter().cycle().take(16).enumerate() {
            let mut sine = |most| Sine {
                amplitude: most * random.f32(),
                frequency: 12.0 * random.f32(),
                speed: between(&mut random, -20.0, 20.0),
            };
            let (Sine { amplitude, frequency, speed }, sines) =
                (sine(0.1), (0..case % 8).map(|_| sine(0.02)).collect());
            let [smooth_edge, alpha_test, second_alpha, flip_v] = [1, 2, 4, 8].map(|bit| case & bit != 0);
            let (baseline, deep_colour) =
                (between(&mut random, 0.2, 0.6), Vec4::new(0.1, 0.2, 0.6, 0.4 * (case % 3) as f32));
            let line = WaveLine {
                baseline,
                amplitude,
                frequency,
                speed,
                sines,
                smooth_edge,
                alpha_test,
                second_alpha,
                flip_v,
                deep_colour,
                ..Default::default()
            };
            let [texture, mask, behind] = [(); 3].map(|()| Texture::random(host, &mut random));
            let mut effects = SpriteEffects { wave_line: Some(&line), ..texture.effects(Canvas::new(SIZE), time) };
            effects.atlas.details = Some(mask.lend());
            let tint = Vec4::new(random.f32(), random.f32(), random.f32(), 0.9);
            let expected = |uv: Vec2| {
                let (depth, read) =
                    (uv.y - twins::edge(&line, uv.x, time), if flip_v { uv.with_y(1.0 - uv.y) } else { uv });
                let texel = if second_alpha {
                    texture.clamped(read).with_w(1.0) * mask.clamped(read).w
                } else {
                    texture.clamped(read)
                };
                let colour = texel * tint.with_w(1.0) * tint.w;
                if depth.abs() < if smooth_edge { 0.04 } else { 1e-3 } || (alpha_test && (colour.w - 0.5).abs() < 0.006)
                {
                    return None;
                }
                let colour = colour * f32::from(!alpha_test || colour.w >= 0.5);
                Some(
                    colour.lerp(deep_colour.with_w(1.0), deep_colour.w * (1.0 - (-depth / line.deep_range).exp()))
                        * f32::from(depth > 0.0),
                )
            };
            let sprite = water().with_tint(tint);
            assert_matches(&sprites_drawn(host, &mut draw, &effects, &[sprite]), SIZE, expected);
            let pixels = filtered(host, SIZE, |recorder, target| {
                filter.record(recorder, &effects, &sprite, &behind.lend(), target)
            });
            assert_matches(&pixels, SIZE, |uv| {
                expected(uv).map(|colour| colour + (1.0 - colour.w) * behind.clamped(uv))
            });
        }
    });
}

#[test]
fn the_smooth_edge_lies_where_the_cpu_says_at_any_resolution() {
    with_host(|host| {
        let (white, mut draw) = (Texture::white(host), sprite_draw(host));
        let line = WaveLine { sines: vec![Sine { amplitude: 0.04, frequency: 7.0, speed: 1.0 }], ..Default::default() };
        let mut splash = Splash::new(Springs::default(), MONTH).unwrap();
        splash.strike(MONTH, 0.4, 0.2, 0.5).unwrap();
        splash.advance(MONTH + 0.3).unwrap();
        assert!(splash.depth(0.4) > 0.04);
        for size in [SIZE, 3 * SIZE] {
            let effects = SpriteEffects {
                wave_line: Some(&line),
                splash: Some(&splash),
                ..white.effects(Canvas::new(size), MONTH + 0.3)
            };
            let pixels = sprites_drawn(host, &mut draw, &effects, &[water()]);
            for (column, uv) in uvs(size).take(size.x as usize).enumerate() {
                let covered: f32 = pixels.iter().skip(column).step_by(size.x as usize).map(|pixel| pixel.w).sum();
                let height = line.height(&water(), 1920.0 * uv.x, effects.time, Some(&splash)) / 1080.0 * size.y as f32;
                assert!((covered - height).abs() < 0.1, "column {column} has {covered} pixels of water, not {height}");
            }
        }
    });
}

#[test]
fn a_snapped_sprite_shows_its_texels_exactly() {
    with_host(|host| {
        let (texture, mut draw) = (Texture::random(host, &mut Rng::with_seed(8)), sprite_draw(host));
        let pixels = texture.image.size();
        let canvas = Canvas { corner: Vec2::ZERO, size: pixels.as_vec2(), pixels };
        let line = WaveLine { baseline: -0.5, snap: true, ..Default::default() };
        let sprite = Sprite::new(0, canvas.size / 2.0 + Vec2::new(0.3, -0.3), canvas.size + 0.2);
        for style in [Style::WAVE_LINE, Style::SNAP] {
            let effects = SpriteEffects { wave_line: Some(&line), ..texture.effects(canvas, 0.0) };
            assert_matches(&sprites_drawn(host, &mut draw, &effects, &[sprite.with_style(style)]), pixels, |uv| {
                Some(texture.clamped(uv))
            });
        }
    });
}

#[test]
fn clear_water_foams_mirrors_and_refracts() {
    with_host(|host| {
        let (clear, filter) =
            (Texture::new(host, UVec2::ONE, |_| Vec4::ZERO), WaveLineFilter::new(host.gpu()).unwrap());
        let ramp = Texture::new(host, SIZE, |uv| (uv, Vec2::Y).into());
        let still = WaveLine { baseline: 2.0 / 3.0, amplitude: 0.0, ..Default::default() };
        let mut picture = |line: WaveLine| {
            let effects = SpriteEffects { wave_line: Some(&line), ..clear.effects(Canvas::new(SIZE), 1.0) };
            filtered(host, SIZE, |recorder, target| filter.record(recorder, &effects, &water(), &ramp.lend(), target))
        };
        let fading = |uv: Vec2, range: f32| {
            if uv.y < still.baseline { 0.0 } else { (1.0 - (uv.y - still.baseline) / range).max(0.0).powi(2) }
        };
        let foaming = picture(WaveLine { foam_width: 0.2, ..still.clone() });
        assert_matches(&foaming, SIZE, |uv| Some(ramp.clamped(uv).lerp(Vec4::ONE, fading(uv, 0.2))));
        let mirroring = picture(WaveLine { reflection: 0.8, ..still.clone() });
        let mirrored = |uv: Vec2| ramp.clamped(uv.with_y(2.0 * still.baseline - uv.y));
        assert_matches(&mirroring, SIZE, |uv| Some(ramp.clamped(uv).lerp(mirrored(uv), 0.8 * fading(uv, 0.25))));
        let refracting = picture(WaveLine { refraction: 0.05, ..still.clone() });
        let [above, below] = [false, true].map(|is_below| {
            let side = refracting.iter().zip(uvs(SIZE)).filter(|(_, uv)| (uv.y > still.baseline) == is_below);
            side.map(|(pixel, uv)| (pixel.x - uv.x).abs()).fold(0.0, f32::max)
        });
        assert!(above < 1e-3 && (below - 0.05).abs() < 3e-3, "{above} above, and {below} below");
    });
}
