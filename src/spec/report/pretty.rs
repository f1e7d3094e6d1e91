//! cucumber's own step-by-step writer. It is given the run's events once that is over, so that the
//! scenarios come in the files' order.

use std::sync::Arc;

use cucumber::Writer;
use cucumber::event::{self, Cucumber, Event, StepError};
use cucumber::writer::{self, Coloring, Verbosity};

use super::AS_EXPECTED;
use crate::spec::{Case, Run, StepResult};
use crate::steps::{Fault, GridWorld};

/// Every step, with a sign for how it went. It may have styles if it is for standard output.
pub fn pretty(run: &Run, is_for_stdout: bool) -> String {
    let (mut text, cli) = (Vec::new(), writer::basic::Cli { verbose: 0, color: Coloring::Auto });
    let coloring = if is_for_stdout { Coloring::Auto } else { Coloring::Never };
    let mut writer = writer::Basic::raw(&mut text, coloring, Verbosity::ShowWorldAndDocString);
    let mut write =
        |event| futures::executor::block_on(writer.handle_event(Ok(Event::new(event)), &cli));
    let mut cases = run.cases().peekable();
    let mut previous: Option<&Case> = None;
    while let Some((case, outcome)) = cases.next() {
        let Some(Cucumber::Feature(feature, first)) = outcome.events.first() else { continue };
        let rule = if let event::Feature::Rule(rule, _) = first { Some(rule) } else { None };
        let is_elsewhere = |other: Option<&Case>| {
            other.is_none_or(|other| (other.feature, other.rule) != (case.feature, case.rule))
        };
        if previous.is_none_or(|previous| previous.feature != case.feature) {
            write(Cucumber::feature_started(feature.clone()));
        }
        if let Some(rule) = rule.filter(|_| is_elsewhere(previous)) {
            write(Cucumber::rule_started(feature.clone(), rule.clone()));
        }
        let mut results = outcome.steps.iter().map(|step| &step.result);
        for event in &outcome.events {
            amended(event.clone(), &mut results).into_iter().for_each(&mut write);
        }
        if let Some(rule) = rule.filter(|_| is_elsewhere(cases.peek().map(|next| next.0))) {
            write(Cucumber::rule_finished(feature.clone(), rule.clone()));
        }
        previous = Some(case);
    }
    String::from_utf8_lossy(&text).into()
}

/// cucumber is told that a question and a refuted step pass, so that their scenarios go on and pass.
/// Here the first is shown as failing, and the second gets a note.
fn amended<'a>(
    mut event: Cucumber<GridWorld>,
    results: &mut impl Iterator<Item = &'a StepResult>,
) -> Vec<Cucumber<GridWorld>> {
    let mut note = event.clone();
    if let Some(event::Scenario::Step(_, step) | event::Scenario::Background(_, step)) =
        of_scenario(&mut event)
        && !matches!(step, event::Step::Started)
    {
        match results.next() {
            Some(StepResult::Refuted(found)) => {
                let log = event::Scenario::Log(format!("      That is {AS_EXPECTED}: {found}\n"));
                of_scenario(&mut note).into_iter().for_each(|own| *own = log.clone());
                return vec![event, note];
            }
            Some(result) => result.fault().into_iter().for_each(|fault| *step = failed(&fault)),
            None => {}
        }
    }
    vec![event]
}

/// Without the world, which was emptied when its scenario ended.
fn failed(fault: &Fault) -> event::Step<GridWorld> {
    event::Step::Failed(None, None, None, StepError::Panic(Arc::new(fault.to_string())))
}

fn of_scenario(event: &mut Cucumber<GridWorld>) -> Option<&mut event::Scenario<GridWorld>> {
    use event::{Feature, Rule};
    match event {
        Cucumber::Feature(
            _,
            Feature::Scenario(_, own) | Feature::Rule(_, Rule::Scenario(_, own)),
        ) => Some(&mut own.event),
        _ => None,
    }
}
