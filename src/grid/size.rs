//! The shape of a board.

use std::fmt;
use std::str::FromStr;

use crate::words::{grouped, ungrouped};

/// The longest side that a board may have.
pub const MAX_SIDE: usize = 20_000;

/// Rows by columns, each from 1 to [`MAX_SIDE`].
///
/// ```
/// use gridproof::grid::Size;
///
/// assert_eq!("3x4".parse(), Size::new(3, 4));
/// assert_eq!("19".parse::<Size>()?.to_string(), "19×19");
/// # Ok::<(), gridproof::grid::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    rows: usize,
    columns: usize,
}

/// Why there is no such size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// A side is zero.
    #[error("a board needs at least one row and one column")]
    Empty,
    /// A side is longer than [`MAX_SIDE`].
    #[error("a board may be at most {} a side", grouped(MAX_SIDE))]
    TooLarge,
    /// The text is not a size.
    #[error("write a size as 19 or as 19x19, rows first")]
    Unreadable,
}

impl Size {
    /// A size within the limits.
    pub fn new(rows: usize, columns: usize) -> Result<Self, SizeError> {
        match (rows.min(columns), rows.max(columns)) {
            (0, _) => Err(SizeError::Empty),
            (_, ..=MAX_SIDE) => Ok(Self { rows, columns }),
            _ => Err(SizeError::TooLarge),
        }
    }

    /// For sides that the caller knows to be within the limits.
    pub(crate) fn known(rows: usize, columns: usize) -> Self {
        Self::new(rows, columns).expect("the sides are within the limits")
    }

    /// The height.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The width.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// Rows times columns.
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// Whether the sides are equal.
    pub fn is_square(self) -> bool {
        self.rows == self.columns
    }

    /// The same shape, stood so that it has at least as many rows as columns.
    pub fn upright(self) -> Self {
        Self { rows: self.rows.max(self.columns), columns: self.rows.min(self.columns) }
    }

    /// Every `(row, column)`, in reading order and counted from 0.
    pub fn positions(self) -> impl Iterator<Item = (usize, usize)> + Clone {
        itertools::iproduct!(0..self.rows, 0..self.columns)
    }

    /// The cells above, left of, right of and below a cell, as far as the board reaches.
    pub fn neighbours(self, row: usize, column: usize) -> impl Iterator<Item = (usize, usize)> {
        let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        [(above, column), (row, left), (row, column + 1), (row + 1, column)]
            .into_iter()
            .filter(move |&(row, column)| row < self.rows && column < self.columns)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let side = |text: &str| -> Result<usize, SizeError> {
            let digits = ungrouped(text.trim()).ok_or(SizeError::Unreadable)?;
            digits.parse().map_err(|_| SizeError::TooLarge)
        };
        let sides = text.split_once(['x', 'X', '×']).or(text.split_once("by"));
        let (rows, columns) = sides.unwrap_or((text, text));
        Self::new(side(rows)?, side(columns)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.columns)
    }
}
