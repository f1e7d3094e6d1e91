//! What a file says of its steps: their heading, their puzzle, and their examples.

use std::panic::Location;

use cucumber::codegen::inventory;

use crate::grid::{Board, Picture};
use crate::steps::Puzzle;
use crate::steps::parameters::Kind;

/// Describes the steps of the file that [`declare!`](crate::steps::declare)s it.
///
/// cucumber keeps neither a step's expression nor its doc comment, so a topic carries its file's own
/// text. The first paragraph of the comment above each step is that step's meaning.
#[derive(Debug)]
pub struct Topic {
    pub(super) heading: &'static str,
    pub(super) about: About,
    pub(super) examples: &'static str,
    file: &'static str,
    source: &'static str,
}

inventory::collect!(Topic);

#[derive(Clone, Copy, Debug)]
pub(super) enum About {
    One(Subject),
    /// The puzzles that their examples are about.
    Some,
    Any,
}

/// The puzzle that a step is about.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    /// As in [`Puzzle::NAME`].
    pub name: &'static str,
    /// As in [`Puzzle::argument_picture`].
    pub argument_picture: fn(Kind, bool, &Board) -> Picture,
}

impl Topic {
    /// Steps about one puzzle. Each `Given` among them starts it. `source` is the text of this file.
    #[track_caller]
    pub const fn of<P: Puzzle>(heading: &'static str, source: &'static str) -> Self {
        let subject = Subject { name: P::NAME, argument_picture: P::argument_picture };
        Self { about: About::One(subject), ..Self::of_any_puzzle(heading, source) }
    }

    /// Steps that a hint offers for just the puzzles that some example uses them with.
    #[track_caller]
    pub const fn of_some_puzzles(heading: &'static str, source: &'static str) -> Self {
        Self { about: About::Some, ..Self::of_any_puzzle(heading, source) }
    }

    /// Steps that suit every puzzle.
    #[track_caller]
    pub const fn of_any_puzzle(heading: &'static str, source: &'static str) -> Self {
        Self { heading, about: About::Any, examples: "", file: Location::caller().file(), source }
    }

    /// Adds the text of a feature file. `gridproof steps` shows one of its scenarios beside each step
    /// that they use, whichever file that step is in.
    pub const fn with_examples(self, examples: &'static str) -> Self {
        Self { examples, ..self }
    }

    pub(super) fn all() -> impl Iterator<Item = &'static Self> {
        inventory::iter::<Self>.into_iter()
    }

    pub(super) fn of_file(file: &str) -> Option<&'static Self> {
        Self::all().find(|topic| topic.file == file)
    }

    /// The meaning of the step whose attribute is at a line, and its expression if that is a plain
    /// string. Panics if no attribute is there, since the topic then holds another file's text.
    pub(super) fn step_at(&self, line: usize) -> (Option<String>, Option<&'static str>) {
        let start: usize = self.source.split_inclusive('\n').take(line - 1).map(str::len).sum();
        let (above, attribute) = self.source.split_at(start);
        assert!(
            attribute.trim_start().starts_with("#["),
            "the topic \"{}\" must be given the text of {}, which declares it",
            self.heading,
            self.file
        );
        let preamble = above
            .lines()
            .rev()
            .map(str::trim)
            .take_while(|line| line.starts_with("///") || line.starts_with("#["));
        let mut comment: Vec<&str> =
            preamble.filter_map(|line| Some(line.strip_prefix("///")?.trim())).collect();
        comment.reverse();
        let meaning = comment.split(|line| line.is_empty()).next().map(|lines| lines.join(" "));
        (meaning.filter(|meaning| !meaning.is_empty()), expression_in(attribute))
    }
}

/// The string in `#[then(expr = "…")]` or `#[then("…")]`.
fn expression_in(attribute: &str) -> Option<&str> {
    let arguments = attribute.split_once('(')?.1.trim_start();
    let string = arguments.trim_start_matches("expr = ").strip_prefix('"')?.split('"').next()?;
    (!string.contains('\\')).then_some(string)
}
