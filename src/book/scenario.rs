//! A scenario as a card: its steps, its boards, its examples, and what the run found.

use std::sync::LazyLock;

use maud::{Markup, html};
use regex::Regex;

use super::html::{badge, figure, pictures};
use super::pages::Contents;
use crate::grid::{Board, Mark, Picture, Theme};
use crate::spec::steps::{Figure, Puzzle, Role};
use crate::spec::{Block, Case, Outcome, Scenario, Verdict};
use crate::words::counted;

/// A table with more rows than this is folded, unless one of them did not pass.
const LONGEST_OPEN_TABLE: usize = 9;
/// Rows beyond this many show their evidence only if they did not pass.
const MOST_ILLUSTRATED_ROWS: usize = 60;
const LARGEST_DRAWN_BOARD: usize = 200 * 200;

type Ran<'a> = (&'a Case, &'a Outcome);

/// `case` is one that begins with it.
pub(super) fn background(contents: &Contents<'_>, block: &Block, case: &Case) -> Markup {
    html! {
        section.scenario {
            header { span { b.keyword { "Background: " } (block.name) } }
            (contents.prose(&block.prose))
            (steps(block, case))
        }
    }
}

pub(super) fn scenario(contents: &Contents<'_>, scenario: &Scenario, cases: &[Ran<'_>]) -> Markup {
    let block = &scenario.block;
    let status = worst(cases).word();
    html! {
        section class={ "scenario " (status) } {
            header { span { b.keyword { (block.keyword) ": " } (block.name) } (badge(status)) }
            (contents.prose(&block.prose))
            (steps(block, cases[0].0))
            @for table in &scenario.examples { (examples(contents, table, cases)) }
            @if scenario.examples.is_empty() { (findings(cases[0], &cases[0].1.figures)) }
        }
    }
}

fn worst(cases: &[Ran<'_>]) -> Verdict {
    Verdict::worst(cases.iter().map(|ran| ran.1))
}

/// `case` is one that ran these steps, and so has their boards.
fn steps(block: &Block, case: &Case) -> Markup {
    html! {
        ul.steps {
            @for step in &block.steps {
                @let data = step.docstring.as_ref().map(|docstring| &docstring.0);
                @let varies = step.text.contains('<') || data.is_some_and(|text| text.contains('<'));
                @let boards = if varies { None } else { boards(case, step.line) };
                li {
                    b.keyword { (step.keyword) } " "
                    @match step.text.split_once(':').filter(|_| boards.is_some()) {
                        Some((sentence, _)) => { (highlighted(sentence)) ":" }
                        None => (highlighted(&step.text)),
                    }
                    @if let Some(boards) = boards { (boards) } @else if let Some(text) = data { pre { (text) } }
                }
            }
        }
    }
}

/// The boards of the case's step at `line`, drawn as pieces of the puzzle that was given.
fn boards(case: &Case, line: usize) -> Option<Markup> {
    let position = case.calls.iter().position(|call| call.line == line)?;
    let call = &case.calls[position];
    let theme =
        case.calls[..=position].iter().rev().find_map(|call| match call.definition.role() {
            Role::Given(Puzzle::Lights) => Some(Theme::Lamps),
            Role::Given(Puzzle::Lattice | Puzzle::Endless) => Some(Theme::Stones),
            Role::Given(Puzzle::Template | Puzzle::Census) => Some(Theme::Squares),
            Role::When | Role::Then => None,
        })?;
    let pattern = call.definition.pattern;
    let are_overlays = theme == Theme::Squares && !pattern.ends_with("{board}");
    let are_dots = are_overlays || pattern.ends_with("{cells}");
    let picture = |board: &Board| match are_dots {
        true => Picture::new(theme, Board::empty(board.size())).marked(Mark::Dot, board.cells()),
        false => Picture::new(theme, board.clone()),
    };
    let cells: usize = call.boards().iter().flatten().map(|board| board.size().cells()).sum();
    (1..=LARGEST_DRAWN_BOARD).contains(&cells).then(|| {
        html! { @for group in call.boards() { (pictures(&group.iter().map(picture).collect::<Vec<_>>())) } }
    })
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

fn examples(contents: &Contents<'_>, table: &Block, cases: &[Ran<'_>]) -> Markup {
    let (header, rows) = (&table.rows[0], &table.rows[1..]);
    let cases = &cases[cases.partition_point(|ran| ran.0.line < header.line)..];
    let cases = &cases[..cases.partition_point(|ran| ran.0.line <= rows[rows.len() - 1].line)];
    let cells = |case: &Case| &rows[rows.partition_point(|row| row.line < case.line)].cells;
    let is_open = cases.len() <= LONGEST_OPEN_TABLE || worst(cases) != Verdict::Passed;
    let is_illustrated =
        |index: usize, ran: &Ran<'_>| index < MOST_ILLUSTRATED_ROWS || ran.1.stop.is_some();
    let evidence = cases
        .iter()
        .enumerate()
        .map(|(index, ran)| is_illustrated(index, ran).then(|| row_evidence(*ran)));
    let evidence: Vec<Markup> = evidence.map(Option::unwrap_or_default).collect();
    let has_evidence = evidence.iter().any(|cell| !cell.0.is_empty());
    html! {
        details.examples open[is_open] {
            summary { b.keyword { (table.keyword) ": " } (table.name) " " span.count { (counted(cases.len(), "row")) } }
            (contents.prose(&table.prose))
            div.scroll { table {
                thead { tr {
                    @for name in &header.cells { th { (name) } }
                    th { "result" }
                    @if has_evidence { th { "evidence" } }
                } }
                tbody {
                    @for (&(case, outcome), evidence) in cases.iter().zip(evidence) {
                        tr {
                            @for cell in cells(case) { td { (cell) } }
                            td { (badge(outcome.verdict().word())) }
                            @if has_evidence { td.found { (evidence) } }
                        }
                    }
                }
            } }
        }
    }
}

/// A row's last figure, or else the boards that its values made.
fn row_evidence((case, outcome): Ran<'_>) -> Markup {
    html! {
        (findings((case, outcome), &[]))
        @match outcome.figures.last() {
            Some(Figure::Boards(caption, boards)) => div title=(caption) { (pictures(boards)) },
            Some(chart) => (figure(chart)),
            None => @for call in &case.calls { @if let Some(boards) = boards(case, call.line) { (boards) } },
        }
    }
}

fn findings((case, outcome): Ran<'_>, figures: &[Figure]) -> Markup {
    html! {
        @if let Some(stop) = &outcome.stop {
            p.finding {
                b { "Claimed: " } (case.stopping_call(stop).text) br;
                b { @if stop.verdict == Verdict::Failed { "Computed: " } @else { "Undecided: " } } (stop.finding)
            }
        }
        @if !figures.is_empty() { div.evidence { @for found in figures { (figure(found)) } } }
    }
}
