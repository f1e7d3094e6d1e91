//! Steps about one template at a time: whether it can be covered, and by how few overlays.

use std::sync::Arc;

use cucumber::gherkin::Step;
use cucumber::{given, then};
use itertools::Itertools;

use super::{Round, overlays};
use crate::grid::{Board, Size};
use crate::ormat::{self, Count, Outcome, Overlay, Template, TemplateError, check};
use crate::plain;
use crate::steps::parameters::OneBoard;
use crate::steps::{
    Amount, Checked, Dimensions, Fault, Figure, GridWorld, It, Sizes, Topic, declare, inline,
    require, squares,
};
use crate::words::counted;

declare!(
    Topic::of::<Round>("The Ormat Game", include_str!("template.rs"))
        .with_examples(include_str!("examples.feature"))
);

/// A square template with just these squares coloured.
#[given(expr = "the template:{board}")]
fn the_template(world: &mut GridWorld, board: OneBoard, step: &Step) -> Checked {
    world.start([Round::new(Template::new(board.read(step)?).map_err(Fault::refused)?)])
}

/// The template with every square coloured.
#[given(expr = "the full {size} template")]
fn the_full(world: &mut GridWorld, size: Dimensions) -> Checked {
    every_full(world, Sizes { first: size, last: size })
}

/// Each fully coloured template of the range.
#[given(expr = "every full template {sizes}")]
fn every_full(world: &mut GridWorld, sizes: Sizes) -> Checked {
    shaped(world, sizes.first, sizes.last, |size| Template::new(Board::full(size)))
}

/// The upper triangle and one more diagonal: the hardest ormat of its size.
#[given(expr = "the {size} uppity triangle")]
fn the_triangle(world: &mut GridWorld, size: Dimensions) -> Checked {
    every_triangle(world, Sizes { first: size, last: size })
}

/// Each uppity triangle of the range.
#[given(expr = "every uppity triangle {sizes}")]
fn every_triangle(world: &mut GridWorld, sizes: Sizes) -> Checked {
    shaped(world, sizes.first, sizes.last, Template::uppity_triangle)
}

/// That many overlays make a cover, and no fewer do.
///
/// Where overlays that are laid would change that, the step has two readings and is refused.
#[then(expr = "it needs {amount} overlay(s)( in turn)")]
async fn needs_overlays(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_template(|it| {
            let from_scratch = fewest(it)?;
            if !it.laid.is_empty() && !check::is_cover(&it.template, &it.laid) {
                let in_all = overlays::still_needed(it)?.map(|more| it.laid.len() + more.len());
                it.refuse_two_readings(&claimed, "overlay", from_scratch, in_all)?;
            }
            claimed.count(from_scratch, "overlay")
        })
        .await
}

/// That many overlays make a cover, and no fewer do, with those that are laid taken off.
#[then(expr = "it needs {amount} overlay(s) from scratch")]
async fn from_scratch(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.for_each_template(|it| claimed.count(fewest(it)?, "overlay")).await
}

/// The smallest cover that keeps the overlays that are laid has that many, counting those.
#[then(expr = "it needs {amount} overlay(s) in all")]
async fn in_all(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_template(|it| claimed.count(overlays::play_best(it)?.laid.len(), "overlay"))
        .await
}

/// So many overlays dot no blank: the permanent of its matrix.
#[then(expr = "it admits {amount} overlay(s)")]
async fn admits(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_template(|it| {
            claimed.count(ormat::permanent(&it.template, it.budget())?, "overlay")
        })
        .await
}

/// So many of its squares are coloured.
#[then(expr = "it has {amount} coloured square(s)")]
async fn coloured_squares(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_template(|it| claimed.count(it.template.board().count(), "coloured square"))
        .await
}

/// Some overlays dot every coloured square and no blank.
#[then("it can be covered")]
async fn can_be_covered(world: &mut GridWorld) -> Checked {
    world.for_each_template(|it| fewest(it).map(drop)).await
}

/// No overlays dot every coloured square and no blank.
#[then("it cannot be covered")]
async fn cannot_be_covered(world: &mut GridWorld) -> Checked {
    world.for_each_template(has_no_cover).await
}

/// The same as "it can be covered".
#[then("it is an ormat")]
async fn is_an_ormat(world: &mut GridWorld) -> Checked {
    can_be_covered(world).await
}

/// The same as "it cannot be covered".
#[then("it is not an ormat")]
async fn is_not_an_ormat(world: &mut GridWorld) -> Checked {
    cannot_be_covered(world).await
}

/// So many different overlays are in one minimum cover or another. Every subset is tried.
#[then(expr = "its minimum covers use {amount} different overlay(s)")]
async fn different_overlays(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_template(|it| {
            let covers = plain::minimum_covers(&it.template, it.budget())?;
            claimed.count(covers.iter().flatten().unique().count(), "different overlay")
        })
        .await
}

fn shaped(
    world: &mut GridWorld,
    first: Dimensions,
    last: Dimensions,
    shape: fn(Size) -> Result<Template, TemplateError>,
) -> Checked {
    Template::admit(*first).and(Template::admit(*last)).map_err(Fault::refused)?;
    world.start(squares(first, last)?.flat_map(shape).map(Round::new))
}

/// Draws the solver's answer.
pub fn outcome(it: &It<'_, Round>) -> Checked<Arc<Outcome>> {
    let template = &it.template;
    let outcome = it.recall(ormat::solve, template)?;
    it.show(|| Figure::board(outcome.reason(template), outcome.picture(template)));
    if let Outcome::Coverable(minimum) = &*outcome {
        let overlays = || minimum.split(it.budget()).unwrap_or_default().into_iter();
        it.show(|| {
            Figure::boards("A minimum cover", overlays().map(|overlay| overlay.picture(template)))
        });
    }
    Ok(outcome)
}

/// False if there is no cover.
pub fn fewest(it: &It<'_, Round>) -> Checked<usize> {
    outcome(it)?.minimum().ok_or_else(|| Fault::False("it cannot be covered".into()))
}

fn has_no_cover(it: &It<'_, Round>) -> Checked {
    let fewest = outcome(it)?.minimum();
    require(fewest.is_none(), || {
        format!("it is covered by {}", counted(fewest.unwrap_or(0), "overlay"))
    })
}

pub fn count(it: &It<'_, Round>) -> Checked<Arc<Count>> {
    it.recall(ormat::count, &it.template)
}

pub fn as_overlays(it: &It<'_, Round>, boards: &[Board]) -> Checked<Vec<Overlay>> {
    let overlay = |dots: &Board| {
        let flaw = || {
            Fault::Refused(format!(
                "{} is no overlay: it needs one dot in each row and column",
                inline(dots)
            ))
        };
        Overlay::from_dots(it.fitting(dots)?).ok_or_else(flaw)
    };
    boards.iter().map(overlay).collect()
}

pub fn require_covers(it: &It<'_, Round>, bands: &[Vec<Board>]) -> Checked {
    let (Count { overlays: fewest, covers }, mut written) = (&*count(it)?, Vec::new());
    for (number, boards) in (1..).zip(bands) {
        let cover: Vec<Overlay> = as_overlays(it, boards)?.into_iter().sorted().collect();
        require(check::is_cover(&it.template, &cover), || {
            format!("cover {number} does not cover it")
        })?;
        require(Some(cover.len()) == *fewest, || format!("cover {number} is not a minimum cover"))?;
        require(!written.contains(&cover), || format!("cover {number} repeats an earlier one"))?;
        written.push(cover);
    }
    require(*covers == written.len().into(), || counted(covers, "minimum cover"))
}
