//! The steps that scenarios are written in: plain cucumber functions on a [`GridWorld`].
//!
//! A crate of one's own adds a step in the same way, and calls [`crate::cli::main`]:
//!
//! ```
//! use cucumber::then;
//! use gridproof::GridWorld;
//! use gridproof::steps::{Amount, Checked};
//!
//! #[then(expr = "it has {amount} stone(s) in the top row")]
//! async fn top_row(world: &mut GridWorld, claimed: Amount) -> Checked {
//!     world.for_each_lattice(move |it| claimed.check(it.stones().cells_in(0).count())).await
//! }
//! ```
//!
//! It adds a puzzle by implementing [`Puzzle`]. Each built-in one is a folder here that does just
//! that, with nothing but what this module exports.

mod common;
mod fault;
mod figure;
pub mod parameters;
pub mod vocabulary;
mod world;

pub mod lattice;
pub mod lights;
pub mod ormat;

/// Makes a [`Topic`] known, as in `declare!(Topic::of::<Chessboard>("Queens", include_str!("main.rs")));`.
pub use cucumber::codegen::submit as declare;

pub use fault::{Checked, Fault};
pub use figure::Figure;
pub use parameters::{Amount, Dimensions, Number, Sizes, rectangles, squares};
pub use vocabulary::Topic;
pub use world::endless;
pub use world::{
    Answer, AnyPuzzle, Covering, Evidence, Extent, Failure, GridWorld, It, MOST_VALUES, Memo,
    Puzzle, Resources, Set, Shape, Value, choices, inline, require, require_same,
};
pub(crate) use world::{CORES, Findings, is_judging};
