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
        .filter_run(features, |_, _, scenario| !scenario.tags.contains(&"refuted".into()));
    let writer = tokio::runtime::Runtime::new().unwrap().block_on(run);
    assert_eq!(Stats::<GridWorld>::parsing_errors(&*writer), 0);
    (writer.scenarios_stats().passed, writer.scenarios_stats().failed)
}

fn stock_passes() -> Result<(), Failed> {
    for folder in ["1-lights-out", "2-lattice", "3-ormat", "4-beyond"] {
        let folder = Path::new("features").join(folder);
        let suite =
            Suite::load(std::slice::from_ref(&folder))?.retain(|case| !case.is_refuted())?;
        assert_eq!(stock(&folder), (suite.cases().len(), 0), "{}", folder.display());
    }
    Ok(())
}

fn stock_fails() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let scenarios = ["it needs 7 stones", "it needs 6 stones", "it wants 7 stones"]
        .map(|step| format!("Scenario: S\nGiven a 5×5 lattice\nThen {step}\n"));
    std::fs::write(
        folder.path().join("mine.feature"),
        format!("Feature: F\n{}", scenarios.concat()),
    )?;
    assert_eq!(stock(folder.path()), (1, 2));
    Ok(())
}
