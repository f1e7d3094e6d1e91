//! The report for programs.

use serde_json::{Value, json};

use crate::spec::{
    Case, CaseOutcome, Claim, Problem, Problems, Question, Run, Scope, Status, Verdict,
};
use crate::steps::Failure;

/// Counts of scenarios, the verdict of each claim with an id, each scenario that did not pass, and
/// the values of each `?`. What only asks has not passed, so to a program it has failed.
pub fn json(run: &Run) -> Value {
    json!({
        "passed": run.count(Verdict::Passed),
        "failed": run.count(Verdict::Failed) + run.count(Verdict::Asked),
        "undecided": run.count(Verdict::Undecided),
        "claims": run.claims().iter().filter_map(claim).collect::<Value>(),
        "failures": run.cases().filter_map(|(case, outcome)| failure(run, case, outcome)).collect::<Value>(),
        "answers": run.questions().iter().map(|question| answer(run, question)).collect::<Value>(),
    })
}

fn claim(claim: &Claim<'_>) -> Option<Value> {
    let source = claim.citation().map(|citation| {
        let document = claim.feature.source.folder.document().unwrap_or(claim.document());
        json!({ "document": document, "section": citation.section, "says": citation.says })
    });
    Some(json!({
        "id": claim.id?,
        "verdict": word(claim.status()),
        "name": claim.name,
        "partial": claim.is_partial,
        "source": source,
        "scope": claim.scope().map(Scope::word),
        "tested": claim.tested().to_string(),
    }))
}

fn word(status: Status) -> &'static str {
    if status == Status::Asked { Status::Failed.word() } else { status.word() }
}

fn failure(run: &Run, case: &Case, outcome: &CaseOutcome) -> Option<Value> {
    let stop = outcome.stop()?;
    let size = |Failure { size, boards, found }: &Failure| json!({ "size": size.to_string(), "boards": boards.to_string(), "computed": found });
    Some(json!({
        "scenario": case.full_name(),
        "verdict": word(stop.verdict().into()),
        "file": run.features()[case.feature].source.path,
        "line": case.calls[stop.call].line(),
        "claimed": case.calls[stop.call].text(),
        "computed": stop.fault.text(),
        "sizes": outcome.evidence.failures.iter().map(size).collect::<Value>(),
        "sizes_left_out": outcome.evidence.failures_left_out,
        "tested": outcome.evidence.extent.to_string(),
    }))
}

fn answer(run: &Run, question: &Question<'_>) -> Value {
    let values = || question.answer.iter().flat_map(|answer| &answer.values);
    json!({
        "path": run.features()[question.case.feature].source.path,
        "line": question.line,
        "scenario": question.case.full_name(),
        "values": values().map(|value| value.number.to_string()).collect::<Value>(),
        "sizes": values().map(|value| value.size.map(|size| size.to_string())).collect::<Value>(),
        "boards": values().map(|value| value.boards.to_string()).collect::<Value>(),
        "left_out": question.answer.map_or(0, |answer| answer.left_out),
        "complete": question.answer.is_some_and(|answer| answer.is_complete),
    })
}

/// The same shape for a suite that could not run. Each problem counts as a failure.
pub fn json_of_problems(Problems(problems): &Problems) -> Value {
    let problem = |problem: &Problem| json!({ "file": problem.path, "line": problem.line, "message": problem.message, "help": problem.help });
    json!({
        "passed": 0,
        "failed": problems.len(),
        "undecided": 0,
        "claims": [],
        "failures": [],
        "answers": [],
        "problems": problems.iter().map(problem).collect::<Value>(),
    })
}
