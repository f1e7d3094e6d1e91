//! Steps about one template at a time: whether it can be covered, and by how few overlays.

use std::sync::Arc;

use cucumber::gherkin::Step;
use cucumber::{given, then};
use itertools::Itertools;

use super::judge::inline;
use super::memo::Question;
use super::parameters::{OneBoard, Turn};
use super::scene::Subject;
use super::world::{Given, Puzzle};
use super::{
    Amount, Checked, Dimensions, Fault, Figure, Finding, GridWorld, Scene, require, sizes,
};
use crate::grid::{Board, Size};
use crate::ormat::{self, Count, Minimum, Outcome, Overlay, Template, TemplateError, check};
use crate::plain;
use crate::words::counted;

/// A round of the Ormat Game.
#[derive(Clone)]
pub struct Round {
    /// The coloured squares.
    pub template: Template,
    /// The overlays laid so far.
    pub laid: Vec<Overlay>,
    pub(super) wager: Option<Wager>,
    /// Whether the player has pressed "no solution".
    pub(super) gave_up: bool,
}

#[derive(Clone, Copy)]
pub struct Wager {
    pub prize: usize,
    pub price: usize,
}

impl Round {
    fn new(template: Template) -> Self {
        Self { template, laid: Vec::new(), wager: None, gave_up: false }
    }

    /// What an overlay counts for against the budget: a move copies all that were laid before it.
    pub(super) fn overlay_bytes(&self) -> usize {
        8 * self.template.side() + 200
    }
}

impl Subject for Round {
    fn size(&self) -> Size {
        self.template.board().size()
    }

    fn bytes(&self) -> usize {
        self.template.board().bytes() + self.laid.len() * self.overlay_bytes()
    }

    fn which(&self) -> String {
        match self.size() {
            size if size.cells() > 25 => format!("at {size}"),
            _ => format!("for {}", inline(self.template.board())),
        }
    }
}

impl Given for Round {
    const NAME: &'static str = "a template";
    const PUZZLE: fn(Vec<Self>) -> Puzzle = Puzzle::Template;

    fn of(puzzle: &mut Puzzle) -> Option<&mut Vec<Self>> {
        if let Puzzle::Template(rounds) = puzzle { Some(rounds) } else { None }
    }
}

#[given(expr = "the template:{board}")]
fn the_template(world: &mut GridWorld, board: OneBoard, step: &Step) -> Checked {
    world.start([Round::new(Template::new(board.read(step)?).map_err(Fault::refused)?)])
}

#[given(expr = "the full {size} template")]
fn the_full(world: &mut GridWorld, size: Dimensions) -> Checked {
    every_full(world, size, size)
}

#[given(expr = "every full template from {size} to {size}")]
fn every_full(world: &mut GridWorld, first: Dimensions, last: Dimensions) -> Checked {
    shaped(world, first, last, |size| Template::new(Board::full(size)))
}

#[given(expr = "the {size} uppity triangle")]
fn the_triangle(world: &mut GridWorld, size: Dimensions) -> Checked {
    every_triangle(world, size, size)
}

#[given(expr = "every uppity triangle from {size} to {size}")]
fn every_triangle(world: &mut GridWorld, first: Dimensions, last: Dimensions) -> Checked {
    shaped(world, first, last, Template::uppity_triangle)
}

#[given(expr = "every {size} template with {amount} coloured square(s)")]
fn every_with_squares(world: &mut GridWorld, size: Dimensions, squares: Amount) -> Checked {
    let templates = one_by_one(*size).map_err(|fault| Fault::refused(fault.text()))?;
    let is_wanted =
        |count: usize| squares.judge_count(count.into(), count.into(), Turn::alone(*size));
    let wanted: Vec<Option<bool>> = (0..=size.cells())
        .map(|count| world.budget().check().map_err(Fault::from).and(is_wanted(count)))
        .try_collect()?;
    world.start(
        templates.filter(|template| wanted[template.board().count()] == Some(true)).map(Round::new),
    )
}

/// That many are enough, and no fewer are, whatever overlays are laid now.
#[then(expr = "it needs {amount} overlay(s)( in turn)")]
async fn needs_overlays(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.for_each_template(move |it| claimed.count(minimum(it)?.overlays, "overlay")).await
}

#[then(expr = "it has {amount} coloured square(s)")]
async fn coloured_squares(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_template(move |it| claimed.count(it.template.board().count(), "coloured square"))
        .await
}

#[then("it can be covered")]
async fn can_be_covered(world: &mut GridWorld) -> Checked {
    world.for_each_template(|it| minimum(it).map(|_| Finding::HOLDS)).await
}

#[then("it cannot be covered")]
async fn cannot_be_covered(world: &mut GridWorld) -> Checked {
    world.for_each_template(has_no_cover).await
}

#[then(expr = "its minimum covers use {amount} different overlay(s)")]
async fn different_overlays(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_template(move |it| {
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
    world.start(sizes::squares(first, last)?.flat_map(shape).map(Round::new))
}

/// Every template of a size.
pub fn one_by_one(size: Size) -> Checked<impl Iterator<Item = Template>> {
    Template::admit(size).map_err(Fault::refused)?;
    let boards = Board::every(size).filter(|_| size.rows() <= 4);
    Ok(boards
        .ok_or(Fault::Undecided("templates are taken one by one up to 4×4".into()))?
        .flat_map(Template::new))
}

/// Draws the solver's answer.
pub fn outcome(it: &Scene<'_, Round>) -> Checked<Arc<Outcome>> {
    let template = &it.template;
    let outcome =
        it.recall(Question::Overlays(template.clone()), |budget| ormat::solve(template, budget))?;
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
pub fn minimum(it: &Scene<'_, Round>) -> Checked<Minimum> {
    match &*outcome(it)? {
        Outcome::Coverable(minimum) => Ok(minimum.clone()),
        Outcome::Uncoverable(_) => Err(Fault::False("it cannot be covered".into())),
    }
}

pub fn has_no_cover(it: &Scene<'_, Round>) -> Checked<Finding> {
    let found = |overlays: usize| {
        Err(Fault::False(format!("it is covered by {}", counted(overlays, "overlay"))))
    };
    outcome(it)?.minimum().map_or(Ok(Finding::HOLDS), found)
}

pub fn count(it: &Scene<'_, Round>) -> Checked<Arc<Count>> {
    it.recall(Question::Covers(it.template.clone()), |budget| ormat::count(&it.template, budget))
}

pub fn overlays(it: &Scene<'_, Round>, boards: &[Board]) -> Checked<Vec<Overlay>> {
    let overlay = |dots: &Board| {
        let flaw = || {
            Fault::False(format!(
                "{} is no overlay: it needs one dot in each row and column",
                inline(dots)
            ))
        };
        Overlay::from_dots(it.fitting(dots)?).ok_or_else(flaw)
    };
    boards.iter().map(overlay).collect()
}

pub fn covers_are_exactly(it: &Scene<'_, Round>, bands: &[Vec<Board>]) -> Checked<Finding> {
    let (Count { overlays: fewest, covers }, mut written) = (&*count(it)?, Vec::new());
    for (number, boards) in (1..).zip(bands) {
        let cover: Vec<Overlay> = overlays(it, boards)?.into_iter().sorted().collect();
        require(check::is_cover(&it.template, &cover), || {
            format!("cover {number} does not cover it")
        })?;
        require(Some(cover.len()) == *fewest, || format!("cover {number} is not a minimum cover"))?;
        require(!written.contains(&cover), || format!("cover {number} repeats an earlier one"))?;
        written.push(cover);
    }
    require(*covers == written.len().into(), || counted(covers, "minimum cover"))
}
