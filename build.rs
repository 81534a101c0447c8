//! Gives the program the checksum that the name of a benchmark's set ends in.

#[cfg(feature = "command")]
#[path = "src/bin/tidewater/bench/work.rs"]
mod work;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "command")]
    {
        work::FOLDERS.iter().for_each(|folder| println!("cargo::rerun-if-changed={folder}"));
        let checksum = work::checksum(".".as_ref()).expect("the crate's own files can be read");
        println!("cargo::rustc-env=TIDEWATER_WORK={checksum:08x}");
    }
}
