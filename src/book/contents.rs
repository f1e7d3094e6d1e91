//! The run, and where in the book each part of it is.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::html::slug;
use super::{Edition, Error};
use crate::grid::Picture;
use crate::spec::{Claim, Feature, Run, is_wanted, read_text, split_title};
use crate::svg::Bar;

const PICTURE_EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "gif", "svg", "webp", "avif"];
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
    /// The user's pictures that prose has asked for, each with its path in the site.
    pub pictures: RefCell<BTreeMap<PathBuf, String>>,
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
    pub fn new(run: &'a Run, edition: Edition, written: HashSet<String>) -> Result<Self, Error> {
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
                let (title, markdown) = match split_title(text.trim_start()) {
                    Some((title, rest)) => (title.into(), rest.into()),
                    None => (file.file_stem().unwrap_or_default().to_string_lossy().into(), text),
                };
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
        let (pictures, drawn, cells_left) =
            (RefCell::default(), RefCell::default(), MOST_DRAWN_CELLS.into());
        Ok(Self {
            run,
            claims,
            stems,
            pages,
            pictures,
            drawn,
            cells_left,
            by_id,
            by_file,
            written,
            roots,
        })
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
        let extension = file.extension()?.to_str()?.to_lowercase();
        PICTURE_EXTENSIONS.contains(&extension.as_str()).then_some(())?;
        let mut pictures = self.pictures.borrow_mut();
        let name = format!(
            "pictures/{}-{}.{extension}",
            pictures.len() + 1,
            slug(&file.file_stem()?.to_string_lossy())
        );
        Some(pictures.entry(file).or_insert(name).clone())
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
