//! Steps for the puzzles that have a best answer, and for those that are [`Covering`].

use cucumber::gherkin::Step;
use cucumber::{then, when};

use crate::steps::parameters::Covers;
use crate::steps::{Amount, Checked, Covering, Fault, GridWorld, It, Topic, declare, require};
use crate::words::counted;

declare!(Topic::of_some_puzzles("Best answers and covers", include_str!("covering.rs")));

/// Finishes the puzzle in the fewest moves, keeping what is there.
#[when("I play a best answer")]
fn play_best(world: &mut GridWorld) -> Checked {
    world.play_any(Box::new(|it| it.play_best(it)))
}

/// The pieces that are there now make a cover.
#[then("it is covered")]
async fn is_covered(world: &mut GridWorld) -> Checked {
    world
        .for_each_board(|it| require(covering(it)?.is_covered(it), || "it is not covered".into()))
        .await
}

/// The pieces that are there now make no cover.
#[then("it is not covered")]
async fn is_not_covered(world: &mut GridWorld) -> Checked {
    world
        .for_each_board(|it| require(!covering(it)?.is_covered(it), || "it is covered".into()))
        .await
}

/// The pieces that are there now make a cover, and no cover has fewer.
#[then("it is optimal")]
async fn is_optimal(world: &mut GridWorld) -> Checked {
    world
        .for_each_board(|it| {
            let own = covering(it)?;
            require(own.is_covered(it), || "it is not covered".into())?;
            let fewest = own.fewest(it)?;
            require(own.used() == fewest, || {
                format!("it uses {}, and {fewest} will do", counted(own.used(), own.piece()))
            })
        })
        .await
}

/// The pieces that are there now make no cover, or fewer would do.
#[then("it is not optimal")]
async fn is_not_optimal(world: &mut GridWorld) -> Checked {
    world
        .for_each_board(|it| {
            let own = covering(it)?;
            require(!own.is_covered(it) || own.used() > own.fewest(it)?, || "it is optimal".into())
        })
        .await
}

/// So many covers have the fewest pieces, from scratch. Mirror images count as different.
#[then(expr = "it has {amount} minimum cover(s)( in turn)")]
async fn minimum_covers(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_board(|it| claimed.count(covering(it)?.minimum_covers(it)?, "minimum cover"))
        .await
}

/// These are all the covers with the fewest pieces, from scratch and in any order.
#[then(expr = "its minimum covers are exactly:{covers}")]
async fn covers_are(world: &mut GridWorld, covers: Covers, step: &Step) -> Checked {
    let bands = covers.read(step)?;
    world.for_each_board(|it| covering(it)?.require_covers(it, &bands)).await
}

fn covering<'a>(it: &'a It<'_>) -> Checked<&'a dyn Covering> {
    let misfit = || format!("this step is about covers, but the scenario is about {}", it.name());
    it.as_covering().ok_or_else(|| Fault::Refused(misfit()))
}
