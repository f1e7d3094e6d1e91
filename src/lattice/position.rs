//! A lattice in the middle of a game.

use crate::grid::{Board, Size};

/// Why some stones and holes make no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    /// The lattice has the first size, and the stones or holes have the second.
    #[error("the lattice is {0}, but this board is {1}")]
    Size(Size, Size),
    /// A stone stands in the hole at this row and column, counted from 0.
    #[error("row {}, column {} is a hole, and takes no stone", .0 + 1, .1 + 1)]
    StoneInHole(usize, usize),
}

/// A lattice with the stones that are already placed, and with *holes*: points that take no stone
/// and need no cover.
///
/// ```
/// use gridproof::lattice::{self, Position};
///
/// let position = Position::new("3x3".parse()?).with_stones(&"100/000/000".parse()?)?;
/// assert_eq!(lattice::complete(&position, &Default::default())?.stones.count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    size: Size,
    // `None` and not an empty board, so that a range of large sizes takes no memory.
    stones: Option<Board>,
    holes: Option<Board>,
}

impl Position {
    /// A whole lattice with no stone on it.
    pub fn new(size: Size) -> Self {
        Self { size, stones: None, holes: None }
    }

    /// The same lattice with just these stones on it.
    pub fn with_stones(self, stones: &Board) -> Result<Self, PositionError> {
        Self { stones: self.admit(stones)?, ..self }.checked()
    }

    /// The same stones on a lattice with just these holes.
    pub fn with_holes(self, holes: &Board) -> Result<Self, PositionError> {
        Self { holes: self.admit(holes)?, ..self }.checked()
    }

    /// The same lattice with its stones taken off.
    pub fn cleared(&self) -> Self {
        Self { size: self.size, stones: None, holes: self.holes.clone() }
    }

    /// The size of the lattice.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stones that are placed.
    pub fn stones(&self) -> Board {
        self.stones.clone().unwrap_or_else(|| Board::empty(self.size))
    }

    /// The holes, if there are any.
    pub fn holes(&self) -> Option<&Board> {
        self.holes.as_ref()
    }

    /// The bytes that its stones and holes take.
    pub fn bytes(&self) -> usize {
        self.stones.iter().chain(&self.holes).map(Board::bytes).sum()
    }

    /// Whether any stone is placed.
    pub fn has_stones(&self) -> bool {
        self.stones.is_some()
    }

    /// Whether it has neither stones nor holes.
    pub fn is_blank(&self) -> bool {
        self.stones.is_none() && self.holes.is_none()
    }

    /// The points that are white or next to a white stone. A hole is no point.
    pub fn covered(&self) -> Board {
        self.without_holes(super::coverage(&self.stones()))
    }

    /// The points that still need a cover.
    pub fn uncovered(&self) -> Board {
        self.without_holes(!super::coverage(&self.stones()))
    }

    /// Whether `cover` keeps the placed stones, avoids the holes, and covers every point.
    pub fn is_completed_by(&self, cover: &Board) -> bool {
        let fits = |stones: &Board| (stones.clone() & cover) == *stones;
        cover.size() == self.size
            && self.stones.as_ref().is_none_or(fits)
            && self.holes().is_none_or(|holes| (holes.clone() & cover).is_empty())
            && self.without_holes(!super::coverage(cover)).is_empty()
    }

    /// The same position with rows and columns exchanged.
    pub(super) fn transposed(&self) -> Self {
        let [stones, holes] =
            [&self.stones, &self.holes].map(|b| b.as_ref().map(Board::transposed));
        Self { size: Size::known(self.size.columns(), self.size.rows()), stones, holes }
    }

    /// The position stood so that it has at least as many rows as columns.
    pub(super) fn upright(&self) -> Self {
        if self.size == self.size.upright() { self.clone() } else { self.transposed() }
    }

    pub(super) fn has_stone(&self, row: usize, column: usize) -> bool {
        self.stones.as_ref().is_some_and(|stones| stones.get(row, column))
    }

    pub(super) fn has_hole(&self, row: usize, column: usize) -> bool {
        self.holes().is_some_and(|holes| holes.get(row, column))
    }

    fn without_holes(&self, points: Board) -> Board {
        match self.holes() {
            Some(holes) => !holes.clone() & &points,
            None => points,
        }
    }

    fn admit(&self, board: &Board) -> Result<Option<Board>, PositionError> {
        if board.size() != self.size {
            return Err(PositionError::Size(self.size, board.size()));
        }
        Ok((!board.is_empty()).then(|| board.clone()))
    }

    fn checked(self) -> Result<Self, PositionError> {
        let both = self.stones.as_ref().zip(self.holes());
        match both.and_then(|(stones, holes)| (stones.clone() & holes).cells().next()) {
            Some((row, column)) => Err(PositionError::StoneInHole(row, column)),
            None => Ok(self),
        }
    }
}
