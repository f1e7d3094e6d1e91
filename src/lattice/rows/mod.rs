//! Dynamic programming over whole rows: exact for any position, in O(rows · width · 2.41^width).
//!
//! Read it from the bottom up: [`frontier`] numbers the states of a row, [`kernel`] steps a table of
//! their costs back over one point, [`strip`] over one row, and [`cost_to_go`] over the board.
//! [`moves`] then walks down through those tables, and [`period`] finds where they repeat.

pub(super) mod cost_to_go;
pub(super) mod frontier;
pub(super) mod kernel;
pub(super) mod moves;
pub(super) mod period;
pub(super) mod strip;
mod transpose;
