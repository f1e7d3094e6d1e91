//! `gridproof lattice`.

use std::path::PathBuf;

use clap::Subcommand;
use itertools::Itertools;
use serde_json::json;

use super::answer::{Answer, Detail};
use super::input::{self, BOARD_HELP, SIZE_HELP};
use super::puzzle::Request;
use super::{Failure, Status};
use crate::grid::{Board, Size, Theme};
use crate::lattice::{self, FROM_SIDE, Proof};
use crate::words::{counted, grouped};

#[derive(Subcommand)]
pub(super) enum Question {
    /// Find a minimum cover, and say why it is minimum
    #[command(
        after_help = "Examples:\n  gridproof lattice solve 19 --svg go.svg\n  gridproof lattice solve 16x100 --prove"
    )]
    Solve {
        #[arg(help = SIZE_HELP)]
        size: Size,
        /// Compute the proof even where it would be cited: long boards 16 to 22 wide
        #[arg(long)]
        prove: bool,
    },
    /// Count the minimum covers
    #[command(after_help = "Example:\n  gridproof lattice count 19")]
    Count {
        #[arg(help = SIZE_HELP)]
        size: Size,
        /// Cut the shorter side after this many points, for a second way to the same count
        #[arg(long, value_name = "POINTS")]
        cut: Option<usize>,
    },
    /// Say whether stones cover their board, and how far they are from the best
    #[command(after_help = "Example:\n  gridproof lattice check 0100/0001/1000/0010")]
    Check {
        #[arg(help = BOARD_HELP, allow_hyphen_values = true)]
        board: PathBuf,
    },
    /// Prove the formula for all large boards
    #[command(after_help = "Example:\n  gridproof lattice theorem")]
    Theorem,
}

pub(super) fn answer(question: Question, request: &Request<'_>) -> Result<Answer, Failure> {
    match question {
        Question::Solve { size, prove } => {
            let best = if prove { lattice::prove } else { lattice::solve }(size, request.budget)?;
            let stones = best.stones.count();
            let text = format!(
                "{size} needs {}. {}",
                counted(stones, "stone"),
                reason(&best.proof, stones)
            );
            let svg = request.draw(size, || Ok(lattice::picture(&best.stones).svg()))?;
            let numbers = json!({ "stones": stones, "proof": provenance(&best.proof) });
            Ok(Answer::new(text, numbers, svg)
                .with("board", Detail::Board(Theme::Stones, best.stones)))
        }
        Question::Count { size, cut } => {
            if cut.is_some_and(|cut| cut >= size.upright().columns()) {
                return Err(Failure::input(format!(
                    "--cut must be less than the shorter side of {size}"
                )));
            }
            let svg = draw_best(size, request)?;
            let count = lattice::count_with_cut(
                size,
                cut.unwrap_or(lattice::usual_cut(size)),
                request.budget,
            )?;
            let (covers, stones) =
                (counted(&count.covers, "minimum cover"), counted(count.stones, "stone"));
            let numbers = json!({ "stones": count.stones, "count": count.covers.to_string() });
            Ok(Answer::new(format!("{size} has {covers} of {stones}."), numbers, svg))
        }
        Question::Check { board } => check(&input::board(&board)?, request),
        Question::Theorem => theorem(request),
    }
}

fn draw_best(size: Size, request: &Request<'_>) -> Result<Option<String>, Failure> {
    request.draw(size, || Ok(lattice::picture(&lattice::solve(size, request.budget)?.stones).svg()))
}

fn provenance(proof: &Proof) -> &'static str {
    if *proof == Proof::Cited { "cited" } else { "computed" }
}

fn reason(proof: &Proof, stones: usize) -> String {
    let fewer = grouped(stones - 1);
    match proof {
        Proof::Rows => "Computed: every way to fill each row was weighed.".into(),
        Proof::Sweep => format!("Computed: a sweep of the board finds no cover with {fewer}."),
        Proof::Ring(ring) => format!("Computed: the outer {} rings alone waste more than {fewer} can spare.", ring.depth),
        Proof::Theorem => format!("Computed: the border of any board this large wastes more than {fewer} can spare."),
        Proof::Placed => "The placed stones cover it already.".into(),
        Proof::Cited => "That fewer fail is cited from Gonçalves, Pinlou, Rao and Thomassé (2011); --prove computes it.".into(),
    }
}

fn check(board: &Board, request: &Request<'_>) -> Result<Answer, Failure> {
    let (size, stones, gaps) = (board.size(), board.count(), !lattice::coverage(board));
    let best = lattice::solve(size, request.budget)?;
    let (fewest, uncovered, placed) = (best.stones.count(), gaps.count(), counted(stones, "stone"));
    let cited = if best.proof == Proof::Cited { " (cited)" } else { "" };
    let text = match stones.saturating_sub(fewest) {
        _ if uncovered > 0 => {
            let first = gaps
                .cells()
                .take(3)
                .map(|(row, column)| format!("row {}, column {}", row + 1, column + 1))
                .join("; ");
            let (points, more) =
                (counted(uncovered, "point"), if uncovered > 3 { "; …" } else { "" });
            format!(
                "Not covered: with {placed}, this {size} lattice has {points} left ({first}{more}). It needs {}{cited}.",
                grouped(fewest)
            )
        }
        0 => format!("Covered with {placed}, the fewest possible on {size}{cited}."),
        spare => format!(
            "Covered with {placed}, {} more than the fewest possible on {size}{cited}.",
            grouped(spare)
        ),
    };
    let numbers = json!({ "covered": uncovered == 0, "stones": stones, "uncovered": uncovered, "minimum": fewest, "proof": provenance(&best.proof) });
    let answer =
        Answer::new(text, numbers, request.draw(size, || Ok(lattice::picture(board).svg()))?);
    Ok(match uncovered {
        0 => answer,
        _ => Answer {
            status: Status::Refuted,
            ..answer.with_picture(size, || lattice::picture(board))
        },
    })
}

fn theorem(request: &Request<'_>) -> Result<Answer, Failure> {
    let theorem = lattice::theorem(request.budget)?;
    let saving = theorem.saving().ok_or(crate::Undecided::Rejected("the formula"))?;
    let mut text = format!(
        "Proved: every m×n lattice with both sides at least {} needs ⌊(m+2)(n+2)/5⌋ − {saving} stones.",
        theorem.from_side
    );
    if !request.brief {
        text += &format!(
            "\n\nNo fewer. Five times the stones is the points plus the waste: arms off the board, and\n\
             points covered twice. A certificate with a number for each of the {states} states of the\n\
             outer {depth} rings shows that they alone waste at least 2(m+n) − {shortfall}, whatever the sides.\n\
             A separate checker confirmed it.\n\n\
             No more. Stones a knight's move apart, with each corner solved afresh, meet that bound on\n\
             {bases} sizes, one for each pair of remainders modulo 5. Five more rows or columns add as many\n\
             stones to the construction as to the bound.",
            states = grouped(theorem.certificate.potentials.len()),
            depth = theorem.certificate.depth,
            shortfall = theorem.shortfall,
            bases = theorem.bases.len(),
        );
    }
    let numbers = json!({ "proved": true, "from_side": theorem.from_side, "ring_depth": theorem.certificate.depth, "shortfall": theorem.shortfall });
    Ok(Answer::new(text, numbers, draw_best(Size::known(FROM_SIDE, FROM_SIDE), request)?))
}
