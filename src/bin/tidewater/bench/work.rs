//! A checksum of all that decides what a frame does, which build.rs takes. Generated scenery is known by its source,
//! since its numbers differ in their last bits between systems.

use std::{ffi::OsStr, fs, io, path::Path};

pub const FOLDERS: [&str; 6] = ["shaders/spv", "src/effects", "src/gpu", "src/sample", "src/scene", "src/sea"];
const UNUSED: [&str; 2] = ["examples", "tests"];

pub fn checksum(root: &Path) -> io::Result<u32> {
    let mut hasher = crc32fast::Hasher::new();
    FOLDERS.iter().try_for_each(|folder| add(&mut hasher, &root.join(folder)))?;
    Ok(hasher.finalize())
}

fn add(hasher: &mut crc32fast::Hasher, path: &Path) -> io::Result<()> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    match path.extension().and_then(OsStr::to_str) {
        _ if stem.starts_with('.') || UNUSED.contains(&&*stem) => {}
        Some("spv") => hasher.update(&fs::read(path)?),
        // A checkout on Windows may have other line ends.
        Some("rs") => hasher.update(fs::read_to_string(path)?.replace('\r', "").as_bytes()),
        _ if path.is_dir() => {
            let mut entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
            entries.sort();
            entries.iter().try_for_each(|entry| add(hasher, entry))?;
        }
        _ => {}
    }
    Ok(())
}

#[test]
fn the_checksum_follows_shaders_and_scenery_but_not_tests_or_line_ends() {
    let root = tempfile::tempdir().unwrap();
    let after = |file: &str, text: &str| {
        let file = root.path().join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
        checksum(root.path()).unwrap()
    };
    let palms = "src/sample/content/palms.rs";
    let first = after(palms, "fronds = 9\n");
    assert_eq!([after(palms, "fronds = 9\r\n"), after("src/sea/tests.rs", "a test")], [first; 2]);
    let second = after(palms, "fronds = 12\n");
    assert!(second != first && after("shaders/spv/water/shade.comp.spv", "code") != second);
    assert_eq!(format!("{:08x}", checksum(env!("CARGO_MANIFEST_DIR").as_ref()).unwrap()), env!("TIDEWATER_WORK"));
}
