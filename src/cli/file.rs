//! Files that a command writes. A stream is added to, and a file is replaced whole or not at all.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Failure;

/// As many links as an operating system follows.
const MOST_LINKS: usize = 40;

/// The files that a command reads and writes. None may have two uses, unless it is only read.
#[derive(Default)]
pub(super) struct Files(RefCell<HashMap<PathBuf, Use>>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Input,
    Output,
}

/// A place that is safe to write to.
pub(super) struct OutputFile {
    given: PathBuf,
    place: Place,
}

enum Place {
    StandardOutput,
    StandardError,
    /// A device, a pipe, or a file that the shell has opened.
    Stream,
    /// Where any links lead.
    File(PathBuf),
}

impl Files {
    pub fn input(&self, path: &Path) -> Result<(), Failure> {
        path.canonicalize().map_or(Ok(()), |real| self.claim(path, real, Use::Input))
    }

    /// Catches, before the work, a folder that is not there and a file that would be lost. Only a
    /// file with one of these extensions is replaced.
    pub fn output(&self, path: &Path, extensions: &[&str]) -> Result<OutputFile, Failure> {
        let place = Place::of(path).map_err(|error| Failure::at(path, error))?;
        if let Place::File(real) = &place {
            self.claim(path, real.clone(), Use::Output)?;
            let extension = real.extension().unwrap_or_default();
            let suits = extensions.iter().any(|own| extension.eq_ignore_ascii_case(own));
            if !suits && real.metadata().is_ok_and(|file| file.len() > 0) {
                let what = if path.is_symlink() { "links to a file that" } else { "exists and" };
                return Err(Failure::at(
                    path,
                    format!(
                        "this file {what} is not named .{}, so it is left alone",
                        extensions[0]
                    ),
                ));
            }
        }
        Ok(OutputFile { given: path.into(), place })
    }

    fn claim(&self, path: &Path, real: PathBuf, wanted: Use) -> Result<(), Failure> {
        match (self.0.borrow_mut().insert(real, wanted), wanted) {
            (None, _) | (Some(Use::Input), Use::Input) => Ok(()),
            (Some(Use::Output), Use::Output) => {
                Err(Failure::at(path, "two outputs would go to this one file"))
            }
            _ => Err(Failure::at(path, "this file is an input too, so it is left alone")),
        }
    }
}

impl Place {
    fn of(path: &Path) -> io::Result<Self> {
        let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
        let links =
            std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).collect_vec();
        let is_a_descriptor = |link: &PathBuf| {
            let folder = folder_of(link).canonicalize().unwrap_or_default();
            folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"))
        };
        let is_same = |stream: &str| {
            path.canonicalize()
                .is_ok_and(|real| fs::canonicalize(stream).is_ok_and(|own| own == real))
        };
        Ok(match path.metadata() {
            Ok(found) if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            _ if path == Path::new("/dev/stdout") || is_same("/dev/stdout") => Self::StandardOutput,
            _ if path == Path::new("/dev/stderr") || is_same("/dev/stderr") => Self::StandardError,
            Ok(found) if !found.is_file() || links.iter().any(is_a_descriptor) => Self::Stream,
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {
                let last = &links[links.len() - 1];
                Self::File(
                    folder_of(last)
                        .canonicalize()?
                        .join(last.file_name().ok_or(io::ErrorKind::InvalidFilename)?),
                )
            }
        })
    }
}

impl OutputFile {
    pub fn write(&self, text: &str) -> Result<(), Failure> {
        let text = text.as_bytes();
        let written = match &self.place {
            Place::StandardOutput => {
                return super::failure::print(io::stdout().lock(), |out| out.write_all(text));
            }
            Place::StandardError => io::stderr().write_all(text),
            Place::Stream => File::options()
                .append(true)
                .open(&self.given)
                .and_then(|mut stream| stream.write_all(text)),
            Place::File(real) => replace(real, text, || Ok(())),
        };
        written.map_err(|error| Failure::at(&self.given, error))
    }
}

/// Replaces a file, unless it has changed since it held `before`.
pub(super) fn rewrite(path: &Path, before: &[u8], after: &[u8]) -> io::Result<()> {
    let Place::File(real) = Place::of(path)? else {
        return Err(io::Error::other("it is a stream, and not a file"));
    };
    if real.metadata()?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    replace(&real, after, || match fs::read(&real)? == before {
        true => Ok(()),
        false => Err(io::Error::other("it has changed since it was run")),
    })
}

/// Writes a draft beside the file, and renames it if `may_go_ahead` still allows.
fn replace(
    real: &Path,
    bytes: &[u8],
    may_go_ahead: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    // `create_new` gives the draft the permissions of any new file.
    let mut draft =
        tempfile::Builder::new().make_in(folder_of(real), |draft| File::create_new(draft))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Ok(earlier) = real.metadata() {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    may_go_ahead()?;
    draft.persist(real).map(drop).map_err(|error| error.error)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
