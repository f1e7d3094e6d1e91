//! One test for each file under `features/`, found when the tests run.

use std::path::{Path, PathBuf};

use gridproof::spec::{Options, Suite, Verdict, feature_files, report};
use libtest_mimic::{Arguments, Failed, Trial};

fn main() {
    let (files, problems) = feature_files(&["features".into()]);
    let options = Options::default();
    let run = |file: PathBuf| {
        let options = options.clone();
        Trial::test(file.display().to_string(), move || verify(&file, &options))
    };
    let mut trials: Vec<Trial> = files.into_iter().map(run).collect();
    for problem in problems {
        trials.push(Trial::test(problem.path.clone().unwrap_or_default(), move || {
            Err(problem.into())
        }));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn verify(file: &Path, options: &Options) -> Result<(), Failed> {
    let run = Suite::load(&[file.into()])?.run(options);
    let mut text = anstream::StripStream::new(Vec::new());
    report::conclusion(&run, &mut text)?;
    if run.verdict() == Verdict::Passed {
        Ok(())
    } else {
        Err(String::from_utf8(text.into_inner())?.into())
    }
}
