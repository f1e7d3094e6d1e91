//! Finds feature files and turns them into plain, printable text.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, DirEntry, include_dir};
use itertools::Itertools;
use regex::Regex;
use walkdir::WalkDir;

use super::Problem;
use crate::grid::decode;
use crate::words::printable;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/features");

pub(super) const LARGEST_FILE: u64 = 4 << 20;
/// Introduces the features beside it. Its first heading names them in reports and in the book.
const INTRODUCTION: &str = "README.md";

/// The text of one feature file.
#[derive(Clone, Debug)]
pub struct Source {
    /// Where it came from, as reports show it.
    pub path: String,
    /// With plain line ends and spaces, and no character that could steer a terminal.
    pub text: String,
    /// The document that it belongs to.
    pub folder: Folder,
    /// The file on disk, if it came from one.
    pub file: Option<PathBuf>,
    /// Its bytes, as they were when it was read.
    pub saved: Arc<[u8]>,
}

/// A folder of features: one document's claims.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Folder {
    /// The first heading of its `README.md`, or else its path.
    pub title: String,
    /// The rest of that file, as Markdown.
    pub introduction: String,
}

impl Folder {
    /// The title in a paragraph of its introduction that begins `Source: *Title*`.
    pub fn document(&self) -> Option<&str> {
        let mut paragraphs = self.introduction.split("\n\n").map(str::trim);
        paragraphs.find_map(|paragraph| paragraph.strip_prefix("Source: *")?.split('*').next())
    }

    fn new(path: &Path, readme: Option<&str>) -> Self {
        let readme = tidy(readme.unwrap_or_default());
        let (title, rest) = split_title(&readme);
        Self { title: title.map_or_else(|| shown(path), String::from), introduction: rest.into() }
    }
}

impl Source {
    /// A feature from text in memory.
    pub fn new(path: &str, text: &str) -> Self {
        Self {
            path: shown(Path::new(path)),
            text: tidy(text),
            folder: Folder::default(),
            file: None,
            saved: text.as_bytes().into(),
        }
    }

    /// The features that ship with gridproof, in reading order.
    pub fn built_in() -> Vec<Self> {
        let text = |file: &include_dir::File<'_>| {
            io::read_to_string(decode(file.contents())).unwrap_or_default()
        };
        let source = |file: &include_dir::File<'_>| {
            let path = Path::new("features").join(file.path());
            let readme = BUILT_IN.get_file(file.path().with_file_name(INTRODUCTION)).map(text);
            let folder = Folder::new(folder_of(&path), readme.as_deref());
            Self { folder, ..Self::new(&path.to_string_lossy(), &text(file)) }
        };
        embedded_files(&BUILT_IN)
            .into_iter()
            .filter(|file| is_feature(file.path()))
            .map(source)
            .collect()
    }

    /// Reads one file, in UTF-8 or UTF-16.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let read = read_bytes(path).and_then(|saved| Ok((as_text(&saved)?, saved.into())));
        let (text, saved) = read.map_err(|message| Problem::in_file(&shown(path), message))?;
        // The folder that a user happens to stand in is no document.
        let folder = folder_of(path);
        let is_named = folder.file_name().is_some();
        // A link could bring a file from anywhere into the book.
        let readme =
            Some(folder.join(INTRODUCTION)).filter(|readme| is_named && !readme.is_symlink());
        let readme = readme.and_then(|readme| read_text(&readme).ok());
        let folder =
            if is_named { Folder::new(folder, readme.as_deref()) } else { Folder::default() };
        Ok(Self {
            folder,
            file: Some(path.into()),
            saved,
            ..Self::new(&path.to_string_lossy(), &text)
        })
    }
}

/// The given files, and the feature files anywhere in the given folders, in order of name.
pub fn feature_files(paths: &[PathBuf]) -> (Vec<PathBuf>, Vec<Problem>) {
    let (mut files, mut problems, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for root in paths {
        let (mut found, problems_before) = (0, problems.len());
        let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(is_wanted) {
            match entry {
                Err(error) => {
                    let cause = error
                        .io_error()
                        .map_or_else(|| "links form a loop".into(), ToString::to_string);
                    problems.push(Problem::in_file(&shown(error.path().unwrap_or(root)), cause));
                }
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.depth() == 0 || is_feature(entry.path()) => {
                    found += 1;
                    if seen.insert(entry.path().canonicalize().unwrap_or(entry.path().into())) {
                        files.push(entry.into_path());
                    }
                }
                Ok(entry) if is_misnamed(entry.path()) => {
                    let message = "this file would not be run: end its name in .feature";
                    problems.push(Problem::in_file(&shown(entry.path()), message));
                }
                Ok(_) => {}
            }
        }
        if found == 0 && problems.len() == problems_before {
            problems
                .push(Problem::in_file(&shown(root), "there is no .feature file in this folder"));
        }
    }
    (files, problems)
}

fn embedded_files<'a>(folder: &'a Dir<'a>) -> Vec<&'a include_dir::File<'a>> {
    let files_of = |entry: &'a DirEntry<'a>| match entry {
        DirEntry::Dir(folder) => embedded_files(folder),
        DirEntry::File(file) => vec![file],
    };
    folder.entries().iter().filter(|entry| !is_hidden(entry.path())).flat_map(files_of).collect()
}

/// The title that some Markdown begins with, if any, and the rest. Front matter is left out of both,
/// though its `title:` will do where there is no heading.
pub(crate) fn split_title(markdown: &str) -> (Option<&str>, &str) {
    static FRONT: LazyLock<Regex> = LazyLock::new(|| {
        let front_matter = r"(?:(?:---|\+\+\+)\s*\n(?<matter>[\w-]+\s*[:=](?s:.*?))\n(?:---|\+\+\+)[ \r]*(?:\n|$))?";
        let heading =
            r"(?:# (?<hashed>.*)|(?<underlined>[^\s#>|*`-].*)\n *(?:=+|--+)[ \r]*(?:\n|$))?";
        Regex::new(&format!(r"^{front_matter}\s*{heading}")).expect("the pattern is valid")
    });
    let Some(front) = FRONT.captures(markdown) else { return (None, markdown) };
    let [matter, hashed, underlined] =
        ["matter", "hashed", "underlined"].map(|part| front.name(part).map(|found| found.as_str()));
    let declared = || {
        matter?
            .lines()
            .find_map(|line| line.strip_prefix("title:"))
            .map(|title| title.trim().trim_matches(['"', '\'']))
    };
    (hashed.or(underlined).map(str::trim).or_else(declared), &markdown[front[0].len()..])
}

/// Whether a walk takes an entry: what was named, and whatever in it is not hidden.
pub(crate) fn is_wanted(entry: &walkdir::DirEntry) -> bool {
    entry.depth() == 0 || !is_hidden(entry.path())
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_feature(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("feature"))
}

/// Such as the `mine.feature.txt` that Notepad saves, or `mine.feautre`.
fn is_misnamed(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    extension == "txt" && is_feature(&path.with_extension(""))
        || !extension.ends_with('~') && strsim::damerau_levenshtein(&extension, "feature") == 1
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).replace('\n', "␊")
}

pub(crate) fn read_text(path: &Path) -> Result<String, String> {
    as_text(&read_bytes(path)?)
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    let mut saved = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut saved));
    match read.map_err(|error| error.to_string())? as u64 {
        ..=LARGEST_FILE => Ok(saved),
        _ => Err("a feature file may be at most 4 MiB".into()),
    }
}

fn as_text(saved: &[u8]) -> Result<String, String> {
    let mut bytes = Vec::new();
    decode(saved).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let text = valid.split('\0').next().unwrap_or_default();
    if text.len() < bytes.len() {
        let line = text.matches('\n').count() + 1;
        return Err(format!("line {line} is not text in UTF-8 or UTF-16: save the file as UTF-8"));
    }
    Ok(text.into())
}

/// Evens out the differences between editors that a reader cannot see.
fn tidy(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
    let tidied = |line: &str| {
        let visible = line
            .chars()
            .filter(|symbol| !['\u{feff}', '\u{200b}', '\u{2060}', '\u{ad}'].contains(symbol));
        let spaced: String =
            visible.map(|c| if c.is_whitespace() && c != '\t' { ' ' } else { c }).collect();
        printable(spaced.trim_end())
    };
    let is_plain = |line: &str| line.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    text.lines()
        .map(|line| if is_plain(line) { line.trim_end().into() } else { tidied(line) })
        .join("\n")
}
