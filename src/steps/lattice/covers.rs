//! Steps that count or list the covers of a lattice.

use std::sync::Arc;

use cucumber::then;
use itertools::Itertools;

use super::with_stones;
use crate::grid::Board;
use crate::lattice::{self, Count, Position};
use crate::plain;
use crate::steps::{
    Amount, Checked, Fault, Figure, GridWorld, It, Number, Shape, Topic, declare, inline, require,
    require_same,
};
use crate::words::{counted, grouped};

declare!(Topic::of::<Position>("The lattice: counting covers", include_str!("covers.rs")));

/// The covers that are listed for one lattice have at most so many points in all.
const MOST_POINTS_LISTED: usize = 1_000_000_000;

/// A search of the whole lattice, which uses no formula or certificate, finds no cover with so few.
#[then(expr = "a sweep finds no cover with {number} stone(s)")]
async fn sweep_finds_none(world: &mut GridWorld, stones: Number) -> Checked {
    world
        .for_each_lattice(|it| {
            match it.cleared().count_within(it.number(&stones)?, it.budget())? {
                Some(found) => Err(Fault::False(format!(
                    "it finds a cover with {}",
                    counted(found.stones, "stone")
                ))),
                None => Ok(()),
            }
        })
        .await
}

/// Counts the minimum covers a second way, with the board cut into other strips.
#[then(expr = "a sweep with another cut counts {amount} minimum cover(s)")]
async fn another_cut(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(|it| {
            let cut = lattice::usual_cut(it.size())
                .checked_sub(1)
                .unwrap_or(it.size().upright().columns() / 2);
            claimed.count(count(it, it.cleared(), Some(cut))?.covers.clone(), "minimum cover")
        })
        .await
}

/// So many of the smallest covers keep the stones that are there.
#[then(expr = "it has {amount} best completion(s)")]
async fn best_completions(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(|it| {
            claimed.count(count(it, Position::clone(it), None)?.covers.clone(), "best completion")
        })
        .await
}

/// Counts the minimum covers, where those that a turn or a reflection makes alike are one.
#[then(expr = "it has {amount} minimum cover(s) up to symmetry")]
async fn up_to_symmetry(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(|it| {
            let covers =
                list(it, it.cleared())?.into_iter().flat_map(|cover| with_stones(it, &cover));
            let covers = covers.unique_by(|cover| Shape::of(cover).canonical()).collect_vec();
            it.show(|| {
                Figure::boards(
                    "One minimum cover of each kind",
                    covers.iter().map(Position::picture),
                )
            });
            claimed.count(covers.len(), "minimum cover")
        })
        .await
}

/// On every arrangement, covering the lattice and dominating its graph agree, and so many do both.
#[then(expr = "its covers are the {amount} dominating set(s) of the grid graph")]
async fn dominating_sets(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(|it| {
            let (lattice, mut sets) = (it.cleared(), 0u64);
            each_set(it, |set, dominates| {
                sets += u64::from(dominates);
                let disagreement =
                    || Fault::Broken(format!("the two definitions disagree on {}", inline(set)));
                (lattice.is_completed_by(set) == dominates).then_some(()).ok_or_else(disagreement)
            })?;
            claimed.count(sets, "dominating set")
        })
        .await
}

/// Trying every set of vertices finds that many to be the fewest that dominate the graph.
#[then(expr = "the smallest dominating set has {amount} vertex/vertices")]
async fn smallest_set(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(|it| {
            let mut smallest = usize::MAX;
            each_set(it, |set, dominates| {
                smallest = if dominates { smallest.min(set.count()) } else { smallest };
                Ok(())
            })?;
            claimed.count(smallest, "member")
        })
        .await
}

pub fn require_exactly(it: &It<'_, Position>, written: &[Board]) -> Checked {
    written.iter().try_for_each(|board| it.fitting(board).map(drop))?;
    let count = count(it, it.cleared(), None)?;
    require(count.covers <= (written.len() + 100).into(), || {
        counted(&count.covers, "minimum cover")
    })?;
    let computed = list(it, it.cleared())?;
    require_same(written.to_vec(), computed.clone(), inline).inspect_err(|_| {
        let covers = computed.iter().flat_map(|cover| with_stones(it, cover));
        it.show(|| Figure::boards("The minimum covers", covers.map(|cover| cover.picture())));
    })
}

/// The smallest covers that keep a position's stones. `cut` is as in [`lattice::count_completions`].
pub fn count(it: &It<'_, Position>, position: Position, cut: Option<usize>) -> Checked<Arc<Count>> {
    it.recall(
        |(position, cut), budget| lattice::count_completions(position, *cut, budget),
        &(position, cut),
    )
}

/// Those covers themselves.
pub fn list(it: &It<'_, Position>, position: Position) -> Checked<Vec<Board>> {
    let (count, most) =
        (count(it, position.clone(), None)?, MOST_POINTS_LISTED / it.size().cells());
    if count.covers > most.into() {
        return Err(Fault::Refused(format!(
            "there are {} to list, and no budget lists more than {} of this size",
            counted(&count.covers, "minimum cover"),
            grouped(most)
        )));
    }
    Ok(lattice::list_completions(&position, most, it.budget())?)
}

/// Visits every set of points, with whether it dominates the graph. None is kept.
fn each_set(it: &It<'_, Position>, mut visit: impl FnMut(&Board, bool) -> Checked) -> Checked {
    let sets = plain::every_board(it.size())?;
    let dominates = plain::is_dominating(&it.cleared());
    for (tried, set) in sets.enumerate() {
        if tried % 1024 == 0 {
            it.budget().report("Trying every set", tried, 1 << it.size().cells())?;
        }
        visit(&set, dominates(&set))?;
    }
    it.went_through(1 << it.size().cells());
    Ok(())
}
