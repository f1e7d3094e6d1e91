//! A feature as cucumber's runner is given it, and the way into the events that come back.

use std::sync::LazyLock;

use cucumber::event::{self, Cucumber};
use cucumber::gherkin::{self, LineCol};
use regex::Regex;

use crate::spec::{Case, Feature};
use crate::steps::GridWorld;

/// The steps are bound already, so cucumber has nothing to match.
pub static ANY_STEP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("").expect("the pattern is valid"));

/// The feature with just these cases as its scenarios, their examples put in. It has no tags, since
/// cucumber lets some of them skip, retry or reorder a scenario.
pub fn for_cucumber(feature: &Feature, cases: &[&Case]) -> gherkin::Feature {
    let scenario = |case: &&Case| {
        let (written, own) = (feature.scenario(case), &case.calls[case.background_steps..]);
        gherkin::Scenario::builder()
            .keyword(written.keyword.clone())
            .name(case.name.clone())
            .steps(own.iter().map(|call| call.step.clone()).collect())
            .position(LineCol { line: case.line, ..written.position })
            .build()
    };
    let top = &feature.gherkin;
    let mut trimmed = gherkin::Feature::builder()
        .keyword(top.keyword.clone())
        .name(top.name.clone())
        .background(top.background.clone())
        .position(top.position)
        .path(top.path.clone())
        .build();
    for cases in cases.chunk_by(|a, b| a.rule == b.rule) {
        let scenarios = cases.iter().map(scenario).collect();
        match feature.rule(cases[0]) {
            None => trimmed.scenarios = scenarios,
            Some(rule) => trimmed.rules.push(
                gherkin::Rule::builder()
                    .keyword(rule.keyword.clone())
                    .name(rule.name.clone())
                    .background(rule.background.clone())
                    .scenarios(scenarios)
                    .position(rule.position)
                    .build(),
            ),
        }
    }
    trimmed
}

/// What happened to a scenario, if the event is of one.
pub fn of_a_scenario(event: &Cucumber<GridWorld>) -> Option<&event::Scenario<GridWorld>> {
    use event::{Feature, Rule};
    match event {
        Cucumber::Feature(
            _,
            Feature::Scenario(_, own) | Feature::Rule(_, Rule::Scenario(_, own)),
        ) => Some(&own.event),
        _ => None,
    }
}
