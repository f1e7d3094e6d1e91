//! Why a text is not a board.

use std::io;

use super::MAX_SIDE;
use super::words::{counted, grouped};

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
    Io(#[from] io::Error),
}

/// What is wrong at one place in a board's text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// A character that is neither a cell nor a separator.
    #[error("{0:?} is not a cell: set is one of 1 # x X * ● ■, and clear is one of 0 . - _ · □")]
    Symbol(char),
    /// Bytes that are not text.
    #[error("this is not text in UTF-8 or UTF-16")]
    NotText,
    /// The lengths of this row and of the first.
    #[error("this row has {}, but the first row has {}", counted(.0, "cell"), grouped(.1))]
    Ragged(usize, usize),
    /// An empty field in a file that has a symbol for clear.
    #[error(
        "this field is empty, but clear cells elsewhere have a symbol: fill it in or remove it"
    )]
    EmptyField,
    /// A wholly empty spreadsheet row just below a title.
    #[error(
        "this empty row could be part of the board or a gap below the title: remove it or the title"
    )]
    Spacer,
    /// A title that holds as many cells as a row.
    #[error("this line could be a title or a row with a note: remove the words, or the cells")]
    TitleOrRow,
    /// `-1` among cells that stand apart.
    #[error("-1 is not a cell: write 0 for clear")]
    Negative,
    /// Rows of set cells only, unevenly indented.
    #[error("these spaces could be indentation or clear cells: write . for clear")]
    Spaces,
    /// A lone line such as `111 110`.
    #[error(
        "these groups could be one row or several: write rows as in 110/011 or [[1,1,0],[0,1,1]]"
    )]
    Groups,
    /// More than [`MAX_SIDE`] rows or columns.
    #[error("a board may be at most {} a side", grouped(MAX_SIDE))]
    TooLarge,
}
