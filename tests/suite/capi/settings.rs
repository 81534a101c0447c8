//! Settings by name, and what is made from them for shaders.

use std::{
    ffi::c_void,
    ptr::{null, null_mut},
};

use tidewater::effects::metal::Metal;

use super::*;

fn listed(settings: &Handle<TwSettings>) -> Vec<(String, Vec<f64>, String)> {
    unsafe extern "C" fn each(list: *mut c_void, setting: *const TwSetting) {
        unsafe {
            let TwSetting { key, values, count, option, .. } = *setting;
            let [key, option] = [key, option].map(|text| CStr::from_ptr(text).to_string_lossy().into_owned());
            (*list.cast::<Vec<_>>()).push((key, values[..count].to_vec(), option));
        }
    }
    let mut list = Vec::new();
    ok(unsafe { tw_settings_list(settings.write(), Some(each), (&raw mut list).cast()) });
    list
}

#[test]
fn every_type_of_value_is_set_and_read_by_its_key() {
    let sea =
        settings(c"sea", &[(c"seed", 7.0), (c"level", 1e6 + 0.001), (c"swells", 2.0), (c"swells.1.period", 12.0)]);
    let water = settings(c"water", &[(c"screen_reflections", 0.0)]);
    let mut read = [0.0; 3];
    unsafe {
        ok(tw_set_numbers(water.write(), c"medium.absorption".as_ptr(), [0.5, 0.25, 2.0].as_ptr(), 3));
        ok(tw_set_choice(water.write(), c"medium.clarity".as_ptr(), c"harbour".as_ptr()));
        ok(tw_get_numbers(water.write(), c"medium.absorption".as_ptr(), read.as_mut_ptr(), 3));
    }
    assert_eq!(read, [0.5, 0.25, 2.0]);
    let all = [listed(&sea), listed(&water)].concat();
    let expected: [(_, &[f64], _); 6] = [
        ("seed", &[7.0], ""),
        ("level", &[1e6 + 0.001], ""),
        ("swells", &[2.0], ""),
        ("swells.1.period", &[12.0], ""),
        ("screen_reflections", &[0.0], ""),
        ("medium.clarity", &[], "harbour"),
    ];
    for (key, values, option) in expected {
        assert!(all.contains(&(key.into(), values.into(), option.into())), "{key} in {all:?}");
    }
}

#[test]
fn a_refused_value_names_its_cause_and_changes_nothing() {
    let (sea, water) = (settings(c"sea", &[]), settings(c"water", &[]));
    let before = [listed(&sea), listed(&water)];
    unsafe {
        let set = |settings: &Handle<_>, key: &CStr, value| tw_set(settings.write(), key.as_ptr(), value);
        let out_of_range = |result, start| refused(result, TwResult::TwErrorOutOfRange, start);
        out_of_range(set(&sea, c"wind_speed", 51.0), "wind_speed is 51, but must be from 0 to 50");
        out_of_range(set(&sea, c"level", f64::NAN), "level is NaN");
        out_of_range(set(&sea, c"swells", 1e12), "swells is");
        let colour = [1.0, 1.0, -1.0];
        out_of_range(tw_set_numbers(water.write(), c"medium.absorption".as_ptr(), colour.as_ptr(), 3), "absorption");
        misused(set(&sea, c"wind", 1.0), "key: `wind` is not one of enabled, wind_speed, ");
        misused(set(&sea, c"seed", 1.5), "seed: it must be a whole number");
        misused(set(&sea, c"seed.x", 1.0), "seed: it has no part `x`");
        misused(set(&sea, c"swells.0.height", 1.0), "swells: it has 0 items");
        misused(set(&sea, c"resolution", 128.0), "resolution: it is a choice");
        misused(set(&water, c"medium", 1.0), "medium: it is a group");
        misused(set(&water, c"medium.absorption", 1.0), "absorption: it holds 3 numbers, not 1");
        misused(set(&water, c"screen_reflections", 2.0), "screen_reflections: it must be 0 or 1");
        misused(
            tw_set_choice(sea.write(), c"resolution".as_ptr(), c"64".as_ptr()),
            "resolution: `64` is not one of 128",
        );
        misused(tw_set(sea.write(), null(), 1.0), "key: it is null");
        misused(tw_set(None, c"seed".as_ptr(), 1.0), "settings: it is null");
        misused(tw_set_numbers(sea.write(), c"seed".as_ptr(), null(), 1), "values: it is null");
        misused(tw_settings_create(c"lava".as_ptr(), unused()), "kind: `lava` is not one of sea, ");
        misused(tw_settings_create(c"sea".as_ptr(), None), "the output: it is null");
        out_of_range(tw_settings_beaufort(13.0, unused()), "force is 13");

        let mut handle = MaybeUninit::new(std::ptr::dangling_mut());
        misused(
            tw_sea_create(water.read(), Some(&mut handle)),
            "settings: they are of the kind \"water\", not \"sea\"",
        );
        assert!(handle.assume_init().is_null());
    }
    assert_eq!(before, [listed(&sea), listed(&water)]);
}

#[test]
fn shader_data_has_the_bytes_that_rust_gives() {
    let metal = settings(c"metal", &[(c"roughness", 0.5)]);
    let expected = Metal { roughness: 0.5, ..Default::default() }.data().unwrap();
    unsafe {
        let (name, inputs) = (c"TwMetal".as_ptr(), init!(TwShaderInputs { settings: metal.read() }));
        let mut bytes = vec![0u8; got(|size| tw_shader_data(name, &inputs, null_mut(), size))];
        let mut fill =
            |room| tw_shader_data(name, &inputs, bytes.as_mut_ptr().cast(), Some(&mut MaybeUninit::new(room)));
        misused(fill(16), "data: it needs");
        ok(fill(size_of_val(&expected)));
        assert_eq!(bytes, bytemuck::bytes_of(&expected));
        misused(tw_shader_data(c"TwSea".as_ptr(), &inputs, null_mut(), unused()), "waves: it is null");
    }
}
