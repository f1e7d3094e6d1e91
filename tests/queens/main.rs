//! gridproof with a fourth puzzle: guard every square of a chessboard with the fewest queens.

use std::process::ExitCode;

use cucumber::{given, then};
use gridproof::grid::{Board, Picture, Size, Theme};
use gridproof::steps::{Amount, Checked, Dimensions, Figure, Puzzle, Topic, declare, squares};
use gridproof::{Budget, GridWorld, Undecided};

declare!(Topic::of::<Chessboard>("Queens", include_str!("main.rs")));

struct Chessboard {
    queens: Board,
}

impl Chessboard {
    fn empty(size: Size) -> Self {
        Self { queens: Board::empty(size) }
    }
}

impl Puzzle for Chessboard {
    const NAME: &str = "a chessboard";
    const THEME: Theme = Theme::Pieces('♛');

    fn size(&self) -> Size {
        self.queens.size()
    }

    fn board(&self) -> Board {
        self.queens.clone()
    }
}

/// A chessboard with no queen on it.
#[given(expr = "a/an {size} chessboard")]
fn a_chessboard(world: &mut GridWorld, size: Dimensions) -> Checked {
    world.start([Chessboard::empty(*size)])
}

/// Each square chessboard of the range.
#[given(expr = "every square chessboard from {size} to {size}")]
fn every_square(world: &mut GridWorld, first: Dimensions, last: Dimensions) -> Checked {
    world.start(squares(first, last)?.map(Chessboard::empty))
}

/// That many queens guard every square, and no fewer do.
#[then(expr = "it needs {amount} queen(s)")]
async fn needs_queens(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each::<Chessboard>(|it| {
            let queens = it.recall(fewest_queens, &it.size())?;
            let picture = || Picture::new(Chessboard::THEME, Board::clone(&queens));
            it.show(|| Figure::board("These guard every square", picture()));
            claimed.count(queens.count(), "queen")
        })
        .await
}

type Square = (usize, usize);

/// Allows one queen more each time, so the first answer is a smallest.
fn fewest_queens(&size: &Size, budget: &Budget) -> Result<Board, Undecided> {
    let (mut queens, mut allowed) = (Vec::new(), 1);
    while !can_finish(size, &mut queens, allowed, budget)? {
        allowed += 1;
    }
    Ok(Board::with_cells(size, queens))
}

/// Some queen must guard the first square that none guards yet, so only those places are tried.
fn can_finish(
    size: Size,
    queens: &mut Vec<Square>,
    allowed: usize,
    budget: &Budget,
) -> Result<bool, Undecided> {
    budget.check()?;
    let is_bare = |&square: &Square| !queens.iter().any(|&queen| guards(queen, square));
    let Some(bare) = size.positions().find(is_bare) else { return Ok(true) };
    if queens.len() == allowed {
        return Ok(false);
    }
    for place in size.positions().filter(|&place| guards(place, bare)) {
        queens.push(place);
        if can_finish(size, queens, allowed, budget)? {
            return Ok(true);
        }
        queens.pop();
    }
    Ok(false)
}

fn guards(queen: Square, square: Square) -> bool {
    let (down, across) = (queen.0.abs_diff(square.0), queen.1.abs_diff(square.1));
    down == 0 || across == 0 || down == across
}

fn main() -> ExitCode {
    gridproof::cli::main()
}
