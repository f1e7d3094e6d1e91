//! What the three puzzles share: a [`Size`], a bit-packed [`Board`], its text and its [`Picture`].

pub(crate) mod bits;
mod board;
mod picture;
mod read;
mod size;
mod symmetry;

pub use board::{Board, LONGEST_LISTING};
pub use picture::{Area, Mark, Outline, Picture, Theme, side_by_side};
pub use read::{Flaw, ReadError, decode};
pub use size::{MAX_SIDE, Size, SizeError};
pub use symmetry::Symmetry;
