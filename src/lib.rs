//! Solvers for three grid puzzles, and the executable specification that is bound to them.
//!
//! [`lights`], [`lattice`] and [`ormat`] have one shape. A question returns an answer with its
//! evidence, and the puzzle's `check` module, which shares no search code, has confirmed that
//! evidence. Long work takes a [`Budget`]; out of budget is [`Undecided`], never an answer.
//!
//! ```
//! use gridproof::{Budget, lattice};
//!
//! let best = lattice::solve("19x19".parse()?, &Budget::default())?;
//! assert_eq!(best.stones.count(), 84);
//! assert!(lattice::is_covered(&best.stones));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature, `cli`, adds the modules `steps`, `spec`, `book` and `cli`.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

/// Compiles an expression for each level of vector instructions, and runs the best that this
/// processor has. The functions that it calls must be `#[inline(always)]` to take part.
macro_rules! vectorized {
    ($simd:pat => $work:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $work)
    };
}

#[cfg(feature = "cli")]
pub mod book;
mod budget;
#[cfg(feature = "cli")]
pub mod cli;
pub mod grid;
pub mod lattice;
pub mod lights;
pub mod ormat;
pub mod plain;
#[cfg(feature = "cli")]
pub mod spec;
#[cfg(feature = "cli")]
pub mod steps;
pub mod svg;
pub mod words;

pub use budget::{Budget, Progress, Undecided};
pub use num_bigint::BigUint;
#[cfg(feature = "cli")]
pub use steps::GridWorld;

#[cfg(doctest)]
#[doc = include_str!("../docs/src/manual/library.md")]
struct TheManualsExample;
