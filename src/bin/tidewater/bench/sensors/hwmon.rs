//! Linux's hardware monitors, which the open drivers have.

use std::{fs, path::Path};

use super::readings::{Readings, Source};

/// For a device's folder in sysfs. The files hold hertz, millidegrees and microwatts.
pub fn source(device: &Path) -> Option<Source> {
    let monitor = fs::read_dir(device.join("hwmon")).ok()?.next()?.ok()?.path();
    let read = move |name: &str, in_a_unit: f64| {
        Some(fs::read_to_string(monitor.join(name)).ok()?.trim().parse::<i64>().ok()? as f64 / in_a_unit)
    };
    Some(Box::new(move || Readings {
        megahertz: read("freq1_input", 1e6),
        celsius: read("temp1_input", 1e3),
        watts: read("power1_average", 1e6).or_else(|| read("power1_input", 1e6)),
    }))
}

#[test]
fn a_monitor_is_read_in_its_own_units_and_may_lack_a_sensor() {
    let device = tempfile::tempdir().unwrap();
    assert!(source(device.path()).is_none());
    let monitor = device.path().join("hwmon/hwmon3");
    fs::create_dir_all(&monitor).unwrap();
    fs::write(monitor.join("freq1_input"), "1600000000\n").unwrap();
    fs::write(monitor.join("power1_input"), "15250000\n").unwrap();
    let read = source(device.path()).unwrap();
    assert_eq!(read(), Readings { megahertz: Some(1600.0), celsius: None, watts: Some(15.25) });
    fs::write(monitor.join("temp1_input"), "61500\n").unwrap();
    assert_eq!(read().celsius, Some(61.5));
}
