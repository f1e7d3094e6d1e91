//! The command line.

mod answer;
mod book;
mod failure;
mod file;
mod fill;
mod format;
mod input;
mod lattice;
mod lights;
mod ormat;
mod progress;
mod puzzle;
mod selection;
mod steps;
mod verify;

use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, Subcommand};

use crate::Budget;
use failure::{Failure, Status};
use format::{Format, Output};
use puzzle::PuzzleCommand;

/// Proves the claims of three documents about three grid puzzles, and solves boards of your own.
#[derive(Parser)]
#[command(
    name = "gridproof",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  gridproof verify
  gridproof steps
  gridproof book --open
  gridproof lights solve 110/011/101
  gridproof lattice solve 19
  gridproof ormat solve 111/111/110

Exit status: 0 answered or verified, 1 a scenario failed or asked a question, or a lattice has a gap, 2 bad input, \
3 undecided within the time or memory budget, 4 a bug in gridproof."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// text or json; verify also has junit, pretty, cucumber-json and github, and FORMAT:FILE
    #[arg(long, global = true)]
    format: Vec<Output>,
    /// Give up after this long; for features, on each scenario
    #[arg(long, global = true, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
}

#[derive(Subcommand)]
enum Command {
    /// Run the given features, or else the built-in ones
    #[command(
        after_help = "Examples:\n  gridproof verify\n  gridproof verify --tags '@D12 or @corrected'\n  gridproof verify mine.feature:12\n  gridproof verify mine.feature --fill\n  gridproof verify features/ --format junit:report.xml"
    )]
    Verify(verify::Arguments),
    /// List the steps that scenarios are written in
    #[command(after_help = "Examples:\n  gridproof steps\n  gridproof steps stones cover")]
    Steps(steps::Arguments),
    /// Run the features and build the book
    #[command(
        after_help = "Examples:\n  gridproof book --open\n  gridproof book my-features/ --out my-book\n  gridproof book my-features/ --serve"
    )]
    Book(book::Arguments),
    /// Lights Out: clear a board, or count its special ones
    #[command(after_help = "Example:\n  gridproof lights solve --all-on 5")]
    Lights(PuzzleCommand<lights::Question>),
    /// The lattice puzzle: cover a grid with the fewest stones
    #[command(after_help = "Example:\n  gridproof lattice solve 19")]
    Lattice(PuzzleCommand<lattice::Question>),
    /// The Ormat Game: cover a template with the fewest overlays
    #[command(after_help = "Example:\n  gridproof ormat solve 111/111/110")]
    Ormat(PuzzleCommand<ormat::Question>),
    /// What `mdbook serve docs` calls
    #[command(hide = true)]
    Preprocess(book::Preprocess),
}

/// What every command is given.
struct Session {
    format: Format,
    /// Reports to write besides.
    reports: Vec<(Format, std::path::PathBuf)>,
    files: file::Files,
    timeout: Duration,
    budget: Budget,
    bar: progress::Bar,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let seconds = seconds.ok_or("write a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let mut is_for_github = false;
    let outcome = match Cli::try_parse() {
        Ok(cli) => {
            is_for_github = cli.format.iter().any(|output| output.format == Format::Github);
            run(cli)
        }
        Err(help) if !help.use_stderr() => {
            failure::unless_closed(help.print()).map(|()| Status::Success)
        }
        Err(usage) => Err(Failure::Usage(usage)),
    };
    ExitCode::from(outcome.unwrap_or_else(|failure| failure.report(is_for_github)) as u8)
}

fn run(Cli { command, format: outputs, timeout }: Cli) -> Result<Status, Failure> {
    let is_verify = matches!(command, Command::Verify(_));
    let (mut format, mut reports) = (None, Vec::new());
    for output in outputs {
        let is_plain =
            matches!(output.format, Format::Text | Format::Json) && output.file.is_none();
        if matches!(command, Command::Book(_)) && output.format != Format::Text {
            return Err(Failure::input("the book has one format: leave out --format"));
        } else if !is_verify && !is_plain {
            let file = if output.file.is_some() { ":FILE" } else { "" };
            return Err(Failure::input(format!(
                "--format {}{file} is for verify only",
                output.format.name()
            )));
        } else if let Some(file) = output.file {
            reports.push((output.format, file));
        } else if format.replace(output.format).is_some() {
            return Err(Failure::input(
                "only one format can go to standard output: write the others as FORMAT:FILE",
            ));
        }
    }
    let (bar, budget) = progress::Bar::watch(Budget::default().with_timeout(timeout));
    let session = Session {
        format: format.unwrap_or(Format::Text),
        reports,
        files: file::Files::default(),
        timeout,
        budget,
        bar,
    };
    match command {
        Command::Verify(arguments) => verify::run(arguments, session),
        Command::Steps(arguments) => steps::run(arguments, session),
        Command::Book(arguments) => book::run(arguments, session),
        Command::Preprocess(arguments) => book::preprocess(arguments, session),
        Command::Lights(puzzle) => puzzle.run(lights::answer, session),
        Command::Lattice(puzzle) => puzzle.run(lattice::answer, session),
        Command::Ormat(puzzle) => puzzle.run(ormat::answer, session),
    }
}
