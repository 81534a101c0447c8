//! What a file that is dropped on the window is for.

use std::path::Path;

use anyhow::{Result, bail};
use tidewater::scene::{Kind, Scene, StaticMesh};

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|its| extensions.iter().any(|known| its.eq_ignore_ascii_case(known)))
}

pub fn is_scene(file: &Path) -> bool {
    has_extension(file, &["toml"])
}

/// What a mesh is to a sea.
#[derive(Clone, Copy)]
pub enum Role {
    Level,
    Vessel,
}

fn is_mesh(file: &Path) -> bool {
    has_extension(file, &["gltf", "glb", "obj"])
}

/// Whether it could be either, so that someone has to say.
pub fn needs_a_role(scene: &Scene, file: &Path) -> bool {
    is_mesh(file) && scene.kind.uses("meshes")
}

/// A level stands beside any others, and a vessel takes the place of the first.
pub fn place(scene: &mut Scene, file: &Path, role: Role) -> Result<()> {
    match role {
        Role::Level => scene.meshes.push(StaticMesh { file: Some(file.to_owned()), ..Default::default() }),
        Role::Vessel => put_into(scene, file)?,
    }
    Ok(())
}

/// Makes a mesh the vessel or the exhibit, and a picture the sprite, the heightmap or the sky.
pub fn put_into(scene: &mut Scene, file: &Path) -> Result<()> {
    let is_mesh = is_mesh(file);
    let is_heights = has_extension(file, &["tif", "tiff", "raw", "r16", "r32"]);
    let is_picture = file.is_dir() || has_extension(file, &["hdr", "exr", "ktx2", "png", "jpg", "jpeg"]);
    if !is_mesh && !is_heights && !is_picture {
        bail!(
            "{}: drop a scene (TOML), a mesh (glTF, GLB, OBJ), a picture (HDR, EXR, KTX2, PNG, JPEG) \
             or heights (TIFF, RAW, R16, R32)",
            file.display()
        );
    }
    // No environment is square.
    let is_square = || image::image_dimensions(file).is_ok_and(|(width, height)| width == height);
    let place = match scene.kind {
        kind if kind.is_flat() && is_mesh => bail!("{}: a 2D scene has no use for a mesh", file.display()),
        kind if is_heights && !kind.uses("terrain") => bail!("{}: this scene has no use for heights", file.display()),
        kind if kind.is_flat() => &mut scene.sprite.file,
        Kind::Metal if is_mesh => &mut scene.exhibit.mesh,
        _ if is_mesh => &mut scene.model.mesh,
        kind if kind.uses("terrain") && (is_heights || is_square()) => {
            scene.terrain.valley = false;
            &mut scene.terrain.heightmap
        }
        _ => &mut scene.sky.file,
    };
    *place = Some(file.to_owned());
    Ok(())
}

#[test]
fn a_file_goes_where_the_scene_has_a_use_for_it() {
    use tidewater::scene::file::set_path;
    let folder = tempfile::tempdir().unwrap();
    image::GrayImage::new(4, 4).save(folder.path().join("square.png")).unwrap();
    image::GrayImage::new(8, 4).save(folder.path().join("wide.png")).unwrap();
    for (kind, name, key) in [
        (Kind::Seascape, "ship.GLB", Some("model.mesh")),
        (Kind::Metal, "teapot.obj", Some("exhibit.mesh")),
        (Kind::Seascape, "wide.png", Some("sky.file")),
        (Kind::Seascape, "", Some("sky.file")),
        (Kind::ClassicSea, "square.png", Some("terrain.heightmap")),
        (Kind::Seascape, "survey.TIF", Some("terrain.heightmap")),
        (Kind::Seascape, "hills.r16", Some("terrain.heightmap")),
        (Kind::Metal, "hills.r16", None),
        (Kind::Reef, "square.png", Some("sprite.file")),
        (Kind::Reef, "ship.glb", None),
        (Kind::Seascape, "notes.txt", None),
    ] {
        let (file, mut scene) = (folder.path().join(name), Scene { kind, ..Scene::default() });
        let mut expected = scene.clone();
        key.inspect(|key| set_path(&mut expected, key, file.to_str().unwrap()).unwrap());
        assert_eq!((put_into(&mut scene, &file).is_ok(), scene), (key.is_some(), expected), "{name}");
    }
}
