use glam::{Vec3, Vec4Swizzles};
use tidewater::effects::flat::{
    PackedAtlas, Shimmer, ShimmerFilter, ShimmerInputs, Splash, SpotLight, Springs, SpritePicture, Style, WaveLine,
    Wobble, WobbleFilter,
};

use super::*;
use crate::harness::with_host;

#[track_caller]
fn assert_refused<T>(result: tidewater::Result<T>, words: &str) {
    let message = result.err().expect("it was accepted").to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn bad_parameters_are_named() {
    assert_refused(Wobble { grain: 2.0, ..Default::default() }.data(0.0), "grain");
    assert_refused(Shimmer::default().data(f64::NAN), "time");
    assert_refused(SpotLight { direction: Vec3::ZERO, ..Default::default() }.data(), "direction");
    assert_refused(SpotLight { attenuation: Vec3::Y, ..Default::default() }.data(), "attenuation");
    assert_refused(WaveLine { sines: vec![Default::default(); 8], ..Default::default() }.data(0.0), "sines");
    assert_refused(Canvas::new(UVec2::ZERO).data(), "canvas");
    assert_refused(Splash::new(Springs { spread: 5.0, ..Default::default() }, 0.0), "spread");
    assert_refused(Splash::new(Springs::default(), 0.0).unwrap().strike(0.0, f32::NAN, 0.1, 1.0), "strike");
}

#[test]
fn bad_sprites_and_images_are_refused_before_anything_is_recorded() {
    with_host(|host| {
        let (white, other, mut draw) =
            (Texture::white(host), Texture::new(host, SIZE, |_| Vec4::ONE), sprite_draw(host));
        let effects = white.effects(Canvas::new(SIZE), 0.0);
        drawn(host, SIZE, Vec4::ZERO, |recorder| {
            assert_refused(draw.draw(recorder, &effects, &[whole(1)]), "picture 1");
            assert_refused(draw.draw(recorder, &effects, &[whole(0).with_style(Style::WAVE_LINE)]), "wave line");
            for (spoilt, lane) in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY]
                .into_iter()
                .flat_map(|it| [0, 1, 2, 3].map(|lane| (it, lane)))
            {
                let four = Vec4::from(std::array::from_fn(|at| if at == lane { spoilt } else { -65_504.0 }));
                let placed = Sprite::new(0, four.xy(), four.zw());
                let field = ["centre", "size"][lane / 2];
                assert_refused(draw.draw(recorder, &effects, &[whole(0), placed]), &format!("{field} of sprite 1"));
                let largest = Sprite::new(0, Vec2::MAX, Vec2::MIN).with_tint(Vec4::splat(65_504.0));
                assert_refused(draw.draw(recorder, &effects, &[largest, whole(0).with_tint(four)]), "tint of sprite 1");
            }
            let line = WaveLine { second_alpha: true, ..Default::default() };
            assert_refused(
                draw.draw(recorder, &SpriteEffects { wave_line: Some(&line), ..effects }, &[whole(0)]),
                "second image",
            );
            for (atlas, words) in [
                (Atlas { regions: &other.region, ..effects.atlas }, "region 0"),
                (Atlas { details: Some(other.lend()), ..effects.atlas }, "details"),
                (
                    Atlas { colours: white.image.as_host(Access::TRANSFER_WRITE, PICTURE_READ), ..effects.atlas },
                    "layout",
                ),
            ] {
                assert_refused(draw.draw(recorder, &SpriteEffects { atlas, ..effects }, &[whole(0)]), words);
            }
            Ok(())
        });
        frame(host, |recorder| {
            let (wobble, shimmer) = (WobbleFilter::new(recorder.gpu())?, ShimmerFilter::new(recorder.gpu())?);
            assert_refused(
                wobble.record(recorder, &Wobble::default(), 0.0, Vec4::ONE, &other.lend(), &other.lend()),
                "two images",
            );
            let inputs = ShimmerInputs {
                shimmer: &Shimmer::default(),
                noise: white.lend(),
                canvas: Canvas::new(2 * SIZE),
                time: 0.0,
            };
            assert_refused(shimmer.record_in_place(recorder, &inputs, &other.lend()), "the canvas has");
            let bytes = HostImage { format: vk::Format::R8G8B8A8_UNORM, ..other.lend() };
            assert_refused(shimmer.record_in_place(recorder, &inputs, &bytes), "RGBA16F");
            assert_refused(PackedAtlas::new(recorder, &[]), "0 pictures");
            let short = SpritePicture { size: SIZE, colours: &[[0; 4]], details: None };
            assert_refused(PackedAtlas::new(recorder, &[short]), "picture 0");
            Ok(())
        });
    });
}
