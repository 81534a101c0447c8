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
fn a_spreadsheet_s_export_gives_the_answers_of_plain_lines() {
    let folder = Folder::new();
    let wide =
        |order: fn(u16) -> [u8; 2]| "\u{feff}x\tz\r\n1020\t7.5\r\n-40\t0\r\n".encode_utf16().flat_map(order).collect();
    let texts = [
        "\"1020\",\"7.5\"\n\"-40\", \"0\"",
        "1020;7.5\r-40;0\r",
        "1.020;7\n-40;0,5\n",
        "1020,000;7,500\n-40,000;0,000\n",
        "1020,7.5,,\n,,,\n-40,0,,\n",
        ",1020,7.5\n,-40,0\n",
        "east north\n1020 7.5\n-40 0",
        "sep=;\nBuoys, 5 May 2024\n\nX (m);Z (m)\n1.020,0;7,5\n\u{2212}40;0",
        "z\tx\n7,5\t1\u{a0}020\n0\t-40",
        ",name,PosX,PosY,PosZ\n0,\"pier;\nnorth, old\",\"1,020\",9,7.5\n1,12\" buoy,-40,9,0",
        "# from a script\nx,z\n1.02e3,7.5\n\u{feff}x,z\n-40,0",
    ];
    let others = [wide(u16::to_le_bytes), wide(u16::to_be_bytes), b"x;z;H\xf6he\n1020;7,5;1\n-40;0;1".to_vec()];
    for input in texts.map(Vec::from).into_iter().chain(others) {
        let output = succeed(&mut probe(&folder, "sine.toml", &input)).0;
        assert_eq!(output, "4.0000\n6.0000\n", "{}", String::from_utf8_lossy(&input));
    }
}

#[test]
fn an_ambiguous_number_or_column_is_never_guessed() {
    let folder = Folder::new();
    for (input, cause) in [
        ("1,020;0", "--decimal"),
        ("1.020;0", "--decimal"),
        ("\"1,020\",0", "--decimal"),
        ("1.5;2,5", "decimal mark"),
        ("x,z\n1,5,2,5", "line 2: "),
        ("x;z\n1,5", "line 2: "),
        ("x,z\n#N/A,#N/A\n0,0", "line 2: "),
        ("O,0\n0,0", "line 1: "),
        ("name,east,north\nbuoy,0,0", "names x and z"),
        ("PK\x03\x04\x14\0", "CSV"),
    ] {
        fail(&mut probe(&folder, "sine.toml", input), cause);
    }
    let crest = |x: f64| 5.0 + (TAU * x / 40.0).cos();
    for (option, input, x) in
        [("--decimal point", "1,020;0", 1020.0), ("--decimal comma", "1,020;0", 1.02), ("", "0;0,5\n1.020;0", 1020.0)]
    {
        let found = numbers(&mut probe(&folder, &format!("sine.toml {option}"), input));
        assert!((found.last().unwrap() - crest(x)).abs() < 1e-3, "{option} {input}: {found:?}");
    }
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
    for line in [&b"1"[..], b"1 2 3", b"1,5 2,5", b"1,,2", b"east", b"nan 0", b"0 2e9", b"\xff\xfe1\0", &[b'1'; 5000]] {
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
    for (question, answer) in [("0 0\n2", "6.0000"), ("0 0\r\n\n", "4.0000")] {
        questions.write_all(question.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_answer_is_the_water_that_is_drawn() {
    let folder = Folder::new();
    let valley = "river --full --set terrain.resolution=64 --set terrain.scatter=0";
    let answers = numbers(&mut probe(&folder, valley, "2 75\n9 0\n100 0"));
    let [lake, river, land] = answers.as_chunks::<7>().0 else { panic!("{answers:?}") };
    assert_eq!(*lake, [20.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0]);
    // That bend is at 23.6 m, and the river runs towards +Z.
    assert!((river[0] - 23.6).abs() < 0.3 && river[6] > 0.5 && land[0].is_nan(), "{answers:?}");
    assert_eq!(numbers(&mut probe(&folder, "classic-sea --set classic_sea.level=5", "900 0")), [5.0]);
    let pond = "sine.toml --set lakes.0.outline=[{x=9},{x=-9,z=9},{x=-9,z=-9}]";
    assert_eq!(numbers(&mut probe(&folder, pond, "0 0\n20 0")), [10.0, 4.0]);
}

#[test]
fn zones_are_known_with_their_keyframes_and_the_state_names_the_body() {
    let folder = Folder::new();
    let mask = image::GrayImage::from_raw(2, 2, vec![255, 255, 51, 51]).unwrap();
    mask.save(folder.path("mask.png")).unwrap();
    let zones = [
        "{ centre = [0, 0], radius = 9, waves = 0, foam = 0.5 }",
        "{ centre = [80, 0], mask = 'mask.png', size = [20, 20], level = 2 }",
        "{ outline = [{ x = 150, z = -9 }, { x = 170, z = -9 }, { x = 160, z = 9 }], dry = true }",
    ];
    let lake = "[{ level = 9, outline = [{ x = 190, z = -9 }, { x = 210, z = -9 }, { x = 200, z = 9 }] }]";
    let keyframes = "[{ time = 0, 'zones.0.level' = 1 }, { time = 9, 'zones.0.level' = 3 }]";
    folder
        .write("zones.toml", format!("zones = [{}]\nlakes = {lake}\nkeyframes = {keyframes}\n{SINE}", zones.join(",")));
    let answers =
        |arguments: &str, points: &str| succeed(&mut probe(&folder, &format!("zones.toml {arguments}"), points)).0;
    assert_eq!(answers("--time 0", "0 0\n40 0\n80 -5\n80 5"), "6.0000\n6.0000\n8.0000\n6.4000\n");
    assert_eq!(
        answers("--time 9 --state", "0 0\n160 0\n200 0"),
        "8.0000 0.500 0.000 sea\nNaN 0.000 0.000 none\n9.0000 0.000 0.000 lakes.0\n"
    );
    fail(&mut probe(&folder, "zones.toml --set zones.2.spline.0.x=1", "0 0"), "one shape");
}
