//! `gridproof lights`.

use std::path::PathBuf;

use clap::Subcommand;
use serde_json::json;

use super::Failure;
use super::answer::{Answer, Detail};
use super::input::{self, BOARD_HELP, SIZE_HELP};
use super::puzzle::{Request, admit_listing};
use crate::budget::confirm;
use crate::grid::{Board, Size, Theme};
use crate::lights::{self, MAX_SEARCHED_NULLITY, Outcome, check, self_solving};
use crate::words::{counted, grouped};

#[derive(Subcommand)]
pub(super) enum Question {
    /// Find presses that clear a board, the fewest where that can be proved
    #[command(
        after_help = "Examples:\n  gridproof lights solve 110/011/101\n  gridproof lights solve --all-on 19"
    )]
    Solve {
        #[arg(help = BOARD_HELP, allow_hyphen_values = true, required_unless_present = "all_on")]
        board: Option<PathBuf>,
        /// Start from a board of this size with every light on
        #[arg(long, value_name = "SIZE", conflicts_with = "board")]
        all_on: Option<Size>,
        /// Take any solution, and skip the search for the shortest
        #[arg(long)]
        any: bool,
    },
    /// Count the boards that are cleared by pressing exactly their lit cells
    #[command(after_help = "Example:\n  gridproof lights self-solving 3 --list")]
    SelfSolving {
        #[arg(help = SIZE_HELP)]
        size: Size,
        /// Show boards that generate them all
        #[arg(long)]
        basis: bool,
        /// Show them all
        #[arg(long)]
        list: bool,
    },
    /// Give the dimension of the sets of presses that change nothing
    #[command(after_help = "Example:\n  gridproof lights nullity 19")]
    Nullity {
        #[arg(help = SIZE_HELP)]
        size: Size,
    },
}

pub(super) fn answer(question: Question, request: &Request<'_>) -> Result<Answer, Failure> {
    match question {
        Question::Solve { all_on: Some(size), any, .. } => solve(&Board::full(size), any, request),
        Question::Solve { board, any, .. } => {
            solve(&input::board(&board.unwrap_or_default(), request.files)?, any, request)
        }
        Question::SelfSolving { size, basis, list } => self_solving(size, basis, list, request),
        Question::Nullity { size } => {
            let nullity = lights::nullity(size);
            let text = format!(
                "{size} has nullity {nullity}: each solvable board has {}.",
                doubled(nullity, "solution")
            );
            let svg = request.draw_all(size, Theme::Lamps, || lights::quiet_patterns(size))?;
            Ok(Answer::new(text, json!({ "nullity": nullity }), svg))
        }
    }
}

/// Two to a power, as a count of something.
fn doubled(power: usize, noun: &str) -> String {
    if power < 64 { counted(1u64 << power, noun) } else { format!("2^{power} {noun}s") }
}

fn solve(lit: &Board, any: bool, request: &Request<'_>) -> Result<Answer, Failure> {
    let outcome = if any { lights::solve_any } else { lights::solve }(lit, request.budget)?;
    let svg = request.draw(lit.size(), || Ok(outcome.picture(lit).svg()))?;
    let (size, solutions) = (lit.size(), outcome.solutions().to_string());
    Ok(match outcome {
        Outcome::Solved(solution) => {
            let count = solution.presses.count();
            let standing = match solution.nullity {
                0 => "That is the only solution.".into(),
                nullity if solution.fewest => {
                    format!("That is the fewest among its {}.", doubled(nullity, "solution"))
                }
                _ if any => "That may not be the shortest solution.".into(),
                nullity => format!(
                    "That may not be the shortest solution: the nullity is {nullity}, and the search stops at {MAX_SEARCHED_NULLITY}."
                ),
            };
            let text =
                format!("This {size} board is cleared by {}. {standing}", counted(count, "press"));
            let numbers = json!({ "solvable": true, "press_count": count, "fewest": solution.fewest, "solutions": solutions });
            Answer::new(text, numbers, svg)
                .with("presses", Detail::Board(Theme::Lamps.into(), solution.presses))
                .with("witness", Detail::Absent)
        }
        Outcome::Unsolvable { witness } => {
            let text = format!(
                "This {size} board cannot be solved. Every press toggles an even number of the witness's {}, and an odd number of them ({}) start lit, so one always stays on.",
                counted(witness.count(), "cell"),
                grouped((witness.clone() & lit).count()),
            );
            let numbers = json!({ "solvable": false, "press_count": null, "fewest": false, "solutions": solutions });
            Answer::new(text, numbers, svg)
                .with("presses", Detail::Absent)
                .with("witness", Detail::Board(Theme::Lamps.into(), witness))
        }
    })
}

fn self_solving(
    size: Size,
    basis: bool,
    list: bool,
    request: &Request<'_>,
) -> Result<Answer, Failure> {
    let dimension = self_solving::dimension(size);
    let boards = doubled(dimension, "self-solving board");
    let text = format!("{size} has {boards}, a space of dimension {}.", grouped(dimension));
    let numbers = json!({ "count": self_solving::count(size).to_string(), "dimension": dimension });
    let svg = if list {
        request.draw_all(size, Theme::Lamps, || self_solving::boards(size))
    } else {
        request.draw_all(size, Theme::Lamps, || self_solving::basis(size))
    };
    let mut answer = Answer::new(text, numbers, svg?);
    let checked = |heading: &'static str, boards: Vec<Board>| {
        confirm(boards.iter().all(check::is_self_solving), "a self-solving board")
            .map(|()| Detail::Boards(heading, Theme::Lamps.into(), boards))
    };
    if basis && !request.brief {
        admit_listing(&counted(dimension, "basis board"), dimension, size.cells())?;
        answer = answer.with("basis", checked("A basis:", self_solving::basis(size).collect())?);
    }
    if list && !request.brief {
        admit_listing(&boards, 2usize.saturating_pow(dimension as u32), size.cells())?;
        answer =
            answer.with("boards", checked("All of them:", self_solving::boards(size).collect())?);
    }
    Ok(answer)
}
