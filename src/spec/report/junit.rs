//! The report for CI systems, as JUnit XML.

use itertools::Itertools;
use maud::{Markup, html};

use super::{explanation, full_name};
use crate::spec::{Case, Outcome, Problems, Run, Verdict};

/// A suite for each feature, and a case for each scenario and example row. An undecided case is an
/// error, so that no CI system takes it for a pass.
pub fn junit(run: &Run) -> String {
    let features = run.cases().chunk_by(|(case, _)| case.feature);
    let suites = features.into_iter().map(|(_, cases)| suite(run, &cases.collect_vec()));
    let (failures, errors) = (run.count(Verdict::Failed), run.count(Verdict::Undecided));
    document(html! {
        testsuites name="gridproof" tests=(run.cases().count()) failures=(failures) errors=(errors) {
            @for suite in suites { "\n" (suite) }
        }
    })
}

fn suite(run: &Run, cases: &[(&Case, &Outcome)]) -> Markup {
    let feature = &run.features()[cases[0].0.feature];
    let (name, path) = (&feature.block().name, &feature.source.path);
    let count = |verdict: Verdict| cases.iter().filter(|case| case.1.verdict() == verdict).count();
    let seconds = |time: std::time::Duration| format!("{:.3}", time.as_secs_f64());
    let time = seconds(cases.iter().map(|case| case.1.time).sum());
    html! {
        testsuite name=(name) tests=(cases.len()) failures=(count(Verdict::Failed)) errors=(count(Verdict::Undecided)) time=(time) {
            @for (case, outcome) in cases {
                @let class = feature.rules[case.rule].id().map_or_else(|| name.clone(), |id| format!("{name}: {id}"));
                "\n"
                testcase name=(full_name(case)) classname=(class) file=(path) line=(case.line) time=(seconds(outcome.time)) {
                    @if let Some(stop) = &outcome.stop {
                        @let text = explanation(path, case, outcome, stop);
                        @if stop.verdict == Verdict::Failed {
                            failure type="failed" message=(stop.finding) { (text) }
                        } @else {
                            error type="undecided" message=(stop.finding) { (text) }
                        }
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
                @for problem in problems {
                    "\n"
                    testcase name=(problem.message) classname=(problem.path.as_deref().unwrap_or("gridproof")) file=[&problem.path] line=[problem.line] {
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
