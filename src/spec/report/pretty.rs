//! cucumber's own writers. They are told of the run in the files' order, once it is over.

use std::sync::Arc;
use std::time::SystemTime;

use cucumber::event::{self, Cucumber, Event, Source, StepError};
use cucumber::writer::{self, Coloring, Verbosity};
use cucumber::{Writer, gherkin};

use crate::spec::{Case, CaseOutcome, Feature, Problems, Run};
use crate::steps::GridWorld;

type Events = Vec<Event<Cucumber<GridWorld>>>;

/// Every step, with a sign for how it went. It may have styles if it is for standard output.
pub fn pretty(run: &Run, is_for_stdout: bool) -> String {
    let mut text = Vec::new();
    let cli = writer::basic::Cli { verbose: 0, color: Coloring::Auto };
    write(
        writer::Basic::raw(
            &mut text,
            if is_for_stdout { Coloring::Auto } else { Coloring::Never },
            Verbosity::ShowWorldAndDocString,
        ),
        &cli,
        run,
    );
    String::from_utf8_lossy(&text).into()
}

/// The JSON that Cucumber's reporting tools read.
pub fn cucumber_json(run: &Run) -> String {
    let mut text = Vec::new();
    write(writer::Json::raw(&mut text), &cucumber::cli::Empty, run);
    String::from_utf8_lossy(&text).into_owned() + "\n"
}

/// The same for a suite that could not run: a failed feature for each problem.
pub fn cucumber_json_of_problems(Problems(problems): &Problems) -> String {
    let mut text = Vec::new();
    let mut writer = writer::Json::raw(&mut text);
    let errors = problems.iter().map(|problem| {
        let path = problem.path.clone().unwrap_or_default().into();
        Err(gherkin::ParseFileError::Reading {
            path,
            source: std::io::Error::other(problem.to_string()),
        }
        .into())
    });
    for event in errors.chain([Ok(Event::new(Cucumber::<GridWorld>::Finished))]) {
        futures::executor::block_on(writer.handle_event(event, &cucumber::cli::Empty));
    }
    String::from_utf8_lossy(&text).into_owned() + "\n"
}

fn write<W: Writer<GridWorld>>(mut writer: W, cli: &W::Cli, run: &Run) {
    let mut events = vec![Event::new(Cucumber::Started)];
    let cases: Vec<(&Case, &CaseOutcome)> = run.cases().collect();
    for cases in cases.chunk_by(|a, b| a.0.feature == b.0.feature) {
        feature_events(&run.features()[cases[0].0.feature], cases, &mut events);
    }
    for event in events.into_iter().chain([Event::new(Cucumber::Finished)]) {
        futures::executor::block_on(writer.handle_event(Ok(event), cli));
    }
}

fn feature_events(feature: &Feature, cases: &[(&Case, &CaseOutcome)], events: &mut Events) {
    let own = Source::new(feature.gherkin.clone());
    events.push(Event::new(Cucumber::feature_started(own.clone())));
    for cases in cases.chunk_by(|a, b| a.0.rule == b.0.rule) {
        let rule = feature.rule(cases[0].0).cloned().map(Source::new);
        events
            .extend(rule.clone().map(|rule| Event::new(Cucumber::rule_started(own.clone(), rule))));
        for &(case, outcome) in cases {
            let written = feature.scenario(case);
            // The JSON writer would drop a rule's tags, so each scenario gets them.
            let scenario = gherkin::Scenario::builder()
                .keyword(written.keyword.clone())
                .name(case.name.clone())
                .steps(Vec::new())
                .tags(case.tags[feature.gherkin.tags.len()..].to_vec())
                .position(gherkin::LineCol { line: case.line, ..written.position });
            let scenario = Source::new(scenario.build());
            let of_scenario = |event: event::Scenario<GridWorld>| {
                Cucumber::scenario(
                    own.clone(),
                    rule.clone(),
                    scenario.clone(),
                    event.with_retries(None),
                )
            };
            events.extend(
                scenario_events(case, outcome, written.steps.len())
                    .into_iter()
                    .map(|event| event.map(of_scenario)),
            );
        }
        events.extend(rule.map(|rule| Event::new(Cucumber::rule_finished(own.clone(), rule))));
    }
    events.push(Event::new(Cucumber::feature_finished(own)));
}

/// The writers take a step's duration from the times of its events.
fn scenario_events(
    case: &Case,
    outcome: &CaseOutcome,
    own_steps: usize,
) -> Vec<Event<event::Scenario<GridWorld>>> {
    let after = |steps: usize, value: event::Scenario<GridWorld>| {
        let elapsed = steps
            .checked_sub(1)
            .map(|last| outcome.laps.get(last).copied().unwrap_or(outcome.time));
        let mut event = Event::new(value);
        event.at = SystemTime::UNIX_EPOCH + elapsed.unwrap_or_default();
        event
    };
    let mut events = vec![after(0, event::Scenario::Started)];
    let ran = outcome.halt().map_or(case.calls.len(), |stop| stop.call + 1);
    for (index, call) in case.calls.iter().enumerate().take(ran) {
        let (regex, location) = (&call.definition.regex, Some(call.definition.location));
        let mut captures = regex.capture_locations();
        regex.captures_read(&mut captures, &call.step.value);
        let result = match &outcome.stop {
            Some(stop) if stop.call == index => event::Step::Failed(
                Some(captures),
                location,
                None,
                StepError::Panic(Arc::new(stop.fault.to_string())),
            ),
            _ => event::Step::Passed(captures, location),
        };
        let of_step = if index + own_steps < case.calls.len() {
            event::Scenario::Background
        } else {
            event::Scenario::Step
        };
        let step = Source::new(call.step.clone());
        events.extend([
            after(index, of_step(step.clone(), event::Step::Started)),
            after(index + 1, of_step(step, result)),
        ]);
    }
    let note = outcome
        .refutation
        .as_ref()
        .map(|stop| format!("      That is false, as @refuted expects; {}\n", stop.fault));
    events.extend(note.map(|note| after(ran, event::Scenario::Log(note))));
    events.push(after(ran, event::Scenario::Finished));
    events
}
