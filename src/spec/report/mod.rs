//! A run, written out for a terminal, for programs and for CI.

mod github;
mod json;
mod junit;
mod stock;
mod terminal;

pub use github::{annotations, annotations_of_problems};
pub use json::{json, json_of_problems};
pub use junit::{junit, junit_of_problems};
pub use stock::{cucumber_json, cucumber_json_of_problems, pretty};
pub use terminal::{conclusion, summary, terminal};

use super::{Case, CaseOutcome, Stop};
use crate::steps::{Fault, Figure};

/// Where a case stopped, what was claimed, what was computed, and the board if one helps.
fn explanation(path: &str, case: &Case, outcome: &CaseOutcome, stop: &Stop) -> String {
    let call = case.stopping_call(stop);
    let row = case.values.as_ref().map(|_| format!(", with the example at line {}", case.line));
    let mut text = format!(
        "at {path}:{}{}\nclaimed:   {}\n{:10} {}",
        call.line(),
        row.unwrap_or_default(),
        call.text,
        format!("{}:", stop.fault.label()),
        stop.fault.text(),
    );
    if let (Fault::False(_), Some(Figure::Boards(caption, pictures))) =
        (&stop.fault, outcome.figures.last())
        && !pictures.is_empty()
    {
        text += &format!("\n\n{caption}\n{}", crate::grid::side_by_side(pictures));
    }
    text
}
