//! The lattice puzzle: cover every point with as few white stones as possible.
//!
//! A stone covers its own point and the four beside it. Call *waste* every arm of a stone that
//! falls off the board, and every cover of a point beyond its first. Then for any cover
//! 5 × stones = points + waste, and every lower bound here is a bound on waste.
//!
//! ```
//! use gridproof::{Budget, lattice};
//!
//! let count = lattice::count("5x5".parse()?, &Budget::default())?;
//! assert_eq!((count.stones, count.covers), (7, 22u8.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Which method answers which board
//!
//! There are three ways to a lower bound, a folder each. `rows/` weighs every state of every row.
//! `sweep/` keeps only the states that can still beat a limit. `ring/` walks round the border, and
//! leaves a certificate. The last two take their costs from the first. On a wide blank board the
//! cover itself comes from `construction.rs`, with no search.
//!
//! | Shorter side | [`solve`], [`prove`] | [`every_length`] | [`complete`] | [`count`] |
//! |---|---|---|---|---|
//! | to 15 | rows | rows | rows | sweep, uncut |
//! | 16 to 19 | ring; rows if long | rows | sweep; rows if long | sweep |
//! | 20 to 22 | ring, or else sweep | sweep | sweep | sweep |
//! | from 23 | the ring's [`theorem`] | the same | sweep | sweep |

mod completion;
mod construction;
mod every_length;
mod position;
mod ring;
mod rows;
mod sweep;
mod waste;

pub use completion::{complete, count_completions, list_completions};
pub use construction::{PERIOD, construct};
pub use every_length::{EveryLength, every_length};
pub use position::{Position, PositionError};
pub use ring::theorem::{FROM_SIDE, Theorem, theorem};
pub use ring::{Certificate, Sides, check, search_ring};
pub use sweep::Count;
pub use waste::picture;

use crate::budget::{Budget, Undecided, confirm};
use crate::grid::{Board, Size};
use rows::cost_to_go::{Columns, CostToGo};
use sweep::Sweep;

/// Up to this width, one strip across the whole board is quick at any length.
const NARROW: usize = 15;
/// Up to this width, one strip across the whole board is still within the default budget.
const WIDEST_STRIP: usize = 19;
/// Up to this length, the ring or the sweep is quick at the widths that the theorem leaves out.
const SHORT: usize = 29;

/// A cover with the fewest stones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Minimum {
    /// The white stones.
    pub stones: Board,
    /// Why fewer cannot do.
    pub proof: Proof,
}

/// Why no cover has fewer stones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// Every state of every row was weighed, until the weights repeated or the board ended.
    Rows,
    /// A sweep of the whole board found no cover with a stone less.
    Sweep,
    /// This certificate bounds the waste along the border of this size.
    Ring(Certificate),
    /// The certificate of [`theorem`] bounds the waste along the border of all large sizes.
    Theorem,
    /// The stones that were placed cover the board already.
    Placed,
    /// Not computed, but published by Gonçalves, Pinlou, Rao and Thomassé (2011).
    Cited,
}

/// The points that are white or next to a white stone.
pub fn coverage(stones: &Board) -> Board {
    stones.crosses(|a, b| a | b)
}

/// Whether the stones cover every point.
pub fn is_covered(stones: &Board) -> bool {
    (!coverage(stones)).is_empty()
}

/// How many states a frontier of this width has, for widths below 25.
pub fn frontier_states(width: usize) -> Option<usize> {
    (width < rows::frontier::TOO_WIDE).then(|| rows::frontier::states(width))
}

/// A minimum cover of any board, within about a second. The proof is [`Proof::Cited`] only for
/// boards 16 to 22 wide and more than 29 long.
pub fn solve(size: Size, budget: &Budget) -> Result<Minimum, Undecided> {
    minimum(size, SHORT, budget)
}

/// Like [`solve`], but never cites: it computes for as long as the budget allows.
pub fn prove(size: Size, budget: &Budget) -> Result<Minimum, Undecided> {
    minimum(size, usize::MAX, budget)
}

fn minimum(size: Size, longest_proved: usize, budget: &Budget) -> Result<Minimum, Undecided> {
    let upright = size.upright();
    let (length, width) = (upright.rows(), upright.columns());
    let Some(stones) = construct(size).filter(|_| width > NARROW) else {
        return completion::by_rows(&Position::new(size), budget);
    };
    let proof = if width >= FROM_SIDE {
        confirm(theorem(budget)?.fewest_stones(size) == stones.count(), "the construction")?;
        Proof::Theorem
    } else if length > longest_proved {
        Proof::Cited
    } else {
        rule_out_fewer(upright, stones.count(), budget)?
    };
    confirm(is_covered(&stones), "a placement")?;
    Ok(Minimum { stones, proof })
}

fn rule_out_fewer(upright: Size, stones: usize, budget: &Budget) -> Result<Proof, Undecided> {
    if upright.rows() > SHORT && upright.columns() <= WIDEST_STRIP {
        let rows = CostToGo::new(&Position::new(upright), Columns::All, budget)?;
        confirm(rows.fewest_stones() == stones, "the construction")?;
        return Ok(Proof::Rows);
    }
    let allowance = ring::largest_useful_shortfall(upright, stones);
    for depth in 8..=upright.columns() / 2 {
        if let Some(certificate) = search_ring(Sides::Exactly(upright), depth, allowance, budget)? {
            return Ok(Proof::Ring(certificate));
        }
    }
    confirm(count_within(upright, stones - 1, budget)?.is_none(), "the construction")?;
    Ok(Proof::Sweep)
}

/// Sweeps the board for covers with at most `stones` stones, and counts the smallest of them.
pub fn count_within(
    size: Size,
    stones: usize,
    budget: &Budget,
) -> Result<Option<Count>, Undecided> {
    Position::new(size).count_within(stones, budget)
}

/// Where [`count`] cuts the shorter side. A board that stays whole prunes perfectly, which pays if
/// it is narrow, or so long that a cut's bound would fall far behind.
pub fn usual_cut(size: Size) -> usize {
    let (length, width) = (size.upright().rows(), size.upright().columns());
    if width <= NARROW || width <= WIDEST_STRIP && length > 2 * width { 0 } else { width / 2 }
}

/// The number of minimum covers. Reflections and rotations count as different.
pub fn count(size: Size, budget: &Budget) -> Result<Count, Undecided> {
    count_completions(&Position::new(size), None, budget)
}

impl Position {
    /// Like [`count_within`], for the covers that keep this position's stones and avoid its holes.
    pub fn count_within(&self, stones: usize, budget: &Budget) -> Result<Option<Count>, Undecided> {
        // On a short board, two strips make this independent of the table that `solve` reads.
        let (upright, size) = (self.upright(), self.size().upright());
        let cut = if size.rows() <= SHORT { size.columns() / 2 } else { usual_cut(size) };
        Sweep::new(&upright, cut, budget)?.count(stones.min(size.cells()))
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::the_ring_and_then_the_sweep(16, 16)]
    #[case::whole_rows(30, 16)]
    fn a_stone_to_spare_is_not_ruled_out(#[case] rows: usize, #[case] columns: usize) {
        let size = Size::known(rows, columns);
        let wasteful = construct(size).unwrap().count() + 1;
        let proof = rule_out_fewer(size, wasteful, &Budget::default());
        assert_eq!(proof, Err(Undecided::Rejected("the construction")));
    }
}
