//! Files that a command writes. An earlier file is replaced whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Failure;

/// A place that is safe to write to.
pub(super) struct OutputFile {
    given: PathBuf,
    /// Where any links lead.
    real: PathBuf,
}

impl OutputFile {
    /// Catches, before the work, a folder that is not there and a file that would be lost. Only a
    /// file with one of these extensions is replaced; `""` stands for none.
    pub fn admit(path: &Path, extensions: &[&str]) -> Result<Self, Failure> {
        let real = path.canonicalize().unwrap_or_else(|_| path.into());
        let extension = real.extension().unwrap_or_default();
        if has_contents(&real) && !extensions.iter().any(|own| extension.eq_ignore_ascii_case(own))
        {
            let what = if path.is_symlink() { "links to a file that" } else { "exists and" };
            return Err(Failure::at(
                path,
                format!("this file {what} is not named .{}, so it is left alone", extensions[0]),
            ));
        }
        folder_of(&real).metadata().map_err(|error| Failure::at(path, error))?;
        Ok(Self { given: path.into(), real })
    }

    pub fn write(&self, text: &str) -> Result<(), Failure> {
        // A new file, a device or a pipe has nothing to lose.
        let written =
            if has_contents(&self.real) { self.replace(text) } else { fs::write(&self.real, text) };
        written.map_err(|error| Failure::at(&self.given, error))
    }

    fn replace(&self, text: &str) -> io::Result<()> {
        let mut draft = tempfile::NamedTempFile::new_in(folder_of(&self.real))?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().set_permissions(self.real.metadata()?.permissions())?;
        draft.persist(&self.real).map(drop).map_err(|error| error.error)
    }
}

fn has_contents(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
