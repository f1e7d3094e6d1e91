//! The report for people: a line a claim, then what went wrong, then a summary.

use std::fmt::{self, Write};

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::explanation;
use crate::spec::{Claim, Run, Status, Verdict};
use crate::words::{counted, grouped};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// The report, with ANSI styles, which `anstream` strips where they are not wanted.
pub fn terminal(run: &Run) -> String {
    let mut text = String::new();
    write_claims(run, &mut text).ok();
    text + &conclusion(run)
}

/// The end of the report: each case that did not pass, and the summary.
pub fn conclusion(run: &Run) -> String {
    let mut text = String::new();
    write_failures(run, &mut text).ok();
    text + &summary(run) + "\n"
}

fn write_claims(run: &Run, out: &mut String) -> fmt::Result {
    for claims in run.claims().chunk_by(|a, b| a.document() == b.document()) {
        let heading = claims[0].document();
        writeln!(out, "{BOLD}{heading}{BOLD:#}")?;
        for claim in claims {
            let (style, sign) = (style(claim.status()), claim.status().sign());
            let id = claim.id.map(|id| format!("{id:<3} ")).unwrap_or_default();
            let status = Some(claim.status()).filter(|&status| status != Status::Confirmed);
            let status =
                status.map(|status| format!("{style}{}:{style:#} ", status.word().to_uppercase()));
            let scope = claim.scope().map(|scope| format!("{}: ", scope.word()));
            let part = if claim.is_partial {
                "; in part, since some scenarios were not selected"
            } else {
                ""
            };
            writeln!(
                out,
                "  {style}{sign}{style:#} {id}{}{} {DIM}({}{}{part}){DIM:#}",
                status.unwrap_or_default(),
                claim.name,
                scope.unwrap_or_default(),
                claim.tested(),
            )?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_failures(run: &Run, out: &mut String) -> fmt::Result {
    for (case, outcome) in run.cases() {
        let Some(stop) = outcome.stop() else { continue };
        let status = Status::from(stop.verdict());
        let style = style(status);
        writeln!(
            out,
            "{style}{}{style:#} {BOLD}{}{BOLD:#}",
            status.word().to_uppercase(),
            case.full_name()
        )?;
        for line in explanation(&run.features()[case.feature].source.path, case, outcome).lines() {
            writeln!(out, "{}", format!("  {line}").trim_end())?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn style(status: Status) -> Style {
    match status {
        Status::Confirmed => AnsiColor::Green.on_default(),
        Status::Asked => AnsiColor::Cyan.on_default().bold(),
        Status::Corrected | Status::Refuted => AnsiColor::Yellow.on_default().bold(),
        Status::Undecided => AnsiColor::Magenta.on_default().bold(),
        Status::Failed => AnsiColor::Red.on_default().bold(),
    }
}

/// Such as "2 claims: 1 confirmed, 1 corrected (1 complete, 1 sampled)".
fn tally(claims: &[&Claim<'_>], whose: &str) -> String {
    let statuses = claims.iter().map(|claim| claim.status()).sorted().dedup_with_count();
    let scopes =
        claims.iter().filter_map(|claim| Some(claim.scope()?.word())).sorted().dedup_with_count();
    let scopes = scopes.map(|(count, scope)| format!("{count} {scope}")).join(", ");
    format!(
        "{}{whose}: {}{}\n",
        counted(claims.len(), "claim"),
        statuses.map(|(count, status)| format!("{count} {}", status.word())).join(", "),
        if scopes.is_empty() { scopes } else { format!(" ({scopes})") },
    )
}

/// The tally of the claims that have an id, those with a source apart, and then of scenarios.
pub fn summary(run: &Run) -> String {
    let claims = run.claims();
    let (cited, own): (Vec<_>, Vec<_>) = claims
        .iter()
        .filter(|claim| claim.id.is_some())
        .partition(|claim| claim.citation().is_some());
    let tallies =
        [(&cited, " of the sources"), (&own, if cited.is_empty() { "" } else { " of our own" })];
    let claims: String = tallies
        .iter()
        .filter(|(claims, _)| !claims.is_empty())
        .map(|(claims, whose)| tally(claims, whose))
        .collect();
    let always = [Verdict::Passed, Verdict::Failed];
    let verdicts = always.into_iter().chain(
        [Verdict::Undecided, Verdict::Asked].into_iter().filter(|&verdict| run.count(verdict) > 0),
    );
    let counts = verdicts
        .map(|verdict| format!("{} {}", grouped(run.count(verdict)), verdict.word()))
        .join(", ");
    format!("{claims}{}: {counts}", counted(run.cases().count(), "scenario"))
}
