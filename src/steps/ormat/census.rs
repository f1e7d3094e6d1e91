//! Steps about all the templates of a size together. They take one template for each class.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use cucumber::gherkin::Step;
use cucumber::then;
use itertools::Itertools;

use super::Round;
use super::sets::Kept;
use crate::grid::{Board, Size};
use crate::ormat::{self, Census, Overlay, Template};
use crate::steps::parameters::Boards;
use crate::steps::{
    Amount, Checked, Fault, Figure, GridWorld, It, Puzzle, Topic, declare, inline, require_same,
};
use crate::svg::histogram;
use crate::words::grouped;
use crate::{Budget, Undecided, plain};

declare!(Topic::of::<Round>("The Ormat Game: all templates", include_str!("census.rs")));

/// All the templates of one size.
pub struct Templates {
    pub(super) size: Size,
    pub(super) kept: Kept,
}

impl Puzzle for Templates {
    const NAME: &str = "all the templates of a size";

    fn size(&self) -> Size {
        self.size
    }

    fn board(&self) -> Board {
        Board::empty(self.size)
    }
}

/// The census counts so many templates in all.
#[then(expr = "there is/are {amount} template(s)")]
async fn templates(world: &mut GridWorld, claimed: Amount) -> Checked {
    count_in_each(world, &claimed, "template", |it| Ok(uncovered(it)? + census(it)?.ormats())).await
}

/// So many templates can be covered.
#[then(expr = "there is/are {amount} ormat(s)( in turn)")]
async fn ormats(world: &mut GridWorld, claimed: Amount) -> Checked {
    count_in_each(world, &claimed, "ormat", |it| Ok(census(it)?.ormats())).await
}

/// So many grids have one dot in each row and column.
#[then(expr = "there is/are {amount} overlay(s)")]
async fn overlays(world: &mut GridWorld, claimed: Amount) -> Checked {
    count_in_each(world, &claimed, "overlay", |it| {
        Ok(plain::overlays(it.size().rows())?.len() as u64)
    })
    .await
}

/// So many templates have no cover, the empty one included.
#[then(expr = "{amount} template(s) cannot be covered")]
async fn uncoverable(world: &mut GridWorld, claimed: Amount) -> Checked {
    count_in_each(world, &claimed, "template", uncovered).await
}

/// So many ormats have that many coloured squares.
#[then(expr = "{amount} ormat(s) has/have {amount} dot(s)")]
async fn by_dots(world: &mut GridWorld, claimed: Amount, dots: Amount) -> Checked {
    let caption = "ormats by their number of dots";
    count_in_each(world, &claimed, "ormat", |it| total(it, caption, &census(it)?.by_dots(), &dots))
        .await
}

/// So many ormats need that many overlays, and no fewer.
#[then(expr = "{amount} ormat(s) need(s) {amount} overlay(s)")]
async fn by_minimum(world: &mut GridWorld, claimed: Amount, overlays: Amount) -> Checked {
    let caption = "ormats by the overlays that they need";
    count_in_each(world, &claimed, "ormat", |it| {
        total(it, caption, &census(it)?.by_minimum(), &overlays)
    })
    .await
}

/// No ormat needs more overlays than that, and one needs that many.
#[then(expr = "the hardest ormat needs {amount} overlay(s)")]
async fn hardest(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_census(|it| {
            claimed.count(census(it)?.by_minimum().into_keys().fold(0, usize::max), "overlay")
        })
        .await
}

/// So many pairs of overlays have their dots in different places in that many rows.
#[then(expr = "{amount} pair(s) of overlays differ(s) in {amount} row(s)")]
async fn pairs(world: &mut GridWorld, claimed: Amount, rows: Amount) -> Checked {
    let caption = "pairs of overlays by the rows in which they differ";
    let count = |it: &It<'_, Templates>| {
        total(it, caption, &*it.recall(pairs_by_distance, &it.size())?, &rows)
    };
    count_in_each(world, &claimed, "pair", count).await
}

/// These are all the grids with one dot in each row and column.
#[then(expr = "the overlays are exactly:{boards}")]
async fn overlays_are(world: &mut GridWorld, boards: Boards, step: &Step) -> Checked {
    let written = boards.read(step)?;
    world
        .for_each_census(|it| {
            written.iter().try_for_each(|board| it.fitting(board).map(drop))?;
            let found = plain::boards_where(it.size(), it.budget(), |dots| {
                Overlay::from_dots(dots).is_some()
            })?;
            it.went_through(1 << it.size().cells());
            require_same(written.clone(), found, inline)
        })
        .await
}

/// On every template, the solver agrees with listing all ORs of overlays, of which there are so many.
#[then(expr = "the solver covers exactly the {amount} OR(s) of overlays")]
async fn covers_the_ors(world: &mut GridWorld, claimed: Amount) -> Checked {
    count_in_each(world, &claimed, "OR", |it| {
        let mut covered = Vec::new();
        for template in one_by_one(it)? {
            covered.extend(
                ormat::solve(&template, it.budget())?.minimum().map(|_| template.board().clone()),
            );
        }
        let ors = plain::ors_of_overlays(it.size().rows(), it.budget())?;
        require_agreement(covered.iter().sorted().eq(&ors), "the ORs of overlays")?;
        Ok(ors.len() as u64)
    })
    .await
}

/// Trying every subset of the overlays agrees with the solver on every template, and there are so many.
#[then(expr = "the {amount} subsets of overlays give every minimum and count")]
async fn subsets(world: &mut GridWorld, claimed: Amount) -> Checked {
    count_in_each(world, &claimed, "subset", subsets_that_agree).await
}

/// Building and checking an addmat for each class gives the same counts.
#[then("solving them by flow gives the same census")]
async fn by_flow(world: &mut GridWorld) -> Checked {
    world
        .for_each_census(|it| {
            let by_flow = it.recall(
                |size: &Size, budget| ormat::census_by_flow(size.rows(), budget),
                &it.size(),
            )?;
            require_agreement(by_flow == census(it)?, "the census by flow")
        })
        .await
}

/// Checks a count at each size. "There are fewer than 50 ormats" could also speak of the total over
/// a range, so it is refused where the two readings differ.
async fn count_in_each(
    world: &mut GridWorld,
    claimed: &Amount,
    noun: &'static str,
    count: impl Fn(&It<'_, Templates>) -> Checked<u64> + Sync,
) -> Checked {
    let counts = Mutex::new(BTreeMap::new());
    let counts_so_far = || counts.lock().map_err(|_| Fault::Broken("a count panicked".into()));
    world
        .for_each_census(|it| {
            let count = count(it)?;
            counts_so_far()?.insert(it.size(), count);
            Ok(())
        })
        .await?;
    let counts = counts_so_far()?.clone();
    if counts.len() > 1 && claimed.is_constant() {
        let in_all: u64 = counts.values().sum();
        let in_each: Vec<bool> =
            counts.values().map(|&count| claimed.admits(count)).try_collect()?;
        if claimed.admits(in_all)? == in_each.contains(&false) {
            return Err(Fault::Refused(format!(
                "this could mean each size or the total of {}, and only one of those holds: take one size at a time, or give a formula or a list",
                grouped(in_all)
            )));
        }
    }
    world.for_each_census(|it| claimed.count(counts[&it.size()], noun)).await
}

fn census(it: &It<'_, Templates>) -> Checked<Arc<Census>> {
    let census = it.recall(|size: &Size, budget| ormat::census(size.rows(), budget), &it.size())?;
    it.went_through(census.ormats() + if it.kept == Kept::All { census.uncoverable() } else { 0 });
    Ok(census)
}

/// Where only the ormats were given, there are none.
fn uncovered(it: &It<'_, Templates>) -> Checked<u64> {
    Ok(if it.kept == Kept::All { census(it)?.uncoverable() } else { 0 })
}

fn one_by_one(it: &It<'_, Templates>) -> Checked<impl Iterator<Item = Template> + use<>> {
    let boards = Board::every(it.size()).filter(|_| it.size().rows() <= 4);
    let boards =
        boards.ok_or(Fault::Undecided("this step takes templates one by one, up to 4×4".into()))?;
    it.went_through(1 << it.size().cells());
    Ok(boards.flat_map(Template::new))
}

/// Two ways to one answer can differ only through a bug, so that is never a false claim.
fn require_agreement(agrees: bool, other_way: &str) -> Checked {
    let bug = || {
        Fault::Broken(format!("the solver disagrees with {other_way}, which is a bug in gridproof"))
    };
    agrees.then_some(()).ok_or_else(bug)
}

/// Adds up the entries whose key meets an amount.
fn total(
    it: &It<'_, Templates>,
    caption: &str,
    entries: &BTreeMap<usize, u64>,
    keys: &Amount,
) -> Checked<u64> {
    it.show(|| Figure::Chart(format!("{} {caption}", it.size()), histogram(entries)));
    let counted = |(&key, &count): (&usize, &u64)| {
        Ok(if it.judge(keys, key, key)? == Some(true) { count } else { 0 })
    };
    entries.iter().map(counted).sum()
}

/// How many pairs of overlays differ in each number of rows.
fn pairs_by_distance(size: &Size, _: &Budget) -> Result<BTreeMap<usize, u64>, Undecided> {
    let mut pairs: BTreeMap<usize, u64> = (1..=size.rows()).map(|rows| (rows, 0)).collect();
    for (a, b) in plain::overlays(size.rows())?.iter().tuple_combinations() {
        *pairs.entry(a.cells().zip(b.cells()).filter(|(a, b)| a != b).count()).or_default() += 1;
    }
    Ok(pairs)
}

fn subsets_that_agree(it: &It<'_, Templates>) -> Checked<u64> {
    let templates = one_by_one(it)?;
    // The smallest subsets come first, so each OR meets its minimum first.
    let (mut best, mut subsets) = (BTreeMap::<Board, ormat::Count>::new(), 0);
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
        require_agreement(
            ormat::count(&template, it.budget())? == by_subsets,
            "the subsets of overlays",
        )?;
    }
    Ok(subsets)
}
