//! Nothing is lost by writing.

use std::fs;

use super::{Folder, fail, succeed};

#[test]
fn an_unwritable_output_is_found_before_a_device_is_looked_for() {
    let folder = Folder::new();
    fs::create_dir(folder.path("folder.png")).unwrap();
    folder.write("locked.png", "old");
    let mut permissions = fs::metadata(folder.path("locked.png")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("locked.png"), permissions).unwrap();
    for command in ["render island --out", "bench island --json"] {
        for name in ["absent/a.png", "folder.png", "locked.png"] {
            fail(&mut folder.plain(&format!("{command} {name} --device abacus")), &format!("cannot write {name}"));
        }
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::new();
    fs::create_dir(folder.path("faces")).unwrap();
    folder.write("faces/px.png", "face");
    folder.write("sky.png", "sky");
    folder.write("faces/scene.toml", "sky.file = '../sky.png'");
    folder.write("a.gltf", r#"{"asset": {"version": "2.0"}, "images": [{"uri": "faces/p%78.png"}]}"#);
    folder.write("b.gltf", r#"{"asset": {"version": "2.0"}, "buffers": [{"uri": "sky.png", "byteLength": 3}]}"#);
    folder.write("c.obj", "mtllib faces/c.mtl");
    folder.write("faces/c.mtl", "newmtl unused\nmap_Ks -bm 2 px.png");
    for arguments in [
        "render island --mesh a.gltf --out faces/px.png",
        "render metal --mesh b.gltf --out sky.png",
        "bake-depth c.obj --out faces/px.png",
        "bench metal --mesh c.obj --json faces/c.mtl",
        "render island --env sky.png --out ./sky.png",
        "render island --env faces --out faces/px.png",
        "render faces/scene.toml --out sky.png",
        "bench faces/scene.toml --json faces/scene.toml",
    ] {
        fail(&mut folder.plain(arguments), "one of the inputs");
    }
}

#[test]
#[cfg(unix)]
fn outputs_have_ordinary_permissions_and_go_through_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    folder.write("private.png", "old");
    let picture = folder.render("open-sea --samples 1 --size 1x1", "new.png");
    assert_eq!(mode("new.png"), mode("private.png"));

    fs::set_permissions(folder.path("private.png"), fs::Permissions::from_mode(0o600)).unwrap();
    symlink("private.png", folder.path("link.png")).unwrap();
    folder.render("open-sea --samples 1 --size 1x1", "link.png");
    assert_eq!((folder.read("private.png"), mode("private.png")), (picture, 0o600));
    assert_eq!(folder.names(), ["link.png", "new.png", "private.png"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    for mut command in [
        folder.plain("scenes"),
        folder.plain("scenes island"),
        folder.plain("--help"),
        folder.cheap("bench open-sea --frames 1"),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(succeed(command.stdout(writer)).1, "");
    }
}
