//! The JSON that Cucumber's reporting tools read. cucumber's own writer drops a scenario that fails in
//! its background, and takes time in the square of the rows.
//!
//! As in cucumber-js, a background's steps stand in each scenario, and each example row is a scenario.

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::AS_EXPECTED;
use crate::spec::{Case, CaseOutcome, Feature, Problem, Problems, Run, StepOutcome, StepResult};
use crate::steps::parameters::docstring;
use crate::steps::vocabulary::Call;

/// A feature or a scenario.
#[derive(Serialize)]
struct Section<'a> {
    id: String,
    keyword: &'a str,
    name: String,
    description: &'a str,
    line: usize,
    tags: Vec<Value>,
    #[serde(flatten)]
    body: Body<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Body<'a> {
    Feature { uri: &'a str, elements: Vec<Section<'a>> },
    Scenario { r#type: &'static str, steps: Vec<Step<'a>> },
}

#[derive(Default, Serialize)]
struct Step<'a> {
    keyword: &'a str,
    name: String,
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    doc_string: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Value>,
    r#match: Match,
    result: StepStatus,
}

#[derive(Default, Serialize)]
struct Match {
    location: String,
}

#[derive(Default, Serialize)]
struct StepStatus {
    status: &'static str,
    /// In nanoseconds.
    duration: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    error_message: Option<String>,
}

/// A step that did not hold is `failed`, whatever the cause, so that no tool takes it for a pass.
pub fn cucumber_json(run: &Run) -> String {
    let by_feature = run.cases().chunk_by(|(case, _)| case.feature);
    let features = by_feature.into_iter().map(|(index, cases)| {
        let (feature, top) = (&run.features()[index], &run.features()[index].gherkin);
        let elements = cases.map(|(case, outcome)| scenario(feature, case, outcome)).collect();
        Section {
            id: feature.source.path.clone(),
            keyword: &top.keyword,
            name: top.name.clone(),
            description: top.description.as_deref().unwrap_or_default(),
            line: top.position.line,
            tags: tags(&top.tags, top.position.line),
            body: Body::Feature { uri: &feature.source.path, elements },
        }
    });
    written(&features.collect_vec())
}

/// The same for a suite that could not run: a feature with one failed step for each problem.
pub fn cucumber_json_of_problems<'a>(Problems(problems): &'a Problems) -> String {
    let feature = |(number, problem): (usize, &'a Problem)| {
        let (uri, line) =
            (problem.path.as_deref().unwrap_or("gridproof"), problem.line.unwrap_or(1));
        let section = |keyword: &'static str, name: String, body: Body<'a>| Section {
            id: format!("problem-{number};{keyword}"),
            keyword,
            name,
            description: "",
            line,
            tags: Vec::new(),
            body,
        };
        let result =
            StepStatus { status: "failed", duration: 0, error_message: Some(problem.to_string()) };
        let r#match = Match { location: format!("{uri}:{line}") };
        let steps = vec![Step {
            keyword: "* ",
            name: "the file loads".into(),
            line,
            r#match,
            result,
            ..Step::default()
        }];
        let elements = vec![section(
            "Scenario",
            problem.message.clone(),
            Body::Scenario { r#type: "scenario", steps },
        )];
        section("Feature", format!("Loading {uri}"), Body::Feature { uri, elements })
    };
    written(&(1..).zip(problems).map(feature).collect_vec())
}

fn scenario<'a>(feature: &'a Feature, case: &'a Case, outcome: &CaseOutcome) -> Section<'a> {
    let written = feature.scenario(case);
    let steps =
        case.calls.iter().enumerate().map(|(index, call)| step(call, outcome.steps.get(index)));
    Section {
        id: format!("{};{}", feature.source.path, case.line),
        keyword: &written.keyword,
        name: case.full_name(),
        description: written.description.as_deref().unwrap_or_default(),
        line: case.line,
        tags: tags(&case.tags, written.position.line),
        body: Body::Scenario { r#type: "scenario", steps: steps.collect() },
    }
}

fn step<'a>(call: &'a Call, outcome: Option<&StepOutcome>) -> Step<'a> {
    let error_message =
        outcome.and_then(|outcome| outcome.result.fault()).map(|fault| fault.to_string());
    let status = match (outcome, &error_message) {
        (None, _) => "skipped",
        (Some(_), None) => "passed",
        (Some(_), Some(_)) => "failed",
    };
    // Its name is the one part of a step that every tool shows.
    let name = match outcome.map(|outcome| &outcome.result) {
        Some(StepResult::Refuted(found)) => format!("{} ({AS_EXPECTED}: {found})", call.text()),
        _ => call.text().into(),
    };
    let location = call.definition.location;
    Step {
        keyword: &call.step.keyword,
        name,
        line: call.line(),
        doc_string: docstring(&call.step)
            .map(|text| json!({ "value": text.trim_end_matches('\n'), "line": call.line() + 1 })),
        rows: call
            .step
            .table
            .as_ref()
            .map(|table| table.rows.iter().map(|cells| json!({ "cells": cells })).collect()),
        r#match: Match { location: format!("{}:{}", location.path, location.line) },
        result: StepStatus {
            status,
            duration: outcome.map_or(0, |outcome| outcome.time.as_nanos() as u64),
            error_message,
        },
    }
}

/// gherkin keeps no line for a tag, so each gets that of what it marks.
fn tags(names: &[String], line: usize) -> Vec<Value> {
    names.iter().map(|name| json!({ "name": format!("@{name}"), "line": line })).collect()
}

fn written(features: &[Section<'_>]) -> String {
    serde_json::to_string(features).expect("every key is a string") + "\n"
}
