//! The GLSL tree, and the content hashes that tie each committed SPIR-V file to its sources.
//!
//! An `#include "name"` is a path relative to the including file, as glslc and glslang read it.

#[cfg(feature = "shaderc")]
mod uniform_loads;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// Lists `hash name` for every compiled shader, relative to the shader folder.
pub const MANIFEST: &str = "spv/sources.txt";

/// A shader that holds this line is compiled twice. The second is named like `water/shade.multisampled.comp`.
const MULTISAMPLED_TOO: &str = "// Also compiled with TW_MULTISAMPLED.";
const MULTISAMPLED: &str = ".multisampled.";

/// Every shader with an entry point under `root`, as sorted names such as `waves/rows.comp`.
pub fn shader_names(root: &Path) -> io::Result<Vec<String>> {
    let mut names = files_ending_in(root, &[".comp", ".vert", ".frag"])?;
    for name in names.clone() {
        if fs::read_to_string(root.join(&name))?.lines().any(|line| line == MULTISAMPLED_TOO) {
            names.push(name.replacen('.', MULTISAMPLED, 1));
        }
    }
    names.sort();
    Ok(names)
}

/// The name of every shader that has SPIR-V under `root`, sorted.
pub fn compiled_names(root: &Path) -> io::Result<Vec<String>> {
    let files = files_ending_in(&root.join("spv"), &[".spv"])?;
    let mut names: Vec<_> = files.iter().map(|file| file.trim_end_matches(".spv").to_owned()).collect();
    names.sort();
    Ok(names)
}

fn source_of(root: &Path, name: &str) -> PathBuf {
    root.join(name.replace(MULTISAMPLED, "."))
}

fn files_ending_in(root: &Path, endings: &[&str]) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    let mut folders = vec![String::new()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder))? {
            let entry = entry?;
            let name = format!("{folder}{}", entry.file_name().to_string_lossy());
            if entry.file_type()?.is_dir() {
                folders.push(name + "/");
            } else if endings.iter().any(|ending| name.ends_with(ending)) {
                names.push(name);
            }
        }
    }
    Ok(names)
}

/// The file that `#include "name"` means inside `includer`.
pub fn resolve_include(includer: &Path, name: &str) -> io::Result<PathBuf> {
    let path = includer.with_file_name(name);
    path.canonicalize().map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
}

/// The manifest line of a shader: a hash of its text and of all that it includes, then its name.
pub fn manifest_line(root: &Path, name: &str) -> io::Result<String> {
    // FNV-1a, because the standard hasher may change between Rust releases.
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    let mut files = vec![source_of(root, name)];
    let mut next = 0;
    while let Some(file) = files.get(next).cloned() {
        for line in fs::read_to_string(&file)?.lines() {
            for byte in line.bytes().chain([b'\n']) {
                hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
            }
            if let Some(included) = line.strip_prefix("#include ") {
                let included = resolve_include(&file, included.trim().trim_matches('"'))?;
                if !files.contains(&included) {
                    files.push(included);
                }
            }
        }
        next += 1;
    }
    Ok(format!("{hash:016x} {name}"))
}

/// Compiles and optimises a shader under `root`. The error is the compiler's own message, with its files and lines.
#[cfg(feature = "shaderc")]
pub fn compile(root: &Path, name: &str) -> io::Result<Vec<u32>> {
    use shaderc::{CompileOptions, Compiler, EnvVersion, OptimizationLevel, ResolvedInclude, ShaderKind, TargetEnv};
    let mut options = CompileOptions::new().map_err(io::Error::other)?;
    // Targeting 1.3 would emit LocalSizeId, and so oblige hosts to enable maintenance4.
    options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_2 as u32);
    options.set_warnings_as_errors();
    options.set_optimization_level(OptimizationLevel::Performance);
    // Without it, the optimiser drops the names that the layout test reads.
    options.set_generate_debug_info();
    if name.contains(MULTISAMPLED) {
        options.add_macro_definition("TW_MULTISAMPLED", None);
    }
    options.set_include_callback(|name, _, includer, _| {
        let path = resolve_include(Path::new(includer), name).map_err(|error| error.to_string())?;
        let content = fs::read_to_string(&path).map_err(|error| error.to_string())?;
        Ok(ResolvedInclude { resolved_name: path.to_string_lossy().into_owned(), content })
    });
    let kind = match name.rsplit('.').next() {
        Some("vert") => ShaderKind::Vertex,
        Some("frag") => ShaderKind::Fragment,
        _ => ShaderKind::Compute,
    };
    let (path, compiler) = (source_of(root, name), Compiler::new().map_err(io::Error::other)?);
    let source = fs::read_to_string(&path)?;
    let compiled = compiler.compile_into_spirv(&source, kind, &path.to_string_lossy(), "main", Some(&options));
    let words = without_source_text(compiled.map_err(io::Error::other)?.as_binary());
    uniform_loads::move_to_their_uses(&words).map_err(|error| io::Error::other(error.to_string()))
}

/// Of the debugging information, keeps only the names.
#[cfg(feature = "shaderc")]
fn without_source_text(words: &[u32]) -> Vec<u32> {
    use crate::gpu::spirv::{HEADER_WORDS, instructions};
    // OpSourceContinued, OpSource, OpSourceExtension, OpString, OpLine, OpNoLine and OpModuleProcessed.
    const DROPPED: [u32; 7] = [2, 3, 4, 7, 8, 317, 330];
    let kept = instructions(words).filter(|instruction| !DROPPED.contains(&(instruction[0] & 0xffff)));
    words[..HEADER_WORDS].iter().chain(kept.flatten()).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_committed_spirv_is_that_of_the_sources_and_no_more() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders");
        let manifest = fs::read_to_string(root.join(MANIFEST)).unwrap();
        let names = shader_names(&root).unwrap();
        for name in &names {
            let line = manifest_line(&root, name).unwrap();
            assert!(manifest.lines().any(|known| known == line), "{name} has changed: run scripts/shaders");
        }
        assert_eq!(manifest.lines().count(), names.len(), "a source has gone: run scripts/shaders");
        assert_eq!(compiled_names(&root).unwrap(), names, "run scripts/shaders");
    }

    #[test]
    fn an_edit_two_includes_deep_changes_the_hash() {
        let root = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| fs::write(root.path().join(name), text).unwrap();
        write("a.comp", "#include \"b.glsl\"\n");
        write("b.glsl", "#include \"c.glsl\"\n");
        write("c.glsl", "const float X = 1.0;\n");
        let before = manifest_line(root.path(), "a.comp").unwrap();
        write("c.glsl", "const float X = 1.0;\r\n");
        assert_eq!(before, manifest_line(root.path(), "a.comp").unwrap(), "a Windows checkout is not an edit");
        write("c.glsl", "const float X = 2.0;\n");
        assert_ne!(before, manifest_line(root.path(), "a.comp").unwrap());
    }
}
