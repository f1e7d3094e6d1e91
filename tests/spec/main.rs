//! The runner through its library interface: no false pass, and no false refusal.

mod alterations;
mod gherkin;
mod refusals;
mod runner;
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
