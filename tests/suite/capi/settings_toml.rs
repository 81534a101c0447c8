//! An artist's settings, from a scene file to a game and back.

use std::{ffi::CString, fmt::Debug, path::Path, ptr::null_mut};

use tidewater::{
    effects::{
        shallow_water::ShallowSettings,
        water::{Fog, Freshwater},
    },
    parameters::{Parameters, Slot},
    scene::{Scene, file},
    sea::{Current, SeaState},
    settings::{self as toml, Settings},
};

use super::*;

fn read(kind: &str, text: impl Into<Vec<u8>>, out: Option<&mut MaybeUninit<*mut TwSettings>>) -> TwResult {
    unsafe { tw_settings_from_toml(CString::new(kind).unwrap().as_ptr(), CString::new(text).unwrap().as_ptr(), out) }
}

fn written(settings: &Handle<TwSettings>) -> String {
    let mut text = vec![1u8; got(|size| unsafe { tw_settings_to_toml(settings.read(), null_mut(), size) })];
    let mut fill = |room| unsafe {
        tw_settings_to_toml(settings.read(), text.as_mut_ptr().cast(), Some(&mut MaybeUninit::new(room)))
    };
    misused(fill(1), "text: it needs");
    ok(fill(usize::MAX));
    CString::from_vec_with_nul(text).unwrap().into_string().unwrap()
}

fn scene(text: &str) -> tidewater::scene::Result<Scene> {
    file::parse(text, Path::new("cove.toml"))
}

/// From Rust and from C, by its key, and again from what was written.
#[track_caller]
fn reads<T: Settings + PartialEq + Debug>(text: &str, key: &str, expected: &T) {
    assert_eq!(&toml::table_from_toml::<T>(key, text).unwrap(), expected);
    let again = written(&made(|out| read(key, text, out)));
    assert_eq!(&toml::from_toml::<T>(&again).unwrap(), expected);
    assert_eq!(written(&made(|out| read(T::KIND, &*again, out))), again);
    scene(&again).unwrap();
}

#[test]
fn every_table_means_what_it_does_in_the_scene() {
    let mut scenes: Vec<_> = file::BuiltIn::ALL.iter().map(|scene| scene.text.to_owned()).collect();
    scenes.extend((0..4).map(|seed| {
        let mut scene = Scene::default();
        crate::editing::scramble(&mut scene, &mut fastrand::Rng::with_seed(seed), &["sky.hdr".into()]);
        file::text(&scene, Path::new(".")).unwrap()
    }));
    for text in &scenes {
        let scene = scene(text).unwrap();
        macro_rules! tables {
            ($($($name:ident).+),+) => {$(reads(text, &[$(stringify!($name)),+].join("."), &scene.$($name).+);)+};
        }
        tables!(sea, surf, water, water.medium, water.shore_foam, ripples.window, rain, buoy.metal, exhibit.front);
        tables!(classic_sea, shimmer, spot_light, wobble, wave_line, splash);
        for (index, zone) in scene.zones.iter().enumerate().filter(|(_, zone)| zone.place.mask.is_none()) {
            reads(text, &format!("zones.{index}"), zone);
        }
        assert_eq!(toml::from_toml::<ShallowSettings>(text).unwrap().friction, scene.shallow_water.friction);
        for (index, lake) in scene.lakes.iter().enumerate() {
            reads(text, &format!("lakes.{index}.water"), &lake.water);
        }
        for (index, river) in scene.rivers.iter().enumerate() {
            reads(text, &format!("rivers.{index}.water"), &river.water);
            reads(text, &format!("rivers.{index}.current"), &river.current);
        }
    }
}

#[test]
fn a_kind_takes_the_first_table_that_the_file_has() {
    let text = "[fog]\ndensity = 0.5\n[[rivers]]\nwater.depth = 3\n[[rivers]]\ncurrent.discharge = 2\n";
    assert_eq!(toml::from_toml::<Freshwater>(text).unwrap().depth, 3.0);
    assert_eq!(toml::from_toml::<Current>(text).unwrap(), Current::default());
    assert_eq!(toml::from_toml::<SeaState>(text).unwrap(), SeaState::default());
    reads(text, "fog", &Fog { density: 0.5, ..Default::default() });
    assert_eq!(scene(text).unwrap().rivers.len(), 2);
    misused(read("rivers.2.water", text, unused()), "text: it has no `rivers.2`");
    misused(read("camera", text, unused()), "kind: `camera` is not one of sea, ");
    assert!(toml::table_from_toml::<Fog>("sea", text).unwrap_err().to_string().starts_with("key: `sea` is not"));
    assert!(toml::to_toml(&Fog { density: f32::NAN, ..Default::default() }).is_err());
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let expected = toml::to_toml(&SeaState { wind_speed: 12.0, ..Default::default() }).unwrap();
    let windows = "\u{feff}[sky]\r\nfile = 'skies\\noon.hdr'\r\n[sea] # 20°\r\nwind_speed = 12";
    for text in [windows.as_bytes(), b"# 20\xb0\nsea.wind_speed = 1.2e1\n", b"sea = { 'wind_speed' = +1_2 }"] {
        assert_eq!(written(&made(|out| read("sea", text, out))), expected);
    }
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = windows.encode_utf16().chain([0]).flat_map(order).collect();
        let (kind, first) = (c"sea".as_ptr(), bytes.as_ptr());
        let from_bytes = made(|out| unsafe { tw_settings_from_toml_bytes(kind, first.cast(), bytes.len() - 2, out) });
        assert_eq!(written(&from_bytes), expected);
        misused(unsafe { tw_settings_from_toml(kind, first.cast(), unused()) }, "text: it is UTF-16");
    }
    misused(read("sea", " \r\n", unused()), "text: the file is empty");
    misused(read("sea", vec![b'#'; 1 + toml::MOST_BYTES as usize], unused()), "text: a scene file may be at most 1 MB");
    misused(unsafe { tw_settings_from_toml(c"sea".as_ptr(), std::ptr::null(), unused()) }, "text: it is null");
}

#[test]
fn a_mistake_gets_the_scene_readers_words() {
    for (kind, text, start) in [
        ("sea", "[sea]\r\n\r\nwind_speed = 'fresh'", "3: sea.wind_speed must be a number"),
        ("sea", "[[sea.swells]]\n[[sea.swells]]\nperiod = 99", "3: sea.swells.1.period is 99.0, but must be"),
        ("sea", "\n[Sea]\nwind_speed = 3", "2: unknown key `Sea`; the nearest is `sea`"),
        ("sea", "wind_speed = 3", "1: unknown key `wind_speed`; the nearest is `sea.wind_speed`"),
        ("sea", "[sea]\nwind_speed = 3,5", "2: "),
        ("sea", "[sky]\nfile = \"skies\\dusk.hdr\"", "2: "),
        ("ripples", "[ripples]\nwidth = 20", "2: unknown key `ripples.width`; the nearest is `ripples.window.width`"),
        ("medium", "water = 3", "1: water must be a table"),
        ("freshwater", "[lakes]\nlevel = 3", "1: lakes is a list"),
        ("height_fog", "[height_fog]\nthickness = 0", "2: height_fog.thickness is 0.0"),
    ] {
        misused(read(kind, text, unused()), start);
        assert_eq!(format!("cove.toml:{}", last_error()), scene(text).unwrap_err().to_string());
    }
}

#[test]
fn no_key_of_a_scene_is_unknown_to_a_game() {
    let mut keys = Vec::new();
    Scene::default().visit(&mut |table, slot| {
        let mut add = |inner: &mut dyn Parameters, index: &str| {
            inner.visit(&mut |description, _| keys.push(format!("{}{index}.{}", table.name, description.name)));
        };
        match slot {
            Slot::Table(inner) => add(inner, ""),
            Slot::List(list) => {
                list.resize(1);
                add(list.item(0).unwrap(), ".0");
            }
            _ => keys.push(table.name.into()),
        }
    });
    assert!(keys.contains(&"rivers.0.bends".into()));
    for key in keys {
        for kind in ["medium", "ripples", "metal", "freshwater"] {
            let mut settings = MaybeUninit::uninit();
            let result = read(kind, format!("{key} = 0"), Some(&mut settings));
            drop(Handle(unsafe { settings.assume_init() }));
            assert!(
                result == TwResult::TwOk || !last_error().contains("unknown"),
                "add {key} to src/settings/tables.rs"
            );
        }
    }
}

#[test]
fn a_damaged_file_gives_valid_settings_or_one_line() {
    let sample = std::fs::read(crate::fixtures::fixture("scene-1.toml")).unwrap();
    for bytes in crate::damage::damaged(&sample) {
        match toml::from_toml::<SeaState>(&bytes) {
            Ok(sea) => {
                assert!(scene(&String::from_utf8_lossy(&bytes)).map_or(sea.validate().is_ok(), |it| it.sea == sea))
            }
            Err(error) => assert!(!error.to_string().contains('\n'), "{error}"),
        }
    }
}
