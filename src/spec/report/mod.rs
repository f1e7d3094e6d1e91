//! A run, written out for a terminal, for programs and for CI.

mod cucumber_json;
mod github;
mod json;
mod junit;
mod pretty;
mod terminal;

use itertools::Itertools;

pub use cucumber_json::{cucumber_json, cucumber_json_of_problems};
pub use github::{annotations, annotations_of_problems, inert};
pub use json::{json, json_of_problems};
pub use junit::{junit, junit_of_problems};
pub use pretty::pretty;
pub use terminal::{conclusion, summary, terminal};

use super::{Case, CaseOutcome, Stop};
use crate::steps::{Fault, Figure};

/// What a `@refuted` step's report adds, before what was found.
const AS_EXPECTED: &str = "false, as @refuted expects";

/// For each question and for the step that stopped a case: where it is, what it says and what was
/// computed. Then the board, if one helps.
fn explanation(path: &str, case: &Case, outcome: &CaseOutcome) -> String {
    let row = case.values.as_ref().map(|_| format!(", with the example at line {}", case.line));
    let explained = |Stop { call, fault }: Stop| {
        let (step, answers) = (&case.calls[call], &outcome.steps[call].answers);
        let mut lines =
            vec![(if step.questions > 0 { "asked" } else { "claimed" }, step.text().into())];
        if !answers.is_empty() && !matches!(fault, Fault::Asked(_)) {
            lines.push(("so far", answers.iter().join(" and ")));
        }
        lines.push(match &fault {
            Fault::Asked(values) => (fault.label(), values.replace("; ", &format!("\n{:11}", ""))),
            _ => (fault.label(), fault.text().into()),
        });
        let lines = lines
            .iter()
            .map(|(label, text): &(&str, String)| format!("{:10} {text}", format!("{label}:")));
        format!(
            "at {path}:{}{}\n{}",
            step.line(),
            row.as_deref().unwrap_or_default(),
            lines.format("\n")
        )
    };
    let mut text = outcome.stops().map(explained).join("\n\n");
    if let Some(Stop { fault: Fault::False(_), .. }) = outcome.stop()
        && let Some(Figure::Boards(caption, pictures)) = outcome.evidence.figures.last()
        && !pictures.is_empty()
    {
        text += &format!("\n\n{caption}\n{}", crate::grid::side_by_side(pictures));
    }
    text
}
