//! A scenario as a card: its steps, its boards, its examples, and what the run found.

use std::sync::LazyLock;

use cucumber::gherkin::{Background, Examples, Step};
use maud::{Markup, html};
use regex::Regex;

use super::contents::{Contents, Drawing};
use super::html::{figure, pictures, verdict};
use crate::spec::{Case, CaseOutcome, Feature, StepResult, Verdict};
use crate::steps::parameters::docstring;
use crate::steps::vocabulary::subject_after;
use crate::steps::{Extent, Fault, Figure};
use crate::words::counted;

/// A table with more rows than this is folded, unless one of them did not pass.
const LONGEST_OPEN_TABLE: usize = 15;
const LARGEST_DRAWN_BOARD: usize = 200 * 200;
/// A drawing with fewer cells than this takes less room than a link to it would save.
const LEAST_WORTH_LINKING: usize = 60;

type Ran<'a> = (&'a Case, &'a CaseOutcome);

/// Draws the scenarios of one claim.
pub(super) struct Card<'a> {
    pub contents: &'a Contents<'a>,
    pub feature: &'a Feature,
    /// The index of the claim.
    pub claim: usize,
}

impl Card<'_> {
    /// `cases` all begin with it. Its steps are marked as they went in the one that it kept from passing.
    pub fn background(&self, background: &Background, cases: &[Ran<'_>]) -> Markup {
        let stops_in_it = |(case, outcome): &&Ran<'_>| {
            outcome.stops().any(|stop| {
                background
                    .steps
                    .iter()
                    .any(|step| step.position.line == case.calls[stop.call].line())
            })
        };
        let stopped = cases.iter().find(stops_in_it);
        html! {
            section class={ "scenario " (stopped.map_or("", |ran| ran.1.verdict().word())) } {
                header { span { b.keyword { (background.keyword) ": " } (background.name) } }
                (self.contents.prose(self.feature, background.description.as_deref()))
                (self.steps(&background.steps, stopped.unwrap_or(&cases[0]).0, stopped.map(|ran| ran.1)))
            }
        }
    }

    pub fn scenario(&self, cases: &[Ran<'_>]) -> Markup {
        let ((case, outcome), worst) = (cases[0], worst(cases));
        let scenario = self.feature.scenario(case);
        let tested: Extent = cases.iter().map(|ran| &ran.1.evidence.extent).sum();
        let excerpt = self.contents.is_served.then(|| self.feature.excerpt(case));
        html! {
            section class={ "scenario " (worst.word()) } data-head=[excerpt.as_ref().map(|own| &own.head)] data-text=[excerpt.as_ref().map(|own| &own.text)] {
                header {
                    span { b.keyword { (scenario.keyword) ": " } (scenario.name) }
                    (verdict(worst, cases.iter().all(|ran| ran.0.is_refuted())))
                }
                (self.contents.prose(self.feature, scenario.description.as_deref()))
                (self.steps(&scenario.steps, case, case.example.is_none().then_some(outcome)))
                @for rows in cases.chunk_by(|a, b| a.0.example.map(|at| at.0) == b.0.example.map(|at| at.0)) {
                    @match rows[0].0.example {
                        Some((table, _)) => (self.examples(&scenario.examples[table], rows)),
                        None => (self.evidence(rows[0], &outcome.evidence.figures, true)),
                    }
                }
                footer { span.scope { "Checked: " (tested) } }
            }
        }
    }

    /// `case` is one that has these steps, and so has their boards. With an outcome, they are marked.
    fn steps(&self, steps: &[Step], case: &Case, outcome: Option<&CaseOutcome>) -> Markup {
        html! {
            ul.steps {
                @for step in steps {
                    @let index = case.calls.iter().position(|call| call.line() == step.position.line).unwrap_or(0);
                    @let data = docstring(step).map(String::from);
                    @let data = data.or(step.table.as_ref().map(|table| itertools::join(table.rows.iter().map(|row| row.join(" | ")), "\n")));
                    @let varies = case.example.is_some() && (step.value.contains('<') || data.as_ref().is_some_and(|text| text.contains('<')));
                    @let boards = if varies { None } else { self.boards(case, index) };
                    @let mark = outcome.and_then(|outcome| mark(outcome.steps.get(index).map(|step| &step.result)));
                    li class=[mark.map(|mark| mark.0)] {
                        b.keyword { (step.keyword) }
                        @match step.value.split_once(':').filter(|_| boards.is_some()) {
                            Some((sentence, _)) => { (highlighted(sentence)) ":" }
                            None => (highlighted(&step.value)),
                        }
                        @if let Some((_, words)) = mark { " " span.mark { (words) } }
                        @if let Some(boards) = boards { (boards) } @else if let Some(text) = data { pre { (text) } }
                    }
                }
            }
        }
    }

    /// The boards of one of a case's steps, drawn as pieces of the puzzle that was given.
    fn boards(&self, case: &Case, index: usize) -> Option<Markup> {
        let (call, puzzle) =
            (&case.calls[index], subject_after(case.calls[..=index].iter().map(AsRef::as_ref))?);
        let (drawn, is_given) = (call.drawn.as_ref()?, call.definition.starts().is_some());
        let picture = |board| (puzzle.argument_picture)(drawn.kind, is_given, board);
        let cells: usize = drawn.bands.iter().flatten().map(|board| board.size().cells()).sum();
        (cells <= LARGEST_DRAWN_BOARD && self.contents.has_room_for(cells)).then(|| {
            html! { @for band in &drawn.bands { (pictures(&band.iter().map(picture).collect::<Vec<_>>())) } }
        })
    }

    fn examples(&self, examples: &Examples, cases: &[Ran<'_>]) -> Markup {
        let rows = examples.table.as_ref().map_or(&[][..], |table| &table.rows);
        let is_open = cases.len() <= LONGEST_OPEN_TABLE || worst(cases) != Verdict::Passed;
        html! {
            details.examples open[is_open] {
                summary { b.keyword { (examples.keyword) ": " } (examples.name.as_deref().unwrap_or_default()) " " span.count { (counted(cases.len(), "row")) } }
                (self.contents.prose(self.feature, examples.description.as_deref()))
                div.table-wrapper { table {
                    thead { tr { @for name in &rows[0] { th { (name) } } th { "result" } } }
                    @for &(case, outcome) in cases {
                        @let evidence = self.evidence((case, outcome), outcome.evidence.figures.last().map_or(&[], std::slice::from_ref), is_open);
                        tbody {
                            tr {
                                @for cell in &rows[case.example.map_or(0, |at| at.1)] { td { (cell) } }
                                td { (verdict(outcome.verdict(), case.is_refuted())) }
                            }
                            @if !evidence.0.is_empty() { tr.found { td colspan=(rows[0].len() + 1) { (evidence) } } }
                        }
                    }
                } }
            }
        }
    }

    fn evidence(&self, (case, outcome): Ran<'_>, figures: &[Figure], is_in_view: bool) -> Markup {
        let figures: String = figures
            .iter()
            .map(|found| self.once(found, outcome.stop().is_some(), is_in_view).0)
            .collect();
        let finding = |result: &StepResult| match result {
            StepResult::Refuted(found) => Some(Fault::False(found.clone())),
            result => result.fault(),
        };
        html! {
            @for (call, step) in case.calls.iter().zip(&outcome.steps) {
                @if let Some(fault) = finding(&step.result) {
                    @let label = fault.label();
                    p.finding {
                        b { @if call.questions > 0 { "Asked: " } @else { "Claimed: " } } (call.text()) br;
                        b { (label[..1].to_uppercase()) (label[1..]) ": " } (fault.text())
                    }
                }
            }
            @if !figures.is_empty() { div.evidence { (maud::PreEscaped(figures)) } }
        }
    }

    /// A drawing that the book has already becomes a link to it, unless it explains a failure. No link
    /// leads into a folded table.
    fn once(&self, found: &Figure, explains_failure: bool, is_in_view: bool) -> Markup {
        let (caption, drawing) = match found {
            Figure::Boards(caption, boards) => (caption, Drawing::Boards(boards.clone())),
            Figure::Chart(caption, bars) => (caption, Drawing::Chart(bars.clone())),
        };
        let mut drawn = self.contents.drawn.borrow_mut();
        match drawn
            .get(&drawing)
            .filter(|_| !explains_failure && found.cells() >= LEAST_WORTH_LINKING)
        {
            Some(&claim) if claim == self.claim => html! { p.again { (caption) ": drawn above." } },
            Some(&claim) => {
                let claim = &self.contents.claims[claim];
                html! { p.again { (caption) ": drawn at " a href=(self.contents.link(claim)) { (claim.id.unwrap_or(claim.name)) } "." } }
            }
            None if self.contents.has_room_for(found.cells()) => {
                if is_in_view {
                    drawn.entry(drawing).or_insert(self.claim);
                }
                figure(found)
            }
            None => {
                html! { p.again { (caption) ": not drawn, since the book has reached its limit." } }
            }
        }
    }
}

/// The class and the words for a step that did not simply hold.
fn mark(result: Option<&StepResult>) -> Option<(&'static str, &'static str)> {
    Some(match result {
        None => ("not-run", "not run"),
        Some(StepResult::Held) => return None,
        Some(StepResult::Refuted(_) | StepResult::Faulted(Fault::False(_))) => ("halted", "false"),
        Some(StepResult::NotRefuted) => ("halted", "true, against its tag"),
        Some(StepResult::Faulted(Fault::Asked(_))) => ("halted", "asked"),
        Some(StepResult::Faulted(fault)) => ("halted", fault.label()),
    })
}

fn worst(cases: &[Ran<'_>]) -> Verdict {
    Verdict::worst(cases.iter().map(|ran| ran.1))
}

/// The text, with its numbers and placeholders picked out.
fn highlighted(text: &str) -> Markup {
    static VALUE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[^ ]*(?:<[^<>]+>|[0-9⌊])[^ ]*(?: [−+×-] [^ ]+)*")
            .expect("the pattern is valid")
    });
    let mut values = VALUE.find_iter(text);
    html! { @for words in VALUE.split(text) { (words) @if let Some(value) = values.next() { span.value { (value.as_str()) } } } }
}
