//! `gridproof verify`.

use std::io::Write;
use std::path::PathBuf;

use anstyle::AnsiColor;
use clap::Args;
use itertools::Itertools;

use super::Session;
use super::failure::{Failure, Status, print};
use super::file::OutputFile;
use super::fill::fill;
use super::format::Format;
use super::selection::Selection;
use crate::spec::{Options, Problems, Run, Source, Suite, feature_files, report};
use crate::words::counted;

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Load, lint and bind the steps, and run nothing
    #[arg(long)]
    dry_run: bool,
    /// Stop at the first scenario that does not pass
    #[arg(long)]
    fail_fast: bool,
    /// Write each answer in place of its ?
    #[arg(long, conflicts_with = "dry_run", requires = "paths")]
    fill: bool,
}

pub(super) fn run(arguments: Arguments, session: Session) -> Result<Status, Failure> {
    let reports = admit_reports(&arguments.selection, &session)?;
    let suite = arguments.selection.load();
    if let (true, Ok(suite)) = (arguments.dry_run, &suite) {
        return bound(suite, &session);
    }
    let options = Options {
        timeout: session.timeout,
        budget: session.budget,
        fail_fast: arguments.fail_fast,
        ..Options::default()
    };
    let run = suite.map(|suite| suite.run(&options));
    drop(session.bar);
    print(anstream::stdout().lock(), |out| {
        out.write_all(render(session.format, &run, true).as_bytes())
    })?;
    if arguments.selection.is_built_in() && run.is_ok() {
        say_built_in();
    }
    for (format, file) in reports {
        file.write(&anstream::adapter::strip_str(&render(format, &run, false)).to_string())?;
    }
    Ok(if arguments.fill { fill(&run?) } else { Status::of(&run?) })
}

fn admit_reports(
    selection: &Selection,
    session: &Session,
) -> Result<Vec<(Format, OutputFile)>, Failure> {
    if !session.reports.is_empty() {
        feature_files(&selection.paths())
            .0
            .iter()
            .try_for_each(|file| session.files.input(file))?;
    }
    let admit = |(format, path): &(Format, PathBuf)| {
        Ok((*format, session.files.output(path, format.extensions())?))
    };
    session.reports.iter().map(admit).collect()
}

/// No report is written for a dry run, since it could be taken for a pass.
fn bound(suite: &Suite, session: &Session) -> Result<Status, Failure> {
    let scenarios = suite.cases().len();
    let text = match session.format {
        Format::Json => serde_json::json!({ "dry_run": true, "scenarios": scenarios }).to_string(),
        _ => format!(
            "Dry run: {} loaded, with every step bound. Nothing was run.",
            counted(scenarios, "scenario")
        ),
    };
    print(std::io::stdout().lock(), |out| writeln!(out, "{text}")).map(|()| Status::Success)
}

/// On the terminal, problems go to standard error and so are left out here.
fn render(format: Format, run: &Result<Run, Problems>, is_terminal: bool) -> String {
    match (format, run) {
        (Format::Text, Ok(run)) => report::terminal(run),
        (Format::Pretty, Ok(run)) => {
            format!("{}\n{}\n", report::pretty(run, is_terminal), report::summary(run))
        }
        (Format::Github, Ok(run)) => {
            report::annotations(run) + &report::inert(&report::terminal(run))
        }
        (Format::Json, Ok(run)) => format!("{}\n", report::json(run)),
        (Format::Junit, Ok(run)) => report::junit(run),
        (Format::CucumberJson, Ok(run)) => report::cucumber_json(run),
        (Format::Text | Format::Pretty, Err(_)) if is_terminal => String::new(),
        (Format::Text | Format::Pretty, Err(problems)) => format!("{problems}\n"),
        (Format::Github, Err(problems)) => report::annotations_of_problems(problems),
        (Format::Json, Err(problems)) => format!("{}\n", report::json_of_problems(problems)),
        (Format::Junit, Err(problems)) => report::junit_of_problems(problems),
        (Format::CucumberJson, Err(problems)) => report::cucumber_json_of_problems(problems),
    }
}

fn say_built_in() {
    let beside = PathBuf::from("features");
    let texts = |sources: Vec<Source>| sources.into_iter().map(|source| source.text).collect_vec();
    let on_disk = || {
        feature_files(std::slice::from_ref(&beside))
            .0
            .iter()
            .flat_map(|file| Source::read(file))
            .collect()
    };
    let yellow = AnsiColor::BrightYellow.on_default().bold();
    let note = match beside.is_dir() && texts(on_disk()) != texts(Source::built_in()) {
        true => format!(
            "\n{yellow}warning: these were the built-in features, NOT the ones in the features/ folder here.{yellow:#}\nTo run those: gridproof verify features/"
        ),
        false => "These were the built-in features. Name files or folders to run your own.".into(),
    };
    writeln!(anstream::stderr(), "{note}").ok();
}
