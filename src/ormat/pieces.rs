//! The pieces of the game: templates, overlays and addmats.

use itertools::Itertools;

use crate::grid::{Board, Mark, Picture, Size, Theme};
use crate::words::grouped;

/// The longest side that a template may have.
pub const MAX_SIDE: usize = 2_000;

/// Why a board is not a template.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TemplateError {
    /// Its sides differ.
    #[error("a template must be square, and this is {0}")]
    NotSquare(Size),
    /// Its side is longer than [`MAX_SIDE`].
    #[error("a template may be at most {} a side", grouped(MAX_SIDE))]
    TooLarge,
}

/// A square board whose set cells are the coloured squares.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Template(Board);

impl Template {
    /// Accepts a square board within the limit.
    pub fn new(board: Board) -> Result<Self, TemplateError> {
        Self::admit(board.size()).map(|()| Self(board))
    }

    /// Whether there are templates of this size.
    pub fn admit(size: Size) -> Result<(), TemplateError> {
        match size.rows() {
            _ if !size.is_square() => Err(TemplateError::NotSquare(size)),
            ..=MAX_SIDE => Ok(()),
            _ => Err(TemplateError::TooLarge),
        }
    }

    /// The upper triangle and one more diagonal, which no ormat of its size is harder than.
    pub fn uppity_triangle(size: Size) -> Result<Self, TemplateError> {
        Self::admit(size).map(|()| Self(Board::from_fn(size, |row, column| column + 1 >= row)))
    }

    /// The coloured squares.
    pub fn board(&self) -> &Board {
        &self.0
    }

    /// The number of rows, and of columns.
    pub fn side(&self) -> usize {
        self.0.size().rows()
    }
}

/// One dot in each row and each column: a permutation.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Overlay(pub(super) Vec<u16>);

impl Overlay {
    /// The overlay with these dots, if they stand one to a row and one to a column.
    pub fn from_dots(dots: &Board) -> Option<Self> {
        Template::admit(dots.size()).ok()?;
        let column = |row: usize| dots.cells_in(row).exactly_one().ok().map(|column| column as u16);
        let columns: Vec<u16> = (0..dots.size().rows()).map(column).collect::<Option<_>>()?;
        columns.iter().all_unique().then_some(Self(columns))
    }

    /// All the overlays of a side, in dictionary order.
    ///
    /// ```
    /// assert_eq!(gridproof::ormat::Overlay::every(3).count(), 6);
    /// ```
    pub fn every(side: u16) -> impl Iterator<Item = Self> {
        (0..side).permutations(side.into()).filter(|columns| !columns.is_empty()).map(Self)
    }

    /// The column of each row's dot, counted from 0.
    pub fn columns(&self) -> &[u16] {
        &self.0
    }

    /// The dots as `(row, column)`.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.0.iter().map(|&column| usize::from(column)).enumerate()
    }

    /// The dots on the template's squares.
    pub fn picture(&self, template: &Template) -> Picture {
        Picture::new(Theme::Squares, template.board().clone()).marked(Mark::Dot, self.cells())
    }

    /// The dots as a board.
    pub fn dots(&self) -> Board {
        Board::with_cells(Size::known(self.0.len(), self.0.len()), self.cells())
    }
}

/// How many dots lie on each square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Addmat {
    pub(super) side: usize,
    pub(super) entries: Vec<u32>,
}

impl Addmat {
    /// The sum of overlays that fit the template. Panics on an overlay of another size.
    pub fn of(template: &Template, overlays: &[Overlay]) -> Self {
        let side = template.side();
        let mut entries = vec![0; side * side];
        for overlay in overlays {
            assert!(overlay.0.len() == side, "attempt to lay an overlay of another size");
            overlay.cells().for_each(|(row, column)| entries[row * side + column] += 1);
        }
        Self { side, entries }
    }

    /// The entries, row by row.
    pub fn rows(&self) -> impl Iterator<Item = &[u32]> {
        self.entries.chunks(self.side)
    }

    /// The totals of all rows, then of all columns.
    pub fn line_sums(&self) -> Vec<usize> {
        let mut sums = vec![0; 2 * self.side];
        for (row, entries) in self.rows().enumerate() {
            for (column, &entry) in entries.iter().enumerate() {
                sums[row] += entry as usize;
                sums[self.side + column] += entry as usize;
            }
        }
        sums
    }

    /// The squares with at least one dot.
    pub fn shadow(&self) -> Board {
        let size = Size::known(self.side, self.side);
        Board::from_fn(size, |row, column| self.entries[row * self.side + column] > 0)
    }

    /// The entries written on the template's squares, with a cross on each blank that has a dot.
    pub fn picture(&self, template: &Template) -> Picture {
        let board = template.board();
        let dotted = board.size().positions().zip(&self.entries).filter(|(_, dots)| **dots > 0);
        let marks = dotted.map(|((row, column), &dots)| {
            ((row, column), if board.get(row, column) { Mark::Number(dots) } else { Mark::Cross })
        });
        Picture::new(Theme::Squares, board.clone()).with_marks(marks)
    }
}
