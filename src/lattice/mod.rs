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

pub mod check;
mod construction;
mod corner;
mod frontier;
mod moves;
mod outlook;
mod ring;
mod strip;
mod sweep;
mod theorem;

pub use construction::{PERIOD, construct};
pub use ring::{Certificate, Sides, search_ring};
pub use sweep::Count;
pub use theorem::{FROM_SIDE, Theorem, theorem};

use crate::budget::{Budget, Undecided, confirm};
use crate::grid::{Board, Mark, Picture, Size, Theme};
use outlook::Outlook;

/// Up to this width, one strip across the whole board is quick at any length.
const NARROW: usize = 15;
/// Up to this width, one strip across the whole board still fits in memory.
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

/// The stones as a picture. A cover has its waste marked: each point that is covered twice, and
/// each stone with an arm off the board. Anything less has its uncovered points marked.
pub fn picture(stones: &Board) -> Picture {
    let (size, uncovered) = (stones.size(), !coverage(stones));
    let picture = Picture::new(Theme::Stones, stones.clone());
    if !uncovered.is_empty() {
        return picture.marked(Mark::Cross, uncovered.cells());
    }
    let is_wasteful = |&(row, column): &(usize, usize)| {
        let is_stone = stones.get(row, column);
        let stones_beside = size.neighbours(row, column).filter(|&(r, c)| stones.get(r, c)).count();
        stones_beside + usize::from(is_stone) > 1
            || is_stone && size.neighbours(row, column).count() < 4
    };
    picture.marked(Mark::Diamond, size.positions().filter(is_wasteful))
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
    let (stones, proof) = match construct(size).filter(|_| width > NARROW) {
        None => {
            let stones = moves::placement(&Outlook::whole(upright, budget)?)?;
            (if size == upright { stones } else { stones.transposed() }, Proof::Rows)
        }
        Some(stones) if width >= FROM_SIDE => {
            confirm(theorem(budget)?.fewest_stones(size) == stones.count(), "the construction")?;
            (stones, Proof::Theorem)
        }
        Some(stones) if length > longest_proved => (stones, Proof::Cited),
        Some(stones) => {
            let proof = rule_out_fewer(upright, stones.count(), budget)?;
            (stones, proof)
        }
    };
    confirm(is_covered(&stones), "a placement")?;
    Ok(Minimum { stones, proof })
}

fn rule_out_fewer(upright: Size, stones: usize, budget: &Budget) -> Result<Proof, Undecided> {
    if upright.rows() > SHORT && upright.columns() <= WIDEST_STRIP {
        confirm(Outlook::whole(upright, budget)?.fewest_stones() == stones, "the construction")?;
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
    // On a short board, two strips make this independent of the table that `solve` reads.
    let upright = size.upright();
    let cut = if upright.rows() <= SHORT { upright.columns() / 2 } else { usual_cut(size) };
    sweep::count(upright, cut, stones.min(size.cells()), budget)
}

/// Where [`count`] cuts the shorter side. Narrow boards stay whole, which prunes perfectly.
pub fn usual_cut(size: Size) -> usize {
    let width = size.upright().columns();
    if width <= NARROW { 0 } else { width / 2 }
}

/// The number of minimum covers. Reflections and rotations count as different.
pub fn count(size: Size, budget: &Budget) -> Result<Count, Undecided> {
    count_with_cut(size, usual_cut(size), budget)
}

/// Like [`count`], but cuts the shorter side into strips after `cut` points; 0 leaves it whole.
/// Each cut prunes differently, so a second one is a second way to the same number.
pub fn count_with_cut(size: Size, cut: usize, budget: &Budget) -> Result<Count, Undecided> {
    let stones = solve(size, budget)?.stones.count();
    let count = sweep::count(size.upright(), cut, stones, budget)?;
    count.filter(|count| count.stones == stones).ok_or(Undecided::Rejected("a count"))
}
