//! Steps about all the templates of a size together.

use std::collections::BTreeMap;
use std::sync::Arc;

use cucumber::gherkin::Step;
use cucumber::{given, then};
use itertools::Itertools;

use super::judge::{inline, same};
use super::memo::Question;
use super::parameters::Boards;
use super::scene::Subject;
use super::template::one_by_one;
use super::world::{Given, Puzzle};
use super::{
    Amount, Checked, Dimensions, Fault, Figure, Finding, GridWorld, Scene, require, sizes,
};
use crate::grid::{Board, Size};
use crate::ormat::{self, Census, MAX_CENSUS_SIDE, Overlay};
use crate::plain;

/// All the templates of one size.
pub struct Templates(Size);

impl Subject for Templates {
    fn size(&self) -> Size {
        self.0
    }
}

impl Given for Templates {
    const NAME: &'static str = "all the templates of a size";
    const PUZZLE: fn(Vec<Self>) -> Puzzle = Puzzle::Census;

    fn of(puzzle: &mut Puzzle) -> Option<&mut Vec<Self>> {
        if let Puzzle::Census(sizes) = puzzle { Some(sizes) } else { None }
    }
}

#[given(expr = "all {size} templates")]
fn all_of_a_size(world: &mut GridWorld, size: Dimensions) -> Checked {
    all_from(world, size, size)
}

#[given(expr = "all templates from {size} to {size}")]
fn all_from(world: &mut GridWorld, first: Dimensions, last: Dimensions) -> Checked {
    if sizes::side(last)? > MAX_CENSUS_SIDE {
        return Err(Fault::Refused(format!(
            "a census may be at most {MAX_CENSUS_SIDE}×{MAX_CENSUS_SIDE}"
        )));
    }
    world.start(sizes::squares(first, last)?.map(Templates))
}

#[then(expr = "there is/are {amount} template(s)")]
async fn templates(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_census(move |it| {
            census(it).and_then(|all| claimed.tally(all.ormats() + all.uncoverable(), "template"))
        })
        .await
}

#[then(expr = "there is/are {amount} ormat(s)( in turn)")]
async fn ormats(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.for_each_census(move |it| claimed.tally(census(it)?.ormats(), "ormat")).await
}

#[then(expr = "there is/are {amount} overlay(s)")]
async fn overlays(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_census(move |it| {
            claimed.tally(plain::overlays(it.size().rows())?.len(), "overlay")
        })
        .await
}

#[then(expr = "{amount} template(s) cannot be covered")]
async fn uncoverable(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.for_each_census(move |it| claimed.tally(census(it)?.uncoverable(), "template")).await
}

#[then(expr = "{amount} ormat(s) has/have {amount} dot(s)")]
async fn by_dots(world: &mut GridWorld, claimed: Amount, dots: Amount) -> Checked {
    world
        .for_each_census(move |it| {
            claimed.tally(
                total(it, "ormats by their number of dots", census(it)?.by_dots(), &dots)?,
                "ormat",
            )
        })
        .await
}

#[then(expr = "{amount} ormat(s) need(s) {amount} overlay(s)")]
async fn by_minimum(world: &mut GridWorld, claimed: Amount, overlays: Amount) -> Checked {
    world
        .for_each_census(move |it| {
            claimed.tally(
                total(
                    it,
                    "ormats by the overlays that they need",
                    census(it)?.by_minimum(),
                    &overlays,
                )?,
                "ormat",
            )
        })
        .await
}

#[then(expr = "the hardest ormat needs {amount} overlay(s)")]
async fn hardest(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_census(move |it| {
            claimed.count(census(it)?.by_minimum().into_keys().fold(0, usize::max), "overlay")
        })
        .await
}

#[then(expr = "{amount} pair(s) of overlays differ(s) in {amount} row(s)")]
async fn pairs(world: &mut GridWorld, claimed: Amount, rows: Amount) -> Checked {
    world
        .for_each_census(move |it| {
            let mut pairs: BTreeMap<usize, u64> =
                (1..=it.size().rows()).map(|rows| (rows, 0)).collect();
            for (a, b) in plain::overlays(it.size().rows())?.iter().tuple_combinations() {
                *pairs
                    .entry(a.cells().zip(b.cells()).filter(|(a, b)| a != b).count())
                    .or_default() += 1;
            }
            claimed.tally(
                total(it, "pairs of overlays by the rows in which they differ", pairs, &rows)?,
                "pair",
            )
        })
        .await
}

#[then(expr = "the overlays are exactly:{boards}")]
async fn overlays_are(world: &mut GridWorld, boards: Boards, step: &Step) -> Checked {
    let written = boards.read(step)?;
    world
        .for_each_census(move |it| {
            written.iter().try_for_each(|board| it.fitting(board).map(drop))?;
            let found = plain::boards_where(it.size(), it.budget(), |dots| {
                Overlay::from_dots(dots).is_some()
            })?;
            same(written.clone(), found, inline)
        })
        .await
}

#[then(expr = "the solver covers exactly the {amount} OR(s) of overlays")]
async fn covers_the_ors(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_census(move |it| {
            let mut covered = Vec::new();
            for template in one_by_one(it.size())? {
                covered.extend(
                    ormat::solve(&template, it.budget())?
                        .minimum()
                        .map(|_| template.board().clone()),
                );
            }
            let ors = plain::ors_of_overlays(it.size().rows(), it.budget())?;
            let count = ors.len();
            same(covered, ors.into_iter().collect(), inline)?;
            claimed.tally(count, "OR")
        })
        .await
}

#[then(expr = "the {amount} subsets of overlays give every minimum and count")]
async fn subsets(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.for_each_census(move |it| subsets_agree(it, &claimed)).await
}

#[then("solving them by flow gives the same census")]
async fn by_flow(world: &mut GridWorld) -> Checked {
    world
        .for_each_census(|it| {
            let by_flow = it.recall(Question::CensusByFlow(it.size()), |budget| {
                ormat::census_by_flow(it.size().rows(), budget)
            })?;
            require(by_flow == census(it)?, || format!("by flow it is {:?}", by_flow.by_minimum()))
        })
        .await
}

fn census(it: &Scene<'_, Templates>) -> Checked<Arc<Census>> {
    it.recall(Question::Census(it.size()), |budget| ormat::census(it.size().rows(), budget))
}

/// Adds up the entries whose key meets an amount.
fn total(
    it: &Scene<'_, Templates>,
    caption: &str,
    entries: BTreeMap<usize, u64>,
    keys: &Amount,
) -> Checked<u64> {
    it.show(|| Figure::Chart(format!("{} {caption}", it.size()), entries.clone()));
    let counted = |(key, count): (usize, u64)| {
        Ok(if it.judge(keys, key, key)? == Some(true) { count } else { 0 })
    };
    entries.into_iter().map(counted).sum()
}

fn subsets_agree(it: &Scene<'_, Templates>, claimed: &Amount) -> Checked<Finding> {
    let templates = one_by_one(it.size())?;
    // The smallest subsets come first, so each OR meets its minimum first.
    let (mut best, mut subsets) = (BTreeMap::<Board, ormat::Count>::new(), 0usize);
    for subset in plain::overlays(it.size().rows())?.iter().powerset() {
        it.budget().check()?;
        subsets += 1;
        let or = Board::with_cells(it.size(), subset.iter().flat_map(|overlay| overlay.cells()));
        let overlays = Some(subset.len()).filter(|&len| len > 0);
        let count = best.entry(or).or_insert(ormat::Count { overlays, covers: 0u8.into() });
        count.covers += u8::from(count.overlays == Some(subset.len()));
    }
    for template in templates {
        let by_subsets = best
            .remove(template.board())
            .unwrap_or(ormat::Count { overlays: None, covers: 0u8.into() });
        require(ormat::count(&template, it.budget())? == by_subsets, || {
            format!("they disagree with the solver on {}", inline(template.board()))
        })?;
    }
    claimed.tally(subsets, "subset")
}
