//! Lights Out: a press toggles a light and its four neighbours, and the aim is a dark board.
//!
//! Presses commute and a second press undoes the first, so a set of presses is a [`Board`] too.
//! A *quiet pattern* is a set of presses that changes nothing; their dimension is the *nullity*.
//!
//! ```
//! use gridproof::lights::{self, Outcome};
//! use gridproof::{Budget, grid::Board};
//!
//! let lit = Board::full("5x5".parse()?);
//! let Outcome::Solved(solution) = lights::solve(&lit, &Budget::default())? else { panic!() };
//! assert_eq!((solution.presses.count(), solution.fewest), (15, true));
//! assert!(lights::press(&lit, &solution.presses).is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chase;
pub mod check;
mod fewest;
mod poly;
pub mod self_solving;
mod solver;
mod walsh;

use num_bigint::BigUint;

use crate::budget::{Budget, Undecided, confirm};
use crate::grid::{Board, Mark, Picture, Size, Theme, bits};
use chase::{Reach, System};
pub use solver::Solver;

/// The largest nullity at which [`solve`] proves its presses the fewest.
pub const MAX_SEARCHED_NULLITY: usize = 32;

/// Whether a board can be cleared, with the evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It can.
    Solved(Solution),
    /// It cannot.
    Unsolvable {
        /// A quiet pattern that meets an odd number of lit cells. Every press toggles an even
        /// number of its cells, so one of them always stays lit.
        witness: Board,
    },
}

/// Presses that clear a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The cells to press, in any order.
    pub presses: Board,
    /// Whether it is proved that no solution is shorter.
    pub fewest: bool,
    /// The board has two to this power solutions.
    pub nullity: usize,
}

impl Outcome {
    /// The board with a dot on each press, or a diamond on each cell of the witness.
    pub fn picture(&self, lit: &Board) -> Picture {
        let picture = Picture::new(Theme::Lamps, lit.clone());
        match self {
            Self::Solved(solution) => picture.marked(Mark::Dot, solution.presses.cells()),
            Self::Unsolvable { witness } => picture.marked(Mark::Diamond, witness.cells()),
        }
    }

    /// How many sets of presses clear the board.
    pub fn solutions(&self) -> BigUint {
        match self {
            Self::Solved(solution) => BigUint::from(1u8) << solution.nullity,
            Self::Unsolvable { .. } => BigUint::ZERO,
        }
    }
}

/// The lights that are on after the presses. Panics on boards of different sizes.
pub fn press(lit: &Board, presses: &Board) -> Board {
    presses.crosses(|a, b| a ^ b) ^ lit
}

/// Clears a board, in the fewest presses if its nullity is at most [`MAX_SEARCHED_NULLITY`].
pub fn solve(lit: &Board, budget: &Budget) -> Result<Outcome, Undecided> {
    search(&System::new(lit.size(), Reach::Cross), lit, MAX_SEARCHED_NULLITY, budget)
}

/// Clears a board without searching for a short solution. O(cells / 64) and one polynomial gcd.
pub fn solve_any(lit: &Board, budget: &Budget) -> Result<Outcome, Undecided> {
    search(&System::new(lit.size(), Reach::Cross), lit, 0, budget)
}

fn search(
    system: &System,
    lit: &Board,
    max_nullity: usize,
    budget: &Budget,
) -> Result<Outcome, Undecided> {
    budget.check()?;
    let lit_row = |row: usize| lit.row(row);
    let top = match system.top_row(lit_row) {
        Ok(top) => top,
        Err(bottom) => {
            return confirmed(
                lit,
                Outcome::Unsolvable { witness: system.pattern_ending_in(&bottom) },
            );
        }
    };
    let mut presses = system.chase(&top, lit_row);
    let nullity = system.nullity();
    if (1..=max_nullity).contains(&nullity) {
        let quiet_tops: Vec<Vec<u64>> = system.kernel().collect();
        let best_top = fewest::lightest_quiet_top(&presses, &quiet_tops, budget)?;
        presses = presses ^ &system.pattern(&best_top);
    }
    let fewest = nullity <= max_nullity || presses.is_empty();
    confirmed(lit, Outcome::Solved(Solution { presses, fewest, nullity }))
}

fn confirmed(lit: &Board, outcome: Outcome) -> Result<Outcome, Undecided> {
    match &outcome {
        Outcome::Solved(solution) => confirm(check::clears(lit, &solution.presses), "a solution"),
        Outcome::Unsolvable { witness } => confirm(check::is_witness(lit, witness), "a witness"),
    }?;
    Ok(outcome)
}

/// The top row of a solution to the fully lit board, which fixes all the other rows.
/// It takes memory for a few rows only, so unlike [`solve`] it has no whole board to check.
///
/// ```
/// let top = gridproof::lights::all_on_top_row("3x3".parse()?)?;
/// assert_eq!(top.to_string(), "101");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn all_on_top_row(size: Size) -> Result<Board, Undecided> {
    let lit = bits::full(size.columns());
    let top = System::new(size, Reach::Cross).top_row(|_| &lit);
    // Every quiet pattern has an even number of cells, so a fully lit board has no witness.
    let top = top.map_err(|_| Undecided::Rejected("a witness"))?;
    let mut row = Board::empty(Size::known(1, size.columns()));
    row.row_mut(0).copy_from_slice(&top);
    Ok(row)
}

/// The dimension of the quiet patterns.
///
/// ```
/// assert_eq!(gridproof::lights::nullity("19x19".parse()?), 16);
/// # Ok::<(), gridproof::grid::SizeError>(())
/// ```
pub fn nullity(size: Size) -> usize {
    System::new(size, Reach::Cross).nullity()
}

/// A basis of the quiet patterns.
pub fn quiet_patterns(size: Size) -> impl Iterator<Item = Board> {
    System::new(size, Reach::Cross).into_basis()
}
