//! Keyframes in each command, and videos.

use std::fs::File;

use super::{Folder, fail, succeed};

const SHOT: &str = "[sea]
gerstner = [{ wavelength = 40, choppiness = 0 }]
[[keyframes]]
time = 0
camera.position = [0, 6, 60]
sea.wind_speed = 20
display.exposure = -1
rain.rate = 0
[[keyframes]]
time = 2
camera.position = [20, 10, 40]
sea.wind_speed = 0
display.exposure = 1
rain.rate = 20
";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("shot.toml", SHOT);
    folder
}

#[test]
fn a_keyframed_picture_is_that_of_its_values() {
    let folder = folder();
    let half_way = "keyframes=[] camera.position=10,8,50 sea.wind_speed=10 rain.rate=10".replace(' ', " --set ");
    let still = "shot.toml --samples 1 --time 1 --set sea.whitecaps=0";
    let [keyed, plain] = [still.into(), format!("{still} --set {half_way}")].map(|it| folder.render(&it, "a.png"));
    let [keyed, plain] = [keyed, plain].map(|file| image::load_from_memory(&file).unwrap().into_rgb8());
    assert!(keyed.iter().zip(plain.iter()).all(|(keyed, plain)| keyed.abs_diff(*plain) <= 1));
}

#[test]
fn a_frame_by_itself_has_the_foam_of_the_weather_before_it() {
    let folder = folder();
    for moment in ["--fps 0.5 --out #.exr", "--time 2 --out still.exr"] {
        let mut command = folder.cheap(&format!("render shot.toml --show foam --samples 1 {moment}"));
        succeed(command.args(["--set", "sea.foam_life=2"]));
    }
    assert_eq!(folder.names(), ["0.exr", "1.exr", "shot.toml", "still.exr"]);
    let [run, still] = ["1.exr", "still.exr"].map(|name| folder.light(name).iter().sum::<f32>());
    assert!(run > 10.0 && (still / run - 1.0).abs() < 0.25, "{still} against {run}");
}

#[test]
fn probe_and_bench_follow_keyframes() {
    let folder = folder();
    folder.write("points", "0 0");
    let swelling =
        "--set keyframes=[{sea.gerstner.0.height=0},{time=4,sea.gerstner.0.height=4}] --set sea.wind_speed=0";
    let mut probe = folder.plain(&format!("probe shot.toml --time 2 {swelling}"));
    let height: f64 = succeed(probe.stdin(File::open(folder.path("points")).unwrap())).0.trim().parse().unwrap();
    // Half way it is 2 m high, and ω² = g k.
    assert!((height - (2.0 * (9.81 * std::f64::consts::TAU / 40.0).sqrt()).cos()).abs() < 2e-3, "{height}");

    let rains = |time| {
        succeed(&mut folder.cheap(&format!("bench shot.toml --frames 2 --time {time} --json out.json")));
        String::from_utf8(folder.read("out.json")).unwrap().contains("scene/rain")
    };
    assert!(rains(1) && !rains(-1));
}

#[test]
fn a_mistake_in_a_keyframe_is_given_its_line() {
    let folder = folder();
    let (_, warning) = succeed(&mut folder.plain("probe shot.toml --set sea.wind_speed=1"));
    assert!(warning.contains("overruled by keyframes"), "{warning}");
    folder.write("shot.toml", format!("{SHOT}sky.haze = 2"));
    fail(&mut folder.plain("probe shot.toml"), "shot.toml:15: keyframes.1.sky.haze: it cannot change");
}

/// Its frames, as RGB bytes.
#[cfg(unix)]
fn decode(folder: &Folder, name: &str) -> Vec<u8> {
    let mut ffmpeg = std::process::Command::new("ffmpeg");
    ffmpeg.args("-v error -i".split(' ')).arg(format!("file:{}", folder.path(name).display()));
    ffmpeg.args("-vsync passthrough -f rawvideo -pix_fmt rgb24 -".split(' ')).output().unwrap().stdout
}

#[cfg(unix)]
#[test]
fn a_video_holds_the_frames_whatever_its_size_and_name() {
    let folder = Folder::new();
    folder.write(
        "fade.toml",
        "kind = 'wave-line'\nkeyframes = [{ display.exposure = -2 }, { time = 0.5, display.exposure = 0 }]",
    );
    let run = "render fade.toml --samples 1 --size 65x37 --fps 10";
    succeed(&mut folder.cheap(&format!("{run} --out #.png")));
    for (name, [width, height]) in [("-y $(a) %d#.MP4", [66, 38]), ("pipe:1/a b.webm", [65, 37]), ("'a'.gif", [65, 37])]
    {
        succeed(folder.cheap(run).arg(format!("--out={name}")));
        let frames = decode(&folder, name);
        assert_eq!(frames.len(), 6 * 3 * width * height, "{name}");
        for (index, frame) in frames.chunks(3 * width * height).enumerate() {
            let picture = image::load_from_memory(&folder.read(&format!("{index}.png"))).unwrap().into_rgb8();
            let rows = frame.chunks(3 * width).zip(picture.chunks(3 * 65));
            let errors: Vec<_> =
                rows.flat_map(|(a, b)| a.iter().zip(b)).map(|(&a, &b)| f32::from(a) - f32::from(b)).collect();
            let noise = errors.iter().map(|error| error.abs()).sum::<f32>() / errors.len() as f32;
            let casts = [0, 1, 2].map(|channel| errors[channel..].iter().step_by(3).sum::<f32>() / (65.0 * 37.0));
            assert!(noise < 12.0 && casts.iter().all(|cast| cast.abs() < 3.0), "{name}, {index}: {noise}, {casts:?}");
        }
    }
    assert_eq!(folder.names().len(), 1 + 6 + 3);
}

#[cfg(unix)]
#[test]
fn a_missing_or_failing_ffmpeg_is_reported_and_the_old_video_kept() {
    let folder = Folder::new();
    folder.write("old.mp4", "old");
    fail(&mut folder.plain("render wave-line --out old.mp4"), "a video needs a length");
    fail(&mut folder.plain("render wave-line --frames 2 --fps 60 --out a.gif"), "at most 50");
    let render = || {
        let mut command = folder.cheap("render wave-line --samples 1 --size 256x144 --frames 2 --out old.mp4");
        command.env("PATH", folder.path("bin"));
        command
    };
    fail(&mut render(), "a video needs ffmpeg");
    std::fs::create_dir(folder.path("bin")).unwrap();
    for (script, cause) in [
        ("echo Unknown encoder >&2; exit 1", "Unknown encoder"),
        ("exit 0", "ffmpeg stopped taking frames"),
        ("/bin/cat >/dev/null", "ffmpeg wrote nothing"),
        ("/bin/cat; case $* in *copy*) echo No space >&2; exit 1; esac", "No space"),
    ] {
        // A shell writes it, as a file that this process had open could not be run by another of its threads' children.
        let write = format!("printf '#!/bin/sh\\n%s\\n' '{script}' >bin/ffmpeg; chmod +x bin/ffmpeg");
        succeed(std::process::Command::new("sh").current_dir(folder.path("")).args(["-c", &write]));
        fail(&mut render(), cause);
    }
    assert!(folder.read("old.mp4") == b"old" && folder.names() == ["bin", "old.mp4"]);
}
