//! Notices when files are saved.

use std::{
    collections::BTreeSet,
    fs,
    path::{self, Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use winit::event_loop::EventLoopProxy;

/// An editor may empty a file before it fills it, so a change counts once it has been this long still.
const QUIET: Duration = Duration::from_millis(150);

pub struct Watch {
    names: Vec<PathBuf>,
    /// How deep a folder is watched.
    depth: RecursiveMode,
    watcher: Option<RecommendedWatcher>,
    changes: Arc<Mutex<Changes>>,
    waker: EventLoopProxy<()>,
}

#[derive(Default)]
struct Changes {
    names: BTreeSet<PathBuf>,
    latest: Option<Instant>,
}

impl Watch {
    pub fn new(depth: RecursiveMode, waker: EventLoopProxy<()>) -> Self {
        Self { names: Vec::new(), depth, watcher: None, changes: Arc::default(), waker }
    }

    /// Watches these files and folders, and no others.
    pub fn follow(&mut self, names: Vec<PathBuf>) {
        if names != self.names {
            self.names = names;
            let failed =
                |error: &_| log::warn!(target: "tidewater", "files will not reload as they are saved: {error}");
            self.watcher = self.start().inspect_err(failed).ok();
        }
    }

    fn start(&self) -> notify::Result<RecommendedWatcher> {
        let places: Vec<_> =
            self.names.iter().flat_map(|name| places(name).map(|place| (place, name.clone()))).collect();
        let (wanted, changes, waker) = (places.clone(), self.changes.clone(), self.waker.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let paths = event.ok().filter(|event| !event.kind.is_access()).map_or_else(Vec::new, |event| event.paths);
            for (_, name) in wanted.iter().filter(|(place, _)| paths.iter().any(|path| path.starts_with(place))) {
                let mut changes = lock(&changes);
                changes.names.insert(name.clone());
                changes.latest = Some(Instant::now());
                // The window may have closed.
                let _ = waker.send_event(());
            }
        })?;
        for (place, _) in &places {
            // Many editors save by renaming a new file over the old, which only its folder sees.
            match place.parent() {
                Some(folder) if !place.is_dir() => watcher.watch(folder, RecursiveMode::NonRecursive)?,
                _ => watcher.watch(place, self.depth)?,
            }
        }
        Ok(watcher)
    }

    /// Whether a change has been seen, and not yet taken.
    pub fn is_busy(&self) -> bool {
        lock(&self.changes).latest.is_some()
    }

    /// The names that have changed since the last call.
    pub fn changes(&self) -> BTreeSet<PathBuf> {
        let mut changes = lock(&self.changes);
        let is_quiet = changes.latest.is_some_and(|latest| latest.elapsed() >= QUIET);
        let mut names = if is_quiet { std::mem::take(&mut *changes).names } else { BTreeSet::new() };
        names.retain(|name| self.names.contains(name));
        names
    }
}

/// Where a name is, and where it leads if it is a link. It need not exist yet, but its folder must.
fn places(name: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let in_folder = || Some(fs::canonicalize(path::absolute(name).ok()?.parent()?).ok()?.join(name.file_name()?));
    in_folder().into_iter().chain(fs::canonicalize(name))
}

fn lock(changes: &Mutex<Changes>) -> MutexGuard<'_, Changes> {
    changes.lock().unwrap_or_else(PoisonError::into_inner)
}
