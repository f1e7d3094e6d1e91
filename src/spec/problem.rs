//! Reasons why a suite cannot be run, each pointing into its source.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use itertools::Itertools;

/// One thing to mend before a suite can run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    /// The file, if the problem lies in one.
    pub path: Option<String>,
    /// The line, counted from 1, if it lies in one.
    pub line: Option<usize>,
    /// The cause.
    pub message: String,
    /// What to try.
    pub help: Option<String>,
    /// The text of the line.
    pub excerpt: String,
}

impl Problem {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { path: None, line: None, message: message.into(), help: None, excerpt: String::new() }
    }

    pub(super) fn in_file(path: &str, message: impl Into<String>) -> Self {
        Self { path: Some(path.into()), ..Self::new(message) }
    }

    pub(super) fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::new(message) }
    }

    pub(super) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// For a line that may only be prose which happens to begin with a keyword.
    pub(super) fn unless_prose(self, keyword: &str) -> Self {
        self.help(format!("if this line is prose, change the word `{keyword}`"))
    }

    pub(super) fn found_in(self, path: &str, lines: &[&str]) -> Self {
        let line = self.line.and_then(|line| lines.get(line - 1)).unwrap_or(&"");
        Self { path: Some(path.into()), excerpt: line.chars().take(200).collect(), ..self }
    }

    /// The problem in the manner of a compiler's error, in colour.
    pub fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let title = match (&self.path, self.line) {
            (Some(path), None) => format!("{path}: {}", self.message),
            _ => self.message.clone(),
        };
        let mut group = Group::with_title(Level::ERROR.primary_title(title));
        if let Some(line) = self.line {
            let indent = self.excerpt.len() - self.excerpt.trim_start().len();
            let snippet =
                Snippet::source(&self.excerpt).line_start(line).path(self.path.as_deref());
            group = group.element(
                snippet.annotation(AnnotationKind::Primary.span(indent..self.excerpt.len())),
            );
        }
        renderer.render(&[group.elements(self.help.iter().map(|help| Level::HELP.message(help)))])
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

/// Everything that stands in a suite's way. It is never empty.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.iter().join("\n\n"))]
pub struct Problems(pub Vec<Problem>);
