//! The served book, built again whenever one of its files is saved.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use itertools::Itertools;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::watch;
use walkdir::WalkDir;

use super::{Server, trouble};
use crate::book::links::PICTURE_EXTENSIONS;
use crate::book::{Built, Error, Readers, at, render};
use crate::spec::{Options, Run};
use crate::words::printable;

/// An editor saves a file in several steps, which are over by then.
const SETTLING_TIME: Duration = Duration::from_millis(25);

type Files = HashMap<PathBuf, Vec<u8>>;

#[derive(Default)]
pub struct Site {
    /// It goes up when the files change, and after the first build in any case.
    pub version: u64,
    /// Of the latest build that worked.
    pub files: Files,
    /// Why the latest build did not.
    pub problem: Option<String>,
    pub is_running: bool,
}

pub struct Builder {
    server: Server,
    site: watch::Sender<Site>,
    watcher: RecommendedWatcher,
    /// Set by a save, which makes the run under way out of date.
    is_stale: Arc<AtomicBool>,
    latest_run: Option<Run>,
    rendering: Arc<Mutex<()>>,
}

impl Builder {
    /// Builds on a thread of its own, now and after each save.
    pub fn start(
        server: Server,
        rendering: Arc<Mutex<()>>,
    ) -> Result<watch::Receiver<Site>, Error> {
        let ((saved, saves), is_stale) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
        let (named, stale) = (server.paths.clone(), Arc::clone(&is_stale));
        let on_change = move |event: notify::Result<notify::Event>| {
            let matters = |event: notify::Event| {
                !matches!(event.kind, EventKind::Access(_))
                    && event.paths.iter().any(|path| may_be_in_a_book(path, &named))
            };
            if event.map_or(true, matters) {
                stale.store(true, Ordering::Relaxed);
                saved.send(()).ok();
            }
        };
        let watcher = notify::recommended_watcher(on_change).map_err(trouble)?;
        let (site, receiver) = watch::channel(Site::default());
        let mut builder = Self { server, site, watcher, is_stale, latest_run: None, rendering };
        for path in builder.server.paths.clone() {
            path.metadata().map_err(at(&path))?;
            builder.watch(&path).map_err(trouble)?;
        }
        std::thread::spawn(move || {
            builder.refresh();
            while builder.wait_for_a_change(&saves) {
                while saves.recv_timeout(SETTLING_TIME).is_ok() {}
                builder.refresh();
            }
        });
        Ok(receiver)
    }

    /// A folder that has been removed tells of nothing more, so it is looked for until it is back.
    fn wait_for_a_change(&mut self, saves: &mpsc::Receiver<()>) -> bool {
        let paths = self.server.paths.clone();
        let are_there = || paths.iter().all(|path| path.exists());
        let has_changed = !are_there() || saves.recv().is_ok();
        while self.site.borrow().problem.is_some() && !are_there() {
            std::thread::sleep(SETTLING_TIME);
        }
        paths.iter().for_each(|path| drop(self.watch(path)));
        has_changed
    }

    /// Editors replace a file when they save it, so it is its folder that is watched.
    fn watch(&mut self, path: &Path) -> notify::Result<()> {
        let real = path.canonicalize()?;
        match real.parent().filter(|_| !real.is_dir()) {
            Some(folder)
                if self
                    .server
                    .paths
                    .iter()
                    .flat_map(|root| root.canonicalize())
                    .any(|root| folder.starts_with(root)) =>
            {
                Ok(())
            }
            Some(folder) => self.watcher.watch(folder, RecursiveMode::NonRecursive),
            None => self.watcher.watch(&real, RecursiveMode::Recursive),
        }
    }

    fn refresh(&mut self) {
        self.is_stale.store(false, Ordering::Relaxed);
        self.site.send_modify(|site| site.is_running = true);
        let Some(built) = self.build().transpose() else { return };
        self.site.send_modify(|site| {
            site.is_running = false;
            site.problem = built.as_ref().err().map(|problem| printable(problem));
            let changed = built.ok().filter(|files| *files != site.files);
            site.version += u64::from(changed.is_some() || site.version == 0);
            changed.into_iter().for_each(|files| site.files = files);
        });
    }

    /// `None` if another save came first.
    fn build(&mut self) -> Result<Option<Files>, String> {
        let suite = (self.server.load)().map_err(|problems| problems.to_string())?;
        let budget = self.server.options.budget.clone().with_stop(Arc::clone(&self.is_stale));
        let options = Options { budget, ..self.server.options.clone() };
        let run = match &self.latest_run {
            Some(earlier) => suite.run_again(earlier, &options),
            None => suite.run(&options),
        };
        if self.is_stale.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let rendered = self.render(&run);
        let sources =
            run.features().iter().filter_map(|feature| feature.source.file.clone()).collect_vec();
        self.latest_run = Some(run);
        let (built, files) = rendered.map_err(|error| error.to_string())?;
        built
            .dead_links
            .iter()
            .for_each(|link| anstream::eprintln!("warning: {}", printable(&link.to_string())));
        // A link, or a picture beside a single file, may lead out of what is watched so far.
        sources.iter().chain(&built.pictures).for_each(|file| drop(self.watch(file)));
        Ok(Some(files))
    }

    fn render(&self, run: &Run) -> Result<(Built, Files), Error> {
        let _turn = self.rendering.lock().map_err(trouble)?;
        let scratch = tempfile::tempdir().map_err(at(std::env::temp_dir()))?;
        let site = scratch.path().join("site");
        let built = render(run, self.server.edition, Readers::OfTheServer, scratch.path(), &site)?;
        let read = |file: walkdir::DirEntry| {
            io::Result::Ok((
                file.path().strip_prefix(&site).unwrap_or(file.path()).into(),
                std::fs::read(file.path())?,
            ))
        };
        let files =
            WalkDir::new(&site).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        Ok((built, files.map(read).try_collect().map_err(at(&site))?))
    }
}

/// A feature, a page, a picture, a folder, or a file that was named. An editor's own files are not.
fn may_be_in_a_book(path: &Path, named: &[PathBuf]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let suits = |extension: &str| {
        ["feature", "md"].contains(&extension) || PICTURE_EXTENSIONS.contains(&extension)
    };
    named.iter().any(|own| own.file_name() == path.file_name())
        || !name.starts_with('.')
            && (name.split('.').skip(1).any(suits) || !path.is_file() && !name.contains('.'))
}
