//! A run, written out for a terminal, for programs and for CI.

mod json;
mod junit;
mod terminal;

pub use json::{json, json_of_problems};
pub use junit::{junit, junit_of_problems};
pub use terminal::{conclusion, sign, summary, terminal};

use super::steps::Figure;
use super::{Case, Outcome, Stop, Verdict};

/// A case's name, with its example's values.
fn full_name(case: &Case) -> String {
    match &case.values {
        Some(values) => format!("{} ({values})", case.name),
        None => case.name.clone(),
    }
}

/// Where a case stopped, what was claimed, what was computed, and the board if one helps.
fn explanation(path: &str, case: &Case, outcome: &Outcome, stop: &Stop) -> String {
    let call = case.stopping_call(stop);
    let row = case.values.as_ref().map(|_| format!(", with the example at line {}", case.line));
    let label = if stop.verdict == Verdict::Failed { "computed: " } else { "undecided:" };
    let mut text = format!(
        "at {path}:{}{}\nclaimed:   {}\n{label} {}",
        call.line,
        row.unwrap_or_default(),
        call.text,
        stop.finding
    );
    if let (Verdict::Failed, Some(Figure::Boards(caption, pictures))) =
        (stop.verdict, outcome.figures.last())
    {
        text += &format!("\n\n{caption}\n{}", crate::grid::side_by_side(pictures));
    }
    text
}
