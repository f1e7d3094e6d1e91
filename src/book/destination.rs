//! The folder that a book goes to. Nothing in it is removed unless a book put it there, unchanged.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Error, at};

/// Lists each file that was written, as its checksum and its path.
const MANIFEST: &str = ".gridproof-book";
const MANIFEST_HEADER: &str = "Files written by `gridproof book`, which it may replace:";

/// A folder that is safe to build in.
#[derive(Debug)]
pub struct Destination(PathBuf);

impl Destination {
    /// Accepts a folder that is new, is empty, or holds only an earlier book.
    pub fn claim(folder: &Path) -> Result<Self, Error> {
        let destination = Self(folder.into());
        destination.earlier_files().map(|_| destination)
    }

    pub(super) fn replace_with(&self, site: &Path) -> Result<PathBuf, Error> {
        // The folder is looked at again, since running the features took a while.
        for file in self.earlier_files()? {
            fs::remove_file(&file).map_err(at(&file))?;
        }
        let files: Vec<PathBuf> = walk(site).collect::<Result<_, _>>()?;
        let entries: Vec<String> =
            files.iter().map(|file| entry(site, file)).collect::<Result<_, _>>()?;
        // The manifest goes first, so that a build that is cut short can still be replaced.
        fs::create_dir_all(&self.0).map_err(at(&self.0))?;
        let manifest = format!("{MANIFEST_HEADER}\n{}\n", entries.join("\n"));
        fs::write(self.0.join(MANIFEST), manifest).map_err(at(&self.0))?;
        for file in &files {
            let copy = self.0.join(file.strip_prefix(site).unwrap_or(file));
            copy.parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::copy(file, &copy))
                .map_err(at(&copy))?;
        }
        Ok(self.0.join("index.html"))
    }

    fn earlier_files(&self) -> Result<Vec<PathBuf>, Error> {
        if !self.0.try_exists().map_err(at(&self.0))? {
            return Ok(Vec::new());
        }
        fs::read_dir(&self.0).map_err(at(&self.0))?;
        let manifest_path = self.0.join(MANIFEST);
        let manifest = fs::read_to_string(&manifest_path).unwrap_or_default();
        let listed: HashSet<&str> =
            manifest.strip_prefix(MANIFEST_HEADER).unwrap_or_default().lines().collect();
        let mut files = Vec::new();
        for file in walk(&self.0) {
            let file = file?;
            let is_plain = file.symlink_metadata().is_ok_and(|found| found.is_file());
            if !is_plain
                || listed.is_empty()
                || file != manifest_path && !listed.contains(entry(&self.0, &file)?.as_str())
            {
                return Err(Error::Foreign(file));
            }
            files.extend((file != manifest_path).then_some(file));
        }
        Ok(files)
    }
}

fn walk(folder: &Path) -> impl Iterator<Item = Result<PathBuf, Error>> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let files =
        entries.filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()));
    files.map(move |entry| {
        entry.map(walkdir::DirEntry::into_path).map_err(|error| at(folder)(error.into()))
    })
}

fn entry(folder: &Path, file: &Path) -> Result<String, Error> {
    let checksum = crc32fast::hash(&fs::read(file).map_err(at(file))?);
    Ok(format!("{checksum:08x} {}", file.strip_prefix(folder).unwrap_or(file).display()))
}
