//! Steps about all the templates of a size together.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::arguments::Arguments;
use super::definition::{Definition, Puzzle, given, then};
use super::scene::{Checked, Scene, Subjects, inline, require, same};
use super::{Figure, given as subjects};
use crate::grid::Board;
use crate::ormat::{self, Census, MAX_CENSUS_SIDE, Overlay, Template};
use crate::plain;

const CENSUS: &[Puzzle] = &[Puzzle::Census];

pub(super) fn steps() -> Vec<Definition> {
    vec![
        given(
            Puzzle::Census,
            "all {size} templates",
            "Given all 4×4 templates\nThen 480 ormats need 6 overlays",
            sides,
        ),
        given(
            Puzzle::Census,
            "all templates from {size} to {size}",
            "Given all templates from 1×1 to 4×4\nThen k! ormats need 1 overlay",
            sides,
        ),
        then(
            CENSUS,
            "there is/are {amount} template(s)",
            "Given all 3×3 templates\nThen there are 512 templates",
            |scene| {
                let census = census(scene)?;
                scene.expect(census.ormats() + census.uncoverable(), "template")
            },
        ),
        then(
            CENSUS,
            "there is/are {amount} ormat(s)",
            "Given all 3×3 templates\nThen there are 49 ormats",
            |scene| scene.expect(census(scene)?.ormats(), "ormat"),
        ),
        then(
            CENSUS,
            "there is/are {amount} overlay(s)",
            "Given all 4×4 templates\nThen there are 24 overlays",
            |scene| scene.expect(plain::overlays(scene.size.rows())?.len(), "overlay"),
        ),
        then(
            CENSUS,
            "{amount} template(s) cannot be covered",
            "Given all 3×3 templates\nThen 463 templates cannot be covered",
            |scene| scene.expect(census(scene)?.uncoverable(), "template"),
        ),
        then(
            CENSUS,
            "{amount} ormat(s) has/have {amount} dot(s)",
            "Given all 4×4 templates\nThen no ormat has 5 dots",
            |scene| {
                tally(scene, "ormats by their number of dots", census(scene)?.by_dots(), "ormat")
            },
        ),
        then(
            CENSUS,
            "{amount} ormat(s) need(s) {amount} overlay(s)",
            "Given all 3×3 templates\nThen no ormat needs more than k+1 overlays",
            |scene| {
                tally(
                    scene,
                    "ormats by the overlays that they need",
                    census(scene)?.by_minimum(),
                    "ormat",
                )
            },
        ),
        then(
            CENSUS,
            "the hardest ormat needs {amount} overlay(s)",
            "Given all 5×5 templates\nThen the hardest ormat needs 9 overlays",
            |scene| {
                scene.expect(census(scene)?.by_minimum().into_keys().fold(0, usize::max), "overlay")
            },
        ),
        then(
            CENSUS,
            "{amount} pair(s) of overlays differ(s) in {amount} row(s)",
            "Given all 3×3 templates\nThen 9 pairs of overlays differ in 2 rows",
            |scene| {
                let mut pairs = BTreeMap::new();
                for (a, b) in plain::overlays(scene.size.rows())?.iter().tuple_combinations() {
                    *pairs
                        .entry(a.cells().zip(b.cells()).filter(|(a, b)| a != b).count())
                        .or_default() += 1;
                }
                tally(scene, "pairs of overlays by the rows in which they differ", pairs, "pair")
            },
        ),
        then(
            CENSUS,
            "the overlays are exactly: {boards}",
            "Given all 2×2 templates\nThen the overlays are exactly: 10/01 01/10",
            |scene| {
                let found = plain::boards_where(scene.size, scene.budget, |dots| {
                    Overlay::from_dots(dots).is_some()
                })?;
                same(scene.shown()?.into_iter().cloned().collect(), found, inline)
            },
        ),
        then(
            CENSUS,
            "the solver covers exactly the {amount} OR(s) of overlays",
            "Given all 3×3 templates\nThen the solver covers exactly the 49 ORs of overlays",
            covers_the_ors,
        ),
        then(
            CENSUS,
            "the {amount} subsets of overlays give every minimum and count",
            "Given all 3×3 templates\nThen the 64 subsets of overlays give every minimum and count",
            subsets_agree,
        ),
        then(
            CENSUS,
            "solving them by flow gives the same census",
            "Given all 4×4 templates\nThen solving them by flow gives the same census",
            |scene| {
                let by_flow = scene.memo.recall("census by flow", scene.size, None, || {
                    ormat::census_by_flow(scene.size.rows(), scene.budget)
                })?;
                require(by_flow == census(scene)?, || {
                    format!("by flow it is {:?}", by_flow.by_minimum())
                })
            },
        ),
    ]
}

fn sides(arguments: &Arguments) -> Subjects {
    match subjects::sides(arguments)? {
        sides if *sides.end() <= MAX_CENSUS_SIDE => subjects::blanks(subjects::square_sizes(sides)),
        _ => Err(format!("a census may be at most {MAX_CENSUS_SIDE}×{MAX_CENSUS_SIDE}")),
    }
}

fn census(scene: &Scene<'_>) -> Checked<Arc<Census>> {
    Ok(scene
        .memo
        .recall("census", scene.size, None, || ormat::census(scene.size.rows(), scene.budget))?)
}

/// Adds up the entries whose key meets the step's second amount, and expects its first.
fn tally(scene: &Scene<'_>, caption: &str, entries: BTreeMap<usize, u64>, noun: &str) -> Checked {
    scene.show(|| Figure::Chart(format!("{} {caption}", scene.size), entries.clone()));
    let mut total = 0;
    for (key, count) in entries {
        if scene.arguments.amounts[1].holds(key.into(), scene.size)? {
            total += count;
        }
    }
    scene.expect_at(0, total.into(), noun)
}

fn templates(scene: &Scene<'_>) -> Checked<Vec<Template>> {
    Ok(super::ormat::one_by_one(scene.size)?.flat_map(Template::new).collect())
}

fn covers_the_ors(scene: &Scene<'_>) -> Checked {
    let mut covered = Vec::new();
    for template in templates(scene)? {
        if ormat::solve(&template, scene.budget)?.minimum().is_some() {
            covered.push(template.board().clone());
        }
    }
    let ors = plain::ors_of_overlays(scene.size.rows(), scene.budget)?;
    let count = ors.len();
    same(covered, ors.into_iter().collect(), inline)?;
    scene.expect(count, "OR")
}

fn subsets_agree(scene: &Scene<'_>) -> Checked {
    let templates = templates(scene)?;
    // The smallest subsets come first, so each OR meets its minimum first.
    let (mut best, mut subsets) = (BTreeMap::<Board, (usize, usize)>::new(), 0usize);
    for subset in plain::overlays(scene.size.rows())?.iter().powerset() {
        scene.budget.check()?;
        subsets += 1;
        let or = Board::with_cells(scene.size, subset.iter().flat_map(|overlay| overlay.cells()));
        let (fewest, ways) = best.entry(or).or_insert((subset.len(), 0));
        *ways += usize::from(subset.len() == *fewest);
    }
    for template in templates {
        let by_subsets = best.get(template.board()).filter(|found| found.0 > 0);
        let by_subsets = ormat::Count {
            overlays: by_subsets.map(|found| found.0),
            covers: by_subsets.map_or(0, |found| found.1).into(),
        };
        require(ormat::count(&template, scene.budget)? == by_subsets, || {
            format!("they disagree with the solver on {}", inline(template.board()))
        })?;
    }
    scene.expect(subsets, "subset")
}
