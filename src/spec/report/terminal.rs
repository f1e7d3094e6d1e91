//! The report for people: a line a claim, then what went wrong, then a summary.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::{explanation, full_name};
use crate::spec::{Claim, Run, Verdict};
use crate::words::{counted, grouped};

const BOLD: Style = Style::new().bold();

/// Writes the report with ANSI styles, which `anstream` strips where they are not wanted.
pub fn terminal(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    for claims in run.claims().chunk_by(|a, b| a.document() == b.document()) {
        let heading = claims[0].document();
        writeln!(out, "{BOLD}{heading}{BOLD:#}")?;
        for claim in claims {
            let (style, sign) = (style(claim.status()), sign(claim.status()));
            let id = claim.rule.id().map(|id| format!("{id:<3} ")).unwrap_or_default();
            let status = Some(claim.status()).filter(|&status| status != "confirmed");
            let status =
                status.map(|status| format!("{style}{}:{style:#} ", status.to_uppercase()));
            let part =
                if claim.is_partial { " (in part: some scenarios were not selected)" } else { "" };
            writeln!(
                out,
                "  {style}{sign}{style:#} {id}{}{}{part}",
                status.unwrap_or_default(),
                claim.name
            )?;
        }
        writeln!(out)?;
    }
    conclusion(run, out)
}

/// The end of the report: each case that did not pass, and the summary.
pub fn conclusion(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    for (case, outcome) in run.cases() {
        let Some(stop) = &outcome.stop else { continue };
        let status = stop.verdict.word();
        let style = style(status);
        writeln!(
            out,
            "{style}{}{style:#} {BOLD}{}{BOLD:#}",
            status.to_uppercase(),
            full_name(case)
        )?;
        for line in
            explanation(&run.features()[case.feature].source.path, case, outcome, stop).lines()
        {
            writeln!(out, "{}", format!("  {line}").trim_end())?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{}", summary(run))
}

/// The sign that goes with a verdict's word.
pub fn sign(status: &str) -> char {
    match status {
        "confirmed" | "passed" => '✓',
        "corrected" => '≠',
        "undecided" => '?',
        _ => '✗',
    }
}

fn style(status: &str) -> Style {
    match status {
        "confirmed" => AnsiColor::Green.on_default(),
        "corrected" => AnsiColor::Yellow.on_default().bold(),
        "undecided" => AnsiColor::Magenta.on_default().bold(),
        _ => AnsiColor::Red.on_default().bold(),
    }
}

/// The tally of claims, if any has an id, and then of scenarios.
pub fn summary(run: &Run) -> String {
    let tallies =
        run.claims().iter().filter(|claim| claim.rule.id().is_some()).counts_by(Claim::status);
    let statuses = ["confirmed", "corrected", "failed", "undecided"].into_iter();
    let mut tally =
        statuses.filter_map(|status| Some(format!("{} {status}", tallies.get(status)?)));
    let claims = match tallies.values().sum::<usize>() {
        0 => String::new(),
        total => format!("{}: {}\n", counted(total, "claim"), tally.join(", ")),
    };
    let undecided = match run.count(Verdict::Undecided) {
        0 => String::new(),
        count => format!(", {} undecided", grouped(count)),
    };
    let [passed, failed] =
        [Verdict::Passed, Verdict::Failed].map(|verdict| grouped(run.count(verdict)));
    format!(
        "{claims}{}: {passed} passed, {failed} failed{undecided}",
        counted(run.cases().count(), "scenario")
    )
}
