//! The folder that a book goes to. Nothing in it is replaced unless a book put it there, unchanged.
//!
//! A build may be cut short at any moment, and the next must work. So the new book is rendered
//! beside the old, the manifest then names the files of both, and each file moves in by a rename.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;
use walkdir::WalkDir;

use super::{Error, at};

/// Lists each file that was written, as its checksum and its path.
const MANIFEST: &str = ".gridproof-book";
const MANIFEST_HEADER: &str = "Files written by `gridproof book`, which it may replace:";
/// Builds take turns by locking this file. Removing it would let two hold different ones.
const LOCK: &str = ".gridproof-book.lock";
const SCRATCH: &str = ".gridproof-book.scratch";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    path: PathBuf,
    checksum: u32,
}

/// A folder that is safe to build in.
#[derive(Debug)]
pub struct Destination {
    folder: PathBuf,
    pub(super) site_url: String,
}

impl Destination {
    /// Accepts a folder that is new, is empty, or holds an earlier book.
    pub fn claim(folder: &Path) -> Result<Self, Error> {
        let destination = Self { folder: without_missing_detours(folder), site_url: "/".into() };
        destination.manifest().map(|_| destination)
    }

    /// Says where the folder will be published, such as `/my-project/`. Only the 404 page needs that.
    pub fn published_at(self, site_url: &str) -> Self {
        Self { site_url: format!("{}/", site_url.trim_end_matches('/')), ..self }
    }

    pub(super) fn index(&self) -> PathBuf {
        self.folder.join("index.html")
    }

    /// Has `render` write a site, given a scratch folder and the site's place within it.
    pub(super) fn build<T>(
        &self,
        render: impl FnOnce(&Path, &Path) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (lock, scratch) = (self.folder.join(LOCK), self.folder.join(SCRATCH));
        self.manifest()?;
        fs::create_dir_all(&self.folder).map_err(at(&self.folder))?;
        self.admit_folders(Path::new(LOCK))?;
        let turn = File::options().create(true).append(true).open(&lock).map_err(at(&lock))?;
        turn.lock().map_err(at(&lock))?;
        fs::remove_dir_all(&scratch).ok();
        fs::create_dir(&scratch).map_err(at(&scratch))?;
        let site = scratch.join("site");
        let built = render(&scratch, &site).and_then(|built| self.move_in(&site).map(|()| built));
        fs::remove_dir_all(&scratch).ok();
        built
    }

    fn move_in(&self, site: &Path) -> Result<(), Error> {
        let (old, mut new) = (self.manifest()?, BTreeSet::new());
        for file in WalkDir::new(site) {
            let file = file.map_err(|error| at(site)(error.into()))?;
            new.extend(entry(site, file.path().strip_prefix(site).unwrap_or(file.path())));
        }
        let is_ours =
            |path: &Path| entry(&self.folder, path).is_some_and(|found| old.contains(&found));
        for Entry { path, .. } in &new {
            self.admit_folders(path)?;
            if self.folder.join(path).symlink_metadata().is_ok() && !is_ours(path) {
                return Err(Error::Foreign(self.folder.join(path)));
            }
        }
        self.write_manifest(old.union(&new))?;
        for Entry { path, .. } in &new {
            let target = self.folder.join(path);
            let folder = target.parent().map_or(Ok(()), fs::create_dir_all);
            folder.and_then(|()| fs::rename(site.join(path), &target)).map_err(at(&target))?;
        }
        for Entry { path, .. } in &old {
            if !new.iter().any(|entry| entry.path == *path)
                && self.admit_folders(path).is_ok()
                && is_ours(path)
            {
                fs::remove_file(self.folder.join(path)).map_err(at(self.folder.join(path)))?;
            }
        }
        self.write_manifest(new.iter())
    }

    /// The way to a file must lead through real folders, and not through a link or out of this one.
    fn admit_folders(&self, path: &Path) -> Result<(), Error> {
        let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
        for (depth, part) in
            path.ancestors().filter(|part| !part.as_os_str().is_empty()).enumerate()
        {
            let found = self.folder.join(part).symlink_metadata();
            if !is_inside
                || found.is_ok_and(|found| found.is_symlink() || depth > 0 && !found.is_dir())
            {
                return Err(Error::Foreign(self.folder.join(part)));
            }
        }
        Ok(())
    }

    /// What earlier books wrote. A folder with no book in it must hold nothing at all.
    fn manifest(&self) -> Result<BTreeSet<Entry>, Error> {
        if !self.folder.try_exists().map_err(at(&self.folder))? {
            return Ok(BTreeSet::new());
        }
        // Listed first: another build writes the manifest before any file that it names.
        let names = fs::read_dir(&self.folder)
            .map_err(at(&self.folder))?
            .flatten()
            .map(|file| file.file_name());
        let stranger = names.filter(|name| name != LOCK && name != SCRATCH).min();
        let text = fs::read_to_string(self.folder.join(MANIFEST)).unwrap_or_default();
        let parse = |line: &str| {
            let (checksum, path) = line.split_once(' ')?;
            Some(Entry { path: path.into(), checksum: u32::from_str_radix(checksum, 16).ok()? })
        };
        match (text.strip_prefix(MANIFEST_HEADER), stranger) {
            (None, Some(name)) => Err(Error::Foreign(self.folder.join(name))),
            (lines, _) => Ok(lines.unwrap_or_default().lines().filter_map(parse).collect()),
        }
    }

    fn write_manifest<'a>(&self, entries: impl Iterator<Item = &'a Entry>) -> Result<(), Error> {
        let lines = entries
            .map(|entry| format!("{:08x} {}\n", entry.checksum, entry.path.display()))
            .join("");
        let draft = self.folder.join(SCRATCH).join(MANIFEST);
        fs::write(&draft, format!("{MANIFEST_HEADER}\n{lines}"))
            .and_then(|()| fs::rename(&draft, self.folder.join(MANIFEST)))
            .map_err(at(&self.folder))
    }
}

/// `None` unless it is a plain file that can be read.
fn entry(folder: &Path, path: &Path) -> Option<Entry> {
    let file = Some(folder.join(path))
        .filter(|file| file.symlink_metadata().is_ok_and(|found| found.is_file()))?;
    Some(Entry { path: path.into(), checksum: crc32fast::hash(&fs::read(file).ok()?) })
}

/// `missing/../site` does not exist until `missing` is made, and is then `site`. So it is that now.
fn without_missing_detours(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir
            && direct.file_name().is_some()
            && direct.symlink_metadata().is_err()
        {
            direct.pop();
        } else {
            direct.push(part);
        }
    }
    if direct.as_os_str().is_empty() { ".".into() } else { direct }
}
