//! What the three puzzles share: a [`Size`], a bit-packed [`Board`], its text and its [`Picture`].

pub(crate) mod bits;
mod board;
mod picture;
mod read;
mod row;
mod size;
mod svg;
pub mod words;

pub use board::Board;
pub use picture::{Mark, Picture, Theme, side_by_side};
pub use read::{Flaw, ReadError, decode};
pub use size::{MAX_SIDE, Size, SizeError};
pub use svg::{chart, sheet};
