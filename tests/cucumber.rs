//! Each scenario under `features/` as a test of its own, and the same steps under stock cucumber.

use std::path::Path;
use std::sync::Arc;

use cucumber::writer::{self, Coloring, Stats};
use cucumber::{World, WriterExt};
use gridproof::GridWorld;
use gridproof::spec::{Case, Options, Suite, Verdict, report};
use libtest_mimic::{Arguments, Failed, Trial};
use pretty_assertions::assert_eq;

fn main() {
    let mut trials = match Suite::load(&["features".into()]) {
        Ok(suite) => scenarios(Arc::new(suite)),
        Err(problems) => vec![Trial::test("the features load", || Err(problems.into()))],
    };
    trials.push(Trial::test("stock cucumber passes the shipped features", stock_passes));
    trials.push(Trial::test("stock cucumber fails what is false or unknown", stock_fails));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn scenarios(suite: Arc<Suite>) -> Vec<Trial> {
    let options = Options::default();
    let trial = |case: &Case| {
        let (suite, options, place) = (suite.clone(), options.clone(), (case.feature, case.line));
        let path = &suite.features()[case.feature].source.path;
        Trial::test(format!("{path}:{} {}", case.line, case.full_name()), move || {
            let alone = Suite::clone(&suite).retain(|case| (case.feature, case.line) == place)?;
            let run = alone.run(&options);
            match run.verdict() {
                Verdict::Passed => Ok(()),
                _ => Err(anstream::adapter::strip_str(&report::conclusion(&run)).into()),
            }
        })
    };
    suite.cases().iter().map(trial).collect()
}

/// How many scenarios pass and fail with none of gridproof's loader or runner.
fn stock(features: &Path) -> (usize, usize) {
    let writer = writer::Basic::raw(std::io::sink(), Coloring::Never, 0).summarized();
    let run = GridWorld::cucumber()
        .with_writer(writer.assert_normalized())
        .fail_on_skipped()
        .with_default_cli()
        .filter_run(features, |feature, rule, scenario| {
            let mut tags = feature
                .tags
                .iter()
                .chain(rule.iter().flat_map(|rule| &rule.tags))
                .chain(&scenario.tags);
            tags.all(|tag| tag != "refuted")
        });
    let writer = tokio::runtime::Runtime::new().unwrap().block_on(run);
    assert_eq!(Stats::<GridWorld>::parsing_errors(&*writer), 0);
    (writer.scenarios_stats().passed, writer.scenarios_stats().failed)
}

fn stock_passes() -> Result<(), Failed> {
    let suite = Suite::load(&["features".into()])?.retain(|case| !case.is_refuted())?;
    assert_eq!(stock(Path::new("features")), (suite.cases().len(), 0));
    Ok(())
}

fn stock_fails() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let true_steps = ["it needs 7 stones", "2 of them have no pairs of adjacent stones"];
    let others = [
        "it needs 6 stones",
        "it wants 7 stones",
        "it needs ? stones",
        "none of them want 7 stones",
        "none of them are covered",
    ];
    let scenario = |step| {
        format!("Scenario: S\nGiven a 5×5 lattice\nWhen I take each minimum cover\nThen {step}\n")
    };
    let scenarios: Vec<String> = true_steps.into_iter().chain(others).map(scenario).collect();
    std::fs::write(
        folder.path().join("mine.feature"),
        format!("Feature: F\n{}", scenarios.concat()),
    )?;
    assert_eq!(stock(folder.path()), (true_steps.len(), others.len()));
    Ok(())
}
