//! What the three puzzles share: a [`Size`], a bit-packed [`Board`], its text and its [`Picture`].

pub(crate) mod bits;
mod board;
mod flaw;
mod picture;
mod read;
mod row;
mod size;
mod svg;
mod title;
pub mod words;

pub use board::Board;
pub use flaw::{Flaw, ReadError};
pub use picture::{Mark, Picture, Theme, side_by_side};
pub use read::decode;
pub use size::{MAX_SIDE, Size, SizeError};
pub use svg::{chart, sheet};
