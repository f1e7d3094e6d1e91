//! A feature as cucumber's runner is given it, and the way into the events that come back.

use cucumber::event::{self, Cucumber};
use cucumber::gherkin::{self, LineCol};

use crate::spec::{Case, Feature};
use crate::steps::GridWorld;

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

/// The line of the scenario, if the event is that one of its steps passed.
pub fn passed_in(event: &Cucumber<GridWorld>) -> Option<usize> {
    use event::{Feature, Rule, Scenario, Step};
    let Cucumber::Feature(_, event) = event else { return None };
    let (Feature::Scenario(scenario, own) | Feature::Rule(_, Rule::Scenario(scenario, own))) =
        event
    else {
        return None;
    };
    let (Scenario::Step(_, step) | Scenario::Background(_, step)) = &own.event else { return None };
    matches!(step, Step::Passed(..)).then_some(scenario.position.line)
}
