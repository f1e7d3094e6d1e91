//! The command line.

mod answer;
mod book;
mod failure;
mod input;
mod lattice;
mod lights;
mod ormat;
mod progress;
mod puzzle;
mod steps;
mod verify;

use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, Subcommand, ValueEnum};

use crate::Budget;
use failure::{Failure, Status};
use puzzle::Puzzle;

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

Exit status: 0 answered or verified, 1 a scenario failed or a lattice has a gap, 2 bad input, \
3 undecided within the time or memory budget."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The form of the results
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Give up after this long; for features, on each scenario
    #[arg(long, global = true, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
}

#[derive(Subcommand)]
enum Command {
    /// Run the given features, or else the built-in ones
    #[command(
        after_help = "Examples:\n  gridproof verify\n  gridproof verify --tags '@D12 or @corrected'\n  gridproof verify mine.feature --format junit"
    )]
    Verify(verify::Arguments),
    /// List the steps that scenarios are written in
    #[command(after_help = "Example:\n  gridproof steps")]
    Steps,
    /// Run the features and build the book
    #[command(
        after_help = "Examples:\n  gridproof book --open\n  gridproof book my-features/ --out my-book"
    )]
    Book(book::Arguments),
    /// Lights Out: clear a board, or count its special ones
    #[command(after_help = "Example:\n  gridproof lights solve --all-on 5")]
    Lights(Puzzle<lights::Question>),
    /// The lattice puzzle: cover a grid with the fewest stones
    #[command(after_help = "Example:\n  gridproof lattice solve 19")]
    Lattice(Puzzle<lattice::Question>),
    /// The Ormat Game: cover a template with the fewest overlays
    #[command(after_help = "Example:\n  gridproof ormat solve 111/111/110")]
    Ormat(Puzzle<ormat::Question>),
    /// What `mdbook serve docs` calls
    #[command(hide = true)]
    Preprocess(book::Preprocess),
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    /// For verify only
    Junit,
}

/// What every command is given.
struct Session {
    format: Format,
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
    let outcome = match Cli::try_parse() {
        Ok(cli) => run(cli),
        Err(help) if !help.use_stderr() => {
            failure::unless_closed(help.print()).map(|()| Status::Success)
        }
        Err(usage) => Err(Failure::Usage(usage)),
    };
    ExitCode::from(outcome.unwrap_or_else(Failure::report) as u8)
}

fn run(Cli { command, format, timeout }: Cli) -> Result<Status, Failure> {
    match (&command, format) {
        (Command::Verify(_), _) | (_, Format::Text) => {}
        (Command::Book(_), _) => {
            return Err(Failure::input("the book has one format: leave out --format"));
        }
        (_, Format::Junit) => return Err(Failure::input("--format junit is for verify only")),
        (_, Format::Json) => {}
    }
    let (bar, budget) = progress::Bar::watch(Budget::default().with_timeout(timeout));
    let session = Session { format, timeout, budget, bar };
    match command {
        Command::Verify(arguments) => verify::run(arguments, session),
        Command::Steps => steps::run(session),
        Command::Book(arguments) => book::run(arguments, session),
        Command::Preprocess(arguments) => book::preprocess(arguments, session),
        Command::Lights(puzzle) => puzzle.run(lights::answer, session),
        Command::Lattice(puzzle) => puzzle.run(lattice::answer, session),
        Command::Ormat(puzzle) => puzzle.run(ormat::answer, session),
    }
}
