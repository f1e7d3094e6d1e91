//! Steps about the sizes alone.

use cucumber::{given, then, when};

use crate::steps::parameters::Condition;
use crate::steps::{Amount, Checked, GridWorld, Number, Topic, declare};

declare!(Topic::of_any_puzzle("Any puzzle", include_str!("sizes.rs")));

/// Keeps the sizes that meet the condition, of a range that may have no end.
#[given(expr = "only sizes where {condition}")]
#[when(expr = "only sizes where {condition}")]
fn only_sizes_where(world: &mut GridWorld, condition: Condition) -> Checked {
    world.keep_sizes(condition)
}

/// Works out a formula at each size. No board is solved.
#[then(expr = "{number} comes to {amount}")]
fn comes_to(world: &mut GridWorld, number: Number, claimed: Amount) -> Checked {
    world.for_each_size(&|it| claimed.check_value(&number.value(it.size())?))
}
