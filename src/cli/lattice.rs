//! `gridproof lattice`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use itertools::Itertools;
use serde_json::json;

use super::answer::{Answer, Detail, Look};
use super::file::{Files, OutputFile};
use super::input::{self, BOARD_HELP, SIZE_HELP};
use super::puzzle::{Request, admit_listing};
use super::{Failure, Status};
use crate::grid::{Board, Size, Theme};
use crate::lattice::{self, Certificate, FROM_SIDE, Position, Proof, Sides};
use crate::words::{counted, grouped};

#[derive(Subcommand)]
pub(super) enum Question {
    /// Find a minimum cover, and say why it is minimum
    #[command(
        after_help = "Examples:\n  gridproof lattice solve 19 --svg go.svg\n  gridproof lattice solve 16x100 --prove\n  gridproof lattice solve --holes 000/010/000"
    )]
    Solve {
        #[command(flatten)]
        start: Start,
        /// Compute the proof even where it would be cited: long boards 16 to 22 wide
        #[arg(long)]
        prove: bool,
        /// Write the ring's certificate here, as JSON
        #[arg(long, value_name = "FILE")]
        certificate: Option<PathBuf>,
    },
    /// Count the minimum covers
    #[command(after_help = "Example:\n  gridproof lattice count 19")]
    Count {
        #[command(flatten)]
        start: Start,
        /// Cut the shorter side after this many points, for a second way to the same count
        #[arg(long, value_name = "POINTS")]
        cut: Option<usize>,
        /// Show them all
        #[arg(long)]
        list: bool,
    },
    /// Say whether stones cover their board, and how far they are from the best
    #[command(after_help = "Example:\n  gridproof lattice check 0100/0001/1000/0010")]
    Check {
        #[arg(help = BOARD_HELP, allow_hyphen_values = true)]
        board: PathBuf,
    },
    /// Prove the formula for all large boards
    #[command(after_help = "Example:\n  gridproof lattice theorem")]
    Theorem {
        /// Write its certificate here, as JSON
        #[arg(long, value_name = "FILE")]
        certificate: Option<PathBuf>,
    },
}

/// What is on the lattice already.
#[derive(Args)]
pub(super) struct Start {
    #[arg(help = format!("{SIZE_HELP}; --stones or --holes can give it"), required_unless_present_any = ["stones", "holes"])]
    size: Option<Size>,
    /// Stones that are already placed, and count in the total
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    stones: Option<PathBuf>,
    /// Points that take no stone and need no cover
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    holes: Option<PathBuf>,
}

impl Start {
    fn position(&self, files: &Files) -> Result<Position, Failure> {
        let read = |board: &Option<PathBuf>| {
            board.as_ref().map(|board| input::board(board, files)).transpose()
        };
        let (holes, stones) = (read(&self.holes)?, read(&self.stones)?);
        let size = self.size.or(holes.iter().chain(&stones).next().map(Board::size));
        let mut position =
            Position::new(size.ok_or(Failure::input("give a size, --stones or --holes"))?);
        if let Some(holes) = &holes {
            position = position
                .with_holes(holes)
                .map_err(|error| Failure::input(format!("--holes: {error}")))?;
        }
        if let Some(stones) = &stones {
            position = position
                .with_stones(stones)
                .map_err(|error| Failure::input(format!("--stones: {error}")))?;
        }
        Ok(position)
    }
}

pub(super) fn answer(question: Question, request: &Request<'_>) -> Result<Answer, Failure> {
    let admit =
        |file: Option<PathBuf>| file.map(|file| request.files.output(&file, &["json"])).transpose();
    match question {
        Question::Solve { start, prove, certificate } => {
            solve(&start.position(request.files)?, prove, admit(certificate)?, request)
        }
        Question::Count { start, cut, list } => {
            count(&start.position(request.files)?, cut, list, request)
        }
        Question::Check { board } => check(&input::board(&board, request.files)?, request),
        Question::Theorem { certificate } => theorem(admit(certificate)?, request),
    }
}

fn solve(
    position: &Position,
    prove: bool,
    certificate: Option<OutputFile>,
    request: &Request<'_>,
) -> Result<Answer, Failure> {
    let best = match position.is_blank() && !prove && certificate.is_none() {
        true => lattice::solve(position.size(), request.budget),
        false => lattice::complete(position, request.budget),
    }?;
    let stones = best.stones.count();
    match (certificate, &best.proof) {
        (None, _) => {}
        (Some(file), Proof::Ring(ring)) => file.write(&exported(ring))?,
        (Some(file), Proof::Theorem) => {
            file.write(&exported(&lattice::theorem(request.budget)?.certificate))?
        }
        (Some(_), proof) => {
            return Err(Failure::input(format!(
                "there is no certificate for {}, since its proof is no ring. {}",
                described(position),
                reason(proof, stones)
            )));
        }
    }
    let text = format!(
        "{} needs {}. {}",
        described(position),
        counted(stones, "stone"),
        reason(&best.proof, stones)
    );
    let svg = request.draw(position.size(), || {
        Ok(position.cleared().with_stones(&best.stones).map_err(Failure::input)?.picture().svg())
    })?;
    let numbers = json!({ "stones": stones, "proof": provenance(&best.proof) });
    Ok(Answer::new(text, numbers, svg).with("board", Detail::Board(look(position), best.stones)))
}

fn count(
    position: &Position,
    cut: Option<usize>,
    list: bool,
    request: &Request<'_>,
) -> Result<Answer, Failure> {
    let size = position.size();
    if cut.is_some_and(|cut| cut >= size.upright().columns()) {
        return Err(Failure::input(format!("--cut must be less than the shorter side of {size}")));
    }
    let count = lattice::count_completions(position, cut, request.budget)?;
    let (covers, stones) =
        (counted(&count.covers, "minimum cover"), counted(count.stones, "stone"));
    let mut boards = Vec::new();
    if list && !request.brief {
        admit_listing(&covers, usize::try_from(&count.covers).unwrap_or(usize::MAX), size.cells())?;
        boards = lattice::list_completions(position, usize::MAX, request.budget)?;
    }
    let svg = match boards.is_empty() {
        true => request
            .draw(size, || Ok(solve(position, false, None, request)?.svg.unwrap_or_default())),
        false => request.draw_all(size, look(position), || boards.iter().cloned()),
    };
    let numbers = json!({ "stones": count.stones, "count": count.covers.to_string() });
    let answer =
        Answer::new(format!("{} has {covers} of {stones}.", described(position)), numbers, svg?);
    Ok(if list {
        answer.with("boards", Detail::Boards("All of them:", look(position), boards))
    } else {
        answer
    })
}

fn look(position: &Position) -> Look {
    Look { theme: Theme::Stones, holes: position.holes().cloned() }
}

/// Such as "7×7 with 1 hole".
fn described(position: &Position) -> String {
    let placed = if position.is_blank() { 0 } else { position.stones().count() };
    let parts = [(position.holes().map_or(0, Board::count), "hole"), (placed, "placed stone")];
    let parts = parts
        .iter()
        .filter(|part| part.0 > 0)
        .map(|(count, noun)| counted(count, noun))
        .join(" and ");
    if parts.is_empty() {
        position.size().to_string()
    } else {
        format!("{} with {parts}", position.size())
    }
}

/// A certificate for one size serves it either way round, but its lap starts along the longer side.
fn exported(certificate: &Certificate) -> String {
    let Certificate { sides, depth, potentials } = certificate;
    let json = match sides {
        Sides::Exactly(size) => {
            json!({ "rows": size.rows(), "columns": size.columns(), "depth": depth, "potentials": potentials })
        }
        Sides::AtLeast(side) => {
            json!({ "from_side": side, "depth": depth, "potentials": potentials })
        }
    };
    format!("{json}\n")
}

fn provenance(proof: &Proof) -> &'static str {
    if *proof == Proof::Cited { "cited" } else { "computed" }
}

fn reason(proof: &Proof, stones: usize) -> String {
    let fewer = grouped(stones.saturating_sub(1));
    match proof {
        Proof::Rows => "Computed: every way to fill each row was weighed.".into(),
        Proof::Sweep => format!("Computed: a sweep of the board finds no cover with {fewer}."),
        Proof::Ring(ring) => format!("Computed: a lap of the border, {} points deep, wastes more than {fewer} can spare.", ring.depth),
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
            status: Status::Failed,
            ..answer.with_picture(size, || lattice::picture(board))
        },
    })
}

fn theorem(certificate: Option<OutputFile>, request: &Request<'_>) -> Result<Answer, Failure> {
    let theorem = lattice::theorem(request.budget)?;
    certificate.map_or(Ok(()), |file| file.write(&exported(&theorem.certificate)))?;
    let saving = theorem.saving().ok_or(crate::Undecided::Rejected("the formula"))?;
    let mut text = format!(
        "Proved: every m×n lattice with both sides at least {} needs ⌊(m+2)(n+2)/5⌋ − {saving} stones.",
        theorem.from_side
    );
    if !request.brief {
        text += &format!(
            "\n\nNo fewer. Five times the stones is the points plus the waste: arms off the board, and\n\
             points covered twice. A certificate with a number for each of the {states} states of the\n\
             outer {depth} rings shows that they waste at least 2(m+n) − {shortfall}, whatever the sides.\n\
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
    let smallest = Size::known(FROM_SIDE, FROM_SIDE);
    let numbers = json!({ "proved": true, "from_side": theorem.from_side, "ring_depth": theorem.certificate.depth, "shortfall": theorem.shortfall });
    Ok(Answer::new(
        text,
        numbers,
        request.draw(smallest, || {
            Ok(lattice::picture(&lattice::solve(smallest, request.budget)?.stones).svg())
        })?,
    ))
}
