//! The options that the subcommands share.

use std::{
    collections::HashSet,
    ffi::CStr,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use anyhow::{Result, anyhow, bail, ensure};
use clap::{
    Args, ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};
use glam::{UVec2, Vec2};
use tidewater::{
    gpu::Barriers,
    parameters::Choice,
    sample::device::{Host, HostOptions},
    scene::{self, Frame, Scene, Show, Unused, file},
};

/// The size of a picture or window when `--size` is not given.
pub const PICTURE_SIZE: UVec2 = UVec2::new(1280, 720);

#[derive(Args)]
#[command(next_help_heading = "Shared options")]
pub struct Options {
    /// Pixels across and down [default: 1280x720, or 1920x1080 for bench; bake-depth fits the ground]
    #[arg(long, global = true, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<UVec2>,
    /// Seconds on the scene's clock, at the first frame
    #[arg(long, global = true, value_name = "S", default_value_t = 0.0, value_parser = parse_time, allow_negative_numbers = true)]
    pub time: f64,
    /// The finished picture or a debug view
    #[arg(long, global = true, value_name = "VIEW", default_value = "final", value_parser = choice::<Show>())]
    show: Show,
    /// An environment picture for the sky (sky.file)
    #[arg(long, global = true, value_name = "FILE")]
    env: Option<String>,
    /// A glTF, GLB or OBJ model (model.mesh or exhibit.mesh)
    #[arg(long, global = true, value_name = "FILE")]
    mesh: Option<String>,
    /// A picture of the ground's heights (terrain.heightmap)
    #[arg(long, global = true, value_name = "FILE")]
    heightmap: Option<String>,
    /// A picture for a 2D scene (sprite.file)
    #[arg(long, global = true, value_name = "FILE")]
    sprite: Option<String>,
    /// Change any value of the scene, such as sea.wind_speed=10; may be repeated
    #[arg(long, global = true, value_name = "TABLE.KEY=VALUE")]
    pub set: Vec<String>,
    /// A device's index or part of its name [default: the fastest kind]
    #[arg(long, global = true)]
    device: Option<String>,
    /// Run under Vulkan's validation layers; any message fails the run
    #[arg(long, global = true)]
    pub validate: bool,
    /// How commands are synchronized
    #[arg(long, global = true, default_value = "tuned")]
    pub barriers: BarrierChoice,
    /// The first scene to be opened by itself.
    #[arg(skip)]
    opened: OnceLock<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum BarrierChoice {
    /// The narrow barriers that each effect needs
    Tuned,
    /// Also a full barrier after every command
    Full,
}

impl Options {
    /// The named scene, as the options change it.
    pub fn scene(&self, name: &Path) -> Result<Scene> {
        Ok(self.scenes(&[name.to_owned()])?.remove(0))
    }

    /// Several scenes. An option that none of them has a use for is refused.
    pub fn scenes(&self, names: &[PathBuf]) -> Result<Vec<Scene>> {
        let mut scenes = names.iter().map(|name| open(name)).collect::<Result<Vec<_>, _>>()?;
        for scene in &mut scenes {
            self.set.iter().try_for_each(|assignment| file::set(scene, assignment))?;
        }
        let place = names.iter().map(|name| name.display().to_string()).collect::<Vec<_>>().join(" or ");
        for (option, keys, path) in self.shorthands() {
            let Some(path) = path else { continue };
            ensure!(!path.is_empty(), "{option} needs a file's name");
            let mut used = false;
            for scene in &mut scenes {
                let Some(key) = keys.iter().find(|key| scene.kind.uses(key)) else { continue };
                file::set_path(scene, key, path).map_err(|problem| anyhow!("{option}: {problem}"))?;
                used = true;
            }
            ensure!(used, "{option} has no use in {place}");
        }
        for assignment in &self.set {
            let key = assignment.split('=').next().unwrap_or_default().trim();
            if scenes.iter().any(|scene| scene.keyframes.iter().any(|keyframe| keyframe.values.contains_key(key))) {
                log::warn!("--set {assignment} is overruled by keyframes; --set 'keyframes=[]' drops them");
            }
            let reasons = scenes.iter().map(|scene| scene.ignores(assignment)).collect::<Option<Vec<_>>>();
            let Some(reasons) = reasons else { continue };
            // A sweep or the viewer's panel may yet switch it on.
            match reasons.iter().find(|reason| matches!(reason, Unused::Without(_))) {
                Some(reason) => log::warn!("--set {assignment} has no effect in {place}: {reason}"),
                None => bail!("--set {assignment} has no use in {place}: {}", reasons[0]),
            }
        }
        for (name, scene) in names.iter().zip(&scenes) {
            scene.check().map_err(|error| file::locate(error, name, &self.set))?;
        }
        if let [name] = names {
            self.opened.get_or_init(|| name.clone());
        }
        Ok(scenes)
    }

    /// Adds the file and line to an error about the scene, if there was just one.
    pub fn locate(&self, error: anyhow::Error) -> anyhow::Error {
        match self.opened.get() {
            Some(name) if error.chain().next().is_some_and(|outermost| outermost.is::<scene::Error>()) => {
                error.downcast().map_or_else(|error| error, |error| file::locate(error, name, &self.set).into())
            }
            _ => error,
        }
    }

    /// Refuses the options that describe a scene, for a command that has none.
    pub fn refuse_scene_options(&self, command: &str) -> Result<()> {
        let files = self.shorthands().map(|(option, _, path)| (option, path.is_some()));
        let others =
            [("--set", !self.set.is_empty()), ("--time", self.time != 0.0), ("--show", self.show != Show::Final)];
        for (option, given) in files.into_iter().chain(others) {
            ensure!(!given, "{option} has no use in {command}");
        }
        Ok(())
    }

    /// Those that were given, in one spelling, but for the size.
    pub fn that_change_the_picture(&self) -> Vec<String> {
        let mut given: Vec<_> = self.set.iter().map(|assignment| format!("--set {assignment}")).collect();
        given.extend(
            self.shorthands().iter().filter_map(|(option, _, path)| Some(format!("{option} {}", path.as_ref()?))),
        );
        given.extend((self.time != 0.0).then(|| format!("--time {}", self.time)));
        given.extend((self.show != Show::Final).then(|| format!("--show {:?}", self.show).to_lowercase()));
        given
    }

    /// Each sets whichever of its keys a scene uses.
    fn shorthands(&self) -> [(&'static str, &'static [&'static str], &Option<String>); 4] {
        [
            ("--env", &["sky.file"], &self.env),
            ("--mesh", &["model.mesh", "exhibit.mesh"], &self.mesh),
            ("--heightmap", &["terrain.heightmap"], &self.heightmap),
            ("--sprite", &["sprite.file"], &self.sprite),
        ]
    }

    /// The first frame.
    pub fn frame(&self, default_size: UVec2) -> Frame {
        Frame { size: self.size.unwrap_or(default_size), time: self.time, jitter: Vec2::ZERO, show: self.show }
    }

    /// A device that can draw pictures of `size`.
    pub fn host(&self, size: UVec2, window_extensions: Vec<&'static CStr>) -> Result<Host> {
        let has_window = !window_extensions.is_empty();
        let host = self.host_with(size, HostOptions { window_extensions, ..Default::default() })?;
        // No one sees a stall in a file.
        if !has_window {
            host.gpu().compile_on_demand();
        }
        Ok(host)
    }

    /// The same, with the queues and frames in flight of `wanted`.
    pub fn host_with(&self, size: UVec2, wanted: HostOptions) -> Result<Host> {
        let (device, validate) = (self.device.clone(), self.validate);
        let host = Host::new(&HostOptions { device, validate, cache_folder: cache_folder(), ..wanted })?;
        let limits = host.gpu().limits();
        let most = limits.max_image_dimension2_d.min(limits.max_framebuffer_width).min(limits.max_framebuffer_height);
        let name = &host.device().name;
        ensure!(size.max_element() <= most, "size {}x{}: {name} draws at most {most} pixels a side", size.x, size.y);
        // A software device makes a kernel's code at its first use, so compiling ahead would prevent no stall.
        if host.device().is_software {
            host.gpu().compile_on_demand();
        }
        host.gpu().set_barriers(match self.barriers {
            BarrierChoice::Tuned => Barriers::Tuned,
            BarrierChoice::Full => Barriers::Full,
        });
        Ok(host)
    }
}

/// A file may hold keys that its scene cannot use, as one that the viewer saved after a change of kind does.
fn open(name: &Path) -> Result<Scene> {
    let scene = file::open(name)?;
    let mut tables = HashSet::new();
    let own = Scene::default().differences(&scene).into_iter().map(|key| (String::new(), key));
    let keyed = scene.keyframes.iter().enumerate().flat_map(|(index, keyframe)| {
        keyframe.values.keys().map(move |key| (format!("keyframes.{index}."), key.clone()))
    });
    for (prefix, key) in own.chain(keyed) {
        let reason = scene.ignores(&key).filter(|reason| !matches!(reason, Unused::Without(_)));
        if let Some(reason) = reason.filter(|_| tables.insert(key.split('.').next().map(str::to_owned))) {
            let key = prefix + &key;
            log::warn!("{}: {key} has no effect: {reason}", file::place_of(name, &key).unwrap_or_default());
        }
    }
    Ok(scene)
}

/// `TIDEWATER_CACHE`, or a folder in the user's cache. Setting the variable to nothing turns the cache off.
fn cache_folder() -> Option<PathBuf> {
    let Some(folder) = std::env::var_os("TIDEWATER_CACHE") else { return Some(dirs::cache_dir()?.join("tidewater")) };
    (!folder.is_empty()).then(|| folder.into())
}

/// The files that a scene is read from.
pub fn inputs(name: &Path, scene: &mut Scene) -> Vec<PathBuf> {
    let mut inputs = file::paths(scene);
    inputs.extend(name.to_str().and_then(file::BuiltIn::find).is_none().then(|| name.to_owned()));
    inputs
}

pub fn parse_size(text: &str) -> Result<UVec2, &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(width, height)| Some(UVec2::new(width.parse().ok()?, height.parse().ok()?)));
    size.filter(|size| size.min_element() > 0).ok_or("write two whole numbers above zero, as in 1920x1080")
}

fn parse_time(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|time: &f64| time.abs() <= 1e10).ok_or("write seconds, from -1e10 to 1e10")
}

pub fn choice<T: Choice + Default + Clone + Send + Sync + 'static>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::default().names()).map(|name| {
        let mut choice = T::default();
        choice.choose(&name);
        choice
    })
}
