//! cucumber's own step-by-step writer, told of each outcome once the run is over.
//!
//! The runner's own events would not do. They come out of order, they show a question and a refuted step
//! as plainly passed, and they cannot leave their thread, as a `Run` must.

use std::sync::Arc;

use cucumber::event::{self, Cucumber, Event, Scenario, Source, StepError};
use cucumber::writer::{self, Coloring, Verbosity};
use cucumber::{Writer, gherkin};
use itertools::Itertools;

use super::AS_EXPECTED;
use crate::spec::run::{ANY_STEP, for_cucumber};
use crate::spec::{Case, CaseOutcome, Run, StepResult};
use crate::steps::GridWorld;

/// Every step, with a sign for how it went. It may have styles if it is for standard output.
pub fn pretty(run: &Run, is_for_stdout: bool) -> String {
    let (mut text, cli) = (Vec::new(), writer::basic::Cli { verbose: 0, color: Coloring::Auto });
    let coloring = if is_for_stdout { Coloring::Auto } else { Coloring::Never };
    let mut writer = writer::Basic::raw(&mut text, coloring, Verbosity::ShowWorldAndDocString);
    let mut write =
        |event| futures::executor::block_on(writer.handle_event(Ok(Event::new(event)), &cli));
    for ran in run.cases().collect_vec().chunk_by(|a, b| a.0.feature == b.0.feature) {
        let cases = ran.iter().map(|(case, _)| *case).collect_vec();
        let feature = Source::new(for_cucumber(&run.features()[cases[0].feature], &cases));
        let ruled = feature.rules.iter().map(|rule| (Some(rule), &rule.scenarios));
        let mut ran = ran.iter();
        write(Cucumber::feature_started(feature.clone()));
        for (rule, scenarios) in [(None, &feature.scenarios)].into_iter().chain(ruled) {
            let rule = rule.cloned().map(Source::new);
            if let Some(rule) = &rule {
                write(Cucumber::rule_started(feature.clone(), rule.clone()));
            }
            for (scenario, (case, outcome)) in scenarios.iter().zip(&mut ran) {
                let scenario = Source::<gherkin::Scenario>::new(scenario.clone());
                for event in events(case, outcome) {
                    let event = event.with_retries(None);
                    write(Cucumber::scenario(
                        feature.clone(),
                        rule.clone(),
                        scenario.clone(),
                        event,
                    ));
                }
            }
            if let Some(rule) = rule {
                write(Cucumber::rule_finished(feature.clone(), rule));
            }
        }
    }
    String::from_utf8_lossy(&text).into()
}

fn events(case: &Case, outcome: &CaseOutcome) -> Vec<Scenario<GridWorld>> {
    let mut events = vec![Scenario::Started];
    for (index, (call, step)) in case.calls.iter().zip(&outcome.steps).enumerate() {
        let kind =
            if index < case.background_steps { Scenario::Background } else { Scenario::Step };
        let ending = match step.result.fault() {
            None => event::Step::Passed(ANY_STEP.capture_locations(), None),
            Some(fault) => {
                event::Step::Failed(None, None, None, StepError::Panic(Arc::new(fault.to_string())))
            }
        };
        let written = Source::new(call.step.clone());
        events.extend([event::Step::Started, ending].map(|event| kind(written.clone(), event)));
        if let StepResult::Refuted(found) = &step.result {
            events.push(Scenario::Log(format!("      That is {AS_EXPECTED}: {found}\n")));
        }
    }
    events.push(Scenario::Finished);
    events
}
