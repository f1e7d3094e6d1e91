//! The report for CI systems, as JUnit XML.

use std::collections::HashSet;

use itertools::Itertools;
use maud::{Markup, html};

use super::{AS_EXPECTED, explanation};
use crate::spec::claim::claim_id;
use crate::spec::{Case, CaseOutcome, Problems, Run, StepResult, Verdict};

/// A suite for each feature, and a case for each scenario and example row. An undecided case is an
/// error, so that no CI system takes it for a pass.
pub fn junit(run: &Run) -> String {
    let features = run.cases().chunk_by(|(case, _)| case.feature);
    let mut taken = HashSet::new();
    let suites =
        features.into_iter().map(|(_, cases)| suite(run, &cases.collect_vec(), &mut taken));
    let (failures, errors) =
        (run.count(Verdict::Failed) + run.count(Verdict::Asked), run.count(Verdict::Undecided));
    document(html! {
        testsuites name="gridproof" tests=(run.cases().count()) failures=(failures) errors=(errors) {
            @for suite in suites { "\n" (suite) }
        }
    })
}

/// CI systems merge cases of one name, so a name that is `taken` gets its place added.
fn suite(run: &Run, cases: &[(&Case, &CaseOutcome)], taken: &mut HashSet<String>) -> Markup {
    let feature = &run.features()[cases[0].0.feature];
    let (name, path) = (&feature.gherkin.name, &feature.source.path);
    // They also read a class as a dotted path, and would show `.feature` as its last part.
    let stem = std::path::Path::new(path).with_extension("").to_string_lossy().into_owned();
    let class = if name.is_empty() { stem.as_str() } else { name.trim_end_matches(".feature") };
    let mut unique_name = |case: &Case| {
        let rule = feature
            .rule(case)
            .map(|rule| format!("{}: ", claim_id(&rule.tags).unwrap_or(&rule.name)));
        let plain = case.full_name();
        let names = [
            plain.clone(),
            format!("{}{plain}", rule.unwrap_or_default()),
            format!("{plain} at {stem}:{}", case.line),
        ];
        names.into_iter().find(|name| taken.insert(name.clone())).unwrap_or(plain)
    };
    let count = |verdict: Verdict| cases.iter().filter(|case| case.1.verdict() == verdict).count();
    let seconds = |time: std::time::Duration| format!("{:.3}", time.as_secs_f64());
    let time = seconds(cases.iter().map(|case| case.1.time()).sum());
    html! {
        testsuite name=(name) tests=(cases.len()) failures=(count(Verdict::Failed) + count(Verdict::Asked)) errors=(count(Verdict::Undecided)) time=(time) {
            @for (case, outcome) in cases {
                @let class = feature.rule(case).and_then(|rule| claim_id(&rule.tags)).map_or_else(|| class.into(), |id| format!("{class}: {id}"));
                "\n"
                testcase name=(unique_name(case)) classname=(class) file=(path) line=(case.line) time=(seconds(outcome.time())) {
                    @if let Some(stop) = outcome.stop() {
                        @let text = explanation(path, case, outcome);
                        @if stop.verdict() == Verdict::Undecided {
                            error type="undecided" message=(stop.fault.text()) { (text) }
                        } @else {
                            failure type=(stop.verdict().word()) message=(stop.fault.text()) { (text) }
                        }
                    } @else if let Some(StepResult::Refuted(found)) = outcome.steps.last().map(|step| &step.result) {
                        system-out { "The last step is " (AS_EXPECTED) ": " (found) }
                    }
                }
            }
        }
    }
}

/// A case in error for each reason why a suite could not run.
pub fn junit_of_problems(Problems(problems): &Problems) -> String {
    document(html! {
        testsuites name="gridproof" tests=(problems.len()) failures="0" errors=(problems.len()) {
            testsuite name="Loading the features" tests=(problems.len()) failures="0" errors=(problems.len()) {
                @for (number, problem) in (1..).zip(problems) {
                    "\n"
                    testcase name={ (number) ". " (problem.message) } classname="Loading the features" file=[&problem.path] line=[problem.line] time="0" {
                        error type="problem" message=(problem.message) { (problem) }
                    }
                }
            }
        }
    })
}

fn document(root: Markup) -> String {
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", root.into_string())
}
