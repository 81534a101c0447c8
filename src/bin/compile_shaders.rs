//! Compiles the GLSL under `shaders/` that has changed into `shaders/spv/`. Run by `scripts/shaders`.

use std::{error::Error, fs, path::Path, process::ExitCode};

use shaderc::{CompileOptions, Compiler, EnvVersion, ResolvedInclude, ShaderKind, TargetEnv};
use tidewater::shader_sources::{MANIFEST, manifest_line, resolve_include, shader_names};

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
    let compiler = Compiler::new()?;
    let options = options()?;
    let known = fs::read_to_string(root.join(MANIFEST))?;
    let mut manifest = String::new();
    for name in shader_names(root)? {
        let line = manifest_line(root, &name)?;
        let output = root.join("spv").join(format!("{name}.spv"));
        if !known.lines().any(|known| known == line) || !output.exists() {
            let path = root.join(&name);
            let kind = match name.rsplit('.').next() {
                Some("vert") => ShaderKind::Vertex,
                Some("frag") => ShaderKind::Fragment,
                _ => ShaderKind::Compute,
            };
            let source = fs::read_to_string(&path)?;
            let spirv = compiler.compile_into_spirv(&source, kind, &path.to_string_lossy(), "main", Some(&options))?;
            fs::create_dir_all(output.with_file_name(""))?;
            fs::write(&output, spirv.as_binary_u8())?;
            println!("compiled {name}");
        }
        manifest += &(line + "\n");
    }
    Ok(fs::write(root.join(MANIFEST), manifest)?)
}

/// No optimiser: drivers run their own, and shaderc's strips the names that the layout test reads.
fn options() -> Result<CompileOptions<'static>, shaderc::Error> {
    let mut options = CompileOptions::new()?;
    // Targeting 1.3 would emit LocalSizeId, and so oblige hosts to enable maintenance4.
    options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_2 as u32);
    options.set_warnings_as_errors();
    options.set_include_callback(|name, _, includer, _| {
        let path = resolve_include(Path::new(includer), name).map_err(|error| error.to_string())?;
        let content = fs::read_to_string(&path).map_err(|error| error.to_string())?;
        Ok(ResolvedInclude { resolved_name: path.to_string_lossy().into_owned(), content })
    });
    Ok(options)
}
