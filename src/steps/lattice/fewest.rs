//! Steps about how few stones will do.

use std::sync::Arc;

use cucumber::then;

use super::{draw, endless};
use crate::grid::Size;
use crate::lattice::{self, Minimum, Position, Proof, Sides};
use crate::steps::{
    Amount, Checked, Fault, GridWorld, It, Number, Resources, Topic, declare, require,
};
use crate::words::{counted, grouped};

declare!(Topic::of::<Position>("The lattice", include_str!("fewest.rs")));

/// That many stones make a cover, and no fewer do.
///
/// Where stones that are placed would change that, the step has two readings and is refused.
#[then(expr = "it needs {amount} stone(s)( in turn)")]
async fn needs_stones(world: &mut GridWorld, claimed: Amount) -> Checked {
    if world.cones::<Position>().is_some() {
        return endless::needs(world, &claimed);
    }
    world
        .for_each_lattice(|it| {
            if it.has_stones() && !it.uncovered().is_empty() {
                let (from_scratch, in_all) =
                    (minimum(it)?.stones.count(), completion(it)?.stones.count());
                it.refuse_two_readings(&claimed, "stone", from_scratch, Some(in_all))?;
            }
            needs_from_scratch(it, &claimed)
        })
        .await
}

/// That many stones make a cover, and no fewer do, with those that are there taken off.
#[then(expr = "it needs {amount} stone(s) from scratch")]
async fn from_scratch(world: &mut GridWorld, claimed: Amount) -> Checked {
    if world.cones::<Position>().is_some() {
        return endless::needs(world, &claimed);
    }
    world.for_each_lattice(|it| needs_from_scratch(it, &claimed)).await
}

/// The smallest cover that keeps the stones that are there has that many, counting those.
#[then(expr = "it needs {amount} stone(s) in all")]
async fn in_all(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(|it| claimed.count(it.stones().count() + more_stones(it)?, "stone"))
        .await
}

/// From the stones that are there, that many more make a cover, and no fewer do.
#[then(expr = "it needs {amount} more stone(s)")]
async fn needs_more(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.for_each_lattice(|it| claimed.count(more_stones(it)?, "more stone")).await
}

/// Some minimum cover has all the stones that are there.
#[then("it can be completed to a best answer")]
async fn can_be_completed(world: &mut GridWorld) -> Checked {
    world
        .for_each_lattice(|it| {
            let (from_here, fewest) =
                (it.stones().count() + more_stones(it)?, minimum(it)?.stones.count());
            require(from_here == fewest, || {
                format!("from here it takes {}, and {fewest} will do", counted(from_here, "stone"))
            })
        })
        .await
}

/// No minimum cover has all the stones that are there.
#[then("it cannot be completed to a best answer")]
async fn cannot_be_completed(world: &mut GridWorld) -> Checked {
    world
        .for_each_lattice(|it| {
            let more = more_stones(it)?;
            require(it.stones().count() + more > minimum(it)?.stones.count(), || {
                format!("it can, with {}", counted(more, "more stone"))
            })
        })
        .await
}

/// Some cover keeps the stones that are there, and has at most that many in all.
#[then(expr = "it can be covered with {number} stone(s)")]
async fn can_be_covered(world: &mut GridWorld, stones: Number) -> Checked {
    world
        .for_each_lattice(|it| {
            let needed = needed_beside(it, &stones)?;
            require(needed <= it.number(&stones)?, || {
                let lead = if it.stones().is_empty() {
                    "it needs"
                } else {
                    "with those that are there, it takes"
                };
                format!("{lead} {}", counted(needed, "stone"))
            })
        })
        .await
}

/// Every cover that keeps the stones that are there has more than that many in all.
#[then(expr = "it cannot be covered with {number} stone(s)")]
async fn cannot_be_covered(world: &mut GridWorld, stones: Number) -> Checked {
    world
        .for_each_lattice(|it| {
            let needed = needed_beside(it, &stones)?;
            require(needed > it.number(&stones)?, || {
                format!("{} will do", counted(needed, "stone"))
            })
        })
        .await
}

/// A certificate shows that much waste near the border. Where none is found, that decides nothing.
#[then(expr = "its outer {number} ring(s) waste(s) at least {number} in every cover")]
async fn rings_waste(world: &mut GridWorld, rings: Number, waste: Number) -> Checked {
    world
        .for_each_lattice(|it| {
            let (size, rings, waste) = (it.size(), it.number(&rings)?, it.number(&waste)?);
            if it.holes().is_some() {
                return Err(Fault::refused("the ring knows nothing of holes"));
            }
            let in_all = 5 * some_best_cover(it)?.stones.count() - size.cells();
            require(waste <= in_all, || {
                format!("a best answer wastes only {} in all", grouped(in_all))
            })?;
            let shortfall = 2 * (size.rows() + size.columns()) as i32 - waste as i32;
            let certificate =
                lattice::search_ring(Sides::Exactly(size), rings, shortfall, it.budget())?;
            certificate
                .map(drop)
                .ok_or(Fault::Undecided("so many rings yield no certificate of that".into()))
        })
        .await
}

/// A minimum cover of the lattice without its stones. Its proof is computed, never cited.
pub fn minimum(it: &It<'_, Position>) -> Checked<Arc<Minimum>> {
    match it.holes() {
        None => proved_minimum(it.size(), it.resources()),
        Some(_) => completed(&it.cleared(), it.resources()),
    }
}

/// The smallest cover that keeps the stones that are there.
pub fn completion(it: &It<'_, Position>) -> Checked<Arc<Minimum>> {
    if it.has_stones() { completed(it, it.resources()) } else { minimum(it) }
}

pub fn proved_minimum(size: Size, resources: &Resources) -> Checked<Arc<Minimum>> {
    let quick = quick_minimum(size, resources)?;
    if quick.proof == Proof::Cited { completed(&Position::new(size), resources) } else { Ok(quick) }
}

/// Its lower bound may be cited.
fn quick_minimum(size: Size, resources: &Resources) -> Checked<Arc<Minimum>> {
    resources.recall(size, |&size, budget| lattice::solve(size, budget), &size)
}

fn completed(position: &Position, resources: &Resources) -> Checked<Arc<Minimum>> {
    resources.recall(position.size(), lattice::complete, position)
}

/// A minimum cover whose lower bound may only be cited.
fn some_best_cover(it: &It<'_, Position>) -> Checked<Arc<Minimum>> {
    if it.holes().is_some() { minimum(it) } else { quick_minimum(it.size(), it.resources()) }
}

fn needs_from_scratch(it: &It<'_, Position>, claimed: &Amount) -> Checked {
    // A cover alone settles "at most", with no need of a lower bound.
    let cover = some_best_cover(it)?;
    it.show(|| draw(it, &cover.stones, "A best answer: "));
    if cover.proof != Proof::Cited {
        return claimed.count(cover.stones.count(), "stone");
    } else if !claimed.is_exact() && it.judge(claimed, 0, cover.stones.count())? == Some(true) {
        return Ok(());
    }
    claimed.count(minimum(it)?.stones.count(), "stone")
}

/// The fewest stones from here, or some number that is enough and is within `limit`.
fn needed_beside(it: &It<'_, Position>, limit: &Number) -> Checked<usize> {
    let limit = it.number(limit)?;
    let quick = it
        .is_blank()
        .then(|| some_best_cover(it))
        .transpose()?
        .filter(|cover| cover.stones.count() <= limit);
    let cover = quick.map_or_else(|| completion(it), Ok)?;
    it.show(|| draw(it, &cover.stones, "A best answer: "));
    Ok(cover.stones.count())
}

fn more_stones(it: &It<'_, Position>) -> Checked<usize> {
    let best = completion(it)?;
    it.show(|| draw(it, &best.stones, "The best way on from here: "));
    Ok(best.stones.count() - it.stones().count())
}
