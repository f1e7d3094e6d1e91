//! The rotations and reflections of a board.

use super::{Board, Size};

/// A way to turn or flip a board.
///
/// ```
/// use gridproof::grid::{Board, Symmetry};
///
/// let corner: Board = "110/000/000".parse()?;
/// assert_eq!(Symmetry::QuarterTurn.of(&corner), "001/001/000".parse()?);
/// # Ok::<(), gridproof::grid::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// Left as it is.
    Identity,
    /// Mirrored, so that the first column becomes the last.
    LeftToRight,
    /// Mirrored, so that the first row becomes the last.
    TopToBottom,
    /// Turned upside down.
    HalfTurn,
    /// Mirrored in the diagonal that starts at the top left.
    Diagonal,
    /// Mirrored in the diagonal that starts at the top right.
    OtherDiagonal,
    /// Turned clockwise.
    QuarterTurn,
    /// Turned anticlockwise.
    QuarterTurnBack,
}

impl Symmetry {
    /// Those that keep a size: eight for a square, and four for any other.
    pub fn keeping(size: Size) -> &'static [Self] {
        use Symmetry::*;
        const ALL: [Symmetry; 8] = [
            Identity,
            LeftToRight,
            TopToBottom,
            HalfTurn,
            Diagonal,
            OtherDiagonal,
            QuarterTurn,
            QuarterTurnBack,
        ];
        if size.is_square() { &ALL } else { &ALL[..4] }
    }

    /// The image of a board.
    pub fn of(self, board: &Board) -> Board {
        let size = board.size();
        let is_on_its_side = matches!(
            self,
            Self::Diagonal | Self::OtherDiagonal | Self::QuarterTurn | Self::QuarterTurnBack
        );
        let mut image = Board::empty(if is_on_its_side {
            Size::known(size.columns(), size.rows())
        } else {
            size
        });
        board.cells().for_each(|cell| {
            let (row, column) = self.of_cell(size, cell);
            image.set(row, column, true);
        });
        image
    }

    /// Where a `(row, column)` cell of a board of that size goes.
    #[inline]
    pub fn of_cell(self, size: Size, (row, column): (usize, usize)) -> (usize, usize) {
        let (from_bottom, from_right) = (size.rows() - 1 - row, size.columns() - 1 - column);
        match self {
            Self::Identity => (row, column),
            Self::LeftToRight => (row, from_right),
            Self::TopToBottom => (from_bottom, column),
            Self::HalfTurn => (from_bottom, from_right),
            Self::Diagonal => (column, row),
            Self::OtherDiagonal => (from_right, from_bottom),
            Self::QuarterTurn => (column, from_bottom),
            Self::QuarterTurnBack => (from_right, row),
        }
    }
}
