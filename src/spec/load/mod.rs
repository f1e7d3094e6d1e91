//! From a file's text to its cases.
//!
//! The stock parser reads the file, but it takes whatever it does not understand for description.
//! So `lines.rs` first accounts for every line, `prose.rs` looks for steps that were lost among the
//! prose, and the parser is given the rest. `examples.rs` and `story.rs` then lint what it read.

mod examples;
mod keywords;
mod lines;
mod parse;
mod prose;
mod story;

pub use examples::{example_cell, pieces};
pub use lines::{Line, cell_ends, examples_round, holder, indent};
pub use story::cases;

use super::{Feature, Problem, Source};
use keywords::Keywords;

/// The file's syntax tree, unless it is too broken to have one.
pub fn feature(source: &Source, problems: &mut Vec<Problem>) -> Option<Feature> {
    let texts: Vec<&str> = source.text.lines().collect();
    let keywords = Keywords::of(&texts).map_err(|problem| problems.push(problem)).ok()?;
    let (lines, is_in_order) = lines::account_for(&texts, &keywords, problems);
    problems.extend(prose::lost_in(&texts, &lines, &keywords));
    let parsed = is_in_order.then(|| parse::parse(&texts, &lines, &keywords))?;
    let mut gherkin = parsed.map_err(|problem| problems.push(problem)).ok()?;
    gherkin.path = Some(source.path.clone().into());
    Some(Feature { source: source.clone(), gherkin, lines })
}
