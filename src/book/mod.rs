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
mod links;
mod pages;
mod prose;
mod scenario;
mod serve;
mod walks;

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use mdbook_driver::MDBook;
use mdbook_driver::config::Config;

pub use destination::Destination;
pub use links::DeadLink;
pub use pages::fill;
pub use serve::Server;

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
        "{0}: there is no `@{1}`; the games are lattice, lights, self-solving, ormat and bet, and the figures are chase, cancel, sum, sweep, ring, period and squeeze"
    )]
    NoInsert(String, String),
    /// A game's answers could not be computed.
    #[error(transparent)]
    Undecided(#[from] Undecided),
    /// The server could not listen on this port.
    #[error(
        "cannot listen on 127.0.0.1:{0}: {1}; choose another with --port, or --port 0 for any that is free"
    )]
    Port(u16, std::io::Error),
    /// The server could not start, or could not go on.
    #[error("the book cannot be served: {0}")]
    Serve(String),
    /// mdBook failed.
    #[error("{0:#}")]
    Render(#[from] mdbook_driver::errors::Error),
}

fn at(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Error {
    |error| Error::Io(path.into(), error)
}

/// Who will read a book.
#[derive(Clone, Copy)]
enum Readers<'a> {
    /// Of its files, at this path of a site.
    OfFiles(&'a str),
    /// Of a server, which can run what they try.
    OfTheServer,
}

/// A book that has been built.
#[derive(Debug)]
pub struct Built {
    /// Its first page.
    pub index: PathBuf,
    /// The links in its prose that lead nowhere.
    pub dead_links: Vec<DeadLink>,
    /// The user's pictures that it shows.
    pictures: Vec<PathBuf>,
}

/// Builds the book in this process.
pub fn build(run: &Run, edition: Edition, destination: &Destination) -> Result<Built, Error> {
    // mdBook reads its pages from disk and empties its destination, so it works in a scratch folder.
    let readers = Readers::OfFiles(&destination.site_url);
    let built = destination.build(|root, site| render(run, edition, readers, root, site))?;
    Ok(Built { index: destination.index(), ..built })
}

/// Writes the book to `site`, with `root` as an empty folder to work in.
fn render(
    run: &Run,
    edition: Edition,
    readers: Readers<'_>,
    root: &Path,
    site: &Path,
) -> Result<Built, Error> {
    DOCS.extract(root).map_err(at(root))?;
    let mut config = Config::from_disk(root.join("book.toml"))?;
    config.build.build_dir = std::path::absolute(site).map_err(at(site))?;
    config.set("preprocessor", serde_json::Map::new())?;
    if let Readers::OfFiles(site_url) = readers {
        config.set("output.html.site-url", site_url)?;
    }
    if edition == Edition::Own {
        config.book.description = None;
    }
    let mut book = MDBook::load_with_config(root, config)?;
    let links =
        pages::fill_for(&mut book.book, run, edition, matches!(readers, Readers::OfTheServer))?;
    book.build()?;
    links.copy_pictures(site)?;
    Ok(Built {
        index: site.join("index.html"),
        dead_links: links.dead_in(site),
        pictures: links.pictures(),
    })
}
