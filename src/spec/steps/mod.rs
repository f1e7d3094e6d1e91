//! The vocabulary: one table that binds steps, runs them and documents them.

mod arguments;
mod census;
mod definition;
mod figure;
mod given;
mod lattice;
mod lights;
mod memo;
mod ormat;
mod scene;
mod self_solving;
mod shared;
mod table;

use std::sync::LazyLock;

use itertools::Itertools;

pub use arguments::ARGUMENTS;
pub use definition::{Definition, Puzzle, Role};
pub use figure::Figure;
pub use memo::Memo;
pub(super) use scene::Fault;
pub(super) use table::Table;

use super::{Problem, Step};
use crate::grid::{Board, ReadError};
use arguments::Arguments;

/// Every step, under the heading that `gridproof steps` gives it.
pub fn vocabulary() -> &'static [(&'static str, Vec<Definition>)] {
    static VOCABULARY: LazyLock<[(&str, Vec<Definition>); 6]> = LazyLock::new(|| {
        [
            ("Lights Out", lights::steps()),
            ("Self-solving boards", self_solving::steps()),
            ("The lattice", lattice::steps()),
            ("One template", ormat::steps()),
            ("All templates", census::steps()),
            ("More than one puzzle", shared::steps()),
        ]
    });
    &*VOCABULARY
}

/// Every step, without the headings.
pub fn definitions() -> impl Iterator<Item = &'static Definition> {
    vocabulary().iter().flat_map(|section| &section.1)
}

/// A step bound to its definition, with its arguments read.
#[derive(Debug)]
pub struct Call {
    /// What it does.
    pub definition: &'static Definition,
    /// As written.
    pub keyword: &'static str,
    /// As written, with an example's values put in.
    pub text: String,
    /// Its line.
    pub line: usize,
    /// The text as the definition's pattern sees it.
    pub(super) words: String,
    arguments: Arguments,
}

impl Call {
    /// The boards that it shows, a list for each group of them.
    pub fn boards(&self) -> &[Vec<Board>] {
        &self.arguments.groups
    }

    /// Why it cannot follow what was given, if it cannot.
    pub(super) fn misfit(&self, given: Option<Puzzle>) -> Option<String> {
        let wanted = self.definition.puzzles;
        let about = || wanted.iter().filter(|&&puzzle| puzzle != Puzzle::Endless).join(" or ");
        match given {
            None => Some(format!("no `Given` step comes before this one, which is about {}", about())),
            Some(given) if !wanted.contains(&given) => {
                Some(format!("this step is about {}, but the scenario is about {given}", about()))
            }
            Some(Puzzle::Endless) if !self.arguments.amounts[0].extends_to_all_sizes() => Some(
                "for all sizes, gridproof can prove a constant lower bound, or an exact formula of \
                 degree at most 2 whose only division is by 5 within ⌊ ⌋ or ⌈ ⌉"
                    .into(),
            ),
            Some(_) => None,
        }
    }
}

/// Why a step could not be bound.
#[derive(Debug)]
pub(super) enum Unbound {
    /// No pattern matches this text.
    Unknown(String),
    Argument(String),
    /// A board is at fault, in a docstring that begins at this line.
    Board(ReadError, Option<usize>),
}

impl Unbound {
    pub fn problem(&self, step: &Step) -> Problem {
        match self {
            Self::Unknown(text) => {
                let problem = Problem::at(
                    step.line,
                    format!("no step reads `{}`", text.chars().take(100).collect::<String>()),
                );
                match nearest(text) {
                    (nearest, 0.45..) => problem.help(format!(
                        "the nearest step is `{}`, as in `{}`",
                        nearest.pattern,
                        nearest.example()
                    )),
                    _ => problem.help(format!(
                        "`gridproof steps` lists the steps; if this line is prose, change the word `{}`",
                        step.keyword
                    )),
                }
            }
            Self::Argument(message) => Problem::at(step.line, message),
            Self::Board(ReadError::At { line, flaw, .. }, first_line) => Problem::at(
                first_line.map_or(step.line, |first| first + line - 1),
                flaw.to_string(),
            ),
            Self::Board(error, _) => Problem::at(step.line, error.to_string()),
        }
    }
}

/// Binds by the text alone: as in any Cucumber, the keyword is for the reader.
pub(super) fn bind(
    step: &Step,
    text: &str,
    docstring: Option<(&str, usize)>,
) -> Result<Call, Unbound> {
    let (sentence, data) = split_data(text);
    let words = normalized(sentence);
    let matched =
        definitions().find_map(|definition| Some((definition, definition.captures(&words)?)));
    let (definition, captures) = matched.ok_or_else(|| Unbound::Unknown(text.into()))?;
    let arguments = Arguments::read(definition, &captures, data, docstring)?;
    if let definition::Action::Given(_, subjects) = definition.action {
        let mut subjects = subjects(&arguments).map_err(Unbound::Argument)?;
        subjects.next().ok_or_else(|| {
            Unbound::Argument("this describes no board, so nothing would be checked".into())
        })?;
    }
    Ok(Call {
        definition,
        keyword: step.keyword,
        text: text.into(),
        line: step.line,
        words,
        arguments,
    })
}

/// Whether the text is a step, were a keyword put before it.
pub(super) fn is_step(text: &str) -> bool {
    let words = normalized(split_data(text).0);
    definitions().any(|definition| definition.captures(&words).is_some())
}

/// The definition most like the text, and how alike they are, from 0 to 1.
pub(super) fn nearest(text: &str) -> (&'static Definition, f64) {
    let text: String = split_data(text).0.chars().take(120).collect();
    let skeleton = definition::skeleton(&normalized(&text));
    let scored = definitions().map(|definition| (definition, definition.likeness(&skeleton)));
    scored
        .reduce(|best, other| if other.1 > best.1 { other } else { best })
        .expect("there are steps")
}

/// A step's sentence, and what follows its colon.
fn split_data(text: &str) -> (&str, &str) {
    text.split_once(':').map_or((text, ""), |(sentence, data)| (sentence, data.trim()))
}

fn normalized(sentence: &str) -> String {
    let spaced = sentence.trim_end_matches('.').split_whitespace().join(" ");
    spaced.to_lowercase().replace(['“', '”'], "\"").replace('’', "'")
}
