//! Which scenarios `verify` and `book` take.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;
use regex::Regex;

use crate::spec::{Filter, Problems, Suite, Tags, feature_files};

#[derive(Args, Clone)]
pub(super) struct Selection {
    /// Feature files, or folders of them; FILE:LINE takes the rule, scenario or row at that line
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only scenarios with these tags, such as '@D12 or @corrected'
    #[arg(long, short, value_name = "EXPR")]
    tags: Option<Tags>,
    /// Only scenarios whose name, or whose rule's name, matches
    #[arg(long, value_name = "REGEX")]
    name: Option<Regex>,
}

impl Selection {
    pub fn is_built_in(&self) -> bool {
        self.paths.is_empty()
    }

    /// The files and folders, each once and without its lines.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.paths.iter().map(|path| with_lines(path).0).unique().collect()
    }

    pub fn load(&self) -> Result<Suite, Problems> {
        let (in_part, whole): (Vec<_>, Vec<_>) = self
            .paths
            .iter()
            .map(|path| with_lines(path))
            .partition(|(_, lines)| !lines.is_empty());
        // A file that is also given whole, or in a folder, runs whole.
        let whole =
            whole.into_iter().map(|(path, _)| path).filter(|_| !in_part.is_empty()).collect_vec();
        let whole: HashSet<PathBuf> =
            feature_files(&whole).0.iter().flat_map(|file| file.canonicalize()).collect();
        let in_part = in_part
            .into_iter()
            .filter(|(path, _)| path.canonicalize().is_ok_and(|real| !whole.contains(&real)));
        let lines = in_part
            .flat_map(|(path, lines)| lines.into_iter().map(move |line| (path.clone(), line)));
        let filter =
            Filter { tags: self.tags.clone(), name: self.name.clone(), lines: lines.collect() };
        Suite::load_selected(&self.paths(), &filter)
    }
}

/// `FILE:LINE:LINE…`, unless a file has that very name.
fn with_lines(argument: &Path) -> (PathBuf, Vec<usize>) {
    let (mut path, mut lines) = (argument, Vec::new());
    while !path.exists()
        && let Some((file, line)) = path.to_str().and_then(|text| text.rsplit_once(':'))
        && let Ok(line) = line.parse()
        && !Path::new(file).is_dir()
    {
        path = Path::new(file);
        lines.push(line);
    }
    (path.into(), lines)
}
