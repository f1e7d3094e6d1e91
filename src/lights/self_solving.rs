//! Boards that are cleared by pressing exactly the lights that start lit.
//!
//! A lit cell cancels its own press, so such a board is one where every cell has an even number
//! of lit neighbours. Those boards are a vector space over GF(2).
//!
//! ```
//! use gridproof::lights::{check, self_solving};
//!
//! let size = "3x3".parse()?;
//! assert_eq!(self_solving::count(size), 8u8.into());
//! assert!(self_solving::boards(size).all(|board| check::is_self_solving(&board)));
//! # Ok::<(), gridproof::grid::SizeError>(())
//! ```

use num_bigint::BigUint;

use super::chase::{Reach, System};
use crate::grid::{Board, Size};

/// How many independent self-solving boards there are, from the degree of a polynomial gcd.
pub fn dimension(size: Size) -> usize {
    System::new(size, Reach::Neighbours).nullity()
}

/// How many self-solving boards there are, the dark one included.
pub fn count(size: Size) -> BigUint {
    BigUint::from(1u8) << dimension(size)
}

/// Boards whose sums are all the self-solving ones. On a square, each has one lit cell on top.
pub fn basis(size: Size) -> impl Iterator<Item = Board> {
    System::new(size, Reach::Neighbours).into_basis()
}

/// Every self-solving board, the dark one first. Each costs one addition of a basis board.
pub fn boards(size: Size) -> impl Iterator<Item = Board> {
    let (mut unused, mut used) = (basis(size), Vec::new());
    let mut step = 0u128;
    std::iter::successors(Some(Board::empty(size)), move |board| {
        step += 1;
        let generator = step.trailing_zeros() as usize;
        if generator == used.len() {
            used.push(unused.next()?);
        }
        Some(board.clone() ^ &used[generator])
    })
}

/// One equation a cell, in reading order: the `(row, column)` cells that must add up to zero.
pub fn equations(size: Size) -> impl Iterator<Item = Vec<(usize, usize)>> {
    size.positions().map(move |(row, column)| size.neighbours(row, column).collect())
}
