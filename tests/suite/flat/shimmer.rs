use glam::DVec2;
use tidewater::effects::flat::{Shimmer, ShimmerDraw, ShimmerFilter, ShimmerInputs, shimmer_noise};

use super::*;
use crate::harness::with_host;

fn twin(shimmer: &Shimmer, noise: &Texture, point: Vec2, time: f64) -> Option<Vec4> {
    let uv = (Vec2::new(point.x, -point.y) / shimmer.tile).as_dvec2();
    let travel = time * f64::from(shimmer.speed) * DVec2::from_angle(f64::from(shimmer.angle).to_radians());
    let sample = |uv: DVec2| noise.bilinear(uv.fract_gl().as_vec2(), IVec2::rem_euclid).x;
    let glint = sample(uv - travel) * sample(uv + f64::from(0.8_f32) * travel);
    Some((glint * twins::light(&shimmer.light, point, glam::Vec3::Z)?).extend(0.0))
}

#[test]
fn the_draw_and_both_filters_match_the_formula_at_any_time() {
    with_host(|host| {
        let mut random = Rng::with_seed(1);
        // SAFETY: `drawn` begins this pass.
        let draw = unsafe { ShimmerDraw::new(host.gpu(), &pass()) }.unwrap();
        let filter = ShimmerFilter::new(host.gpu()).unwrap();
        for (case, time) in TIMES.into_iter().cycle().take(9).enumerate() {
            let shimmer = Shimmer {
                angle: between(&mut random, -180.0, 180.0),
                speed: between(&mut random, 0.3, 2.0),
                tile: Vec2::new(between(&mut random, 500.0, 1500.0), between(&mut random, 500.0, 1500.0)),
                light: if case % 3 == 0 {
                    Shimmer::default().light
                } else {
                    twins::random_light(&mut random, case % 3 == 1)
                },
                ..Default::default()
            };
            let (noise, canvas, under) =
                (Texture::random(host, &mut random), Canvas::new(SIZE), Vec4::new(0.1, 0.2, 0.3, 0.4));
            let inputs = ShimmerInputs { shimmer: &shimmer, noise: noise.lend(), canvas, time };
            let expected = |uv| Some(under + twin(&shimmer, &noise, point(&canvas, uv), time)?);
            assert_matches(&drawn(host, SIZE, under, |recorder| draw.draw(recorder, &inputs)), SIZE, expected);
            let source = Texture::new(host, SIZE, |_| under);
            let between =
                filtered(host, SIZE, |recorder, target| filter.record(recorder, &inputs, &source.lend(), target));
            assert_matches(&between, SIZE, expected);
            frame(host, |recorder| filter.record_in_place(recorder, &inputs, &source.lend()));
            assert_matches(&colours(host, &source.image, PICTURE_READ), SIZE, expected);
        }
    });
}

#[test]
fn the_default_light_gives_the_check_values() {
    with_host(|host| {
        let (white, filter) = (Texture::white(host), ShimmerFilter::new(host.gpu()).unwrap());
        for (x, y, factor) in [(200.0, 988.0, 1.801_80), (200.0, 788.0, 0.729_60), (960.0, 540.0, 0.061_71)] {
            // Added to its own negative, so that the half floats hold only the small difference.
            let offset = f16::from_f32(-factor).to_f32();
            let source = Texture::new(host, UVec2::ONE, |_| Vec4::splat(offset));
            let canvas = probe(Vec2::new(x, y), 2.0);
            let inputs = ShimmerInputs { shimmer: &Shimmer::default(), noise: white.lend(), canvas, time: 1.0 };
            let pixel =
                filtered(host, UVec2::ONE, |recorder, target| filter.record(recorder, &inputs, &source.lend(), target))
                    [0];
            assert!((pixel.x - offset - factor).abs() < 1e-5, "{} at ({x}, {y})", pixel.x - offset);
        }
    });
}

#[test]
fn the_generated_noise_has_no_seam() {
    with_host(|host| {
        let noise = frame(host, shimmer_noise);
        // SAFETY: that is the access which it is made in.
        let texels: Vec<u8> = unsafe { host.read_image(&noise, 0, PICTURE_READ) }.unwrap();
        let side = noise.size().x as usize;
        for (along, across) in [(1, side), (side, 1)] {
            let step = |line: usize| -> u32 {
                let at = |line: usize, place: usize| texels[line % side * across + place * along];
                (0..side).map(|place| u32::from(at(line, place).abs_diff(at(line + 1, place)))).sum()
            };
            assert!(step(side - 1) <= (0..side - 1).map(step).max().unwrap());
        }
    });
}

#[test]
fn it_looks_the_same_at_any_resolution() {
    with_host(|host| {
        let (noise, black) = (frame(host, shimmer_noise), Texture::new(host, UVec2::ONE, |_| Vec4::ZERO));
        let (filter, shimmer) = (ShimmerFilter::new(host.gpu()).unwrap(), Shimmer::default());
        let [coarse, fine] = [10, 30].map(|scale| {
            let (noise, canvas) = (noise.as_host(PICTURE_READ, PICTURE_READ), Canvas::new(scale * UVec2::new(32, 18)));
            let inputs = ShimmerInputs { shimmer: &shimmer, noise, canvas, time: 3.0 };
            let pixels = filtered(host, canvas.pixels, |recorder, target| {
                filter.record(recorder, &inputs, &black.lend(), target)
            });
            let mut means = [0.0; 32 * 18];
            for (pixel, uv) in pixels.iter().zip(uvs(canvas.pixels)) {
                means[(18.0 * uv.y) as usize * 32 + (32.0 * uv.x) as usize] += pixel.x / (scale * scale) as f32;
            }
            means
        });
        assert!(fine.iter().any(|&mean| mean > 0.05));
        assert!(coarse.iter().zip(fine).all(|(coarse, fine)| (coarse - fine).abs() < 2.0 / 255.0));
    });
}
