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

mod arrangements;
mod census;
mod covers;
mod endless;
mod fault;
mod figure;
mod judge;
mod lattice;
mod lights;
mod memo;
mod overlays;
pub mod parameters;
mod scene;
mod self_solving;
mod shared;
mod sizes;
mod template;
mod world;

pub use census::Templates;
pub use fault::{Checked, Fault};
pub use figure::Figure;
pub use judge::{Finding, require};
pub use lights::Grid;
pub use memo::Memo;
pub use parameters::{Amount, Dimensions, Number};
pub use scene::Scene;
pub(crate) use scene::Setting;
pub use template::Round;
pub use world::{Extent, GridWorld};

/// The files that define the built-in steps all lie in the folder of this one.
pub(crate) const HOME: &str = file!();
