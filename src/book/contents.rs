//! The run, and where in the book each part of it is.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::html::slug;
use super::links::Links;
use super::{Edition, Error};
use crate::grid::Picture;
use crate::spec::{Claim, Feature, Run, is_wanted, read_text, split_title};
use crate::svg::Bar;

/// Rendering takes some hundreds of bytes for each cell, so a book draws no more than this.
const MOST_DRAWN_CELLS: usize = 500_000;

/// A Markdown file from a folder of features.
pub struct Page {
    pub file: PathBuf,
    pub title: String,
    pub markdown: String,
    pub stem: String,
}

/// What a figure shows, whatever its caption.
#[derive(PartialEq, Eq, Hash)]
pub enum Drawing {
    Boards(Vec<Picture>),
    Chart(Vec<Bar>),
}

pub struct Contents<'a> {
    pub run: &'a Run,
    pub claims: Vec<Claim<'a>>,
    /// The file stem of each feature's page.
    pub stems: Vec<String>,
    pub pages: Vec<Page>,
    pub links: Links,
    /// Whether a server stands behind the pages, so that a scenario can be tried.
    pub is_served: bool,
    /// The stem of the page that is being written.
    pub page: RefCell<String>,
    /// The ids that it has so far.
    ids: RefCell<HashSet<String>>,
    /// The index of the claim under which each drawing first stood.
    pub drawn: RefCell<HashMap<Drawing, usize>>,
    cells_left: Cell<usize>,
    by_id: HashMap<&'a str, usize>,
    /// The stem of the page that each of the user's files became.
    by_file: HashMap<PathBuf, String>,
    /// The stems of the pages that ship with gridproof.
    written: HashSet<String>,
    /// Nothing outside these folders enters the book.
    roots: Vec<PathBuf>,
}

impl<'a> Contents<'a> {
    pub fn new(
        run: &'a Run,
        edition: Edition,
        written: HashSet<String>,
        is_served: bool,
    ) -> Result<Self, Error> {
        let mut taken: HashSet<String> = written
            .iter()
            .cloned()
            .chain(["index", "print", "toc", "404"].map(String::from))
            .collect();
        let mut stem_for = |name: &str, file: &Path| {
            let from_file = || slug(&file.file_stem().unwrap_or_default().to_string_lossy());
            let slug = [slug(name), from_file(), "page".into()]
                .into_iter()
                .find(|slug| !slug.is_empty())
                .unwrap_or_default();
            let mut stems =
                [slug.clone()].into_iter().chain((2..).map(|number| format!("{slug}-{number}")));
            stems.find(|stem| taken.insert(stem.clone())).unwrap_or_default()
        };
        let stems: Vec<String> = run
            .features()
            .iter()
            .map(|feature| stem_for(&feature.gherkin.name, Path::new(&feature.source.path)))
            .collect();
        let folders: Vec<PathBuf> = run
            .paths()
            .iter()
            .filter(|path| path.is_dir())
            .flat_map(|path| path.canonicalize())
            .collect();
        let (mut pages, mut by_file) = (Vec::<Page>::new(), HashMap::new());
        for (feature, stem) in run.features().iter().zip(&stems) {
            let Some(file) = feature.source.file.as_ref().and_then(|file| file.canonicalize().ok())
            else {
                continue;
            };
            if !feature.source.folder.title.is_empty() {
                by_file.insert(
                    file.with_file_name("README.md"),
                    if edition == Edition::Own { "index" } else { "ledger" }.into(),
                );
            }
            by_file.insert(file, stem.clone());
        }
        for file in folders.iter().flat_map(|folder| markdown_files(folder)) {
            if !by_file.contains_key(&file) {
                let text = read_text(&file)
                    .map_err(|cause| Error::Io(file.clone(), std::io::Error::other(cause)))?;
                let (title, markdown) = split_title(&text);
                let title = title.map_or_else(
                    || file.file_stem().unwrap_or_default().to_string_lossy().into(),
                    String::from,
                );
                let markdown = markdown.into();
                let stem = stem_for("", &file);
                by_file.insert(file.clone(), stem.clone());
                pages.push(Page { file, title, markdown, stem });
            }
        }
        // A file that is given by itself brings the pictures beside it, but no other pages.
        let files = run.paths().iter().filter(|path| path.is_file()).flat_map(std::path::absolute);
        let roots =
            files.filter_map(|file| file.parent()?.canonicalize().ok()).chain(folders).collect();
        let claims = run.claims();
        let by_id = claims
            .iter()
            .enumerate()
            .filter_map(|(index, claim)| Some((claim.id?, index)))
            .collect();
        Ok(Self {
            run,
            claims,
            stems,
            pages,
            links: Links::default(),
            is_served,
            page: RefCell::default(),
            ids: RefCell::default(),
            drawn: RefCell::default(),
            cells_left: MOST_DRAWN_CELLS.into(),
            by_id,
            by_file,
            written,
            roots,
        })
    }

    /// Starts on a page, whose title and claims have their ids already.
    pub fn turn_to(&self, stem: &str, title: &str, claims: &[Claim<'_>]) {
        self.page.replace(stem.into());
        self.ids.replace(claims.iter().map(Self::anchor).collect());
        self.new_id(title);
    }

    /// The id that mdBook and GitHub give a heading: its letters, digits, `-` and `_` in lower case,
    /// with a `-` for each space, and a number after it if the page has that already.
    pub fn new_id(&self, heading: &str) -> String {
        let spaced = heading.trim().to_lowercase().replace(char::is_whitespace, "-");
        let plain =
            spaced.replace(|symbol: char| !symbol.is_alphanumeric() && !"-_".contains(symbol), "");
        let mut ids =
            [plain.clone()].into_iter().chain((1..).map(|number| format!("{plain}-{number}")));
        ids.find(|id| self.ids.borrow_mut().insert(id.clone())).unwrap_or_default()
    }

    pub fn claim(&self, id: &str) -> Option<&Claim<'a>> {
        self.by_id.get(id).map(|&index| &self.claims[index])
    }

    /// The fragment that marks a claim on its page.
    pub fn anchor(claim: &Claim<'_>) -> String {
        claim.id.map_or_else(|| format!("line-{}", claim.line), str::to_lowercase)
    }

    pub fn link(&self, claim: &Claim<'_>) -> String {
        format!("{}.html#{}", self.stems[claim.cases[0].0.feature], Self::anchor(claim))
    }

    /// Where a relative address in prose leads. `from` is the file that the prose stands in.
    pub fn page_at(&self, from: Option<&Path>, address: &str) -> Option<String> {
        let (path, fragment) = address.split_at(address.find('#').unwrap_or(address.len()));
        let written = || {
            path.strip_suffix(".md").or(path.strip_suffix(".html")).filter(|stem| {
                self.written.contains(*stem) || self.stems.iter().any(|own| own == stem)
            })
        };
        let own = file_at(from, path).and_then(|file| self.by_file.get(&file)).map(String::as_str);
        if path.is_empty() {
            Some(fragment.into())
        } else {
            Some(format!("{}.html{}", own.or_else(written)?, fragment.to_lowercase()))
        }
    }

    /// Takes a picture into the book, and returns its address there.
    pub fn picture_at(&self, from: Option<&Path>, address: &str) -> Option<String> {
        let file = file_at(from, address).filter(|file| {
            file.is_file() && self.roots.iter().any(|root| file.starts_with(root))
        })?;
        self.links.take_picture(file)
    }

    /// Whether the book still has room to draw so many cells. If so, they are counted.
    pub fn has_room_for(&self, cells: usize) -> bool {
        self.cells_left
            .get()
            .checked_sub(cells)
            .inspect(|&left| self.cells_left.set(left))
            .is_some()
    }
}

pub fn title(feature: &Feature) -> &str {
    if feature.gherkin.name.is_empty() { &feature.source.path } else { &feature.gherkin.name }
}

/// The file that an address names, with all links followed.
fn file_at(from: Option<&Path>, address: &str) -> Option<PathBuf> {
    let path = percent_encoding::percent_decode_str(address).decode_utf8().ok()?;
    from?.parent()?.join(&*path).canonicalize().ok()
}

/// Links are not followed, so none leads out of the folder.
fn markdown_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let files =
        WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted).flatten();
    let is_markdown = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md"))
    };
    files
        .filter(|entry| entry.file_type().is_file())
        .map(walkdir::DirEntry::into_path)
        .filter(is_markdown)
}
