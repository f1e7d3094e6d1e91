//! Steps that count or list the covers of a lattice.

use std::sync::Arc;

use cucumber::then;
use itertools::Itertools;

use super::judge::{inline, same};
use super::memo::Question;
use super::{Amount, Checked, Fault, Figure, Finding, GridWorld, Number, Scene, require};
use crate::grid::{Board, LONGEST_LISTING};
use crate::lattice::{self, Count, Position};
use crate::plain;
use crate::words::{counted, grouped};

#[then(expr = "a sweep finds no cover with {number} stone(s)")]
async fn sweep_finds_none(world: &mut GridWorld, stones: Number) -> Checked {
    world
        .for_each_lattice(move |it| {
            match it.cleared().count_within(it.number(&stones)?, it.budget())? {
                Some(found) => Err(Fault::False(format!(
                    "it finds a cover with {}",
                    counted(found.stones, "stone")
                ))),
                None => Ok(Finding::HOLDS),
            }
        })
        .await
}

#[then(expr = "a sweep with another cut counts {amount} minimum cover(s)")]
async fn another_cut(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(move |it| {
            let cut = lattice::usual_cut(it.size())
                .checked_sub(1)
                .unwrap_or(it.size().upright().columns() / 2);
            claimed.count(count(it, it.cleared(), Some(cut))?.covers.clone(), "minimum cover")
        })
        .await
}

/// The smallest covers that keep the stones that are there.
#[then(expr = "it has {amount} best completion(s)")]
async fn best_completions(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(move |it| {
            claimed.count(count(it, Position::clone(it), None)?.covers.clone(), "best completion")
        })
        .await
}

/// Under the rotations and reflections that take the lattice, holes and all, to itself.
#[then(expr = "it has {amount} minimum cover(s) up to symmetry")]
async fn up_to_symmetry(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(move |it| {
            let holes = it.holes().cloned().unwrap_or_else(|| Board::empty(it.size()));
            let all = crate::grid::Symmetry::keeping(it.size());
            let keeping_holes = all.iter().filter(|turn| turn.of(&holes) == holes).collect_vec();
            let mut covers = list(it)?;
            covers.retain(|cover| keeping_holes.iter().all(|turn| *cover <= turn.of(cover)));
            it.show(|| drawn(it, "One minimum cover of each kind", &covers));
            claimed.count(covers.len(), "minimum cover")
        })
        .await
}

#[then(expr = "its covers are the {amount} dominating set(s) of the grid graph")]
async fn dominating_sets(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(move |it| {
            let (lattice, mut sets) = (it.cleared(), 0u64);
            each_set(it, |set, dominates| {
                sets += u64::from(dominates);
                require(lattice.is_completed_by(set) == dominates, || {
                    format!("the two definitions disagree on {}", inline(set))
                })
            })?;
            claimed.count(sets, "dominating set")
        })
        .await
}

#[then(expr = "the smallest dominating set has {amount} vertex/vertices")]
async fn smallest_set(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(move |it| {
            let mut smallest = usize::MAX;
            each_set(it, |set, dominates| {
                smallest = if dominates { smallest.min(set.count()) } else { smallest };
                Ok(Finding::HOLDS)
            })?;
            claimed.count(smallest, "member")
        })
        .await
}

pub fn minimum_covers(it: &Scene<'_, Position>) -> Checked<Arc<Count>> {
    count(it, it.cleared(), None)
}

pub fn are_exactly(it: &Scene<'_, Position>, written: &[Board]) -> Checked<Finding> {
    written.iter().try_for_each(|board| it.fitting(board).map(drop))?;
    let count = minimum_covers(it)?;
    require(count.covers <= (written.len() + 100).into(), || {
        counted(&count.covers, "minimum cover")
    })?;
    let computed = list(it)?;
    let listed = same(written.to_vec(), computed.clone(), inline);
    listed.inspect_err(|_| it.show(|| drawn(it, "The minimum covers", &computed)))
}

fn count(it: &Scene<'_, Position>, position: Position, cut: Option<usize>) -> Checked<Arc<Count>> {
    let question = Question::Completions { position: position.clone(), cut };
    it.recall(question, |budget| lattice::count_completions(&position, cut, budget))
}

fn list(it: &Scene<'_, Position>) -> Checked<Vec<Board>> {
    let most = LONGEST_LISTING / it.size().cells();
    if minimum_covers(it)?.covers > most.into() {
        return Err(Fault::Undecided(format!(
            "covers are listed up to {} points in all",
            grouped(LONGEST_LISTING)
        )));
    }
    Ok(lattice::list_completions(&it.cleared(), most, it.budget())?)
}

fn drawn(it: &Scene<'_, Position>, caption: &str, covers: &[Board]) -> Figure {
    Figure::boards(
        caption,
        covers
            .iter()
            .flat_map(|cover| it.cleared().with_stones(cover))
            .map(|cover| cover.picture()),
    )
}

/// Visits every set of points, with whether it dominates the graph. None is kept.
fn each_set(
    it: &Scene<'_, Position>,
    mut visit: impl FnMut(&Board, bool) -> Checked<Finding>,
) -> Checked {
    let sets = plain::every_board(it.size())?;
    let dominates = plain::is_dominating(&it.cleared());
    for (tried, set) in sets.enumerate() {
        if tried % 1024 == 0 {
            it.budget().report("Trying every set", tried, 1 << it.size().cells())?;
        }
        visit(&set, dominates(&set))?;
    }
    Ok(())
}
