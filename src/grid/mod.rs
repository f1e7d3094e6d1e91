//! What the three puzzles share: a [`Size`], a bit-packed [`Board`], its text and its [`Picture`].

pub(crate) mod bits;
mod board;
mod picture;
mod read;
mod row;
mod size;
pub mod words;

pub use board::Board;
pub use picture::{Mark, Picture, Theme};
pub use read::{Flaw, ReadError, decode};
pub use size::{MAX_SIDE, Size, SizeError};
