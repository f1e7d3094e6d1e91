//! The report for programs.

use serde_json::{Value, json};

use crate::spec::{Case, CaseOutcome, Claim, Problem, Problems, Run, Scope, Verdict};

/// Counts of scenarios, the verdict of each claim with an id, and each scenario that did not pass.
pub fn json(run: &Run) -> Value {
    let claim = |claim: &Claim<'_>| {
        let source = claim.citation().map(|citation| {
            let document = claim.feature.source.folder.document().unwrap_or(claim.document());
            json!({ "document": document, "section": citation.section, "says": citation.says })
        });
        Some(json!({
            "id": claim.id?,
            "verdict": claim.status().word(),
            "name": claim.name,
            "partial": claim.is_partial,
            "source": source,
            "scope": claim.scope().word(),
            "tested": (claim.scope() != Scope::Complete).then(|| claim.scope().to_string()),
        }))
    };
    let stop = |(case, outcome): (&Case, &CaseOutcome)| {
        let stop = outcome.stop.as_ref()?;
        let call = case.stopping_call(stop);
        Some(json!({
            "scenario": case.full_name(),
            "verdict": stop.verdict().word(),
            "file": run.features()[case.feature].source.path,
            "line": call.line(),
            "claimed": call.text,
            "computed": stop.fault.text(),
        }))
    };
    json!({
        "passed": run.count(Verdict::Passed),
        "failed": run.count(Verdict::Failed),
        "undecided": run.count(Verdict::Undecided),
        "claims": run.claims().iter().filter_map(claim).collect::<Value>(),
        "failures": run.cases().filter_map(stop).collect::<Value>(),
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
        "problems": problems.iter().map(problem).collect::<Value>(),
    })
}
