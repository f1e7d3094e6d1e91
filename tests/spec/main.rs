//! The runner through its library interface: no false pass, and no false refusal.

mod alterations;
mod checks;
mod endless;
mod gherkin;
mod refusals;
mod runner;
mod sets;
mod slips;
mod steps;

use gridproof::spec::{Options, Problems, Run, Source, Suite};

fn load(text: &str) -> Result<Suite, Problems> {
    Suite::new(vec![Source::new("test.feature", text)])
}

/// The steps stand on lines 3 and on.
fn scenario(steps: &str) -> String {
    format!("Feature: F\nScenario: S\n{}", steps.replace(" | ", "\n"))
}

fn run(text: &str) -> Run {
    load(text).unwrap_or_else(|problems| panic!("{problems}")).run(&Options::default())
}

/// How a scenario ends: "passed", or the label and the text of what stopped it.
fn ending(steps: &str) -> String {
    let stop = run(&scenario(steps)).cases().next().unwrap().1.stop();
    stop.map_or("passed".into(), |stop| stop.fault.to_string())
}
