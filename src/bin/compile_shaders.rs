//! Compiles the GLSL under `shaders/` that has changed into `shaders/spv/`. Run by `scripts/shaders`.

use std::{error::Error, fs, path::Path, process::ExitCode};

use tidewater::shader_sources::{MANIFEST, compile, manifest_line, shader_names};

fn main() -> ExitCode {
    match compile_changed(Path::new("shaders")) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn compile_changed(root: &Path) -> Result<(), Box<dyn Error>> {
    let known = fs::read_to_string(root.join(MANIFEST))?;
    let mut manifest = String::new();
    for name in shader_names(root)? {
        let line = manifest_line(root, &name)?;
        let output = root.join("spv").join(format!("{name}.spv"));
        if !known.lines().any(|known| known == line) || !output.exists() {
            let spirv = compile(root, &name)?;
            fs::create_dir_all(output.with_file_name(""))?;
            fs::write(&output, bytemuck::cast_slice::<_, u8>(&spirv))?;
            println!("compiled {name}");
        }
        manifest += &(line + "\n");
    }
    Ok(fs::write(root.join(MANIFEST), manifest)?)
}
