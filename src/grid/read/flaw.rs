//! Why a text is not a board.

use crate::grid::MAX_SIDE;
use crate::words::{counted, grouped};

/// Why a text is not a board.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// Something is wrong at one place.
    #[error("line {line}, column {column}: {flaw}")]
    At {
        /// Counted from 1.
        line: usize,
        /// Counted from 1, in characters.
        column: usize,
        /// What is wrong.
        flaw: Flaw,
    },
    /// The text holds no cell.
    #[error("there is no board here: write rows of 1 and 0, such as 110/011/101")]
    Empty,
    /// The bytes could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// What is wrong at one place in a board's text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// A character that is neither a cell nor a separator.
    #[error("{0:?} is not a cell: set is one of 1 # x X * ● ■, and clear is one of 0 . - _ · □ ○")]
    Symbol(char),
    /// Bytes that are not text.
    #[error("this is not text in UTF-8 or UTF-16")]
    NotText,
    /// The lengths of this row and of the first.
    #[error("this row has {}, but the first row has {}", counted(.0, "cell"), grouped(.1))]
    Ragged(usize, usize),
    /// A symbol, in a board that has another for the same kind of cell.
    #[error("{0:?} could be a cell or punctuation, since this board also uses {1:?}: keep to one")]
    Mixed(char, char),
    /// Text with two readings: both, and how to choose one.
    #[error("{0}")]
    Ambiguous(&'static str),
    /// More than [`MAX_SIDE`] rows or columns.
    #[error("a board may be at most {} a side", grouped(MAX_SIDE))]
    TooLarge,
}

pub const GAP: &str =
    "this field is empty, so it could be a clear cell or no cell: fill it in or remove it";
pub const SPACER: &str = "this empty row could be part of the board or of its heading: remove it, or write its cells as 0";
pub const TITLE: &str =
    "this line could be a title or a row with a note: remove the words, or the cells";
pub const SIZE: &str =
    "this line could be a size or a row, but it fits the board as neither: mend or remove it";
pub const SIGN: &str =
    "this sign could be a cell, or a bullet or a minus: write only the cells, with 0 for clear";
pub const SPACES: &str = "these spaces could be indentation or clear cells: write . for clear";
pub const GROUPS: &str =
    "these groups could be one row or several: write rows as in 110/011 or [[1,1,0],[0,1,1]]";
pub const FIELD: &str = "this field could be several cells, or one number with a decimal comma: write one 1 or 0 to a field";
pub const BOARDS: &str = "this could be more of the board or a second board: remove the gap above it, or one of the boards";
pub const LABELS: &str = "the first column has no name, so it could be cells or the rows' numbers: remove it, or name it";
pub const UNDERLINE: &str =
    "the dashes beneath this title could be a row or its underline: remove them or the title";
pub const EMPTY_ROW: &str =
    "this row is empty, so it could be clear cells or no row: fill it in or remove it";
pub const BLANK_EDGE: &str = "the last row or column is blank, so it could be clear cells or stray separators: remove it, write . for clear, or put the size on a line above, as in 3x4";
