use std::{
    f64::consts::TAU,
    fs::File,
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use super::{Folder, fail, succeed};

/// A sine 2 m high and 40 m long, on a level of 5 m.
const SINE: &str = "[sea]\nwind_speed = 0\nlevel = 5\ngerstner = [{ height = 2, wavelength = 40, choppiness = 0 }]";

/// With no Vulkan driver to be found.
fn probe(folder: &Folder, arguments: &str, input: impl AsRef<[u8]>) -> Command {
    folder.write("sine.toml", SINE);
    folder.write("input", input);
    let mut command = folder.plain(&format!("probe {arguments}"));
    command.env("VK_DRIVER_FILES", folder.path("none.json")).stdin(File::open(folder.path("input")).unwrap());
    command
}

fn numbers(command: &mut Command) -> Vec<f64> {
    succeed(command).0.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn points_may_be_written_in_the_usual_ways() {
    let input = "\u{feff}0 0\r\n\r\n  20,7\n\t\n40\t-3 \n+1e6 , .5\n-20   1";
    let output = succeed(&mut probe(&Folder::new(), "sine.toml", input)).0;
    assert_eq!(output, "6.0000\n4.0000\n6.0000\n6.0000\n4.0000\n");
}

#[test]
fn the_full_answer_holds_the_normal_and_the_velocity() {
    let (k, folder) = (TAU / 40.0, Folder::new());
    let omega = (9.81 * k).sqrt();
    // A quarter of a period on, the wave's back passes the origin at its steepest.
    let found = numbers(&mut probe(&folder, &format!("sine.toml --full --time {}", 0.25 * TAU / omega), "0 0"));
    let expected = [5.0, -k / k.hypot(1.0), 1.0 / k.hypot(1.0), 0.0, 0.0, -omega, 0.0];
    assert!(found.len() == 7 && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 2e-3), "{found:?}");
}

#[test]
fn the_scene_s_island_stops_the_waves() {
    let folder = Folder::new();
    let input: String = (0..100).map(|index| format!("{} {}\n", index % 10 * 4 - 20, index / 10 * 4 - 20)).collect();
    let [island, open] = [true, false].map(|land| {
        let arguments =
            format!("surf --set terrain.enabled={land} --set terrain.resolution=64 --set surf.resolution=64");
        numbers(&mut probe(&folder, &arguments, &input)).iter().map(|height| height * height).sum::<f64>().sqrt()
    });
    assert!(island < 0.3 * open, "{island} and {open}");
}

#[test]
fn a_bad_line_is_named_and_earlier_answers_are_kept() {
    let folder = Folder::new();
    for line in [&b"1"[..], b"1 2 3", b"1,5 2,5", b"1,,2", b"x z", b"nan 0", b"0 2e9", b"\xff\xfe1\0", &[b'1'; 5000]] {
        fail(&mut probe(&folder, "sine.toml", [b"\n\n", line].concat()), "line 3: ");
    }
    let output = probe(&folder, "sine.toml", "0 0\nx\n20 0\n").output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"6.0000\n"[..]));
}

#[test]
fn each_line_is_answered_while_the_pipe_stays_open() {
    let folder = Folder::new();
    let mut child = probe(&folder, "sine.toml", "").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut questions, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (question, answer) in [("0 0\n2", "6.0000"), ("0 0\n", "4.0000")] {
        questions.write_all(question.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}
