//! A rectangle of set and clear cells, 64 to a word.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Size, Symmetry, bits};

/// The most cells that a list of boards may have in all.
pub const LONGEST_LISTING: usize = 50_000_000;

/// Lit lights, presses, stones or coloured squares. Rows and columns count from 0.
///
/// The operators `&`, `|`, `^` and `!` work cell by cell, and panic on boards of different sizes.
///
/// ```
/// use gridproof::grid::Board;
///
/// let board: Board = "110/011".parse()?;
/// assert!(board.get(1, 2));
/// assert_eq!((!board).to_string(), "001\n100");
/// # Ok::<(), gridproof::grid::ReadError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board {
    size: Size,
    /// Each row starts a new word, and the bits past its end stay clear.
    words: Vec<u64>,
}

impl Board {
    /// A board with no cell set.
    pub fn empty(size: Size) -> Self {
        Self { size, words: vec![0; size.rows() * size.columns().div_ceil(64)] }
    }

    /// A board with every cell set.
    pub fn full(size: Size) -> Self {
        Self { size, words: bits::full(size.columns()).repeat(size.rows()) }
    }

    /// A board with the given `(row, column)` cells set. Panics on a cell off the board.
    pub fn with_cells(size: Size, cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut board = Self::empty(size);
        cells.into_iter().for_each(|(row, column)| board.set(row, column, true));
        board
    }

    /// A board with the cells set for which `is_set(row, column)` holds.
    pub fn from_fn(size: Size, mut is_set: impl FnMut(usize, usize) -> bool) -> Self {
        Self::with_cells(size, size.positions().filter(|&(row, column)| is_set(row, column)))
    }

    /// The board whose cells, in reading order, are the bits of a number from the lowest up.
    /// Cells past the 64th are clear, and bits past the last cell are left out.
    pub fn numbered(size: Size, number: u64) -> Self {
        let mut board = Self::empty(size);
        for row in 0..size.rows().min(64usize.div_ceil(size.columns())) {
            let words = board.row_mut(row);
            words[0] = number >> (row * size.columns());
            bits::trim(words, size.columns());
        }
        board
    }

    /// The number that [`Board::numbered`] takes to this board, if it has at most 64 cells.
    pub fn number(&self) -> Option<u64> {
        let rows = self.words.iter().enumerate();
        (self.size.cells() <= 64).then(|| {
            rows.fold(0, |number, (row, word)| number | word << (row * self.size.columns()))
        })
    }

    /// Every board of a size, or `None` if there are 2⁶⁴ or more.
    pub fn every(size: Size) -> Option<impl Iterator<Item = Self>> {
        let numbers = 0..1u64.checked_shl(size.cells() as u32)?;
        Some(numbers.map(move |number| Self::numbered(size, number)))
    }

    /// The board's shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether a cell is set. Panics on a cell off the board.
    pub fn get(&self, row: usize, column: usize) -> bool {
        assert!(column < self.size.columns(), "index out of bounds: the column is off the board");
        bits::contains(self.row(row), column)
    }

    /// Sets or clears a cell. Panics on a cell off the board.
    pub fn set(&mut self, row: usize, column: usize, value: bool) {
        assert!(column < self.size.columns(), "index out of bounds: the column is off the board");
        bits::set(self.row_mut(row), column, value);
    }

    /// How many cells are set.
    pub fn count(&self) -> usize {
        bits::count(&self.words)
    }

    /// Whether no cell is set.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The set cells as `(row, column)`, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        (0..self.size.rows()).flat_map(|row| self.cells_in(row).map(move |column| (row, column)))
    }

    /// The columns of the set cells in one row.
    pub fn cells_in(&self, row: usize) -> impl Iterator<Item = usize> + '_ {
        bits::ones(self.row(row).iter().copied())
    }

    /// The board with rows and columns exchanged.
    pub fn transposed(&self) -> Self {
        Symmetry::Diagonal.of(self)
    }

    /// The bytes that it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// Each row as a string of `0` and `1`.
    pub fn lines(&self) -> impl Iterator<Item = String> + '_ {
        (0..self.size.rows()).map(|row| bits::digits(self.row(row), self.size.columns()))
    }

    pub(crate) fn row(&self, row: usize) -> &[u64] {
        let stride = self.stride();
        &self.words[row * stride..][..stride]
    }

    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words[row * stride..][..stride]
    }

    /// Fills the `count` rows after a band with copies of it.
    pub(crate) fn repeat_rows(&mut self, band: std::ops::Range<usize>, count: usize) {
        let stride = self.stride();
        let (above, below) = self.words.split_at_mut(band.end * stride);
        let copies = above[band.start * stride..].iter().cycle();
        below[..count * stride].iter_mut().zip(copies).for_each(|(word, copy)| *word = *copy);
    }

    /// Each cell merged with its four neighbours: `^` makes presses, `|` makes coverage.
    pub(crate) fn crosses(&self, merge: impl Fn(u64, u64) -> u64) -> Self {
        let mut crosses = Self::empty(self.size);
        let blank = bits::empty(self.size.columns());
        let row_or_blank = |row: usize| if row < self.size.rows() { self.row(row) } else { &blank };
        for row in 0..self.size.rows() {
            let [above, level, below] = [row.wrapping_sub(1), row, row + 1].map(row_or_blank);
            let merged = crosses.row_mut(row);
            for (at, word) in merged.iter_mut().enumerate() {
                let beside = |at: usize| level.get(at).copied().unwrap_or(0);
                let left = level[at] << 1 | beside(at.wrapping_sub(1)) >> 63;
                let right = level[at] >> 1 | beside(at + 1) << 63;
                *word = [above[at], left, right, below[at]].into_iter().fold(level[at], &merge);
            }
            bits::trim(merged, self.size.columns());
        }
        crosses
    }

    fn stride(&self) -> usize {
        self.size.columns().div_ceil(64)
    }

    fn merged(mut self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        assert!(self.size == other.size, "attempt to combine boards that differ in size");
        self.words.iter_mut().zip(&other.words).for_each(|(a, &b)| *a = merge(*a, b));
        self
    }
}

impl BitAnd<&Board> for Board {
    type Output = Board;

    fn bitand(self, other: &Board) -> Board {
        self.merged(other, u64::bitand)
    }
}

impl BitOr<&Board> for Board {
    type Output = Board;

    fn bitor(self, other: &Board) -> Board {
        self.merged(other, u64::bitor)
    }
}

impl BitXor<&Board> for Board {
    type Output = Board;

    fn bitxor(self, other: &Board) -> Board {
        self.merged(other, u64::bitxor)
    }
}

impl Not for Board {
    type Output = Board;

    fn not(mut self) -> Board {
        let full = bits::full(self.size.columns());
        for row in self.words.chunks_mut(full.len()) {
            row.iter_mut().zip(&full).for_each(|(word, full)| *word ^= full);
        }
        self
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", itertools::Itertools::format(self.lines(), "\n"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.lines()).finish()
    }
}
