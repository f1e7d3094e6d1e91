//! `gridproof verify`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anstyle::AnsiColor;
use clap::Args;
use itertools::Itertools;
use regex::Regex;

use super::Session;
use super::failure::{Failure, Status, print};
use super::file::OutputFile;
use super::format::Format;
use crate::spec::{Filter, Options, Problems, Run, Source, Suite, Tags, feature_files, report};
use crate::words::counted;

#[derive(Args)]
pub(super) struct Arguments {
    /// Feature files, or folders of them; FILE:LINE runs the rule, scenario or row at that line
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only scenarios with these tags, such as '@D12 or @corrected'
    #[arg(long, short, value_name = "EXPR")]
    tags: Option<Tags>,
    /// Only scenarios whose name, or whose rule's name, matches
    #[arg(long, value_name = "REGEX")]
    name: Option<Regex>,
    /// Load, lint and bind the steps, and run nothing
    #[arg(long)]
    dry_run: bool,
    /// Stop at the first scenario that does not pass
    #[arg(long)]
    fail_fast: bool,
}

pub(super) fn run(arguments: Arguments, session: Session) -> Result<Status, Failure> {
    let Arguments { paths, tags, name, dry_run, fail_fast } = arguments;
    let places = paths.iter().map(|path| with_lines(path)).collect_vec();
    // A file that is also given whole, or in a folder, runs whole.
    let whole = feature_files(
        &places
            .iter()
            .filter(|place| place.1.is_empty())
            .map(|place| place.0.clone())
            .collect_vec(),
    )
    .0;
    let is_whole =
        |path: &Path| whole.iter().any(|file| file.canonicalize().ok() == path.canonicalize().ok());
    let lines = places
        .iter()
        .flat_map(|(path, lines)| lines.iter().map(|&line| (path.clone(), line)))
        .filter(|(path, _)| !is_whole(path))
        .collect();
    let paths = places.into_iter().map(|place| place.0).collect_vec();

    let admit = |(format, path): &(Format, PathBuf)| {
        Ok((*format, OutputFile::admit(path, &["xml", "json", "txt", "log", "out", ""])?))
    };
    let files: Vec<(Format, OutputFile)> =
        session.files.iter().map(admit).collect::<Result<_, Failure>>()?;
    let suite = Suite::load_selected(&paths, &Filter { tags, name, lines });
    if let (true, Ok(suite)) = (dry_run, &suite) {
        return bound(suite, &session);
    }
    let options = Options {
        timeout: session.timeout,
        budget: session.budget,
        fail_fast,
        ..Options::default()
    };
    let run = suite.map(|suite| suite.run(&options));
    drop(session.bar);
    print(anstream::stdout().lock(), |out| {
        out.write_all(render(session.format, &run, true).as_bytes())
    })?;
    if paths.is_empty() && run.is_ok() {
        say_built_in();
    }
    for (format, file) in files {
        file.write(&anstream::adapter::strip_str(&render(format, &run, false)).to_string())?;
    }
    Ok(Status::of(&run?))
}

/// `FILE:LINE:LINE…`, unless a file has that very name.
fn with_lines(argument: &Path) -> (PathBuf, Vec<usize>) {
    let (mut path, mut lines) = (argument, Vec::new());
    while !path.exists()
        && let Some((file, line)) = path.to_str().and_then(|text| text.rsplit_once(':'))
        && let Ok(line) = line.parse()
        && !Path::new(file).is_dir()
    {
        path = Path::new(file);
        lines.push(line);
    }
    (path.into(), lines)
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
        (Format::Github, Ok(run)) => report::annotations(run) + &inert(&report::terminal(run)),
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

/// GitHub obeys a line that begins with `::` or holds `##[`, and a folder's name could make one.
fn inert(report: &str) -> String {
    report.replace("::", ":\u{2060}:").replace("##[", "##\u{2060}[")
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
