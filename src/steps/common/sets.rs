//! Steps that filter and count the boards that "it" stands for, with any other step as their test.

use cucumber::gherkin::Step;
use cucumber::{given, then, when};

use crate::steps::parameters::InnerStep;
use crate::steps::world::Quantity;
use crate::steps::{Amount, Checked, GridWorld, Topic, declare};

declare!(Topic::of_any_puzzle("Sets of boards, in any puzzle", include_str!("sets.rs")));

/// Keeps the boards for which the check holds.
#[given(expr = "only those that {check}")]
#[when(expr = "only those that {check}")]
async fn only_those(world: &mut GridWorld, check: InnerStep, step: &Step) -> Checked {
    let test = check.call(step)?;
    world.keep_those(|world| test.run(world)).await
}

/// The check holds for so many boards. A list or a formula in m or n is for each size, and a number for all together.
#[then(expr = "{amount} of them {check}")]
async fn so_many(world: &mut GridWorld, claimed: Amount, check: InnerStep, step: &Step) -> Checked {
    count(world, Quantity::Amount(claimed), &check, step).await
}

/// The check is false for every board.
#[then(expr = "none of them {check}")]
async fn none(world: &mut GridWorld, check: InnerStep, step: &Step) -> Checked {
    count(world, Quantity::None, &check, step).await
}

/// The check holds for at least one board, which the book draws.
#[then(expr = "some of them {check}")]
async fn some(world: &mut GridWorld, check: InnerStep, step: &Step) -> Checked {
    count(world, Quantity::Some, &check, step).await
}

/// The check holds for every board, just as after "it".
#[then(expr = "all of them {check}")]
async fn all(world: &mut GridWorld, check: InnerStep, step: &Step) -> Checked {
    count(world, Quantity::All, &check, step).await
}

/// Counts the boards. A list or a formula in m or n is for each size, and a number for all together.
#[then(expr = "there is/are {amount} of them( in turn)")]
fn there_are(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.count_all(&claimed)
}

/// Counts the boards, where those of one size that a turn or a reflection makes alike are one.
#[then(expr = "there is/are {amount} of them up to symmetry( in turn)")]
fn up_to_symmetry(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.count_up_to_symmetry(&claimed)
}

async fn count(
    world: &mut GridWorld,
    claimed: Quantity,
    check: &InnerStep,
    step: &Step,
) -> Checked {
    let test = check.call(step)?;
    world.count_those(claimed, |world| test.run(world)).await
}
