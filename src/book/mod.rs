//! A run of the features, turned into an mdBook.
//!
//! The pages under `docs/` are plain Markdown. A line such as `<!-- gridproof: ledger -->` in one
//! of them is replaced by something from the run, and a chapter is added for each feature.

mod chapter;
mod contents;
mod destination;
mod games;
mod html;
mod ledger;
mod pages;
mod prose;
mod scenario;
mod walks;

use std::fs;
use std::path::PathBuf;

use include_dir::{Dir, include_dir};
use mdbook_driver::MDBook;
use mdbook_driver::config::Config;

pub use destination::Destination;
pub use pages::fill;

use crate::Undecided;
use crate::spec::Run;

static DOCS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/docs");

/// Which pages surround the features' chapters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// The opening page, the proofs, the ledger and the manual.
    Explainer,
    /// The ledger and the step reference, for features of one's own.
    Own,
}

/// Why there is no book.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file or folder could not be read or written.
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, std::io::Error),
    /// The destination holds this file of someone else's.
    #[error("{} was not written by `gridproof book`, or has been changed, so its folder is left alone: move that file, or choose a new or empty folder with --out", .0.display())]
    Foreign(PathBuf),
    /// A page asks for something that does not exist.
    #[error("the book has no `{0}` to insert")]
    Unknown(String),
    /// A feature in this file has this tag, for a game or figure that does not exist.
    #[error(
        "{0}: there is no `@{1}`; the games are lattice, lights, self-solving, ormat and bet, and the figures are chase, cancel, sum, sweep, ring and squeeze"
    )]
    NoInsert(String, String),
    /// A game's answers could not be computed.
    #[error(transparent)]
    Undecided(#[from] Undecided),
    /// mdBook failed.
    #[error("{0:#}")]
    Render(#[from] mdbook_driver::errors::Error),
}

fn at(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Error {
    |error| Error::Io(path.into(), error)
}

/// Builds the book in this process, and returns the path of its first page.
pub fn build(run: &Run, edition: Edition, destination: &Destination) -> Result<PathBuf, Error> {
    // mdBook reads its pages from disk and empties its destination, so it works in a scratch folder.
    destination.build(|root, site| {
        DOCS.extract(root).map_err(at(root))?;
        let mut config = Config::from_disk(root.join("book.toml"))?;
        config.build.build_dir = std::path::absolute(site).map_err(at(site))?;
        config.set("preprocessor", serde_json::Map::new())?;
        if edition == Edition::Own {
            config.book.description = None;
        }
        let mut book = MDBook::load_with_config(root, config)?;
        let pictures = fill(&mut book.book, run, edition)?;
        book.build()?;
        for (file, name) in pictures {
            let copy = site.join(name);
            let folder = copy.parent().map_or(Ok(()), fs::create_dir_all);
            folder.and_then(|()| fs::write(&copy, fs::read(&file)?)).map_err(at(file))?;
        }
        Ok(())
    })
}
